//! The structures that are drawn as boxes: sequences, lists, stacks and buckets.

use itertools::Itertools;

use super::{CELL_HEIGHT, Item, Kind, NUMBER_HEIGHT, View, label};
use crate::figures::PAGE_WIDTH;
use crate::figures::drawing::{Drawing, PLAIN, Point, SHADED, SOLID, Stroke};
use crate::figures::text::{Font, NOTE, TEXT};

/// A list's node has a second field, from which an arrow leads to the next node.
const LINK_FIELD: f64 = 14.0;
const LINK_GAP: f64 = 16.0;

/// The sign of a link that leads nowhere.
fn null(drawing: &mut Drawing, (x, y): Point) {
    drawing.line(
        &[(x - 3.5, y + 4.0), (x, y - 4.0), (x + 3.5, y + 4.0)],
        Stroke::Solid,
    );
}

impl View {
    pub(super) fn sequence(&self, indent: f64) -> Drawing {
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
            if count == 0 && self.linked {
                null(&mut row, (indent + 8.0, y));
            } else if count == 0 {
                row.text((indent + 8.0, y), TEXT, "–");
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

    /// A bin that is open at the top, as large as any other stack in its `group`.
    pub(super) fn stack(&self, group: &[View]) -> Drawing {
        let group = group.iter().filter(|view| view.kind == Kind::Stack);
        let tallest = group
            .clone()
            .map(|view| view.items.len())
            .max()
            .unwrap_or(0);
        let width = group
            .map(View::cell_width)
            .fold(NOTE.width(&self.title), f64::max);
        let floor = CELL_HEIGHT * tallest.max(1) as f64 + 10.0;
        let mut bin = Drawing::new(width + 6.0, floor + 3.0 + NUMBER_HEIGHT);
        let walls = [
            (0.0, 0.0),
            (0.0, floor),
            (bin.width, floor),
            (bin.width, 0.0),
        ];
        bin.line(&walls, Stroke::Solid);
        for (level, item) in self
            .items
            .iter()
            .rev()
            .enumerate()
            .sorted_by_key(|(_, it)| it.marked)
        {
            let centre = (
                bin.width / 2.0,
                floor - 3.0 - CELL_HEIGHT * (level as f64 + 0.5),
            );
            item.cell(&mut bin, centre, width);
        }
        bin.text((bin.width / 2.0, floor + 10.0), NOTE, &self.title);
        bin
    }

    /// The buckets side by side, each with its chain below it.
    pub(super) fn buckets(&self) -> Drawing {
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
}
