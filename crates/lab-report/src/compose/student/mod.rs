//! The chapter on a student's program. Its text comes from the student's notes or the assignment.
//! Where the student has written nothing, a gap is marked.

mod design;
mod results;

use itertools::Itertools;
use lab_course::{Exercise, Failure, Part, shorten};
use lab_judge::{Given, Outcome, Source, Step, Steps};
use lab_kit::{Lang, text};

use super::expected::Illustrator;
use super::{Attempted, Draft, Expected, Request, program, runs};
use crate::document::{Block, Player, Span, printable};
use crate::figures::draw_views;

const LONGEST_INPUT_IN_A_TITLE: usize = 80;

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
            Part::Usage => usage(&exercise, &work, lang)?,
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
                blocks.extend(
                    work.source
                        .iter()
                        .filter_map(|it| program::modules(it, lang)),
                );
                blocks.append(&mut design.outline);
            }
            Part::Details => {
                blocks.append(&mut design.details);
                blocks.extend(illustrator.traces());
                blocks.extend(work.steps.iter().map(|it| own_steps(it, lang)));
            }
            Part::Analysis => {
                blocks.extend(illustrator.growth().into_iter().chain(illustrator.survey()));
            }
            _ => {}
        }
        sections.push((part, blocks));
    }
    let result = results::score(&work.graded, lang);
    let mut opening = vec![opening(&exercise, &work, result.clone(), lang)];
    opening.extend(notes.take(None));
    Ok(Draft {
        opening,
        sections,
        source: source(&exercise, work.source.as_ref(), lang)?,
        result,
        tally: None,
        warnings: notes.warnings(lang).chain(design.warnings).collect(),
        exercise,
    })
}

fn own_steps((input, steps): &(String, Steps), lang: Lang) -> Block {
    let input = shorten(&input.trim().lines().join(" / "), LONGEST_INPUT_IN_A_TITLE);
    let title = text!(
        "This program's own structure, step by step, on the input {input}",
        "逐步演示本程序自己的数据结构（输入为 {input}）"
    );
    let frame = |step: &Step| (step.caption.clone(), draw_views(&step.views).svg());
    let mut frames = steps.all.iter().map(frame).collect_vec();
    if let (Some((caption, _)), Some(notice)) = (frames.last_mut(), &steps.notice) {
        *caption += &text!(" ({notice})", "（{notice}）").render(lang);
    }
    Block::Player(Player::new(&title.render(lang), frames, lang))
}

fn opening(exercise: &Exercise, work: &Attempted, result: Span, lang: Lang) -> Block {
    let teaches = exercise.teaches(lang);
    let mut words = match teaches {
        "" => String::new(),
        _ => text!("Subject: {teaches}. ", "本题的知识点为{teaches}。").render(lang),
    };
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
        result,
        Span::plain(lang.pick(".", "。")),
    ])
}

fn requirements(exercise: &Exercise, work: &Attempted, lang: Lang) -> Result<Vec<Block>, Failure> {
    let mut blocks = program::assignment(exercise, lang)?;
    if let Some(example) = work.runs.first() {
        blocks.push(Block::Subheading(
            lang.pick("Test data", "测试数据").to_owned(),
        ));
        let name = &example.question.name;
        let title = match exercise.folder() {
            Some(_) => text!("The case {name}", "测试用例 {name}").render(lang),
            None => lang
                .pick("The assignment's example", "题目中的样例")
                .to_owned(),
        };
        blocks.push(runs::run(&title, example, lang));
    }
    Ok(blocks)
}

fn usage(exercise: &Exercise, work: &Attempted, lang: Lang) -> Result<Vec<Block>, Failure> {
    let Some(source) = &work.source else {
        return Ok(vec![no_program(lang)]);
    };
    let mut blocks = runs::usage(source, &work.runs, lang);
    if let Some(screen) = &work.game {
        blocks.push(program::game(
            exercise,
            &exercise.pictured_game(lang)?,
            screen,
            lang,
        ));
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
