//! Grades a whole class, or a single student for an online autograder.

mod archive;
mod brief;
mod current;
mod fill;
mod marking;
mod saved;
mod sheets;

use std::path::{Path, PathBuf};
use std::{env, fs};

use itertools::Itertools;
use lab_class::{
    Adjustments, Class, Decisions, Gradebook, Grader, OutsideProgram, ResultsFolder, Students,
};
use lab_course::disk::{self, cannot_read};
use lab_course::{CourseSettings, Exercise, Failure};
use lab_judge::{BuildSettings, Builder};
use lab_kit::{Lang, text};

use crate::paths::{is_same, whole_path};
use crate::{Installation, OnProgress, Progress};

pub use archive::{ArchiveRequest, Archived, archive};
pub use brief::{BriefRequest, BriefResults, brief};
pub use current::CurrentMarks;
pub use fill::{FillOutcome, FillRequest, fill};
pub use marking::{CurrentResults, Marking, Status};
pub use saved::{Reopened, reopen};

/// What to grade, and how.
#[derive(Debug)]
pub struct ClassRequest {
    /// The zips or folders that hold the hand-ins.
    pub downloads: Vec<PathBuf>,
    /// Further downloads, whose hand-ins count as late.
    pub late_downloads: Vec<PathBuf>,
    /// The instructor's choices.
    pub course: CourseSettings,
    /// The file that `course` was read from, if any.
    pub course_file: Option<PathBuf>,
    /// The folder for the results.
    pub out: PathBuf,
    /// Whether the students' programs are confined.
    pub is_confined: bool,
    /// The language of every page and comment.
    pub lang: Lang,
}

/// The outcome of grading a class.
#[derive(Debug)]
pub struct ClassResults {
    /// Everyone's marks, as they were saved.
    pub gradebook: Gradebook,
    /// The number of programs that had no result from an earlier run.
    pub graded_anew: usize,
    /// Backups of the result files that someone had edited by hand.
    pub backups: Vec<PathBuf>,
}

impl ClassRequest {
    /// The file that holds the manual marks.
    pub fn adjustments(&self) -> PathBuf {
        let usual = || self.out.join(Adjustments::FILE);
        self.course.adjustments.clone().unwrap_or_else(usual)
    }

    /// Reads the marks that were given by hand to the `students` of a class or a gradebook.
    pub fn load_adjustments(
        &self,
        students: impl Into<Students>,
        exercises: &[Exercise],
    ) -> Result<Adjustments, Failure> {
        let (sheet, students) = (self.adjustments(), students.into());
        let mut adjustments =
            Adjustments::load(&sheet, &self.out, students, &self.course, exercises)?;
        for stray in self.stray_adjustments() {
            adjustments.warn_of(&stray);
        }
        Ok(adjustments)
    }

    /// With this year among them, every student would be reported as a copy of themselves.
    fn check_earlier_years(&self) -> Result<(), Failure> {
        let downloads = self.downloads.iter().chain(&self.late_downloads);
        let this_year = downloads.chain([&self.out]).map(|it| whole_path(it));
        for (own, earlier) in this_year.cartesian_product(&self.course.earlier) {
            if own.starts_with(whole_path(earlier)) {
                let earlier = earlier.display();
                return Err(Failure::from(text!(
                    "{earlier} is given as an earlier year, but has this year's hand-ins or results in it",
                    "{earlier} 被指定为往届作业，但本届的作业或成绩也在其中",
                )));
            }
        }
        Ok(())
    }

    /// The instructor's own files. They are not hand-ins, and no program may read them.
    fn own_files(&self) -> Vec<PathBuf> {
        let named = self.course_file.iter().chain(&self.course.roster).cloned();
        named
            .chain(self.course.deal.clone())
            .chain([self.adjustments(), self.out.clone()])
            .chain(self.course.earlier.iter().cloned())
            .collect()
    }

    /// Adjustment files in the wrong place or format. Someone may have filled them in, but they
    /// will not be read.
    fn stray_adjustments(&self) -> impl Iterator<Item = PathBuf> {
        let (usual, read) = (Path::new(Adjustments::FILE), self.adjustments());
        let beside_course = self.course_file.iter().map(|it| it.with_file_name(usual));
        let mut places = vec![
            usual.to_owned(),
            self.out.join(usual),
            read.with_extension("xlsx"),
        ];
        places.extend(beside_course);
        let places = places.into_iter().unique();
        places.filter(move |path| path.exists() && !is_same(path, &read))
    }
}

/// Grades the class on rayon's threads, and saves the results.
pub fn grade(
    cardlab: &Installation,
    request: &ClassRequest,
    on_progress: OnProgress,
) -> Result<ClassResults, Failure> {
    let lang = request.lang;
    let downloads = &[&request.downloads[..], &request.late_downloads].concat();
    if downloads.iter().any(|it| is_same(it, &request.out)) {
        return Err(Failure::from(text!(
            "the results need a folder of their own; name another with --out",
            "成绩不能与作业放在同一个文件夹中，请用 --out 另选一个",
        )));
    }
    request.check_earlier_years()?;
    // The instructor's files are read first, so that a mistake in one is reported at once.
    let (exercises, own_files) = (&cardlab.exercises(), request.own_files());
    let own_files = [own_files, cardlab.problem_paths.clone()].concat();
    let roster = brief::load_roster(&request.course, exercises)?;
    let gather = |course| Class::gather(downloads, &own_files, roster.as_ref(), course, exercises);
    let decisions = Decisions::read(&request.out, || gather(&request.course))?;
    let mut course = request.course.clone();
    course.rename.extend(decisions.in_force.clone());
    let course = &course;
    let mut class = gather(course)?;
    class.count_as_late_from(request.downloads.len());
    let mut adjustments = request.load_adjustments(&class, exercises)?;
    let earlier = OutsideProgram::of_earlier_years(course, exercises, request.is_confined)?;
    let folder = ResultsFolder::open(&request.out)?;
    adjustments.start_sheet(lang)?;
    decisions.note(&mut class, &folder)?;
    for doubt in saved::downloads_left_out(request) {
        on_progress(Progress::Doubt(&doubt));
    }

    let mut settings = BuildSettings {
        is_confined: request.is_confined,
        findings: cardlab.finding_rules(Some(course)),
        ..cardlab.build_settings(course.limits)
    };
    settings
        .hidden
        .extend([own_files, downloads.clone()].concat());
    let grader = Grader {
        draw: lab_report::views_as_svg,
        course,
        exercises,
        exams: &cardlab.lazy_exams(course)?,
        builder: &Builder::new(settings),
        build_id: build_id()?,
        lang,
    };
    for exam in grader.exams {
        exam.doubts()?
            .iter()
            .for_each(|doubt| on_progress(Progress::Doubt(doubt)));
    }
    on_progress(Progress::ClassStarted(class.size()));
    let tick = || on_progress(Progress::StudentGraded);
    let (mut gradebook, graded_anew) = grader.grade(&class, &adjustments, &folder, &tick)?;
    gradebook.find_similar(&folder, &grader, &earlier)?;
    // The instructor may have gone on marking meanwhile.
    if adjustments.refresh()? {
        gradebook.apply(&adjustments, course, lang);
    }
    saved::save_request(cardlab, request, &folder)?;
    Ok(ClassResults {
        backups: gradebook.save(folder, course, &cardlab.problems, lang)?,
        gradebook,
        graded_anew,
    })
}

/// Grades the one hand-in in `folder` as [`grade`] would, and saves nothing.
pub fn grade_one(
    cardlab: &Installation,
    folder: &Path,
    (course, course_file): (&CourseSettings, &Path),
    lang: Lang,
) -> Result<Gradebook, Failure> {
    let exercises = &cardlab.exercises();
    let class = Class::of_one(folder, course, exercises)?;
    let scratch = disk::scratch()?;
    let no_file = scratch.path().join(Adjustments::FILE);
    let adjustments =
        Adjustments::load(&no_file, scratch.path(), (&class).into(), course, exercises)?;
    let mut settings = cardlab.build_settings(course.limits);
    settings.findings = cardlab.finding_rules(Some(course));
    settings.hidden.push(course_file.to_owned());
    let grader = Grader {
        draw: lab_report::views_as_svg,
        course,
        exercises,
        exams: &cardlab.lazy_exams(course)?,
        builder: &Builder::new(settings),
        // The cache is deleted with the scratch folder, so any id will do.
        build_id: 0,
        lang,
    };
    let results = ResultsFolder::open(scratch.path())?;
    Ok(grader.grade(&class, &adjustments, &results, &|| ())?.0)
}

/// A checksum of this executable. It contains the marking rules, so a cached result is valid only
/// for the same executable.
fn build_id() -> Result<u32, Failure> {
    let bytes = env::current_exe().and_then(fs::read);
    let bytes = bytes.map_err(|error| cannot_read("cardlab".as_ref(), error))?;
    Ok(crc32fast::hash(&bytes))
}
