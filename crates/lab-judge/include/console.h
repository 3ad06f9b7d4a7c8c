/* Stand-ins for what would wait for a person, or lose some of the input. Here and in the other
 * headers, stand_in_NAME takes the place of NAME in a program that uses NAME. */
#include <stdio.h>
#include <stdlib.h>
#ifdef __cplusplus
/* These undefine the library's macros, so they must come before ours. */
#include <cstdio>
#include <cstdlib>
#endif

static inline int stand_in_system(const char *command) {
    (void)command;
    return 0;
}

static inline void stand_in_Sleep(unsigned long milliseconds) {
    (void)milliseconds;
}
#define stand_in__sleep stand_in_Sleep

/* A pause gets Enter, so the input loses nothing. A program that asks again and again, and reads
 * nothing in between, is waiting for a choice in its menu. It gets the input's next character. */
static inline int stand_in_getch(void) {
    enum { MOST_PAUSES = 10 };
    static long last_place = -1;
    static int pauses = 0;
    long place = ftell(stdin);
    char key = '\r';
    pauses = place == last_place ? pauses + 1 : 1;
    last_place = place;
    if (pauses > MOST_PAUSES && scanf(" %c", &key) != 1) {
        pauses = 0;
    }
    return key;
}
static inline int stand_in_kbhit(void) {
    return '\r';
}
#define stand_in__getch stand_in_getch
#define stand_in__getwch stand_in_getch
#define stand_in_getche stand_in_getch
#define stand_in__getche stand_in_getch
#define stand_in__kbhit stand_in_kbhit
#define stand_in_putch putchar
#define stand_in__putch putchar
#define stand_in_cprintf printf
#define stand_in__cprintf printf

/* At a keyboard these drop the rest of a line. Here they could drop or repeat the whole input. */
static inline int stand_in_fflush(FILE *stream) {
    return stream == stdin ? 0 : fflush(stream);
}
/* For a program that would otherwise read the line break with %c. */
static inline int cardlab_fflush_line_break(FILE *stream) {
    int next = stream == stdin ? getchar() : '\n';
    if (next != '\n') {
        ungetc(next, stdin);
    }
    return stand_in_fflush(stream);
}
static inline void stand_in_rewind(FILE *stream) {
    if (stream != stdin) {
        rewind(stream);
    }
}
static inline int stand_in_flushall(void) {
    return fflush(stdout);
}
#define stand_in__flushall stand_in_flushall

/* gets_s also passes a size. */
static inline char *stand_in_gets(char *line, ...) {
    size_t length = 0;
    int c = getchar();
    for (; c != EOF && c != '\n'; c = getchar()) {
        line[length++] = (char)c;
    }
    line[length] = '\0';
    return c == EOF && length == 0 ? NULL : line;
}
#define stand_in_gets_s stand_in_gets

#ifdef __cplusplus
namespace std {
using ::cardlab_fflush_line_break;
using ::stand_in_fflush;
using ::stand_in_gets;
using ::stand_in_rewind;
using ::stand_in_system;
}
#endif
