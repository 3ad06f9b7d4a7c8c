#include <stdio.h>

int main(void) {
    int n, heights[100];
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++) {
        if (scanf("%d", &heights[i]) != 1) return 1;
    }

    for (int i = 0; i < n; i++) {
        int is_above_left = i == 0 || heights[i] > heights[i - 1];
        int is_above_right = i == n - 1 || heights[i] > heights[i + 1];
        if (is_above_left && is_above_right) {
            printf("%d\n", i + 1);
            return 0;
        }
    }
    printf("0\n");
    return 0;
}
