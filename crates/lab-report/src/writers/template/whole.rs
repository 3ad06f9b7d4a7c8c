//! A template that is only a cover gets the whole report after it, under our own headings.

use lab_course::Failure;
use lab_office::Package;
use lab_office::word::{self, Properties};
use lab_office::xml::{self, Edits, Node};
use minijinja::context;

use super::filling::{Filling, PAGE_BREAK};
use super::room::{is_empty, is_for_the_teacher};
use crate::writers::docx;

const FOOTER: &str = "report-footer";

pub(super) fn after_the_cover(
    mut filling: Filling,
    package: &mut Package,
) -> Result<Edits, Failure> {
    let (outline, markup) = (filling.outline, filling.markup);
    let front = match outline.contents {
        Some(_) => markup.unlisted_sections(),
        None => markup.front(outline.styles),
    };
    filling.account.is_only_a_cover = true;
    filling.account.has_contents = markup.document.contents_title.is_some();
    filling.entries = markup.entries();
    filling.rewrite_contents();
    let chapters = markup.chapters();

    let blocks = Vec::from_iter(
        outline
            .body
            .children()
            .filter(|it| matches!(xml::name(*it), "p" | "tbl" | "sdt")),
    );
    let used = blocks
        .iter()
        .rposition(|it| !is_empty(*it))
        .map_or(0, |last| last + 1);
    let pages = blocks[..used].split_inclusive(|it| word::has_page_break(*it));
    let for_teacher = pages
        .skip(1)
        .find(|page| page.iter().any(|it| is_for_the_teacher(*it)));
    if let Some(page) = for_teacher {
        let gap = if front.is_empty() { "" } else { PAGE_BREAK };
        let xml = format!("{front}{gap}{chapters}{PAGE_BREAK}");
        filling.edits.insert(page[0].range().start, xml);
        return Ok(filling.edits);
    }
    blocks[used..].iter().for_each(|&it| filling.remove(it));

    // The report gets sections of its own, so that the cover has no page number.
    let settings = xml::child(outline.body, "sectPr");
    let old = settings.map_or("<w:sectPr/>", xml::source);
    let mut xml = String::new();
    let is_entry = |it: Node| {
        outline
            .contents
            .as_ref()
            .is_some_and(|contents| contents.has(it))
    };
    match blocks[..used].last() {
        Some(&last) if word::property(last, "sectPr").is_some() => {}
        Some(&last) if xml::name(last) == "p" && !is_entry(last) => {
            Properties::of_paragraph(Some(last))
                .with(old)
                .set_on(last, &mut filling.edits);
            let breaks = xml::descendants(last, "br").filter(|it| word::has_page_break(*it));
            breaks.for_each(|it| filling.edits.remove(it));
        }
        _ => xml += &end_of_section(old, &markup.style("Space")),
    }
    if !front.is_empty() {
        xml += &front;
        xml += &end_of_section(&numbered(settings, "upperRoman"), &markup.style("Space"));
    }
    xml += &chapters;
    xml += &numbered(settings, "decimal");
    docx::add_part(
        package,
        FOOTER,
        "footer",
        markup.render("footer.xml", context! {}),
    )?;
    match settings {
        Some(settings) => filling.edits.replace(settings, xml),
        None => filling.edits.append(outline.body, xml),
    }
    Ok(filling.edits)
}

fn end_of_section(settings: &str, style: &str) -> String {
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/>{settings}</w:pPr></w:p>"#)
}

/// The cover's page `settings` and header, with page numbers in this `format`.
fn numbered(settings: Option<Node>, format: &str) -> String {
    let copy = |names: &[&str]| -> String {
        let all = settings.iter().flat_map(Node::children);
        all.filter(|it| names.contains(&xml::name(*it)))
            .map(xml::source)
            .collect()
    };
    let footer = match copy(&["footerReference"]) {
        own if own.is_empty() => format!(
            r#"<w:footerReference xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" w:type="default" r:id="{FOOTER}"/>"#
        ),
        own => own,
    };
    let [header, page, grid] =
        [&["headerReference"][..], &["pgSz", "pgMar"], &["docGrid"]].map(copy);
    format!(
        r#"<w:sectPr>{header}{footer}{page}<w:pgNumType w:fmt="{format}" w:start="1"/>{grid}</w:sectPr>"#
    )
}
