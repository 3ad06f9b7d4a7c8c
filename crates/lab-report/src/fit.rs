//! Finds the order of growth that fits a series of counts.

use itertools::Itertools;
use lab_kit::course::Growth::{self, *};
use lab_kit::course::Study;

const ALL: [Growth; 6] = [
    Constant,
    Logarithmic,
    Linear,
    Linearithmic,
    Quadratic,
    Cubic,
];

/// A trend needs this many points, whose largest size is this many times the smallest.
const FEWEST_POINTS: usize = 4;
const LEAST_RANGE: usize = 8;

/// It also needs an error of at most this, and the next best order must have several times as much.
const MOST_ERROR: f64 = 0.12;
const LEAST_LEAD: f64 = 3.0;

/// Counts, and the order of growth that fits them.
#[derive(Debug)]
pub struct Fit {
    /// One for each of [`Study::SIZES`].
    pub(crate) counts: Vec<u64>,
    /// The slope of the least-squares line on log-log axes, such as 2 for n².
    pub(crate) slope: f64,
    /// The order of growth whose ratio to the counts is most nearly constant.
    pub growth: Growth,
    /// That ratio.
    pub(crate) factor: f64,
}

impl Fit {
    /// Fits the `counts` at [`Study::SIZES`].
    pub fn of(counts: &[u64]) -> Fit {
        let costs = counts.iter().map(|&count| count.max(1) as f64);
        let points = Study::SIZES.into_iter().zip(costs).collect_vec();
        let [(growth, _), ..] = ranked(&points);
        Fit {
            counts: counts.to_vec(),
            slope: slope(&points),
            growth,
            factor: mean(&log_ratios(&points, growth)).exp(),
        }
    }

    /// The count that it predicts.
    pub(crate) fn at(&self, size: usize) -> f64 {
        self.factor * self.growth.at(size)
    }
}

/// An order of growth that a program's measured costs clearly follow.
#[derive(Debug)]
pub(crate) struct Trend {
    pub(crate) growth: Growth,
    /// The smallest size that it is fitted to. At smaller sizes, lower terms still count.
    pub(crate) from: usize,
    factor: f64,
}

impl Trend {
    /// `None` unless one order fits the largest of the `points` closely, and every other order
    /// fits them far worse.
    pub(crate) fn of(points: &[(usize, f64)]) -> Option<Trend> {
        let &(largest, _) = points.last()?;
        let start = points
            .iter()
            .rposition(|it| it.0 * LEAST_RANGE <= largest)?;
        let start = start.min(points.len().checked_sub(FEWEST_POINTS)?);
        let [(growth, _), ..] = ranked(&points[start..]);
        // Smaller sizes may confirm the order that the largest suggest, but cannot choose another.
        let is_clear = |points: &&[(usize, f64)]| {
            let [(best, error), (_, next_error), ..] = ranked(points);
            best == growth && error <= MOST_ERROR && next_error >= LEAST_LEAD * error
        };
        let points = (0..=start).rev().map(|at| &points[at..]).find(is_clear)?;
        Some(Trend {
            growth,
            from: points[0].0,
            factor: mean(&log_ratios(points, growth)).exp(),
        })
    }

    /// The cost that it predicts.
    pub(crate) fn at(&self, size: usize) -> f64 {
        self.factor * self.growth.at(size)
    }
}

/// Every order with its error, the best first. The error is the standard deviation of the
/// logarithm of cost / order, so 0.1 is about 10%.
fn ranked(points: &[(usize, f64)]) -> [(Growth, f64); ALL.len()] {
    let mut all = ALL.map(|growth| {
        let ratios = log_ratios(points, growth);
        (growth, covariance(&ratios, &ratios).max(0.0).sqrt())
    });
    all.sort_by(|a, b| a.1.total_cmp(&b.1));
    all
}

fn log_ratios(points: &[(usize, f64)], growth: Growth) -> Vec<f64> {
    let ratio = |&(size, cost): &(usize, f64)| (cost / growth.at(size.max(2))).ln();
    points.iter().map(ratio).collect()
}

fn slope(points: &[(usize, f64)]) -> f64 {
    let logs = points
        .iter()
        .map(|&(size, cost)| ((size as f64).ln(), cost.ln()));
    let (sizes, costs): (Vec<_>, Vec<_>) = logs.unzip();
    covariance(&sizes, &costs) / covariance(&sizes, &sizes)
}

pub(crate) fn formula(growth: Growth) -> &'static str {
    match growth {
        Constant => "1",
        Logarithmic => "log n",
        Linear => "n",
        Linearithmic => "n log n",
        Quadratic => "n²",
        Cubic => "n³",
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn covariance(a: &[f64], b: &[f64]) -> f64 {
    let products = a.iter().zip(b).map(|(a, b)| a * b).collect_vec();
    mean(&products) - mean(a) * mean(b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_order_is_told_from_the_others_despite_a_lower_term() {
        for growth in ALL {
            let counts = Study::SIZES.map(|size| (50.0 * growth.at(size)) as u64 + 40);
            assert_eq!(Fit::of(&counts).growth, growth);
        }
    }

    #[test]
    fn a_trend_is_found_only_where_the_data_support_it() {
        let trend = |sizes: &[usize], cost: fn(f64) -> f64| {
            let points = sizes.iter().map(|&size| (size, cost(size as f64)));
            Trend::of(&points.collect_vec()).map(|it| it.growth)
        };
        let sizes = [4, 8, 16, 32, 64, 128, 256, 512, 1024];
        assert_eq!(trend(&sizes, |n| 9.0 * n + 40.0), Some(Linear));
        assert_eq!(trend(&sizes, |n| n * n + 9.0 * n), Some(Quadratic));
        assert_eq!(trend(&sizes, |n| n * n.log2()), Some(Linearithmic));
        // Between two orders, erratic, too few sizes, and too narrow a range.
        assert_eq!(trend(&sizes, |n| n.powf(1.5)), None);
        assert_eq!(trend(&sizes, |n| n * n.log2().sqrt()), None);
        assert_eq!(trend(&sizes, |n| n * (1.0 + n % 3.0)), None);
        assert_eq!(trend(&[4, 32, 256], |n| n), None);
        assert_eq!(trend(&[100, 120, 140, 160, 180], |n| n), None);
    }

    #[test]
    fn half_a_square_has_slope_two() {
        let fit = Fit::of(&Study::SIZES.map(|size| (size * size / 2) as u64));
        assert_eq!(format!("{:.3} {:.3}", fit.slope, fit.factor), "2.000 0.500");
    }
}
