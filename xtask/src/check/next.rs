//! Shows a student the progress of each topic in their folder, and what to do next.

use std::path::Path;

use itertools::Itertools;
use lab_core::paths::from_here;
use lab_core::student::{self, Check, NextStep, TopicWork};
use lab_judge::{Graded, Outcome};
use lab_kit::{Lang, layout, text};

use super::terminal::{self, ADVICE};
use crate::print::{plain, plain_path};
use crate::standing;

/// One line for each topic, then the full result of the `focus` topic or of the current one.
pub(super) fn overview(
    check: &Check,
    all: &[TopicWork],
    results: &[&Graded],
    focus: Option<usize>,
    lang: Lang,
) -> String {
    let is_done = |&at: &usize| check.is_done(&all[at], results[at]);
    let unfinished = (0..all.len()).filter(|at| !is_done(at));
    let current = student::current(unfinished.map(|at| &all[at]));
    let current = current.and_then(|work| all.iter().position(|it| it.name() == work.name()));
    let shown = focus.or(current).or((all.len() == 1).then_some(0));

    let mut paragraphs = Vec::new();
    if all.len() > 1 {
        let rows = all.iter().zip(results).map(|(work, graded)| {
            let [score, state] = standing::of(work.exercise(), work.source.as_ref(), graded, lang);
            [
                work.name().to_owned(),
                work.exercise().title(lang).to_owned(),
                score,
                state,
            ]
        });
        paragraphs.push(layout::table(&rows.collect_vec()));
    }
    if let Some(at) = shown {
        paragraphs.extend(next_step(check, &all[at], results[at], lang));
    }
    let others = results
        .iter()
        .enumerate()
        .filter(|&(at, _)| Some(at) != shown);
    paragraphs.extend(others.filter_map(|(_, graded)| first_finding(graded, lang)));
    if shown.is_none_or(|at| is_done(&at)) {
        paragraphs.push(match current {
            Some(at) => {
                let (title, topic) = (all[at].exercise().title(lang), all[at].name());
                text!(
                    "Next: {title} ({topic}). To hand in, run `cardlab pack`.",
                    "下一题：{title}（{topic}）。要提交作业，请运行 cardlab pack。"
                )
                .render(lang)
            }
            None => lang
                .pick(
                    "All passed. Now write each notes.md, and run `cardlab report` and then `cardlab pack`.",
                    "全部通过。请写好各题的 notes.md，再运行 cardlab report 生成报告，运行 cardlab pack 打包。",
                )
                .to_owned(),
        });
    }
    paragraphs.extend(terminal::other_cases(all, results.iter().copied(), lang));
    paragraphs.join("\n\n") + "\n"
}

/// Points to a finding in a topic that has passed, since its result is not shown in full.
fn first_finding(graded: &Graded, lang: Lang) -> Option<String> {
    let Outcome::Marked(marks) = &graded.outcome else {
        return None;
    };
    let finding = marks
        .findings
        .all
        .first()
        .filter(|_| graded.verdict().is_right())?;
    let (topic, heading) = (&graded.topic, plain(&finding.heading(lang)));
    let words = text!(
        "{topic}: {heading}. To see why, run `cardlab check --topic {topic}`.",
        "{topic}：{heading}。详情请运行 cardlab check --topic {topic}。",
    );
    Some(advice(&words.render(lang)))
}

fn next_step(check: &Check, work: &TopicWork, graded: &Graded, lang: Lang) -> Vec<String> {
    let heading = terminal::heading(check, work, graded, lang);
    let result = || terminal::one_topic(check, work, graded, lang);
    match check.next_step(work, graded) {
        NextStep::FixFiles(why) => vec![heading, advice(&plain(why.message(lang)))],
        NextStep::Begin(file) => vec![heading, begin(&file, lang)],
        NextStep::FillHole(number, file, line) => {
            vec![heading, about_hole(work, number, Some((&file, line)), lang)]
        }
        NextStep::FixHole(failed) => {
            let remarks = failed.remarks(lang).iter().map(terminal::remark).collect();
            [
                vec![heading, about_hole(work, failed.number, None, lang)],
                remarks,
            ]
            .concat()
        }
        NextStep::MakeItCompile(lost) => [result(), vec![way_back(lost.as_deref(), lang)]].concat(),
        NextStep::SeeResult => result(),
    }
}

/// Describes a hole that is still `open` at a file and line, or that fails a test.
fn about_hole(work: &TopicWork, number: usize, open: Option<(&Path, usize)>, lang: Lang) -> String {
    let (topic, holes) = (work.name(), work.exercise().holes().unwrap_or_default());
    let hole = number.checked_sub(1).and_then(|index| holes.get(index));
    let (title, name) = hole.map_or(("", ""), |hole| (hole.title(lang), &hole.name));
    let (heading, place) = match open {
        Some((file, line)) => (
            text!(
                "Fill hole {number}: {title}",
                "请填写第 {number} 空：{title}"
            )
            .render(lang),
            format!("{}:{line}", plain_path(&from_here(file))),
        ),
        None => (
            text!(
                "Hole {number} fails a test: {title}",
                "第 {number} 空没有通过测试：{title}"
            )
            .render(lang),
            name.to_owned(),
        ),
    };
    let rows = [
        (lang.pick("where", "位置"), place),
        (
            lang.pick("test it", "测试"),
            format!("cargo test -p {topic} hole_{number}"),
        ),
        (lang.pick("stuck?", "提示"), format!("cardlab hint {topic}")),
    ];
    let rows = layout::table(&rows.map(|(label, value)| [label.to_owned(), value]));
    format!("{}\n{rows}", advice(&heading))
}

fn begin(file: &Path, lang: Lang) -> String {
    let file = plain_path(&from_here(file));
    let words = text!(
        "Read the README.md beside {file}, and write your program where that file says TODO.",
        "请阅读同一文件夹中的 README.md，再在 {file} 中标有 TODO 的地方编写程序。",
    );
    advice(&words.render(lang))
}

/// Tells the student how `reset` can help with a program that does not compile.
fn way_back(lost: Option<&Path>, lang: Lang) -> String {
    let Some(lost) = lost else {
        let words = lang.pick(
            "To restore a starter file, run `cardlab reset FILE`. Your version is kept as a \
             backup.",
            "如果想把某个文件恢复原样，可运行 cardlab reset 文件名；你写的内容会留有备份。",
        );
        return words.to_owned();
    };
    let lost = plain_path(&from_here(lost));
    let words = text!(
        "The starter's {lost} is missing. `cardlab reset {lost}` brings it back.",
        "代码框架中的 {lost} 不见了，可运行 cardlab reset {lost} 找回。",
    );
    advice(&words.render(lang))
}

fn advice(words: &str) -> String {
    format!("{ADVICE}{words}{ADVICE:#}")
}
