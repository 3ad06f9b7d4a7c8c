//! Decides what belongs in each column of a list, or else that it is not certain.

use itertools::Itertools;
use lab_class::{Label, squeezed};
use lab_course::{Failure, MarkItem};
use lab_judge::regex;
use lab_kit::{Lang, text};
use lab_office::excel::{Place, Rule, Sheet};

use super::headers::{self, Header, is_bare};
use super::lists::List;
use super::weights::{self, Part, TotalFormula, Weight};
use crate::table::filler::{Column, band_among};
use crate::{Field, Mark, Vocabulary};

#[derive(Default)]
pub(super) struct Meanings {
    pub(super) columns: Vec<Column>,
    /// The headers of empty columns that seem to be for a mark, though we cannot tell which.
    pub(super) unsure: Vec<String>,
    /// The form's own way to compute the total, as a factor for each part. Empty if it has none.
    pub(super) factors: Vec<(Field, f64)>,
    /// Whether the total is a formula that we cannot check against the gradebook.
    pub(super) has_unchecked_formula: bool,
    /// Whether any of the `columns` is for marks or comments, and is not all formulas.
    pub(super) has_room: bool,
}

/// The meanings for each of the `lists`.
pub(super) fn of(lists: &[List], sheets: &[Sheet], vocabulary: Vocabulary) -> Vec<Meanings> {
    let totals = |list: &List| {
        let fields = list.headers.iter().map(|it| vocabulary.field(&it.label));
        fields.filter(is_total).count()
    };
    let totals = lists.iter().map(totals).collect_vec();
    let meanings = |(at, list): (usize, &List)| {
        let is_rival = |other: &List| {
            let is_in_both = |(_, student): &(u32, _)| other.has(student);
            other.sheet != list.sheet && list.rows.iter().any(is_in_both)
        };
        // Among sheets for single assignments, one with a name that we do not know is one more.
        let is_summary = regex!("(?i)班|总|成绩|登记|sheet|class|total|marks")
            .is_match(&sheets[list.sheet].name);
        let may_have_total = |other: &List, totals: usize| {
            totals > 0 || (!is_summary && other.headers.iter().any(|it| it.is_bare))
        };
        let mut others = lists.iter().zip(&totals);
        let has_rival =
            others.any(|(other, &totals)| may_have_total(other, totals) && is_rival(other));
        let reader = ListReader {
            list,
            sheet: &sheets[list.sheet],
            vocabulary,
            totals: totals[at],
            has_rival,
        };
        reader.meanings()
    };
    lists.iter().enumerate().map(meanings).collect()
}

fn is_total(field: &Option<Field>) -> bool {
    matches!(field, Some(Field::Mark(mark)) if mark.is_total())
}

struct ListReader<'a> {
    list: &'a List,
    sheet: &'a Sheet,
    vocabulary: Vocabulary<'a>,
    /// How many of its columns may be the total.
    totals: usize,
    /// Whether another sheet has a column that may be these students' total.
    has_rival: bool,
}

impl ListReader<'_> {
    fn meanings(&self) -> Meanings {
        let headers = &self.list.headers;
        let mut fields = headers.iter().map(|it| self.field(it)).collect_vec();
        let total = fields.iter().position(is_total);
        let formula = total.and_then(|at| self.formula(headers[at].column));
        let notes = headers::above(self.sheet, self.list.top).join(" ");
        let weights = headers
            .iter()
            .map(|it| Weight::of(it, formula, &notes))
            .collect_vec();
        weights::deduce(headers, &weights, &mut fields, self.vocabulary);

        // A comment on the whole course does not belong beside the mark for one assignment.
        let is_unknown =
            |(header, field): (&Header, &Option<Field>)| header.is_bare && field.is_none();
        let is_for_something_else = total.is_none() && headers.iter().zip(&fields).any(is_unknown);

        let mut meanings = Meanings::default();
        for ((header, field), weight) in headers.iter().zip(fields).zip(weights) {
            let field = match field {
                Some(Field::Mark(mark)) => self.fitted(mark, header, weight),
                Some(it @ (Field::Band(_) | Field::Topics | Field::Absence)) => it,
                Some(Field::Comment) if !is_for_something_else => Field::Comment,
                None if self.waits_for_marks(header) => {
                    meanings.unsure.push(self.key(header));
                    continue;
                }
                _ => continue,
            };
            if let Field::Mark(mark) = &field
                && !mark.is_total()
            {
                let factor = weight.factor(mark.out_of);
                meanings
                    .factors
                    .extend(factor.map(|it| (field.clone(), it)));
            }
            meanings.has_room |= !self.is_computed(header.column)
                && !matches!(field, Field::Topics | Field::Absence);
            meanings.columns.push(Column {
                sheet: self.list.sheet,
                index: header.column,
                header: header.shown.clone(),
                field,
                rule: self.rule(header.column).cloned(),
                takes_absences: true,
            });
        }
        if !weights::make_up_the_total(&meanings.factors) {
            meanings.factors.clear();
            meanings.has_unchecked_formula = formula.is_some();
        }
        meanings
    }

    fn field(&self, header: &Header) -> Option<Field> {
        let (label, vocabulary) = (&header.label, self.vocabulary);
        let field = vocabulary.field(label);
        if vocabulary.set_by_course(label).is_some() || !is_bare(label) || !is_total(&field) {
            return field;
        }
        // In English, a grade beside a mark is its band.
        let is_grade = |header: &Header| squeezed(&header.label) == "grade";
        match self.totals {
            _ if self.has_rival || label.contains("小计") => None,
            2 if is_grade(header) => Some(Field::Band(vocabulary.total())),
            2 if self.list.headers.iter().any(is_grade) => field,
            1 => field,
            _ => None,
        }
    }

    /// The key that would name this column, and no other sheet's, under `[columns]`.
    fn key(&self, header: &Header) -> String {
        match self.has_rival && is_bare(&header.shown) {
            true => format!("{} {}", self.sheet.name, header.shown),
            false => header.shown.clone(),
        }
    }

    fn is_computed(&self, column: u32) -> bool {
        let has_formula = |place| self.sheet.formula(place).is_some();
        !self.list.rows.is_empty() && self.places(column).all(has_formula)
    }

    /// Applies what the form says about a column in other ways than by its header.
    fn fitted(&self, mut mark: Mark, header: &Header, weight: Weight) -> Field {
        let (course, rule) = (self.vocabulary.course, self.rule(header.column));
        if let Some(Rule::List(words)) = rule
            && (course.bands.iter()).any(|(band, _)| band_among(words, band, course).is_some())
        {
            return Field::Band(mark);
        }
        // Under 平时(30%), most forms want a mark out of 100, but some want the points out of 30.
        let share = weight.percent.or(weights::share(&mark, self.vocabulary));
        let is_limited =
            matches!(rule, Some(Rule::Number { max: Some(max), .. }) if Some(*max) == share);
        let is_unstated = mark.out_of == 100.0 && Label::read(&header.label).out_of.is_none();
        if is_unstated && (weight.is_added || is_limited) {
            mark.out_of = share.unwrap_or(mark.out_of);
        }
        if matches!(rule, Some(Rule::Number { is_whole: true, .. })) {
            mark.decimals = 0;
        }
        Field::Mark(mark)
    }

    fn places(&self, column: u32) -> impl Iterator<Item = Place> {
        (self.list.rows.iter()).map(move |&(row, _)| Place::new(row, column))
    }

    fn rule(&self, column: u32) -> Option<&Rule> {
        self.places(column).find_map(|place| self.sheet.rule(place))
    }

    fn formula(&self, column: u32) -> Option<TotalFormula<'_>> {
        let mut formulas = self.places(column).filter_map(|it| self.sheet.formula(it));
        formulas.find(|it| !it.is_empty()).map(TotalFormula)
    }

    fn waits_for_marks(&self, header: &Header) -> bool {
        let about_marks = regex!(
            "(?i)成绩|得分|分数|总分|平时|期[中末]|考[核试查]|[0-9]\\s*[%％分]|score|\\bmarks?\\b|grade|exam|coursework"
        );
        let is_not_ours =
            regex!("补考|重修|缓考|#|性质|方式|类[型别]|时间|日期|代码").is_match(&header.label);
        let is_empty = self
            .places(header.column)
            .any(|it| !self.sheet.cells.contains_key(&it));
        [header.label.clone(), squeezed(&header.label)]
            .iter()
            .any(|it| about_marks.is_match(it))
            && !is_not_ours
            && !weights::has_no_weight(&header.label)
            && is_empty
    }
}

/// Says which `headers` were not understood, and shows the lines that would explain them.
pub(super) fn advice(headers: &[&String], vocabulary: Vocabulary) -> Failure {
    let is_manual = |item: &MarkItem| matches!(item, MarkItem::Manual(_));
    let manual = vocabulary
        .class
        .items
        .iter()
        .filter(|it| is_manual(&it.item));
    let manual = manual.map(|it| &it.title).collect_vec();
    let [en, zh] = [Lang::En, Lang::Zh].map(|lang| {
        let line = |header: &&String| match Part::named(header) {
            Some(Part::Coursework) if !manual.is_empty() => format!("{header:?} = {manual:?}"),
            Some(Part::Final) if !manual.is_empty() => {
                format!("{header:?} = {:?}", lang.pick("programs", "程序"))
            }
            _ if is_bare(header) || (manual.is_empty() && Part::named(header).is_some()) => {
                format!("{header:?} = {:?}", lang.pick("total", "总评"))
            }
            _ => format!(
                "{header:?} = \"\"  # {}",
                lang.pick(
                    "or the name of a mark",
                    "留空表示不填，也可写某项成绩的名称"
                )
            ),
        };
        headers.iter().map(line).join("\n")
    });
    let [names_en, names_zh] = ["”, “", "”“"].map(|between| headers.iter().join(between));
    Failure::from(text!(
        "it is not certain which of this course's marks belong under “{names_en}”, so nothing is written there. Say so in course.toml, for example:\n[columns]\n{en}",
        "无法确定“{names_zh}”应填本课程的哪项成绩，因此没有填写。请在 course.toml 中指明，例如：\n[columns]\n{zh}",
    ))
}
