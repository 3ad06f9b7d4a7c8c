//! Lines text up in a terminal, where a Chinese character takes two columns and a colour code takes
//! none.

use anstream::adapter::strip_str;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

/// Returns the number of columns that `text` takes.
pub fn width(text: &str) -> usize {
    strip_str(text).map(UnicodeWidthStr::width).sum()
}

/// Returns the spaces that must be added to make `text` as wide as `columns`.
pub fn padding(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(width(text)))
}

/// Lays out `rows` as indented lines, with the cells aligned in columns.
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

// starter: omit
#[cfg(test)]
mod tests {
    use super::table;

    #[test]
    fn columns_line_up_past_chinese_and_colours() {
        let rows = [["庄家", "1"], ["\x1B[31mH7\x1B[0m", "2"], ["abcde", ""]];
        assert_eq!(
            table(&rows.map(|row| row.map(String::from))),
            "  庄家   1\n  \x1B[31mH7\x1B[0m     2\n  abcde"
        );
    }
}
