//! Grading one student's programs.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use lab_course::{CourseSettings, Failure, Limits};
use lab_judge::{BuildSettings, Builder, Built, Exam, FailedHole, Graded, Outcome};
use lab_kit::{Lang, cli, text};
use rayon::prelude::*;

use crate::student::StudentFolder;
use crate::work::Work;
use crate::{Entry, FILES, places};

/// Fixed, so that the same program gets the same result each time.
pub(crate) const DEFAULT_SEED: u64 = 1;

/// What holds for every program of one `check`.
pub(crate) struct Session {
    pub(super) builder: Builder,
    pub(crate) lang: Lang,
    pub(super) seed: u64,
    /// Where a student's folder keeps the tally of hints. `None` outside such a folder.
    pub(crate) own_files: Option<PathBuf>,
    presentation_credit: f64,
}

impl Session {
    /// With the limits of the student's `folder`, if there is one.
    pub(crate) fn new(
        topics: &[Entry],
        folder: Option<&StudentFolder>,
        may_confine: bool,
        lang: Lang,
    ) -> Session {
        let course = folder.map(|folder| &folder.lab.course);
        let mut settings = BuildSettings::new(FILES, places::cache());
        settings.hidden = places::with_answers(topics);
        settings.student_folder = folder.map(|folder| folder.root.clone());
        settings.is_confined &= may_confine;
        settings.limits = course.map_or(Limits::USUAL, |course| course.limits);
        Session {
            builder: Builder::new(settings),
            lang,
            seed: DEFAULT_SEED,
            own_files: folder.map(StudentFolder::own_files),
            presentation_credit: course
                .map_or(CourseSettings::USUAL_CREDIT, |it| it.presentation_credit),
        }
    }

    pub(crate) fn grade_all(&self, all: &[Work]) -> Result<Vec<Graded>, Failure> {
        self.announce(all);
        all.par_iter().map(|work| self.grade(work)).collect()
    }

    pub(super) fn grade(&self, work: &Work) -> Result<Graded, Failure> {
        // Side by side, so that the tests add little to the wait.
        let (graded, _) = rayon::join(|| self.grade_and_keep(work), || self.failed_hole(work));
        Ok(graded?.0)
    }

    /// The marks, and the program if it compiled.
    pub(crate) fn grade_and_keep(&self, work: &Work) -> Result<(Graded, Option<Built>), Failure> {
        let outcome = match (&work.source, &work.trouble) {
            (Some(source), _) if work.is_started() => {
                return Ok(self.exam(work)?.grade_and_keep(&self.builder, source));
            }
            (Some(_), _) => Outcome::NotStarted,
            (None, Some(why)) => Outcome::Fault(why.clone()),
            (None, None) => Outcome::Missing,
        };
        let graded = Graded {
            topic: work.topic.name.to_owned(),
            source: work.source.as_ref().map(|source| source.path.clone()),
            outcome,
        };
        Ok((graded, None))
    }

    /// In a student's folder, the first hole of a Rust starter whose tests fail.
    pub(crate) fn failed_hole<'a>(&self, work: &'a Work) -> Option<&'a FailedHole> {
        let find = || {
            let source = work
                .source
                .as_ref()
                .filter(|_| self.own_files.is_some() && work.is_started())?;
            // The tests are only a help, and whatever stops them will stop the grading too.
            self.builder
                .first_failed_hole(source, &work.exercise)
                .ok()?
        };
        work.failed_hole.get_or_init(find).as_ref()
    }

    /// It is set once, however often the program is saved.
    pub(crate) fn exam<'a>(&self, work: &'a Work) -> Result<&'a Exam, Failure> {
        let set = || {
            let mut exam = work.topic.exam(&work.exercise, self.seed)?;
            exam.presentation_credit = self.presentation_credit;
            Ok(exam)
        };
        work.exam.get_or_init(set).as_ref().map_err(Failure::clone)
    }

    pub(super) fn is_confined(&self) -> bool {
        self.builder.settings().is_confined
    }

    pub(crate) fn announce<'a>(&self, all: impl IntoIterator<Item = &'a Work>) {
        let mut will_build_libraries = false;
        let started = all.into_iter().filter(|work| work.is_started());
        for source in started.filter_map(|work| work.source.as_ref()) {
            will_build_libraries |= self.builder.will_build_libraries(source);
            if io::stderr().is_terminal() {
                let path = crate::plain(&source.path.to_string_lossy());
                cli::say(text!("Checking {path} ...", "正在评测 {path} ……").get(self.lang));
            }
        }
        if will_build_libraries {
            cli::say(self.lang.pick(
                "Building the libraries for Rust programs. This is done once, and may take a minute.",
                "正在编译 Rust 程序所用的库。只需编译一次，可能要一分钟左右。",
            ));
        }
    }
}
