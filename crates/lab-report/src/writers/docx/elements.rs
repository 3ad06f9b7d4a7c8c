//! The small elements that paragraphs are made of: runs, fields and bookmarks.

use lab_office::xml::escape;

use super::Entry;

/// A heading that the contents can point at, with the XML of its paragraph's and its run's
/// properties.
pub(crate) fn heading(entry: &Entry, [paragraph, letters]: &[String; 2]) -> String {
    let [start, end] = bookmark(entry.bookmark);
    format!(
        "<w:p>{paragraph}{start}{}{end}</w:p>",
        run(&entry.text, letters)
    )
}

/// The start and the end of a bookmark.
pub(crate) fn bookmark(id: u32) -> [String; 2] {
    [
        format!(r#"<w:bookmarkStart w:id="{id}" w:name="_Toc{id}"/>"#),
        format!(r#"<w:bookmarkEnd w:id="{id}"/>"#),
    ]
}

/// Word wants a number for each bookmark and picture.
pub(crate) fn id_for(name: &str) -> u32 {
    crc32fast::hash(name.as_bytes()) >> 1
}

pub(crate) fn run(text: &str, properties: &str) -> String {
    format!(
        r#"<w:r>{properties}<w:t xml:space="preserve">{}</w:t></w:r>"#,
        escape(text)
    )
}

/// A field, with the text that it shows until it is updated.
pub(crate) fn field(code: &str, shown: &str, properties: &str) -> String {
    field_start(code, properties) + &run(shown, properties) + &field_mark("end", properties)
}

pub(super) fn field_start(code: &str, properties: &str) -> String {
    let code = code.replace('&', "&amp;").replace('<', "&lt;");
    let code = format!(
        r#"<w:r>{properties}<w:instrText xml:space="preserve"> {code} </w:instrText></w:r>"#
    );
    field_mark("begin", properties) + &code + &field_mark("separate", properties)
}

pub(super) fn field_mark(kind: &str, properties: &str) -> String {
    format!(r#"<w:r>{properties}<w:fldChar w:fldCharType="{kind}"/></w:r>"#)
}
