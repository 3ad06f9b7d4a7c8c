//! A drawn chart, read back from its shapes.

use super::LONGEST_WALK;
use crate::figures::{Drawing, Point, Shape, Stroke};

/// A symbol, by its bounding box.
pub(super) struct Outline {
    low: Point,
    high: Point,
    pub(super) words: String,
}

impl Outline {
    fn around(points: &[Point]) -> Outline {
        let all = points.iter().copied();
        Outline {
            low: all
                .clone()
                .fold(points[0], |a, b| (a.0.min(b.0), a.1.min(b.1))),
            high: all.fold(points[0], |a, b| (a.0.max(b.0), a.1.max(b.1))),
            words: String::new(),
        }
    }

    fn touches(&self, (x, y): Point) -> bool {
        self.meets(&Outline::around(&[(x, y)]), 0.01)
    }

    fn meets(&self, other: &Outline, margin: f64) -> bool {
        self.low.0 < other.high.0 + margin
            && other.low.0 < self.high.0 + margin
            && self.low.1 < other.high.1 + margin
            && other.low.1 < self.high.1 + margin
    }
}

/// What a reader sees.
#[derive(Default)]
pub(super) struct Picture {
    pub(super) symbols: Vec<Outline>,
    /// Each goes from its first point to its last.
    lines: Vec<Vec<Point>>,
    /// The words beside the lines.
    labels: Vec<(Point, String)>,
}

impl Picture {
    pub(super) fn of(drawing: &Drawing) -> Picture {
        let mut picture = Picture::default();
        for (at, shape) in drawing.shapes() {
            let moved =
                |path: &[Point]| Vec::from_iter(path.iter().map(|it| (at.0 + it.0, at.1 + it.1)));
            match shape {
                // A triangle is the head of an arrow.
                Shape::Polygon(corners, _) if corners.len() > 3 => {
                    picture.symbols.push(Outline::around(&moved(corners)));
                }
                Shape::Circle(radius, _) => {
                    let corners = moved(&[(-radius, -radius), (*radius, *radius)]);
                    picture.symbols.push(Outline::around(&corners));
                }
                Shape::Line(path, Stroke::Solid) => picture.lines.push(moved(path)),
                Shape::Text(words, font) if font.colour > 0 => {
                    picture.labels.push((at, words.clone()));
                }
                Shape::Text(words, _) => {
                    let symbol = picture.symbols.last_mut().unwrap();
                    symbol.words += if symbol.words.is_empty() { "" } else { "; " };
                    symbol.words += words;
                }
                _ => {}
            }
        }
        picture
    }

    pub(super) fn assert_nothing_overlaps(&self) {
        let segments = self.lines.iter().flat_map(|line| line.windows(2));
        let segments = Vec::from_iter(segments.map(Outline::around));
        for (index, symbol) in self.symbols.iter().enumerate() {
            // The side of a parallelogram is a little inside its bounding box.
            let is_hit = segments.iter().any(|it| symbol.meets(it, -5.0))
                || self.symbols[..index].iter().any(|it| symbol.meets(it, 1.0));
            assert!(!is_hit, "something overlaps {}", symbol.words);
        }
    }

    fn line_from(&self, start: Point, is_across: bool) -> Option<&Vec<Point>> {
        let here = Outline::around(&[start]);
        let goes_across = |line: &[Point]| (line[0].0 - line[1].0).abs() > 0.01;
        (self.lines.iter()).find(|line| here.touches(line[0]) && goes_across(line) == is_across)
    }

    /// The symbol that `line` leads to, through any lines that it joins.
    fn follow<'a>(&'a self, mut line: &'a [Point]) -> &'a Outline {
        for _ in 0..self.lines.len() {
            let end = line[line.len() - 1];
            if let Some(symbol) = self.symbols.iter().find(|it| it.touches(end)) {
                return symbol;
            }
            let leads_on = |other: &&Vec<Point>| {
                other.windows(2).any(|it| Outline::around(it).touches(end))
                    && !Outline::around(&other[other.len() - 1..]).touches(end)
            };
            line = self
                .lines
                .iter()
                .find(leads_on)
                .expect("a line ends nowhere");
        }
        panic!("the lines go round in a circle")
    }

    /// The words of the symbols on the way, where `answers` decide each question in turn.
    pub(super) fn walk(&self, answers: &[usize]) -> Vec<String> {
        let (mut seen, mut symbol) = (Vec::new(), &self.symbols[0]);
        while seen.len() < LONGEST_WALK {
            let Outline { low, high, words } = symbol;
            let answer = answers[seen.len()];
            seen.push(words.clone());
            let (x, y) = ((low.0 + high.0) / 2.0, (low.1 + high.1) / 2.0);
            let down = self.line_from((x, high.1), false);
            let across = (self.line_from((high.0, y), true)).or(self.line_from((low.0, y), true));
            let line = if words.ends_with('?') {
                let is_below =
                    |at: Point| (at.0 - x - 7.0).abs() < 0.1 && (at.1 - high.1 - 12.0).abs() < 1.0;
                let label = self.labels.iter().find(|it| is_below(it.0)).unwrap();
                if (label.1 == "yes") == (answer.is_multiple_of(2)) {
                    down
                } else {
                    across
                }
            } else if words == "value" {
                Some(self.case(down.unwrap(), answer))
            } else {
                down.or(across)
            };
            let Some(line) = line else { break };
            symbol = self.follow(line);
            if symbol.words == "A" {
                let Outline { low, high, .. } =
                    self.symbols.iter().rfind(|it| it.words == "A").unwrap();
                symbol = self.follow(
                    self.line_from(((low.0 + high.0) / 2.0, high.1), false)
                        .unwrap(),
                );
            }
        }
        seen
    }

    /// Goes down from a `switch` to the branch with this number, or else to the last line.
    fn case<'a>(&'a self, mut line: &'a Vec<Point>, number: usize) -> &'a Vec<Point> {
        for passed in 0.. {
            match (
                self.line_from(line[1], true),
                self.line_from(line[1], false),
            ) {
                (Some(branch), down) if passed == number || down.is_none() => return branch,
                (Some(_), Some(down)) => line = down,
                _ => break,
            }
        }
        line
    }
}
