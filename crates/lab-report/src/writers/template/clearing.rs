//! Takes out the sample text and the empty lines that the report's passages replace.

use itertools::Itertools;
use lab_office::word;
use lab_office::xml::{self, Node};

use super::filling::Filling;
use super::heading::Heading;
use super::room::{Room, is_empty, outermost};
use super::samples::is_sample;

impl Filling<'_> {
    /// Removes what is certainly not meant to stay in `room`.
    pub(super) fn clear(&mut self, room: &Room, heading: &Heading, is_filled: bool) {
        if let Some(row) = room.cell.and_then(|cell| cell.parent()) {
            if !is_filled {
                return;
            }
            // The row must be able to grow, and to go on over several pages.
            let limits = ["cantSplit", "trHeight"]
                .into_iter()
                .filter_map(|it| word::property(row, it));
            limits.for_each(|it| self.edits.remove(it));
        }
        // Advice is kept under a heading that the student has yet to fill.
        let advice = if is_filled {
            room.advice(&heading.title)
        } else {
            Vec::new()
        };
        // A floating box lies over the empty lines after it, and would hide whatever moved up.
        let mut is_under_a_box = false;
        for (index, &item) in room.items.iter().enumerate() {
            let has_field = xml::descendants(item, "fldChar").next().is_some();
            if is_empty(item) {
                // One line stays to type on.
                if (is_filled || index > 0) && !is_under_a_box {
                    self.remove(item);
                }
            } else if (advice.contains(&item) || is_sample(item)) && !has_field {
                self.remove(item);
                self.account.samples += 1;
            } else if matches!(xml::name(item), "p" | "tbl") {
                is_under_a_box = has_floating_box(item);
                if is_filled {
                    self.account.with_own_text.push(heading.text.clone());
                }
            }
        }
    }

    /// Removes a paragraph or a table. Page breaks stay, and so do bookmarks, which come in pairs.
    pub(super) fn remove(&mut self, node: Node) {
        if word::has_page_break(node) {
            let runs = xml::descendants(node, "r").filter(|it| !word::has_page_break(*it));
            runs.for_each(|it| self.edits.remove(it));
        } else {
            let marks = node
                .descendants()
                .filter(|it| xml::name(*it).starts_with("bookmark"));
            self.edits.replace(node, marks.map(xml::source).join(""));
        }
    }

    /// Removes the empty lines after the contents, and returns whether they served as a page break.
    pub(super) fn clear_after_contents(&mut self) -> bool {
        let Some(last) = self
            .outline
            .contents
            .as_ref()
            .and_then(|it| it.last())
            .map(outermost)
        else {
            return false;
        };
        let following = last
            .next_siblings()
            .skip(1)
            .filter(|it| matches!(xml::name(*it), "p" | "tbl" | "sdt"));
        for node in following {
            if !is_empty(node) {
                let starts_page = self.outline.styles.of_paragraph(node).starts_page;
                return !(word::has_page_break(last) || word::has_page_break(node) || starts_page);
            }
            self.remove(node);
        }
        false
    }
}

fn has_floating_box(node: Node) -> bool {
    node.descendants().any(|it| match xml::name(it) {
        "anchor" => true,
        // The older kind of drawing.
        _ => (it.attribute("style")).is_some_and(|it| it.contains("position:absolute")),
    })
}
