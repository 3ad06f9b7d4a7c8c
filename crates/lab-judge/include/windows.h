/* Stands in for the part of <windows.h> with which students colour a console and move about in
 * it. All of that does nothing. */
#ifndef CARDLAB_WINDOWS_H
#define CARDLAB_WINDOWS_H

#include <ctype.h>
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

typedef int BOOL;
typedef unsigned char BYTE;
typedef short SHORT;
typedef unsigned short WORD;
typedef unsigned int UINT, DWORD;
typedef void *HANDLE;

typedef struct {
    SHORT X, Y;
} COORD;

typedef struct {
    DWORD dwSize;
    BOOL bVisible;
} CONSOLE_CURSOR_INFO;

#define TRUE 1
#define FALSE 0
#define CP_UTF8 65001
#define STD_INPUT_HANDLE 0
#define STD_OUTPUT_HANDLE 1
#define FOREGROUND_BLUE 0x01
#define FOREGROUND_GREEN 0x02
#define FOREGROUND_RED 0x04
#define FOREGROUND_INTENSITY 0x08
#define BACKGROUND_BLUE 0x10
#define BACKGROUND_GREEN 0x20
#define BACKGROUND_RED 0x40
#define BACKGROUND_INTENSITY 0x80

#define GetStdHandle(...) ((HANDLE)0)
#define GetTickCount() ((DWORD)(clock() / (CLOCKS_PER_SEC / 1000)))
#define Beep(...) TRUE
#define GetConsoleCursorInfo(...) TRUE
#define SetConsoleCP(...) TRUE
#define SetConsoleCursorInfo(...) TRUE
#define SetConsoleCursorPosition(...) TRUE
#define SetConsoleOutputCP(...) TRUE
#define SetConsoleTextAttribute(...) TRUE
#define SetConsoleTitle(...) TRUE
#define SetConsoleTitleA(...) TRUE

#if !defined __cplusplus && !defined max
#define max(a, b) ((a) > (b) ? (a) : (b))
#define min(a, b) ((a) < (b) ? (a) : (b))
#endif

#endif
#endif
