/* Blackjack, with the rules as data. Points are counted in halves, so that all are whole. */
#include <stdio.h>
#include <string.h>

#define MAX_SHOE 1000000
#define MAX_HAND 5
#define LIMIT (2 * 21)
#define DEALER_STANDS (2 * 16)

/* Money can outgrow 32 bits. */
typedef long long Money;

typedef struct {
    char suit;
    char rank;
} Card;

typedef struct {
    const char *name;
    int court[3]; /* The halves that J, Q and K count. */
} Rules;

static const Rules RULES[] = {{"ten", {20, 20, 20}}, {"face", {22, 24, 26}}, {"half", {1, 1, 1}}};

typedef struct {
    Card cards[MAX_HAND];
    int length;
    int total;
} Hand;

typedef struct {
    Money money;
    int wins, losses, draws;
} Player;

typedef struct {
    const Rules *rules;
    Card shoe[MAX_SHOE];
    int shoe_length;
    int next_card;
    Player player;
} Table;

static int halves(const Rules *rules, char rank) {
    const char *ranks = "A23456789TJQK";
    int number = (int)(strchr(ranks, rank) - ranks) + 1;
    return number <= 10 ? 2 * number : rules->court[number - 11];
}

static void draw(Table *table, Hand *hand) {
    Card card = table->shoe[table->next_card];
    table->next_card = (table->next_card + 1) % table->shoe_length;
    hand->cards[hand->length++] = card;
    hand->total += halves(table->rules, card.rank);
}

static Hand deal(Table *table) {
    Hand hand = {.length = 0};
    draw(table, &hand);
    draw(table, &hand);
    return hand;
}

static void print_hand(const char *owner, const Hand *hand) {
    printf(" %s", owner);
    for (int i = 0; i < hand->length; i++) {
        printf(" %c%c", hand->cards[i].suit, hand->cards[i].rank);
    }
    printf(" = %d%s,", hand->total / 2, hand->total % 2 == 1 ? ".5" : "");
}

static Money smaller(Money a, Money b) {
    return a < b ? a : b;
}

/* Moves the money, and names the outcome. The player is judged first. */
static const char *settle(Player *player, int total, int dealers_total, Money stake) {
    if (total > LIMIT || (dealers_total <= LIMIT && total < dealers_total)) {
        player->losses++;
        player->money -= stake;
        return "loss";
    }
    if (total == dealers_total) {
        player->draws++;
        return "draw";
    }
    player->wins++;
    player->money += stake;
    return "win";
}

static void play_round(Table *table, int round, Money bet, int hits, Money raise) {
    Player *player = &table->player;
    Money stake = smaller(bet, player->money);
    Hand hand = deal(table);
    Hand dealer = deal(table);
    for (int hit = 0; hit < hits && hand.total <= LIMIT; hit++) {
        draw(table, &hand);
        if (hand.total <= LIMIT) {
            stake = smaller(stake + raise, player->money);
        }
    }
    while (hand.total <= LIMIT && dealer.total < DEALER_STANDS && dealer.length < MAX_HAND) {
        draw(table, &dealer);
    }
    const char *outcome = settle(player, hand.total, dealer.total, stake);

    printf("round %d:", round);
    print_hand("player", &hand);
    print_hand("dealer", &dealer);
    printf(" %s %lld, money %lld\n", outcome, stake, player->money);
}

int main(void) {
    static Table table; /* Too large for the stack. */
    Player *player = &table.player;
    char name[5];
    int rounds;
    if (scanf("%4s %lld %d %d", name, &player->money, &table.shoe_length, &rounds) != 4) {
        return 1;
    }
    table.rules = RULES;
    while (strcmp(table.rules->name, name) != 0) {
        table.rules++;
    }
    for (int i = 0; i < table.shoe_length; i++) {
        if (scanf(" %c%c", &table.shoe[i].suit, &table.shoe[i].rank) != 2) {
            return 1;
        }
    }

    for (int round = 1; round <= rounds && player->money > 0; round++) {
        Money bet, raise;
        int hits;
        if (scanf("%lld %d %lld", &bet, &hits, &raise) != 3) {
            return 1;
        }
        play_round(&table, round, bet, hits, raise);
    }
    printf("wins %d losses %d draws %d money %lld\n", player->wins, player->losses, player->draws,
           player->money);
    return 0;
}
