//! How a student's total comes about, in words for the comment and the feedback page.

use itertools::Itertools;
use lab_course::CourseSettings;
use lab_kit::{Lang, text};

use crate::adjustments::Item;
use crate::gradebook::{Student, TopicHeading};

/// The total as a sum that the student can check. `None` if the total is only the programs' mark,
/// was set by hand, or is not known yet.
pub(super) fn sum(
    student: &Student,
    topics: &[TopicHeading],
    course: &CourseSettings,
    lang: Lang,
) -> Option<String> {
    let (total, adjustment) = (student.score?, student.adjustment.as_ref());
    let mut changes = Vec::new();
    if let Some(points) = student.late_penalty {
        changes.push((-points, why_late(student, points, topics, lang)));
    }
    if let Some(adjustment) = adjustment {
        let reason = match adjustment.reason.as_str() {
            "" => lang.pick("by the instructor", "教师调整"),
            reason => reason,
        };
        changes.push((adjustment.change?, in_brackets([reason], lang)));
    }
    if student.manual.is_empty() && changes.is_empty() {
        return None;
    }

    let programs = lang.pick("programs", "程序成绩");
    let manual = (student.manual.iter()).map(|it| (it.item.as_str(), it.score, it.weight));
    let parts = [(programs, student.programs, course.share_of_programs())];
    let parts = (parts.into_iter().chain(manual)).filter(|&(.., share)| share > 0.0);
    let (mut terms, mut exact) = (Vec::new(), 0.0);
    for (name, score, share) in parts {
        let score = score?;
        exact += score * share / 100.0;
        terms.push(match share {
            100.0 => format!("{name} {score}"),
            _ => format!("{name} {score} × {share}%"),
        });
    }
    let mut sum = terms.join(" + ");
    for (points, why) in changes {
        exact += points;
        let sign = if points > 0.0 { '+' } else { '−' };
        sum += &format!(" {sign} {}{why}", points.abs());
    }
    let limit = match (exact - total).abs() > 0.1 {
        true => lang.pick(", kept within 0 to 100", "，以 0 到 100 分为限"),
        false => "",
    };
    Some(text!("Total = {sum}{limit}.", "总评 = {sum}{limit}。").render(lang))
}

fn why_late(student: &Student, points: f64, topics: &[TopicHeading], lang: Lang) -> String {
    let entry = student.entries.get(&Item::LatePenalty.key());
    let counted = student.topics.iter().zip(topics);
    let counted = counted.filter(|(mark, _)| mark.counts && !mark.is_absent());
    let (late, on_time): (Vec<_>, Vec<_>) = counted.partition(|(mark, _)| mark.late);
    let titles = (late.iter().map(|(_, topic)| &topic.title)).join(lang.pick(", ", "、"));
    let late = match points {
        0.0 => text!("late, penalty waived", "迟交，免于扣分"),
        _ if late.is_empty() || on_time.is_empty() => text!("late", "迟交"),
        _ => text!("late: {titles}", "{titles}迟交"),
    };
    in_brackets(
        [&*late.render(lang), entry.map_or("", |it| &it.reason)],
        lang,
    )
}

pub(super) fn changed_by(points: f64, lang: Lang) -> String {
    let size = points.abs();
    match points < 0.0 {
        true => text!("the instructor took off {size}", "教师扣 {size} 分").render(lang),
        false => text!("the instructor added {size}", "教师加 {size} 分").render(lang),
    }
}

/// The `remarks` that are not empty, on one line and in brackets. Empty if there are none.
pub(super) fn in_brackets<'a>(remarks: impl IntoIterator<Item = &'a str>, lang: Lang) -> String {
    let lines = remarks.into_iter().flat_map(str::lines);
    let remarks = lines.map(|it| it.trim().trim_end_matches(['.', '。']));
    match (remarks.filter(|it| !it.is_empty())).join(lang.pick(", ", "，")) {
        words if words.is_empty() => words,
        words => text!(" ({words})", "（{words}）").render(lang),
    }
}
