/* Of two trees with equal weights, the program takes the later one. Take the one whose root was
 * made first: when you scan from the front, compare with `<`, not `<=`.
 *
 * 权值相等时，程序取了较晚建立的树。应取根结点建立得较早的：
 * 从前往后扫描时，要用 `<` 比较，不要用 `<=`。 */
#include <stdio.h>

static int count[128], leaf[128], weight[53], parent[53], bit[53], nodes;

static void print_code(FILE *file, int node) {
    if (nodes == 1) fputc('0', file);
    if (parent[node] == 0) return;
    print_code(file, parent[node]);
    fputc('0' + bit[node], file);
}

int main(void) {
    char message[1001];
    if (scanf("%1000[a-z ]", message) != 1) return 1;
    for (const char *c = message; *c; c++) count[(int)*c]++;
    for (int c = ' '; c <= 'z'; c++) {
        if (count[c] > 0) weight[leaf[c] = nodes++] = count[c];
    }
    for (int trees = nodes; trees > 1; trees--, nodes++) {
        for (int side = 0; side < 2; side++) {
            int best = 0;
            while (parent[best] != 0) best++;
            for (int i = best + 1; i < nodes; i++) {
                if (parent[i] == 0 && weight[i] <= weight[best]) best = i; /* the mistake */
            }
            parent[best] = nodes;
            bit[best] = side;
            weight[nodes] += weight[best];
        }
    }
    for (int c = ' '; c <= 'z'; c++) {
        if (count[c] == 0) continue;
        printf("%c %d ", c == ' ' ? '_' : c, count[c]);
        print_code(stdout, leaf[c]);
        printf("\n");
    }
    FILE *file = fopen("code.txt", "w");
    if (file == NULL) return 1;
    for (const char *c = message; *c; c++) print_code(file, leaf[(int)*c]);
    return fclose(file);
}
