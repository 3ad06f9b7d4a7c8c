//! The `cardlab` command line: one module for each command. A command reads its arguments, calls
//! `lab-core`, and prints the result.
//!
//! Internal to cardlab: the commands are stable, and this library is not.

mod archive;
mod brief;
mod check;
mod edition;
mod export;
mod fill;
mod grade;
mod hint;
mod init;
mod list;
mod mark;
mod options;
mod pack;
mod places;
mod print;
mod record;
mod report;
mod repository;
mod reset;
mod run;
mod standing;
mod start;
mod topics;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use itertools::Itertools;
use lab_course::Failure;
use lab_kit::{Lang, cli};

use edition::Edition;
use grade::autograde;
use print::plain;
use repository::{bench, dist, new};

pub use bench::{cpu_seconds, peak_memory};
pub use topics::{Entry, FILES, TOPICS};

/// Runs the command that the program's arguments name, with these `topics`.
pub fn main(topics: &[Entry]) -> ExitCode {
    let args: Vec<_> = env::args_os().collect();
    if let Some(status) = run::hand_over(topics, &args) {
        return status;
    }
    lab_judge::survive_file_size_limit();
    let build = |lang| with_hidden_commands(topics, &args, lang);
    let (lang, matches) = match cli::parse(args.clone(), build) {
        Ok(parsed) => parsed,
        Err(status) => return status,
    };
    let is_for_students = |name| {
        let students = command(topics, Edition::Student, lang);
        students.find_subcommand(name).is_some()
    };
    let outcome = match matches.subcommand() {
        Some((name, _)) if Edition::OURS == Edition::Student && !is_for_students(name) => {
            Err(edition::lacks(name))
        }
        Some((name, options)) => carry_out(name, topics, options, lang),
        None => unreachable!("clap requires a command"),
    };
    outcome.unwrap_or_else(|failure| {
        // The message may quote untrusted file names, so control characters are made harmless.
        let lines = failure.message(lang).lines();
        cli::complain(lang, lines.map(plain).join("\n"));
        ExitCode::from(cli::BAD_USAGE)
    })
}

fn carry_out(
    command: &str,
    topics: &[Entry],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let mut cardlab = topics::installation(topics)?;
    let named = cardlab.add_problems(&options::problem_sources(options))?;
    let (cardlab, named) = (&cardlab, &named.iter().map(String::as_str).collect_vec());
    match command {
        start::NAME => start::start(cardlab, named, options, lang),
        list::NAME => list::list(cardlab, lang),
        check::NAME => check::check(cardlab, named, options, lang),
        hint::NAME => hint::hint(cardlab, named, options, lang),
        reset::NAME => reset::reset(cardlab, options, lang),
        pack::NAME => pack::pack(cardlab, options, lang),
        record::NAME => record::record(cardlab, named, options, lang),
        report::NAME => report::report(cardlab, named, options, lang),

        init::NAME => init::init(cardlab, named, options, lang),
        brief::NAME => brief::brief(cardlab, named, options, lang),
        grade::NAME => grade::grade(cardlab, named, options, lang),
        mark::NAME => mark::mark(cardlab, options, lang),
        fill::NAME => fill::fill(cardlab, options, lang),
        archive::NAME => archive::archive(cardlab, options, lang),
        autograde::NAME => autograde::autograde(cardlab, options, lang),
        export::NAME => export::export(cardlab, named, options, lang),

        new::NAME => new::new(cardlab, options, lang),
        bench::NAME => bench::bench(options, lang),
        dist::NAME => dist::dist(topics, options, lang),
        _ => unreachable!("clap accepts only these commands"),
    }
}

/// The command line as the help and the completions of an `edition` show it.
fn command(topics: &[Entry], edition: Edition, lang: Lang) -> Command {
    let about = lang.pick(
        "Card games and puzzles for the data-structures course design",
        "数据结构课程设计：纸牌游戏与趣题",
    );
    let for_all = cli::program("cardlab", about, lang)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand(start::command(topics, lang))
        .subcommand(list::command(lang))
        .subcommand(check::command(topics, lang))
        .subcommand(hint::command(topics, lang))
        .subcommand(reset::command(lang))
        .subcommand(pack::command(lang))
        .subcommand(record::command(topics, lang))
        .subcommand(report::command(topics, lang));
    match edition {
        Edition::Full => for_all.subcommands(for_instructors(topics, lang)),
        Edition::Student => for_all,
    }
}

fn for_instructors(topics: &[Entry], lang: Lang) -> Vec<Command> {
    vec![
        init::command(topics, lang),
        brief::command(topics, lang),
        grade::command(topics, lang),
        mark::command(lang),
        fill::command(lang),
        archive::command(lang),
        export::command(topics, lang),
        new::command(lang),
        bench::command(lang),
        dist::command(lang),
    ]
}

/// The students' edition also parses the instructors' commands, in order to say why they are
/// missing.
fn with_hidden_commands(topics: &[Entry], args: &[OsString], lang: Lang) -> Command {
    let hidden = match Edition::OURS {
        Edition::Full => vec![autograde::command(lang)],
        Edition::Student => for_instructors(topics, lang)
            .iter()
            .map(edition::stand_in)
            .collect(),
    };
    // Even a hidden command is listed in clap's errors, so it is added only when it is asked for.
    let is_asked_for = |command: &Command| args.iter().any(|arg| arg == command.get_name());
    let hidden = hidden.into_iter().filter(is_asked_for);
    command(topics, Edition::OURS, lang).subcommands(hidden.map(|command| command.hide(true)))
}

/// Makes the primer's examples compile and run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/primer.md")]
#[doc = include_str!("../../docs/primer.zh-CN.md")]
struct Primer;
