//! Splits text into items, using a small window that slides over the input.

use std::io;
use std::ops::Range;

use super::characters::{
    self, CTRL_Z, is_comma, is_invisible, is_line_end, is_plain, is_separator,
};
use super::decoder::Decoder;
use super::error::Place;

/// The bytes kept on each side of the cursor, so that an error can show an item's neighbours.
const MARGIN: usize = 256;

/// An item with more bytes than this cannot be a number or a card, so it may be cut short.
pub(super) const LONGEST_ITEM: usize = 64;

/// Finds the items of an input. It uses a fixed amount of memory, however long the lines are.
pub(super) struct Scanner<'a> {
    decoder: Decoder<'a>,
    window: String,
    cursor: usize,
    /// The number of the cursor's line, counting from 1.
    line: usize,
    after_ctrl_z: bool,
    /// The position and the line of the most recent item. Errors point at it, or just after it.
    last: Option<(Range<usize>, usize)>,
    /// A copy of the text around that item, made when the window moves past it.
    saved: Option<Place>,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(decoder: Decoder<'a>) -> Scanner<'a> {
        Scanner {
            decoder,
            window: String::new(),
            cursor: 0,
            line: 1,
            after_ctrl_z: false,
            last: None,
            saved: None,
        }
    }

    /// Moves to the next item of this line. Returns whether there is one.
    #[inline]
    pub(super) fn seek_in_line(&mut self) -> io::Result<bool> {
        // The fast path, for items of ASCII letters and digits that are separated by one space. It
        // is used only when the window does not need to slide.
        let ahead = self
            .window
            .as_bytes()
            .get(self.cursor..self.cursor + 1 + MARGIN);
        match ahead {
            Some(&[first, ..]) if is_plain(first) => Ok(true),
            Some(&[b' ', second, ..]) if is_plain(second) => {
                self.cursor += 1;
                Ok(true)
            }
            Some([b'\n' | b'\r', ..]) => Ok(false),
            _ => self.seek_by_character(),
        }
    }

    fn seek_by_character(&mut self) -> io::Result<bool> {
        while let Some(c) = self.peek()? {
            if is_line_end(c) {
                break;
            }
            if !is_separator(c) && !is_invisible(c) {
                return Ok(true);
            }
            self.after_ctrl_z |= c == CTRL_Z;
            self.cursor += c.len_utf8();
        }
        Ok(false)
    }

    /// Moves to the next item on any line. Returns whether there is one.
    #[inline]
    pub(super) fn seek(&mut self) -> io::Result<bool> {
        while !self.seek_in_line()? {
            if !self.pass_line_end()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Steps over the line end at the cursor, unless the input ends there instead.
    fn pass_line_end(&mut self) -> io::Result<bool> {
        let Some(line_end) = self.peek()? else {
            return Ok(false);
        };
        // CR, LF and CRLF each end one line.
        if !(line_end == '\n' && self.before().ends_with('\r')) {
            self.line += 1;
        }
        self.cursor += 1;
        Ok(true)
    }

    /// The fast path of [`Scanner::take`]: takes the item only if it is plain letters and
    /// digits before a space or a line end, and so needs no cleaning.
    #[inline(always)]
    pub(super) fn take_plain(&mut self) -> Option<&str> {
        let ahead = &self.window.as_bytes()[self.cursor..];
        let length = ahead.iter().position(|&byte| !is_plain(byte))?;
        let is_whole = length <= LONGEST_ITEM && matches!(ahead[length], b' ' | b'\n' | b'\r');
        (is_whole && !self.after_ctrl_z).then(|| self.take_bytes(length))
    }

    // starter: omit
    /// The fast path for a whole line: takes the rest of the line if it has `length` bytes and
    /// `parse` accepts it. `last_item` is the length of the line's last item.
    #[inline]
    pub(super) fn take_line<T>(
        &mut self,
        length: usize,
        last_item: usize,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let (line, after) = self.window[self.cursor..].split_at_checked(length)?;
        if self.after_ctrl_z || !after.starts_with(is_line_end) {
            return None;
        }
        let value = parse(line)?;
        self.cursor += length - last_item;
        self.take_bytes(last_item);
        Some(value)
    }

    /// Takes the item that a successful seek has found, as it was written.
    pub(super) fn take(&mut self) -> &str {
        let ahead = prefix(&self.window[self.cursor..], 2 * LONGEST_ITEM);
        let mut length = ahead.find(is_separator).unwrap_or(ahead.len());
        if ahead[length..].starts_with(is_comma) {
            length = characters::grouped_number(ahead, self.is_in_list()).unwrap_or(length);
        }
        self.take_bytes(length)
    }

    #[inline(always)]
    fn take_bytes(&mut self, length: usize) -> &str {
        let span = self.cursor..self.cursor + length;
        self.cursor = span.end;
        self.last = Some((span.clone(), self.line));
        &self.window[span]
    }

    /// Whether a Ctrl-Z came before the cursor.
    pub(super) fn is_after_ctrl_z(&self) -> bool {
        self.after_ctrl_z
    }

    /// The most recent item, with its line around it.
    pub(super) fn last_place(&self) -> Option<Place> {
        let Some((span, line)) = &self.last else {
            return self.saved.clone();
        };
        let (before, after) = (&self.window[..span.start], &self.window[span.end..]);
        Some(Place::new(*line, before, &self.window[span.clone()], after))
    }

    fn before(&self) -> &str {
        &self.window[..self.cursor]
    }

    /// Whether exactly one comma, and nothing else, is between the last item and the cursor.
    fn is_in_list(&self) -> bool {
        let before_comma = self.before().strip_suffix(is_comma);
        before_comma.is_some_and(|text| text.ends_with(|c| !is_separator(c)))
    }

    fn peek(&mut self) -> io::Result<Option<char>> {
        while self.needs_more() {
            self.slide()?;
        }
        Ok(self.window[self.cursor..].chars().next())
    }

    /// Whether more text must be read. It is false once the window holds the end of the line,
    /// because at a terminal the next line has not been typed yet.
    fn needs_more(&self) -> bool {
        self.window.len() - self.cursor < MARGIN
            && !self.decoder.has_ended()
            && !self.window[self.cursor..].contains(is_line_end)
    }

    fn slide(&mut self) -> io::Result<()> {
        self.saved = self.last_place();
        self.last = None;
        let keep_from = self.cursor.saturating_sub(MARGIN);
        let keep_from = self.window.floor_char_boundary(keep_from);
        self.window.drain(..keep_from);
        self.cursor -= keep_from;
        self.decoder.read_into(&mut self.window)
    }
}

/// At most the first `bytes` bytes of `text`, without cutting a character in two.
fn prefix(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}
