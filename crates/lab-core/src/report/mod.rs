//! Runs the programs whose output goes into a report.

mod archive;
mod instructor;
mod own_program;
mod reference;
mod student;

use lab_course::Failure;
use lab_judge::{Attempt, Built, Question, Verdict};

pub use archive::OpenArchive;
pub use reference::reference_subjects;
pub use student::{
    StudentSubjects, add_reference_figures, leave_out_secrets, leave_out_unstarted,
    student_subjects,
};

/// Runs a program on each of the `questions`.
fn attempts(
    built: &Built,
    questions: impl Iterator<Item = Question>,
) -> Result<Vec<Attempt>, Failure> {
    let mut runs: Vec<Attempt> = Vec::new();
    for question in questions {
        let time_outs = runs
            .iter()
            .filter(|run| run.verdict == Verdict::TimeLimit)
            .count();
        runs.push(Attempt::make(built, question, time_outs)?);
    }
    Ok(runs)
}
