//! Writes a working problem's folder for an instructor to change.

use std::path::Path;

use itertools::Itertools;
use lab_course::{CourseSettings, Failure, ProblemFolder, disk};
use lab_judge::{Exam, Problem};
use lab_kit::{Lang, text};

use crate::secret_seed;

/// Writes a copy of the built-in topic `original`, or else a small example, as the new `folder`.
pub fn new_problem(folder: &Path, original: Option<&Problem>, lang: Lang) -> Result<(), Failure> {
    let shown = folder.display();
    let is_empty = folder
        .read_dir()
        .is_ok_and(|mut entries| entries.next().is_none());
    if folder.exists() && !is_empty {
        return Err(Failure::from(text!(
            "{shown} already exists, and was not changed; name a new folder",
            "{shown} 已存在，未作改动；请另选一个新文件夹",
        )));
    }
    let files = match original {
        None => ProblemFolder::example(lang),
        Some(Problem { exercise, .. }) if exercise.folder().is_some() => {
            let name = exercise.name();
            return Err(Failure::from(text!(
                "{name} is a folder already; copy it as you would any other",
                "{name} 本身就是文件夹，直接复制即可",
            )));
        }
        Some(problem) => {
            let exercise = &problem.exercise;
            let exam = Exam::new(
                problem.clone(),
                secret_seed()?,
                CourseSettings::USUAL_CREDIT,
            )?;
            // If the copy can make random cases of its own, it needs none of these.
            let cases = exam
                .questions()
                .iter()
                .filter(|it| exercise.has_own_validator() || !it.is_random());
            let inputs = cases.map(|it| (it.level, &*it.name, &*it.input));
            exercise.editable_copy(&inputs.collect_vec(), lang)?
        }
    };
    if is_empty {
        std::fs::remove_dir(folder).map_err(|error| disk::cannot_write(folder, error))?;
    }
    disk::write_folder(folder, &files)
}
