//! The chapter on a student's program. Its text comes from the student's notes or the assignment.
//! Where the student has written nothing, a gap is marked.

mod results;

use itertools::Itertools;
use lab_course::{Exercise, Failure, Language, Part, quoted};
use lab_judge::{Given, Outcome, Source};
use lab_kit::{Lang, text};

use super::expected::Illustrator;
use super::{Attempted, Draft, Expected, Request, program};
use crate::document::{Block, Listing, Span};

pub(super) fn draft(
    exercise: Exercise,
    expected: &Expected,
    mut work: Attempted,
    request: Request,
) -> Result<Draft, Failure> {
    let lang = request.lang;
    let illustrator = Illustrator::new(&exercise, expected, true, lang)?;
    let mut notes = std::mem::take(&mut work.notes);
    let mut sections = Vec::new();
    for part in Part::OF_A_TOPIC
        .into_iter()
        .filter(|part| request.rules.parts.contains(part))
    {
        let mut blocks = match part {
            Part::Requirements => requirements(&exercise, &work, lang)?,
            Part::Usage => usage(&exercise, &work, lang)?,
            Part::Results => results::all(&exercise, &work, request)?,
            Part::Summary => vec![Block::Subheading(exercise.title(lang).to_owned())],
            _ => Vec::new(),
        };
        blocks.extend(match part {
            Part::Requirements | Part::Usage | Part::Results => notes.take(Some(&part)),
            _ => notes.take_or_gap(&part, lang),
        });
        match part {
            Part::Outline => blocks.extend(
                work.source
                    .iter()
                    .filter_map(|it| program::modules(it, lang)),
            ),
            Part::Details => blocks.extend(illustrator.traces()),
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
        warnings: notes.warnings(lang).collect(),
        exercise,
    })
}

fn opening(exercise: &Exercise, work: &Attempted, result: Span, lang: Lang) -> Block {
    let teaches = exercise.teaches(lang);
    let mut words = text!("Subject: {teaches}. ", "本题的知识点为{teaches}。").render(lang);
    if let Outcome::Marked(marks) = &work.graded.outcome {
        let (language, compiler) = (marks.language.name(), &marks.compiler);
        words += &text!(
            "The program is in {language}, and was tested with {compiler}. ",
            "程序用 {language} 编写，测试环境为 {compiler}。",
        )
        .render(lang);
    }
    words += lang.pick("Result: ", "评测结果：");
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
        blocks.push(results::run(
            lang.pick("The assignment's example", "题目中的样例"),
            example,
            lang,
        ));
    }
    Ok(blocks)
}

fn usage(exercise: &Exercise, work: &Attempted, lang: Lang) -> Result<Vec<Block>, Failure> {
    let Some(source) = &work.source else {
        return Ok(vec![no_program(lang)]);
    };
    let introduction = lang.pick(
        "Run these commands in the program's folder. It then reads one problem from the keyboard, \
         in the form that the assignment gives, and prints the answer.",
        "在程序所在的文件夹中执行下列命令，再按题目规定的格式从键盘输入一组数据，程序即输出结果。",
    );
    let mut blocks = vec![
        Block::text(introduction),
        Block::Listing(Listing::text(&commands(source))),
    ];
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

fn commands(source: &Source) -> String {
    let names = source.texts().map(|(name, _)| name).collect_vec();
    let is_header = |name: &&&str| {
        [".h", ".hpp"]
            .iter()
            .any(|end| name.to_lowercase().ends_with(end))
    };
    let files = names
        .iter()
        .filter(|name| !is_header(name))
        .map(|name| quoted(name))
        .join(" ");
    let entry = quoted(names[0]);
    match source.language() {
        Language::C => format!("gcc {files} -o main\n./main"),
        Language::Cpp => format!("g++ {files} -o main\n./main"),
        Language::Java => {
            let class = quoted(
                &names[0]
                    .trim_start_matches("src/")
                    .trim_end_matches(".java")
                    .replace('/', "."),
            );
            format!("javac -encoding UTF-8 -d . {files}\njava {class}")
        }
        Language::Python => format!("python {entry}"),
        Language::Rust if names[0].starts_with("src/") => "cargo run -q".to_owned(),
        Language::Rust => format!("rustc --edition 2024 {entry} -o main\n./main"),
    }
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
