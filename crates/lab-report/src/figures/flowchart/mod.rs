//! A flowchart in the usual symbols: rounded ends, boxes, parallelograms and diamonds.

mod steps;

use std::f64::consts::PI;

use lab_kit::Lang;

use super::drawing::{Drawing, PLAIN, Point, SHADED, Stroke, along};
use super::text::{NOTE, TEXT};
use lab_course::Failure;
use steps::Step;

const ARROW: f64 = 17.0;

/// The distance between a line and the part of the chart that it goes around.
const CLEARANCE: f64 = 16.0;

/// Part of a chart. The flow enters at the origin, and leaves straight below it.
#[derive(Default)]
struct Piece {
    drawing: Drawing,
    /// How far it reaches on each side of that axis, and down.
    left: f64,
    right: f64,
    bottom: f64,
    /// Whether the flow has ended within it, so that nothing leaves it.
    has_ended: bool,
}

/// Draws `source`, which `docs/notes.md` describes.
pub(crate) fn flowchart(source: &str, lang: Lang) -> Result<Drawing, Failure> {
    let mut chart = Piece::default();
    chart.terminator(lang.pick("Start", "开始"));
    chart.steps(&steps::read(source)?, lang);
    if !chart.has_ended {
        chart.end(lang.pick("End", "结束"));
    }

    let mut whole = Drawing::new(chart.left + chart.right, chart.bottom);
    whole.place((chart.left, 0.0), &chart.drawing);
    Ok(whole)
}

impl Piece {
    fn of(steps: &[Step], lang: Lang) -> Piece {
        let mut piece = Piece::default();
        piece.steps(steps, lang);
        piece
    }

    fn steps(&mut self, steps: &[Step], lang: Lang) {
        for step in steps {
            match step {
                Step::Process(words) => self.action(words, 0.0),
                Step::Transfer(words) => self.action(words, 9.0),
                Step::Return(words) => self.end(words),
                Step::Choice(test, yes, no) => self.choice(test, yes, no, lang),
                Step::Loop(test, body) => self.repeat(test, body, lang),
            }
        }
    }

    fn arrow_down(&mut self) {
        if !self.has_ended {
            self.drawing
                .arrow(&[(0.0, self.bottom), (0.0, self.bottom + ARROW)]);
        }
        (self.bottom, self.has_ended) = (self.bottom + ARROW, false);
    }

    fn line_down(&mut self, to: f64) {
        if !self.has_ended {
            self.drawing
                .line(&[(0.0, self.bottom), (0.0, to)], Stroke::Solid);
        }
        self.bottom = to;
    }

    fn widen(&mut self, left: f64, right: f64) {
        (self.left, self.right) = (self.left.max(left), self.right.max(right));
    }

    /// Reserves room for a symbol, and returns the y of its centre.
    fn make_room(&mut self, (width, height): Point) -> f64 {
        self.widen(width / 2.0, width / 2.0);
        self.bottom += height;
        self.bottom - height / 2.0
    }

    fn append(&mut self, piece: &Piece) {
        self.drawing.place((0.0, self.bottom), &piece.drawing);
        self.widen(piece.left, piece.right);
        self.bottom += piece.bottom;
        self.has_ended = piece.has_ended;
    }

    fn end(&mut self, words: &str) {
        self.arrow_down();
        self.terminator(words);
        self.has_ended = true;
    }

    fn terminator(&mut self, word: &str) {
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

    /// A box, or with a `slant` a parallelogram.
    fn action(&mut self, words: &str, slant: f64) {
        self.arrow_down();
        let lines = TEXT.wrap(words, 240.0);
        let half_width = TEXT.widest(&lines) / 2.0 + 10.0 + slant;
        let half_height = TEXT.line_height() * lines.len() as f64 / 2.0 + 4.5;
        let y = self.make_room((2.0 * half_width, 2.0 * half_height));
        let (top, bottom) = (y - half_height, y + half_height);
        let corners = [
            (slant - half_width, top),
            (half_width, top),
            (half_width - slant, bottom),
            (-half_width, bottom),
        ];
        self.drawing.polygon(&corners, PLAIN);
        self.drawing.lines((0.0, y), TEXT, &lines);
    }

    /// Draws a diamond whose "yes" branch goes down. Returns the corner where the "no" branch
    /// starts.
    fn decision(&mut self, test: &str, lang: Lang) -> Point {
        self.arrow_down();
        let lines = TEXT.wrap(&format!("{test}{}", lang.pick("?", "？")), 200.0);
        let text_height = TEXT.line_height() * lines.len() as f64 - 4.0;
        let height = 1.6 * text_height + 20.0;
        // A diamond narrows towards the top and the bottom of its text.
        let half = TEXT.widest(&lines) / (1.0 - text_height / height) / 2.0 + 6.0;
        let y = self.make_room((2.0 * half, height));
        let corners = [
            (0.0, y - height / 2.0),
            (half, y),
            (0.0, self.bottom),
            (-half, y),
        ];
        self.drawing.polygon(&corners, PLAIN);
        self.drawing.lines((0.0, y), TEXT, &lines);
        self.drawing.text(
            (7.0, self.bottom + 8.0),
            NOTE.left(),
            lang.pick("yes", "是"),
        );
        self.drawing
            .text((half + 2.0, y - 8.0), NOTE.left(), lang.pick("no", "否"));
        self.line_down(self.bottom + 3.0);
        (half, y)
    }

    fn choice(&mut self, test: &str, yes: &[Step], no: &[Step], lang: Lang) {
        let (yes, no) = (Piece::of(yes, lang), Piece::of(no, lang));
        let corner = self.decision(test, lang);
        let x = (corner.0 + 4.0).max(yes.right + no.left) + CLEARANCE;
        let top = self.bottom;
        self.drawing
            .line(&[corner, (x, corner.1), (x, top)], Stroke::Solid);
        self.drawing.place((x, top), &no.drawing);
        self.append(&yes);

        let meeting = self.bottom.max(top + no.bottom) + 10.0;
        self.line_down(meeting);
        let way_back = [(x, top + no.bottom), (x, meeting), (0.0, meeting)];
        match (yes.has_ended, no.has_ended) {
            (false, false) => self.drawing.arrow(&way_back),
            (true, false) => self.drawing.line(&way_back, Stroke::Solid),
            (_, true) => {}
        }
        self.has_ended = yes.has_ended && no.has_ended;
        self.widen(0.0, x + no.right);
    }

    fn repeat(&mut self, test: &str, body: &[Step], lang: Lang) {
        let body = Piece::of(body, lang);
        self.line_down(self.bottom + 9.0);
        let start = self.bottom;
        let corner = self.decision(test, lang);
        self.append(&body);

        let left = corner.0.max(body.left) + CLEARANCE;
        let right = (corner.0 + 4.0).max(body.right) + CLEARANCE;
        let (end, turn, exit) = (self.bottom, self.bottom + 9.0, self.bottom + 19.0);
        if !body.has_ended {
            self.drawing.arrow(&[
                (0.0, end),
                (0.0, turn),
                (-left, turn),
                (-left, start),
                (0.0, start),
            ]);
        }
        self.drawing.line(
            &[corner, (right, corner.1), (right, exit), (0.0, exit)],
            Stroke::Solid,
        );
        (self.bottom, self.has_ended) = (exit, false);
        self.widen(left, right);
    }
}
