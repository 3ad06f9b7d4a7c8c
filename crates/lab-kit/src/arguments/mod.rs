//! Defines and parses command-line arguments, with help in either language.

mod chinese;

use std::ffi::OsString;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::ExitCode;
use std::str::FromStr;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Command};
use itertools::Itertools;

use crate::input::whole_number;
use crate::print::{complain, print_in_colour, say};
use crate::{Lang, text};

/// The exit status for bad usage or input.
pub const BAD_USAGE: u8 = 2;

/// Parses `args` against the command that `build` makes in the user's language.
///
/// If the help, the version or a usage error is shown instead, `Err` holds the exit status.
pub fn parse(
    args: impl IntoIterator<Item = OsString>,
    build: impl FnOnce(Lang) -> Command,
) -> Result<(Lang, ArgMatches), ExitCode> {
    let args = args.into_iter().collect_vec();
    let lang = chosen_lang(&args).unwrap_or_else(Lang::of_system);
    match build(lang).try_get_matches_from(args) {
        Ok(matches) => Ok((lang, matches)),
        Err(error) => Err(explain(&error, lang)),
    }
}

/// Shows a usage error. clap also reports `--help` and `--version` as errors.
fn explain(error: &clap::Error, lang: Lang) -> ExitCode {
    let is_help = error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand;
    match lang {
        // If even this cannot be printed, there is no way left to report that.
        Lang::En => drop(error.print()),
        Lang::Zh if !error.use_stderr() => return print_in_colour(lang, chinese::help(error)),
        Lang::Zh if is_help => say(chinese::help(error).trim_end()),
        Lang::Zh => complain(lang, chinese::usage_error(error)),
    }
    if let Some(name) = error.get(ContextKind::InvalidSubcommand)
        && Path::new(&name.to_string()).is_file()
    {
        let help = text!(
            "An exercise reads a file through standard input: write `< {name}`.",
            "各题的程序通过标准输入读取文件，请写成“< {name}”。",
        );
        say(help.get(lang));
    }
    ExitCode::from(if error.use_stderr() { BAD_USAGE } else { 0 })
}

/// Finds `--lang` before clap runs, because the help must be built in that language.
fn chosen_lang(args: &[OsString]) -> Option<Lang> {
    args.iter()
        .filter_map(|arg| arg.to_str())
        .flat_map(|arg| arg.splitn(2, '='))
        .tuple_windows()
        .filter(|&(name, _)| name == "--lang")
        .filter_map(|(_, tag)| Lang::from_tag(tag))
        .last()
}

/// The top-level command of a program, with `--lang`, `--help` and `--version`.
pub fn program(name: &'static str, about: &'static str, lang: Lang) -> Command {
    let lang_option = option("lang", "en|zh", lang)
        .help(lang.pick(
            "English or Chinese (default: the system's language)",
            "使用英文或中文（默认跟随系统）",
        ))
        .value_parser(move |tag: &str| {
            Lang::from_tag(tag).ok_or(lang.pick("expected en or zh", "应为 en 或 zh"))
        })
        .global(true);
    let help = flag("help", 'h', ArgAction::Help, lang)
        .help(lang.pick("Print this help", "显示本帮助"))
        .global(true);
    let version = flag("version", 'V', ArgAction::Version, lang)
        .help(lang.pick("Print the version", "显示版本号"));
    command(name, about, lang)
        // Without this the usage line would end in `.exe` on Windows.
        .bin_name(name)
        .version(env!("CARGO_PKG_VERSION"))
        .disable_version_flag(true)
        .disable_help_flag(true)
        .disable_help_subcommand(true)
        .args_override_self(true)
        .args([lang_option, help, version].map(|arg| arg.display_order(100)))
}

/// A command or subcommand whose help has its headings in `lang`.
pub fn command(name: &'static str, about: &'static str, lang: Lang) -> Command {
    let usage = lang.pick("{usage-heading} ", "用法：");
    Command::new(name)
        .about(about)
        .help_template(format!(
            "{{about}}\n\n{usage}{{usage}}\n\n{{all-args}}{{after-help}}"
        ))
        .subcommand_help_heading(lang.pick("Commands", "命令"))
}

/// The option `--name VALUE`.
pub fn option(name: &'static str, value_name: &'static str, lang: Lang) -> Arg {
    named(name, lang).value_name(value_name)
}

/// The option `--name N`, for a whole number in `range`.
pub fn number_option<N>(name: &'static str, range: RangeInclusive<N>, lang: Lang) -> Arg
where
    N: FromStr + PartialOrd + Display + Clone + Send + Sync + 'static,
{
    option(name, "N", lang)
        .allow_negative_numbers(true)
        .value_parser(move |digits: &str| {
            let number = digits.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| {
                let expected = whole_number(&range).render(lang);
                text!("expected {expected}", "应为{expected}").render(lang)
            })
        })
}

/// The option `--name`, which takes no value.
pub fn switch(name: &'static str, lang: Lang) -> Arg {
    named(name, lang).action(ArgAction::SetTrue)
}

fn flag(name: &'static str, short: char, action: ArgAction, lang: Lang) -> Arg {
    named(name, lang).short(short).action(action)
}

fn named(name: &'static str, lang: Lang) -> Arg {
    Arg::new(name)
        .long(name)
        .help_heading(lang.pick("Options", "选项"))
}
