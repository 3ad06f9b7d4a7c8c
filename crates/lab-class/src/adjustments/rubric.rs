//! The items that can be marked by hand, and the names that they go by.

use itertools::Itertools;
use lab_course::{CourseSettings, Exercise, Failure, composed};
use lab_judge::Graded;
use lab_kit::{Text, half_width, text};

use super::written::{Given, Written};
use crate::table::as_header;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Item {
    Topic(String),
    Manual(String),
    /// A manual item, and one of its criteria.
    Criterion(String, String),
    /// The points that are taken off for lateness, in place of the course's.
    LatePenalty,
    Total,
    /// The overall comment, which has no mark.
    Comment,
}

/// A course's items.
#[derive(Debug)]
pub(super) struct Rubric {
    pub(super) course: CourseSettings,
    pub(super) exercises: Vec<Exercise>,
}

impl Item {
    /// Its name in the journal and in `grades.json`.
    pub(crate) fn key(&self) -> String {
        match self {
            Item::Topic(name) | Item::Manual(name) => name.clone(),
            Item::Criterion(item, name) => format!("{item}/{name}"),
            Item::LatePenalty => "late-penalty".to_owned(),
            Item::Total => "total".to_owned(),
            Item::Comment => "comment".to_owned(),
        }
    }
}

impl Rubric {
    /// The item that `name` means.
    pub(super) fn find(&self, name: &str) -> Option<Item> {
        let manual = self.course.manual.iter().map(|(item, _)| item);
        let criteria = manual.clone().flat_map(|item| {
            let criteria = self.course.criteria_of(item).iter();
            criteria.map(|(name, _)| Item::Criterion(item.clone(), name.clone()))
        });
        let own = (manual.cloned().map(Item::Manual).chain(criteria)).collect_vec();
        let only = |is_meant: &dyn Fn(&Item) -> bool| {
            let found = own.iter().filter(|item| is_meant(item));
            found.exactly_one().ok().cloned()
        };
        let (exact, loose) = (plain(name), squeezed(name));
        let topic = || {
            let name = half_width(name);
            let exercise = self.exercises.iter().find(|it| it.is_called(&name))?;
            Some(Item::Topic(exercise.name().to_owned()))
        };
        let is_its_criterion =
            |item: &Item| matches!(item, Item::Criterion(_, name) if squeezed(name) == loose);
        only(&|item| item.key() == name)
            .or_else(|| only(&|item| plain(&item.key()) == exact))
            .or_else(topic)
            .or_else(|| match &*as_header(name) {
                total if CourseSettings::TOTAL.contains(&total) => Some(Item::Total),
                "latepenalty" | "迟交扣分" => Some(Item::LatePenalty),
                "comment" | "评语" => Some(Item::Comment),
                _ => None,
            })
            .or_else(|| only(&|item| !loose.is_empty() && squeezed(&item.key()) == loose))
            .or_else(|| only(&is_its_criterion))
    }

    /// Like [`Rubric::find`], with an error that lists the items.
    pub(super) fn item(&self, name: &str) -> Result<Item, Failure> {
        self.find(name).ok_or_else(|| {
            let Text { en, zh } = self.manual_items();
            Failure::from(text!(
                "“{name}” is not an item; expected {en}a topic or `total`. A manual item must be \
                 listed under [manual] in course.toml",
                "没有“{name}”这个项目；应为{zh}题名或“总评”。人工评分项须先写入 course.toml 的 [manual]",
            ))
        })
    }

    /// The start of a list of items, for an error message.
    pub(super) fn manual_items(&self) -> Text<String> {
        let names = self.course.manual.iter().map(|(name, _)| name);
        Text {
            en: names.clone().map(|name| format!("{name}, ")).collect(),
            zh: names.map(|name| format!("{name}、")).collect(),
        }
    }

    /// The full mark of `item`.
    pub(super) fn max(&self, item: &Item) -> f64 {
        let Item::Criterion(item, name) = item else {
            return Graded::MAX;
        };
        let mut criteria = self.course.criteria_of(item).iter();
        let criterion = criteria.find(|(own, _)| own == name);
        criterion.map_or(Graded::MAX, |&(_, points)| points)
    }

    /// Reads a mark for `item`, in which a plain number is out of `out_of` if that is given.
    pub(super) fn read(
        &self,
        item: &Item,
        cell: &str,
        out_of: Option<f64>,
    ) -> Result<Written, Failure> {
        let max = self.max(item);
        let out_of = out_of.unwrap_or(max);
        let written = Written::read(cell, out_of, &self.course)?;
        match (item, &written.mark, &written.changes[..]) {
            (_, None, []) | (Item::LatePenalty, Some(Given::Points(_)), []) => Ok(written),
            // `-10` and `10` both mean that 10 points are taken off.
            (Item::LatePenalty, None, &[points]) if points < 0.0 => Ok(Written {
                mark: Some(Given::Points(-points)),
                changes: Vec::new(),
            }),
            (Item::LatePenalty, ..) => Err(Failure::from(text!(
                "“{cell}” is not a late penalty; write the points to take off, or 0 to waive it",
                "“{cell}”不是有效的迟交扣分；请填写要扣的分数，免扣填 0",
            ))),
            (Item::Comment, ..) => Err(text!("a comment has no mark", "评语不带分数").into()),
            _ => Ok(written.rescaled(out_of, max)),
        }
    }
}

fn plain(name: &str) -> String {
    half_width(&composed(name)).to_lowercase()
}

/// Only the letters and digits, so that `报告-格式` and `报告（格式）` are the same.
pub fn squeezed(name: &str) -> String {
    plain(name).replace(|c: char| !c.is_alphanumeric(), "")
}
