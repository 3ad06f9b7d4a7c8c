//! Edits that put a known mistake into a topic's C solution. The class benchmark uses them too.

pub(crate) const RING: &str = "josephus-ring";

type Changes = &'static [(&'static str, &'static str)];

/// Known mistakes, each made in C and so independently of its variant.
#[rustfmt::skip]
pub(crate) const MISTAKES: &[(&str, &str, Changes)] = &[
    ("poker-sort", "ranks-as-characters", &[(r#"place("AKQJT98765432", x->rank) - place("AKQJT98765432", y->rank)"#, "y->rank - x->rank")]),
    ("poker-sort", "suits-reversed", &[("SHDC", "CDHS")]),
    ("poker-sort", "clubs-before-diamonds", &[("SHDC", "SHCD")]),
    ("poker-sort", "no-blank-line", &[("line > 0 &&", "0 &&")]),
    ("flip-cards", "stops-one-base-early", &[("base <= last_base", "base < last_base")]),
    ("flip-cards", "bases-start-at-one", &[("base = 2", "base = 1")]),
    ("flip-cards", "steps-from-zero", &[("position = base;", "position = base + 1;")]),
    ("flip-cards", "positions-from-zero", &[("position = base;", "position = 1;")]),
    ("radix-deck", "leading-key-first", &[(r#""suit") == 0"#, r#""suit") != 0"#)]),
    ("radix-deck", "ranks-as-characters", &[("TJQKA", "AJKQT")]),
    ("radix-deck", "ignores-leading-key", &[(r#"strcmp(leading, "suit") == 0"#, "true")]),
    ("radix-deck", "links-empty-bucket", &[("if (head[bucket] != END) {", "if (head[bucket] == END && (bucket < 4 || !by_suit)) *(volatile int *)8 = 0;\nif (head[bucket] != END) {")]),
    (RING, "keeps-first-count", &[("count = leaving->password;", "")]),
    (RING, "count-becomes-zero", &[("(count - 1) % size", "count % size - 1")]),
    (RING, "prints-password", &[("leaving->number,", "leaving->password,")]),
    (RING, "no-predecessor", &[("for (int size", "Node *leaving = before->next;\nbefore = NULL;\nfor (int size"), ("before = before->next;", "before = leaving; leaving = leaving->next;"), ("        Node *leaving = before->next;", ""), ("free(leaving);", "leaving = leaving->next;")]),
    ("blackjack", "draw-costs-stake", &[("player->draws++;", "player->draws++; player->money -= stake;")]),
    ("blackjack", "twenty-one-loses-to-bust", &[("(dealers_total <= LIMIT &&", "((dealers_total <= LIMIT || total == LIMIT) &&")]),
    ("blackjack", "dealer-takes-sixth-card", &[("cards[MAX_HAND]", "cards[20]"), (" && dealer.length < MAX_HAND", "")]),
    ("blackjack", "both-bust-is-a-draw", &[("    if (total > LIMIT ||", "if (total > LIMIT && dealers_total > LIMIT) total = dealers_total = 0;\nif (total > LIMIT ||")]),
    ("bst-duel", "deletes-by-predecessor", &[("tree->card = lowest_from(tree->right, 0);", "Node *p = tree->left; while (p->right) p = p->right; tree->card = p->card;"), ("tree->right = erase(tree->right, tree->card);", "tree->left = erase(tree->left, tree->card);")]),
    ("bst-duel", "higher-suit-beats", &[("4 * (card / 4 + 1)", "card + 1")]),
    ("bst-duel", "equal-rank-beats", &[("(card / 4 + 1)", "(card / 4)")]),
    ("bst-duel", "no-fresh-lead", &[("            least = 0;", "static long passes; if (++passes > 9000000) return 0;")]),
    ("go-fish", "lucky-fish-ends-turn", &[("return card.rank == rank;", "return false;")]),
    ("go-fish", "deals-in-blocks", &[("players[i % 2]", "players[i / hand_size]")]),
    ("go-fish", "turn-always-passes", &[("if (!goes_again)", "if (1)")]),
    ("go-fish", "asks-with-empty-hand", &[("if (asker->hand == NULL)", "if (0)")]),
];
