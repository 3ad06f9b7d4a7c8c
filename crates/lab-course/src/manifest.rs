//! `course/topic.toml`: what a topic is called, how it is marked and what its inputs are for.

use std::collections::BTreeMap;

use lab_kit::Text;
use serde::Deserialize;

use crate::{Level, Stage};

pub(crate) const PATH: &str = "course/topic.toml";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Manifest {
    pub(crate) title: Translated,
    pub(crate) teaches: Translated,
    #[serde(default)]
    pub(crate) lesson: u32,
    pub(crate) references: Vec<String>,
    #[serde(default)]
    pub(crate) shortcuts: Vec<Shortcut>,
    pub(crate) stages: BTreeMap<Level, Stage>,
    /// By folder, then by the input's name.
    pub(crate) inputs: BTreeMap<String, BTreeMap<String, Translated>>,
}

/// A library feature that would do the work that a topic is meant to teach.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shortcut {
    /// Any sort.
    Sort,
    /// A sort that is not given the student's own comparator.
    SortWithoutComparator,
    /// An array that grows by itself.
    SequentialList,
    /// A list, or a queue that serves as one.
    LinkedList,
    /// A stack or a queue.
    StackOrQueue,
    /// A container that keeps its items in order.
    SearchTree,
}

/// Both fields are required, so a missing translation stops the manifest from loading.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Translated {
    en: String,
    zh: String,
}

impl Translated {
    pub(crate) fn new(en: &str, zh: &str) -> Translated {
        Translated {
            en: en.to_owned(),
            zh: zh.to_owned(),
        }
    }

    pub(crate) fn text(&self) -> Text<&str> {
        Text::new(&self.en, &self.zh)
    }
}
