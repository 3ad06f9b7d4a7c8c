//! Puts the instructor's marks and comments into the gradebook, and adds everything up.

use std::mem;

use itertools::Itertools;
use lab_course::CourseSettings;
use lab_judge::Graded;
use lab_kit::Lang;

use super::merge::{Entered, Value};
use super::written::hundredths;
use super::{Item, doubts};
use crate::entered::{CriterionMark, ItemEntry};
use crate::gradebook::{Adjustment, ManualMark, Mark, Student};
use crate::{Adjustments, Gradebook, results, totals};

impl Gradebook {
    /// Replaces whatever was given by hand with these `adjustments`, and computes the totals and the
    /// comments again.
    pub fn apply(&mut self, adjustments: &Adjustments, course: &CourseSettings, lang: Lang) {
        let nothing = Entered::default();
        for student in &mut self.students {
            let entered = adjustments.merged.students.get(&student.handle);
            let entered = entered.unwrap_or(&nothing);
            entered.apply(student, course);
            student.warnings = doubts::about(student, entered, &self.topics, lang);
            student.comment = results::comment(student, &self.topics, course, lang);
        }
        self.looked_at = adjustments.journal.looked_at();
        let renames = adjustments.journal.renames().into_iter();
        self.renames = renames.map(|(path, (_, name))| (path, name)).collect();

        let of_files = adjustments.warnings().map(|it| it.message(lang).to_owned());
        let of_students = self.students.iter().flat_map(|student| {
            let (handle, colon) = (&student.handle, lang.pick(": ", "："));
            (student.warnings.iter()).map(move |warning| format!("{handle}{colon}{warning}"))
        });
        let new = of_files.chain(of_students).collect_vec();
        let old = mem::replace(&mut self.mark_warnings, new.len());
        self.warnings
            .truncate(self.warnings.len().saturating_sub(old));
        self.warnings.extend(new);
    }

    /// The doubts about the marks that were entered by hand, in the language of the results.
    pub fn warnings_about_marks(&self) -> &[String] {
        &self.warnings[self.warnings.len().saturating_sub(self.mark_warnings)..]
    }
}

impl Entered {
    fn value(&self, item: &Item) -> Value {
        let field = self.fields.get(item);
        field.map(|it| it.value.clone()).unwrap_or_default()
    }

    fn apply(&self, student: &mut Student, course: &CourseSettings) {
        for mark in &mut student.topics {
            self.apply_to_topic(mark);
        }
        let manual = course.manual.iter();
        student.manual =
            Vec::from_iter(manual.map(|(it, weight)| self.manual(it, *weight, course)));
        totals::add_up(student, course);

        let (total, by_hand) = (self.value(&Item::Total), self.value(&Item::LatePenalty));
        totals::deduct_for_lateness(student, course, by_hand.written.plain_number());
        student.adjustment = total.replace(&mut student.score);
        if total.written.mark.is_some() {
            (student.absence, student.late_penalty) = (total.written.absence(), None);
        }
        let band = student.score.and_then(|total| course.band(total));
        student.band = band.map(str::to_owned);

        let on_total = Some(total.reason).filter(|_| student.adjustment.is_none());
        let comments = on_total
            .into_iter()
            .chain([self.value(&Item::Comment).reason]);
        student.instructor_comment = comments.filter(|it| !it.is_empty()).join("\n");
        student.line_comments = self.line_comments.clone();
        let entries = self.fields.iter().map(|(item, field)| {
            let entry = ItemEntry {
                mark: field.value.written.to_string(),
                reason: field.value.reason.clone(),
                history: field.history.clone(),
            };
            (item.key(), entry)
        });
        student.entries = entries.collect();
    }

    fn apply_to_topic(&self, mark: &mut Mark) {
        // First undo what was applied before.
        if let Some(adjustment) = mark.adjustment.take() {
            mark.record.score = adjustment.automatic;
        }
        let is_missing = mark.record.verdict.is_absence();
        if is_missing {
            mark.record.score = Some(0.0);
        }
        let value = self.value(&Item::Topic(mark.record.topic.clone()));
        // A change alone must not make a missing topic count as handed in.
        if !is_missing || value.written.mark.is_some() {
            mark.adjustment = value.replace(&mut mark.record.score);
        }
        mark.comment = match mark.adjustment {
            Some(_) => String::new(),
            None => value.reason,
        };
    }

    fn manual(&self, item: &str, weight: f64, course: &CourseSettings) -> ManualMark {
        let criterion = |(name, max): &(String, f64)| {
            let value = self.value(&Item::Criterion(item.to_owned(), name.clone()));
            CriterionMark {
                name: name.clone(),
                max: *max,
                score: value.written.score(None, *max),
                absence: value.written.absence(),
                reason: value.reason,
            }
        };
        let criteria = course.criteria_of(item).iter().map(criterion).collect_vec();
        let Value { written, reason } = self.value(&Item::Manual(item.to_owned()));
        let absence = match written.mark {
            Some(_) => written.absence(),
            None => criteria.iter().find_map(|it| it.absence.clone()),
        };
        ManualMark {
            item: item.to_owned(),
            weight,
            score: written.score(by_criteria(&criteria), Graded::MAX),
            reason,
            absence,
            criteria,
        }
    }
}

/// The sum of the `criteria`, out of 100. `None` unless each has a mark.
pub(super) fn by_criteria(criteria: &[CriterionMark]) -> Option<f64> {
    let points: f64 = criteria.iter().map(|it| it.score).sum::<Option<_>>()?;
    let max: f64 = criteria.iter().map(|it| it.max).sum();
    (max > 0.0).then(|| hundredths(points * Graded::MAX / max))
}

impl Value {
    /// Replaces or changes the automatic `score`, if this value has a mark or a change.
    fn replace(&self, score: &mut Option<f64>) -> Option<Adjustment> {
        let written = Some(&self.written).filter(|it| !it.is_empty())?;
        Some(Adjustment {
            automatic: mem::replace(score, written.score(*score, Graded::MAX)),
            reason: self.reason.clone(),
            change: written.change().filter(|_| written.mark.is_none()),
            absence: written.absence(),
        })
    }
}
