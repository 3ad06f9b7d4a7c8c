//! The newest marks of a class, from the results of any release.

use std::path::Path;

use lab_class::{Gradebook, Transcripts};
use lab_course::{CourseSettings, Failure};
use lab_forms::Vocabulary;
use lab_kit::{Lang, text};

use super::{Reopened, reopen, saved};
use crate::paths::{from_here, whole_path};
use crate::{Installation, ProblemSources};

/// What the commands that come after marking work from.
#[derive(Debug)]
pub struct CurrentMarks {
    /// Everyone's marks.
    pub class: Transcripts,
    /// The course's settings as they are now.
    pub course: CourseSettings,
    /// The language of the results.
    pub lang: Lang,
    /// Why the marks may not be the newest, or may not be what the instructor meant.
    pub warnings: Vec<Failure>,
}

impl CurrentMarks {
    /// Reads the results in `grades`, with the marks that have been entered since `grade` ran.
    ///
    /// Old results do not record their course, and are taken as they are. `course_file` gives their
    /// settings. For newer results, it gives only the settings for forms.
    pub fn read(
        cardlab: &Installation,
        grades: &Path,
        course_file: Option<&Path>,
        lang: Lang,
    ) -> Result<CurrentMarks, Failure> {
        let mut cardlab = cardlab.clone();
        let as_saved = Gradebook::read(grades)?;
        let beside = from_here(&whole_path(&grades.join("..").join(CourseSettings::FILE)));
        let or_beside = course_file.or(beside.is_file().then_some(&beside));
        if !saved::can_reopen(grades) {
            let folder = grades.display();
            let warning = text!(
                "the marks are those of {folder}/grades.json; if you have entered any since, run `grade` again first",
                "所用的是 {folder}/grades.json 中的成绩；如果之后又录入过分数，请先重新运行 grade",
            );
            return Ok(CurrentMarks {
                class: as_saved.transcripts(lang),
                course: load(&mut cardlab, or_beside, lang)?,
                lang,
                warnings: vec![warning.into()],
            });
        }
        let Reopened { request, gradebook } = reopen(&mut cardlab, grades)?;
        let (mut course, lang) = (request.course, request.lang);
        // The file may have been written only now, for a class that was graded without one.
        if course_file.is_some() || request.course_file.is_none() {
            course.fill = load(&mut cardlab, or_beside, lang)?.fill;
        }
        // `grade` has not seen the newest marks, so nobody else has given these warnings.
        let doubts = gradebook.warnings_about_marks().iter();
        let doubts = doubts.map(|doubt| Failure::from(text!("{doubt}", "{doubt}")));
        Ok(CurrentMarks {
            class: gradebook.transcripts(lang),
            course,
            lang,
            warnings: doubts.collect(),
        })
    }

    /// Writes the results again if marks have been entered since, so that each page has its newest
    /// mark. Returns a warning for each file that had to be kept as a backup.
    pub(super) fn bring_pages_up_to_date(
        &self,
        cardlab: &Installation,
        grades: &Path,
    ) -> Result<Vec<Failure>, Failure> {
        if Gradebook::read(grades)?.transcripts(self.lang).students == self.class.students {
            return Ok(Vec::new());
        }
        let backups = saved::publish(cardlab, grades)?;
        let warnings = backups.iter().map(|it| it.display()).map(|backup| {
            Failure::from(text!(
                "a result file that had been changed by hand is kept as {backup}",
                "有成绩文件曾被手工修改，已保留为 {backup}",
            ))
        });
        Ok(warnings.collect())
    }

    /// For filling in forms with these marks.
    pub fn vocabulary(&self) -> Vocabulary<'_> {
        Vocabulary {
            class: &self.class,
            course: &self.course,
            lang: self.lang,
        }
    }
}

fn load(
    cardlab: &mut Installation,
    course_file: Option<&Path>,
    lang: Lang,
) -> Result<CourseSettings, Failure> {
    let Some(path) = course_file else {
        return Ok(CourseSettings::usual(lang));
    };
    cardlab.add_problems(&ProblemSources {
        course_file,
        path: None,
        topics: Vec::new(),
        is_unconfined: false,
    })?;
    CourseSettings::load(path, &cardlab.exercises(), lang)
}
