//! Lining text up in a terminal, where a Chinese character takes two columns and a colour
//! takes none.

use anstream::adapter::strip_str;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

/// The columns that `text` takes.
pub fn width(text: &str) -> usize {
    strip_str(text).map(UnicodeWidthStr::width).sum()
}

/// The spaces that bring `text` up to `columns`.
pub fn padding(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(width(text)))
}

/// At most `longest` characters of `line`, and ` ...` if there were more. The cut is between
/// items if possible, since half of a number looks like another number.
pub fn shorten(line: &str, longest: usize) -> String {
    let Some((end, _)) = line.char_indices().nth(longest) else {
        return line.to_owned();
    };
    let space = line[..end].rfind(' ').filter(|&space| space > 0);
    format!("{} ...", &line[..space.unwrap_or(end)])
}

/// Indented lines in which each cell starts under the one above it.
pub fn table<const N: usize>(rows: &[[String; N]]) -> String {
    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max();
    let widths = (0..N).filter_map(widest).collect_vec();
    let line = |row: &[String; N]| {
        let mut line = String::new();
        for (cell, &columns) in row.iter().zip(&widths) {
            line += &format!("  {cell}{}", padding(cell, columns));
        }
        line.trim_end().to_owned()
    };
    rows.iter().map(line).join("\n")
}

#[cfg(test)]
mod tests {
    use super::{shorten, table};

    #[test]
    fn a_long_line_is_cut_between_items_if_it_has_any() {
        assert_eq!(shorten("10 20", 5), "10 20");
        assert_eq!(shorten("10 200", 5), "10 ...");
        assert_eq!(shorten(" 一二三四五", 5), " 一二三四 ...");
    }

    #[test]
    fn columns_line_up_past_chinese_and_colours() {
        let rows = [["庄家", "1"], ["\x1B[31mH7\x1B[0m", "2"], ["abcde", ""]];
        assert_eq!(
            table(&rows.map(|row| row.map(String::from))),
            "  庄家   1\n  \x1B[31mH7\x1B[0m     2\n  abcde"
        );
    }
}
