/* A long route is taken for no route, because the number that stands for infinity is too small. A
 * route may be 145,000 metres long, so 32767 is not enough.
 *
 * 表示“无穷大”的数太小，较长的路线被当成了无法到达。
 * 路线最长可达 145000 米，用 32767 是不够的。 */
#include <stdio.h>

#define FAR 32767 /* the mistake */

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
        if (length < distance[a][b]) distance[a][b] = distance[b][a] = length;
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
