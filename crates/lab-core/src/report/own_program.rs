//! Makes the runs that the pictures and the plot of a student's program are drawn from.

use std::path::Path;

use lab_course::{Failure, Language};
use lab_judge::{Attempt, Builder, Built, Exam, Outcome, Session, Source, Stop, Terminal};
use lab_kit::{Text, text};
use lab_report::{Attempted, OwnRun};

use crate::student::TopicWork;
use crate::student::record::{self, MOST_RECORDINGS, Recording};

/// A student's program that has compiled.
pub(super) struct OwnProgram<'a> {
    pub(super) builder: &'a Builder,
    pub(super) work: &'a TopicWork,
    pub(super) exam: &'a Exam,
    pub(super) source: &'a Source,
    pub(super) built: &'a Built,
}

impl OwnProgram<'_> {
    /// Adds the pictures of the `attempts`, the recordings and the cost to `shown`. Whatever cannot
    /// be made is left out, with a warning.
    pub(super) fn show(
        &self,
        attempts: Vec<Attempt>,
        root: &Path,
        shown: &mut Attempted,
    ) -> Result<(), Failure> {
        let recordings = record::recordings_in(&record::recordings_folder(self.work, root))?;
        if recordings.is_empty() && self.source.has_own_play() {
            let topic = self.work.name();
            let why = text!(
                "your menu is not pictured. Use it once with `cardlab record {topic}`.",
                "报告中没有菜单的运行画面。请运行“cardlab record {topic}”，把菜单操作一遍。",
            );
            self.warn(why.into(), shown);
        }
        // Java and Rust take long to compile again, and their steps are not counted.
        let is_needed = !matches!(self.built.language, Language::Java | Language::Rust)
            || !recordings.is_empty()
            || (attempts.iter()).any(|it| Session::without_prompts(it).is_none());
        let (terminal, command) = rayon::join(
            || is_needed.then(|| self.builder.terminal(self.source, self.built)),
            || self.builder.compile_command(self.source, self.built),
        );
        let terminal = terminal.transpose()?.flatten();
        shown.compile_command = command?;
        self.picture(attempts, terminal.as_ref(), shown)?;
        match &terminal {
            Some(terminal) => self.replay(recordings, terminal, shown)?,
            None if recordings.is_empty() => {}
            None => self.warn(record::cannot_record(self.built.language), shown),
        }
        self.measure(terminal.as_ref(), shown)
    }

    fn picture(
        &self,
        attempts: Vec<Attempt>,
        terminal: Option<&Terminal>,
        shown: &mut Attempted,
    ) -> Result<(), Failure> {
        for attempt in attempts {
            let retyped = terminal.map(|it| it.retype(&attempt)).transpose()?;
            let session = (retyped.flatten()).or_else(|| Session::without_prompts(&attempt));
            shown.runs.push(OwnRun { attempt, session });
        }
        if shown.runs.iter().any(|run| run.session.is_none()) {
            let why = text!(
                "some runs are shown as text, because they could not be repeated as at a terminal.",
                "有的运行过程无法按终端上的样子重现，改用文字列出输入和输出。",
            );
            self.warn(why.into(), shown);
        }
        Ok(())
    }

    fn replay(
        &self,
        recordings: Vec<Recording>,
        terminal: &Terminal,
        shown: &mut Attempted,
    ) -> Result<(), Failure> {
        if recordings.is_empty() {
            return Ok(());
        }
        if recordings.len() > MOST_RECORDINGS {
            let why = text!(
                "only the first {MOST_RECORDINGS} recordings are shown.",
                "报告中只收入前 {MOST_RECORDINGS} 段录制。",
            );
            self.warn(why.into(), shown);
        }
        let files = record::data_files(self.work, Some(&self.exam.example().files));
        for Recording { path, title, keys } in recordings.into_iter().take(MOST_RECORDINGS) {
            let session = terminal.play(&keys, &files)?;
            let unused = keys.lines.len() - session.lines_taken();
            let doubt = match session.stop {
                Stop::Failed(_) => Some(Failure::from(text!(
                    "the program fails in this recording, and its picture says so.",
                    "重放这段录制时程序出错，报告中已如实标明。",
                ))),
                _ if unused > 0 => Some(Failure::from(text!(
                    "the program now ends before the last {unused} lines; look at the picture, or \
                     record it again.",
                    "程序现在不等最后 {unused} 行输入就结束了；请检查报告中的画面，或重新录制。",
                ))),
                _ => None,
            };
            (shown.warnings).extend(doubt.map(|it| it.in_file(&path.display().to_string())));
            shown.recordings.push((title, session));
        }
        Ok(())
    }

    fn measure(&self, terminal: Option<&Terminal>, shown: &mut Attempted) -> Result<(), Failure> {
        let Outcome::Marked(marks) = &shown.graded.outcome else {
            return Ok(());
        };
        match self.exam.cost(self.built, marks, terminal)? {
            Ok(cost) => shown.cost = Some(cost),
            Err(unmeasured) => {
                let Text { en, zh } = unmeasured.reason();
                let why = text!(
                    "the plot of cost is left out, because {en}.",
                    "{zh}，报告中没有效率曲线图。"
                );
                self.warn(why.into(), shown);
            }
        }
        Ok(())
    }

    fn warn(&self, why: Failure, shown: &mut Attempted) {
        shown.warnings.push(why.in_file(self.work.name()));
    }
}
