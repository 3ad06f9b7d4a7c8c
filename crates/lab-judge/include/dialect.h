/* For a program that did not compile as it was. Windows compilers declare more through the few
 * headers that students include, and leave some names free that Unix libraries take. */
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef __cplusplus
#include <cmath>
#include <cstdlib>
#include <cstring>
#endif

/* Textbooks end with exit(OVERFLOW), and take it from the math.h of Windows. */
#ifndef OVERFLOW
#define OVERFLOW 3
#endif

#define y0 cardlab_y0
#define y1 cardlab_y1

#ifndef _WIN32
#include <signal.h>
#include <unistd.h>

#define index cardlab_index
#define link cardlab_link
#define pause cardlab_pause
#define random cardlab_random
#define select cardlab_select
#ifndef __cplusplus
#define getline cardlab_getline
#endif
#endif
