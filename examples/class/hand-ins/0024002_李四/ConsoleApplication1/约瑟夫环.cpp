// Broken on purpose: it prints prompts. It is saved in GBK with CRLF, as Visual C++ saves.
#include "stdafx.h"
#include <iostream.h>
#include <stdlib.h>

struct Node { int number, password; Node *next; };

void main() {
    int n, m;
    cout << "请输入人数和报数上限：";
    cin >> n >> m;
    cout << "请输入各人的密码：";
    Node *first = NULL, *p = NULL;
    for (int i = 1; i <= n; i++) {
        Node *node = new Node;
        node->number = i;
        cin >> node->password;
        if (p) p->next = node; else first = node;
        p = node;
    }
    p->next = first;
    cout << "出列顺序：";
    for (; n > 0; n--) {
        for (int k = (m - 1) % n; k > 0; k--) p = p->next;
        Node *out = p->next;
        cout << out->number << "\t";
        m = out->password;
        p->next = out->next;
        delete out;
    }
    system("pause");
}
