//! Results, laid out for a terminal.

use clap::builder::styling::{AnsiColor, Style};
use itertools::Itertools;
use lab_core::student::{Check, TopicWork};
use lab_judge::{Graded, Marks, Outcome, Remark, StageMark, Verdict, tally};
use lab_kit::{Lang, layout};

use super::{panes, replay};
use crate::plain;
use crate::standing::{points, total, verdict};

const BOLD: Style = Style::new().bold();
pub(super) const ADVICE: Style = AnsiColor::Yellow.on_default().bold();

pub(super) fn results(
    check: &Check,
    all_work: &[TopicWork],
    results: &[Graded],
    lang: Lang,
) -> String {
    let mut paragraphs = Vec::new();
    for (work, graded) in all_work.iter().zip(results) {
        paragraphs.extend(one_topic(check, work, graded, lang));
    }
    if results.len() > 1 {
        let row = |graded: &Graded| {
            [
                graded.topic.clone(),
                total(graded),
                verdict(graded.verdict(), lang),
            ]
        };
        let rows = layout::table(&results.iter().map(row).collect_vec());
        paragraphs.push(format!(
            "{BOLD}{}{BOLD:#}\n{rows}",
            lang.pick("Summary", "汇总")
        ));
    }
    paragraphs.extend(other_cases(all_work, results, lang));
    paragraphs.join("\n\n") + "\n"
}

/// The paragraphs of one topic's result.
pub(super) fn one_topic(
    check: &Check,
    work: &TopicWork,
    graded: &Graded,
    lang: Lang,
) -> Vec<String> {
    let mut paragraphs = vec![heading(check, work, graded, lang), stages(graded, lang)];
    paragraphs.extend(graded.remarks(lang).iter().map(remark));
    if let Outcome::Marked(marks) = &graded.outcome
        && let Some(failure) = &marks.counterexample
        && let Some(command) = replay::command(check, work, graded, &failure.typed)
    {
        let invitation = lang.pick("To run it on this input again:", "用这组输入重新运行：");
        paragraphs.push(format!("{invitation}\n  {}", plain(&command)));
    }
    paragraphs
}

/// Says how the cases that were run differ from the instructor's.
pub(super) fn other_cases<'a>(
    all: &[TopicWork],
    results: impl IntoIterator<Item = &'a Graded>,
    lang: Lang,
) -> Vec<String> {
    let marked = all
        .iter()
        .zip(results)
        .filter(|(_, it)| matches!(it.outcome, Outcome::Marked(_)));
    let note = |(work, _): (&TopicWork, _)| {
        match work.exercise().folder() {
        None => Some(lang.pick(
            "Your instructor's generated cases differ from these. Try others with --seed N.",
            "教师评分时的随机用例与这里的不同；可加上 --seed 数字 换一批试试。",
        )),
        Some(folder) => folder.is_handout().then_some(lang.pick(
            "Your instructor's own problems are checked here on only the public cases. Grading may use more.",
            "教师自拟的题目在这里只用公开的用例评测，评分时可能还有其他用例。",
        )),
    }
    };
    marked.filter_map(note).unique().map(String::from).collect()
}

pub(crate) fn one_run(result: Verdict, remarks: &[Remark], lang: Lang) -> String {
    let mut paragraphs = remarks.iter().map(remark).chain([verdict(result, lang)]);
    paragraphs.join("\n\n") + "\n"
}

pub(super) fn heading(check: &Check, work: &TopicWork, graded: &Graded, lang: Lang) -> String {
    let mut lines = vec![format!(
        "{BOLD}{} ({}){BOLD:#}",
        work.exercise().title(lang),
        graded.topic
    )];
    let mut rows = Vec::new();
    let mut add = |label: &str, value: &str| rows.push([label.to_owned(), plain(value)]);
    if let Some(path) = &graded.source {
        add(lang.pick("program", "程序"), &path.to_string_lossy());
    }
    let compiler = lang.pick("compiler", "编译器");
    match &graded.outcome {
        Outcome::Rejected(rejection) => add(compiler, &rejection.compiler),
        Outcome::Marked(marks) => {
            add(compiler, &marks.compiler);
            if !marks.habits.is_empty() {
                add(lang.pick("tolerated", "已兼容"), &habits(marks, lang));
            }
            if !check.is_confined() {
                let warning = lang.pick(
                    "not confined, so check only code that you trust",
                    "程序未被隔离，请只评测可信的代码",
                );
                add(lang.pick("note", "注意"), warning);
            }
        }
        Outcome::Missing | Outcome::NotStarted | Outcome::Fault(_) => {}
    }
    lines.extend((!rows.is_empty()).then(|| layout::table(&rows)));
    lines.join("\n")
}

fn habits(marks: &Marks, lang: Lang) -> String {
    let mut labels = marks.habits.iter().map(|habit| habit.label(lang));
    labels.join(lang.pick(", ", "、"))
}

fn stages(graded: &Graded, lang: Lang) -> String {
    let row = |stage: &StageMark| {
        let (level, score) = (
            stage.level.label(lang),
            points(Some(stage.score), stage.max),
        );
        let verdicts = stage.cases.iter().map(|case| case.verdict);
        [level.to_owned(), score, tally(verdicts, lang)]
    };
    let mut rows = match &graded.outcome {
        Outcome::Marked(marks) => marks.stages.iter().map(row).collect(),
        _ => Vec::new(),
    };
    rows.push([
        format!("{BOLD}{}{BOLD:#}", lang.pick("total", "总分")),
        format!("{BOLD}{}{BOLD:#}", total(graded)),
        verdict(graded.verdict(), lang),
    ]);
    layout::table(&rows)
}

pub(crate) fn remark(remark: &Remark) -> String {
    let lines = |text: &str| text.lines().map(plain).join("\n");
    match remark {
        Remark::Advice(advice) => format!("{ADVICE}{}{ADVICE:#}", lines(advice)),
        Remark::Fact(fact) => lines(fact),
        Remark::Panes(all) => panes::lay_out(all),
        Remark::Picture(picture) => lines(&picture.text),
    }
}
