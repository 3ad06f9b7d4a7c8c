//! Cuts two programs into lines, and each line into the pieces that match and those that do not.

use std::collections::HashSet;

use lab_course::TextFile;
use lab_kit::visible;
use lab_similar::Part;
use serde::Serialize;

use super::Candidate;

/// These two limits bound the size of a page.
const MOST_LINES: usize = 3000;
const MOST_BYTES: usize = 200_000;

#[derive(Serialize)]
pub(super) struct Side<'a> {
    students: &'a [String],
    source: Option<&'a str>,
    files: Vec<File<'a>>,
    /// The files in which nothing matches.
    other_files: Vec<&'a str>,
    is_cut_short: bool,
}

#[derive(Serialize)]
struct File<'a> {
    name: &'a str,
    lines: Vec<Line>,
}

#[derive(Default, Serialize)]
struct Line {
    pieces: Vec<Piece>,
    /// The numbers of the parts that begin in this line.
    starts: Vec<usize>,
}

#[derive(Serialize)]
struct Piece {
    text: String,
    /// The number of the matching part that it belongs to, counted from 1.
    part: Option<usize>,
}

pub(super) fn of<'a>(programs: [&Candidate<'a>; 2], parts: &[Part]) -> [Side<'a>; 2] {
    [0, 1].map(|index| {
        let mut side = Side {
            students: programs[index].handles,
            source: programs[index].source,
            files: Vec::new(),
            other_files: Vec::new(),
            is_cut_short: false,
        };
        let (mut lines_left, mut bytes_left) = (MOST_LINES, MOST_BYTES);
        let mut started = HashSet::new();
        for (position, TextFile { path, text }) in programs[index].files.iter().enumerate() {
            let mut part_at = vec![None; text.len()];
            for (number, part) in (1..).zip(parts) {
                for span in part.sides[index].iter().filter(|it| it.file == position) {
                    part_at[span.range.clone()].fill(Some(number));
                }
            }
            if part_at.iter().all(Option::is_none) {
                side.other_files.push(path);
                continue;
            }
            let shown = &text[..text.floor_char_boundary(bytes_left)];
            let mut lines = lines_of(shown, &part_at, &mut started);
            side.is_cut_short |= shown.len() < text.len() || lines.len() > lines_left;
            lines.truncate(lines_left);
            lines_left -= lines.len();
            bytes_left -= shown.len();
            side.files.push(File { name: path, lines });
        }
        side
    })
}

/// `part_at` has the part of each byte. `started` has the parts that have been seen before.
fn lines_of(text: &str, part_at: &[Option<usize>], started: &mut HashSet<usize>) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut line = Line::default();
    for (offset, c) in text.trim_end().char_indices() {
        if c == '\n' {
            lines.push(std::mem::take(&mut line));
            continue;
        }
        let (part, c) = (part_at[offset], if c == '\t' { c } else { visible(c) });
        line.starts.extend(part.filter(|&it| started.insert(it)));
        match line.pieces.last_mut().filter(|it| it.part == part) {
            Some(piece) => piece.text.push(c),
            None => line.pieces.push(Piece {
                text: c.to_string(),
                part,
            }),
        }
    }
    lines.push(line);
    lines
}
