//! How a student's program did.

use lab_course::{Exercise, Failure, ProblemFolder};
use lab_judge::{CaseMark, Graded, Marks, Outcome, Remark, StageMark, Verdict};
use lab_kit::suite::Kind;
use lab_kit::{Lang, text};

use crate::compose::panes::pane;
use crate::compose::{Attempted, Request, runs};
use crate::document::{Block, Figure, Listing, Span, Table};
use crate::figures::draw_views;

pub(super) fn score(graded: &Graded, lang: Lang) -> Span {
    let (verdict, max) = (graded.verdict(), Graded::MAX);
    let label = verdict.label(lang);
    let words = match graded.score() {
        Some(score) => text!("{score} / {max}, {label}", "{score} / {max}，{label}").render(lang),
        None => label.to_owned(),
    };
    Span::result(verdict == Verdict::Accepted, words)
}

pub(super) fn all(
    exercise: &Exercise,
    work: &Attempted,
    Request { lang, id, .. }: Request,
) -> Result<Vec<Block>, Failure> {
    let mut blocks = Vec::new();
    if let Outcome::Marked(marks) = &work.graded.outcome {
        blocks.push(Block::text(lang.pick(
            "The program was run on each of these cases when this report was made, and its output \
             was compared with the right answer. Times are CPU times.",
            "生成本报告时，程序在下列各测试用例上实际运行，并将输出与正确答案比对。表中用时为处理器时间。",
        )));
        blocks.extend([stages(marks, lang), cases(exercise, marks, lang)?].map(Block::Table));
    }
    let remarks = work.graded.remarks(lang);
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
        for (number, attempt) in (1..).zip(extra) {
            blocks.push(runs::run(
                &text!("Input {number}", "第 {number} 组数据").render(lang),
                attempt,
                lang,
            ));
        }
    }
    Ok(blocks)
}

fn stages(marks: &Marks, lang: Lang) -> Table {
    let header = [
        lang.pick("Stage", "档次"),
        lang.pick("Cases passed", "通过的用例"),
        lang.pick("Points", "得分"),
    ];
    let row = |StageMark {
                   level,
                   score,
                   max,
                   cases,
               }: &StageMark| {
        let passed = cases
            .iter()
            .filter(|it| it.verdict == Verdict::Accepted)
            .count();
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

fn cases(exercise: &Exercise, marks: &Marks, lang: Lang) -> Result<Table, Failure> {
    let mut committed = exercise.cases(lang)?;
    committed.retain(|case| case.check.kind == Kind::Case);
    let row = |case: &CaseMark| {
        let purpose = match committed.iter().find(|it| it.check.name == case.name) {
            Some(known) => &known.purpose,
            // A folder does not say what its cases are for.
            None if exercise.folder().is_some()
                || case.name.starts_with(ProblemFolder::EXTRA_CASE) =>
            {
                ""
            }
            None => lang.pick("A generated input", "随机生成的输入"),
        };
        runs::row(
            &case.name,
            purpose,
            case.cpu,
            runs::verdict(case.verdict, lang),
        )
    };
    let about = lang.pick("What it checks", "测试内容");
    Ok(runs::table(about, marks.cases().map(row).collect(), lang))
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
