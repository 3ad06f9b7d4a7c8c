//! Recordings: the keys with which a student has used their own program, kept for the report.

mod data_files;
mod file;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use lab_course::{DataFiles, Failure, Language, disk};
use lab_judge::{Graded, Keys, Session, Stop, Terminal};
use lab_kit::{Lang, text};

use super::{Check, StudentFolder, TopicWork};
use crate::OnProgress;
use crate::paths::{is_same, tidied};

pub(crate) use data_files::data_files;
pub(crate) use file::{MOST_RECORDINGS, Recording, recordings_in};

/// A recording that is being made.
///
/// The program is run again from its start for each line, so the student sees exactly what the
/// report will show, and the program never changes their files.
#[derive(Debug)]
pub struct Recorder<'a> {
    folder: &'a StudentFolder,
    /// The folder of this program's recordings.
    place: PathBuf,
    terminal: Terminal,
    files: DataFiles,
    keys: Keys,
    /// The run on all the keys so far.
    pub session: Session,
}

/// Where a recording has been saved.
#[derive(Debug)]
pub struct Recorded {
    /// Its file.
    pub path: PathBuf,
    /// The backup of an earlier recording that had the same title.
    pub backup: Option<PathBuf>,
}

impl<'a> Check<'a> {
    /// Builds the program of `work` and runs it until it first waits. If it cannot be built, returns
    /// the reason as a result of grading.
    pub fn record(
        &self,
        folder: &'a StudentFolder,
        work: &TopicWork,
        on_progress: OnProgress,
    ) -> Result<Result<Recorder<'a>, Box<Graded>>, Failure> {
        let Some(source) = work.source.as_ref().filter(|_| work.is_started()) else {
            let why = text!(
                "there is nothing to record yet; write the program first",
                "程序还没有写，没有可以录制的内容",
            );
            let why = work.trouble.clone().unwrap_or(why.into());
            return Err(why.in_file(work.name()));
        };
        self.announce([work], on_progress);
        let example = self.exam(work).ok().map(|exam| exam.example());
        let built = match self
            .builder
            .build(source, example.map_or("", |it| &it.input))
        {
            Ok(built) => built,
            Err(unbuilt) => {
                return Ok(Err(Box::new(Graded {
                    topic: work.name().to_owned(),
                    source: None,
                    outcome: unbuilt.into(),
                })));
            }
        };
        let terminal = self.builder.terminal(source, &built)?;
        let terminal =
            terminal.ok_or_else(|| cannot_record(built.language).in_file(work.name()))?;
        let files = data_files(work, example.map(|it| &it.files));
        let now = SystemTime::now().duration_since(UNIX_EPOCH);
        let keys = Keys {
            time: now.map_or(0, |it| it.as_secs() as u32),
            is_play: source.has_own_play(),
            ..Keys::default()
        };
        Ok(Ok(Recorder {
            folder,
            place: recordings_folder(work, &folder.root),
            session: terminal.play(&keys, &files)?,
            terminal,
            files,
            keys,
        }))
    }
}

pub(crate) fn cannot_record(language: Language) -> Failure {
    match language {
        Language::Rust => text!(
            "only a Rust program that calls `stdin()` itself can be recorded. For one that is made \
             from the starter, the report already pictures its `play`",
            "只有自己调用 stdin() 的 Rust 程序才能录制；用代码框架写的程序，报告中已有其 play 的运行画面",
        )
        .into(),
        _ => text!(
            "this program reads the keyboard in a way that cannot be recorded; put a screenshot \
             into notes.md instead",
            "这个程序读取键盘的方式无法录制，请改为在 notes.md 中插入截图",
        )
        .into(),
    }
}

impl Recorder<'_> {
    /// Types a line, or presses a key. Returns whether the program has done the same as before up
    /// to that point. If not, it depends on chance or on the clock.
    pub fn type_line(&mut self, line: &str) -> Result<bool, Failure> {
        self.keys.lines.push(line.to_owned());
        file::check_length(&self.keys)?;
        let session = self.terminal.play(&self.keys, &self.files)?;
        let is_repeatable = session.events.starts_with(&self.session.events);
        self.session = session;
        Ok(is_repeatable)
    }

    /// Ends the input, if that makes the program finish. Many programs would loop forever instead,
    /// and their recording just stops here. Returns whether the session has changed.
    pub fn end_input(&mut self) -> Result<bool, Failure> {
        let keys = Keys {
            has_end: true,
            ..self.keys.clone()
        };
        let session = self.terminal.play(&keys, &self.files)?;
        let has_finished = session.stop == Stop::Ended;
        if has_finished {
            (self.keys, self.session) = (keys, session);
        }
        Ok(has_finished)
    }

    /// Writes the keys. Without a `title`, the recording is given the first free number.
    pub fn save(&self, title: Option<&str>, lang: Lang) -> Result<Recorded, Failure> {
        let path = match title {
            Some(title) => file::path(&self.place, title),
            None => (1..)
                .map(|number| file::path(&self.place, &file::numbered_title(number, lang)))
                .find(|path| !path.exists())
                .expect("some number is free"),
        };
        let text = file::text(&self.keys, lang);
        let name = Path::new(path.file_name().unwrap_or_default());
        let earlier = fs::read(&path).ok();
        let backup = earlier.map(|bytes| self.folder.back_up(name, &bytes));
        let backup = backup.transpose()?;
        let write = || {
            fs::create_dir_all(&self.place)?;
            let draft = disk::draft(&path, text.as_bytes())?;
            draft.persist(&path).map_err(|failed| failed.error)
        };
        write().map_err(|error| disk::cannot_write(&path, error))?;
        Ok(Recorded { path, backup })
    }
}

/// Where the recordings of `work` are kept. Programs that lie side by side in the student's `root`
/// each have a folder of their own.
pub(crate) fn recordings_folder(work: &TopicWork, root: &Path) -> PathBuf {
    let home = work.home().unwrap_or(root);
    let name = match is_same(home, root) && root.join(lab_course::Lab::FILE).is_file() {
        true => format!("{}-{}", work.name(), file::FOLDER),
        false => file::FOLDER.to_owned(),
    };
    tidied(&home.join(name)).to_owned()
}
