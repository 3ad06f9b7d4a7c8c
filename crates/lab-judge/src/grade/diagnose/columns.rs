//! The items of an input, by the names that the problem gives them.

use itertools::Itertools;
use lab_course::Values;
use lab_kit::Text;

/// One name of an input's description.
#[derive(Clone)]
pub(super) struct Column {
    pub(super) name: String,
    /// What the assignment calls it, ready to be put into a sentence.
    pub(super) label: Text<String>,
    /// Whether an input may have many items of this name.
    pub(super) is_list: bool,
    pub(super) is_integer: bool,
    /// Whether it is the length of a list.
    pub(super) is_count: bool,
}

impl Column {
    /// The columns that `values` has, in the order of the input.
    pub(super) fn all(values: &Values) -> Vec<Column> {
        let counts = values.parts.iter().filter_map(|part| part.counted_by());
        let counts = counts.collect_vec();
        let mut columns: Vec<Column> = Vec::new();
        for part in &values.parts {
            for (index, name) in part.names().into_iter().enumerate() {
                if columns.iter().any(|known| known.name == name) {
                    continue;
                }
                let Text { en, zh } = part.label(index);
                let is_list = part.is_array() || part.is_nested();
                let article = if is_list && en == name { "the " } else { "" };
                columns.push(Column {
                    name: name.to_owned(),
                    label: Text::new(format!("{article}{en}"), set_apart(zh)),
                    is_list,
                    is_integer: part.is_integer(index),
                    is_count: counts.contains(&name),
                });
            }
        }
        columns
    }

    /// Whether it is one integer.
    pub(super) fn is_number(&self) -> bool {
        self.is_integer && !self.is_list
    }

    /// Its items in `values`.
    pub(super) fn items<'a>(&self, values: &'a Values) -> Vec<&'a str> {
        let columns = values.parts.iter().filter_map(|part| {
            let index = part.names().iter().position(|name| *name == self.name)?;
            Some(part.column(index))
        });
        columns.flatten().collect()
    }

    /// Those of its items that are integers.
    pub(super) fn numbers(&self, values: &Values) -> Vec<i64> {
        let items = self.items(values).into_iter();
        items.filter_map(|item| item.parse().ok()).collect()
    }

    /// Its first item, if that is an integer.
    pub(super) fn number(&self, values: &Values) -> Option<i64> {
        self.items(values).first()?.parse().ok()
    }

    /// A copy of `values` in which this single item is `number`. The lists that it counts are cut
    /// or repeated to fit.
    pub(super) fn set(&self, values: &Values, number: i64) -> Values {
        let mut changed = values.clone();
        for part in &mut changed.parts {
            let (names, width) = (part.names(), part.names().len());
            if let Some(index) = names.iter().position(|name| *name == self.name) {
                part.items[index] = number.to_string();
            } else if part.counted_by() == Some(&self.name) {
                let length = width * usize::try_from(number).unwrap_or(0);
                part.items = part.items.iter().cycle().take(length).cloned().collect();
            }
        }
        changed
    }

    /// The text of `values` without this single item.
    pub(super) fn left_out(&self, values: &Values) -> String {
        let mut changed = values.clone();
        for part in &mut changed.parts {
            if let Some(index) = part.names().iter().position(|name| *name == self.name) {
                part.items.remove(index);
            }
        }
        changed.to_string()
    }
}

/// In a Chinese sentence, Latin letters and digits have a space on each side.
fn set_apart(label: &str) -> String {
    let space = |end: Option<char>| match end {
        Some(end) if end.is_ascii() => " ",
        _ => "",
    };
    let (before, after) = (space(label.chars().next()), space(label.chars().last()));
    format!("{before}{label}{after}")
}
