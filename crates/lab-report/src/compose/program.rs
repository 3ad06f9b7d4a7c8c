//! The parts that every chapter shows: the assignment, the diagram, the game and the source.

use itertools::Itertools;
use lab_course::{Case, Exercise, Failure, Language, ProblemFolder};
use lab_judge::Source;
use lab_kit::{Lang, Text, text};

use crate::document::{Block, Figure, Listing, Span, Style};
use crate::notes::picture;
use crate::{figures, highlight, prose};

/// The first paragraph on a reference solution. It cites the exercise's own among the `books`.
pub(super) fn opening(exercise: &Exercise, books: &[String], result: Span, lang: Lang) -> Block {
    let cited = books
        .iter()
        .positions(|book| exercise.references().contains(book));
    let cited = cited.map(|index| index + 1).join(",");
    let label = match exercise.folder() {
        Some(_) => lang.pick("Problem: ", "本章的题目是 "),
        None => lang.pick("Program: ", "本章的程序是 "),
    };
    let mut spans = vec![Span::plain(label), Span::new(Style::Code, exercise.name())];
    let teaches = exercise.teaches(lang);
    if !teaches.is_empty() {
        spans.push(Span::plain(
            text!(". Subject: {teaches}", "，知识点为{teaches}").render(lang),
        ));
    }
    if !cited.is_empty() {
        spans.push(Span::new(Style::Citation, format!("[{cited}]")));
    }
    spans.extend([Span::plain(lang.pick(". ", "。")), result]);
    Block::Paragraph(spans)
}

/// A folder's whole statement. A topic's ends before its example, which the report shows from a
/// real run instead.
pub(super) fn assignment(exercise: &Exercise, lang: Lang) -> Result<Vec<Block>, Failure> {
    let mut blocks = whole_assignment(exercise, lang)?;
    let example = Block::Subheading(lang.pick("Example", "样例").to_owned());
    let end = blocks.iter().position(|block| *block == example);
    if let Some(end) = end.filter(|_| exercise.folder().is_none()) {
        blocks.truncate(end);
    }
    Ok(blocks)
}

/// All of the statement that is handed out.
pub(super) fn whole_assignment(exercise: &Exercise, lang: Lang) -> Result<Vec<Block>, Failure> {
    let path = exercise.assignment(lang)?.path;
    let markdown = exercise.standalone_assignment(lang)?;
    if let Some(folder) = exercise.folder() {
        return statement(folder, &markdown, lang).map_err(|why| why.in_file(&path));
    }
    let passages = prose::parse(&markdown, lang, None).map_err(|why| why.in_file(&path))?;
    let mut blocks = Vec::new();
    for passage in passages.into_iter().skip_while(|it| it.is_title) {
        blocks.push(Block::Subheading(passage.heading));
        blocks.extend(passage.blocks);
    }
    Ok(blocks)
}

fn statement(folder: &ProblemFolder, markdown: &str, lang: Lang) -> Result<Vec<Block>, Failure> {
    let pictures = folder.pictures()?;
    let picture = |path: &str, caption: &str| {
        let found = pictures
            .iter()
            .find(|(own, _)| *own == path.trim_start_matches("./"));
        let missing = Text::new("is not in the problem's folder", "不在题目的文件夹中");
        let caption = match caption {
            "" => lang.pick("A picture from the statement", "题目中的插图"),
            _ => caption,
        };
        match found
            .ok_or(missing)
            .and_then(|(_, bytes)| picture::figure(bytes.to_vec(), caption))
        {
            Ok(figure) => Block::Figure(figure),
            Err(Text { en, zh }) => {
                Block::gap(text!("The picture {path} {en}.", "图片 {path} {zh}。").render(lang))
            }
        }
    };
    let mut blocks = Vec::new();
    for (index, passage) in prose::parse_statement(markdown, lang, &picture)?
        .into_iter()
        .enumerate()
    {
        // The chapter has the title already.
        if !(index == 0 && passage.is_title || passage.heading.is_empty()) {
            blocks.push(Block::Subheading(passage.heading));
        }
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
