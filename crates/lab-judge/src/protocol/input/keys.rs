//! Keys that a person has written down, such as `1 / {people} {passwords} / 2 / 0`.
//!
//! They are the same for every input and are tested like any guess, so they cannot supply an answer.

use itertools::Itertools;
use lab_course::{Failure, shorten};
use lab_kit::text;

use super::parts::{Form, WHOLE};
use super::typing::{Step, Typing};
use crate::{Source, regex};

const LONGEST_KEYS: usize = 300;

/// The keys in a comment of `source` that starts with `cardlab keys:`.
pub(crate) fn in_source(source: &Source) -> Option<&str> {
    let comment = regex!(r"(?mi)(?://|/\*|#)[ \t]*cardlab keys[ \t]*[:：](.*?)(?:\*/.*)?$");
    let found = source.texts().find_map(|(_, text)| comment.captures(text));
    Some(found?.get(1)?.as_str().trim())
}

/// A `/` is a line break, and `{name}` is a part of the input.
pub(crate) fn parse(keys: &str, form: &Form) -> Result<Typing, Failure> {
    let fault = |why: Failure| why.in_file(&format!("`{}`", shorten(keys, 60)));
    if keys.len() > LONGEST_KEYS {
        return Err(fault(Failure::from(text!(
            "keys may be at most {LONGEST_KEYS} bytes long",
            "按键最多 {LONGEST_KEYS} 个字节"
        ))));
    }
    let mut typing = Typing::default();
    for line in keys.trim().split(['/', '\n']) {
        let words = regex!(r"\{[^{}]*\}|,|[^\s{,]+|\{").find_iter(line);
        let mut gap = None;
        for word in words.map(|it| it.as_str()) {
            if word == "," {
                gap = gap.map(|_| ",");
                continue;
            }
            typing.steps.extend(gap.replace(" ").map(Step::Gap));
            typing.steps.push(step(word, form).map_err(fault)?);
        }
        if gap.is_none() {
            typing.steps.push(Step::Keys(String::new()));
        }
    }

    let times = |name: &str| {
        let own = Step::Part(name.to_owned());
        let steps = typing.steps.iter();
        steps.filter(|&it| *it == own || *it == Step::Whole).count()
    };
    let mut names = form
        .parts
        .iter()
        .map(|it| &*it.name)
        .pad_using(1, |_| WHOLE);
    match names.find(|name| times(name) > 1 || (times(name) == 0 && !form.is_count(name))) {
        None => Ok(typing),
        Some(name) => Err(fault(Failure::from(text!(
            "the keys must have {{{name}}} exactly once, by itself or as a part of {{{WHOLE}}}",
            "按键中须恰好出现一次 {{{name}}}（{{{WHOLE}}} 中已包含输入的每一项）",
        )))),
    }
}

fn step(word: &str, form: &Form) -> Result<Step, Failure> {
    match word.trim_matches(['{', '}']) {
        keys if keys == word => Ok(Step::Keys(keys.to_owned())),
        WHOLE => Ok(Step::Whole),
        name if form.part(name).is_some() => Ok(Step::Part(name.to_owned())),
        _ => {
            let names = form.parts.iter().map(|it| &*it.name).chain([WHOLE]);
            let known = names.map(|name| format!("{{{name}}}")).join(", ");
            Err(Failure::from(text!(
                "{word} is no part of the input; expected one of: {known}",
                "{word} 不是输入中的一项；应为下列之一：{known}",
            )))
        }
    }
}
