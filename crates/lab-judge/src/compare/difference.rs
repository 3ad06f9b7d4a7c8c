//! Finds the first place where an output is wrong.

use std::cmp::Reverse;
use std::ops::Range;

use lab_course::DataFiles;
use lab_kit::{Lang, text, visible};

use super::tokens::{self, Kind, Token};

/// This many tokens are enough to tell where an answer starts, and keep the search linear.
const TOKENS_TO_ALIGN: usize = 100;

/// A longer item is cut when it is quoted.
const LONGEST_QUOTE: usize = 40;

/// The first item in which two outputs differ.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Difference {
    /// The item's byte range in the expected output. Empty if nothing is expected there.
    pub expected: Range<usize>,
    /// The item's byte range in the actual output. Empty if the output or its line has ended.
    pub actual: Range<usize>,
}

/// Returns `None` if the outputs differ only in spacing. Prompts before the answer are skipped,
/// unless they are the only thing that is wrong.
pub fn first_difference(expected: &str, actual: &str) -> Option<Difference> {
    let (wanted, printed) = (tokens::split(expected), tokens::split(actual));
    let start = start_of_answer(&wanted, &printed);
    let pairs = wanted.iter().zip(&printed[start..]);
    let agreed = pairs
        .take_while(|(wanted, printed)| wanted == printed)
        .count();
    if agreed < wanted.len() {
        return Some(mismatch(
            (expected, &wanted),
            (actual, &printed[start..]),
            agreed,
        ));
    }

    let end = start + agreed;
    let prompt = printed.first().filter(|_| start > 0);
    let extra = tokens::stray(&printed, start..end).or(prompt.or(printed.get(end)).copied())?;
    let is_before = printed
        .get(start)
        .is_some_and(|first| extra.offset < first.offset);
    let place = if is_before {
        0
    } else {
        expected.trim_end().len()
    };
    let mut marked = item(actual, Some(&extra));
    if extra.kind == Kind::Datum {
        marked.end = extra.offset + extra.text.len();
    } else if is_before {
        marked.end = marked.end.min(printed[start].offset);
    }
    Some(Difference {
        expected: place..place,
        actual: marked,
    })
}

/// An output, and its tokens from where the answer starts.
type Answer<'a> = (&'a str, &'a [Token<'a>]);

/// The difference at token number `at`, which must exist in the expected output.
fn mismatch(expected: Answer, actual: Answer, at: usize) -> Difference {
    let [in_expected, in_actual] = [expected, actual].map(|(text, all)| item(text, all.get(at)));
    let breaks = |at| [expected, actual].map(|answer| line_end_before(answer, at));
    // A line's length is not the problem if the lines are broken differently anyway, or if an item
    // is simply wrong.
    let is_about_length = expected.1.len() != actual.1.len()
        && (1..at).map(breaks).all(|[a, b]| a.is_some() == b.is_some());
    let (expected, actual) = match breaks(at) {
        [None, Some(end)] if is_about_length => (in_expected, end..end),
        [Some(end), None] if is_about_length && !in_actual.is_empty() => (end..end, in_actual),
        _ => (in_expected, in_actual),
    };
    Difference { expected, actual }
}

/// Where the token before number `at` ends, if there is a line break between the two.
fn line_end_before((text, tokens): Answer, at: usize) -> Option<usize> {
    let (last, next) = (tokens.get(at.checked_sub(1)?)?, tokens.get(at)?);
    let end = last.offset + last.text.len();
    text[end..next.offset].contains('\n').then_some(end)
}

/// The index from which `printed` looks most like `wanted`: the same words, with a number or card
/// wherever `wanted` has one.
fn start_of_answer(wanted: &[Token], printed: &[Token]) -> usize {
    let likeness = |&start: &usize| {
        let pairs = wanted.iter().zip(&printed[start..]).take(TOKENS_TO_ALIGN);
        let alike = pairs.clone().take_while(|(a, b)| a.is_like(b)).count();
        let equal = pairs.take_while(|(a, b)| a == b).count();
        // A single item may be equal by chance, such as a 7 inside a prompt.
        let is_whole = equal == wanted.len().min(TOKENS_TO_ALIGN);
        (is_whole, alike, Reverse(start))
    };
    (0..printed.len()).max_by_key(likeness).unwrap_or(0)
}

/// The range from `token` to the next white space. With no token, it is the end of the text.
fn item(text: &str, token: Option<&Token>) -> Range<usize> {
    let start = token.map_or(text.trim_end().len(), |token| token.offset);
    let length = text[start..]
        .split(char::is_whitespace)
        .next()
        .map_or(0, str::len);
    start..start + length
}

impl Difference {
    /// Describes the difference between these two outputs, as a sentence that starts in lower case.
    pub fn describe(&self, expected: &str, actual: &str, lang: Lang) -> String {
        let line_number = actual[..self.actual.start].matches('\n').count();
        if let Some(name) = (actual.lines().nth(line_number)).and_then(DataFiles::missing_in) {
            return text!(
                "the program did not write the file {name} in its working folder.",
                "程序没有在当前文件夹中写出文件 {name}。",
            )
            .render(lang);
        }
        let [wanted, printed] = [
            &expected[self.expected.clone()],
            &actual[self.actual.clone()],
        ]
        .map(|item| {
            item.chars()
                .take(LONGEST_QUOTE)
                .map(visible)
                .collect::<String>()
        });
        let before = &expected[..self.expected.start];
        let line = before.matches('\n').count() + 1;
        let item = before
            .rsplit('\n')
            .next()
            .unwrap_or(before)
            .matches(' ')
            .count()
            + 1;
        let is_inside = |text: &str, at: usize| (1..text.trim_end().len()).contains(&at);
        match (wanted.is_empty(), printed.is_empty()) {
            (true, _) if is_inside(expected, self.expected.start) => text!(
                "line {line} should end after item {item}, but it continues with “{printed}”.",
                "第 {line} 行应到第 {item} 项为止，实际后面还有“{printed}”。",
            )
            .render(lang),
            (true, _) => text!(
                "“{printed}” is printed, but is not part of the answer.",
                "多输出了“{printed}”，它不是答案的一部分。",
            )
            .render(lang),
            _ if actual.trim().is_empty() => text!(
                "the output is empty, but should start with “{wanted}”.",
                "程序没有任何输出，正确的输出以“{wanted}”开头。",
            )
            .render(lang),
            (_, true) if is_inside(actual, self.actual.start) => text!(
                "line {line} ends early: item {item} should be “{wanted}”.",
                "第 {line} 行提前结束了：第 {item} 项应为“{wanted}”。",
            )
            .render(lang),
            (_, true) => text!(
                "line {line}, item {item} should be “{wanted}”, but the output has ended.",
                "第 {line} 行第 {item} 项应为“{wanted}”，但输出到此已经结束。",
            )
            .render(lang),
            _ => text!(
                "line {line}, item {item} should be “{wanted}”, but is “{printed}”.",
                "第 {line} 行第 {item} 项应为“{wanted}”，实际为“{printed}”。",
            )
            .render(lang),
        }
    }
}
