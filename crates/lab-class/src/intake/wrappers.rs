//! Distinguishes folders that only wrap uploads from folders that are uploads.

use itertools::Itertools;
use lab_course::Exercise;
use lab_judge::regex;

use super::listing::{Item, by_first_name};
use super::names::{Kind, may_hold_source};
use super::uploads::account;
use crate::people::{Directory, Labels, Teams, class_in, id_key, is_date, team_number_in};

/// The items that were directly inside a download or one of its wrapper folders.
pub(super) struct Batch {
    pub(super) origin: Origin,
    pub(super) items: Vec<Item>,
}

/// Where an upload was found.
#[derive(Debug, Clone, Default)]
pub(super) struct Origin {
    /// The download's position among all the downloads.
    pub(super) download: usize,
    /// The names of the download and of the wrappers in it, from the outside in.
    pub(super) folders: Vec<String>,
    /// The topic that the nearest of these is named for.
    pub(super) topic: Option<String>,
    /// The class that the nearest of these is named for.
    pub(super) class: Option<String>,
}

pub(super) struct Unwrapper<'a> {
    pub(super) exercises: &'a [Exercise],
    pub(super) labels: &'a Labels,
    pub(super) roster: Option<&'a Directory>,
    pub(super) teams: &'a Teams,
}

impl Unwrapper<'_> {
    /// Opens the wrappers among the `items` of a folder called `name`: the download's own, and
    /// one for each class or topic. `origin` says where that folder is.
    pub(super) fn batches(&self, name: &str, items: Vec<Item>, mut origin: Origin) -> Vec<Batch> {
        let topic = Exercise::named_in(self.exercises, name).map(|it| it.name().to_owned());
        origin.topic = topic.or(origin.topic);
        origin.class = class_in(name).or(origin.class);
        origin.folders.push(name.to_owned());
        let groups = by_first_name(items);
        let is_only_one = groups.values().filter(|it| may_be_work(&it[0])).count() == 1;

        let (mut uploads, mut inner_batches) = (Vec::new(), Vec::new());
        for (name, group) in groups {
            let inside = group.iter().filter_map(without_first_name).collect_vec();
            if self.is_wrapper(&name, &inside, is_only_one) {
                let mut origin = origin.clone();
                if !is_only_one && is_like_class(&name) {
                    origin.class = Some(name.clone());
                }
                inner_batches.extend(self.batches(&name, inside, origin));
            } else {
                uploads.extend(group);
            }
        }
        let own = Batch {
            origin,
            items: uploads,
        };
        [own].into_iter().chain(inner_batches).collect()
    }

    /// Whether a download with this label can only be one student's or one team's upload.
    pub(super) fn is_one_upload(&self, label: &str) -> bool {
        let person = self.labels.person(label);
        let is_students = match self.roster {
            Some(roster) => roster.find(label).is_ok() && roster.named_clearly(label).len() == 1,
            None => !person.id.is_empty() && person.has_chinese_name(),
        };
        is_students || self.team(label).is_some()
    }

    /// Whether the `items` of a folder are the uploads of several students.
    pub(super) fn holds_several_uploads(&self, items: &[Item]) -> bool {
        let entries = items.iter().unique_by(|item| &item.path[0]);
        let entries = entries.filter(|item| may_be_work(item)).collect_vec();
        let students = entries
            .iter()
            .filter_map(|it| self.student(&it.path[0], it.label()));
        let students = students.unique().count();
        students > 1 && 2 * students >= entries.len()
    }

    fn is_wrapper(&self, name: &str, inside: &[Item], is_only_one: bool) -> bool {
        // A team's folder may have a report by each member, and still be one upload.
        if self.student(name, name).is_none() && self.team(name).is_some() {
            return self.holds_several_uploads(inside);
        }
        let entries = inside.iter().unique_by(|item| &item.path[0]).collect_vec();
        let owner = |it: &&Item| {
            self.student(&it.path[0], it.label())
                .or_else(|| self.team(it.label()))
        };
        let owners = entries.iter().filter_map(owner).unique().count();
        let are_most_uploads = 2 * owners >= entries.len();
        match self.student(name, name) {
            Some(_) => is_only_one && owners > 1,
            None if is_only_one => {
                owners > 0 || self.names_nobody(name) || !self.is_project(&entries)
            }
            None if self.names_nobody(name) => owners > 0 && are_most_uploads,
            None => owners > 1 && are_most_uploads,
        }
    }

    /// A key that identifies the team whose name or members are in `label`.
    fn team(&self, label: &str) -> Option<String> {
        let roster = self.roster?;
        let by_members = || {
            self.teams
                .all()
                .iter()
                .find(|it| roster.members_listed(label, it).is_some())
        };
        let team = roster
            .teams_named(label, self.teams)
            .pop()
            .or_else(by_members)?;
        Some(format!("team {}", team.name()))
    }

    /// A key that identifies the student whom an entry clearly names.
    fn student(&self, name: &str, label: &str) -> Option<String> {
        account(name).or_else(|| match self.roster {
            Some(roster) => roster.find(label).ok().map(|index| index.to_string()),
            None => Some(id_key(&self.labels.person(label).id)).filter(|id| !id.is_empty()),
        })
    }

    /// Whether these `entries` of a folder look like one student's work, and not like a class's.
    fn is_project(&self, entries: &[&Item]) -> bool {
        let is_part = |item: &Item| {
            let usual =
                regex!(r"(?i)^(?:main\.\w+|src|crates|lib|(?:cargo|lab)\.\w+|.*\.h(?:pp)?)$");
            let is_class = item.label().contains('班');
            usual.is_match(&item.path[0]) || (self.names_nobody(item.label()) && !is_class)
        };
        match entries {
            [only] if !only.is_in_folder() => Kind::of(only.name()) != Kind::Archive,
            _ => 2 * entries.iter().filter(|item| is_part(item)).count() >= entries.len(),
        }
    }

    fn names_nobody(&self, label: &str) -> bool {
        self.labels.person(label).label().is_empty()
    }
}

/// Whether one of several wrappers has a name such as `计科2401`.
fn is_like_class(name: &str) -> bool {
    let has_number = regex!(r"^[^0-9]*[0-9]{3,}(?:-[0-9]+)?$").is_match(name);
    has_number && !is_date(name) && team_number_in(name).is_none()
}

/// Whether the item is more than a loose document, such as a list of the uploads.
fn may_be_work(item: &Item) -> bool {
    item.is_in_folder() || may_hold_source(item.name())
}

fn without_first_name(item: &Item) -> Option<Item> {
    (item.path.len() > 1).then(|| Item {
        path: item.path[1..].to_vec(),
        content: item.content.clone(),
    })
}
