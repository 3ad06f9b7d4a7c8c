//! The ways in which a program might read, the most likely first.
//!
//! Each departure from the assignment has a cost, which is higher the rarer it is in students'
//! programs. A guess is an order of the parts, a style and some keys, and their costs add up.

use itertools::Itertools;

use super::clues::Clues;
use super::graphs::Rows;
use super::menu::Menu;
use super::parts::{Form, Part, Shape};
use super::typing::{Step, Typing};
use crate::Language;

/// There are never enough runs to reach a guess that costs more.
const HIGHEST_COST: usize = 9;

/// An input with more parts than this has too many orders to try.
const MOST_PARTS: usize = 7;

#[derive(Debug, Clone)]
pub(crate) struct Guess {
    pub(crate) cost: usize,
    pub(crate) typing: Typing,
}

/// `inputs` are the parts of some inputs, and `menu` is the one that the program shows.
pub(crate) fn guesses(
    form: &Form,
    inputs: &[Vec<Part>],
    menu: Option<&Menu>,
    clues: Clues,
) -> Vec<Guess> {
    let is_affordable = |guess: &Guess| guess.cost <= HIGHEST_COST;
    let whole = Guess {
        cost: 0,
        typing: Typing::as_assigned(),
    };
    let all = orders(form).into_iter().filter(is_affordable);
    let all = all.flat_map(|it| it.numberings(form, inputs));
    let all = all.flat_map(|it| it.layouts(form, clues));
    let all = [whole].into_iter().chain(all.filter(is_affordable));
    let all = all.flat_map(|it| it.with_keys(form, menu));
    // Only a program that reads whole lines can tell the assignment's lines from others.
    let all =
        all.filter(|it| clues.language == Language::Python || !it.differs_only_in_lines(form));
    let all = all.filter(is_affordable);
    all.sorted_by_key(|guess| guess.cost).collect()
}

/// The parts in each order in which they can be read, with their counts and without.
fn orders(form: &Form) -> Vec<Guess> {
    if !(1..=MOST_PARTS).contains(&form.parts.len()) {
        return Vec::new();
    }
    let all = (0..form.parts.len()).collect_vec();
    let mut uncounted = all.clone();
    uncounted.retain(|&at| !form.is_count(&form.parts[at].name));
    let mut choices = vec![(0, &all, None)];
    if uncounted != all {
        let ends = [(3, None), (3, Some("0")), (4, Some("-1")), (6, Some("#"))];
        choices.extend(ends.map(|(cost, end_mark)| (cost, &uncounted, end_mark)));
    }
    // The program may have all the example's single numbers written into it.
    let mut lists = all.clone();
    lists.retain(|&at| form.parts[at].shape != Shape::Single);
    if lists != uncounted && !lists.is_empty() {
        choices.push((5, &lists, None));
    }

    // Lists of single items may have to be equally long, and share the first of their counts.
    let mut counted = form.parts.iter().filter(|it| it.count.is_some());
    let first_count = all.iter().copied().find(|at| !uncounted.contains(at));
    let one_count = first_count
        .into_iter()
        .chain(uncounted.clone())
        .sorted()
        .collect_vec();
    if one_count != all && counted.all(|it| it.shape == Shape::List(1)) {
        choices.push((3, &one_count, None));
    }

    let mut guesses = Vec::new();
    for (cost, parts, end_mark) in choices {
        let orders = parts.iter().copied().permutations(parts.len());
        for order in orders.filter(|order| can_be_read(form, order)) {
            let steps = order.iter().map(|&at| form.parts[at].name.clone());
            let typing = Typing {
                end_mark,
                has_one_count: *parts == one_count && one_count != all,
                ..Typing::of(steps.map(Step::Part).collect())
            };
            let cost = cost + 2 * moves(&order);
            guesses.push(Guess { cost, typing });
        }
    }
    guesses
}

/// Whether each list comes after its count. An unknown count may be any of the earlier numbers.
fn can_be_read(form: &Form, order: &[usize]) -> bool {
    order.iter().array_combinations().all(|[&first, &then]| {
        let (list, later) = (&form.parts[first], &form.parts[then]);
        match &list.count {
            Some(count) => *count != later.name,
            None => list.shape == Shape::Single || first < then || then > 0,
        }
    })
}

/// The fewest parts that must be moved to get `order`: all but its longest rising subsequence.
fn moves(order: &[usize]) -> usize {
    let mut ends: Vec<usize> = Vec::new();
    for &part in order {
        match ends.iter_mut().find(|end| **end > part) {
            Some(end) => *end = part,
            None => ends.push(part),
        }
    }
    order.len() - ends.len()
}

/// The columns whose items are from 1 to the value of the part `bound` in all the `inputs`.
fn columns_within(form: &Form, inputs: &[Vec<Part>], bound: &str) -> Vec<(String, usize)> {
    let is_within = |parts: &[Part], name: &str, column: usize| {
        let (part, most) = (
            Part::named(parts, name)?,
            Part::named(parts, bound)?.number()?,
        );
        let mut items = part.items.iter().skip(column).step_by(part.width());
        Some(items.all(|item| item.parse().is_ok_and(|it| (1..=most).contains(&it))))
    };
    let parts = form.parts.iter();
    let parts = parts.filter(|it| it.name != bound && !form.is_count(&it.name));
    let columns = parts.flat_map(|part| (0..part.width()).map(|at| (part.name.clone(), at)));
    let always = |(name, at): &(String, usize)| {
        (inputs.iter()).all(|parts| is_within(parts, name, *at) == Some(true))
    };
    columns.filter(always).collect()
}

impl Step {
    pub(super) fn is_list(&self, form: &Form) -> bool {
        matches!(self, Step::Part(name) if form.part(name).is_some_and(|it| it.shape != Shape::Single))
    }
}

impl Guess {
    pub(super) fn and(&self, cost: usize, change: impl FnOnce(&mut Typing)) -> Guess {
        let (cost, mut typing) = (self.cost + cost, self.typing.clone());
        change(&mut typing);
        Guess { cost, typing }
    }

    /// The user may have to number the items, or to name the vertices, from 1 or from 0.
    fn numberings(self, form: &Form, inputs: &[Vec<Part>]) -> Vec<Guess> {
        let is_list = |step: &Step| step.is_list(form);
        let Some(first_list) = self.typing.steps.iter().position(is_list) else {
            return vec![self];
        };
        let mut all = vec![self.clone()];
        if form.parts.iter().any(|it| it.shape == Shape::List(1)) {
            all.push(self.and(3, |it| it.extras_before = 1));
            all.push(self.and(4, |it| it.extras_after = 1));
            all.push(self.and(4, |it| it.extras_before = 2));
        }
        // The first part that the ends of the edges never exceed is the number of the vertices.
        let vertices = form.parts.iter().find_map(|part| {
            let columns = columns_within(form, inputs, &part.name);
            let has_edges = |name: &str| form.part(name).is_some_and(|it| it.has_edges);
            columns
                .iter()
                .any(|it| has_edges(&it.0))
                .then_some((&part.name, columns))
        });
        for (index, step) in self.typing.steps[..first_list].iter().enumerate() {
            let Step::Part(name) = step else { continue };
            let named_at =
                |cost, at| self.and(cost, |it| it.steps.insert(at, Step::Numbers(name.clone())));
            match &vertices {
                Some((bound, columns)) if *bound == name => {
                    let named = [named_at(1, first_list), named_at(2, index + 1)];
                    let from_zero =
                        |guess: &Guess| guess.and(1, |it| it.from_zero = columns.clone());
                    all.extend([&self].into_iter().chain(&named).map(from_zero));
                    all.extend(self.graph_rows(form, name, &named[0]));
                    all.extend(named);
                }
                None if form.is_count(name) => all.push(named_at(4, first_list)),
                _ => {}
            }
        }
        // A general graph type has weights, whether the task needs them or not.
        if form.parts.iter().any(|it| it.has_edges && it.width() == 2) {
            let lists = all.iter().filter(|it| it.typing.graph.is_none());
            all.extend(
                lists
                    .map(|it| it.and(3, |it| it.extras_after = 1))
                    .collect_vec(),
            );
        }
        all
    }

    /// The graph may have a row for each of its `vertices`, after their names if it is `named`.
    fn graph_rows(&self, form: &Form, vertices: &str, named: &Guess) -> Vec<Guess> {
        let with = |guess: &Guess, cost, rows: Rows| {
            let mut edges = form.parts.iter().filter(|it| it.has_edges);
            let is_possible = self.typing.end_mark.is_none() && edges.all(|it| rows.suit(it));
            is_possible.then(|| guess.and(cost, |it| it.graph = Some((rows, vertices.to_owned()))))
        };
        // Rows make the number of edges needless, so it costs nothing more to leave that out.
        let is_counted = self.typing.untold(&form.parts).is_empty();
        let cost = if is_counted { 3 } else { 0 };
        let all = [
            with(self, cost, Rows::Matrix),
            with(named, cost, Rows::Matrix),
            with(self, 2 * cost, Rows::Successors),
        ];
        all.into_iter().flatten().collect()
    }

    /// Single numbers may share a line, and items may have commas or lines of their own.
    fn layouts(mut self, form: &Form, clues: Clues) -> Vec<Guess> {
        let is_single = |step: &Step| match step {
            Step::Part(name) => form.part(name).is_some_and(|it| it.shape == Shape::Single),
            _ => false,
        };
        let join_singles = |typing: &mut Typing, gap| {
            for at in (1..typing.steps.len()).rev() {
                if typing.steps[at - 1..=at].iter().all(is_single) {
                    typing.steps.insert(at, Step::Gap(gap));
                }
            }
        };
        // Names are often asked for one by one, and only Python usually reads a line of them.
        let has_names = self
            .typing
            .steps
            .iter()
            .any(|it| matches!(it, Step::Numbers(_)));
        self.typing.has_a_line_for_each_name = has_names && clues.language != Language::Python;
        let other_lines = match clues.language {
            Language::Python => 1,
            Language::C | Language::Cpp => 7,
            _ => 4,
        };
        let has_rows = self.typing.extras() > 0 || form.parts.iter().any(|it| it.width() > 1);
        let (plain, in_lists, between_singles) = match (clues.has_commas, has_rows) {
            (Some(true), true) => (2, 0, 1),
            (Some(true), false) => (2, 3, 0),
            (Some(false), _) => (0, 7, 7),
            (None, true) => (0, 4, 5),
            (None, false) => (0, 6, 5),
        };
        let with_commas = self.and(in_lists, |it| it.has_commas = true);
        vec![
            self.and(other_lines, |it| join_singles(it, " ")),
            self.and(other_lines, |it| it.has_a_line_for_each_item = true),
            self.and(between_singles, |it| join_singles(it, ",")),
            with_commas.and(0, |it| join_singles(it, ",")),
            with_commas,
            self.and(plain, |_| ()),
        ]
    }

    fn differs_only_in_lines(&self, form: &Form) -> bool {
        let steps = self.typing.steps.iter().cloned();
        let as_assigned = form.parts.iter().map(|it| Step::Part(it.name.clone()));
        let is_key = |step: &Step| matches!(step, Step::Keys(_));
        let mut inner = steps.skip_while(is_key).collect_vec();
        while inner.pop_if(|step| is_key(step)).is_some() {}
        self.typing == Typing::of(self.typing.steps.clone()) && inner.into_iter().eq(as_assigned)
    }
}
