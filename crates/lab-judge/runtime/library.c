/* Checks the pointers that the program passes to the C library, whose own code is not checked. The
 * linker's --wrap option sends each call of X to __wrap_X. */
#include "runtime.h"

#include <stdarg.h>
#include <string.h>

char *__real_strcpy(char *to, const char *from);
char *__real_strcat(char *to, const char *from);
char *__real_strncpy(char *to, const char *from, size_t size);
int __real_strcmp(const char *left, const char *right);
void *__real_memmove(void *to, const void *from, size_t size);
int __real_puts(const char *text);
char *__real_fgets(char *line, int size, FILE *file);
void __real_qsort(void *items, size_t count, size_t size, int (*order)(const void *, const void *));

static void check(const void *memory, size_t size) {
    cardlab_check((uintptr_t)memory, size);
}

/* Returns its size, with the '\0'. */
static size_t check_string(const char *text) {
    check(text, 1);
    size_t length = __real_strlen(text);
    /* A string that nobody has ended runs on through bytes with no value. */
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        bool is_unset = byte == UNSET_HEAP_BYTE || byte == UNSET_LOCAL_BYTE;
        if (is_unset && (i == 0 || (unsigned char)text[i - 1] < 0x80)) {
            cardlab_note_unset((uintptr_t)text);
            break;
        }
    }
    check(text, length + 1);
    return length + 1;
}

size_t __wrap_strlen(const char *text) {
    STEP();
    return check_string(text) - 1;
}

char *__wrap_strcpy(char *to, const char *from) {
    STEP();
    check(to, check_string(from));
    return __real_strcpy(to, from);
}

char *__wrap_strcat(char *to, const char *from) {
    STEP();
    check(to, check_string(to) - 1 + check_string(from));
    return __real_strcat(to, from);
}

char *__wrap_strncpy(char *to, const char *from, size_t size) {
    STEP();
    check(to, size);
    return __real_strncpy(to, from, size);
}

int __wrap_strcmp(const char *left, const char *right) {
    STEP();
    check(left, 1);
    check(right, 1);
    return __real_strcmp(left, right);
}

void *__wrap_memcpy(void *to, const void *from, size_t size) {
    STEP();
    check(from, size);
    check(to, size);
    return __real_memcpy(to, from, size);
}

void *__wrap_memmove(void *to, const void *from, size_t size) {
    STEP();
    check(from, size);
    check(to, size);
    return __real_memmove(to, from, size);
}

void *__wrap_memset(void *to, int byte, size_t size) {
    STEP();
    check(to, size);
    return __real_memset(to, byte, size);
}

void __wrap_qsort(void *items, size_t count, size_t size, int (*order)(const void *, const void *)) {
    STEP();
    check(items, count * size);
    __real_qsort(items, count, size, order);
}

int __wrap_puts(const char *text) {
    STEP();
    check_string(text);
    return __real_puts(text);
}

char *__wrap_fgets(char *line, int size, FILE *file) {
    STEP();
    check(file, 1);
    char *result = __real_fgets(line, size, file);
    if (result) check(line, __real_strlen(line) + 1);
    return result;
}

/* Checks the strings among printf's arguments. It gives up at a conversion that is unusual. */
static void check_printed(const char *format, va_list original) {
    va_list arguments;
    va_copy(arguments, original);
    for (const char *at = strchr(format, '%'); at; at = strchr(at + 1, '%')) {
        const char *width = at + 1;
        at = width + strspn(width, "-+ #0123456789.");
        bool has_precision = memchr(width, '.', (size_t)(at - width)) != NULL;
        size_t longs = strspn(at, "l");
        at += longs;
        if (*at == '\0' || !strchr("diuxXocfegs%", *at)) break;
        if (*at == 's') {
            const char *text = va_arg(arguments, const char *);
            if (longs == 0 && !has_precision) check_string(text);
        } else if (strchr("feg", *at)) {
            (void)va_arg(arguments, double);
        } else if (longs == 2) {
            (void)va_arg(arguments, long long);
        } else if (*at != '%') {
            (void)va_arg(arguments, int);
        }
    }
    va_end(arguments);
}

/* Checks the places that scanf stores into. The length of a string is known only afterwards, when
 * `stored` says how many of them it has filled. */
static void check_scanned(const char *format, va_list original, int stored) {
    va_list arguments;
    va_copy(arguments, original);
    for (const char *at = strchr(format, '%'); at; at = strchr(at + 1, '%')) {
        at += 1 + strspn(at + 1, "0123456789");
        if (*at == '%' || *at == '*') continue;
        size_t longs = strspn(at, "l");
        at += longs;
        if (*at == '\0' || !strchr("diuxocfs", *at)) break;
        char *target = va_arg(arguments, char *);
        size_t size = *at == 'c' || *at == 's' ? 1 : longs == 2 ? sizeof(long long) : sizeof(int);
        if (*at == 's' && stored > 0) size = __real_strlen(target) + 1;
        check(target, size);
        stored--;
    }
    va_end(arguments);
}

/* A loop that reads until the input ends fails once. More failures mean that the program expects
 * some other input. */
static void note_failed_read(void) {
    static uint64_t count;
    if (++count <= 2) cardlab_write(count == 1 ? "failed-read" : "kept-reading", 0, NULL);
}

typedef int Scanner(FILE *file, const char *format, va_list arguments);

static int scan_with(Scanner *scan, FILE *file, const char *format, va_list original) {
    check(file, 1);
    check_scanned(format, original, 0);
    va_list arguments;
    va_copy(arguments, original);
    int stored = scan(file, format, arguments);
    va_end(arguments);
    check_scanned(format, original, stored);
    if (stored <= 0 && strchr(format, '%')) note_failed_read();
    return stored;
}

int __wrap_scanf(const char *format, ...) {
    STEP();
    va_list arguments;
    va_start(arguments, format);
    int stored = scan_with(vfscanf, stdin, format, arguments);
    va_end(arguments);
    return stored;
}

int __wrap_printf(const char *format, ...) {
    STEP();
    va_list arguments;
    va_start(arguments, format);
    check_printed(format, arguments);
    int length = vprintf(format, arguments);
    va_end(arguments);
    return length;
}

int __wrap_sprintf(char *to, const char *format, ...) {
    STEP();
    va_list arguments;
    va_start(arguments, format);
    check(to, 1);
    check_printed(format, arguments);
    int length = vsprintf(to, format, arguments);
    va_end(arguments);
    if (length >= 0) check(to, (size_t)length + 1);
    return length;
}

#ifdef __MINGW64_VERSION_MAJOR
/* MinGW's headers often turn scanf and printf into calls of these. */
Scanner __real___mingw_vfscanf;
int __real___mingw_vfprintf(FILE *file, const char *format, va_list arguments);

int __wrap___mingw_vfscanf(FILE *file, const char *format, va_list arguments) {
    STEP();
    return scan_with(__real___mingw_vfscanf, file, format, arguments);
}

int __wrap___mingw_vfprintf(FILE *file, const char *format, va_list arguments) {
    STEP();
    check_printed(format, arguments);
    return __real___mingw_vfprintf(file, format, arguments);
}
#else
/* glibc's headers give scanf these names. */
int __wrap___isoc99_scanf(const char *format, ...) __attribute__((alias("__wrap_scanf")));
int __wrap___isoc23_scanf(const char *format, ...) __attribute__((alias("__wrap_scanf")));
#endif

/* ios::sync_with_stdio(false) would give cout a buffer of its own, which a fault would lose. */
bool __wrap__ZNSt8ios_base15sync_with_stdioEb(void) {
    return true;
}
