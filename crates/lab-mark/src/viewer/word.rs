//! A Word document's text, tables and pictures, as HTML. Its page layout is not kept.

use std::collections::HashMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use lab_course::Failure;
use lab_kit::Lang;
use lab_office::Package;
use lab_office::word::{self, Format, Styles};
use lab_office::xml::{self, Node, escape};

/// A small file can repeat one large picture many times. Past this length, pictures are left out.
const MOST_HTML_BYTES: usize = 100 << 20;

/// Word measures pictures in "English metric units".
const UNITS_IN_A_PIXEL: u64 = 9525;

const NO_STYLES: &str =
    r#"<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"/>"#;

pub(super) fn to_html(package: &Package, lang: Lang) -> Result<String, Failure> {
    let main = package.main_part()?;
    let part = |role| {
        let name = package.linked(&main, role)?.pop();
        name.map(|name| package.text(&name)).transpose()
    };
    let tree = word::parse(package.text(&main)?)?;
    let (body, styles) = (word::body(&tree), part("styles")?);
    let styles = Styles::read(styles.unwrap_or(NO_STYLES))?;
    let numbers = part("numbering")?.map(|part| word::automatic_numbers(body, &styles, part));
    let mut writer = Writer {
        package,
        pictures: package.linked_by_id(&main, "image")?.into_iter().collect(),
        numbers: numbers.transpose()?.unwrap_or_default(),
        styles,
        lang,
        html: String::new(),
    };
    writer.children(body, Format::default());
    Ok(writer.html)
}

struct Writer<'a> {
    package: &'a Package,
    /// The name of each picture's part, by its id.
    pictures: HashMap<String, String>,
    numbers: HashMap<usize, String>,
    styles: Styles,
    lang: Lang,
    html: String,
}

impl Writer<'_> {
    /// `format` is that of the paragraph around `node`.
    fn element(&mut self, node: Node, format: Format) {
        match xml::name(node) {
            "p" => self.paragraph(node),
            "r" if self.styles.of_run(format, node).is_bold => self.within("b", "", node, format),
            "t" => self.html += &escape(node.text().unwrap_or_default()),
            "tab" => self.html.push('\t'),
            "br" | "cr" => self.html += "<br>",
            "tbl" => self.within("table", "", node, format),
            "tr" => self.within("tr", "", node, format),
            "tc" => self.cell(node, format),
            "blip" | "imagedata" => self.picture(node),
            "wsp" | "chart" | "relIds" => self.drawing(node, format),
            // Deleted text, and a second version of a drawing for old releases of Word.
            "del" | "moveFrom" | "Fallback" | "pPr" => {}
            _ => self.children(node, format),
        }
    }

    fn children(&mut self, node: Node, format: Format) {
        for child in node.children() {
            self.element(child, format);
        }
    }

    fn within(&mut self, tag: &str, attributes: &str, node: Node, format: Format) {
        self.html += &format!("<{tag}{attributes}>");
        self.children(node, format);
        self.html += &format!("</{tag}>");
    }

    fn paragraph(&mut self, node: Node) {
        let format = self.styles.of_paragraph(node);
        let tag = match format.outline_level {
            Some(level @ ..4) => format!("h{}", level + 2),
            _ => "div".to_owned(),
        };
        let mut attributes = String::new();
        if format.is_centred {
            attributes += " class=centred";
        }
        if let Some(number) = self.numbers.get(&node.range().start) {
            attributes += &format!(r#" data-number="{}""#, escape(number));
        }
        self.within(&tag, &attributes, node, format);
    }

    fn cell(&mut self, node: Node, format: Format) {
        let span = word::property(node, "gridSpan").and_then(word::value);
        let span: u8 = span.and_then(|it| it.parse().ok()).unwrap_or(1);
        let merge = word::property(node, "vMerge");
        let continues = merge.is_some_and(|it| word::value(it) != Some("restart"));
        let class = if continues { " class=continued" } else { "" };
        self.within("td", &format!(" colspan={span}{class}"), node, format);
    }

    fn picture(&mut self, node: Node) {
        let Some(id) = xml::attribute(node, "embed").or(xml::attribute(node, "id")) else {
            return;
        };
        let part = self.pictures.get(id);
        let bytes = part.and_then(|name| self.package.bytes(name));
        match bytes.and_then(|bytes| Some((picture_format(bytes)?, bytes))) {
            Some((format, bytes)) if self.html.len() < MOST_HTML_BYTES => {
                let width = width_of(node).map_or(String::new(), |it| format!(" width={it}"));
                let data = BASE64_STANDARD.encode(bytes);
                self.html += &format!(r#"<img{width} src="data:image/{format};base64,{data}">"#);
            }
            _ => self.gap(self.lang.pick(
                "A picture that only Word or WPS can show. Download the report to see it.",
                "此处的图片只能在 Word 或 WPS 中显示，请下载报告查看。",
            )),
        }
    }

    /// A shape, a chart or a diagram. We cannot draw it, but the reader must know that it is there.
    fn drawing(&mut self, node: Node, format: Format) {
        if xml::descendants(node, "t").next().is_some() {
            self.within("aside", "", node, format);
        } else {
            self.gap(self.lang.pick("drawing", "图形"));
        }
    }

    fn gap(&mut self, note: &str) {
        self.html += &format!("<span class=note>{note}</span>");
    }
}

/// The format, if it is one that browsers show and that cannot hold a script.
fn picture_format(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("png"),
        [0xFF, 0xD8, ..] => Some("jpeg"),
        [b'G', b'I', b'F', ..] => Some("gif"),
        [b'B', b'M', ..] => Some("bmp"),
        _ => None,
    }
}

/// The width that the document gives `picture`, in pixels.
fn width_of(picture: Node) -> Option<u64> {
    let extent = picture.ancestors().find_map(|it| xml::child(it, "extent"));
    let units: u64 = xml::attribute(extent?, "cx")?.parse().ok()?;
    Some(units / UNITS_IN_A_PIXEL)
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROLES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

    fn html_of(body: &str) -> String {
        let link = |id, role, target| {
            format!(r#"<Relationship Id="{id}" Type="{ROLES}/{role}" Target="{target}"/>"#)
        };
        let mut package = Package::default();
        let main = link("1", "officeDocument", "main.xml");
        package.set("_rels/.rels", format!("<all>{main}</all>"));
        let pictures = link("a", "image", "a.gif") + &link("b", "image", "b.png");
        package.set("_rels/main.xml.rels", format!("<all>{pictures}</all>"));
        package.set("a.gif", "GIF");
        package.set("b.png", "<svg onload='run()'/>");
        let start = NO_STYLES.replace("styles", "body").replace("/>", ">");
        package.set("main.xml", format!("{start}{body}</w:body>"));
        to_html(&package, Lang::En).unwrap()
    }

    #[test]
    fn text_stays_text_in_headings_and_tables() {
        let html = html_of(
            r#"<w:p><w:pPr><w:outlineLvl w:val="0"/></w:pPr><w:r><w:t>设计</w:t></w:r></w:p>
            <w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr>
            <w:p><w:r><w:rPr><w:b/></w:rPr><w:t>&lt;script></w:t></w:r>
            <w:del><w:r><w:t>old</w:t></w:r></w:del></w:p></w:tc></w:tr></w:tbl>"#,
        );
        let cell = "<td colspan=2><div><b>&lt;script&gt;</b></div></td>";
        assert_eq!(html, format!("<h2>设计</h2><table><tr>{cell}</tr></table>"));
    }

    #[test]
    fn a_picture_is_shown_or_else_mentioned() {
        let shown = html_of(r#"<inline><extent cx="95250"/><blip embed="a"/></inline>"#);
        assert_eq!(shown, r#"<img width=10 src="data:image/gif;base64,R0lG">"#);
        assert!(html_of(r#"<blip embed="b"/>"#).contains("Download the report"));
    }
}
