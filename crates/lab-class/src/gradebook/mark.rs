//! A student's mark for one topic.

use lab_judge::{LibraryUse, Remark, ReviewFlag, record};
use lab_kit::{Lang, Text};
use serde::{Deserialize, Serialize};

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

/// One of several programs for a topic.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Candidate {
    /// As `[rename]` takes it.
    pub(crate) path: String,
    /// The folder in the results that has its source files.
    pub(crate) folder: String,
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
