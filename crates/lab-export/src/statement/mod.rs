//! Splits a topic's assignment into the sections that a judge shows.

mod free;
pub(crate) mod html;
pub(crate) mod latex;

use itertools::Itertools;
use lab_course::{Exercise, Failure, markdown_blocks};
use lab_judge::Question;
use lab_kit::{Lang, text};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// Each section in Markdown, without its heading. Any of them may be empty.
#[derive(Debug, Default)]
pub(crate) struct Statement {
    pub(crate) task: String,
    pub(crate) input: String,
    pub(crate) output: String,
    /// The notes on the example, and the sizes of the tests. This part has its own headings.
    pub(crate) notes: String,
    pub(crate) pictures: Vec<Picture>,
}

/// A picture that a statement shows.
#[derive(Debug)]
pub(crate) struct Picture {
    /// Its path in the Markdown.
    link: String,
    /// A name that every judge accepts, such as `picture-1.png`.
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
}

impl Statement {
    /// The statement for a judge that shows these `samples` itself.
    pub(crate) fn of(
        exercise: &Exercise,
        samples: &[&Question],
        lang: Lang,
    ) -> Result<Statement, Failure> {
        if let Some(folder) = exercise.folder() {
            return Ok(Statement {
                pictures: free::pictures(folder)?,
                ..free::parse(&exercise.standalone_assignment(lang)?, samples, lang)
            });
        }
        let path = exercise.assignment(lang)?.path;
        Statement::parse(&exercise.standalone_assignment(lang)?, lang)
            .map_err(|failure| failure.in_file(&path))
    }

    fn parse(assignment: &str, lang: Lang) -> Result<Statement, Failure> {
        let mut blocks = markdown_blocks(assignment);
        let task = take_section(&mut blocks, lang.pick("Task", "问题描述"))?;
        let input = take_section(&mut blocks, lang.pick("Input", "输入格式"))?;
        let output = take_section(&mut blocks, lang.pick("Output", "输出格式"))?;
        let example = take_section(&mut blocks, lang.pick("Example", "样例"))?;
        let marks = take_section(&mut blocks, lang.pick("Marks", "评分"))?;

        // A judge shows the example's input and output itself, so only what follows them stays.
        let last_listing = example.iter().rposition(|block| block.starts_with("```"));
        let remarks = &example[last_listing.map_or(0, |place| place + 1)..];
        let sizes = sizes_of_tests(&marks, lang);
        let notes = [
            (
                lang.pick("About the example", "样例说明"),
                remarks.join("\n\n"),
            ),
            (lang.pick("Sizes of the tests", "数据范围"), sizes),
        ];
        let mut notes = notes
            .iter()
            .filter(|(_, body)| !body.is_empty())
            .map(|(heading, body)| format!("### {heading}\n\n{body}"));
        // Sections that an instructor has added go with the task.
        blocks.retain(|block| !block.starts_with("# "));
        Ok(Statement {
            task: [task, blocks].concat().join("\n\n"),
            input: input.join("\n\n"),
            output: output.join("\n\n"),
            notes: notes.join("\n\n"),
            pictures: Vec::new(),
        })
    }

    /// The task, the input and the output, under their headings.
    pub(crate) fn body(&self, lang: Lang) -> String {
        let (task, input, output) = (&self.task, &self.input, &self.output);
        if input.is_empty() && output.is_empty() {
            return task.clone();
        }
        text!(
            "{task}\n\n## Input\n\n{input}\n\n## Output\n\n{output}",
            "{task}\n\n## 输入格式\n\n{input}\n\n## 输出格式\n\n{output}",
        )
        .render(lang)
    }
}

/// Removes a section from `blocks`, and returns the blocks under its `heading`.
fn take_section<'a>(blocks: &mut Vec<&'a str>, heading: &str) -> Result<Vec<&'a str>, Failure> {
    let heading = format!("## {heading}");
    let Some(start) = blocks.iter().position(|block| *block == heading) else {
        return Err(text!(
            "the assignment needs the heading `{heading}`, above the part that is only for the repository",
            "题目说明中应有标题“{heading}”，且位于仅供仓库使用的部分之前",
        )
        .into());
    };
    let rest = blocks[start + 1..].iter();
    let length = rest.take_while(|block| !block.starts_with("## ")).count();
    Ok(blocks.drain(start..=start + length).skip(1).collect())
}

/// The table of stages without their points, since each judge scores in its own way.
fn sizes_of_tests(marks: &[&str], lang: Lang) -> String {
    let mut from_table = marks.iter().skip_while(|block| !block.starts_with('|'));
    let Some(table) = from_table.next() else {
        return String::new();
    };
    let is_points = |cell: &str| cell.trim() == lang.pick("Points", "分值");
    let points = table.split('|').position(is_points);
    let without_points = |row: &str| {
        let cells = row.split('|').enumerate();
        let kept = cells.filter(|&(column, _)| Some(column) != points);
        kept.map(|(_, cell)| cell).join("|")
    };
    let table = table.lines().map(without_points).join("\n");
    let remarks = from_table.copied();
    [table.as_str()].into_iter().chain(remarks).join("\n\n")
}

/// Raw HTML is treated as text. Of a link, or a picture that is not among `pictures`, only the text
/// is kept, since its file is not exported.
fn events<'a>(markdown: &'a str, pictures: &[&'a Picture]) -> impl Iterator<Item = Event<'a>> {
    let mut are_kept = Vec::new();
    let options = Options::ENABLE_TABLES | Options::ENABLE_MATH;
    Parser::new_ext(markdown, options).filter_map(move |mut event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) => None,
        Event::Start(Tag::Image {
            ref mut dest_url, ..
        }) => {
            let picture = pictures
                .iter()
                .find(|it| it.link == dest_url.trim_start_matches("./"));
            are_kept.push(picture.is_some());
            *dest_url = picture?.name.as_str().into();
            Some(event)
        }
        Event::End(TagEnd::Image) => are_kept.pop()?.then_some(event),
        other => Some(other),
    })
}

/// A formula between its dollar signs, as it was written.
fn formula(event: &Event) -> Option<String> {
    match event {
        Event::InlineMath(tex) => Some(format!("${tex}$")),
        Event::DisplayMath(tex) => Some(format!("$${tex}$$")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ASSIGNMENT: &str = "# Title\n\n## Task\n\nDo it.\n\n```text\n## Input\n\n```\n\n\
        ## Background\n\nOld.\n\n## Input\n\nIn.\n\n## Output\n\nOut.\n\n\
        ## Example\n\nInput:\n\n```text\n1\n\n2\n```\n\nSo it goes.\n\n\
        ## Marks\n\nShares.\n\n| Stage | Points | n |\n|---|---|---|\n| basic | 30 | 9 |\n";

    #[test]
    fn sections_are_parted_and_lose_only_the_example_and_the_points() {
        let statement = Statement::parse(ASSIGNMENT, Lang::En).unwrap();
        assert_eq!(
            statement.body(Lang::En),
            "Do it.\n\n```text\n## Input\n\n```\n\n## Background\n\nOld.\n\n\
             ## Input\n\nIn.\n\n## Output\n\nOut."
        );
        assert_eq!(
            statement.notes,
            "### About the example\n\nSo it goes.\n\n\
             ### Sizes of the tests\n\n| Stage | n |\n|---|---|\n| basic | 9 |"
        );
    }

    #[test]
    fn a_missing_heading_is_named() {
        let failure = Statement::parse(&ASSIGNMENT.replace("Output", "Answer"), Lang::En);
        assert!(
            failure
                .unwrap_err()
                .message(Lang::En)
                .contains("`## Output`")
        );
    }
}
