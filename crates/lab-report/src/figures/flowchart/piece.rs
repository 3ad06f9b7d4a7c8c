//! A part of a flowchart, and the symbols that it is made of.

use std::f64::consts::PI;

use lab_kit::Lang;

use super::step::{Jump, Step, Symbol};
use crate::figures::drawing::{Drawing, PLAIN, Point, SHADED, Stroke, along};
use crate::figures::text::{NOTE, TEXT};

pub(super) const ARROW: f64 = 17.0;

/// The distance between a line and the part of the chart that it goes around.
pub(super) const CLEARANCE: f64 = 16.0;

/// How far a line goes down before it turns.
pub(super) const TURN: f64 = 9.0;

const SLANT: f64 = 9.0;

/// Part of a chart. The flow enters at the origin, and leaves straight below it.
pub(super) struct Piece {
    pub(super) drawing: Drawing,
    pub(super) lang: Lang,
    /// How far it reaches on each side of that axis, and down.
    pub(super) left: f64,
    pub(super) right: f64,
    pub(super) bottom: f64,
    /// Whether the flow has ended within it, so that nothing leaves it at the bottom.
    pub(super) has_ended: bool,
    /// The lines that wait for a loop or a `switch` to take them where they lead. No symbol is ever
    /// placed to the right of their ends.
    pub(super) loose_ends: Vec<(Jump, Point)>,
}

impl Piece {
    pub(super) fn new(lang: Lang) -> Piece {
        Piece {
            drawing: Drawing::default(),
            lang,
            left: 0.0,
            right: 0.0,
            bottom: 0.0,
            has_ended: false,
            loose_ends: Vec::new(),
        }
    }

    pub(super) fn of(steps: &[Step], lang: Lang) -> Piece {
        let mut piece = Piece::new(lang);
        piece.steps(steps);
        piece
    }

    pub(super) fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Action(symbol, lines) => {
                    self.arrow_down();
                    self.action(*symbol, lines);
                }
                Step::Remark(words) => self.remark(words),
                Step::Return(words) => self.end(words),
                Step::Jump(jump) => {
                    self.line_down(self.bottom + TURN);
                    self.loose_ends.push((*jump, (0.0, self.bottom)));
                    self.has_ended = true;
                }
                Step::Choice(test, yes, no) => self.choice(test, yes, no),
                Step::Switch(value, cases) => self.switch(value, cases),
                Step::Loop(test, body, update) => self.repeat(test.as_deref(), body, update),
                Step::DoWhile(body, test) => self.do_while(body, test),
            }
        }
    }

    pub(super) fn arrow_down(&mut self) {
        if !self.has_ended {
            self.drawing
                .arrow(&[(0.0, self.bottom), (0.0, self.bottom + ARROW)]);
        }
        (self.bottom, self.has_ended) = (self.bottom + ARROW, false);
    }

    pub(super) fn line(&mut self, path: &[Point]) {
        self.drawing.line(path, Stroke::Solid);
    }

    pub(super) fn line_down(&mut self, to: f64) {
        if !self.has_ended {
            self.line(&[(0.0, self.bottom), (0.0, to)]);
        }
        self.bottom = to;
    }

    pub(super) fn widen(&mut self, left: f64, right: f64) {
        (self.left, self.right) = (self.left.max(left), self.right.max(right));
    }

    /// Reserves room for a symbol, and returns the y of its centre.
    pub(super) fn make_room(&mut self, (width, height): Point) -> f64 {
        self.widen(width / 2.0, width / 2.0);
        self.bottom += height;
        self.bottom - height / 2.0
    }

    /// Draws `piece` with its origin at a point, and takes over its loose ends.
    pub(super) fn place(&mut self, (x, y): Point, piece: &Piece) {
        self.drawing.place((x, y), &piece.drawing);
        self.widen(piece.left - x, piece.right + x);
        let moved = |&(jump, end): &(Jump, Point)| (jump, (x + end.0, y + end.1));
        self.loose_ends.extend(piece.loose_ends.iter().map(moved));
    }

    pub(super) fn append(&mut self, piece: &Piece) {
        self.place((0.0, self.bottom), piece);
        self.bottom += piece.bottom;
        self.has_ended = piece.has_ended;
    }

    /// Removes the loose ends of one kind, and returns where they are.
    pub(super) fn take_ends(&mut self, jump: Jump) -> Vec<Point> {
        let taken = self.loose_ends.extract_if(.., |(own, _)| *own == jump);
        taken.map(|(_, end)| end).collect()
    }

    /// Leads lines from `ends` to the right, down past everything, and back to the axis.
    pub(super) fn gather(&mut self, mut ends: Vec<Point>) {
        ends.sort_by(|a, b| a.1.total_cmp(&b.1));
        let Some((&first, others)) = ends.split_first() else {
            return;
        };
        let (x, y) = (self.right + CLEARANCE, self.bottom + TURN);
        self.line_down(y);
        for &end in others {
            self.drawing.arrow(&[end, (x, end.1)]);
        }
        self.rejoin(&[first, (x, first.1), (x, y), (0.0, y)]);
        self.widen(0.0, x);
    }

    /// A line back to the axis. It has a head only if it meets another line there.
    pub(super) fn rejoin(&mut self, path: &[Point]) {
        match self.has_ended {
            true => self.line(path),
            false => self.drawing.arrow(path),
        }
        self.has_ended = false;
    }

    pub(super) fn end(&mut self, words: &str) {
        self.arrow_down();
        self.terminator(words);
        self.has_ended = true;
    }

    pub(super) fn terminator(&mut self, word: &str) {
        let size = (TEXT.width(word).max(46.0) + 24.0, 24.0);
        let centre = (0.0, self.make_room(size));
        let radius = size.1 / 2.0;
        let end = |side: f64| {
            let angles = (0..=16).map(move |step| PI * (f64::from(step) / 16.0 - side / 2.0));
            angles
                .map(move |angle| along((side * (size.0 / 2.0 - radius), centre.1), angle, radius))
        };
        let outline: Vec<Point> = end(1.0).chain(end(-1.0)).collect();
        self.drawing.polygon(&outline, SHADED);
        self.drawing.text(centre, TEXT, word);
    }

    /// Returns the distance from the symbol's centre to the middle of each side.
    pub(super) fn action(&mut self, symbol: Symbol, lines: &[String]) -> f64 {
        let lines = Vec::from_iter(lines.iter().flat_map(|line| TEXT.wrap(line, 240.0)));
        let (padding, slant) = match symbol {
            Symbol::Process => (10.0, 0.0),
            Symbol::Transfer => (10.0 + SLANT, SLANT),
            Symbol::Summary => (15.0, 0.0),
        };
        let half_width = TEXT.widest(&lines) / 2.0 + padding;
        let half_height = TEXT.line_height() * lines.len() as f64 / 2.0 + 4.5;
        let y = self.make_room((2.0 * half_width, 2.0 * half_height));
        let (top, bottom) = (y - half_height, y + half_height);
        let corners = |half_width: f64| {
            [
                (slant - half_width, top),
                (half_width, top),
                (half_width - slant, bottom),
                (-half_width, bottom),
            ]
        };
        self.drawing.polygon(&corners(half_width), PLAIN);
        if symbol == Symbol::Summary {
            self.drawing.polygon(&corners(half_width - 6.0), PLAIN);
        }
        self.drawing.lines((0.0, y), TEXT, &lines);
        half_width - slant / 2.0
    }

    /// The standard's annotation: a dashed line to an open bracket.
    fn remark(&mut self, words: &str) {
        let lines = NOTE.wrap(words, 170.0);
        let height = NOTE.line_height() * lines.len() as f64;
        let (top, bottom) = (self.bottom + 8.0, self.bottom + 8.0 + height);
        let (x, y) = (30.0, top + height / 2.0);
        self.drawing.line(&[(0.0, y), (x, y)], Stroke::Dashed);
        self.line(&[(x + 5.0, top), (x, top), (x, bottom), (x + 5.0, bottom)]);
        self.drawing.lines((x + 5.0, y), NOTE.left(), &lines);
        self.widen(0.0, x + 5.0 + NOTE.widest(&lines));
        self.line_down(bottom - 6.0);
    }

    /// Draws a diamond, and returns its right corner.
    pub(super) fn diamond(&mut self, words: &str) -> Point {
        self.arrow_down();
        let lines = TEXT.wrap(words, 200.0);
        let text_height = TEXT.line_height() * lines.len() as f64 - 4.0;
        let height = 1.6 * text_height + 20.0;
        // A diamond narrows towards the top and the bottom of its text.
        let half = TEXT.widest(&lines).max(30.0) / (1.0 - text_height / height) / 2.0 + 6.0;
        let y = self.make_room((2.0 * half, height));
        let corners = [
            (0.0, y - height / 2.0),
            (half, y),
            (0.0, self.bottom),
            (-half, y),
        ];
        self.drawing.polygon(&corners, PLAIN);
        self.drawing.lines((0.0, y), TEXT, &lines);
        (half, y)
    }

    /// Draws a question. The answer `down` goes on below it, and the other leaves by the corner
    /// that is returned, which is on the right if `side` is 1 and on the left if it is -1.
    pub(super) fn decision(&mut self, test: &str, down: bool, side: f64) -> Point {
        let lang = self.lang;
        let answer = |is_yes| match is_yes {
            true => lang.pick("yes", "是"),
            false => lang.pick("no", "否"),
        };
        let (half, y) = self.diamond(&format!("{test}{}", lang.pick("?", "？")));
        self.drawing
            .text((7.0, self.bottom + 8.0), NOTE.left(), answer(down));
        self.drawing
            .text((side * (half + 8.0), y - 8.0), NOTE, answer(!down));
        self.widen(half - 4.0 * side, half + 4.0 * side);
        self.line_down(self.bottom + 3.0);
        (side * half, y)
    }
}
