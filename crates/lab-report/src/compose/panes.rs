//! The input and the output of a run, cut to what a page can hold.

use lab_course::shorten;
use lab_judge::{Change, diff};
use lab_kit::{Lang, text};

use crate::document::{Block, Colour, Line, Listing, Pane, Span};

/// A pane is cut short after this many lines, and a line after this many characters.
const MOST_LINES: usize = 70;
const LONGEST_LINE: usize = 400;

/// A run whose caption ends with its `verdict`.
pub(super) fn run(title: &str, verdict: Span, panes: Vec<Pane>, lang: Lang) -> Block {
    let caption = vec![
        Span::plain(title.to_owned() + lang.pick(" (", "（")),
        verdict,
        Span::plain(lang.pick(")", "）")),
    ];
    Block::Listing(Listing { caption, panes })
}

pub(super) fn pane(label: &str, text: &str, lang: Lang) -> Pane {
    let lines = text.lines().map(|line| (Colour::Plain, "", line));
    Pane {
        label: label.to_owned(),
        language: "text",
        lines: clip(lines, lang),
    }
}

pub(super) fn diff_pane(expected: &str, actual: &str, lang: Lang) -> Pane {
    let lines = diff(expected, actual)
        .into_iter()
        .map(|change| match change {
            Change::Same(line) => (Colour::Plain, "  ", line),
            Change::Missing(line) => (Colour::Missing, "- ", line),
            Change::Extra(line) => (Colour::Extra, "+ ", line),
            Change::Gap => (Colour::Comment, "  ", "..."),
        });
    Pane {
        label: lang
            .pick("- expected, + actual", "- 预期，+ 实际")
            .to_owned(),
        language: "diff",
        lines: clip(lines, lang),
    }
}

/// Makes lines from colours, prefixes and texts. Adds a note if there are none, or too many.
fn clip<'a>(mut all: impl Iterator<Item = (Colour, &'a str, &'a str)>, lang: Lang) -> Vec<Line> {
    let line = |(colour, prefix, text)| {
        Line::new(colour, &format!("{prefix}{}", shorten(text, LONGEST_LINE)))
    };
    let mut lines: Vec<Line> = all.by_ref().take(MOST_LINES).map(line).collect();
    let note = match all.count() {
        0 if lines.is_empty() => lang.pick("(nothing)", "（无）").to_owned(),
        0 => return lines,
        more => text!("(lines left out: {more})", "（以下省略 {more} 行）").render(lang),
    };
    lines.push(Line::new(Colour::Comment, &note));
    lines
}
