//! The two ends of a dialogue: lines go out, and answers come in.

use std::io::{self, Read, Write};

use super::Quit;
use crate::input::{Lines, words};
use crate::output::visible;

/// An answer that is shown again is cut short after this many characters.
const LONGEST_ECHO: usize = 60;

/// What ended a dialogue that neither side meant to end.
#[derive(Debug)]
pub(crate) enum Fault {
    Reading(io::Error),
    Writing(io::Error),
}

/// Reads and writes through handles, so that a file can stand in for the keyboard.
pub(crate) struct Console<'a> {
    input: Lines<'a>,
    output: Box<dyn Write + 'a>,
    /// Whether the input is a terminal, which shows what is typed by itself.
    is_typed: bool,
    /// Kept until the next question, which then quits. So saying something cannot fail.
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

    /// Shows `prompt` and gives the next line that is not blank. An answer from a file is
    /// shown too, so that the output reads as the screen would have.
    pub(super) fn read(&mut self, prompt: &str, is_secret: bool) -> Result<String, Quit> {
        // Chinese punctuation brings its own space.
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

    /// Skips blank lines, and writes `before_each` line that it reads.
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
