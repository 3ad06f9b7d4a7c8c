//! The mistakes that students make in this exercise.

use lab_kit::course::Mistake;

pub(super) const ALL: &[Mistake] = &[
    KEEPS_FIRST_COUNT,
    KEEPS_REMAINDER,
    NO_PREDECESSOR,
    COUNTS_ONE_AS_TWO,
    COUNT_BECOMES_ZERO,
    PRINTS_PASSWORD,
    COUNTS_ONE_TOO_FAR,
    TAKES_NEXT_PASSWORD,
    FORGETS_LAST_PERSON,
];

pub(super) const KEEPS_FIRST_COUNT: Mistake = Mistake::new(
    "keeps-first-count",
    "You keep counting with the first m. Whenever someone leaves, that person's password \
     must become the new m.",
    "你的程序一直用初始的 m 报数。每当有人出列，都要以他的密码作为新的 m。",
);

pub(super) const KEEPS_REMAINDER: Mistake = Mistake::new(
    "keeps-remainder",
    "You keep counting with the remainder of the first m after the modulo. Whenever someone \
     leaves, that person's password must become the new m.",
    "你的程序一直用初始的 m 取余后的值报数。每当有人出列，都要以他的密码作为新的 m。",
);

pub(super) const NO_PREDECESSOR: Mistake = Mistake::new(
    "no-predecessor",
    "When the first m is 1, person 1 leaves immediately and your counting loop does not run, so \
     you have no pointer to the node before that person. The program may then crash, repeat a \
     person or skip one. Start with that pointer at the last node.",
    "初始的 m 为 1 时，1 号立即出列，报数的循环一次也不执行，前驱指针还没有指向他的前驱，\
     程序因而可能崩溃、重复输出或漏掉某个人。应让前驱指针一开始就指向尾结点。",
);

pub(super) const COUNTS_ONE_AS_TWO: Mistake = Mistake::new(
    "counts-one-as-two",
    "Whenever the count is 1, you skip the person who should leave and remove the next one. \
     Moving forward by m - 2 nodes cannot reach the node before the first person. Keep a pointer \
     to that node, and move it forward by m - 1 nodes.",
    "每当报数上限为 1，你都跳过了该出列的人，删除了他的下一个人。\
     后移 m - 2 次到不了开始报数者的前驱。应保存指向这个前驱的指针，并让它后移 m - 1 次。",
);

pub(super) const COUNT_BECOMES_ZERO: Mistake = Mistake::new(
    "count-becomes-zero",
    "When m is a multiple of the number of people left, m % size is 0 and the wrong person leaves. \
     Move forward by (m - 1) % size nodes.",
    "m 是剩余人数的倍数时，m % 人数得 0，出列的人就错了。\
     指针应后移 (m - 1) % 人数 次。",
);

pub(super) const PRINTS_PASSWORD: Mistake = Mistake::new(
    "prints-password",
    "You print the password of the person who leaves. Print that person's number instead.",
    "你输出的是出列者的密码，题目要求输出他的编号。",
);

pub(super) const COUNTS_ONE_TOO_FAR: Mistake = Mistake::new(
    "counts-one-too-far",
    "You count one person too far. The first person says \"one\", so to count to m you move \
     forward by only m - 1 nodes.",
    "每次都多数了一个人。开始报数的人自己报 1，所以报到 m 只需后移 m - 1 次。",
);

pub(super) const TAKES_NEXT_PASSWORD: Mistake = Mistake::new(
    "takes-next-password",
    "You take the new m from the person after the one who left. Read the password before \
     you delete the node.",
    "你把出列者下一个人的密码当成了新的 m。应先取出密码，再删除结点。",
);

pub(super) const FORGETS_LAST_PERSON: Mistake = Mistake::new(
    "forgets-last-person",
    "You stop when one person is left, and never print that person's number. The last person must \
     leave too.",
    "只剩一个人时程序就结束了，没有输出他的编号。最后一个人也要出列。",
);
