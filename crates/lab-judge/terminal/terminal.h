/* Sends a C or C++ program's reading to the keys in terminal.c. It is read before the program. */
#include <stdio.h>
#ifdef __cplusplus
/* This undefines the library's macros, so it must come before ours. */
#include <cstdio>
extern "C" {
#endif

FILE *cardlab_typed(FILE *stream);
FILE *cardlab_await_line(FILE *stream);
FILE *cardlab_redirect(FILE *stream);
int cardlab_fscanf(FILE *stream, const char *format, ...);
int cardlab_fflush(FILE *stream);
void cardlab_rewind(FILE *stream);
int cardlab_getch(void);
int cardlab_getche(void);
int cardlab_system(const char *command);
long cardlab_time(void);

#ifdef __cplusplus
}
namespace std {
using ::cardlab_fflush;
using ::cardlab_fscanf;
using ::cardlab_rewind;
using ::cardlab_system;
using ::cardlab_time;
}
#endif

#undef getc
#undef getchar
#undef feof
#define scanf(...) cardlab_fscanf(stdin, __VA_ARGS__)
#define fscanf(...) cardlab_fscanf(__VA_ARGS__)
#define getchar() fgetc(stdin)
#define getc(stream) fgetc(stream)
#define fgetc(stream) fgetc(cardlab_await_line(stream))
#define fgets(line, size, stream) fgets(line, size, cardlab_await_line(stream))
#define ungetc(character, stream) ungetc(character, cardlab_typed(stream))
#define feof(stream) feof(cardlab_typed(stream))
#define freopen(name, mode, stream) freopen(name, mode, cardlab_redirect(stream))
#ifndef __cplusplus
#define cardlab_getline(line, size, stream) getline(line, size, cardlab_await_line(stream))
#endif

/* Takes the place of SetConsoleCursorPosition. The position may be a list in braces. */
#define cardlab_move_cursor(console, ...)                                                          \
    ({                                                                                             \
        COORD cardlab_to = __VA_ARGS__;                                                            \
        printf("\033[%d;%dH", cardlab_to.Y + 1, cardlab_to.X + 1);                                 \
    })
