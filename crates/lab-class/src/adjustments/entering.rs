//! Checks an entry from the marking page, and adds it to the journal.

use lab_course::Failure;
use lab_kit::{text, visible};

use super::journal::{Entry, Record};
use super::rubric::Item;
use crate::gradebook::Student;
use crate::{Adjustments, Gradebook};

const LONGEST_TEXT: usize = 4000;

/// Why an entry was not saved. Nothing has been changed.
#[derive(Debug)]
pub enum Refusal {
    /// It cannot be right, such as a mark above the full mark.
    Invalid(Failure),
    /// Another tab or the sheet has changed the same thing, which now reads like this.
    Conflict(Box<Entry>),
    /// The journal cannot be read or written.
    NotSaved(Failure),
}

impl Adjustments {
    /// Saves `new`, provided that `old` is what it replaces. The `gradebook` is only read, so
    /// [apply](Gradebook::apply) the adjustments afterwards.
    pub fn enter(&mut self, new: Entry, old: &Entry, gradebook: &Gradebook) -> Result<(), Refusal> {
        let _lock = self.journal.lock().map_err(Refusal::NotSaved)?;
        self.refresh().map_err(Refusal::NotSaved)?;
        let mut record = self.record(new, gradebook).map_err(Refusal::Invalid)?;
        let present = self.present(&record.entry);
        // A request may be repeated because its answer was lost.
        if says_the_same(&record.entry, &present) {
            return Ok(());
        }
        let old = self.tidied(old.clone()).unwrap_or_else(|_| old.clone());
        if !says_the_same(&old, &present) {
            return Err(Refusal::Conflict(Box::new(present)));
        }
        record.time = jiff::ZonedDateTime::now()
            .strftime("%Y-%m-%d %H:%M:%S")
            .to_string();
        self.journal.append(record).map_err(Refusal::NotSaved)?;
        self.merge();
        Ok(())
    }

    /// `entry` as it will be stored, with what the sheet and the gradebook say now.
    fn record(&self, entry: Entry, gradebook: &Gradebook) -> Result<Record, Failure> {
        let mut record = Record {
            time: String::new(),
            entry: self.tidied(entry)?,
            sheet_mark: String::new(),
            sheet_reason: String::new(),
            computed: None,
        };
        let Entry::Mark {
            student,
            item,
            mark,
            reason,
            appeal,
        } = &mut record.entry
        else {
            return Ok(record);
        };
        if *appeal && reason.is_empty() {
            return Err(text!("an appeal needs a reason", "复核须填写理由").into());
        }
        let item = self.rubric.item(item)?;
        let mut written = self.rubric.read(&item, mark, None)?;
        // Where there is no automatic mark, a change is meant for the mark that is already there.
        if written.mark.is_none() && !written.changes.is_empty() && self.has_no_automatic(&item) {
            written.mark =
                (self.field(student, &item)).and_then(|it| it.value.written.mark.clone());
            *mark = written.to_string();
        }
        if item == Item::Total {
            let own = gradebook.students.iter().find(|it| it.handle == *student);
            record.computed = own.and_then(Student::computed_total);
        }
        if let Some(value) = self.sheet.values.get(&(student.clone(), item)) {
            record.sheet_mark = value.written.to_string();
            record.sheet_reason = value.reason.clone();
        }
        Ok(record)
    }

    fn has_no_automatic(&self, item: &Item) -> bool {
        match item {
            Item::Manual(name) => self.rubric.course.criteria_of(name).is_empty(),
            _ => matches!(item, Item::Criterion(..)),
        }
    }

    /// `entry` with its student, item and mark checked, and each in its usual spelling.
    fn tidied(&self, mut entry: Entry) -> Result<Entry, Failure> {
        match &mut entry {
            Entry::Mark {
                student,
                item,
                mark,
                reason,
                ..
            } => {
                *student = self.register.find(student)?.to_owned();
                let found = self.rubric.item(item)?;
                check_length(mark)?;
                *mark = self.rubric.read(&found, mark, None)?.to_string();
                (*item, *reason) = (found.key(), comment(reason)?);
            }
            Entry::Line {
                student,
                topic,
                file,
                code,
                text,
                ..
            } => {
                *student = self.register.find(student)?.to_owned();
                *text = comment(text)?;
                *code = code.chars().take(LONGEST_TEXT).collect();
                check_length(topic).and(check_length(file))?;
            }
            Entry::Rename { path, name } => {
                check_length(path).and(check_length(name.as_deref().unwrap_or("")))?;
            }
            Entry::LookedAt { subject, .. } => check_length(subject)?,
        }
        Ok(entry)
    }

    /// What is said at present about the thing that `entry` is about.
    fn present(&self, entry: &Entry) -> Entry {
        let mut present = entry.clone();
        match &mut present {
            Entry::Mark {
                student,
                item,
                mark,
                reason,
                appeal,
            } => {
                let field = (self.rubric.find(item)).and_then(|it| self.field(student, &it));
                let value = field.map(|it| it.value.clone()).unwrap_or_default();
                (*mark, *reason, *appeal) = (value.written.to_string(), value.reason, false);
            }
            Entry::Line { student, text, .. } => {
                let (entered, place) = (self.merged.students.get(student), entry.as_line_comment());
                let mut comments = entered.iter().flat_map(|it| &it.line_comments);
                let found = place.and_then(|place| comments.find(|it| it.is_at(&place)));
                *text = found.map(|it| it.text.clone()).unwrap_or_default();
            }
            Entry::Rename { path, name } => {
                *name = self.journal.renames().remove(path).map(|(_, name)| name);
            }
            Entry::LookedAt { subject, done } => *done = self.journal.looked_at().contains(subject),
        }
        present
    }
}

/// Whether the two are equal, apart from being appeals.
fn says_the_same(entry: &Entry, present: &Entry) -> bool {
    let mut entry = entry.clone();
    if let Entry::Mark { appeal, .. } = &mut entry {
        *appeal = false;
    }
    entry == *present
}

/// `text` with plain line ends, and with no other control characters.
fn comment(text: &str) -> Result<String, Failure> {
    check_length(text)?;
    let text = text.trim().replace("\r\n", "\n").replace('\t', " ");
    let shown = |c| if c == '\n' { c } else { visible(c) };
    Ok(text.chars().map(shown).collect())
}

fn check_length(text: &str) -> Result<(), Failure> {
    if text.chars().count() > LONGEST_TEXT {
        return Err(Failure::from(text!(
            "the text is longer than {LONGEST_TEXT} characters",
            "文字超过了 {LONGEST_TEXT} 个字符",
        )));
    }
    Ok(())
}
