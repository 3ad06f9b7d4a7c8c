//! How a student's program did.

use itertools::Itertools;
use lab_course::{Exercise, Failure, ProblemFolder};
use lab_judge::{CaseMark, Graded, Marks, Outcome, Remark, StageMark, Verdict};
use lab_kit::suite::Kind;
use lab_kit::{Lang, text};

use super::screens;
use crate::compose::panes::pane;
use crate::compose::{Attempted, Request, runs};
use crate::document::{Block, Cell, Figure, Listing, Span, Table};
use crate::figures::draw_views;

pub(super) fn score(graded: &Graded, lang: Lang) -> Span {
    let (verdict, max) = (overall(graded), Graded::MAX);
    let label = label(verdict, lang);
    let words = match graded.score() {
        Some(score) => text!("{score} / {max}, {label}", "{score} / {max}，{label}").render(lang),
        None => label.to_owned(),
    };
    Span::result(verdict.is_right(), words)
}

/// The grader may speak of a program's format first, although it also fails a large case.
fn overall(graded: &Graded) -> Verdict {
    match (graded.verdict(), &graded.outcome) {
        (Verdict::Presentation, Outcome::Marked(marks)) => {
            let failure = marks.cases().find(|case| !case.verdict.is_right());
            failure.map_or(Verdict::Presentation, |case| case.verdict)
        }
        (verdict, _) => verdict,
    }
}

/// A program with a menu or prompts loses points for its format, but its answers are right.
pub(super) fn label(verdict: Verdict, lang: Lang) -> &'static str {
    match verdict {
        Verdict::Presentation => lang.pick("right answer", "答案正确"),
        _ => verdict.label(lang),
    }
}

pub(super) fn all(
    exercise: &Exercise,
    work: &Attempted,
    Request { lang, id, .. }: Request,
) -> Result<Vec<Block>, Failure> {
    let mut blocks = screens::recordings(exercise.name(), &work.recordings, lang);
    if !blocks.is_empty() {
        blocks.push(Block::Subheading(
            lang.pick("Test cases", "用例测试").to_owned(),
        ));
    }
    blocks.push(opening(exercise, work, lang));
    if let Outcome::Marked(marks) = &work.graded.outcome {
        blocks.push(Block::text(lang.pick(
            "The program was run on each of these cases when this report was made, and its output \
             was compared with the right answer. Times are CPU times, and for a group of \
             cases the longest.",
            "生成本报告时，程序在下列各测试用例上实际运行，并将输出与正确答案比对。表中用时为处理器时间，多组数据取其中最长的。",
        )));
        blocks.extend([stages(marks, lang), cases(exercise, marks, lang)?].map(Block::Table));
    }
    let mut graded = work.graded.clone();
    if let Outcome::Marked(marks) = &mut graded.outcome {
        // How we worked out its menu is said to the student, and is nothing for their teacher.
        marks.protocol = None;
    }
    let mut remarks = graded.remarks(lang);
    if overall(&work.graded) == Verdict::Presentation {
        // The pictures show the difference, and advice to the student has no place in their report.
        remarks.clear();
        blocks.push(Block::text(lang.pick(
            "Every answer is right. The program reads or prints in its own way, and not exactly as \
             the assignment says, which the points take into account.",
            "各用例的答案均正确。程序的输入输出方式与题目规定的格式不完全相同，得分已计入这一点。",
        )));
    }
    if !remarks.is_empty() {
        blocks.push(Block::Subheading(
            lang.pick("What the grader found", "评测程序的意见")
                .to_owned(),
        ));
        blocks.extend(remarks.iter().map(|it| remark(it, lang)));
    }
    if let [_example, extra @ ..] = &work.runs[..]
        && !extra.is_empty()
    {
        blocks.push(Block::Subheading(
            lang.pick("Further inputs", "补充测试").to_owned(),
        ));
        blocks.push(Block::text(match id {
            "" => text!("These inputs are random.", "下列输入是随机生成的。").render(lang),
            _ => text!(
                "These inputs were generated from the student number {id}.",
                "下列输入由学号 {id} 随机生成。"
            )
            .render(lang),
        }));
        for (number, run) in (1..).zip(extra) {
            let title = text!("Input {number}", "第 {number} 组数据").render(lang);
            blocks.extend(screens::run(exercise.name(), &title, run, lang));
        }
    }
    Ok(blocks)
}

/// What the program was tested with, and its score.
fn opening(exercise: &Exercise, work: &Attempted, lang: Lang) -> Block {
    let mut words = String::new();
    if let Outcome::Marked(marks) = &work.graded.outcome {
        let (language, compiler) = (marks.language.name(), &marks.compiler);
        words += &text!(
            "The program is in {language}, and was tested with {compiler}. ",
            "程序用 {language} 编写，测试环境为 {compiler}。",
        )
        .render(lang);
    }
    words += match exercise.folder() {
        Some(_) => lang.pick("Result on the public cases: ", "在公开用例上的评测结果："),
        None => lang.pick("Result: ", "评测结果："),
    };
    Block::Paragraph(vec![
        Span::plain(words),
        score(&work.graded, lang),
        Span::plain(lang.pick(".", "。")),
    ])
}

fn stages(marks: &Marks, lang: Lang) -> Table {
    let header = [
        lang.pick("Stage", "档次"),
        lang.pick("Right answers", "答案正确的用例"),
        lang.pick("Points", "得分"),
    ];
    let row = |StageMark {
                   level,
                   score,
                   max,
                   cases,
               }: &StageMark| {
        let passed = cases.iter().filter(|it| it.verdict.is_right()).count();
        let cells = [
            level.label(lang).to_owned(),
            format!("{passed} / {}", cases.len()),
            format!("{score} / {max}"),
        ];
        cells.map(|text| vec![Span::plain(text)]).into()
    };
    let title = lang.pick("Results by stage", "各档的得分");
    Table::titled(title, &header, marks.stages.iter().map(row).collect())
}

/// A row for each case that comes with the problem, and one for each stage's generated cases.
fn cases(exercise: &Exercise, marks: &Marks, lang: Lang) -> Result<Table, Failure> {
    let mut committed = exercise.cases(lang)?;
    committed.retain(|case| case.check.kind == Kind::Case);
    let purpose = |case: &CaseMark| match committed.iter().find(|it| it.check.name == case.name) {
        Some(known) => Some(known.purpose.as_str()),
        // A folder does not say what its cases are for.
        None if exercise.folder().is_some() => Some(""),
        None => case
            .name
            .starts_with(ProblemFolder::EXTRA_CASE)
            .then_some(""),
    };
    let mut rows = Vec::new();
    for stage in &marks.stages {
        let mut generated = Vec::new();
        for case in &stage.cases {
            let verdict = Span::result(case.verdict.is_right(), label(case.verdict, lang));
            match purpose(case) {
                Some(purpose) => rows.push(runs::row(&case.name, purpose, case.cpu, verdict)),
                None => generated.push(case),
            }
        }
        rows.extend((!generated.is_empty()).then(|| summed_up(stage, &generated, lang)));
    }
    Ok(runs::table(
        lang.pick("What it checks", "测试内容"),
        rows,
        lang,
    ))
}

fn summed_up(stage: &StageMark, cases: &[&CaseMark], lang: Lang) -> Vec<Cell> {
    let (level, count) = (stage.level.label(lang), cases.len());
    let purpose = text!(
        "Generated inputs of the {level} stage: {count}",
        "{level}档自动生成的 {count} 组数据",
    );
    let labels = || cases.iter().map(|case| label(case.verdict, lang));
    let tally = |label| {
        let count = labels().filter(|&it| it == label).count();
        text!("{label}: {count}", "{label} {count} 组").render(lang)
    };
    let tallies = labels().unique().map(tally).join(lang.pick(", ", "，"));
    let result = Span::result(cases.iter().all(|it| it.verdict.is_right()), tallies);
    let name = format!("{}-*", stage.level.label(Lang::En));
    let longest = cases.iter().filter_map(|case| case.cpu).max();
    runs::row(&name, &purpose.render(lang), longest, result)
}

fn remark(remark: &Remark, lang: Lang) -> Block {
    let whole = |line: &lab_judge::Line| match &line.marked {
        Some((item, rest)) => format!("{}{item}{rest}\n", line.start),
        None => format!("{}\n", line.start),
    };
    match remark {
        Remark::Advice(words) | Remark::Fact(words) => Block::text(words.replace('\n', " ")),
        Remark::Picture(picture) => {
            let title = lang.pick(
                "The program's structure at that moment",
                "此时程序中的数据结构",
            );
            Block::Figure(Figure::drawn(title, &draw_views(&picture.views)))
        }
        Remark::Panes(all) => {
            let panes = all.iter().map(|it| {
                pane(
                    &it.label,
                    &String::from_iter(it.lines.iter().map(whole)),
                    lang,
                )
            });
            Block::Listing(Listing {
                caption: Vec::new(),
                panes: panes.collect(),
            })
        }
    }
}
