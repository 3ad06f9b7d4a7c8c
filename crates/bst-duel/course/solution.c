/* A duel of binary search trees. A card is the number 4 * rank + suit, which orders it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NO_CARD (-1)

static const char SUITS[] = "CDHS";
static const char RANKS[] = "23456789T";
static const char *const SIDES[] = {"user", "computer"};

typedef struct Node {
    int card;
    struct Node *left, *right;
} Node;

/* This and `erase` give the root of the tree that results. */
static Node *insert(Node *tree, int card) {
    if (tree == NULL) {
        tree = malloc(sizeof *tree);
        if (tree == NULL) {
            exit(1);
        }
        *tree = (Node){card, NULL, NULL};
    } else if (card < tree->card) {
        tree->left = insert(tree->left, card);
    } else {
        tree->right = insert(tree->right, card);
    }
    return tree;
}

/* The lowest card that is `least` or higher, or NO_CARD. */
static int lowest_from(const Node *tree, int least) {
    int best = NO_CARD;
    while (tree != NULL) {
        if (tree->card >= least) {
            best = tree->card;
            tree = tree->left;
        } else {
            tree = tree->right;
        }
    }
    return best;
}

static Node *erase(Node *tree, int card) {
    if (tree == NULL) {
        return NULL;
    }
    if (card < tree->card) {
        tree->left = erase(tree->left, card);
    } else if (card > tree->card) {
        tree->right = erase(tree->right, card);
    } else if (tree->left != NULL && tree->right != NULL) {
        tree->card = lowest_from(tree->right, 0);
        tree->right = erase(tree->right, tree->card);
    } else {
        Node *child = tree->left != NULL ? tree->left : tree->right;
        free(tree);
        return child;
    }
    return tree;
}

static void destroy(Node *tree) {
    if (tree != NULL) {
        destroy(tree->left);
        destroy(tree->right);
        free(tree);
    }
}

static int read_card(void) {
    char suit, rank;
    if (scanf(" %c%c", &suit, &rank) != 2) {
        exit(1);
    }
    return (int)(4 * (strchr(RANKS, rank) - RANKS) + (strchr(SUITS, suit) - SUITS));
}

static void print_card(int card) {
    printf(" %c%c", SUITS[card % 4], RANKS[card / 4]);
}

static void print_preorder(const Node *tree) {
    if (tree != NULL) {
        print_card(tree->card);
        print_preorder(tree->left);
        print_preorder(tree->right);
    }
}

static void print_inorder(const Node *tree) {
    if (tree != NULL) {
        print_inorder(tree->left);
        print_card(tree->card);
        print_inorder(tree->right);
    }
}

int main(void) {
    int size;
    if (scanf("%d", &size) != 1) {
        return 1;
    }
    Node *trees[2] = {NULL, NULL};
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < size; i++) {
            trees[side] = insert(trees[side], read_card());
        }
        printf("%s preorder:", SIDES[side]);
        print_preorder(trees[side]);
        printf("\n%s inorder:", SIDES[side]);
        print_inorder(trees[side]);
        printf("\n");
    }

    int least = 0; /* The lowest card that may be played. */
    for (int side = 0; trees[0] != NULL && trees[1] != NULL; side = 1 - side) {
        int card = lowest_from(trees[side], least);
        if (card == NO_CARD) {
            printf("%s passes\n", SIDES[side]);
            least = 0;
            continue;
        }
        trees[side] = erase(trees[side], card);
        least = 4 * (card / 4 + 1);
        printf("%s plays", SIDES[side]);
        print_card(card);
        printf(", tree:%s", trees[side] == NULL ? " -" : "");
        print_preorder(trees[side]);
        printf("\n");
    }
    printf("winner: %s\n", SIDES[trees[0] == NULL ? 0 : 1]);
    destroy(trees[0]);
    destroy(trees[1]);
    return 0;
}
