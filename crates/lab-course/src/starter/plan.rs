//! `course/starter.toml`: the description of the input, and each hole with its hints.

use lab_kit::Lang;
use serde::Deserialize;

use crate::manifest::Translated;
use crate::{Exercise, Reads};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Plan {
    pub(super) reads: Option<Reads>,
    /// The question that the student's notes ask about this particular topic.
    pub(super) question: Translated,
    /// In the order in which they are best filled.
    pub(super) holes: Vec<Hole>,
}

impl Plan {
    /// The plan of a problem that has no starter to cut holes in.
    pub(crate) fn of_steps(reads: Option<Reads>, steps: Vec<Hole>) -> Plan {
        Plan {
            reads,
            question: Translated::default(),
            holes: steps,
        }
    }
}

impl Exercise {
    /// The description of its input, if it has one.
    pub fn reads(&self) -> Option<&Reads> {
        self.plan().ok()?.reads.as_ref()
    }
}

/// A function that a student writes. In languages other than Rust, it is a step of the work.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hole {
    /// What its marker calls it.
    pub name: String,
    title: Translated,
    /// What the function must do, in Chinese, for a topic that does not translate its comments.
    pub(super) contract_zh: Option<String>,
    idea: Translated,
    plan: Option<Translated>,
    pseudocode: Option<Translated>,
    rust: Option<Translated>,
}

impl Hole {
    /// The step with this `number` in a problem's `[[hints]]`.
    pub(crate) fn step(
        number: usize,
        title: Translated,
        idea: Translated,
        plan: Option<Translated>,
        pseudocode: Option<Translated>,
    ) -> Hole {
        Hole {
            name: format!("step-{number}"),
            title,
            contract_zh: None,
            idea,
            plan,
            pseudocode,
            rust: None,
        }
    }

    /// What is to be done, in a few words.
    pub fn title(&self, lang: Lang) -> &str {
        self.title.text().get(lang)
    }

    /// An idea, and then a plan and pseudocode if it has them. Each applies to any programming
    /// language.
    pub fn hints(&self, lang: Lang) -> Vec<&str> {
        let all = [&self.idea]
            .into_iter()
            .chain(&self.plan)
            .chain(&self.pseudocode);
        all.map(|hint| hint.text().get(lang).trim_end()).collect()
    }

    /// What someone who is new to Rust needs to know in order to follow the plan.
    pub fn rust_tip(&self, lang: Lang) -> Option<&str> {
        self.rust.as_ref().map(|tip| *tip.text().get(lang))
    }
}
