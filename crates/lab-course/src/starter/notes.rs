//! The files in which a student writes their part of the report.

use itertools::Itertools;
use lab_kit::{Lang, text};

use crate::{Exercise, Failure, Part, ReportRules, TextFile};

/// The name of the notes, both in a topic's folder and at the top of a student's.
pub const NOTES: &str = "notes.md";

impl Exercise {
    /// Headings and guiding questions. The questions are comments, which no report shows.
    pub fn first_notes(&self, lang: Lang) -> Result<TextFile, Failure> {
        let template = lang.pick(
            include_str!("../../templates/starter/notes.md.txt"),
            include_str!("../../templates/starter/notes.zh-CN.md.txt"),
        );
        let question = *self.plan()?.question.text().get(lang);
        let text = template.replace("{title}", self.title(lang));
        Ok(TextFile::new(NOTES, text.replace("{question}", question)))
    }
}

impl ReportRules {
    /// Notes for the parts that belong to no exercise, if the report has any.
    pub fn first_notes(&self, lang: Lang) -> Option<TextFile> {
        let section = |part: &Part| {
            let question = match part {
                Part::Abstract => lang.pick(
                    "In 100 to 200 words: what did you build, with which structures, and how well does it work? End with a line of keywords.",
                    "用 200 字左右写明：做了哪些题，用了什么数据结构，结果如何。最后另起一行写关键字。",
                ),
                Part::Aims => lang.pick(
                    "What was this course design meant to teach you?",
                    "这次课程设计要巩固哪些知识，训练哪些能力？",
                ),
                Part::Thanks => lang.pick("Who helped you, and how?", "谁给过你帮助？是怎样的帮助？"),
                _ => lang.pick("Write what your instructor asks for.", "请按教师的要求撰写。"),
            };
            format!("## {}\n\n<!-- {question} -->\n\n", self.heading(part, lang))
        };
        let parts = self.parts.iter().filter(|part| part.is_only_prose());
        let sections = parts.map(section).join("\n");
        let notes = text!(
            "<!-- For `cardlab report`. Write below each comment. Each exercise has notes of its own. -->\n\n{sections}",
            "<!-- 本文件供 cardlab report 使用，请写在各条注释的下面。各题的文件夹中另有一份 notes.md。 -->\n\n{sections}",
        );
        (!sections.is_empty()).then(|| TextFile::new(NOTES, notes.render(lang)))
    }
}
