/* Faulty on purpose. The input chooses what goes wrong. A comment of the form "CHOICE: KIND" marks
 * the line that the finding must name, and "CHOICE: also" another line that it must show. The
 * choices from 50 on are sound. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Node {
    int key;
    char name[4];
    struct Node *next;
} Node;

int table[5];
Node *kept;
jmp_buf way_out;

Node *push(Node *head, int key) {
    Node *node = (Node *)malloc(sizeof(Node)); /* 12: also */
    node->key = key;
    strcpy(node->name, "H7");
    node->next = head;
    return node;
}

Node *make_list(int length) {
    Node *head = NULL;
    while (length-- > 0) head = push(head, length);
    return head;
}

int sum(const Node *node) {
    int total = 0;
    while (node != NULL) { /* 10: endless-loop */
        for (int i = 0; i < 3; i++) total ^= node->key;
        node = node->next; /* 6: uninitialised */
    }
    return total;
}

int depth(const Node *node) {
    if (node == NULL) return 0;
    return 1 + depth(node); /* 11: stack-overflow */
}

void fill(int *items, int count) {
    for (int i = 0; i <= count; i++) {
        items[i] = i; /* 8: out-of-bounds, 9: out-of-bounds, 18: out-of-bounds */
    }
}

void remove_second(Node *head) {
    Node *second = head->next;
    head->next = second->next; /* 12: leak */
}

void link_a_local(Node *head) {
    Node local = {1, "", NULL};
    head->next = &local;
}

void use_a_list_and_leave_it(void) {
    Node *own = make_list(5);
    sum(own);
}

void jump(void) {
    int items[3];
    fill(items, 2);
    longjmp(way_out, 1);
}

void use_a_huge_array(void) { /* 19: stack-overflow */
    char huge[100 << 20];
    huge[0] = 0;
    puts(huge);
}

void make_a_fault(int choice, Node *list) {
    int items[4];
    char word[4];
    Node *node = NULL;
    switch (choice) {
    case 1:
        node->key = 1; /* 1: null-pointer */
        break;
    case 2:
        free(list);       /* 2: also */
        list = list->next; /* 2: use-after-free */
        break;
    case 3:
        free(list);
        printf("%d %5.1f %s.", 1, 2.0, list->name); /* 3: use-after-free */
        break;
    case 4:
        free(list); /* 4: also */
        free(list); /* 4: double-free */
        break;
    case 5:
        node = (Node *)malloc(sizeof(Node *)); /* 5: also */
        node->next = NULL;                     /* 5: out-of-bounds */
        break;
    case 6:
        list->next = (Node *)malloc(sizeof(Node)); /* 6: also */
        list->next->key = 0;
        sum(list);
        break;
    case 7:
        list->name[choice - 3] = 0; /* 7: out-of-bounds */
        break;
    case 8:
        fill(items, 4); /* 8: also */
        break;
    case 9:
        fill(table, 5);
        break;
    case 10:
        list->next->next = list;
        sum(list);
        break;
    case 11:
        depth(list);
        break;
    case 12:
        remove_second(list);
        remove_second(list);
        break;
    case 13:
        scanf("%s", word); /* 13: out-of-bounds */
        break;
    case 14:
        table[0] = choice % table[1]; /* 14: crash */
        break;
    case 15:
        free(&list->next); /* 15: invalid-free */
        break;
    case 16:
        link_a_local(list);
        table[0] = list->next->key; /* 16: use-after-free */
        break;
    case 17:
        table[0] = atoi((const char *)((size_t)choice << 40)); /* 17: crash */
        break;
    case 18: {
        int of_any_length[choice];
        fill(of_any_length, choice);
        break;
    }
    case 19:
        use_a_huge_array();
        break;
    }
}

void be_sound(int choice, Node *list) {
    if (choice == 50) {
        /* Nothing is freed, and nothing is unlinked. */
        kept = make_list(5);
        use_a_list_and_leave_it();
    } else if (choice == 51) {
        /* A copy of memory that has no value does no harm. */
        Node *header = (Node *)malloc(sizeof(Node));
        Node copy = *header;
        copy.next = list;
        free(header);
        int *items = NULL;
        for (int count = 1; count < 50; count++) {
            items = (int *)realloc(items, count * sizeof(int));
            fill(items, count - 1);
        }
    } else if (setjmp(way_out) == 0) {
        jump();
    } else {
        char line[200];
        memset(line, 0, sizeof line);
        make_a_fault(0, list);
    }
}

int main(void) {
    int choice;
    Node *list = make_list(3);
    scanf("%d", &choice);
    printf("started");
    if (choice < 50) {
        make_a_fault(choice, list);
    } else {
        be_sound(choice, list);
    }
    return 0;
}
