//! The reference's measured costs, as plots and tables.

use itertools::Itertools;
use lab_kit::course::{Series, Study, Survey};
use lab_kit::{Lang, text};

use super::{Expected, Illustrator};
use crate::document::{Block, Cell, Figure, Span, Table};
use crate::figures;
use crate::fit::{Fit, formula};

impl Illustrator<'_> {
    /// The counts as a plot and a table, compared with the claimed complexity.
    pub(in crate::compose) fn growth(&self) -> Vec<Block> {
        let (Some(Expected { study, counts, .. }), lang) = (self.expected, self.lang) else {
            return Vec::new();
        };
        let Some(counts) = counts else {
            return vec![not_counted(lang)];
        };
        let fits = counts
            .iter()
            .take(study.series.len())
            .map(|it| Fit::of(it))
            .collect_vec();
        let method = lang.pick(
            "The operations were counted in real runs at doubling sizes. On log-log axes, a cost \
             of n has slope 1 and a cost of n² has slope 2. The best fit is the order of growth \
             whose ratio to the counts is most nearly constant; logarithms are to base 2.",
            "下面让规模逐次加倍，实际运行并统计操作次数。在双对数坐标中，与 n 成正比时斜率为 1，与 n² 成正比时斜率为 2。\
             实测次数与哪个函数的比值最接近常数，就以它作为拟合结果；对数以 2 为底。",
        );
        let operations = study.operations.get(lang);
        let title = text!(
            "How the count of {operations} grows",
            "{operations}随规模的增长"
        )
        .render(lang);
        let plot = Figure::drawn(&self.labelled(&title), &figures::plot(study, &fits, lang));
        if self.is_for_student {
            let whose = lang.pick(
                "For comparison, these are the reference solution's counts. They were not measured on this program.",
                "下图是参考程序的操作次数，供对照之用，并非本程序的实测结果。",
            );
            return vec![Block::text(whose), Block::Figure(plot)];
        }
        let table = growth_table(study, &fits, lang);
        vec![
            Block::text(method),
            Block::Figure(plot),
            Block::Table(table),
        ]
    }

    /// Nothing if the topic has no survey.
    pub(in crate::compose) fn survey(&self) -> Vec<Block> {
        let Some(Expected {
            survey: Some(survey),
            study,
            counts,
            ..
        }) = self.expected
        else {
            return Vec::new();
        };
        let (all, lang) = (counts.as_ref(), self.lang);
        let Some(counts) = all.and_then(|all| all.get(study.series.len()..)) else {
            return vec![not_counted(lang)];
        };
        let plot = figures::survey_plot(survey, counts, lang);
        let plot = Block::Figure(Figure::drawn(&self.labelled(survey.title.get(lang)), &plot));
        let table =
            (!self.is_for_student).then(|| Block::Table(survey_table(survey, counts, lang)));
        [plot].into_iter().chain(table).collect()
    }
}

fn not_counted(lang: Lang) -> Block {
    Block::gap(lang.pick(
        "The operations could not be counted, because the program failed.",
        "程序运行失败，未能统计操作次数。",
    ))
}

fn survey_table(survey: &Survey, counts: &[Vec<u64>], lang: Lang) -> Table {
    let (along, values) = (*survey.along.0.get(lang), survey.along.1);
    let row = |label: String, cell: &dyn Fn(&Vec<u64>) -> String| -> Vec<Cell> {
        let texts = [label].into_iter().chain(counts.iter().map(cell));
        texts.map(|text| vec![Span::plain(text)]).collect()
    };
    let mut rows = Vec::new();
    for (at, value) in values.iter().enumerate() {
        rows.push(row(value.to_string(), &|line| line[at].to_string()));
    }
    let least = |line: &Vec<u64>| {
        let places = line
            .iter()
            .positions(|count| Some(count) == line.iter().min());
        let places = places.map(|at| values[at]).join(lang.pick(", ", "、"));
        text!("with {along} {places}", "{along}为 {places} 时").render(lang)
    };
    rows.push(row(lang.pick("Least", "何时最少").to_owned(), &least));
    let name = survey.lines.0.get(lang);
    let names = survey
        .lines
        .1
        .iter()
        .map(|value| format!("{name} {value}"))
        .collect_vec();
    let header = [along].into_iter().chain(names.iter().map(String::as_str));
    Table::titled(survey.count.get(lang), &header.collect_vec(), rows)
}

fn growth_table(study: &Study, fits: &[Fit], lang: Lang) -> Table {
    let row = |label: &str, cell: &dyn Fn(&Series, &Fit) -> Span| -> Vec<Cell> {
        let cells = study
            .series
            .iter()
            .zip(fits)
            .map(|(series, fit)| cell(series, fit));
        [Span::plain(label)]
            .into_iter()
            .chain(cells)
            .map(|span| vec![span])
            .collect()
    };
    let mut rows = Vec::new();
    for (at, size) in Study::SIZES.iter().enumerate() {
        rows.push(row(&size.to_string(), &|_, fit| {
            Span::plain(fit.counts[at].to_string())
        }));
    }
    rows.extend([
        row(lang.pick("Slope", "斜率"), &|_, fit| {
            Span::plain(format!("{:.2}", fit.slope))
        }),
        row(lang.pick("Claim", "理论分析"), &|series, _| {
            Span::plain(format!("O({})", formula(series.claim)))
        }),
        row(lang.pick("Best fit", "拟合结果"), &|series, fit| {
            let (growth, agrees) = (formula(fit.growth), fit.growth == series.claim);
            let verdict = match agrees {
                true => lang.pick(", as claimed", "，与理论一致"),
                false => lang.pick(", not as claimed", "，与理论不符"),
            };
            Span::result(agrees, format!("{growth}{verdict}"))
        }),
    ]);
    let labels = study.series.iter().map(|series| *series.label.get(lang));
    let header = ["n"].into_iter().chain(labels).collect_vec();
    let operations = study.operations.get(lang);
    let title = text!(
        "Counts of {operations}, compared with the claims",
        "{operations}的实测值与理论分析"
    );
    Table::titled(&title.render(lang), &header, rows)
}
