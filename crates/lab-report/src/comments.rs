//! Finds the comment that belongs to a piece of source code.

use std::ops::Range;

use itertools::Itertools;
use lab_judge::regex;
use lab_syntax::Syntax;

/// The comments that stand on lines of their own, directly above the code at `start`.
pub(crate) fn block_above(syntax: &Syntax, start: usize) -> &[Range<usize>] {
    let (text, all) = (syntax.text(), syntax.comments());
    let count = all.partition_point(|comment| comment.end <= start);
    let (mut first, mut next) = (count, start);
    while let Some(comment) = first.checked_sub(1).map(|index| &all[index]) {
        // Some grammars count the line break as a part of the comment.
        let end = comment.start + text[comment.clone()].trim_end().len();
        let gap = &text[end..next];
        let before = text[..comment.start].trim_end_matches([' ', '\t']);
        let is_alone = before.is_empty() || before.ends_with('\n');
        if !is_alone || !gap.trim().is_empty() || gap.matches('\n').count() > 1 {
            break;
        }
        (first, next) = (first - 1, comment.start);
    }
    &all[first..count]
}

/// The words of [`block_above`].
pub(crate) fn above(syntax: &Syntax, start: usize) -> Option<String> {
    words(syntax, block_above(syntax, start))
}

/// The words of a comment that follows `end` on its line, after nothing but punctuation.
pub(crate) fn beside(syntax: &Syntax, end: usize) -> Option<String> {
    let is_punctuation = |c| " \t;:,){".contains(c);
    following(syntax, end, |gap| gap.chars().all(is_punctuation))
}

/// The words of the next comment after `end`, if the text between them `is_near` enough.
pub(crate) fn following(
    syntax: &Syntax,
    end: usize,
    is_near: impl Fn(&str) -> bool,
) -> Option<String> {
    let all = syntax.comments();
    let index = all.partition_point(|comment| comment.start < end);
    is_near(&syntax.text()[end..all.get(index)?.start]).then_some(())?;
    words(syntax, &all[index..=index])
}

/// The first paragraph, on one line. Decoration, code that is commented out and reminders are not
/// words about the program.
fn words(syntax: &Syntax, comments: &[Range<usize>]) -> Option<String> {
    let code = regex!(r"[;{}]$|;\s*/[/*]|^#?include\b|^[\w.>\[\]*-]+\s*(\(.*\):?$|[-+]?=[ -~]*$)");
    let is_code = |line: &str| line.starts_with(|c: char| c.is_ascii()) && code.is_match(line);
    let is_decoration = |c: char| c.is_whitespace() || "/*#!=-~\"'".contains(c);
    let lines = (comments.iter()).flat_map(|comment| syntax.text()[comment.clone()].lines());
    let lines = lines.map(|line| line.trim_matches(is_decoration));
    let mut paragraph = lines
        .skip_while(|line| line.is_empty())
        .take_while(|line| !line.is_empty() && !line.starts_with("@param"))
        .filter(|line| !is_code(line) && !line.starts_with("TODO"))
        .map(|line| line.trim_start_matches("@brief").trim_start());
    Some(paragraph.join(" ")).filter(|words| words.contains(char::is_alphabetic))
}
