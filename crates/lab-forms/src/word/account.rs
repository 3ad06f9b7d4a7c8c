//! Tells the instructor what was filled in, what was not, and what to check before signing.

use itertools::Itertools;
use lab_class::{Score, Transcript};
use lab_course::{Failure, MarkItem};
use lab_judge::Graded;
use lab_kit::{Lang, Text, text};

use super::meaning::{Doubt, is_within};
use super::plan::{Content, Place, Plan};
use crate::{Field, Mark, Value, Vocabulary};

/// A longer list of students or labels is cut short, and ends with its length.
const MOST_NAMED: usize = 20;

impl Plan<'_> {
    /// Refuses a form that has no place for a mark, or that has been used for someone already.
    pub(super) fn check(&self) -> Result<(), Failure> {
        let is_stuck = |(field, _, old): &&(Field, String, String)| {
            let is_plausible = match field {
                Field::Id => old.contains(|c: char| c.is_ascii_digit()),
                _ => *field == Field::Name,
            };
            is_plausible && !self.fields().contains(field)
        };
        if let Some((_, label, old)) = self
            .used_for
            .iter()
            .filter(is_stuck)
            .min_by_key(|it| it.0 != Field::Id)
        {
            return Err(Failure::from(text!(
                "“{label}” already says “{old}”, which would be on every student's sheet; clear it, or use a blank form",
                "“{label}”处已填有“{old}”，会出现在每名学生的表上；请删去，或改用空白表格",
            )));
        }
        let has_mark = self.places.iter().any(|it| it.mark().is_some());
        let has_comment = self.comment.is_some() || self.fields().contains(&Field::Comment);
        if has_mark || has_comment && self.names_the_student() {
            return Ok(());
        }
        let left = self.what_is_left();
        let [en, zh] = [Lang::En, Lang::Zh].map(|lang| {
            left.iter()
                .map(|it| format!("\n{}", it.message(lang)))
                .join("")
        });
        Err(Failure::from(text!(
            "no place for a mark was found. A marking sheet needs a blank after a label such as 总评, 成绩, Total or the name of one of the course's items; a 得分 or Score column; or boxes for the bands{en}",
            "没有找到可以填写成绩的位置。评分表中应有“总评”“成绩”或某个评分项的名称及其后的空位、“得分”栏，或各等级的选框{zh}",
        )))
    }

    /// A line for each mark, and one for the details and for each reason to leave a place empty.
    pub(super) fn summary(&self, words: &Vocabulary) -> Vec<Failure> {
        let (marks, details): (Vec<_>, Vec<_>) =
            self.places.iter().partition(|it| it.mark().is_some());
        let labels = details
            .iter()
            .map(|it| &it.label)
            .chain(self.comment.iter().map(|it| &it.label));
        let labels = labels.unique().join(", ");
        let mut lines = vec![Failure::from(text!(
            "Filled in: {labels}",
            "已填写：{labels}"
        ))];
        let lines_for_marks = marks.iter().filter_map(|place| place.in_words(words));
        lines.extend(lines_for_marks.unique_by(|it| it.text().en.clone()));
        if !self.names_the_student() {
            lines.push(Failure::from(text!(
                "The form has no blank for the student's name or number, so they were added at its top.",
                "表中没有填写姓名或学号的位置，已加在页首。",
            )));
        }
        lines.extend(self.what_is_left());
        lines
    }

    fn what_is_left(&self) -> Vec<Failure> {
        let kept = (self.used_for.iter()).filter(|(field, ..)| !self.fields().contains(field));
        let kept = kept.map(|(_, label, _)| (Doubt::Taken, label.clone()));
        let by_doubt = self
            .left
            .iter()
            .cloned()
            .chain(kept)
            .unique()
            .into_group_map();
        let line = |(doubt, labels): (Doubt, Vec<String>)| {
            let (Text { en, zh }, labels) = (doubt.explanation(), listed(&labels));
            Failure::from(text!(
                "Not filled in, since {en}: {labels}",
                "未填写，{zh}：{labels}"
            ))
        };
        by_doubt.into_iter().sorted().map(line).collect()
    }

    /// A warning if some students' marks on the form do not add up to their total.
    pub(super) fn check_sums(&self, words: &Vocabulary) -> Option<Failure> {
        let marks = self.fields().filter_map(|it| match it {
            Field::Mark(mark) => Some(mark),
            _ => None,
        });
        let (totals, parts): (Vec<&Mark>, Vec<&Mark>) = marks.partition(|it| it.is_total());
        let is_detail = |mark: &Mark| {
            let others = parts
                .iter()
                .filter(|it| it.weights != mark.weights)
                .flat_map(|it| &it.weights);
            others
                .cartesian_product(&mark.weights)
                .any(|(whole, own)| is_within(&own.0, &whole.0))
        };
        let parts = parts
            .iter()
            .filter(|it| !is_detail(it) && it.out_of < Graded::MAX)
            .collect_vec();
        let total = totals.first().filter(|_| {
            (parts.iter().map(|it| it.out_of).sum::<f64>() - Graded::MAX).abs() < 0.01
        })?;

        let number = |mark: &Mark, student| match words.value(&Field::Mark(mark.clone()), student) {
            Value::Number(number) => Some(number),
            _ => None,
        };
        // The gradebook rounds to a tenth, and then the course may round the total again.
        let slack = 0.1 + 10_f64.powi(-i32::from(total.decimals));
        let differs = |student| {
            let sum: Option<f64> = parts.iter().map(|it| number(it, student)).sum();
            sum.zip(number(total, student))
                .is_some_and(|(sum, total)| (sum - total).abs() > slack)
        };
        let students = named(words.class.students.iter().filter(|it| differs(it)))?;
        Some(Failure::from(text!(
            "these students' marks on the form do not add up to their total, because it has a penalty or a change, or because the form's full marks are not the course's weights: {students}",
            "下列学生在表中的各项得分之和不等于总评（总评另有加减分，或表中的分值与课程的权重不一致）：{students}",
        )))
    }
}

impl Place<'_> {
    /// The mark that goes here, and whether it goes as a band.
    fn mark(&self) -> Option<(&Mark, bool)> {
        let field = match &self.content {
            Content::Text(_, fields, _) => fields.first()?,
            Content::Braces(_, field) => field,
            Content::Tick(mark, _) => return Some((mark, true)),
        };
        match field {
            Field::Mark(mark) => Some((mark, false)),
            Field::Band(mark) => Some((mark, true)),
            _ => None,
        }
    }

    fn in_words(&self, words: &Vocabulary) -> Option<Failure> {
        let ((mark, is_band), label) = (self.mark()?, &self.label);
        let headings = mark
            .weights
            .iter()
            .filter_map(|(item, _)| words.class.heading(item));
        let (items, out_of) = (headings.map(|it| &it.title).join(" + "), mark.out_of);
        Some(match is_band {
            true => text!("  {label}: the band of {items}", "  {label}：{items}的等级").into(),
            false => text!(
                "  {label}: {items}, out of {out_of}",
                "  {label}：{items}，满分 {out_of}"
            )
            .into(),
        })
    }
}

/// A warning if some students have no total yet.
pub(super) fn check_totals(students: &[Transcript]) -> Option<Failure> {
    let is_pending = |it: &&Transcript| *it.score(&MarkItem::Total) == Score::Pending;
    let students = named(students.iter().filter(is_pending))?;
    Some(Failure::from(text!(
        "these students have no total yet, so it is blank on their sheets: {students}",
        "下列学生尚无总评，评分表中相应位置留空：{students}",
    )))
}

/// A warning if the course's rounding has moved some students into another band.
pub(super) fn check_bands(words: &Vocabulary) -> Option<Failure> {
    let band = Field::Band(words.total());
    let has_moved = |student: &&Transcript| {
        let own = student.band.clone().map(Value::Text);
        own.is_some_and(|own| own != words.value(&band, student))
    };
    let students = named(words.class.students.iter().filter(has_moved))?;
    Some(Failure::from(text!(
        "rounding puts these students in another band than their comment and feedback give: {students}",
        "下列学生的总评取整后等级有变，与评语和反馈页中的等级不一致：{students}",
    )))
}

fn named<'a>(students: impl Iterator<Item = &'a Transcript>) -> Option<String> {
    let handles = students.map(|it| it.handle.clone()).collect_vec();
    (!handles.is_empty()).then(|| listed(&handles))
}

fn listed(names: &[String]) -> String {
    match names.len() {
        0..=MOST_NAMED => names.join(", "),
        all => format!("{}, … ({all})", names[..MOST_NAMED].join(", ")),
    }
}
