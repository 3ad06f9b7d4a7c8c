//! Shortens a line that is too long to show.

/// Returns at most `longest` characters of `line`, followed by ` ...` if there were more. It cuts
/// between items if it can, because half of a number looks like another number.
pub fn shorten(line: &str, longest: usize) -> String {
    let Some((end, _)) = line.char_indices().nth(longest) else {
        return line.to_owned();
    };
    let space = line[..end].rfind(' ').filter(|&space| space > 0);
    format!("{} ...", &line[..space.unwrap_or(end)])
}

#[cfg(test)]
mod tests {
    use super::shorten;

    #[test]
    fn a_long_line_is_cut_between_items_if_it_has_any() {
        assert_eq!(shorten("10 20", 5), "10 20");
        assert_eq!(shorten("10 200", 5), "10 ...");
        assert_eq!(shorten(" 一二三四五", 5), " 一二三四 ...");
    }
}
