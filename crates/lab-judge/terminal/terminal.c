/* The keyboard of a C or C++ program. src/terminal/mod.rs describes the keys and the markers.
 *
 * The lines that have been typed so far are in a file, from which the C library reads as usual.
 * Whenever it reaches the end of that file, a person would have to type another line. */
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static FILE *keys, *typed;
static long start_time, lines_taken;
static int has_single_keys, has_end, is_redirected;
static unsigned long long steps;

/* The compiler calls this at the start of each basic block. */
void __sanitizer_cov_trace_pc(void) {
    steps++;
}

static void print_steps(void) {
    /* Older versions of Windows cannot print a long long. */
    printf("\036<steps %.0f>", (double)steps);
}

__attribute__((constructor(101))) static void start(void) {
    keys = fopen("cardlab-keys", "rb");
    typed = fopen("cardlab-typed", "w+b");
    if (!keys || !typed) abort();
    if (fscanf(keys, "%ld%d%*d%d", &start_time, &has_single_keys, &has_end) != 3) abort();
    fgetc(keys);
    setvbuf(stdout, NULL, _IONBF, 0);
    setvbuf(stderr, NULL, _IONBF, 0);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    atexit(print_steps);
}

static int is_at_end(FILE *file) {
    return ungetc(fgetc(file), file) == EOF;
}

/* Marks the output, and stops the program if there is nothing more to type. */
static void wait_for(const char *what) {
    printf("\036<%s>", what);
    lines_taken++;
    if (is_at_end(keys)) {
        print_steps();
        _exit(0);
    }
}

/* Adds a line to `typed`, and goes back to `position`. Returns 0 at the end of the input. */
static int type_line(long position) {
    if (has_end && is_at_end(keys)) return 0;
    wait_for("line");
    fseek(typed, 0, SEEK_END);
    int character;
    do {
        character = fgetc(keys);
        fputc(character, typed);
    } while (character != '\n' && character != EOF);
    fseek(typed, position, SEEK_SET);
    return 1;
}

/* The stream that the program really reads when it asks for `stream`. */
FILE *cardlab_typed(FILE *stream) {
    return stream == stdin && !is_redirected ? typed : stream;
}

/* Like cardlab_typed, but first waits until there is something to read. */
FILE *cardlab_await_line(FILE *stream) {
    stream = cardlab_typed(stream);
    if (stream == typed && is_at_end(typed)) type_line(ftell(typed));
    return stream;
}

FILE *cardlab_redirect(FILE *stream) {
    is_redirected |= stream == stdin;
    return stream;
}

/* One call may need several lines, so it starts again each time that it runs out of input. */
int cardlab_fscanf(FILE *stream, const char *format, ...) {
    stream = cardlab_typed(stream);
    long position = ftell(typed);
    int count;
    do {
        va_list arguments;
        va_start(arguments, format);
        count = vfscanf(stream, format, arguments);
        va_end(arguments);
    } while (stream == typed && feof(typed) && type_line(position));
    return count;
}

/* On Windows, this and rewind drop the rest of the line that was typed. */
int cardlab_fflush(FILE *stream) {
    return cardlab_typed(stream) == typed ? fseek(typed, 0, SEEK_END) : fflush(stream);
}

void cardlab_rewind(FILE *stream) {
    stream = cardlab_typed(stream);
    fseek(stream, 0, stream == typed ? SEEK_END : SEEK_SET);
}

/* A key is a line of the keys. An arrow has two codes, which come one after the other. */
int cardlab_getch(void) {
    static char line[64];
    static size_t next;
    if (!has_single_keys) return '\r';
    if (line[next] == '\0' || line[next] == '\n') {
        wait_for("key");
        next = 0;
        if (!fgets(line, sizeof line, keys) || line[0] == '\n') return '\r';
    }
    return (unsigned char)line[next++];
}

int cardlab_getche(void) {
    return putchar(cardlab_getch());
}

/* Acts out the two commands that change what a person sees, and runs none. */
int cardlab_system(const char *command) {
    char word[32] = "";
    for (size_t at = 0; command && command[at] && at + 1 < sizeof word; at++) {
        word[at] = (char)tolower((unsigned char)command[at]);
    }
    if (strstr(word, "pause")) printf(strstr(word, "nul") ? "\036<silent pause>" : "\036<pause>");
    if (strstr(word, "cls") || strstr(word, "clear")) printf("\033[2J\033[H");
    return 0;
}

/* The clock is the same in every replay, so that srand(time(0)) deals the same cards. It still
 * moves on with each line, and for a program that waits for it in a loop. */
long cardlab_time(void) {
    static long calls;
    return start_time + lines_taken + calls++ / 1000;
}
