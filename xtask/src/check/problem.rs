//! `check` on a problem's folder: finds its faults, and shows what students will be graded on.

use std::path::Path;
use std::process::ExitCode;

use itertools::Itertools;
use lab_core::{Installation, ProblemSources};
use lab_course::{Failure, Level, ProblemFolder, Stage};
use lab_judge::Exam;
use lab_kit::{Lang, cli, layout, text};

use crate::print::{self, plain};

pub(super) fn run(
    cardlab: &Installation,
    path: &Path,
    (seed, is_unconfined): (u64, bool),
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let (mut cardlab, word) = (cardlab.clone(), path.to_string_lossy());
    let sources = ProblemSources {
        path: Some(path),
        topics: vec![&word],
        is_unconfined,
        course_file: None,
    };
    let names = cardlab.add_problems(&sources)?;
    let results = cardlab.try_problems(&names, seed).into_iter();
    let (exams, faults): (Vec<_>, Vec<_>) = results.partition_result();
    // One faulty problem in a bank does not hide the others.
    let mut summaries = Vec::new();
    for exam in &exams {
        let doubts = exam.doubts()?;
        doubts.iter().for_each(|doubt| print::warn(doubt, lang));
        summaries.push(summary(exam, doubts.len(), lang));
    }
    let printed = cli::print(lang, summaries.join("\n"));
    let all = |lang| faults.iter().map(|it| it.message(lang)).join("\n");
    let (en, zh) = (all(Lang::En), all(Lang::Zh));
    match faults.is_empty() {
        true => Ok(printed),
        false => Err(text!("{en}", "{zh}").into()),
    }
}

fn summary(exam: &Exam, doubts: usize, lang: Lang) -> String {
    let (name, title) = (exam.topic(), exam.exercise().title(lang));
    let stage = |(&level, stage): (&Level, &Stage)| {
        let cases = exam.questions().iter().filter(|it| it.level == level);
        let (points, count) = (stage.points, cases.clone().count());
        let bytes = cases.map(|it| it.input.len()).max().unwrap_or(0);
        let words = text!(
            "{points} points; cases: {count}; the longest input has {bytes} bytes",
            "{points} 分，{count} 个测试用例，最长的输入有 {bytes} 字节",
        );
        [level.label(lang).to_owned(), words.render(lang)]
    };
    let list = |label: &str, items: Vec<&str>| match items.is_empty() {
        true => [label.to_owned(), lang.pick("none", "无").to_owned()],
        false => [label.to_owned(), plain(&items.join(", "))],
    };
    let public = exam.public_questions().map(|it| &*it.name).collect();
    let mistakes = exam
        .problem()
        .examiner
        .mistakes()
        .iter()
        .map(|it| &*it.id)
        .collect();
    let mut rows = exam.exercise().stages().iter().map(stage).collect_vec();
    rows.push(list(lang.pick("public cases", "公开的用例"), public));
    rows.push(list(lang.pick("mistakes", "常见错误"), mistakes));
    let names = exam.questions().iter().map(|it| &it.name);
    let added = Vec::from_iter(names.filter_map(|it| it.strip_prefix(ProblemFolder::EXTRA_CASE)));
    if !added.is_empty() {
        rows.push(list(lang.pick("added cases", "补充的用例"), added));
    }
    let heading = match doubts {
        0 => text!(
            "{name} ({title}) is ready for grading.",
            "{name}（{title}）检查无误，可以用于评分。",
        )
        .render(lang),
        _ => text!(
            "{name} ({title}) can be graded, but first look at the warnings above.",
            "{name}（{title}）可以用于评分，但请先核实上面的 {doubts} 条注意事项。",
        )
        .render(lang),
    };
    format!("{}\n{}\n", plain(&heading), layout::table(&rows))
}
