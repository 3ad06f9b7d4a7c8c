//! The first place where an output goes wrong.

use std::cmp::Reverse;
use std::ops::Range;

use lab_kit::{Lang, text, visible};

use super::tokens::{self, Kind, Token};

/// This many tokens are enough to tell where an answer starts, and keep the search linear.
const TOKENS_TO_ALIGN: usize = 100;

/// A longer item is cut when it is quoted.
const LONGEST_QUOTE: usize = 40;

/// The first item in which two outputs differ.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Difference {
    /// Where the item stands in the expected output. Empty if nothing should stand there.
    pub expected: Range<usize>,
    /// Where the item stands in the actual output. Empty if that has ended.
    pub actual: Range<usize>,
}

/// `None` if the outputs differ only in spacing. Prompts before the answer are passed over,
/// unless they are all that is wrong.
pub fn first_difference(expected: &str, actual: &str) -> Option<Difference> {
    let (wanted, printed) = (tokens::split(expected), tokens::split(actual));
    let start = start_of_answer(&wanted, &printed);
    let pairs = wanted.iter().zip(&printed[start..]);
    let agreed = pairs
        .take_while(|(wanted, printed)| wanted == printed)
        .count();
    if let Some(missing) = wanted.get(agreed) {
        return Some(Difference {
            expected: item(expected, Some(missing)),
            actual: item(actual, printed.get(start + agreed)),
        });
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

/// The token from which `printed` looks most like `wanted`: the same words, and data for data.
fn start_of_answer(wanted: &[Token], printed: &[Token]) -> usize {
    let is_alike = |(a, b): &(&Token, &Token)| a == b || [a.kind, b.kind] == [Kind::Datum; 2];
    let likeness = |&start: &usize| {
        let pairs = wanted.iter().zip(&printed[start..]).take(TOKENS_TO_ALIGN);
        let alike = pairs.clone().take_while(is_alike).count();
        let equal = pairs.take_while(|(a, b)| a == b).count();
        // A single item may be equal by chance, as the 7 of a prompt is.
        let is_whole = equal == wanted.len().min(TOKENS_TO_ALIGN);
        (is_whole, alike, Reverse(start))
    };
    (0..printed.len()).max_by_key(likeness).unwrap_or(0)
}

/// From `token` to the next white space, or with no token, the end of the text.
fn item(text: &str, token: Option<&Token>) -> Range<usize> {
    let start = token.map_or(text.trim_end().len(), |token| token.offset);
    let length = text[start..]
        .split(char::is_whitespace)
        .next()
        .map_or(0, str::len);
    start..start + length
}

impl Difference {
    /// Says what differs, of the outputs that this was found in, as a sentence without a capital.
    pub fn describe(&self, expected: &str, actual: &str, lang: Lang) -> String {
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
        match (wanted.is_empty(), printed.is_empty()) {
            (true, _) => text!(
                "“{printed}” is printed, and is no part of the answer.",
                "多输出了“{printed}”，它不是答案的一部分。",
            )
            .render(lang),
            (_, true) => text!(
                "line {line}, item {item} should be “{wanted}”, but the output has ended.",
                "第 {line} 行第 {item} 项应为“{wanted}”，但输出到此已经结束。",
            )
            .render(lang),
            _ => text!(
                "line {line}, item {item} should be “{wanted}” and is “{printed}”.",
                "第 {line} 行第 {item} 项应为“{wanted}”，实际为“{printed}”。",
            )
            .render(lang),
        }
    }
}
