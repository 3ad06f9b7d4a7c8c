//! Finds the labels within one paragraph, and the place that belongs to each.

use std::ops::Range;

use lab_judge::regex;

use super::Paragraph;
use super::paragraph::Letter;

/// Longer text is a sentence.
const LONGEST_LABEL: usize = 30;

/// The characters of a paragraph in which a label's value belongs.
pub(super) struct Place {
    /// Empty for a date that has none.
    pub(super) label: String,
    pub(super) range: Range<usize>,
}

/// A label as it is compared: `学  号（8位）：` becomes `学号`, and `Student No.` becomes `studentno`.
pub fn plain_label(text: &str) -> String {
    let text = regex!(r"[（(][^）)]*[）)]").replace_all(text, "");
    let letters = text.chars().filter(|&c| c.is_alphanumeric() || c == '/');
    letters.collect::<String>().to_lowercase()
}

pub(super) fn is_label(text: &str) -> bool {
    let label = plain_label(text);
    label.contains(char::is_alphabetic) && label.chars().count() <= LONGEST_LABEL && !is_empty(text)
}

/// Whether `text` only stands in for a value, like `____`, `×××`, `（填写姓名）` or `20xx年 月 日`.
pub(super) fn is_empty(text: &str) -> bool {
    let filler = regex!(r"^(?:[\s_＿×xXｘＸ*＊…/?？□☆—-]*|\s*[（(\[【<].*[）)\]】>]\s*)$");
    // A period is two dates.
    let mut dates = regex!("[~～至到—－-]+").split(text);
    filler.is_match(text) || dates.all(|it| date_gaps(it).is_some())
}

/// The places of the year, the month and the day, if `text` is one date that is not filled in.
pub(super) fn date_gaps(text: &str) -> Option<[Range<usize>; 3]> {
    let date =
        regex!(r"^\s*?([\d_＿×xX*＊]*[\s_＿]{0,8})年([\s_＿×xX*＊]*)月([\s_＿×xX*＊]*)日\s*$");
    let found = date.captures(text)?;
    let characters = |bytes: usize| text[..bytes].chars().count();
    let gap = |group| {
        found
            .get(group)
            .map(|it| characters(it.start())..characters(it.end()))
    };
    Some([gap(1)?, gap(2)?, gap(3)?])
}

pub(super) fn places(paragraph: &Paragraph) -> Vec<Place> {
    let letters = &paragraph.letters;
    if regex!(r"^[\s\d_＿×xX*＊]*年[\s\d_＿×xX*＊]*月[\s\d_＿×xX*＊]*日\s*$")
        .is_match(&paragraph.text())
    {
        let (label, range) = (String::new(), 0..letters.len());
        return vec![Place { label, range }];
    }
    // Each label's own characters, and where its value may start.
    let mut labels: Vec<(Range<usize>, usize)> = Vec::new();
    for (at, letter) in letters.iter().enumerate().skip(1) {
        let is_colon = matches!(letter.char, ':' | '：');
        if is_colon || (letter.is_on_a_line() && !letters[at - 1].is_on_a_line()) {
            let from = labels.last().map_or(0, |&(_, value)| value);
            let start = from + label_start(&letters[from..at]);
            let label = text(&letters[start..at]);
            if is_label(&label) && !["年", "月", "日"].contains(&label.trim()) {
                labels.push((start..at, at + usize::from(is_colon)));
            }
        }
    }
    let place = |(index, (label, start)): (usize, &(Range<usize>, usize))| {
        let end = labels
            .get(index + 1)
            .map_or(letters.len(), |(next, _)| next.start);
        let within = value_range(&letters[*start..end], end < letters.len());
        Place {
            label: text(&letters[label.clone()]),
            range: start + within.start..start + within.end,
        }
    };
    labels.iter().enumerate().map(place).collect()
}

/// Where the label that ends these `letters` starts. It may be padded, as in `学    号`.
fn label_start(letters: &[Letter]) -> usize {
    // Only the end can matter, and a paragraph may be very long.
    let skipped = letters.len().saturating_sub(3 * LONGEST_LABEL);
    let letters = &letters[skipped..];
    let last = letters.iter().rfind(|it| !it.char.is_whitespace());
    let is_underlined = last.is_some_and(|it| it.is_underlined);
    let is_outside = |it: &Letter| it.is_underlined != is_underlined || "_＿\n".contains(it.char);
    let end = letters
        .iter()
        .rposition(|it| !it.char.is_whitespace())
        .unwrap_or(0);
    let from = letters[..end]
        .iter()
        .rposition(is_outside)
        .map_or(0, |at| at + 1);
    let label = regex!(
        r"(?x) (?:^|\s) (
            (?: (?:[一-鿿]\s+)+[一-鿿] | [A-Za-z.'’]+(?:\x20[A-Za-z.'’]+)* | \S+ )
            \s* (?:[（(][^）)]*[）)])? \s*
        )$"
    );
    let text = text(&letters[from..]);
    let start = label.captures(&text).and_then(|it| it.get(1));
    let start = start.map_or(text.len(), |it| it.start());
    skipped + from + text[..start].chars().count()
}

/// The value's place among the `letters` between a label and whatever follows.
fn value_range(letters: &[Letter], has_next_label: bool) -> Range<usize> {
    let end = letters.iter().position(|it| it.char == '\n');
    let letters = &letters[..end.unwrap_or(letters.len())];
    let is_used = |it: &Letter| it.is_on_a_line() || !it.char.is_whitespace();
    let Some(start) = letters.iter().position(is_used) else {
        // Spaces that separate two labels must stay.
        let spaces = letters.iter().take_while(|it| it.char != '\t').count();
        return 0..if has_next_label {
            spaces.saturating_sub(2)
        } else {
            0
        };
    };
    if date_gaps(&text(letters)).is_some() {
        return 0..letters.len();
    }
    let is_date = letters.iter().any(|it| it.char == '年');
    let length = match letters[start].is_on_a_line() && !is_date {
        true => letters[start..]
            .iter()
            .take_while(|it| it.is_on_a_line())
            .count(),
        false => letters[start..].iter().rposition(is_used).unwrap_or(0) + 1,
    };
    start..start + length
}

pub(super) fn text(letters: &[Letter]) -> String {
    letters.iter().map(|letter| letter.char).collect()
}

impl Letter<'_> {
    pub(super) fn is_on_a_line(&self) -> bool {
        self.is_underlined || matches!(self.char, '_' | '＿')
    }
}
