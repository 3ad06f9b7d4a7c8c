/* Only the first word is encoded. `scanf("%s")` and `cin >>` stop at a space, so read the whole
 * line with `fgets` or `getline`.
 *
 * 程序只处理了第一个单词。`scanf("%s")` 和 `cin >>` 遇到空格就会停止，
 * 请用 `fgets` 或 `getline` 读入整行。 */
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
    if (scanf("%1000s", message) != 1) return 1; /* the mistake */
    for (const char *c = message; *c; c++) count[(int)*c]++;
    for (int c = ' '; c <= 'z'; c++) {
        if (count[c] > 0) weight[leaf[c] = nodes++] = count[c];
    }
    for (int trees = nodes; trees > 1; trees--, nodes++) {
        for (int side = 0; side < 2; side++) {
            int best = 0;
            while (parent[best] != 0) best++;
            for (int i = best + 1; i < nodes; i++) {
                if (parent[i] == 0 && weight[i] < weight[best]) best = i;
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
