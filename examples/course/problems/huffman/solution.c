/* Huffman coding, with the tree in an array. */
#include <stdio.h>
#include <string.h>

#define MAX_LENGTH 1000
#define MAX_LEAVES 27
#define NONE (-1)

typedef struct {
    int weight;
    int parent, left, right; /* indexes into `nodes`, or NONE */
} Node;

/* In the order in which they are made. A tree with n leaves has 2n - 1 nodes. */
static Node nodes[2 * MAX_LEAVES - 1];
static int node_count;

static int add_node(int weight, int left, int right) {
    nodes[node_count] = (Node){weight, NONE, left, right};
    return node_count++;
}

/* Puts the lightest tree under the next node to be made, and returns that tree's root. */
static int take_lightest(void) {
    int lightest = 0;
    while (nodes[lightest].parent != NONE) lightest++;
    for (int i = lightest + 1; i < node_count; i++) {
        /* With < rather than <=, the earlier of two equal trees is kept. */
        if (nodes[i].parent == NONE && nodes[i].weight < nodes[lightest].weight) lightest = i;
    }
    nodes[lightest].parent = node_count;
    return lightest;
}

/* Appends the path from the root to `node` to `code`. */
static void append_path(int node, char *code) {
    int parent = nodes[node].parent;
    if (parent != NONE) {
        append_path(parent, code);
        strcat(code, nodes[parent].left == node ? "0" : "1");
    }
}

int main(void) {
    char message[MAX_LENGTH + 1];
    if (scanf("%1000[a-z ]", message) != 1) return 1;

    /* These three are indexed by character. */
    int weights[128] = {0}, leaves[128] = {0};
    char codes[128][MAX_LEAVES] = {""};

    for (const char *c = message; *c != '\0'; c++) weights[(int)*c]++;
    for (int c = ' '; c <= 'z'; c++) {
        if (weights[c] > 0) leaves[c] = add_node(weights[c], NONE, NONE);
    }
    for (int trees = node_count; trees > 1; trees--) {
        int left = take_lightest();
        int right = take_lightest();
        add_node(nodes[left].weight + nodes[right].weight, left, right);
    }

    for (int c = ' '; c <= 'z'; c++) {
        if (weights[c] == 0) continue;
        append_path(leaves[c], codes[c]);
        /* A single leaf is the root, so its path is empty. */
        if (node_count == 1) strcpy(codes[c], "0");
        printf("%c %d %s\n", c == ' ' ? '_' : c, weights[c], codes[c]);
    }

    FILE *file = fopen("code.txt", "w");
    if (file == NULL) return 1;
    for (const char *c = message; *c != '\0'; c++) fputs(codes[(int)*c], file);
    fputc('\n', file);
    fclose(file);
    return 0;
}
