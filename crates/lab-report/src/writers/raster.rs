//! Our figures as PNG, which every version of Word and WPS shows.

use std::fs;
use std::sync::Arc;

use lab_kit::cli::Failure;
use lab_kit::text;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{Database, FaceInfo, Source, Weight};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree};

use super::fonts::{self, LATIN_SANS, MONO};
use crate::document::Figure;

/// 240 dots to the inch, which prints sharply.
const SCALE: f32 = 2.5;

pub(super) struct Rasteriser(FontdbResolver);

impl Rasteriser {
    /// It holds just the fonts that it needs, so that it cannot fall back on an odd one. Text
    /// that has no font is dropped in silence, so that is an error here.
    pub(super) fn new(needs_chinese: bool) -> Result<Rasteriser, Failure> {
        let chinese = needs_chinese.then(fonts::chinese).transpose()?;
        let usual = fonts::installed(LATIN_SANS, Weight::NORMAL).map_or_else(fonts::chinese, Ok)?;
        let (bold, mono) = (
            fonts::installed(LATIN_SANS, Weight::BOLD),
            fonts::installed(MONO, Weight::NORMAL),
        );

        let mut chosen = Database::new();
        for face in [Some(usual), chinese, mono, bold].into_iter().flatten() {
            chosen.push_face_info(in_memory(face)?);
        }
        let name = |face: &FaceInfo| {
            face.families
                .first()
                .map(|(name, _)| name.clone())
                .unwrap_or_default()
        };
        chosen.set_sans_serif_family(name(usual));
        chosen.set_monospace_family(name(mono.unwrap_or(usual)));
        Ok(Rasteriser(FontdbResolver::new(|| chosen)))
    }

    pub(super) fn png(&self, figure: &Figure) -> Result<Vec<u8>, Failure> {
        let draw = || {
            let resolvers = Resolvers {
                font: &self.0,
                ..Resolvers::default()
            };
            let tree = Tree::from_data(&figure.bytes, &Options::default(), &resolvers).ok()?;
            let scale = SCALE * figure.width as f32 / tree.size().width();
            let size = tree.size().to_int_size().scale_by(scale)?;
            let mut pixmap = Pixmap::new(size.width(), size.height())?;
            resvg::render(
                &tree,
                Transform::from_scale(scale, scale),
                &mut pixmap.as_mut(),
            );
            pixmap.encode_png().ok()
        };
        let caption = &figure.caption;
        draw().ok_or_else(|| text!("cannot draw “{caption}”", "无法绘制“{caption}”").into())
    }
}

/// Or its file would be read again for each piece of text.
fn in_memory(face: &FaceInfo) -> Result<FaceInfo, Failure> {
    let mut face = face.clone();
    if let Source::File(path) = &face.source {
        let bytes = fs::read(path).map_err(|error| lab_course::disk::cannot_read(path, error))?;
        face.source = Source::Binary(Arc::new(bytes));
    }
    Ok(face)
}
