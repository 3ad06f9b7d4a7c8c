//! The Markdown writer.

use itertools::Itertools;

use crate::document::{Block, Cell, Cover, Document, List, Listing, Section, Span, Style, Table};

pub(super) fn write(document: &Document) -> String {
    let mut parts = vec![format!("# {}", escape(&document.title))];
    parts.extend(document.cover.iter().flat_map(cover));
    for chapter in &document.front {
        section(chapter, "##", &mut parts);
    }
    if let Some(title) = &document.contents_title {
        parts.push(format!("## {}", escape(title)));
        parts.push(contents(&document.chapters, ""));
    }
    for chapter in &document.chapters {
        section(chapter, "##", &mut parts);
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

fn cover(cover: &Cover) -> Vec<String> {
    let field =
        |(label, value): &(String, String)| format!("| {} | {} |", escape(label), escape(value));
    vec![
        escape(&cover.subtitle),
        format!(
            "| | |\n|---|---|\n{}",
            cover.fields.iter().map(field).join("\n")
        ),
        spans(&cover.result),
    ]
}

fn contents(sections: &[Section], indent: &str) -> String {
    let entry = |section: &Section| {
        let link = format!("{indent}- [{}](#{})", heading(section), section.id);
        let children = contents(&section.sections, &format!("{indent}  "));
        format!("{link}\n{children}").trim_end().to_owned()
    };
    sections.iter().map(entry).join("\n")
}

fn heading(section: &Section) -> String {
    format!("{} {}", section.number, escape(&section.title))
        .trim_start()
        .to_owned()
}

fn section(this: &Section, level: &str, parts: &mut Vec<String>) {
    // Viewers disagree on the anchors that they make from Chinese headings, so we give our own.
    parts.push(format!("<a id=\"{}\"></a>", this.id));
    parts.push(format!("{level} {}", heading(this)));
    parts.extend(this.blocks.iter().map(block));
    for child in &this.sections {
        section(child, &format!("{level}#"), parts);
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Subheading(title) => format!("#### {}", escape(title)),
        Block::Paragraph(text) => spans(text),
        Block::List(body) => list(body),
        Block::References(books) => (1..)
            .zip(books)
            .map(|(n, book)| escape(&format!("[{n}] {book}")))
            .join("\n\n"),
        Block::Table(body) => table(body),
        Block::Listing(body) => listing(body),
        Block::Figure(figure) => {
            let caption = escape(&figure.caption);
            format!("![{caption}]({})\n\n{caption}", figure.path())
        }
        Block::Gap(text) => format!("> {}", emphasise(text, "**", "strong")),
        Block::Player(_) => String::new(),
    }
}

fn list(List { start, items }: &List) -> String {
    let item = |(index, blocks): (u64, &Vec<Block>)| {
        let marker = start.map_or("- ".to_owned(), |start| format!("{}. ", start + index));
        let (text, indent) = (
            blocks.iter().map(block).join("\n\n"),
            " ".repeat(marker.len()),
        );
        marker + &text.replace('\n', &format!("\n{indent}"))
    };
    (0..).zip(items).map(item).join("\n")
}

fn table(table: &Table) -> String {
    // A bar ends a cell even inside backticks, unless it is escaped there too.
    let in_cell = |text: &Span| match text.style {
        Style::Code => span(text).replace('|', "\\|"),
        _ => span(text),
    };
    let cell = |cell: &Cell| cell.iter().map(in_cell).join("");
    let row = |cells: &Vec<Cell>| format!("| {} |", cells.iter().map(cell).join(" | "));
    let grid = format!(
        "{}\n|{}\n{}",
        row(&table.header),
        "---|".repeat(table.header.len()),
        table.rows.iter().map(row).join("\n"),
    );
    format!("{}\n\n{grid}", escape(&table.caption))
        .trim_start()
        .to_owned()
}

fn listing(listing: &Listing) -> String {
    let mut parts = vec![spans(&listing.caption)];
    for pane in &listing.panes {
        let lines = pane.lines.iter();
        let text = lines
            .map(|line| line.tokens.iter().map(|token| &token.text).join(""))
            .join("\n");
        let fence = backticks(&text, 3);
        parts.push(escape(&pane.label));
        parts.push(format!("{fence}{}\n{text}\n{fence}", pane.language));
    }
    parts.iter().filter(|part| !part.is_empty()).join("\n\n")
}

fn spans(spans: &[Span]) -> String {
    spans.iter().map(span).join("")
}

fn span(Span { style, text }: &Span) -> String {
    match style {
        Style::Plain | Style::Passed => escape(text),
        Style::Break => "<br>".to_owned(),
        Style::Citation => format!("<sup>{}</sup>", escape(text)),
        Style::Strong | Style::Failed => emphasise(text, "**", "strong"),
        Style::Emphasis => emphasise(text, "*", "em"),
        Style::Code => {
            let fence = backticks(text, 1);
            let padding = if fence.len() > 1 { " " } else { "" };
            format!("{fence}{padding}{text}{padding}{fence}")
        }
    }
}

/// Asterisks next to punctuation may be taken literally, so such text gets an HTML tag.
fn emphasise(text: &str, mark: &str, tag: &str) -> String {
    if text.starts_with(char::is_alphanumeric) && text.ends_with(char::is_alphanumeric) {
        format!("{mark}{}{mark}", escape(text))
    } else {
        format!("<{tag}>{}</{tag}>", escape(text))
    }
}

/// More backticks than `text` has in a row, so that nothing in it can close the fence.
fn backticks(text: &str, fewest: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest + 1))
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for (index, c) in text.char_indices() {
        let (before, after) = (text[..index].trim_start(), &text[index + c.len_utf8()..]);
        let is_markup = match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '$' | '#' => true,
            // These matter only where they could start a list or a rule.
            '-' | '+' => before.is_empty(),
            '.' | ')' => {
                let is_number = !before.is_empty() && before.bytes().all(|b| b.is_ascii_digit());
                is_number && after.chars().next().is_none_or(char::is_whitespace)
            }
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::prose;

    /// Any mix of markup, without white space at the ends, which Markdown cannot keep.
    const HOSTILE: &str =
        r"[-+*_`#<>\[\]()!|&~$\\=.1a甲]([-+*_`#<>\[\]()!|&;~$\\=.1a甲 ]{0,8}[`*.a])?";

    fn read_back(written: &Block) -> Vec<Block> {
        let markdown = format!("## Part\n\n{}\n", block(written));
        prose::parse(&markdown, lab_kit::Lang::En, None)
            .unwrap()
            .remove(0)
            .blocks
    }

    proptest! {
        #![proptest_config(lab_kit::testing::seeded())]

        #[test]
        fn text_stays_text_in_every_kind_of_block(text in HOSTILE) {
            let cells = || vec![vec![Span::plain(&text)], vec![Span::new(Style::Code, text.replace('\\', "/"))]];
            for block in [
                Block::Subheading(text.clone()),
                Block::Paragraph(vec![Span::plain(&text)]),
                Block::List(List { start: None, items: cells().into_iter().map(|it| vec![Block::Paragraph(it)]).collect() }),
                Block::Table(Table::new(cells(), vec![cells()])),
                Block::Listing(Listing::text(&format!("```\n{text}"))),
            ] {
                prop_assert_eq!(read_back(&block), [block]);
            }
        }
    }
}
