//! Decides what one question asks for, and out of how many points. In doubt, it says why.

use itertools::Itertools;
use lab_class::squeezed;
use lab_course::MarkItem;
use lab_judge::{Graded, regex};
use lab_kit::Text;

use super::question::{Question, Scale, tidy};
use crate::{Field, Mark, Vocabulary};

/// Why a place is left as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Doubt {
    Unknown,
    WhichMark,
    FullMark,
    Bands,
    Taken,
}

/// What a question about a mark asks for.
#[derive(Debug, Clone)]
pub(super) struct Meaning {
    pub(super) mark: Mark,
    pub(super) is_band: bool,
    pub(super) naming: Naming,
    /// Whether the form gives the full mark.
    pub(super) has_full_mark: bool,
}

/// How plainly a label names its mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Naming {
    /// `[columns]` explains it.
    ByCourse,
    /// As `报告` or `总评` does.
    Plain,
    /// `合计` is the total only if the rows above it are all of the course.
    Sum,
    /// `成绩` is the total only if the form has no other.
    Vague,
}

impl Doubt {
    pub(super) fn explanation(self) -> Text {
        match self {
            Doubt::Unknown => Text::new(
                "nothing in the course has this name (say what it is under [columns] in course.toml)",
                "课程中没有对应的项目（可在 course.toml 的 [columns] 中指定）",
            ),
            Doubt::WhichMark => Text::new(
                "it is not certain which mark is meant (type its name there in braces, such as {total})",
                "无法确定应填哪项成绩（可在该处写上带花括号的名称，如 {总评}）",
            ),
            Doubt::FullMark => Text::new(
                "the full mark is not certain (type it there in braces, such as {report (out of 20)})",
                "无法确定满分是多少（可在该处用花括号写明，如 {报告（20分）}）",
            ),
            Doubt::Bands => Text::new(
                "the choices are not the course's [bands]",
                "选项与课程的等级（[bands]）不一致",
            ),
            Doubt::Taken => Text::new("something is written there already", "该处已有内容"),
        }
    }
}

impl Question<'_> {
    /// Whether it is for a mark, even if we do not know which.
    pub(super) fn is_criterion(&self) -> bool {
        self.is_in_rubric || self.scale_with(&self.name()).out_of.is_some()
    }

    pub(super) fn meaning(&self, words: &Vocabulary) -> Result<Meaning, Doubt> {
        let group = self.groups.iter().find_map(|it| item_named(it, words));
        let mut readings = self
            .labels
            .iter()
            .map(|it| self.read(it, words))
            .collect_vec();
        // The cells further left matter to a blank only if its own label is as vague as `得分`.
        let is_vague = |it: &Option<(String, Meaning)>| {
            it.as_ref().is_some_and(|it| it.1.naming == Naming::Vague)
        };
        if !self.is_in_rubric && !readings.first().is_some_and(is_vague) {
            readings.truncate(1);
        }
        if self.labels.is_empty() && self.wants_band {
            readings.push(self.read("成绩", words));
        }
        let asks_for_band = readings.iter().flatten().any(|it| it.1.is_band);
        let best = readings
            .into_iter()
            .flatten()
            .min_set_by_key(|it| it.1.naming);
        let (name, mut meaning) = best.first().cloned().ok_or(Doubt::Unknown)?;
        meaning.is_band = asks_for_band || self.wants_band;

        if meaning.naming != Naming::ByCourse {
            let is_of_others =
                |it: &String| regex!("(?i)自评|互评|组长|组内|self|peer").is_match(&squeezed(it));
            let agree = best.iter().map(|it| &it.1.mark.weights).all_equal();
            if !agree || self.groups.iter().any(is_of_others) {
                return Err(Doubt::WhichMark);
            }
            match (group, &meaning.mark.weights[..]) {
                // The sum of a group of rows is the group's mark.
                (Some((item, scale)), _) if meaning.naming > Naming::Plain => {
                    meaning.mark = words.mark(vec![(item, 1.0)], None);
                    meaning.naming = Naming::Plain;
                    let scale =
                        Some(scale.and(self.scale_with(&name))).filter(|it| it.out_of.is_some());
                    return scaled(meaning, scale.ok_or(Doubt::FullMark)?);
                }
                (Some((whole, _)), [(item, _)]) if !is_within(item, &whole) => {
                    return Err(Doubt::WhichMark);
                }
                _ if name.contains("小计") => return Err(Doubt::WhichMark),
                _ => {}
            }
        }
        let mut scale = self.scale_with(&name);
        // A row of `报告（20分）` is not out of 100, but nothing says what it is out of.
        let has_scale = |it: &String| Scale::of_label(it) != Scale::default();
        scale.is_unclear |= scale.out_of.is_none() && self.groups.iter().any(has_scale);
        if meaning.naming == Naming::ByCourse
            && scale.out_of.is_none()
            && words.has_set_full_mark(&name)
        {
            meaning.has_full_mark = true;
            return Ok(meaning);
        }
        scaled(meaning, scale)
    }

    /// What `label` names, and the part of it that does.
    fn read(&self, label: &str, words: &Vocabulary) -> Option<(String, Meaning)> {
        // `格式` under `报告` is that item's criterion, even if another item has one of that name.
        let groups = self.groups.iter().flat_map(|it| names_in(it));
        let groups = groups
            .map(|it| lab_class::Label::read(&it).name)
            .collect_vec();
        names_in(label).into_iter().find_map(|name| {
            let in_group = |group: &String| {
                let field = words.field(&format!("{group}{name}"))?;
                matches!(&field, Field::Mark(mark) if matches!(mark.weights[..], [(MarkItem::Criterion(..), _)])).then_some(field)
            };
            let by_course = words.set_by_course(&name);
            let naming = by_course.as_ref().map(|_| Naming::ByCourse);
            let field = by_course.or_else(|| groups.iter().find_map(in_group)).or_else(|| words.field(&name));
            // `程序设计` alone may be a course's name, but as a row of a rubric it is a mark.
            let as_a_mark = || words.field(&format!("{name}成绩")).filter(|it| self.is_in_rubric && is_programs(it));
            let field = field.or_else(as_a_mark);
            let is_band = matches!(field, Some(Field::Band(_)));
            let (Field::Mark(mark) | Field::Band(mark)) = field.or_else(|| total_in_other_words(&name, words))? else {
                return None;
            };
            let naming = naming.unwrap_or_else(|| Naming::of(&name, &mark));
            Some((name, Meaning { mark, is_band, naming, has_full_mark: false }))
        })
    }

    /// The scale that its columns give together with its `name`, or else with its other labels.
    pub(super) fn scale_with(&self, name: &str) -> Scale {
        let scale = self.scale.and(Scale::of_label(name));
        if scale.out_of.is_some() {
            return scale;
        }
        let is_vague =
            |it: &String| regex!("^(?:成绩|得分|分数|评分|score|mark)$").is_match(&squeezed(it));
        let all = match self.labels.first() {
            Some(own) if !self.is_in_rubric && !is_vague(own) => own.clone(),
            _ => self.labels.join("\n"),
        };
        let points = regex!(r"(?i)\d\s*(?:分|points|marks|pts)")
            .find_iter(&all)
            .count();
        // A description may also say what a fault costs, so only a lone `（20分）` is a full mark.
        let lone = regex!(
            r"(?im)[（(]\s*(?:满分|共)?\s*[\d.]+\s*(?:分|points|marks|pts|%)\s*[）)]|^满分.{1,6}$"
        )
        .find(&all);
        match lone {
            Some(found) if points <= 1 => scale.and(Scale::of_label(found.as_str())),
            _ => Scale {
                is_unclear: scale.is_unclear || points > 0,
                ..scale
            },
        }
    }
}

impl Naming {
    fn of(name: &str, mark: &Mark) -> Naming {
        let name = squeezed(name);
        match mark.is_total() {
            false => Naming::Plain,
            true if regex!("总评|總評|总成绩|综合|最终|课程|课设|学期|final|overall|course")
                .is_match(&name) =>
            {
                Naming::Plain
            }
            true if regex!("[合总小累]计|总得?分|total").is_match(&name) => Naming::Sum,
            true => Naming::Vague,
        }
    }
}

/// Puts the mark on the form's `scale`, if that is certain.
fn scaled(mut meaning: Meaning, scale: Scale) -> Result<Meaning, Doubt> {
    let is_guessed_total = meaning.mark.is_total() && meaning.naming != Naming::ByCourse;
    let is_part = [scale.out_of, scale.percent]
        .iter()
        .flatten()
        .any(|&it| it != Graded::MAX);
    if is_guessed_total && is_part {
        return Err(Doubt::WhichMark);
    }
    let has_only_weight = scale.out_of.is_none() && is_part;
    let is_unclear = scale.is_unclear && !is_guessed_total;
    if !meaning.is_band && (is_unclear || has_only_weight) {
        return Err(Doubt::FullMark);
    }
    meaning.has_full_mark = scale.out_of.is_some();
    meaning.mark.out_of = scale.out_of.unwrap_or(meaning.mark.out_of);
    Ok(meaning)
}

/// The names that a label may have: all of it, and then its start, without a number or a description.
fn names_in(label: &str) -> Vec<String> {
    let number = regex!(r"^\s*(?:[（(]?[\d一二三四五六七八九十]{1,2}[、.．）)]|[①-⑩])\s*");
    let label = number.replace(label, "");
    let without_description = regex!(r"[（(][^（()）]{9,}[）)]").replace_all(&label, "");
    let start = label.split([':', '：']).next().unwrap_or_default();
    // A label that is written downwards has a line for each letter, which names nothing.
    let first_line = label
        .lines()
        .next()
        .filter(|it| it.trim().chars().count() > 1 && label.chars().count() > 12);
    let names = [&*label, &*without_description, start]
        .into_iter()
        .chain(first_line);
    names
        .map(tidy)
        .filter(|it| !it.is_empty())
        .unique()
        .collect()
}

fn is_programs(field: &Field) -> bool {
    matches!(field, Field::Mark(mark) if matches!(mark.weights[..], [(MarkItem::Programs, _)]))
}

/// Labels for the total that only a marking sheet has.
fn total_in_other_words(name: &str, words: &Vocabulary) -> Option<Field> {
    let plain = squeezed(&lab_class::Label::read(name).name);
    let pattern = regex!(
        "^(?:(?:指导)?[教老]师(?:评分|评定成绩|评定)|(?:课程设计|课设)(?:总|综合|总评)(?:成绩|分)|[总累小]计(?:得?分)?|(?:评定|考核|评阅)成绩)$"
    );
    pattern.is_match(&plain).then(|| Field::Mark(words.total()))
}

/// The one part of the course that a group of rows is named for, and the group's scale.
fn item_named(group: &str, words: &Vocabulary) -> Option<(MarkItem, Scale)> {
    names_in(group)
        .iter()
        .find_map(|name| match words.field(name)? {
            Field::Mark(mark) if !mark.is_total() => {
                let (item, _) = mark.weights.into_iter().exactly_one().ok()?;
                Some((item, Scale::of_label(name)))
            }
            _ => None,
        })
}

/// Whether `item` is `whole`, or one of its criteria or topics.
pub(super) fn is_within(item: &MarkItem, whole: &MarkItem) -> bool {
    match (item, whole) {
        (MarkItem::Topic(_), MarkItem::Programs) => true,
        (MarkItem::Criterion(own, _), MarkItem::Manual(name)) => own == name,
        _ => item == whole,
    }
}
