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
use lab_kit::half_width;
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
            if let Some(loaded) = saved_anew(work) {
                work.set_source(loaded);
                session.announce(work.source.iter());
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
        let line = commands.try_recv().unwrap_or_default();
        let line = half_width(line.trim()).to_lowercase();
        if line == "q" {
            return Ok(super::status(&results));
        } else if let Some(number) = line.strip_prefix('h') {
            give_hint(session, &all, &results, number.trim().parse().ok());
        }
    }
}

/// The program as it is now, or why it cannot be read, if that is not as it was.
fn saved_anew(work: &Work) -> Option<Result<Source, Failure>> {
    let path = work.path.as_ref()?;
    let known = state(work.source.as_ref().ok_or(work.trouble.as_ref()));
    let read = || {
        let loaded = Source::load(path);
        (state(loaded.as_ref().map_err(Some)), loaded)
    };
    let mut latest = Some(read()).filter(|(state, _)| *state != known)?;
    loop {
        thread::sleep(SETTLING);
        let again = read();
        if again.0 == latest.0 {
            return Some(again.1);
        }
        latest = again;
    }
}

fn state(loaded: Result<&Source, Option<&Failure>>) -> u64 {
    let mut hasher = DefaultHasher::new();
    loaded
        .map_err(|why| why.map(|why| &why.text().en))
        .hash(&mut hasher);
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
            "Waiting for you to save. Type h for a hint, h 2 for one on number 2, or q to quit, and press Enter.",
            "保存文件后会自动重新评测。输入 h 查看提示（h 2 指定编号），输入 q 退出，均须按回车。",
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

fn give_hint(session: &Session, all: &[Work], results: &[Graded], number: Option<usize>) {
    let unfinished = all
        .iter()
        .zip(results)
        .filter(|(work, graded)| !session.is_done(work, graded));
    if let Some(work) = student::current(unfinished.map(|(work, _)| work)) {
        match hint::next(session, work, number) {
            Ok(hint) => _ = cli::print(session.lang, format_args!("\n{hint}")),
            Err(why) => cli::complain(session.lang, why.message(session.lang)),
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
