//! The settings for marks that are given by hand: criteria, and the points of each band.

use itertools::Itertools;
use lab_kit::{half_width, text};

use super::CourseSettings;
use super::file::entries;
use super::syntax::Setting;
use crate::Failure;

/// The names of each of the five usual bands, and its points in a course that has other bands.
const USUAL_BANDS: [(&[&str], f64); 5] = [
    (&["优", "优秀", "優", "優秀", "excellent"], 95.0),
    (&["良", "良好", "good"], 85.0),
    (&["中", "中等", "fair"], 75.0),
    (&["及格", "合格", "pass"], 65.0),
    (&["不及格", "不合格", "fail"], 50.0),
];

impl CourseSettings {
    /// The criteria of a manual item, each with its points.
    pub fn criteria_of(&self, item: &str) -> &[(String, f64)] {
        self.criteria.get(item).map_or(&[], Vec::as_slice)
    }

    /// Whether two names mean one band, as 优, 优秀 and Excellent do.
    pub fn is_same_band(one: &str, other: &str) -> bool {
        let [one, other] = [one, other].map(|name| plain(name.trim()));
        let has_both = |names: &[&str]| names.contains(&&*one) && names.contains(&&*other);
        one == other || USUAL_BANDS.iter().any(|(names, _)| has_both(names))
    }

    /// The mark out of 100 that the name of a band stands for.
    pub fn points_of_band(&self, name: &str) -> Option<f64> {
        let name = plain(name);
        let usual = USUAL_BANDS.iter().find(|it| it.0.contains(&&*name));
        let position = |bands: &[(String, f64)]| {
            let names = bands.iter().map(|(own, _)| plain(own)).collect_vec();
            let same = names.iter().position(|own| *own == name);
            same.or_else(|| {
                names
                    .iter()
                    .position(|own| usual.is_some_and(|it| it.0.contains(&&**own)))
            })
        };
        let set = position(&self.band_points).map(|at| self.band_points[at].1);
        set.or_else(|| position(&self.bands).map(|at| self.middle_of_band(at)))
            .or(usual.map(|&(_, points)| points))
    }

    /// The lowest band is wide, and its middle would be far below what teachers mean by it.
    fn middle_of_band(&self, at: usize) -> f64 {
        let (from, above) = (self.bands[at].1, self.bands[..at].last());
        let to = above.map_or(100.0, |&(_, from)| from);
        let middle = (from + to) / 2.0;
        if from == 0.0 {
            middle.max(to - 10.0)
        } else {
            middle
        }
    }

    /// Reads `[criteria]`, once the manual items are known.
    pub(super) fn read_criteria(&mut self, tables: Setting) -> Result<(), Failure> {
        for table in entries(tables)? {
            let item = table.key;
            if !self.manual.iter().any(|(name, _)| name == item) {
                return Err(table.fault(text!(
                    "only a manual item can have criteria, and “{item}” is not listed under [manual]",
                    "只有人工评分项才能设评分点，而 [manual] 中没有“{item}”",
                )));
            }
            let criteria = points_by_name(table, 0.5, 1000.0)?;
            self.criteria.insert(item.to_owned(), criteria);
        }
        Ok(())
    }
}

/// A table of `name = points`, in the order in which it is written.
pub(super) fn points_by_name(
    table: Setting,
    least: f64,
    most: f64,
) -> Result<Vec<(String, f64)>, Failure> {
    let read = |entry: Setting| Ok((entry.key.to_owned(), entry.number(least, most)?));
    entries(table)?.into_iter().map(read).collect()
}

fn plain(name: &str) -> String {
    half_width(name).to_lowercase()
}

#[cfg(test)]
mod tests {
    use lab_kit::Lang;

    use super::*;

    #[test]
    fn a_band_stands_for_a_mark_within_it_unless_the_course_gives_one() {
        let mut course = CourseSettings::usual(Lang::En);
        let points = |course: &CourseSettings| {
            ["优秀", "良", "中", "Pass", "不及格", "A+"]
                .map(|it| course.points_of_band(it).unwrap_or(-1.0))
        };
        assert_eq!(points(&course), [95.0, 85.0, 75.0, 65.0, 50.0, -1.0]);
        let list = |pairs: &[(&str, f64)]| pairs.iter().map(|it| (it.0.to_owned(), it.1)).collect();
        course.bands = list(&[("a+", 96.0), ("优", 85.0), ("良", 80.0), ("F", 0.0)]);
        course.band_points = list(&[("及格", 60.0)]);
        assert_eq!(points(&course), [90.5, 82.5, 75.0, 60.0, 50.0, 98.0]);
    }
}
