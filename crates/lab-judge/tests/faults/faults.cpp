// Faulty on purpose, and marked in the same way as faults.c.
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

struct Node {
    std::string name;
    Node *next = nullptr;
};

int main() {
    std::ios::sync_with_stdio(false);
    int choice;
    std::cin >> choice;
    std::cout << "started";
    std::vector<int> items(3);
    Node *node = new Node;
    node->name = std::string(40, 'x') + "y";
    if (choice == 1) {
        items[3] = 1; // 1: out-of-bounds
    } else if (choice == 2) {
        delete node;        // 2: also
        node = node->next; // 2: use-after-free
    } else if (choice == 3) {
        items.at(3) = 1; // 3: crash
    } else if (choice == 4) {
        node->next->name.size(); // 4: null-pointer
    } else {
        try {
            items.at(3) = 1;
        } catch (const std::out_of_range &) {
            items.assign(100, 1);
        }
    }
    delete node;
}
