//! The parts of the gradebook that record what an instructor has entered.

use serde::{Deserialize, Serialize};

/// What is written for one item of one student.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct ItemEntry {
    /// As it was written, such as `17/20`. Empty if there is only a comment.
    pub(crate) mark: String,
    pub(crate) reason: String,
    /// The oldest first, and the present one last.
    pub(crate) history: Vec<Version>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Version {
    pub(crate) mark: String,
    pub(crate) reason: String,
    pub(crate) appeal: bool,
    /// When it was entered on the page. `None` if it is from the sheet.
    pub(crate) time: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct CriterionMark {
    pub(crate) name: String,
    pub(crate) max: f64,
    pub(crate) score: Option<f64>,
    pub(crate) reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) absence: Option<String>,
}

/// An instructor's comment on one line of a student's source.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineComment {
    /// The topic of the program.
    pub topic: String,
    /// The file's name within the program.
    pub file: String,
    /// The line's number, from 1, when the comment was made.
    pub line: usize,
    /// The line's text when the comment was made.
    pub code: String,
    /// The comment itself.
    pub text: String,
}

impl LineComment {
    /// The number of its line in `source`, which may be a later version of the file. `None` if the
    /// student has changed that line.
    pub fn line_in(&self, source: &str) -> Option<usize> {
        let lines = (1_usize..).zip(source.lines());
        let same = lines.filter(|(_, line)| line.trim() == self.code.trim());
        let numbers = same.map(|(number, _)| number);
        numbers.min_by_key(|number| number.abs_diff(self.line))
    }

    pub(crate) fn is_at(&self, other: &LineComment) -> bool {
        (&self.topic, &self.file, self.line, &self.code)
            == (&other.topic, &other.file, other.line, &other.code)
    }
}
