//! Shows a program at work on an input in its own form, when no answer of it has been recognised.

use std::sync::Arc;

use itertools::Itertools;
use lab_course::{Failure, shorten};
use lab_kit::text;

use crate::{Built, Diagnosis, Exam, Marks, Protocol, ReviewFlag};

const LONGEST_QUOTE: usize = 60;

impl Exam {
    /// Says whether a failure was found under `protocol`. The points in `marks` stay as they are.
    pub(super) fn show_in_its_own_way(
        &self,
        built: &mut Built,
        protocol: &Arc<Protocol>,
        marks: &mut Marks,
    ) -> Result<bool, Failure> {
        built.protocol = Some(protocol.clone());
        let Some(shown) = self.failure_of_the_examples_size(built)? else {
            built.protocol = None;
            return Ok(false);
        };
        let reordered = self.reordered_answer(&shown)?.map(|items| {
            let list = shorten(&items.iter().join(" "), LONGEST_QUOTE);
            text!(
                "Its output has “{list}”: the items of the expected answer, in another order.",
                "输出中有“{list}”，各项与正确答案相同，但次序不同。",
            )
            .to_strings()
        });
        marks.diagnosis = Diagnosis {
            observations: Vec::from_iter(reordered),
            ..Diagnosis::default()
        };
        marks.protocol = Some(protocol.clone());
        marks.flags = vec![ReviewFlag::NotUnderstood];
        marks.counterexample = Some(shown);
        Ok(true)
    }
}
