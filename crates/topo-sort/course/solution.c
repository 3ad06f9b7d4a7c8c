/* Topological sorting, with adjacency lists and a stack. */
#include <stdio.h>
#include <stdlib.h>

#define MAX_VERTICES 1000000

typedef struct ArcNode {
    int to;
    struct ArcNode *next;
} ArcNode;

typedef struct {
    int in_degree;
    ArcNode *head, *tail;
} Vertex;

/* Vertices are numbered from 1, so cell 0 is not used. */
static Vertex vertices[MAX_VERTICES + 1];

/* No vertex is pushed twice. */
static int stack[MAX_VERTICES];
static int height;

/* Inserts at the tail, so that a list keeps the order of the input. */
static void add_arc(int from, int to) {
    Vertex *list = &vertices[from];
    ArcNode *node = malloc(sizeof *node);
    if (node == NULL) {
        exit(1);
    }
    node->to = to;
    node->next = NULL;
    if (list->head == NULL) {
        list->head = node;
    } else {
        list->tail->next = node;
    }
    list->tail = node;
    vertices[to].in_degree++;
}

static void print_order(int vertex_count) {
    for (int vertex = 1; vertex <= vertex_count; vertex++) {
        if (vertices[vertex].in_degree == 0) {
            stack[height++] = vertex;
        }
    }
    printf(height == 0 ? "order: -" : "order:");
    while (height > 0) {
        int from = stack[--height];
        printf(" %d", from);
        for (ArcNode *arc = vertices[from].head; arc != NULL; arc = arc->next) {
            if (--vertices[arc->to].in_degree == 0) {
                stack[height++] = arc->to;
            }
        }
    }
    printf("\n");
}

static void print_blocked(int vertex_count) {
    int blocked = 0;
    printf("blocked:");
    for (int vertex = 1; vertex <= vertex_count; vertex++) {
        if (vertices[vertex].in_degree > 0) {
            printf(" %d", vertex);
            blocked++;
        }
    }
    printf(blocked == 0 ? " -\n" : "\n");
}

static void free_list(ArcNode *arc) {
    while (arc != NULL) {
        ArcNode *next = arc->next;
        free(arc);
        arc = next;
    }
}

int main(void) {
    int vertex_count, arc_count;
    if (scanf("%d %d", &vertex_count, &arc_count) != 2) {
        return 1;
    }
    for (int i = 0; i < arc_count; i++) {
        int from, to;
        if (scanf("%d %d", &from, &to) != 2) {
            return 1;
        }
        add_arc(from, to);
    }
    print_order(vertex_count);
    print_blocked(vertex_count);
    for (int vertex = 1; vertex <= vertex_count; vertex++) {
        free_list(vertices[vertex].head);
    }
    return 0;
}
