//! A program's modules or functions, each in a later layer than all that use it.

use itertools::Itertools;
use lab_judge::Outline;

use super::PAGE_WIDTH;
use super::drawing::{Drawing, PLAIN, Point, SHADED};
use super::text::TEXT;

const BOX_HEIGHT: f64 = 24.0;

/// A box, or a gap through which an arrow passes a layer.
struct Slot<'a> {
    name: Option<&'a str>,
    layer: usize,
    /// The slots of the layer before, from which arrows come.
    users: Vec<usize>,
}

pub(crate) fn modules(outline: &Outline) -> Drawing {
    let slots = slots(outline);
    // A layer with many parts looks better as a column, since arrows to a long row are nearly flat.
    let downwards = draw(&slots, false);
    if downwards.width <= 0.7 * PAGE_WIDTH {
        return downwards;
    }
    let sideways = draw(&slots, true);
    if sideways.width < downwards.width {
        sideways
    } else {
        downwards
    }
}

fn slots(outline: &Outline) -> Vec<Slot<'_>> {
    let mut slots: Vec<Slot> = Vec::new();
    for (at, name) in outline.names.iter().enumerate() {
        let users = outline.uses.iter().filter(|&&(_, used)| used == at);
        let users = users.map(|&(user, _)| user).collect_vec();
        let layer = users.iter().map(|&user| slots[user].layer + 1).max();
        slots.push(Slot {
            name: Some(name),
            layer: layer.unwrap_or(0),
            users,
        });
    }
    for at in 0..slots.len() {
        for index in 0..slots[at].users.len() {
            let mut user = slots[at].users[index];
            while slots[user].layer + 1 < slots[at].layer {
                let (layer, users) = (slots[user].layer + 1, vec![user]);
                slots.push(Slot {
                    name: None,
                    layer,
                    users,
                });
                user = slots.len() - 1;
            }
            slots[at].users[index] = user;
        }
    }
    slots
}

/// Positions are computed as if the layers were rows, and transposed if they are to be columns.
fn draw(slots: &[Slot], is_sideways: bool) -> Drawing {
    let turned = |(across, down): Point| {
        if is_sideways {
            (down, across)
        } else {
            (across, down)
        }
    };
    let size = |at: usize| {
        turned(
            slots[at]
                .name
                .map_or((4.0, 4.0), |name| (TEXT.width(name) + 20.0, BOX_HEIGHT)),
        )
    };
    let (gap, layer_gap) = if is_sideways {
        (7.0, 60.0)
    } else {
        (14.0, 26.0)
    };

    let mut centres = vec![(0.0, 0.0); slots.len()];
    let mut depths = vec![0.0; slots.len()];
    let (mut breadth, mut top) = (0.0_f64, 0.0);
    for layer in 0..=slots.iter().map(|slot| slot.layer).max().unwrap_or(0) {
        // Put each slot under the middle of its users, so that few arrows cross.
        let pull = |at: usize| {
            let users = &slots[at].users;
            users.iter().map(|&user| centres[user].0).sum::<f64>() / users.len().max(1) as f64
        };
        let row = slots.iter().positions(|slot| slot.layer == layer);
        let row = row
            .sorted_by(|&a, &b| pull(a).total_cmp(&pull(b)))
            .collect_vec();
        let length = row.iter().map(|&at| size(at).0 + gap).sum::<f64>() - gap;
        let depth = row.iter().map(|&at| size(at).1).fold(0.0, f64::max);
        let mut start = -length / 2.0;
        for at in row {
            (centres[at], depths[at]) = ((start + size(at).0 / 2.0, top + depth / 2.0), depth);
            start += size(at).0 + gap;
        }
        (breadth, top) = (breadth.max(length), top + depth + layer_gap);
    }

    let (width, height) = turned((breadth, top - layer_gap));
    let mut drawing = Drawing::new(width, height);
    // `side` is -1 for the start of the slot's layer, and 1 for its end.
    let point = |at: usize, side: f64| {
        turned((
            centres[at].0 + breadth / 2.0,
            centres[at].1 + side * depths[at] / 2.0,
        ))
    };
    for (at, slot) in slots.iter().enumerate() {
        let Some(name) = slot.name else { continue };
        let paint = if slot.layer == 0 { SHADED } else { PLAIN };
        drawing.rect(point(at, 0.0), turned((size(at).0, depths[at])), paint);
        drawing.text(point(at, 0.0), TEXT, name);
        for &(mut user) in &slot.users {
            let mut path = vec![point(at, -1.0), point(user, 1.0)];
            while slots[user].name.is_none() {
                path.extend([point(user, -1.0), point(slots[user].users[0], 1.0)]);
                user = slots[user].users[0];
            }
            path.reverse();
            drawing.arrow(&path);
        }
    }
    drawing
}
