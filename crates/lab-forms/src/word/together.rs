//! Puts every student's sheet into one file for printing, each on pages of its own.

use std::collections::BTreeSet;

use itertools::Itertools;
use lab_course::Failure;
use lab_judge::regex;
use lab_office::Package;
use lab_office::word;
use lab_office::xml::{self, Edits, Node};
use regex::Captures;

/// Added to the ids of the form's lists and pictures, once more for each sheet.
const ID_STEP: usize = 10_000;

/// The `form` with all the `sheets`, each of which is a version of its main part.
pub(super) fn join(form: &Package, sheets: &[String]) -> Result<Package, Failure> {
    let (mut all, main) = (form.clone(), form.main_part()?);
    let tree = word::parse(form.text(&main)?)?;
    let (body, original) = (word::body(&tree), tree.input_text());
    let settings = xml::child(body, "sectPr");
    let (Some(first), Some(last)) = (body.first_child(), body.last_child()) else {
        return Ok(all);
    };
    // Filling in changes nothing before the first block or after the last.
    let head = &original[..first.range().start];
    let tail = &original[settings.map_or(last.range().end, |it| it.range().start)..];

    // A section of its own gives each sheet the form's headers and its own page numbers.
    let settings = settings.map_or("<w:sectPr/>", xml::source);
    let thin = r#"<w:snapToGrid w:val="0"/><w:spacing w:before="0" w:after="0" w:line="20" w:lineRule="exact"/>"#;
    let section_end = format!("<w:p><w:pPr>{thin}{settings}</w:pPr></w:p>");
    let mut text = head.to_owned();
    for (copy, sheet) in sheets.iter().enumerate() {
        let blocks = &sheet[head.len()..sheet.len() - tail.len()];
        let end = if copy + 1 < sheets.len() {
            &section_end
        } else {
            tail
        };
        text += &starting_a_page(&(with_own_ids(blocks, copy) + end));
    }
    all.set(&main, text);

    // In "page 1 of 2", the number of pages must be that of one sheet.
    if xml::descendants(body, "sectPr").count() == 1 {
        for name in [form.linked(&main, "header")?, form.linked(&main, "footer")?].concat() {
            all.set(&name, form.text(&name)?.replace("NUMPAGES", "SECTIONPAGES"));
        }
    }

    if let Some(name) = form.linked(&main, "numbering")?.pop() {
        let used = xml::descendants(body, "numId").filter_map(word::value);
        let lists = restarted_lists(form.text(&name)?, &used.collect(), sheets.len())?;
        all.set(&name, lists);
    }
    Ok(all)
}

/// Word takes a repeated id of a bookmark or a picture for damage, and would count a list on.
fn with_own_ids(blocks: &str, copy: usize) -> String {
    if copy == 0 {
        return blocks.to_owned();
    }
    let unneeded = regex!(
        r#"<w:(?:bookmark|perm|comment(?:Range)?)(?:Start|End|Reference) [^>]*/>| w14:(?:para|text)Id="[^"<]*""#
    );
    let ids = regex!(r#"(<w:numId w:val="|<wp:docPr id=")([1-9][0-9]{0,3})""#);
    let renumber = |found: &Captures| {
        let id: usize = found[2].parse().unwrap_or_default();
        format!("{}{}\"", &found[1], id + copy * ID_STEP)
    };
    ids.replace_all(&unneeded.replace_all(blocks, ""), renumber)
        .into_owned()
}

/// Makes the first section of a `sheet` start a new page, whose number is 1.
fn starting_a_page(sheet: &str) -> String {
    let Some(found) = regex!("(?s)<w:sectPr[ >].*?</w:sectPr>").find(sheet) else {
        return sheet.to_owned();
    };
    let old = regex!(r#"<w:type w:val="continuous"/>|<w:pgNumType(?: w:fmt="decimal")?/>"#);
    let mut settings = old.replace_all(found.as_str(), "").into_owned();
    let later = regex!(
        "<w:(?:cols|formProt|vAlign|noEndnote|titlePg|textDirection|bidi|rtlGutter|docGrid|printerSettings)|</w:sectPr>"
    );
    if let Some(next) = later
        .find(&settings)
        .filter(|_| !settings.contains("<w:pgNumType"))
    {
        settings.insert_str(next.start(), r#"<w:pgNumType w:start="1"/>"#);
    }
    [&sheet[..found.start()], &settings, &sheet[found.end()..]].concat()
}

/// The `part` with a list for each further copy of each `used` list, which counts from its start.
fn restarted_lists(part: &str, used: &BTreeSet<&str>, copies: usize) -> Result<String, Failure> {
    let (tree, mut edits) = (word::parse(part)?, Edits::default());
    let root = tree.root_element();
    let is_used = |it: &Node| xml::attribute(*it, "numId").is_some_and(|id| used.contains(id));
    for list in xml::children(root, "num").filter(is_used) {
        let id = xml::attribute(list, "numId").and_then(|it| it.parse::<usize>().ok());
        let (Some(id), Some(shape)) = (id, xml::child(list, "abstractNumId")) else {
            continue;
        };
        let definition = xml::children(root, "abstractNum")
            .find(|it| xml::attribute(*it, "abstractNumId") == word::value(shape));
        let starts = definition
            .into_iter()
            .flat_map(|it| xml::children(it, "lvl"))
            .enumerate();
        let restart = |(level, node)| {
            let start = xml::child(node, "start").and_then(word::value);
            let start: u32 = start.and_then(|it| it.parse().ok()).unwrap_or(1);
            format!(
                r#"<w:lvlOverride w:ilvl="{level}"><w:startOverride w:val="{start}"/></w:lvlOverride>"#
            )
        };
        let (shape, restarts) = (xml::source(shape), starts.map(restart).join(""));
        for id in (1..copies).map(|copy| id + copy * ID_STEP) {
            edits.insert(
                list.range().end,
                format!(r#"<w:num w:numId="{id}">{shape}{restarts}</w:num>"#),
            );
        }
    }
    Ok(edits.apply(part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sheet_starts_its_pages_and_its_lists_again() {
        let namespace = r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main""#;
        let main = format!(
            r#"<w:document {namespace}><w:body><w:p><w:pPr><w:numPr><w:numId w:val="3"/></w:numPr></w:pPr><w:bookmarkStart w:id="0"/></w:p><w:sectPr><w:type w:val="continuous"/><w:cols/></w:sectPr></w:body></w:document>"#
        );
        let lists = format!(
            r#"<w:numbering {namespace}><w:abstractNum w:abstractNumId="1"><w:lvl><w:start w:val="5"/></w:lvl></w:abstractNum><w:num w:numId="3"><w:abstractNumId w:val="1"/></w:num></w:numbering>"#
        );
        let (mut form, name) = (Package::of_word(&main), "word/document.xml");
        let lists = form
            .add_linked(name, ("id", "numbering"), ("lists.xml", "xml"), lists)
            .unwrap();
        let all = join(&form, &[main.clone(), main]).unwrap();
        let count = |wanted| all.text(name).unwrap().matches(wanted).count();
        let restart = r#"<w:sectPr><w:pgNumType w:start="1"/><w:cols/>"#;
        assert_eq!(
            [restart, "bookmarkStart", "\"3\"", "\"10003\""].map(count),
            [2, 1, 1, 1]
        );
        let second = r#""10003"><w:abstractNumId w:val="1"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="5"/>"#;
        assert!(all.text(&lists).unwrap().contains(second));
    }
}
