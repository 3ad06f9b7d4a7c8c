//! One student's part of the gradebook.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Adjustment, Mark, Ungraded};
use crate::entered::{CriterionMark, ItemEntry, LineComment};
use crate::people::Platform;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Student {
    pub(crate) id: String,
    pub(crate) name: String,
    /// Names the student's page and folders.
    pub(crate) handle: String,
    /// Empty if nothing was handed in.
    pub(crate) source: String,
    /// Whether anything came late that had not also come on time.
    pub(crate) late: bool,
    #[serde(default)]
    pub(crate) class: Option<String>,
    /// A name that no other team has.
    #[serde(default)]
    pub(crate) team: Option<String>,
    #[serde(default)]
    pub(crate) account: Option<PlatformAccount>,
    /// The total. `None` while anything that could change it has no mark.
    pub(crate) score: Option<f64>,
    pub(crate) max: f64,
    pub(crate) band: Option<String>,
    pub(crate) adjustment: Option<Adjustment>,
    /// The weighted mean of the topics that count.
    pub(crate) programs: Option<f64>,
    /// The number of required topics that were not handed in.
    pub(crate) topics_lacking: usize,
    pub(crate) manual: Vec<ManualMark>,
    pub(crate) comment: String,
    /// A word such as 缺考, which stands in place of the total.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) absence: Option<String>,
    /// The points that were taken off the total for lateness. 0 if the penalty was waived.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) late_penalty: Option<f64>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) instructor_comment: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) line_comments: Vec<LineComment>,
    /// What the instructor wrote for each item, with its history.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) entries: BTreeMap<String, ItemEntry>,
    /// Doubts about this student's marks, for the instructor.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) warnings: Vec<String>,
    /// Paths within the results' folder.
    pub(crate) reports: Vec<String>,
    pub(crate) topics: Vec<Mark>,
    /// The topics that the roster gives.
    #[serde(skip)]
    pub(crate) chosen: Vec<String>,
    #[serde(skip)]
    pub(crate) ungraded: Vec<Ungraded>,
}

/// A student's account on a course platform.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PlatformAccount {
    pub(crate) platform: Platform,
    pub(crate) id: String,
    /// As the platform wrote it.
    pub(crate) name: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ManualMark {
    pub(crate) item: String,
    /// In percent of the total.
    pub(crate) weight: f64,
    pub(crate) score: Option<f64>,
    pub(crate) reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) absence: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) criteria: Vec<CriterionMark>,
}

impl Student {
    pub(crate) fn has_handed_in(&self) -> bool {
        !self.source.is_empty()
    }

    /// Whether both are in one team.
    pub(crate) fn is_teammate_of(&self, other: &Student) -> bool {
        self.team.is_some() && self.team == other.team
    }

    /// Whether the total is known, or is an absence.
    pub(crate) fn is_settled(&self) -> bool {
        self.score.is_some() || self.absence.is_some()
    }

    /// The total as it would be without an adjustment of the total itself.
    pub(crate) fn computed_total(&self) -> Option<f64> {
        (self.adjustment.as_ref()).map_or(self.score, |it| it.automatic)
    }

    /// Whether the instructor has entered the total itself, or an absence.
    pub(crate) fn has_total_by_hand(&self) -> bool {
        let is_replaced = (self.adjustment.as_ref()).is_some_and(|it| it.change.is_none());
        is_replaced || self.absence.is_some()
    }

    /// The mark that is blank because of `ungraded`, if that is a program for a known topic.
    pub(crate) fn mark_for(&self, ungraded: &Ungraded) -> Option<&Mark> {
        self.topics.iter().find(|mark| match &ungraded.team_topic {
            Some(topic) => mark.record.topic == *topic,
            None => mark.record.source.as_ref() == Some(&ungraded.source),
        })
    }

    /// Whether `topic` may count for this student.
    pub(crate) fn may_choose(&self, topic: &str) -> bool {
        self.chosen.is_empty() || self.chosen.iter().any(|chosen| chosen == topic)
    }
}
