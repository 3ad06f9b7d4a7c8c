//! The structures that are drawn as circles: rings, trees and graphs.

use std::f64::consts::{FRAC_PI_2, TAU};

use itertools::Itertools;
use lab_kit::view_model::{Children, ItemData};

use super::{View, label, look};
use crate::figures::drawing::{Drawing, Point, SOLID, Stroke, along};
use crate::figures::text::NOTE;

const NODE_RADIUS: f64 = 14.0;

fn node(drawing: &mut Drawing, item: &ItemData, centre: Point) {
    let (paint, font) = look(item);
    drawing.circle(centre, NODE_RADIUS, paint);
    drawing.text(centre, font, &item.text);
}

fn under_title(view: &View, picture: &Drawing) -> Drawing {
    let notes = view.notes_title.as_ref().map(|title| format!(" ({title})"));
    let mut all = label(&format!("{}{}", view.title, notes.unwrap_or_default()));
    all.stack(2.0, picture);
    all
}

pub(super) fn ring(view: &View, items: &[ItemData], cursor: Option<usize>) -> Drawing {
    let count = items.len() as f64;
    let radius = (count * (2.0 * NODE_RADIUS + 15.0) / TAU).max(46.0);
    let outside = view.notes_title.as_ref().map_or(0.0, |_| 24.0);
    let half = radius + NODE_RADIUS + outside;
    let (mut ring, centre) = (Drawing::new(2.0 * half, 2.0 * half), (half, half));
    let clear = (NODE_RADIUS + 1.0) / radius;
    for (at, item) in items.iter().enumerate() {
        let angle = TAU * at as f64 / count - FRAC_PI_2;
        let sweep = TAU / count - 2.0 * clear;
        let steps = (sweep * radius / 5.0).ceil();
        let arc = (0..=steps as u32).map(|step| angle + clear + sweep * f64::from(step) / steps);
        ring.arrow(&arc.map(|angle| along(centre, angle, radius)).collect_vec());
        node(&mut ring, item, along(centre, angle, radius));
        if let Some(note) = &item.note {
            ring.text(
                along(centre, angle, half - 10.0),
                NOTE,
                &format!("({note})"),
            );
        }
        if cursor == Some(at) {
            ring.circle(centre, 2.5, SOLID);
            ring.arrow(&[centre, along(centre, angle, radius - NODE_RADIUS - 2.0)]);
        }
    }
    under_title(view, &ring)
}

/// The vertices are placed on a circle, so that no straight arc passes through a third vertex.
pub(super) fn graph(view: &View, items: &[ItemData], arcs: &[Vec<usize>]) -> Drawing {
    let count = items.len() as f64;
    let radius = (count * (2.0 * NODE_RADIUS + 28.0) / TAU).max(46.0);
    let half = radius + NODE_RADIUS + 24.0;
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
                let away = if from == to { 2.0 * NODE_RADIUS } else { 11.0 };
                graph.text(
                    along(middle, heading + FRAC_PI_2, away),
                    NOTE,
                    &format!("×{repeats}"),
                );
            }
            if from == to {
                let inside = along(start, angle(from), -NODE_RADIUS - 5.0);
                let turn = (2..=14).map(|step| angle(from) + TAU * f64::from(step) / 16.0);
                graph.arrow(&turn.map(|it| along(inside, it, 9.0)).collect_vec());
            } else {
                graph.arrow(&[
                    along(start, tail, NODE_RADIUS),
                    along(end, head, NODE_RADIUS + 1.0),
                ]);
            }
        }
    }
    for (at, item) in items.iter().enumerate() {
        node(&mut graph, item, place(at));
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
    let mut places = vec![(0.0, 0.0); items.len()];
    place_subtree(children, 0, 0, &mut 0, &mut places);
    let mut tree = Drawing::default();
    for (&parent, [left, right]) in places.iter().zip(children) {
        for &child in left
            .iter()
            .chain(right)
            .filter_map(|&child| places.get(child))
        {
            tree.line(&[parent, child], Stroke::Solid);
        }
    }
    for (item, &(x, y)) in items.iter().zip(&places) {
        node(&mut tree, item, (x, y));
        tree.width = tree.width.max(x + NODE_RADIUS);
        tree.height = tree.height.max(y + NODE_RADIUS);
    }
    under_title(view, &tree)
}

/// A view has few items, so this recursion is shallow.
fn place_subtree(
    children: &[Children],
    at: usize,
    depth: u32,
    column: &mut u32,
    places: &mut [Point],
) {
    let Some([left, right]) = children.get(at) else {
        return;
    };
    left.inspect(|&left| place_subtree(children, left, depth + 1, column, places));
    places[at] = (
        NODE_RADIUS + 30.0 * f64::from(*column),
        NODE_RADIUS + 40.0 * f64::from(depth),
    );
    *column += 1;
    right.inspect(|&right| place_subtree(children, right, depth + 1, column, places));
}
