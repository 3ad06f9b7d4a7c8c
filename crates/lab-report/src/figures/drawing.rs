//! The shapes that every figure is made of.

use super::text::{Font, TEXT};
use crate::document::printable;

/// Pixels to the right and down.
pub(crate) type Point = (f64, f64);

/// From 0 for black to 255 for white.
pub(crate) type Grey = u8;

/// The margin around the whole picture, so that no outline is cut in half.
const BORDER: f64 = 3.0;

/// A picture, or a part of one.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Drawing {
    pub(super) width: f64,
    pub(super) height: f64,
    /// Each shape with the position of its origin.
    shapes: Vec<(Point, Shape)>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Shape {
    /// Centred on the origin, with this radius.
    Circle(f64, Paint),
    Polygon(Vec<Point>, Paint),
    Line(Vec<Point>, Stroke),
    /// Its baseline goes through the origin.
    Text(String, Font),
    /// Fixed-width characters, each at its own distance from the origin.
    Characters(Vec<(f64, char)>, Font),
}

/// The inside of a shape, and the width of its black outline.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Paint {
    pub(crate) fill: Grey,
    pub(crate) outline: f64,
}

pub(super) const PLAIN: Paint = Paint {
    fill: 255,
    outline: 1.0,
};
pub(super) const SHADED: Paint = Paint { fill: 238, ..PLAIN };
pub(super) const SOLID: Paint = Paint {
    fill: 0,
    outline: 0.0,
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Stroke {
    Solid,
    Dashed,
    Faint,
}

impl Stroke {
    /// The lengths of a dash and of a gap.
    pub(crate) const DASHES: [f32; 2] = [5.0, 3.0];

    pub(crate) fn grey(self) -> Grey {
        if self == Stroke::Faint { 204 } else { 0 }
    }
}

impl Drawing {
    pub(super) fn new(width: f64, height: f64) -> Drawing {
        let shapes = Vec::new();
        Drawing {
            width,
            height,
            shapes,
        }
    }

    /// The width and height of the finished picture.
    pub(crate) fn size(&self) -> (f64, f64) {
        let whole = |length: f64| (length + 2.0 * BORDER).ceil();
        (whole(self.width), whole(self.height))
    }

    /// From the back to the front, each with its place in the finished picture.
    pub(crate) fn shapes(&self) -> impl Iterator<Item = (Point, &Shape)> {
        self.shapes
            .iter()
            .map(|((x, y), shape)| ((x + BORDER, y + BORDER), shape))
    }

    /// Draws `part` with its origin at a point, and grows to hold it.
    pub(super) fn place(&mut self, (x, y): Point, part: &Drawing) {
        let moved = |(at, shape): &(Point, Shape)| ((x + at.0, y + at.1), shape.clone());
        self.shapes.extend(part.shapes.iter().map(moved));
        self.width = self.width.max(x + part.width);
        self.height = self.height.max(y + part.height);
    }

    /// Adds `part` under all the rest, with a `gap` unless it is the first.
    pub(super) fn stack(&mut self, gap: f64, part: &Drawing) {
        let gap = if self.height > 0.0 { gap } else { 0.0 };
        self.place((0.0, self.height + gap), part);
    }

    pub(super) fn rect(&mut self, centre: Point, (width, height): Point, paint: Paint) {
        let (x, y) = (width / 2.0, height / 2.0);
        let corners = vec![(-x, -y), (x, -y), (x, y), (-x, y)];
        self.shapes.push((centre, Shape::Polygon(corners, paint)));
    }

    pub(super) fn circle(&mut self, centre: Point, radius: f64, paint: Paint) {
        self.shapes.push((centre, Shape::Circle(radius, paint)));
    }

    pub(super) fn polygon(&mut self, corners: &[Point], paint: Paint) {
        self.shapes
            .push(((0.0, 0.0), Shape::Polygon(corners.to_vec(), paint)));
    }

    pub(super) fn line(&mut self, path: &[Point], stroke: Stroke) {
        self.shapes
            .push(((0.0, 0.0), Shape::Line(path.to_vec(), stroke)));
    }

    /// A line with a head at its end.
    pub(super) fn arrow(&mut self, path: &[Point]) {
        self.line(path, Stroke::Solid);
        if let [.., from, tip] = *path {
            let back = (from.1 - tip.1).atan2(from.0 - tip.0);
            let barbs = [back - 0.4, back + 0.4].map(|angle| along(tip, angle, 6.5));
            self.polygon(&[tip, barbs[0], barbs[1]], SOLID);
        }
    }

    /// One line of text, whose middle is at the height of the point.
    pub(super) fn text(&mut self, (x, y): Point, font: Font, text: &str) {
        let text = printable(text).replace('\t', " ");
        self.shapes
            .push(((x, font.baseline(y)), Shape::Text(text, font)));
    }

    /// Several lines of text, centred vertically on the point.
    pub(super) fn lines(&mut self, (x, y): Point, font: Font, lines: &[String]) {
        let first = y - font.line_height() * (lines.len() as f64 - 1.0) / 2.0;
        for (row, line) in lines.iter().enumerate() {
            self.text((x, first + font.line_height() * row as f64), font, line);
        }
    }

    /// A row of a terminal, whose columns line up whatever the font is.
    pub(super) fn characters(&mut self, y: f64, characters: Vec<(f64, char)>) {
        let font = Font {
            size: 11.5,
            ..TEXT.left()
        };
        self.shapes
            .push(((0.0, font.baseline(y)), Shape::Characters(characters, font)));
    }
}

/// The point at this angle and distance from `from`.
pub(super) fn along(from: Point, angle: f64, distance: f64) -> Point {
    (
        from.0 + distance * angle.cos(),
        from.1 + distance * angle.sin(),
    )
}
