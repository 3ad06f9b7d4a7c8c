//! Pictures: ours, and a student's own.

use lab_course::Layout;
use lab_kit::Lang;
use serde::Serialize;

use super::printable;
use crate::figures::Drawing;

const PIXELS_IN_A_CM: f64 = 96.0 / 2.54;
const A4_CM: (f64, f64) = (21.0, 29.7);

#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Figure {
    pub(crate) caption: String,
    /// `svg`, `png`, `jpeg` or `gif`. Only our own figures are SVG.
    pub(crate) format: &'static str,
    #[serde(skip)]
    pub(crate) bytes: Vec<u8>,
    /// What an SVG was made from, for a format that needs it in pixels.
    #[serde(skip)]
    pub(crate) drawing: Option<Drawing>,
    /// In pixels, at 96 to the inch.
    pub(crate) width: f64,
    pub(crate) height: f64,
    /// A unique file name, without its extension. It is set when the figures are numbered.
    pub(crate) name: String,
}

impl Figure {
    pub(crate) fn new(
        title: &str,
        format: &'static str,
        bytes: Vec<u8>,
        (width, height): (f64, f64),
    ) -> Figure {
        let (caption, name) = (printable(title), String::new());
        Figure {
            caption,
            format,
            bytes,
            drawing: None,
            width,
            height,
            name,
        }
    }

    pub(crate) fn drawn(title: &str, drawing: &Drawing) -> Figure {
        Figure {
            drawing: Some(drawing.clone()),
            ..Figure::new(title, "svg", drawing.svg().into_bytes(), drawing.size())
        }
    }

    /// Makes it a cover's logo, which has no number and is at most 3 cm high and 12 cm wide.
    pub(crate) fn into_logo(self) -> Figure {
        let scale = (3.0 / self.height).min(12.0 / self.width) * PIXELS_IN_A_CM;
        Figure {
            name: format!("figure-logo-{:08x}", crc32fast::hash(&self.bytes)),
            width: self.width * scale,
            height: self.height * scale,
            ..self
        }
    }

    /// Its path, for the formats that keep their figures in separate files.
    pub(crate) fn path(&self) -> String {
        format!("{}/{}.{}", Figure::FOLDER, self.name, self.format)
    }

    pub(crate) const FOLDER: &str = "figures";

    /// A figure takes at most this share of a page. A taller one often moves to the next page and
    /// leaves its own nearly empty.
    pub(crate) const MOST_OF_A_PAGE: f64 = 0.68;

    pub(crate) fn shrink_to_fit(&mut self, layout: &Layout) {
        let [top, right, bottom, left] = layout.margins;
        let across = (A4_CM.0 - left - right) * PIXELS_IN_A_CM / self.width;
        let down = (A4_CM.1 - top - bottom) * Figure::MOST_OF_A_PAGE * PIXELS_IN_A_CM / self.height;
        let scale = across.min(down).min(1.0);
        [self.width, self.height] =
            [self.width, self.height].map(|it| (it * scale).floor().max(1.0));
    }
}

/// A whole trace, for a format in which the reader can step through it.
#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Player {
    pub(crate) title: String,
    /// The labels of the back, forward, play and pause buttons, and of the slider.
    pub(crate) labels: [&'static str; 5],
    /// Captions, and pictures as SVG.
    pub(crate) frames: Vec<(String, String)>,
}

impl Player {
    pub(crate) fn new(title: &str, frames: Vec<(String, String)>, lang: Lang) -> Player {
        Player {
            title: printable(title),
            labels: [
                lang.pick("Back", "上一步"),
                lang.pick("Next", "下一步"),
                lang.pick("Play", "播放"),
                lang.pick("Pause", "暂停"),
                lang.pick("Step", "步骤"),
            ],
            frames,
        }
    }
}
