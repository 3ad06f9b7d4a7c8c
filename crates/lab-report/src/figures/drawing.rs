//! The shapes that every figure is made of. This is the only place that writes SVG.

use itertools::Itertools;

use super::text::{Font, MONO, SANS, TEXT};
use crate::document::printable;

/// Pixels to the right and down.
pub(super) type Point = (f64, f64);

/// Round the whole, so that no outline is cut in half.
const BORDER: f64 = 3.0;

/// A picture, or a part of one.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Drawing {
    pub(super) width: f64,
    pub(super) height: f64,
    shapes: String,
}

/// The inside and the outline of a shape.
#[derive(Debug, Clone, Copy)]
pub(super) struct Paint {
    pub(super) fill: &'static str,
    pub(super) outline: f64,
}

pub(super) const PLAIN: Paint = Paint {
    fill: "#fff",
    outline: 1.0,
};
pub(super) const SHADED: Paint = Paint {
    fill: "#eee",
    ..PLAIN
};
pub(super) const SOLID: Paint = Paint {
    fill: "#000",
    outline: 0.0,
};

#[derive(Debug, Clone, Copy)]
pub(super) enum Stroke {
    Solid,
    Dashed,
    Faint,
}

impl Drawing {
    pub(super) fn new(width: f64, height: f64) -> Drawing {
        let shapes = String::new();
        Drawing {
            width,
            height,
            shapes,
        }
    }

    /// The width and height of its [`svg`](Drawing::svg).
    pub(crate) fn size(&self) -> (f64, f64) {
        let whole = |length: f64| (length + 2.0 * BORDER).ceil();
        (whole(self.width), whole(self.height))
    }

    pub(crate) fn svg(&self) -> String {
        let ((width, height), shapes) = (self.size(), &self.shapes);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"{SANS}\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n\
             <g transform=\"translate({BORDER} {BORDER})\">\n{shapes}</g></svg>\n"
        )
    }

    /// Draws `part` with its origin at a point, and grows to hold it.
    pub(super) fn place(&mut self, (x, y): Point, part: &Drawing) {
        let shapes = &part.shapes;
        self.shapes += &format!("<g transform=\"translate({x:.1} {y:.1})\">\n{shapes}</g>\n");
        self.width = self.width.max(x + part.width);
        self.height = self.height.max(y + part.height);
    }

    /// Adds `part` under all the rest, with a `gap` unless it is the first.
    pub(super) fn stack(&mut self, gap: f64, part: &Drawing) {
        let gap = if self.height > 0.0 { gap } else { 0.0 };
        self.place((0.0, self.height + gap), part);
    }

    /// A box round a centre, whose corners have this `radius`.
    pub(super) fn rect(
        &mut self,
        (x, y): Point,
        (width, height): Point,
        radius: f64,
        paint: Paint,
    ) {
        let (x, y) = (x - width / 2.0, y - height / 2.0);
        let shape = format!(
            r#"rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}""#
        );
        self.paint(&shape, paint);
    }

    pub(super) fn circle(&mut self, (x, y): Point, radius: f64, paint: Paint) {
        self.paint(
            &format!(r#"circle cx="{x:.1}" cy="{y:.1}" r="{radius}""#),
            paint,
        );
    }

    pub(super) fn polygon(&mut self, corners: &[Point], paint: Paint) {
        self.paint(&format!("polygon {}", points(corners)), paint);
    }

    pub(super) fn line(&mut self, path: &[Point], stroke: Stroke) {
        let look = match stroke {
            Stroke::Solid => r##"stroke="#000""##,
            Stroke::Dashed => r##"stroke="#000" stroke-dasharray="5 3""##,
            Stroke::Faint => r##"stroke="#ccc""##,
        };
        self.shapes += &format!("<polyline {} fill=\"none\" {look}/>\n", points(path));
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
        let Font {
            size,
            colour,
            anchor,
            ..
        } = font;
        let weight = if font.is_bold {
            r#" font-weight="bold""#
        } else {
            ""
        };
        self.shapes += &format!(
            "<text x=\"{x:.1}\" y=\"{:.1}\" font-size=\"{size}\" fill=\"{colour}\" text-anchor=\"{anchor}\"{weight}>{}</text>\n",
            y + 0.36 * size,
            escaped(text),
        );
    }

    /// Several lines, round the height of the point.
    pub(super) fn lines(&mut self, (x, y): Point, font: Font, lines: &[String]) {
        let first = y - font.line_height() * (lines.len() as f64 - 1.0) / 2.0;
        for (row, line) in lines.iter().enumerate() {
            self.text((x, first + font.line_height() * row as f64), font, line);
        }
    }

    /// Fixed-width characters, each at its own distance from the left, so that columns line up
    /// whatever the font is.
    pub(super) fn characters(&mut self, y: f64, characters: &[(f64, char)]) {
        let places = characters.iter().map(|(x, _)| format!("{x:.1}")).join(" ");
        let text = escaped(&String::from_iter(characters.iter().map(|&(_, c)| c)));
        let size = TEXT.size - 1.0;
        self.shapes += &format!(
            "<text x=\"{places}\" y=\"{:.1}\" font-size=\"{size}\" font-family=\"{MONO}\" xml:space=\"preserve\">{text}</text>\n",
            y + 0.36 * size,
        );
    }

    fn paint(&mut self, shape: &str, Paint { fill, outline }: Paint) {
        self.shapes +=
            &format!("<{shape} fill=\"{fill}\" stroke=\"#000\" stroke-width=\"{outline}\"/>\n");
    }
}

/// The point at this angle and distance from `from`.
pub(super) fn along(from: Point, angle: f64, distance: f64) -> Point {
    (
        from.0 + distance * angle.cos(),
        from.1 + distance * angle.sin(),
    )
}

fn points(path: &[Point]) -> String {
    let mut pairs = path.iter().map(|(x, y)| format!("{x:.1},{y:.1}"));
    format!("points=\"{}\"", pairs.join(" "))
}

fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
