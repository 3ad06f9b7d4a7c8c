//! The mistakes that students make in this exercise.

use lab_kit::course::Mistake;

pub(super) const ALL: &[Mistake] = &[
    LEAVES_EQUAL_CARD,
    TESTS_ONCE_A_ROUND,
    LOSES_BEFORE_CAPTURE,
    CAPTURES_BOTTOM_UP,
    PLAYED_CARD_LAST,
    TAKES_WHOLE_TABLE,
    EXTRA_TURN,
    TABLE_FROM_TOP,
    NO_LIMIT,
];

pub(super) const LEAVES_EQUAL_CARD: Mistake = Mistake::new(
    "leaves-equal-card",
    "When a player captures, you leave the equal card on the table. A widely copied program makes \
     the same mistake. The player must take that card too.",
    "收牌时你把点数相同的那张牌留在了桌上，一份流传很广的程序也是这样错的。\
     这张牌也要收走。",
);

pub(super) const TESTS_ONCE_A_ROUND: Mistake = Mistake::new(
    "tests-once-a-round",
    "You check for an empty hand only after both players have played, so player 2 plays another \
     card when player 1 has already lost. Check after every play.",
    "你在两人都出过牌后才判断胜负，玩家 1 已经输了，玩家 2 却又出了一张。\
     每出一次牌都要判断。",
);

pub(super) const LOSES_BEFORE_CAPTURE: Mistake = Mistake::new(
    "loses-before-capture",
    "You let a player lose as soon as the last card is played, even if that card captures. Do the \
     capture first, and then check whether the hand is empty.",
    "最后一张牌本来可以收牌，你却在它打出时就判了负。应先收牌，再判断手牌是否为空。",
);

pub(super) const CAPTURES_BOTTOM_UP: Mistake = Mistake::new(
    "captures-bottom-up",
    "You pick up the cards in the order in which they were played. Take the card that was just \
     played first, and then pop the table's cards from the top down.",
    "你按出牌的先后次序收牌了。应先收刚打出的牌，再从栈顶起逐张出栈。",
);

pub(super) const PLAYED_CARD_LAST: Mistake = Mistake::new(
    "played-card-last",
    "You add the card that was just played after the cards from the table. It must be added to the \
     hand first.",
    "你先收桌上的牌，最后才收刚打出的牌。刚打出的牌应最先入队。",
);

pub(super) const TAKES_WHOLE_TABLE: Mistake = Mistake::new(
    "takes-whole-table",
    "When a player captures, you take every card on the table. Stop after taking the equal card. \
     The cards under it stay on the table.",
    "你把桌上的牌全部收走了。收到点数相同的那张就应停止，它下面的牌留在桌上。",
);

pub(super) const EXTRA_TURN: Mistake = Mistake::new(
    "extra-turn",
    "You let a player who captures play again. Some people play that way, but in this assignment \
     the other player always goes next.",
    "你让收牌的一方接着出牌。确实有这种玩法，但本题规定无论是否收牌都轮到对方。",
);

pub(super) const TABLE_FROM_TOP: Mistake = Mistake::new(
    "table-from-top",
    "You print the table from the top, in the order of popping. Print it from the bottom.",
    "你按出栈的次序输出了桌上的牌。题目要求从栈底到栈顶输出。",
);

pub(super) const NO_LIMIT: Mistake = Mistake::new(
    "no-limit",
    "Some games never end, and your program goes wrong on them. If nobody has lost \
     after 100,000 plays, stop and print \"winner: none\".",
    "有的牌局永远不会结束，你的程序遇到它们就会出错。\
     出牌 100000 次仍未分出胜负时，应停止并输出“winner: none”。",
);
