/* Sorting poker hands: a comparator of our own, and the library's sort. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HANDS 4
#define HAND_SIZE 13

typedef struct {
    char suit;
    char rank;
} Card;

/* A letter's place in an order that is written from the highest down. */
static int place(const char *order, char letter) {
    return (int)(strchr(order, letter) - order);
}

/* Negative if a comes first, and positive if b does. */
static int highest_first(const void *a, const void *b) {
    const Card *x = a, *y = b;
    if (x->rank != y->rank) {
        return place("AKQJT98765432", x->rank) - place("AKQJT98765432", y->rank);
    }
    return place("SHDC", x->suit) - place("SHDC", y->suit);
}

int main(void) {
    int decks;
    if (scanf("%d", &decks) != 1) {
        return 1;
    }
    for (int line = 0; line < decks * HANDS; line++) {
        Card hand[HAND_SIZE];
        for (int i = 0; i < HAND_SIZE; i++) {
            /* The space skips the white space before the card. */
            if (scanf(" %c%c", &hand[i].suit, &hand[i].rank) != 2) {
                return 1;
            }
        }
        qsort(hand, HAND_SIZE, sizeof hand[0], highest_first);

        if (line > 0 && line % HANDS == 0) {
            printf("\n");
        }
        for (int i = 0; i < HAND_SIZE; i++) {
            printf("%c%c%c", hand[i].suit, hand[i].rank, i + 1 < HAND_SIZE ? ' ' : '\n');
        }
    }
    return 0;
}
