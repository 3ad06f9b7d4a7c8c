//! Decides what belongs in each column of a list, or else that it is not certain.

use itertools::Itertools;
use lab_class::Label;
use lab_course::{Failure, MarkItem};
use lab_judge::regex;
use lab_kit::{Lang, text};
use lab_office::excel::{Place, Rule, Sheet};

use super::headers::{Header, is_bare};
use super::lists::List;
use super::weights::{self, Part, TotalFormula};
use crate::table::filler::{Column, band_among};
use crate::{Field, Mark, Vocabulary};

#[derive(Default)]
pub(super) struct Meanings {
    pub(super) columns: Vec<Column>,
    /// The headers of empty columns that seem to be for a mark, though we cannot tell which.
    pub(super) unsure: Vec<String>,
    /// The form's own way to compute the total, as a factor for each part. Empty if it has none.
    pub(super) factors: Vec<(Field, f64)>,
    /// Whether any of the `columns` is for marks or comments, and is not all formulas.
    pub(super) has_room: bool,
}

/// The meanings for each of the `lists`.
pub(super) fn of(lists: &[List], sheets: &[Sheet], vocabulary: Vocabulary) -> Vec<Meanings> {
    let is_total = |it: &&Header| matches!(vocabulary.field(&it.label), Some(Field::Mark(mark)) if mark.is_total());
    let totals = (lists
        .iter()
        .map(|it| it.headers.iter().filter(is_total).count()))
    .collect_vec();
    let meanings = |(at, list): (usize, &List)| {
        let is_rival = |other: &List| {
            let is_in_both = |(_, student): &(u32, _)| other.has(student);
            other.sheet != list.sheet && list.rows.iter().any(is_in_both)
        };
        let has_rival = (lists.iter().zip(&totals)).any(|(it, &totals)| totals > 0 && is_rival(it));
        let reader = ListReader {
            list,
            sheet: &sheets[list.sheet],
            vocabulary,
            has_several_totals: totals[at] > 1 || has_rival,
        };
        reader.meanings()
    };
    lists.iter().enumerate().map(meanings).collect()
}

struct ListReader<'a> {
    list: &'a List,
    sheet: &'a Sheet,
    vocabulary: Vocabulary<'a>,
    /// Whether these students have more than one column that may be their total.
    has_several_totals: bool,
}

impl ListReader<'_> {
    fn meanings(&self) -> Meanings {
        let headers = &self.list.headers;
        let mut fields = headers.iter().map(|it| self.field(it)).collect_vec();
        let is_total =
            |field: &Option<Field>| matches!(field, Some(Field::Mark(it)) if it.is_total());
        let total = fields.iter().position(is_total);
        let formula = total.and_then(|at| self.formula(headers[at].column));
        let percent = |header: &Header| {
            let by_formula = formula.and_then(|it| it.factor(header.column));
            let label = Label::read(&header.label);
            let by_formula = by_formula.map(|factor| factor * label.out_of.unwrap_or(100.0));
            let by_sum = label
                .out_of
                .filter(|_| formula.is_some_and(|it| it.adds(header.column)));
            label.percent.or(by_formula).or(by_sum)
        };
        let percents = headers.iter().map(percent).collect_vec();
        weights::deduce(headers, &percents, &mut fields, self.vocabulary);

        let mut meanings = Meanings::default();
        for ((header, field), percent) in headers.iter().zip(fields).zip(percents) {
            let is_added = formula.is_some_and(|it| it.adds(header.column));
            let field = match field {
                Some(Field::Mark(mark)) => self.fitted(mark, header, percent, is_added),
                Some(
                    field @ (Field::Band(_) | Field::Comment | Field::Topics | Field::Absence),
                ) => field,
                None if self.waits_for_marks(header) => {
                    meanings.unsure.push(header.shown.clone());
                    continue;
                }
                _ => continue,
            };
            if let Field::Mark(mark) = &field
                && !mark.is_total()
            {
                let by_formula = formula.and_then(|it| it.factor(header.column));
                let factor =
                    (is_added.then_some(1.0).or(by_formula)).or(percent.map(|it| it / mark.out_of));
                meanings
                    .factors
                    .extend(factor.map(|it| (field.clone(), it)));
            }
            let is_computed = !self.list.rows.is_empty()
                && self
                    .places(header.column)
                    .all(|it| self.sheet.formula(it).is_some());
            meanings.has_room |= !is_computed && !matches!(field, Field::Topics | Field::Absence);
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
        }
        meanings
    }

    fn field(&self, header: &Header) -> Option<Field> {
        let by_course = self.vocabulary.set_by_course(&header.label);
        let field = self.vocabulary.field(&header.label);
        let is_doubtful = self.has_several_totals
            && is_bare(&header.label)
            && matches!(field, Some(Field::Mark(_)));
        by_course.or(field.filter(|_| !is_doubtful))
    }

    /// Applies what the form says about a column in other ways than by its header.
    fn fitted(
        &self,
        mut mark: Mark,
        header: &Header,
        percent: Option<f64>,
        is_added: bool,
    ) -> Field {
        let (course, rule) = (self.vocabulary.course, self.rule(header.column));
        if let Some(Rule::List(words)) = rule
            && (course.bands.iter()).any(|(band, _)| band_among(words, band, course).is_some())
        {
            return Field::Band(mark);
        }
        // Under 平时(30%), most forms want a mark out of 100, but some want the points out of 30.
        let share = percent.or(weights::share(&mark, self.vocabulary));
        let is_limited =
            matches!(rule, Some(Rule::Number { max: Some(max), .. }) if Some(*max) == share);
        let is_unstated = mark.out_of == 100.0 && Label::read(&header.label).out_of.is_none();
        if is_unstated && (is_added || is_limited) {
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
            "(?i)成绩|得分|分数|总分|平时|期[中末]|考[核试查]|[0-9]\\s*[%％分]|score|mark\\b|marks|grade|exam|coursework"
        );
        let is_not_ours = regex!("补考|重修|缓考|#|性质|方式|类[型别]|时间|日期|代码|[(（]0[%％]")
            .is_match(&header.label);
        let is_empty = self
            .places(header.column)
            .any(|it| !self.sheet.cells.contains_key(&it));
        about_marks.is_match(&header.label) && !is_not_ours && is_empty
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
