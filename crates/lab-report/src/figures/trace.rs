//! The frames of a trace, laid out as one figure.

use itertools::Itertools;
use serde::Deserialize;

use super::PAGE_WIDTH;
use super::drawing::Drawing;
use super::text::{NOTE, TEXT};
use super::views::{self, CELL_HEIGHT, View};

const GAP: f64 = 16.0;

/// A caption needs this much width, however narrow its frame is.
const NARROWEST: f64 = 170.0;

/// What `trace --json` prints.
#[derive(Debug, Deserialize)]
pub(crate) struct Trace {
    frames: Vec<Frame>,
}

#[derive(Debug, Deserialize)]
struct Frame {
    caption: String,
    #[serde(deserialize_with = "views::read_views")]
    views: Vec<View>,
}

impl Trace {
    /// Every frame by itself, with its caption.
    pub(crate) fn frames(&self) -> impl Iterator<Item = (&str, Drawing)> {
        (self.frames.iter()).map(|frame| (frame.caption.as_str(), views::draw(&frame.views)))
    }

    /// The frames with these `numbers`, as many in a row as fit. `None` if one is not there.
    pub(crate) fn storyboard(&self, numbers: &[usize]) -> Option<Drawing> {
        let frames = self.chosen(numbers)?;
        let drawn = frames
            .iter()
            .map(|it| (it.caption.as_str(), views::draw(&it.views)));
        Some(storyboard(&drawn.collect_vec()))
    }

    /// The same frames as the rows of a table. The first frame is called `start`, and each of the
    /// others by this `title` and its number.
    pub(crate) fn grid(&self, numbers: &[usize], title: &str, start: &str) -> Option<Drawing> {
        let views: Vec<&View> = (self.chosen(numbers)?.iter())
            .map(|frame| frame.views.first())
            .collect::<Option<_>>()?;
        let label = |&number: &usize| match number {
            1 => start.to_owned(),
            _ => format!("{title} {number}"),
        };
        let (top, labels) = (views.first()?, numbers.iter().map(label).collect_vec());
        let numbers_title = top.numbering.iter().map(|(title, _)| title);
        let indent = NOTE.widest(labels.iter().chain(numbers_title)) + 10.0;
        let top_row = top.shape.row()?;
        let width = views::cell_width(top_row);
        let x = |at: usize| indent + (width + 4.0) * at as f64 + width / 2.0;

        let mut grid = Drawing::new(x(top_row.items.len()) - width / 2.0, 16.0);
        if let Some((title, first)) = &top.numbering {
            grid.text((0.0, 7.0), NOTE.left(), title);
            for at in 0..top_row.items.len() {
                grid.text((x(at), 7.0), NOTE, &(first + at).to_string());
            }
        }
        for (view, label) in views.iter().zip(&labels) {
            let y = grid.height + CELL_HEIGHT / 2.0;
            grid.text((0.0, y), NOTE.left(), label);
            for (at, item) in view.shape.row()?.items.iter().enumerate() {
                views::cell(&mut grid, item, (x(at), y), width);
            }
            grid.height += CELL_HEIGHT + 4.0;
        }
        Some(grid)
    }

    fn chosen(&self, numbers: &[usize]) -> Option<Vec<&Frame>> {
        let frame = |number: &usize| self.frames.get(number.checked_sub(1)?);
        numbers.iter().map(frame).collect()
    }
}

/// Pictures with their captions, as many in a row as fit.
pub(crate) fn storyboard(frames: &[(&str, Drawing)]) -> Drawing {
    let pictures = frames.iter().map(|(_, picture)| picture).collect_vec();
    let widest = pictures.iter().map(|it| it.width).fold(NARROWEST, f64::max);
    let columns = (((PAGE_WIDTH + GAP) / (widest + GAP)) as usize).clamp(1, frames.len().max(1));
    let width = (PAGE_WIDTH + GAP) / columns as f64 - GAP;

    let caption = |(letter, (words, _)): (char, &(&str, Drawing))| {
        TEXT.wrap(&format!("({letter}) {words}"), width)
    };
    let captions = ('a'..).zip(frames).map(caption).collect_vec();
    let mut board = Drawing::default();
    for (captions, pictures) in captions.chunks(columns).zip(pictures.chunks(columns)) {
        let most_lines = captions.iter().map(Vec::len).max().unwrap_or(0);
        let mut row = Drawing::default();
        for (column, (lines, picture)) in captions.iter().zip(pictures).enumerate() {
            let mut panel =
                Drawing::new(TEXT.widest(lines), TEXT.line_height() * most_lines as f64);
            let middle = TEXT.line_height() * lines.len() as f64 / 2.0;
            panel.lines((0.0, middle), TEXT.left(), lines);
            panel.stack(5.0, picture);
            row.place(((width + GAP) * column as f64, 0.0), &panel);
        }
        board.stack(GAP, &row);
    }
    board
}
