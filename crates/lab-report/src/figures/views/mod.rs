//! Drawing one structure, from the JSON that `docs/trace.md` describes.

mod cells;
mod nodes;

use serde::Deserialize;

use super::drawing::{Drawing, Paint, Point};
use super::text::{Font, NOTE, TEXT};

pub(super) const CELL_HEIGHT: f64 = 22.0;
const NUMBER_HEIGHT: f64 = 15.0;
const NODE_RADIUS: f64 = 14.0;

#[derive(Debug, Deserialize)]
pub(super) struct View {
    pub(super) title: String,
    kind: Kind,
    #[serde(default)]
    pub(super) items: Vec<Item>,
    #[serde(default)]
    cut: bool,
    #[serde(default)]
    linked: bool,
    cursor: Option<usize>,
    #[serde(default)]
    buckets: Vec<Bucket>,
    #[serde(default)]
    children: Vec<Children>,
    #[serde(default)]
    arcs: Vec<Vec<usize>>,
    pub(super) numbers_title: Option<String>,
    #[serde(default)]
    pub(super) first_number: usize,
    notes_title: Option<String>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Sequence,
    Ring,
    Stack,
    Buckets,
    Tree,
    Graph,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Item {
    text: String,
    note: Option<String>,
    marked: bool,
    face_down: bool,
}

#[derive(Debug, Deserialize)]
struct Bucket {
    name: String,
    items: Vec<Item>,
}

#[derive(Debug, Deserialize)]
struct Children {
    left: Option<usize>,
    right: Option<usize>,
}

impl Item {
    fn look(&self) -> (Paint, Font) {
        let (fill, colour) = match (self.face_down, self.marked) {
            (true, _) => (119, 255),
            (false, true) => (221, 0),
            (false, false) => (255, 0),
        };
        let (outline, is_bold) = (if self.marked { 2.2 } else { 1.0 }, self.marked);
        (
            Paint { fill, outline },
            Font {
                colour,
                is_bold,
                ..TEXT
            },
        )
    }

    pub(super) fn cell(&self, drawing: &mut Drawing, centre: Point, width: f64) {
        let (paint, font) = self.look();
        drawing.rect(centre, (width, CELL_HEIGHT), paint);
        drawing.text(centre, font, &self.text);
    }

    fn node(&self, drawing: &mut Drawing, centre: Point) {
        let (paint, font) = self.look();
        drawing.circle(centre, NODE_RADIUS, paint);
        drawing.text(centre, font, &self.text);
    }
}

/// The views of one frame, each under the one before, but a stack beside any that is not a row.
pub(super) fn draw(views: &[View]) -> Drawing {
    let rows = views.iter().filter(|view| view.kind == Kind::Sequence);
    let labels = rows.flat_map(|view| {
        view.numbers_title
            .iter()
            .chain(&view.notes_title)
            .chain([&view.title])
    });
    let indent = NOTE.widest(labels) + 8.0;
    let mut all = Drawing::default();
    for group in views.chunk_by(|a, b| a.kind != Kind::Sequence && b.kind == Kind::Stack) {
        let mut row = Drawing::default();
        for view in group {
            let mut one = match view.kind {
                Kind::Sequence => view.sequence(indent),
                Kind::Ring => view.ring(),
                Kind::Stack => view.stack(group),
                Kind::Buckets => view.buckets(),
                Kind::Tree => view.tree(),
                Kind::Graph => view.graph(),
            };
            if view.cut {
                one.stack(0.0, &label("…"));
            }
            row.place(
                (row.width + if row.width > 0.0 { 16.0 } else { 0.0 }, 0.0),
                &one,
            );
        }
        all.stack(10.0, &row);
    }
    all
}

fn label(text: &str) -> Drawing {
    let mut drawing = Drawing::new(NOTE.width(text), NUMBER_HEIGHT);
    drawing.text((0.0, NUMBER_HEIGHT / 2.0), NOTE.left(), text);
    drawing
}

impl View {
    pub(super) fn cell_width(&self) -> f64 {
        let texts = self
            .items
            .iter()
            .flat_map(|item| item.note.iter().chain([&item.text]));
        TEXT.widest(texts).max(18.0) + 9.0
    }
}
