//! The verdicts.

use itertools::Itertools;
use lab_kit::{Lang, text};
use serde::{Deserialize, Serialize};

/// The verdict on one run, or on a whole program.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The right output.
    Accepted,
    /// The right items, but with different spacing or surrounded by other text.
    Presentation,
    /// The program ended normally, but its output is wrong.
    WrongAnswer,
    /// It did not end in time.
    TimeLimit,
    /// It used too much memory.
    MemoryLimit,
    /// It printed far too much.
    OutputLimit,
    /// It crashed.
    Crashed,
    /// This case was left out, because the program kept exceeding a limit on others.
    NotRun,
    /// The program did not compile.
    CompileError,
    /// The starter is unchanged.
    NotStarted,
    /// No program was found.
    Missing,
    /// We could not grade it. This says nothing about the program.
    JudgeError,
}

impl Verdict {
    /// The verdict in a word or two.
    pub fn label(self, lang: Lang) -> &'static str {
        match self {
            Verdict::Accepted => lang.pick("passed", "通过"),
            Verdict::Presentation => lang.pick("presentation", "格式错误"),
            Verdict::WrongAnswer => lang.pick("wrong answer", "答案错误"),
            Verdict::TimeLimit => lang.pick("time limit", "运行超时"),
            Verdict::MemoryLimit => lang.pick("memory limit", "内存超限"),
            Verdict::OutputLimit => lang.pick("output limit", "输出超限"),
            Verdict::Crashed => lang.pick("crashed", "程序崩溃"),
            Verdict::NotRun => lang.pick("not run", "未运行"),
            Verdict::CompileError => lang.pick("compile error", "编译错误"),
            Verdict::NotStarted => lang.pick("not started", "尚未开始"),
            Verdict::Missing => lang.pick("missing", "未找到程序"),
            Verdict::JudgeError => lang.pick("not graded", "未能评测"),
        }
    }

    /// Whether there is no work of the student's own.
    pub fn is_absence(self) -> bool {
        matches!(self, Verdict::NotStarted | Verdict::Missing)
    }

    /// Whether the answer was right, however it was laid out.
    pub fn is_right(self) -> bool {
        matches!(self, Verdict::Accepted | Verdict::Presentation)
    }
}

/// How many cases got each verdict, the passes first.
pub fn tally(verdicts: impl Iterator<Item = Verdict>, lang: Lang) -> String {
    let counts = verdicts.sorted().dedup_with_count();
    let mut counts = counts.map(|(count, verdict)| {
        let label = verdict.label(lang);
        text!("{label}: {count}", "{label} {count} 个").render(lang)
    });
    counts.join(lang.pick(", ", "，"))
}
