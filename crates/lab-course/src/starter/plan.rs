//! `course/starter.toml`: what a skeleton reads, and each hole with its hints.

use lab_kit::Lang;
use serde::Deserialize;

use crate::manifest::Translated;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Plan {
    pub(super) reads: Vec<Read>,
    /// The question that the student's notes ask about this particular topic.
    pub(super) question: Translated,
    /// In the order in which they are best filled.
    pub(super) holes: Vec<Hole>,
}

/// One part of the input.
#[derive(Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub(super) enum Read {
    Field(Field),
    /// Parts that are repeated `repeat` times, and are processed as they are read.
    Repeat {
        repeat: String,
        reads: Vec<Read>,
    },
    /// Parts that appear only when the word called `when` equals `is`.
    When {
        when: String,
        is: String,
        reads: Vec<Read>,
    },
}

/// Items of one kind.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Field {
    pub(super) kind: Kind,
    /// With a count, these are arrays, and the input has one item of each in turn.
    pub(super) names: Vec<String>,
    /// An expression of earlier names, which must read the same in every language.
    pub(super) count: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Kind {
    Number,
    /// A number that may exceed 32 bits while the program runs.
    BigNumber,
    /// A card, or a word of at most 15 characters.
    Word,
}

/// A function that a student writes. In languages other than Rust, it is a step of the work.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hole {
    /// What its marker calls it.
    pub name: String,
    title: Translated,
    /// What the function must do, in Chinese, for a topic that does not translate its comments.
    pub(super) contract_zh: Option<String>,
    idea: Translated,
    plan: Translated,
    pseudocode: Translated,
    rust: Option<Translated>,
}

impl Hole {
    /// What is to be done, in a few words.
    pub fn title(&self, lang: Lang) -> &str {
        self.title.text().get(lang)
    }

    /// An idea, a plan and pseudocode, each of which applies to any programming language.
    pub fn hints(&self, lang: Lang) -> [&str; 3] {
        [&self.idea, &self.plan, &self.pseudocode].map(|hint| hint.text().get(lang).trim_end())
    }

    /// What someone who is new to Rust needs to know in order to follow the plan.
    pub fn rust_tip(&self, lang: Lang) -> Option<&str> {
        self.rust.as_ref().map(|tip| *tip.text().get(lang))
    }
}
