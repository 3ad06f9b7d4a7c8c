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
        let logs = counts
            .iter()
            .map(|&count| (count.max(1) as f64).ln())
            .collect_vec();
        let ratios = |growth: Growth| {
            let pairs = logs.iter().zip(Study::SIZES);
            pairs
                .map(|(log, size)| log - growth.at(size).ln())
                .collect_vec()
        };
        let spread = |growth| covariance(&ratios(growth), &ratios(growth));
        let best = ALL
            .into_iter()
            .min_by(|&a, &b| spread(a).total_cmp(&spread(b)));
        let growth = best.unwrap_or(Constant);
        let sizes = Study::SIZES.map(|size| (size as f64).ln());
        Fit {
            counts: counts.to_vec(),
            slope: covariance(&sizes, &logs) / covariance(&sizes, &sizes),
            growth,
            factor: mean(&ratios(growth)).exp(),
        }
    }

    /// The count that it predicts.
    pub(crate) fn at(&self, size: usize) -> f64 {
        self.factor * self.growth.at(size)
    }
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
    fn half_a_square_has_slope_two() {
        let fit = Fit::of(&Study::SIZES.map(|size| (size * size / 2) as u64));
        assert_eq!(format!("{:.3} {:.3}", fit.slope, fit.factor), "2.000 0.500");
    }
}
