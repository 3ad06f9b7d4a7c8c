//! Decides which program is graded when a student has handed in several for one topic.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use itertools::Itertools;
use lab_course::Failure;
use lab_judge::{Found, Language, Source, regex};
use lab_kit::text;
use walkdir::WalkDir;

use super::placing::Placed;
use super::{HandInMarker, Subject};
use crate::cache::hash;
use crate::gradebook::Candidate;

/// The same for two copies of a program that differ only in comments and layout.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Version(u64);

impl Version {
    /// Fingerprints ignore all spaces, but a space in a string, or Python's indentation, may be
    /// just what the student has corrected.
    pub(super) fn of(source: &Source) -> Version {
        let with_spaces = match source.language() {
            Language::Python => regex!(r#"(?m)"[^"\n]*"|'[^'\n]*'|^[ \t]+\w"#),
            _ => regex!(r#""[^"\n]*"|' '"#),
        };
        let parts = |code: String| {
            with_spaces
                .find_iter(&code)
                .map(|it| it.as_str())
                .join("\n")
        };
        let parts = source
            .texts_without_comments()
            .map(parts)
            .sorted()
            .collect_vec();
        Version(hash((source.fingerprints(), parts)))
    }
}

/// Whether one is a spare copy of the other.
pub(super) fn is_same(one: &Found, other: &Found) -> bool {
    let version = |found: &Found| Source::load(&found.path).map(|it| Version::of(&it)).ok();
    version(one).is_some_and(|own| Some(own) == version(other))
}

impl HandInMarker<'_> {
    /// The position of the download that a program came in.
    pub(super) fn download_of(&self, found: &Found) -> usize {
        self.hand_in.download_of(&self.shown(&found.path))
    }

    pub(super) fn is_late(&self, found: &Found) -> bool {
        self.hand_in.is_late(&self.shown(&found.path))
    }

    /// Splits one topic's programs into those that stand and those that a later download replaces.
    /// One that came on time is first, so that repeating it later costs nothing.
    pub(super) fn standing_and_replaced<'a>(
        &self,
        mut placed: Vec<&'a Placed>,
    ) -> (Vec<&'a Placed>, Vec<&'a Placed>) {
        placed.sort_by_key(|it| (self.is_late(&it.found), it.is_unnamed));
        if !self.run.grader.course.later_download_wins {
            return (placed, Vec::new());
        }
        let latest = (placed.iter().copied()).max_set_by_key(|it| self.download_of(&it.found));
        let stands = |own: &&Placed| {
            (latest.iter())
                .any(|it| it.found.path == own.found.path || is_same(&it.found, &own.found))
        };
        placed.into_iter().partition(stands)
    }

    /// The only program among those `placed`. Identical copies count as one program.
    pub(super) fn only_source(&self, placed: &[&Placed]) -> Result<Source, Failure> {
        let sources: Result<Vec<Source>, _> = placed
            .iter()
            .map(|it| Source::load(&it.found.path))
            .collect();
        let starts = placed.iter().flat_map(|it| &it.found.starts).collect_vec();
        match sources {
            Ok(mut all) if all.len() == 1 || all.iter().map(Version::of).all_equal() => {
                Ok(all.swap_remove(0))
            }
            Err(why) if starts.len() == 1 => Err(why),
            _ => {
                let starts = starts.iter().map(|file| self.shown(file)).join(", ");
                Err(text!(
                    "there are several programs for one topic: {starts}",
                    "同一道题有多个程序：{starts}",
                )
                .into())
            }
        }
    }

    /// Adds each of these programs to the tree of sources, in a numbered folder below `tree`.
    pub(super) fn keep_candidates(
        &self,
        tree: &str,
        subject: &Subject,
        placed: &[&Placed],
    ) -> Result<Vec<Candidate>, Failure> {
        let (results, topic) = (self.run.folder, subject.exam.topic());
        let mut candidates = Vec::new();
        for (number, path) in (1..).zip(placed.iter().flat_map(|it| program_paths(&it.found))) {
            let folder = format!("{}/{topic}/{number}", self.hand_in.handle);
            if let Ok(source) = Source::load(path) {
                results.keep_source(tree, &folder, subject.given()?.own_files(&source))?;
            }
            candidates.push(Candidate {
                path: self.rename_path(path),
                folder: format!("sources/{tree}/{folder}"),
            });
        }
        Ok(candidates)
    }

    pub(super) fn rename_path(&self, path: &Path) -> String {
        self.run.class.rename_path(self.hand_in, &self.shown(path))
    }

    /// Whether a late upload has anything that did not also come on time.
    pub(super) fn has_new_late_file(&self) -> bool {
        let (late, on_time): (Vec<_>, Vec<_>) = self
            .hand_in
            .upload_names()
            .partition(|name| self.hand_in.is_late(name));
        if late.is_empty() || on_time.is_empty() {
            return !late.is_empty();
        }
        let contents = |uploads: &[&str]| -> HashSet<u64> {
            let entries = uploads
                .iter()
                .flat_map(|name| WalkDir::new(self.folder.join(name)));
            let files = entries.filter_map(|entry| fs::read(entry.ok()?.path()).ok());
            files.map(hash).collect()
        };
        let mut unread = self.unpacked.unread.iter();
        unread.any(|(path, _)| self.hand_in.is_late(path))
            || !contents(&late).is_subset(&contents(&on_time))
    }
}

/// What to leave out in order to leave out each program in `found`. A program of one file is not
/// left out with its folder, where the student's report may be.
pub(super) fn program_paths(found: &Found) -> Vec<&Path> {
    let has_several_files = Source::load(&found.path).is_ok_and(|it| it.texts().count() > 1);
    match has_several_files {
        true => vec![&found.path],
        false => found.starts.iter().map(AsRef::as_ref).collect(),
    }
}
