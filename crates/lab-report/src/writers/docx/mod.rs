//! The Word writer. A DOCX is a zip of XML files, which are in `templates/docx/`.

mod captions;
mod contents;
mod elements;
mod markup;
mod parts;

use lab_course::Failure;
use lab_kit::Text;
use lab_office::Package;
use lab_office::word::Styles;
use minijinja::context;

use crate::document::Document;

pub(super) use contents::{Entry, contents};
pub(super) use elements::{bookmark, field, heading, id_for, run};
pub(super) use markup::{Look, Markup};
pub(super) use parts::{add_part, finish, new_part};

const MAIN_PART: &str = "word/document.xml";

const POINTS_IN_A_CM: f64 = 72.0 / 2.54;
const A4_CM: (f64, f64) = (21.0, 29.7);

/// Only the program that lays the pages out can number them exactly.
pub(super) const NOTE: Text = Text::new(
    "The page numbers in the contents are estimates. When Word asks whether to update the fields, say yes; in WPS or LibreOffice, right-click the contents and update them.",
    "目录中的页码是估算的。打开 docx 时，若 Word 询问是否更新域，请选“是”；在 WPS 或 LibreOffice 中，请右击目录并选择更新。",
);

/// The file in our own layout, and what the user should know about it.
pub(super) fn write(document: &Document) -> Result<(Vec<u8>, Vec<Text<String>>), Failure> {
    let [top, right, bottom, left] = document.layout.margins;
    let area = [A4_CM.0 - left - right, A4_CM.1 - top - bottom].map(|cm| cm * POINTS_IN_A_CM);
    let markup = Markup::new(document, Look::ours(&document.layout), area);

    let mut package = Package::of_word("");
    let styles = markup.render("base-styles.xml", context! {});
    add_part(&mut package, "styles", "styles", styles)?;
    for role in ["settings", "header", "footer"] {
        let xml = markup.render(&format!("{role}.xml"), context! {});
        add_part(&mut package, role, role, xml)?;
    }

    let contents = markup.front(&Styles::read(package.text("word/styles.xml")?)?);
    let chapters = markup.chapters();
    let logo = document
        .cover
        .as_ref()
        .and_then(|cover| cover.logo.as_ref());
    let logo = logo.map(|logo| markup.picture(logo, area[0]));
    let main = markup.render("document.xml", context! { contents, chapters, logo });
    package.set(MAIN_PART, main);
    let note = document.contents_title.as_ref().map(|_| NOTE.to_strings());
    Ok((finish(package, &markup)?, Vec::from_iter(note)))
}
