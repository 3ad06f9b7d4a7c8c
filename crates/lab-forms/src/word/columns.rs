//! What the headers of a table of criteria mean, and the numbers under them.

use lab_class::{Label, squeezed};
use lab_judge::regex;
use lab_kit::half_width;

use super::grid::Cell;
use super::question::Scale;

/// What a column holds, going by its header.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Column {
    Mark,
    /// The mark times its weight.
    WeightedMark,
    Band,
    /// One of the columns 优, 良 and so on, of which one is ticked.
    Tick,
    FullMark,
    Weight,
    Serial,
    /// Someone else's marks, or remarks.
    NotOurs,
    Unknown,
}

impl Column {
    pub(super) fn called(header: &str) -> Column {
        let name = squeezed(&Label::read(header).name);
        let patterns = [
            (
                Column::FullMark,
                regex!(
                    "^(?:(?:单项|分项|项目)?(?:满分值?|分值|配分)|满分分值|成绩标准|标准分值?|应得分|最高分|总分值|max(?:imum)?(?:marks?|points|score)?|fullmarks?|outof|pointspossible|(?:marks|points)available)$"
                ),
            ),
            (
                Column::Weight,
                regex!(
                    "^(?:所占|成绩|分值|评分)?(?:权重|比例|比重|占比|百分比|权值|weight(?:ing)?)(?:系数)?$"
                ),
            ),
            (
                Column::WeightedMark,
                regex!("^(?:(?:折算|折合|加权)后?(?:得?分|分数|成绩)|weighted(?:mark|score)?)$"),
            ),
            (
                Column::Mark,
                regex!(
                    "^(?:(?:指导)?[教老]师|实际?|所|评定|评阅|评审|考核|评价|单项|分项|各项|项目)?(?:得分|评分|打分|给分|成绩|分数|成绩评定|(?:scores?|marks?|points)(?:awarded|earned)?)$"
                ),
            ),
            (
                Column::Band,
                regex!("^(?:(?:评定|评价|成绩)?等[级第]|band|grade)$"),
            ),
            (Column::Serial, regex!("^(?:序号?|编号|no)$")),
            (
                Column::NotOurs,
                regex!(
                    "^.{0,4}(?:评语|备注|扣分|意见|自评|互评|签名|签字|comments?|notes|remarks).{0,2}$"
                ),
            ),
        ];
        let found = patterns.iter().find(|(_, it)| it.is_match(&name));
        match found {
            Some(&(column, _)) => column,
            // A header that is only `满分` or `百分制` has no name left.
            None if squeezed(header) == "百分制" => Column::Mark,
            None => Column::Unknown,
        }
    }
}

impl Scale {
    /// `None` unless the cell is only a number, perhaps with a unit. A bare number means something
    /// only in a `column` for it.
    pub(super) fn of_cell(cell: &Cell, column: Column) -> Option<Scale> {
        let text = half_width(&cell.text);
        let pattern = regex!(r"^\(?(满分:?)?\s*([0-9]+(?:\.[0-9]+)?)\s*(分|%|points|marks)?\)?$");
        let found = pattern.captures(&text)?;
        let number = found[2].parse().ok().filter(|&it: &f64| it > 0.0);
        let unit = found.get(3).or(found.get(1)).map(|it| it.as_str());
        let (out_of, percent) = match (unit, column) {
            (Some("%"), _) => (None, number),
            (None, Column::Weight) => (
                None,
                number.map(|it| if it <= 1.0 { (it * 100.0).round() } else { it }),
            ),
            (Some(_), _) | (None, Column::FullMark | Column::Mark) => (number, None),
            (None, _) => (None, None),
        };
        Some(Scale {
            out_of,
            percent,
            is_unclear: number.is_none(),
        })
    }
}
