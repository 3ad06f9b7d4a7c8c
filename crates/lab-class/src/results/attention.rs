//! What an instructor should look at before the marks go out.

use std::collections::HashMap;

use itertools::Itertools;
use lab_course::shorten;
use lab_judge::{LibraryUse, ReviewFlag, Verdict, regex};
use lab_kit::{Lang, Text, text, visible};
use serde::Serialize;

use crate::Gradebook;
use crate::gradebook::{Mark, Student};

/// One kind of problem, with every occurrence of it.
#[derive(Debug, Serialize)]
pub struct Concern {
    /// What the entries have in common.
    pub heading: &'static str,
    /// What to do about them.
    pub(crate) remedy: &'static str,
    pub(crate) entries: Vec<Entry>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Entry {
    /// The students' handles. Empty if the entry concerns no student.
    pub(crate) students: Vec<String>,
    /// The file or the topic that it is about.
    pub(crate) subject: String,
    pub(crate) detail: String,
    /// A related path in the results folder.
    pub(crate) link: Option<String>,
}

impl Concern {
    /// The number of entries.
    pub fn count(&self) -> usize {
        self.entries.len()
    }
}

impl Entry {
    pub(super) fn new(students: &[String], subject: &str, detail: &str) -> Entry {
        Entry {
            students: students.to_vec(),
            subject: subject.to_owned(),
            detail: detail.to_owned(),
            link: None,
        }
    }
}

impl Gradebook {
    /// The concerns that have any entries, the most urgent first.
    pub fn concerns(&self, lang: Lang) -> Vec<Concern> {
        let concern = |heading: Text, remedy: Text, entries| Concern {
            heading: heading.get(lang),
            remedy: remedy.get(lang),
            entries,
        };
        let no_deduction = Text::new(
            "Nothing has been deducted, and no student is shown a flag. Read the source before you decide.",
            "均未扣分，学生也看不到这些标记。请查看源程序后再作判断。",
        );
        let is_other = |flag: ReviewFlag| {
            let is_copy = matches!(
                flag,
                ReviewFlag::SameAsAnother | ReviewFlag::SameAsReference
            );
            !is_copy && !flag.is_about_protocol()
        };
        let all = [
            concern(
                Text::new("Check your settings", "请检查设置"),
                Text::new("", ""),
                self.warnings
                    .iter()
                    .map(|it| Entry::new(&[], "", it))
                    .collect(),
            ),
            concern(
                Text::new("Not graded", "未能评分的文件"),
                Text::new(
                    "If one of these files could change a mark, that mark is left blank. Rename \
                     the file or leave it out under [rename] in course.toml, or enter the mark in \
                     adjustments.csv. Then grade again.",
                    "凡可能影响成绩的，成绩均已留空。可在 course.toml 的 [rename] 下给文件改名或将其忽略，也可在 adjustments.csv 中直接给分，然后重新运行 grade。",
                ),
                self.ungraded(),
            ),
            concern(
                Text::new(
                    "Teams that handed in different work",
                    "组员所交内容不同的小组",
                ),
                Text::new(
                    "Each member has the marks of their own programs, and a blank for a topic that \
                     only teammates handed in. If one program is the team's, leave the others out \
                     under [rename]. If the students work alone, set teams = false in course.toml.",
                    "各人暂按自己提交的程序计分，只有同组同学提交的题目留空。如应以其中一份为准，请在 [rename] 下忽略其余的；\
                     如果本来就是各做各的，请在 course.toml 中设置 teams = false。",
                ),
                self.team_entries(false, lang),
            ),
            concern(
                Text::new("Nothing handed in", "未交作业"),
                Text::new(
                    "Their totals are blank. To give one, enter it in adjustments.csv under the item “total”.",
                    "总评已留空。如需给分，请在 adjustments.csv 中填写“总评”一项。",
                ),
                self.students_who(|it| !it.has_handed_in() && it.score.is_none()),
            ),
            concern(
                Text::new("Manual marks to enter", "待填写的人工评分项"),
                Text::new(
                    "Enter them in adjustments.csv and grade again. Until then these totals are blank.",
                    "请填入 adjustments.csv 后重新运行 grade。填写之前，总评留空。",
                ),
                self.manual_marks_to_enter(lang),
            ),
            concern(
                Text::new("Not understood", "未能识别输入输出方式的程序"),
                Text::new(
                    "These may be right, but no way was found to give them a problem and get its \
                     answer, so they score little or nothing. Run them yourself. Then write their \
                     keys under [keys] in course.toml, or enter the mark in adjustments.csv.",
                    "这些程序可能是正确的，但评测时没有找到输入数据、取得答案的方法，因此几乎没有得分。\
                     请手动运行，再把按键写在 course.toml 的 [keys] 下，或在 adjustments.csv 中直接给分。",
                ),
                self.flags(ReviewFlag::is_about_protocol, lang),
            ),
            concern(
                Text::new("The same source", "源程序雷同"),
                no_deduction,
                self.copies(lang),
            ),
            concern(
                Text::new("Other flags", "其他标记"),
                no_deduction,
                self.flags(is_other, lang),
            ),
            concern(
                Text::new("Did not compile", "未通过编译"),
                Text::new(
                    "These score 0. Check whether any of them is correct, and only needs its own \
                     compiler or project settings.",
                    "均计 0 分。请留意其中是否有程序本身正确、只是依赖特定编译器或工程设置的。",
                ),
                self.compile_errors(),
            ),
            concern(
                Text::new("Handed in late", "迟交"),
                Text::new(
                    "A late program costs points only if course.toml has a late_penalty.",
                    "只有在 course.toml 中设置了 late_penalty，迟交的程序才会扣分。",
                ),
                self.late_students(lang),
            ),
            concern(
                Text::new("Replaced by a later download", "被补交版本取代的程序"),
                Text::new(
                    "The earlier programs were not graded, because course.toml has later_download_wins.",
                    "因 course.toml 中设置了 later_download_wins，较早的版本未予评测。",
                ),
                self.replaced_programs(lang),
            ),
            concern(
                Text::new("Graded as teams", "按小组评分"),
                Text::new(
                    "These programs count for each member, and teammates are not checked for copying \
                     from each other. If the students work alone, set teams = false in course.toml.",
                    "下列程序计给每名组员，组员之间不查雷同。如果本来就是各做各的，请在 course.toml 中设置 teams = false。",
                ),
                self.team_entries(true, lang),
            ),
        ];
        all.into_iter().filter(|it| it.count() > 0).collect()
    }

    fn ungraded(&self) -> Vec<Entry> {
        let all = self.unmatched.iter();
        all.map(|it| Entry::new(it.student.as_slice(), &it.source, &it.reason))
            .collect()
    }

    fn students_who(&self, is_meant: impl Fn(&Student) -> bool) -> Vec<Entry> {
        let students = self.students.iter().filter(|student| is_meant(student));
        students
            .map(|it| Entry::new(std::slice::from_ref(&it.handle), "", ""))
            .collect()
    }

    fn manual_marks_to_enter(&self, lang: Lang) -> Vec<Entry> {
        let waiting = self
            .students
            .iter()
            .filter(|it| it.has_handed_in() && it.score.is_none());
        let blanks = waiting.flat_map(|student| {
            let blank = student.manual.iter().filter(|mark| mark.score.is_none());
            blank.map(|mark| (mark.item.as_str(), student.handle.clone()))
        });
        let by_item: HashMap<_, _> = blanks.clone().into_group_map();
        let entry = |item| {
            let (students, count) = (&by_item[item], by_item[item].len());
            let detail = text!("students without a mark: {count}", "尚缺 {count} 人");
            // For many students, the count is more useful than a list.
            Entry::new(
                if count <= 10 { students } else { &[] },
                item,
                &detail.render(lang),
            )
        };
        blanks.map(|(item, _)| item).unique().map(entry).collect()
    }

    fn copies(&self, lang: Lang) -> Vec<Entry> {
        let mut entries = Vec::new();
        for copies in &self.copies {
            let detail = match copies.is_reference {
                true => lang.pick(
                    "the same as the reference solution, except for comments and spacing",
                    "除注释和空白外，与参考程序完全相同",
                ),
                false => lang.pick(
                    "the same except for comments and spacing",
                    "除注释和空白外完全相同",
                ),
            };
            entries.push(Entry {
                link: Some(format!("sources/{}/{}/", copies.topic, copies.students[0])),
                ..Entry::new(&copies.students, self.title_of(&copies.topic), detail)
            });
        }
        entries
    }

    fn compile_errors(&self) -> Vec<Entry> {
        let entry = |(student, mark): (&Student, &Mark)| {
            let mut lines = mark
                .record
                .message
                .iter()
                .flat_map(|message| message.lines());
            let first_error =
                lines.find(|line| regex!(r"(?i)error|undefined|multiple").is_match(line));
            let first_error: String = shorten(first_error.unwrap_or(""), 160)
                .chars()
                .map(visible)
                .collect();
            self.about_program(student, mark, &first_error)
        };
        let is_meant = |mark: &Mark| {
            mark.record.verdict == Verdict::CompileError && mark.adjustment.is_none() && mark.counts
        };
        self.marks()
            .filter(|(_, mark)| is_meant(mark))
            .map(entry)
            .collect()
    }

    pub(super) fn marks(&self) -> impl Iterator<Item = (&Student, &Mark)> {
        let students = self.students.iter();
        students.flat_map(|student| student.topics.iter().map(move |mark| (student, mark)))
    }

    pub(super) fn about_program(&self, student: &Student, mark: &Mark, detail: &str) -> Entry {
        let (topic, handle) = (&mark.record.topic, &student.handle);
        Entry {
            link: Some(format!("sources/{topic}/{handle}/")),
            ..Entry::new(std::slice::from_ref(handle), self.title_of(topic), detail)
        }
    }

    /// The programs that were graded under a learned protocol, and what was learned.
    pub(super) fn protocols(&self) -> Vec<Entry> {
        let entry = |(student, mark): (&Student, &Mark)| {
            let protocol = mark.record.findings.protocol.as_ref()?;
            Some(self.about_program(student, mark, &protocol.description))
        };
        self.marks().filter_map(entry).collect()
    }

    fn flags(&self, is_meant: fn(ReviewFlag) -> bool, lang: Lang) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (student, mark) in self.marks() {
            let details = mark
                .flags()
                .iter()
                .filter(|&&flag| is_meant(flag))
                .map(|&flag| evidence(mark, flag, lang));
            entries.extend(details.map(|detail| self.about_program(student, mark, &detail)));
        }
        entries
    }
}

fn evidence(mark: &Mark, flag: ReviewFlag, lang: Lang) -> String {
    let label = flag.label(lang);
    match (
        mark.library_uses.iter().find(|it| it.flag == flag),
        &mark.record.source,
    ) {
        (
            Some(LibraryUse {
                file, line, code, ..
            }),
            _,
        ) => text!(
            "{label}: {file}, line {line}: {code}",
            "{label}：{file} 第 {line} 行：{code}"
        )
        .render(lang),
        (None, Some(source)) => text!("{label}: {source}", "{label}：{source}").render(lang),
        (None, None) => label.to_owned(),
    }
}
