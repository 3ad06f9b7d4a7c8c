//! Makes an input simpler, one step at a time.
//!
//! A step changes one part, and `refit` makes the later parts agree with it. The result is read
//! again, so only valid inputs come out. Each step makes an item simpler and leaves none before it
//! less simple, so the steps cannot go on for ever.

mod refit;
mod steps;

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::rc::Rc;

use itertools::iproduct;

use super::scale::Role;
use super::{Reads, Values};
use steps::{MOST_PLACES, Steps};

/// The search ends when it has made this many bytes of inputs that were of no use.
const MOST_WASTED_BYTES: usize = 16 << 20;

/// The position of a part among an input's parts, and of a column in that part.
type Place = (usize, usize);

impl Reads {
    /// Valid inputs that are one step simpler than `values`, the biggest steps first.
    ///
    /// There are none unless [`Reads::can_generate`]: a part without ranges may have any rule.
    pub fn smaller<'a>(&'a self, values: &Values) -> impl Iterator<Item = String> + use<'a> {
        let values = Rc::new(values.clone());
        let original = values.to_string();
        let steps = self.searches(&values).flat_map({
            let values = Rc::clone(&values);
            move |(steps, round, (part, column))| {
                let steps = steps(&values.parts[part], column, round);
                steps.into_iter().map(move |step| (part, step))
            }
        });
        let mut seen = HashSet::new();
        seen.insert(seen.hasher().hash_one(&original));
        let inputs = steps.map(move |(part, step)| {
            let input = refit::refit(self, &values, part, &step)?.to_string();
            let is_new = seen.insert(seen.hasher().hash_one(&input));
            (is_new && self.read(&input).ok()?.to_string() == input).then_some(input)
        });
        let mut wasted = 0;
        let worthwhile = inputs.take_while(move |input| {
            wasted += if input.is_none() { original.len() } else { 0 };
            wasted <= MOST_WASTED_BYTES
        });
        worthwhile.flatten()
    }

    /// Each kind of step with each round and place: first sizes, then arrays, then single items.
    fn searches(&self, values: &Values) -> impl Iterator<Item = (Steps, u32, Place)> + use<> {
        let (mut sizes, mut others) = (Vec::new(), Vec::new());
        let parts = if self.can_generate() {
            &values.parts[..]
        } else {
            &[]
        };
        for (part, value) in parts.iter().enumerate() {
            for (index, column) in value.field.columns.iter().enumerate() {
                if self.roles[column.id] == Role::Size {
                    sizes.push((part, index));
                } else if value.first_vertex(index).is_none() {
                    others.push((part, index));
                }
            }
        }
        sizes.truncate(MOST_PLACES);
        others.truncate(MOST_PLACES);
        let simplifications = [steps::whole_array as Steps, steps::single_items];
        let cuts = iproduct!([steps::cuts as Steps], 0..i64::BITS, sizes);
        cuts.chain(iproduct!(simplifications, 0..i64::BITS, others))
    }
}
