//! A few plain sentences for each student, to paste into the course platform.

use itertools::Itertools;
use lab_course::CourseSettings;
use lab_judge::Verdict;
use lab_kit::{Lang, text};

use super::explain::{self, in_brackets};
use crate::gradebook::{ManualMark, Mark, Student, TopicHeading};

/// One line. It mentions no flag, since a flag is only a suspicion.
pub(crate) fn comment(
    student: &Student,
    topics: &[TopicHeading],
    course: &CourseSettings,
    lang: Lang,
) -> String {
    let marks = student.topics.iter().zip(topics);
    let marks = marks.filter(|(mark, _)| mark.is_shown()).collect_vec();
    let has_work = student.has_handed_in() || marks.iter().any(|(mark, _)| !mark.is_absent());
    let is_scored = |mark: &Mark| !mark.is_absent() || (has_work && mark.record.score.is_some());
    let programs = marks.iter().filter(|(mark, _)| is_scored(mark));
    let programs = programs.map(|(mark, topic)| topic_in_words(mark, &topic.title, student, lang));
    let manual = (student.manual.iter()).filter_map(|mark| manual_in_words(mark, lang));

    let mut sentences = Vec::from_iter(total_in_words(student, lang));
    sentences.push(programs.chain(manual).join(lang.pick("; ", "；")));
    sentences.extend(what_is_missing(student, has_work, lang));
    sentences.extend(explain::sum(student, topics, course, lang));
    sentences.push(student.instructor_comment.clone());
    let mut automatic = marks
        .iter()
        .filter(|(mark, _)| mark.counts && !mark.is_set_by_hand());
    sentences.extend(automatic.find_map(|(mark, topic)| {
        let (title, advice) = (&topic.title, mark.record.findings.advice.as_ref()?);
        Some(text!("{title}: {advice}", "{title}：{advice}").render(lang))
    }));
    for topic in topics {
        for comment in (student.line_comments.iter()).filter(|it| it.topic == topic.topic) {
            let (title, file, line, text) =
                (&topic.title, &comment.file, comment.line, &comment.text);
            let sentence = text!(
                "{title}, {file}, line {line}: {text}",
                "{title} {file} 第 {line} 行：{text}"
            );
            sentences.push(sentence.render(lang));
        }
    }
    let sentences = sentences.iter().flat_map(|it| it.lines()).map(str::trim);
    let sentences = sentences.filter(|it| !it.is_empty());
    (sentences.map(|it| with_full_stop(it, lang))).join(lang.pick(" ", ""))
}

fn total_in_words(student: &Student, lang: Lang) -> Option<String> {
    let total = match (student.score, &student.absence) {
        (Some(total), _) => {
            let band = in_brackets([student.band.as_deref().unwrap_or("")], lang);
            text!("Total {total}{band}", "总评 {total} 分{band}").render(lang)
        }
        (None, absence) => {
            let absence = absence.as_ref()?;
            text!("Total: {absence}", "总评：{absence}").render(lang)
        }
    };
    let Some(adjustment) = student.adjustment.as_ref().filter(|it| it.change.is_none()) else {
        return Some(total);
    };
    let reason = in_brackets([adjustment.reason.as_str()], lang);
    let total = match student.score {
        Some(_) => text!("{total}, set by the instructor", "{total}，由教师核定").render(lang),
        None => total,
    };
    Some(total + &reason)
}

fn what_is_missing(student: &Student, has_work: bool, lang: Lang) -> Option<String> {
    // The instructor has dealt with it, perhaps on paper.
    let is_settled_by_hand = student.is_settled() && student.programs.is_none();
    let lacking = student.topics_lacking;
    let lists_them = (student.topics.iter()).any(|mark| mark.is_shown() && mark.is_absent());
    let sentence = match student.programs {
        _ if is_settled_by_hand => return None,
        _ if !has_work => text!("Nothing was handed in.", "未收到作业。"),
        None => text!(
            "Some of the work could not be graded automatically.",
            "部分内容无法自动评测，待人工处理。",
        ),
        Some(_) if lacking > 0 && !lists_them => text!(
            "Exercises not handed in: {lacking}.",
            "少交 {lacking} 道题。"
        ),
        Some(_) => return None,
    };
    Some(sentence.render(lang))
}

fn topic_in_words(mark: &Mark, title: &str, student: &Student, lang: Lang) -> String {
    let adjustment = mark.adjustment.as_ref();
    let reason = adjustment.map_or(&mark.comment, |it| &it.reason);
    let Some(score) = mark.record.score else {
        let state = match adjustment.and_then(|it| it.absence.as_ref()) {
            Some(absence) => text!("{title} {absence}", "{title}{absence}").render(lang),
            None => text!("{title} not graded", "{title}未能评测").render(lang),
        };
        return state + &in_brackets([reason.as_str()], lang);
    };
    let change = adjustment.and_then(|it| it.change);
    let change = change.map(|points| explain::changed_by(points, lang));
    let remark = match mark.record.verdict {
        _ if !mark.counts && student.programs.is_some() => lang.pick("not counted", "不计入总评"),
        _ if mark.is_set_by_hand() => lang.pick("set by the instructor", "教师核定"),
        Verdict::Accepted if mark.record.findings.deduction > 0.0 => lang.pick(
            "right answers, less a deduction for faults",
            "答案正确，因程序缺陷扣分",
        ),
        Verdict::Accepted => "",
        _ => mark.label(lang),
    };
    let remarks = [remark, change.as_deref().unwrap_or(""), reason];
    scored(title, score, lang) + &in_brackets(remarks, lang)
}

fn manual_in_words(mark: &ManualMark, lang: Lang) -> Option<String> {
    let item = &mark.item;
    let criteria = mark.criteria.iter().filter_map(|criterion| {
        let points = criterion.score.map(|it| format!("{it}/{}", criterion.max));
        let parts = points.iter().chain([&criterion.reason]);
        let said = parts.filter(|it| !it.is_empty()).join(" ");
        (!said.is_empty()).then(|| format!("{} {said}", criterion.name))
    });
    let remarks = criteria.chain([mark.reason.clone()]).collect_vec();
    let remarks = in_brackets(remarks.iter().map(String::as_str), lang);
    let state = match (mark.score, &mark.absence) {
        (Some(score), _) => scored(item, score, lang),
        (None, Some(absence)) => text!("{item} {absence}", "{item}{absence}").render(lang),
        (None, None) if remarks.is_empty() => return None,
        (None, None) => item.clone(),
    };
    Some(state + &remarks)
}

fn scored(item: &str, score: f64, lang: Lang) -> String {
    text!("{item} {score}", "{item} {score} 分").render(lang)
}

fn with_full_stop(sentence: &str, lang: Lang) -> String {
    let words = sentence.trim_end_matches(['"', '”', '`']);
    let has_one = words.ends_with(['.', '!', '?', ':', ';', '。', '！', '？', '：', '；', '…']);
    format!(
        "{sentence}{}",
        if has_one { "" } else { lang.pick(".", "。") }
    )
}
