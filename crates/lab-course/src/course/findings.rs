//! The kinds of finding, and what a course does about them.

use std::collections::BTreeMap;

use itertools::Itertools;
use lab_kit::Lang;
use serde::{Deserialize, Serialize};

use super::file::{entries, unknown};
use super::syntax::Setting;
use crate::Failure;

/// A kind of fault that can be traced to a line of source.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each has a label below")]
pub enum FindingKind {
    NullPointer,
    Uninitialised,
    UseAfterFree,
    DoubleFree,
    InvalidFree,
    OutOfBounds,
    StackOverflow,
    EndlessLoop,
    Overflow,
    Crash,
    Leak,
    Warning,
}

/// Each kind's name in JSON and in `course.toml`, and its label in both languages.
#[rustfmt::skip]
const KINDS: [(FindingKind, &str, &str, &str); 12] = [
    (FindingKind::NullPointer, "null-pointer", "Null pointer", "空指针"),
    (FindingKind::Uninitialised, "uninitialised", "Uninitialised value", "未初始化"),
    (FindingKind::UseAfterFree, "use-after-free", "Use after free", "使用已释放的内存"),
    (FindingKind::DoubleFree, "double-free", "Double free", "重复释放"),
    (FindingKind::InvalidFree, "invalid-free", "Invalid free", "错误释放"),
    (FindingKind::OutOfBounds, "out-of-bounds", "Out of bounds", "越界访问"),
    (FindingKind::StackOverflow, "stack-overflow", "Stack overflow", "栈溢出"),
    (FindingKind::EndlessLoop, "endless-loop", "Endless loop", "死循环"),
    (FindingKind::Overflow, "overflow", "Integer overflow", "整数溢出"),
    (FindingKind::Crash, "crash", "Crash", "运行错误"),
    (FindingKind::Leak, "leak", "Memory leak", "内存泄漏"),
    (FindingKind::Warning, "warning", "Compiler warning", "编译警告"),
];

impl FindingKind {
    /// Its name in JSON and in `course.toml`.
    pub fn code(self) -> &'static str {
        KINDS[self as usize].1
    }

    /// Its name for people.
    pub fn label(self, lang: Lang) -> &'static str {
        let (_, _, en, zh) = KINDS[self as usize];
        lang.pick(en, zh)
    }
}

/// Whether a course looks for findings, and what they cost.
#[derive(Debug, Clone, PartialEq)]
pub struct FindingRules {
    /// Whether they are looked for at all.
    pub is_on: bool,
    /// The points that a topic loses if it has a finding of a kind, however many it has.
    pub deductions: BTreeMap<FindingKind, f64>,
}

impl Default for FindingRules {
    fn default() -> FindingRules {
        FindingRules {
            is_on: true,
            deductions: BTreeMap::new(),
        }
    }
}

impl FindingRules {
    /// Reads `[deductions]`, in which `other` stands for every kind that is not named.
    pub(super) fn read_deductions(&mut self, table: Setting) -> Result<(), Failure> {
        for entry in entries(table)? {
            let points = entry.number(0.0, 100.0)?;
            if let Some(&(kind, ..)) = KINDS.iter().find(|it| it.1 == entry.key) {
                self.deductions.insert(kind, points);
            } else if entry.key == "other" {
                for (kind, ..) in KINDS {
                    self.deductions.entry(kind).or_insert(points);
                }
            } else {
                let known = KINDS.iter().map(|it| it.1).chain(["other"]).join(", ");
                return Err(unknown(entry, &known));
            }
        }
        self.deductions.retain(|_, &mut points| points > 0.0);
        Ok(())
    }

    /// The lines of TOML that say the same. They may end inside a table.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::from_iter((!self.is_on).then(|| "findings = false".to_owned()));
        lines.extend((!self.deductions.is_empty()).then(|| "\n[deductions]".to_owned()));
        let line = |(kind, points): (&FindingKind, _)| format!("{} = {points}", kind.code());
        lines.extend(self.deductions.iter().map(line));
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::syntax;

    #[test]
    fn the_table_of_kinds_agrees_with_the_type() {
        for (kind, code, ..) in KINDS {
            assert_eq!(kind.code(), code);
            let read = toml::Value::from(code).try_into::<FindingKind>();
            assert_eq!(read.unwrap(), kind);
        }
    }

    #[test]
    fn other_covers_only_the_kinds_that_are_not_named() {
        let read = |text: &str| {
            let (table, mut rules) = (syntax::parse(text)?, FindingRules::default());
            rules.read_deductions(syntax::settings(&table, text)[0])?;
            Ok::<_, Failure>(rules)
        };
        let rules = read("[deductions]\nwarning = 0\nother = 5\nleak = 2.5\n").unwrap();
        assert_eq!(rules.deductions.get(&FindingKind::Warning), None);
        assert_eq!(rules.deductions[&FindingKind::Leak], 2.5);
        assert_eq!(rules.deductions[&FindingKind::DoubleFree], 5.0);
        assert_eq!(read(&rules.lines().join("\n")).unwrap(), rules);
        let refusal = read("[deductions]\nleaks = 5\n").unwrap_err();
        assert!(refusal.message(Lang::En).contains("leak, warning, other"));
    }
}
