//! Printing that survives a closed pipe, where `println!` would panic.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use clap::builder::styling::AnsiColor;

use crate::{Lang, text};

/// Writes a program's result to standard output and gives its exit status.
pub fn print(lang: Lang, output: impl Display) -> ExitCode {
    print_to(io::stdout().lock(), lang, output)
}

/// As [`print()`], for a result with colours. They are kept only at a terminal and without
/// `NO_COLOR`.
pub fn print_in_colour(lang: Lang, output: impl Display) -> ExitCode {
    print_to(anstream::stdout().lock(), lang, output)
}

fn print_to(stdout: impl Write, lang: Lang, output: impl Display) -> ExitCode {
    let mut stdout = BufWriter::with_capacity(64 * 1024, stdout);
    let written = write!(stdout, "{output}").and_then(|()| stdout.flush());
    status_after_writing(lang, written)
}

/// The exit status of a program whose output went so. A failure is also reported.
pub(crate) fn status_after_writing(lang: Lang, written: io::Result<()>) -> ExitCode {
    match written {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has seen enough, as with `| head`.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            let message = text!("cannot write the output: {error}", "无法写出结果：{error}");
            complain(lang, message.get(lang));
            ExitCode::FAILURE
        }
    }
}

/// Writes a line to standard error. Colours are kept only at a terminal and without `NO_COLOR`.
pub fn say(line: impl Display) {
    // If standard error is closed, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// Writes an error message to standard error.
pub fn complain(lang: Lang, message: impl Display) {
    let red = AnsiColor::BrightRed.on_default().bold();
    let heading = lang.pick("error: ", "错误：");
    say(format_args!("{red}{heading}{red:#}{message}"));
}
