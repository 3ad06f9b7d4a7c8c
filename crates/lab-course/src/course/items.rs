//! The marks that a setting can name, and weighted groups of them.

use itertools::Itertools;
use lab_kit::text;

use super::CourseSettings;
use super::syntax::Setting;
use crate::{Exercise, Failure};

/// One of the marks that each student has.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MarkItem {
    /// The total, after any adjustment and late penalty.
    Total,
    /// The weighted mean of the topics that count.
    Programs,
    /// A topic, by its name.
    Topic(String),
    /// A manual item.
    Manual(String),
    /// A manual item, and one of its criteria.
    Criterion(String, String),
}

/// Marks with their relative weights.
pub type Weights = Vec<(MarkItem, f64)>;

impl CourseSettings {
    /// The names of [`MarkItem::Programs`].
    pub const PROGRAMS: [&str; 3] = ["programs", "程序", "程序成绩"];

    /// Reads one name, a list of names, or a table of `name = weight`. The items of a list keep the
    /// proportions that they have in the total.
    pub(super) fn read_weights(
        &self,
        setting: Setting,
        exercises: &[Exercise],
    ) -> Result<Weights, Failure> {
        if let Ok(entries) = setting.table() {
            return self.read_table_of_weights(setting, &entries, exercises);
        }
        let with_share = |name: Setting| {
            let item = self.item_named(&name.string()?, name, exercises)?;
            let share = self.share_of(&item);
            Ok::<_, Failure>((item, share))
        };
        let mut weights: Weights = setting.items().map(with_share).try_collect()?;
        if let [(_, only)] = &mut weights[..] {
            *only = 1.0;
        }
        checked(weights, setting)
    }

    /// Reads the `entries` of `table`, each of which is `name = weight`.
    pub(super) fn read_table_of_weights(
        &self,
        table: Setting,
        entries: &[Setting],
        exercises: &[Exercise],
    ) -> Result<Weights, Failure> {
        let with_weight = |&entry: &Setting| {
            let item = self.item_named(entry.key, entry, exercises)?;
            Ok::<_, Failure>((item, entry.number(0.001, 1000.0)?))
        };
        checked(entries.iter().map(with_weight).try_collect()?, table)
    }

    /// The percentage of the total that comes from `item`, for a student who does every topic.
    fn share_of(&self, item: &MarkItem) -> f64 {
        let part_of = |all: &[(String, f64)], name: &str| {
            let own = all.iter().find(|(own, _)| own == name);
            let sum: f64 = all.iter().map(|(_, weight)| weight).sum();
            own.map_or(1.0, |(_, weight)| weight / sum)
        };
        let of_manual = |name: &str| {
            let own = self.manual.iter().find(|(own, _)| own == name);
            own.map_or(0.0, |&(_, share)| share)
        };
        match item {
            MarkItem::Total => 100.0,
            MarkItem::Programs => self.share_of_programs(),
            MarkItem::Topic(name) => self.share_of_programs() * part_of(&self.topics, name),
            MarkItem::Manual(name) => of_manual(name),
            MarkItem::Criterion(item, name) => {
                of_manual(item) * part_of(self.criteria_of(item), name)
            }
        }
    }

    fn item_named(
        &self,
        name: &str,
        setting: Setting,
        exercises: &[Exercise],
    ) -> Result<MarkItem, Failure> {
        let mut own = Vec::new();
        for (item, _) in &self.manual {
            own.push((item.clone(), MarkItem::Manual(item.clone())));
            for (criterion, _) in self.criteria_of(item) {
                let it = MarkItem::Criterion(item.clone(), criterion.clone());
                own.push((format!("{item}/{criterion}"), it));
            }
        }
        let is_set = |it: &&Exercise| {
            self.topics.is_empty() || self.topics.iter().any(|(topic, _)| topic == it.name())
        };
        let is_among = |names: &[&str]| names.contains(&&*name.to_lowercase());
        if let Some((_, item)) = own.iter().find(|(key, _)| key == name) {
            Ok(item.clone())
        } else if let Some(topic) = (exercises.iter().filter(is_set)).find(|it| it.is_called(name))
        {
            Ok(MarkItem::Topic(topic.name().to_owned()))
        } else if is_among(&CourseSettings::TOTAL) {
            Ok(MarkItem::Total)
        } else if is_among(&CourseSettings::PROGRAMS) {
            Ok(MarkItem::Programs)
        } else {
            let [en, zh] = [", ", "、"].map(|comma| {
                let names = own.iter().map(|(key, _)| format!("{key}{comma}"));
                names.collect::<String>()
            });
            Err(setting.fault(text!(
                "“{name}” is not one of this course's marks; expected {en}programs, total or one of its topics",
                "本课程没有“{name}”这项成绩；应为{zh}程序、总评或本课程的题名",
            )))
        }
    }
}

fn checked(weights: Weights, setting: Setting) -> Result<Weights, Failure> {
    if !weights.iter().any(|&(_, weight)| weight > 0.0) {
        return Err(setting.fault(text!(
            "name at least one mark that has a weight",
            "至少要列出一项有权重的成绩",
        )));
    }
    if !weights.iter().map(|(item, _)| item).all_unique() {
        return Err(setting.fault(text!("a mark is listed twice", "有一项成绩重复出现")));
    }
    Ok(weights)
}
