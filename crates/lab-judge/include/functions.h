/* Stand-ins for functions that only Windows has, or that would wait for a person.
 * Each is switched on only for a program that uses it. This is both C and C++. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
/* These undefine the library's macros, so they must come before ours. */
#include <cstdio>
#include <cstdlib>
#include <cstring>
#endif

#ifdef CARDLAB_USES_system
static inline int cardlab_system(const char *command) {
    (void)command;
    return 0;
}
#ifdef __cplusplus
namespace std {
using ::cardlab_system;
}
#endif
#define system cardlab_system
#endif

#ifdef CARDLAB_USES_Sleep
#define Sleep(milliseconds) ((void)(milliseconds))
#endif

/* A key comes from the keyboard and never from the input, so the input loses nothing. */
static inline int cardlab_press_enter(void) {
    return '\r';
}
#ifdef CARDLAB_USES_getch
#define getch cardlab_press_enter
#endif
#ifdef CARDLAB_USES__getch
#define _getch cardlab_press_enter
#endif
#ifdef CARDLAB_USES_getche
#define getche cardlab_press_enter
#endif
#ifdef CARDLAB_USES__getche
#define _getche cardlab_press_enter
#endif
#ifdef CARDLAB_USES_kbhit
#define kbhit cardlab_press_enter
#endif
#ifdef CARDLAB_USES__kbhit
#define _kbhit cardlab_press_enter
#endif

/* At a keyboard this drops the rest of a line. Here it could drop the whole input. */
#ifdef CARDLAB_USES_fflush
#define fflush(stream) fflush((stream) == stdin ? stdout : (stream))
#endif

/* Reads from `text`, or if that is NULL from `stream`, leaving out the size that follows each
 * %s, %c and %[ in the arguments. */
static inline int cardlab_scan(FILE *stream, const char *text, const char *format, ...) {
    void *to[16] = {NULL};
    size_t count = 0;
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = format; *at != '\0' && count < 16; at++) {
        if (*at != '%' || *++at == '%') {
            continue;
        }
        int is_stored = *at != '*';
        at += strspn(at, "*0123456789hljztL");
        if (*at == '\0') {
            break;
        }
        if (is_stored) {
            to[count++] = va_arg(arguments, void *);
        }
        if (is_stored && strchr("sc[", *at) != NULL) {
            (void)va_arg(arguments, unsigned);
        }
    }
    va_end(arguments);
#define CARDLAB_ALL                                                                                \
    to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10], to[11], to[12],  \
        to[13], to[14], to[15]
    return text != NULL ? sscanf(text, format, CARDLAB_ALL) : fscanf(stream, format, CARDLAB_ALL);
}
#ifdef CARDLAB_USES_scanf_s
#define scanf_s(...) cardlab_scan(stdin, NULL, __VA_ARGS__)
#endif
#ifdef CARDLAB_USES_fscanf_s
#define fscanf_s(stream, ...) cardlab_scan(stream, NULL, __VA_ARGS__)
#endif
#ifdef CARDLAB_USES_sscanf_s
#define sscanf_s(text, ...) cardlab_scan(NULL, text, __VA_ARGS__)
#endif

#ifdef CARDLAB_USES_printf_s
#define printf_s printf
#endif

/* In C++ an array's size may be left out. With one argument this gives it, and with two the
 * second. */
#define CARDLAB_LAST(...) CARDLAB_SECOND(__VA_ARGS__, __VA_ARGS__, 0)
#define CARDLAB_SECOND(first, second, ...) second
#ifdef CARDLAB_USES_strcpy_s
#define strcpy_s(to, ...) (strcpy(to, CARDLAB_LAST(__VA_ARGS__)), 0)
#endif
#ifdef CARDLAB_USES_strcat_s
#define strcat_s(to, ...) (strcat(to, CARDLAB_LAST(__VA_ARGS__)), 0)
#endif

#ifdef CARDLAB_USES_sprintf_s
#ifdef __cplusplus
template <typename... Values> int cardlab_print(char *to, const char *format, Values... values) {
    return sprintf(to, format, values...);
}
template <typename... Values> int cardlab_print(char *to, size_t size, Values... values) {
    return snprintf(to, size, values...);
}
#define sprintf_s cardlab_print
#else
#define sprintf_s snprintf
#endif
#endif

static inline char *cardlab_gets(char *line, ...) {
    size_t length = 0;
    int c = getchar();
    for (; c != EOF && c != '\n'; c = getchar()) {
        line[length++] = (char)c;
    }
    line[length] = '\0';
    return c == EOF && length == 0 ? NULL : line;
}
#ifdef CARDLAB_USES_gets
#define gets cardlab_gets
#endif
#ifdef CARDLAB_USES_gets_s
#define gets_s cardlab_gets
#endif

static inline char *cardlab_itoa(int value, char *text, int base) {
    int is_negative = value < 0 && base == 10;
    unsigned magnitude = is_negative ? 0U - (unsigned)value : (unsigned)value;
    char *end = text + is_negative + 1;
    for (unsigned rest = magnitude / (unsigned)base; rest > 0; rest /= (unsigned)base) {
        end++;
    }
    *end = '\0';
    *text = '-';
    for (; end > text + is_negative; magnitude /= (unsigned)base) {
        *--end = "0123456789abcdefghijklmnopqrstuvwxyz"[magnitude % (unsigned)base];
    }
    return text;
}
#ifdef CARDLAB_USES_itoa
#define itoa cardlab_itoa
#endif
#ifdef CARDLAB_USES__itoa
#define _itoa cardlab_itoa
#endif

#ifdef CARDLAB_USES__tmain
#define _tmain main
#endif
#ifdef CARDLAB_USES__TCHAR
#define _TCHAR char
#endif
#if defined CARDLAB_USES___int64 && !defined _WIN32
#define __int64 long long
#endif
