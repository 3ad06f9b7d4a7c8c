//! `course/starter.toml`: the description of the input, and each hole with its hints.

use lab_kit::Lang;
use serde::Deserialize;

use crate::manifest::Translated;
use crate::{Exercise, Reads};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Plan {
    pub(super) reads: Reads,
    /// The question that the student's notes ask about this particular topic.
    pub(super) question: Translated,
    /// In the order in which they are best filled.
    pub(super) holes: Vec<Hole>,
}

impl Exercise {
    /// The description of its input, if it has one.
    pub fn reads(&self) -> Option<&Reads> {
        Some(&self.plan().ok()?.reads)
    }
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
