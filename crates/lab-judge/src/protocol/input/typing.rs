//! Turns an input in the assignment's form into what one program expects.

use itertools::Itertools;

use super::graphs::Rows;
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
    /// How many more items each row of a list starts with, such as a number or a name.
    pub(crate) extras_before: usize,
    /// How many more items each row ends with, such as a weight.
    pub(crate) extras_after: usize,
    /// The parts and columns whose numbers start at 0 and not at 1.
    pub(crate) from_zero: Vec<(String, usize)>,
    /// How a graph is typed if not edge by edge, and the part that says how many vertices it has.
    pub(crate) graph: Option<(Rows, String)>,
    /// Only the first count is typed, and it is the length of every list.
    pub(crate) has_one_count: bool,
    pub(crate) has_commas: bool,
    pub(crate) has_a_line_for_each_item: bool,
    pub(crate) has_a_line_for_each_name: bool,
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
                Step::Gap(gap) => {
                    text.pop();
                    text += gap;
                    continue;
                }
                _ => self.lines_of(step, &parts),
            };
            text.extend(lines.into_iter().map(|line| line + "\n"));
        }
        text.extend(self.leaving.iter().map(|line| format!("{line}\n")));
        text
    }

    /// The lines of a `step` that is made from the `parts` or from keys.
    pub(super) fn lines_of(&self, step: &Step, parts: &[Part]) -> Vec<String> {
        let number = |name: &str| Part::named(parts, name).and_then(Part::number).unwrap_or(0);
        match step {
            Step::Part(name) => match (Part::named(parts, name), &self.graph) {
                (Some(part), Some((rows, vertices))) if part.has_edges => {
                    let rows = rows.of(part, number(vertices));
                    rows.iter().map(|row| row.join(" ")).collect()
                }
                (part, _) => part.map_or(Vec::new(), |part| self.lines(part)),
            },
            Step::Numbers(name) => {
                let numbers = (self.first_number()..).take(number(name));
                let numbers = numbers.map(|it| it.to_string()).collect();
                match self.has_a_line_for_each_name {
                    true => numbers,
                    false => self.list(numbers, 1),
                }
            }
            Step::Keys(keys) => vec![keys.clone()],
            Step::Whole | Step::Gap(_) => Vec::new(),
        }
    }

    /// Whether the part of this `name` is typed.
    pub(crate) fn has(&self, name: &str) -> bool {
        let is_it = |step: &Step| matches!(step, Step::Part(own) if own == name);
        self.steps.contains(&Step::Whole) || self.steps.iter().any(is_it)
    }

    /// Those of the `parts` that are neither typed, nor shown by an end mark or the rows of a graph.
    pub(crate) fn untold(&self, parts: &[Part]) -> Vec<Part> {
        let shows_counts = self.end_mark.is_some() || self.graph.is_some();
        let is_untold = |part: &&Part| !shows_counts && !self.has(&part.name);
        parts.iter().filter(is_untold).cloned().collect()
    }

    /// Whether keys or numbers of our own come between two parts of the input.
    pub(crate) fn has_additions_among_parts(&self) -> bool {
        let parts = self
            .steps
            .iter()
            .positions(|it| matches!(it, Step::Part(_)));
        let (first, last) = parts.minmax().into_option().unwrap_or_default();
        let is_added = |step: &Step| matches!(step, Step::Keys(_) | Step::Numbers(_));
        self.steps[first..last].iter().any(is_added)
    }

    /// Removes a step, with the gap before it.
    pub(crate) fn remove(&mut self, index: usize) {
        let has_gap = matches!(self.steps[..index].last(), Some(Step::Gap(_)));
        self.steps.drain(index - usize::from(has_gap)..=index);
    }

    /// How many more items each row of a list has than in the assignment.
    pub(crate) fn extras(&self) -> usize {
        self.extras_before + self.extras_after
    }

    pub(super) fn lacks_count_of(&self, part: &Part) -> bool {
        part.count.as_ref().is_some_and(|count| !self.has(count))
    }

    pub(crate) fn first_number(&self) -> usize {
        usize::from(self.from_zero.is_empty())
    }

    /// Whether a program that reads like this has a reason to print the first vertex as 0.
    pub(crate) fn may_print_from_zero(&self, form: &Form) -> bool {
        let has_names = self.steps.iter().any(|it| matches!(it, Step::Numbers(_)));
        self.first_number() == 0
            || matches!(self.graph, Some((Rows::Matrix, _)))
            || (has_names && form.parts.iter().any(|it| it.has_edges))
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
        if self.extras() > 0 {
            // The row's own number can stand for a name or a weight too.
            let rows = (1_usize..)
                .zip(items.chunks(width))
                .flat_map(|(number, row)| {
                    let extra = |times| vec![number.to_string(); times];
                    [&extra(self.extras_before), row, &extra(self.extras_after)].concat()
                });
            (items, width) = (rows.collect(), width + self.extras());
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
