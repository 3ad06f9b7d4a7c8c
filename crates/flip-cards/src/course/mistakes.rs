//! The mistakes that students make in this exercise.

use lab_kit::course::Mistake;

pub(super) const ALL: &[Mistake] = &[
    STOPS_ONE_BASE_EARLY,
    BASES_START_AT_ONE,
    POSITIONS_FROM_ZERO,
    STEPS_FROM_ZERO,
    MISSES_LAST_CARD,
    TURNS_BY_NUMBER,
    PRINTS_POSITIONS,
    IGNORES_LAST_BASE,
];

pub(super) const STOPS_ONE_BASE_EARLY: Mistake = Mistake::new(
    "stops-one-base-early",
    "Your loop stops one base early. The last base, b, must be used too, so write <= b.",
    "循环少做了一轮。最后一个基数 b 也要翻牌，循环条件应写成 <= b。",
);

pub(super) const BASES_START_AT_ONE: Mistake = Mistake::new(
    "bases-start-at-one",
    "Every card ends with the wrong side up. Bases start at 2, not at 1, and all cards start face \
     up.",
    "每张牌的正反面都恰好颠倒了。基数从 2 开始，而不是从 1 开始；起初所有的牌都正面朝上。",
);

pub(super) const POSITIONS_FROM_ZERO: Mistake = Mistake::new(
    "positions-from-zero",
    "You test the array index, which starts at 0. Positions start at 1, so the card at index i is \
     at position i + 1.",
    "你判断的是从 0 开始的数组下标。位置从 1 开始，下标为 i 的牌在第 i + 1 个位置。",
);

pub(super) const STEPS_FROM_ZERO: Mistake = Mistake::new(
    "steps-from-zero",
    "You turn over the card after the correct one. Positions start at 1, so in an array that \
     starts at 0, position p has index p - 1.",
    "每次翻的牌都向后错了一位。位置从 1 开始，\
     数组下标从 0 开始时，第 p 个位置的下标是 p - 1。",
);

pub(super) const MISSES_LAST_CARD: Mistake = Mistake::new(
    "misses-last-card",
    "You never turn over the last card. Positions go from 1 to n, including n.",
    "最后一张牌从未被翻动。位置的范围是 1～n，包括 n 在内。",
);

pub(super) const TURNS_BY_NUMBER: Mistake = Mistake::new(
    "turns-by-number",
    "You turn over a card when its number is a multiple of the base. Test its position in the row \
     instead.",
    "你翻的是编号为基数倍数的牌。翻不翻牌要看它所在的位置，与编号无关。",
);

pub(super) const PRINTS_POSITIONS: Mistake = Mistake::new(
    "prints-positions",
    "You print the positions of the cards that end face up. Print the numbers on them.",
    "你输出的是正面朝上的牌所在的位置，题目要求输出牌上的编号。",
);

pub(super) const IGNORES_LAST_BASE: Mistake = Mistake::new(
    "ignores-last-base",
    "You use every base up to n. Stop at b, which is the second number of the input.",
    "你把基数一直取到了 n。基数只取到输入的第二个数 b 为止。",
);
