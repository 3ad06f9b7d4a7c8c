/* The cat goes fishing, with two circular queues and a stack. */
#include <stdio.h>

#define MAX_HAND 54
#define HIGHEST_CARD 13
#define MOST_PLAYS 100000

/* A hand may grow to nearly all the cards, and one cell always stays free. */
#define CELLS (2 * MAX_HAND + 1)

typedef struct {
    int cells[CELLS];
    int front; /* The first card. */
    int rear;  /* The free cell after the last card. */
} Queue;

typedef struct {
    int cells[HIGHEST_CARD]; /* The table never holds two equal cards. */
    int length;
} Stack;

static int is_empty(const Queue *queue) {
    return queue->front == queue->rear;
}

static void enqueue(Queue *queue, int card) {
    queue->cells[queue->rear] = card;
    queue->rear = (queue->rear + 1) % CELLS;
}

static int dequeue(Queue *queue) {
    int card = queue->cells[queue->front];
    queue->front = (queue->front + 1) % CELLS;
    return card;
}

static void push(Stack *stack, int card) {
    stack->cells[stack->length++] = card;
}

static int pop(Stack *stack) {
    return stack->cells[--stack->length];
}

static int contains(const Stack *stack, int card) {
    for (int i = 0; i < stack->length; i++) {
        if (stack->cells[i] == card) {
            return 1;
        }
    }
    return 0;
}

static void play(Queue *hand, Stack *table) {
    int card = dequeue(hand);
    if (!contains(table, card)) {
        push(table, card);
        return;
    }
    enqueue(hand, card);
    int top;
    do {
        top = pop(table);
        enqueue(hand, top);
    } while (top != card);
}

/* Neither list is empty: the winner has cards, and the loser's last card is on the table. */
static void print_win(int winner, int plays, Queue *hand, const Stack *table) {
    printf("winner: %d\nplays: %d\nhand:", winner + 1, plays);
    while (!is_empty(hand)) {
        printf(" %d", dequeue(hand));
    }
    printf("\ntable:");
    for (int i = 0; i < table->length; i++) {
        printf(" %d", table->cells[i]);
    }
    putchar('\n');
}

int main(void) {
    static Queue hands[2];
    static Stack table;
    int sizes[2];
    if (scanf("%d %d", &sizes[0], &sizes[1]) != 2) {
        return 1;
    }
    for (int player = 0; player < 2; player++) {
        for (int i = 0; i < sizes[player]; i++) {
            int card;
            if (scanf("%d", &card) != 1) {
                return 1;
            }
            enqueue(&hands[player], card);
        }
    }

    int mover = 0;
    for (int plays = 1; plays <= MOST_PLAYS; plays++) {
        int other = 1 - mover;
        play(&hands[mover], &table);
        if (is_empty(&hands[mover])) {
            print_win(other, plays, &hands[other], &table);
            return 0;
        }
        mover = other;
    }
    puts("winner: none");
    return 0;
}
