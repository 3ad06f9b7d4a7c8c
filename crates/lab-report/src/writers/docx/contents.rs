//! The table of contents: one field, which holds its entries so that they show before any update.

use lab_office::word::Styles;

use super::Markup;
use super::elements::{field, field_mark, field_start, run};

/// A heading that is listed.
#[derive(Debug, Clone)]
pub(crate) struct Entry {
    /// From 0.
    pub(crate) level: usize,
    pub(crate) text: String,
    /// The id of the heading's bookmark.
    pub(crate) bookmark: u32,
}

/// Lists the `entries` of the first `levels`. Their page numbers are put in last of all.
pub(crate) fn contents(
    entries: &[Entry],
    levels: usize,
    styles: &Styles,
    markup: &Markup,
) -> String {
    let listed = Vec::from_iter(entries.iter().filter(|entry| entry.level < levels));
    let right = (markup.area[0] * 20.0).round();
    let tab = format!(r#"<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="{right}"/></w:tabs>"#);
    let mut xml = String::new();
    for (
        index,
        Entry {
            level,
            text,
            bookmark,
        },
    ) in listed.iter().enumerate()
    {
        let (style, tab) = match styles.id_of(&format!("toc {}", level + 1)) {
            Some(own) => (lab_office::xml::escape(own), tab.as_str()),
            None => (markup.style(&format!("TOC{}", level + 1)), ""),
        };
        xml += &format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/>{tab}</w:pPr>"#);
        if index == 0 {
            xml += &field_start(&format!(r#"TOC \o "1-{levels}" \h \z \u"#), "");
        }
        let (text, page) = (
            run(text, ""),
            field(&format!(r"PAGEREF _Toc{bookmark} \h"), "1", ""),
        );
        xml += &format!(
            r#"<w:hyperlink w:anchor="_Toc{bookmark}">{text}<w:r><w:tab/></w:r>{page}</w:hyperlink>"#
        );
        if index + 1 == listed.len() {
            xml += &field_mark("end", "");
        }
        xml += "</w:p>";
    }
    xml
}
