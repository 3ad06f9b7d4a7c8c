//! The mistakes that students make in this exercise.

use lab_kit::course::Mistake;

pub(super) const ALL: &[Mistake] = &[
    TWO_IS_LOWEST,
    USUAL_SUIT_ORDER,
    CLUBS_BEFORE_HEARTS,
    DEALS_IN_BLOCKS,
    KITTY_FROM_TOP,
    KITTY_UNSORTED,
    ONE_PASS_SHORT,
    CHECK_SKIPS_KITTY,
    ALWAYS_EXPECTS_JOKERS,
    LISTS_EVERY_COPY,
    OVERLOOKS_THREE_COPIES,
];

pub(super) const TWO_IS_LOWEST: Mistake = Mistake::new(
    "two-is-lowest",
    "You sort the 2 below the 3. Here the 3 is the lowest rank, and the 2 is above the ace.",
    "你把 2 排在了 3 的前面。本题中 3 最小，2 比 A 还大。",
);

pub(super) const USUAL_SUIT_ORDER: Mistake = Mistake::new(
    "usual-suit-order",
    "You put cards of equal rank in alphabetical suit order, C D H S. In this assignment the order \
     is D H C S.",
    "点数相同时，你按字母顺序 C D H S 排列。本题的花色顺序是 D H C S。",
);

pub(super) const CLUBS_BEFORE_HEARTS: Mistake = Mistake::new(
    "clubs-before-hearts",
    "You put cards of equal rank in the suit order D C H S, as in the game Big Two. In this \
     assignment the order is D H C S.",
    "点数相同时，你按“锄大地”的顺序 D C H S 排列。本题的花色顺序是 D H C S。",
);

pub(super) const DEALS_IN_BLOCKS: Mistake = Mistake::new(
    "deals-in-blocks",
    "You give player 1 a whole hand before player 2 gets a card. Deal one card to each \
     player in turn.",
    "你给一个人发完整手牌后才发下一个人。应当四人轮流，每次只发一张。",
);

pub(super) const KITTY_FROM_TOP: Mistake = Mistake::new(
    "kitty-from-top",
    "You set the first k cards aside as the kitty. Deal first: the kitty is the last k cards.",
    "你把最上面的 k 张留作了底牌。应当先发牌，最后剩下的 k 张才是底牌。",
);

pub(super) const KITTY_UNSORTED: Mistake = Mistake::new(
    "kitty-unsorted",
    "You print the kitty in its original order. Sort it in the same way as the hands.",
    "你按原来的次序输出了底牌。底牌也要像手牌一样排序。",
);

pub(super) const ONE_PASS_SHORT: Mistake = Mistake::new(
    "one-pass-short",
    "Your bubble sort stops one pass early. In each pass a card moves left by at most one place, \
     so m cards may need m - 1 passes.",
    "冒泡排序少做了一趟。一张牌每趟至多左移一位，所以 m 张牌最多需要 m - 1 趟。",
);

pub(super) const CHECK_SKIPS_KITTY: Mistake = Mistake::new(
    "check-skips-kitty",
    "Your check counts only the four hands, so the kitty's cards seem to be missing. Count \
     them too.",
    "验牌时只统计了四手牌，底牌被当成了缺牌。底牌也要统计在内。",
);

pub(super) const ALWAYS_EXPECTS_JOKERS: Mistake = Mistake::new(
    "always-expects-jokers",
    "You report the jokers as missing from a pack of 52. Look for them only when n is 54.",
    "只有 52 张牌时，你把大小王也算作了缺牌。n 为 54 时才需要检查大小王。",
);

pub(super) const LISTS_EVERY_COPY: Mistake = Mistake::new(
    "lists-every-copy",
    "You list a repeated card once for each extra copy. Count the copies first, and then list the \
     card only once.",
    "一张牌每多出现一次，你就把它列出一次。应先统计次数，每张重牌只列出一次。",
);

pub(super) const OVERLOOKS_THREE_COPIES: Mistake = Mistake::new(
    "overlooks-three-copies",
    "You count a card as repeated only if it appears exactly twice. A card may also appear three \
     or more times.",
    "你只把恰好出现两次的牌算作重牌。一张牌也可能出现三次或更多。",
);
