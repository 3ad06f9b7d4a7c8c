//! `[fill]` and `[columns]`: how marks are written into a school's forms.

use lab_kit::text;

use super::CourseSettings;
use super::file::{entries, unknown};
use super::items::Weights;
use super::syntax::Setting;
use crate::{Exercise, Failure};

/// The course's choices for `cardlab fill`.
#[derive(Debug, Clone, Default)]
pub struct FillRules {
    /// The number of decimal places of a mark, if the course chooses it.
    pub decimals: Option<u8>,
    /// How a mark is brought to that many places.
    pub rounding: Rounding,
    /// The labels of a form that the course explains, each with what belongs under it.
    pub columns: Vec<(String, ColumnRule)>,
}

/// Which way a mark is rounded.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Rounding {
    /// To the nearest, and a half goes up.
    #[default]
    Nearest,
    /// Always up.
    Up,
    /// Always down.
    Down,
}

/// What belongs under one label.
#[derive(Debug, Clone, PartialEq)]
pub enum ColumnRule {
    /// The weighted mean of these marks, and the full mark that it is scaled to, if one is given.
    Marks(Weights, Option<f64>),
    /// The student's number.
    Id,
    /// The student's name.
    Name,
    /// The band of the total.
    Band,
    /// The comment.
    Comment,
    /// Nothing: the column is left as it is.
    Skip,
}

impl CourseSettings {
    /// Reads `[fill]`.
    pub(super) fn read_fill(&mut self, table: Setting) -> Result<(), Failure> {
        for entry in entries(table)? {
            match entry.key {
                "decimals" => self.fill.decimals = Some(entry.whole_number(0, 2)? as u8),
                "rounding" => self.fill.rounding = rounding(entry)?,
                _ => return Err(unknown(entry, "decimals, rounding")),
            }
        }
        Ok(())
    }

    /// Reads `[columns]`, once the topics and the manual items are known.
    pub(super) fn read_columns(
        &mut self,
        table: Setting,
        exercises: &[Exercise],
    ) -> Result<(), Failure> {
        for entry in entries(table)? {
            let rule = self.column_rule(entry, exercises)?;
            self.fill.columns.push((entry.key.to_owned(), rule));
        }
        Ok(())
    }

    fn column_rule(&self, entry: Setting, exercises: &[Exercise]) -> Result<ColumnRule, Failure> {
        if let Ok(mut inner) = entry.table() {
            let full_mark = inner.extract_if(.., |it| it.key == "out_of").last();
            let out_of = full_mark.map(|it| it.number(1.0, 1000.0)).transpose()?;
            let weights = match inner[..] {
                [marks] if marks.key == "marks" => self.read_weights(marks, exercises)?,
                _ => self.read_table_of_weights(entry, &inner, exercises)?,
            };
            return Ok(ColumnRule::Marks(weights, out_of));
        }
        let marks = self.read_weights(entry, exercises);
        match (marks, entry.string().as_deref()) {
            (Ok(weights), _) => Ok(ColumnRule::Marks(weights, None)),
            (_, Ok("")) => Ok(ColumnRule::Skip),
            (_, Ok("id" | "学号")) => Ok(ColumnRule::Id),
            (_, Ok("name" | "姓名")) => Ok(ColumnRule::Name),
            (_, Ok("band" | "等级")) => Ok(ColumnRule::Band),
            (_, Ok("comment" | "评语")) => Ok(ColumnRule::Comment),
            (Err(why), _) => Err(why),
        }
    }
}

fn rounding(setting: Setting) -> Result<Rounding, Failure> {
    match setting.string()?.as_str() {
        "nearest" | "四舍五入" => Ok(Rounding::Nearest),
        "up" | "向上取整" => Ok(Rounding::Up),
        "down" | "向下取整" => Ok(Rounding::Down),
        _ => Err(setting.fault(text!(
            "expected \"nearest\", \"up\" or \"down\"",
            "应为 \"四舍五入\"、\"向上取整\" 或 \"向下取整\"",
        ))),
    }
}

impl Rounding {
    /// `number` with so many `decimals`.
    pub fn apply(self, number: f64, decimals: u8) -> f64 {
        // In binary, 89.95 is slightly too small, and 0.1 + 0.2 is slightly too large.
        const SLACK: f64 = 1e-7;
        let factor = 10_f64.powi(decimals.into());
        let whole = match self {
            Rounding::Nearest => (number * factor + SLACK).round(),
            Rounding::Up => (number * factor - SLACK).ceil().abs(),
            Rounding::Down => (number * factor + SLACK).floor(),
        };
        whole / factor
    }
}
