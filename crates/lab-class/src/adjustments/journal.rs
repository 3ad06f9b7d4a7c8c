//! `marking.toml`: everything that was entered on the marking page, in order.
//!
//! An entry is never changed or removed. A later entry about the same thing replaces it.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use lab_course::Failure;
use lab_course::disk::{self, cannot_write};
use lab_kit::text;
use serde::{Deserialize, Serialize};

const LOCK: &str = ".cardlab-marking-lock";
const LARGEST_FILE_MIB: u64 = 64;

const FORMAT: u32 = 1;
const OPENING: &str = "# What was entered with `cardlab mark`, oldest first. `cardlab grade` reads this file.\n\
    # 在 cardlab mark 的评阅页上录入的内容，按时间排列。cardlab grade 会读取本文件。\n";

/// One thing that an instructor has entered. A `student` is a handle.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each kind describes its fields")]
pub enum Entry {
    /// The `mark` for an `item` as it was written, and the comment on it. Either may be empty.
    Mark {
        student: String,
        item: String,
        #[serde(default)]
        mark: String,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        reason: String,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        appeal: bool,
    },
    /// A comment on the `line` that reads `code`. An empty `text` removes it.
    Line {
        student: String,
        topic: String,
        file: String,
        line: usize,
        code: String,
        text: String,
    },
    /// The same as a line of `[rename]`. With no `name`, the earlier decision is undone.
    Rename { path: String, name: Option<String> },
    /// Whether the instructor is `done` with something on the attention list.
    LookedAt { subject: String, done: bool },
}

/// An entry, with the circumstances in which it was made.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Record {
    #[serde(default)]
    pub(super) time: String,
    #[serde(flatten)]
    pub(super) entry: Entry,
    /// What the sheet said about the same item, so that a later edit of the sheet can be noticed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(super) sheet_mark: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(super) sheet_reason: String,
    /// For a total, what it would otherwise have been.
    pub(super) computed: Option<f64>,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    #[serde(default)]
    entry: Vec<Record>,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

/// The journal of one results folder, as it was last read.
#[derive(Debug)]
pub(super) struct Journal {
    pub(super) path: PathBuf,
    text: String,
    pub(super) records: Vec<Record>,
}

impl Journal {
    pub(super) fn read(folder: &Path) -> Result<Journal, Failure> {
        let mut journal = Journal {
            path: folder.join(super::Adjustments::JOURNAL),
            text: String::new(),
            records: Vec::new(),
        };
        journal.refresh()?;
        Ok(journal)
    }

    /// Reads the file again, and returns whether it has changed.
    pub(super) fn refresh(&mut self) -> Result<bool, Failure> {
        let text = match self.path.exists() {
            true => disk::as_text(&disk::read_at_most(&self.path, LARGEST_FILE_MIB)?),
            false => String::new(),
        };
        if text == self.text {
            return Ok(false);
        }
        self.records = self.parse(&text)?;
        self.text = text;
        Ok(true)
    }

    fn parse(&self, text: &str) -> Result<Vec<Record>, Failure> {
        if text.trim().is_empty() {
            return Ok(Vec::new());
        }
        let path = self.path.display();
        let damaged = |error: toml::de::Error| {
            let error = error.to_string();
            let error = error.trim_end();
            Failure::from(text!(
                "{path} is damaged; correct it in a text editor.\n{error}",
                "{path} 的内容有误，请用文本编辑器改正。\n{error}",
            ))
        };
        let document = toml::de::DeTable::parse(text).map_err(damaged)?;
        let reader = || toml::Deserializer::from(document.clone());
        if Version::deserialize(reader()).map_err(damaged)?.format > FORMAT {
            return Err(Failure::from(text!(
                "{path} is from a newer cardlab; upgrade cardlab",
                "{path} 是更新版本的 cardlab 写的，请先升级 cardlab",
            )));
        }
        let contents = Contents::deserialize(reader()).map_err(|mut error| {
            error.set_input(Some(text));
            damaged(error)
        });
        Ok(contents?.entry)
    }

    /// Waits until nobody else is writing. The lock lasts as long as the file that is returned.
    pub(super) fn lock(&self) -> Result<File, Failure> {
        // The journal itself cannot be locked, since each entry replaces the file.
        let path = self.path.with_file_name(LOCK);
        let file = File::create(&path).map_err(|error| cannot_write(&path, error))?;
        // Some network drives have no locks, which is no reason to refuse them.
        let _ = file.lock();
        Ok(file)
    }

    /// Adds `record` to the file, completely or not at all. The caller has locked and refreshed it.
    pub(super) fn append(&mut self, record: Record) -> Result<(), Failure> {
        let earlier = match self.text.trim_end() {
            "" => &format!("{OPENING}format = {FORMAT}"),
            text => text,
        };
        let entry = vec![record];
        let addition =
            toml::to_string(&Contents { entry }).expect("a record has only plain values");
        let text = format!("{earlier}\n\n{addition}");
        // Never write what could not be read again.
        let records = self.parse(&text)?;
        disk::draft(&self.path, text.as_bytes())
            .and_then(|draft| Ok(draft.persist(&self.path)?))
            .map_err(|error| cannot_write(&self.path, error))?;
        (self.text, self.records) = (text, records);
        Ok(())
    }

    /// The decisions about uploads that are in force: by path, the number of the entry and the name.
    pub(super) fn renames(&self) -> BTreeMap<String, (usize, String)> {
        let mut renames = BTreeMap::new();
        for (number, record) in self.records.iter().enumerate() {
            match &record.entry {
                Entry::Rename { path, name: None } => renames.remove(path),
                Entry::Rename {
                    path,
                    name: Some(name),
                } => renames.insert(path.clone(), (number, name.clone())),
                _ => None,
            };
        }
        renames
    }

    /// What the instructor is done with.
    pub(super) fn looked_at(&self) -> Vec<String> {
        let entries = self.records.iter().filter_map(|it| match &it.entry {
            Entry::LookedAt { subject, done } => Some((subject, *done)),
            _ => None,
        });
        let latest: BTreeMap<_, _> = entries.collect();
        let done = latest.into_iter().filter(|&(_, done)| done);
        done.map(|(subject, _)| subject.clone()).collect()
    }
}
