//! `course/topic.toml`: what a topic is called, how it is marked and what its inputs are for.

use std::collections::BTreeMap;

use lab_kit::Text;
use serde::{Deserialize, Serialize};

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
    pub(crate) structure: Option<Structure>,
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

/// A structure whose nodes are linked by pointers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Structure {
    /// A singly linked list that ends. A linked stack or queue is one.
    List,
    /// A list whose last node links to its first.
    CircularList,
    /// A list with links in both directions.
    DoublyLinkedList,
    /// Adjacency lists, the buckets of a hash table, and the like.
    ArrayOfLists,
    /// A tree whose nodes have two links to children.
    BinaryTree,
    /// A tree whose nodes have more links than that.
    Tree,
    /// Nodes with several links that fit none of the above.
    Graph,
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
