//! What cost the class points most often, and whom.

use std::cmp::Reverse;

use itertools::Itertools;
use lab_course::FindingKind;
use lab_judge::{Problem, ReviewFlag, Verdict};
use lab_kit::{Lang, Text};
use serde::Serialize;

use crate::Gradebook;
use crate::gradebook::{Mark, Student};

const MOST_MISTAKES: usize = 15;

/// A description, and the test for it.
type Trouble = (Text, fn(&Mark) -> bool);

/// The troubles that any topic can have.
const TROUBLES: [Trouble; 8] = [
    (
        Text::new(
            "Right answers, but with prompts, a menu, another input order or another layout.",
            "答案正确，但带有提示语、菜单，或输入顺序、输出格式与题目不符。",
        ),
        |mark| has_case(mark, Verdict::Presentation),
    ),
    (
        Text::new(
            "A menu or prompts that were not understood, so the answers could not be checked.",
            "菜单或提示语未能识别，无法核对答案。",
        ),
        is_not_understood,
    ),
    (
        Text::new(
            "Fixed or random data in place of the input.",
            "使用固定或随机的数据，没有按输入求解。",
        ),
        |mark| mark.flags().contains(&ReviewFlag::IgnoresInput),
    ),
    (
        Text::new("A loop that never ends.", "死循环。"),
        has_endless_loop,
    ),
    (
        Text::new(
            "Out of time on some cases, usually because a loop does more steps than it needs.",
            "部分用例超时，多是因为循环的次数过多。",
        ),
        |mark| !has_endless_loop(mark) && has_unexplained_case(mark, Verdict::TimeLimit),
    ),
    (
        Text::new("A crash on some cases.", "部分用例运行时崩溃。"),
        |mark| has_unexplained_case(mark, Verdict::Crashed),
    ),
    (
        Text::new("Too much memory on some cases.", "部分用例内存超限。"),
        |mark| has_unexplained_case(mark, Verdict::MemoryLimit),
    ),
    (
        Text::new("The program does not compile.", "程序未通过编译。"),
        |mark| mark.record.verdict == Verdict::CompileError && !mark.may_be_right(),
    ),
];

#[derive(Debug, Serialize)]
pub(super) struct Mistake<'a> {
    titles: Vec<&'a str>,
    description: String,
    /// Their handles.
    students: Vec<&'a str>,
}

impl Gradebook {
    /// The known mistakes of the `problems`, and the general troubles, the most common first.
    pub(super) fn mistakes(&self, problems: &[Problem], lang: Lang) -> Vec<Mistake<'_>> {
        let mut all = Vec::new();
        for problem in problems {
            for known in problem.examiner.mistakes() {
                all.push(self.mistake(known.advice.render(lang), |mark| {
                    let record = &mark.record;
                    record.topic == problem.name() && record.findings.mistakes.contains(&known.id)
                }));
            }
        }
        all.extend(TROUBLES.map(|(words, has_it)| self.mistake(words.render(lang), has_it)));
        all.retain(|mistake| !mistake.students.is_empty());
        all.sort_by_key(|mistake| Reverse(mistake.students.len()));
        all.truncate(MOST_MISTAKES);
        all
    }

    fn mistake(&self, description: String, has_it: impl Fn(&Mark) -> bool) -> Mistake<'_> {
        let marks = self.marks().filter(|(_, mark)| has_it(mark));
        let (students, marks): (Vec<&Student>, Vec<&Mark>) = marks.unzip();
        let has_topic = |topic: &str| marks.iter().any(|mark| mark.record.topic == topic);
        let topics = self.topics.iter().filter(|it| has_topic(&it.topic));
        Mistake {
            titles: topics.map(|it| it.title.as_str()).collect(),
            description,
            students: students.iter().map(|it| &*it.handle).dedup().collect(),
        }
    }
}

fn has_case(mark: &Mark, verdict: Verdict) -> bool {
    let mut cases = mark.record.findings.cases.iter();
    cases.any(|case| case.verdict == verdict)
}

/// A program that was given input in the wrong form may fail in any way.
fn has_unexplained_case(mark: &Mark, verdict: Verdict) -> bool {
    has_case(mark, verdict) && !is_not_understood(mark)
}

fn is_not_understood(mark: &Mark) -> bool {
    mark.flags().iter().any(|flag| flag.is_about_protocol())
}

fn has_endless_loop(mark: &Mark) -> bool {
    let mut findings = mark.record.findings.findings.iter();
    findings.any(|finding| finding.kind == FindingKind::EndlessLoop)
}
