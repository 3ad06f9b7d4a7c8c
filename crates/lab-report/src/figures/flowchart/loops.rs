//! Arranges loops. The way back goes up on the left, and every way out goes down on the right.

use super::piece::{CLEARANCE, Piece, TURN};
use super::step::{Jump, Step};

impl Piece {
    pub(super) fn repeat(&mut self, test: Option<&str>, body: &[Step], update: &[Step]) {
        let mut round = self.start_loop();
        let mut exits = Vec::from_iter(test.map(|test| round.decision(test, true, 1.0)));
        round.body(body);
        if !round.has_ended {
            round.steps(update);
            let (x, end, y) = (-round.left - CLEARANCE, round.bottom, round.bottom + TURN);
            let way_back = [(0.0, end), (0.0, y), (x, y), (x, 0.0), (0.0, 0.0)];
            round.drawing.arrow(&way_back);
            round.widen(-x, 0.0);
            (round.bottom, round.has_ended) = (y, true);
        }
        exits.extend(round.take_ends(Jump::OutOfLoop));
        round.gather(exits);
        self.append(&round);
    }

    pub(super) fn do_while(&mut self, body: &[Step], test: &str) {
        let mut round = self.start_loop();
        round.body(body);
        if !round.has_ended {
            let corner = round.decision(test, false, -1.0);
            let x = -round.left - CLEARANCE;
            let way_back = [corner, (x, corner.1), (x, 0.0), (0.0, 0.0)];
            round.drawing.arrow(&way_back);
            round.widen(-x, 0.0);
            round.line_down(round.bottom + TURN);
        }
        let exits = round.take_ends(Jump::OutOfLoop);
        round.gather(exits);
        self.append(&round);
    }

    /// Makes room for the way back to join the flow, and returns a new piece for the loop.
    fn start_loop(&mut self) -> Piece {
        self.line_down(self.bottom + TURN);
        let mut round = Piece::new(self.lang);
        round.line_down(2.0);
        round
    }

    /// The body of a loop, with each `continue` led to its end.
    fn body(&mut self, steps: &[Step]) {
        self.steps(steps);
        let ends = self.take_ends(Jump::NextRound);
        self.gather(ends);
    }
}
