/* Stand-ins for the functions whose names end in _s. On Windows a buffer that is too small ends
 * the program. A right program never has one, so most sizes are ignored here. */
#include "microsoft.h"

#include <errno.h>
#include <stdarg.h>
#include <wchar.h>

#define stand_in_errno_t int
#define stand_in_rsize_t size_t
#define stand_in__TRUNCATE ((size_t)-1)

/* Reads from `text`, or if that is NULL from `stream`, leaving out the size that follows each
 * %s, %c and %[ in the arguments. */
static inline int cardlab_scan(FILE *stream, const char *text, const char *format, ...) {
    void *to[24] = {NULL};
    size_t count = 0;
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = format; *at != '\0' && count < 24; at++) {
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
#define CARDLAB_SIX(at) to[at], to[at + 1], to[at + 2], to[at + 3], to[at + 4], to[at + 5]
#define CARDLAB_ALL CARDLAB_SIX(0), CARDLAB_SIX(6), CARDLAB_SIX(12), CARDLAB_SIX(18)
    return text != NULL ? sscanf(text, format, CARDLAB_ALL) : fscanf(stream, format, CARDLAB_ALL);
}
#define stand_in_scanf_s(...) cardlab_scan(stdin, NULL, __VA_ARGS__)
#define stand_in_fscanf_s(stream, ...) cardlab_scan(stream, NULL, __VA_ARGS__)
#define stand_in_sscanf_s(text, ...) cardlab_scan(NULL, text, __VA_ARGS__)

#define stand_in_printf_s printf
#define stand_in_fprintf_s fprintf
#define stand_in_vprintf_s vprintf
#define stand_in_vfprintf_s vfprintf
#define stand_in_wprintf_s wprintf
#define stand_in_fwprintf_s fwprintf
#define stand_in_strnlen_s strnlen
#define stand_in_strtok_s strtok_r

/* In C++ the size of an array may be left out. These macros take it out of a call, which they
 * recognise by having one argument more than the two or three of `brief`. */
#define CARDLAB_PICK(a, b, c, d, e, chosen, ...) chosen
#define CARDLAB_DROP_SIZE(brief, to, size, ...) ((void)(size), brief(to, __VA_ARGS__))
#define CARDLAB_CALL(brief, ...) brief(__VA_ARGS__)
#define CARDLAB_TWO(brief, ...)                                                                    \
    CARDLAB_PICK(__VA_ARGS__, 0, 0, CARDLAB_DROP_SIZE, CARDLAB_CALL, 0, 0)(brief, __VA_ARGS__)
#define CARDLAB_THREE(brief, ...)                                                                  \
    CARDLAB_PICK(__VA_ARGS__, 0, CARDLAB_DROP_SIZE, CARDLAB_CALL, 0, 0, 0)(brief, __VA_ARGS__)
#define CARDLAB_FIRST(first, ...) first

#define stand_in_strcpy_s(...) (CARDLAB_TWO(strcpy, __VA_ARGS__), 0)
#define stand_in_strcat_s(...) (CARDLAB_TWO(strcat, __VA_ARGS__), 0)
#define stand_in_wcscpy_s(...) (CARDLAB_TWO(wcscpy, __VA_ARGS__), 0)
#define stand_in_wcscat_s(...) (CARDLAB_TWO(wcscat, __VA_ARGS__), 0)
#define stand_in__strupr_s(...) (stand_in_strupr(CARDLAB_FIRST(__VA_ARGS__, 0)), 0)
#define stand_in__strlwr_s(...) (stand_in_strlwr(CARDLAB_FIRST(__VA_ARGS__, 0)), 0)
#define stand_in__strdate_s(...) (stand_in__strdate(CARDLAB_FIRST(__VA_ARGS__, 0)), 0)
#define stand_in__strtime_s(...) (stand_in__strtime(CARDLAB_FIRST(__VA_ARGS__, 0)), 0)
#define stand_in_memcpy_s(to, size, from, count) ((void)(size), memcpy(to, from, count), 0)
#define stand_in_memmove_s(to, size, from, count) ((void)(size), memmove(to, from, count), 0)
#define stand_in_fread_s(to, size, ...) ((void)(size), fread(to, __VA_ARGS__))

#define CARDLAB_CTIME(to, when) strcpy(to, ctime(when))
#define CARDLAB_ASCTIME(to, when) strcpy(to, asctime(when))
#define CARDLAB_STRERROR(to, number) strcpy(to, strerror(number))
#define stand_in_ctime_s(...) (CARDLAB_TWO(CARDLAB_CTIME, __VA_ARGS__), 0)
#define stand_in_asctime_s(...) (CARDLAB_TWO(CARDLAB_ASCTIME, __VA_ARGS__), 0)
#define stand_in_strerror_s(...) (CARDLAB_TWO(CARDLAB_STRERROR, __VA_ARGS__), 0)
#define stand_in_localtime_s(to, when) (*(to) = *localtime(when), 0)
#define stand_in_gmtime_s(to, when) (*(to) = *gmtime(when), 0)

/* These have the size third. */
#define CARDLAB_TO_TEXT(convert, value, to, ...)                                                   \
    (convert(value, to, CARDLAB_PICK(0, 0, 0, 0, __VA_ARGS__, __VA_ARGS__, 0)), 0)
#define stand_in__itoa_s(...) CARDLAB_TO_TEXT(stand_in_itoa, __VA_ARGS__)
#define stand_in__ltoa_s(...) CARDLAB_TO_TEXT(stand_in_itoa, __VA_ARGS__)
#define stand_in__ultoa_s(...) CARDLAB_TO_TEXT(stand_in__ui64toa, __VA_ARGS__)
#define stand_in__i64toa_s(...) CARDLAB_TO_TEXT(stand_in__i64toa, __VA_ARGS__)
#define stand_in__ui64toa_s(...) CARDLAB_TO_TEXT(stand_in__ui64toa, __VA_ARGS__)

/* Unlike strncpy, this always ends the text. Only _TRUNCATE cuts it to the buffer's size. */
static inline int stand_in_strncpy_s(char *to, size_t size, const char *from, size_t count) {
    size_t length = strnlen(from, count == stand_in__TRUNCATE ? size - 1 : count);
    memmove(to, from, length);
    to[length] = '\0';
    return 0;
}
static inline int stand_in_strncat_s(char *to, size_t size, const char *from, size_t count) {
    size_t length = strlen(to);
    return stand_in_strncpy_s(to + length, size - length, from, count);
}

#define CARDLAB_PRINT_TO(to, size)                                                                 \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    int length = vsnprintf(to, size, format, arguments);                                           \
    va_end(arguments);                                                                             \
    return (size_t)length < (size) ? length : -1;
static inline int stand_in_sprintf_s(char *to, size_t size, const char *format, ...) {
    CARDLAB_PRINT_TO(to, size)
}
static inline int stand_in__snprintf_s(char *to, size_t size, size_t count, const char *format,
                                       ...) {
    CARDLAB_PRINT_TO(to, count < size ? count + 1 : size)
}
#define stand_in_vsprintf_s(...) CARDLAB_THREE(vsprintf, __VA_ARGS__)

static inline int stand_in_fopen_s(FILE **file, const char *name, const char *mode) {
    *file = fopen(name, mode);
    return *file == NULL ? errno : 0;
}
static inline int stand_in_freopen_s(FILE **file, const char *name, const char *mode, FILE *old) {
    *file = freopen(name, mode, old);
    return *file == NULL ? errno : 0;
}
#define stand_in_tmpfile_s(file) ((*(file) = tmpfile()) == NULL ? errno : 0)
#define stand_in_clearerr_s(file) (clearerr(file), 0)
#define stand_in_rand_s(to) (*(to) = (unsigned)rand() << 16 ^ (unsigned)rand(), 0)

/* The comparison is given a context first, which qsort has no way to pass. */
typedef struct {
    int (*compare)(void *, const void *, const void *);
    void *context;
} cardlab_Order;
static inline cardlab_Order *cardlab_order(void) {
    static cardlab_Order order;
    return &order;
}
static inline int cardlab_compare(const void *a, const void *b) {
    return cardlab_order()->compare(cardlab_order()->context, a, b);
}
#define CARDLAB_ORDER(how, with) cardlab_order()->compare = (how), cardlab_order()->context = (with)
#define stand_in_qsort_s(items, count, size, how, with)                                            \
    (CARDLAB_ORDER(how, with), qsort(items, count, size, cardlab_compare))
#define stand_in_bsearch_s(key, items, count, size, how, with)                                     \
    (CARDLAB_ORDER(how, with), bsearch(key, items, count, size, cardlab_compare))

#ifdef __cplusplus
template <size_t size> int stand_in_strncpy_s(char (&to)[size], const char *from, size_t count) {
    return stand_in_strncpy_s(to, size, from, count);
}
template <size_t size> int stand_in_strncat_s(char (&to)[size], const char *from, size_t count) {
    return stand_in_strncat_s(to, size, from, count);
}
template <size_t size> int stand_in_sprintf_s(char (&to)[size], const char *format, ...) {
    CARDLAB_PRINT_TO(to, size)
}
template <size_t size>
int stand_in__snprintf_s(char (&to)[size], size_t count, const char *format, ...) {
    CARDLAB_PRINT_TO(to, count < size ? count + 1 : size)
}
#endif
