//! Choosing the next hint, and remembering how many have been given.

use std::collections::BTreeMap;
use std::fs;

use lab_course::{Failure, Hole, disk};
use lab_kit::{Lang, text};

use super::{Check, TopicWork};

/// The hints to show for one hole.
#[derive(Debug, Clone, Copy)]
pub struct Hint {
    /// The hole's number, counted from 1. Outside Rust a hole is called a step.
    pub number: usize,
    /// How many of its hints to show, which is one more than the last time.
    pub count: usize,
}

impl TopicWork {
    /// The holes or the steps that its hints are about. They depend on the program's language.
    pub fn steps(&self) -> Result<&[Hole], Failure> {
        let Some(source) = &self.source else {
            return self.exercise().holes();
        };
        let texts: Vec<_> = source.texts().map(|(_, text)| text).collect();
        self.exercise().steps_of(source.language(), &texts)
    }
}

impl Check<'_> {
    /// The next hint for the `wanted` hole, or else for the one that the student has reached.
    /// `None` if there is no such hole.
    pub fn next_hint(
        &self,
        work: &TopicWork,
        wanted: Option<usize>,
    ) -> Result<Option<Hint>, Failure> {
        let holes = work.steps()?;
        if holes.is_empty() {
            let name = work.name();
            return Err(text!("{name} has no hints", "{name} 一题没有提示").into());
        }
        let (Some(source), Some(folder)) = (&work.source, self.folder) else {
            let none = text!("there are hints only for a starter", "只有代码框架才有提示");
            return Err(work.trouble.clone().unwrap_or(none.into()));
        };
        let path = folder.own_files().join("hints.json");
        // If the file is lost or damaged, the hints simply start again from the first.
        let json = fs::read(&path).unwrap_or_default();
        let mut given: BTreeMap<String, usize> = serde_json::from_slice(&json).unwrap_or_default();
        let key = |number: usize| format!("{} {}", work.name(), holes[number - 1].name);
        let all_hints = |number: usize| holes[number - 1].hints(Lang::En).len();

        let mut numbers = 1..=holes.len();
        let number = wanted.or_else(|| match work.exercise().has_holes_in(source.language()) {
            true => self.hole_to_hint_at(work),
            // We cannot tell which steps are done, so their hints are given in order.
            false => {
                (numbers.clone()).find(|&number| given.get(&key(number)) < Some(&all_hints(number)))
            }
        });
        let Some(number) = numbers.find(|&it| Some(it) == number) else {
            return Ok(None);
        };
        let count = given.entry(key(number)).or_default();
        *count = all_hints(number).min(count.saturating_add(1));
        let count = *count;

        let json = serde_json::to_vec(&given).expect("every key is a string");
        fs::create_dir_all(folder.own_files())
            .and_then(|()| Ok(disk::draft(&path, &json)?.persist(&path)?))
            .map_err(|error| disk::cannot_write(&path, error))?;
        Ok(Some(Hint { number, count }))
    }

    /// Like [`Check::next_hole`], but if the crate does not compile, returns the hole that was
    /// written last.
    fn hole_to_hint_at(&self, work: &TopicWork) -> Option<usize> {
        let next = self.next_hole(work);
        if self.failed_hole(work).is_some() || !work.is_started() {
            return next;
        }
        // An open hole would fail its tests. No test has failed, so the tests did not compile.
        next.map(|open| open.saturating_sub(1).max(1))
    }
}
