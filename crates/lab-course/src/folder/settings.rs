//! `problem.toml`.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use itertools::Itertools;
use lab_kit::text;
use serde::de::DeserializeOwned;
use toml::Table;

use super::stages::StageSettings;
use crate::course::file::{check_format, unknown};
use crate::course::syntax::{self, Setting};
use crate::manifest::Translated;
use crate::{Failure, Hole, Level, Reads, Shortcut, Structure};

const KEYS: &str = "format, title, also_called, teaches, references, shortcuts, structure, reads, \
    generate, public, writes, checker_protocol, checker_args, public_checker, compare, limits, \
    stages, hints";

/// What the file says, with the defaults for what it leaves out.
#[derive(Debug, Default)]
pub(super) struct Settings {
    /// All of it, as it was written.
    pub(super) table: Table,
    pub(super) title: Option<Translated>,
    pub(super) also_called: Vec<String>,
    pub(super) teaches: Translated,
    pub(super) references: Vec<String>,
    pub(super) shortcuts: Vec<Shortcut>,
    pub(super) structure: Option<Structure>,
    pub(super) reads: Option<Reads>,
    pub(super) may_generate: bool,
    pub(super) public: Vec<String>,
    /// `start` sets this in the copy that a student gets.
    pub(super) is_handout: bool,
    pub(super) writes: BTreeSet<String>,
    pub(super) checking: Checking,
    /// The limits that replace the course's.
    pub(super) time: Option<Duration>,
    pub(super) memory: Option<u64>,
    pub(super) is_optimised: bool,
    pub(super) stages: BTreeMap<Level, StageSettings>,
    pub(super) hints: Vec<Hole>,
}

/// How an output is judged.
#[derive(Debug, Default)]
pub struct Checking {
    /// How the checker is called.
    pub protocol: CheckerProtocol,
    /// Arguments that follow the protocol's own.
    pub args: Vec<String>,
    /// Whether the checker is kept from students.
    pub is_secret: bool,
    /// Without a checker, how the items are compared. `None` if the layout matters too.
    pub comparison: Option<Comparison>,
}

/// The judges' ways to call a checker.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckerProtocol {
    /// `checker INPUT OUTPUT ANSWER` exits with 0 for right, and 1 or 2 for wrong.
    #[default]
    Testlib,
    /// `checker INPUT ANSWER FEEDBACK/ < OUTPUT` exits with 42 for right, and 43 for wrong.
    Icpc,
    /// `checker INPUT ANSWER OUTPUT` exits with 0 for right, and any other status for wrong.
    Hustoj,
}

/// Comparing outputs item by item, whatever spaces and line breaks separate them.
#[derive(Debug, Clone, Copy, Default)]
pub struct Comparison {
    /// Whether `yes` equals `YES`.
    pub ignores_case: bool,
    /// How far a number may be from the answer's.
    pub absolute_tolerance: Option<f64>,
    /// The same, as a fraction of the answer's number.
    pub relative_tolerance: Option<f64>,
}

impl Settings {
    pub(super) fn parse(text: &str) -> Result<Settings, Failure> {
        // Wide spaces look like ordinary spaces, but TOML does not accept them.
        let text = text.replace(['\u{A0}', '\u{3000}'], " ");
        let parsed = syntax::parse(&text)?;
        let all = syntax::settings(&parsed, &text);
        if all.iter().any(|setting| setting.key == "format") {
            check_format(&all)?;
        }
        let mut own = Settings {
            table: toml::from_str(&text).map_err(in_both_languages)?,
            may_generate: true,
            ..Settings::default()
        };
        for setting in all {
            match setting.key {
                "format" => {}
                "title" => own.title = Some(translated(setting)?),
                "also_called" => own.also_called = strings(setting)?,
                "teaches" => own.teaches = translated(setting)?,
                "references" => own.references = strings(setting)?,
                "shortcuts" => own.shortcuts = setting.items().map(one_of).try_collect()?,
                "structure" => own.structure = Some(one_of(setting)?),
                "reads" => own.reads = Some(Reads::from_toml(&own.table["reads"])?),
                "generate" => own.may_generate = setting.boolean()?,
                "public" => own.public = strings(setting)?,
                "handout" => own.is_handout = setting.boolean()?,
                "writes" => own.writes = setting.items().map(file_name).try_collect()?,
                "checker_protocol" => own.checking.protocol = one_of(setting)?,
                "checker_args" => own.checking.args = strings(setting)?,
                "public_checker" => own.checking.is_secret = !setting.boolean()?,
                "compare" => own.checking.comparison = Some(comparison(setting)?),
                "limits" => own.read_limits(setting)?,
                "stages" => own.stages = StageSettings::read_all(setting)?,
                "hints" => own.hints = (1..).zip(setting.items()).map(hint).try_collect()?,
                _ => return Err(unknown(setting, KEYS)),
            }
        }
        Ok(own)
    }

    fn read_limits(&mut self, table: Setting) -> Result<(), Failure> {
        for entry in table.table()? {
            match entry.key {
                "seconds" => self.time = Some(Duration::from_secs_f64(entry.number(0.1, 60.0)?)),
                "memory_mib" => self.memory = Some(entry.whole_number(16, 16384)? << 20),
                "optimise" => self.is_optimised = entry.boolean()?,
                _ => return Err(unknown(entry, "seconds, memory_mib, optimise")),
            }
        }
        Ok(())
    }
}

pub(super) fn strings(setting: Setting) -> Result<Vec<String>, Failure> {
    setting.items().map(Setting::string).collect()
}

/// One string for both languages, or a table with one for each.
pub(crate) fn translated(setting: Setting) -> Result<Translated, Failure> {
    let Ok(entries) = setting.table() else {
        return setting.string().map(|both| Translated::new(&both, &both));
    };
    let (mut en, mut zh) = (None, None);
    for entry in entries {
        match entry.key {
            "en" => en = Some(entry.string()?),
            "zh" => zh = Some(entry.string()?),
            _ => return Err(unknown(entry, "en, zh")),
        }
    }
    let either = en.clone().or(zh.clone()).unwrap_or_default();
    Ok(Translated::new(
        &en.unwrap_or(either.clone()),
        &zh.unwrap_or(either),
    ))
}

/// The variant of an enum that the setting names.
fn one_of<T: DeserializeOwned>(setting: Setting) -> Result<T, Failure> {
    let word = toml::Value::from(setting.string()?);
    word.try_into()
        .map_err(|error| setting.fault(in_both_languages(error)))
}

fn in_both_languages(error: toml::de::Error) -> Failure {
    let said = error.message();
    text!("{said}", "内容有误：{said}").into()
}

/// A name that cannot lead out of a program's working folder.
fn file_name(setting: Setting) -> Result<String, Failure> {
    let name = setting.string()?;
    if name.contains(['/', '\\', ':']) || name.chars().all(|c| c == '.') {
        return Err(setting.fault(text!(
            "expected the name of a file, with no folder",
            "应为不带文件夹的文件名",
        )));
    }
    Ok(name)
}

fn comparison(table: Setting) -> Result<Comparison, Failure> {
    let mut comparison = Comparison::default();
    for entry in table.table()? {
        match entry.key {
            "ignore_case" => comparison.ignores_case = entry.boolean()?,
            "absolute_tolerance" => comparison.absolute_tolerance = Some(entry.number(0.0, 1e9)?),
            "relative_tolerance" => comparison.relative_tolerance = Some(entry.number(0.0, 1.0)?),
            _ => {
                return Err(unknown(
                    entry,
                    "ignore_case, absolute_tolerance, relative_tolerance",
                ));
            }
        }
    }
    Ok(comparison)
}

/// One of the `[[hints]]`, with its number.
pub(crate) fn hint((number, table): (usize, Setting)) -> Result<Hole, Failure> {
    const PARTS: [&str; 4] = ["title", "idea", "plan", "pseudocode"];
    let mut parts: [Option<Translated>; 4] = Default::default();
    for entry in table.table()? {
        let index = PARTS.iter().position(|&key| key == entry.key);
        parts[index.ok_or_else(|| unknown(entry, &PARTS.join(", ")))?] = Some(translated(entry)?);
    }
    match parts {
        [Some(title), Some(idea), plan, pseudocode] if plan.is_some() || pseudocode.is_none() => {
            Ok(Hole::step(number, title, idea, plan, pseudocode))
        }
        _ => Err(table.fault(text!(
            "a hint needs a `title` and an `idea`; a `plan` and then `pseudocode` may follow",
            "每条提示须有 title 和 idea，其后可依次再写 plan 和 pseudocode",
        ))),
    }
}
