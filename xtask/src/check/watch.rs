//! `check --watch`: grade a topic again whenever it is saved.
//!
//! It reads the files over and over, and does not wait for events or trust times of change.
//! Neither arrives on a drive that WSL mounts, or over a network.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use lab_judge::{Graded, Source};
use lab_kit::cli::{self, Failure};
use rayon::prelude::*;

use super::{Session, next};
use crate::work::Work;
use crate::{hint, student};

const PAUSE: Duration = Duration::from_millis(40);

/// An editor may empty a file before it writes it.
const SETTLING: Duration = Duration::from_millis(15);

const CLEAR_SCREEN: &str = "\x1B[2J\x1B[H";

/// Goes on until `q` or Ctrl-C.
pub(super) fn run(session: &Session, mut all: Vec<Work>) -> Result<ExitCode, Failure> {
    let mut results = session.grade_all(&all)?;
    let mut focus = None;
    show(session, &all, &results, focus);
    // Now, so that the first save need not wait for it.
    all.par_iter()
        .try_for_each(|work| session.exam(work).map(drop))?;

    let commands = typed_lines();
    loop {
        let started = Instant::now();
        for (at, work) in all.iter_mut().enumerate() {
            if let Some(source) = saved_anew(work) {
                session.announce([&source].into_iter());
                work.source = Some(source);
                results[at] = session.grade(work)?;
                focus = Some(at);
            }
        }
        if let Some(at) = focus.take() {
            show(session, &all, &results, Some(at));
            continue;
        }
        // On a slow drive, reading takes at most a fifth of the time.
        thread::sleep(PAUSE.max(4 * started.elapsed()));
        match commands.try_recv().as_deref().map(str::trim) {
            Ok("q" | "Q" | "ｑ") => return Ok(super::status(&results)),
            Ok("h" | "H" | "ｈ") => give_hint(session, &all, &results),
            _ => {}
        }
    }
}

/// The program as it is now, if that is not as it was. One that cannot be read is mostly in the
/// middle of being saved, and is looked at again next time.
fn saved_anew(work: &Work) -> Option<Source> {
    let known = work.source.as_ref()?;
    let mut latest = Source::load(&known.path)
        .ok()
        .filter(|it| hash(it) != hash(known))?;
    loop {
        thread::sleep(SETTLING);
        let again = Source::load(&known.path).ok()?;
        if hash(&again) == hash(&latest) {
            return Some(again);
        }
        latest = again;
    }
}

fn hash(source: &Source) -> u64 {
    let mut hasher = DefaultHasher::new();
    source.hash(&mut hasher);
    hasher.finish()
}

fn show(session: &Session, all: &[Work], results: &[Graded], focus: Option<usize>) {
    let lang = session.lang;
    let clear = if io::stdout().is_terminal() {
        CLEAR_SCREEN
    } else {
        ""
    };
    let keys = match session.own_files {
        Some(_) => lang.pick(
            "Waiting for you to save. Type h and Enter for a hint, or q and Enter to quit.",
            "保存文件后会自动重新评测。输入 h 并回车查看提示，输入 q 并回车退出。",
        ),
        None => lang.pick(
            "Waiting for you to save. Type q and Enter to quit.",
            "保存文件后会自动重新评测。输入 q 并回车退出。",
        ),
    };
    cli::print_in_colour(
        lang,
        format_args!(
            "{clear}{}\n{keys}\n",
            next::overview(session, all, results, focus)
        ),
    );
}

fn give_hint(session: &Session, all: &[Work], results: &[Graded]) {
    let lang = session.lang;
    let with_results = all
        .iter()
        .zip(results)
        .filter(|(work, _)| work.source.is_some());
    let unfinished = with_results.filter(|(work, graded)| !next::is_done(work, graded));
    if let (Some(folder), Some(work)) = (
        &session.own_files,
        student::current(unfinished.map(|(work, _)| work)),
    ) {
        match hint::next(folder, work, None, lang) {
            Ok(hint) => _ = cli::print(lang, format_args!("\n{hint}")),
            Err(why) => cli::complain(lang, why.message(lang)),
        }
    }
}

/// The end of the input is no reason to stop, since a script may give none.
fn typed_lines() -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        io::stdin()
            .lines()
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    lines
}
