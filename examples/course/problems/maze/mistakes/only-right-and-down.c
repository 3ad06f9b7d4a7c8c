/* The program only goes right and down. A path may also have to go up or left, so try all four
 * directions.
 *
 * 程序只会向右和向下走。路径也可能需要向上或向左，四个方向都要尝试。 */
#include <stdio.h>

static const int ROW_STEP[] = {-1, 1, 0, 0}, COLUMN_STEP[] = {0, 0, -1, 1};
static char maze[202][203]; /* with a border of zeros */
static struct Cell {
    int row, column, steps, previous;
    char letter;
} queue[40000];

static void print_path(int i) {
    if (i == 0) return;
    print_path(queue[i].previous);
    putchar(queue[i].letter);
}

int main(void) {
    int rows, columns;
    if (scanf("%d %d", &rows, &columns) != 2) return 1;
    for (int r = 1; r <= rows; r++) {
        if (scanf("%200s", &maze[r][1]) != 1) return 1;
        for (int c = 1; c <= columns; c++) {
            if (maze[r][c] == 'S') queue[0] = (struct Cell){r, c, 0, 0, 0};
        }
    }
    for (int front = 0, rear = 1; front < rear; front++) {
        for (int d = 1; d < 4; d += 2) { /* the mistake */
            int r = queue[front].row + ROW_STEP[d], c = queue[front].column + COLUMN_STEP[d];
            if (maze[r][c] != '.' && maze[r][c] != 'E') continue;
            queue[rear] = (struct Cell){r, c, queue[front].steps + 1, front, "UDLR"[d]};
            if (maze[r][c] == 'E') {
                printf("%d\n", queue[rear].steps);
                print_path(rear);
                return 0;
            }
            maze[r][c] = '#';
            rear++;
        }
    }
    printf("-1\n");
    return 0;
}
