//! The feedback on one run: its input, both outputs, and what is wrong.

use std::process::ExitStatus;

use itertools::Itertools;
use lab_course::shorten;
use lab_kit::{Lang, Text, text};

use super::Remark;
use crate::compare::tidy;
use crate::grade::Mismatch;
use crate::{Attempt, Difference, Ending, Pane, Verdict, first_difference};

const LONGEST_QUOTE: usize = 100;

const COINCIDENCE: Text = Text::new(
    "The right answer appears only in text that is not your program's answer, such as a prompt or \
     a listing of the input. Print nothing but the answer.",
    "正确答案只出现在提示语或回显的数据里，并不是程序给出的答案。请只输出答案。",
);

const UNREADABLE: Text = Text::new(
    "The program cannot read an input like this one.",
    "程序无法读入这样的数据。",
);

const LACKS_A_LINE: Text = Text::new(
    "The right answer has a line that the program does not print.",
    "正确答案中有程序没有输出的行。",
);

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
            // A wrong item or a crash would send the student after a bug that is not there.
            _ if self.mismatch == Some(Mismatch::FixedParts) => Some(UNREADABLE.render(lang)),
            _ if self.mismatch == Some(Mismatch::MissingLine) => Some(LACKS_A_LINE.render(lang)),
            (Verdict::WrongAnswer, _) if let Some(reason) = self.checkers_reason() => {
                Some(reason.get(lang).clone())
            }
            (Verdict::WrongAnswer, _) if self.needs_translating(&expected, &actual) => {
                Some(self.as_understood(lang))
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

    /// Whether no item of the output can be pointed at, as when the program numbers from 0.
    fn needs_translating(&self, expected: &str, actual: &str) -> bool {
        (self.found.as_ref()).is_some_and(|it| it.first_difference(expected, actual).is_none())
    }

    fn as_understood(&self, lang: Lang) -> String {
        let answer = shorten(&self.answer().lines().join(" / "), LONGEST_QUOTE);
        match answer.is_empty() {
            true => text!(
                "No answer was found in this output.",
                "在这次的输出中没有找到答案。"
            )
            .render(lang),
            false => text!(
                "In the assignment's form, your answer is “{answer}”.",
                "换成题目的写法，你的答案是“{answer}”。",
            )
            .render(lang),
        }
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

    pub(super) fn panes(&self, marks: Option<Difference>, lang: Lang) -> Remark {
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

    /// Where the place of the answer is not known, it most likely comes after the prompts and steps.
    pub(super) fn panes_with_end_of_output(&self, lang: Lang) -> Remark {
        let mut remark = self.panes(None, lang);
        let output = tidy(&self.run.stdout);
        if let Remark::Panes(panes) = &mut remark
            && let [_, _, yours, ..] = &mut panes[..]
            && !output.is_empty()
        {
            *yours = Pane::end_of(&yours.label, &output);
        }
        remark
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
