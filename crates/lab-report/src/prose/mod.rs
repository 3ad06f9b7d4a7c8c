//! Reading Markdown into the document model: an assignment, a chapter or a student's notes.
//!
//! Only comments are dropped. Anything that the model cannot represent, such as HTML, stays as
//! text.

mod formula;
mod inline;
mod literal;
#[cfg(test)]
mod tests;

use lab_course::{Failure, Language};
use lab_judge::regex;
use lab_kit::{Lang, text};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, OffsetIter, Options, Parser, Tag};

use crate::document::{Block, Cell, Figure, List, Listing, Span, Table, plain_text, printable};
use crate::{figures, highlight};
use literal::restored;

/// Parsing is recursive, so the depth of nesting must be limited.
const DEEPEST: usize = 24;

/// A step with more characters than this may be cut short in its box of a flowchart.
const LONG_STEP: usize = 120;

/// The content under one `#` or `##` heading.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Passage {
    pub(crate) heading: String,
    pub(crate) is_title: bool,
    pub(crate) blocks: Vec<Block>,
}

/// Makes the block for a picture from its path and its caption.
pub(crate) type Pictures<'a> = &'a dyn Fn(&str, &str) -> Block;

/// Any text before the first heading becomes a passage with an empty heading.
///
/// If `pictures` is given, the text is a student's. Students type as they would in Word, and their
/// asterisks usually mean pointers or multiplication.
pub(crate) fn parse(
    markdown: &str,
    lang: Lang,
    pictures: Option<Pictures>,
) -> Result<Vec<Passage>, Failure> {
    match pictures {
        Some(_) => read(&literal::hidden(markdown), Author::Student, lang, pictures),
        None => read(markdown, Author::Topic, lang, None),
    }
}

/// Like [`parse`], for an instructor's statement. It may have pictures, and formulas between dollar
/// signs.
pub(crate) fn parse_statement(
    markdown: &str,
    lang: Lang,
    pictures: Pictures,
) -> Result<Vec<Passage>, Failure> {
    read(markdown, Author::Instructor, lang, Some(pictures))
}

/// Who wrote a text, and so which of its characters are markup.
#[derive(Clone, Copy, PartialEq)]
enum Author {
    Topic,
    Instructor,
    Student,
}

fn read(
    markdown: &str,
    author: Author,
    lang: Lang,
    pictures: Option<Pictures>,
) -> Result<Vec<Passage>, Failure> {
    let mut options = Options::ENABLE_TABLES;
    options.set(Options::ENABLE_MATH, author == Author::Instructor);
    let events = Parser::new_ext(markdown, options).into_offset_iter();
    let mut reader = Reader {
        markdown,
        events: events.peekable(),
        offset: 0,
        end: 0,
        author,
        lang,
        pictures,
        waiting: Vec::new(),
    };
    let mut passages = vec![Passage::default()];
    while let Some((event, _)) = reader.events.peek() {
        if let &Event::Start(Tag::Heading {
            level: level @ (HeadingLevel::H1 | HeadingLevel::H2),
            ..
        }) = event
        {
            reader.next();
            passages.push(Passage {
                heading: reader.words(),
                is_title: level == HeadingLevel::H1,
                blocks: std::mem::take(&mut reader.waiting),
            });
        } else if let Some(passage) = passages.last_mut() {
            reader.block(&mut passage.blocks, 0)?;
        }
    }
    passages.retain(|passage| *passage != Passage::default());
    Ok(passages)
}

/// Unless it says otherwise, a method starts after an element's `Start` event and reads through
/// its `End`.
struct Reader<'a> {
    markdown: &'a str,
    events: std::iter::Peekable<OffsetIter<'a>>,
    /// Where the last event starts and ends.
    offset: usize,
    end: usize,
    author: Author,
    lang: Lang,
    pictures: Option<Pictures<'a>>,
    /// Pictures that are waiting to be added after the text or the table that contains them.
    waiting: Vec<Block>,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<Event<'a>> {
        let (event, range) = self.events.next()?;
        (self.offset, self.end) = (range.start, range.end);
        Some(event)
    }

    /// The text that the last event stands for.
    fn source(&self) -> &'a str {
        &self.markdown[self.offset..self.end]
    }

    /// Reads one block, from its very start, into `blocks`.
    fn block(&mut self, blocks: &mut Vec<Block>, depth: usize) -> Result<(), Failure> {
        if self.is_at_text() {
            blocks.extend(inline::paragraph(self.line()));
        } else {
            match self.next() {
                Some(Event::Start(Tag::Heading { .. })) => {
                    blocks.push(Block::Subheading(self.words()));
                }
                Some(Event::Start(Tag::List(start))) => {
                    blocks.extend(self.lists(start, depth)?.into_iter().map(Block::List));
                }
                Some(Event::Start(Tag::Table(_))) => blocks.push(Block::Table(self.table())),
                Some(Event::Start(Tag::CodeBlock(kind))) => blocks.extend(self.code(&kind)),
                Some(Event::Start(Tag::HtmlBlock)) => {
                    blocks.extend(inline::paragraphs(&inline::without_comments(
                        &self.verbatim(),
                    )));
                }
                // A paragraph or a quotation.
                Some(Event::Start(_)) => blocks.extend(self.blocks(depth + 1)?),
                // Three characters are only a separator, but a longer row may be a program's
                // output.
                Some(Event::Rule) if self.source().trim().len() > "---".len() => {
                    blocks.extend(inline::paragraphs(self.source()));
                }
                _ => {}
            }
        }
        blocks.append(&mut self.waiting);
        Ok(())
    }

    fn blocks(&mut self, depth: usize) -> Result<Vec<Block>, Failure> {
        if depth > DEEPEST {
            let line = 1 + self.markdown[..self.offset].matches('\n').count();
            return Err(Failure::from(text!(
                "line {line}: lists or quotations are nested more than {DEEPEST} deep",
                "第 {line} 行：列表或引用的嵌套超过了 {DEEPEST} 层",
            )));
        }
        let mut blocks = Vec::new();
        while !matches!(self.events.peek(), None | Some((Event::End(_), _))) {
            self.block(&mut blocks, depth)?;
        }
        self.next();
        Ok(blocks)
    }

    /// Markdown would number the items 1, 3 and 7 as 1, 2 and 3, so each jump starts a new list.
    /// Items that all have the same number are numbered in sequence, as usual.
    fn lists(&mut self, start: Option<u64>, depth: usize) -> Result<Vec<List>, Failure> {
        let mut lists: Vec<List> = Vec::new();
        while let Some(Event::Start(_)) = self.next() {
            let marker = self
                .source()
                .split(['.', ')'])
                .next()
                .filter(|_| start.is_some());
            let number = marker.and_then(|it| it.trim().parse().ok()).or(start);
            let item = self.blocks(depth + 1)?;
            let is_only_list = lists.len() == 1;
            match lists.last_mut() {
                Some(last)
                    if number == last.start.map(|first| first + last.items.len() as u64)
                        || (number == start && is_only_list) =>
                {
                    last.items.push(item);
                }
                _ => lists.push(List {
                    start: number,
                    items: vec![item],
                }),
            }
        }
        Ok(lists)
    }

    fn words(&mut self) -> String {
        plain_text(&self.spans()).replace('\n', " ")
    }

    fn table(&mut self) -> Table {
        let mut rows: Vec<Vec<Cell>> = Vec::new();
        while let Some(Event::Start(_)) = self.next() {
            let (mut row, row_end, mut cells_end) = (Vec::new(), self.end, self.offset);
            while let Some(Event::Start(_)) = self.next() {
                row.push(self.spans());
                cells_end = self.end;
            }
            // Markdown drops the cells that the header has no room for.
            let rest = self.markdown.get(cells_end..row_end).unwrap_or_default();
            let rest = rest.trim_end_matches(|c: char| c == '|' || c.is_whitespace());
            if let Some(last) = row.last_mut().filter(|_| !rest.is_empty()) {
                last.push(Span::plain(restored(rest)));
            }
            rows.push(row);
        }
        Table::new(rows.remove(0), rows)
    }

    fn verbatim(&mut self) -> String {
        let mut text = String::new();
        while let Some(Event::Text(more) | Event::Html(more)) = self.next() {
            text += &restored(&more);
        }
        text
    }

    fn code(&mut self, kind: &CodeBlockKind) -> Vec<Block> {
        let code = self.verbatim();
        let CodeBlockKind::Fenced(info) = kind else {
            // Chinese paragraphs are indented, which Markdown mistakes for code.
            let is_prose = |line: &str| {
                line.trim().is_empty() || line.trim().ends_with(['。', '！', '？', '：'])
            };
            return match code.lines().all(is_prose) {
                true => inline::paragraphs(&code),
                false => vec![Block::Listing(Listing::text(&code))],
            };
        };
        let info = restored(info);
        let (word, title) = info.split_once(char::is_whitespace).unwrap_or((&info, ""));
        if ["flowchart", "流程图"].contains(&word) {
            return self.flowchart(title.trim(), &code);
        }
        let listing = match Language::from_code(word) {
            Some(language) => Listing::source(
                title.trim(),
                language.code(),
                highlight::lines(&code, language),
            ),
            // One word such as `text` names a language. Anything longer is the author's caption.
            None if regex!(r"^[A-Za-z0-9+#-]*$").is_match(&info) => Listing::text(&code),
            None => Listing {
                caption: vec![Span::plain(&info)],
                ..Listing::text(&code)
            },
        };
        vec![Block::Listing(listing)]
    }

    fn flowchart(&self, title: &str, steps: &str) -> Vec<Block> {
        let title = if title.is_empty() {
            self.lang.pick("Flowchart", "流程图")
        } else {
            title
        };
        match figures::flowchart(steps, self.lang) {
            Ok(chart) => {
                let is_long = |step: &&str| step.chars().count() > LONG_STEP;
                let in_full = steps
                    .lines()
                    .map(str::trim)
                    .filter(is_long)
                    .map(Block::text);
                let figure = Block::Figure(Figure::drawn(title, &chart));
                [figure].into_iter().chain(in_full).collect()
            }
            Err(why) => {
                let (why, title) = (why.message(self.lang), printable(title));
                let gap = text!(
                    "“{title}” cannot be drawn: {why}.",
                    "“{title}”未能画出：{why}。"
                );
                vec![
                    Block::gap(gap.render(self.lang)),
                    Block::Listing(Listing::text(steps)),
                ]
            }
        }
    }
}
