//! Where one program prints its answer. Once learned, this is applied strictly to every output.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::answer::{Item, Vocabulary};
use super::clauses::Datum;
use super::pieces::{Cut, Key, Piece};

/// What a piece of the output means.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Role {
    /// It is no part of the answer.
    Noise,
    /// Its data are groups of `stride`, and the one at `offset` in each group is an item.
    Data {
        label: Arc<str>,
        offset: usize,
        stride: usize,
    },
    /// Its words stand for this item.
    Says(Item),
}

pub(super) type Roles = BTreeMap<Key, Role>;

#[derive(Debug, Clone)]
pub(crate) struct Reading {
    pub(crate) vocabulary: Arc<Vocabulary>,
    pub(super) cut: Cut,
    pub(super) roles: Roles,
    /// The program numbers from 0, so each number that it prints is 1 less than ours.
    pub(crate) is_from_zero: bool,
    /// The assignment's labels for which nothing was found in any output.
    pub(crate) missing: Vec<Arc<str>>,
    /// So little is missing that the rest counts as the answer.
    pub(crate) is_nearly_whole: bool,
}

/// What was read from one output.
#[derive(Debug, Clone)]
pub(crate) struct Read {
    pub(crate) items: Vec<Item>,
    /// The output, with the data that are known to be no part of the answer crossed out.
    pub(crate) without_noise: String,
    /// How many data come after words that no probe has shown.
    pub(crate) unknown: usize,
}

impl Reading {
    /// The `items` without the lines that the program never prints.
    pub(crate) fn comparable(&self, mut items: Vec<Item>) -> Vec<Item> {
        items.retain(|item| !self.missing.contains(&item.label));
        items
    }

    /// Reads a program's `output`.
    pub(crate) fn read(&self, output: &str) -> Read {
        let clauses = self.vocabulary.notation.clauses(output);
        let (mut items, mut without_noise) = (Vec::new(), output.to_owned());
        let mut unknown = 0;
        for piece in self.cut.pieces(&clauses) {
            // A line that is further down than in any probe is like the last line that was seen.
            let lines = self.roles.range(piece.key.first_line()..=piece.key.clone());
            let known = lines.last().map(|(_, role)| role.clone());
            let role = known.or_else(|| literal_role(&self.vocabulary, &piece));
            if role.is_none() {
                unknown += piece.data.len();
            } else if role == Some(Role::Noise) {
                for place in piece.data.iter().map(Datum::place) {
                    without_noise.replace_range(place.clone(), &"?".repeat(place.len()));
                }
            }
            items.extend(
                role.iter()
                    .flat_map(|it| it.items(&piece, self.is_from_zero)),
            );
        }
        Read {
            items,
            without_noise,
            unknown,
        }
    }
}

impl Role {
    pub(super) fn items(&self, piece: &Piece, is_from_zero: bool) -> Vec<Item> {
        match self {
            Role::Noise => Vec::new(),
            Role::Says(item) => vec![Item {
                place: piece.place.clone(),
                ..item.clone()
            }],
            Role::Data {
                label,
                offset,
                stride,
            } => {
                let item = |datum: &Datum| Item {
                    label: label.clone(),
                    value: value(datum, is_from_zero),
                    place: datum.place(),
                };
                let data = piece.data.iter().skip(*offset).step_by(*stride);
                data.map(item).collect()
            }
        }
    }
}

/// The assignment's own words always mean what they mean in the assignment.
pub(super) fn literal_role(vocabulary: &Vocabulary, piece: &Piece) -> Option<Role> {
    let label = vocabulary.label(piece.label)?.clone();
    if piece.data.is_empty() {
        let (value, place) = (String::new(), 0..0);
        let is_fact = vocabulary.is_fact(&label);
        return is_fact.then_some(Role::Says(Item {
            label,
            value,
            place,
        }));
    }
    Some(Role::Data {
        label,
        offset: 0,
        stride: 1,
    })
}

pub(super) fn value(datum: &Datum, is_from_zero: bool) -> String {
    match datum.text.parse::<u32>() {
        Ok(number) if is_from_zero => (u64::from(number) + 1).to_string(),
        _ => datum.text.to_owned(),
    }
}
