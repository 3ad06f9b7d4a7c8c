//! `reads`: the one description of an input. `docs/reads.md` is its reference.
//!
//! From it come a reader that checks inputs, a generator, a shrinker, a validator for other
//! judges, and the statements with which a skeleton reads.

mod description;
mod expression;
mod generate;
mod graph;
mod identifier;
mod keys;
mod kinds;
mod parse;
mod read;
mod rules;
mod scale;
mod smaller;
#[cfg(test)]
mod tests;
mod validator;
mod values;

use lab_kit::{Text, text};
use serde::{Deserialize, Deserializer, de};

use crate::Failure;

pub use description::ValueKind;
pub(crate) use description::{Column, Field, Item, Part};
pub(crate) use expression::Expression;
pub(crate) use identifier::{identifier, string_literal};
pub use values::{Value, Values};

/// The description of a problem's input.
#[derive(Debug, Clone)]
pub struct Reads {
    pub(crate) parts: Vec<Part>,
    /// The role of each column, by its id.
    roles: Vec<scale::Role>,
}

impl Reads {
    /// Checks the value of a `reads` key. An error names the part and the key at fault.
    pub fn from_toml(value: &toml::Value) -> Result<Reads, Failure> {
        let mut scope = parse::Scope::default();
        let parts = scope.parts(value).map_err(|why| why.in_file("`reads`"))?;
        let roles = scale::roles(&parts);
        if roles.is_empty() {
            return Err(text!(
                "`reads` describes nothing; list the parts of the input, or leave it out",
                "`reads` 中没有任何内容；请列出输入的各项，或者删去它",
            )
            .into());
        }
        Ok(Reads { parts, roles })
    }

    pub(crate) fn has_lines(&self) -> bool {
        self.fields().any(|field| field.kind == ValueKind::Line)
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = &Field> {
        fields(&self.parts)
    }

    fn columns(&self) -> impl Iterator<Item = &Column> {
        self.fields().flat_map(|field| &field.columns)
    }
}

fn fields(parts: &[Part]) -> impl Iterator<Item = &Field> {
    let parts = description::flattened(parts).into_iter();
    parts.filter_map(|part| match part {
        Part::Field(field) => Some(&**field),
        _ => None,
    })
}

/// An error of serde's is a single string, so it has both languages.
impl<'de> Deserialize<'de> for Reads {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Reads, D::Error> {
        Reads::from_toml(&toml::Value::deserialize(deserializer)?).map_err(|why| {
            let Text { en, zh } = why.text();
            de::Error::custom(format!("{en}\n{zh}"))
        })
    }
}
