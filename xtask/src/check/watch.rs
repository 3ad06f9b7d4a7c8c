//! `check --watch`: grade a topic again whenever it is saved.
//!
//! Watch mode polls the files' contents. File events and modification times are unreliable on
//! network drives and on drives that WSL mounts.

use std::io::{self, IsTerminal};
use std::process::{self, ExitCode};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{mem, thread};

use itertools::Itertools;
use lab_core::student::{self, Check, TopicWork};
use lab_course::Failure;
use lab_judge::{Graded, Interrupt, Source};
use lab_kit::{Lang, cli, half_width};
use rayon::prelude::*;

use super::next;
use crate::{hint, print};

const PAUSE: Duration = Duration::from_millis(40);

/// A line that arrives this soon after the start comes from a script, so it is handled only after
/// the first result.
const TYPED_AHEAD: Duration = Duration::from_millis(250);

/// After `q`, running work has this long to stop and remove its files.
const TIME_TO_STOP: Duration = Duration::from_millis(500);

const CLEAR_SCREEN: &str = "\x1B[2J\x1B[H";

enum Event {
    Typed(String),
    /// The result of topic number `at`. Each save starts a new `round` of grading.
    Graded {
        round: usize,
        at: usize,
        result: Result<Graded, Failure>,
    },
    /// The same result, with its findings.
    Examined {
        round: usize,
        at: usize,
        graded: Graded,
    },
}

/// What ends a round.
enum Change {
    Saved(usize, Result<Source, Failure>),
    Quit(u8),
}

struct Watcher<'a> {
    check: &'a Check<'a>,
    lang: Lang,
    events: Receiver<Event>,
    started: Instant,
    round: usize,
    /// By topic. `None` while it is being graded.
    results: Vec<Option<Graded>>,
    /// The topic that was saved last.
    focus: Option<usize>,
    /// Typed lines that wait for the results.
    commands: Vec<String>,
}

/// Runs until `q` or Ctrl-C. Grading runs on its own thread, so that it can be interrupted.
pub(super) fn run(
    mut check: Check,
    mut all: Vec<TopicWork>,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let (sender, events) = mpsc::channel();
    send_typed_lines(sender.clone());
    let interrupt = &check.start_watching();
    let mut watcher = Watcher {
        check: &check,
        lang,
        events,
        started: Instant::now(),
        round: 0,
        results: all.iter().map(|_| None).collect(),
        focus: None,
        commands: Vec::new(),
    };
    loop {
        let (round, ungraded) = (watcher.round, watcher.ungraded());
        for &at in &ungraded {
            // An interrupted round may have left tests unfinished.
            all[at].forget_tests();
        }
        check.announce(ungraded.iter().map(|&at| &all[at]), &print::progress(lang));
        let change = thread::scope(|scope| {
            scope.spawn(|| {
                grade(&check, &all, &ungraded, round, &sender);
                set_exams(&check, &all, interrupt);
            });
            let change = watcher.wait_for_change(&all);
            interrupt.raise();
            if let Ok(Change::Quit(status)) = change {
                exit_soon(status);
            }
            change
        });
        interrupt.clear();
        match change? {
            Change::Quit(status) => return Ok(ExitCode::from(status)),
            Change::Saved(at, loaded) => {
                all[at].set_source(loaded);
                (watcher.results[at], watcher.focus) = (None, Some(at));
                watcher.round += 1;
            }
        }
    }
}

/// Sends every verdict first. A result is sent again when its findings have been looked for.
fn grade(check: &Check, all: &[TopicWork], topics: &[usize], round: usize, events: &Sender<Event>) {
    // Sending fails only when the program is exiting.
    let send = |event| _ = events.send(event);
    let grade_cases = |&at: &usize| {
        let graded = check.grade_cases(&all[at]);
        let result = graded.as_ref().map(|(graded, _)| graded.clone());
        let result = result.map_err(Failure::clone);
        send(Event::Graded { round, at, result });
        let (graded, built) = graded.ok()?;
        Some((at, graded, built?))
    };
    let programs: Vec<_> = topics.par_iter().filter_map(grade_cases).collect();
    programs
        .into_par_iter()
        .for_each(|(at, mut graded, built)| {
            check.examine(&all[at], &built, &mut graded);
            if !check.is_interrupted() {
                send(Event::Examined { round, at, graded });
            }
        });
}

/// Prepares the other topics' exams now, so that the first save of a topic is graded sooner.
fn set_exams(check: &Check, all: &[TopicWork], interrupt: &Interrupt) {
    for work in all {
        if !interrupt.is_raised() {
            let _ = check.exam(work);
        }
    }
}

/// Forces an exit, since some work cannot be interrupted, such as building the Rust libraries.
fn exit_soon(status: u8) {
    thread::spawn(move || {
        thread::sleep(TIME_TO_STOP);
        process::exit(status.into());
    });
}

impl Watcher<'_> {
    fn ungraded(&self) -> Vec<usize> {
        self.results.iter().positions(Option::is_none).collect()
    }

    /// While waiting, shows the results once they are complete, and gives hints on request.
    fn wait_for_change(&mut self, all: &[TopicWork]) -> Result<Change, Failure> {
        let mut pause = PAUSE;
        loop {
            let mut is_news = false;
            match self.events.recv_timeout(pause) {
                Ok(Event::Graded { round, at, result }) if round == self.round => {
                    self.results[at] = Some(result?);
                    is_news = true;
                }
                Ok(Event::Examined { round, at, graded }) if round == self.round => {
                    let count = |graded: &Graded| graded.remarks(self.lang).len();
                    is_news = self.results[at].as_ref().map(count) != Some(count(&graded));
                    self.results[at] = Some(graded);
                }
                Ok(Event::Typed(line)) => {
                    let is_waiting = !self.ungraded().is_empty();
                    if line == "q" && is_waiting && self.started.elapsed() > TYPED_AHEAD {
                        return Ok(Change::Quit(1));
                    }
                    self.commands.push(line);
                }
                Ok(Event::Graded { .. } | Event::Examined { .. }) => {}
                Err(_) => {
                    let reading = Instant::now();
                    let saved =
                        |(at, work): (_, &TopicWork)| Some(Change::Saved(at, work.saved_anew()?));
                    if let Some(change) = all.iter().enumerate().find_map(saved) {
                        return Ok(change);
                    }
                    // On a slow drive, pause longer, so that polling takes at most a fifth of the
                    // time.
                    pause = PAUSE.max(4 * reading.elapsed());
                }
            }
            let Some(results): Option<Vec<_>> = self.results.iter().map(Option::as_ref).collect()
            else {
                continue;
            };
            if is_news {
                show(self.check, all, &results, self.focus, self.lang);
            }
            for line in mem::take(&mut self.commands) {
                if line == "q" {
                    return Ok(Change::Quit(super::status(results)));
                } else if let Some(number) = line.strip_prefix('h') {
                    give_hint(
                        self.check,
                        all,
                        &results,
                        number.trim().parse().ok(),
                        self.lang,
                    );
                }
            }
        }
    }
}

fn show(check: &Check, all: &[TopicWork], results: &[&Graded], focus: Option<usize>, lang: Lang) {
    let clear = if io::stdout().is_terminal() {
        CLEAR_SCREEN
    } else {
        ""
    };
    let keys = match check.folder {
        Some(_) => lang.pick(
            "Waiting for you to save. Type h for a hint, h 2 for a hint on number 2, or q to \
             quit, and press Enter.",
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
            next::overview(check, all, results, focus, lang)
        ),
    );
}

fn give_hint(
    check: &Check,
    all: &[TopicWork],
    results: &[&Graded],
    number: Option<usize>,
    lang: Lang,
) {
    let unfinished = all
        .iter()
        .zip(results)
        .filter(|(work, graded)| !check.is_done(work, graded));
    if let Some(work) = student::current(unfinished.map(|(work, _)| work)) {
        match hint::next(check, work, number, lang) {
            Ok(hint) => _ = cli::print(lang, format_args!("\n{hint}")),
            Err(why) => cli::complain(lang, why.message(lang)),
        }
    }
}

/// Watching continues after the end of the input, since a script may provide no input.
fn send_typed_lines(events: Sender<Event>) {
    thread::spawn(move || {
        let lines = io::stdin().lines().map_while(Result::ok);
        let mut commands = lines.map(|line| half_width(line.trim()).to_lowercase());
        commands.try_for_each(|command| events.send(Event::Typed(command)).ok())
    });
}
