//! The chapter on a student's program. Its text comes from the student's notes or the assignment.
//! Where the student has written nothing, a gap is marked.

mod cost;
mod design;
mod function;
mod results;
mod screens;
mod structure;
mod types;
mod usage;

use itertools::Itertools;
use lab_course::{Exercise, Failure, Part};
use lab_judge::{Given, Question, Source};
use lab_kit::{Lang, text};

use super::expected::Illustrator;
use super::panes::pane;
use super::{Attempted, Draft, Expected, OwnRun, Request, program, runs};
use crate::document::{Block, Listing, Piece, Span, printable};

pub(super) fn draft(
    exercise: Exercise,
    expected: Option<&Expected>,
    mut work: Attempted,
    request: Request,
) -> Result<Draft, Failure> {
    let lang = request.lang;
    let illustrator = Illustrator::new(&exercise, expected, true, lang)?;
    let mut notes = std::mem::take(&mut work.notes);
    let mut design = design::Design::of(&exercise, work.source.as_ref(), lang)?;
    let mut sections = Vec::new();
    for part in Part::OF_A_TOPIC
        .into_iter()
        .filter(|part| request.rules.parts.contains(part))
    {
        let mut blocks = match part {
            Part::Requirements => requirements(&exercise, &work, lang)?,
            Part::Usage if !notes.lacks(&part) => Vec::new(),
            Part::Usage => match &work.source {
                Some(source) => usage::instructions(source, &work, lang),
                None => vec![no_program(lang)],
            },
            Part::Results => results::all(&exercise, &work, request)?,
            Part::Summary => vec![Block::Subheading(printable(exercise.title(lang)))],
            _ => Vec::new(),
        };
        blocks.extend(match part {
            Part::Requirements | Part::Usage | Part::Results => notes.take(Some(&part)),
            _ => notes.take_or_gap(&part, lang),
        });
        match part {
            Part::Outline => {
                let modules = work
                    .source
                    .iter()
                    .filter_map(|it| program::modules(it, lang));
                blocks.extend(Piece::Calls.of(modules, lang));
                blocks.append(&mut design.outline);
            }
            Part::Details => {
                blocks.append(&mut design.details);
                let steps = work.steps.iter().flat_map(|it| structure::blocks(it, lang));
                blocks.extend(Piece::Structure.of(steps, lang));
                blocks.extend(illustrator.traces());
            }
            Part::Usage => blocks.extend(in_use(&exercise, &work, lang)?),
            Part::Analysis => {
                let cost = work.cost.iter().flat_map(|it| cost::blocks(it, lang));
                blocks.extend(Piece::Cost.of(cost, lang));
                blocks.extend(illustrator.growth().into_iter().chain(illustrator.survey()));
            }
            _ => {}
        }
        sections.push((part, blocks));
    }
    let teaches = exercise.teaches(lang);
    let subject = text!("Subject: {teaches}.", "本题的知识点为{teaches}。");
    let mut opening =
        Vec::from_iter((!teaches.is_empty()).then(|| Block::text(subject.render(lang))));
    opening.extend(notes.take(None));
    Ok(Draft {
        opening,
        sections,
        source: source(&exercise, work.source.as_ref(), lang)?,
        result: results::score(&work.graded, lang),
        tally: None,
        warnings: (work.warnings.iter().map(|it| it.message(lang).to_owned()))
            .chain(notes.warnings(lang))
            .chain(design.warnings)
            .collect(),
        exercise,
    })
}

fn requirements(exercise: &Exercise, work: &Attempted, lang: Lang) -> Result<Vec<Block>, Failure> {
    let mut blocks = program::assignment(exercise, lang)?;
    if let Some(OwnRun { attempt, .. }) = work.runs.first() {
        let question = &attempt.question;
        let mut panes = vec![pane(lang.pick("Input", "输入"), &question.input, lang)];
        panes.extend(runs::given_files(&question.files, lang));
        let label = lang.pick("The right output", "正确输出");
        panes.push(pane(label, &question.expected, lang));
        let caption = vec![Span::plain(example_title(exercise, question, lang))];
        let listing = Block::Listing(Listing { caption, panes });
        blocks.extend(Piece::TestData.of([listing], lang));
    }
    Ok(blocks)
}

fn example_title(exercise: &Exercise, Question { name, .. }: &Question, lang: Lang) -> String {
    match exercise.folder() {
        Some(_) => text!("The case {name}", "测试用例 {name}").render(lang),
        None => text!("The assignment's example", "题目中的样例").render(lang),
    }
}

/// Pictures of the program as it answers the example, and as it plays its game.
fn in_use(exercise: &Exercise, work: &Attempted, lang: Lang) -> Result<Vec<Block>, Failure> {
    let mut blocks = Vec::new();
    if let Some(example) = work.runs.first() {
        let title = example_title(exercise, &example.attempt.question, lang);
        let title = text!("{title}, as it is typed", "运行画面：{title}").render(lang);
        blocks = screens::run(exercise.name(), &title, example, lang);
    }
    if let Some(screen) = &work.game {
        let game = exercise.pictured_game(lang)?;
        blocks.push(program::game(exercise, &game, screen, lang));
    }
    Ok(blocks)
}

/// The files that the student has changed or added, and the names of the rest.
fn source(exercise: &Exercise, source: Option<&Source>, lang: Lang) -> Result<Vec<Block>, Failure> {
    let Some(source) = source else {
        return Ok(vec![no_program(lang)]);
    };
    let given = Given::starters_of(exercise)?;
    let own = given.own_files(source).collect_vec();
    let others = source.texts().filter(|file| !own.contains(file));
    let others = others.map(|(name, _)| name).join(lang.pick(", ", "、"));
    let note = text!(
        "Not printed, because they are tests or unchanged starter files: {others}.",
        "下列文件是测试，或由代码框架提供且未作改动，不再列出：{others}。",
    );
    let note = (!others.is_empty()).then(|| Block::text(note.render(lang)));
    let listings = own
        .iter()
        .map(|(name, text)| program::listing(name, text, source.language()));
    Ok(note.into_iter().chain(listings).collect())
}

fn no_program(lang: Lang) -> Block {
    Block::text(lang.pick(
        "There is no program that could be read.",
        "没有可以读取的程序。",
    ))
}
