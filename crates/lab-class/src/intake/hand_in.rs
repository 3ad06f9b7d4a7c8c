//! One student's uploads, and what they say about the student.

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::text;

use super::Class;
use super::uploads::Upload;
use crate::gradebook::PlatformAccount;
use crate::people::{Person, Platform, Sender, is_default_group, team_number_in};

/// One student, and what they or their team sent, which may be nothing.
#[derive(Debug)]
pub(crate) struct HandIn {
    pub(crate) person: Person,
    /// A file name that no other student has.
    pub(crate) handle: String,
    pub(super) uploads: Vec<Upload>,
}

impl HandIn {
    pub(super) fn new(person: Person) -> HandIn {
        HandIn {
            person,
            handle: String::new(),
            uploads: Vec::new(),
        }
    }

    /// The names of the uploads. Empty if there are none.
    pub(crate) fn source(&self) -> String {
        self.upload_names().join(", ")
    }

    pub(crate) fn upload_names(&self) -> impl Iterator<Item = &str> {
        self.uploads.iter().map(|upload| upload.name.as_str())
    }

    /// The topic of the download that the file at `path` came in, if its name says one.
    pub(crate) fn topic_of_upload(&self, path: &str) -> Option<String> {
        self.upload_with(path)?.origin.topic.clone()
    }

    /// The position of the download that the file at `path` came in.
    pub(crate) fn download_of(&self, path: &str) -> usize {
        self.upload_with(path).map_or(0, |it| it.origin.download)
    }

    /// Whether the file at `path` came in a late upload.
    pub(crate) fn is_late(&self, path: &str) -> bool {
        self.upload_with(path).is_some_and(|it| it.is_late)
    }

    pub(super) fn is_teammate_of(&self, other: &HandIn) -> bool {
        self.person.team.is_some() && self.person.team == other.person.team
    }

    fn upload_with(&self, path: &str) -> Option<&Upload> {
        let first = path.split('/').next()?;
        self.uploads.iter().find(|it| it.name == first)
    }

    fn senders(&self) -> impl Iterator<Item = &Sender> {
        self.uploads.iter().filter_map(|it| it.sender.as_ref())
    }

    /// Takes the class from the uploads, if the roster does not give it.
    pub(super) fn complete_class(&mut self) {
        let from_folder = self.uploads.iter().find_map(|it| it.origin.class.clone());
        self.person.class = self.person.class.take().or(from_folder);
    }

    /// Takes the team from the uploads, if the roster does not give it. Returns a warning if the
    /// platform's group may not be what it seems.
    pub(super) fn complete_team(&mut self, has_roster: bool) -> Option<Failure> {
        if self.person.team.is_some() {
            return None;
        }
        let from_platform = self.senders().find_map(|it| it.team.clone());
        self.person.team = from_platform;
        if let Some(team) = &self.person.team {
            return is_default_group(team).then(|| Failure::from(text!(
                "Moodle gives one hand-in to all the students of “{team}”, who are in no group. Check who wrote it.",
                "Moodle 把“{team}”（即所有未分组的学生）算作一组，共用一份作业。请核实是谁完成的。",
            )));
        }
        let group = self.senders().find(|it| has_roster && is_group(it))?;
        let (group, student) = (&group.name, &self.handle);
        Some(Failure::from(text!(
            "The upload of {group} counts only for {student}. To count it for the other members, give the roster a column `team`.",
            "“{group}”的作业目前只计给 {student}。如需计给其他组员，请在名单中加上“组号”一列。",
        )))
    }

    /// Marks the upload that Moodle's worksheet calls late. The worksheet is for one assignment,
    /// and describes only the last version that was handed in.
    pub(super) fn apply_worksheet_status(&mut self) {
        let Some(account) = self.person.account.as_ref().filter(|_| self.person.is_late) else {
            return;
        };
        let fits = |upload: &Upload| upload.sender.as_ref().is_some_and(|it| account.fits(it));
        let uploads = self.uploads.iter_mut();
        for upload in
            uploads.max_set_by_key(|it| (fits(it), it.sender.is_some(), it.origin.download))
        {
            upload.is_late = true;
        }
    }
}

impl Class {
    /// The path that `[rename]` takes for the file or folder that is shown as `path`.
    pub(crate) fn rename_path(&self, hand_in: &HandIn, path: &str) -> String {
        match hand_in.uploads.iter().find(|it| it.name == path) {
            Some(upload) => upload.listed_name.clone(),
            None => self.renames.line_for(path),
        }
    }

    /// The account that the roster gives the student, or else the one that they sent an upload from.
    pub(crate) fn account_of(&self, hand_in: &HandIn) -> Option<PlatformAccount> {
        let person = &hand_in.person;
        // An upload may have been matched by the names of its files, and be from a group.
        let is_own = |sender: &&Sender| match sender.is_anonymous {
            true => sender.platform == Platform::Moodle,
            false => {
                let mut named = self.directory.mentioned_in(&sender.name).into_iter();
                !sender.account.is_empty()
                    && named.any(|at| self.hand_ins[at].handle == hand_in.handle)
            }
        };
        let mut senders = hand_in.senders().filter(is_own);
        let as_sent = |sender: &Sender| PlatformAccount {
            platform: sender.platform,
            id: sender.account.clone(),
            name: sender.written_name.clone(),
        };
        let on_roster = person
            .account
            .as_ref()
            .and_then(|it| Some((it, it.platform?)));
        let Some((account, platform)) = on_roster else {
            return senders.next().map(as_sent);
        };
        let as_listed = PlatformAccount {
            platform,
            id: account.number.clone(),
            name: person.name.clone(),
        };
        Some(
            senders
                .find(|it| account.fits(it))
                .map_or(as_listed, as_sent),
        )
    }
}

fn is_group(sender: &Sender) -> bool {
    let is_default_group = sender.account.is_empty();
    !is_default_group && team_number_in(&sender.name).is_some()
}
