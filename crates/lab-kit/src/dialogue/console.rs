//! The input and output of a dialogue: it writes lines and reads answers.

use std::io::{self, Read, Write};

use super::Quit;
use crate::input::{Lines, words};
use crate::output::visible;

/// When an answer is echoed, only this many characters are shown.
const LONGEST_ECHO: usize = 60;

/// An input or output error that ended a dialogue.
#[derive(Debug)]
pub(crate) enum Fault {
    Reading(io::Error),
    Writing(io::Error),
}

/// Works with any reader and writer, so that the answers can also come from a file.
pub(crate) struct Console<'a> {
    input: Lines<'a>,
    output: Box<dyn Write + 'a>,
    /// Whether the input is a terminal. A terminal echoes what is typed, so we need not.
    is_typed: bool,
    /// An error is stored here, and the next question then quits. This is why `write` returns no
    /// `Result`.
    fault: Option<Fault>,
}

impl<'a> Console<'a> {
    pub(crate) fn new(input: impl Read + 'a, output: impl Write + 'a, is_typed: bool) -> Self {
        Console {
            input: Lines::new(input),
            output: Box::new(output),
            is_typed,
            fault: None,
        }
    }

    pub(super) fn write(&mut self, text: &str) {
        if self.fault.is_none() {
            let written = self.output.write_all(text.as_bytes());
            let flushed = written.and_then(|()| self.output.flush());
            self.fault = flushed.err().map(Fault::Writing);
        }
    }

    /// Shows `prompt`, and returns the next line that is not blank. An answer from a file is
    /// echoed, so that the output looks as if it had been typed.
    pub(super) fn read(&mut self, prompt: &str, is_secret: bool) -> Result<String, Quit> {
        // Full-width punctuation already includes a space.
        let space = if prompt.ends_with(['：', '？']) {
            ""
        } else {
            " "
        };
        if self.is_typed {
            return self.next_answer(&format!("{prompt}{space}"));
        }
        self.write(prompt);
        let line = self.next_answer("")?;
        let shown = line.trim().chars().take(LONGEST_ECHO).map(visible);
        let shown = if is_secret {
            "******".to_owned()
        } else {
            shown.collect()
        };
        self.write(&format!("{space}{shown}\n"));
        Ok(line)
    }

    /// Returns the next line that is not blank. It writes `before_each` before reading each line.
    fn next_answer(&mut self, before_each: &str) -> Result<String, Quit> {
        loop {
            self.write(before_each);
            if self.fault.is_some() {
                return Err(Quit);
            }
            match self.input.next_line() {
                Ok(Some(line)) if words(&line).is_some_and(|words| words.is_empty()) => {}
                Ok(Some(line)) => return Ok(line),
                ended => {
                    self.write("\n");
                    self.fault = self.fault.take().or(ended.err().map(Fault::Reading));
                    return Err(Quit);
                }
            }
        }
    }

    pub(super) fn into_fault(self) -> Option<Fault> {
        self.fault
    }
}
