//! The mistakes that students make in this exercise.

use lab_kit::course::Mistake;

pub(super) const ALL: &[Mistake] = &[
    INSERTS_AT_TAIL,
    DEALS_IN_BLOCKS,
    TAKES_ONE_CARD,
    KEEPS_ORDER_OF_TAKEN,
    LUCKY_FISH_ENDS_TURN,
    TURN_ALWAYS_PASSES,
    BOOKS_BY_RANK,
    ASKS_WITH_EMPTY_HAND,
    TIE_HAS_A_WINNER,
];

pub(super) const INSERTS_AT_TAIL: Mistake = Mistake::new(
    "inserts-at-tail",
    "You append new cards at the tail. Every card that a player gains is inserted at the head.",
    "你把新得到的牌接在了表尾。本题规定，得到的每一张牌都插在表头。",
);

pub(super) const DEALS_IN_BLOCKS: Mistake = Mistake::new(
    "deals-in-blocks",
    "You deal a whole hand to player 1 before player 2 gets a card. Deal one card to each player \
     in turn.",
    "你先给玩家 1 发完一手牌，再给玩家 2 发。应当轮流发牌，每次一张。",
);

pub(super) const TAKES_ONE_CARD: Mistake = Mistake::new(
    "takes-one-card",
    "You hand over only the first card of the rank. Continue through the list, because every card \
     of that rank must be handed over.",
    "对方只交出了该点数的第一张牌。应继续向后查找，把该点数的牌全部交出。",
);

pub(super) const KEEPS_ORDER_OF_TAKEN: Mistake = Mistake::new(
    "keeps-order-of-taken",
    "You attach the cards that were handed over to the head as one group. Insert them one at a \
     time, so that the last of them ends up at the head.",
    "你把要到的牌整段接在了表头。应当逐张插在表头，最后交出的那张排在最前面。",
);

pub(super) const LUCKY_FISH_ENDS_TURN: Mistake = Mistake::new(
    "lucky-fish-ends-turn",
    "You always switch players after a player fishes. If the card drawn has the rank that was \
     asked for, the same player takes another turn.",
    "你的程序摸牌后总是换人。如果摸到的正是所要的点数，应由同一名玩家继续索牌。",
);

pub(super) const TURN_ALWAYS_PASSES: Mistake = Mistake::new(
    "turn-always-passes",
    "You switch players after every request. A player who gains a card of the rank that was asked \
     for takes another turn.",
    "你的程序每次索牌后都换人。只要得到了所要的点数，就应由同一名玩家继续索牌。",
);

pub(super) const BOOKS_BY_RANK: Mistake = Mistake::new(
    "books-by-rank",
    "When there are several books, you lay them down in order of rank. Use the order in which the \
     ranks first appear in the list, starting from the head.",
    "同时有几套牌时，你按点数从小到大亮牌。应按各点数从表头起第一次出现的先后亮牌。",
);

pub(super) const ASKS_WITH_EMPTY_HAND: Mistake = Mistake::new(
    "asks-with-empty-hand",
    "Your program fails when a player starts a turn with no cards, because an empty list has no \
     head card. That player must first draw a card.",
    "轮到没有手牌的玩家时程序就出错，因为空表没有表头结点。这名玩家应先从牌堆补一张牌。",
);

pub(super) const TIE_HAS_A_WINNER: Mistake = Mistake::new(
    "tie-has-a-winner",
    "When both players have the same number of books, you let player 2 win. For a tie, print \
     \"winner: none\".",
    "双方套数相同时，你的程序判玩家 2 获胜。平局应输出 winner: none。",
);
