//! Reads the XML of a worksheet.

use itertools::Itertools;
use lab_course::Failure;

use super::styles::Styles;
use super::{Area, Cell, Place, Rule, Sheet};
use crate::Package;
use crate::xml::{self, Node};

/// Excel keeps only fifteen digits of a number.
pub const LEAST_ROUNDED: f64 = 1e15;

pub(super) fn shared_strings(package: &Package) -> Result<Vec<String>, Failure> {
    let Some(part) = package
        .linked(&package.main_part()?, "sharedStrings")?
        .pop()
    else {
        return Ok(Vec::new());
    };
    let tree = xml::parse(package.text(&part)?)?;
    Ok(xml::children(tree.root_element(), "si")
        .map(string)
        .collect())
}

/// Everything but the sheet's name and whether it is hidden, which are in another part.
pub(super) fn sheet(root: Node, strings: &[String], styles: &Styles) -> Sheet {
    let merged = xml::descendants(root, "mergeCell");
    let mut sheet = Sheet {
        merged: (merged.filter_map(|it| Area::parse(it.attribute("ref")?))).collect(),
        rules: (xml::descendants(root, "dataValidation").filter_map(rule)).collect(),
        ..Sheet::default()
    };
    let protection = xml::child(root, "sheetProtection").and_then(|it| it.attribute("sheet"));
    let is_protected = matches!(protection, Some("1" | "true"));
    for (row, row_node) in rows(root) {
        for (column, node) in cells(row_node) {
            let (place, cell) = (Place::new(row, column), cell(node, strings));
            let style = styles.get(node.attribute("s"));
            if is_protected && style.is_unlocked {
                sheet.unlocked.push(Area::of_one(place));
            }
            if style.is_percentage {
                sheet.percentages.push(place);
            }
            if cell.formula.is_some() || !cell.text.trim().is_empty() {
                sheet.cells.insert(place, cell);
            }
        }
    }
    if is_protected {
        let whole_columns = column_styles(root).filter(|it| styles.get(Some(it.1)).is_unlocked);
        sheet.unlocked.extend(whole_columns.map(|(area, _)| area));
        let editable = xml::descendants(root, "protectedRange");
        let editable = editable.filter_map(|it| it.attribute("sqref"));
        sheet.unlocked.extend(editable.flat_map(areas));
    }
    sheet
}

/// Each row's element. One that does not state its number follows the one before it.
pub(super) fn rows<'a>(root: Node<'a>) -> impl Iterator<Item = (u32, Node<'a>)> {
    let all = xml::children(root, "sheetData").flat_map(|it| xml::children(it, "row"));
    numbered(all, |name| {
        let row = name.parse::<u32>().ok()?.checked_sub(1)?;
        Some(row.min(Place::LAST_ROW))
    })
}

/// Each cell's element in a `row`, with its column.
pub(super) fn cells<'a>(row: Node<'a>) -> impl Iterator<Item = (u32, Node<'a>)> {
    numbered(xml::children(row, "c"), |name| {
        Some(Place::parse(name)?.column)
    })
}

fn numbered<'a>(
    nodes: impl Iterator<Item = Node<'a>>,
    parse: fn(&str) -> Option<u32>,
) -> impl Iterator<Item = (u32, Node<'a>)> {
    nodes.scan(0, move |next, node| {
        let number = node.attribute("r").and_then(parse).unwrap_or(*next);
        *next = number + 1;
        Some((number, node))
    })
}

/// The columns that have a style, which is that of the cells that the file leaves out.
pub(super) fn column_styles<'a>(root: Node<'a>) -> impl Iterator<Item = (Area, &'a str)> {
    let columns = xml::children(root, "cols").flat_map(|it| xml::children(it, "col"));
    columns.filter_map(|node| {
        let column = |name| node.attribute(name)?.parse::<u32>().ok()?.checked_sub(1);
        let area = Area {
            first: Place::new(0, column("min")?),
            last: Place::new(Place::LAST_ROW, column("max")?),
        };
        Some((area, node.attribute("style")?))
    })
}

fn cell(node: Node, strings: &[String]) -> Cell {
    let value = xml::child(node, "v").and_then(|it| it.text()).unwrap_or("");
    let text = match (node.attribute("t").unwrap_or("n"), value.parse::<f64>()) {
        ("s", Ok(index)) => strings.get(index as usize).cloned().unwrap_or_default(),
        ("inlineStr", _) => xml::child(node, "is").map(string).unwrap_or_default(),
        ("n", Ok(number)) if number >= LEAST_ROUNDED => format!("{number:E}"),
        ("n", Ok(number)) => number.to_string(),
        _ => value.to_owned(),
    };
    let formula = xml::child(node, "f").map(|it| it.text().unwrap_or("").to_owned());
    Cell { text, formula }
}

/// The text of all the runs, without any phonetic guide.
fn string(node: Node) -> String {
    let is_guide = |it: &Node| it.parent().is_some_and(|it| xml::name(it) == "rPh");
    let pieces = xml::descendants(node, "t").filter(|it| !is_guide(it));
    let text: String = pieces.filter_map(|it| it.text()).collect();
    text.replace("_x000D_", "")
}

fn areas(names: &str) -> impl Iterator<Item = Area> {
    names.split_whitespace().filter_map(Area::parse)
}

fn rule(node: Node) -> Option<(Vec<Area>, Rule)> {
    // Newer rules have the same pieces, but as elements and one level deeper.
    let inside = |name| {
        let texts = xml::child(node, name)?.descendants().filter(Node::is_text);
        Some(texts.filter_map(|it| it.text()).join("").trim().to_owned())
    };
    let names = (node.attribute("sqref").map(str::to_owned)).or_else(|| inside("sqref"))?;
    let rule = match node.attribute("type")? {
        "list" => Rule::List(vec![inside("formula1")?]),
        kind @ ("whole" | "decimal") => {
            let max = match node.attribute("operator").unwrap_or("between") {
                "between" => inside("formula2"),
                "lessThanOrEqual" => inside("formula1"),
                _ => None,
            };
            Rule::Number {
                is_whole: kind == "whole",
                max: max.and_then(|it| it.parse().ok()),
            }
        }
        _ => return None,
    };
    Some((areas(&names).collect(), rule))
}

/// Replaces each list's formula, such as `"优,良"` or `Sheet2!$A$1:$A$5`, with its words.
pub(super) fn resolve_lists(sheets: &mut [Sheet]) {
    for own in 0..sheets.len() {
        let resolve = |(areas, rule)| match rule {
            Rule::List(formula) => Some((areas, Rule::List(words(&formula[0], sheets, own)?))),
            other => Some((areas, other)),
        };
        let rules = sheets[own].rules.iter().cloned();
        sheets[own].rules = rules.filter_map(resolve).collect();
    }
}

fn words(formula: &str, sheets: &[Sheet], own: usize) -> Option<Vec<String>> {
    if formula.starts_with('"') {
        let words = formula.trim_matches('"').split(',');
        return Some(words.map(|it| it.trim().to_owned()).collect());
    }
    let (sheet, area) = match formula.rsplit_once('!') {
        Some((name, area)) => {
            let name = name.trim_matches('\'');
            (sheets.iter().find(|it| it.name == name)?, area)
        }
        None => (&sheets[own], formula),
    };
    let area = Area::parse(area)?;
    let cells = sheet.cells.iter().filter(|(at, _)| area.contains(**at));
    let words = cells.map(|(_, cell)| cell.text.clone()).collect_vec();
    (!words.is_empty()).then_some(words)
}
