/* Accepts any shortest path. It is run as: checker INPUT OUTPUT ANSWER
 *
 * The shortest length comes from the answer, so there is no search here for students to copy. */
#include <stdio.h>

#define MAX_SIDE 200

enum Verdict { RIGHT = 0, WRONG = 1, CHECKER_FAILED = 3 };

static int rows, columns, start_row, start_column;
static char maze[MAX_SIDE][MAX_SIDE + 1];

static int read_maze(FILE *input) {
    if (fscanf(input, "%d %d", &rows, &columns) != 2) return 0;
    for (int row = 0; row < rows; row++) {
        if (fscanf(input, "%200s", maze[row]) != 1) return 0;
        for (int column = 0; column < columns; column++) {
            if (maze[row][column] == 'S') {
                start_row = row;
                start_column = column;
            }
        }
    }
    return 1;
}

/* Whether the next `length` letters of the output lead from the entrance to the exit. */
static int leads_to_exit(FILE *output, int length) {
    int row = start_row, column = start_column;
    for (int i = 0; i < length; i++) {
        char step;
        if (fscanf(output, " %c", &step) != 1) return 0;
        switch (step) {
        case 'U': row--; break;
        case 'D': row++; break;
        case 'L': column--; break;
        case 'R': column++; break;
        default: return 0;
        }
        if (row < 0 || row >= rows || column < 0 || column >= columns) return 0;
        if (maze[row][column] == '#') return 0;
    }
    return maze[row][column] == 'E';
}

static enum Verdict check(FILE *input, FILE *output, FILE *answer) {
    int shortest, length;
    char extra;
    if (!read_maze(input) || fscanf(answer, "%d", &shortest) != 1) return CHECKER_FAILED;

    /* A student's output may hold anything. What cannot be read is wrong. */
    if (fscanf(output, "%9d", &length) != 1 || length != shortest) return WRONG;
    if (length != -1 && !leads_to_exit(output, length)) return WRONG;
    return fscanf(output, " %c", &extra) == 1 ? WRONG : RIGHT;
}

int main(int argc, char **argv) {
    if (argc != 4) return CHECKER_FAILED;
    FILE *input = fopen(argv[1], "r");
    FILE *output = fopen(argv[2], "r");
    FILE *answer = fopen(argv[3], "r");
    enum Verdict verdict = input && output && answer ? check(input, output, answer) : CHECKER_FAILED;
    if (input) fclose(input);
    if (output) fclose(output);
    if (answer) fclose(answer);
    return verdict;
}
