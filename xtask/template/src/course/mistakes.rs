//! The mistakes that students make in this exercise.

use lab_kit::course::Mistake;

pub(super) const ALL: &[Mistake] = &[KEEPS_ORDER, LOSES_BOTTOM, LOSES_TOP, STOPS_AT_ZERO];

pub(super) const KEEPS_ORDER: Mistake = Mistake::new(
    "keeps-order",
    "You print the numbers in input order. Take each number from the top of the stack.",
    "你按输入的次序输出了。应每次从栈顶取数。",
);

pub(super) const LOSES_BOTTOM: Mistake = Mistake::new(
    "loses-bottom",
    "You stop with one number left. Pop until the stack is empty.",
    "栈中还剩一个数时就停止了。应一直取到栈空。",
);

pub(super) const LOSES_TOP: Mistake = Mistake::new(
    "loses-top",
    "You never print the last number. The top is one cell below the first free one.",
    "最后一个数没有输出。栈顶是第一个空位的前一个单元。",
);

pub(super) const STOPS_AT_ZERO: Mistake = Mistake::new(
    "stops-at-zero",
    "You treat a 0 as the sign of an empty stack. Test the stack's length instead.",
    "你把 0 当成了栈空的标志。应根据栈的长度来判断。",
);
