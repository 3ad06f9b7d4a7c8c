//! Rewrites the compiler's messages to use the student's own file names and identifiers.

use itertools::Itertools;
use regex::Captures;

use super::diagnostics::{Diagnostic, Errors};
use super::draft::RENAMED;
use super::stand_ins::{FOLDER, PREFIX};
use crate::build::{Cause, Obstacle};
use crate::{Source, regex};

pub(super) fn cause(source: &Source, errors: &Errors) -> Cause {
    let mut messages = in_own_names(source, &without_our_headers(&errors.messages));
    // We asked for each header in lower case.
    let written = source.files.iter().flat_map(|file| file.includes());
    let written = written.map(|line| line.path).collect_vec();
    let mut missing = Vec::new();
    for asked in errors.all.iter().filter_map(Diagnostic::missing_header) {
        let is_it = |path: &&String| path.replace('\\', "/").eq_ignore_ascii_case(asked);
        if let Some(path) = written.iter().find(is_it) {
            messages = messages.replace(&format!("error: {asked}:"), &format!("error: {path}:"));
            messages = messages.replace(&format!("error: '{asked}'"), &format!("error: '{path}'"));
            messages = messages.replace(&format!("<{asked}>"), &format!("<{path}>"));
            missing.push(path.as_str());
        }
    }
    let first = errors.first();
    let in_source = Obstacle::in_c(source, &missing, first.is_some_and(|it| it.is_linker));
    match in_source.or_else(|| Obstacle::in_error(source, &first?.text)) {
        Some(obstacle) => Cause::Obstacle(obstacle, messages),
        None => Cause::Errors(messages),
    }
}

fn in_own_names(source: &Source, messages: &str) -> String {
    let real_name = |found: &Captures| {
        let file = found[1]
            .parse()
            .ok()
            .and_then(|at: usize| source.files.get(at));
        file.map_or(found[0].to_owned(), |file| file.name.clone())
    };
    let messages = messages.replace(RENAMED, "").replace(PREFIX, "");
    let staged = regex!(r"(?:\./)?(?:edited[/\\])?cardlab_([0-9]+)\.[ch]\b");
    staged.replace_all(&messages, real_name).into_owned()
}

/// Drops every message about our own headers. An error there comes from a wrong call of a stand-in,
/// so it is moved to the place of that call.
fn without_our_headers(messages: &str) -> String {
    let mut kept = Vec::new();
    let (mut is_ours, mut homeless_error) = (false, None);
    for line in messages.lines() {
        let is_about_us = line.contains(FOLDER) || line.contains("<command-line>");
        // A quoted line of source is indented, and belongs to the message above it.
        if !line.starts_with(' ') {
            is_ours = is_about_us && !line.starts_with("In file included");
        }
        let call = regex!(r"^(\S*cardlab_[0-9]+\.[ch]:[0-9:]+) ").captures(line);
        if is_ours {
            let error = line.split_once(" error: ").map(|(_, error)| error);
            homeless_error = homeless_error.or(error);
        } else if let Some((call, error)) = call.zip(homeless_error) {
            homeless_error = None;
            kept.push(format!("{} error: {error}", &call[1]));
            kept.extend(line.contains(" error: ").then(|| line.to_owned()));
        } else if !is_about_us {
            kept.push(line.to_owned());
        }
    }
    kept.extend(homeless_error.map(|error| format!("error: {error}")));
    kept.join("\n")
}
