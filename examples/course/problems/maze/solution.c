/* A shortest path through a maze, by breadth-first search with a sequential queue. */
#include <stdio.h>

#define MAX_SIDE 200

static const char LETTERS[] = "UDLR";
static const int ROW_STEP[] = {-1, 1, 0, 0};
static const int COLUMN_STEP[] = {0, 0, -1, 1};

typedef struct {
    int row, column;
} Cell;

/* A cell joins the queue at most once, so the queue never needs to wrap around. */
static Cell queue[MAX_SIDE * MAX_SIDE];
static int front, rear;

static int rows, columns;
static char maze[MAX_SIDE][MAX_SIDE + 1];
/* The number of steps from the entrance, or -1 until the cell is reached. */
static int steps[MAX_SIDE][MAX_SIDE];
/* The direction of the step that reached the cell. */
static int reached_by[MAX_SIDE][MAX_SIDE];

static int is_open(int row, int column) {
    return row >= 0 && row < rows && column >= 0 && column < columns && maze[row][column] != '#';
}

/* Cells leave the queue in order of distance, so the first way into a cell is a shortest one. */
static void search(Cell entrance) {
    steps[entrance.row][entrance.column] = 0;
    queue[rear++] = entrance;
    while (front < rear) {
        Cell cell = queue[front++];
        for (int direction = 0; direction < 4; direction++) {
            int row = cell.row + ROW_STEP[direction];
            int column = cell.column + COLUMN_STEP[direction];
            if (is_open(row, column) && steps[row][column] < 0) {
                steps[row][column] = steps[cell.row][cell.column] + 1;
                reached_by[row][column] = direction;
                queue[rear++] = (Cell){row, column};
            }
        }
    }
}

/* Walks back from `cell` to the entrance, so the path is filled in from its end. */
static void print_path(Cell cell) {
    static char path[MAX_SIDE * MAX_SIDE];
    for (int i = steps[cell.row][cell.column] - 1; i >= 0; i--) {
        int direction = reached_by[cell.row][cell.column];
        path[i] = LETTERS[direction];
        cell.row -= ROW_STEP[direction];
        cell.column -= COLUMN_STEP[direction];
    }
    puts(path);
}

int main(void) {
    Cell entrance = {0, 0}, goal = {0, 0};
    if (scanf("%d %d", &rows, &columns) != 2) return 1;
    for (int row = 0; row < rows; row++) {
        if (scanf("%200s", maze[row]) != 1) return 1;
        for (int column = 0; column < columns; column++) {
            steps[row][column] = -1;
            if (maze[row][column] == 'S') entrance = (Cell){row, column};
            if (maze[row][column] == 'E') goal = (Cell){row, column};
        }
    }

    search(entrance);
    printf("%d\n", steps[goal.row][goal.column]);
    if (steps[goal.row][goal.column] > 0) print_path(goal);
    return 0;
}
