//! The findings of a class, for the instructor's index.

use std::collections::BTreeMap;

use lab_course::{CourseSettings, FindingKind};
use lab_kit::Lang;
use serde::Serialize;

use super::concern::Entry;
use crate::Gradebook;

/// The findings of one kind.
#[derive(Debug, Serialize)]
pub(super) struct FindingGroup {
    label: &'static str,
    deduction: Option<f64>,
    entries: Vec<Entry>,
}

impl Gradebook {
    pub(super) fn findings(&self, course: &CourseSettings, lang: Lang) -> Vec<FindingGroup> {
        let mut by_kind: BTreeMap<FindingKind, Vec<Entry>> = BTreeMap::new();
        for (student, mark) in self.marks() {
            for finding in &mark.record.findings.findings {
                let place = finding.file.as_ref().zip(finding.line);
                let place = place.map_or(String::new(), |(file, line)| format!("{file}:{line}"));
                let entry = self.about_program((student, mark), &place, lang);
                by_kind.entry(finding.kind).or_default().push(entry);
            }
        }
        let group = |(kind, entries): (FindingKind, _)| FindingGroup {
            label: kind.label(lang),
            deduction: course.findings.deductions.get(&kind).copied(),
            entries,
        };
        by_kind.into_iter().map(group).collect()
    }

    /// The number of programs in which something could not be looked for.
    pub(super) fn not_fully_checked(&self) -> usize {
        let records = self.marks().map(|(_, mark)| &mark.record.findings);
        records.filter(|it| it.not_checked.is_some()).count()
    }
}
