//! The folder of results, in which nothing is ever half written and no one's work is lost.
//!
//! Files are made in a draft folder, and an [`Update`] then renames them into place.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::Failure;
use lab_course::disk::{self, cannot_write};
use lab_kit::text;
use sha2::{Digest, Sha256};

use super::read_sources;
use super::update::{Update, in_use};

const CACHE: &str = "cardlab-cache";
const LOCK: &str = ".cardlab-lock";

/// A project may come with many documents, such as a library's manuals.
const MOST_REPORTS: usize = 10;

/// Where the results keep a student's program for a topic.
pub(crate) fn source_folder(topic: &str, student: &str) -> String {
    format!("sources/{topic}/{student}")
}

/// The results folder. It is locked against other runs while this value exists.
#[derive(Debug)]
pub struct ResultsFolder {
    path: PathBuf,
    /// Whether results of the last run stay, although this run does not write them.
    keeps_other_results: bool,
    _lock: File,
}

impl ResultsFolder {
    /// The files that hold the whole class.
    pub const MAIN_FILES: [&str; 4] = ["index.html", "grades.xlsx", "grades.csv", "grades.json"];

    /// Creates the folder if necessary. Fails now if the results could not be saved later.
    pub fn open(path: &Path) -> Result<ResultsFolder, Failure> {
        let shown = path.display();
        disk::check_out_folder(path)?;
        let failed = |error| cannot_write(path, error);
        fs::create_dir_all(path).map_err(failed)?;
        let lock = File::create(path.join(LOCK)).map_err(failed)?;
        // Some network drives have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(text!(
                "another `grade` or `mark` is writing to {shown}; try again when it has finished",
                "另一个 grade 或 mark 命令正在写入 {shown}，请稍后再试"
            )
            .into());
        }
        let folder = ResultsFolder {
            path: std::path::absolute(path).map_err(failed)?,
            keeps_other_results: false,
            _lock: lock,
        };
        folder.check_main_files()?;
        if folder.work().exists() {
            fs::remove_dir_all(folder.work()).map_err(failed)?;
        }
        fs::create_dir_all(folder.draft()).map_err(failed)?;
        Ok(folder)
    }

    /// For a run that writes only some of the results again.
    pub fn keeping_other_results(mut self) -> ResultsFolder {
        self.keeps_other_results = true;
        self
    }

    pub(crate) fn cache(&self) -> PathBuf {
        self.path.join(CACHE)
    }

    /// The folder for one run's temporary files. If a run is interrupted, the next run clears it.
    pub(crate) fn work(&self) -> PathBuf {
        self.cache().join("work")
    }

    fn draft(&self) -> PathBuf {
        self.work().join("draft")
    }

    /// Where this run finds the result `name`, if grading has made it.
    pub(super) fn graded(&self, name: &str) -> PathBuf {
        match self.keeps_other_results {
            true => self.path.join(name),
            false => self.draft().join(name),
        }
    }

    /// Writes the draft of the file `name`.
    pub fn write(
        &self,
        name: &str,
        fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let path = self.draft().join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            let mut file = BufWriter::new(File::create(&path)?);
            fill(&mut file)?;
            file.flush()?;
            if Self::MAIN_FILES.contains(&name) {
                file.get_ref().sync_all()?;
            }
            io::Result::Ok(())
        };
        write().map_err(|error| cannot_write(&path, error))
    }

    /// Adds a student's `files`, each a name and a text, to the tree of sources.
    pub(crate) fn keep_source<'a>(
        &self,
        topic: &str,
        student: &str,
        mut files: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Result<(), Failure> {
        let folder = source_folder(topic, student);
        files.try_for_each(|(name, text)| {
            self.write(&format!("{folder}/{name}"), |file| {
                file.write_all(text.as_bytes())
            })
        })
    }

    /// Gives a `teammate` a copy of what is kept of the `author`'s program.
    pub(crate) fn copy_source(
        &self,
        topic: &str,
        author: &str,
        teammate: &str,
    ) -> Result<(), Failure> {
        let files = read_sources(&self.draft().join(source_folder(topic, author)));
        self.keep_source(
            topic,
            teammate,
            files.iter().map(|it| (&*it.path, &*it.text)),
        )
    }

    /// Removes a student's program from the tree of sources, if it is there.
    pub(crate) fn forget_source(&self, topic: &str, student: &str) -> Result<(), Failure> {
        let path = self.draft().join(source_folder(topic, student));
        match fs::remove_dir_all(&path) {
            Err(error) if path.exists() => Err(cannot_write(&path, error)),
            _ => Ok(()),
        }
    }

    /// Adds a failing input, and returns its path. Students who fail on one input share its file.
    pub(crate) fn keep_input(&self, input: &str) -> Result<String, Failure> {
        let digest = Sha256::digest(input);
        let name = format!("inputs/{:02x}.txt", digest.iter().take(8).format(""));
        self.write(&name, |file| file.write_all(input.as_bytes()))?;
        Ok(name)
    }

    /// Moves a student's reports into the draft, and returns their paths in the folder.
    pub(crate) fn keep_reports(
        &self,
        student: &str,
        reports: &[PathBuf],
    ) -> Result<Vec<String>, Failure> {
        let mut kept = Vec::new();
        // The files nearest the top of the hand-in are the most likely to be the report.
        for report in reports
            .iter()
            .sorted_by_key(|path| path.iter().count())
            .take(MOST_REPORTS)
        {
            let mut name = report
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            let folder = self.draft().join("reports").join(student);
            if folder.join(&name).exists() {
                name = format!("{}-{name}", kept.len() + 1);
            }
            fs::create_dir_all(&folder)
                .and_then(|()| fs::rename(report, folder.join(&name)))
                .map_err(|error| cannot_write(&folder, error))?;
            kept.push(format!("reports/{student}/{name}"));
        }
        Ok(kept)
    }

    /// Puts the draft in place, and removes what is left of earlier runs. Returns the backups.
    pub(crate) fn publish(self) -> Result<Vec<PathBuf>, Failure> {
        self.check_main_files()?;
        let update = Update::prepare(&self.path, &self.draft(), self.keeps_other_results)?;
        update.finish()
    }

    /// Excel locks a file that it has open.
    fn check_main_files(&self) -> Result<(), Failure> {
        for path in Self::MAIN_FILES.map(|name| self.path.join(name)) {
            if path.exists() {
                File::options()
                    .append(true)
                    .open(&path)
                    .map_err(|error| in_use(&path, error))?;
            }
        }
        Ok(())
    }
}

impl Drop for ResultsFolder {
    fn drop(&mut self) {
        // If this fails, the next run tries again.
        let _ = fs::remove_dir_all(self.work());
    }
}
