/* Stand-ins for the functions and keywords that Microsoft's library adds to C. */
#ifndef CARDLAB_MICROSOFT_H
#define CARDLAB_MICROSOFT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef __cplusplus
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#endif

static inline char *stand_in_strrev(char *text) {
    for (size_t left = 0, right = strlen(text); left + 1 < right; left++, right--) {
        char kept = text[left];
        text[left] = text[right - 1];
        text[right - 1] = kept;
    }
    return text;
}
#define stand_in__strrev stand_in_strrev

/* Turns the 26 letters that begin at `from` into those that begin at `to`. */
static inline char *cardlab_change_case(char *text, char from, char to) {
    for (char *at = text; *at != '\0'; at++) {
        if (*at >= from && *at < from + 26) {
            *at = (char)(*at - from + to);
        }
    }
    return text;
}
static inline char *stand_in_strupr(char *text) {
    return cardlab_change_case(text, 'a', 'A');
}
static inline char *stand_in_strlwr(char *text) {
    return cardlab_change_case(text, 'A', 'a');
}
#define stand_in__strupr stand_in_strupr
#define stand_in__strlwr stand_in_strlwr

static inline char *stand_in__ui64toa(unsigned long long value, char *text, int base) {
    size_t length = 0;
    do {
        text[length++] = "0123456789abcdefghijklmnopqrstuvwxyz"[value % (unsigned)base];
        value /= (unsigned)base;
    } while (value > 0);
    text[length] = '\0';
    return stand_in_strrev(text);
}
/* Only base 10 has a minus sign. In the others a negative number shows its bits. */
static inline char *stand_in__i64toa(long long value, char *text, int base) {
    if (value >= 0 || base != 10) {
        return stand_in__ui64toa((unsigned long long)value, text, base);
    }
    text[0] = '-';
    stand_in__ui64toa(0 - (unsigned long long)value, text + 1, base);
    return text;
}
static inline char *stand_in_itoa(int value, char *text, int base) {
    return stand_in__i64toa(base == 10 ? (long long)value : (long long)(unsigned)value, text, base);
}
/* On Windows a long is as wide as an int. */
#define stand_in__itoa stand_in_itoa
#define stand_in_ltoa stand_in_itoa
#define stand_in__ltoa stand_in_itoa
#define stand_in_ultoa stand_in__ui64toa
#define stand_in__ultoa stand_in__ui64toa

static inline char *cardlab_now(char *text, const char *format) {
    time_t now = time(NULL);
    strftime(text, 9, format, localtime(&now));
    return text;
}
#define stand_in__strdate(text) cardlab_now(text, "%m/%d/%y")
#define stand_in__strtime(text) cardlab_now(text, "%H:%M:%S")

#define stand_in_stricmp strcasecmp
#define stand_in__stricmp strcasecmp
#define stand_in_strcmpi strcasecmp
#define stand_in__strcmpi strcasecmp
#define stand_in_strnicmp strncasecmp
#define stand_in__strnicmp strncasecmp
#define stand_in__strdup strdup
#define stand_in__atoi64 atoll
#define stand_in__abs64 llabs
#define stand_in__snprintf snprintf
#define stand_in__vsnprintf vsnprintf
#define stand_in__fseeki64 fseek
#define stand_in__ftelli64 ftell
#define stand_in__alloca __builtin_alloca
#define stand_in__isnan __builtin_isnan
#define stand_in__finite __builtin_isfinite
#define stand_in__countof(array) (sizeof(array) / sizeof((array)[0]))

/* The debugging aids of crtdbg.h. */
#define stand_in__CrtDumpMemoryLeaks() 0
#define stand_in__CrtSetDbgFlag(flags) 0
#define stand_in__CrtSetBreakAlloc(number) 0
#define stand_in__ASSERT(condition) ((void)(condition))

#define stand_in__TCHAR char
#define stand_in__T(text) text
#define stand_in__tprintf printf
#define stand_in__tcslen strlen
#define stand_in__tcscpy strcpy
#define stand_in__tcscmp strcmp
#define stand_in___int8 char
#define stand_in___int16 short
#define stand_in___int32 int
#define stand_in___int64 long long
#define stand_in__int64 long long

#endif
