//! The weights that a form gives its columns, and what follows from them.

use itertools::Itertools;
use lab_class::Label;
use lab_course::{MarkItem, Weights};
use lab_judge::regex;
use lab_office::excel::{Area, Place};

use super::headers::Header;
use crate::vocabulary::stems;
use crate::{Field, Mark, Vocabulary};

/// Every way to share out the items is tried, so their number needs a bound.
const MOST_ITEMS: usize = 12;

/// The two parts into which registrars divide every course.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Coursework,
    Final,
}

impl Part {
    pub(super) fn named(label: &str) -> Option<Part> {
        let part = |stem: &String| match stem.as_str() {
            "平时" | "平時" | "平时考核" | "过程" | "过程考核" | "过程性考核" | "coursework" => {
                Some(Part::Coursework)
            }
            "期末" | "期末考试" | "期末考核" | "末考" | "考试" | "结课考核" | "final"
            | "finalexam" | "exam" => Some(Part::Final),
            _ => None,
        };
        // The last word is the column's own name, after that of any group.
        let own = label.rsplit(' ').next().unwrap_or(label);
        let stems = [label, own].map(|it| stems(&Label::read(it).name));
        stems.iter().flatten().find_map(part)
    }
}

/// What a form says about one column's part in the total.
#[derive(Debug, Clone, Copy)]
pub(super) struct Weight {
    /// Its percentage of the total.
    pub(super) percent: Option<f64>,
    /// Whether the total's formula adds the column as it is.
    pub(super) is_added: bool,
    /// What the total's formula multiplies the column by.
    multiplier: Option<f64>,
}

impl Weight {
    /// Looks in the `header`, the total's `formula`, and the `notes` above the list.
    pub(super) fn of(header: &Header, formula: Option<TotalFormula>, notes: &str) -> Weight {
        let (label, part) = (Label::read(&header.label), Part::named(&header.label));
        let multiplier = formula.and_then(|it| it.factor(header.column));
        let in_notes = || {
            let stated =
                regex!(r"(平时|期末)(?:成绩|考核|考试)?[\s:：(（占比例为]*([0-9]+)\s*[%％]");
            let mut all = stated.captures_iter(notes);
            all.find(|found| Part::named(&found[1]) == part)?[2]
                .parse()
                .ok()
        };
        // Such as `报告占30%`.
        let after_its_name = || {
            let name = stems(&label.name).pop().filter(|it| !it.is_empty())?;
            let (_, rest) = notes.split_once(&name)?;
            regex!(r"^(?:成绩)?占\s*([0-9]+)\s*[%％]").captures(rest)?[1]
                .parse()
                .ok()
        };
        let percent = (label.percent)
            .or(multiplier.map(|it| it * label.out_of.unwrap_or(100.0)))
            .or_else(in_notes)
            .or_else(after_its_name)
            .or(label.out_of.filter(|&it| it < 100.0));
        Weight {
            percent,
            is_added: formula.is_some_and(|it| it.adds(header.column)),
            multiplier,
        }
    }

    /// What each point of a mark that is `out_of` so many adds to the total.
    pub(super) fn factor(self, out_of: f64) -> Option<f64> {
        let by_formula = self.is_added.then_some(1.0).or(self.multiplier);
        by_formula.or(self.percent.map(|it| it / out_of))
    }
}

/// Gives 平时 and 期末 their items, if there is exactly one way in which the form's columns make up
/// the course's total.
pub(super) fn deduce(
    headers: &[Header],
    weights: &[Weight],
    fields: &mut [Option<Field>],
    vocabulary: Vocabulary,
) {
    let parts = headers
        .iter()
        .map(|it| Part::named(&it.label))
        .collect_vec();
    let percents = weights.iter().map(|it| it.percent).collect_vec();
    let is_open = |&at: &usize| {
        fields[at].is_none() && parts[at].is_some() && !has_no_weight(&headers[at].label)
    };
    let open = (0..headers.len()).filter(is_open).collect_vec();
    // If these columns are the whole total, any column for one item is only a detail of theirs.
    let are_everything = open.len() == 2
        && open
            .iter()
            .map(|&at| percents[at])
            .sum::<Option<f64>>()
            .is_some_and(|it| (it - 100.0).abs() < 0.01);
    let left = items_without_column(if are_everything { &[] } else { fields }, vocabulary);
    // Without weights, only 期末 can be told: it is what the other columns leave.
    let is_the_rest = matches!(open[..], [at] if parts[at] == Some(Part::Final))
        && (parts.iter().zip(&*fields))
            .any(|it| matches!(it, (Some(Part::Coursework), Some(Field::Mark(_)))));
    let has_weights = open.iter().all(|&at| percents[at].is_some());
    if !(1..=2).contains(&open.len()) || left.len() > MOST_ITEMS || !(has_weights || is_the_rest) {
        return;
    }
    let groups = |choice: Vec<usize>| {
        let group = |&at: &usize| {
            let own = left.iter().zip(&choice).filter(|it| *it.1 == at);
            own.map(|(item, _)| item.clone()).collect::<Weights>()
        };
        open.iter().map(group).collect_vec()
    };
    let fits = |groups: &Vec<Weights>| {
        groups.iter().zip(&open).all(|(group, &at)| {
            let sum: f64 = group.iter().map(|(_, share)| share).sum();
            sum > 0.0 && percents[at].is_none_or(|it| (it - sum).abs() < 0.01)
        })
    };
    let choices = left.iter().map(|_| open.clone()).multi_cartesian_product();
    if let Ok(groups) = choices.map(groups).filter(fits).exactly_one() {
        for (group, &at) in groups.into_iter().zip(&open) {
            let out_of = Label::read(&headers[at].label).out_of;
            fields[at] = Some(Field::Mark(vocabulary.mark(group, out_of)));
        }
    }
}

/// Whether the `label` states a weight of 0, as in `期中(0%)`.
pub(super) fn has_no_weight(label: &str) -> bool {
    regex!(r"(?:^|[^0-9.])0(?:\.0+)?\s*[%％]").is_match(label)
}

/// The parts of the total that none of the `fields` has, each with its percentage.
fn items_without_column(fields: &[Option<Field>], vocabulary: Vocabulary) -> Weights {
    let marks = fields.iter().filter_map(|field| match field {
        Some(Field::Mark(mark)) => Some(&mark.weights),
        _ => None,
    });
    let whole = |(item, _): &(MarkItem, f64)| match item {
        MarkItem::Topic(_) => MarkItem::Programs,
        MarkItem::Criterion(item, _) => MarkItem::Manual(item.clone()),
        other => other.clone(),
    };
    let used = marks.flatten().map(whole).collect_vec();
    let left = (vocabulary.class.items.iter()).filter(|it| !used.contains(&it.item));
    let left = left.filter_map(|it| Some((it.item.clone(), it.share?)));
    left.filter(|&(_, share)| share > 0.0).collect()
}

/// The percentage of the course's total that `mark` is, if it is made of whole items.
pub(super) fn share(mark: &Mark, vocabulary: Vocabulary) -> Option<f64> {
    let of_item = |(item, _): &(MarkItem, f64)| vocabulary.class.heading(item)?.share;
    mark.weights.iter().map(of_item).sum()
}

/// Whether full marks in every part give 100 with these `factors`.
pub(super) fn make_up_the_total(factors: &[(Field, f64)]) -> bool {
    let points = factors.iter().map(|(field, factor)| match field {
        Field::Mark(mark) => mark.out_of * factor,
        _ => 0.0,
    });
    (points.sum::<f64>() - 100.0).abs() < 0.5
}

/// The formula of a form's total. Only the two usual kinds are understood.
#[derive(Clone, Copy)]
pub(super) struct TotalFormula<'a>(pub(super) &'a str);

impl TotalFormula<'_> {
    /// The number that `column` is multiplied by, as in `ROUND(D5*0.3+70%*E5,0)`.
    pub(super) fn factor(self, column: u32) -> Option<f64> {
        let product = regex!(
            r"(?x) (?:^|[(+,]) (?: ([$A-Z]+[0-9]+) \* ([0-9.]+%?) | ([0-9.]+%?) \* ([$A-Z]+[0-9]+) )"
        );
        let formula = self.0.replace(' ', "");
        let mut products = product
            .captures_iter(&formula)
            .filter(|_| !formula.contains('/'));
        products.find_map(|found| {
            let (_, [one, other]) = found.extract();
            let (cell, factor) = if found.get(1).is_some() {
                (one, other)
            } else {
                (other, one)
            };
            let factor = match factor.strip_suffix('%') {
                Some(percent) => percent.parse::<f64>().ok()? / 100.0,
                None => factor.parse().ok()?,
            };
            (Place::parse(cell)?.column == column).then_some(factor)
        })
    }

    /// Whether `column` is added as it is, as in `D5+E5` or `SUM(D5:F5)`.
    pub(super) fn adds(self, column: u32) -> bool {
        let is_a_sum = regex!(r"\+|SUM\(").is_match(self.0)
            && !regex!(r"[*/]|AVERAGE|PRODUCT").is_match(self.0);
        is_a_sum && Area::all_in(self.0).any(|area| area.has_column(column))
    }
}
