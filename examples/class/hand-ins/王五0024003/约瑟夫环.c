/* Broken on purpose: the password never becomes the count. */
#include <stdio.h>

int next[5001], password[5001];

int main(void) {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++) {
        scanf("%d", &password[i]);
        next[i] = i % n + 1;
    }
    for (int p = n; n > 0; n--) {
        for (int k = (m - 1) % n; k > 0; k--) p = next[p];
        printf("%d ", next[p]);
        next[p] = next[next[p]];
    }
}
