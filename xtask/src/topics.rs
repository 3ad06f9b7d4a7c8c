//! The one list of topics.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Command;
use itertools::Itertools;
use lab_course::{Exercise, Failure, Files};
use lab_judge::Exam;
use lab_kit::Lang;
use lab_kit::course::{Course, Examiner};
use rayon::prelude::*;

use crate::run;

/// Every topic, in the order of the report's chapters.
pub const TOPICS: &[Entry] = &[
    Entry::of::<poker_sort::PokerSort>(),
    Entry::of::<flip_cards::FlipCards>(),
    Entry::of::<radix_deck::RadixDeck>(),
    Entry::of::<josephus_ring::JosephusRing>(),
    Entry::of::<blackjack::Blackjack>(),
    Entry::of::<bst_duel::BstDuel>(),
    Entry::of::<go_fish::GoFish>(),
    Entry::of::<four_deal::FourDeal>(),
    Entry::of::<cat_fishing::CatFishing>(),
    Entry::of::<shelf_stack::ShelfStack>(),
    Entry::of::<topo_sort::TopoSort>(),
];

/// The topics' and the libraries' files by their path in the workspace. `build.rs` writes the
/// table.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// A topic's name, its program and its examiner.
#[derive(Debug, Clone, Copy)]
pub struct Entry {
    /// The crate's name.
    pub name: &'static str,
    /// The same `main` as the topic's own binary has.
    pub main: fn(Vec<OsString>) -> ExitCode,
    /// The command line that it parses.
    pub command: fn(Lang) -> Command,
    /// What grading needs to know of it.
    pub examiner: Examiner,
}

impl Entry {
    /// The entry of topic `T`.
    pub const fn of<T: Course>() -> Entry {
        Entry {
            name: T::NAME,
            main: lab_kit::run::<T>,
            command: lab_kit::command_line::<T>,
            examiner: Examiner::of::<T>(),
        }
    }

    /// The topic's files, as they were when `cardlab` was built.
    pub fn exercise(&self) -> Result<Exercise, Failure> {
        let files = Files::under(&format!("crates/{}", self.name), FILES);
        Exercise::load(self.name, files)
    }

    /// The topic's cases for this `seed`, with their answers.
    pub(crate) fn exam(&self, exercise: &Exercise, seed: u64) -> Result<Exam, Failure> {
        Exam::new(exercise, self.examiner, run::program(self)?, seed)
    }
}

/// The files of all these `topics`.
pub(crate) fn exercises(topics: &[Entry]) -> Result<Vec<Exercise>, Failure> {
    topics.iter().map(Entry::exercise).collect()
}

/// The exams of the course's topics, or of all if it names none.
pub(crate) fn exams(
    topics: &[Entry],
    exercises: &[Exercise],
    course: &lab_course::CourseSettings,
) -> Result<Vec<Exam>, Failure> {
    let mut chosen = topics.iter().zip(exercises).collect_vec();
    if !course.topics.is_empty() {
        let place = |topic: &Entry| {
            course
                .topics
                .iter()
                .position(|(name, _)| name == topic.name)
        };
        chosen.retain(|(topic, _)| place(topic).is_some());
        chosen.sort_by_key(|(topic, _)| place(topic));
    }
    let set = |(topic, exercise): (&Entry, &Exercise)| {
        let mut exam = topic.exam(exercise, course.seed)?;
        exam.presentation_credit = course.presentation_credit;
        Ok(exam)
    };
    chosen.into_par_iter().map(set).collect()
}
