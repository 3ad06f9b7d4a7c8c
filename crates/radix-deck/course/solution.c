/* Radix sort of a deck, on a static linked list. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define MAX_CARDS 10000000
#define MAX_BUCKETS 13
#define END 0

typedef struct {
    char suit;
    char rank;
    int next;
} Cell;

/* Cell 0 holds no card. It links to the first, and so 0 is free to mean "no next cell". */
static Cell cells[MAX_CARDS + 1];

static void print_list(const char *label) {
    printf("%s:", label);
    for (int at = cells[0].next; at != END; at = cells[at].next) {
        printf(" %c%c", cells[at].suit, cells[at].rank);
    }
    printf("\n");
}

static int bucket_of(Cell cell, bool by_suit) {
    const char *order = by_suit ? "CDHS" : "23456789TJQKA";
    return (int)(strchr(order, by_suit ? cell.suit : cell.rank) - order);
}

static void sort_pass(bool by_suit) {
    int head[MAX_BUCKETS] = {END}, tail[MAX_BUCKETS] = {END};

    /* Distribute. Appending at the tail keeps the pass stable. */
    for (int at = cells[0].next; at != END; at = cells[at].next) {
        int bucket = bucket_of(cells[at], by_suit);
        if (head[bucket] == END) {
            head[bucket] = at;
        } else {
            cells[tail[bucket]].next = at;
        }
        tail[bucket] = at;
    }

    /* Collect. */
    int last = 0;
    for (int bucket = 0; bucket < MAX_BUCKETS; bucket++) {
        if (head[bucket] != END) {
            cells[last].next = head[bucket];
            last = tail[bucket];
        }
    }
    cells[last].next = END;
    print_list(by_suit ? "by suit" : "by rank");
}

int main(void) {
    int count;
    char leading[5];
    if (scanf("%d %4s", &count, leading) != 2) {
        return 1;
    }
    for (int at = 1; at <= count; at++) {
        if (scanf(" %c%c", &cells[at].suit, &cells[at].rank) != 2) {
            return 1;
        }
        cells[at - 1].next = at;
    }
    cells[count].next = END;
    print_list("initial");

    bool suit_leads = strcmp(leading, "suit") == 0;
    sort_pass(!suit_leads);
    sort_pass(suit_leads);
    return 0;
}
