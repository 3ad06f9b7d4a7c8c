//! The mistakes that students make in this exercise.

use lab_kit::course::Mistake;

pub(super) const ALL: &[Mistake] = &[
    DRAW_COSTS_STAKE,
    DRAW_IS_A_LOSS,
    TWENTY_ONE_LOSES_TO_BUST,
    DEALER_TAKES_SIXTH_CARD,
    BOTH_BUST_IS_A_DRAW,
    DEALER_DRAWS_AFTER_BUST,
    DEALER_DRAWS_ON_SIXTEEN,
    RAISES_ON_BUST,
    DEALS_IN_TURN,
    PRINTS_POINT_ZERO,
];

pub(super) const DRAW_COSTS_STAKE: Mistake = Mistake::new(
    "draw-costs-stake",
    "On a draw, your player loses the stake. The player's money must not change on a draw.",
    "平局时你的程序也扣掉了赌注。平局时筹码应保持不变。",
);

pub(super) const DRAW_IS_A_LOSS: Mistake = Mistake::new(
    "draw-is-a-loss",
    "You count equal totals as a loss. Equal totals are a draw, and the money does not change.",
    "你把总点数相等判成了玩家输。相等应为平局，筹码不变。",
);

pub(super) const TWENTY_ONE_LOSES_TO_BUST: Mistake = Mistake::new(
    "twenty-one-loses-to-bust",
    "In your program, a player with exactly 21 does not beat a dealer who is bust. Only a total \
     over 21 is bust, so look for a < that should be <=.",
    "玩家恰好 21 点而庄家爆牌时，你的程序没有判玩家赢。超过 21 点才算爆牌，\
     请检查是否把 <= 写成了 <。",
);

pub(super) const DEALER_TAKES_SIXTH_CARD: Mistake = Mistake::new(
    "dealer-takes-sixth-card",
    "Your dealer takes a sixth card. The dealer must stop at five cards, even if the total is \
     under 16.",
    "庄家拿了第 6 张牌。庄家满 5 张就必须停牌，即使还不足 16 点。",
);

pub(super) const BOTH_BUST_IS_A_DRAW: Mistake = Mistake::new(
    "both-bust-is-a-draw",
    "When both sides are bust, you call it a draw. Check the player first: a player who is bust \
     always loses.",
    "双方都爆牌时你判成了平局。应先判断玩家：玩家爆牌一律算输。",
);

pub(super) const DEALER_DRAWS_AFTER_BUST: Mistake = Mistake::new(
    "dealer-draws-after-bust",
    "Your dealer keeps drawing after the player is bust. The round is already over, so the dealer \
     must have only the first two cards.",
    "玩家爆牌后庄家还在要牌。此时本局已经结束，庄家只有最初的两张牌。",
);

pub(super) const DEALER_DRAWS_ON_SIXTEEN: Mistake = Mistake::new(
    "dealer-draws-on-sixteen",
    "Your dealer draws on 16. That is the rule in casinos, but in this assignment the dealer draws \
     only while the total is under 16.",
    "庄家恰好 16 点时还在要牌。常见的玩法确实如此，但本题规定不足 16 点才要牌。",
);

pub(super) const RAISES_ON_BUST: Mistake = Mistake::new(
    "raises-on-bust",
    "You add the raise even after a card that makes the player bust. Add it only if the total is \
     still 21 or less.",
    "玩家要牌后已经爆牌，你的程序仍然加了注。总点数不超过 21 时才加注。",
);

pub(super) const DEALS_IN_TURN: Mistake = Mistake::new(
    "deals-in-turn",
    "You deal the first four cards to the player and the dealer alternately. In this assignment \
     the player takes two cards, and then the dealer takes two.",
    "你把最初的四张牌轮流发给了双方。本题规定玩家先连拿两张，庄家再连拿两张。",
);

pub(super) const PRINTS_POINT_ZERO: Mistake = Mistake::new(
    "prints-point-zero",
    "You print a whole-number total as 16.0. Print it as 16. Use a decimal point only when there \
     is a half point, as in 16.5.",
    "你把整数的总点数输出成了 16.0 的形式。整数应输出为 16，只有带半点时才写成 16.5。",
);
