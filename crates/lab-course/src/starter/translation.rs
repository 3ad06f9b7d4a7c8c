//! Turning a Rust starter's comments and test failures into Chinese.
//!
//! The source stays in English. A topic's `course/starter.zh-CN.toml` maps each English text to
//! its translation. A text without an entry stays in English, and so does a topic without the file.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{is_marker, without_solution};
use crate::{Exercise, Failure, TextFile};

pub(crate) const TRANSLATION: &str = "course/starter.zh-CN.toml";

/// Takes the place of the standard assertions, whose own words are English.
const ASSERTIONS: &str = include_str!("../../templates/starter/assertions.zh-CN.rs.txt");

/// A key is a paragraph of a comment on one line, a message in a hole's test, or a test's name.
pub(super) type Translation = BTreeMap<String, String>;

impl Exercise {
    pub(super) fn translation(&self) -> Result<Option<Translation>, Failure> {
        let is_translated = self.files.has(TRANSLATION);
        is_translated
            .then(|| self.files.toml(TRANSLATION))
            .transpose()
    }

    /// Our copy of the holes' tests. It is in the same language as the `students_copy`, so that
    /// the line numbers in a failure agree with the student's file.
    pub fn hole_tests(&self, students_copy: &str) -> Result<String, Failure> {
        let tests = self.source("extras/hole_tests.rs");
        let tests = tests.or_else(|_| self.source("hole_tests.rs"))?;
        let is_chinese = students_copy.contains("macro_rules! assert_eq");
        Ok(match self.translation()? {
            Some(translation) if is_chinese => in_chinese(&tests, &translation),
            _ => tests.text,
        })
    }

    /// One line for each text of the starter that has no translation, and for each translation
    /// whose text is gone.
    pub fn translation_faults(&self) -> Result<Vec<String>, Failure> {
        let Some(translation) = self.translation()? else {
            return Ok(Vec::new());
        };
        let mut texts = BTreeSet::new();
        for file in without_solution(&self.files)? {
            translated(&file, |text| {
                texts.insert(text.to_owned());
                None
            });
        }
        let keys: BTreeSet<String> = translation.into_keys().collect();
        let missing = texts.difference(&keys).map(|it| ("add", it));
        let stale = keys.difference(&texts).map(|it| ("remove", it));
        let name = self.name();
        let line = |(action, text)| format!("crates/{name}/{TRANSLATION}: {action} {text:?}");
        Ok(missing.chain(stale).map(line).collect())
    }
}

pub(super) fn in_chinese(file: &TextFile, translation: &Translation) -> String {
    translated(file, |text| translation.get(text).cloned())
}

fn translated(file: &TextFile, mut look_up: impl FnMut(&str) -> Option<String>) -> String {
    let source = with_comments_translated(&file.text, &mut look_up);
    if file.path.ends_with("/hole_tests.rs") {
        with_failures_translated(&source, &mut look_up)
    } else {
        source
    }
}

fn with_comments_translated(
    source: &str,
    look_up: &mut impl FnMut(&str) -> Option<String>,
) -> String {
    let mut result = Vec::new();
    let mut is_in_example = false;
    let mut lines = source.lines().peekable();
    while let Some(line) = lines.next() {
        let Some((prefix, text)) = split_comment(line) else {
            result.push(line.to_owned());
            continue;
        };
        if is_in_example || text.starts_with("```") {
            is_in_example ^= text.starts_with("```");
            // An example is code, so only a comment within it is translated.
            let remark = text.split_once("// ");
            result.push(
                match remark.and_then(|(code, it)| Some((code, look_up(it)?))) {
                    Some((code, remark)) => format!("{prefix} {code}// {remark}"),
                    None => line.to_owned(),
                },
            );
            continue;
        }
        let continues = |next: &&str| {
            split_comment(next).is_some_and(|it| it.0 == prefix && !it.1.starts_with("```"))
        };
        let mut paragraph = vec![line];
        paragraph.extend(lines.peeking_take_while(continues));
        let mut words = paragraph
            .iter()
            .flat_map(|line| line[prefix.len()..].split_whitespace());
        match look_up(&words.join(" ")) {
            Some(chinese) => result.extend(chinese.lines().map(|it| format!("{prefix} {it}"))),
            None => result.extend(paragraph.into_iter().map(str::to_owned)),
        }
    }
    result.join("\n") + "\n"
}

/// For a line that is only a comment: its indentation and slashes, and then its text.
fn split_comment(line: &str) -> Option<(&str, &str)> {
    let (slashes, text) = line.trim_start().split_once(' ')?;
    let is_comment = ["//", "///", "//!"].contains(&slashes) && !is_marker(line);
    is_comment.then(|| (&line[..line.len() - text.len() - 1], text))
}

/// Each test first prints what it checks, which Cargo shows only if the test fails.
fn with_failures_translated(
    source: &str,
    look_up: &mut impl FnMut(&str) -> Option<String>,
) -> String {
    let mut lines = source.lines().peekable();
    let header = lines.peeking_take_while(|line| line.starts_with("//!"));
    let mut result = header.map(str::to_owned).collect_vec();
    result.push(format!("\n{}", ASSERTIONS.trim_end()));

    let mut is_test = false;
    for line in lines {
        // Every second piece lies between quotes.
        let mut pieces = line.split('"').enumerate().map(|(index, piece)| {
            let message = Some(piece).filter(|it| index % 2 == 1 && is_sentence(it));
            message.and_then(&mut *look_up).unwrap_or(piece.to_owned())
        });
        result.push(pieces.join("\""));

        is_test |= line.trim() == "#[test]";
        if let Some((indent, rest)) = line.split_once("fn ").filter(|_| is_test) {
            is_test = false;
            let purpose = rest.strip_suffix("() {").and_then(&mut *look_up);
            result.extend(purpose.map(|it| format!("{indent}    println!(\"本测试检查：{it}\");")));
        }
    }
    result.join("\n") + "\n"
}

/// Tells a message from a test's data, such as cards or an expected line of output.
fn is_sentence(text: &str) -> bool {
    text.split(' ').count() >= 3
        && text.contains(|c: char| c.is_ascii_lowercase())
        && !text.contains(|c: char| c.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chinese(path: &str, source: &str) -> String {
        let entries = [
            ("A stack of numbers.", "存放整数的栈。\n第二行。"),
            ("Full now.", "栈已满。"),
            ("it is empty", "栈应为空"),
            ("pop_empties_it", "出栈后栈为空"),
        ];
        let translation = entries.map(|(en, zh)| (en.to_owned(), zh.to_owned()));
        in_chinese(&TextFile::new(path, source.to_owned()), &translation.into())
    }

    #[test]
    fn paragraphs_are_translated_and_code_is_not() {
        let source = "  /// A stack\n  /// of numbers.\n  ///\n  /// ```\n  /// push(); // Full now.\n  /// ```\n  // No entry.\n  f(\"it is empty\");\n";
        assert_eq!(
            chinese("src/stack.rs", source),
            "  /// 存放整数的栈。\n  /// 第二行。\n  ///\n  /// ```\n  /// push(); // 栈已满。\n  /// ```\n  // No entry.\n  f(\"it is empty\");\n"
        );
    }

    #[test]
    fn a_hole_test_says_in_chinese_what_it_checks() {
        let source =
            "//! Tests.\n\n#[test]\nfn pop_empties_it() {\n    assert!(ok, \"it is empty\");\n}\n";
        assert_eq!(
            chinese("src/extras/hole_tests.rs", source),
            format!(
                "//! Tests.\n\n{ASSERTIONS}\n#[test]\nfn pop_empties_it() {{\n    println!(\"本测试检查：出栈后栈为空\");\n    assert!(ok, \"栈应为空\");\n}}\n"
            )
        );
    }
}
