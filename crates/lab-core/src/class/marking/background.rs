//! The slow work behind marking: grading again, reading new results, and writing the result files.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};
use std::{fs, mem};

use lab_course::Failure;
use lab_kit::text;

use super::{Activity, CurrentResults, Marking, State, locked};
use crate::class::saved::{as_saved, publish};
use crate::class::{ClassRequest, grade};

/// The files may be locked for a while, by Excel or by `grade`.
const RETRY_TIME: Duration = Duration::from_secs(3);

#[derive(Debug, PartialEq)]
pub(super) struct FileTimes {
    results: Option<SystemTime>,
    course: Option<SystemTime>,
}

impl FileTimes {
    pub(super) fn of(request: &ClassRequest) -> FileTimes {
        let time_of = |path: &Path| fs::metadata(path).and_then(|it| it.modified()).ok();
        FileTimes {
            results: time_of(&request.out.join("grades.json")),
            course: request.course_file.as_deref().and_then(time_of),
        }
    }
}

impl Marking {
    /// Does the slow work that is due, and notices what other programs have changed.
    pub fn catch_up(&self) {
        self.work_until(Instant::now());
    }

    /// Does all the work that is left. Fails if the result files are still not up to date.
    pub fn finish(&self) -> Result<(), Failure> {
        self.work_until(Instant::now() + 2 * RETRY_TIME);
        let state = locked(&self.state);
        let mut faults = state.grading_fault.iter().chain(&state.publishing_fault);
        faults.next().cloned().map_or(Ok(()), Err)
    }

    fn work_until(&self, time: Instant) {
        let mut file_times = locked(&self.file_times);
        if self.begin(Activity::Grading, |it| mem::take(&mut it.wants_grading)) {
            if let Err(why) = self.grade().and_then(|()| self.reload()) {
                let mut state = locked(&self.state);
                state.grading_fault = Some(cannot_grade(why));
                state.grading += 1;
            }
            *file_times = self.file_times_now();
        }
        locked(&self.state).notice_edits();
        // More entries are likely to come, or a fault needs time to be corrected.
        if locked(&self.state).publish_at.is_none_or(|at| at <= time) {
            self.reload_if_changed(&mut file_times);
            let is_behind = |it: &mut State| it.publish_at.take().is_some();
            if self.begin(Activity::Publishing, is_behind) {
                self.publish(&mut file_times);
            }
        }
        locked(&self.state).activity = Activity::Idle;
    }

    fn file_times_now(&self) -> FileTimes {
        self.read(|results| FileTimes::of(&results.request))
    }

    /// The instructor may have run `grade`, or changed the course's settings.
    fn reload_if_changed(&self, file_times: &mut FileTimes) {
        let new_times = self.file_times_now();
        if new_times == *file_times {
            return;
        }
        let is_read = self.reload().is_ok();
        // Writing the files will meet the same fault, and report it until it is corrected.
        if !is_read || new_times.course != file_times.course {
            locked(&self.state).publish_soon();
        }
        if is_read {
            *file_times = new_times;
        }
    }

    fn publish(&self, file_times: &mut FileTimes) {
        let was_read = self.file_times_now() == *file_times;
        let outcome = publish(&self.cardlab, &self.folder);
        // What we have written ourselves need not be read again.
        if was_read && outcome.is_ok() {
            file_times.results = self.file_times_now().results;
        }
        let mut state = locked(&self.state);
        match outcome {
            Ok(backups) => {
                state.backups.extend(backups);
                state.publishing_fault = None;
            }
            Err(why) => {
                state.publish_at = Some(Instant::now() + RETRY_TIME);
                state.publishing_fault = Some(cannot_publish(why));
            }
        }
    }

    /// Takes up an `activity` if it is wanted. No status in between says that there is nothing to do.
    fn begin(&self, activity: Activity, is_wanted: impl FnOnce(&mut State) -> bool) -> bool {
        let mut state = locked(&self.state);
        let is_wanted = is_wanted(&mut state);
        if is_wanted {
            state.activity = activity;
        }
        is_wanted
    }

    fn grade(&self) -> Result<(), Failure> {
        let mut cardlab = self.cardlab.clone();
        let request = as_saved(&mut cardlab, &self.folder)?.request;
        let backups = grade(&cardlab, &request, &|_| ())?.backups;
        locked(&self.state).backups.extend(backups);
        Ok(())
    }

    fn reload(&self) -> Result<(), Failure> {
        let results = CurrentResults::read(&self.cardlab, &self.folder)?;
        let mut state = locked(&self.state);
        (state.results, state.grading_fault) = (results, None);
        state.grading += 1;
        state.revision += 1;
        // An entry may have been made while the files were being read.
        state.notice_edits();
        Ok(())
    }
}

fn cannot_grade(why: Failure) -> Failure {
    let (en, zh) = (&why.text().en, &why.text().zh);
    Failure::from(text!(
        "Your entries are saved, but the class could not be graded again: {en}\nThen choose “Grade \
         again” on the attention list.",
        "录入的内容已保存，但未能重新评测：{zh}\n解决后，请在“待处理事项”中点“重新评测”。",
    ))
}

fn cannot_publish(why: Failure) -> Failure {
    let (en, zh) = (&why.text().en, &why.text().zh);
    Failure::from(text!(
        "Your entries are saved. The result files will be updated as soon as this is solved: {en}",
        "录入的内容已保存。解决以下问题后，成绩文件会自动更新：{zh}",
    ))
}
