//! Fills the blanks of a form, each of which is known by its label.

use std::collections::HashSet;

use itertools::Itertools;
use lab_course::Failure;

use super::labels::{self, is_empty, is_label, plain_label};
use super::slots::{Entries, Slot, date_numbers, is_padding};
use super::{Paragraph, parse, property, text_in, value};
use crate::xml::{self, Edits, Node};

/// In bytes of XML.
const LONGEST_ROW: usize = 30_000;

/// A place for a value: a line after a label, the space after a colon, or a cell of a table.
#[derive(Debug, Clone)]
pub struct Blank {
    /// As the form has it, without padding or a colon. Empty for a date that has no label.
    pub label: String,
    /// What is written there already. Empty if it only has a filler such as `×××`.
    pub text: String,
    /// The text of the paragraph or the table row, in which a signature may be mentioned.
    pub context: String,
    /// The byte position of its paragraph in the part.
    pub position: usize,
}

/// A label and its slot. A date that is spread over three cells has three.
struct Found<'a> {
    label: String,
    slots: Vec<Slot<'a>>,
    context: Node<'a>,
}

/// Asks for the value of each blank in a `part` of a Word document, in order, and returns the new
/// XML. A blank for which there is no value stays as it is. Word stores a text box twice, so its
/// blanks are asked for twice.
pub fn fill_blanks(
    part: &str,
    mut value_for: impl FnMut(&Blank) -> Option<String>,
) -> Result<String, Failure> {
    let tree = parse(part)?;
    let mut entries = Entries::default();
    for found in find(tree.root_element()) {
        let slot = &found.slots[0];
        // One cell may be both beside a label and under another.
        if entries.has(slot) {
            continue;
        }
        let (old, position) = (slot.text(), slot.paragraph.range().start);
        let old = if is_empty(&old) {
            ""
        } else {
            old.trim_matches(is_padding)
        };
        let blank = Blank {
            label: tidy(&found.label),
            text: old.to_owned(),
            context: text_in(found.context),
            position,
        };
        let Some(value) = value_for(&blank) else {
            continue;
        };
        for (slot, value) in spread(found.slots, &value) {
            entries.write(&slot, &value);
        }
    }
    let mut edits = Edits::default();
    entries.add_to(&mut edits);
    Ok(edits.apply(part))
}

/// The blanks that [`fill_blanks`] would ask for, each with its label, for a form that is filled in
/// many times. A date that is spread over several cells is left out.
pub fn labelled_slots(root: Node<'_>) -> Vec<(String, Slot<'_>)> {
    let labelled = find(root).into_iter().filter(|it| !it.label.is_empty());
    labelled
        .filter_map(|it| Some((it.label, it.slots.into_iter().exactly_one().ok()?)))
        .collect()
}

fn find(root: Node<'_>) -> Vec<Found<'_>> {
    let by_cells = xml::descendants(root, "tc")
        .filter_map(by_cell)
        .collect_vec();
    // These cells are labels, so a colon in them starts no blank.
    let label_cells: HashSet<_> = by_cells.iter().map(|(cell, _)| cell.id()).collect();
    let mut all = by_cells.into_iter().map(|(_, found)| found).collect_vec();
    for paragraph in xml::descendants(root, "p") {
        if paragraph
            .parent()
            .is_some_and(|it| label_cells.contains(&it.id()))
        {
            continue;
        }
        // A long row is a section of text, and says nothing about this blank.
        let row = paragraph.ancestors().find(|it| xml::name(*it) == "tr");
        let row = row.filter(|it| it.range().len() < LONGEST_ROW);
        for labels::Place { label, range } in labels::places(&Paragraph::new(paragraph)) {
            all.push(Found {
                label,
                slots: vec![Slot { paragraph, range }],
                context: row.unwrap_or(paragraph),
            });
        }
    }
    all.sort_by_key(|found| found.slots[0].paragraph.range().start);
    all
}

/// If `cell` is a label, finds the cell for its value: beside it, or under it in a header row.
fn by_cell(cell: Node<'_>) -> Option<(Node<'_>, Found<'_>)> {
    let (label, context) = (text_in(cell), cell.parent()?);
    let has_own_blank = |paragraph| {
        let places = labels::places(&Paragraph::new(paragraph));
        places.len() > 1 || places.iter().any(|place| !place.range.is_empty())
    };
    if !is_label(&label) || xml::children(cell, "p").any(has_own_blank) {
        return None;
    }
    let is_a_value =
        |it: &Node| xml::name(*it) == "tc" && !matches!(text_in(*it).trim(), ":" | "：");
    let right = cell
        .next_siblings()
        .skip(1)
        .filter(is_a_value)
        .take(6)
        .collect_vec();
    let is_free = |cell: &Node| is_empty(&text_in(*cell)) && !continues_a_merge(*cell);
    let has_colon = label.contains([':', '：']);
    let cells = match right[..] {
        [year, a, month, b, day, c]
            if [a, b, c].map(|it| plain_label(&text_in(it))) == ["年", "月", "日"] =>
        {
            vec![year, month, day]
        }
        [next, ..] if is_free(&next) => vec![next],
        _ => {
            let under = below(cell).filter(|it| is_free(it) && !has_colon);
            let is_filled =
                |it: &Node| !text_in(*it).contains([':', '：']) && !continues_a_merge(*it);
            vec![under.or(right.first().copied().filter(is_filled))?]
        }
    };
    let slots = cells
        .into_iter()
        .map(Slot::of_cell)
        .collect::<Option<_>>()?;
    Some((
        cell,
        Found {
            label,
            slots,
            context,
        },
    ))
}

fn continues_a_merge(cell: Node) -> bool {
    property(cell, "vMerge").is_some_and(|it| value(it) != Some("restart"))
}

/// The cell in the next row that starts in the same column.
fn below(cell: Node<'_>) -> Option<Node<'_>> {
    let column = |cell: Node<'_>| -> usize {
        let before = cell
            .prev_siblings()
            .skip(1)
            .filter(|it| xml::name(*it) == "tc");
        before.map(|it| usize::from(span_of(it))).sum()
    };
    let row = cell.parent()?.next_sibling_element()?;
    xml::children(row, "tc").find(|it| column(*it) == column(cell))
}

fn span_of(cell: Node) -> u16 {
    let span = property(cell, "gridSpan").and_then(value);
    span.and_then(|it| it.parse().ok()).unwrap_or(1)
}

/// Gives each slot its share of `value`.
fn spread<'a>(slots: Vec<Slot<'a>>, value: &str) -> Vec<(Slot<'a>, String)> {
    match date_numbers(value).filter(|_| slots.len() == 3) {
        Some(numbers) => slots.into_iter().zip(numbers).collect(),
        None => slots.into_iter().zip([value.to_owned()]).collect(),
    }
}

fn tidy(label: &str) -> String {
    let separator = if label.is_ascii() { " " } else { "" };
    let label = label.split_whitespace().join(separator);
    label.trim_end_matches([':', '：', ' ']).to_owned()
}
