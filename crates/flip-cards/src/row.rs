//! The row of cards on the table.

use std::collections::LinkedList;

use lab_kit::Item;

use crate::SeqList;
use crate::method::{self, Method};
use crate::rule::Rule;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct TableCard {
    pub(crate) number: u32,
    /// How many times the card has been turned over. It starts face up.
    pub(crate) turns: u32,
}

impl TableCard {
    pub(crate) fn turn_over(&mut self) {
        self.turns += 1;
    }

    pub(crate) fn is_face_up(&self) -> bool {
        self.turns.is_multiple_of(2)
    }

    pub(crate) fn to_item(self) -> Item {
        Item::new(self.number).face_down(!self.is_face_up())
    }
}

/// Lays out `numbers` face up. Then, for each base from 2 to `last_base`, turns over the cards
/// whose position is a multiple of the base. Returns the numbers that are face up at the end, in
/// their order on the table.
///
/// ```
/// assert_eq!(flip_cards::face_up_after(&[1, 2, 3, 4, 5], 5), [1, 4]);
/// ```
pub fn face_up_after(numbers: &[u32], last_base: usize) -> Vec<u32> {
    Row::new(numbers, Rule::Position, Method::Step).face_up_after(last_base)
}

pub(crate) struct Row {
    rule: Rule,
    cards: Cards,
    /// How many times a card has been tested against the rule.
    pub(crate) tests: u64,
}

/// The cards, in the structure that the method needs.
enum Cards {
    Stepped(SeqList<TableCard>),
    /// The list, and the position of each number in it.
    Indexed(SeqList<TableCard>, Vec<usize>),
    Tested(SeqList<TableCard>),
    Linked(LinkedList<TableCard>),
}

impl Row {
    /// Lays out `numbers` face up. For `Rule::Value`, they must be the numbers 1 to n.
    pub(crate) fn new(numbers: &[u32], rule: Rule, method: Method) -> Row {
        let mut list = SeqList::with_capacity(numbers.len());
        for &number in numbers {
            list.push(TableCard { number, turns: 0 });
        }
        let cards = match (method, rule) {
            (Method::Step, Rule::Position) => Cards::Stepped(list),
            (Method::Step, Rule::Value) => Cards::Indexed(list, positions_of(numbers)),
            (Method::Test, _) => Cards::Tested(list),
            (Method::List, _) => Cards::Linked(list.as_slice().iter().copied().collect()),
        };
        let tests = 0;
        Row { rule, cards, tests }
    }

    /// Turns over the cards that the rule selects for `base`.
    pub(crate) fn turn(&mut self, base: usize) {
        let is_due = |position, number| {
            self.tests += 1;
            self.rule.turns(base, position, number)
        };
        match &mut self.cards {
            Cards::Stepped(list) => method::turn_multiples(list, base),
            Cards::Indexed(list, positions) => {
                method::step_by_number(list, positions, base, is_due);
            }
            Cards::Tested(list) => method::test_every_card(list, is_due),
            Cards::Linked(list) => method::follow_links(list, is_due),
        }
    }

    /// Applies the bases 2 to `last_base`, and returns the numbers that are face up, in their order
    /// on the table.
    pub(crate) fn face_up_after(mut self, last_base: usize) -> Vec<u32> {
        // starter: hole face_up_after
        for base in 2..=last_base {
            self.turn(base);
        }
        let face_up = self.cards().filter(|card| card.is_face_up());
        face_up.map(|card| card.number).collect()
    }

    /// Returns the cards in their order on the table.
    pub(crate) fn cards(&self) -> Box<dyn Iterator<Item = &TableCard> + '_> {
        match &self.cards {
            Cards::Stepped(list) | Cards::Indexed(list, _) | Cards::Tested(list) => {
                Box::new(list.as_slice().iter())
            }
            Cards::Linked(list) => Box::new(list.iter()),
        }
    }
}

fn positions_of(numbers: &[u32]) -> Vec<usize> {
    let mut positions = vec![0; numbers.len()];
    for (position, &number) in (1..).zip(numbers) {
        positions[number as usize - 1] = position;
    }
    positions
}
