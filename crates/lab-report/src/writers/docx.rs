//! The Word writer. A DOCX is a zip of XML files, which are in `templates/docx/`.

use std::io::{Cursor, Write};

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::{Text, text};
use minijinja::value::Serde;
use minijinja::{Environment, context};
use rayon::prelude::*;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::fonts::has_chinese;
use super::raster::Rasteriser;
use crate::document::{Document, Figure};

/// Only the program that lays the pages out can number them.
pub(super) const NOTE: Text = Text::new(
    "When Word asks whether to update the fields, say yes: that puts the page numbers in the contents. Ctrl+A and F9 does the same.",
    "打开 docx 时，若 Word 询问是否更新域，请选“是”，目录中即显示页码；也可按 Ctrl+A 再按 F9。",
);

/// Each by its path in the zip.
const TEMPLATES: [(&str, &str); 7] = [
    (
        "[Content_Types].xml",
        include_str!("../../templates/docx/types.xml"),
    ),
    (
        "_rels/.rels",
        include_str!("../../templates/docx/package-links.xml"),
    ),
    (
        "word/_rels/document.xml.rels",
        include_str!("../../templates/docx/document-links.xml"),
    ),
    (
        "word/document.xml",
        include_str!("../../templates/docx/document.xml"),
    ),
    (
        "word/styles.xml",
        include_str!("../../templates/docx/styles.xml"),
    ),
    (
        "word/settings.xml",
        include_str!("../../templates/docx/settings.xml"),
    ),
    (
        "word/footer.xml",
        include_str!("../../templates/docx/footer.xml"),
    ),
];

pub(super) fn write(document: &Document) -> Result<Vec<u8>, Failure> {
    let figures = document.figures().collect_vec();
    let is_ours = |figure: &Figure| figure.drawing.is_some();
    let needs_chinese =
        |figure: &&Figure| is_ours(figure) && has_chinese(&String::from_utf8_lossy(&figure.bytes));
    let rasteriser = Rasteriser::new(figures.iter().any(needs_chinese))?;
    let ending = |figure: &Figure| {
        if is_ours(figure) {
            "png"
        } else {
            figure.format
        }
    };
    let files = figures
        .iter()
        .map(|it| (&it.name, format!("media/{}.{}", it.name, ending(it))))
        .collect_vec();

    let picture = |Figure {
                       drawing,
                       width,
                       bytes,
                       caption,
                       ..
                   }: &&Figure| match drawing {
        Some(drawing) => (rasteriser.png(drawing, *width))
            .ok_or_else(|| Failure::from(text!("cannot draw “{caption}”", "无法绘制“{caption}”"))),
        None => Ok(bytes.clone()),
    };
    let (texts, pictures) = rayon::join(
        || TEMPLATES.map(|(_, template)| fill_in(template, document, &files)),
        || {
            figures
                .par_iter()
                .map(picture)
                .collect::<Result<Vec<_>, _>>()
        },
    );
    let pictures = pictures?;

    let pack = || {
        let (mut zip, options) = (
            ZipWriter::new(Cursor::new(Vec::new())),
            SimpleFileOptions::default(),
        );
        for ((path, _), text) in TEMPLATES.iter().zip(texts) {
            zip.start_file(path, options)?;
            zip.write_all(text.as_bytes())?;
        }
        for ((_, path), bytes) in files.iter().zip(pictures) {
            zip.start_file(
                format!("word/{path}"),
                options.compression_method(CompressionMethod::Stored),
            )?;
            zip.write_all(&bytes)?;
        }
        zip.finish()
    };
    Ok(pack().expect("memory takes all").into_inner())
}

fn fill_in(template: &str, document: &Document, pictures: &[(&String, String)]) -> String {
    let mut environment = Environment::new();
    environment.add_filter("twips", |cm: f64| (cm * 1440.0 / 2.54).round() as i64);
    environment.add_filter("whole", |number: f64| number.round() as i64);
    // Word wants a number for each bookmark and picture, and a short name with no hyphen.
    environment.add_filter("number", |name: &str| crc32fast::hash(name.as_bytes()) >> 1);
    let values = context! { document => Serde(document), pictures => Serde(pictures) };
    // A name that ends in `.xml` turns on escaping for every value.
    let text = environment.render_named_str("part.xml", template, values);
    text.expect("the template fits the document model")
}
