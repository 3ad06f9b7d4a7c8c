/* When several roads join the same two places, a later one overwrites an earlier one. Keep the
 * shortest of them.
 *
 * 两地之间有多条道路时，后读入的覆盖了先读入的。应保留其中最短的一条。 */
#include <stdio.h>

#define FAR 1000000000

static char names[31][21];
static int distance[31][31], next[31][31];

int main(void) {
    int n, m, q, a, b, length;
    FILE *file = fopen("places.txt", "r");
    if (file == NULL) return 1;
    for (a = 1; a <= 30 && fscanf(file, "%20s", names[a]) == 1; a++) {
        for (b = 1; b <= 30; b++) {
            distance[a][b] = a == b ? 0 : FAR;
            next[a][b] = b;
        }
    }
    fclose(file);
    if (scanf("%d %d", &n, &m) != 2) return 1;
    while (m-- > 0 && scanf("%d %d %d", &a, &b, &length) == 3) {
        distance[a][b] = distance[b][a] = length; /* the mistake */
    }
    for (int k = 1; k <= n; k++) { /* Floyd's algorithm */
        for (a = 1; a <= n; a++) {
            for (b = 1; b <= n; b++) {
                length = distance[a][k] + distance[k][b];
                if (a == k || length > distance[a][b]) continue;
                if (length < distance[a][b] || next[a][k] < next[a][b]) next[a][b] = next[a][k];
                distance[a][b] = length;
            }
        }
    }
    if (scanf("%d", &q) != 1) return 1;
    while (q-- > 0 && scanf("%d %d", &a, &b) == 2) {
        if (distance[a][b] == FAR) {
            printf("No route\n");
            continue;
        }
        printf("%d: %s", distance[a][b], names[a]);
        for (; a != b; a = next[a][b]) printf(" -> %s", names[next[a][b]]);
        printf("\n");
    }
    return 0;
}
