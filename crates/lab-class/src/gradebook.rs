//! The results of a class. Serialised, they are `grades.json`, which `docs/grade.md` describes.
//! A field that has been released is never changed, and a later one has a default.

use std::collections::BTreeMap;

use lab_judge::{LibraryUse, Remark, ReviewFlag, record};
use lab_kit::{Lang, Text};
use serde::{Deserialize, Serialize};

use crate::entered::{CriterionMark, ItemEntry, LineComment};
use crate::people::Platform;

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

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Team {
    pub(crate) name: String,
    /// Their handles.
    pub(crate) members: Vec<String>,
    /// Whether one member's program counts for the others. It does not if they seem to have worked
    /// separately.
    pub(crate) is_sharing: bool,
}

/// A student's account on a course platform.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PlatformAccount {
    pub(crate) platform: Platform,
    pub(crate) id: String,
    /// As the platform wrote it.
    pub(crate) name: String,
}

/// One of several programs for a topic.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Candidate {
    /// As `[rename]` takes it.
    pub(crate) path: String,
    /// The folder in the results that has its source files.
    pub(crate) folder: String,
}

/// One student's result for one topic.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Mark {
    /// Its score is the final one, after any adjustment.
    #[serde(flatten)]
    pub(crate) record: record::TopicRecord,
    /// Whether it is part of the total.
    pub(crate) counts: bool,
    pub(crate) adjustment: Option<Adjustment>,
    /// The instructor's comment, if it comes with no adjustment.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) comment: String,
    pub(crate) library_uses: Vec<LibraryUse>,
    /// Whether the program came only in late uploads.
    #[serde(default)]
    pub(crate) late: bool,
    /// The handle of the teammate who handed the program in, if this student did not.
    #[serde(default)]
    pub(crate) handed_in_by: Option<String>,
    /// The different programs between which the instructor must choose.
    #[serde(default)]
    pub(crate) candidates: Vec<Candidate>,
    /// The programs of earlier downloads that this one has replaced.
    #[serde(default)]
    pub(crate) replaced: Vec<Candidate>,
    /// The file in the results that has the failing input, if it is too long for `counterexample`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) input_file: Option<String>,
    #[serde(skip)]
    pub(crate) remarks: Vec<Remark>,
    /// Empty if no program was graded.
    #[serde(skip)]
    pub(crate) fingerprints: Vec<u64>,
}

/// What an instructor's mark has replaced, and why.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Adjustment {
    pub(crate) automatic: Option<f64>,
    pub(crate) reason: String,
    /// The points that were added to the automatic mark. `None` if the mark was replaced.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) change: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) absence: Option<String>,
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

impl Mark {
    pub(crate) fn new(record: record::TopicRecord, remarks: Vec<Remark>) -> Mark {
        Mark {
            record,
            counts: false,
            adjustment: None,
            comment: String::new(),
            library_uses: Vec::new(),
            late: false,
            handed_in_by: None,
            candidates: Vec::new(),
            replaced: Vec::new(),
            input_file: None,
            remarks,
            fingerprints: Vec::new(),
        }
    }

    /// No mark, for a `reason` that the instructor must resolve.
    pub(crate) fn blank(topic: &str, source: String, reason: String) -> Mark {
        let record = record::TopicRecord::ungraded(topic, source, &reason);
        Mark::new(record, vec![Remark::Fact(reason)])
    }

    /// Whether there is neither a program nor an instructor's mark in place of one.
    pub(crate) fn is_absent(&self) -> bool {
        self.record.verdict.is_absence() && self.adjustment.is_none()
    }

    /// Whether the instructor has replaced the automatic mark, and not only changed it.
    pub(crate) fn is_set_by_hand(&self) -> bool {
        (self.adjustment.as_ref()).is_some_and(|it| it.change.is_none())
    }

    /// Whether it appears on the student's page and in their row.
    pub(crate) fn is_shown(&self) -> bool {
        self.counts || !self.is_absent()
    }

    /// Whether the program lost its points only because it could not be tried.
    pub(crate) fn may_be_right(&self) -> bool {
        self.reason_not_tried().is_some()
    }

    fn reason_not_tried(&self) -> Option<Text> {
        self.flags().iter().find_map(|flag| match flag {
            ReviewFlag::CannotBeGraded => {
                Some(Text::new("cannot be graded automatically", "无法自动评测"))
            }
            ReviewFlag::Menu | ReviewFlag::NotUnderstood => Some(Text::new(
                "input and output not understood",
                "未能识别输入输出方式",
            )),
            _ => None,
        })
    }

    /// The result in a few words, for the student.
    pub(crate) fn label(&self, lang: Lang) -> &'static str {
        let reason = self.reason_not_tried();
        reason.map_or(self.record.verdict.label(lang), |it| it.get(lang))
    }

    pub(crate) fn flags(&self) -> &[ReviewFlag] {
        &self.record.findings.flags
    }

    pub(crate) fn flag(&mut self, flag: ReviewFlag) {
        if !self.flags().contains(&flag) {
            self.record.findings.flags.push(flag);
        }
    }
}
