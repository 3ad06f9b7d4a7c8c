/* Broken on purpose: when the first count is 1, there is no node before. */
#include <stdio.h>

struct Node { int number, password; struct Node *next; } nodes[5000];

int main(void) {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) {
        nodes[i].number = i + 1;
        nodes[i].next = &nodes[(i + 1) % n];
        scanf("%d", &nodes[i].password);
    }
    struct Node *before = NULL, *p = nodes;
    for (; n > 0; n--) {
        for (int k = (m - 1) % n; k > 0; k--) {
            before = p;
            p = p->next;
        }
        printf("%d ", p->number);
        m = p->password;
        p = before->next = p->next;
    }
}
