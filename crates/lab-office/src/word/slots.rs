//! Writes a value into a stretch of a paragraph, so that it looks as if it had been typed there.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use lab_judge::regex;
use lab_kit::layout::width;

use super::labels::{self, date_gaps, is_empty};
use super::{Change, Paragraph, has_picture};
use crate::xml::{self, Edits, Node};

/// Some characters of one paragraph.
#[derive(Debug, Clone, PartialEq)]
pub struct Slot<'a> {
    /// The `w:p`.
    pub paragraph: Node<'a>,
    pub(super) range: Range<usize>,
}

/// What is to be written into the slots of one part, by the position of their paragraphs.
#[derive(Debug, Default)]
pub struct Entries<'a>(BTreeMap<usize, (Node<'a>, Vec<Change>)>);

impl<'a> Entries<'a> {
    /// Writes `value` into a blank. A line keeps its length.
    pub fn write(&mut self, slot: &Slot<'a>, value: &str) {
        self.add(slot, slot.filled(value));
    }

    /// Puts exactly `text` in the place of the slot's characters.
    pub fn replace(&mut self, slot: &Slot<'a>, text: &str) {
        let change = Change {
            range: slot.range.clone(),
            text: text.to_owned(),
            ..Change::default()
        };
        self.add(slot, vec![change]);
    }

    /// Turns the entries into changes of the part's text.
    pub fn add_to(self, edits: &mut Edits) {
        for (paragraph, changes) in self.0.values() {
            Paragraph::new(*paragraph).change(changes, edits);
        }
    }

    fn add(&mut self, slot: &Slot<'a>, changes: Vec<Change>) {
        let entry = self.0.entry(slot.paragraph.range().start);
        (entry.or_insert((slot.paragraph, Vec::new())).1).extend(changes);
    }

    pub(super) fn has(&self, slot: &Slot) -> bool {
        let made = self.0.get(&slot.paragraph.range().start);
        made.is_some_and(|(_, made)| made.iter().any(|it| it.range == slot.range))
    }
}

pub(super) fn date_numbers(value: &str) -> Option<[String; 3]> {
    let found = regex!(r"^(\d{4})\D+(\d\d?)\D+(\d\d?)\D*$").captures(value)?;
    Some([1, 2, 3].map(|group| found[group].to_owned()))
}

impl<'a> Slot<'a> {
    /// The characters at these `bytes` of a paragraph's `text`.
    pub fn of_bytes(paragraph: Node<'a>, text: &str, bytes: Range<usize>) -> Slot<'a> {
        let [start, end] = [bytes.start, bytes.end].map(|at| text[..at].chars().count());
        let range = start..end;
        Slot { paragraph, range }
    }

    /// What is written there.
    pub fn text(&self) -> String {
        labels::text(&Paragraph::new(self.paragraph).letters[self.range.clone()])
    }

    /// The rest of its paragraph.
    pub fn text_after(&self) -> String {
        labels::text(&Paragraph::new(self.paragraph).letters[self.range.end..])
    }

    /// Whether it has nothing, or only a filler such as `×××`.
    pub fn is_empty(&self) -> bool {
        is_empty(&self.text())
    }

    /// The first paragraph of `cell` that has any text, or else its first.
    pub fn of_cell(cell: Node<'a>) -> Option<Slot<'a>> {
        let paragraphs = xml::children(cell, "p").map(Paragraph::new).collect_vec();
        let with_text = paragraphs.iter().find(|it| !it.letters.is_empty());
        with_text.or(paragraphs.first()).map(|it| Slot {
            paragraph: it.node,
            range: 0..it.letters.len(),
        })
    }

    /// The changes that write `value` here. A line keeps its length, with the value in its middle.
    fn filled(&self, value: &str) -> Vec<Change> {
        let paragraph = Paragraph::new(self.paragraph);
        let letters = &paragraph.letters[self.range.clone()];
        let (old, start) = (labels::text(letters), self.range.start);
        if let Some((gaps, numbers)) = date_gaps(&old).zip(date_numbers(value)) {
            let fill = |(gap, number): (Range<usize>, String)| {
                let range = start + gap.start..start + gap.end;
                Slot { range, ..*self }.filled(&format!(" {number} "))
            };
            return gaps.into_iter().zip(numbers).flat_map(fill).collect();
        }
        let spare = width(&old).saturating_sub(width(value));
        let has_underscores = old.contains(['_', '＿']);
        let is_line = has_underscores || letters.first().is_some_and(|it| it.is_underlined);
        let pad = |count| if has_underscores { "_" } else { " " }.repeat(count);
        let text = if old.contains('\t') {
            format!(" {value}{}", old.matches('\t').join(""))
        } else if is_line {
            format!("{}{value}{}", pad(spare / 2), pad(spare - spare / 2))
        } else if self.range.end < paragraph.letters.len() {
            format!("{value}{}", pad(spare))
        } else if has_picture(self.paragraph) {
            // The line is a drawn shape, which starts a little after the label.
            format!("\u{3000} {value}")
        } else {
            value.to_owned()
        };
        // In English, a space follows the colon.
        let follows_colon = start > 0 && paragraph.letters[start - 1].char == ':';
        let space = if follows_colon && !is_line { " " } else { "" };
        vec![Change {
            range: self.range.clone(),
            text: format!("{space}{text}"),
            underline: has_underscores,
            replaces_sample: !old.chars().all(is_padding),
        }]
    }
}

pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '_' | '＿')
}
