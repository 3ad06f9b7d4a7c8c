/* Stands in for the part of <windows.h> that console programs use. The clocks work. Colours, the
 * cursor, sounds and dialogues do nothing. */
#ifndef CARDLAB_WINDOWS_H
#define CARDLAB_WINDOWS_H

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef _WIN32
/* The real one, with its declaration of Sleep kept clear of our macro. */
#pragma push_macro("Sleep")
#undef Sleep
#include <windows.h>
#pragma pop_macro("Sleep")
#else

typedef char CHAR, TCHAR, *LPSTR, *LPTSTR;
typedef const char *LPCSTR, *LPCTSTR;
typedef wchar_t WCHAR, *LPWSTR;
typedef const wchar_t *LPCWSTR;
typedef unsigned char BYTE, UCHAR, BOOLEAN, UINT8;
typedef short SHORT;
typedef unsigned short WORD, USHORT, UINT16;
typedef int BOOL, INT, LONG, INT32;
typedef unsigned int UINT, ULONG, DWORD, UINT32, COLORREF;
typedef long long LONGLONG, INT64;
typedef unsigned long long ULONGLONG, UINT64, DWORD64;
typedef float FLOAT;
typedef double DOUBLE;
typedef size_t SIZE_T;
typedef void *HANDLE, *HWND, *PVOID, *LPVOID;

#define VOID void
#define WINAPI
#define TEXT(text) text
#define TRUE 1
#define FALSE 0
#define MAX_PATH 260
#define INFINITE 0xFFFFFFFF
#define MAXINT 0x7FFFFFFF
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define ZeroMemory(to, size) memset(to, 0, size)
#define CopyMemory memcpy
#define ExitProcess exit
#define wsprintf sprintf
#define lstrlen strlen
#define lstrcpy strcpy
#define lstrcat strcat
#define lstrcmp strcmp
#define DeleteFile(name) (remove(name) == 0)
#define MoveFile(from, to) (rename(from, to) == 0)
#define GetLastError() 0

/* Clocks and dates. */

typedef union _LARGE_INTEGER {
    struct {
        DWORD LowPart;
        LONG HighPart;
    };
    LONGLONG QuadPart;
} LARGE_INTEGER, ULARGE_INTEGER;

typedef struct _SYSTEMTIME {
    WORD wYear, wMonth, wDayOfWeek, wDay, wHour, wMinute, wSecond, wMilliseconds;
} SYSTEMTIME, *LPSYSTEMTIME;

typedef struct _FILETIME {
    DWORD dwLowDateTime, dwHighDateTime;
} FILETIME;

/* In ticks of 100 ns. */
static inline LONGLONG cardlab_ticks(clockid_t which) {
    struct timespec now;
    clock_gettime(which, &now);
    return now.tv_sec * 10000000LL + now.tv_nsec / 100;
}
static inline BOOL QueryPerformanceFrequency(LARGE_INTEGER *rate) {
    rate->QuadPart = 10000000;
    return TRUE;
}
static inline BOOL QueryPerformanceCounter(LARGE_INTEGER *count) {
    count->QuadPart = cardlab_ticks(CLOCK_MONOTONIC);
    return TRUE;
}
static inline ULONGLONG GetTickCount64(void) {
    return (ULONGLONG)cardlab_ticks(CLOCK_MONOTONIC) / 10000;
}
#define GetTickCount() ((DWORD)GetTickCount64())
#define GetCurrentTime() GetTickCount()
#define timeGetTime() GetTickCount()
#define timeBeginPeriod(...) 0
#define timeEndPeriod(...) 0

static inline void cardlab_date(SYSTEMTIME *date, struct tm *(*split)(const time_t *)) {
    LONGLONG ticks = cardlab_ticks(CLOCK_REALTIME);
    time_t seconds = (time_t)(ticks / 10000000);
    const struct tm *parts = split(&seconds);
    date->wYear = (WORD)(parts->tm_year + 1900);
    date->wMonth = (WORD)(parts->tm_mon + 1);
    date->wDayOfWeek = (WORD)parts->tm_wday;
    date->wDay = (WORD)parts->tm_mday;
    date->wHour = (WORD)parts->tm_hour;
    date->wMinute = (WORD)parts->tm_min;
    date->wSecond = (WORD)parts->tm_sec;
    date->wMilliseconds = (WORD)(ticks / 10000 % 1000);
}
static inline void GetLocalTime(SYSTEMTIME *date) {
    cardlab_date(date, localtime);
}
static inline void GetSystemTime(SYSTEMTIME *date) {
    cardlab_date(date, gmtime);
}
/* Windows counts from 1601. */
static inline void GetSystemTimeAsFileTime(FILETIME *now) {
    LONGLONG ticks = cardlab_ticks(CLOCK_REALTIME) + 116444736000000000LL;
    now->dwLowDateTime = (DWORD)ticks;
    now->dwHighDateTime = (DWORD)(ticks >> 32);
}

/* The console. */

typedef struct _COORD {
    SHORT X, Y;
} COORD;

typedef struct _SMALL_RECT {
    SHORT Left, Top, Right, Bottom;
} SMALL_RECT;

typedef struct _CONSOLE_CURSOR_INFO {
    DWORD dwSize;
    BOOL bVisible;
} CONSOLE_CURSOR_INFO;

typedef struct _CONSOLE_SCREEN_BUFFER_INFO {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;

typedef struct _CONSOLE_FONT_INFOEX {
    ULONG cbSize;
    DWORD nFont;
    COORD dwFontSize;
    UINT FontFamily, FontWeight;
    WCHAR FaceName[32];
} CONSOLE_FONT_INFOEX;

static inline BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *info) {
    const CONSOLE_SCREEN_BUFFER_INFO usual = {{80, 25}, {0, 0}, 7, {0, 0, 79, 24}, {80, 25}};
    (void)console;
    *info = usual;
    return TRUE;
}

#define CP_ACP 0
#define CP_UTF8 65001
#define STD_INPUT_HANDLE 0
#define STD_OUTPUT_HANDLE 1
#define STD_ERROR_HANDLE 2
#define FOREGROUND_BLUE 0x01
#define FOREGROUND_GREEN 0x02
#define FOREGROUND_RED 0x04
#define FOREGROUND_INTENSITY 0x08
#define BACKGROUND_BLUE 0x10
#define BACKGROUND_GREEN 0x20
#define BACKGROUND_RED 0x40
#define BACKGROUND_INTENSITY 0x80
#define ENABLE_PROCESSED_OUTPUT 0x01
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 0x04
#define ENABLE_MOUSE_INPUT 0x10
#define ENABLE_INSERT_MODE 0x20
#define ENABLE_QUICK_EDIT_MODE 0x40
#define FF_DONTCARE 0
#define FW_NORMAL 400
#define IDOK 1
#define IDCANCEL 2
#define IDYES 6
#define IDNO 7

/* These drop their arguments, so the constants that only they take need no definitions. */
#define GetStdHandle(...) ((HANDLE)1)
#define GetConsoleWindow() ((HWND)1)
#define GetForegroundWindow() ((HWND)1)
#define FindWindow(...) ((HWND)1)
#define GetConsoleCP() CP_UTF8
#define GetConsoleOutputCP() CP_UTF8
#define GetConsoleMode(console, mode) (*(mode) = 0, TRUE)
#define GetAsyncKeyState(...) 0
#define GetKeyState(...) 0
#define GetSystemMetrics(...) 1024
#define GetWindowLong(...) 0
#define MessageBox(...) IDOK
#define MessageBoxA(...) IDOK
#define MessageBoxW(...) IDOK
#define mciSendString(...) 0
#define mciSendStringA(...) 0
#define ShellExecute(...) ((HANDLE)0)
#define ShellExecuteA(...) ((HANDLE)0)
#define WinExec(...) 0
#define Beep(...) TRUE
#define CloseHandle(...) TRUE
#define FillConsoleOutputAttribute(...) TRUE
#define FillConsoleOutputCharacter(...) TRUE
#define FillConsoleOutputCharacterA(...) TRUE
#define FlushConsoleInputBuffer(...) TRUE
#define GetConsoleCursorInfo(...) TRUE
#define GetCurrentConsoleFontEx(...) TRUE
#define MessageBeep(...) TRUE
#define MoveWindow(...) TRUE
#define OutputDebugString(...) TRUE
#define PlaySound(...) TRUE
#define PlaySoundA(...) TRUE
#define SetConsoleCP(...) TRUE
#define SetConsoleCursorInfo(...) TRUE
#define SetConsoleCursorPosition(...) TRUE
#define SetConsoleMode(...) TRUE
#define SetConsoleOutputCP(...) TRUE
#define SetConsoleScreenBufferSize(...) TRUE
#define SetConsoleTextAttribute(...) TRUE
#define SetConsoleTitle(...) TRUE
#define SetConsoleTitleA(...) TRUE
#define SetConsoleTitleW(...) TRUE
#define SetConsoleWindowInfo(...) TRUE
#define SetCurrentConsoleFontEx(...) TRUE
#define SetWindowLong(...) TRUE
#define SetWindowLongPtr(...) TRUE
#define SetWindowPos(...) TRUE
#define SetWindowText(...) TRUE
#define SetWindowTextA(...) TRUE
#define ShowWindow(...) TRUE

#if !defined __cplusplus && !defined max
#define max(a, b) ((a) > (b) ? (a) : (b))
#define min(a, b) ((a) < (b) ? (a) : (b))
#endif

#endif
#endif
