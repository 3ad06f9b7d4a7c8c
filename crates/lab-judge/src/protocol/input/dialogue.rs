//! Compares where a program asks for input with where a guess has its parts.

use itertools::Itertools;

use super::parts::{Form, Part, Shape};
use super::typing::{Step, Typing};
use crate::{Event, Session, Stop};

/// What a program has asked for at a terminal.
#[derive(Debug)]
pub(crate) struct Dialogue {
    /// What it printed before each entry that it took. Digits are left out, so that numbered
    /// prompts are equal.
    pub(crate) prompts: Vec<String>,
    pub(crate) stop: Stop,
}

/// An input as a person types it, one entry each time that the program waits.
#[derive(Debug, Default)]
pub(crate) struct Script {
    pub(crate) entries: Vec<String>,
    /// For each step, how many entries it has, and how many of them make a row.
    steps: Vec<(usize, usize)>,
}

impl Dialogue {
    pub(crate) fn of(session: &Session) -> Dialogue {
        let (mut prompts, mut prompt) = (Vec::new(), String::new());
        for event in &session.events {
            match event {
                Event::Printed(text) => {
                    prompt.extend(
                        text.chars()
                            .filter(|c| !c.is_numeric() && !c.is_whitespace()),
                    );
                }
                Event::Line(_) => prompts.push(std::mem::take(&mut prompt)),
                Event::Key(_) | Event::Pause(_) => {}
            }
        }
        let stop = session.stop;
        Dialogue { prompts, stop }
    }
}

impl Script {
    /// An entry is one item, or a whole line if the program reads `by_line`.
    pub(crate) fn new(typing: &Typing, parts: &[Part], by_line: bool) -> Script {
        let (mut script, mut gap) = (Script::default(), None);
        for step in &typing.steps {
            if let Step::Gap(between) = step {
                gap = Some(*between).filter(|it| by_line || *it != " ");
                continue;
            }
            let lines = typing.lines_of(step, parts);
            let items = |line: &String| match by_line {
                true => vec![line.clone()],
                false => line.split(' ').map(str::to_owned).collect(),
            };
            let entries = lines.iter().flat_map(items).collect_vec();
            if let (Some(gap), Some(last)) = (gap.take(), script.entries.last_mut()) {
                *last += &format!("{gap}{}", entries.concat());
                continue;
            }
            let row = match &lines[..] {
                [first, _, ..] => items(first).len(),
                _ => 1,
            };
            script.steps.push((entries.len(), row));
            script.entries.extend(entries);
        }
        script
    }

    /// How many of the steps begin with a prompt of their own. `None` if the program has not taken
    /// every entry, or if its prompts change in the middle of a list.
    pub(crate) fn marked_steps(&self, dialogue: &Dialogue) -> Option<usize> {
        let mut rest = &dialogue.prompts[..];
        let (mut marked, mut repeated) = (0, None);
        for &(length, row) in self.steps.iter().filter(|it| it.0 > 0) {
            // The first prompt of a list may have a heading.
            let (first, later) = rest.split_off(..length)?.split_first()?;
            if later
                .iter()
                .zip(later.iter().skip(row))
                .any(|(a, b)| a != b)
            {
                return None;
            }
            marked += usize::from(!first.is_empty() && Some(first) != repeated);
            repeated = later.iter().nth_back(row - 1);
        }
        Some(marked)
    }
}

impl Form {
    /// The steps that type the parts one by one, with single numbers on the lines that `input` has.
    pub(crate) fn in_lines(&self, input: &str) -> Vec<Step> {
        let columns = input
            .lines()
            .flat_map(|it| 0..it.split_whitespace().count());
        let columns = columns.collect_vec();
        let (mut steps, mut at, mut follows_single) = (Vec::new(), 0, false);
        for part in self.split(input) {
            let is_single = part.shape == Shape::Single;
            if is_single && follows_single && columns.get(at).is_some_and(|&it| it > 0) {
                steps.push(Step::Gap(" "));
            }
            (at, follows_single) = (at + part.items.len(), is_single);
            steps.push(Step::Part(part.name));
        }
        steps
    }

    /// The parts that a program that reads as `typing` says would get, if every item were `number`.
    pub(crate) fn parts_of_only(&self, number: usize, typing: &Typing) -> Vec<Part> {
        let is_counted = |part: &Part| {
            let is_typed = part.count.as_ref().is_some_and(|it| typing.has(it));
            is_typed || typing.has_one_count
        };
        let part = |part: &Part| {
            let length = match part.shape {
                Shape::List(width) if is_counted(part) => number * width,
                _ => part.items.len(),
            };
            Part {
                items: vec![number.to_string(); length],
                ..part.clone()
            }
        };
        self.parts.iter().map(part).collect()
    }
}
