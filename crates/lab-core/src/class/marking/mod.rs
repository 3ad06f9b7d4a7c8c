//! A class that is being marked. Each entry is saved at once. The slow work, which is writing the
//! result files and grading again, follows in [`Marking::catch_up`] and never holds up an entry.

mod background;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use itertools::Itertools;
use lab_class::{Adjustments, Entry, Gradebook, Refusal};
use lab_course::{Exercise, Failure};
use lab_kit::Lang;
use serde::Serialize;

use super::ClassRequest;
use super::saved::{Reopened, as_saved};
use crate::Installation;
use background::FileTimes;

/// The result files are written once no entry has come for this long.
const QUIET_TIME: Duration = Duration::from_secs(1);

/// The results of a class, open for marking from any number of threads.
#[derive(Debug)]
pub struct Marking {
    /// Without the course's own problems, which are read anew whenever the results are.
    cardlab: Installation,
    folder: PathBuf,
    state: Mutex<State>,
    /// When the files were changed, as far as we have read them. It is locked during slow work.
    file_times: Mutex<FileTimes>,
}

/// The marks as they are now.
#[derive(Debug)]
pub struct CurrentResults {
    /// How the class was graded.
    pub request: ClassRequest,
    /// It includes every entry.
    pub gradebook: Gradebook,
    /// Every topic.
    pub exercises: Vec<Exercise>,
    adjustments: Adjustments,
    /// Whether a decision about an upload was newer than the saved results, when they were read.
    has_new_decisions: bool,
}

/// What a page needs in order to keep in step.
#[derive(Debug, Serialize)]
pub struct Status {
    /// Changes whenever any mark may have.
    revision: u64,
    /// Changes whenever grading has ended, here or elsewhere.
    grading: u64,
    activity: Activity,
    /// Why the result files are not up to date.
    problem: Option<String>,
    /// Result files that were edited by hand, and were renamed so as not to be overwritten.
    backups: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Activity {
    Idle,
    Publishing,
    Grading,
}

#[derive(Debug)]
struct State {
    results: CurrentResults,
    revision: u64,
    grading: u64,
    activity: Activity,
    wants_grading: bool,
    /// `None` if the result files have every entry.
    publish_at: Option<Instant>,
    publishing_fault: Option<Failure>,
    /// It lasts until the class is graded again, here or by `grade`.
    grading_fault: Option<Failure>,
    backups: Vec<PathBuf>,
}

impl Marking {
    /// Opens the results that `grade` has written to `folder`.
    pub fn open(cardlab: &Installation, folder: &Path) -> Result<Marking, Failure> {
        let results = CurrentResults::read(cardlab, folder)?;
        Ok(Marking {
            cardlab: cardlab.clone(),
            folder: folder.to_owned(),
            file_times: Mutex::new(FileTimes::of(&results.request)),
            state: Mutex::new(State {
                // The last run of `mark` may have been stopped before it had done its slow work.
                wants_grading: results.has_new_decisions,
                publish_at: Some(Instant::now()),
                results,
                revision: 0,
                grading: 0,
                activity: Activity::Idle,
                publishing_fault: None,
                grading_fault: None,
                backups: Vec::new(),
            }),
        })
    }

    /// Lets `look` read the results. Entries wait until it returns.
    pub fn read<T>(&self, look: impl FnOnce(&CurrentResults) -> T) -> T {
        look(&locked(&self.state).results)
    }

    /// Saves `new`, provided that it replaces `old`. A decision about an upload has the class graded
    /// again.
    pub fn enter(&self, new: Entry, old: &Entry) -> Result<(), Refusal> {
        let is_about_upload = matches!(new, Entry::Rename { .. });
        let state = &mut *locked(&self.state);
        let results = &mut state.results;
        let outcome = results.adjustments.enter(new, old, &results.gradebook);
        // Even a refused entry may have read a change in the files.
        state.apply_marks();
        state.wants_grading |= is_about_upload && outcome.is_ok();
        outcome
    }

    /// Asks for the class to be graded again, from the same downloads.
    pub fn grade_again(&self) {
        locked(&self.state).wants_grading = true;
    }

    /// What has changed and what is going on, with any message in `lang`.
    pub fn status(&self, lang: Lang) -> Status {
        let state = locked(&self.state);
        let activity = match state.activity {
            _ if state.wants_grading => Activity::Grading,
            Activity::Idle if state.publish_at.is_some() => Activity::Publishing,
            activity => activity,
        };
        let faults = state.grading_fault.iter().chain(&state.publishing_fault);
        let problem = faults.map(|it| it.message(lang)).join("\n");
        Status {
            revision: state.revision,
            grading: state.grading,
            activity,
            problem: Some(problem).filter(|it| !it.is_empty()),
            backups: Vec::from_iter(state.backups.iter().map(|it| it.display().to_string())),
        }
    }
}

impl CurrentResults {
    fn read(cardlab: &Installation, folder: &Path) -> Result<CurrentResults, Failure> {
        let mut cardlab = cardlab.clone();
        let Reopened {
            request,
            mut gradebook,
        } = as_saved(&mut cardlab, folder)?;
        let exercises = cardlab.exercises();
        let adjustments = request.load_adjustments(&gradebook, &exercises)?;
        let saved_decisions = gradebook.decisions().clone();
        gradebook.apply(&adjustments, &request.course, request.lang);
        Ok(CurrentResults {
            has_new_decisions: *gradebook.decisions() != saved_decisions,
            request,
            gradebook,
            exercises,
            adjustments,
        })
    }
}

impl State {
    fn apply_marks(&mut self) {
        let results = &mut self.results;
        let ClassRequest { course, lang, .. } = &results.request;
        results.gradebook.apply(&results.adjustments, course, *lang);
        self.revision += 1;
        self.publish_at = Some(Instant::now() + QUIET_TIME);
    }

    fn publish_soon(&mut self) {
        self.publish_at.get_or_insert_with(Instant::now);
    }

    /// Takes in what was changed in the sheet or the journal.
    fn notice_edits(&mut self) {
        match self.results.adjustments.refresh() {
            Ok(false) => {}
            Ok(true) => self.apply_marks(),
            // Writing the files will meet the same fault, and report it until it is corrected.
            Err(_) => self.publish_soon(),
        }
    }
}

/// A panic while answering one request must not stop the marking. The marks are in the files.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
