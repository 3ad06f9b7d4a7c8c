//! What a student's feedback page says about the marks that were given by hand.

use std::collections::BTreeMap;

use lab_course::CourseSettings;
use lab_kit::{Lang, text};
use serde::Serialize;

use super::explain::{self, in_brackets};
use crate::adjustments::Item;
use crate::entered::ItemEntry;
use crate::gradebook::{Adjustment, Student, TopicHeading};

/// Of an item's history, a student sees only the mark that an appeal has replaced.
#[derive(Debug, Serialize)]
pub(super) struct ByHand<'a> {
    absence: Option<&'a str>,
    about_total: Vec<String>,
    /// Nothing was handed in, and the instructor has not dealt with that.
    lacks_hand_in: bool,
    has_manual_marks: bool,
    /// For each topic, manual item and criterion, by its key.
    remarks: BTreeMap<String, Vec<String>>,
    comment: &'a str,
}

impl<'a> ByHand<'a> {
    pub(super) fn of(
        student: &'a Student,
        topics: &[TopicHeading],
        course: &CourseSettings,
        lang: Lang,
    ) -> ByHand<'a> {
        let appeal = |key: &str| before_appeal(student.entries.get(key)?, lang);
        let mut remarks = BTreeMap::new();
        let mut add = |key: String, own: &[&str]| {
            let own = own
                .iter()
                .filter(|it| !it.is_empty())
                .map(|&it| it.to_owned());
            let all = own.chain(appeal(&key)).collect();
            remarks.insert(key, all);
        };
        // The score shows a plain number, but not `17/20`, a band or a change.
        let as_written = |key: &str| {
            let mark = student.entries.get(key).map_or("", |it| &it.mark);
            let is_shown = !mark.starts_with(['+', '-']) && mark.parse::<f64>().is_ok();
            if is_shown { "" } else { mark }
        };
        for mark in &student.topics {
            let adjusted = mark.adjustment.as_ref().map(|it| adjusted(it, lang));
            add(
                mark.record.topic.clone(),
                &[adjusted.as_ref().unwrap_or(&mark.comment)],
            );
        }
        for mark in &student.manual {
            let written = mark.score.map_or("", |_| as_written(&mark.item));
            add(mark.item.clone(), &[written, &mark.reason]);
            for criterion in &mark.criteria {
                let key = Item::Criterion(mark.item.clone(), criterion.name.clone()).key();
                add(key, &[&criterion.reason]);
            }
        }

        let sum = explain::sum(student, topics, course, lang);
        let adjusted = || student.adjustment.as_ref().map(|it| adjusted(it, lang));
        let appeals = [Item::Total, Item::LatePenalty].map(|it| appeal(&it.key()));
        let about_total = [sum.or_else(adjusted)].into_iter().chain(appeals);
        ByHand {
            absence: student.absence.as_deref(),
            about_total: about_total.flatten().collect(),
            lacks_hand_in: !student.has_handed_in() && !student.is_settled(),
            has_manual_marks: (student.manual.iter())
                .any(|it| it.score.is_some() || it.absence.is_some()),
            remarks,
            comment: &student.instructor_comment,
        }
    }
}

fn adjusted(adjustment: &Adjustment, lang: Lang) -> String {
    let what = match (adjustment.change, adjustment.automatic) {
        (Some(points), None) => explain::changed_by(points, lang),
        (Some(points), Some(before)) => {
            let changed = explain::changed_by(points, lang);
            text!(
                "{before} at first, and {changed}",
                "原为 {before} 分，{changed}"
            )
            .render(lang)
        }
        (None, None) => text!("Set by the instructor", "教师核定").render(lang),
        (None, Some(before)) => text!(
            "Set by the instructor, instead of {before}",
            "教师核定，原为 {before} 分"
        )
        .render(lang),
    };
    match adjustment.reason.as_str() {
        "" => what,
        reason => text!("{what}: {reason}", "{what}：{reason}").render(lang),
    }
}

/// Says so if the present mark was given on appeal, with the mark that it has replaced.
fn before_appeal(entry: &ItemEntry, lang: Lang) -> Option<String> {
    let at = entry.history.iter().rposition(|it| it.appeal);
    let at = at.filter(|&at| entry.history[at].mark == entry.mark)?;
    let earlier = entry.history[..at].last().filter(|it| !it.mark.is_empty());
    let Some(earlier) = earlier else {
        return Some(text!("Decided on appeal", "已复核").render(lang));
    };
    let (mark, reason) = (&earlier.mark, in_brackets([&*earlier.reason], lang));
    Some(
        text!(
            "Before the appeal: {mark}{reason}",
            "复核前：{mark}{reason}"
        )
        .render(lang),
    )
}
