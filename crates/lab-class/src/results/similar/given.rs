//! The code that comes with a topic: starters, which do not count, and solutions, which may be copied.

use itertools::Itertools;
use lab_course::{Exercise, Failure, Language, TextFile};
use lab_kit::Lang;
use lab_similar::Starters;

use crate::OutsideProgram;

/// The starters in these `languages`, with their comments in English and in Chinese.
pub(super) fn starters(exercise: &Exercise, languages: &[Language]) -> Result<Starters, Failure> {
    let mut starters = Starters::default();
    for (&language, lang) in languages.iter().cartesian_product(Lang::ALL) {
        starters.add(&exercise.starter_sources(language, lang, 0)?);
    }
    Ok(starters)
}

/// The solutions that a program in one of these `languages` could be copied from.
pub(super) fn solutions(
    exercise: &Exercise,
    languages: &[Language],
) -> Result<Vec<OutsideProgram>, Failure> {
    let solution = |files: Vec<TextFile>| {
        let language = Language::of(files.first()?.path.as_ref())?;
        let source = match &files[..] {
            _ if exercise.has_holes_in(language) => format!("crates/{}/src", exercise.name()),
            [first, ..] if exercise.folder().is_some() => {
                format!("{}/{}", exercise.name(), first.path)
            }
            _ => files[0].path.clone(),
        };
        let is_wanted = languages.iter().any(|it| it.goes_with(language));
        is_wanted.then(|| OutsideProgram::new(None, source, files))
    };
    let mut all = exercise.solutions()?;
    if exercise.has_holes_in(Language::Rust) {
        // A student may copy only what fills the holes.
        all.insert(
            0,
            exercise.starter_sources(Language::Rust, Lang::En, usize::MAX)?,
        );
    }
    Ok(all.into_iter().filter_map(solution).collect())
}
