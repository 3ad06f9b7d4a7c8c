/* Dealing to four players, with sequential lists and bubble sort. */
#include <stdio.h>
#include <string.h>

#define MAX_CARDS 54
#define PLAYERS 4

/* A card is its place in a sorted pack, from 0 for D3 to 53 for RJ. */
enum { BLACK_JOKER = 52, RED_JOKER = 53 };
static const char RANKS[] = "3456789TJQKA2";
static const char SUITS[] = "DHCS";

typedef struct {
    int cards[MAX_CARDS];
    int length;
} List;

static int parse_card(const char *name) {
    /* The jokers come first, since their second letter is also the jack's. */
    if (strcmp(name, "BJ") == 0) {
        return BLACK_JOKER;
    }
    if (strcmp(name, "RJ") == 0) {
        return RED_JOKER;
    }
    return (int)(strchr(RANKS, name[1]) - RANKS) * 4 + (int)(strchr(SUITS, name[0]) - SUITS);
}

static void print_list(const List *list) {
    if (list->length == 0) {
        printf(" -");
    }
    for (int i = 0; i < list->length; i++) {
        int card = list->cards[i];
        if (card >= BLACK_JOKER) {
            printf(" %s", card == BLACK_JOKER ? "BJ" : "RJ");
        } else {
            printf(" %c%c", SUITS[card % 4], RANKS[card / 4]);
        }
    }
}

static void append(List *list, int card) {
    list->cards[list->length++] = card;
}

static int delete_at(List *list, int index) {
    int card = list->cards[index];
    for (int from = index + 1; from < list->length; from++) {
        list->cards[from - 1] = list->cards[from];
    }
    list->length--;
    return card;
}

static void bubble_sort(List *list) {
    int has_swapped = 1;
    for (int unsorted = list->length; unsorted > 1 && has_swapped; unsorted--) {
        has_swapped = 0;
        for (int right = 1; right < unsorted; right++) {
            int card = list->cards[right - 1];
            if (card > list->cards[right]) {
                list->cards[right - 1] = list->cards[right];
                list->cards[right] = card;
                has_swapped = 1;
            }
        }
    }
}

static void count_copies(const List *list, int copies[]) {
    for (int i = 0; i < list->length; i++) {
        copies[list->cards[i]]++;
    }
}

static void print_verdict(const int copies[], int pack_size) {
    List missing = {{0}, 0}, repeated = {{0}, 0};
    for (int card = 0; card < pack_size; card++) {
        if (copies[card] == 0) {
            append(&missing, card);
        }
        if (copies[card] > 1) {
            append(&repeated, card);
        }
    }
    if (missing.length == 0 && repeated.length == 0) {
        puts("legal");
        return;
    }
    printf("illegal: missing");
    print_list(&missing);
    printf(", repeated");
    print_list(&repeated);
    putchar('\n');
}

int main(void) {
    static List pack, hands[PLAYERS];
    int pack_size, kitty_size;
    if (scanf("%d %d", &pack_size, &kitty_size) != 2) {
        return 1;
    }
    for (int i = 0; i < pack_size; i++) {
        char name[3];
        if (scanf("%2s", name) != 1) {
            return 1;
        }
        append(&pack, parse_card(name));
    }

    /* What is left of the pack is the kitty. */
    for (int dealt = 0; pack.length > kitty_size; dealt++) {
        append(&hands[dealt % PLAYERS], delete_at(&pack, 0));
    }

    int copies[MAX_CARDS] = {0};
    for (int player = 0; player < PLAYERS; player++) {
        bubble_sort(&hands[player]);
        count_copies(&hands[player], copies);
        printf("player %d:", player + 1);
        print_list(&hands[player]);
        putchar('\n');
    }
    bubble_sort(&pack);
    count_copies(&pack, copies);
    printf("kitty:");
    print_list(&pack);
    putchar('\n');
    print_verdict(copies, pack_size);
    return 0;
}
