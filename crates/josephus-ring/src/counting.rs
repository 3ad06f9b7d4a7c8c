//! The rules: counting people out of the ring.

use crate::Ring;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Person {
    pub(crate) number: usize,
    pub(crate) password: usize,
}

/// Returns the people's numbers, which start at 1, in the order in which they leave.
///
/// ```
/// let order = josephus_ring::leaving_order(20, &[3, 1, 7, 2, 4, 8, 4]);
/// assert_eq!(order, [6, 1, 4, 7, 2, 3, 5]);
/// ```
///
/// # Panics
///
/// If the first count or a password is 0, because counting starts at 1.
pub fn leaving_order(first_count: usize, passwords: &[usize]) -> Vec<usize> {
    // starter: hole leaving_order
    let mut counting = Counting::new(first_count, passwords);
    let mut order = Vec::new();
    while let Some(person) = counting.count_out() {
        order.push(person.number);
    }
    order
}

/// The people who are still in the ring, and the number to count to next.
pub(crate) struct Counting {
    pub(crate) ring: Ring<Person>,
    pub(crate) count: usize,
}

impl Counting {
    pub(crate) fn new(count: usize, passwords: &[usize]) -> Counting {
        let mut ring = Ring::new();
        for (number, &password) in (1..).zip(passwords) {
            ring.push_back(Person { number, password });
        }
        Counting { ring, count }
    }

    /// Removes and returns the person who says `self.count`, and makes their password the new
    /// count. Returns `None` if nobody is left.
    pub(crate) fn count_out(&mut self) -> Option<Person> {
        // starter: hole count_out
        assert!(self.count >= 1, "counting starts at one");
        // The person at the front says "one", so reaching the count takes one step fewer.
        self.ring.advance(self.count - 1);
        let person = self.ring.pop_front()?;
        self.count = person.password;
        Some(person)
    }
}
