//! General advice for a failure that matches no known mistake.

use lab_kit::Text;

use crate::compare::is_among_words;
use crate::{Attempt, Exam, Verdict};

/// If the smallest failing input is at least this large, its size is probably the cause.
const SHORTEST_LIKELY_ARRAY: usize = 16;

const WRONG_LAYOUT: Text = Text::new(
    "The answers are right, but the layout is not. Print nothing but the answer, with the \
     example's line breaks and one space between items.",
    "答案正确，但格式不符。请去掉提示语等多余的文字，各项之间只用一个空格，并照样例换行。",
);

const BURIED_ANSWER: Text = Text::new(
    "The right items are there, but other text is mixed in with them, or another number or card \
     is next to them. Print nothing but the answer: no prompt, no title, and only a space between \
     items.",
    "输出中含有正确的答案，但其间夹着别的文字，或紧挨着多余的数或牌。\
     请只输出答案：去掉提示语和标题，各项之间只用空格分隔。",
);

const CRASHES_AT_ONCE: Text = Text::new(
    "Your program crashes before it reads any input. If it opens a file, read standard input \
     instead. If it has a huge array inside a function, make that array global.",
    "程序还没有读取输入就崩溃了。如果它要打开文件，请改为从标准输入读取；\
     如果函数里定义了很大的数组，请改为全局数组。",
);

const FAILS_FROM_A_SIZE: Text = Text::new(
    "Every smaller case passes. Check your arrays' lengths, and any limit of your own, against \
     the bounds in the assignment.",
    "规模更小的用例都通过了。请对照题目说明中的数据范围，检查数组的长度和程序里自设的上限。",
);

impl Attempt {
    /// Whether the right items are in the output, with other text among them.
    pub(super) fn is_buried(&self) -> bool {
        self.has_finished() && is_among_words(&self.question.expected, &self.run.stdout)
    }
}

impl Exam {
    /// Advice that fits all the `attempts`. `simplest` is the failure that is shown.
    pub(super) fn symptom(&self, attempts: &[Attempt], simplest: &Attempt) -> Option<Text<&str>> {
        let mut failures = attempts.iter().filter(|made| !made.verdict.is_right());
        let size = simplest.question.scale.size;
        let stage = &self.exercise().stages()[&simplest.question.level];
        match simplest.verdict {
            Verdict::Presentation => Some(WRONG_LAYOUT),
            Verdict::WrongAnswer if failures.clone().all(Attempt::is_buried) => Some(BURIED_ANSWER),
            Verdict::Crashed if attempts.iter().all(|made| !made.run.has_read) => {
                let is_always = attempts.iter().all(|made| made.verdict == Verdict::Crashed);
                is_always.then_some(CRASHES_AT_ONCE)
            }
            Verdict::WrongAnswer | Verdict::Crashed => {
                let is_about_size = size >= SHORTEST_LIKELY_ARRAY
                    && failures.all(|made| made.question.scale.size >= size);
                is_about_size
                    .then_some(FAILS_FROM_A_SIZE)
                    .or(stage.if_wrong())
            }
            Verdict::TimeLimit => stage.if_slow(),
            _ => None,
        }
    }
}
