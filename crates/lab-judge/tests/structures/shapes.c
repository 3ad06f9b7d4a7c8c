/* Builds the structure that its input chooses, and prints something once that is complete.
 * shapes.c.txt has the pictures. Some of the structures are wrong on purpose. */
#include <stdio.h>
#include <stdlib.h>

typedef struct Node {
    int data;
    struct Node *next;
} Node;

static Node *push(int data, Node *next) {
    Node *node = malloc(sizeof(Node));
    node->data = data;
    node->next = next;
    return node;
}

static void insert_and_delete(void) {
    Node *head = malloc(sizeof(Node));
    head->next = NULL;
    Node *rear = head;
    Node *s = malloc(sizeof(Node));
    s->data = 7;
    s->next = rear->next;
    rear->next = s;
    rear = s;
    if (rear == s) head->next = NULL;
    free(s);
    free(head);
}

static void make_ring(Node **ring) {
    Node *last = push(3, NULL);
    *ring = last->next = push(1, push(2, last));
}

/* The address of `ring` is taken, which moves it to another part of the frame. */
static void ring(void) {
    Node *ring;
    make_ring(&ring);
    puts("done");
}

static void queue_with_a_local_head_node(void) {
    struct {
        Node *front, *rear;
    } queue;
    Node head;
    queue.front = &head;
    queue.rear = push(2, NULL);
    head.next = push(1, queue.rear);
    puts("done");
}

/* The names of these links do not say what they are for. The last node's back link is wrong. */
static void doubly_linked(void) {
    static struct Cell {
        char name[4];
        struct Cell *one, *other;
    } cells[6] = {{.name = "a"}, {.name = "bb"}, {.name = "c"}, {.name = "d"}, {.name = "e"}, {.name = "f"}};
    struct Cell *first = cells;
    for (int i = 1; i < 6; i++) {
        cells[i - 1].one = &cells[i];
        cells[i].other = &cells[i < 5 ? i - 1 : 0];
    }
    puts(first->name);
}

typedef struct Tree {
    char key;
    struct Tree *parent, *lchild, *rchild;
} Tree;

static Tree *insert(Tree *tree, Tree *parent, char key) {
    if (!tree) {
        tree = malloc(sizeof(Tree));
        *tree = (Tree){key, parent, NULL, NULL};
    } else if (key < tree->key) {
        tree->lchild = insert(tree->lchild, tree, key);
    } else {
        tree->rchild = insert(tree->rchild, tree, key);
    }
    return tree;
}

static int tree(int is_faulty) {
    Tree *root = NULL;
    for (const char *key = "DBFCE"; *key; key++) root = insert(root, NULL, *key);
    puts("done");
    if (is_faulty) free(root->lchild->rchild);
    return root->lchild->rchild->key;
}

static struct {
    char name;
    Node *first;
} vertices[100000];

static void adjacency_lists(void) {
    for (int i = 0; i < 3; i++) vertices[i].name = (char)('A' + i);
    vertices[0].first = push(1, push(2, NULL));
    vertices[2].first = push(1, NULL);
    puts("done");
}

static void buckets(int count) {
    Node *rear[count], *front[count];
    for (int i = 0; i < count; i++) {
        rear[i] = push(10 + i, NULL);
        front[i] = push(i, rear[i]);
    }
    printf("%d", front[0]->data);
}

static void orthogonal_list(void) {
    struct Term {
        int value;
        struct Term *right, *down;
    } *rows[3] = {0}, *columns[3] = {0};
    for (int i = 3; i >= 0; i--) {
        struct Term *term = malloc(sizeof *term);
        *term = (struct Term){i, rows[i / 2], columns[i % 2]};
        rows[i / 2] = columns[i % 2] = term;
    }
    puts("done");
}

static void long_list(void) {
    Node *head = NULL;
    for (int i = 100; i > 0; i--) head = push(i, head);
    Node *p = head;
    while (p->data < 50) p = p->next;
    puts("done");
}

static void lost_nodes(void) {
    Node *head = push(1, push(2, push(3, NULL)));
    head->next = NULL;
    free(head);
}

static int cycle(void) {
    Node *head = push(1, push(5, push(5, NULL)));
    head->next->next->next = head->next;
    const Node *p = head;
    while (head->next) p = head->next;
    return p->data;
}

int main(void) {
    int choice = 0;
    if (scanf("%d", &choice) != 1) return 0;
    if (choice == 1) insert_and_delete();
    if (choice == 2) ring();
    if (choice == 3) queue_with_a_local_head_node();
    if (choice == 4) doubly_linked();
    if (choice == 5 || choice == 6) tree(choice == 6);
    if (choice == 7) adjacency_lists();
    if (choice == 8) buckets(choice / 2);
    if (choice == 9) orthogonal_list();
    if (choice == 10) long_list();
    if (choice == 11) lost_nodes();
    if (choice == 12) cycle();
    return 0;
}
