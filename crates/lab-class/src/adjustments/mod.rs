//! `adjustments.csv`: the marks that an instructor gives by hand.

mod form;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::disk::{self, cannot_write};
use lab_course::{CourseSettings, Exercise, Failure};
use lab_kit::{Lang, text};

use crate::gradebook::{Adjustment, Student};
use crate::results::csv_bytes;
use crate::{Class, table, totals};
use form::{Entry, Form, HEADERS, Item, is_header};

/// The file's marks, by student.
#[derive(Debug)]
pub struct Adjustments {
    path: PathBuf,
    /// The key is the student's index in the class.
    entries: HashMap<(usize, Item), Entry>,
    /// Warnings about entries that were not used.
    pub(crate) unused: Vec<Failure>,
    is_blank: bool,
}

impl Adjustments {
    /// The file's usual name.
    pub const FILE: &str = "adjustments.csv";

    /// Reads the file, if there is one yet.
    pub fn load(
        path: &Path,
        class: &Class,
        course: &CourseSettings,
        exercises: &[Exercise],
    ) -> Result<Adjustments, Failure> {
        let sheets = if path.exists() {
            table::read(path)?
        } else {
            Vec::new()
        };
        let mut adjustments = Adjustments {
            path: path.to_owned(),
            entries: HashMap::new(),
            unused: Vec::new(),
            is_blank: true,
        };
        let in_file = |why: Failure| why.in_file(&path.display().to_string());
        for rows in &sheets {
            let header = rows.iter().position(is_header);
            let form = Form::new(header.map(|at| &rows[at]), course, exercises).map_err(in_file)?;
            let (above, rows) = rows.split_at(header.map_or(0, |at| at + 1));
            adjustments.is_blank &=
                above.len() <= 1 && rows.iter().all(|row| form.is_as_started(row));
            for row in rows {
                if let Some((who, item, entry)) = form.read(row).map_err(in_file)? {
                    adjustments
                        .enter(class, &who, item, entry)
                        .map_err(|why| in_file(row.fault(why)))?;
                }
            }
        }
        Ok(adjustments)
    }

    fn enter(&mut self, class: &Class, who: &str, item: Item, entry: Entry) -> Result<(), Failure> {
        let by_handle = class.hand_ins.iter().position(|it| it.handle == who);
        let student = match by_handle.map_or_else(|| class.directory.find(who), Ok) {
            Ok(student) => student,
            // The row may be for a hand-in that has not arrived yet.
            Err(why) => {
                let why = table::at_row(entry.row, why.in_file(who));
                self.unused
                    .push(why.in_file(&self.path.display().to_string()));
                return Ok(());
            }
        };
        match self.entries.insert((student, item), entry) {
            None => Ok(()),
            Some(Entry { row, .. }) => Err(Failure::from(text!(
                "row {row} already has this student's mark for this item; keep one of the two",
                "第 {row} 行已有该生此项的分数，请只保留其中一行",
            ))),
        }
    }

    /// Adds a warning that an `other` file, which may also contain marks, is not read.
    pub fn warn_of(&mut self, other: &Path) {
        let (other, own) = (other.display(), self.path.display());
        self.unused.push(Failure::from(text!(
            "{other} is not read; only {own} is. To use it, name it as `adjustments` in \
             course.toml.",
            "读取的是 {own}，而不是 {other}。如需使用后者，请在 course.toml 中用 adjustments 指定。",
        )));
    }

    /// Writes an empty row for each manual mark, unless something has already been entered.
    pub fn start_file(
        &self,
        class: &Class,
        course: &CourseSettings,
        lang: Lang,
    ) -> Result<(), Failure> {
        let is_csv = self
            .path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("csv"));
        if !self.is_blank || !is_csv {
            return Ok(());
        }
        let header = HEADERS.map(|names| lang.pick(names[0], names[1]));
        let pairs = course.manual.iter().cartesian_product(&class.hand_ins);
        let rows = pairs.map(|((item, _), hand_in)| [hand_in.handle.as_str(), item, "", ""]);
        let bytes = csv_bytes([header].into_iter().chain(rows));
        if fs::read(&self.path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        match disk::draft(&self.path, &bytes).and_then(|draft| Ok(draft.persist(&self.path)?)) {
            // If the file exists but cannot be replaced, it is probably open in Excel.
            Err(error) if !self.path.exists() => Err(cannot_write(&self.path, error)),
            _ => Ok(()),
        }
    }

    /// Whether any student has a mark by hand for `topic`.
    pub(crate) fn mention(&self, topic: &str) -> bool {
        let item = Item::Topic(topic.to_owned());
        self.entries.keys().any(|(_, own)| *own == item)
    }

    /// Enters the marks of the student at `index` of the class, and adds everything up.
    pub(crate) fn apply(&self, index: usize, student: &mut Student, course: &CourseSettings) {
        let entry = |item| self.entries.get(&(index, item));
        for mark in &mut student.topics {
            let entry = entry(Item::Topic(mark.record.topic.clone()));
            mark.adjustment = entry.map(|entry| entry.replace(&mut mark.record.score));
        }
        for mark in &mut student.manual {
            if let Some(entry) = entry(Item::Manual(mark.item.clone())) {
                (mark.score, mark.reason) = (Some(entry.score), entry.reason.clone());
            }
        }
        totals::add_up(student, course);
        student.adjustment = entry(Item::Total).map(|entry| entry.replace(&mut student.score));
        student.band = student
            .score
            .and_then(|total| course.band(total))
            .map(str::to_owned);
    }
}

impl Entry {
    fn replace(&self, score: &mut Option<f64>) -> Adjustment {
        Adjustment {
            automatic: score.replace(self.score),
            reason: self.reason.clone(),
        }
    }
}
