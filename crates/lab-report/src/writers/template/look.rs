//! Takes the look of our text and of added headings from the template's own paragraphs.

use itertools::Itertools;
use lab_course::Layout;
use lab_kit::layout::width;
use lab_office::word::{self, Paragraph, Properties};
use lab_office::xml::{self, Node};

use super::heading::Heading;
use super::outline::Outline;
use super::room::Room;
use crate::writers::docx::Look;

/// `parts` are the XML of the template's styles and lists, whose ids ours must not repeat.
pub(super) fn of_text(outline: &Outline, parts: (&str, &str), layout: &Layout) -> Look {
    let styles = outline.styles;
    let prefixes = (1..).map(|count| "Lab".repeat(count));
    let prefix = { prefixes }
        .find(|it| !parts.0.contains(&format!("\"{it}Text\"")))
        .unwrap_or_default();
    let is_unused = |id: &u32| {
        [*id, id + 1]
            .iter()
            .all(|it| !parts.1.contains(&format!("Id=\"{it}\"")))
    };
    let list = (500..).find(is_unused).unwrap_or_default();

    let sample = sample_of_text(outline);
    let named = ["正文文本", "报告正文", "论文正文", "body text"]
        .iter()
        .find_map(|it| styles.id_of(it));
    let base = sample
        .map(|(it, _)| styles.id_for(it))
        .filter(|id| *id != styles.normal || named.is_none());
    let base = base
        .or(named.filter(|_| sample.is_none()))
        .unwrap_or(&styles.normal);
    let paragraph =
        Properties::of_paragraph(sample.map(|it| it.0)).only(&["snapToGrid", "spacing"]);
    let run = Properties::of_run(sample.map(|it| it.1)).only(&["rFonts", "sz", "szCs"]);
    let (mut text_properties, mut font_size) =
        (paragraph.xml() + &run.xml(), styles.format(base).size);
    if let Some((paragraph, run)) = sample {
        font_size = styles.of_run(styles.of_paragraph(paragraph), run).size;
    } else if !outline.headings.iter().any(|it| it.is_in_body) {
        // A cover says nothing about the text, so the course's settings apply.
        let [line, size] = [240.0 * layout.line_spacing, 2.0 * layout.font_size].map(f64::round);
        text_properties = format!(
            r#"<w:pPr><w:snapToGrid w:val="0"/><w:spacing w:line="{line}" w:lineRule="auto"/></w:pPr><w:rPr><w:sz w:val="{size}"/></w:rPr>"#
        );
        font_size = layout.font_size;
    }
    let is_ready_made = sample.is_some() && base != styles.normal && text_properties.is_empty();
    let caption = xml::descendants(outline.body, "p").find(|it| styles.name_for(*it) == "caption");
    Look {
        body_style: if is_ready_made {
            base.to_owned()
        } else {
            format!("{prefix}BodyText")
        },
        normal: styles.normal.clone(),
        text_base: base.to_owned(),
        caption_base: caption.map(|it| styles.id_for(it).to_owned()),
        prefix,
        text_properties,
        font_size,
        list,
    }
}

/// A paragraph of running text in the commonest style and size, with its main run.
fn sample_of_text<'a>(outline: &Outline<'a>) -> Option<(Node<'a>, Node<'a>)> {
    let in_body = outline
        .headings
        .iter()
        .positions(|it| it.is_in_body && !it.is_the_teachers());
    let items = in_body.flat_map(|index| Room::under(outline, index).items);
    let candidate = |node: Node<'a>| {
        let paragraph = Paragraph::new(node);
        let run = paragraph.main_run()?;
        let format = outline
            .styles
            .of_run(outline.styles.of_paragraph(node), run);
        let is_plain = !format.is_centred && !format.is_bold && (9.0..=16.0).contains(&format.size);
        let is_listed = word::property(node, "numPr").is_some()
            && outline.styles.id_for(node) != outline.styles.normal;
        let kind = (outline.styles.id_for(node), format.size.to_bits());
        (is_plain && !is_listed && width(paragraph.text().trim()) >= 10)
            .then_some((kind, node, run))
    };
    let all = items
        .filter(|it| xml::name(*it) == "p")
        .filter_map(candidate)
        .collect_vec();
    let counts = all.iter().counts_by(|(kind, ..)| *kind);
    let commonest = all.iter().rev().max_by_key(|(kind, ..)| counts[kind]);
    commonest.map(|&(_, node, run)| (node, run))
}

/// The properties of a paragraph and a run for an added heading at `level`. It has no number, since
/// that would change the template's own. `fallback` is the id of our style for it.
pub(super) fn of_heading(outline: &Outline, level: usize, fallback: &str) -> [String; 2] {
    let at = |level| {
        let all = outline
            .headings
            .iter()
            .filter(move |it: &&Heading| it.is_in_body && it.level == level);
        all.min_by_key(|it| !it.is_marked())
    };
    let sample = at(level)
        .filter(|it| level == 0 || it.is_marked())
        .map(|it| it.node);
    let mut paragraph =
        Properties::of_paragraph(sample).without(&["sectPr", "rPr", "pPrChange", "framePr"]);
    let mut outline_level = at(level)
        .and_then(|it| it.format.outline_level)
        .map_or(level, usize::from);
    let mut is_ours = false;
    if sample.is_none() {
        // The template may define the next heading style without using it.
        let above = level.checked_sub(1).and_then(at).map(|it| it.format);
        outline_level = above
            .and_then(|it| it.outline_level)
            .map_or(level, |it| usize::from(it) + 1);
        let own = outline
            .styles
            .id_of(&format!("heading {}", outline_level + 1));
        let fits = |id: &&str| {
            above.is_some_and(|it| {
                it.outline_level.is_some() && outline.styles.format(id).size <= it.size
            })
        };
        is_ours = own.filter(fits).is_none();
        let style = xml::escape(own.filter(fits).unwrap_or(fallback));
        paragraph = paragraph.with(&format!(r#"<w:pStyle w:val="{style}"/>"#));
    }
    let paragraph = paragraph
        .with("<w:keepNext/>")
        .with(r#"<w:numPr><w:ilvl w:val="0"/><w:numId w:val="0"/></w:numPr>"#)
        .with(&format!(
            r#"<w:outlineLvl w:val="{}"/>"#,
            outline_level.min(8)
        ));
    let run = sample.and_then(|it| Paragraph::new(it).main_run());
    let mut run = Properties::of_run(run);
    if is_ours {
        // The subheadings under it have the same style.
        run = run.with("<w:b/>");
    }
    [paragraph.xml(), run.xml()]
}
