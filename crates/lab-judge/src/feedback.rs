//! The feedback for a student, in a form that any page or terminal can display.

use std::process::ExitStatus;

use lab_kit::{Lang, Text, text};
use serde::{Deserialize, Serialize};

use crate::compare::tidy;
use crate::grade::Mismatch;
use crate::{
    Attempt, Difference, Ending, Graded, Marks, OpenHole, Outcome, Pane, Verdict, first_difference,
};

const COINCIDENCE: Text = Text::new(
    "The right answer appears only in text that is not your program's answer, such as a prompt or \
     a listing of the input. Print nothing but the answer.",
    "正确答案只出现在提示语或回显的数据里，并不是程序给出的答案。请只输出答案。",
);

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
    "Your program has fixed values for some parts of the input. Read every part from the input.",
    "你的程序把一部分数据写成了固定的值。请从输入中读入题目规定的每一项。",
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
        let may_be_misread = !marks.flags.is_empty();
        // A finding says more than our general words about a crash or a limit.
        if may_be_misread || (marks.findings.explain_the_ending && !failure.has_finished()) {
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
        let protocol = self.protocol.iter().filter(|_| !shown.verdict.is_right());
        let mut sentences = Vec::from_iter(self.main_advice(shown, lang));
        sentences.extend(protocol.flat_map(|it| it.shortfalls(lang)));
        (!sentences.is_empty()).then(|| sentences.join(lang.pick(" ", "")))
    }

    fn main_advice(&self, shown: &Attempt, lang: Lang) -> Option<String> {
        let of_form = match shown.mismatch {
            Some(Mismatch::RunTogether) => Some(RUN_TOGETHER),
            Some(Mismatch::MissingLine) => Some(MISSING_LINE),
            Some(Mismatch::FixedParts) => Some(FIXED_PARTS),
            None => (shown.verdict.is_right() && self.protocol.is_some()).then_some(OWN_PROTOCOL),
        };
        if let Some(advice) = of_form.filter(|_| self.diagnosis.mistakes.is_empty()) {
            return Some(advice.render(lang));
        }
        // A diagnosis is more exact than a flag's advice.
        self.diagnosis.advice(lang).or_else(|| {
            let advice = self.flags.iter().find_map(|flag| flag.advice())?;
            Some(advice.render(lang))
        })
    }
}

impl Attempt {
    /// The input, both outputs, and what is wrong if anything is.
    pub fn remarks(&self, lang: Lang) -> Vec<Remark> {
        let (expected, actual) = (tidy(&self.question.expected), tidy(&self.run.stdout));
        let mut marks = None;
        let fact = match (self.verdict, self.run.ending) {
            (Verdict::Accepted, _) => None,
            _ if self.is_coincidence => Some(COINCIDENCE.render(lang)),
            (Verdict::Presentation, _) if self.found.is_some() => None,
            (Verdict::Presentation, _) if self.typed != self.question.input => None,
            (Verdict::WrongAnswer, _) if let Some(reason) = self.checkers_reason() => {
                Some(reason.get(lang).clone())
            }
            (Verdict::Presentation | Verdict::WrongAnswer, _) => {
                let (places, fact) = self.difference(&expected, &actual, lang);
                marks = Some(places);
                Some(fact)
            }
            (Verdict::Crashed, Ending::Exited(status)) => Some(crash(status, lang)),
            (_, ending) => Some(runaway(ending, lang)),
        };
        let panes = self.panes(marks, lang);
        [panes].into_iter().chain(fact.map(Remark::Fact)).collect()
    }

    fn checkers_reason(&self) -> Option<Text<String>> {
        let question = &self.question;
        (question.checker).reason(&question.input, &question.expected, &self.answer())
    }

    /// How many characters other than spaces were printed before the first difference.
    pub(crate) fn characters_before_difference(&self) -> usize {
        let (expected, actual) = (tidy(&self.question.expected), tidy(&self.run.stdout));
        let (places, _) = self.difference(&expected, &actual, Lang::En);
        let before = actual[..places.actual.start].chars();
        before.filter(|c| !c.is_whitespace()).count()
    }

    fn difference(&self, expected: &str, actual: &str, lang: Lang) -> (Difference, String) {
        let in_answer = (self.found.as_ref()).and_then(|it| it.first_difference(expected, actual));
        difference(in_answer, expected, actual, lang)
    }

    fn panes(&self, marks: Option<Difference>, lang: Lang) -> Remark {
        let (expected, actual) = (tidy(&self.question.expected), tidy(&self.run.stdout));
        let input = tidy(&self.typed);
        let mut panes = vec![Pane::new(lang.pick("input", "输入"), &input, None)];
        panes.extend(Pane::pair([&expected, &actual], marks, lang));
        if !self.run.stderr.trim().is_empty() {
            let label = lang.pick("stderr", "标准错误");
            let said = self.run.stderr.replace('\t', "    ");
            panes.push(Pane::new(label, &tidy(said.trim_start_matches('\n')), None));
        }
        Remark::Panes(panes)
    }
}

/// Where the first difference is in each output, and a description of it. `in_answer` is that
/// place if a protocol has shown it.
fn difference(
    in_answer: Option<Difference>,
    expected: &str,
    actual: &str,
    lang: Lang,
) -> (Difference, String) {
    if let Some(difference) = in_answer.or_else(|| first_difference(expected, actual)) {
        let what = difference.describe(expected, actual, lang);
        let fact = text!("The first difference: {what}", "第一处不同：{what}").render(lang);
        return (difference, fact);
    }
    let pairs = expected.char_indices().zip(actual.chars());
    let mut different = pairs.filter(|((_, wanted), printed)| wanted != printed);
    let at = different
        .next()
        .map_or(expected.len().min(actual.len()), |((at, _), _)| at);
    let line = expected[..at].matches('\n').count() + 1;
    let Text { en, zh } = if actual.contains('\t') {
        Text::new(" (␉ is a tab)", "（␉ 表示制表符）")
    } else {
        Text::new("", "")
    };
    let spacing = text!(
        "The first difference: the spaces or line breaks in line {line}{en}.",
        "第一处不同：第 {line} 行的空格或换行与正确输出不一致{zh}。",
    );
    let colour = text!(
        "The first difference: line {line} has a colour code, which starts with ␛.",
        "第一处不同：第 {line} 行含有以 ␛ 开头的颜色控制码。",
    );
    let is_colour = actual.get(at..).is_some_and(|it| it.starts_with('\x1B'));
    let fact = if is_colour { colour } else { spacing };
    let space_in = |text: &str| {
        let is_space = text.get(at..).is_some_and(|it| it.starts_with([' ', '\t']));
        at..at + usize::from(is_space)
    };
    let (expected, actual) = (space_in(expected), space_in(actual));
    (Difference { expected, actual }, fact.render(lang))
}

fn crash(status: ExitStatus, lang: Lang) -> String {
    let signal: Option<i32> = cfg_select! {
        unix => std::os::unix::process::ExitStatusExt::signal(&status),
        _ => None,
    };
    let cause = match (signal, status.code().unwrap_or_default()) {
        (Some(signal), _) => format!("信号 {signal}"),
        (None, code @ 0..) => format!("退出码 {code}"),
        (None, code) => format!("退出码 {code:#X}"),
    };
    // A signal of Unix, or an exception of Windows.
    let Text { en, zh } = match (signal, status.code().map(i32::cast_unsigned)) {
        (Some(7 | 10 | 11), _) | (_, Some(0xC000_0005 | 0xC000_00FD)) => Text::new(
            "It accessed an invalid memory address. Look for a null, freed or uninitialised \
             pointer, an index past the end of an array, a missing & in scanf, or endless \
             recursion.",
            "访问了非法的内存地址。请检查：指针是否为空、已释放或未赋值，数组是否越界，\
             scanf 是否漏写 &，递归能否结束。",
        ),
        (Some(8), _) | (_, Some(0xC000_0094)) => Text::new(
            "It divided by zero, with / or with %.",
            "做除法或取余时，除数为 0。",
        ),
        (Some(6), _) | (_, Some(0xC000_0374 | 0xC000_0409)) => Text::new(
            "It aborted. Look for memory that is freed twice or written past its end, an \
             exception, or a failed assertion.",
            "程序自行中止。请检查：内存是否重复释放或越界写入，是否抛出了异常，断言是否成立。",
        ),
        _ => Text::new(
            "See its stderr output, if any, for where this happened.",
            "出错的位置请看标准错误中的信息。",
        ),
    };
    text!(
        "The program crashed ({status}). {en}",
        "程序运行时崩溃（{cause}）：{zh}"
    )
    .render(lang)
}

fn runaway(ending: Ending, lang: Lang) -> String {
    match ending {
        Ending::TimeLimit(limit) => {
            let seconds = limit.as_secs_f64();
            text!(
                "The program was still computing after {seconds} s. Look for a loop that never ends, or one that does far more steps than it needs.",
                "程序运行超过 {seconds} 秒仍未结束。请检查是否有死循环，或循环的次数是否过多。",
            )
            .render(lang)
        }
        Ending::Stalled => text!(
            "The program was waiting, and was stopped. It must not sleep, or wait for a key.",
            "程序一直在等待，已被终止。请不要让程序休眠或等待按键。",
        )
        .render(lang),
        Ending::OutputLimit => text!(
            "The program printed far too much. Look for a loop that never ends, such as one that \
             keeps asking for input after the input has ended.",
            "程序的输出过多。请检查是否有死循环，例如输入已经结束却还在反复提示。",
        )
        .render(lang),
        Ending::MemoryLimit | Ending::Exited(_) => text!(
            "The program needed too much memory. Look for a loop that keeps adding nodes, or an array far longer than the stage's bounds need.",
            "程序占用的内存过多。请检查是否有循环在不停地申请结点，或数组是否远远大于数据范围所需。",
        )
        .render(lang),
    }
}
