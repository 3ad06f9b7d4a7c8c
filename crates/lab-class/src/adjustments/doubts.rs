//! Warnings that a student's marks may not be what the instructor meant.

use lab_kit::{Lang, text};

use super::Item;
use super::apply::by_criteria;
use super::merge::{Entered, Field};
use super::written::hundredths;
use crate::gradebook::{ManualMark, Student, TopicHeading};

/// A mark up to this may be a bonus from which Excel has dropped the `+`.
const LARGEST_BONUS: f64 = 20.0;

pub(super) fn about(
    student: &Student,
    entered: &Entered,
    topics: &[TopicHeading],
    lang: Lang,
) -> Vec<String> {
    let mut warnings = Vec::new();
    for (mark, topic) in student.topics.iter().zip(topics) {
        if let Some(field) = entered.fields.get(&Item::Topic(topic.topic.clone())) {
            let automatic = mark.adjustment.as_ref().and_then(|it| it.automatic);
            warnings.extend(lost_sign(field, &topic.title, automatic, lang));
            warnings.extend(unused_change(field, &topic.title, automatic, lang));
        }
    }
    for mark in &student.manual {
        if let Some(field) = entered.fields.get(&Item::Manual(mark.item.clone())) {
            warnings.extend(unused_change(field, &mark.item, mark.score, lang));
            warnings.extend(overruled_criteria(field, mark, lang));
        }
        for criterion in &mark.criteria {
            let item = Item::Criterion(mark.item.clone(), criterion.name.clone());
            let doubt = |field| unused_change(field, &item.key(), criterion.score, lang);
            warnings.extend(entered.fields.get(&item).and_then(doubt));
        }
    }
    if let Some(field) = entered.fields.get(&Item::Total) {
        let (name, computed) = (lang.pick("the total", "总评"), student.computed_total());
        warnings.extend(
            lost_sign(field, name, computed, lang).or_else(|| fixed_total(field, student, lang)),
        );
    }
    warnings
}

fn lost_sign(field: &Field, name: &str, automatic: Option<f64>, lang: Lang) -> Option<String> {
    let (points, automatic) = (field.value.written.plain_number()?, automatic?);
    let is_likely = points > 0.0 && points <= LARGEST_BONUS && points < automatic;
    (is_likely && !field.is_from_page).then(|| {
        text!(
            "{name} is set to {points} instead of {automatic}. Excel drops the sign of +{points}; \
             if you meant that, write '+{points}.",
            "{name}由 {automatic} 分改成了 {points} 分。Excel 会去掉 +{points} 的加号；如果本意是加分，请写“加{points}”。",
        )
        .render(lang)
    })
}

fn unused_change(field: &Field, name: &str, base: Option<f64>, lang: Lang) -> Option<String> {
    let written = &field.value.written;
    let change = written.change()?;
    (written.mark.is_none() && base.is_none()).then(|| {
        text!(
            "{name} has no mark yet, so {change:+} changes nothing.",
            "{name}还没有分数，因此 {change:+} 暂未生效。",
        )
        .render(lang)
    })
}

fn overruled_criteria(field: &Field, mark: &ManualMark, lang: Lang) -> Option<String> {
    let (name, written) = (&mark.item, &field.value.written);
    let (sum, score) = (by_criteria(&mark.criteria)?, mark.score?);
    let is_different = written.mark.is_some() && score != sum;
    is_different.then(|| {
        text!(
            "{name} is set to {score}, although its criteria give {sum}.",
            "{name}直接给了 {score} 分，与各评分点折算的 {sum} 分不符。",
        )
        .render(lang)
    })
}

/// A total that was set by hand does not follow the other marks, which may have changed since.
fn fixed_total(field: &Field, student: &Student, lang: Lang) -> Option<String> {
    let computed = student.computed_total()?;
    let is_as_seen = field.is_from_page && field.computed_then == Some(computed);
    if let Some(absence) = field.value.written.absence().filter(|_| !is_as_seen) {
        let warning = text!(
            "the total is “{absence}”, although every mark is there and they give {computed}.",
            "总评记为“{absence}”，但各项成绩齐全，算得 {computed} 分。",
        );
        return Some(warning.render(lang));
    }
    let total = field.value.written.mark.as_ref().and(student.score)?;
    let change = hundredths(total - computed);
    let is_appeal = field.history.last().is_some_and(|it| it.appeal);
    if total > computed && !(is_as_seen && is_appeal) {
        let warning = text!(
            "the total of {total} that you set is above the computed {computed}. For a penalty or \
             a bonus, write a change such as -10, which follows the other marks.",
            "手工给出的总评 {total} 分高于算得的 {computed} 分。如果是扣分或加分，请写成 -10 这样的加减分，它会随其他成绩变动。",
        );
        return Some(warning.render(lang));
    }
    (total < computed && !is_as_seen).then(|| {
        text!(
            "the marks now give {computed}, which is above the total of {total} that you set. \
             Remove that total, or write {change} to keep the difference.",
            "按现有成绩算得 {computed} 分，高于手工给出的总评 {total} 分。请删去该总评；如果是有意扣分，可改写为 {change}。",
        )
        .render(lang)
    })
}
