//! The rules: the steps of a shop's business, and the outcome of each.

use crate::{Date, NoRoom, Shelf};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Step {
    /// A delivery of goods with these dates.
    Stock(Vec<Date>),
    /// A customer who wants this many goods.
    Sell(usize),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The whole shelf after a delivery, from the top down.
    Stocked(Vec<Date>),
    Refused(NoRoom),
    Sold(Vec<Date>),
}

/// Runs the `steps` on a shelf that starts empty, and returns the outcome of each.
pub(crate) fn run_shop(capacity: usize, steps: &[Step]) -> Vec<Outcome> {
    // starter: hole run_shop
    let mut shelf = Shelf::with_capacity(capacity);
    let mut outcomes = Vec::new();
    for step in steps {
        outcomes.push(match step {
            Step::Stock(delivery) => match shelf.stock(delivery) {
                Ok(()) => Outcome::Stocked(shelf.iter().collect()),
                Err(no_room) => Outcome::Refused(no_room),
            },
            Step::Sell(wanted) => Outcome::Sold(shelf.sell(*wanted)),
        });
    }
    outcomes
}
