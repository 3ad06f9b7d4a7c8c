//! A template's table of contents, which lists the sample's pages and must be written again.

use lab_course::Failure;
use lab_judge::regex;
use lab_office::Package;
use lab_office::word::{self, Styles, plain_label};
use lab_office::xml::{self, Edits, Node};

use super::samples::is_filler;

/// The settings that Word wants after `updateFields`.
const LATER_SETTINGS: &str = "hdrShapeDefaults footnotePr endnotePr compat docVars rsids mathPr \
    attachedSchema themeFontLang clrSchemeMapping doNotIncludeSubdocsInStats \
    doNotAutoCompressPictures forceUpgrade captions readModeInkLockDown smartTagType schemaLibrary \
    shapeDefaults doNotEmbedSmartTags decimalSymbol listSeparator docId chartTrackingRefBased";

pub(super) struct Contents<'a> {
    /// The byte position at which the entries belong.
    pub(super) position: usize,
    title: Option<Node<'a>>,
    /// The paragraphs of the old entries.
    pub(super) entries: Vec<Node<'a>>,
    /// The run that ends the field, if that is in a later paragraph.
    pub(super) end_mark: Option<Node<'a>>,
}

impl<'a> Contents<'a> {
    pub(super) fn find(body: Node<'a>, styles: &Styles) -> Option<Contents<'a>> {
        let is_title = |it: &Node| {
            let is_in_table = it.ancestors().any(|it| xml::name(it) == "tc");
            !is_in_table
                && ["目录", "contents", "tableofcontents"]
                    .contains(&&*plain_label(&word::text_in(*it)))
        };
        let title = xml::descendants(body, "p").find(is_title);
        // With `\c`, it lists figures.
        let is_code = |it: &Node| {
            it.text()
                .is_some_and(|it| it.trim_start().starts_with("TOC") && !it.contains(r"\c"))
        };
        let (entries, end_mark) = match xml::descendants(body, "instrText").find(is_code) {
            Some(code) => in_field(body, code)?,
            None => (typed_entries(title?, styles), None),
        };
        let position = entries
            .first()
            .map(|it| it.range().start)
            .or(title.map(|it| it.range().end))?;
        Some(Contents {
            position,
            title,
            entries,
            end_mark,
        })
    }

    /// Whether `node` is the title or an entry, or has one in it.
    pub(super) fn has(&self, node: Node) -> bool {
        (self.title.iter().chain(&self.entries)).any(|it| node.range().contains(&it.range().start))
    }

    pub(super) fn last(&self) -> Option<Node<'a>> {
        self.entries.last().copied().or(self.title)
    }
}

fn in_field<'a>(body: Node<'a>, code: Node<'a>) -> Option<(Vec<Node<'a>>, Option<Node<'a>>)> {
    let mut depth = 1;
    let mut marks =
        xml::descendants(body, "fldChar").filter(|it| it.range().start > code.range().start);
    let end = marks.find(|mark| {
        match xml::attribute(*mark, "fldCharType") {
            Some("begin") => depth += 1,
            Some("end") => depth -= 1,
            _ => {}
        }
        depth == 0
    })?;
    let (from, to) = (code.range().start, end.range().start);
    let is_entry = |it: &Node| {
        let has_text_before_end = xml::descendants(*it, "t").any(|it| it.range().start < to);
        it.range().end > from
            && (it.range().end < to || has_text_before_end || it.range().contains(&from))
    };
    let entries = Vec::from_iter(xml::descendants(body, "p").filter(is_entry));
    let is_in_an_entry = entries.iter().any(|it| it.range().contains(&to));
    Some((entries, end.parent().filter(|_| !is_in_an_entry)))
}

/// The lines after `title` that end in a page number, with the gaps and dots between them.
fn typed_entries<'a>(title: Node<'a>, styles: &Styles) -> Vec<Node<'a>> {
    let mut entries = Vec::new();
    for node in title
        .next_siblings()
        .skip(1)
        .filter(|it| xml::name(*it) != "bookmarkEnd" && it.is_element())
    {
        let text = word::text_in(node);
        let has_page =
            regex!(r"(?m)(?:\t|[….·]{2})\s*[（(]?[\dIVXivx×]+[）)]?\s*$").is_match(&text);
        let is_entry = has_page
            || is_filler(&text)
            || !text.contains(char::is_alphanumeric)
            || styles.name_for(node).starts_with("toc ");
        let is_only_a_picture = text.trim().is_empty() && word::has_picture(node);
        if xml::name(node) != "p" || !is_entry || is_only_a_picture {
            break;
        }
        entries.push(node);
        if word::has_page_break(node) {
            break;
        }
    }
    entries
}

/// Makes Word offer to update the fields when it opens the file.
pub(super) fn ask_to_update(package: &mut Package) -> Result<(), Failure> {
    let Some(name) = package.linked(&package.main_part()?, "settings")?.pop() else {
        return Ok(());
    };
    let (tree, mut edits) = (word::parse(package.text(&name)?)?, Edits::default());
    let (root, setting) = (tree.root_element(), r#"<w:updateFields w:val="true"/>"#);
    let is_later = |it: &Node| LATER_SETTINGS.split(' ').any(|name| name == xml::name(*it));
    match (
        xml::child(root, "updateFields"),
        root.children().find(is_later),
    ) {
        (Some(old), _) => edits.replace(old, setting),
        (None, Some(next)) => edits.insert(next.range().start, setting),
        (None, None) => edits.append(root, setting),
    }
    let new = edits.apply(tree.input_text());
    package.set(&name, new);
    Ok(())
}
