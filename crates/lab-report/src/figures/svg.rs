//! A drawing as SVG.

use itertools::Itertools;

use super::drawing::{Drawing, Grey, Paint, Point, Shape, Stroke};
use super::text::{Anchor, Font};

const SANS: &str =
    "Arial, 'Liberation Sans', 'Microsoft YaHei', 'PingFang SC', 'Noto Sans CJK SC', sans-serif";
const MONO: &str = "Consolas, Menlo, 'DejaVu Sans Mono', 'Microsoft YaHei', 'PingFang SC', 'Noto Sans CJK SC', monospace";

/// In pixels.
const SMALLEST_TEXT: f64 = 9.0;

impl Drawing {
    pub(crate) fn svg(&self) -> String {
        let (width, height) = self.size();
        let shapes = self
            .shapes()
            .map(|(at, shape)| element(at, shape))
            .join("\n");
        let least = self.least_width();
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{SANS}" style="--least-width: {least}px">
<rect width="{width}" height="{height}" fill="#fff"/>
{shapes}
</svg>
"##
        )
    }

    /// How narrow a web page may make it. The reader scrolls if the window is narrower still.
    fn least_width(&self) -> f64 {
        let sizes = self.shapes().filter_map(|(_, shape)| match shape {
            Shape::Text(_, font) | Shape::Characters(_, font) => Some(font.size),
            _ => None,
        });
        let scale = SMALLEST_TEXT / sizes.fold(f64::INFINITY, f64::min);
        (self.size().0 * scale).ceil()
    }
}

fn element((x, y): Point, shape: &Shape) -> String {
    let points = |path: &[Point]| {
        path.iter()
            .map(|to| format!("{:.1},{:.1}", x + to.0, y + to.1))
            .join(" ")
    };
    match shape {
        Shape::Circle(radius, paint) => {
            format!(
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" {}/>"#,
                painted(paint)
            )
        }
        Shape::Polygon(corners, paint) => {
            format!(
                r#"<polygon points="{}" {}/>"#,
                points(corners),
                painted(paint)
            )
        }
        Shape::Line(path, stroke) => {
            let (path, colour, [dash, gap]) = (points(path), colour(stroke.grey()), Stroke::DASHES);
            let dashes =
                (*stroke == Stroke::Dashed).then(|| format!(r#" stroke-dasharray="{dash} {gap}""#));
            format!(
                r#"<polyline points="{path}" fill="none" stroke="{colour}"{}/>"#,
                dashes.unwrap_or_default()
            )
        }
        Shape::Text(text, font) => {
            format!(
                r#"<text x="{x:.1}" y="{y:.1}" {}>{}</text>"#,
                written(font),
                escaped(text)
            )
        }
        Shape::Characters(characters, font) => {
            let places = characters
                .iter()
                .map(|(own, _)| format!("{:.1}", x + own))
                .join(" ");
            let text = escaped(&String::from_iter(characters.iter().map(|&(_, c)| c)));
            let font = written(font);
            format!(
                r#"<text x="{places}" y="{y:.1}" {font} font-family="{MONO}" xml:space="preserve">{text}</text>"#
            )
        }
    }
}

fn colour(grey: Grey) -> String {
    format!("#{grey:02x}{grey:02x}{grey:02x}")
}

fn painted(&Paint { fill, outline }: &Paint) -> String {
    format!(
        r##"fill="{}" stroke="#000" stroke-width="{outline}""##,
        colour(fill)
    )
}

fn written(font: &Font) -> String {
    let anchor = match font.anchor {
        Anchor::Left => "start",
        Anchor::Middle => "middle",
        Anchor::Right => "end",
    };
    let weight = if font.is_bold {
        r#" font-weight="bold""#
    } else {
        ""
    };
    format!(
        r#"font-size="{}" fill="{}" text-anchor="{anchor}"{weight}"#,
        font.size,
        colour(font.colour)
    )
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
