//! Writes students' values into cells, and leaves alone whatever is already there.

use std::collections::BTreeMap;

use itertools::Itertools;
use lab_class::{Score, Transcript};
use lab_course::{CourseSettings, MarkItem};
use lab_judge::Graded;
use lab_kit::{Lang, Text, text};
use lab_office::excel::{Content, Place, Rule, Sheet};

use super::notes::{Note, Notes};
use super::number;
use crate::{Field, Mark, Value, Vocabulary};

/// A column that is to be filled in.
#[derive(Debug, Clone)]
pub(super) struct Column {
    pub(super) sheet: usize,
    pub(super) index: u32,
    pub(super) header: String,
    pub(super) field: Field,
    /// What the column accepts, if the form says.
    pub(super) rule: Option<Rule>,
    /// Whether a word such as 缺考 may stand in place of a mark.
    pub(super) takes_absences: bool,
}

/// What has become of one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    /// It has the student's value.
    Filled,
    /// There is nothing to write.
    Blank,
    /// It has something else, or cannot take the value.
    Refused,
}

pub(super) struct Filler<'a> {
    pub(super) vocabulary: Vocabulary<'a>,
    pub(super) sheets: &'a [Sheet],
    pub(super) may_replace: bool,
    pub(super) changes: BTreeMap<(usize, Place), Content>,
    pub(super) notes: Notes,
}

impl<'a> Filler<'a> {
    pub(super) fn new(vocabulary: Vocabulary<'a>, sheets: &'a [Sheet], may_replace: bool) -> Self {
        Filler {
            vocabulary,
            sheets,
            may_replace,
            changes: BTreeMap::new(),
            notes: Notes::default(),
        }
    }

    /// Writes the `student`'s value into one `row` of the `column`, if that is safe.
    pub(super) fn fill(&mut self, column: &Column, row: u32, student: &Transcript) -> Outcome {
        let outcome = self.write(column, Place::new(row, column.index), student);
        let count = usize::from(outcome == Outcome::Filled);
        (self.notes).count(&column.header, &self.meaning(&column.field), count);
        outcome
    }

    fn write(&mut self, column: &Column, place: Place, student: &Transcript) -> Outcome {
        let (who, sheet) = (&student.handle, &self.sheets[column.sheet]);
        let value = self.vocabulary.value(&column.field, student);
        let content = match &value {
            Value::Blank => {
                if let Field::Mark(mark) | Field::Band(mark) = &column.field
                    && self.vocabulary.class.mean(student, &mark.weights) == Score::Pending
                    && *student.score(&MarkItem::Total) == Score::Pending
                {
                    self.notes.list(Note::NoMarkYet, who);
                }
                return Outcome::Blank;
            }
            Value::Absence(word) if !column.takes_absences => {
                (self.notes).list(Note::AbsenceNotWritten, format!("{who} {word}"));
                return Outcome::Blank;
            }
            _ => self.allowed(&value, column),
        };
        let Some(content) = content else {
            let entry = format!("{who} {} {value}", column.header);
            self.notes.list(Note::NotAllowed, entry);
            return Outcome::Refused;
        };
        let old = sheet.text(place).trim();
        let is_same = match &content {
            Content::Number(new) => number(old).is_some_and(|old| (old - new).abs() < 1e-6),
            Content::Text(new) => old.trim_start_matches('\'') == new,
        };
        if !is_same && !old.is_empty() {
            let old = lab_course::shorten(old, 20);
            let new = lab_course::shorten(&value.to_string(), 20);
            let entry = format!("{who} {} {old} → {new}", column.header);
            if !self.may_replace {
                self.notes.list(Note::Kept, entry);
                return Outcome::Refused;
            }
            self.notes.list(Note::Replaced, entry);
        }
        if !is_same {
            self.changes.insert((column.sheet, place), content);
        }
        self.check_band(column, student);
        Outcome::Filled
    }

    /// The `value` as the column's rule wants it. `None` if the rule does not allow it.
    fn allowed(&self, value: &Value, column: &Column) -> Option<Content> {
        match (value, &column.rule, &column.field) {
            (Value::Number(it), Some(Rule::Number { max: Some(max), .. }), _) if it > max => None,
            (Value::Number(number), ..) => Some(Content::Number(*number)),
            (Value::Text(band), Some(Rule::List(words)), Field::Band(_)) => {
                band_among(words, band, self.vocabulary.course).map(Content::Text)
            }
            (Value::Absence(word), Some(Rule::List(words)), Field::Absence) => {
                words.contains(word).then(|| Content::Text(word.clone()))
            }
            _ => Some(Content::Text(value.to_string())),
        }
    }

    /// The student's feedback has the band of the total before it was rounded.
    fn check_band(&mut self, column: &Column, student: &Transcript) {
        if let Field::Mark(mark) | Field::Band(mark) = &column.field
            && mark.is_total()
            && let Value::Text(new) = self.vocabulary.value(&Field::Band(mark.clone()), student)
            && let Some(old) = student.band.as_ref().filter(|old| **old != new)
        {
            let entry = format!("{} {old} → {new}", student.handle);
            self.notes.list(Note::BandChanged, entry);
        }
    }

    fn meaning(&self, field: &Field) -> Text<String> {
        let words = match field {
            Field::Mark(mark) => {
                let (Text { en, zh }, out_of) = (self.parts(mark), mark.out_of);
                return match out_of == Graded::MAX {
                    true => Text { en, zh },
                    false => text!("{en}, out of {out_of}", "{zh}（满分 {out_of}）").to_strings(),
                };
            }
            Field::Band(mark) => {
                let Text { en, zh } = self.parts(mark);
                return text!("the band of {en}", "{zh}的等级").to_strings();
            }
            Field::Topics => text!("the topics", "所做的题目"),
            Field::Absence => text!("absences", "缺考等情况"),
            _ => text!("the comment", "评语"),
        };
        words.to_strings()
    }

    /// Such as `报告 × 67% + 答辩 × 33%`.
    fn parts(&self, mark: &Mark) -> Text<String> {
        let sum: f64 = mark.weights.iter().map(|(_, weight)| weight).sum();
        let [en, zh] = [Lang::En, Lang::Zh].map(|lang| {
            let mut parts = mark.weights.iter().map(|(item, weight)| {
                let title = match item {
                    MarkItem::Total => lang.pick("the total", "总评"),
                    MarkItem::Programs => lang.pick("the programs", "程序成绩"),
                    _ => (self.vocabulary.class.heading(item)).map_or("?", |it| &it.title),
                };
                match mark.weights.len() {
                    1 => title.to_owned(),
                    _ => format!("{title} × {:.0}%", 100.0 * weight / sum),
                }
            });
            parts.join(" + ")
        });
        Text { en, zh }
    }
}

/// The word that a form's list has for `band`: 优秀 for 优, or 合格 in a list of only two.
pub(super) fn band_among(words: &[String], band: &str, course: &CourseSettings) -> Option<String> {
    let find = |band: &str| {
        let same = words.iter().find(|word| *word == band);
        same.or_else(|| {
            words
                .iter()
                .find(|it| CourseSettings::is_same_band(it, band))
        })
    };
    let is_pass_or_fail =
        find("及格").is_some() && find("不及格").is_some() && find("良").is_none();
    let passes = course.failing_band().is_some_and(|it| it != band);
    let as_pass = || find("及格").filter(|_| is_pass_or_fail && passes);
    find(band).or_else(as_pass).cloned()
}
