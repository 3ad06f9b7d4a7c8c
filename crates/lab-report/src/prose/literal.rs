//! Characters that Markdown would swallow, but that a student means literally.
//!
//! Before a student's text is parsed, each such character is replaced by a placeholder that means
//! nothing in Markdown. The character is restored in whatever text the parser returns. So nothing
//! here needs to know whether it is in a paragraph, in a table or in code.

use lab_judge::regex;
use regex::Captures;

// Unicode sets these code points aside for a program's own use, so no text has them.
const BACKSLASH: &str = "\u{FDD0}";
const COLON: &str = "\u{FDD1}";
const AMPERSAND: &str = "\u{FDD2}";
const GREATER_THAN: &str = "\u{FDD3}";
/// Stands for nothing. A line that starts with it is plain text, whatever follows.
const PLAIN_LINE: &str = "\u{FDD4}";

/// `markdown` with those characters replaced by their placeholders.
pub(super) fn hidden(markdown: &str) -> String {
    let lines: Vec<&str> = markdown.split_inclusive('\n').collect();
    let hide = |(index, line): (usize, &&str)| {
        let start = if is_plain(line, &lines[..index]) {
            PLAIN_LINE
        } else {
            ""
        };
        let (indent, text) = line.split_at(line.len() - line.trim_start_matches(' ').len());
        hidden_in_line(&format!("{indent}{start}{text}"))
    };
    lines.iter().enumerate().map(hide).collect()
}

/// Whether `line` only looks like a heading, a quotation or a rule.
fn is_plain(line: &str, above: &[&str]) -> bool {
    let is_code = regex!(r"^\s*(?:#\s+(?:define|include|ifn?def|endif|pragma)\b|>\s*-?\d+\s)");
    // The border of a pasted menu would vanish, and make a heading of all the lines above it.
    let is_border = regex!(r"^\s*(?:-{3,}|={3,}|\*{4,})\s*$").is_match(line);
    let lines_above = above.iter().rev().take_while(|it| !it.trim().is_empty());
    let is_markdown = match lines_above.take(2).count() {
        0 => line.trim() == "---",
        1 => !line.contains('*'),
        _ => false,
    };
    is_code.is_match(line) || (is_border && !is_markdown)
}

fn hidden_in_line(line: &str) -> String {
    // `C:\lab\*.c` and `'\\'` contain no escapes. Only a table needs one, for a bar within a cell.
    let mut line = line.replace('\\', BACKSLASH);
    if line.trim_start().starts_with('|') {
        line = line.replace(&format!("{BACKSLASH}|"), r"\|");
    }
    // `[1]: a book` would define a link, and show nothing.
    let line = line.replace("]:", &format!("]{COLON}"));
    // `p = &top;` would become `p = ⊤`. The entities for spaces are used to indent, and stay.
    let line = regex!("&(?:nbsp;|ensp;|emsp;)?").replace_all(&line, |found: &Captures| {
        if &found[0] == "&" {
            AMPERSAND.to_owned()
        } else {
            found[0].to_owned()
        }
    });
    // `>= 0` and `>>> print(n)` are not quotations.
    let starts_with_operator = regex!(r"^(\s*(?:(?:[-+*]|[0-9]+[.)])\s+)?)>([=>])");
    let with_stand_in = format!("${{1}}{GREATER_THAN}$2");
    starts_with_operator
        .replace(&line, with_stand_in)
        .into_owned()
}

/// `text` as it was typed.
pub(super) fn restored(text: &str) -> String {
    text.replace(BACKSLASH, r"\")
        .replace(COLON, ":")
        .replace(AMPERSAND, "&")
        .replace(GREATER_THAN, ">")
        .replace(PLAIN_LINE, "")
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Parser, Tag};

    use super::*;

    /// The text that the parser finds, with `#` before a heading and `/` for a line break.
    fn parsed(markdown: &str) -> String {
        let hidden = hidden(markdown);
        let pieces = Parser::new(&hidden).map(|event| match event {
            Event::Text(text) => restored(&text),
            Event::Start(Tag::Heading { .. }) => "#".to_owned(),
            Event::SoftBreak => "/".to_owned(),
            _ => String::new(),
        });
        pieces.collect()
    }

    #[test]
    fn a_pasted_menu_or_a_line_of_code_stays_text() {
        assert_eq!(parsed("=====\nadd\nquit\n-----\n"), "=====/add/quit/-----");
        assert_eq!(
            parsed("# define N 9\n> 0 goes on\n"),
            "# define N 9/> 0 goes on"
        );
        assert_eq!(parsed("Summary\n-------\n"), "#Summary");
    }
}
