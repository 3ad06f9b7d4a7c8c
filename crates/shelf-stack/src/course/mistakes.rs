//! The mistakes that students make in this exercise.

use lab_kit::course::Mistake;

pub(super) const ALL: &[Mistake] = &[
    ONLY_PUSHES,
    SORTS_ONLY_DELIVERY,
    NEWEST_ON_TOP,
    PRINTS_FROM_BOTTOM,
    REFUSES_EXACT_FIT,
    KEEPS_PART_OF_REFUSED,
    SELLS_ALL_OR_NOTHING,
    NO_DASH,
    NO_LEADING_ZEROS,
];

pub(super) const ONLY_PUSHES: Mistake = Mistake::new(
    "only-pushes",
    "You push the goods in input order. Before you push an item, move the older items to a spare \
     stack, and put them back afterwards.",
    "你按输入的次序把商品直接入栈了。应先把日期更早的商品移入辅助栈，放好新商品后再放回。",
);

pub(super) const SORTS_ONLY_DELIVERY: Mistake = Mistake::new(
    "sorts-only-delivery",
    "You sort a delivery, but put all of it on top of the goods that are already on the shelf. \
     Older goods must end up above newer goods.",
    "你只给新来的一批商品排了序，就放在了原有商品之上。原有商品中日期更早的，应位于新商品的上方。",
);

pub(super) const NEWEST_ON_TOP: Mistake = Mistake::new(
    "newest-on-top",
    "Your shelf has its newest goods on top, so they are sold first. Reverse the comparison, so \
     that the earliest date is on top.",
    "你把最新的商品放在了栈顶，它们会最先售出。比较的方向反了，栈顶应是生产日期最早的商品。",
);

pub(super) const PRINTS_FROM_BOTTOM: Mistake = Mistake::new(
    "prints-from-bottom",
    "You print the shelf from the bottom up. Start at the top, which is the last used element of \
     the array.",
    "你是从栈底到栈顶输出货架的。应从栈顶开始，即从下标最大的元素开始输出。",
);

pub(super) const REFUSES_EXACT_FIT: Mistake = Mistake::new(
    "refuses-exact-fit",
    "You refuse a delivery that would exactly fill the shelf. Refuse it only if k is greater than \
     the number of free places.",
    "恰好能放满货架的一批商品被你拒收了。只有 k 大于空位数时才应拒收。",
);

pub(super) const KEEPS_PART_OF_REFUSED: Mistake = Mistake::new(
    "keeps-part-of-refused",
    "You refuse a delivery, but still put part of it on the shelf. Compare k with the number of \
     free places before you add any goods.",
    "一批商品放不下时，你仍把其中一部分放上了货架。应在上货之前比较 k 与空位数，拒收时货架保持不变。",
);

pub(super) const SELLS_ALL_OR_NOTHING: Mistake = Mistake::new(
    "sells-all-or-nothing",
    "You sell nothing when the shelf has fewer than k goods. In that case, sell all the goods on \
     the shelf.",
    "货架上不足 k 件时，你一件也没有售出。此时应把现有的商品全部售出。",
);

pub(super) const NO_DASH: Mistake = Mistake::new(
    "no-dash",
    "You print nothing after \"sold:\" when the shelf is empty. Print \"sold: -\".",
    "货架为空时，你在“sold:”之后什么也没有输出。应输出“sold: -”。",
);

pub(super) const NO_LEADING_ZEROS: Mistake = Mistake::new(
    "no-leading-zeros",
    "You print dates such as 2025-3-7. Print the month and the day with two digits each, for \
     example with %02d.",
    "你输出的日期形如 2025-3-7。月和日都应占两位，不足两位时补 0，如使用 %02d。",
);
