//! Reads a problem from standard input, for the judge form and for `trace`.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use itertools::Itertools;

use crate::print::{complain, say};
use crate::topic::read_whole;
use crate::{Input, InputError, Lang, Reader, Topic, arguments, text};

/// Reads the problem. At a terminal it first explains what to type. If the input is invalid, it
/// prints the error and returns the exit status in `Err`.
pub(super) fn read<T: Topic>(lang: Lang) -> Result<T::Problem, ExitCode> {
    let stdin = io::stdin().lock();
    let reader = if stdin.is_terminal() {
        say(help::<T::Problem>(lang));
        if T::PLAY.is_some() {
            say(pointer_to_play(T::NAME, lang));
        }
        say(invitation(lang));
        Reader::typed(stdin)
    } else {
        Reader::new(stdin)
    };
    read_whole(reader).map_err(|error| refuse(&error, lang))
}

/// Prints `error`, and returns the exit status for it.
pub(super) fn refuse(error: &InputError, lang: Lang) -> ExitCode {
    complain(lang, error.render_in_colour(lang));
    ExitCode::from(arguments::BAD_USAGE)
}

pub(super) fn help<P: Input>(lang: Lang) -> String {
    let input = *P::FORM.get(lang);
    let example = P::EXAMPLE.lines().join("\n    ");
    text!(
        "Standard input:\n{input}\n\nFor example:\n    {example}",
        "标准输入：\n{input}\n\n例如：\n    {example}",
    )
    .render(lang)
}

fn pointer_to_play(name: &str, lang: Lang) -> String {
    text!(
        "\nFor the interactive program, run `{name} play` instead.",
        "\n如需交互式的程序，请改为运行“{name} play”。",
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
