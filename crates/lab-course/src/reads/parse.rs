//! From TOML to the parts of a description, keeping track of the names that each part may use.

use std::sync::Arc;

use itertools::Itertools;
use lab_kit::{Text, text};
use toml::Value;

use super::description::{Column, Item, Part};
use super::expression::{Expression, Variable};
use super::identifier::identifier;
use super::keys::{self, Keys};
use crate::{Failure, Language};

#[derive(Default)]
pub(super) struct Scope {
    /// The names that are visible, each with whether it is a whole array by now.
    names: Vec<(Column, bool)>,
    /// How many columns there have been so far, visible or not.
    pub(super) columns: usize,
    /// How many `repeat` and `when` are around the current part.
    pub(super) depth: usize,
}

impl Scope {
    pub(super) fn parts(&mut self, value: &Value) -> Result<Vec<Part>, Failure> {
        let Some(values) = value.as_array() else {
            return Err(text!(
                "write a list of parts, such as [{{ kind = \"number\", names = [\"n\"] }}]",
                "应写成列表，例如 [{{ kind = \"number\", names = [\"n\"] }}]",
            )
            .into());
        };
        let numbered = (1..).zip(values);
        let parts = numbered.map(|(number, value)| {
            self.part(value).map_err(|why| {
                let name = value.get("names").and_then(|it| it.get(0)?.as_str());
                let name = name.map(|it| format!(" (`{it}`)")).unwrap_or_default();
                let Text { en, zh } = why.text();
                text!("part {number}{name}: {en}", "第 {number} 项{name}：{zh}").into()
            })
        });
        parts.collect()
    }

    fn part(&mut self, value: &Value) -> Result<Part, Failure> {
        let Some(keys) = value.as_table().map(Keys::new) else {
            return Err(text!(
                "write a part in braces, such as {{ kind = \"number\", names = [\"n\"] }}",
                "每一项都应写在花括号中，例如 {{ kind = \"number\", names = [\"n\"] }}",
            )
            .into());
        };
        let part = if keys.has("repeat") {
            let count = keys.required("repeat", |it| self.count(it))?;
            let parts = self.block(&keys)?;
            Part::Repeat { count, parts }
        } else if keys.has("when") {
            let column = keys.required("when", |it| self.find(keys::string(it)?).cloned())?;
            let is = keys.required("is", |it| possible_value(&column, it))?;
            let parts = self.block(&keys)?;
            Part::When { column, is, parts }
        } else {
            let visible = self.names.len();
            let field = self.field(&keys)?;
            for (_, is_array) in &mut self.names[visible..] {
                *is_array = field.count.is_some();
            }
            Part::Field(Arc::new(field))
        };
        keys.refuse_others()?;
        Ok(part)
    }

    /// The names of a block do not exist after it, as in C.
    fn block(&mut self, keys: &Keys) -> Result<Vec<Part>, Failure> {
        let visible = self.names.len();
        self.depth += 1;
        let parts = keys.required("reads", |it| self.parts(it));
        self.depth -= 1;
        self.names.truncate(visible);
        parts
    }

    pub(super) fn declare(&mut self, column: &Column) -> Result<(), Failure> {
        let name = &column.name;
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(is_in_name) {
            return Err(text!(
                "`{name}` cannot be a variable's name; start with a letter, and use only letters, digits and _",
                "`{name}` 不能用作变量名；名字应以英文字母开头，且只含英文字母、数字和下划线",
            )
            .into());
        }
        for (Column { name: other, .. }, _) in &self.names {
            let mut languages = Language::ALL.into_iter();
            if languages.any(|it| identifier(name, it) == identifier(other, it)) {
                return Err(text!(
                    "`{name}` would be the same variable as the earlier `{other}`; choose another name",
                    "`{name}` 与前面的 `{other}` 会成为同一个变量，请换一个名字",
                )
                .into());
            }
        }
        self.names.push((column.clone(), false));
        self.columns += 1;
        Ok(())
    }

    /// An integer, or an expression in quotes.
    pub(super) fn expression(&self, value: &Value) -> Result<Expression, Failure> {
        let expression = match value {
            Value::Integer(number) => Expression::Constant(*number),
            // TOML takes 1e9 for a float, which prints with all its digits.
            Value::Float(number) => {
                Expression::parse(&number.to_string(), &|it| self.variable(it))?
            }
            Value::String(text) => Expression::parse(text, &|it| self.variable(it))?,
            _ => {
                return Err(text!(
                    "write an integer, or an expression in quotes such as \"n - 1\"",
                    "应写整数，或者带引号的表达式，例如 \"n - 1\"",
                )
                .into());
            }
        };
        expression.simplified()
    }

    pub(super) fn count(&self, value: &Value) -> Result<Expression, Failure> {
        let count = self.expression(value)?;
        if let Expression::Constant(number) = count {
            keys::integer(&number.into(), 0, i32::MAX.into())?;
        }
        Ok(count)
    }

    fn variable(&self, name: &str) -> Result<Variable, Failure> {
        let column = self.find(name)?;
        let Item::Number {
            bounds,
            places: 0,
            is_big,
        } = &column.item
        else {
            return Err(text!("`{name}` is not an integer", "`{name}` 不是整数").into());
        };
        let (mut least, mut most) = bounds.span();
        if !is_big {
            let narrow = |it: i64| it.clamp(i32::MIN.into(), i32::MAX.into());
            (least, most) = (narrow(least), narrow(most));
        }
        Ok(Variable {
            name: name.to_owned(),
            id: column.id,
            span: (least, most),
            is_big: *is_big,
        })
    }

    fn find(&self, name: &str) -> Result<&Column, Failure> {
        match self.names.iter().find(|(column, _)| column.name == name) {
            Some((column, false)) => Ok(column),
            Some(_) => Err(text!(
                "`{name}` is an array, and only a single value can be used here",
                "`{name}` 是数组，而此处只能使用单个的值",
            )
            .into()),
            None => {
                let single = self.names.iter().filter(|(_, is_array)| !is_array);
                let names = single.map(|(column, _)| &column.name).join(", ");
                Err(text!(
                    "nothing called `{name}` is read before this; the names that can be used are [{names}]",
                    "在此之前没有读入名为 `{name}` 的值；可用的名字有 [{names}]",
                )
                .into())
            }
        }
    }
}

/// The value that a `when` waits for, which `column` must be able to have.
fn possible_value(column: &Column, value: &Value) -> Result<String, Failure> {
    let name = &column.name;
    let is = match value {
        Value::Integer(number) => number.to_string(),
        _ => keys::word(value)?,
    };
    let is_possible = match &column.item {
        Item::Number {
            bounds, places: 0, ..
        } => {
            let (least, most) = bounds.span();
            let number = is.parse::<i32>().ok().filter(|it| it.to_string() == is);
            number.is_some_and(|it| (least..=most).contains(&it.into()))
        }
        Item::Number { .. } => false,
        Item::OneOf(words) => words.contains(&is),
        Item::Text { .. } => true,
    };
    if !is_possible {
        return Err(text!("`{name}` can never be `{is}`", "`{name}` 不可能等于 `{is}`").into());
    }
    Ok(is)
}
