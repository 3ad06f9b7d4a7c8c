//! The structures that are drawn as boxes: sequences, lists, stacks and buckets.

use itertools::Itertools;
use lab_kit::view_model::{ItemData, Row, Shape};

use super::{
    CELL_HEIGHT, NUMBER_HEIGHT, View, cell, cell_width, label, look, own_width, pointers_below,
};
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
    let usual_width = cell_width(row);
    let is_two_way = row.items.iter().any(|item| item.is_linked_back);
    // The room for an item, its link and the names of its pointers.
    let room = |item: &ItemData| {
        let link = match (is_linked, item.is_remark) {
            (false, _) => 0.0,
            (true, true) => LINK_GAP,
            (true, false) => LINK_FIELD + LINK_GAP,
        };
        (own_width(item, usual_width) + link).max(NOTE.widest(&item.pointers) + 6.0)
    };
    // Each line has the indices of its items, with the middle of each.
    let mut lines = vec![Vec::new()];
    let mut end = indent;
    for (at, item) in row.items.iter().enumerate() {
        if end + room(item) > PAGE_WIDTH && at > 0 {
            lines.push(Vec::new());
            end = indent;
        }
        let half = own_width(item, usual_width).max(NOTE.widest(&item.pointers)) / 2.0;
        let line = lines.last_mut().expect("there is a first line");
        line.push((at, end + half));
        end += half - own_width(item, usual_width) / 2.0 + room(item);
    }

    let y = numbers_height(view) + CELL_HEIGHT / 2.0;
    let mut all = Drawing::default();
    for places in &lines {
        let mut line = row_labels(view, indent);
        if places.is_empty() {
            line.width += usual_width
                + if is_linked {
                    LINK_FIELD + LINK_GAP
                } else {
                    0.0
                };
            match is_linked {
                true => null(&mut line, (indent + 8.0, y)),
                false => line.text((indent + 8.0, y), TEXT, "–"),
            }
        }
        let bottom = line.height;
        let width = |at: usize| own_width(&row.items[at], usual_width);
        for (index, &(at, x)) in places.iter().enumerate() {
            let (item, left) = (&row.items[at], x - width(at) / 2.0);
            let next = places.get(index + 1).map(|&(at, x)| x - width(at) / 2.0);
            line.width = line.width.max(left + room(item));
            if is_linked {
                let has_next = at + 1 < row.items.len() || row.is_cut;
                let to = has_next.then(|| next.unwrap_or(left + room(item)));
                link(&mut line, item, (left + width(at), y), to, is_two_way);
            }
            pointers_below(&mut line, item, (x, bottom));
        }
        // Marked cells come last, so that no neighbour covers their outline.
        for &(at, x) in places.iter().sorted_by_key(|it| row.items[it.0].is_marked) {
            column(&mut line, view, (at, &row.items[at]), (x, y), width(at));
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

/// Draws the second field of a list's node, from the node's right edge, and its arrow `to` the next.
fn link(line: &mut Drawing, item: &ItemData, (x, y): Point, to: Option<f64>, is_two_way: bool) {
    if item.is_remark {
        if let Some(to) = to {
            line.arrow(&[(x, y), (to, y)]);
        }
        return;
    }
    let middle = x + LINK_FIELD / 2.0;
    line.rect((middle, y), (LINK_FIELD, CELL_HEIGHT), PLAIN);
    let Some(to) = to else {
        return null(line, (middle, y));
    };
    let apart = if is_two_way { 4.5 } else { 0.0 };
    line.circle((middle, y - apart), 1.8, SOLID);
    line.arrow(&[(middle, y - apart), (to, y - apart)]);
    if item.is_linked_back {
        line.arrow(&[(to, y + apart), (x + LINK_FIELD, y + apart)]);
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
    let names = TEXT.widest(buckets.iter().map(|(name, _)| name));
    let width = NOTE.widest(items.map(noted)).max(names).max(24.0) + 6.0;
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
