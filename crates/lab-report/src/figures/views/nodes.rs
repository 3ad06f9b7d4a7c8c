//! The structures that are drawn as circles: rings, trees and graphs.

use std::f64::consts::{FRAC_PI_2, TAU};

use itertools::Itertools;

use super::{Children, NODE_RADIUS, View, label};
use crate::figures::drawing::{Drawing, Point, SOLID, Stroke, along};
use crate::figures::text::NOTE;

impl View {
    fn under_title(&self, picture: &Drawing) -> Drawing {
        let notes = self.notes_title.as_ref().map(|title| format!(" ({title})"));
        let mut all = label(&format!("{}{}", self.title, notes.unwrap_or_default()));
        all.stack(2.0, picture);
        all
    }

    pub(super) fn ring(&self) -> Drawing {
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
        self.under_title(&ring)
    }

    /// The vertices stand in a circle, where no straight arc passes through a third.
    pub(super) fn graph(&self) -> Drawing {
        let count = self.items.len() as f64;
        let radius = (count * (2.0 * NODE_RADIUS + 28.0) / TAU).max(46.0);
        let half = radius + NODE_RADIUS + 24.0;
        let (mut graph, centre) = (Drawing::new(2.0 * half, 2.0 * half), (half, half));
        let angle = |at: usize| TAU * at as f64 / count - FRAC_PI_2;
        let place = |at: usize| along(centre, angle(at), radius);
        for (from, targets) in self.arcs.iter().enumerate() {
            for &to in targets.iter().unique() {
                let (start, end) = (place(from), place(to));
                let heading = (end.1 - start.1).atan2(end.0 - start.0);
                // Two arcs between one pair each keep to their own side.
                let is_two_way = self.arcs.get(to).is_some_and(|back| back.contains(&from));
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
        for (at, item) in self.items.iter().enumerate() {
            item.node(&mut graph, place(at));
            if let Some(note) = &item.note {
                graph.text(
                    along(centre, angle(at), half - 10.0),
                    NOTE,
                    &format!("({note})"),
                );
            }
        }
        self.under_title(&graph)
    }

    /// Each node has a column of its own, in inorder, so even a lone child shows its side.
    pub(super) fn tree(&self) -> Drawing {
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
        self.under_title(&tree)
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
