/* Reversing numbers through a stack. */
#include <stdio.h>

#define MAX_COUNT 100000

static int stack[MAX_COUNT];

int main(void) {
    int count, length = 0;
    if (scanf("%d", &count) != 1) {
        return 1;
    }
    while (length < count) {
        if (scanf("%d", &stack[length++]) != 1) {
            return 1;
        }
    }
    for (const char *gap = ""; length > 0; gap = " ") {
        printf("%s%d", gap, stack[--length]);
    }
    putchar('\n');
    return 0;
}
