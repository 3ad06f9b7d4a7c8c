//! Inputs and outputs of any size, cut down to the part that matters.

use std::ops::Range;

use itertools::Itertools;
use lab_course::shorten;
use lab_kit::{Lang, visible};
use serde::{Deserialize, Serialize};

use crate::Difference;

const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 100;

/// A compiler's messages have no label, and get more room.
const MOST_MESSAGE_LINES: usize = 30;
const LONGEST_MESSAGE_LINE: usize = 400;

/// How much context is kept before a mark that is far down the text, or far along its line.
const LINES_BEFORE_MARK: usize = 3;
const BYTES_BEFORE_MARK: usize = 40;

const CUT: &str = "...";

/// As much of an input, an output or a compiler's messages as is worth showing.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Pane {
    /// What the pane shows, such as "input".
    pub label: String,
    /// With no control characters.
    pub lines: Vec<Line>,
}

/// One line of a pane.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Line {
    /// The whole line, or the part before the marked item.
    pub start: String,
    /// The marked item and the rest of the line. The item is empty if something is missing there.
    pub marked: Option<(String, String)>,
}

impl Pane {
    /// Whether a pane with a label would show only a part of `text`.
    pub fn would_cut(text: &str) -> bool {
        text.lines().count() > MOST_LINES || text.lines().any(|line| line.len() > LONGEST_LINE)
    }

    /// The start of `text`.
    pub(crate) fn new(label: &str, text: &str, mark: Option<Range<usize>>) -> Pane {
        Pane::from_line(0, label, text, mark)
    }

    /// The last lines of `text`, and the end of each that is too long.
    pub(crate) fn end_of(label: &str, text: &str) -> Pane {
        let end = |line: &str| match line.len() {
            ..=LONGEST_LINE => line.to_owned(),
            length => {
                let start = line.ceil_char_boundary(length + CUT.len() - LONGEST_LINE);
                format!("{CUT}{}", &line[start..])
            }
        };
        let first = text.split('\n').count().saturating_sub(MOST_LINES);
        Pane::from_line(first, label, &text.split('\n').map(end).join("\n"), None)
    }

    /// The expected and the actual output, each shown around its place in `difference`. They show
    /// the same number of lines before that, so that they can be read side by side.
    pub(crate) fn pair(
        [expected, actual]: [&str; 2],
        difference: Option<Difference>,
        lang: Lang,
    ) -> [Pane; 2] {
        let marks = difference.map(|it| (it.expected, it.actual)).unzip();
        let line_of = |text: &str, mark: &Option<Range<usize>>| {
            (mark.as_ref()).map_or(0, |mark| text[..mark.start].matches('\n').count())
        };
        let lines = [line_of(expected, &marks.0), line_of(actual, &marks.1)];
        let [first_expected, first_actual] = if lines.iter().all(|&line| line < MOST_LINES) {
            [0, 0]
        } else {
            lines.map(|line| line.saturating_sub(LINES_BEFORE_MARK))
        };
        let labels = [
            lang.pick("expected", "正确输出"),
            lang.pick("yours", "你的输出"),
        ];
        let mut panes = [
            Pane::from_line(first_expected, labels[0], expected, marks.0),
            Pane::from_line(first_actual, labels[1], actual, marks.1),
        ];
        // Nothing is ever missing from the expected output, so no gap is marked in it.
        for line in &mut panes[0].lines {
            if let Some((_, rest)) = line.marked.take_if(|(item, _)| item.is_empty()) {
                line.start += &rest;
            }
        }
        for (pane, text) in panes.iter_mut().zip([expected, actual]) {
            if text.is_empty() {
                pane.lines = vec![Line::plain(lang.pick("(empty)", "（空）"), LONGEST_LINE)];
            }
        }
        panes
    }

    /// The line `number` of a source file, marked, and this many lines `around` it. It has no label.
    pub(crate) fn of_source(text: &str, number: usize, around: usize) -> Pane {
        let numbered = (1_usize..).zip(text.lines());
        let shown = numbered.filter(|&(it, _)| it.abs_diff(number) <= around);
        let shown = shown.map(|(it, line)| (it, line.trim_end().replace('\t', "    ")));
        let shown = shown.collect_vec();
        let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
        let filled = shown.iter().filter(|(_, line)| !line.is_empty());
        let margin = filled.map(|(_, line)| indent(line)).min().unwrap_or(0);
        let line = |(its_number, line): &(usize, String)| {
            let line = line.get(margin..).unwrap_or_default();
            let (spaces, code) = line.split_at(indent(line));
            let start = start_of(&format!("{its_number:>4}  {spaces}"), LONGEST_LINE);
            let code = start_of(code, LONGEST_LINE);
            match *its_number == number {
                true => Line {
                    start,
                    marked: Some((code, String::new())),
                },
                false => Line {
                    start: start + &code,
                    marked: None,
                },
            }
        };
        Pane {
            label: String::new(),
            lines: shown.iter().map(line).collect(),
        }
    }

    fn from_line(first: usize, label: &str, text: &str, mark: Option<Range<usize>>) -> Pane {
        let (most, longest) = match label {
            "" => (MOST_MESSAGE_LINES, LONGEST_MESSAGE_LINE),
            _ => (MOST_LINES, LONGEST_LINE),
        };
        let all = text.split('\n').collect_vec();
        let marked = (mark.as_ref()).map(|mark| text[..mark.start].matches('\n').count());

        let mut lines = Vec::from_iter((first > 0).then(|| Line::plain(CUT, longest)));
        for (index, line) in all.iter().enumerate().skip(first).take(most) {
            lines.push(match &mark {
                Some(mark) if marked == Some(index) => {
                    let before = text[..mark.start].rsplit('\n').next().unwrap_or("");
                    let (item, after) = line[before.len()..].split_at(mark.len());
                    Line::with_mark(before, item, after)
                }
                _ => Line::plain(line, longest),
            });
        }
        lines.extend((first + most < all.len()).then(|| Line::plain(CUT, longest)));
        Pane {
            label: label.to_owned(),
            lines,
        }
    }
}

impl Line {
    fn plain(line: &str, longest: usize) -> Line {
        Line {
            start: start_of(line, longest),
            marked: None,
        }
    }

    fn with_mark(before: &str, item: &str, after: &str) -> Line {
        let start = match before.len() {
            ..=LONGEST_LINE => start_of(before, LONGEST_LINE),
            length => {
                let kept = &before[before.ceil_char_boundary(length - BYTES_BEFORE_MARK)..];
                // Half of a number would look like another number.
                let kept = kept.split_once(' ').map_or(kept, |(_, whole)| whole);
                format!("{CUT} {}", start_of(kept, LONGEST_LINE))
            }
        };
        let room = LONGEST_LINE
            .saturating_sub(start.len())
            .max(BYTES_BEFORE_MARK);
        let marked = Some((start_of(item, BYTES_BEFORE_MARK), start_of(after, room)));
        Line { start, marked }
    }
}

fn start_of(line: &str, longest: usize) -> String {
    shorten(line, longest).chars().map(visible).collect()
}
