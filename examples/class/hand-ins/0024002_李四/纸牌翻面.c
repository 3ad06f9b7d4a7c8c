/* Turns over the cards at every multiple of each base. */
#include <stdio.h>

enum { MOST_CARDS = 100000 };

static struct {
    int number;
    int turns;
} row[MOST_CARDS + 1];

int main(void) {
    int count, last_base;
    if (scanf("%d %d", &count, &last_base) != 2 || count > MOST_CARDS) {
        return 1;
    }
    for (int base = 2; base <= last_base; base++) {
        for (int position = base; position <= count; position += base) {
            row[position].turns++;
        }
    }
    for (int position = 1; position <= count; position++) {
        if (scanf("%d", &row[position].number) == 1 && row[position].turns % 2 == 0) {
            printf("%d ", row[position].number);
        }
    }
    printf("\n");
    return 0;
}
