//! Reads XML as a tree, and changes it as text, so that all else stays exactly as it was.

use std::ops::Range;

use lab_course::Failure;
use roxmltree::{Document, ParsingOptions};

use crate::package::damaged;

/// An element of a parsed part.
pub type Node<'a> = roxmltree::Node<'a, 'a>;

/// This bounds the memory of a tree. A page of text has a few hundred nodes.
const MOST_NODES: u32 = 2_000_000;

/// Parses one part. Entity definitions are refused, so the text cannot grow.
pub fn parse(text: &str) -> Result<Document<'_>, Failure> {
    let options = ParsingOptions {
        nodes_limit: MOST_NODES,
        ..ParsingOptions::default()
    };
    if is_too_deep(text) {
        return Err(damaged("XML"));
    }
    Document::parse_with_options(text, options).map_err(|error| damaged(&error.to_string()))
}

/// The parser and our own code use recursion, which needs a bound.
fn is_too_deep(text: &str) -> bool {
    const MOST_LEVELS: usize = 100;
    let mut depth = 0_usize;
    text.split('<').skip(1).any(|tag| {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !tag.trim_end().ends_with("/>") {
            depth += 1;
        }
        depth > MOST_LEVELS
    })
}

/// The name of an element, without its prefix.
pub fn name(node: Node<'_>) -> &str {
    node.tag_name().name()
}

/// The children of `node` that have the `wanted` name.
pub fn children<'a>(node: Node<'a>, wanted: &'a str) -> impl Iterator<Item = Node<'a>> {
    node.children().filter(move |it| name(*it) == wanted)
}

/// The first child with the `wanted` name.
pub fn child<'a>(node: Node<'a>, wanted: &str) -> Option<Node<'a>> {
    node.children().find(|it| name(*it) == wanted)
}

/// The elements at any depth, `node` included, that have the `wanted` name.
pub fn descendants<'a>(node: Node<'a>, wanted: &'a str) -> impl Iterator<Item = Node<'a>> {
    node.descendants().filter(move |it| name(*it) == wanted)
}

/// The value of an attribute, whatever its prefix.
pub fn attribute<'a>(node: Node<'a>, wanted: &str) -> Option<&'a str> {
    let found = node.attributes().find(|it| it.name() == wanted);
    found.map(|it| it.value())
}

/// The XML of `node`, as the file has it.
pub fn source(node: Node<'_>) -> &str {
    &node.document().input_text()[node.range()]
}

/// Makes `text` safe in an element or an attribute. What XML cannot hold becomes U+FFFD.
pub fn escape(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        match c {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '"' => safe += "&quot;",
            '\t' | '\n' | '\r' => safe.push(c),
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => safe.push(char::REPLACEMENT_CHARACTER),
            _ => safe.push(c),
        }
    }
    safe
}

/// Changes to one part, by byte positions in its original text.
#[derive(Debug, Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    /// Puts `xml` in the place of `node`.
    pub fn replace(&mut self, node: Node, xml: impl Into<String>) {
        self.0.push((node.range(), xml.into()));
    }

    /// Removes `node`. Any other edit within it is then ignored.
    pub fn remove(&mut self, node: Node) {
        self.replace(node, "");
    }

    /// Inserts `xml`. Insertions at one position keep their order.
    pub fn insert(&mut self, position: usize, xml: impl Into<String>) {
        self.0.push((position..position, xml.into()));
    }

    /// Adds `xml` after the last child of `parent`. For an empty parent, call this only once.
    pub fn append(&mut self, parent: Node, xml: impl Into<String>) {
        let (old, end, xml) = (source(parent), parent.range().end, xml.into());
        if old.ends_with("/>") {
            let mut words = old[1..].split(|c: char| c.is_whitespace() || c == '/');
            let tag = words.next().unwrap_or_default();
            self.0.push((end - 2..end, format!(">{xml}</{tag}>")));
        } else {
            let closing_tag = old.rfind('<').unwrap_or_default();
            self.insert(parent.range().start + closing_tag, xml);
        }
    }

    /// The `original` text with the changes made.
    pub fn apply(mut self, original: &str) -> String {
        self.0
            .sort_by_key(|(range, _)| (range.start, !range.is_empty()));
        let (mut changed, mut done) = (String::new(), 0);
        for (range, xml) in self.0 {
            if range.start >= done {
                changed += &original[done..range.start];
                changed += &xml;
                done = range.end;
            }
        }
        changed + &original[done..]
    }
}
