//! Prints results and errors. Unlike `println!`, it does not panic when a pipe is closed.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use clap::builder::styling::AnsiColor;

use crate::{Lang, text};

/// Writes a program's result to standard output, and returns the exit status.
pub fn print(lang: Lang, output: impl Display) -> ExitCode {
    print_to(io::stdout().lock(), lang, output)
}

/// Like [`print()`], for a result with colours. The colours are removed if the output is not a
/// terminal, or if `NO_COLOR` is set.
pub fn print_in_colour(lang: Lang, output: impl Display) -> ExitCode {
    print_to(anstream::stdout().lock(), lang, output)
}

fn print_to(stdout: impl Write, lang: Lang, output: impl Display) -> ExitCode {
    let mut stdout = BufWriter::with_capacity(64 * 1024, stdout);
    let written = write!(stdout, "{output}").and_then(|()| stdout.flush());
    status_after_writing(lang, written)
}

/// Returns the exit status for the result of writing the output, and reports a failure.
pub(crate) fn status_after_writing(lang: Lang, written: io::Result<()>) -> ExitCode {
    match written {
        Ok(()) => ExitCode::SUCCESS,
        // The program that reads our output has stopped early, as `head` does. That is no error.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            let message = text!("cannot write the output: {error}", "无法写出结果：{error}");
            complain(lang, message.get(lang));
            ExitCode::FAILURE
        }
    }
}

/// Writes a line to standard error. Colours are removed as in [`print_in_colour`].
pub fn say(line: impl Display) {
    // If standard error is closed, there is no way left to report that.
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// Writes an error message to standard error.
pub fn complain(lang: Lang, message: impl Display) {
    let red = AnsiColor::BrightRed.on_default().bold();
    let heading = lang.pick("error: ", "错误：");
    say(format_args!("{red}{heading}{red:#}{message}"));
}
