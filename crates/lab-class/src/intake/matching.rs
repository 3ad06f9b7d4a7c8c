//! Finds the students on the roster whom an upload belongs to.

use std::iter::once;

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::text;

use super::uploads::Upload;
use crate::people::{Directory, Platform, Team, Teams, team_number_in};

/// Why an upload matches no student.
pub(super) struct Doubt {
    pub(super) why: Failure,
    /// The students it may belong to, apart from those whom it names.
    pub(super) students: Vec<usize>,
}

pub(super) struct Matcher<'a> {
    pub(super) roster: &'a Directory,
    pub(super) teams: &'a Teams,
}

impl Matcher<'_> {
    /// One student, or some or all of the members of one team.
    pub(super) fn owners(&self, upload: &Upload) -> Result<Vec<usize>, Doubt> {
        let (roster, files) = (self.roster, upload.file_labels());
        let (label, student) = match &upload.sender {
            Some(sender) => (sender.name.as_str(), roster.find_sender(sender, &files)),
            None => (upload.label(), roster.find(upload.label())),
        };
        let teams = self.teams_named(upload, label, student.as_ref().ok().copied());
        match (&teams[..], student) {
            ([team], Ok(student)) if !team.members.contains(&student) => {
                let (name, sender) = (team.name(), roster.people()[student].label());
                Err(Doubt {
                    why: Failure::from(text!(
                        "it is named for team {name}, but seems to be from {sender}, who is not in that team",
                        "名称中的小组是“{name}”，但看来是 {sender} 提交的，而该生不在此组",
                    )),
                    students: once(student).chain(team.members.clone()).collect(),
                })
            }
            ([team], _) => Ok(team.members.clone()),
            (_, Ok(student)) => Ok(vec![student]),
            ([], Err(why)) => self
                .members_listed(upload, label)
                .ok_or_else(|| self.doubt(upload, label, why)),
            (several, Err(_)) => {
                let names = several.iter().map(|team| team.name()).join(", ");
                Err(Doubt {
                    why: Failure::from(text!(
                        "it matches several teams: {names}",
                        "与多个小组相符：{names}"
                    )),
                    students: several
                        .iter()
                        .flat_map(|team| team.members.clone())
                        .collect(),
                })
            }
        }
    }

    /// If several classes have a team of this name, the folders around the upload, its `sender` or
    /// the names of its files may say which is meant.
    fn teams_named(&self, upload: &Upload, label: &str, sender: Option<usize>) -> Vec<&Team> {
        let mut teams = self.roster.teams_named(label, self.teams);
        // A platform's group may be called just `3`. A file called `3.c` could be anything.
        if teams.is_empty() && upload.sender.is_some() && label.len() <= 3 {
            teams = self
                .roster
                .teams_named(&format!("team {label}"), self.teams);
        }
        let folders = upload.origin.folders.iter().rev().map(String::as_str);
        self.teams
            .keep_of_class(&mut teams, once(label).chain(folders));

        let mut students = self.roster.named_clearly(&upload.file_labels());
        students.extend(sender);
        let has_them = |team: &&&Team| students.iter().all(|it| team.members.contains(it));
        match teams.iter().filter(has_them).exactly_one() {
            Ok(&team) => vec![team],
            Err(_) => teams.clone(),
        }
    }

    fn members_listed(&self, upload: &Upload, label: &str) -> Option<Vec<usize>> {
        let label = match upload.sender {
            Some(_) => format!("{label} {}", upload.file_labels()),
            None => label.to_owned(),
        };
        let teams = self.teams.all().iter();
        let listed = teams.filter_map(|team| self.roster.members_listed(&label, team));
        listed.exactly_one().ok()
    }

    /// Gives a better reason than `why`, if the upload is a group's.
    fn doubt(&self, upload: &Upload, label: &str, why: Failure) -> Doubt {
        let is_default_group = (upload.sender.as_ref())
            .is_some_and(|it| it.platform == Platform::Moodle && it.account.is_empty());
        let mut students = Vec::new();
        let why = if is_default_group {
            if !self.teams.all().is_empty() {
                students.extend(
                    self.roster
                        .people()
                        .iter()
                        .positions(|it| it.team.is_none()),
                );
            }
            Failure::from(text!(
                "it is from Moodle's default group, so any student who is in no group may have sent it",
                "这是 Moodle“默认小组”的作业，可能是任何一名未分组的学生提交的",
            ))
        } else if team_number_in(label).is_some() && self.roster.mentioned_in(label).is_empty() {
            Failure::from(text!(
                "it is named for a team, but the roster's column `team` is missing or has no such team",
                "它以小组命名，但名单中没有“组号”一列，或其中没有这个小组",
            ))
        } else {
            why
        };
        Doubt { why, students }
    }
}
