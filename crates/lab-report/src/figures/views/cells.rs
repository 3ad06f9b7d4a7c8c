//! The structures that are drawn as boxes: sequences, lists, stacks and buckets.

use itertools::Itertools;
use lab_kit::view_model::{ItemData, Row, Shape};

use super::{CELL_HEIGHT, NUMBER_HEIGHT, View, cell, cell_width, label, look};
use crate::figures::PAGE_WIDTH;
use crate::figures::drawing::{Drawing, PLAIN, Point, SHADED, SOLID, Stroke};
use crate::figures::text::{Font, NOTE, TEXT};

/// A list's node has a second field, from which an arrow leads to the next node.
const LINK_FIELD: f64 = 14.0;
const LINK_GAP: f64 = 16.0;

/// Draws the symbol for a null link.
fn null(drawing: &mut Drawing, (x, y): Point) {
    drawing.line(
        &[(x - 3.5, y + 4.0), (x, y - 4.0), (x + 3.5, y + 4.0)],
        Stroke::Solid,
    );
}

pub(super) fn sequence(view: &View, row: &Row, is_linked: bool, indent: f64) -> Drawing {
    let width = cell_width(row);
    let step = width
        + if is_linked {
            LINK_FIELD + LINK_GAP
        } else {
            0.0
        };
    let in_a_row = (((PAGE_WIDTH - indent) / step) as usize).max(1);
    let mut all = Drawing::default();
    for first in (0..row.items.len().max(1)).step_by(in_a_row) {
        let count = in_a_row.min(row.items.len() - first);
        let mut line = row_labels(view, indent + step * count.max(1) as f64);
        let y = numbers_height(view) + CELL_HEIGHT / 2.0;
        if count == 0 && is_linked {
            null(&mut line, (indent + 8.0, y));
        } else if count == 0 {
            line.text((indent + 8.0, y), TEXT, "–");
        }
        // Marked cells come last, so that no neighbour covers their outline.
        for at in (first..first + count).sorted_by_key(|&at| row.items[at].is_marked) {
            let x = indent + step * (at - first) as f64 + width / 2.0;
            if is_linked {
                let has_next = at + 1 < row.items.len() || row.is_cut;
                link(&mut line, (x + (width + LINK_FIELD) / 2.0, y), has_next);
            }
            column(&mut line, view, (at, &row.items[at]), (x, y), width);
        }
        all.stack(6.0, &line);
    }
    all
}

fn numbers_height(view: &View) -> f64 {
    view.numbering.as_ref().map_or(0.0, |_| NUMBER_HEIGHT)
}

fn row_labels(view: &View, width: f64) -> Drawing {
    let mut row = Drawing::new(width, 0.0);
    let labels = [
        (
            view.numbering.as_ref().map(|(title, _)| title),
            NUMBER_HEIGHT,
        ),
        (Some(&view.title), CELL_HEIGHT),
        (view.notes_title.as_ref(), CELL_HEIGHT),
    ];
    for (text, height) in labels {
        if let Some(text) = text {
            row.text((0.0, row.height + height / 2.0), NOTE.left(), text);
            row.height += height;
        }
    }
    row
}

/// Draws the item at index `at` of a sequence, with its number above it and its note below.
fn column(
    line: &mut Drawing,
    view: &View,
    (at, item): (usize, &ItemData),
    (x, y): Point,
    width: f64,
) {
    if let Some((_, first)) = view.numbering {
        line.text(
            (x, NUMBER_HEIGHT / 2.0 - 1.0),
            NOTE,
            &(first + at).to_string(),
        );
    }
    if let Some(note) = &item.note {
        line.rect((x, y + CELL_HEIGHT), (width, CELL_HEIGHT), PLAIN);
        line.text((x, y + CELL_HEIGHT), TEXT, note);
    }
    cell(line, item, (x, y), width);
}

/// Draws the second field of a list's node.
fn link(line: &mut Drawing, centre: Point, has_next: bool) {
    line.rect(centre, (LINK_FIELD, CELL_HEIGHT), PLAIN);
    if has_next {
        line.circle(centre, 1.8, SOLID);
        line.arrow(&[centre, (centre.0 + LINK_FIELD / 2.0 + LINK_GAP, centre.1)]);
    } else {
        null(line, centre);
    }
}

/// A bin that is open at the top, as large as any other stack in its `group`.
pub(super) fn stack(view: &View, row: &Row, group: &[View]) -> Drawing {
    let group = group.iter().filter_map(|view| match &view.shape {
        Shape::Stack(row) => Some(row),
        _ => None,
    });
    let tallest = group.clone().map(|row| row.items.len()).max().unwrap_or(0);
    let width = group
        .map(cell_width)
        .fold(NOTE.width(&view.title), f64::max);
    let floor = CELL_HEIGHT * tallest.max(1) as f64 + 10.0;
    let mut bin = Drawing::new(width + 6.0, floor + 3.0 + NUMBER_HEIGHT);
    let walls = [
        (0.0, 0.0),
        (0.0, floor),
        (bin.width, floor),
        (bin.width, 0.0),
    ];
    bin.line(&walls, Stroke::Solid);
    for (level, item) in row
        .items
        .iter()
        .rev()
        .enumerate()
        .sorted_by_key(|(_, it)| it.is_marked)
    {
        let centre = (
            bin.width / 2.0,
            floor - 3.0 - CELL_HEIGHT * (level as f64 + 0.5),
        );
        cell(&mut bin, item, centre, width);
    }
    bin.text((bin.width / 2.0, floor + 10.0), NOTE, &view.title);
    bin
}

/// The buckets side by side, each with its chain below it.
pub(super) fn buckets(view: &View, buckets: &[(String, Row)]) -> Drawing {
    let noted = |item: &ItemData| match &item.note {
        Some(note) => format!("{}@{note}", item.text),
        None => item.text.clone(),
    };
    let items = buckets.iter().flat_map(|(_, row)| &row.items);
    let width = NOTE.widest(items.map(noted)).max(24.0) + 6.0;
    let mut chains = Drawing::default();
    for (at, (name, row)) in buckets.iter().enumerate() {
        let (mut chain, x) = (Drawing::new(width, CELL_HEIGHT), width / 2.0);
        chain.rect((x, CELL_HEIGHT / 2.0), (width, CELL_HEIGHT), SHADED);
        chain.text((x, CELL_HEIGHT / 2.0), TEXT, name);
        for item in &row.items {
            chain.arrow(&[(x, chain.height), (x, chain.height + 13.0)]);
            chain.height += 13.0 + CELL_HEIGHT;
            let centre = (x, chain.height - CELL_HEIGHT / 2.0);
            chain.rect(centre, (width, CELL_HEIGHT), look(item).0);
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
    let mut all = label(&view.title);
    all.stack(2.0, &chains);
    all
}
