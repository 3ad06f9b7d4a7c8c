//! Inputs and outputs of any size, cut down to the part that matters.

use clap::builder::styling::{AnsiColor, Style};
use itertools::Itertools;
use lab_judge::Pane;
use lab_kit::layout::{padding, shorten, width};

use crate::plain;

const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 100;

/// A compiler's messages have no label, and get more room.
const MOST_MESSAGE_LINES: usize = 30;
const LONGEST_MESSAGE_LINE: usize = 400;

/// What is kept before a mark that lies far down, or far along its line.
const LINES_BEFORE_MARK: usize = 3;
const BYTES_BEFORE_MARK: usize = 40;

const CUT: &str = "...";
const MARK: Style = AnsiColor::BrightRed.on_default().bold();

/// The panes under one another, each beside its label.
pub(super) fn lay_out(panes: &[Pane]) -> String {
    let columns = panes
        .iter()
        .map(|pane| width(pane.label))
        .max()
        .unwrap_or(0);
    let mut all = Vec::new();
    for pane in panes {
        let mut label = pane.label;
        for line in lines(pane) {
            let line = match columns {
                0 => format!("  {line}"),
                _ => format!("  {label}{} | {line}", padding(label, columns)),
            };
            all.push(line.trim_end().to_owned());
            label = "";
        }
    }
    all.join("\n")
}

fn lines(pane: &Pane) -> Vec<String> {
    let (most, longest) = match pane.label {
        "" => (MOST_MESSAGE_LINES, LONGEST_MESSAGE_LINE),
        _ => (MOST_LINES, LONGEST_LINE),
    };
    let all = pane.text.split('\n').collect_vec();
    let marked = (pane.mark.as_ref()).map(|mark| pane.text[..mark.start].matches('\n').count());
    let first = match marked {
        Some(marked) if all.len() > most => marked.saturating_sub(LINES_BEFORE_MARK),
        _ => 0,
    };

    let mut shown = Vec::from_iter((first > 0).then(|| CUT.to_owned()));
    for (index, line) in all.iter().enumerate().skip(first).take(most) {
        match &pane.mark {
            Some(mark) if marked == Some(index) => {
                let before = pane.text[..mark.start].rsplit('\n').next().unwrap_or("");
                let (item, after) = line[before.len()..].split_at(mark.len());
                shown.extend(with_mark(before, item, after));
            }
            _ => shown.push(start_of(line, longest)),
        }
    }
    shown.extend((first + most < all.len()).then(|| CUT.to_owned()));
    shown
}

/// A line with its marked `item`, and a line that points at that.
fn with_mark(before: &str, item: &str, after: &str) -> [String; 2] {
    let before = match before.len() {
        ..=LONGEST_LINE => plain(before),
        length => {
            let kept = &before[before.ceil_char_boundary(length - BYTES_BEFORE_MARK)..];
            // Half of a number would look like another number.
            let kept = kept.split_once(' ').map_or(kept, |(_, whole)| whole);
            format!("{CUT} {}", plain(kept))
        }
    };
    let item = start_of(item, BYTES_BEFORE_MARK);
    let room = LONGEST_LINE
        .saturating_sub(before.len())
        .max(BYTES_BEFORE_MARK);
    let (indent, carets) = (" ".repeat(width(&before)), "^".repeat(width(&item).max(1)));
    [
        format!("{before}{MARK}{item}{MARK:#}{}", start_of(after, room)),
        format!("{indent}{MARK}{carets}{MARK:#}"),
    ]
}

fn start_of(line: &str, longest: usize) -> String {
    plain(&shorten(line, longest))
}
