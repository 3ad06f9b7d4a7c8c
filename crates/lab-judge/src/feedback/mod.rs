//! The feedback for a student, in a form that any page or terminal can display.

mod attempt;

use lab_kit::{Lang, Text, text};
use serde::{Deserialize, Serialize};

use crate::grade::Mismatch;
use crate::{Attempt, Graded, Marks, OpenHole, Outcome, Pane, Verdict};

const RUN_TOGETHER: Text = Text::new(
    "Your numbers are right, but some of them run together. A format such as %3d leaves no space \
     before a number that fills its width. Print a space between every two numbers.",
    "输出的数都对，但有些数连在了一起：用 %3d 这类格式时，位数占满宽度的数前面不会有空格。\
     请在每两个数之间输出一个空格。",
);

const MISSING_LINE: Text = Text::new(
    "Your program leaves out a part of the answer.",
    "你的程序少输出了答案的一部分。",
);

const FIXED_PARTS: Text = Text::new(
    "Your program does not read every part of the assignment's input.",
    "你的程序没有读入题目规定的每一项数据。",
);

const UNCONFIRMED: Text = Text::new(
    "Your program seems to read its input in the form below, but no right answer was recognised in \
     its output. If the numbers mean to it what they mean in the assignment, and the two outputs say different \
     things, trace it on this input. In any case, make it read and print as the assignment asks.",
    "你的程序似乎按下面的形式读入数据，但没有在它的输出中识别出正确答案。如果程序对各个数的理解与题目一致，\
     而两份输出的内容不同，就用这组输入跟踪调试。此外，输入输出方式须改成题目规定的格式。",
);

const UNCONFIRMED_AND_UNFINISHED: Text = Text::new(
    "Your program seems to read its input in the form below, and does not end normally on this one. \
     If the numbers mean to it what they mean in the assignment, trace it on this input. In any \
     case, make it read and print as the assignment asks.",
    "你的程序似乎按下面的形式读入数据，但在这组输入上没有正常结束。如果程序对各个数的理解与题目一致，\
     就用这组输入跟踪调试。此外，输入输出方式须改成题目规定的格式。",
);

const OWN_PROTOCOL: Text = Text::new(
    "Your answers are right, but your program does not read and print as the assignment asks. \
     For full marks, read exactly the assignment's input, and print nothing but the answer.",
    "答案正确，但输入输出方式与题目要求不符。要得满分，请严格按题目规定的格式读入，并且只输出答案。",
);

/// One piece of feedback. Any part may contain the student's own text, so it must be escaped.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Remark {
    /// What to change.
    Advice(String),
    /// What happened.
    Fact(String),
    /// Texts to show together.
    Panes(Vec<Pane>),
    /// The program's own structure at one moment.
    Picture(crate::Picture),
}

impl Graded {
    /// What went wrong and what to do about it. Empty if nothing did.
    pub fn remarks(&self, lang: Lang) -> Vec<Remark> {
        match &self.outcome {
            Outcome::Missing => {
                let topic = &self.topic;
                let advice = text!(
                    "No file or folder has {topic} or the exercise's Chinese title in its name.",
                    "没有找到名称中含有 {topic} 或中文题名的文件或文件夹。",
                );
                vec![Remark::Advice(advice.render(lang))]
            }
            Outcome::NotStarted => {
                let fact = lang.pick(
                    "The starter has not been changed yet.",
                    "代码框架还没有改动。",
                );
                vec![Remark::Fact(fact.to_owned())]
            }
            Outcome::Fault(failure) => {
                let fact = lang.pick(
                    "The program could not be graded. This is not the program's fault, and no \
                     mark is given.",
                    "未能评测这个程序。这不是程序本身的问题，也不计分。",
                );
                let reason = failure.message(lang).to_owned();
                vec![Remark::Fact(fact.to_owned()), Remark::Advice(reason)]
            }
            Outcome::Rejected(rejection) => rejection.remarks(lang),
            Outcome::Marked(marks) => marked(marks, lang),
        }
    }
}

fn marked(marks: &Marks, lang: Lang) -> Vec<Remark> {
    let mut remarks = Vec::from_iter(marks.advice(lang).map(Remark::Advice));
    if let Some(fault) = &marks.keys_fault {
        let Text { en, zh } = fault.text();
        let fact = text!(
            "The keys in your comment could not be used: {en}",
            "注释中的按键无法使用：{zh}"
        );
        remarks.push(Remark::Fact(fact.render(lang)));
    }
    remarks.extend(marks.protocol.as_ref().and_then(|it| it.remark(lang)));
    if let (Some(failure), None) = (&marks.counterexample, &marks.open_hole) {
        let was_shrunk = marks.flags.is_empty()
            && !marks.diagnosis.is_refusal_shown
            && matches!(failure.verdict, Verdict::WrongAnswer | Verdict::Crashed);
        let heading = if was_shrunk {
            lang.pick(
                "The simplest failing input that was found:",
                "找到的最简单的出错输入：",
            )
        } else {
            lang.pick("For example:", "例如：")
        };
        remarks.push(Remark::Fact(heading.to_owned()));
        // If we may have misread the program, a wrong item or a crash says nothing about it.
        let may_be_misread = !marks.flags.is_empty() && !marks.is_unconfirmed();
        // A finding or a refusal says more than our general words about a crash or a limit.
        let is_explained = marks.findings.explain_the_ending || marks.diagnosis.is_refusal_shown;
        if marks.is_unconfirmed() && failure.has_finished() {
            remarks.push(failure.panes_with_end_of_output(lang));
        } else if may_be_misread || (is_explained && !failure.has_finished()) {
            remarks.push(failure.panes(None, lang));
        } else {
            remarks.extend(failure.remarks(lang));
        }
    }
    remarks.extend(marks.findings.remarks(marks.verdict().is_right(), lang));
    remarks.extend(marks.structures.remarks(lang));
    let not_run = marks
        .cases()
        .filter(|case| case.verdict == Verdict::NotRun)
        .count();
    if not_run > 0 {
        let fact = text!(
            "The program kept exceeding the limit on time, memory or output, so grading stopped \
             early. Cases not run, which earn nothing: {not_run}.",
            "程序接连超时、内存超限或输出超限，其余 {not_run} 个测试用例没有运行，不得分。",
        );
        remarks.push(Remark::Fact(fact.render(lang)));
    }
    remarks
}

impl Marks {
    /// The words on marks that hold just one run, as their counterexample.
    pub(crate) fn remarks_on_one_run(&self, run: &Attempt, lang: Lang) -> Vec<Remark> {
        let mut remarks = match self.findings.explain_the_ending && !run.has_finished() {
            true => vec![run.panes(None, lang)],
            false => run.remarks(lang),
        };
        remarks.extend(self.findings.remarks(run.verdict.is_right(), lang));
        remarks.extend(self.structures.remarks(lang));
        remarks
    }

    fn is_unconfirmed(&self) -> bool {
        self.protocol.as_ref().is_some_and(|it| it.is_unconfirmed)
    }

    /// The one thing that the student should change, if we know of one.
    pub(crate) fn advice(&self, lang: Lang) -> Option<String> {
        if let Some(OpenHole { number, file, line }) = &self.open_hole {
            let advice = text!(
                "Hole {number} is still open, at {file}:{line}.",
                "第 {number} 空还没有填，位置在 {file}:{line}。",
            );
            return Some(advice.render(lang));
        }
        let shown = self.counterexample.as_ref()?;
        if self.is_unconfirmed() {
            let advice = match shown.has_finished() {
                true => UNCONFIRMED,
                false => UNCONFIRMED_AND_UNFINISHED,
            };
            let mut all = vec![advice.render(lang)];
            all.extend(self.diagnosis.advice(lang));
            return Some(all.join(lang.pick(" ", "")));
        }
        let of_form = match shown.mismatch {
            Some(Mismatch::RunTogether) => Some(RUN_TOGETHER),
            Some(Mismatch::MissingLine) => Some(MISSING_LINE),
            Some(Mismatch::FixedParts) => Some(FIXED_PARTS),
            None => (shown.verdict.is_right() && self.protocol.is_some()).then_some(OWN_PROTOCOL),
        };
        let shortfalls = self.protocol.iter().flat_map(|it| it.shortfalls(lang));
        let mut sentences = Vec::new();
        if let Some(advice) = of_form.filter(|_| self.diagnosis.mistakes.is_empty()) {
            sentences.push(advice.render(lang));
            sentences.extend(shortfalls);
            sentences.extend(self.diagnosis.observations.iter().map(|it| it.render(lang)));
        } else {
            // A diagnosis is more exact than a flag's advice.
            let of_flag = || Some(self.flags.iter().find_map(|it| it.advice())?.render(lang));
            sentences.extend(self.diagnosis.advice(lang).or_else(of_flag));
            sentences.extend(shortfalls);
        }
        (!sentences.is_empty()).then(|| sentences.join(lang.pick(" ", "")))
    }
}
