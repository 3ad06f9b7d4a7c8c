//! One student's marks as the `results.json` that Gradescope reads.

use itertools::Itertools;
use lab_course::CourseSettings;
use lab_judge::{Remark, record};
use lab_kit::{Lang, layout, text};
use serde_json::{Value, json};

use crate::gradebook::{Mark, Student};
use crate::{Gradebook, totals};

impl Gradebook {
    /// The results of a [class of one](crate::Class::of_one), with a test for each topic.
    /// `lay_out` turns a remark into plain text.
    pub fn for_gradescope(
        &self,
        course: &CourseSettings,
        lay_out: fn(&Remark) -> String,
        lang: Lang,
    ) -> Value {
        let student = &self.students[0];
        let shown = student.topics.iter().filter(|mark| mark.is_shown());
        let mut tests = shown.map(|it| self.test(it, lay_out, lang)).collect_vec();
        if student.programs.is_none() {
            tests.push(no_mark_yet(lang));
        }
        json!({
            "score": totals::programs_at_least(student, course),
            "output": opening(student, course, lang),
            // Any other format would mistake a student's `Vec<T>` for markup.
            "output_format": "text",
            "test_output_format": "text",
            "test_name_format": "text",
            "stdout_visibility": "hidden",
            "tests": tests,
        })
    }

    /// What `index.html` would tell the instructor, a line for each entry.
    pub fn notes_for_instructor(&self, lang: Lang) -> Vec<String> {
        let mut lines = Vec::new();
        for concern in self.concerns(lang) {
            for entry in concern.entries {
                let parts = [concern.heading, &entry.subject, &entry.detail];
                lines.push(parts.iter().filter(|part| !part.is_empty()).join(" | "));
            }
        }
        lines
    }

    fn test(&self, mark: &Mark, lay_out: fn(&Remark) -> String, lang: Lang) -> Value {
        let record = &mark.record;
        let (title, topic) = (self.title_of(&record.topic), &record.topic);
        let verdict = record.verdict.label(lang);
        let mut paragraphs = [record.source.clone(), record.compiler.clone()]
            .into_iter()
            .flatten()
            .join("\n");
        let stages = (!record.findings.stages.is_empty()).then(|| stages(record, lang));
        for paragraph in stages.into_iter().chain(mark.remarks.iter().map(lay_out)) {
            paragraphs += &format!("\n\n{paragraph}");
        }
        let mut test = json!({
            "name": text!("{title} ({topic}): {verdict}", "{title}（{topic}）：{verdict}").render(lang),
            "status": if record.score == Some(record.max) { "passed" } else { "failed" },
            "output": paragraphs.trim_start(),
            "visibility": "visible",
        });
        if let Some(score) = record.score {
            (test["score"], test["max_score"]) = (score.into(), record.max.into());
        }
        test
    }
}

fn stages(record: &record::TopicRecord, lang: Lang) -> String {
    let row = |stage: &record::StageRecord| {
        let cases = record.findings.cases.iter();
        let own = cases.filter(|case| case.stage == stage.name);
        [
            stage.name.label(lang).to_owned(),
            format!("{:>5.1} / {}", stage.score, stage.max),
            lab_judge::tally(own.map(|case| case.verdict), lang),
        ]
    };
    layout::table(&record.findings.stages.iter().map(row).collect_vec())
}

fn opening(student: &Student, course: &CourseSettings, lang: Lang) -> String {
    let mut lines = vec![course.title.clone()];
    if student.programs.is_none() {
        let blank = lang.pick(
            "There is no mark yet, because not everything could be graded. Fix what is listed and \
             submit again, or tell your instructor.",
            "有内容未能评测，暂无成绩。请按下面的提示改正后重新提交，或联系教师。",
        );
        lines.push(blank.to_owned());
    } else if student.topics.len() > 1 {
        let count = course.best.unwrap_or(usize::MAX).min(student.topics.len());
        let mean = text!(
            "Topics that count: {count}. The score is their weighted mean, out of 100.",
            "共 {count} 道题计分，成绩为各题的加权平均分，满分 100。",
        );
        lines.push(mean.render(lang));
        if course.topics.iter().any(|&(_, weight)| weight != 1.0) {
            let weights = course.topics.iter();
            let mut weights = weights.map(|(name, weight)| format!("{name} {weight}"));
            let weights = weights.join(lang.pick(", ", "，"));
            lines.push(text!("Weights: {weights}.", "权重：{weights}。").render(lang));
        }
        if let lacking @ 1.. = student.topics_lacking {
            let zeros = text!(
                "Topics still to hand in, which count as 0: {lacking}.",
                "还差 {lacking} 道题，未交的按 0 分计。",
            );
            lines.push(zeros.render(lang));
        }
    }
    if student.topics.iter().all(Mark::is_absent) && student.ungraded.is_empty() {
        let nothing = lang.pick(
            "No program of your own was found.",
            "没有找到你编写的程序。",
        );
        lines.push(nothing.to_owned());
    }
    for file in &student.ungraded {
        let (source, reason) = (&file.source, &file.reason);
        lines.push(
            text!(
                "Not graded: {source}: {reason}",
                "未评测 {source}：{reason}"
            )
            .render(lang),
        );
    }
    if !student.ungraded.is_empty() {
        let topic = &student.topics[0].record.topic;
        let advice = text!(
            "Name each program for its topic, as in {topic}.c, to see what is wrong with it.",
            "请用题名给程序命名（如 {topic}.c），这样才能看到具体的出错原因。",
        );
        lines.push(advice.render(lang));
    }
    lines.join("\n")
}

/// Gradescope needs a number, but shows a student no total while a test is hidden from them.
fn no_mark_yet(lang: Lang) -> Value {
    json!({
        "name": lang.pick("For the instructor: no mark yet", "教师请注意：暂无成绩"),
        "status": "failed",
        "output": lang.pick(
            "The score counts whatever was not graded as 0, and the student is not shown it.",
            "未能评测的部分暂按 0 分计入总分，学生看不到这个总分。",
        ),
        "visibility": "hidden",
    })
}
