//! The HTML writer. The layout is in `templates/`.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};

use super::fonts::Stacks;
use crate::document::{Document, Figure};

const PAGE: &str = include_str!("../../templates/report.html");
const STYLE: &str = include_str!("../../templates/report.css");
const SCRIPT: &str = concat!(
    include_str!("../../templates/player.js"),
    include_str!("../../templates/contents.js")
);

pub(super) fn write(document: &Document) -> String {
    let [style, script] = [STYLE, SCRIPT].map(|text| Value::from_safe_string(text.to_owned()));
    let images: BTreeMap<_, _> = document.figures().map(|it| (&it.name, image(it))).collect();
    let fonts = Stacks::of(&document.layout);
    let values = context! { document => Serde(document), fonts => Serde(fonts), images => Serde(images), style, script };
    // A name that ends in `.html` turns on escaping for every value.
    let page = Environment::new().render_named_str("report.html", PAGE, values);
    page.expect("the template fits the document model") + "\n"
}

/// The figure as HTML. Everything in it is already escaped.
fn image(Figure { format, bytes, .. }: &Figure) -> String {
    match *format {
        "svg" => String::from_utf8_lossy(bytes).into_owned(),
        _ => format!(
            r#"<img alt="" src="data:image/{format};base64,{}">"#,
            BASE64_STANDARD.encode(bytes)
        ),
    }
}
