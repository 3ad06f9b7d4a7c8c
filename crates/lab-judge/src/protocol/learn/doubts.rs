//! Further tests of a guess that the outputs seem to bear out.

use itertools::Itertools;
use lab_course::Failure;

use super::Learner;
use crate::protocol::evidence::Evidence;
use crate::protocol::input::{Part, Step, Typing};
use crate::protocol::probes::Probe;

/// A part counts as unread if changing it makes no difference on this many probes.
const PROBES_TO_SHOW_UNREAD: usize = 2;

impl Learner<'_> {
    /// Whether the program gives another answer when it is run again, as after reading freed memory.
    /// Among many guesses, some would then fit by luck.
    pub(super) fn is_unsteady(
        &mut self,
        typing: &Typing,
        evidence: &Evidence,
    ) -> Result<bool, Failure> {
        let Some(probe) = evidence.explained.first().filter(|_| self.runs.left() > 0) else {
            return Ok(false);
        };
        let before = self.reply_to(typing, probe)?;
        let again = self
            .runs
            .again(&typing.text(&self.probes.form, &probe.input), probe)?;
        Ok(match &evidence.reading {
            Some(it) => it.read(before.output()).items != it.read(again.output()).items,
            None => before != again,
        })
    }

    /// The parts that the program is not told, if it is right for only one value of them.
    pub(super) fn fixed_parts(&self, typing: &Typing, explained: &[&Probe]) -> Vec<Part> {
        let inputs = explained.iter().map(|it| self.probes.form.split(&it.input));
        let untold = inputs.map(|parts| typing.untold(&parts)).all_equal_value();
        untold
            .ok()
            .filter(|_| explained.len() > 1)
            .unwrap_or_default()
    }

    /// The step with the last part, if the program does not read it. A guess can be borne out in
    /// spite of that, as when the program's own value for the part is that of the probes.
    pub(super) fn unread_part(
        &mut self,
        typing: &Typing,
        probes: &[&Probe],
    ) -> Result<Option<usize>, Failure> {
        let mut steps = typing.steps.iter().enumerate().rev();
        let Some((last, Step::Part(name))) = steps.find(|(_, it)| matches!(it, Step::Part(_)))
        else {
            return Ok(None);
        };
        for probe in probes.iter().take(PROBES_TO_SHOW_UNREAD) {
            let parts = self.probes.form.split(&probe.input);
            let number = Part::named(&parts, name).and_then(Part::number);
            let mut changed = typing.clone();
            match number {
                Some(number) => changed.steps[last] = Step::Keys((number + 1).to_string()),
                None if typing.has_additions_among_parts() => changed.remove(last),
                None => return Ok(None),
            }
            if self.reply_to(&changed, probe)? != self.reply_to(typing, probe)? {
                return Ok(None);
            }
        }
        Ok(Some(last))
    }
}
