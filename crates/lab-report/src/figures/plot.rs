//! Operation counts as plots.

use itertools::Itertools;
use lab_kit::course::{Study, Survey};
use lab_kit::{Lang, text};

use super::axes::{across, add_series, axes, up};
use super::drawing::Drawing;
use crate::fit::{Fit, formula};

/// On log-log axes, with the curves of the `fits`: one for each series of the `study`.
pub(crate) fn plot(study: &Study, fits: &[Fit], lang: Lang) -> Drawing {
    let power = |count: f64| count.max(1.0).log10();
    let powers = fits
        .iter()
        .flat_map(|fit| &fit.counts)
        .map(|&count| power(count as f64));
    let (lowest, highest) = powers.minmax().into_option().unwrap_or_default();
    let (lowest, highest) = (lowest.floor(), highest.floor() + 1.0);
    let x = |at: usize| across(at as f64 / (Study::SIZES.len() - 1) as f64);
    let y = |count: f64| up((power(count) - lowest) / (highest - lowest));

    let size = study.size.get(lang);
    let title = text!(
        "{size}, n (both axes are logarithmic)",
        "{size} n（两轴均为对数坐标）"
    );
    let columns = Study::SIZES
        .iter()
        .enumerate()
        .map(|(at, &size)| (x(at), size as u64));
    let rows = (lowest as u32..=highest as u32).map(|power| 10_u64.pow(power));
    let rows = rows.map(|count| (y(count as f64), count));
    let mut plot = axes(
        &title.render(lang),
        columns,
        study.operations.get(lang),
        rows,
    );
    for (number, (series, fit)) in study.series.iter().zip(fits).enumerate() {
        let curve = Study::SIZES
            .iter()
            .enumerate()
            .map(|(at, &size)| (x(at), y(fit.at(size))));
        let points = fit
            .counts
            .iter()
            .enumerate()
            .map(|(at, &count)| (x(at), y(count as f64)));
        let (label, factor, growth) = (series.label.get(lang), fit.factor, formula(fit.growth));
        let legend = text!(
            "{label}: about {factor:.2} {growth}",
            "{label}：约 {factor:.2} {growth}"
        );
        add_series(
            &mut plot,
            number,
            &curve.collect_vec(),
            &points.collect_vec(),
            &legend.render(lang),
        );
    }
    plot
}

/// On plain axes, with the `counts` of each line of the `survey`.
pub(crate) fn survey_plot(survey: &Survey, counts: &[Vec<u64>], lang: Lang) -> Drawing {
    let highest = counts
        .iter()
        .flatten()
        .max()
        .map_or(1, |&count| count.max(1));
    // The smallest round step such that six steps reach the highest count.
    let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    let step = steps.find(|step| 6 * step >= highest).unwrap_or(highest);
    let top = highest.next_multiple_of(step);
    let (first, last) = survey
        .along
        .1
        .iter()
        .minmax()
        .into_option()
        .unwrap_or((&0, &1));
    let x = |value: usize| across((value - first) as f64 / (last - first).max(1) as f64);
    let y = |count: u64| up(count as f64 / top as f64);

    let columns = survey.along.1.iter().map(|&value| (x(value), value as u64));
    let rows = (0..=top / step).map(|row| (y(row * step), row * step));
    let mut plot = axes(
        survey.along.0.get(lang),
        columns,
        survey.count.get(lang),
        rows,
    );
    for (number, (value, line)) in survey.lines.1.iter().zip(counts).enumerate() {
        let points = survey
            .along
            .1
            .iter()
            .zip(line)
            .map(|(&value, &count)| (x(value), y(count)));
        let (points, legend) = (
            points.collect_vec(),
            format!("{} {value}", survey.lines.0.get(lang)),
        );
        add_series(&mut plot, number, &points, &points, &legend);
    }
    plot
}
