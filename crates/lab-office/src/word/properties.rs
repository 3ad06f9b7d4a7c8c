//! Writes the properties of a paragraph or a run. Word requires them in a fixed order.

use std::collections::BTreeMap;

use crate::xml::{self, Edits, Node};

const OF_A_PARAGRAPH: &str = "pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr \
    suppressLineNumbers pBdr shd tabs suppressAutoHyphens kinsoku wordWrap overflowPunct \
    topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd snapToGrid spacing ind \
    contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment \
    textboxTightWrap outlineLvl divId cnfStyle rPr sectPr pPrChange";

const OF_A_RUN: &str = "rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow \
    emboss imprint noProof snapToGrid vanish webHidden color spacing w kern position sz szCs \
    highlight u effect bdr shd fitText vertAlign rtl cs em lang eastAsianLayout specVanish oMath";

/// A `w:pPr` or a `w:rPr`.
#[derive(Debug, Clone)]
pub struct Properties {
    tag: &'static str,
    order: &'static str,
    /// The XML of each property, by its place in the order.
    items: BTreeMap<usize, String>,
}

impl Properties {
    /// Those that a `paragraph` has itself, and not from its style.
    pub fn of_paragraph(paragraph: Option<Node>) -> Properties {
        Properties::read("pPr", OF_A_PARAGRAPH, paragraph)
    }

    /// Those that a `run` has itself. For a `w:pPr`, they are those of the paragraph's mark.
    pub fn of_run(run: Option<Node>) -> Properties {
        Properties::read("rPr", OF_A_RUN, run)
    }

    fn read(tag: &'static str, order: &'static str, owner: Option<Node>) -> Properties {
        let items = BTreeMap::new();
        let list = owner.and_then(|it| xml::child(it, tag));
        let own = list.iter().flat_map(Node::children);
        own.fold(Properties { tag, order, items }, |all, it| {
            all.with(xml::source(it))
        })
    }

    /// Adds or replaces one `element`, such as `<w:keepNext/>`. Extensions are left out.
    pub fn with(mut self, element: &str) -> Properties {
        let name = element.strip_prefix("<w:").unwrap_or_default();
        let name = name.split(|c: char| !c.is_alphanumeric()).next();
        if let Some(place) = name.and_then(|name| self.place(name)) {
            self.items.insert(place, element.to_owned());
        }
        self
    }

    /// Removes the properties with these `names`.
    pub fn without(mut self, names: &[&str]) -> Properties {
        for name in names {
            self.place(name).map(|place| self.items.remove(&place));
        }
        self
    }

    /// Keeps only the properties with these `names`.
    pub fn only(mut self, names: &[&str]) -> Properties {
        let kept: Vec<usize> = names.iter().filter_map(|name| self.place(name)).collect();
        self.items.retain(|place, _| kept.contains(place));
        self
    }

    /// The element, or nothing if it would be empty.
    pub fn xml(&self) -> String {
        let (tag, items) = (self.tag, self.items.values().cloned().collect::<String>());
        match items.is_empty() {
            true => items,
            false => format!("<w:{tag}>{items}</w:{tag}>"),
        }
    }

    /// Makes these the properties of `owner`.
    pub fn set_on(&self, owner: Node, edits: &mut Edits) {
        match (xml::child(owner, self.tag), owner.first_child()) {
            (Some(old), _) => edits.replace(old, self.xml()),
            (None, Some(first)) => edits.insert(first.range().start, self.xml()),
            (None, None) => edits.append(owner, self.xml()),
        }
    }

    fn place(&self, name: &str) -> Option<usize> {
        self.order.split(' ').position(|it| it == name)
    }
}
