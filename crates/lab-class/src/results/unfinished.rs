//! The concerns that keep a total blank: files that were not graded, and marks that are missing.

use std::collections::HashMap;
use std::slice;

use itertools::Itertools;
use lab_kit::{Lang, Text, text};

use super::concern::{Concern, Entry, Link};
use crate::Gradebook;
use crate::gradebook::{Candidate, Mark, Student, Ungraded};
use crate::intake::is_report;

/// For more students than this, their number is more useful than their names.
const MOST_NAMED: usize = 10;

impl Gradebook {
    /// What was not graded, unless the instructor has given the marks that it could change.
    pub(super) fn open_files(&self) -> impl Iterator<Item = &Ungraded> {
        let is_open = |file: &&Ungraded| !self.owner_of(file).is_some_and(is_settled_by_hand);
        self.unmatched.iter().filter(is_open)
    }

    pub(super) fn not_graded(&self, lang: Lang) -> Concern {
        let open = self.open_files().collect_vec();
        // A team's file is listed for each member.
        let owners = open
            .iter()
            .map(|it| ((&it.source, &it.reason), &it.student));
        let owners = owners.into_group_map();
        let entry = |file: &&Ungraded| {
            let owners = owners[&(&file.source, &file.reason)].iter();
            let owners = owners.filter_map(|&handle| handle.clone()).collect_vec();
            Entry::new(&owners, &file.source, &file.reason).with_links(self.links_of(file, lang))
        };
        let files = open.iter().unique_by(|it| (&it.source, &it.reason));
        Concern::new(
            "not-graded",
            Text::new("Not graded", "未能评分的文件"),
            Text::new(
                "If one of these files could change a mark, that mark is left blank. Say whose it \
                 is or which program counts, or enter the mark, with `cardlab mark`. Or use \
                 [rename] in course.toml and adjustments.csv, and grade again.",
                "凡可能影响成绩的，成绩均已留空。可运行 `cardlab mark`，指定文件属于谁、以哪个程序为准，或直接给分；\
                 也可修改 course.toml 的 [rename] 或 adjustments.csv，再重新运行 grade。",
            ),
            files.map(entry).collect(),
            lang,
        )
    }

    pub(super) fn owner_of(&self, file: &Ungraded) -> Option<&Student> {
        let handle = file.student.as_ref()?;
        self.students.iter().find(|it| it.handle == *handle)
    }

    fn links_of(&self, file: &Ungraded, lang: Lang) -> Vec<Link> {
        let source = lang.pick("source", "源程序");
        let Some(student) = self.owner_of(file) else {
            let sources = file.folder.iter().map(|it| Link::to_sources(source, it));
            let reports = file.files.iter().filter(|path| is_report(path));
            let name_of = |path: &str| path.rsplit('/').next().unwrap_or_default().to_owned();
            let reports = reports.map(|path| Link::to_file(&name_of(path), path));
            return sources.chain(reports).collect();
        };
        match student.mark_for(file) {
            Some(mark) if mark.candidates.is_empty() && file.team_topic.is_some() => Vec::new(),
            Some(mark) if mark.candidates.is_empty() => {
                vec![Link::to_program(
                    source,
                    &student.handle,
                    &mark.record.topic,
                )]
            }
            Some(mark) => {
                let link = |(number, candidate): (usize, &Candidate)| {
                    let label = text!("program {number}", "程序 {number}").render(lang);
                    Link::to_sources(&label, &candidate.folder)
                };
                (1..).zip(&mark.candidates).map(link).collect()
            }
            None => Vec::from_iter((file.folder.iter()).map(|it| Link::to_sources(source, it))),
        }
    }

    pub(super) fn nothing_handed_in(&self, lang: Lang) -> Concern {
        let nobodys = self.unmatched.iter().filter(|it| it.student.is_none());
        let entry = |student: &Student| {
            let may_be_theirs = |it: &&Ungraded| it.possible_students.contains(&student.handle);
            let likely = nobodys.clone().filter(may_be_theirs).collect_vec();
            let names = likely
                .iter()
                .map(|it| &it.source)
                .join(lang.pick(", ", "、"));
            let detail = match likely.is_empty() {
                true => String::new(),
                false => text!("may be the author of {names}", "{names} 可能是该生的").render(lang),
            };
            let links = likely.iter().flat_map(|it| self.links_of(it, lang));
            Entry::new(slice::from_ref(&student.handle), "", &detail).with_links(links)
        };
        // One who may count on a teammate's program is under "Not graded".
        let waiting =
            |it: &&Student| !it.has_handed_in() && it.ungraded.is_empty() && !it.is_settled();
        let remedy = match nobodys.clone().next() {
            Some(_) => Text::new(
                "Their totals are blank. First look under “Not graded”, above: some uploads match \
                 no student, and may be theirs. Otherwise enter a total, or “absent”.",
                "总评已留空。上面“未能评分的文件”中有看不出是谁交的作业，可能就是他们的，请先核对；\
                 确实未交的，请填写总评或“缺考”。",
            ),
            None => Text::new(
                "Their totals are blank. Enter a total, or “absent”.",
                "总评已留空。请填写总评或“缺考”。",
            ),
        };
        Concern::new(
            "nothing-handed-in",
            Text::new("Nothing handed in", "未交作业"),
            remedy,
            self.students.iter().filter(waiting).map(entry).collect(),
            lang,
        )
    }

    pub(super) fn manual_marks_to_enter(&self, lang: Lang) -> Concern {
        let waiting = |student: &&Student| student.has_handed_in() && !student.is_settled();
        let blanks = self.students.iter().filter(waiting).flat_map(|student| {
            let blank = student.manual.iter().filter(|mark| mark.score.is_none());
            blank.map(|mark| (mark.item.as_str(), student.handle.clone()))
        });
        let by_item: HashMap<_, _> = blanks.clone().into_group_map();
        let entry = |item| {
            let (students, count) = (&by_item[item], by_item[item].len());
            let detail = text!("students without a mark: {count}", "尚缺 {count} 人");
            let named: &[String] = if count <= MOST_NAMED { students } else { &[] };
            Entry::new(named, item, &detail.render(lang))
        };
        Concern::new(
            "manual-marks",
            Text::new("Manual marks to enter", "待填写的人工评分项"),
            Text::new(
                "Enter them with `cardlab mark`, or in adjustments.csv and grade again. Until then \
                 these totals are blank.",
                "可运行 `cardlab mark` 逐人评分，或填入 adjustments.csv 后重新运行 grade。填写之前，总评留空。",
            ),
            blanks.map(|(item, _)| item).unique().map(entry).collect(),
            lang,
        )
    }
}

/// Whether the instructor has given the total, or marks that leave nothing blank.
fn is_settled_by_hand(student: &Student) -> bool {
    let fills_the_blanks =
        student.programs.is_some() && student.topics.iter().any(Mark::is_set_by_hand);
    student.has_total_by_hand() || fills_the_blanks
}
