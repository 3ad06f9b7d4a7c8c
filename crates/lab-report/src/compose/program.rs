//! The parts that every chapter shows: the assignment, the diagram, the game and the source.

use lab_course::{Case, Exercise, Failure, Language};
use lab_judge::Source;
use lab_kit::{Lang, text};

use crate::document::{Block, Figure, Listing};
use crate::{figures, highlight, prose};

/// The assignment up to its example, which the report shows from a real run instead.
pub(super) fn assignment(exercise: &Exercise, lang: Lang) -> Result<Vec<Block>, Failure> {
    let file = exercise.assignment(lang)?;
    let passages =
        prose::parse(&file.text, lang, None).map_err(|failure| failure.in_file(&file.path))?;
    let example = lang.pick("Example", "样例");
    let mut blocks = Vec::new();
    let passages = passages.into_iter().skip_while(|it| it.is_title);
    for passage in passages.take_while(|it| it.heading != example) {
        blocks.push(Block::Subheading(passage.heading));
        blocks.extend(passage.blocks);
    }
    Ok(blocks)
}

/// `None` if the program has only one part.
pub(super) fn modules(source: &Source, lang: Lang) -> Option<Block> {
    let outline = Some(source.outline()).filter(|outline| outline.names.len() > 1)?;
    let title = match outline.is_of_modules {
        true => lang.pick(
            "The modules, with arrows to the modules that they use",
            "模块的层次关系（箭头指向被调用的模块）",
        ),
        false => lang.pick("Which function calls which", "函数的调用关系"),
    };
    Some(Block::Figure(Figure::drawn(
        title,
        &figures::modules(&outline),
    )))
}

/// What a program printed when it was given the scripted game `case`.
pub(super) fn game(exercise: &Exercise, case: &Case, screen: &str, lang: Lang) -> Block {
    let command = format!("{} {}", exercise.name(), case.check.args.join(" "));
    let window = figures::terminal(&command, screen, lang);
    let purpose = &case.purpose;
    let title = text!(
        "The interactive program. {purpose}",
        "交互式程序的运行画面：{purpose}"
    );
    Block::Figure(Figure::drawn(&title.render(lang), &window))
}

pub(super) fn listing(path: &str, text: &str, language: Language) -> Block {
    let lines = highlight::lines(text, language);
    Block::Listing(Listing::source(path, language.code(), lines))
}
