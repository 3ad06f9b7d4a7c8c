/* Flipping cards, in a sequential list. */
#include <stdbool.h>
#include <stdio.h>

#define MAX_CARDS 10000000

typedef struct {
    int number;
    bool is_face_up;
} Card;

/* Index 0 is not used, so that a card's index is its position. */
typedef struct {
    Card cards[MAX_CARDS + 1];
    int length;
} Row;

static void append(Row *row, int number) {
    row->length++;
    row->cards[row->length] = (Card){number, true};
}

/* Stepping by the base visits only the cards that turn. */
static void turn_multiples(Row *row, int base) {
    for (int position = base; position <= row->length; position += base) {
        row->cards[position].is_face_up = !row->cards[position].is_face_up;
    }
}

int main(void) {
    static Row row; /* Far too large for the stack. */
    int count, last_base;
    if (scanf("%d %d", &count, &last_base) != 2) {
        return 1;
    }
    for (int i = 0; i < count; i++) {
        int number;
        if (scanf("%d", &number) != 1) {
            return 1;
        }
        append(&row, number);
    }

    for (int base = 2; base <= last_base; base++) {
        turn_multiples(&row, base);
    }

    const char *separator = "";
    for (int position = 1; position <= row.length; position++) {
        if (row.cards[position].is_face_up) {
            printf("%s%d", separator, row.cards[position].number);
            separator = " ";
        }
    }
    printf("\n");
    return 0;
}
