//! Forms as schools and platforms write them, filled in for the small fictional class.

mod platforms;
mod register;
mod workbook;

use itertools::Itertools;
use lab_kit::Lang;

use super::{FilledTable, TableForm};
use crate::testing::SmallClass;

/// The filled copy of a file with these `bytes`, or the message of the failure.
fn try_to_fill(class: &SmallClass, bytes: &[u8], may_replace: bool) -> Result<FilledTable, String> {
    let file = tempfile::NamedTempFile::new().expect("a file can be made");
    std::fs::write(file.path(), bytes).expect("a file can be written");
    let filled =
        TableForm::open(file.path()).and_then(|it| it.fill(class.vocabulary(), may_replace));
    filled.map_err(|why| why.message(Lang::En).to_owned())
}

/// The text of a filled CSV file, and the warnings.
fn fill(class: &SmallClass, text: &str) -> (String, String) {
    let filled = try_to_fill(class, text.as_bytes(), false).expect(text);
    (text_of(&filled), warnings(&filled))
}

fn refusal(class: &SmallClass, text: &str) -> String {
    try_to_fill(class, text.as_bytes(), false).expect_err(text)
}

fn text_of(filled: &FilledTable) -> String {
    String::from_utf8(filled.bytes.clone()).expect("it is UTF-8")
}

fn warnings(filled: &FilledTable) -> String {
    (filled.warnings.iter().map(|it| it.message(Lang::En))).join("\n")
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no “{part}” in:\n{text}");
}
