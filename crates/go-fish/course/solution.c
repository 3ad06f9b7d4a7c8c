/* Go Fish, with each hand in a singly linked list. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_DECK 52
#define BOOK 4

typedef struct {
    char suit;
    char rank;
} Card;

typedef struct Node {
    Card card;
    struct Node *next;
} Node;

typedef struct {
    int number;
    Node *hand;
    int books;
} Player;

typedef struct {
    Card cards[MAX_DECK];
    int top;
} Stock;

static void push(Node **head, Card card) {
    Node *node = malloc(sizeof *node);
    if (node == NULL) {
        exit(1);
    }
    *node = (Node){card, *head};
    *head = node;
}

static int count_rank(const Node *node, char rank) {
    int count = 0;
    for (; node != NULL; node = node->next) {
        count += node->card.rank == rank;
    }
    return count;
}

/* Deletes the first card of `rank` and puts it in `card`. Says whether there was one. */
static bool remove_rank(Node **link, char rank, Card *card) {
    while (*link != NULL && (*link)->card.rank != rank) {
        link = &(*link)->next;
    }
    Node *node = *link;
    if (node == NULL) {
        return false;
    }
    *card = node->card;
    *link = node->next;
    free(node);
    return true;
}

static Card draw(Player *player, Stock *stock) {
    Card card = stock->cards[stock->top++];
    push(&player->hand, card);
    return card;
}

/* The first rank from the head of which the hand holds all four, or 0. */
static char first_book(const Node *hand) {
    for (const Node *node = hand; node != NULL; node = node->next) {
        if (count_rank(hand, node->card.rank) == BOOK) {
            return node->card.rank;
        }
    }
    return 0;
}

static void settle(Player *player) {
    for (char rank = first_book(player->hand); rank != 0; rank = first_book(player->hand)) {
        for (int i = 0; i < BOOK; i++) {
            Card card;
            remove_rank(&player->hand, rank, &card);
        }
        player->books++;
        printf("%d books %c\n", player->number, rank);
    }
    printf("%d holds%s", player->number, player->hand == NULL ? " -" : "");
    for (const Node *node = player->hand; node != NULL; node = node->next) {
        printf(" %c%c", node->card.suit, node->card.rank);
    }
    printf("\n");
}

/* Says whether the asker gained the rank that was asked for. */
static bool ask(Player *asker, Player *other, Stock *stock) {
    Card card;
    if (asker->hand == NULL) {
        card = draw(asker, stock);
        printf("%d draws %c%c\n", asker->number, card.suit, card.rank);
    }
    char rank = asker->hand->card.rank;
    if (count_rank(other->hand, rank) == 0) {
        card = draw(asker, stock);
        printf("%d asks %c, fishes %c%c\n", asker->number, rank, card.suit, card.rank);
        return card.rank == rank;
    }
    printf("%d asks %c, takes", asker->number, rank);
    while (remove_rank(&other->hand, rank, &card)) {
        push(&asker->hand, card);
        printf(" %c%c", card.suit, card.rank);
    }
    printf("\n");
    return true;
}

int main(void) {
    int size, hand_size;
    if (scanf("%d %d", &size, &hand_size) != 2) {
        return 1;
    }
    Stock stock = {.top = 0};
    for (int i = 0; i < size; i++) {
        if (scanf(" %c%c", &stock.cards[i].suit, &stock.cards[i].rank) != 2) {
            return 1;
        }
    }
    Player players[2] = {{1, NULL, 0}, {2, NULL, 0}};
    for (int i = 0; i < 2 * hand_size; i++) {
        draw(&players[i % 2], &stock);
    }
    settle(&players[0]);
    settle(&players[1]);

    int turn = 0;
    while (BOOK * (players[0].books + players[1].books) < size) {
        bool goes_again = ask(&players[turn], &players[1 - turn], &stock);
        settle(&players[turn]);
        if (!goes_again) {
            turn = 1 - turn;
        }
    }

    int first = players[0].books, second = players[1].books;
    printf("books: %d %d\n", first, second);
    if (first == second) {
        printf("winner: none\n");
    } else {
        printf("winner: %d\n", first > second ? 1 : 2);
    }
    return 0;
}
