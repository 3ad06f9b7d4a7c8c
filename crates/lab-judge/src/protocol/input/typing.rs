//! Turns an input in the assignment's form into what one program expects.

use itertools::Itertools;

use super::parts::{Form, Part, Shape};

/// Something that is typed on a line of its own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Step {
    /// The whole input, as the assignment has it.
    Whole,
    /// The part of this name.
    Part(String),
    /// A number for each thing that the part of this name counts, such as the vertices' names.
    Numbers(String),
    /// Keys that are the same for every input.
    Keys(String),
    /// This takes the place of the line break between two steps.
    Gap(&'static str),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Typing {
    pub(crate) steps: Vec<Step>,
    /// The lines that make the program end, after it has answered.
    pub(crate) leaving: Vec<String>,
    /// What follows a list whose count is not typed.
    pub(crate) end_mark: Option<&'static str>,
    /// Each row of a list starts with its own number.
    pub(crate) is_numbered: bool,
    /// The parts and columns whose numbers start at 0 and not at 1.
    pub(crate) from_zero: Vec<(String, usize)>,
    pub(crate) has_commas: bool,
    pub(crate) has_a_line_for_each_item: bool,
}

impl Typing {
    pub(crate) fn of(steps: Vec<Step>) -> Typing {
        Typing {
            steps,
            ..Typing::default()
        }
    }

    pub(crate) fn as_assigned() -> Typing {
        Typing::of(vec![Step::Whole])
    }

    /// What to type for `input`.
    pub(crate) fn text(&self, form: &Form, input: &str) -> String {
        if *self == Typing::as_assigned() {
            return input.to_owned();
        }
        let (parts, mut text) = (form.split(input), String::new());
        for step in &self.steps {
            let lines = match step {
                Step::Whole => input.lines().map(str::to_owned).collect(),
                Step::Part(name) => {
                    Part::named(&parts, name).map_or(Vec::new(), |part| self.lines(part))
                }
                Step::Numbers(name) => {
                    let count = Part::named(&parts, name).and_then(Part::number);
                    let numbers = (self.first_number()..).take(count.unwrap_or(0));
                    self.list(numbers.map(|it| it.to_string()).collect(), 1)
                }
                Step::Keys(keys) => vec![keys.clone()],
                Step::Gap(gap) => {
                    text.pop();
                    text += gap;
                    continue;
                }
            };
            text.extend(lines.into_iter().map(|line| line + "\n"));
        }
        text.extend(self.leaving.iter().map(|line| format!("{line}\n")));
        text
    }

    /// Whether the part of this `name` is typed.
    pub(crate) fn has(&self, name: &str) -> bool {
        let is_it = |step: &Step| matches!(step, Step::Part(own) if own == name);
        self.steps.contains(&Step::Whole) || self.steps.iter().any(is_it)
    }

    /// Those of the `parts` that are neither typed nor shown by an end mark.
    pub(crate) fn untold(&self, parts: &[Part]) -> Vec<Part> {
        let is_untold = |part: &&Part| self.end_mark.is_none() && !self.has(&part.name);
        parts.iter().filter(is_untold).cloned().collect()
    }

    pub(super) fn lacks_count_of(&self, part: &Part) -> bool {
        part.count.as_ref().is_some_and(|count| !self.has(count))
    }

    pub(crate) fn first_number(&self) -> usize {
        usize::from(self.from_zero.is_empty())
    }

    /// The `items` of `part`, with `change` added to those that the program numbers from 0.
    pub(super) fn shifted(&self, part: &Part, items: &[String], change: i64) -> Vec<String> {
        let shifted = |(index, item): (usize, &String)| {
            let is_its =
                |(name, at): &(String, _)| *name == part.name && *at == index % part.width();
            match item.parse::<i64>() {
                Ok(number) if self.from_zero.iter().any(is_its) => {
                    number.saturating_add(change).to_string()
                }
                _ => item.clone(),
            }
        };
        items.iter().enumerate().map(shifted).collect()
    }

    fn lines(&self, part: &Part) -> Vec<String> {
        let mut items = self.shifted(part, &part.items, -1);
        let Shape::List(mut width) = part.shape else {
            return items;
        };
        if self.is_numbered {
            let rows = (self.first_number()..).zip(items.chunks(width));
            let rows = rows.flat_map(|(number, row)| [&[number.to_string()], row].concat());
            (items, width) = (rows.collect(), width + 1);
        }
        if let Some(mark) = self.end_mark.filter(|_| self.lacks_count_of(part)) {
            items.extend(vec![mark.to_owned(); width]);
        }
        self.list(items, width)
    }

    fn list(&self, items: Vec<String>, width: usize) -> Vec<String> {
        let gap = if self.has_commas { "," } else { " " };
        match width {
            _ if self.has_a_line_for_each_item => items,
            1 => vec![items.join(gap)],
            _ => items.chunks(width).map(|row| row.join(gap)).collect_vec(),
        }
    }
}
