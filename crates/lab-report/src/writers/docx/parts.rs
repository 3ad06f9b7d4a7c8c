//! Adds what our paragraphs need to a package, which is either ours or a school's template.

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::text;
use lab_office::Package;
use lab_office::word::{self, Styles, Typesetting};
use lab_office::xml::{self, Edits};
use minijinja::context;
use rayon::prelude::*;

use super::Markup;
use crate::document::{Figure, Turn};
use crate::writers::fonts::{self, has_chinese};
use crate::writers::raster::Rasteriser;

const NAMESPACE: &str = r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main""#;

/// The XML of a part such as `styles`, with these `elements`.
pub(crate) fn new_part(role: &str, elements: &str) -> String {
    format!("<w:{role} {NAMESPACE}>{elements}</w:{role}>")
}

/// Adds a part that the document refers to by `id`, and returns its name.
pub(crate) fn add_part(
    package: &mut Package,
    id: &str,
    role: &str,
    xml: String,
) -> Result<String, Failure> {
    let kind = format!("application/vnd.openxmlformats-officedocument.wordprocessingml.{role}+xml");
    package.add_linked(
        &package.main_part()?,
        (id, role),
        (&format!("{id}.xml"), &kind),
        xml,
    )
}

/// Adds the styles, lists and pictures, numbers the pages, and returns the file.
pub(crate) fn finish(mut package: Package, markup: &Markup) -> Result<Vec<u8>, Failure> {
    let main = package.main_part()?;
    let styles = extend(
        &mut package,
        "styles",
        &markup.render("styles.xml", context! {}),
        &[],
    )?;
    // The definitions of all lists must come before the first use of one.
    let lists = markup.render("numbering.xml", context! {});
    extend(
        &mut package,
        "numbering",
        &lists,
        &["num", "numIdMacAtCleanup"],
    )?;

    let (chinese_line_height, code_width) = fonts::proportions();
    let typesetting = Typesetting {
        styles: &Styles::read(package.text(&styles)?)?,
        chinese_line_height,
        code_width,
        chapter_style: &markup.style("Heading1"),
    };
    let text = &word::without_blank_end(package.text(&main)?)?;
    let is_used = |it: &&Figure| text.contains(&it.name);
    let figures = markup.document.figures().filter(is_used).collect_vec();
    let (text, pictures) = rayon::join(|| word::paginate(text, typesetting), || pictures(&figures));
    package.set(&main, text?);
    for (Figure { name, .. }, (format, bytes)) in figures.iter().zip(pictures?) {
        let (path, kind) = (format!("media/{name}.{format}"), format!("image/{format}"));
        package.add_linked(&main, (name, "image"), (&path, &kind), bytes)?;
    }
    Ok(package.to_bytes())
}

/// Adds `elements` to the part with this `role`, in front of any element that is named in `later`.
/// Returns the name of the part, which is made if there is none.
fn extend(
    package: &mut Package,
    role: &str,
    elements: &str,
    later: &[&str],
) -> Result<String, Failure> {
    let Some(name) = package.linked(&package.main_part()?, role)?.pop() else {
        return add_part(package, role, role, new_part(role, elements));
    };
    let (old, mut edits) = (word::parse(package.text(&name)?)?, Edits::default());
    match old
        .root_element()
        .children()
        .find(|it| later.contains(&xml::name(*it)))
    {
        Some(next) => edits.insert(next.range().start, elements),
        None => edits.append(old.root_element(), elements),
    }
    let new = edits.apply(old.input_text());
    package.set(&name, new);
    Ok(name)
}

/// The format and the file of each figure.
fn pictures(figures: &[&Figure]) -> Result<Vec<(&'static str, Vec<u8>)>, Failure> {
    let needs_chinese =
        |it: &&Figure| it.drawing.is_some() && has_chinese(&String::from_utf8_lossy(&it.bytes));
    let rasteriser = Rasteriser::new(figures.iter().any(needs_chinese))?;
    let picture = |figure: &&Figure| {
        let Some(drawing) = &figure.drawing else {
            return Ok((figure.format, Turn::without_note(&figure.bytes)));
        };
        let (png, caption) = (rasteriser.png(drawing, figure.width), &figure.caption);
        let failure = || Failure::from(text!("cannot draw “{caption}”", "无法绘制“{caption}”"));
        Ok(("png", png.ok_or_else(failure)?))
    };
    figures.par_iter().map(picture).collect()
}
