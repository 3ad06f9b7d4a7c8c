//! Counting people out of the ring.

use crate::Ring;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Person {
    pub(crate) number: usize,
    pub(crate) password: usize,
}

/// The numbers of the people, from 1, in the order in which they leave.
///
/// ```
/// let order = josephus_ring::leaving_order(20, &[3, 1, 7, 2, 4, 8, 4]);
/// assert_eq!(order, [6, 1, 4, 7, 2, 3, 5]);
/// ```
///
/// # Panics
///
/// If a count is 0, which nobody can reach.
pub fn leaving_order(first_count: usize, passwords: &[usize]) -> Vec<usize> {
    // starter: hole leaving_order
    let mut counting = Counting::new(first_count, passwords);
    let mut order = Vec::new();
    while let Some(person) = counting.count_out() {
        order.push(person.number);
    }
    order
}

/// The people who are left, and the count that they are to reach.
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

    /// Takes out whoever says the count, if anyone is left, and takes over their password.
    pub(crate) fn count_out(&mut self) -> Option<Person> {
        // starter: hole count_out
        assert!(self.count >= 1, "counting starts at one");
        // The person at the front says "one" before any step is taken.
        self.ring.advance(self.count - 1);
        let person = self.ring.pop_front()?;
        self.count = person.password;
        Some(person)
    }
}
