//! The stages by which a program is marked.

use lab_kit::course::Scale;
use lab_kit::{Lang, Text};
use serde::{Deserialize, Serialize};

use crate::manifest::Translated;

/// Which stage. A topic has some or all of these three, the easiest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Small cases that are the same for every course.
    Basic,
    /// Generated cases that the most direct method can solve.
    Random,
    /// Cases that need some care.
    Large,
}

impl Level {
    /// The stage's name, as the assignments have it.
    pub fn label(self, lang: Lang) -> &'static str {
        match self {
            Level::Basic => lang.pick("basic", "基础"),
            Level::Random => lang.pick("random", "随机"),
            Level::Large => lang.pick("large", "大规模"),
        }
    }
}

/// What a stage is worth, and which cases it has.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    /// The stage's points, which its cases share equally.
    pub points: u32,
    /// The bounds that none of its cases exceeds.
    #[serde(with = "Bounds")]
    pub bounds: Scale,
    /// The size of each random case that is generated for it, besides its extreme cases.
    #[serde(default)]
    pub generated: Vec<usize>,
    pub(crate) if_slow: Option<Translated>,
    pub(crate) if_wrong: Option<Translated>,
}

impl Stage {
    /// What to tell a student whose program gets as far as this stage and times out in it.
    pub fn if_slow(&self) -> Option<Text<&str>> {
        self.if_slow.as_ref().map(Translated::text)
    }

    /// What to tell a student whose program goes wrong only on numbers as large as this stage's.
    pub fn if_wrong(&self) -> Option<Text<&str>> {
        self.if_wrong.as_ref().map(Translated::text)
    }
}

/// Tells serde how to read a `Scale`, since lab-kit does not depend on serde.
#[derive(Deserialize)]
#[serde(remote = "Scale", deny_unknown_fields)]
struct Bounds {
    size: usize,
    #[serde(default)]
    value: usize,
}
