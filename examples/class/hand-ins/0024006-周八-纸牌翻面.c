/* Broken on purpose: testing every card against every base is too slow. */
#include <stdio.h>

int main(void) {
    int n, b, number;
    scanf("%d %d", &n, &b);
    for (int position = 1; position <= n; position++) {
        int up = 1;
        for (int base = 2; base <= b; base++)
            if (position % base == 0) up = !up;
        scanf("%d", &number);
        if (up) printf("%d ", number);
    }
}
