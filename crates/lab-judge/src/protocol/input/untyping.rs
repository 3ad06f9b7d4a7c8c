//! Turns what a student would type into their program back into the assignment's form.

use std::collections::HashMap;

use itertools::Itertools;

use super::parts::{Form, Part, Shape, WHOLE};
use super::typing::{Step, Typing};

/// An item, and the index of its line.
type Word<'a> = (&'a str, usize);

impl Typing {
    /// The inputs that `typed` may stand for, with or without the keys of a menu. They have not
    /// been checked.
    pub(crate) fn inputs_for(&self, form: &Form, typed: &str) -> Vec<String> {
        let is_key = |step: &&Step| matches!(step, Step::Keys(_));
        let leaving = self.leaving.iter().cloned().map(Step::Keys);
        let choices = [
            self.steps.iter().cloned().chain(leaving).collect(),
            self.steps.clone(),
            self.steps
                .iter()
                .filter(|it| !is_key(it))
                .cloned()
                .collect(),
        ];
        let has_commas = self.has_commas || self.steps.contains(&Step::Gap(","));
        let typed = typed.replace(',', if has_commas { " " } else { "," });
        let lines = typed.lines().enumerate();
        let words = lines.flat_map(|(at, line)| line.split_whitespace().map(move |it| (it, at)));
        let words = words.collect_vec();
        let input_for = |steps: &Vec<Step>| self.input_for(form, steps, &words);
        choices.iter().filter_map(input_for).collect()
    }

    fn input_for(&self, form: &Form, steps: &[Step], mut words: &[Word]) -> Option<String> {
        let mut texts: HashMap<&str, String> = HashMap::new();
        for (index, step) in steps.iter().enumerate() {
            let number = |name: &str| texts.get(name)?.parse::<usize>().ok();
            let later = steps[index + 1..].iter().map(|it| fixed_length(form, it));
            // A part of unknown length takes all that the later steps do not need.
            let rest = words.len().checked_sub(later.clone().flatten().sum())?;
            match step {
                Step::Gap(_) => {}
                Step::Keys(keys) => {
                    let typed = words.split_off(..keys.split_whitespace().count())?;
                    let is_same = typed.iter().map(|it| it.0).eq(keys.split_whitespace());
                    is_same.then_some(())?;
                }
                Step::Numbers(name) => words = words.get(number(name)?..)?,
                Step::Whole => _ = texts.insert(WHOLE, as_lines(words.split_off(..rest)?)),
                Step::Part(name)
                    if let Some((rows, vertices)) = &self.graph
                        && let Some(part) = form.part(name).filter(|it| it.has_edges) =>
                {
                    let mut items = words.iter().map(|it| it.0);
                    let edges = rows.edges(part, number(vertices)?, &mut items)?;
                    words = &words[words.len() - items.len()..];
                    texts.extend(part.count.as_deref().zip(Some(edges.len().to_string())));
                    texts.insert(name, edges.join("\n"));
                }
                Step::Part(name) => {
                    let part = form.part(name)?;
                    let width = part.width() + self.extras();
                    let end_mark = self.end_mark.filter(|_| self.lacks_count_of(part));
                    let length = match (part.shape, part.count.as_deref(), end_mark) {
                        (Shape::Single, ..) => 1,
                        (Shape::List(_), _, Some(mark)) => {
                            width * words.chunks(width).position(|row| row[0].0 == mark)?
                        }
                        (Shape::List(_), Some(count), _) if self.has(count) => {
                            number(count)?.checked_mul(width)?
                        }
                        (Shape::List(1), ..) if later.clone().any(|it| it.is_none()) => {
                            words.iter().take_while(|it| it.1 == words[0].1).count()
                        }
                        _ => rest,
                    };
                    let own = words.split_off(..length)?;
                    words = words.get(end_mark.map_or(0, |_| width)..)?;
                    texts.insert(name, self.text_of(part, own));
                    if let Some(count) = part.count.as_ref().filter(|it| !self.has(it)) {
                        texts.insert(count, (length / width).to_string());
                    }
                }
            }
        }
        let in_order = form.parts.iter().filter_map(|it| texts.get(&*it.name));
        let input = texts.get(WHOLE).into_iter().chain(in_order).join("\n");
        words.is_empty().then_some(input + "\n")
    }

    fn text_of(&self, part: &Part, words: &[Word]) -> String {
        if part.shape == Shape::Block {
            return as_lines(words);
        }
        let (before, extras) = match part.shape {
            Shape::Single => (0, 0),
            _ => (self.extras_before, self.extras()),
        };
        let items = (words.chunks(part.width() + extras))
            .flat_map(|row| row.iter().skip(before).take(part.width()))
            .map(|it| it.0.to_owned());
        self.shifted(part, &items.collect_vec(), 1).join(" ")
    }
}

/// How many items `step` has, if that is always the same.
fn fixed_length(form: &Form, step: &Step) -> Option<usize> {
    match step {
        Step::Gap(_) => Some(0),
        Step::Keys(keys) => Some(keys.split_whitespace().count()),
        Step::Part(name) => (form.part(name)?.shape == Shape::Single).then_some(1),
        Step::Whole | Step::Numbers(_) => None,
    }
}

fn as_lines(words: &[Word]) -> String {
    let lines = words.chunk_by(|a, b| a.1 == b.1);
    lines
        .map(|line| line.iter().map(|it| it.0).join(" "))
        .join("\n")
}
