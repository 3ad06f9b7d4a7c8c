//! Opens the results of an earlier `grade` again, together with the request that made them.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, iter};

use itertools::Itertools;
use lab_class::{Gradebook, ResultsFolder};
use lab_course::{CourseSettings, Failure, Topics, disk};
use lab_kit::{Lang, text};
use serde::{Deserialize, Serialize};

use super::ClassRequest;
use crate::paths::{from_here, is_same, whole_path};
use crate::{Installation, ProblemSources};

const FILE: &str = ".cardlab-request.json";

/// What `grade` was asked to do. Each path starts at the results folder, so that a course's
/// folder can be moved as a whole.
#[derive(Serialize, Deserialize)]
struct SavedRequest {
    downloads: Vec<String>,
    late_downloads: Vec<String>,
    course_file: Option<String>,
    roster: Option<String>,
    #[serde(default)]
    earlier: Vec<String>,
    /// The problems that are not in the course's own folder.
    problems: Vec<String>,
    topics: Vec<String>,
    seed: u64,
    is_confined: bool,
    lang: String,
}

/// Saved results, ready for more marks.
#[derive(Debug)]
pub struct Reopened {
    /// Grades the class again as it was graded last, with the course's settings as they are now.
    pub request: ClassRequest,
    /// Everyone's marks.
    pub gradebook: Gradebook,
}

/// Opens the results in `out`, and adds the problems that they were graded on to `cardlab`.
pub fn reopen(cardlab: &mut Installation, out: &Path) -> Result<Reopened, Failure> {
    let Reopened {
        request,
        mut gradebook,
    } = as_saved(cardlab, out)?;
    let adjustments = request.load_adjustments(&gradebook, &cardlab.exercises())?;
    gradebook.apply(&adjustments, &request.course, request.lang);
    Ok(Reopened { request, gradebook })
}

/// Like [`reopen`], but without the marks that have been entered since the results were written.
pub(super) fn as_saved(cardlab: &mut Installation, out: &Path) -> Result<Reopened, Failure> {
    let gradebook = Gradebook::read(out)?.with_details(out)?;
    let request = SavedRequest::read(out)?.into_request(cardlab, out)?;
    Ok(Reopened { request, gradebook })
}

/// Whether the results in `out` record how they were made, and still have their `course.toml`.
pub(super) fn can_reopen(out: &Path) -> bool {
    SavedRequest::read(out).is_ok_and(|saved| {
        (saved.course_file).is_none_or(|file| whole_path(&out.join(file)).is_file())
    })
}

/// Writes the gradebook's files and pages again with the marks as they are now, and grades nothing.
/// Returns the backups of files that someone had changed.
pub(super) fn publish(cardlab: &Installation, out: &Path) -> Result<Vec<PathBuf>, Failure> {
    // The lock comes first, or these results could replace newer ones from a `grade` that just ended.
    let folder = ResultsFolder::open(out)?.keeping_other_results();
    let mut cardlab = cardlab.clone();
    let Reopened { request, gradebook } = reopen(&mut cardlab, out)?;
    gradebook.save(folder, &request.course, &cardlab.problems, request.lang)
}

/// A warning for each download of the last run that `request` lacks, or no longer calls late.
pub(super) fn downloads_left_out(request: &ClassRequest) -> Vec<Failure> {
    let Ok(last) = SavedRequest::read(&request.out) else {
        return Vec::new();
    };
    let path = |stored: &String| resolved(stored, &request.out);
    let is_among = |path: &Path, given: &[PathBuf]| given.iter().any(|it| is_same(it, path));
    let on_time = last.downloads.iter().map(path);
    let on_time = on_time.filter(|it| !is_among(it, &request.downloads));
    let missing = on_time.chain(last.late_downloads.iter().map(path));
    // One that has been deleted or renamed was probably replaced on purpose.
    let missing = missing.filter(|it| it.exists() && !is_among(it, &request.late_downloads));
    let warning = |path: PathBuf| {
        let path = path.display();
        Failure::from(text!(
            "the last run had {path}, which is now left out or no longer marked as late. Name every download, and every --late, each time",
            "上次批改用到了 {path}，这次却没有写上，或没有再注明迟交。每次都须写全各批作业和 --late",
        ))
    };
    missing.map(warning).collect()
}

/// Adds the `request` to the results, for [`reopen`].
pub(super) fn save_request(
    cardlab: &Installation,
    request: &ClassRequest,
    folder: &ResultsFolder,
) -> Result<(), Failure> {
    let stored = |path: &PathBuf| relative(path, &request.out);
    let course = &request.course;
    let own_folder = (request.course_file.as_ref()).map(|it| it.with_file_name(Topics::FOLDER));
    let is_elsewhere = |path: &&PathBuf| path.parent() != own_folder.as_deref();
    let problems = cardlab.problem_paths.iter().filter(is_elsewhere);
    let saved = SavedRequest {
        downloads: request.downloads.iter().map(stored).collect(),
        late_downloads: request.late_downloads.iter().map(stored).collect(),
        course_file: request.course_file.as_ref().map(stored),
        roster: course.roster.as_ref().map(stored),
        earlier: course.earlier.iter().map(stored).collect(),
        problems: problems.map(stored).unique().collect(),
        topics: course.topics.iter().map(|(name, _)| name.clone()).collect(),
        seed: course.seed,
        is_confined: request.is_confined,
        lang: request.lang.code().to_owned(),
    };
    folder.write(FILE, |file| {
        serde_json::to_writer_pretty(&mut *file, &saved)?;
        writeln!(file)
    })
}

impl SavedRequest {
    fn read(out: &Path) -> Result<SavedRequest, Failure> {
        let json = fs::read(out.join(FILE)).unwrap_or_default();
        serde_json::from_slice(&json).map_err(|_| Gradebook::outdated(out))
    }

    fn into_request(self, cardlab: &mut Installation, out: &Path) -> Result<ClassRequest, Failure> {
        let path = |stored: &String| resolved(stored, out);
        let lang = Lang::ALL.into_iter().find(|it| it.code() == self.lang);
        let lang = lang.ok_or_else(|| Gradebook::outdated(out))?;
        let course_file = self.course_file.as_ref().map(path);
        let whole = |stored: &String| whole_path(&out.join(stored)).display().to_string();
        let problems = self.problems.iter().map(whole).collect_vec();
        cardlab.add_problems(&ProblemSources {
            course_file: course_file.as_deref(),
            path: None,
            topics: problems.iter().map(String::as_str).collect(),
            is_unconfined: !self.is_confined,
        })?;

        let mut course = match &course_file {
            Some(file) => CourseSettings::load(file, &cardlab.exercises(), lang)?,
            None => CourseSettings::usual(lang),
        };
        course.seed = self.seed;
        course.roster = self.roster.as_ref().map(path);
        course.earlier = self.earlier.iter().map(path).collect();
        course.choose_topics(&self.topics);
        Ok(ClassRequest {
            downloads: self.downloads.iter().map(path).collect(),
            late_downloads: self.late_downloads.iter().map(path).collect(),
            course,
            course_file,
            out: out.to_owned(),
            is_confined: self.is_confined,
            lang,
        })
    }
}

/// The opposite of [`relative`]: the way from the working folder to a path that was `stored`.
fn resolved(stored: &str, start: &Path) -> PathBuf {
    from_here(&whole_path(&start.join(stored)))
}

/// The way from the folder `start` to `path`, or the absolute path if it is on another drive.
fn relative(path: &Path, start: &Path) -> String {
    let (path, start) = (whole_path(path), whole_path(start));
    for (levels, ancestor) in start.ancestors().enumerate() {
        if let Ok(rest) = path.strip_prefix(ancestor) {
            let up: PathBuf = iter::repeat_n("..", levels).collect();
            return disk::with_slashes(&up.join(rest));
        }
    }
    path.display().to_string()
}
