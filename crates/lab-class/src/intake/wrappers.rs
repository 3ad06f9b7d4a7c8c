//! Distinguishes folders that only wrap uploads from folders that are uploads.

use itertools::Itertools;
use lab_course::Exercise;
use lab_judge::regex;

use super::listing::{Item, by_first_name};
use super::names::{Kind, may_hold_source};
use super::uploads::account;
use crate::people::{Directory, Labels, id_key};

/// The items that were directly inside a download or one of its wrapper folders.
pub(super) struct Batch {
    /// The topic that the nearest enclosing folder or download is named for.
    pub(super) topic: Option<String>,
    pub(super) items: Vec<Item>,
}

pub(super) struct Unwrapper<'a> {
    pub(super) exercises: &'a [Exercise],
    pub(super) labels: &'a Labels,
    pub(super) roster: Option<&'a Directory>,
}

impl Unwrapper<'_> {
    /// Opens the wrappers among the `items` of a folder called `name`: the download's own, and
    /// one for each class or topic.
    pub(super) fn batches(
        &self,
        name: &str,
        items: Vec<Item>,
        outer_topic: Option<&str>,
    ) -> Vec<Batch> {
        let topic = Exercise::named_in(self.exercises, name)
            .map(Exercise::name)
            .or(outer_topic);
        let groups = by_first_name(items);
        let is_only_one = groups.values().filter(|it| may_be_work(&it[0])).count() == 1;

        let (mut uploads, mut inner_batches) = (Vec::new(), Vec::new());
        for (name, group) in groups {
            let inside = group.iter().filter_map(without_first_name).collect_vec();
            if self.is_wrapper(&name, &inside, is_only_one) {
                inner_batches.extend(self.batches(&name, inside, topic));
            } else {
                uploads.extend(group);
            }
        }
        let own = Batch {
            topic: topic.map(str::to_owned),
            items: uploads,
        };
        [own].into_iter().chain(inner_batches).collect()
    }

    /// Whether a download with this label can only be one student's upload.
    pub(super) fn is_one_students(&self, label: &str) -> bool {
        let person = self.labels.person(label);
        match self.roster {
            Some(roster) => roster.find(label).is_ok() && roster.named_clearly(label).len() == 1,
            None => !person.id.is_empty() && person.has_chinese_name(),
        }
    }

    fn is_wrapper(&self, name: &str, inside: &[Item], is_only_one: bool) -> bool {
        let entries = inside.iter().unique_by(|item| &item.path[0]).collect_vec();
        let students = entries
            .iter()
            .filter_map(|it| self.student(&it.path[0], it.label()));
        let students = students.unique().count();
        let are_most_students = 2 * students >= entries.len();
        match self.student(name, name) {
            Some(_) => is_only_one && students > 1,
            None if is_only_one => {
                students > 0 || self.names_nobody(name) || !self.is_project(&entries)
            }
            None if self.names_nobody(name) => students > 0 && are_most_students,
            None => students > 1 && are_most_students,
        }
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
