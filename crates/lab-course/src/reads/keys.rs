//! The keys of one part of a description. Each error names its key.

use std::cell::RefCell;

use itertools::Itertools;
use lab_kit::{Text, text};
use toml::{Table, Value};

use crate::Failure;

pub(super) struct Keys<'a> {
    table: &'a Table,
    /// The keys that have been looked for. Any other key is a mistake.
    expected: RefCell<Vec<&'static str>>,
}

impl<'a> Keys<'a> {
    pub(super) fn new(table: &'a Table) -> Keys<'a> {
        let expected = RefCell::default();
        Keys { table, expected }
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    pub(super) fn optional<T>(
        &self,
        key: &'static str,
        convert: impl FnOnce(&'a Value) -> Result<T, Failure>,
    ) -> Result<Option<T>, Failure> {
        self.expected.borrow_mut().push(key);
        let value = self.table.get(key).map(convert).transpose();
        value.map_err(|why| why.in_file(&format!("`{key}`")))
    }

    pub(super) fn required<T>(
        &self,
        key: &'static str,
        convert: impl FnOnce(&'a Value) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let value = self.optional(key, convert)?;
        value.ok_or_else(|| text!("`{key}` is missing", "缺少 `{key}`").into())
    }

    /// The setting for name number `index` out of `names`: either one for all, or one of a list.
    pub(super) fn for_name<T>(
        &self,
        key: &'static str,
        (index, names): (usize, usize),
        convert: impl FnOnce(&'a Value) -> Result<T, Failure>,
    ) -> Result<Option<T>, Failure> {
        self.optional(key, |value| match value {
            Value::Array(values) if values.len() == names => convert(&values[index]),
            Value::Array(_) => Err(text!(
                "give one value, or a list with one for each name ({names} here)",
                "应写一个值，或者写成列表，每个名字对应一个值（此处共 {names} 个）",
            )
            .into()),
            _ => convert(value),
        })
    }

    /// A setting that is false unless it is given.
    pub(super) fn flag(&self, key: &'static str) -> Result<bool, Failure> {
        Ok(self.optional(key, boolean)?.unwrap_or(false))
    }

    pub(super) fn refuse_others(&self) -> Result<(), Failure> {
        let expected = self.expected.borrow();
        let mut keys = self.table.keys();
        let Some(key) = keys.find(|key| !expected.contains(&key.as_str())) else {
            return Ok(());
        };
        let expected = expected.iter().unique().join(", ");
        Err(text!(
            "`{key}` cannot be used here; the keys for this part are {expected}",
            "此处不能使用 `{key}`；这一项可用的键有 {expected}",
        )
        .into())
    }
}

pub(super) fn boolean(value: &Value) -> Result<bool, Failure> {
    let why = text!("write true or false", "应写 true 或 false");
    value.as_bool().ok_or_else(|| why.into())
}

pub(super) fn string(value: &Value) -> Result<&str, Failure> {
    let why = text!("write text in quotes", "应写成带引号的字符串");
    value.as_str().ok_or_else(|| why.into())
}

pub(super) fn integer(value: &Value, least: i64, most: i64) -> Result<i64, Failure> {
    let number = value.as_integer().filter(|it| (least..=most).contains(it));
    number.ok_or_else(|| {
        text!(
            "write an integer from {least} to {most}",
            "应写 {least}～{most} 的整数",
        )
        .into()
    })
}

pub(super) fn word(value: &Value) -> Result<String, Failure> {
    let word = string(value)?;
    if word.is_empty() || word.contains(|c: char| c.is_whitespace() || c.is_control()) {
        return Err(text!(
            "{word:?} must be one word, with no spaces",
            "{word:?} 应是一个不含空格的词",
        )
        .into());
    }
    Ok(word.to_owned())
}

pub(super) fn words(value: &Value) -> Result<Vec<String>, Failure> {
    match value.as_array() {
        Some(values) if !values.is_empty() => values.iter().map(word).collect(),
        _ => Err(text!(
            "write a list such as [\"a\", \"b\"]",
            "应写成列表，例如 [\"a\", \"b\"]",
        )
        .into()),
    }
}

pub(super) fn label(value: &Value) -> Result<Text<String>, Failure> {
    let in_language = |code| value.as_str().or_else(|| value.get(code)?.as_str());
    match (in_language("en"), in_language("zh")) {
        (Some(en), Some(zh)) => Ok(Text::new(en, zh).to_strings()),
        _ => Err(text!(
            "write text in quotes, or {{ en = \"...\", zh = \"...\" }}",
            "应写成带引号的字符串，或 {{ en = \"...\", zh = \"...\" }}",
        )
        .into()),
    }
}

/// The characters of a text such as `a-z+-`. A `-` is a range only within letters or digits.
pub(super) fn alphabet(value: &Value) -> Result<Vec<char>, Failure> {
    let mut rest = string(value)?.as_bytes();
    if rest.is_empty() || !rest.iter().all(|c| (b' '..=b'~').contains(c)) {
        return Err(text!(
            "list one or more printable ASCII characters; for other text, use `one_of` or give no alphabet",
            "应列出至少一个可打印的 ASCII 字符；如需汉字等其他字符，请改用 `one_of`，或者不写字符集",
        )
        .into());
    }
    let classes = [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'];
    let is_range = |a, b| a < b && classes.iter().any(|it| it.contains(a) && it.contains(b));
    let mut characters = Vec::new();
    loop {
        match rest {
            [first, b'-', last, after @ ..] if is_range(first, last) => {
                characters.extend(*first..=*last);
                rest = after;
            }
            [first, after @ ..] => {
                characters.push(*first);
                rest = after;
            }
            [] => return Ok(characters.into_iter().map(char::from).collect()),
        }
    }
}
