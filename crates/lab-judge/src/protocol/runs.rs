//! The runs that learning makes. There is a limit on them, so each reply is kept.

use std::collections::HashMap;

use lab_course::Failure;

use super::input::{Dialogue, without_endless_prompts};
use super::probes::Probe;

/// With the two cases that show whether learning is needed, this makes 60.
const MOST_RUNS: usize = 58;

/// No new guess is started with fewer runs left than this, since it could not be tested.
const RUNS_FOR_A_TEST: usize = 7;

/// A run that is stopped costs as much time as a hundred others.
const MOST_TIME_OUTS: usize = 12;

/// What a program did with one input.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reply {
    /// It printed this, and ended.
    Ended(String),
    /// It printed this, and crashed.
    Crashed(String),
    /// It was stopped for printing too much, and this is the start.
    Flooded(String),
    /// It was stopped for taking too long, and had printed this.
    Hung(String),
}

/// Runs the program on a text, with the data files of a probe.
pub(super) type Runner<'a> = &'a mut dyn FnMut(&str, &Probe) -> Result<Reply, Failure>;

/// Types some entries into the program at a terminal. `None` if it cannot be run at one.
pub(super) type Watcher<'a> =
    &'a mut dyn FnMut(Vec<String>, &Probe) -> Result<Option<Dialogue>, Failure>;

pub(super) struct Runs<'a> {
    run: Runner<'a>,
    watch: Watcher<'a>,
    /// By what was typed, and the input of the probe that supplied the data files.
    replies: HashMap<(String, String), Reply>,
    /// How many runs have typed a text for the second time, or were made at a terminal.
    others: usize,
}

impl Reply {
    pub(super) fn all_output(&self) -> &str {
        let (Reply::Ended(text) | Reply::Crashed(text) | Reply::Flooded(text) | Reply::Hung(text)) =
            self;
        text
    }

    /// The part of the output that may hold an answer.
    pub(super) fn output(&self) -> &str {
        match self {
            Reply::Flooded(text) => without_endless_prompts(text).unwrap_or(""),
            _ => self.all_output(),
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        matches!(self, Reply::Ended(_))
    }
}

impl<'a> Runs<'a> {
    pub(super) fn new(run: Runner<'a>, watch: Watcher<'a>) -> Runs<'a> {
        Runs {
            run,
            watch,
            replies: HashMap::new(),
            others: 0,
        }
    }

    /// Once the runs are spent, every new text gets an empty reply.
    pub(super) fn reply(&mut self, text: String, probe: &Probe) -> Result<Reply, Failure> {
        let key = (text, probe.input.clone());
        if let Some(reply) = self.replies.get(&key) {
            return Ok(reply.clone());
        }
        if self.left() == 0 {
            return Ok(Reply::Crashed(String::new()));
        }
        let reply = (self.run)(&key.0, probe)?;
        self.replies.insert(key, reply.clone());
        Ok(reply)
    }

    /// Types a text once more. Some runs must be left.
    pub(super) fn again(&mut self, text: &str, probe: &Probe) -> Result<Reply, Failure> {
        self.others += 1;
        (self.run)(text, probe)
    }

    /// `None` once the runs are spent.
    pub(super) fn watch(
        &mut self,
        entries: Vec<String>,
        probe: &Probe,
    ) -> Result<Option<Dialogue>, Failure> {
        if self.left() == 0 {
            return Ok(None);
        }
        let dialogue = (self.watch)(entries, probe)?;
        self.others += usize::from(dialogue.is_some());
        Ok(dialogue)
    }

    pub(super) fn allow_another_guess(&self) -> bool {
        self.left() > RUNS_FOR_A_TEST
    }

    pub(super) fn left(&self) -> usize {
        let replies = self.replies.values();
        match replies.filter(|it| matches!(it, Reply::Hung(_))).count() {
            MOST_TIME_OUTS.. => 0,
            _ => MOST_RUNS - self.replies.len() - self.others,
        }
    }
}
