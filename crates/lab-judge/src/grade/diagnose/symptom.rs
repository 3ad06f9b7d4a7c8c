//! General advice for a failure that matches no known mistake.

use itertools::Itertools;
use lab_kit::{Text, text};

use crate::compare::is_among_words;
use crate::grade::Mismatch;
use crate::{Attempt, Exam, Verdict};

/// If the smallest failing input is at least this large, its size is probably the cause.
const SHORTEST_LIKELY_ARRAY: usize = 16;

/// An output is wordy if it is this many times as long as the answer, and is near the limit if the
/// limit is at most this many times as long.
const WORDY_FACTOR: usize = 50;
const LIMIT_FACTOR: usize = 4;

/// More labels than this are not listed.
const MOST_LABELS: usize = 6;

const WRONG_LAYOUT: Text = Text::new(
    "The answers are right, but the layout is not. Print nothing but the answer, with the \
     example's line breaks and one space between items.",
    "答案正确，但格式不符。请去掉提示语等多余的文字，各项之间只用一个空格，并照样例换行。",
);

const ALSO_RUN_TOGETHER: Text = Text::new(
    "Some of your numbers also run together. Print a space between every two numbers.",
    "此外，输出的有些数连在了一起，请在每两个数之间输出一个空格。",
);

const BURIED_ANSWER: Text = Text::new(
    "The right items are there, but other text is mixed in with them, or another number or card \
     is next to them. Print nothing but the answer: no prompt, no title, and only a space between \
     items.",
    "输出中含有正确的答案，但其间夹着别的文字，或紧挨着多余的数或牌。\
     请只输出答案：去掉提示语和标题，各项之间只用空格分隔。",
);

const CRASHES_AT_ONCE: Text = Text::new(
    "Your program crashes before it reads any input. If its data are written in the program or \
     come from a file, read them from standard input instead. If it has a huge array inside a \
     function, make that array global.",
    "程序还没有读取输入就崩溃了。如果数据写定在程序里，或来自文件，请改为从标准输入读取；\
     如果函数里定义了很大的数组，请改为全局数组。",
);

const PRINTS_EVERY_STEP: Text = Text::new(
    "Your answers to smaller inputs are right, but your program prints far more than the answer, \
     such as every step. On a larger input that is too much. Print nothing but the answer.",
    "规模较小时答案是对的，但程序在答案之外输出了大量内容（如每一步的过程），规模一大就超出了限制。\
     请只输出答案。",
);

const FAILS_FROM_A_SIZE: Text = Text::new(
    "Every smaller case passes. Check your arrays' lengths, and any limit of your own, against \
     the bounds in the assignment.",
    "规模更小的用例都通过了。请对照题目说明中的数据范围，检查数组的长度和程序里自设的上限。",
);

impl Attempt {
    /// Whether the answer is right as far as it is printed, even if its form costs the points.
    pub(super) fn has_right_logic(&self) -> bool {
        let is_of_form = |it| matches!(it, Mismatch::MissingLine | Mismatch::RunTogether);
        self.verdict.is_right() || self.mismatch.is_some_and(is_of_form)
    }

    /// Whether the right items are in the output, with other text among them.
    pub(super) fn is_buried(&self) -> bool {
        self.has_finished() && is_among_words(&self.question.expected, &self.run.stdout)
    }
}

impl Exam {
    /// What else must change before the program can pass, besides the fault that is `told`.
    pub(super) fn fault_of_form(
        &self,
        attempts: &[Attempt],
        told: Option<Mismatch>,
    ) -> Option<Text<String>> {
        let all = attempts.iter().filter_map(|made| made.mismatch);
        match all.max().filter(|&it| Some(it) != told)? {
            // The protocol says which parts those are.
            Mismatch::FixedParts => None,
            Mismatch::MissingLine => self.labelled_lines(),
            Mismatch::RunTogether => Some(ALSO_RUN_TOGETHER.to_strings()),
        }
    }

    /// Lists the labels of the answer's lines, if each has one.
    fn labelled_lines(&self) -> Option<Text<String>> {
        let lines = self.example().expected.lines();
        let labels = lines.map(|line| Some(line.split_once(':')?.0));
        let labels: Vec<&str> = labels.collect::<Option<_>>()?;
        let count = labels.len();
        let en = labels.iter().map(|it| format!("\"{it}:\"")).join(", ");
        let zh = labels.iter().map(|it| format!("“{it}:”")).join("、");
        let advice = text!(
            "The assignment also asks for {count} labelled lines: {en}.",
            "此外，题目要求输出 {count} 行，分别以{zh}开头。",
        );
        (2..=MOST_LABELS)
            .contains(&count)
            .then(|| advice.to_strings())
    }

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
            Verdict::OutputLimit => {
                // Even a run that passes comes near the limit, so no endless loop is needed.
                let is_wordy = |made: &Attempt| {
                    let length = made.run.stdout.len();
                    length > WORDY_FACTOR * made.question.expected.len()
                        && LIMIT_FACTOR * length > simplest.run.stdout.len()
                };
                let mut passes = attempts.iter().filter(|made| made.verdict.is_right());
                (size >= SHORTEST_LIKELY_ARRAY && passes.any(is_wordy)).then_some(PRINTS_EVERY_STEP)
            }
            Verdict::TimeLimit => stage.if_slow(),
            _ => None,
        }
    }
}
