//! Recognises a program that reads nothing but the lists of an input, whatever it answers.
//!
//! A program that is wrong from its first item on bears out no guess. Its author is still helped
//! most by seeing it run on an input that it can read.

use lab_course::Failure;

use super::Learner;
use crate::protocol::Protocol;
use crate::protocol::input::{Shape, Step, Typing};

/// Of so many probes, so many must show it.
const PROBES_TO_TRY: usize = 4;
const PROBES_TO_SHOW: usize = 2;

const MORE_ITEMS: &str = "2 1 2 1 2 1 2 1\n";

impl Learner<'_> {
    /// The protocol, if the program needs the last items of the lists and takes no item after it.
    pub(super) fn with_lists_only(&mut self) -> Result<Option<Protocol>, Failure> {
        let form = &self.probes.form;
        let is_list = |shape| matches!(shape, Shape::List(_));
        let lists = form.parts.iter().filter(|it| is_list(it.shape));
        let typing = Typing::of(lists.map(|it| Step::Part(it.name.clone())).collect());
        // With any other part left out, the example would no longer be the same problem.
        let untold = typing.untold(&form.parts);
        if untold.is_empty() || !untold.iter().all(|it| form.is_count(&it.name)) {
            return Ok(None);
        }
        let mut shown = 0;
        for probe in self.probes.like_example.iter().take(PROBES_TO_TRY) {
            let text = typing.text(form, &probe.input);
            let usual = self.runs.reply(text.clone(), probe)?;
            if !usual.has_ended() {
                continue;
            }
            if self.runs.reply(text.clone() + MORE_ITEMS, probe)? != usual {
                break;
            }
            // One item may be read, and yet happen not to matter.
            let shorter = without_last_item(without_last_item(&text));
            shown += usize::from(self.runs.reply(format!("{shorter}\n"), probe)? != usual);
            if shown == PROBES_TO_SHOW {
                return Ok(Some(Protocol {
                    form: form.clone(),
                    typing,
                    reading: None,
                    fixed: Vec::new(),
                    never_ends: false,
                    is_unconfirmed: true,
                    examiner: self.probes.examiner.clone(),
                }));
            }
        }
        Ok(None)
    }
}

fn without_last_item(text: &str) -> &str {
    text.trim_end()
        .trim_end_matches(|c: char| !c.is_whitespace())
}
