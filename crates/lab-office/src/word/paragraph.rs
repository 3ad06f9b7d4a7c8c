//! The text of a paragraph, however Word has split it into runs.

use std::ops::Range;

use itertools::Itertools;

use super::{Properties, is_on, is_page_break, property};
use crate::xml::{self, Edits, Node};

const OPEN: &str = r#"<w:t xml:space="preserve">"#;

/// A paragraph, without the paragraphs of its text boxes.
#[derive(Debug, Clone)]
pub struct Paragraph<'a> {
    /// The `w:p`.
    pub node: Node<'a>,
    pub(super) letters: Vec<Letter<'a>>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Letter<'a> {
    pub(super) char: char,
    pub(super) is_underlined: bool,
    /// The `w:t`, `w:tab`, `w:br` or `w:sym` that it comes from.
    element: Node<'a>,
}

/// New text for some of a paragraph's characters.
#[derive(Debug, Clone, Default)]
pub struct Change {
    /// Counted in characters. If it is empty, the text is inserted.
    pub range: Range<usize>,
    /// It looks like the first character that it replaces.
    pub text: String,
    /// Whether to underline it as well.
    pub underline: bool,
    /// Whether to drop the colour and italics that marked the old text as a sample.
    pub replaces_sample: bool,
}

impl<'a> Paragraph<'a> {
    /// Reads a `w:p`.
    pub fn new(node: Node<'a>) -> Paragraph<'a> {
        let mut letters = Vec::new();
        for run in Paragraph::runs(node) {
            let is_underlined = property(run, "u").is_some_and(is_on);
            for element in run.children() {
                let text = match xml::name(element) {
                    "t" => element.text().unwrap_or_default(),
                    "tab" => "\t",
                    "br" if !is_page_break(element) => "\n",
                    "sym" if is_a_box(element) => "□",
                    _ => "",
                };
                letters.extend(text.chars().map(|char| Letter {
                    char,
                    is_underlined,
                    element,
                }));
            }
        }
        Paragraph { node, letters }
    }

    /// The runs in `node`, including those within links and tracked insertions.
    pub fn runs(node: Node<'a>) -> Vec<Node<'a>> {
        let mut runs = Vec::new();
        for child in node.children() {
            match xml::name(child) {
                "r" => runs.push(child),
                "pPr" | "del" | "moveFrom" => {}
                _ => runs.extend(Paragraph::runs(child)),
            }
        }
        runs
    }

    /// What it says.
    pub fn text(&self) -> String {
        self.letters.iter().map(|letter| letter.char).collect()
    }

    /// The run that has most of the text, and so shows how the paragraph looks.
    pub fn main_run(&self) -> Option<Node<'a>> {
        let visible = self.letters.iter().filter(|it| !it.char.is_whitespace());
        let runs = visible
            .filter_map(|it| it.element.parent())
            .dedup_with_count();
        runs.max_by_key(|&(count, _)| count).map(|(_, run)| run)
    }

    /// Makes the `changes`, which must not overlap. Runs that they do not touch stay as they are.
    pub fn change(&self, changes: &[Change], edits: &mut Edits) {
        if self.letters.is_empty() {
            let look = Properties::of_run(xml::child(self.node, "pPr")).xml();
            let text: String = changes.iter().map(|it| markup(&it.text)).collect();
            if !text.is_empty() {
                edits.append(self.node, format!("<w:r>{look}{OPEN}{text}</w:t></w:r>"));
            }
            return;
        }
        let old = |letter: &Letter| markup(&letter.char.to_string());
        let mut texts = self.letters.iter().map(old).collect_vec();
        for change in changes {
            texts[change.range.clone()].fill(String::new());
        }
        for change in changes {
            let Range { start, end } = change.range;
            let at = if start < end {
                start
            } else {
                start.saturating_sub(1)
            };
            let new = change.markup(self.letters[at].element.parent());
            let place = if end == 0 { 0 } else { texts[at].len() };
            texts[at].insert_str(place, &new);
        }
        let both = self.letters.iter().zip(texts).collect_vec();
        for group in both.chunk_by(|(a, _), (b, _)| a.element == b.element) {
            if group.iter().any(|(letter, new)| old(letter) != *new) {
                let text = group.iter().map(|(_, new)| new).join("");
                edits.replace(group[0].0.element, format!("{OPEN}{text}</w:t>"));
            }
        }
    }
}

impl Change {
    /// The XML for a place within a `w:t` of `run`.
    fn markup(&self, run: Option<Node>) -> String {
        let (text, old) = (markup(&self.text), Properties::of_run(run));
        let mut new = old.clone();
        if self.underline {
            new = new.with(r#"<w:u w:val="single"/>"#);
        }
        if self.replaces_sample {
            new = new.without(&["color", "highlight", "i", "iCs"]);
        }
        match [old.xml(), new.xml()] {
            [old, new] if old == new => text,
            [old, new] => format!("</w:t></w:r><w:r>{new}{OPEN}{text}</w:t></w:r><w:r>{old}{OPEN}"),
        }
    }
}

/// Whether a symbol is one of the empty boxes that Word and WPS offer for forms.
fn is_a_box(symbol: Node) -> bool {
    let code = xml::attribute(symbol, "char").and_then(|it| u16::from_str_radix(it, 16).ok());
    matches!(
        (xml::attribute(symbol, "font"), code.map(|it| it & 0xFF)),
        (Some("Wingdings"), Some(0x6F | 0xA8)) | (Some("Wingdings 2"), Some(0xA3))
    )
}

/// `text` for a place within a `w:t`, which cannot hold tabs or line breaks itself.
fn markup(text: &str) -> String {
    let text = xml::escape(text);
    match text.contains(['\t', '\n']) {
        true => (text.replace('\t', &format!("</w:t><w:tab/>{OPEN}")))
            .replace('\n', &format!("</w:t><w:br/>{OPEN}")),
        false => text,
    }
}
