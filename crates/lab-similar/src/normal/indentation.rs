//! Gives Python the braces and semicolons of the other languages.

use super::Word;

#[rustfmt::skip]
const BLOCK_STARTS: [&str; 13] = [
    "async", "case", "class", "def", "elif", "else", "except", "finally", "for", "if", "match",
    "while", "with",
];

/// Python's own braces become square brackets, so that every brace is that of a block.
pub(super) fn with_braces<'a>(words: &[Word<'a>], text: &str) -> Vec<Word<'a>> {
    let mut all: Vec<Word> = Vec::with_capacity(words.len());
    // The indentation of the heading of each block that is still open.
    let mut open_blocks = Vec::new();
    let (mut indentation, mut brackets, mut is_heading) = (0, 0_usize, false);
    for &word in words.iter().filter(|it| !it.text.starts_with('\\')) {
        let gap = text.get(all.last().map_or(0, |it| it.end)..word.start);
        let new_line = gap.and_then(|gap| gap.rsplit_once('\n'));
        let new_line = new_line.filter(|(before, _)| brackets == 0 && !before.ends_with('\\'));
        if let Some((_, spaces)) = new_line {
            indentation = spaces.len();
            let last = all.last().copied().unwrap_or(word);
            all.push(last.symbol(";"));
            while open_blocks.pop_if(|it| *it >= indentation).is_some() {
                all.push(last.symbol("}"));
            }
        }
        if new_line.is_some() || all.is_empty() {
            is_heading = word.is_any(&BLOCK_STARTS) || word.text == "try";
        }
        match word.text {
            "(" | "[" | "{" => brackets += 1,
            ")" | "]" | "}" => brackets = brackets.saturating_sub(1),
            _ => {}
        }
        all.push(match word.text {
            "{" => word.symbol("["),
            "}" => word.symbol("]"),
            ":" if is_heading && brackets == 0 => {
                is_heading = false;
                open_blocks.push(indentation);
                word.symbol("{")
            }
            _ => word,
        });
    }
    if let Some(&last) = all.last() {
        all.extend(open_blocks.iter().map(|_| last.symbol("}")));
    }
    all
}
