// Builds the structure that its input chooses, and prints something once that is complete.
// shapes.cpp.txt has the pictures.
#include <cstdio>
#include <memory>
#include <stack>
#include <string>
#include <vector>

template <class T> class Ring {
    struct Node {
        T value;
        Node *prior, *next;
    };
    Node *head = nullptr;

  public:
    void add(const T &value) {
        Node *node = new Node{value, nullptr, nullptr};
        if (!head) head = node->prior = node;
        node->prior = head->prior;
        node->next = head;
        head->prior = node->prior->next = node;
    }
    void print() const { std::puts(head->value.c_str()); }
};

struct Tree {
    double weight;
    std::unique_ptr<Tree> left, right;
    explicit Tree(double value) : weight(value) {}
};

struct Arc {
    int to;
    Arc *next;
};

int main() {
    int choice = 0;
    if (std::scanf("%d", &choice) != 1) return 0;
    if (choice == 1) {
        Ring<std::string> names;
        for (const char *name : {"红桃", "a name that is long", "<b>"}) names.add(name);
        names.print();
    } else if (choice == 2) {
        std::unique_ptr<Tree> root(new Tree(1));
        root->right.reset(new Tree(2.5));
        // This node is held only by the library's container.
        std::stack<Tree *> waiting;
        waiting.push(new Tree(3));
        std::puts("done");
        delete waiting.top();
    } else {
        std::vector<Arc *> graph(3000);
        graph[1] = new Arc{2, new Arc{3, nullptr}};
        graph[2999] = new Arc{1, nullptr};
        std::puts("done");
    }
}
