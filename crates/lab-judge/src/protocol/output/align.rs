//! Finds the roles under which the pieces of one output spell a given answer.

use super::answer::{Item, Vocabulary};
use super::pieces::Piece;
use super::reading::{Role, Roles, literal_role, value};

/// A row of a table has at most this many data for each item of the answer.
pub(crate) const LONGEST_STRIDE: usize = 4;

/// The search gives up after this many steps, so that no output can make it slow.
const MOST_STEPS: usize = 3000;

/// A search by backtracking. Each key gets a role where it first occurs, and keeps it.
pub(super) struct Aligner<'a> {
    vocabulary: &'a Vocabulary,
    is_from_zero: bool,
    roles: Roles,
    steps: usize,
    found: Vec<Roles>,
    wanted: usize,
}

impl<'a> Aligner<'a> {
    /// A search that extends these `roles`.
    pub(super) fn new(vocabulary: &'a Vocabulary, is_from_zero: bool, roles: Roles) -> Aligner<'a> {
        Aligner {
            vocabulary,
            is_from_zero,
            roles,
            steps: 0,
            found: Vec::new(),
            wanted: 0,
        }
    }

    /// Up to `wanted` ways to read exactly `answer` from the `pieces`.
    pub(super) fn ways(mut self, pieces: &[Piece], answer: &[Item], wanted: usize) -> Vec<Roles> {
        self.wanted = wanted;
        self.search(pieces, answer);
        self.found
    }

    fn search(&mut self, mut pieces: &[Piece], mut answer: &[Item]) {
        while let Some((piece, later)) = pieces.split_first() {
            self.steps += 1;
            if self.steps > MOST_STEPS || self.found.len() == self.wanted {
                return;
            }
            let Some(role) = self.roles.get(&piece.key) else {
                for role in self.possible_roles(piece, answer.first()) {
                    self.roles.insert(piece.key.clone(), role);
                    self.search(pieces, answer);
                }
                self.roles.remove(&piece.key);
                return;
            };
            let Some(rest) = answer.strip_prefix(&role.items(piece, self.is_from_zero)[..]) else {
                return;
            };
            (pieces, answer) = (later, rest);
        }
        if answer.is_empty() {
            self.found.push(self.roles.clone());
        }
    }

    /// `next` is the first item that has not been found yet. Noise is tried first, so that an item
    /// which is printed twice is taken from the later place.
    fn possible_roles(&self, piece: &Piece, next: Option<&Item>) -> Vec<Role> {
        let literal = literal_role(self.vocabulary, piece);
        if let Some(role @ Role::Says(_)) = literal {
            return vec![role];
        }
        let mut roles = vec![Role::Noise];
        let Some(next) = next else { return roles };
        if piece.data.is_empty() {
            let could_say = self.vocabulary.could_say(piece.label, next);
            roles.extend(could_say.then(|| Role::Says(next.clone())));
        } else if literal.is_none() || *next.label == *piece.label {
            for stride in 1..=LONGEST_STRIDE.min(piece.data.len()) {
                let is_next = |&at: &usize| value(&piece.data[at], self.is_from_zero) == next.value;
                roles.extend((0..stride).filter(is_next).map(|offset| Role::Data {
                    label: next.label.clone(),
                    offset,
                    stride,
                }));
            }
        }
        roles
    }
}
