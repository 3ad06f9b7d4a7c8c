//! What all plots share: the axes, and a series with its legend.

use std::fmt::Display;

use super::drawing::{Drawing, PLAIN, Point, SOLID, Stroke};
use super::text::{NOTE, TEXT};

const LEFT: f64 = 62.0;
const TOP: f64 = 24.0;
const RIGHT: f64 = LEFT + 440.0;
const BOTTOM: f64 = TOP + 230.0;

/// Between the axes and the first and last values.
const INSET: f64 = 20.0;

/// `across` and `up` convert a fraction of an axis into a coordinate.
pub(super) fn across(share: f64) -> f64 {
    LEFT + INSET + share * (RIGHT - LEFT - 2.0 * INSET)
}

pub(super) fn up(share: f64) -> f64 {
    BOTTOM - share.clamp(0.0, 1.0) * (BOTTOM - TOP)
}

/// Each of the `columns` and `rows` is a coordinate and its label.
pub(super) fn axes(
    x_title: &str,
    columns: impl Iterator<Item = (f64, impl Display)>,
    y_title: &str,
    rows: impl Iterator<Item = (f64, impl Display)>,
) -> Drawing {
    let mut plot = Drawing::new(RIGHT + 10.0, BOTTOM + 42.0);
    for (y, number) in rows {
        plot.line(&[(LEFT, y), (RIGHT, y)], Stroke::Faint);
        plot.text((LEFT - 5.0, y), NOTE.right(), &number.to_string());
    }
    for (x, number) in columns {
        plot.line(&[(x, TOP), (x, BOTTOM)], Stroke::Faint);
        plot.text((x, BOTTOM + 10.0), NOTE, &number.to_string());
    }
    plot.line(
        &[(LEFT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM)],
        Stroke::Solid,
    );
    plot.text((0.0, 7.0), TEXT.left(), y_title);
    plot.text(((LEFT + RIGHT) / 2.0, BOTTOM + 28.0), TEXT, x_title);
    plot
}

/// Series differ in their strokes and markers, since the figures have no colour.
pub(super) fn add_series(
    plot: &mut Drawing,
    number: usize,
    curve: &[Point],
    points: &[Point],
    legend: &str,
) {
    let (stroke, row) = (
        [Stroke::Solid, Stroke::Dashed][number % 2],
        plot.height + 9.0,
    );
    plot.line(curve, stroke);
    plot.line(&[(LEFT, row), (LEFT + 40.0, row)], stroke);
    let sample = (!points.is_empty()).then_some((LEFT + 20.0, row));
    for &(x, y) in points.iter().chain(&sample) {
        match number % 3 {
            0 => plot.circle((x, y), 3.5, SOLID),
            1 => plot.rect((x, y), (7.0, 7.0), PLAIN),
            _ => plot.polygon(
                &[(x, y - 5.0), (x + 4.5, y + 3.0), (x - 4.5, y + 3.0)],
                PLAIN,
            ),
        }
    }
    plot.text((LEFT + 48.0, row), TEXT.left(), legend);
    plot.height += 18.0;
}
