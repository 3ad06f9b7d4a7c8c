//! Conditions that show only when an input is solved: the problem's own special cases, and the
//! lines of the right answer.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;
use lab_course::Values;
use lab_kit::course::Behaviour;
use lab_kit::{Text, text};

use super::trials::Trials;
use super::vocabulary::{Condition, condition};
use crate::Examiner;

/// A line such as `-1` or `winner: none` is a kind of answer. A longer one is just data.
const MOST_WORDS: usize = 3;
const MOST_LINES: usize = 6;

/// Solves each input only once. It is cheap to clone.
#[derive(Clone)]
pub(super) struct Situations {
    examiner: Arc<dyn Examiner>,
    /// The words of the conditions that hold, for each input.
    known: Rc<RefCell<HashMap<String, Vec<Text<String>>>>>,
}

impl Situations {
    pub(super) fn new(trials: &Trials) -> Situations {
        let examiner = trials.exam.problem.examiner.clone();
        let known = trials.all.iter().chain(&trials.aside).filter_map(|trial| {
            let input = trial.values.as_ref()?.to_string();
            let words = words(&*examiner, &input, &trial.attempt.question.expected);
            Some((input, words))
        });
        let known = Rc::new(RefCell::new(known.collect()));
        Situations { examiner, known }
    }

    /// The conditions that hold for `values`.
    pub(super) fn of(&self, values: &Values) -> Vec<Condition> {
        let as_condition = |words: Text<String>| {
            let (situations, wanted, Text { en, zh }) = (self.clone(), words.clone(), &words);
            condition(text!("{en}", "{zh}"), move |values| {
                situations.words(values).contains(&wanted)
            })
        };
        self.words(values).into_iter().map(as_condition).collect()
    }

    fn words(&self, values: &Values) -> Vec<Text<String>> {
        let (examiner, mut known) = (&*self.examiner, self.known.borrow_mut());
        let words = known.entry(values.to_string()).or_insert_with_key(|input| {
            match examiner.behaviour(input, &examiner.data_files(), &[]) {
                Ok(Behaviour::Prints(answer)) => words(examiner, input, &answer),
                _ => Vec::new(),
            }
        });
        words.clone()
    }
}

fn words(examiner: &dyn Examiner, input: &str, answer: &str) -> Vec<Text<String>> {
    let own = examiner.situations(input).into_iter();
    let is_short = |line: &&str| (1..=MOST_WORDS).contains(&line.split_whitespace().count());
    let lines = answer.lines().map(str::trim).filter(is_short);
    let lines = lines.unique().take(MOST_LINES).map(|line| {
        text!(
            "the right answer has the line \"{line}\"",
            "正确答案中有“{line}”这一行"
        )
        .to_strings()
    });
    own.map(|it| it.to_strings()).chain(lines).collect()
}
