//! The mistakes that students make in this exercise.

use lab_kit::course::Mistake;

pub(super) const ALL: &[Mistake] = &[
    DELETES_BY_PREDECESSOR,
    LOSES_SUCCESSORS_CHILD,
    TREE_IGNORES_SUITS,
    HIGHER_SUIT_BEATS,
    EQUAL_RANK_BEATS,
    NO_FRESH_LEAD,
];

pub(super) const DELETES_BY_PREDECESSOR: Mistake = Mistake::new(
    "deletes-by-predecessor",
    "You replace a node that has two children by its predecessor. That is valid, but this \
     assignment requires the successor, which is the leftmost node of the right subtree.",
    "删除有两个孩子的结点时，你用中序前驱顶替它。这种做法本身是正确的，但不是本题的规定：\
     请改用中序后继，即右子树中最左的结点。",
);

pub(super) const LOSES_SUCCESSORS_CHILD: Mistake = Mistake::new(
    "loses-successors-child",
    "When the successor moves up, you lose its right subtree. Attach that subtree at the place \
     where the successor was.",
    "中序后继上移之后，它的右子树丢失了。应把这棵右子树接到后继原来的位置上。",
);

pub(super) const TREE_IGNORES_SUITS: Mistake = Mistake::new(
    "tree-ignores-suits",
    "Your tree compares only ranks. When the ranks are equal, compare the suits. From lowest to \
     highest they are C D H S.",
    "建树时你只比较了点数。点数相同时还要比较花色，从小到大为 C D H S。",
);

pub(super) const HIGHER_SUIT_BEATS: Mistake = Mistake::new(
    "higher-suit-beats",
    "You let a card beat another card of the same rank if its suit is higher. The suit is used \
     only to order the tree. A card that follows must have a higher rank.",
    "你的程序允许用点数相同而花色更大的牌跟牌。花色只用于在树中排序，跟牌时点数必须更大。",
);

pub(super) const EQUAL_RANK_BEATS: Mistake = Mistake::new(
    "equal-rank-beats",
    "You let a card follow another card of the same rank. Its rank must be strictly higher, so \
     write > instead of >=.",
    "你的程序允许用点数相同的牌跟牌。跟牌的点数必须严格更大，应写 > 而不是 >=。",
);

pub(super) const NO_FRESH_LEAD: Mistake = Mistake::new(
    "no-fresh-lead",
    "After a pass you still try to beat the last card, so both sides can pass forever. After a \
     pass there is no card to beat, and the other side leads with its lowest card.",
    "一方过牌后，你的程序仍要求压过上一张牌，双方可能无休止地过牌。\
     过牌后应清除这张牌，由对方重新领出最小的牌。",
);
