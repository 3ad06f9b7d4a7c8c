//! The chapter on a problem's own solution, made without prose: from its statement, its source and
//! its runs. A section that would have nothing in it is left out.

use itertools::Itertools;
use lab_course::{Exercise, Failure, Part, ProblemFolder, StoredCase};
use lab_judge::{Attempt, Exposure, Source};
use lab_kit::{Lang, text};

use super::{Draft, Examined, frame, mistakes, program, runs};
use crate::document::{Block, Span};

/// How many runs are shown with their input and output.
const MOST_SHOWN: usize = 3;

pub(super) fn draft(
    exercise: Exercise,
    examined: &Examined,
    books: &[String],
    lang: Lang,
) -> Result<Draft, Failure> {
    let mut sections = vec![
        (Part::Requirements, program::assignment(&exercise, lang)?),
        (Part::Analysis, known_mistakes(&examined.exposures, lang)),
    ];
    let (failed, total) = (examined.failures().count(), examined.runs.len());
    let tally = examined.source.as_ref().map(|_| (failed, total));
    if let Some(source) = &examined.source {
        sections.extend([
            (
                Part::Outline,
                Vec::from_iter(program::modules(source, lang)),
            ),
            (Part::Usage, runs::usage(source, &examined.runs, lang)),
            (Part::Results, results(&exercise, examined, lang)?),
        ]);
    }
    let (sentence, result) = match tally {
        Some(tally) => (
            frame::tally(tally, lang),
            Span::result(failed == 0, format!("{} / {total}", total - failed)),
        ),
        None => (
            Span::plain(lang.pick(
                "It has no solution that could be built, so no test was run.",
                "本题没有可以编译的参考程序，因此未运行测试。",
            )),
            Span::plain(lang.pick("not run", "未运行")),
        ),
    };
    Ok(Draft {
        opening: vec![program::opening(&exercise, books, sentence, lang)],
        sections,
        source: examined.source.iter().flat_map(listings).collect(),
        result,
        tally,
        warnings: Vec::new(),
        exercise,
    })
}

fn listings(source: &Source) -> impl Iterator<Item = Block> {
    let listing = |(name, text)| program::listing(name, text, source.language());
    source.texts().map(listing)
}

fn known_mistakes(exposures: &[Exposure], lang: Lang) -> Vec<Block> {
    if exposures.is_empty() {
        return Vec::new();
    }
    let introduction = lang.pick(
        "The problem comes with wrong solutions. Each was run to find a small input on which it fails.",
        "本题附有若干错误的解法。逐一运行这些程序，找出使其出错的较小输入，结果如下。",
    );
    vec![
        Block::text(introduction),
        mistakes::catalogue(exposures, lang),
    ]
}

fn results(exercise: &Exercise, examined: &Examined, lang: Lang) -> Result<Vec<Block>, Failure> {
    let stored = exercise.folder().map(ProblemFolder::cases).transpose()?;
    let stored = stored.unwrap_or_default();
    let case_of = |run: &Attempt| stored.iter().find(|it| it.name == run.question.name);
    let is_answered = |run: &Attempt| case_of(run).is_some_and(|it| it.answer.is_some());

    let mut introduction = lang
        .pick(
            "The solution was run on each of these cases when this report was made. Times are CPU times.",
            "生成本报告时，参考程序在下列各测试用例上实际运行。表中用时为处理器时间。",
        )
        .to_owned();
    if !examined.runs.iter().all(is_answered) {
        introduction += lang.pick(
            " Where the answer comes from the solution itself, passing does not show that the answer is right.",
            "答案由参考程序自己生成的用例，即使通过也不能说明答案正确。",
        );
    }
    let row = |run: &Attempt| {
        let origin = match is_answered(run) {
            true => lang.pick("the problem", "题目给定"),
            false => lang.pick("the solution", "参考程序生成"),
        };
        runs::row(
            &run.question.name,
            origin,
            Some(run.run.cpu),
            runs::verdict(run.verdict, lang),
        )
    };
    let about = lang.pick("Answer from", "答案来源");
    let table = runs::table(about, examined.runs.iter().map(row).collect(), lang);
    let mut blocks = vec![Block::text(introduction), Block::Table(table)];

    let is_public = |run: &&Attempt| case_of(run).is_some_and(|it: &StoredCase| it.is_public);
    let shown = examined
        .failures()
        .chain(examined.runs.iter().filter(is_public));
    for run in shown.unique_by(|it| &it.question.name).take(MOST_SHOWN) {
        let name = &run.question.name;
        let title = text!("The case {name}", "测试用例 {name}").render(lang);
        blocks.push(runs::run(&title, run, lang));
    }
    Ok(blocks)
}
