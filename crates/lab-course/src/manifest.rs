//! `course/topic.toml`: what a topic is called, how it is marked and what its inputs are for.

use std::collections::BTreeMap;

use lab_kit::cli::Failure;
use lab_kit::{Text, text};
use serde::Deserialize;

use crate::{Files, Level, Stage};

const PATH: &str = "course/topic.toml";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Manifest {
    pub(crate) title: Translated,
    pub(crate) teaches: Translated,
    pub(crate) references: Vec<String>,
    pub(crate) stages: BTreeMap<Level, Stage>,
    /// By folder, then by the input's name.
    pub(crate) inputs: BTreeMap<String, BTreeMap<String, Translated>>,
}

/// Both fields are required, so a missing translation stops the manifest from loading.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Translated {
    en: String,
    zh: String,
}

impl Translated {
    pub(crate) fn text(&self) -> Text<&str> {
        Text::new(&self.en, &self.zh)
    }
}

impl Manifest {
    pub(crate) fn load(files: &Files) -> Result<Manifest, Failure> {
        toml::from_str(&files.text(PATH)?.text)
            .map_err(|error| files.fault(PATH, text!("{error}", "内容有误：{error}")))
    }
}
