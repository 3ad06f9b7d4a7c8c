//! Reads an input, and checks it against its description.

use std::sync::Arc;

use lab_kit::{Text, text};

use super::description::{Field, Part, ValueKind};
use super::rules::{allows, check_together, excerpt, refusal};
use super::values::Latest;
use super::{Reads, Values};
use crate::Failure;

impl Reads {
    /// Splits an input into its parts, or says on which line it breaks which rule.
    ///
    /// Any spaces and line breaks may separate two items. Those around a `line` are not part of it.
    pub fn read(&self, input: &str) -> Result<Values, Text<String>> {
        let mut reader = Reader {
            rest: input.trim_start_matches('\u{FEFF}'),
            line: 1,
            latest: Latest::new(self.roles.len()),
            values: Values::default(),
        };
        match reader.parts(&self.parts).and_then(|()| reader.end()) {
            Ok(()) => Ok(reader.values),
            Err(why) => {
                let (line, Text { en, zh }) = (reader.line, why.text());
                Err(text!("line {line}: {en}", "第 {line} 行：{zh}").to_strings())
            }
        }
    }
}

struct Reader<'a> {
    rest: &'a str,
    /// The line of the latest item, or after an error the line at fault.
    line: usize,
    latest: Latest,
    values: Values,
}

impl<'a> Reader<'a> {
    fn parts(&mut self, parts: &[Part]) -> Result<(), Failure> {
        for part in parts {
            match part {
                Part::Field(field) => self.field(field)?,
                Part::Repeat { count, parts } => {
                    for _ in 0..count.count(&self.latest.numbers)? {
                        let unread = self.rest.len();
                        self.parts(parts)?;
                        // If this turn read nothing, neither will the others, however many.
                        if self.rest.len() == unread {
                            break;
                        }
                    }
                }
                Part::When { column, is, parts } if self.latest.equals(column, is) => {
                    self.parts(parts)?;
                }
                Part::When { .. } => {}
            }
        }
        Ok(())
    }

    fn field(&mut self, field: &Arc<Field>) -> Result<(), Failure> {
        let (mut items, mut lines) = (Vec::new(), Vec::new());
        for row in 0..field.length(&self.latest.numbers)? {
            for column in &field.columns {
                let item = self.item(field.kind == ValueKind::Line);
                let known = &self.latest.numbers;
                if item.is_empty() || !allows(field, column, item, known)? {
                    return Err(refusal(field, column, row, item, known)?);
                }
                self.latest.note(column, item);
                items.push(item.to_owned());
                lines.push(self.line);
            }
        }
        let value = self.latest.value(field, items);
        if let Err((index, why)) = check_together(&value, &self.latest.numbers) {
            self.line = lines.get(index).copied().unwrap_or(self.line);
            return Err(why);
        }
        self.values.parts.push(value);
        Ok(())
    }

    /// The next word, or all from there to the end of its line. Empty at the end of the input.
    fn item(&mut self, is_line: bool) -> &'a str {
        let start = self.rest.trim_ascii_start();
        if !start.is_empty() {
            let skipped = &self.rest[..self.rest.len() - start.len()];
            self.line += skipped.bytes().filter(|&byte| byte == b'\n').count();
        }
        let ends = |byte: u8| byte == b'\n' || (!is_line && byte.is_ascii_whitespace());
        let (item, rest) = start.split_at(start.bytes().position(ends).unwrap_or(start.len()));
        self.rest = rest;
        item.trim_ascii_end()
    }

    fn end(&mut self) -> Result<(), Failure> {
        match excerpt(self.item(false)).as_str() {
            "" => Ok(()),
            item => Err(text!(
                "the input should have ended before `{item}`",
                "输入应在“{item}”之前结束",
            )
            .into()),
        }
    }
}
