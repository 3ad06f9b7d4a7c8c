//! Fixed-width text.

use serde::Serialize;

use super::{Span, printable};

/// Source code, or a run with a pane each for its input and output.
#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Listing {
    /// Empty if there is none.
    pub(crate) caption: Vec<Span>,
    pub(crate) panes: Vec<Pane>,
}

impl Listing {
    /// Highlighted source code, under a `title` unless that is empty.
    pub(crate) fn source(title: &str, language: &'static str, lines: Vec<Line>) -> Listing {
        let label = String::new();
        Listing {
            caption: Vec::from_iter((!title.is_empty()).then(|| Span::plain(title))),
            panes: vec![Pane {
                label,
                language,
                lines,
            }],
        }
    }

    /// Plain text with no caption.
    pub(crate) fn text(text: &str) -> Listing {
        let lines = text.lines().map(|line| Line::new(Colour::Plain, line));
        Listing::source("", "text", lines.collect())
    }

    pub(crate) fn is_run(&self) -> bool {
        self.panes.iter().any(|pane| !pane.label.is_empty())
    }
}

#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Pane {
    /// Empty if there is none.
    pub(crate) label: String,
    /// For formats that do their own highlighting, such as `rust`, `diff` or `text`.
    pub(crate) language: &'static str,
    pub(crate) lines: Vec<Line>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Line {
    /// The line's number in its source file.
    pub(crate) number: Option<usize>,
    pub(crate) tokens: Vec<Token>,
}

impl Line {
    pub(crate) fn new(colour: Colour, text: &str) -> Line {
        Line {
            number: None,
            tokens: vec![Token::new(colour, text)],
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Token {
    pub(crate) colour: Colour,
    pub(crate) text: String,
}

impl Token {
    pub(crate) fn new(colour: Colour, text: &str) -> Token {
        Token {
            colour,
            text: printable(text),
        }
    }
}

/// What a token is. Each format chooses how that looks.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Colour {
    Plain,
    Comment,
    Keyword,
    Literal,
    Name,
    Missing,
    Extra,
}
