/* Broken on purpose: a semicolon was typed in its full-width form. */
#include <stdio.h>

int main(void) {
    int n, m；
    scanf("%d %d", &n, &m);
}
