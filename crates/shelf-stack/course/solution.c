/* The shop shelf: one stack kept in order through a second. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LIMIT 2000

/* A date is the number YYYYMMDD, so an older date is a smaller number. */
typedef struct {
    int dates[LIMIT];
    int length;
} Stack;

static Stack shelf, spare;

static void push(Stack *stack, int date) {
    stack->dates[stack->length++] = date;
}

static int pop(Stack *stack) {
    return stack->dates[--stack->length];
}

static int top(const Stack *stack) {
    return stack->dates[stack->length - 1];
}

static int read_date(void) {
    int year, month, day;
    if (scanf("%d-%d-%d", &year, &month, &day) != 3) {
        exit(1);
    }
    return year * 10000 + month * 100 + day;
}

static void print_date(int date) {
    printf(" %d-%02d-%02d", date / 10000, date / 100 % 100, date % 100);
}

static int newest_first(const void *a, const void *b) {
    return *(const int *)b - *(const int *)a;
}

static void make_way(int date) {
    while (shelf.length > 0 && top(&shelf) < date) {
        push(&spare, pop(&shelf));
    }
    while (spare.length > 0 && top(&spare) > date) {
        push(&shelf, pop(&spare));
    }
}

static void stock(int count, int room) {
    /* The dates must be read even if they will not fit. */
    int delivery[LIMIT];
    for (int i = 0; i < count; i++) {
        delivery[i] = read_date();
    }
    if (count > room) {
        printf("refused: room for %d\n", room);
        return;
    }
    qsort(delivery, count, sizeof delivery[0], newest_first);
    for (int i = 0; i < count; i++) {
        make_way(delivery[i]);
        push(&shelf, delivery[i]);
    }
    while (spare.length > 0) {
        push(&shelf, pop(&spare));
    }
    printf("shelf:");
    for (int i = shelf.length - 1; i >= 0; i--) {
        print_date(shelf.dates[i]);
    }
    putchar('\n');
}

static void sell(int count) {
    printf("sold:");
    if (shelf.length == 0) {
        printf(" -");
    }
    for (int i = 0; i < count && shelf.length > 0; i++) {
        print_date(pop(&shelf));
    }
    putchar('\n');
}

int main(void) {
    int capacity, steps;
    if (scanf("%d %d", &capacity, &steps) != 2) {
        return 1;
    }
    for (int step = 0; step < steps; step++) {
        char command[8];
        int count;
        if (scanf("%7s %d", command, &count) != 2) {
            return 1;
        }
        if (strcmp(command, "stock") == 0) {
            stock(count, capacity - shelf.length);
        } else {
            sell(count);
        }
    }
    return 0;
}
