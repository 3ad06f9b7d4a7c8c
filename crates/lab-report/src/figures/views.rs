//! Drawing one structure, from the JSON that `docs/trace.md` describes.

use std::f64::consts::{FRAC_PI_2, TAU};

use itertools::Itertools;
use serde::Deserialize;

use super::PAGE_WIDTH;
use super::drawing::{Drawing, PLAIN, Paint, Point, SHADED, SOLID, Stroke, along};
use super::text::{Font, NOTE, TEXT};

pub(super) const CELL_HEIGHT: f64 = 22.0;
const NUMBER_HEIGHT: f64 = 15.0;
const NODE_RADIUS: f64 = 14.0;

/// A list's node has a second field, from which an arrow leads to the next node.
const LINK_FIELD: f64 = 14.0;
const LINK_GAP: f64 = 16.0;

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
    Buckets,
    Tree,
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

/// The views of one frame, each under the one before.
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
    for view in views {
        let mut one = match view.kind {
            Kind::Sequence => view.sequence(indent),
            Kind::Ring => view.ring(),
            Kind::Buckets => view.buckets(),
            Kind::Tree => view.tree(),
        };
        if view.cut {
            one.stack(0.0, &label("…"));
        }
        all.stack(10.0, &one);
    }
    all
}

fn label(text: &str) -> Drawing {
    let mut drawing = Drawing::new(NOTE.width(text), NUMBER_HEIGHT);
    drawing.text((0.0, NUMBER_HEIGHT / 2.0), NOTE.left(), text);
    drawing
}

/// The sign of a link that leads nowhere.
fn null(drawing: &mut Drawing, (x, y): Point) {
    drawing.line(
        &[(x - 3.5, y + 4.0), (x, y - 4.0), (x + 3.5, y + 4.0)],
        Stroke::Solid,
    );
}

impl View {
    pub(super) fn cell_width(&self) -> f64 {
        let texts = self
            .items
            .iter()
            .flat_map(|item| item.note.iter().chain([&item.text]));
        TEXT.widest(texts).max(18.0) + 9.0
    }

    fn sequence(&self, indent: f64) -> Drawing {
        let width = self.cell_width();
        let step = width
            + if self.linked {
                LINK_FIELD + LINK_GAP
            } else {
                0.0
            };
        let in_a_row = (((PAGE_WIDTH - indent) / step) as usize).max(1);
        let mut all = Drawing::default();
        for first in (0..self.items.len().max(1)).step_by(in_a_row) {
            let count = in_a_row.min(self.items.len() - first);
            let mut row = self.row_labels(indent + step * count.max(1) as f64);
            let y = self.numbers_height() + CELL_HEIGHT / 2.0;
            if count == 0 {
                null(&mut row, (indent + 8.0, y));
            }
            // Marked cells come last, so that no neighbour covers their outline.
            for at in (first..first + count).sorted_by_key(|&at| self.items[at].marked) {
                let x = indent + step * (at - first) as f64 + width / 2.0;
                self.column(&mut row, at, (x, y), width);
            }
            all.stack(6.0, &row);
        }
        all
    }

    fn numbers_height(&self) -> f64 {
        self.numbers_title.as_ref().map_or(0.0, |_| NUMBER_HEIGHT)
    }

    fn row_labels(&self, width: f64) -> Drawing {
        let mut row = Drawing::new(width, 0.0);
        let labels = [
            (self.numbers_title.as_ref(), NUMBER_HEIGHT),
            (Some(&self.title), CELL_HEIGHT),
            (self.notes_title.as_ref(), CELL_HEIGHT),
        ];
        for (text, height) in labels {
            if let Some(text) = text {
                row.text((0.0, row.height + height / 2.0), NOTE.left(), text);
                row.height += height;
            }
        }
        row
    }

    /// An item of a sequence, with its number, its note and its link.
    fn column(&self, row: &mut Drawing, at: usize, (x, y): Point, width: f64) {
        let item = &self.items[at];
        if self.numbers_title.is_some() {
            row.text(
                (x, NUMBER_HEIGHT / 2.0 - 1.0),
                NOTE,
                &(self.first_number + at).to_string(),
            );
        }
        if let Some(note) = &item.note {
            row.rect((x, y + CELL_HEIGHT), (width, CELL_HEIGHT), PLAIN);
            row.text((x, y + CELL_HEIGHT), TEXT, note);
        }
        if self.linked {
            let link = (x + (width + LINK_FIELD) / 2.0, y);
            row.rect(link, (LINK_FIELD, CELL_HEIGHT), PLAIN);
            if at + 1 < self.items.len() || self.cut {
                row.circle(link, 1.8, SOLID);
                row.arrow(&[link, (link.0 + LINK_FIELD / 2.0 + LINK_GAP, y)]);
            } else {
                null(row, link);
            }
        }
        item.cell(row, (x, y), width);
    }

    fn ring(&self) -> Drawing {
        let count = self.items.len() as f64;
        let radius = (count * (2.0 * NODE_RADIUS + 15.0) / TAU).max(46.0);
        let outside = self.notes_title.as_ref().map_or(0.0, |_| 24.0);
        let half = radius + NODE_RADIUS + outside;
        let (mut ring, centre) = (Drawing::new(2.0 * half, 2.0 * half), (half, half));
        let clear = (NODE_RADIUS + 1.0) / radius;
        for (at, item) in self.items.iter().enumerate() {
            let angle = TAU * at as f64 / count - FRAC_PI_2;
            let sweep = TAU / count - 2.0 * clear;
            let steps = (sweep * radius / 5.0).ceil();
            let arc =
                (0..=steps as u32).map(|step| angle + clear + sweep * f64::from(step) / steps);
            ring.arrow(&arc.map(|angle| along(centre, angle, radius)).collect_vec());
            item.node(&mut ring, along(centre, angle, radius));
            if let Some(note) = &item.note {
                ring.text(
                    along(centre, angle, half - 10.0),
                    NOTE,
                    &format!("({note})"),
                );
            }
            if self.cursor == Some(at) {
                ring.circle(centre, 2.5, SOLID);
                ring.arrow(&[centre, along(centre, angle, radius - NODE_RADIUS - 2.0)]);
            }
        }
        let notes = self.notes_title.as_ref().map(|title| format!(" ({title})"));
        let mut all = label(&format!("{}{}", self.title, notes.unwrap_or_default()));
        all.stack(0.0, &ring);
        all
    }

    /// The buckets side by side, each with its chain below it.
    fn buckets(&self) -> Drawing {
        let noted = |item: &Item| match &item.note {
            Some(note) => format!("{}@{note}", item.text),
            None => item.text.clone(),
        };
        let items = self.buckets.iter().flat_map(|bucket| &bucket.items);
        let width = NOTE.widest(items.map(noted)).max(24.0) + 6.0;
        let mut chains = Drawing::default();
        for (at, bucket) in self.buckets.iter().enumerate() {
            let (mut chain, x) = (Drawing::new(width, CELL_HEIGHT), width / 2.0);
            chain.rect((x, CELL_HEIGHT / 2.0), (width, CELL_HEIGHT), SHADED);
            chain.text((x, CELL_HEIGHT / 2.0), TEXT, &bucket.name);
            for item in &bucket.items {
                chain.arrow(&[(x, chain.height), (x, chain.height + 13.0)]);
                chain.height += 13.0 + CELL_HEIGHT;
                let centre = (x, chain.height - CELL_HEIGHT / 2.0);
                chain.rect(centre, (width, CELL_HEIGHT), item.look().0);
                chain.text(
                    centre,
                    Font {
                        colour: TEXT.colour,
                        ..NOTE
                    },
                    &noted(item),
                );
            }
            chains.place(((width + 3.0) * at as f64, 0.0), &chain);
        }
        let mut all = label(&self.title);
        all.stack(2.0, &chains);
        all
    }

    /// Each node has a column of its own, in inorder, so even a lone child shows its side.
    fn tree(&self) -> Drawing {
        let mut places = vec![(0.0, 0.0); self.items.len()];
        self.place_subtree(0, 0, &mut 0, &mut places);
        let mut tree = Drawing::default();
        for (&parent, Children { left, right }) in places.iter().zip(&self.children) {
            for &child in left
                .iter()
                .chain(right)
                .filter_map(|&child| places.get(child))
            {
                tree.line(&[parent, child], Stroke::Solid);
            }
        }
        for (item, &(x, y)) in self.items.iter().zip(&places) {
            item.node(&mut tree, (x, y));
            tree.width = tree.width.max(x + NODE_RADIUS);
            tree.height = tree.height.max(y + NODE_RADIUS);
        }
        let mut all = label(&self.title);
        all.stack(2.0, &tree);
        all
    }

    /// A view has few items, so this recursion is shallow.
    fn place_subtree(&self, at: usize, depth: u32, column: &mut u32, places: &mut [Point]) {
        let Some(Children { left, right }) = self.children.get(at) else {
            return;
        };
        left.inspect(|&left| self.place_subtree(left, depth + 1, column, places));
        places[at] = (
            NODE_RADIUS + 30.0 * f64::from(*column),
            NODE_RADIUS + 40.0 * f64::from(depth),
        );
        *column += 1;
        right.inspect(|&right| self.place_subtree(right, depth + 1, column, places));
    }
}
