//! Puts the sheet and the journal together. Whichever was changed last decides.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use lab_course::Failure;

use super::journal::{Entry, Journal, Record};
use super::rubric::{Item, Rubric};
use super::sheet::Sheet;
use super::students::Register;
use super::written::Written;
use crate::entered::{LineComment, Version};

/// What is said about one item of one student.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Value {
    pub(super) written: Written,
    pub(super) reason: String,
}

/// The present value of an item, and how it came about.
#[derive(Debug, Default)]
pub(super) struct Field {
    pub(super) value: Value,
    pub(super) history: Vec<Version>,
    /// Whether the mark was entered on the page.
    pub(super) is_from_page: bool,
    /// For a total from the page, what it would have been at that time.
    pub(super) computed_then: Option<f64>,
}

/// All that was entered for one student.
#[derive(Debug, Default)]
pub(super) struct Entered {
    pub(super) fields: BTreeMap<Item, Field>,
    pub(super) line_comments: Vec<LineComment>,
}

#[derive(Debug, Default)]
pub(super) struct Merged {
    /// By handle.
    pub(super) students: HashMap<String, Entered>,
    /// Why some of the journal's entries are not used.
    pub(super) warnings: Vec<Failure>,
}

impl Value {
    pub(super) fn of(written: Written) -> Value {
        let reason = String::new();
        Value { written, reason }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.written.is_empty() && self.reason.is_empty()
    }

    fn in_sheet(&self) -> Version {
        Version {
            mark: self.written.to_string(),
            reason: self.reason.clone(),
            appeal: false,
            time: None,
        }
    }
}

impl Merged {
    pub(super) fn of(
        sheet: &Sheet,
        journal: &Journal,
        rubric: &Rubric,
        register: &Register,
    ) -> Merged {
        let mut merged = Merged::default();
        let mut marks: BTreeMap<_, Vec<&Record>> =
            (sheet.values.keys().map(|key| (key.clone(), Vec::new()))).collect();
        let mut items = HashMap::new();
        for record in &journal.records {
            let (Entry::Mark { student, .. } | Entry::Line { student, .. }) = &record.entry else {
                continue;
            };
            let noted = register.find(student).and_then(|handle| {
                if let Entry::Mark { item, .. } = &record.entry {
                    let item = items.entry(item).or_insert_with(|| rubric.item(item));
                    let key = (handle.to_owned(), item.clone()?);
                    marks.entry(key).or_default().push(record);
                }
                let entered = merged.students.entry(handle.to_owned()).or_default();
                entered.note_line(&record.entry);
                Ok(())
            });
            merged.warnings.extend(noted.err());
        }
        for (key, records) in marks {
            let now = sheet.values.get(&key).cloned().unwrap_or_default();
            let (handle, item) = key;
            // A mark that the course no longer allows is left blank.
            let (field, refusal) = Field::of(&records, now, |it| rubric.read(&item, it, None));
            let refusal = refusal.map(|why| why.in_file(&item.key()).in_file(&handle));
            merged.warnings.extend(refusal);
            let entered = merged.students.entry(handle).or_default();
            entered.fields.insert(item, field);
        }
        let path = journal.path.display().to_string();
        let warnings = merged.warnings.drain(..).map(|why| why.in_file(&path));
        merged.warnings = warnings.unique_by(|it| it.text().en.clone()).collect();
        merged
    }
}

impl Entered {
    fn note_line(&mut self, entry: &Entry) {
        if let Some(comment) = entry.as_line_comment() {
            self.line_comments.retain(|it| !it.is_at(&comment));
            self.line_comments
                .extend(Some(comment).filter(|it| !it.text.is_empty()));
        }
    }
}

impl Entry {
    pub(super) fn as_line_comment(&self) -> Option<LineComment> {
        match self.clone() {
            Entry::Line {
                topic,
                file,
                line,
                code,
                text,
                ..
            } => Some(LineComment {
                topic,
                file,
                line,
                code,
                text,
            }),
            _ => None,
        }
    }
}

impl Field {
    /// The field that the page's `records` and the sheet as it is `now` give. Also returns why the
    /// page's mark could not be `read`, if it could not.
    fn of(
        records: &[&Record],
        now: Value,
        read: impl Fn(&str) -> Result<Written, Failure>,
    ) -> (Field, Option<Failure>) {
        let (mut field, mut refusal) = (Field::default(), None);
        let (mut page, mut then) = (Value::default(), Value::default());
        for record in records {
            let Entry::Mark {
                mark,
                reason,
                appeal,
                ..
            } = &record.entry
            else {
                continue;
            };
            let in_sheet = Value {
                written: read(&record.sheet_mark).unwrap_or_default(),
                reason: record.sheet_reason.clone(),
            };
            if in_sheet != then && !in_sheet.is_empty() {
                field.history.push(in_sheet.in_sheet());
            }
            field.history.push(Version {
                mark: mark.clone(),
                reason: reason.clone(),
                appeal: *appeal,
                time: Some(record.time.clone()),
            });
            let written = read(mark);
            refusal = written.as_ref().err().cloned();
            (page.written, page.reason) = (written.unwrap_or_default(), reason.clone());
            (then, field.computed_then) = (in_sheet, record.computed);
        }
        // Each part is decided by itself, so that a `-10` in the sheet applies to the page's mark.
        let marks = [&page, &then, &now].map(|it| &it.written.mark);
        let changes = [&page, &then, &now].map(|it| &it.written.changes);
        field.value = Value {
            written: Written {
                mark: latest(marks),
                changes: latest(changes),
            },
            reason: latest([&page, &then, &now].map(|it| &it.reason)),
        };
        field.is_from_page = !records.is_empty() && field.value.written.mark == page.written.mark;
        if field.value != page {
            field.history.push(field.value.in_sheet());
        }
        (field, refusal)
    }
}

/// What the `page` says, unless the sheet has been edited between `then` and `now`. Emptying a cell
/// of the sheet does not erase a different mark from the page.
fn latest<T: Clone + Default + PartialEq>([page, then, now]: [&T; 3]) -> T {
    let sheet_decides = page == then || (now != then && *now != T::default());
    if sheet_decides { now } else { page }.clone()
}
