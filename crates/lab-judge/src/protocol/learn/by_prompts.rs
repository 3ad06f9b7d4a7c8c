//! Finds how a program reads from how much it asks for and from its prompts, whatever it answers.
//!
//! A program that is wrong from its first item on bears out no guess. Its author is still helped
//! most by seeing it run on an input that it can read.
//!
//! The program is given the same number each time that it waits. What it then asks for can be
//! compared with every guess at once. The few guesses that fit are tested on real inputs.

use std::cmp::Reverse;
use std::mem::discriminant;

use itertools::Itertools;
use lab_course::Failure;

use super::Learner;
use crate::protocol::input::{Clues, Dialogue, Form, Part, Script, Shape, Step, Typing, guesses};
use crate::protocol::probes::Probe;
use crate::{Language, Stop};

/// Two numbers tell a list that is counted from one of a fixed length.
const NUMBERS: [usize; 2] = [3, 5];
const MOST_ENTRIES: usize = 400;

/// A program may wait for Enter this many times after the data.
const MOST_PAUSES: usize = 1;

const MOST_TESTED: usize = 5;
const PROBES_TO_SHOW: usize = 2;

/// Another guess that fits as well must cost at least this much more, or neither is believed.
const CLEAR_LEAD: usize = 2;

/// A program that takes up to this many entries too many may only have a bug in a loop.
const MOST_EXTRA_ENTRIES: usize = 2;

/// What a program's questions show about how it reads.
#[derive(Debug, Default, PartialEq)]
pub(crate) enum Asking {
    #[default]
    Unclear,
    /// It takes just what is typed in this way.
    Like(Typing),
    /// It wants much more than the assignment's input, in a form that no guess has.
    ForMore,
}

/// A guess that fits what the program has asked for.
struct Fitting {
    typing: Typing,
    cost: usize,
    marked_steps: usize,
    pauses: usize,
}

impl<'a> Learner<'a> {
    pub(super) fn watch_it_ask(&mut self, clues: Clues) -> Result<Asking, Failure> {
        let parts = &self.probes.form.parts;
        let has_block = parts.iter().any(|it| it.shape == Shape::Block);
        if parts.is_empty() || has_block {
            return Ok(Asking::Unclear);
        }
        let by_line = clues.language == Language::Python;
        let Some(dialogues) = self.dialogues(None)? else {
            return Ok(Asking::Unclear);
        };
        let mut fitting = self.fitting(&dialogues, None, clues);
        let wants_more = !by_line && self.wants_more(&dialogues[0]);
        // The first number may have said how many inputs there are.
        if fitting.is_empty()
            && wants_more
            && let Some(dialogues) = self.dialogues(Some("1"))?
        {
            fitting = self.fitting(&dialogues, Some("1"), clues);
        }
        Ok(match self.clear_best(fitting, by_line)? {
            Some(typing) => Asking::Like(typing),
            None if wants_more => Asking::ForMore,
            None => Asking::Unclear,
        })
    }

    /// The probes that a program can read if it reads as `typing` says.
    pub(super) fn probes_for(&self, typing: &Typing) -> &'a [Probe] {
        match typing.untold(&self.probes.form.parts).is_empty() {
            true => &self.probes.varied,
            false => &self.probes.like_example,
        }
    }

    /// One for each of the `NUMBERS`, which is typed again and again after the `first` entry. `None`
    /// if the program cannot be watched, takes nothing, or never stops asking.
    fn dialogues(&mut self, first: Option<&str>) -> Result<Option<Vec<Dialogue>>, Failure> {
        let mut all = Vec::new();
        for number in NUMBERS {
            let entries = first.map(str::to_owned).into_iter();
            let entries = entries.pad_using(MOST_ENTRIES, |_| number.to_string());
            match self.runs.watch(entries.collect(), &self.probes.varied[0])? {
                Some(it) if it.stop != Stop::WantsLine && !it.prompts.is_empty() => all.push(it),
                _ => return Ok(None),
            }
        }
        Ok(Some(all))
    }

    fn wants_more(&self, dialogue: &Dialogue) -> bool {
        let form = &self.probes.form;
        let length = |parts: &[Part]| parts.iter().map(|it| it.items.len()).sum::<usize>();
        let due = length(&form.parts_of_only(NUMBERS[0], &Typing::as_assigned()));
        // With the example's sizes written into it, a program takes as much as the example has.
        let due = due.max(length(&form.parts));
        dialogue.stop == Stop::Ended && dialogue.prompts.len() > due + MOST_EXTRA_ENTRIES
    }

    /// The guesses that fit the `dialogues`, the best first.
    fn fitting(&self, dialogues: &[Dialogue], first: Option<&str>, clues: Clues) -> Vec<Fitting> {
        let (form, by_line) = (&self.probes.form, clues.language == Language::Python);
        let inputs = self.probes.varied.iter().map(|it| form.split(&it.input));
        let mut all = guesses(form, &inputs.collect_vec(), None, clues);
        for steps in all.iter_mut().map(|it| &mut it.typing.steps) {
            if let Some(at) = steps.iter().position(|it| *it == Step::Whole) {
                steps.splice(at..=at, form.in_lines(&self.probes.varied[0].input));
            }
        }
        all.retain(|guess| {
            let (steps, untold) = (&guess.typing.steps, guess.typing.untold(&form.parts));
            // With any other part left out, the example would no longer be the same problem.
            untold.iter().all(|it| form.is_count(&it.name))
                && guess.typing.end_mark.is_none()
                && has_only_shown_commas(&guess.typing, form, clues)
                && !matches!(steps.last(), Some(Step::Keys(_)))
                && first.is_none_or(|key| steps[0] == Step::Keys(key.to_owned()))
        });
        let all = all.into_iter();
        let all = all.unique_by(|it| Script::new(&it.typing, &form.parts, by_line).entries);
        let all = all.filter_map(|guess| {
            let mut fits = NUMBERS.iter().zip(dialogues).map(|(&number, dialogue)| {
                let parts = form.parts_of_only(number, &guess.typing);
                let script = Script::new(&guess.typing, &parts, by_line);
                let marked = script.marked_steps(dialogue)?;
                Some((marked, dialogue.prompts.len() - script.entries.len()))
            });
            let (marked_steps, pauses) = fits.all_equal_value().ok()??;
            (pauses <= MOST_PAUSES).then_some(Fitting {
                typing: guess.typing,
                cost: guess.cost,
                marked_steps,
                pauses,
            })
        });
        all.sorted_by_key(|it| Reverse(it.marked_steps)).collect()
    }

    /// The first guess that real inputs bear out, unless one with other steps does as well.
    fn clear_best(&mut self, all: Vec<Fitting>, by_line: bool) -> Result<Option<Typing>, Failure> {
        let outline = |it: &Fitting| {
            let steps = it.typing.steps.iter();
            let steps = steps.filter(|step| !matches!(step, Step::Gap(_)));
            steps.map(discriminant).collect_vec()
        };
        let mut best: Option<Fitting> = None;
        for guess in all.into_iter().take(MOST_TESTED) {
            let is_rival = |best: &Fitting| {
                guess.marked_steps == best.marked_steps
                    && guess.pauses == best.pauses
                    && guess.cost < best.cost + CLEAR_LEAD
                    && outline(&guess) != outline(best)
            };
            if best.as_ref().is_none_or(is_rival)
                && self.is_taken_exactly(&guess, by_line)?
                && best.replace(guess).is_some()
            {
                return Ok(None);
            }
        }
        let (form, input) = (&self.probes.form, &self.probes.varied[0].input);
        let as_assigned = Typing::of(form.in_lines(input));
        Ok(best.map(|it| match it.typing == as_assigned {
            true => Typing::as_assigned(),
            false => it.typing,
        }))
    }

    fn is_taken_exactly(&mut self, guess: &Fitting, by_line: bool) -> Result<bool, Failure> {
        let probes = self.probes_for(&guess.typing);
        for probe in probes.iter().take(PROBES_TO_SHOW) {
            let parts = self.probes.form.split(&probe.input);
            let script = Script::new(&guess.typing, &parts, by_line);
            let entries = [script.entries.clone(), vec![String::new(); guess.pauses]].concat();
            let Some(dialogue) = self.runs.watch(entries, probe)? else {
                return Ok(false);
            };
            // A program that reads whole lines crashes on a last line of the wrong kind.
            let is_content = match dialogue.stop {
                Stop::Ended => true,
                Stop::Failed(_) => !by_line,
                Stop::WantsLine | Stop::WantsKey => false,
            };
            if !is_content || script.marked_steps(&dialogue).is_none() {
                return Ok(false);
            }
        }
        Ok(probes.len() >= PROBES_TO_SHOW)
    }
}

/// Items with commas between them make one entry, which a program may take and not understand. So
/// the source must show the commas, and a whole list is never believed to be one entry.
fn has_only_shown_commas(typing: &Typing, form: &Form, clues: Clues) -> bool {
    let has_any = typing.has_commas || typing.steps.contains(&Step::Gap(","));
    let has_plain_list = form.parts.iter().any(|it| it.shape == Shape::List(1));
    let joins_a_list = typing.has_commas && has_plain_list && typing.extras() == 0;
    !has_any || (clues.has_commas == Some(true) && !joins_a_list)
}
