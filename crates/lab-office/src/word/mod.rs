//! The elements of a Word document.

mod blanks;
mod labels;
mod numbering;
mod pages;
mod paragraph;
mod properties;
mod slots;
mod styles;
#[cfg(test)]
mod tests;

use lab_course::Failure;
use lab_kit::text;
use roxmltree::Document;

use crate::xml::{self, Node};

pub use blanks::{Blank, fill_blanks, labelled_slots};
pub use labels::plain_label;
pub use numbering::automatic_numbers;
pub use pages::{Page, Typesetting, paginate, without_blank_end};
pub use paragraph::{Change, Paragraph};
pub use properties::Properties;
pub use slots::{Entries, Slot};
pub use styles::{Format, Styles};

const NAMESPACE: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";

/// Parses a part of a Word document. What we add to it uses the prefix `w`, as Word and WPS do.
pub fn parse(text: &str) -> Result<Document<'_>, Failure> {
    let tree = xml::parse(text)?;
    if tree.root_element().lookup_namespace_uri(Some("w")) != Some(NAMESPACE) {
        return Err(Failure::from(text!(
            "this is an unusual kind of Word file; open it in Word or WPS, and save it as an ordinary .docx",
            "这种 Word 文件的格式较为特殊；请用 Word 或 WPS 打开，另存为普通的 .docx",
        )));
    }
    Ok(tree)
}

/// The element that holds the paragraphs and tables of a document, a header or a footer.
pub fn body<'a>(tree: &'a Document<'a>) -> Node<'a> {
    xml::child(tree.root_element(), "body").unwrap_or(tree.root_element())
}

/// One of the properties of a paragraph, a run, a row or a cell, such as `keepNext`.
pub fn property<'a>(node: Node<'a>, name: &str) -> Option<Node<'a>> {
    let mut lists = node.children().filter(|it| xml::name(*it).ends_with("Pr"));
    xml::child(lists.next()?, name)
}

/// The `w:val` of an element.
pub fn value(node: Node<'_>) -> Option<&str> {
    xml::attribute(node, "val")
}

/// An attribute that is a length in twentieths of a point, as points.
pub fn points(node: Node, attribute: &str) -> Option<f64> {
    let twips: i32 = xml::attribute(node, attribute)?.parse().ok()?;
    Some(f64::from(twips) / 20.0)
}

/// All the text in `node`, with a line for each paragraph.
pub fn text_in(node: Node) -> String {
    let lines = xml::descendants(node, "p").map(|it| Paragraph::new(it).text());
    lines.collect::<Vec<_>>().join("\n")
}

/// Whether `node` holds a manual page break or the end of a section.
pub fn has_page_break(node: Node) -> bool {
    (node.descendants()).any(|it| is_page_break(it) || xml::name(it) == "sectPr")
}

/// Whether `node` holds a picture, a shape, a text box or a formula.
pub fn has_picture(node: Node) -> bool {
    let is_picture = |it| matches!(xml::name(it), "drawing" | "pict" | "object" | "oMath");
    node.descendants().any(is_picture)
}

fn is_page_break(node: Node) -> bool {
    xml::name(node) == "br" && xml::attribute(node, "type") == Some("page")
}

/// Whether a property such as `<w:b/>` is switched on.
fn is_on(node: Node) -> bool {
    !matches!(value(node), Some("0" | "false" | "off" | "none"))
}
