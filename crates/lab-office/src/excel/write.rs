//! Writes into cells, and has the formulas computed again.

use std::collections::BTreeMap;

use itertools::Itertools;
use lab_course::{Failure, shorten};
use lab_judge::regex;

use super::styles::Styles;
use super::{Content, Place, Workbook, read};
use crate::Package;
use crate::xml::{self, Edits, Node};

/// A cell holds 32,767 UTF-16 units.
const LONGEST_TEXT: usize = 16_000;

impl Workbook {
    /// A copy with these `changes`, each of which has the index of its sheet. Each must be in a row
    /// that already has a cell, and must not replace a formula.
    pub fn with(&self, changes: &BTreeMap<(usize, Place), Content>) -> Result<Package, Failure> {
        let (mut package, styles) = (self.package.clone(), Styles::read(&self.package)?);
        let has_formulas = self.sheets.iter().any(|sheet| sheet.has_formulas());
        if changes.is_empty() {
            return Ok(package);
        }
        for (index, part) in self.parts.iter().enumerate() {
            let tree = xml::parse(self.package.text(part)?)?;
            let mut writer = SheetWriter {
                root: tree.root_element(),
                // A formula such as SUM would pass over a number that is stored as text.
                styles: (!has_formulas).then_some(&styles),
                edits: Edits::default(),
            };
            for (row, node) in read::rows(writer.root) {
                let own = (index, Place::new(row, 0))..(index, Place::new(row + 1, 0));
                for (&(_, place), content) in changes.range(own) {
                    writer.write(node, place, content);
                }
            }
            writer.forget_results();
            package.set(part, writer.edits.apply(tree.input_text()));
        }
        if has_formulas {
            compute_on_opening(&mut package)?;
        }
        Ok(package)
    }
}

struct SheetWriter<'a> {
    root: Node<'a>,
    /// With these, a number becomes text in a cell that is formatted as text, as if it were typed.
    styles: Option<&'a Styles>,
    edits: Edits,
}

impl SheetWriter<'_> {
    fn write(&mut self, row: Node, place: Place, content: &Content) {
        let next = read::cells(row).find(|&(column, _)| column >= place.column);
        if let Some((_, cell)) = next.filter(|&(column, _)| column == place.column) {
            let new = self.cell(place, cell.attribute("s"), content);
            return self.edits.replace(cell, new);
        }
        // A cell that the file leaves out has the style of its row, or else of its column.
        let is_styled = matches!(row.attribute("customFormat"), Some("1" | "true"));
        let of_column = read::column_styles(self.root).find(|(area, _)| area.contains(place));
        let style = (row.attribute("s").filter(|_| is_styled)).or(of_column.map(|it| it.1));
        let after_the_last = read::cells(row).last().map(|(_, cell)| cell.range().end);
        let position = next.map(|(_, cell)| cell.range().start).or(after_the_last);
        if let Some(position) = position {
            self.edits
                .insert(position, self.cell(place, style, content));
        }
    }

    fn cell(&self, place: Place, style: Option<&str>, content: &Content) -> String {
        let x = prefix(self.root);
        let is_text = self.styles.is_some_and(|it| it.get(style).is_text);
        let style = style.map_or(String::new(), |it| format!(r#" s="{}""#, xml::escape(it)));
        let text = match content {
            Content::Number(number) if !is_text => {
                return format!(r#"<{x}c r="{place}"{style}><{x}v>{number}</{x}v></{x}c>"#);
            }
            Content::Number(number) => number.to_string(),
            Content::Text(text) => xml::escape(&shorten(text, LONGEST_TEXT)),
        };
        // Excel would read `_x0041_` as the letter A.
        let text = regex!("_(x[0-9A-Fa-f]{4}_)").replace_all(&text, "_x005F_$1");
        format!(
            r#"<{x}c r="{place}"{style} t="inlineStr"><{x}is><{x}t xml:space="preserve">{text}</{x}t></{x}is></{x}c>"#
        )
    }

    /// Removes the stored results of formulas. LibreOffice, and any program that only reads the
    /// file, would show them although they are out of date.
    fn forget_results(&mut self) {
        // A constant cannot change, and another file may not be there to compute from.
        let stays = regex!(r#"^"[^"]*"$|\[[0-9]+\]"#);
        for cell in xml::descendants(self.root, "c") {
            if let (Some(formula), Some(result)) = (xml::child(cell, "f"), xml::child(cell, "v"))
                && !stays.is_match(formula.text().unwrap_or(""))
            {
                self.edits.remove(result);
            }
        }
    }
}

/// What the file writes before the name of each element, such as `x:`. Usually nothing.
fn prefix(root: Node<'_>) -> &str {
    let tag = &xml::source(root)[1..];
    &tag[..tag.find(xml::name(root)).unwrap_or(0)]
}

fn compute_on_opening(package: &mut Package) -> Result<(), Failure> {
    const ATTRIBUTE: &str = "fullCalcOnLoad";
    let main = package.main_part()?;
    let tree = xml::parse(package.text(&main)?)?;
    let (root, mut edits) = (tree.root_element(), Edits::default());
    let old = xml::child(root, "calcPr");
    let others = (old.iter().flat_map(Node::attributes))
        .filter(|it| it.name() != ATTRIBUTE)
        .map(|it| format!(r#"{}="{}" "#, it.name(), xml::escape(it.value())))
        .join("");
    let new = format!(r#"<{}calcPr {others}{ATTRIBUTE}="1"/>"#, prefix(root));
    // Excel insists on the order of the elements.
    let earlier = [
        "sheets",
        "functionGroups",
        "externalReferences",
        "definedNames",
    ];
    let before = (root.children()).rfind(|it| earlier.contains(&xml::name(*it)));
    match (old, before) {
        (Some(old), _) => edits.replace(old, new),
        (None, Some(before)) => edits.insert(before.range().end, new),
        (None, None) => {}
    }
    let changed = edits.apply(tree.input_text());
    package.set(&main, changed);
    Ok(())
}
