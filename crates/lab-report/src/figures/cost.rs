//! The measured cost of a student's program, as a plot.

use itertools::Itertools;
use lab_kit::{Lang, text};

use super::axes::{across, add_series, axes, up};
use super::drawing::Drawing;
use crate::fit::{Trend, formula};

/// The labels of two sizes need this share of the axis between them.
const LEAST_LABEL_GAP: f64 = 0.07;

/// Draws the `points` on log-log axes, and the curve of their `trend` if they have one.
pub(crate) fn cost_plot(
    points: &[(usize, f64)],
    trend: Option<&Trend>,
    unit: &str,
    lang: Lang,
) -> Drawing {
    let costs = points.iter().map(|(_, cost)| cost.max(1.0).log10());
    let (lowest, highest) = costs.minmax().into_option().unwrap_or_default();
    let (lowest, highest) = (lowest.floor(), highest.floor() + 1.0);
    let sizes = points.iter().map(|&(size, _)| (size as f64).ln());
    let (first, last) = sizes.minmax().into_option().unwrap_or((0.0, 1.0));
    let share = |size: usize| ((size as f64).ln() - first) / (last - first);
    let y = |cost: f64| up((cost.max(1.0).log10() - lowest) / (highest - lowest));

    let labelled = points.iter().map(|&(size, _)| size);
    let labelled = labelled.dedup_by(|&a, &b| share(b) - share(a) < LEAST_LABEL_GAP);
    let rows = (lowest as u32..=highest as u32).map(|power| 10_u64.pow(power));
    let mut plot = axes(
        lang.pick(
            "Size of the input, n (both axes are logarithmic)",
            "输入规模 n（两轴均为对数坐标）",
        ),
        labelled.map(|size| (across(share(size)), size)),
        unit,
        rows.map(|cost| (y(cost as f64), cost)),
    );
    let place = |(size, cost)| (across(share(size)), y(cost));
    let measured = points.iter().copied().map(place).collect_vec();
    let legend = lang.pick("Measured", "实测值");
    add_series(&mut plot, 0, &measured, &measured, legend);
    if let Some(trend) = trend {
        let curve = points.iter().map(|&(size, _)| (size, trend.at(size)));
        let curve = curve.filter(|(_, cost)| cost.log10() >= lowest).map(place);
        let growth = formula(trend.growth);
        let legend = text!(
            "Fitted: proportional to {growth}",
            "拟合：与 {growth} 成正比"
        );
        add_series(
            &mut plot,
            1,
            &curve.collect_vec(),
            &[],
            &legend.render(lang),
        );
    }
    plot
}
