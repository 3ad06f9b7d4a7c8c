//! Source files as numbered lines, with the findings and the instructor's comments at their lines.

use lab_course::TextFile;
use lab_kit::visible;
use serde::Serialize;

use crate::gradebook::{Mark, Student};

#[derive(Debug, Serialize)]
pub(super) struct Listing {
    name: String,
    lines: Vec<Line>,
}

#[derive(Debug, Serialize)]
struct Line {
    code: String,
    comments: Vec<String>,
    has_finding: bool,
}

/// A student's program for one topic.
#[derive(Debug, Serialize)]
pub(super) struct Program<'a> {
    files: Vec<Listing>,
    has_comments: bool,
    /// The code and the text of each comment whose line the student has changed since.
    earlier_comments: Vec<(&'a str, &'a str)>,
}

impl Listing {
    pub(super) fn new(file: &TextFile) -> Listing {
        let line = |code: &str| Line {
            code: code.replace('\t', "    ").chars().map(visible).collect(),
            comments: Vec::new(),
            has_finding: false,
        };
        Listing {
            name: file.path.clone(),
            lines: file.text.lines().map(line).collect(),
        }
    }

    /// The line with this `number`, counted from 1.
    fn line(&mut self, number: usize) -> Option<&mut Line> {
        self.lines.get_mut(number.checked_sub(1)?)
    }
}

impl<'a> Program<'a> {
    pub(super) fn new(student: &'a Student, mark: &Mark, sources: &[TextFile]) -> Program<'a> {
        let mut program = Program {
            files: sources.iter().map(Listing::new).collect(),
            has_comments: false,
            earlier_comments: Vec::new(),
        };
        let file_at = |name: &str| sources.iter().position(|it| it.path == name);
        for finding in &mark.record.findings.findings {
            if let Some(at) = finding.file.as_deref().and_then(file_at)
                && let Some(line) = finding.line.and_then(|it| program.files[at].line(it))
            {
                line.has_finding = true;
            }
        }
        let comments = student.line_comments.iter();
        for comment in comments.filter(|it| it.topic == mark.record.topic) {
            program.has_comments = true;
            if let Some(at) = file_at(&comment.file)
                && let Some(number) = comment.line_in(&sources[at].text)
                && let Some(line) = program.files[at].line(number)
            {
                line.comments.push(comment.text.clone());
            } else {
                program
                    .earlier_comments
                    .push((&comment.code, &comment.text));
            }
        }
        program
    }
}
