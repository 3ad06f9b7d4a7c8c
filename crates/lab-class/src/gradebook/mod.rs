//! The results of a class. Serialised, they are `grades.json`, which `docs/grade.md` describes.
//! A field that has been released is never changed, and a later one has a default.

mod mark;
mod student;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) use mark::{Adjustment, Candidate, Mark};
pub(crate) use student::{ManualMark, PlatformAccount, Student};

/// The version of the JSON, for `check` and `grade` alike.
pub(crate) const FORMAT: u32 = 1;

/// Everything that is known of a class after grading.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Gradebook {
    pub(crate) format: u32,
    pub(crate) title: String,
    pub(crate) seed: u64,
    pub(crate) confined: bool,
    /// Every student's `topics` are these, in this order.
    pub(crate) topics: Vec<TopicHeading>,
    pub(crate) unmatched: Vec<Ungraded>,
    pub(crate) copies: Vec<Copies>,
    /// By topic, and then the most similar first.
    #[serde(default)]
    pub(crate) similar: Vec<Similar>,
    /// The teams of two or more students.
    #[serde(default)]
    pub(crate) teams: Vec<Team>,
    pub(crate) students: Vec<Student>,
    /// Warnings about the instructor's own files.
    pub(crate) warnings: Vec<String>,
    /// How many of the last `warnings` are about the marks by hand, and change with them.
    #[serde(default)]
    pub(crate) mark_warnings: usize,
    /// What the instructor has looked at on the marking page.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) looked_at: Vec<String>,
    /// The marking page's decisions about uploads, in the form of `[rename]`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) renames: BTreeMap<String, String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct TopicHeading {
    pub(crate) topic: String,
    pub(crate) title: String,
    pub(crate) weight: f64,
}

/// Something that was handed in and not graded.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Ungraded {
    pub(crate) source: String,
    pub(crate) reason: String,
    /// The handle of the student it belongs to, if known.
    pub(crate) student: Option<String>,
    /// If it matches no student: the handles of those it may belong to.
    #[serde(default)]
    pub(crate) possible_students: Vec<String>,
    /// If it matches no student: its path as `[rename]` takes it.
    #[serde(default)]
    pub(crate) rename_path: Option<String>,
    /// The folder in the results that has its source files, if it has any.
    #[serde(default)]
    pub(crate) folder: Option<String>,
    /// If it matches no student: the paths in the results of its source files and reports.
    #[serde(default)]
    pub(crate) files: Vec<String>,
    /// If it is no file, but the question whether a teammate's program counts: the topic.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) team_topic: Option<String>,
    /// It names another student, so it must not appear on this student's page.
    #[serde(skip)]
    pub(crate) is_about_another: bool,
}

/// Two programs of which one may be a disguised copy of the other.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Similar {
    pub(crate) topic: String,
    /// Two handles, or one if there is a `source`.
    pub(crate) students: Vec<String>,
    /// From 0 to 1.
    pub(crate) similarity: f64,
    /// The published solution, or the program of an earlier year.
    pub(crate) source: Option<String>,
    /// The path in the results of the page that shows the two side by side.
    pub(crate) page: Option<String>,
}

/// Programs that are the same except for comments and spacing.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Copies {
    pub(crate) topic: String,
    pub(crate) is_reference: bool,
    /// Their handles.
    pub(crate) students: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Team {
    pub(crate) name: String,
    /// Their handles.
    pub(crate) members: Vec<String>,
    /// Whether one member's program counts for the others. It does not if they seem to have worked
    /// separately.
    pub(crate) is_sharing: bool,
}

impl Gradebook {
    /// The number of students, and how many of them have a total or an absence in its place.
    pub fn progress(&self) -> (usize, usize) {
        let totals = self.students.iter().filter(|student| student.is_settled());
        (self.students.len(), totals.count())
    }

    pub(crate) fn title_of<'a>(&'a self, topic: &'a str) -> &'a str {
        let heading = self.topics.iter().find(|heading| heading.topic == topic);
        heading.map_or(topic, |heading| &heading.title)
    }
}

impl Ungraded {
    /// Something of the student who has this `handle`.
    pub(crate) fn of(handle: &str, source: String, reason: String) -> Ungraded {
        Ungraded {
            source,
            reason,
            student: Some(handle.to_owned()),
            ..Ungraded::default()
        }
    }
}
