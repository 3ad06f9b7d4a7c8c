//! Draws the views of a trace.

mod cells;
mod json;
mod nodes;

use lab_kit::view_model::{ItemData, Row, Shape, ViewData};

use super::drawing::{Drawing, Paint, Point, SOLID};
use super::text::{Font, NOTE, TEXT};

pub(super) use json::read_views;

pub(super) const CELL_HEIGHT: f64 = 22.0;
const NUMBER_HEIGHT: f64 = 15.0;
const POINTER_ARROW: f64 = 13.0;

/// A view in the language of the report.
pub(crate) type View = ViewData<String>;

fn look(item: &ItemData) -> (Paint, Font) {
    let (fill, colour) = match (item.is_face_down, item.is_marked) {
        (true, _) => (119, 255),
        (false, true) => (221, 0),
        (false, false) => (255, 0),
    };
    let outline = if item.is_marked { 2.2 } else { 1.0 };
    let font = Font {
        colour,
        is_bold: item.is_marked,
        ..TEXT
    };
    (Paint { fill, outline }, font)
}

/// Draws `item` as a box.
pub(super) fn cell(drawing: &mut Drawing, item: &ItemData, centre: Point, width: f64) {
    let (paint, font) = look(item);
    if !item.is_remark {
        drawing.rect(centre, (width, CELL_HEIGHT), paint);
        return drawing.text(centre, font, &item.text);
    }
    // A marked remark says what is wrong, so it must stand out.
    if item.is_marked {
        drawing.rect(centre, (width, CELL_HEIGHT), SOLID);
    }
    let colour = if item.is_marked { 255 } else { NOTE.colour };
    drawing.text(centre, Font { colour, ..font }, &item.text);
}

/// The width of a box for `item`, where the usual box has this `width`.
fn own_width(item: &ItemData, width: f64) -> f64 {
    match item.is_remark {
        true => TEXT.width(&item.text) + 12.0,
        false => width,
    }
}

/// Draws the names of the pointers to `item` under its bottom edge, with an arrow to that edge.
fn pointers_below(drawing: &mut Drawing, item: &ItemData, (x, y): Point) {
    if item.pointers.is_empty() {
        return;
    }
    let height = NOTE.line_height() * item.pointers.len() as f64;
    drawing.arrow(&[(x, y + POINTER_ARROW), (x, y + 1.0)]);
    drawing.lines((x, y + POINTER_ARROW + height / 2.0), NOTE, &item.pointers);
    drawing.width = drawing.width.max(x + NOTE.widest(&item.pointers) / 2.0);
    drawing.height = drawing.height.max(y + POINTER_ARROW + height);
}

/// Returns the width of a box that fits every item of `row`.
pub(super) fn cell_width(row: &Row) -> f64 {
    let items = row.items.iter().filter(|item| !item.is_remark);
    let texts = items.flat_map(|item| item.note.iter().chain([&item.text]));
    TEXT.widest(texts).max(18.0) + 9.0
}

/// Draws the views of one frame, each under the previous one. A stack goes beside the previous
/// one instead, unless that is a sequence.
pub(crate) fn draw(views: &[View]) -> Drawing {
    let is_sequence = |view: &View| matches!(view.shape, Shape::Sequence { .. });
    let is_beside = |a: &View, b: &View| !is_sequence(a) && matches!(b.shape, Shape::Stack(_));
    let sequences = views.iter().filter(|view| is_sequence(view));
    let labels = sequences.flat_map(|view| {
        let numbers_title = view.numbering.iter().map(|(title, _)| title);
        numbers_title.chain(&view.notes_title).chain([&view.title])
    });
    let indent = NOTE.widest(labels) + 8.0;
    let mut all = Drawing::default();
    for group in views.chunk_by(is_beside) {
        let mut line = Drawing::default();
        for view in group {
            let mut one = match &view.shape {
                Shape::Sequence { row, is_linked } => {
                    cells::sequence(view, row, *is_linked, indent)
                }
                Shape::Stack(row) => cells::stack(view, row, group),
                Shape::Buckets(buckets) => cells::buckets(view, buckets),
                Shape::Ring { row, cursor } => nodes::ring(view, &row.items, *cursor),
                Shape::Tree { row, children } => nodes::tree(view, &row.items, children),
                Shape::Graph { row, arcs } => nodes::graph(view, &row.items, arcs),
            };
            if view.shape.row().is_some_and(|row| row.is_cut) {
                one.stack(0.0, &label("…"));
            }
            let gap = if line.width > 0.0 { 16.0 } else { 0.0 };
            line.place((line.width + gap, 0.0), &one);
        }
        all.stack(10.0, &line);
    }
    all
}

fn label(text: &str) -> Drawing {
    let mut drawing = Drawing::new(NOTE.width(text), NUMBER_HEIGHT);
    drawing.text((0.0, NUMBER_HEIGHT / 2.0), NOTE.left(), text);
    drawing
}
