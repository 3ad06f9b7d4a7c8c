//! Puts a chart on the page. A long one is cut into two columns, joined by the standard's connector.

use lab_kit::Lang;

use super::piece::{CLEARANCE, Piece};
use super::step::Step;
use crate::figures::PAGE_WIDTH;
use crate::figures::drawing::{Drawing, PLAIN};
use crate::figures::text::TEXT;

/// The usual height that a figure may have, in pixels.
const PAGE_HEIGHT: f64 = 780.0;

/// One column is easier to read, and is worth this much of the text's size.
const BONUS_FOR_ONE_COLUMN: f64 = 1.15;

const CONNECTOR_RADIUS: f64 = 11.0;

/// How much `drawing` must shrink to fit on a page.
pub(super) fn scale(drawing: &Drawing) -> f64 {
    scale_of(drawing.size())
}

fn scale_of((width, height): (f64, f64)) -> f64 {
    (PAGE_WIDTH / width).min(PAGE_HEIGHT / height)
}

pub(super) fn draw(steps: &[Step], lang: Lang) -> Drawing {
    let (first, second) = steps.split_at(best_cut(steps, lang));
    let (mut columns, mut column) = (Vec::new(), Piece::new(lang));
    column.terminator(lang.pick("Start", "开始"));
    column.steps(first);
    if !second.is_empty() {
        column.arrow_down();
        column.connector();
        columns.push(std::mem::replace(&mut column, Piece::new(lang)));
        column.connector();
        column.steps(second);
    }
    if !column.has_ended {
        column.end(lang.pick("End", "结束"));
    }
    columns.push(column);

    let (mut whole, mut x) = (Drawing::default(), 0.0);
    for column in columns {
        let mut part = Drawing::new(column.left + column.right, column.bottom);
        part.place((column.left, 0.0), &column.drawing);
        whole.place((x, 0.0), &part);
        x = whole.width + CLEARANCE;
    }
    whole
}

/// How many of the `steps` go in the first column. No line but the main one crosses the cut.
fn best_cut(steps: &[Step], lang: Lang) -> usize {
    let pieces = Vec::from_iter(steps.chunks(1).map(|step| Piece::of(step, lang)));
    let size = |pieces: &[Piece]| {
        let widest = |side: fn(&Piece) -> f64| pieces.iter().map(side).fold(0.0, f64::max);
        let height: f64 = pieces.iter().map(|piece| piece.bottom).sum();
        // Each column has a symbol at both ends.
        (widest(|it| it.left) + widest(|it| it.right), height + 70.0)
    };
    let mut best = (steps.len(), BONUS_FOR_ONE_COLUMN * scale_of(size(&pieces)));
    if best.1 >= 1.0 {
        return best.0;
    }
    for cut in 1..steps.len() {
        let (first, second) = (size(&pieces[..cut]), size(&pieces[cut..]));
        let width = first.0 + CLEARANCE + second.0;
        let scale = scale_of((width, first.1.max(second.1)));
        let may_cut = !matches!(steps[cut - 1], Step::Remark(_)) && !pieces[cut - 1].has_ended;
        if may_cut && scale > best.1 {
            best = (cut, scale);
        }
    }
    best.0
}

impl Piece {
    fn connector(&mut self) {
        let y = self.make_room((2.0 * CONNECTOR_RADIUS, 2.0 * CONNECTOR_RADIUS));
        self.drawing.circle((0.0, y), CONNECTOR_RADIUS, PLAIN);
        self.drawing.text((0.0, y), TEXT, "A");
    }
}
