//! The chapter on a reference solution: its prose, with code, runs and figures filled in.
//!
//! A paragraph such as `{{code ring.rs Ring}}` is a directive.

use itertools::Itertools;
use lab_course::{Exercise, Failure, Language, Part};
use lab_judge::{Judged, Source};
use lab_kit::{Lang, text};

use super::expected::Illustrator;
use super::{
    Draft, Expected, Request, Tested, frame, methods, mistakes, printed, program, results,
};
use crate::document::{Block, Listing, Span, Style, plain_text};
use crate::excerpt::excerpt;
use crate::prose;

pub(super) fn draft(
    exercise: Exercise,
    expected: Option<&Expected>,
    tested: &Tested,
    books: &[String],
    request: Request,
) -> Result<Draft, Failure> {
    let lang = request.lang;
    let chapter = Chapter {
        exercise: &exercise,
        illustrator: Illustrator::new(&exercise, expected, false, lang)?,
        tested,
        lang,
    };
    let prose = exercise.prose(lang)?;
    let sections = chapter
        .sections(&prose.text)
        .map_err(|why| why.in_file(&prose.path))?;
    let (passed, total) = (tested.passed(), tested.results.len());
    let tally = (total - passed, total);
    let files = exercise.sources()?.into_iter();
    let files = files.filter(|_| request.rules.parts.contains(&Part::Appendix));
    Ok(Draft {
        opening: vec![program::opening(
            &exercise,
            books,
            frame::tally(tally, lang),
            lang,
        )],
        sections,
        source: files
            .map(|file| program::listing(&file.path, &file.text, Language::Rust))
            .collect(),
        result: Span::result(passed == total, format!("{passed} / {total}")),
        tally: Some(tally),
        warnings: Vec::new(),
        exercise,
    })
}

struct Chapter<'a> {
    exercise: &'a Exercise,
    illustrator: Illustrator<'a>,
    tested: &'a Tested,
    lang: Lang,
}

impl Chapter<'_> {
    fn sections(&self, prose: &str) -> Result<Vec<(Part, Vec<Block>)>, Failure> {
        let (passages, parts) = (prose::parse(prose, self.lang, None)?, Part::OF_A_TOPIC);
        let mut headings = parts.iter().map(|part| part.heading(self.lang));
        if !passages.iter().map(|it| &it.heading).eq(headings.clone()) {
            let headings = headings.join(self.lang.pick(", ", "、"));
            return Err(text!(
                "the text must start with a `##` heading, and these must be: {headings}",
                "正文须以二级标题开头，各二级标题应依次为：{headings}"
            )
            .into());
        }

        let mut sections = Vec::new();
        for (passage, part) in passages.into_iter().zip(Part::OF_A_TOPIC) {
            // Two sections begin with content that is the same for every exercise.
            let mut blocks = match part {
                Part::Usage => self.usage()?,
                Part::Results => results::overview(self.exercise.name(), self.tested, self.lang),
                _ => Vec::new(),
            };
            blocks.extend(self.fill_in(passage.blocks)?);
            sections.push((part, blocks));
        }
        Ok(sections)
    }

    fn fill_in(&self, written: Vec<Block>) -> Result<Vec<Block>, Failure> {
        let (exercise, lang) = (self.exercise, self.lang);
        let mut blocks = Vec::new();
        let mut written = written.into_iter();
        while let Some(block) = written.next() {
            let Some(directive) = directive(&block) else {
                blocks.push(block);
                continue;
            };
            match &directive.split_whitespace().collect_vec()[..] {
                ["assignment"] => blocks.extend(program::assignment(exercise, lang)?),
                ["code", file, names @ ..] if !names.is_empty() => {
                    blocks.push(self.code(file, names)?);
                }
                ["run", id] => blocks.push(self.run(id)?),
                ["table", title @ ..] => blocks.push(titled(&title.join(" "), written.next())?),
                ["trace", id] => blocks.extend(self.illustrator.trace(id)?),
                ["modules"] => blocks.extend(program::modules(&Source::reference(exercise)?, lang)),
                ["growth"] => blocks.extend(self.illustrator.growth()),
                ["survey"] => blocks.extend(self.illustrator.survey()),
                ["methods"] => blocks.extend(or_gap(
                    methods::comparison(exercise.name(), self.tested, lang),
                    lang,
                )),
                ["mistakes"] => blocks.extend(mistakes::table(&self.tested.exposures, lang)),
                ["game"] => {
                    let game = self.result(&format!("games/{}", exercise.figures()?.game))?;
                    blocks.push(program::game(exercise, &game.case, game.actual(), lang));
                }
                [id] if let Some(json) = self.tested.printed.get(*id) => {
                    let figure = json.as_deref().map(printed::blocks).transpose();
                    let figure = figure.map_err(|why| printed::malformed(id, &why))?;
                    blocks.extend(or_gap(figure, lang));
                }
                _ => {
                    return Err(Failure::from(text!(
                        "cannot understand `{directive}`; docs/topics.md lists the directives, \
                         and each needs a blank line on both sides",
                        "无法识别“{directive}”；可用的写法见 docs/topics.zh-CN.md，且前后都须空一行",
                    )));
                }
            }
        }
        Ok(blocks)
    }

    fn code(&self, file: &str, names: &[&str]) -> Result<Block, Failure> {
        let source = self.exercise.source(file)?;
        let lines =
            excerpt(&source.text, names).map_err(|failure| failure.in_file(&source.path))?;
        let names = names.join(self.lang.pick(", ", "、"));
        let title = text!("{names} (src/{file})", "{names}（src/{file}）").render(self.lang);
        Ok(Block::Listing(Listing::source(&title, "rust", lines)))
    }

    fn result(&self, id: &str) -> Result<&Judged, Failure> {
        let found = self
            .tested
            .results
            .iter()
            .find(|it| it.case.check.id() == id);
        found.ok_or_else(|| {
            text!(
                "there is no input tests/{id}.in",
                "找不到输入文件 tests/{id}.in"
            )
            .into()
        })
    }

    fn run(&self, id: &str) -> Result<Block, Failure> {
        Ok(results::run(
            self.exercise.name(),
            self.result(id)?,
            self.lang,
        ))
    }

    fn usage(&self) -> Result<Vec<Block>, Failure> {
        let (name, lang) = (self.exercise.name(), self.lang);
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
            Block::text(introduction),
            Block::Listing(Listing::text(&commands)),
            self.run("commands/help")?,
        ])
    }
}

/// The text between the braces. A directive that shares its paragraph with other text keeps its
/// braces, and so is refused.
fn directive(block: &Block) -> Option<String> {
    let Block::Paragraph(spans) = block else {
        return None;
    };
    let has_braces = |span: &Span| span.style == Style::Plain && span.text.contains("{{");
    let text = spans.iter().any(has_braces).then(|| plain_text(spans))?;
    let inside = text
        .strip_prefix("{{")
        .and_then(|rest| rest.strip_suffix("}}"));
    Some(inside.unwrap_or(&text).to_owned())
}

fn or_gap(blocks: Option<Vec<Block>>, lang: Lang) -> Vec<Block> {
    let why = lang.pick(
        "A table or figure is missing here, because the program failed or course/figures.toml does not ask for its runs.",
        "程序运行失败，或 course/figures.toml 中缺少相应的设置，此处的图表未能生成。",
    );
    blocks.unwrap_or_else(|| vec![Block::gap(why)])
}

fn titled(title: &str, next: Option<Block>) -> Result<Block, Failure> {
    let Some(Block::Table(mut table)) = next else {
        return Err(text!(
            "no table follows `table {title}`",
            "“table {title}”之后没有表格"
        )
        .into());
    };
    title.clone_into(&mut table.caption);
    Ok(Block::Table(table))
}
