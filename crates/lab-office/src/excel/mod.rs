//! Reads the cells of a workbook, and writes into some of them.

mod place;
mod read;
mod styles;
mod write;

use std::collections::BTreeMap;

use lab_course::Failure;

use crate::{Package, xml};
use styles::Styles;

pub use place::{Area, Place};
pub use read::LEAST_ROUNDED;

/// A workbook, with the values that its cells had when it was read.
#[derive(Debug)]
pub struct Workbook {
    /// In the order of their tabs.
    pub sheets: Vec<Sheet>,
    package: Package,
    /// The name of each sheet's part.
    parts: Vec<String>,
}

/// One sheet.
#[derive(Debug, Default)]
pub struct Sheet {
    /// The name on its tab.
    pub name: String,
    /// Whether it has no tab.
    pub is_hidden: bool,
    /// The cells that have a value or a formula.
    pub cells: BTreeMap<Place, Cell>,
    /// The merged cells.
    pub merged: Vec<Area>,
    /// The rules of data validation, each with the cells that it is for.
    pub rules: Vec<(Vec<Area>, Rule)>,
    /// The cells that a protected sheet lets its user change. Empty if it is not protected.
    pub unlocked: Vec<Area>,
    /// The cells that show their number as a percentage, such as 85% for 0.85.
    pub percentages: Vec<Place>,
}

/// What a cell holds.
#[derive(Debug, Default)]
pub struct Cell {
    /// Its value. A number is written in full, whatever its format.
    pub text: String,
    /// Its formula, which is empty if it shares that of an earlier cell.
    pub formula: Option<String>,
}

/// What may be typed into a cell.
#[derive(Debug, Clone, PartialEq)]
pub enum Rule {
    /// One of these words.
    List(Vec<String>),
    /// A number.
    Number {
        /// Whether it may have no decimals.
        is_whole: bool,
        /// The largest that is allowed, if the rule states it as a number.
        max: Option<f64>,
    },
}

/// A new value for a cell.
#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    /// A number.
    Number(f64),
    /// Text, which is never a formula.
    Text(String),
}

impl Workbook {
    /// Reads every worksheet of the `package`.
    pub fn read(package: Package) -> Result<Workbook, Failure> {
        let main = package.main_part()?;
        let book = xml::parse(package.text(&main)?)?;
        let links = package.linked_by_id(&main, "worksheet")?;
        let (strings, styles) = (read::shared_strings(&package)?, Styles::read(&package)?);
        let (mut sheets, mut parts) = (Vec::new(), Vec::new());
        for entry in xml::descendants(book.root_element(), "sheet") {
            let id = xml::attribute(entry, "id");
            // A chart may have a tab of its own.
            let Some((_, part)) = links.iter().find(|(own, _)| Some(own.as_str()) == id) else {
                continue;
            };
            let tree = xml::parse(package.text(part)?)?;
            sheets.push(Sheet {
                name: entry.attribute("name").unwrap_or_default().to_owned(),
                is_hidden: entry.attribute("state").is_some_and(|it| it != "visible"),
                ..read::sheet(tree.root_element(), &strings, &styles)
            });
            parts.push(part.clone());
        }
        read::resolve_lists(&mut sheets);
        Ok(Workbook {
            sheets,
            package,
            parts,
        })
    }
}

impl Sheet {
    /// The value of the cell at `place`. Empty if it has none.
    pub fn text(&self, place: Place) -> &str {
        self.cells.get(&place).map_or("", |cell| &cell.text)
    }

    /// The formula of the cell at `place`.
    pub fn formula(&self, place: Place) -> Option<&str> {
        self.cells.get(&place)?.formula.as_deref()
    }

    /// Whether any cell has a formula.
    pub fn has_formulas(&self) -> bool {
        self.cells.values().any(|cell| cell.formula.is_some())
    }

    /// The cells of one `row` that have a value or a formula, each with its column.
    pub fn row(&self, row: u32) -> impl Iterator<Item = (u32, &str)> {
        let cells = self.cells.range(Place::new(row, 0)..Place::new(row + 1, 0));
        cells.map(|(place, cell)| (place.column, cell.text.as_str()))
    }

    /// The merged cell that covers `place`, or else that place alone.
    pub fn area(&self, place: Place) -> Area {
        let merged = self.merged.iter().find(|area| area.contains(place));
        merged.copied().unwrap_or(Area::of_one(place))
    }

    /// The rule for the cell at `place`.
    pub fn rule(&self, place: Place) -> Option<&Rule> {
        let covers = |areas: &[Area]| areas.iter().any(|area| area.contains(place));
        let found = self.rules.iter().find(|(areas, _)| covers(areas));
        found.map(|(_, rule)| rule)
    }
}
