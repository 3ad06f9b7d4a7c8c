//! What a cell's style says about reading it and writing into it.

use lab_course::Failure;

use crate::Package;
use crate::xml::{self, Node};

/// The number of the built-in format `@`.
const TEXT_FORMAT: &str = "49";

/// The numbers of the built-in formats `0%` and `0.00%`.
const PERCENT_FORMATS: [&str; 2] = ["9", "10"];

/// The styles of a workbook, by their numbers.
pub(super) struct Styles(Vec<Style>);

#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    pub(super) is_unlocked: bool,
    /// Whether a number that is typed into the cell stays text.
    pub(super) is_text: bool,
    pub(super) is_percentage: bool,
}

impl Styles {
    pub(super) fn read(package: &Package) -> Result<Styles, Failure> {
        let Some(part) = package.linked(&package.main_part()?, "styles")?.pop() else {
            return Ok(Styles(Vec::new()));
        };
        let tree = xml::parse(package.text(&part)?)?;
        let root = tree.root_element();
        let own_text_format = xml::descendants(root, "numFmt")
            .find(|it| it.attribute("formatCode") == Some("@"))
            .and_then(|it| it.attribute("numFmtId"));
        // A sign in quotes or after a backslash is only shown, and does not scale the number.
        let scales = |code: &str| code.contains('%') && !code.contains(['"', '\\']);
        let percent_formats = xml::descendants(root, "numFmt")
            .filter(|it| it.attribute("formatCode").is_some_and(scales))
            .filter_map(|it| it.attribute("numFmtId"));
        let percent_formats = Vec::from_iter(percent_formats.chain(PERCENT_FORMATS));
        let style = |style: Node| {
            let locked = xml::child(style, "protection").and_then(|it| it.attribute("locked"));
            let is_unlocked = matches!(locked, Some("0" | "false"));
            let format = style.attribute("numFmtId");
            Style {
                is_unlocked,
                is_text: format.is_some_and(|it| it == TEXT_FORMAT || format == own_text_format),
                is_percentage: format.is_some_and(|it| percent_formats.contains(&it)),
            }
        };
        let all = xml::children(root, "cellXfs").flat_map(|it| xml::children(it, "xf"));
        Ok(Styles(all.map(style).collect()))
    }

    /// The style that has this `number`, which is the value of an attribute.
    pub(super) fn get(&self, number: Option<&str>) -> Style {
        let number = number.and_then(|it| it.parse().ok()).unwrap_or(0_usize);
        self.0.get(number).copied().unwrap_or_default()
    }
}
