//! A mark as a teacher writes it, in the sheet or on the marking page.

use std::fmt::{self, Display};

use itertools::Itertools;
use lab_course::{CourseSettings, Failure};
use lab_judge::regex;
use lab_kit::{half_width, text};

/// What stands in place of a mark for a student who did not come.
const ABSENCES: [&str; 7] = ["缺考", "缓考", "旷考", "请假", "病假", "absent", "deferred"];

/// A mark, changes to a mark, both (`85 -10`) or neither.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Written {
    pub(super) mark: Option<Given>,
    /// Points that are added to the mark, or else to the automatic one.
    pub(super) changes: Vec<f64>,
}

/// A mark that does not depend on another.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Given {
    Points(f64),
    Fraction(f64, f64),
    /// The name of a band, and the percentage that it stands for.
    Band(String, f64),
    /// Not a 0: there is no mark, and none is awaited.
    Absence(String),
}

impl Written {
    /// Reads `cell`, in which a plain number is out of `max`.
    pub(super) fn read(cell: &str, max: f64, course: &CourseSettings) -> Result<Written, Failure> {
        let plain = half_width(cell).replace(['−', '–', '—'], "-");
        let mut rest = plain.trim();
        let mut changes = Vec::new();
        // A space must separate a change from a number, since `8-10` may be a date or a range.
        let change = regex!(r"^(|.*\s|.*[^\d\s.,+-])([-+加扣减]) ?(\d+(?:\.\d+)?) ?分?$");
        while !is_date(rest)
            && let Some((_, [before, sign, points])) = change.captures(rest).map(|it| it.extract())
        {
            let points = number(points).filter(|&points| points <= max);
            let points = points.ok_or_else(|| not_a_mark(cell, max))?;
            let is_bonus = matches!(sign, "+" | "加");
            changes.insert(0, if is_bonus { points } else { -points });
            rest = before.trim_end();
        }
        changes.retain(|&points| points != 0.0);
        let mark = (!rest.is_empty()).then(|| Given::read(rest, max, course));
        let mark = mark.map(|mark| mark.ok_or_else(|| not_a_mark(cell, max)));
        Ok(Written {
            mark: mark.transpose()?,
            changes,
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.mark.is_none() && self.changes.is_empty()
    }

    /// The mark, if it was written as a plain number.
    pub(super) fn plain_number(&self) -> Option<f64> {
        match self.mark {
            Some(Given::Points(points)) => Some(points),
            _ => None,
        }
    }

    pub(super) fn absence(&self) -> Option<String> {
        match &self.mark {
            Some(Given::Absence(word)) => Some(word.clone()),
            _ => None,
        }
    }

    /// The same mark for an item out of `max`, if its numbers were written out of `out_of`.
    pub(super) fn rescaled(mut self, out_of: f64, max: f64) -> Written {
        if out_of != max {
            if let Some(points) = self.plain_number() {
                self.mark = Some(Given::Fraction(points, out_of));
            }
            for change in &mut self.changes {
                *change = hundredths(*change * max / out_of);
            }
        }
        self
    }

    /// The sum of the changes, if there are any.
    pub(super) fn change(&self) -> Option<f64> {
        (!self.changes.is_empty()).then(|| hundredths(self.changes.iter().sum()))
    }

    /// The score out of `max`, of an item that would otherwise have the `automatic` one.
    pub(super) fn score(&self, automatic: Option<f64>, max: f64) -> Option<f64> {
        let score = match self.mark {
            None => automatic?,
            Some(Given::Points(points)) => points,
            Some(Given::Fraction(points, out_of)) => hundredths(points * max / out_of),
            Some(Given::Band(_, percent)) => hundredths(percent * max / 100.0),
            Some(Given::Absence(_)) => return None,
        };
        let changed = |change: f64| hundredths((score + change).clamp(0.0, max));
        Some(self.change().map_or(score, changed))
    }
}

impl Given {
    fn read(text: &str, max: f64, course: &CourseSettings) -> Option<Given> {
        let numeric = regex!(r"^([\d.,]+) ?分? ?(?:(%)|/ ?([\d.]+) ?分?)?$");
        let Some(found) = numeric.captures(text) else {
            let absence = ABSENCES.iter().find(|it| it.eq_ignore_ascii_case(text));
            let absence = absence.map(|&word| Given::Absence(word.to_owned()));
            return absence
                .or_else(|| Some(Given::Band(text.to_owned(), course.points_of_band(text)?)));
        };
        let points = number(&found[1])?;
        let out_of = match (found.get(2), found.get(3)) {
            (None, None) => return (points <= max).then_some(Given::Points(points)),
            (_, Some(out_of)) => number(out_of.as_str())?,
            (Some(_percent), _) => 100.0,
        };
        // A larger number would be a year, as in `8/2026`.
        let is_possible = points <= out_of && out_of > 0.0 && out_of <= 1000.0;
        is_possible.then_some(Given::Fraction(points, out_of))
    }
}

/// One spelling for each mark, which reads back as the same mark.
impl Display for Written {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mark = self.mark.iter().map(|mark| match mark {
            Given::Points(points) => points.to_string(),
            Given::Fraction(points, out_of) => format!("{points}/{out_of}"),
            Given::Band(word, _) | Given::Absence(word) => word.clone(),
        });
        let changes = self.changes.iter().map(|points| format!("{points:+}"));
        write!(formatter, "{}", mark.chain(changes).format(" "))
    }
}

/// A comma is a decimal point, unless three digits follow it.
fn number(text: &str) -> Option<f64> {
    let is_number = regex!(r"^\d+(?:[.,]\d{1,2}|\.\d+)?$").is_match(text);
    text.replace(',', ".").parse().ok().filter(|_| is_number)
}

pub(super) fn hundredths(points: f64) -> f64 {
    (points * 100.0 + 1e-7).round() / 100.0
}

/// What Excel makes of `8/10`: a date in one of its forms, or the date's number in a workbook.
fn is_date(cell: &str) -> bool {
    let months = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
    let has_month = |word: &str| months.split('|').any(|it| it.eq_ignore_ascii_case(word));
    regex!(r"^\d+[月年]|^\d+[-/.]\d+[-/.]\d+|^[2-5]\d{4}$").is_match(cell)
        || (cell.contains('-') && cell.split('-').any(has_month))
}

fn not_a_mark(cell: &str, max: f64) -> Failure {
    if is_date(cell) {
        return Failure::from(text!(
            "“{cell}” is a date, which is what Excel makes of a mark such as 8/10; format the \
             column as text, and enter the mark again",
            "“{cell}”是日期，Excel 会把 8/10 这样的分数变成日期；请把该列设为“文本”格式后重新填写",
        ));
    }
    if cell.starts_with(['=', '#']) {
        return Failure::from(text!(
            "“{cell}” is a formula or its error, and not a mark; enter the mark itself",
            "“{cell}”是公式或公式的错误值，不是分数；请直接填写分数",
        ));
    }
    Failure::from(text!(
        "“{cell}” is not a valid score; write a number from 0 to {max}, a fraction such as 17/20, \
         a band, “absent”, or a change such as -2 or +1",
        "“{cell}”不是有效的分数；可填 0 到 {max} 的数、17/20 这样的分数、等级（如“良”）、“缺考”，或 -2、+1 这样的加减分",
    ))
}

#[cfg(test)]
mod tests {
    use lab_kit::Lang;

    use super::*;

    fn read(cell: &str) -> Result<Written, Failure> {
        Written::read(cell, 100.0, &CourseSettings::usual(Lang::En))
    }

    #[test]
    fn each_way_of_writing_gives_its_score_and_reads_back() {
        for (cells, score) in [
            (
                "85|８５分|85.0|17/20|17 ／ 20 分|85%|良|良好|good",
                Some(85.0),
            ),
            ("85,25|85.25", Some(85.25)),
            ("2/3", Some(66.67)),
            ("优|优秀|Excellent", Some(95.0)),
            ("不及格|不合格|FAIL", Some(50.0)),
            ("缺考|Absent|缓考 -5", None),
            ("|+0|-0", Some(70.0)),
            ("-10|－10|−10|扣10分|减 10|-15 +5", Some(60.0)),
            ("85 -10|85 扣10|良-10|17/20 - 10|中", Some(75.0)),
            ("+40|加100", Some(100.0)),
            ("-80|0", Some(0.0)),
        ] {
            for cell in cells.split('|') {
                let written = read(cell).expect(cell);
                assert_eq!(written.score(Some(70.0), 100.0), score, "{cell}");
                assert_eq!(read(&written.to_string()).expect(cell), written);
            }
        }
        assert_eq!(read("-10").unwrap().score(None, 100.0), None);
        assert_eq!(read("良 -1").unwrap().score(None, 20.0), Some(16.0));
    }

    #[test]
    fn what_is_doubtful_is_refused_with_its_cause() {
        for (cells, cause) in [
            (
                "8月10日|10-Aug|Aug-10|2026/8/10|8/10/2026|46244",
                "is a date",
            ),
            ("=85-10|#REF!", "is a formula"),
            (
                "101|21/20|0/0|8/2026|8-10|-101|-10%|--5|1,000",
                "not a valid",
            ),
            ("优-|A|未交|-|NaN|1e2|85 90|٣", "not a valid"),
        ] {
            for cell in cells.split('|') {
                let refusal = read(cell).expect_err(cell);
                assert!(refusal.message(Lang::En).contains(cause), "{cell}");
            }
        }
    }
}
