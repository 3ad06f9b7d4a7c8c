//! Operation counts on log-log axes, with the curves that fit them.

use itertools::Itertools;
use lab_kit::course::Study;
use lab_kit::{Lang, text};

use super::drawing::{Drawing, PLAIN, Point, SOLID, Stroke};
use super::text::{NOTE, TEXT};
use crate::fit::{Fit, formula};

const LEFT: f64 = 62.0;
const TOP: f64 = 24.0;
const WIDTH: f64 = 440.0;
const HEIGHT: f64 = 230.0;

/// Between the axes and the first and last sizes.
const INSET: f64 = 20.0;

/// `fits` has one for each series of the `study`.
pub(crate) fn plot(study: &Study, fits: &[Fit], lang: Lang) -> Drawing {
    let powers = fits
        .iter()
        .flat_map(|fit| &fit.counts)
        .map(|&count| (count.max(1) as f64).log10());
    let (lowest, highest) = powers.minmax().into_option().unwrap_or_default();
    let (lowest, highest) = (lowest.floor(), highest.floor() + 1.0);
    let x = |at: usize| {
        LEFT + INSET + (WIDTH - 2.0 * INSET) * at as f64 / (Study::SIZES.len() - 1) as f64
    };
    let y = |count: f64| TOP + HEIGHT * (highest - count.max(1.0).log10()) / (highest - lowest);

    let (right, bottom) = (LEFT + WIDTH, TOP + HEIGHT);
    let mut plot = Drawing::new(right + 10.0, bottom + 42.0);
    for power in lowest as i32..=highest as i32 {
        let count = 10_f64.powi(power);
        plot.line(&[(LEFT, y(count)), (right, y(count))], Stroke::Faint);
        plot.text((LEFT - 5.0, y(count)), NOTE.right(), &count.to_string());
    }
    for (at, size) in Study::SIZES.iter().enumerate() {
        plot.line(&[(x(at), TOP), (x(at), bottom)], Stroke::Faint);
        plot.text((x(at), bottom + 10.0), NOTE, &size.to_string());
    }
    plot.line(
        &[(LEFT, TOP), (LEFT, bottom), (right, bottom)],
        Stroke::Solid,
    );
    plot.text((0.0, 7.0), TEXT.left(), study.operations.get(lang));
    let size = study.size.get(lang);
    let title = text!(
        "{size}, n (both axes are logarithmic)",
        "{size} n（两轴均为对数坐标）"
    );
    plot.text(
        (LEFT + WIDTH / 2.0, bottom + 28.0),
        TEXT,
        &title.render(lang),
    );

    for (number, (series, fit)) in study.series.iter().zip(fits).enumerate() {
        let stroke = [Stroke::Solid, Stroke::Dashed][number % 2];
        let curve = Study::SIZES
            .iter()
            .enumerate()
            .map(|(at, &size)| (x(at), y(fit.at(size)).clamp(TOP, bottom)));
        plot.line(&curve.collect_vec(), stroke);
        for (at, &count) in fit.counts.iter().enumerate() {
            marker(&mut plot, (x(at), y(count as f64)), number);
        }
        let row = plot.height + 9.0;
        plot.line(&[(LEFT, row), (LEFT + 40.0, row)], stroke);
        marker(&mut plot, (LEFT + 20.0, row), number);
        let (label, factor, growth) = (series.label.get(lang), fit.factor, formula(fit.growth));
        let legend = text!(
            "{label}: about {factor:.2} {growth}",
            "{label}：约 {factor:.2} {growth}"
        );
        plot.text((LEFT + 48.0, row), TEXT.left(), &legend.render(lang));
        plot.height += 18.0;
    }
    plot
}

/// Series differ in shape, since they cannot in colour.
fn marker(plot: &mut Drawing, (x, y): Point, series: usize) {
    match series % 3 {
        0 => plot.circle((x, y), 3.5, SOLID),
        1 => plot.rect((x, y), (7.0, 7.0), PLAIN),
        _ => plot.polygon(
            &[(x, y - 5.0), (x + 4.5, y + 3.0), (x - 4.5, y + 3.0)],
            PLAIN,
        ),
    }
}
