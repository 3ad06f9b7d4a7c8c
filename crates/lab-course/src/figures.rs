//! `course/figures.toml`: which runs of a topic its chapter draws.

use lab_kit::{Lang, text};
use serde::Deserialize;

use crate::manifest::Translated;
use crate::{Case, Exercise, Failure};

const PATH: &str = "course/figures.toml";

/// The figures of one topic.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figures {
    /// The name of the scripted game that is pictured.
    pub game: String,
    /// The report's trace player steps through the first of these.
    pub traces: Vec<TraceFigure>,
    /// For a topic that takes `--method`.
    pub methods: Option<MethodsFigure>,
    /// The figures that the topic supplies itself.
    #[serde(default)]
    pub printed: Vec<PrintedFigure>,
}

/// A topic's methods, compared on one random input.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MethodsFigure {
    /// The values of `--method`.
    pub names: Vec<String>,
    /// The `--size` of the sample.
    pub size: usize,
}

/// Tables, plots and text that the topic's own program prints, as the JSON that `docs/topics.md`
/// describes.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PrintedFigure {
    /// What the prose calls it.
    pub id: String,
    /// The arguments that make the program print it. `--lang` is added to them.
    pub args: Vec<String>,
}

/// Some frames of a trace.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TraceFigure {
    /// What the prose calls it.
    pub id: String,
    title: Translated,
    input: Option<String>,
    /// Their numbers, as `trace` shows them.
    pub frames: Vec<usize>,
    grid: Option<Translated>,
}

impl TraceFigure {
    /// Its caption.
    pub fn title(&self, lang: Lang) -> &str {
        self.title.text().get(lang)
    }

    /// If each frame is to be one row of a grid, what the frames' numbers are called.
    pub fn grid(&self, lang: Lang) -> Option<&str> {
        self.grid.as_ref().map(|title| *title.text().get(lang))
    }
}

impl Exercise {
    /// The figures of its chapter.
    pub fn figures(&self) -> Result<Figures, Failure> {
        self.files.toml(PATH)
    }

    /// The scripted game that is pictured.
    pub fn pictured_game(&self, lang: Lang) -> Result<Case, Failure> {
        let id = format!("games/{}", self.figures()?.game);
        let game = self
            .cases(lang)?
            .into_iter()
            .find(|case| case.check.id() == id);
        game.ok_or_else(|| {
            self.files.fault(
                PATH,
                text!("there is no tests/{id}.in", "找不到 tests/{id}.in"),
            )
        })
    }

    /// What is traced for `figure`: its own input, or else the assignment's example.
    pub fn input_of(&self, figure: &TraceFigure) -> Result<String, Failure> {
        let example = || Ok(self.files.text("tests/cases/example.in")?.text);
        figure.input.clone().map_or_else(example, Ok)
    }
}
