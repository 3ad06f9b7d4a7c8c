/* Compares an output with the answer item by item. It is called as: spj INPUT ANSWER OUTPUT */

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The problem's own settings are defined above. A negative tolerance accepts nothing. */
#ifndef IGNORE_CASE
#define IGNORE_CASE 0
#define ABSOLUTE_TOLERANCE -1.0
#define RELATIVE_TOLERANCE -1.0
#endif

enum { RIGHT = 0, WRONG = 1, LONGEST_PIECE = 4095 };

/* Reads the next item into `piece`, and returns its length. A long item comes in several pieces. */
static int read_piece(FILE *file, char *piece, int is_continued) {
    int length = 0;
    int c = getc(file);
    while (!is_continued && isspace(c)) {
        c = getc(file);
    }
    while (c != EOF && !isspace(c) && length < LONGEST_PIECE) {
        piece[length++] = (char)(IGNORE_CASE ? tolower(c) : c);
        c = getc(file);
    }
    ungetc(c, file);
    piece[length] = '\0';
    return length;
}

static int read_number(const char *item, double *number) {
    char *end = NULL;
    *number = strtod(item, &end);
    return end != item && *end == '\0' && strpbrk(item, "xX") == NULL && isfinite(*number);
}

static int is_close(const char *answer, const char *output) {
    double wanted = 0;
    double given = 0;
    if (!read_number(answer, &wanted) || !read_number(output, &given)) {
        return 0;
    }
    double error = fabs(given - wanted);
    return error <= ABSOLUTE_TOLERANCE ||
           (RELATIVE_TOLERANCE >= 0 && error <= RELATIVE_TOLERANCE * fabs(wanted));
}

static int compare(FILE *answer, FILE *output) {
    static char wanted[LONGEST_PIECE + 1];
    static char given[LONGEST_PIECE + 1];
    int is_continued = 0;
    for (;;) {
        int length = read_piece(answer, wanted, is_continued);
        int is_same = read_piece(output, given, is_continued) == length && !strcmp(wanted, given);
        if (!is_same && !is_close(wanted, given)) {
            return WRONG;
        }
        if (length == 0 && !is_continued) {
            return RIGHT;
        }
        is_continued = length == LONGEST_PIECE;
    }
}

int main(int argc, char **argv) {
    if (argc < 4 || freopen(argv[3], "rb", stdin) == NULL) {
        return WRONG;
    }
    FILE *answer = fopen(argv[2], "rb");
    if (answer == NULL) {
        return WRONG;
    }
    int verdict = compare(answer, stdin);
    fclose(answer);
    return verdict;
}
