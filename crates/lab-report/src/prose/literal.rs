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

/// `markdown` with those characters replaced by their placeholders.
pub(super) fn hidden(markdown: &str) -> String {
    markdown.split_inclusive('\n').map(hidden_in_line).collect()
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
}
