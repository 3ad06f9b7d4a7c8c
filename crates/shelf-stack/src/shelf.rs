//! A shelf: a stack that is kept in order with the help of a second stack.

use std::error::Error;
use std::fmt::{self, Display, Formatter};

use crate::{Date, Stack};

/// A stack of goods, each represented by its production date. The oldest is on top and the newest
/// is at the bottom.
///
/// ```
/// use shelf_stack::{Date, Shelf};
///
/// let may = |day| Date::new(2025, 5, day).expect("May has this day");
/// let mut shelf = Shelf::with_capacity(4);
/// shelf.stock(&[may(2)])?;
/// shelf.stock(&[may(1), may(3)])?;
/// assert_eq!(shelf.sell(2), [may(1), may(2)]);
/// // Three goods were put on, and the one from May 2 was taken off and put back.
/// assert_eq!(shelf.moves(), 5);
/// # Ok::<(), shelf_stack::NoRoom>(())
/// ```
///
/// | Operation, with n goods on the shelf | Time |
/// |---|---|
/// | `sell(k)` | O(k) |
/// | `stock` of k goods | O(k log k + n), with at most k + 2n moves |
#[derive(Debug, Clone)]
pub struct Shelf {
    pub(crate) goods: Stack<Date>,
    /// Holds the goods that are set aside during restocking. The newest of them is on top.
    pub(crate) spare: Stack<Date>,
    moves: u64,
}

impl Shelf {
    /// Creates an empty shelf with room for `capacity` goods.
    pub fn with_capacity(capacity: usize) -> Shelf {
        Shelf {
            goods: Stack::with_capacity(capacity),
            spare: Stack::with_capacity(capacity),
            moves: 0,
        }
    }

    /// Returns how many more goods would fit.
    pub fn room(&self) -> usize {
        self.goods.room()
    }

    /// Returns how many times restocking has put an item on the shelf or taken one off.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// Returns the goods from the top down.
    pub fn iter(&self) -> impl Iterator<Item = Date> {
        self.goods.iter()
    }

    /// Takes `wanted` goods from the top, or all of them if there are fewer, and returns them in
    /// that order.
    pub fn sell(&mut self, wanted: usize) -> Vec<Date> {
        // starter: hole sell
        let mut sold = Vec::new();
        while sold.len() < wanted
            && let Some(date) = self.goods.pop()
        {
            sold.push(date);
        }
        sold
    }

    /// Adds the goods of `delivery`, which may be in any order, with as few moves as possible.
    ///
    /// # Errors
    ///
    /// Returns `NoRoom` if the goods do not all fit. The shelf is then unchanged.
    pub fn stock(&mut self, delivery: &[Date]) -> Result<(), NoRoom> {
        // starter: hole stock
        let room = self.room();
        if delivery.len() > room {
            return Err(NoRoom { room });
        }
        // In this order each item goes above the previous one, so nothing is taken off twice.
        for date in newest_first(delivery) {
            self.make_way(date);
            self.put_on(date);
        }
        self.put_all_back();
        Ok(())
    }

    /// Moves as few goods as possible between the two stacks, until nothing on the shelf is older
    /// than `date` and nothing on the spare stack is newer.
    pub(crate) fn make_way(&mut self, date: Date) {
        // starter: hole make_way
        while self.goods.top().is_some_and(|top| top < date) {
            self.set_aside();
        }
        while self.spare.top().is_some_and(|top| top > date) {
            self.put_back();
        }
    }

    /// Moves all the goods on the spare stack back to the shelf.
    pub(crate) fn put_all_back(&mut self) {
        // starter: hole put_all_back
        while !self.spare.is_empty() {
            self.put_back();
        }
    }

    /// Puts one item on top of the shelf, whatever its date is.
    pub(crate) fn put_on(&mut self, date: Date) {
        self.goods.push(date);
        self.moves += 1;
    }

    /// Moves one item from the shelf to the spare stack.
    fn set_aside(&mut self) {
        if let Some(date) = self.goods.pop() {
            self.spare.push(date);
            self.moves += 1;
        }
    }

    /// Moves one item from the spare stack to the shelf.
    fn put_back(&mut self) {
        if let Some(date) = self.spare.pop() {
            self.put_on(date);
        }
    }

    /// Checks the invariant: the spare stack is empty, and no item is on top of an older one.
    pub fn is_valid(&self) -> bool {
        self.goods.is_valid() && self.spare.is_empty() && self.iter().is_sorted()
    }
}

/// Returns the dates of `delivery`, from the newest to the oldest.
pub(crate) fn newest_first(delivery: &[Date]) -> Vec<Date> {
    let mut dates = delivery.to_vec();
    dates.sort_unstable_by(|a, b| b.cmp(a));
    dates
}

/// The error for a delivery that does not fit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct NoRoom {
    /// How many goods there was room for.
    pub room: usize,
}

impl Display for NoRoom {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "room for {}", self.room)
    }
}

impl Error for NoRoom {}
