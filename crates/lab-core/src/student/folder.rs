//! A student's folder, as `start` makes it.

use std::fs;
use std::path::{Path, PathBuf};

use lab_course::{Failure, Lab, disk};
use lab_kit::{Lang, text};

use super::{FoundWork, TopicWork, find_work};
use crate::Installation;
use crate::paths::tidied;

/// A folder that has a `lab.toml`.
#[derive(Debug)]
pub struct StudentFolder {
    /// The folder's path.
    pub root: PathBuf,
    /// The contents of `lab.toml`.
    pub lab: Lab,
    /// See [`Installation::command`].
    pub(super) command: &'static str,
}

impl StudentFolder {
    /// The student's folder that `path` is or lies inside, if any.
    pub fn around(
        path: &Path,
        cardlab: &Installation,
        lang: Lang,
    ) -> Result<Option<StudentFolder>, Failure> {
        let whole = path.canonicalize().unwrap_or_default();
        let Some(depth) = whole
            .ancestors()
            .position(|it| it.join(Lab::FILE).is_file())
        else {
            return Ok(None);
        };
        // Keep the root short, since every path that is shown starts with it.
        let mut root = path.to_owned();
        for _ in 0..depth {
            root = match root.file_name().and(root.parent()) {
                Some(parent) if parent.as_os_str().is_empty() => PathBuf::from("."),
                Some(parent) => parent.to_owned(),
                None => tidied(&root.join("..")).to_owned(),
            };
        }
        let file = root.join(Lab::FILE);
        let lab = Lab::load(tidied(&file), &cardlab.exercises(), lang)?;
        Ok(Some(StudentFolder {
            root,
            lab,
            command: cardlab.command,
        }))
    }

    /// The student's folder that contains the working folder.
    pub fn here(cardlab: &Installation, lang: Lang) -> Result<StudentFolder, Failure> {
        StudentFolder::around(Path::new("."), cardlab, lang)?.ok_or_else(|| {
            let program = cardlab.command;
            Failure::from(text!(
                "this is not a student's folder, because it has no lab.toml. Go into your folder \
                 with cd, or create or repair it with `{program} start DIR`",
                "这里没有 lab.toml，不是学生的文件夹。请先用 cd 进入，或用“{program} start 文件夹名”新建；误删的 lab.toml 也会由它补上",
            ))
        })
    }

    /// The programs in this folder, in the order of the lessons.
    pub fn work(&self, cardlab: &Installation) -> Result<FoundWork, Failure> {
        let mut found = find_work(cardlab, &self.root, &[])?;
        found.all.sort_by_key(|work| work.exercise().lesson());
        Ok(found)
    }

    /// The folder for backups and hint counts. It is hidden, so it is never graded.
    pub(super) fn own_files(&self) -> PathBuf {
        tidied(&self.root.join(".cardlab")).to_owned()
    }

    /// Saves `bytes` as a backup of the file called `name`, and returns the backup's path.
    pub(super) fn back_up(&self, name: &Path, bytes: &[u8]) -> Result<PathBuf, Failure> {
        let backup = disk::backup_path(&self.own_files().join("backups").join(name));
        fs::create_dir_all(backup.parent().unwrap_or(&backup))
            .and_then(|()| disk::write_new(&backup, bytes))
            .map_err(|error| disk::cannot_write(&backup, error))?;
        Ok(backup)
    }

    /// Finds the work for the topic called `name` among `all`.
    pub fn find<'a>(&self, all: &'a [TopicWork], name: &str) -> Result<&'a TopicWork, Failure> {
        all.iter()
            .find(|work| work.name() == name)
            .ok_or_else(|| self.lacks(name))
    }

    /// The topic that is `named`, or else the one that the student is working on.
    pub fn named_or_current<'a>(
        &self,
        all: &'a [TopicWork],
        named: Option<&str>,
    ) -> Result<&'a TopicWork, Failure> {
        match named {
            Some(name) => self.find(all, name),
            None => {
                Ok((super::entered(all).or(super::current(all.iter())))
                    .expect("there is some work"))
            }
        }
    }

    /// The error for a topic that this folder does not have.
    pub(super) fn lacks(&self, name: &str) -> Failure {
        let (program, root) = (self.command, self.root.display());
        Failure::from(text!(
            "this folder does not have {name}; add it with `{program} start {root} {name}`",
            "本文件夹中没有 {name} 一题；可用“{program} start {root} {name}”添加",
        ))
    }
}
