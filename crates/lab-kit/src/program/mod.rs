//! The `main` of every exercise. It has `sample`, and the *judge form*: with no arguments it
//! reads one problem and prints only the answer, as a program on an online judge does.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use itertools::Itertools;
use lab_cards::Random;

use crate::{Input, Lang, Reader, SampleSize, Topic, answer, cli, text};

/// Runs topic `T` as a program. `args` starts with the program's name, as in
/// [`std::env::args_os`].
///
/// The exit status is 0 on success, 2 for bad usage or input, and 1 if the output could not
/// be written.
pub fn run<T: Topic>(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let (lang, matches) = match cli::parse(args, command::<T>) {
        Ok(parsed) => parsed,
        Err(status) => return status,
    };
    match matches.subcommand_matches("sample") {
        Some(options) => sample::<T>(lang, options),
        None => judge_form::<T>(lang),
    }
}

fn judge_form<T: Topic>(lang: Lang) -> ExitCode {
    let stdin = io::stdin().lock();
    let reader = if stdin.is_terminal() {
        cli::say(input_help::<T>(lang));
        cli::say(invitation(lang));
        Reader::typed(stdin)
    } else {
        Reader::new(stdin)
    };
    match answer::<T>(reader) {
        Ok(answer) => cli::print(lang, answer),
        Err(error) => {
            cli::complain(lang, error.render_in_colour(lang));
            ExitCode::from(cli::BAD_USAGE)
        }
    }
}

fn sample<T: Topic>(lang: Lang, options: &ArgMatches) -> ExitCode {
    let size = options.get_one("size").copied();
    let seed = options.get_one("seed").copied().unwrap_or_else(|| {
        let seed = Random::fresh_seed();
        cli::say(text!("seed: {seed}", "随机种子：{seed}").get(lang));
        seed
    });
    let size = size.unwrap_or(T::Problem::SAMPLE_SIZE.default);
    cli::print(lang, T::Problem::sample(&mut Random::new(seed), size))
}

fn command<T: Topic>(lang: Lang) -> Command {
    cli::program(T::NAME, T::ABOUT.get(lang), lang)
        .after_help(input_help::<T>(lang))
        .subcommand(sample_command(&T::Problem::SAMPLE_SIZE, lang))
}

fn sample_command(size: &SampleSize, lang: Lang) -> Command {
    let about = lang.pick("Print a random valid input", "随机生成一份合法的输入");
    let seed_help = lang.pick(
        "The same seed always gives the same input (default: a new one)",
        "随机种子，种子相同则结果相同（默认每次不同）",
    );
    let (counts, default) = (size.counts.get(lang), size.default);
    let (low, high) = size.range.clone().into_inner();
    let size_help = text!(
        "{counts}, from {low} to {high} (default: {default})",
        "{counts}，取值 {low}～{high}（默认 {default}）",
    );
    cli::command("sample", about, lang)
        .arg(cli::number_option("seed", 0..=u64::MAX, lang).help(seed_help))
        .arg(cli::number_option("size", low..=high, lang).help(size_help.render(lang)))
}

fn input_help<T: Topic>(lang: Lang) -> String {
    let input = *T::Problem::FORM.get(lang);
    let example = T::Problem::EXAMPLE.lines().join("\n    ");
    text!(
        "Standard input:\n{input}\n\nFor example:\n    {example}",
        "标准输入：\n{input}\n\n例如：\n    {example}",
    )
    .render(lang)
}

fn invitation(lang: Lang) -> String {
    let end_key = if cfg!(windows) {
        "Ctrl-Z + Enter"
    } else {
        "Ctrl-D"
    };
    text!(
        "\nType the input now. The answer appears once it is complete; to end it sooner, press {end_key} on a new line.",
        "\n请输入数据，输完即显示结果；若要提前结束输入，请另起一行按 {end_key}。",
    )
    .render(lang)
}
