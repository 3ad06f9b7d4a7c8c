//! Checks the meaning of each question against the rest of its form.

use itertools::Itertools;
use lab_class::squeezed;
use lab_course::MarkItem;
use lab_judge::{Graded, regex};

use super::grid::enclosing;
use super::meaning::{Doubt, Meaning, Naming, is_within};
use super::question::Question;
use super::synonyms;
use crate::Vocabulary;

pub(super) type Reading<'a> = (Question<'a>, Result<Meaning, Doubt>);

/// The final meaning of each of the `readings`. `title` is the text at the top of the form.
pub(super) fn reconsider<'a>(
    readings: &[Reading<'a>],
    title: &str,
    words: &Vocabulary,
) -> Vec<Reading<'a>> {
    let try_again = |(question, meaning): &Reading<'a>| match meaning {
        Err(Doubt::Unknown) => (
            question.clone(),
            synonyms::meaning(question, readings, words),
        ),
        _ => (question.clone(), meaning.clone()),
    };
    let readings = &readings.iter().map(try_again).collect_vec();
    let form = Form {
        readings,
        title,
        words,
    };
    let decide = |(question, meaning): &Reading<'a>| {
        let meaning = meaning.clone().and_then(|it| match it.naming {
            Naming::ByCourse | Naming::Plain => form.check_is_only_one(question, it),
            Naming::Sum | Naming::Vague => form.check_total(question, it),
        });
        (question.clone(), meaning)
    };
    readings.iter().map(decide).collect()
}

struct Form<'f, 'a> {
    readings: &'f [Reading<'a>],
    title: &'f str,
    words: &'f Vocabulary<'f>,
}

impl<'a> Form<'_, 'a> {
    fn meanings(&self) -> impl Iterator<Item = (&Question<'a>, &Meaning)> {
        let readings = self.readings.iter().filter(|(it, _)| !it.is_a_copy());
        readings.filter_map(|(question, meaning)| Some((question, meaning.as_ref().ok()?)))
    }

    /// Two places for one mark in a table are probably for two markers.
    fn check_is_only_one(
        &self,
        question: &Question<'a>,
        meaning: Meaning,
    ) -> Result<Meaning, Doubt> {
        let is_twin = |(other, its): &(&Question<'a>, &Meaning)| {
            let is_same = its.mark == meaning.mark && its.is_band == meaning.is_band;
            is_same
                && other.is_in_rubric
                && is_in_same_table(other, question)
                && other.name() == question.name()
        };
        match self.meanings().filter(is_twin).count() {
            0 | 1 => Ok(meaning),
            _ => Err(Doubt::WhichMark),
        }
    }

    /// Decides whether a label such as `合计` or `成绩` means the course's total.
    fn check_total(&self, question: &Question<'a>, meaning: Meaning) -> Result<Meaning, Doubt> {
        let is_rival = |it: &Meaning| it.mark.is_total() && it.is_band == meaning.is_band;
        let rivals = self.meanings().filter(|(_, it)| is_rival(it));
        let (alike, others): (Vec<_>, Vec<_>) =
            rivals.partition(|it| it.1.naming == meaning.naming);
        // In English, a grade beside a total is its band.
        if squeezed(&question.name()) == "grade" && alike.len() == 1 && !others.is_empty() {
            return Ok(Meaning {
                is_band: true,
                ..meaning
            });
        }
        let (rows, is_sum) = (self.rows_beside(question), meaning.naming == Naming::Sum);

        // Where we know every row of a table, we know what its one sum is.
        let known: Option<Vec<&Meaning>> = rows.iter().map(|(_, it)| it.as_ref().ok()).collect();
        let sums = alike.iter().filter(|it| is_in_same_table(it.0, question));
        let known = known.filter(|it| !it.is_empty() && sums.count() <= 1);
        if let Some(known) = known {
            match self.item_made_of(&known) {
                Some(MarkItem::Total) if is_sum => return check_sum(&rows, meaning),
                Some(item @ MarkItem::Manual(_)) if is_sum => {
                    let sum = known.iter().map(|it| it.mark.out_of).sum();
                    let out_of = if meaning.has_full_mark {
                        meaning.mark.out_of
                    } else {
                        sum
                    };
                    let mark = self.words.mark(vec![(item, 1.0)], Some(out_of));
                    return Ok(Meaning { mark, ..meaning });
                }
                Some(MarkItem::Manual(_)) => return Err(Doubt::WhichMark),
                None if is_sum => return Err(Doubt::WhichMark),
                _ => {}
            }
        }

        let has_plainer = !meaning.is_band && others.iter().any(|it| it.1.naming <= Naming::Plain);
        if alike.len() > 1 || has_plainer || self.is_about_a_part(question, &meaning) {
            return Err(Doubt::WhichMark);
        }
        if is_sum {
            check_sum(&rows, meaning)
        } else {
            Ok(meaning)
        }
    }

    /// The criteria in the table that `question` is in, whether or not we know them.
    fn rows_beside(&self, question: &Question) -> Vec<&Reading<'a>> {
        let is_criterion = |(other, meaning): &&Reading<'a>| {
            let is_total = meaning.as_ref().is_ok_and(|it| it.mark.is_total());
            other.is_criterion() && !is_total && is_in_same_table(other, question)
        };
        self.readings.iter().filter(is_criterion).collect()
    }

    /// The total if the `rows` touch every part of it, or the item whose criteria they are.
    fn item_made_of(&self, rows: &[&Meaning]) -> Option<MarkItem> {
        let weights = rows.iter().flat_map(|it| &it.mark.weights);
        let items = weights.map(|(item, _)| item).sorted().collect_vec();
        let headings = &self.words.class.items;
        let parts = headings.iter().filter(|it| it.share > Some(0.0));
        let mut parts = parts.map(|it| &it.item);
        if parts
            .clone()
            .all(|part| items.iter().any(|it| is_within(it, part)))
        {
            return Some(MarkItem::Total);
        }
        let has_just_these = |part: &&MarkItem| {
            let all = headings.iter().map(|it| &it.item);
            let criteria = all.filter(|it| it != part && is_within(it, part));
            matches!(part, MarkItem::Manual(_)) && criteria.sorted().collect_vec() == items
        };
        parts.find(has_just_these).cloned()
    }

    /// Whether the form's title, or the words around a place, are about only a part of the course.
    fn is_about_a_part(&self, question: &Question, meaning: &Meaning) -> bool {
        let title = regex!(
            "(?:答辩|验收|平时|中期|开题|过程)(?:成绩|评分|评定|评审|考核|检查|记录)+[表单]"
        );
        let part = regex!("答辩|验收|平时|中期|自评|互评|defen[cs]e");
        let around = question.labels.iter().chain(&question.groups);
        let around = around
            .chain([&question.nearby])
            .map(|it| squeezed(it))
            .join(" ");
        // A band's own range is in points too.
        let mut points = regex!(r"\d+分")
            .find_iter(&around)
            .filter(|_| !meaning.is_band);
        title.is_match(&squeezed(self.title))
            || part.is_match(&around)
            || points.any(|it| it.as_str() != "100分")
    }
}

/// A sum of rows whose full marks do not come to 100 is not out of 100.
fn check_sum(rows: &[&Reading], meaning: Meaning) -> Result<Meaning, Doubt> {
    let full_marks = rows.iter().map(|(it, _)| it.scale_with(&it.name()).out_of);
    match full_marks.sum::<Option<f64>>().filter(|_| !rows.is_empty()) {
        Some(sum) if sum < Graded::MAX - 0.01 && !meaning.has_full_mark => Err(Doubt::FullMark),
        _ => Ok(meaning),
    }
}

fn is_in_same_table(one: &Question, other: &Question) -> bool {
    let table = |it: &Question| enclosing(it.paragraph(), "tbl").map(|it| it.id());
    table(one) == table(other)
}
