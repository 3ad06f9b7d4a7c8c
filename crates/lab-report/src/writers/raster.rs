//! Our figures as PNG, which every version of Word and WPS shows.

use fontdb::{FaceInfo, Weight};
use lab_course::Failure;
use lab_kit::text;
use tiny_skia::{Color, FillRule, Path, PathBuilder, Pixmap, StrokeDash, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::fonts::{self, INSTALLED, LATIN_SANS, MONO};
use crate::figures::{Anchor, Drawing, Font, Grey, Paint, Point, Shape, Stroke};

/// 240 dots to the inch, which prints sharply.
const DOTS_IN_A_PIXEL: f64 = 2.5;

/// The files of the usual, the bold, the fixed-width and the Chinese font, each with the index of
/// the font in it.
pub(super) struct Rasteriser([(Vec<u8>, u32); 4]);

impl Rasteriser {
    pub(super) fn new(needs_chinese: bool) -> Result<Rasteriser, Failure> {
        let chinese = needs_chinese.then(fonts::chinese).transpose()?;
        let usual = fonts::installed(LATIN_SANS, Weight::NORMAL).map_or_else(fonts::chinese, Ok)?;
        let (bold, mono) = (
            fonts::installed(LATIN_SANS, Weight::BOLD),
            fonts::installed(MONO, Weight::NORMAL),
        );
        let [usual, bold, mono, chinese] =
            [None, bold, mono, chinese].map(|it| load(it.unwrap_or(usual)));
        Ok(Rasteriser([usual?, bold?, mono?, chinese?]))
    }

    /// Renders `drawing` as a PNG that will be shown at this `width`.
    pub(super) fn png(&self, drawing: &Drawing, width: f64) -> Option<Vec<u8>> {
        let [usual, bold, mono, chinese] = self
            .0
            .each_ref()
            .map(|(bytes, index)| Face::parse(bytes, *index).ok());
        let (usual, bold, mono, chinese) = (usual?, bold?, mono?, chinese?);
        let size = drawing.size();
        let scale = DOTS_IN_A_PIXEL * width / size.0;
        let pixmap = Pixmap::new(
            (size.0 * scale).ceil() as u32,
            (size.1 * scale).ceil() as u32,
        )?;
        let mut canvas = Canvas {
            pixmap,
            origin: Transform::identity(),
        };
        canvas.pixmap.fill(Color::WHITE);

        for ((x, y), shape) in drawing.shapes() {
            canvas.origin =
                Transform::from_scale(scale as f32, scale as f32).pre_translate(x as f32, y as f32);
            match shape {
                Shape::Circle(radius, paint) => {
                    canvas.paint(PathBuilder::from_circle(0.0, 0.0, *radius as f32), *paint);
                }
                Shape::Polygon(corners, paint) => canvas.paint(path(corners, true), *paint),
                Shape::Line(points, stroke) => canvas.line(path(points, false), *stroke),
                Shape::Text(text, font) => {
                    let first = if font.is_bold { &bold } else { &usual };
                    canvas.text(0.0, text, font, &[first, &chinese, &mono]);
                }
                Shape::Characters(characters, font) => {
                    for (x, c) in characters {
                        canvas.text(*x as f32, &c.to_string(), font, &[&mono, &chinese, &usual]);
                    }
                }
            }
        }
        canvas.pixmap.encode_png().ok()
    }
}

fn load(face: &FaceInfo) -> Result<(Vec<u8>, u32), Failure> {
    let name = &face.post_script_name;
    let file = INSTALLED.with_face_data(face.id, |bytes, index| (bytes.to_vec(), index));
    file.ok_or_else(|| text!("cannot read the font {name}", "无法读取字体 {name}").into())
}

struct Canvas {
    pixmap: Pixmap,
    /// Maps the coordinates of the shape that is being drawn to the image's pixels.
    origin: Transform,
}

/// An empty path is `None`, and draws nothing.
impl Canvas {
    fn paint(&mut self, path: Option<Path>, Paint { fill, outline }: Paint) {
        let Some(path) = path else { return };
        self.pixmap
            .fill_path(&path, &ink(fill), FillRule::Winding, self.origin, None);
        if outline > 0.0 {
            self.stroke(&path, 0, outline as f32, None);
        }
    }

    fn line(&mut self, path: Option<Path>, stroke: Stroke) {
        let Some(path) = path else { return };
        let dash = StrokeDash::new(Stroke::DASHES.into(), 0.0).filter(|_| stroke == Stroke::Dashed);
        self.stroke(&path, stroke.grey(), 1.0, dash);
    }

    fn stroke(&mut self, path: &Path, grey: Grey, width: f32, dash: Option<StrokeDash>) {
        let stroke = tiny_skia::Stroke {
            width,
            dash,
            ..Default::default()
        };
        self.pixmap
            .stroke_path(path, &ink(grey), &stroke, self.origin, None);
    }

    /// Each character comes from the first of the `faces` that has it. English and Chinese need
    /// no more shaping than that.
    fn text(&mut self, x: f32, text: &str, font: &Font, faces: &[&Face]) {
        let glyph = |c| {
            let found = faces
                .iter()
                .find_map(|face| Some((*face, face.glyph_index(c)?)));
            // Glyph 0 is the box that a font shows for a missing character.
            let (face, id) = found.unwrap_or((faces[0], GlyphId(0)));
            let scale = font.size as f32 / f32::from(face.units_per_em());
            (
                face,
                id,
                scale,
                scale * f32::from(face.glyph_hor_advance(id).unwrap_or(0)),
            )
        };
        let glyphs: Vec<_> = text.chars().map(glyph).collect();
        let width: f32 = glyphs.iter().map(|&(.., advance)| advance).sum();
        let mut x = match font.anchor {
            Anchor::Left => x,
            Anchor::Middle => x - width / 2.0,
            Anchor::Right => x - width,
        };
        for (face, id, scale, advance) in glyphs {
            let mut outline = Outline(PathBuilder::new());
            face.outline_glyph(id, &mut outline);
            if let Some(path) = outline.0.finish() {
                // A font's y goes up.
                let place = self.origin.pre_translate(x, 0.0).pre_scale(scale, -scale);
                self.pixmap
                    .fill_path(&path, &ink(font.colour), FillRule::Winding, place, None);
            }
            x += advance;
        }
    }
}

fn ink(grey: Grey) -> tiny_skia::Paint<'static> {
    let mut ink = tiny_skia::Paint::default();
    ink.set_color_rgba8(grey, grey, grey, u8::MAX);
    ink
}

fn path(points: &[Point], is_closed: bool) -> Option<Path> {
    let (mut path, (first, rest)) = (PathBuilder::new(), points.split_first()?);
    path.move_to(first.0 as f32, first.1 as f32);
    rest.iter()
        .for_each(|&(x, y)| path.line_to(x as f32, y as f32));
    if is_closed {
        path.close();
    }
    path.finish()
}

/// Passes a glyph's outline from the font library to the drawing library.
struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
