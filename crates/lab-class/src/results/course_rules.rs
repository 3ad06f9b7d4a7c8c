//! The concerns about teams, late hand-ins and programs that were replaced.

use itertools::Itertools;
use lab_kit::{Lang, Text, text};

use super::concern::{Concern, Entry, Link};
use crate::Gradebook;
use crate::gradebook::{Mark, Student, Team, TopicHeading};
use crate::people::team_title;

impl Gradebook {
    pub(super) fn divided_teams(&self, lang: Lang) -> Concern {
        let heading = Text::new(
            "Teams that handed in different work",
            "组员所交内容不同的小组",
        );
        let remedy = Text::new(
            "Each member has the marks of their own programs, and a blank for a topic that only \
             teammates handed in. If one program is the team's, leave the others out under \
             [rename]. If the students work alone, set teams = false in course.toml.",
            "各人暂按自己提交的程序计分，只有同组同学提交的题目留空。如应以其中一份为准，请在 [rename] 下忽略其余的；\
             如果本来就是各做各的，请在 course.toml 中设置 teams = false。",
        );
        let entries = self.team_entries(false, lang);
        Concern::new("divided-teams", heading, remedy, entries, lang).only_to_look_at(self)
    }

    pub(super) fn sharing_teams(&self, lang: Lang) -> Concern {
        let heading = Text::new("Graded as teams", "按小组评分");
        let remedy = Text::new(
            "These programs count for each member, and teammates are not checked for copying from \
             each other. If the students work alone, set teams = false in course.toml.",
            "下列程序计给每名组员，组员之间不查雷同。如果本来就是各做各的，请在 course.toml 中设置 teams = false。",
        );
        Concern::new(
            "teams",
            heading,
            remedy,
            self.team_entries(true, lang),
            lang,
        )
    }

    /// The teams that share their programs, or those that do not, with whose program is whose.
    fn team_entries(&self, is_sharing: bool, lang: Lang) -> Vec<Entry> {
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
            (!detail.is_empty())
                .then(|| Entry::new(&team.members, &team_title(&team.name, lang), &detail))
        };
        let teams = self.teams.iter().filter(|it| it.is_sharing == is_sharing);
        teams.filter_map(entry).collect()
    }

    pub(super) fn replaced_programs(&self, lang: Lang) -> Concern {
        let mut entries = Vec::new();
        for (student, mark) in self.marks() {
            for replaced in &mark.replaced {
                let (old, new) = (
                    &replaced.path,
                    mark.record.source.as_deref().unwrap_or_default(),
                );
                let detail = text!("{old} was replaced by {new}", "{old} 已被 {new} 取代");
                let entry = self.about_program((student, mark), &detail.render(lang), lang);
                let label = lang.pick("earlier version", "较早的版本");
                entries.push(entry.with_links([Link::to_sources(label, &replaced.folder)]));
            }
        }
        let heading = Text::new("Replaced by a later download", "被补交版本取代的程序");
        let remedy = Text::new(
            "The earlier programs were not graded, because course.toml has later_download_wins.",
            "因 course.toml 中设置了 later_download_wins，较早的版本未予评测。",
        );
        Concern::new("replaced", heading, remedy, entries, lang).only_to_look_at(self)
    }

    pub(super) fn late_students(&self, lang: Lang) -> Concern {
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
        let entries = self.students.iter().filter(|it| it.late).map(entry);
        let heading = Text::new("Handed in late", "迟交");
        let remedy = Text::new(
            "late_penalty in course.toml says what a late program costs. By default it costs nothing.",
            "迟交的程序按 course.toml 中的 late_penalty 扣分，未设置则不扣。",
        );
        Concern::new("late", heading, remedy, entries.collect(), lang).only_to_look_at(self)
    }
}
