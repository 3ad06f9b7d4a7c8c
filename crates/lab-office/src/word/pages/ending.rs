//! Keeps a document from ending on a blank page.

use itertools::Itertools;
use lab_course::Failure;

use crate::word::{body, has_picture, parse, property, text_in};
use crate::xml::{self, Edits, Node};

/// Word wants a paragraph after a table. This one is a point high.
const THIN_LINE: &str = r#"<w:p><w:pPr><w:snapToGrid w:val="0"/><w:spacing w:before="0" w:after="0" w:line="20" w:lineRule="exact"/></w:pPr></w:p>"#;

/// The main `part` without the empty lines, page breaks and empty sections at its end.
pub fn without_blank_end(part: &str) -> Result<String, Failure> {
    let (tree, mut edits) = (parse(part)?, Edits::default());
    let is_block = |it: &Node| matches!(xml::name(*it), "p" | "tbl" | "sdt");
    let blocks = body(&tree).children().filter(is_block).collect_vec();
    let Some(last) = blocks.iter().rposition(|it| !is_blank(*it)) else {
        return Ok(part.to_owned());
    };
    let blank = &blocks[last + 1..];
    for &paragraph in blank {
        // Bookmarks come in pairs.
        let marks = paragraph
            .descendants()
            .filter(|it| xml::name(*it).starts_with("bookmark"));
        edits.replace(paragraph, marks.map(xml::source).join(""));
    }
    if let Some(first) = blank.first().filter(|_| xml::name(blocks[last]) != "p") {
        edits.insert(first.range().start, THIN_LINE);
    }
    // The section that the last text is in becomes the last section.
    let settings = blocks[last..].iter().find_map(|it| property(*it, "sectPr"));
    if let (Some(settings), Some(old)) = (settings, xml::child(body(&tree), "sectPr")) {
        edits.replace(old, xml::source(settings));
        if blocks[last].range().contains(&settings.range().start) {
            edits.remove(settings);
        }
    }
    Ok(edits.apply(part))
}

fn is_blank(node: Node) -> bool {
    let is_field = |it| matches!(xml::name(it), "fldChar" | "fldSimple");
    xml::name(node) == "p"
        && text_in(node).trim().is_empty()
        && !has_picture(node)
        && !node.descendants().any(is_field)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_follows_the_last_text_but_the_settings_of_its_section() {
        let part = |body: &str| {
            let namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
            format!(r#"<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>"#)
        };
        let (text, own) = (
            "<w:r><w:t>end</w:t></w:r>",
            "<w:sectPr><w:titlePg/></w:sectPr>",
        );
        let new_page = r#"<w:p><w:r><w:br w:type="page"/></w:r></w:p>"#;
        for (old, new) in [
            (
                format!("<w:p/><w:p>{text}</w:p><w:p/>{new_page}{own}"),
                format!("<w:p/><w:p>{text}</w:p>{own}"),
            ),
            (
                format!("<w:tbl/><w:p><w:pPr>{own}</w:pPr></w:p><w:p/><w:sectPr/>"),
                format!("<w:tbl/>{THIN_LINE}{own}"),
            ),
            (
                format!("<w:p><w:pPr>{own}</w:pPr>{text}</w:p><w:p/><w:sectPr/>"),
                format!("<w:p><w:pPr></w:pPr>{text}</w:p>{own}"),
            ),
        ] {
            assert_eq!(without_blank_end(&part(&old)).unwrap(), part(&new));
        }
    }
}
