//! A plot that a topic describes as data: series of points with error bars, and level lines.

use itertools::Itertools;
use serde::Deserialize;

use super::axes::{across, add_series, axes, up};
use super::drawing::{Drawing, Stroke};

/// An axis is divided into about this many parts, or fewer.
const MOST_PARTS: f64 = 8.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PrintedPlot {
    pub(crate) caption: String,
    x: Axis,
    y: Axis,
    series: Vec<Series>,
    #[serde(default)]
    levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Axis {
    title: String,
    #[serde(default)]
    logarithmic: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Series {
    label: String,
    points: Vec<Measurement>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Measurement {
    x: f64,
    y: f64,
    /// How far the bar reaches above and below the point.
    error: Option<f64>,
}

/// A horizontal line to compare the points with.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Level {
    label: String,
    y: f64,
}

impl Measurement {
    fn bar(&self) -> Option<[f64; 2]> {
        self.error.map(|error| [self.y - error, self.y + error])
    }
}

impl PrintedPlot {
    /// `None` if there are no points, or if an axis cannot show one of the values.
    pub(crate) fn draw(&self) -> Option<Drawing> {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let heights = (points().map(|point| point.y))
            .chain(points().filter_map(Measurement::bar).flatten())
            .chain(self.levels.iter().map(|level| level.y));
        let x_scale = Scale::covering(points().map(|point| point.x), self.x.logarithmic)?;
        let y_scale = Scale::covering(heights, self.y.logarithmic)?.widened();
        let x = |value| across(x_scale.share(value));
        let y = |value| up(y_scale.share(value));

        let columns = x_scale.ticks().map(|(value, label)| (x(value), label));
        let rows = y_scale.ticks().map(|(value, label)| (y(value), label));
        let mut plot = axes(&self.x.title, columns, &self.y.title, rows);
        for point in points() {
            if let Some(bar) = point.bar() {
                plot.line(&bar.map(|end| (x(point.x), y(end))), Stroke::Solid);
            }
        }
        for (number, series) in self.series.iter().enumerate() {
            let places = series.points.iter().map(|point| (x(point.x), y(point.y)));
            let places = places.collect_vec();
            add_series(&mut plot, number, &places, &places, &series.label);
        }
        for (number, level) in (self.series.len()..).zip(&self.levels) {
            let ends = [0.0, 1.0].map(|share| (across(share), y(level.y)));
            add_series(&mut plot, number, &ends, &[], &level.label);
        }
        Some(plot)
    }
}

/// The range of an axis. On a logarithmic axis, all three numbers are exponents of ten.
struct Scale {
    low: f64,
    high: f64,
    /// The distance between two numbered lines.
    step: f64,
    is_logarithmic: bool,
}

impl Scale {
    fn covering(values: impl Iterator<Item = f64>, is_logarithmic: bool) -> Option<Scale> {
        let position = |value: f64| if is_logarithmic { value.log10() } else { value };
        let positions = values.map(position).collect_vec();
        let (&(mut low), &(mut high)) = positions.iter().minmax().into_option()?;
        // A logarithmic axis needs a whole power of ten, or it might have no numbered line.
        if low == high || (is_logarithmic && high - low < 1.0) {
            (low, high) = (low - 0.5, high + 0.5);
        }
        let is_drawable = positions.iter().all(|it| it.is_finite()) && (high - low).is_normal();
        let step = round_up((high - low) / MOST_PARTS);
        is_drawable.then(|| Scale {
            low,
            high,
            step: if is_logarithmic { step.max(1.0) } else { step },
            is_logarithmic,
        })
    }

    /// The same scale, with each end moved out to a numbered line.
    fn widened(self) -> Scale {
        Scale {
            low: (self.low / self.step).floor() * self.step,
            high: (self.high / self.step).ceil() * self.step,
            ..self
        }
    }

    /// How far along the axis `value` lies, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        let position = if self.is_logarithmic {
            value.log10()
        } else {
            value
        };
        (position - self.low) / (self.high - self.low)
    }

    /// The values of the numbered lines, each with its label.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        // Without this margin, a rounding error could lose the line at either end.
        const MARGIN: f64 = 1e-6;
        let first = (self.low / self.step - MARGIN).ceil() as i64;
        let last = (self.high / self.step + MARGIN).floor() as i64;
        (first..=last).map(|number| {
            let position = number as f64 * self.step;
            let (value, last_digit) = match self.is_logarithmic {
                true => (10_f64.powf(position), position),
                false => (position, self.step.log10().floor()),
            };
            let decimals = (-last_digit).max(0.0) as usize;
            (value, format!("{value:.decimals$}"))
        })
    }
}

/// The smallest number from `least` upwards that is 1, 2 or 5 times a power of ten.
fn round_up(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    let mut round_numbers = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
    round_numbers
        .find(|&it| it >= least)
        .unwrap_or(10.0 * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: [f64; 2], is_logarithmic: bool) -> String {
        let scale = Scale::covering(values.into_iter(), is_logarithmic).unwrap();
        scale.widened().ticks().map(|(_, label)| label).join(" ")
    }

    #[test]
    fn an_axis_is_numbered_with_round_values() {
        assert_eq!(labels([-2.4, 2.1], false), "-3 -2 -1 0 1 2 3");
        assert_eq!(labels([0.11, 0.68], false), "0.1 0.2 0.3 0.4 0.5 0.6 0.7");
        assert_eq!(labels([30.0, 950.0], false), "0 200 400 600 800 1000");
        assert_eq!(labels([0.05, 700.0], true), "0.01 0.1 1 10 100 1000");
    }
}
