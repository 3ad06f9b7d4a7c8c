//! The source of the PDF. Every piece of text is a string literal, in which nothing is markup.

use itertools::Itertools;

use super::fonts::Stacks;
use crate::document::{
    Block, Cell, Colour, Cover, Document, Line, List, Listing, Pane, Section, Span, Style, Table,
    Token,
};

const LOOK: &str = include_str!("../../templates/report.typ");

const POINTS_IN_A_PIXEL: f64 = 0.75;

pub(super) fn write(document: &Document) -> String {
    let mut parts = vec![settings(document), LOOK.to_owned()];
    parts.extend(document.cover.as_ref().map(cover));
    parts.push("#set page(header: running-header)".to_owned());
    if let Some(title) = &document.contents_title {
        parts.push("#set page(numbering: \"I\")\n#counter(page).update(1)".to_owned());
        parts.extend(document.front.iter().map(|it| section(it, 1, false)));
        parts.push(format!(
            "#outline(title: {}, depth: 2, indent: 1.5em)",
            string(title)
        ));
    }
    parts.push("#set page(numbering: \"1\")\n#counter(page).update(1)".to_owned());
    parts.extend(document.chapters.iter().map(|it| section(it, 1, true)));
    parts.join("\n\n") + "\n"
}

fn settings(document: &Document) -> String {
    let layout = &document.layout;
    let Stacks {
        latin,
        body,
        heading,
        code,
    } = Stacks::of(layout);
    let [latin, body, heading, code] =
        [latin, body, heading, code].map(|stack| array(stack.into_iter().map(string)));
    let [top, right, bottom, left] = layout.margins;
    [
        format!("#let report-title = {}", string(&document.title)),
        format!("#let header = {}", string(&document.header)),
        format!("#let lang = {}", string(&document.language[..2])),
        format!("#let margins = (top: {top}cm, right: {right}cm, bottom: {bottom}cm, left: {left}cm)"),
        format!("#let font-size = {}pt", layout.font_size),
        format!("#let line-spacing = {}", layout.line_spacing),
        format!("#let fonts = (\n  latin: {latin},\n  body: {body},\n  heading: {heading},\n  code: {code},\n)"),
    ]
    .join("\n")
}

fn cover(
    Cover {
        subtitle,
        fields,
        result,
        logo,
    }: &Cover,
) -> String {
    let logo = logo.as_ref().map_or("none".to_owned(), |it| {
        let width = it.width * POINTS_IN_A_PIXEL;
        format!("image({}, width: {width}pt)", string(&it.path()))
    });
    let mut fields = fields
        .iter()
        .map(|(label, value)| array([label, value].map(|it| string(it))));
    format!(
        "#cover({logo}, {}, {}, {})",
        string(subtitle),
        spans(result),
        fields.join(", ")
    )
}

fn section(this: &Section, level: usize, is_listed: bool) -> String {
    let title = string(&this.heading());
    let heading = format!("#heading(level: {level}, outlined: {is_listed}, {title})");
    let children = this
        .sections
        .iter()
        .map(|child| section(child, level + 1, is_listed));
    let lead_ins = Block::lead_ins(&this.blocks);
    let blocks = this.blocks.iter().enumerate().filter_map(|(index, it)| {
        Some(match lead_ins.contains(&index) {
            true => format!("#block(width: 100%, sticky: true, {})", block(it)?),
            false => format!("#{}", block(it)?),
        })
    });
    [heading]
        .into_iter()
        .chain(blocks)
        .chain(children)
        .join("\n\n")
}

/// The block as a Typst function call. `None` for a player, which cannot work on paper.
fn block(block: &Block) -> Option<String> {
    Some(match block {
        Block::Subheading(title) => {
            format!("heading(level: 3, outlined: false, {})", string(title))
        }
        Block::Paragraph(text) => format!("paragraph({})", spans(text)),
        Block::List(body) => list(body),
        Block::References(books) => {
            let books = books.iter().map(|book| string(book)).join(", ");
            format!("enum(numbering: \"[1]\", indent: 0em, {books})")
        }
        Block::Table(body) => table(body),
        Block::Listing(body) => listing(body),
        Block::Figure(figure) => {
            let (title, path) = (string(&figure.caption), string(&figure.path()));
            format!(
                "picture({title}, {path}, {}pt)",
                figure.width * POINTS_IN_A_PIXEL
            )
        }
        Block::Gap(text) => format!("gap({})", string(text)),
        Block::Player(_) => return None,
    })
}

fn list(List { start, items }: &List) -> String {
    let within = |inner: &Block| match inner {
        Block::Paragraph(text) => Some(format!("par({})", spans(text))),
        _ => block(inner),
    };
    let item =
        |blocks: &Vec<Block>| format!("\n  [] + {}", joined(blocks.iter().filter_map(within)));
    let items = items.iter().map(item).join(",");
    match start {
        Some(start) => format!("enum(tight: false, start: {start},{items})"),
        None => format!("list(tight: false,{items})"),
    }
}

fn table(
    Table {
        caption,
        header,
        rows,
        widths,
        is_short,
        has_breaks,
    }: &Table,
) -> String {
    let title = if caption.is_empty() {
        "none".to_owned()
    } else {
        string(caption)
    };
    let columns = array(widths.iter().map(|share| format!("{share:.3}fr")));
    let header = array(header.iter().map(|cell| spans(cell)));
    let row = |cells: &Vec<Cell>| cells.iter().map(|cell| spans(cell)).join(", ");
    let rows = rows.iter().map(row).join(",\n  ");
    format!("ruled({title}, {is_short}, {has_breaks}, {columns}, {header},\n  {rows})")
}

fn listing(listing: &Listing) -> String {
    let title = if listing.caption.is_empty() {
        "none".to_owned()
    } else {
        spans(&listing.caption)
    };
    let is_short = listing
        .panes
        .iter()
        .map(|pane| pane.lines.len())
        .sum::<usize>()
        < 16;
    let pane = |Pane { label, lines, .. }: &Pane| {
        format!(
            "pane({},\n  {})",
            string(label),
            lines.iter().map(line).join(",\n  ")
        )
    };
    format!(
        "listing({title}, {is_short}, {})",
        listing.panes.iter().map(pane).join(", ")
    )
}

fn line(Line { number, tokens }: &Line) -> String {
    let text = joined(tokens.iter().map(token));
    match number {
        Some(number) => format!("numbered({number}, {text})"),
        // The box gives an empty line its normal height.
        None => format!("par(box(height: 0.82em) + {text})"),
    }
}

fn token(Token { colour, text }: &Token) -> String {
    let function = match colour {
        Colour::Plain => return string(text),
        Colour::Comment => "comment",
        Colour::Keyword => "keyword",
        Colour::Literal => "literal",
        Colour::Name => "name",
        Colour::Missing => "missing",
        Colour::Extra => "extra",
    };
    format!("{function}({})", string(text))
}

fn spans(all: &[Span]) -> String {
    joined(all.iter().map(span))
}

fn span(Span { style, text }: &Span) -> String {
    let function = match style {
        Style::Plain => return string(text),
        Style::Break => return "linebreak()".to_owned(),
        Style::Code => "code",
        Style::Strong => "strong",
        Style::Emphasis => "emph",
        Style::Citation => "citation",
        Style::Passed => "passed",
        Style::Failed => "failed",
    };
    format!("{function}({})", string(text))
}

/// Joins with `;`, since Typst evaluates a long chain of `+` recursively and would run too deep.
fn joined(mut pieces: impl Iterator<Item = String>) -> String {
    format!("{{ {} }}", pieces.join("; "))
}

/// The last comma makes even one item an array.
fn array(items: impl IntoIterator<Item = String>) -> String {
    format!("({},)", items.into_iter().join(", "))
}

fn string(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('\t', "    "))
}
