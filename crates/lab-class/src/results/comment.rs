//! A few plain sentences for each student, to paste into the course platform.

use itertools::Itertools;
use lab_judge::Verdict;
use lab_kit::{Lang, text};

use crate::gradebook::{Mark, Student, TopicHeading};

/// One line. It mentions no flag, since a flag is only a suspicion.
pub(crate) fn comment(student: &Student, topics: &[TopicHeading], lang: Lang) -> String {
    let mut sentences = Vec::new();
    if let Some(total) = student.score {
        let band = student
            .band
            .as_ref()
            .map(|band| in_brackets(band, lang))
            .unwrap_or_default();
        sentences.push(text!("Total {total}{band}.", "总评 {total} 分{band}。").render(lang));
    }
    if !student.has_handed_in() {
        sentences.push(
            lang.pick("Nothing was handed in.", "未收到作业。")
                .to_owned(),
        );
        return sentences.join(lang.pick(" ", ""));
    }

    let marks = student
        .topics
        .iter()
        .zip(topics)
        .filter(|(mark, _)| mark.is_shown());
    let programs = marks
        .clone()
        .filter(|(mark, _)| !mark.is_absent() || mark.record.score.is_some());
    let programs = programs.map(|(mark, topic)| topic_in_words(mark, &topic.title, student, lang));
    let manual = student
        .manual
        .iter()
        .filter_map(|mark| Some(scored(&mark.item, mark.score?, lang)));
    let items = programs.chain(manual).join(lang.pick("; ", "；"));
    if !items.is_empty() {
        sentences.push(items + lang.pick(".", "。"));
    }
    let lacking = student.topics_lacking;
    if student.programs.is_none() {
        let sentence = lang.pick(
            "Some of the work could not be graded automatically.",
            "部分内容无法自动评测，待人工处理。",
        );
        sentences.push(sentence.to_owned());
    } else if lacking > 0 && marks.clone().all(|(mark, _)| !mark.is_absent()) {
        sentences.push(
            text!(
                "Exercises not handed in: {lacking}.",
                "少交 {lacking} 道题。"
            )
            .render(lang),
        );
    }
    let advice = marks
        .filter(|(mark, _)| mark.counts && mark.adjustment.is_none())
        .find_map(|(mark, topic)| {
            let (title, advice) = (&topic.title, mark.record.findings.advice.as_ref()?);
            Some(text!("{title}: {advice}", "{title}：{advice}").render(lang))
        });
    sentences.into_iter().chain(advice).join(lang.pick(" ", ""))
}

fn topic_in_words(mark: &Mark, title: &str, student: &Student, lang: Lang) -> String {
    let Some(score) = mark.record.score else {
        return text!("{title} not graded", "{title}未能评测").render(lang);
    };
    let remark = match mark.record.verdict {
        _ if !mark.counts && student.programs.is_some() => lang.pick("not counted", "不计入总评"),
        _ if mark.adjustment.is_some() => lang.pick("set by the instructor", "教师核定"),
        Verdict::Accepted if mark.record.findings.deduction > 0.0 => lang.pick(
            "right answers, less a deduction for faults",
            "答案正确，因程序缺陷扣分",
        ),
        Verdict::Accepted => return scored(title, score, lang),
        verdict => verdict.label(lang),
    };
    scored(title, score, lang) + &in_brackets(remark, lang)
}

fn scored(item: &str, score: f64, lang: Lang) -> String {
    text!("{item} {score}", "{item} {score} 分").render(lang)
}

fn in_brackets(words: &str, lang: Lang) -> String {
    text!(" ({words})", "（{words}）").render(lang)
}
