//! Running text.

use serde::Serialize;

/// A stretch of text in one style.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Span {
    pub(crate) style: Style,
    pub(crate) text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Style {
    Plain,
    Code,
    Strong,
    Emphasis,
    Citation,
    Passed,
    Failed,
    /// A line break, with no text.
    Break,
}

impl Span {
    pub(crate) fn new(style: Style, text: impl AsRef<str>) -> Span {
        let text = printable(text.as_ref());
        Span { style, text }
    }

    pub(crate) fn plain(text: impl AsRef<str>) -> Span {
        Span::new(Style::Plain, text)
    }

    /// `text` marked as good or bad news.
    pub(crate) fn result(has_passed: bool, text: impl AsRef<str>) -> Span {
        Span::new(
            if has_passed {
                Style::Passed
            } else {
                Style::Failed
            },
            text,
        )
    }
}

pub(crate) fn plain_text(spans: &[Span]) -> String {
    let text = |span: &'_ Span| {
        if span.style == Style::Break {
            "\n".to_owned()
        } else {
            span.text.clone()
        }
    };
    spans.iter().map(text).collect()
}

/// Shows control characters as their pictures, such as `␛`. A program may print anything, and no
/// file format can contain these safely.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(printable_char).collect()
}

pub(crate) fn printable_char(character: char) -> char {
    match character {
        '\t' => character,
        // XML has no way to write these two.
        '\u{FFFE}' | '\u{FFFF}' => char::REPLACEMENT_CHARACTER,
        _ => lab_kit::visible(character),
    }
}
