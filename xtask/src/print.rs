//! Printing that several commands share.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use itertools::Itertools;
use lab_core::Progress;
use lab_core::student::{FoundWork, TopicWork};
use lab_course::Failure;
use lab_kit::{Lang, cli, text, visible};
use lab_report::Saved;

/// `line` with its control characters made visible, so that a terminal does not act on them.
pub(crate) fn plain(line: &str) -> String {
    line.chars().map(visible).collect()
}

/// Like [`plain`], for a path, which may be untrusted.
pub(crate) fn plain_path(path: &Path) -> String {
    plain(&path.to_string_lossy())
}

/// Tells the user of something that is probably wrong, though the command goes on.
pub(crate) fn warn(doubt: &Failure, lang: Lang) {
    let doubt = doubt.message(lang).lines().map(plain).join("\n");
    cli::say(text!("warning: {doubt}", "注意：{doubt}").get(lang));
}

/// The callback that tells a student how a check is going.
pub(crate) fn progress(lang: Lang) -> impl Fn(Progress<'_>) + Sync {
    move |progress| match progress {
        Progress::Checking(path) if io::stderr().is_terminal() => {
            let path = plain_path(path);
            cli::say(text!("Checking {path} ...", "正在评测 {path} ……").get(lang));
        }
        Progress::BuildingLibraries => cli::say(lang.pick(
            "Building the libraries for Rust programs. This is done once, and may take a minute.",
            "正在编译 Rust 程序所用的库。只需编译一次，可能要一分钟左右。",
        )),
        _ => {}
    }
}

/// Prints a note for each program that will not be graded, and returns the work that will be.
pub(crate) fn mention_unnamed(found: FoundWork, lang: Lang) -> Vec<TopicWork> {
    for file in found.unnamed.iter().map(|path| plain_path(path)) {
        let note = text!(
            "{file} is not checked, because its name matches no exercise.",
            "{file} 的名称中没有题名，未予评测。",
        );
        cli::say(note.get(lang));
    }
    found.all
}

/// Names the files of a document. Standard output gets only the paths, so that a script can read them.
pub(crate) fn announce(heading: &str, saved: &[Saved], lang: Lang) -> ExitCode {
    for note in saved.iter().flat_map(|file| &file.notes) {
        cli::say(plain(note.get(lang)));
    }
    cli::say(heading);
    let paths = saved.iter().map(|file| file.path.display()).join("\n");
    cli::print(lang, paths + "\n")
}
