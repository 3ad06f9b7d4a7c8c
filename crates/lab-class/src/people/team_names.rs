//! How people write the names of teams and classes.

use itertools::Itertools;
use lab_judge::regex;
use lab_kit::{Lang, half_width, text};

use super::doubts;

const CHINESE_DIGITS: &str = "一二三四五六七八九";

/// The number or the letter of a team whose whole name is like `03`, `第三组` or `Team C`.
pub(super) fn plain_number(name: &str) -> Option<String> {
    let name = in_plain_form(name);
    let plain =
        regex!(r"^(?:第|team|group|小?[组組])?[ #-]*([0-9]+|[a-z])(?:\.0+)? ?(?:小?[组組]|队)?$");
    Some(without_zeros(&plain.captures(name.trim())?[1]))
}

/// The number or the letter of the team that `text` mentions, as in `1班第3组-约瑟夫环`.
pub(crate) fn team_number_in(text: &str) -> Option<String> {
    // 数组 is an array, and not a team.
    let text = in_plain_form(text).replace("数组", " ");
    let before = regex!(r"(?:^|[^0-9a-z])([0-9]{1,3}|[a-z]) ?小?[组組]");
    let after = regex!(r"(?:team|group|[组組])[ #-]*([0-9]{1,3}|[a-z])(?:$|[^0-9a-z])");
    let found = before.captures(&text).or_else(|| after.captures(&text))?;
    Some(without_zeros(&found[1]))
}

/// A team's name as it is shown by itself, where a bare `3` would not be understood.
pub(crate) fn team_title(name: &str, lang: Lang) -> String {
    match team_number_in(name) {
        Some(_) => name.to_owned(),
        None => text!("Team {name}", "小组 {name}").render(lang),
    }
}

/// Whether this is what Moodle calls all the students who are in no group.
pub(crate) fn is_default_group(name: &str) -> bool {
    regex!(r"(?i)^(?:default group|默认[小分群]?组|預設群組)$").is_match(name)
}

/// Whether a cell in the column of teams says that the student has none.
pub(super) fn means_no_team(cell: &str) -> bool {
    let words = regex!(
        r"(?i)^(?:个人|单人|独立|单独|未分|no (?:team|group)|not in|individual$|solo$)|member of (?:any|more)|不是任何|不屬於任何|[多個个].*[组組]的成[员員]"
    );
    doubts::is_missing_id(cell) || is_default_group(cell) || words.is_match(cell)
}

/// The class that a folder or a sheet is named for, as in `计科2401班作业`.
pub(crate) fn class_in(name: &str) -> Option<String> {
    let class = regex!(r"(?i)[^\s_班-]*(?:[0-9]-[0-9]+)?班|\b(?:class|section)[ _-]?[0-9]+");
    let names = class.find_iter(name).map(|found| found.as_str());
    let name = names.exactly_one().ok()?;
    let has_number = regex!("[0-9一二三四五六七八九十A-Z]").is_match(name);
    has_number.then(|| name.to_owned())
}

/// Those of the `classes` that `text` mentions. `1班` may be short for `计科2401`.
pub(super) fn classes_in<'a>(text: &str, classes: &[&'a str]) -> Vec<&'a str> {
    let is_written_out = |class: &&str| mentions(text, class.trim_end_matches('班'));
    let in_full = classes.iter().copied().filter(is_written_out);
    let in_full = in_full.max_set_by_key(|class| class.len());
    let Some(number) = class_in(text).and_then(|class| last_number(&class)) else {
        return in_full;
    };
    let has_number = |class: &&str| {
        last_number(class)
            .is_some_and(|own| own == number || own.ends_with(&format!("{number:0>2}")))
    };
    match in_full.is_empty() {
        true => classes.iter().copied().filter(has_number).collect(),
        false => in_full,
    }
}

/// Whether `text` contains a `name` that is too long to be there by chance. `Team 12` does not
/// contain `Team 1`.
pub(super) fn mentions(text: &str, name: &str) -> bool {
    let (text, name) = (squeezed(text), squeezed(name));
    let is_digit = |c: char| c.is_ascii_digit();
    let is_whole = |(at, _): (usize, &str)| {
        let continues_before = name.starts_with(is_digit) && text[..at].ends_with(is_digit);
        let continues_after =
            name.ends_with(is_digit) && text[at + name.len()..].starts_with(is_digit);
        !continues_before && !continues_after
    };
    name.len() >= 4 && text.match_indices(&name).any(is_whole)
}

/// Only the letters and digits, which is all that Canvas keeps of a name.
pub(super) fn squeezed(name: &str) -> String {
    let name = in_plain_form(name);
    name.chars().filter(|c| c.is_alphanumeric()).collect()
}

fn last_number(name: &str) -> Option<String> {
    let name = in_plain_form(name);
    let last = regex!("[0-9]+").find_iter(&name).last()?;
    Some(without_zeros(last.as_str()))
}

fn without_zeros(number: &str) -> String {
    number.trim_start_matches('0').to_owned()
}

/// In lower case, with digits in place of the Chinese numbers up to 99.
fn in_plain_form(text: &str) -> String {
    let text = half_width(text).to_lowercase().replace('_', " ");
    let digit = |word: &str| {
        CHINESE_DIGITS
            .chars()
            .position(|c| word.starts_with(c))
            .map(|at| at + 1)
    };
    let number = regex!("[一二三四五六七八九]?十[一二三四五六七八九]?|[一二三四五六七八九]");
    let in_digits = number.replace_all(&text, |found: &regex::Captures| {
        let value = match found[0].split_once('十') {
            Some((tens, ones)) => 10 * digit(tens).unwrap_or(1) + digit(ones).unwrap_or(0),
            None => digit(&found[0]).unwrap_or(0),
        };
        // The space keeps the 三 of `2401三组` apart from the digits before it.
        format!(" {value}")
    });
    in_digits.into_owned()
}
