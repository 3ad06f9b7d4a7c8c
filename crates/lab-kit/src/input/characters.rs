//! What each character means in an input.

use std::borrow::Cow;

/// Ends a text file in DOS and at a Windows console.
pub(super) const CTRL_Z: char = '\u{1A}';

pub(super) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

/// Whether `byte` is an ASCII letter or digit.
#[inline]
pub(super) fn is_plain(byte: u8) -> bool {
    // Cards mix letters and digits at random, so comparing with ranges would cause many branch
    // mispredictions. A lookup table needs no branches.
    const TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < table.len() {
            table[byte] = (byte as u8).is_ascii_alphanumeric();
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// Whether `c` separates items.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '，' | '、' | '；' | CTRL_Z)
}

/// Whether `c` is a byte-order mark or a zero-width character. Pasted text often contains them.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}')
}

/// Removes invisible characters from `text`, and converts full-width characters to ASCII.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let visible = text.chars().filter(|&c| !is_invisible(c));
    visible.map(half_width).collect()
}

fn half_width(c: char) -> char {
    // The full-width forms repeat printable ASCII in the same order.
    match c {
        '！'..='～' => char::from(b'!' + (u32::from(c) - u32::from('！')) as u8),
        _ => c,
    }
}

pub(super) fn is_comma(c: char) -> bool {
    matches!(c, ',' | '，')
}

/// If `text` starts with a number that has thousands separators, returns its length.
///
/// `12,345` could be one number or two, so it is kept as one item and then rejected. `12,34` and
/// `1,234,5` can only be lists. `in_list` is true if `text` follows an item and a comma.
pub(super) fn grouped_number(text: &str, in_list: bool) -> Option<usize> {
    let end = text.find(|c| is_separator(c) && !is_comma(c));
    let run = text[..end.unwrap_or(text.len())].trim_end_matches(is_comma);
    if !in_list && is_grouped(&plain(run)) {
        return Some(run.len());
    }
    // Nobody writes an item of a list as `000`, so `1,000` is refused inside a list too.
    let second_comma = run.match_indices(is_comma).nth(1);
    let pair = second_comma.map_or(run, |(index, _)| &run[..index]);
    (is_grouped(&plain(pair)) && plain(pair).contains(",0")).then_some(pair.len())
}

/// Whether `text` is one to three digits, and then groups of a comma and three digits.
fn is_grouped(text: &str) -> bool {
    let Some((first, rest)) = text.trim_start_matches('+').split_once(',') else {
        return false;
    };
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let first_fits = (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
    let rest_fits = rest
        .split(',')
        .all(|group| group.len() == 3 && is_digits(group));
    // No input has a longer number than this, so a longer text must be a list.
    first_fits && rest_fits && text.len() <= "999,999,999,999".len()
}
