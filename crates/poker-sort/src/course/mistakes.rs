//! The mistakes that students make in this exercise.

use lab_kit::course::Mistake;

pub(super) const ALL: &[Mistake] = &[
    RANKS_AS_CHARACTERS,
    ACE_IS_LOW,
    SUITS_REVERSED,
    CLUBS_BEFORE_DIAMONDS,
    IGNORES_SUITS,
    SUIT_LEADS,
    LOWEST_FIRST,
    NO_BLANK_LINE,
    ONLY_FIRST_DECK,
];

pub(super) const RANKS_AS_CHARACTERS: Mistake = Mistake::new(
    "ranks-as-characters",
    "You compare ranks as characters, which puts them in the order T Q K J A. Convert each rank to \
     a number first.",
    "你直接比较了点数的字符，于是排成了 T Q K J A。应先把点数换成数值再比较。",
);

pub(super) const ACE_IS_LOW: Mistake = Mistake::new(
    "ace-is-low",
    "You count the ace as 1. Here it is the highest rank, above the king.",
    "你把 A 当成了 1。本题中 A 最大，排在 K 的前面。",
);

pub(super) const SUITS_REVERSED: Mistake = Mistake::new(
    "suits-reversed",
    "You put cards of equal rank in the order C D H S. It must be S H D C.",
    "点数相同的牌被排成了 C D H S，正好反了，应为 S H D C。",
);

pub(super) const CLUBS_BEFORE_DIAMONDS: Mistake = Mistake::new(
    "clubs-before-diamonds",
    "You put clubs before diamonds. Some games use that order, but in this assignment the suit \
     order is S H D C.",
    "你按“黑红梅方”排列花色。有些玩法确实如此，但本题规定的是“黑红方梅”，即 S H D C。",
);

pub(super) const IGNORES_SUITS: Mistake = Mistake::new(
    "ignores-suits",
    "You leave cards of equal rank in their input order. When the ranks are equal, compare the \
     suits, in the order S H D C.",
    "点数相同的牌仍保持着输入时的次序。点数相同时还要比较花色，次序为 S H D C。",
);

pub(super) const SUIT_LEADS: Mistake = Mistake::new(
    "suit-leads",
    "You sort by suit first. Compare the ranks first, and compare the suits only when the ranks \
     are equal.",
    "你先按花色排序了。应先比较点数，点数相同时才比较花色。",
);

pub(super) const LOWEST_FIRST: Mistake = Mistake::new(
    "lowest-first",
    "You print the lowest card first. Reverse the comparison, so that the highest card comes \
     first.",
    "你排成了从小到大。题目要求从大到小，把比较的方向反过来即可。",
);

pub(super) const NO_BLANK_LINE: Mistake = Mistake::new(
    "no-blank-line",
    "You print no blank line between decks. Print a blank line before every deck except the first.",
    "两副牌之间缺少空行。除第一副外，每副牌之前都要输出一个空行。",
);

pub(super) const ONLY_FIRST_DECK: Mistake = Mistake::new(
    "only-first-deck",
    "You sort only the first deck. The first number of the input is the number of decks, and you \
     must sort all of them.",
    "你只处理了第一副牌。输入的第一个数是牌的副数，每一副都要处理。",
);
