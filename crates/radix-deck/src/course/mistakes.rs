//! The mistakes that students make in this exercise.

use lab_kit::course::Mistake;

pub(super) const ALL: &[Mistake] = &[
    LEADING_KEY_FIRST,
    IGNORES_LEADING_KEY,
    INSERTS_AT_HEAD,
    SECOND_PASS_RESTARTS,
    RANKS_AS_CHARACTERS,
    ACE_IS_LOW,
    SUITS_REVERSED,
    LINKS_EMPTY_BUCKET,
];

pub(super) const LEADING_KEY_FIRST: Mistake = Mistake::new(
    "leading-key-first",
    "You use the leading key in the first pass. The last pass decides the main order, so the \
     leading key must be used in the last pass.",
    "你第一趟就按主关键字分配了。最低位优先的基数排序由最后一趟决定主要次序，\
     主关键字应放在第二趟。",
);

pub(super) const IGNORES_LEADING_KEY: Mistake = Mistake::new(
    "ignores-leading-key",
    "You always distribute by rank and then by suit. When the leading key is rank, distribute by \
     suit first and then by rank.",
    "你总是先按点数、再按花色分配。主关键字为 rank 时，两趟的次序要对调。",
);

pub(super) const INSERTS_AT_HEAD: Mistake = Mistake::new(
    "inserts-at-head",
    "You put each card at the head of its bucket, which reverses the bucket. Append it at the \
     tail, so that the pass is stable.",
    "分配时把牌插在了桶的表头，桶内的次序因此颠倒。应接在表尾，这样每一趟才是稳定的。",
);

pub(super) const SECOND_PASS_RESTARTS: Mistake = Mistake::new(
    "second-pass-restarts",
    "Your second pass goes through the array in its original order. It must follow the links that \
     the first pass produced.",
    "第二趟仍按数组原来的次序分配。应沿着第一趟收集得到的链逐张分配。",
);

pub(super) const RANKS_AS_CHARACTERS: Mistake = Mistake::new(
    "ranks-as-characters",
    "You order the buckets by the rank's character, which gives A J K Q T. The correct order after \
     9 is T J Q K A.",
    "你按点数的字符排列各桶，于是排成了 A J K Q T。9 之后应依次为 T J Q K A。",
);

pub(super) const ACE_IS_LOW: Mistake = Mistake::new(
    "ace-is-low",
    "You count the ace as 1. Here it is the highest rank, so its bucket comes last.",
    "你把 A 当成了 1。本题中 A 最大，它的桶应最后收集。",
);

pub(super) const SUITS_REVERSED: Mistake = Mistake::new(
    "suits-reversed",
    "You collect the suits in the order S H D C. From lowest to highest they are C D H S.",
    "你按 S H D C 的次序收集花色，正好反了。花色从小到大为 C D H S。",
);

pub(super) const LINKS_EMPTY_BUCKET: Mistake = Mistake::new(
    "links-empty-bucket",
    "Your program fails whenever a bucket is empty. An empty bucket has no head or tail, so \
     skip it when you collect.",
    "只要有空桶，程序就出错。空桶没有表头和表尾，收集时必须跳过。",
);
