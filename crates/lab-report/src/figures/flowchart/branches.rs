//! Arranges choices. Two branches stand side by side. More would be too wide for a page, so they
//! form a ladder: the tests go down the axis, with each branch in a row of its own on the right.

use super::piece::{ARROW, CLEARANCE, Piece, TURN};
use super::step::{Case, Jump, Step};
use crate::figures::drawing::Point;
use crate::figures::text::NOTE;

/// Two branches that are wider than this form a ladder too.
const WIDEST_PAIR: f64 = 560.0;

/// One row of a ladder.
struct Rung<'a> {
    steps: &'a [Step],
    piece: Piece,
    /// Where its line leaves the axis or a diamond.
    start: Point,
}

impl Piece {
    pub(super) fn choice(&mut self, test: &str, yes: &[Step], no: &[Step]) {
        let (mut tests, mut otherwise) = (vec![(test, yes)], no);
        while let [Step::Choice(test, yes, no)] = otherwise {
            tests.push((test, yes));
            otherwise = no;
        }
        let lang = self.lang;
        let rungs = tests.iter().map(|&(_, steps)| Piece::of(steps, lang));
        let (mut rungs, otherwise) = (Vec::from_iter(rungs), Piece::of(otherwise, lang));
        let fit_side_by_side = |a: &Piece, b: &Piece| {
            (a.loose_ends.is_empty() || b.loose_ends.is_empty())
                && a.left + a.right + b.left + b.right <= WIDEST_PAIR
        };
        if rungs.len() == 1 && fit_side_by_side(&rungs[0], &otherwise) {
            return self.pair(test, (yes, rungs.remove(0)), (no, otherwise));
        }

        let (mut ladder, mut exits) = (Piece::new(lang), Vec::new());
        let mut diamonds = Piece::new(lang);
        for (test, _) in &tests {
            diamonds.decision(test, false, 1.0);
        }
        let x = diamonds.right + ARROW + widest_left(&rungs);
        for ((test, steps), piece) in tests.into_iter().zip(rungs) {
            let start = ladder.decision(test, false, 1.0);
            let rung = Rung {
                steps,
                piece,
                start,
            };
            let (exit, bottom) = ladder.rung(&rung, x);
            exits.extend(exit);
            ladder.line_down(ladder.bottom.max(bottom) + 1.0);
        }
        ladder.append(&otherwise);
        ladder.gather(exits);
        self.append(&ladder);
    }

    fn pair(&mut self, test: &str, yes: (&[Step], Piece), no: (&[Step], Piece)) {
        // The branch that jumps or ends goes to the side, and the other carries the flow on.
        let rank = |it: &Piece| (!it.loose_ends.is_empty(), it.has_ended);
        let is_yes_down = rank(&yes.1) <= rank(&no.1);
        let ((_, down), (steps, side)) = if is_yes_down { (yes, no) } else { (no, yes) };
        let corner = self.decision(test, is_yes_down, 1.0);
        if let [Step::Jump(jump)] = steps {
            self.loose_ends.push((*jump, corner));
            return self.append(&down);
        }
        let x = (corner.0 + 4.0).max(down.right + side.left) + CLEARANCE;
        let top = self.bottom - ARROW / 2.0;
        self.line(&[corner, (x, corner.1), (x, top)]);
        self.place((x, top), &side);
        self.append(&down);
        self.line_down(self.bottom.max(top + side.bottom) + 1.0);
        if !side.has_ended {
            self.line_down(self.bottom + TURN);
            self.rejoin(&[(x, top + side.bottom), (x, self.bottom), (0.0, self.bottom)]);
        }
    }

    /// The standard's diamond with many exits: one line, with a labelled branch for each case.
    pub(super) fn switch(&mut self, value: &str, cases: &[Case]) {
        let mut ladder = Piece::new(self.lang);
        ladder.diamond(value);
        let pieces = Vec::from_iter(cases.iter().map(|it| Piece::of(&it.steps, self.lang)));
        let labels = Vec::from_iter(cases.iter().map(|it| NOTE.wrap(&it.label, 150.0)));
        let x = NOTE.widest(labels.concat()) + 24.0 + widest_left(&pieces);
        let (mut exits, mut y) = (Vec::new(), ladder.bottom + TURN);
        // The end of the case above, if that goes on into this one.
        let mut falling: Option<Point> = None;
        for ((case, piece), label) in cases.iter().zip(pieces).zip(labels) {
            let height = NOTE.line_height() * label.len() as f64;
            let lone = lone_action(&case.steps, &piece).filter(|_| falling.is_none());
            y += height.max(lone.map_or(0.0, |half| half + 2.0));
            ladder.line_down(y);
            (ladder.drawing).lines((6.0, y - height / 2.0 - 1.0), NOTE.left(), &label);
            let rung = Rung {
                steps: &case.steps,
                piece,
                start: (0.0, y),
            };
            let (exit, bottom) = match falling {
                None if rung.piece.has_ended => ladder.rung(&rung, x),
                _ => {
                    if let Some(end) = falling {
                        ladder.drawing.arrow(&[end, (x, y)]);
                    }
                    ladder.enter_from_above(&rung, x)
                }
            };
            (falling, y) = (exit, bottom + 5.0);
        }
        if cases.iter().any(|case| case.is_default) {
            ladder.has_ended = true;
        } else {
            y += NOTE.line_height();
            let others = self.lang.pick("others", "其他");
            ladder.drawing.text((6.0, y - 8.0), NOTE.left(), others);
        }
        if let Some(end) = falling {
            ladder.line(&[end, (x, y)]);
            exits.push((x, y));
        }
        ladder.line_down(y);
        exits.extend(ladder.take_ends(Jump::OutOfSwitch));
        ladder.gather(exits);
        self.append(&ladder);
    }

    /// Draws a row with its axis at `x`. Returns where the flow leaves it, and its bottom.
    fn rung(&mut self, rung: &Rung, x: f64) -> (Option<Point>, f64) {
        let (y, mut steps) = (rung.start.1, rung.steps);
        let (mut end, mut bottom) = (rung.start, y);
        // A single symbol is entered from the left, which saves much height.
        if let (Some(half), [Step::Action(symbol, lines), rest @ ..]) =
            (lone_action(steps, &rung.piece), steps)
        {
            let mut alone = Piece::new(self.lang);
            let side = alone.action(*symbol, lines);
            self.drawing.arrow(&[rung.start, (x - side, y)]);
            self.place((x, y - half), &alone);
            (end, bottom, steps) = ((x + side, y), y + half, rest);
        }
        match steps {
            [] => (Some(end), bottom),
            [Step::Jump(jump)] => {
                self.loose_ends.push((*jump, end));
                (None, bottom)
            }
            _ => {
                let (exit, bottom) = self.enter_from_above(rung, x);
                let turn = (x, bottom + TURN);
                if let Some(exit) = exit {
                    self.line(&[exit, turn]);
                }
                (exit.map(|_| turn), turn.1)
            }
        }
    }

    fn enter_from_above(&mut self, rung: &Rung, x: f64) -> (Option<Point>, f64) {
        let y = rung.start.1;
        self.line(&[rung.start, (x, y)]);
        self.place((x, y), &rung.piece);
        let bottom = y + rung.piece.bottom;
        ((!rung.piece.has_ended).then_some((x, bottom)), bottom)
    }
}

/// If `steps` are one low symbol and at most a jump, half the height of that symbol.
fn lone_action(steps: &[Step], piece: &Piece) -> Option<f64> {
    let height = match steps {
        [Step::Action(..)] => piece.bottom - ARROW,
        [Step::Action(..), Step::Jump(_)] => piece.bottom - ARROW - TURN,
        _ => return None,
    };
    // A taller one would reach into the row above.
    (height < 60.0).then_some(height / 2.0)
}

fn widest_left(pieces: &[Piece]) -> f64 {
    pieces.iter().map(|piece| piece.left).fold(0.0, f64::max)
}
