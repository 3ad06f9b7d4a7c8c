//! The structures that are drawn as circles: rings, trees and graphs.

use std::f64::consts::{FRAC_PI_2, TAU};

use itertools::Itertools;
use lab_kit::view_model::{Children, ItemData};

use super::{CELL_HEIGHT, POINTER_ARROW, View, cell, label, look, own_width, pointers_below};
use crate::figures::drawing::{Drawing, Paint, Point, SOLID, Stroke, along};
use crate::figures::text::{NOTE, TEXT};

const LEAST_RADIUS: f64 = 14.0;
const BLANK: Paint = Paint {
    fill: 255,
    outline: 0.0,
};

/// The radius of a circle that fits every one of `items`.
fn radius_for(items: &[ItemData]) -> f64 {
    let texts = items.iter().filter(|it| !it.is_remark).map(|it| &it.text);
    (TEXT.widest(texts) / 2.0 + 2.0).max(LEAST_RADIUS)
}

fn node(drawing: &mut Drawing, item: &ItemData, centre: Point, radius: f64) {
    if item.is_remark {
        let width = own_width(item, 0.0);
        // This hides the end of the line that leads to it.
        drawing.rect(centre, (width, CELL_HEIGHT), BLANK);
        return cell(drawing, item, centre, width);
    }
    let (paint, font) = look(item);
    drawing.circle(centre, radius, paint);
    drawing.text(centre, font, &item.text);
}

fn under_title(view: &View, picture: &Drawing) -> Drawing {
    let notes = view.notes_title.as_ref().map(|title| format!(" ({title})"));
    let mut all = label(&format!("{}{}", view.title, notes.unwrap_or_default()));
    all.stack(2.0, picture);
    all
}

pub(super) fn ring(view: &View, items: &[ItemData], cursor: Option<usize>) -> Drawing {
    let (count, size) = (items.len() as f64, radius_for(items));
    let radius = (count * (2.0 * size + 15.0) / TAU).max(46.0);
    let outside = view.notes_title.as_ref().map_or(0.0, |_| 24.0);
    let half = radius + size + outside;
    let names = items.iter().map(|it| it.pointers.join(", ")).collect_vec();
    let centre = match NOTE.widest(&names) {
        0.0 => (half, half),
        widest => (
            half + POINTER_ARROW + widest + 4.0,
            half + 2.0 * POINTER_ARROW,
        ),
    };
    let mut ring = Drawing::new(2.0 * centre.0, 2.0 * centre.1);
    let clear = (size + 1.0) / radius;
    for (at, item) in items.iter().enumerate() {
        let angle = TAU * at as f64 / count - FRAC_PI_2;
        let sweep = TAU / count - 2.0 * clear;
        let steps = (sweep * radius / 5.0).ceil();
        let arc = (0..=steps as u32).map(|step| angle + clear + sweep * f64::from(step) / steps);
        let mut arc = arc.map(|angle| along(centre, angle, radius)).collect_vec();
        ring.arrow(&arc);
        if item.is_linked_back {
            arc.reverse();
            ring.arrow(&arc);
        }
        node(&mut ring, item, along(centre, angle, radius), size);
        if !names[at].is_empty() {
            let [tail, head] =
                [half + POINTER_ARROW, half + 1.0].map(|it| along(centre, angle, it));
            ring.arrow(&[tail, head]);
            let aside = angle.cos() * (NOTE.width(&names[at]) / 2.0 + 3.0);
            ring.text(
                (tail.0 + aside, tail.1 + 8.0 * angle.sin()),
                NOTE,
                &names[at],
            );
        }
        if let Some(note) = &item.note {
            ring.text(
                along(centre, angle, half - 10.0),
                NOTE,
                &format!("({note})"),
            );
        }
        if cursor == Some(at) {
            ring.circle(centre, 2.5, SOLID);
            ring.arrow(&[centre, along(centre, angle, radius - size - 2.0)]);
        }
    }
    under_title(view, &ring)
}

/// The vertices are placed on a circle, so that no straight arc passes through a third vertex.
pub(super) fn graph(view: &View, items: &[ItemData], arcs: &[Vec<usize>]) -> Drawing {
    let (count, size) = (items.len() as f64, radius_for(items));
    let radius = (count * (2.0 * size + 28.0) / TAU).max(46.0);
    let half = radius + size + 24.0;
    let (mut graph, centre) = (Drawing::new(2.0 * half, 2.0 * half), (half, half));
    let angle = |at: usize| TAU * at as f64 / count - FRAC_PI_2;
    let place = |at: usize| along(centre, angle(at), radius);
    for (from, targets) in arcs.iter().enumerate() {
        for &to in targets.iter().unique() {
            let (start, end) = (place(from), place(to));
            let heading = (end.1 - start.1).atan2(end.0 - start.0);
            // Two opposite arcs between the same vertices are drawn side by side.
            let is_two_way = arcs.get(to).is_some_and(|back| back.contains(&from));
            let aside = if is_two_way { 0.35 } else { 0.0 };
            let (tail, head) = (heading + aside, heading + TAU / 2.0 - aside);
            let repeats = targets.iter().filter(|&&other| other == to).count();
            if repeats > 1 {
                let middle = ((start.0 + end.0) / 2.0, (start.1 + end.1) / 2.0);
                let away = if from == to { 2.0 * size } else { 11.0 };
                graph.text(
                    along(middle, heading + FRAC_PI_2, away),
                    NOTE,
                    &format!("×{repeats}"),
                );
            }
            if from == to {
                let inside = along(start, angle(from), -size - 5.0);
                let turn = (2..=14).map(|step| angle(from) + TAU * f64::from(step) / 16.0);
                graph.arrow(&turn.map(|it| along(inside, it, 9.0)).collect_vec());
            } else {
                graph.arrow(&[along(start, tail, size), along(end, head, size + 1.0)]);
            }
        }
    }
    for (at, item) in items.iter().enumerate() {
        node(&mut graph, item, place(at), size);
        if let Some(note) = &item.note {
            graph.text(
                along(centre, angle(at), half - 10.0),
                NOTE,
                &format!("({note})"),
            );
        }
    }
    under_title(view, &graph)
}

/// Each node has its own column, in inorder, so it is clear whether an only child is left or right.
pub(super) fn tree(view: &View, items: &[ItemData], children: &[Children]) -> Drawing {
    let size = radius_for(items);
    // The names of pointers go between the levels.
    let most_names = items.iter().map(|it| it.pointers.len()).max().unwrap_or(0);
    let level = 2.0 * size + 12.0 + NOTE.line_height() * most_names as f64;
    let half_width =
        |item: &ItemData| own_width(item, 2.0 * size).max(NOTE.widest(&item.pointers)) / 2.0;
    let mut places = vec![(0.0, 0.0); items.len()];
    let mut left = 0.0;
    for (at, depth) in inorder(children, 0, 0) {
        places[at] = (
            left + half_width(&items[at]),
            size + level * f64::from(depth),
        );
        left += 2.0 * half_width(&items[at]) + 2.0;
    }
    let mut tree = Drawing::default();
    for (&parent, pair) in places.iter().zip(children) {
        for &child in pair.iter().flatten().filter_map(|&child| places.get(child)) {
            tree.line(&[parent, child], Stroke::Solid);
        }
    }
    for (item, &(x, y)) in items.iter().zip(&places) {
        node(&mut tree, item, (x, y), size);
        pointers_below(&mut tree, item, (x, y + size));
        tree.width = tree.width.max(x + half_width(item));
        tree.height = tree.height.max(y + size);
    }
    under_title(view, &tree)
}

/// The nodes of a subtree with their depths. A view has few items, so this recursion is shallow.
fn inorder(children: &[Children], at: usize, depth: u32) -> Vec<(usize, u32)> {
    let Some(pair) = children.get(at) else {
        return Vec::new();
    };
    let [left, right] = pair.map(|child| child.map(|child| inorder(children, child, depth + 1)));
    let all = [left, Some(vec![(at, depth)]), right];
    all.into_iter().flatten().concat()
}
