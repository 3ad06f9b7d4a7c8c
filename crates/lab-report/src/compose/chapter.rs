//! One exercise's chapter: its prose, with code and runs filled in.

use std::slice;

use itertools::Itertools;
use lab_course::TextFile;
use lab_kit::cli::Failure;
use lab_kit::{Lang, Text, text};

use super::captions::Captions;
use super::{Tested, results, tally};
use crate::document::{Block, Listing, Section, Span, Style};
use crate::excerpt::excerpt;
use crate::prose::{self, Part, Piece};

const USAGE: &str = "usage";
const RESULTS: &str = "results";

/// The `##` headings of a chapter's prose, each with the end of its link. The last part goes to
/// the report's summary.
const PARTS: [(&str, Text); 7] = [
    ("requirements", Text::new("Requirements", "需求分析")),
    ("outline", Text::new("Outline design", "概要设计")),
    ("details", Text::new("Detailed design", "详细设计")),
    ("analysis", Text::new("Analysis", "调试分析")),
    (USAGE, Text::new("How to use it", "用户使用说明")),
    (RESULTS, Text::new("Test results", "测试结果")),
    ("summary", Text::new("Summary", "总结")),
];

/// The chapter, and its share of the report's summary.
pub(super) fn chapter(
    number: usize,
    tested: &Tested,
    references: &[String],
    lang: Lang,
) -> Result<(Section, Vec<Block>), Failure> {
    let exercise = &tested.exercise;
    let mut chapter = Chapter {
        tested,
        lang,
        captions: Captions::new(number, lang),
    };
    let prose = exercise.prose(lang)?;
    let mut sections = chapter
        .sections(number, &prose)
        .map_err(|failure| failure.in_file(&prose.path))?;
    let summary = sections.pop().expect("the summary is the last part");
    let section = Section {
        id: exercise.name().to_owned(),
        number: number.to_string(),
        title: exercise.title(lang).to_owned(),
        blocks: vec![chapter.opening(references)],
        sections,
    };
    Ok((section, summary.blocks))
}

struct Chapter<'a> {
    tested: &'a Tested,
    lang: Lang,
    captions: Captions,
}

impl Chapter<'_> {
    fn opening(&self, all_references: &[String]) -> Block {
        let (exercise, lang) = (&self.tested.exercise, self.lang);
        let cited = all_references
            .iter()
            .positions(|book| exercise.references().contains(book));
        let cited = cited.map(|index| index + 1).join(",");
        let teaches = exercise.teaches(lang);
        let mut spans = vec![
            Span::plain(lang.pick("Program: ", "本章的程序是 ")),
            Span::new(Style::Code, exercise.name()),
            Span::plain(text!(". Subject: {teaches}", "，知识点为{teaches}").render(lang)),
        ];
        if !cited.is_empty() {
            spans.push(Span::new(Style::Citation, format!("[{cited}]")));
        }
        spans.push(Span::plain(lang.pick(". ", "。")));
        spans.push(tally(slice::from_ref(self.tested), lang));
        Block::Paragraph(spans)
    }

    fn sections(&mut self, chapter: usize, prose: &TextFile) -> Result<Vec<Section>, Failure> {
        let parts = prose::parse(&prose.text)?;
        let headings = PARTS.map(|(_, heading)| *heading.get(self.lang));
        if !parts.iter().map(|part| &part.heading).eq(headings) {
            let headings = headings.join(self.lang.pick(", ", "、"));
            return Err(text!(
                "the text must start with a `##` heading, and these must be: {headings}",
                "正文须以二级标题开头，各二级标题应依次为：{headings}"
            )
            .into());
        }

        let mut sections = Vec::new();
        for (Part { heading, pieces }, (key, _)) in parts.into_iter().zip(PARTS) {
            // Two sections begin with what is the same for every exercise.
            let mut blocks = match key {
                USAGE => self.usage()?,
                RESULTS => results::overview(self.tested, &mut self.captions, self.lang),
                _ => Vec::new(),
            };
            blocks.extend(self.fill_in(pieces)?);
            sections.push(Section {
                id: format!("{}-{key}", self.tested.exercise.name()),
                number: format!("{chapter}.{}", sections.len() + 1),
                title: heading,
                blocks,
                sections: Vec::new(),
            });
        }
        Ok(sections)
    }

    fn fill_in(&mut self, pieces: Vec<Piece>) -> Result<Vec<Block>, Failure> {
        let mut blocks = Vec::new();
        let mut pieces = pieces.into_iter();
        while let Some(piece) = pieces.next() {
            let directive = match piece {
                Piece::Directive(directive) => directive,
                Piece::Block(block) => {
                    blocks.push(block);
                    continue;
                }
            };
            match &directive.split_whitespace().collect_vec()[..] {
                ["assignment"] => blocks.extend(self.assignment()?),
                ["code", file, names @ ..] if !names.is_empty() => {
                    blocks.push(self.code(file, names)?);
                }
                ["run", id] => blocks.push(self.run(id)?),
                ["table", title @ ..] => blocks.push(self.table(&title.join(" "), pieces.next())?),
                _ => {
                    return Err(Failure::from(text!(
                        "cannot follow `{directive}`; use `assignment`, `code FILE ITEM...`, `run FOLDER/NAME` or `table TITLE`, with a blank line on each side",
                        "无法识别“{directive}”；可用的写法有 assignment、code 文件名 定义名、run 目录/用例名、table 表题，且前后都须空一行",
                    )));
                }
            }
        }
        Ok(blocks)
    }

    /// The assignment up to its example, which the report shows from a real run instead.
    fn assignment(&self) -> Result<Vec<Block>, Failure> {
        let file = self.tested.exercise.assignment(self.lang)?;
        let parts = prose::parse(&file.text).map_err(|failure| failure.in_file(&file.path))?;
        let example = self.lang.pick("Example", "样例");
        let mut blocks = Vec::new();
        let parts = parts.into_iter().skip_while(|part| part.heading.is_empty());
        for part in parts.take_while(|part| part.heading != example) {
            blocks.push(Block::Subheading(part.heading));
            blocks.extend(part.pieces.into_iter().filter_map(|piece| match piece {
                Piece::Block(block) => Some(block),
                Piece::Directive(_) => None,
            }));
        }
        Ok(blocks)
    }

    fn table(&mut self, title: &str, next: Option<Piece>) -> Result<Block, Failure> {
        let Some(Piece::Block(Block::Table(mut table))) = next else {
            return Err(text!(
                "no table follows `table {title}`",
                "“table {title}”之后没有表格"
            )
            .into());
        };
        table.caption = self.captions.table(title);
        Ok(Block::Table(table))
    }

    fn code(&mut self, file: &str, names: &[&str]) -> Result<Block, Failure> {
        let source = self.tested.exercise.source(file)?;
        let lines =
            excerpt(&source.text, names).map_err(|failure| failure.in_file(&source.path))?;
        let names = names.join(self.lang.pick(", ", "、"));
        let title = text!("{names} (src/{file})", "{names}（src/{file}）").render(self.lang);
        let caption = self.captions.listing(&title);
        Ok(Block::Listing(Listing::rust(&caption, lines)))
    }

    fn run(&mut self, id: &str) -> Result<Block, Failure> {
        let mut all = self.tested.results.iter();
        let Some(result) = all.find(|result| result.case.check.id() == id) else {
            return Err(text!(
                "there is no input tests/{id}.in",
                "找不到输入文件 tests/{id}.in"
            )
            .into());
        };
        let name = self.tested.exercise.name();
        Ok(results::run(name, result, &mut self.captions, self.lang))
    }

    fn usage(&mut self) -> Result<Vec<Block>, Failure> {
        let (name, lang) = (self.tested.exercise.name(), self.lang);
        let introduction = lang.pick(
            "The program reads one problem from standard input and prints the answer. In the project's \
             folder, the first command below waits for you to type an input, and the second solves a random one. \
             The third shows the structure step by step, and the fourth starts the interactive program.",
            "程序从标准输入读入一组数据，并输出结果。在项目目录下，执行下面的第一条命令可从键盘输入数据，\
             执行第二条命令则随机生成一组数据并求解。第三条命令逐步显示数据结构的变化，第四条命令启动交互式程序。",
        );
        let run = format!("cargo run -q -p {name}");
        let commands = format!("{run}\n{run} -- sample | {run}\n{run} -- trace\n{run} -- play");
        Ok(vec![
            Block::Paragraph(vec![Span::plain(introduction)]),
            Block::Listing(Listing::text(&commands)),
            self.run("commands/help")?,
        ])
    }
}
