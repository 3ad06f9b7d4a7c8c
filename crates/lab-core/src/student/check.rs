//! Grading one student's programs.

use lab_course::{CourseSettings, Failure, Limits};
use lab_judge::{Builder, Built, Exam, FailedHole, Graded, Interrupt, Outcome, Source};
use lab_kit::text;
use rayon::prelude::*;

use super::{StudentFolder, TopicWork};
use crate::{Installation, OnProgress, Progress};

/// The settings shared by all the programs that one student checks.
#[derive(Debug)]
pub struct Check<'a> {
    /// The seed of the generated cases.
    pub seed: u64,
    /// The student's folder, if the programs are in one.
    pub folder: Option<&'a StudentFolder>,
    pub(crate) builder: Builder,
}

impl<'a> Check<'a> {
    /// The default seed is fixed, so that the same program gets the same result each time.
    pub const USUAL_SEED: u64 = 1;

    /// Uses the limits of the student's `folder`, if there is one.
    pub fn new(
        cardlab: &Installation,
        folder: Option<&'a StudentFolder>,
        may_confine: bool,
    ) -> Check<'a> {
        let limits = folder.map_or(Limits::USUAL, |folder| folder.lab.course.limits);
        let mut settings = cardlab.build_settings(limits);
        settings.student_folder = folder.map(|folder| folder.root.clone());
        settings.findings = cardlab.finding_rules(folder.map(|folder| &folder.lab.course));
        settings.is_confined &= may_confine;
        Check {
            seed: Check::USUAL_SEED,
            folder,
            builder: Builder::new(settings),
        }
    }

    /// Prepares to grade the same programs again and again. The returned `Interrupt` can stop any
    /// grading in progress.
    pub fn start_watching(&mut self) -> Interrupt {
        self.builder.start_watching();
        self.builder.settings().interrupt.clone()
    }

    /// Whether that has happened, so that a result may be incomplete.
    pub fn is_interrupted(&self) -> bool {
        self.builder.settings().interrupt.is_raised()
    }

    /// Whether compilers and programs are confined.
    pub fn is_confined(&self) -> bool {
        self.builder.settings().is_confined
    }

    /// Grades `all` the programs in parallel.
    pub fn grade_all(
        &self,
        all: &[TopicWork],
        on_progress: OnProgress,
    ) -> Result<Vec<Graded>, Failure> {
        self.announce(all, on_progress);
        all.par_iter().map(|work| self.grade(work)).collect()
    }

    /// Says which programs are about to be graded, and whether that will take long.
    pub fn announce<'b>(
        &self,
        all: impl IntoIterator<Item = &'b TopicWork>,
        on_progress: OnProgress,
    ) {
        let mut will_build_libraries = false;
        let started = all.into_iter().filter(|work| work.is_started());
        for source in started.filter_map(|work| work.source.as_ref()) {
            will_build_libraries |= self.builder.will_build_libraries(source);
            on_progress(Progress::Checking(&source.path));
        }
        if will_build_libraries {
            on_progress(Progress::BuildingLibraries);
        }
    }

    /// Grades one program, and looks for findings.
    pub fn grade(&self, work: &TopicWork) -> Result<Graded, Failure> {
        let (mut graded, built) = self.grade_cases(work)?;
        if let Some(built) = built {
            self.examine(work, &built, &mut graded);
        }
        Ok(graded)
    }

    /// The first step of [`Check::grade`], which gives the verdict and the program if it compiled.
    pub fn grade_cases(&self, work: &TopicWork) -> Result<(Graded, Option<Built>), Failure> {
        // Run both in parallel, so that the holes' tests add little waiting time.
        let (graded, _) = rayon::join(|| self.grade_and_keep(work), || self.failed_hole(work));
        graded
    }

    /// The second step, which adds the findings.
    pub fn examine(&self, work: &TopicWork, built: &Built, graded: &mut Graded) {
        if let (Ok(exam), Some(source)) = (self.exam(work), &work.source) {
            exam.examine(&self.builder, source, built, graded);
        }
    }

    /// For a command that shows only marks. Findings are then looked for only if they cost points.
    pub fn for_marks_only(mut self) -> Check<'a> {
        let mut settings = self.builder.settings().clone();
        settings.findings.is_on &= !settings.findings.deductions.is_empty();
        self.builder = Builder::new(settings);
        self
    }

    /// The marks, and the program if it compiled.
    pub(crate) fn grade_and_keep(
        &self,
        work: &TopicWork,
    ) -> Result<(Graded, Option<Built>), Failure> {
        let outcome = match (&work.source, &work.trouble) {
            (Some(source), _) if work.is_started() && self.has_no_cases(work) => {
                self.only_compile(source)
            }
            (Some(source), _) if work.is_started() => {
                return Ok(self.exam(work)?.grade_and_keep(&self.builder, source));
            }
            (Some(_), _) => Outcome::NotStarted,
            (None, Some(why)) => Outcome::Fault(why.clone()),
            (None, None) => Outcome::Missing,
        };
        let graded = Graded {
            topic: work.name().to_owned(),
            source: work.source.as_ref().map(|source| source.path.clone()),
            outcome,
        };
        Ok((graded, None))
    }

    /// Whether the instructor has handed out a problem and kept all its cases secret.
    fn has_no_cases(&self, work: &TopicWork) -> bool {
        let handout = work.exercise().folder().filter(|it| it.is_handout());
        handout.is_some_and(|it| it.cases().is_ok_and(|all| all.is_empty()))
    }

    fn only_compile(&self, source: &Source) -> Outcome {
        let why = text!(
            "the program compiles, but this problem has no public case to run it on",
            "程序已通过编译，但本题没有公开的测试用例可供运行",
        );
        (self.builder.build(source, "")).map_or_else(Outcome::from, |_| Outcome::Fault(why.into()))
    }

    /// In a student's folder, the first hole of a Rust starter whose tests fail.
    pub(super) fn failed_hole<'b>(&self, work: &'b TopicWork) -> Option<&'b FailedHole> {
        let find = || {
            let source = work.source.as_ref();
            let source = source.filter(|_| self.folder.is_some() && work.is_started())?;
            // The tests are only an aid. An error that stops them will also stop the grading, which
            // reports it.
            let failed = self.builder.first_failed_hole(source, work.exercise());
            failed.ok()?
        };
        work.failed_hole.get_or_init(find).as_ref()
    }

    /// The topic's cases. They are generated only once, however often the program is saved.
    pub fn exam<'b>(&self, work: &'b TopicWork) -> Result<&'b Exam, Failure> {
        let course = self.folder.map(|folder| &folder.lab.course);
        let credit = course.map_or(CourseSettings::USUAL_CREDIT, |it| it.presentation_credit);
        let set = || {
            let exam = Exam::new(work.problem.clone(), self.seed, credit)?;
            match course {
                Some(course) => exam.learning_as(course),
                None => Ok(exam),
            }
        };
        work.exam.get_or_init(set).as_ref().map_err(Failure::clone)
    }
}
