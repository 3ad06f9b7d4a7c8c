//! The figures that come from the reference solution: its traces and its measured costs.

use itertools::Itertools;
use lab_course::{Exercise, TraceFigure};
use lab_kit::cli::Failure;
use lab_kit::course::{Series, Study};
use lab_kit::{Lang, text};

use super::Expected;
use crate::Fit;
use crate::document::{Block, Cell, Figure, Player, Span, Table};
use crate::figures::{self, Trace};
use crate::fit::formula;

pub(super) struct Illustrator<'a> {
    expected: &'a Expected,
    specs: Vec<TraceFigure>,
    /// Whether the chapter is about another program than the one that these figures show.
    is_for_student: bool,
    lang: Lang,
}

impl<'a> Illustrator<'a> {
    pub(super) fn new(
        exercise: &Exercise,
        expected: &'a Expected,
        is_for_student: bool,
        lang: Lang,
    ) -> Result<Illustrator<'a>, Failure> {
        let specs = exercise.figures()?.traces;
        Ok(Illustrator {
            expected,
            specs,
            is_for_student,
            lang,
        })
    }

    /// The figure with this `id`.
    pub(super) fn trace(&self, id: &str) -> Result<Vec<Block>, Failure> {
        let index = self.specs.iter().position(|spec| spec.id == id);
        index.map(|index| self.trace_at(index)).ok_or_else(|| {
            text!(
                "course/figures.toml has no trace `{id}`",
                "course/figures.toml 中没有名为“{id}”的图"
            )
            .into()
        })
    }

    pub(super) fn traces(&self) -> impl Iterator<Item = Block> {
        (0..self.specs.len()).flat_map(|index| self.trace_at(index))
    }

    fn trace_at(&self, index: usize) -> Vec<Block> {
        let (spec, lang) = (&self.specs[index], self.lang);
        let title = self.labelled(spec.title(lang));
        let json = self.expected.traces.get(index).and_then(Option::as_deref);
        let trace = json.and_then(|json| serde_json::from_str::<Trace>(json).ok());
        let drawing = trace.as_ref().and_then(|trace| match spec.grid(lang) {
            Some(rows) => trace.grid(&spec.frames, rows, lang.pick("at first", "初始")),
            None => trace.storyboard(&spec.frames),
        });
        let (Some(trace), Some(drawing)) = (trace, drawing) else {
            let gap = text!(
                "“{title}” cannot be drawn, because `trace` failed or gave too few frames.",
                "trace 命令运行失败或帧数不足，“{title}”未能画出。",
            );
            return vec![Block::gap(gap.render(lang))];
        };
        let figure = Block::Figure(Figure::drawn(&title, &drawing));
        let player = (index == 0).then(|| Block::Player(self.player(&trace)));
        [figure].into_iter().chain(player).collect()
    }

    fn player(&self, trace: &Trace) -> Player {
        let lang = self.lang;
        let frames = trace
            .frames()
            .map(|(caption, drawing)| (caption.to_owned(), drawing.svg()));
        Player {
            title: self.labelled(lang.pick("The whole run, step by step", "逐步演示全过程")),
            labels: [
                lang.pick("Back", "上一步"),
                lang.pick("Next", "下一步"),
                lang.pick("Play", "播放"),
                lang.pick("Pause", "暂停"),
                lang.pick("Step", "步骤"),
            ],
            frames: frames.collect(),
        }
    }

    /// The counts as a plot and a table, beside what is claimed of them.
    pub(super) fn growth(&self) -> Vec<Block> {
        let (study, lang) = (&self.expected.study, self.lang);
        let Some(counts) = &self.expected.counts else {
            return vec![Block::gap(lang.pick(
                "The operations could not be counted, because the program failed.",
                "程序运行失败，未能统计操作次数。",
            ))];
        };
        let fits = counts.iter().map(|counts| Fit::of(counts)).collect_vec();
        let method = lang.pick(
            "The operations were counted in real runs at doubling sizes. On log-log axes, a cost of n \
             has slope 1 and a cost of n² has slope 2. The best fit is the order of growth to which the \
             counts keep the steadiest ratio; logarithms are to base 2.",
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

    fn labelled(&self, title: &str) -> String {
        match self.is_for_student {
            true => text!(
                "{title} (expected behaviour, from the reference solution)",
                "{title}（预期行为，取自参考程序）"
            )
            .render(self.lang),
            false => title.to_owned(),
        }
    }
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
                false => lang.pick(", against the claim", "，与理论不符"),
            };
            Span::result(agrees, format!("{growth}{verdict}"))
        }),
    ]);
    let labels = study.series.iter().map(|series| *series.label.get(lang));
    let header = ["n"].into_iter().chain(labels).collect_vec();
    let operations = study.operations.get(lang);
    let title = text!(
        "Counts of {operations}, beside the claims",
        "{operations}的实测值与理论分析"
    );
    Table::titled(&title.render(lang), &header, rows)
}
