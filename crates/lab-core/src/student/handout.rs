//! Gives a student's folder the public part of the instructor's own problems, and the files
//! that the course's report needs.

use std::path::Path;

use lab_course::{CourseSettings, Failure, ReportRules, Topics, disk};
use lab_judge::{Exam, Problem};
use lab_office::{Kind, Package};

/// A problem whose public part has just been handed out.
#[derive(Debug)]
pub struct HandedOut {
    /// Its name.
    pub name: String,
    /// How many of its cases are public.
    pub public_cases: usize,
    /// Whether its checker is among the files.
    pub has_checker: bool,
    /// What is probably wrong with it.
    pub doubts: Vec<Failure>,
}

/// Writes the public part of each of these `problems` that the folder at `root` lacks. Nothing is
/// written if one of them has a fault.
pub(super) fn hand_out(
    root: &Path,
    problems: Vec<Problem>,
    course: &CourseSettings,
) -> Result<Vec<HandedOut>, Failure> {
    let mut ready = Vec::new();
    for problem in problems {
        let exercise = problem.exercise.clone();
        let home = root.join(Topics::FOLDER).join(exercise.name());
        if home.exists() || exercise.folder().or(exercise.extra_cases()).is_none() {
            continue;
        }
        let exam = Exam::new(problem, course.seed, course.presentation_credit)?;
        let answers = exam.public_questions().map(|it| (&*it.name, &*it.expected));
        let files = exercise.handout(&answers.collect())?;
        let doubts = exam.doubts()?;
        let summary = exercise.folder().map(|folder| HandedOut {
            name: exercise.name().to_owned(),
            public_cases: exam.public_questions().count(),
            has_checker: folder.public_checker().is_some(),
            doubts,
        });
        ready.extend((!files.is_empty()).then_some((home, files, summary)));
    }
    let mut all = Vec::new();
    for (home, files, summary) in ready {
        disk::write_folder(&home, &files)?;
        all.extend(summary);
    }
    Ok(all)
}

/// The course's template and logo, by their names in a student's folder. A `.doc` is converted
/// here, so that no student needs LibreOffice.
pub(super) fn report_files(rules: &ReportRules) -> Result<Vec<(String, Vec<u8>)>, Failure> {
    const MOST_LOGO_MIB: u64 = 20;
    let mut files = Vec::new();
    if let Some(path) = &rules.template {
        let bytes = Package::open(path, Kind::Word)?.to_bytes();
        files.push((ReportRules::HANDED_OUT_TEMPLATE.to_owned(), bytes));
    }
    if let Some(path) = &rules.logo {
        let bytes = disk::read_at_most(path, MOST_LOGO_MIB)?;
        files.push((ReportRules::handed_out_logo(path), bytes));
    }
    Ok(files)
}
