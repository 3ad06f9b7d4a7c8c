//! The `main` of every exercise, with a module for each command.
//!
//! With no command, the program runs in its *judge form*: it reads one problem and prints only the
//! answer, like a program on an online judge.

mod play;
mod problem;
mod sample;
mod trace;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Command;

use crate::print::print;
use crate::{Input, Lang, Settings, Topic, arguments};

/// Runs topic `T` as a program. `args` starts with the program's name, as in
/// [`std::env::args_os`].
///
/// The exit status is 0 on success, 2 for bad usage or input, and 1 if the output could not
/// be written.
pub fn run<T: Topic>(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let (lang, matches) = match arguments::parse(args, command::<T>) {
        Ok(parsed) => parsed,
        Err(status) => return status,
    };
    // starter: omit
    for own in T::COMMANDS {
        if let Some(options) = matches.subcommand_matches(own.name) {
            return (own.run)(lang, options);
        }
    }
    let settings = Settings::new(matches.clone());
    match (matches.subcommand(), T::PLAY, T::TRACE) {
        (Some((play::NAME, options)), Some(play), _) => play::run(play, lang, options, &settings),
        (Some((trace::NAME, options)), _, Some(tracer)) => {
            trace::run::<T>(tracer, lang, options, &settings)
        }
        (Some((sample::NAME, options)), ..) => sample::run::<T::Problem>(lang, options),
        _ => match problem::read::<T>(lang) {
            Ok(problem) => print(lang, T::solve_with(problem, &settings)),
            Err(status) => status,
        },
    }
}

/// The command line of topic `T`.
pub fn command<T: Topic>(lang: Lang) -> Command {
    let play_flags = T::FLAGS.iter().filter(|flag| flag.is_for_play);
    let play_flags = play_flags.map(|flag| (flag.arg)(lang));
    let solving_flags = T::FLAGS.iter().filter(|flag| flag.is_for_solving);
    let solving_flags = solving_flags.map(|flag| (flag.arg)(lang));
    let input_help = problem::help::<T::Problem>(lang);

    let play = T::PLAY.map(|play| play::command(play, lang).args(play_flags));
    let trace = T::TRACE.map(|_| {
        let trace = trace::command(lang).args(solving_flags.clone());
        trace.after_help(&input_help)
    });
    let program = arguments::program(T::NAME, T::ABOUT.get(lang), lang)
        .subcommands(play)
        .subcommands(trace)
        .subcommand(sample::command(&T::Problem::SAMPLE_SIZE, lang));
    // starter: omit
    let program = program.subcommands(T::COMMANDS.iter().map(|own| (own.command)(lang)));
    program.args(solving_flags).after_help(input_help)
}
