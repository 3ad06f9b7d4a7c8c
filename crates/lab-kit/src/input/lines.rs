//! Splits text into lines, and a line into words.

use std::collections::VecDeque;
use std::io::{self, Read};

use itertools::Itertools;

use super::characters::{is_invisible, is_line_end, plain};
use super::decoder::Decoder;
use super::scanner::{LONGEST_ITEM, Scanner};

/// No valid answer has more bytes than this. The rest of a longer line is discarded.
const LONGEST_LINE: usize = 2000;

/// Reads a line at a time, in any encoding and with any line ends.
pub(crate) struct Lines<'a> {
    decoder: Decoder<'a>,
    pending: VecDeque<char>,
    previous: Option<char>,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(source: impl Read + 'a) -> Lines<'a> {
        Lines {
            decoder: Decoder::new(source),
            pending: VecDeque::new(),
            previous: None,
        }
    }

    /// Returns the next line without its line ending, or `None` at the end of the input.
    pub(crate) fn next_line(&mut self) -> io::Result<Option<String>> {
        let mut line = String::new();
        while let Some(c) = self.next_char()? {
            let previous = self.previous.replace(c);
            match c {
                // The line was already returned at its CR. Waiting for an LF could block a
                // terminal.
                '\n' if previous == Some('\r') => {}
                _ if is_line_end(c) => return Ok(Some(line)),
                _ if is_invisible(c) || line.len() > LONGEST_LINE => {}
                _ => line.push(c),
            }
        }
        Ok((!line.is_empty()).then_some(line))
    }

    fn next_char(&mut self) -> io::Result<Option<char>> {
        while self.pending.is_empty() && !self.decoder.has_ended() {
            let mut text = String::new();
            self.decoder.read_into(&mut text)?;
            self.pending.extend(text.chars());
        }
        Ok(self.pending.pop_front())
    }
}

/// Returns the items of `line`, in lower case and half width. Returns `None` if the line or an item
/// is too long to be a real answer.
pub(crate) fn words(line: &str) -> Option<Vec<String>> {
    if line.len() > LONGEST_LINE {
        return None;
    }
    let mut scanner = Scanner::new(Decoder::new(line.as_bytes()));
    let mut words = Vec::new();
    while scanner.seek().expect("reading from memory cannot fail") {
        let item = scanner.take();
        if item.len() > LONGEST_ITEM {
            return None;
        }
        // Chinese is typed without spaces, so `加注10` is two words.
        let item = plain(item).to_ascii_lowercase();
        let runs = item.chars().chunk_by(|c| ('一'..='鿿').contains(c));
        words.extend(runs.into_iter().map(|(_, run)| String::from_iter(run)));
    }
    Some(words)
}
