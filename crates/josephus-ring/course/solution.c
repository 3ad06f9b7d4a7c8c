/* The Josephus ring, in a singly linked circular list. */
#include <stdio.h>
#include <stdlib.h>

typedef struct Node {
    int number;
    int password;
    struct Node *next;
} Node;

/* Puts a person after `last`, which is NULL for an empty ring, and gives the new last node. */
static Node *append(Node *last, int number, int password) {
    Node *node = malloc(sizeof *node);
    if (node == NULL) {
        exit(1);
    }
    node->number = number;
    node->password = password;
    if (last == NULL) {
        node->next = node;
    } else {
        node->next = last->next;
        last->next = node;
    }
    return node;
}

int main(void) {
    int people, count;
    if (scanf("%d %d", &people, &count) != 2) {
        return 1;
    }
    /* Always the node before the one that counts next, since a deletion needs that node. */
    Node *before = NULL;
    for (int number = 1; number <= people; number++) {
        int password;
        if (scanf("%d", &password) != 1) {
            exit(1);
        }
        before = append(before, number, password);
    }

    for (int size = people; size > 0; size--) {
        /* Whole laps change nothing. */
        int steps = (count - 1) % size;
        for (int step = 0; step < steps; step++) {
            before = before->next;
        }
        Node *leaving = before->next;
        before->next = leaving->next;
        printf("%d%c", leaving->number, size > 1 ? ' ' : '\n');
        count = leaving->password;
        free(leaving);
    }
    return 0;
}
