//! The one list of topics.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::Command;
use itertools::Itertools;
use lab_core::Installation;
use lab_course::{Exercise, Failure, Files};
use lab_judge::{Problem, Program};
use lab_kit::Lang;
use lab_kit::course::{Course, Study, Survey};

use crate::{places, run};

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

/// The code of a topic that is built into `cardlab`.
#[derive(Debug, Clone, Copy)]
pub struct Entry {
    /// The crate's name.
    pub name: &'static str,
    /// The same `main` as the topic's own binary has.
    pub main: fn(Vec<OsString>) -> ExitCode,
    /// The topic's command-line definition.
    pub command: fn(Lang) -> Command,
    /// The costs that its report measures.
    pub study: Study,
    /// Any other measurement that its report shows.
    pub survey: Option<Survey>,
    /// [`Problem::built_in`] for this topic.
    pub make_problem: fn(Exercise, Program, Program) -> Problem,
}

impl Entry {
    /// The entry of topic `T`.
    pub const fn of<T: Course + 'static>() -> Entry {
        Entry {
            name: T::NAME,
            main: lab_kit::run::<T>,
            command: lab_kit::command_line::<T>,
            study: T::STUDY,
            survey: T::SURVEY,
            make_problem: Problem::built_in::<T>,
        }
    }

    /// The topic's files, as they were when `cardlab` was built.
    pub fn exercise(&self) -> Result<Exercise, Failure> {
        let files = Files::under(&format!("crates/{}", self.name), FILES);
        Exercise::load(self.name, files)
    }

    /// The topic as a problem, whose code is run by starting the `cardlab` at this path.
    pub fn problem(&self, cardlab: &Path) -> Result<Problem, Failure> {
        let [reference, counter] = run::programs(cardlab, self.name);
        Ok((self.make_problem)(self.exercise()?, reference, counter))
    }
}

/// Collects the built-in problems and the paths of this `cardlab`.
pub(crate) fn installation(topics: &[Entry]) -> Result<Installation, Failure> {
    let own_file = places::own_file()?;
    Ok(Installation {
        problems: topics
            .iter()
            .map(|it| it.problem(&own_file))
            .try_collect()?,
        problem_paths: Vec::new(),
        workspace: FILES,
        cache: places::cache(),
        answers: places::with_answers(topics),
        skips_findings: std::env::var_os("CARDLAB_FINDINGS").is_some_and(|it| it == "off"),
        command: places::program(),
    })
}
