//! One kind of matter for the instructor, with each of its cases and links to the evidence.

use lab_kit::{Lang, Text};
use serde::Serialize;

use super::pages::{feedback_path, listing_path};
use crate::Gradebook;
use crate::gradebook::{Mark, Similar, Student};

/// One kind of problem, with every occurrence of it.
#[derive(Debug, Serialize)]
pub struct Concern {
    /// The same in both languages.
    pub(crate) id: &'static str,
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
    pub(crate) links: Vec<Link>,
    /// What the marking page records when the instructor ticks it off. `None` if only a mark or a
    /// correction can settle it.
    pub(super) key: Option<String>,
    pub(crate) is_looked_at: bool,
}

/// A link to a file in the results.
#[derive(Debug, Serialize)]
pub(crate) struct Link {
    label: String,
    pub(super) path: String,
    anchor: Option<String>,
    /// The folder of sources that the file must list.
    #[serde(skip)]
    pub(super) listed_folder: Option<String>,
}

impl Concern {
    pub(super) fn new(
        id: &'static str,
        heading: Text,
        remedy: Text,
        entries: Vec<Entry>,
        lang: Lang,
    ) -> Concern {
        Concern {
            id,
            heading: heading.get(lang),
            remedy: remedy.get(lang),
            entries,
        }
    }

    /// Lets the instructor tick each entry off, since it may need no action.
    pub(super) fn only_to_look_at(mut self, gradebook: &Gradebook) -> Concern {
        for entry in &mut self.entries {
            let students = entry.students.join(", ");
            let key = [self.id, &students, &entry.subject, &entry.detail].join(" | ");
            entry.is_looked_at = gradebook.looked_at.contains(&key);
            entry.key = Some(key);
        }
        self
    }

    /// The number of entries that are still open.
    pub fn count(&self) -> usize {
        self.entries.iter().filter(|it| !it.is_looked_at).count()
    }
}

impl Entry {
    pub(super) fn new(students: &[String], subject: &str, detail: &str) -> Entry {
        Entry {
            students: students.to_vec(),
            subject: subject.to_owned(),
            detail: detail.to_owned(),
            links: Vec::new(),
            key: None,
            is_looked_at: false,
        }
    }

    pub(super) fn with_links(mut self, links: impl IntoIterator<Item = Link>) -> Entry {
        self.links.extend(links);
        self
    }
}

impl Link {
    pub(super) fn to_file(label: &str, path: &str) -> Link {
        Link {
            label: label.to_owned(),
            path: path.to_owned(),
            anchor: None,
            listed_folder: None,
        }
    }

    /// A graded program is listed on its author's feedback page.
    pub(super) fn to_program(label: &str, handle: &str, topic: &str) -> Link {
        Link::to_file(label, &feedback_path(handle)).at(format!("source-{topic}"))
    }

    /// The page that shows a `pair` side by side, if it has one.
    pub(super) fn to_pair(pair: &Similar, lang: Lang) -> Option<Link> {
        let label = lang.pick("side by side", "并排对照");
        Some(Link::to_file(label, pair.page.as_ref()?))
    }

    pub(super) fn at(mut self, anchor: String) -> Link {
        self.anchor = Some(anchor);
        self
    }

    /// Any other `folder` of sources gets a page of its own.
    pub(super) fn to_sources(label: &str, folder: &str) -> Link {
        Link {
            listed_folder: Some(folder.to_owned()),
            ..Link::to_file(label, &listing_path(folder))
        }
    }
}

impl Gradebook {
    pub(super) fn marks(&self) -> impl Iterator<Item = (&Student, &Mark)> {
        let students = self.students.iter();
        students.flat_map(|student| student.topics.iter().map(move |mark| (student, mark)))
    }

    pub(super) fn about_program(
        &self,
        (student, mark): (&Student, &Mark),
        detail: &str,
        lang: Lang,
    ) -> Entry {
        let (topic, handle) = (&mark.record.topic, &student.handle);
        let link = Link::to_program(lang.pick("source", "源程序"), handle, topic);
        Entry::new(std::slice::from_ref(handle), self.title_of(topic), detail).with_links([link])
    }
}
