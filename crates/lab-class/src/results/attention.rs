//! What an instructor should look at before the marks go out.

use itertools::Itertools;
use lab_course::shorten;
use lab_judge::{LibraryUse, ReviewFlag, Verdict, regex};
use lab_kit::{Lang, Text, text, visible};

use super::concern::{Concern, Entry, Link};
use crate::Gradebook;
use crate::gradebook::{Copies, Mark, Similar, Student};

const NO_DEDUCTION: Text = Text::new(
    "Nothing has been deducted for this, and the students are not told. Read the source before \
     you decide.",
    "均未因此扣分，学生也看不到这些标记。请查看源程序后再作判断。",
);

impl Gradebook {
    /// The concerns that have any entries, the most urgent first.
    pub fn concerns(&self, lang: Lang) -> Vec<Concern> {
        let to_look_at = |id, heading, remedy, entries| {
            Concern::new(id, heading, remedy, entries, lang).only_to_look_at(self)
        };
        let doubts = self.doubtful_marks();
        // The warnings end with those about single students.
        let general = self.warnings.len().saturating_sub(doubts.len());
        let warnings = (self.warnings[..general].iter()).map(|it| Entry::new(&[], "", it));
        let all = [
            Concern::new(
                "settings",
                Text::new("Check your settings", "请检查设置"),
                Text::new("", ""),
                warnings.collect(),
                lang,
            ),
            to_look_at(
                "doubtful-marks",
                Text::new("Check these marks", "请核对的分数"),
                Text::new(
                    "They are used as you entered them, but may not be what you meant.",
                    "均已按所填内容计算，但可能不是你的本意。",
                ),
                doubts,
            ),
            self.not_graded(lang),
            self.divided_teams(lang),
            self.nothing_handed_in(lang),
            self.manual_marks_to_enter(lang),
            to_look_at(
                "cannot-be-graded",
                Text::new("To mark by hand", "需要人工评分的程序"),
                Text::new(
                    "These may be right, but need something that is not available here. They \
                     score 0 until you enter a mark.",
                    "这些程序可能是正确的，但所需的库或环境本机没有。给分之前，暂按 0 分计。",
                ),
                self.costly_flags(|flag| flag == ReviewFlag::CannotBeGraded, lang),
            ),
            to_look_at(
                "not-understood",
                Text::new("Not understood", "未能识别输入输出方式的程序"),
                Text::new(
                    "These may be right, but no way was found to give them a problem and get its \
                     answer. So they score little or nothing, and the students are told why. Run \
                     them yourself. Then enter a mark, or write their keys under [keys] in \
                     course.toml.",
                    "这些程序可能是正确的，但评测时没有找到输入数据、取得答案的方法，因此几乎没有得分，原因已告知学生。\
                     请手动运行，再直接给分，或把按键写在 course.toml 的 [keys] 下。",
                ),
                self.costly_flags(ReviewFlag::is_about_protocol, lang),
            ),
            to_look_at(
                "ignores-input",
                Text::new("Data of their own", "不按输入取数据的程序"),
                Text::new(
                    "These lost the cases that they do not read, and the students are told why. \
                     Their algorithm may still be right.",
                    "这些程序因不读入或只读入部分数据而失分，原因已告知学生。其算法本身仍可能正确。",
                ),
                self.costly_flags(|flag| flag == ReviewFlag::IgnoresInput, lang),
            ),
            to_look_at(
                "same-source",
                Text::new("The same source", "源程序雷同"),
                NO_DEDUCTION,
                self.copies.iter().map(|it| self.copies(it, lang)).collect(),
            ),
            self.similar_programs(lang),
            to_look_at(
                "other-flags",
                Text::new("Other flags", "其他标记"),
                NO_DEDUCTION,
                self.flags(self.marks(), is_only_a_remark, lang),
            ),
            to_look_at(
                "compile-errors",
                Text::new("Did not compile", "未通过编译"),
                Text::new(
                    "These score 0. Check whether any of them is correct, and only needs its own \
                     compiler or project settings.",
                    "均计 0 分。请留意其中是否有程序本身正确、只是依赖特定编译器或工程设置的。",
                ),
                self.compile_errors(lang),
            ),
            self.late_students(lang),
            self.replaced_programs(lang),
            self.sharing_teams(lang),
        ];
        let all = all.into_iter();
        all.filter(|it| !it.entries.is_empty()).collect()
    }

    /// The programs that were graded under a learned protocol, and what was learned.
    pub(super) fn protocols(&self, lang: Lang) -> Vec<Entry> {
        let entry = |(student, mark): (&Student, &Mark)| {
            let protocol = mark.record.findings.protocol.as_ref()?;
            Some(self.about_program((student, mark), &protocol.description, lang))
        };
        self.marks().filter_map(entry).collect()
    }

    fn doubtful_marks(&self) -> Vec<Entry> {
        let entries = self.students.iter().flat_map(|student| {
            let handles = std::slice::from_ref(&student.handle);
            (student.warnings.iter()).map(|warning| Entry::new(handles, "", warning))
        });
        entries.collect()
    }

    fn copies(&self, copies: &Copies, lang: Lang) -> Entry {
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
        let link = |handle: &String| {
            let label = text!("source of {handle}", "{handle} 的源程序").render(lang);
            Link::to_program(&label, handle, &copies.topic)
        };
        let is_within = |pair: &&Similar| {
            pair.topic == copies.topic
                && pair.source.is_some() == copies.is_reference
                && pair.students.iter().all(|it| copies.students.contains(it))
        };
        let mut pairs = self.similar.iter().filter(is_within);
        let side_by_side = pairs.find_map(|it| Link::to_pair(it, lang));
        Entry::new(&copies.students, self.title_of(&copies.topic), detail)
            .with_links(copies.students.iter().map(link).chain(side_by_side))
    }

    /// The programs whose automatic mark the instructor has not replaced.
    fn automatic_marks(&self) -> impl Iterator<Item = (&Student, &Mark)> {
        self.marks()
            .filter(|(student, mark)| !student.has_total_by_hand() && !mark.is_set_by_hand())
    }

    fn compile_errors(&self, lang: Lang) -> Vec<Entry> {
        let entry = |(student, mark): (&Student, &Mark)| {
            let mut lines = mark.record.message.iter().flat_map(|it| it.lines());
            let error = lines.find(|line| regex!(r"(?i)error|undefined|multiple").is_match(line));
            let error: String = shorten(error.unwrap_or(""), 160)
                .chars()
                .map(visible)
                .collect();
            self.about_program((student, mark), &error, lang)
        };
        let is_meant = |(_, mark): &(&Student, &Mark)| {
            mark.record.verdict == Verdict::CompileError && mark.counts && !mark.may_be_right()
        };
        self.automatic_marks().filter(is_meant).map(entry).collect()
    }

    /// Flags that explain a low mark. An instructor's own mark settles them.
    fn costly_flags(&self, is_meant: fn(ReviewFlag) -> bool, lang: Lang) -> Vec<Entry> {
        self.flags(self.automatic_marks(), is_meant, lang)
    }

    fn flags<'a>(
        &self,
        marks: impl Iterator<Item = (&'a Student, &'a Mark)>,
        is_meant: fn(ReviewFlag) -> bool,
        lang: Lang,
    ) -> Vec<Entry> {
        let entries = marks.flat_map(|(student, mark)| {
            let flags = mark.flags().iter().filter(move |&&flag| is_meant(flag));
            flags.map(move |&flag| {
                self.about_program((student, mark), &evidence(mark, flag, lang), lang)
            })
        });
        entries.collect_vec()
    }
}

/// Whether the flag has nothing to do with the mark, and has no concern of its own.
fn is_only_a_remark(flag: ReviewFlag) -> bool {
    match flag {
        ReviewFlag::LibrarySort
        | ReviewFlag::LibraryContainer
        | ReviewFlag::Unnamed
        | ReviewFlag::NoLinkedStructure => true,
        ReviewFlag::Menu
        | ReviewFlag::NotUnderstood
        | ReviewFlag::IgnoresInput
        | ReviewFlag::CannotBeGraded
        | ReviewFlag::SameAsAnother
        | ReviewFlag::SameAsReference => false,
    }
}

fn evidence(mark: &Mark, flag: ReviewFlag, lang: Lang) -> String {
    let label = flag.label(lang);
    let library_use = mark.library_uses.iter().find(|it| it.flag == flag);
    if let Some(LibraryUse {
        file, line, code, ..
    }) = library_use
    {
        let evidence = text!(
            "{label}: {file}, line {line}: {code}",
            "{label}：{file} 第 {line} 行：{code}"
        );
        return evidence.render(lang);
    }
    match (&mark.record.findings.advice, &mark.record.source) {
        (Some(obstacle), _) if flag == ReviewFlag::CannotBeGraded => obstacle.clone(),
        (_, Some(source)) => text!("{label}: {source}", "{label}：{source}").render(lang),
        (_, None) => label.to_owned(),
    }
}
