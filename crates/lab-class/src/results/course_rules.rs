//! The index's entries about teams, late hand-ins and programs that were replaced.

use itertools::Itertools;
use lab_kit::{Lang, text};

use super::attention::Entry;
use crate::Gradebook;
use crate::gradebook::{Mark, Student, Team, TopicHeading};

impl Gradebook {
    /// The teams that share their programs, or those that do not, with whose program is whose.
    pub(super) fn team_entries(&self, is_sharing: bool, lang: Lang) -> Vec<Entry> {
        let entry = |team: &Team| {
            let members = (self.students.iter()).filter(|it| team.members.contains(&it.handle));
            let members = members.collect_vec();
            let topic = |(column, heading): (usize, &TopicHeading)| {
                let marks = members.iter().map(|it| &it.topics[column]);
                let own = marks.filter(|it| !it.is_absent() && it.handed_in_by.is_none());
                // A member whose mark is left open has the team's name in place of a path.
                let paths = own
                    .filter_map(|it| it.record.source.as_ref())
                    .filter(|&it| *it != team.name);
                let (title, paths) = (&heading.title, paths.unique().join(", "));
                (!paths.is_empty())
                    .then(|| text!("{title}: {paths}", "{title}：{paths}").render(lang))
            };
            let detail = self
                .topics
                .iter()
                .enumerate()
                .filter_map(topic)
                .join(lang.pick("; ", "；"));
            (!detail.is_empty()).then(|| Entry::new(&team.members, &team.name, &detail))
        };
        let teams = self.teams.iter().filter(|it| it.is_sharing == is_sharing);
        teams.filter_map(entry).collect()
    }

    pub(super) fn replaced_programs(&self, lang: Lang) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (student, mark) in self.marks() {
            for replaced in &mark.replaced {
                let (old, new) = (
                    &replaced.path,
                    mark.record.source.as_deref().unwrap_or_default(),
                );
                let detail = text!("{old} was replaced by {new}", "{old} 已被 {new} 取代");
                entries.push(Entry {
                    link: Some(format!("{}/", replaced.folder)),
                    ..self.about_program(student, mark, &detail.render(lang))
                });
            }
        }
        entries
    }

    pub(super) fn late_students(&self, lang: Lang) -> Vec<Entry> {
        let entry = |student: &Student| {
            let title = |mark: &Mark| self.title_of(&mark.record.topic).to_owned();
            let late = student.topics.iter().filter(|mark| mark.late);
            let topics = late.map(title).join(lang.pick(", ", "、"));
            let detail = match topics.is_empty() {
                true => lang.pick("only a report or another file", "仅报告或其他文件迟交"),
                false => &topics,
            };
            Entry::new(std::slice::from_ref(&student.handle), "", detail)
        };
        self.students
            .iter()
            .filter(|it| it.late)
            .map(entry)
            .collect()
    }
}
