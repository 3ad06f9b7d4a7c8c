//! Turns the document model into Word's paragraphs and tables.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use lab_course::Layout;
use lab_office::word::Styles;
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};

use super::captions::Captions;
use super::elements::{bookmark, id_for, run};
use super::{Entry, contents};
use crate::document::{Block, Document, Figure, Section, Turn};

macro_rules! templates {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../templates/docx/", $name)))),*]
    };
}

/// A name that ends in `.xml` turns on escaping for every value.
const TEMPLATES: [(&str, &str); 9] = templates![
    "base-styles.xml",
    "blocks.xml",
    "document.xml",
    "footer.xml",
    "header.xml",
    "numbering.xml",
    "picture.xml",
    "settings.xml",
    "styles.xml"
];

const POINTS_IN_A_PIXEL: f64 = 0.75;
const PICTURE_UNITS_IN_A_POINT: f64 = 12700.0;

/// How our styles fit in with those that the file has already.
#[derive(Debug, Clone)]
pub(crate) struct Look {
    /// What the ids of our styles start with. Empty in our own layout.
    pub(crate) prefix: String,
    /// The id of the style that ours are based on.
    pub(crate) normal: String,
    /// The id of the style for ordinary paragraphs.
    pub(crate) body_style: String,
    /// The style that running text is based on, and the XML of what it changes.
    pub(crate) text_base: String,
    pub(crate) text_properties: String,
    pub(crate) caption_base: Option<String>,
    pub(crate) font_size: f64,
    /// The first of the two ids for our lists of heading numbers.
    pub(crate) list: u32,
}

impl Look {
    pub(super) fn ours(layout: &Layout) -> Look {
        Look {
            prefix: String::new(),
            normal: "Normal".to_owned(),
            body_style: "BodyText".to_owned(),
            text_base: "Normal".to_owned(),
            text_properties: String::new(),
            caption_base: None,
            font_size: layout.font_size,
            list: 1,
        }
    }
}

/// Writes the XML of one document. Captions are counted, so write its pieces in their order.
pub(crate) struct Markup<'a> {
    pub(crate) document: &'a Document,
    /// The width and the height between the margins, in points.
    pub(super) area: [f64; 2],
    look: Look,
    environment: Environment<'static>,
    captions: Arc<Mutex<Captions>>,
}

impl<'a> Markup<'a> {
    pub(crate) fn new(document: &'a Document, look: Look, area: [f64; 2]) -> Markup<'a> {
        let mut captions = Captions::default();
        captions.by_chapter = look.prefix.is_empty();
        let captions = Arc::new(Mutex::new(captions));
        let mut environment = Environment::new();
        for (name, source) in TEMPLATES {
            (environment.add_template(name, source)).expect("our templates are valid");
        }
        environment.add_filter("twips", |cm: f64| (cm * 1440.0 / 2.54).round() as i64);
        environment.add_filter("whole", |number: f64| number.round() as i64);
        let shared = Arc::clone(&captions);
        environment.add_filter("caption", move |text: &str| {
            Value::from_safe_string(shared.lock().expect("no holder panics").runs(text))
        });
        let Document {
            language,
            title,
            header,
            layout,
            cover,
            contents_title,
            ..
        } = document;
        let outline = context! { language => *language, title, header, contents_title, layout => Serde(layout), cover => Serde(cover) };
        let Look {
            prefix,
            normal,
            body_style,
            text_base,
            text_properties,
            caption_base,
            font_size,
            list,
        } = look.clone();
        for (name, value) in [
            ("document", outline),
            ("prefix", prefix.into()),
            ("normal", normal.into()),
            ("body_style", body_style.into()),
            ("text_base", text_base.into()),
            ("text_properties", text_properties.into()),
            ("caption_base", caption_base.into()),
            ("font_size", font_size.into()),
            ("list", list.into()),
            ("width", twips(area[0]).into()),
        ] {
            environment.add_global(name, value);
        }
        Markup {
            document,
            area,
            look,
            environment,
            captions,
        }
    }

    /// Fills in one of the files in `templates/docx/`.
    pub(crate) fn render(&self, name: &str, values: Value) -> String {
        let template = self.environment.get_template(name);
        (template.and_then(|it| it.render(values))).expect("the template fits the document model")
    }

    /// The id of one of our styles.
    pub(crate) fn style(&self, name: &str) -> String {
        format!("{}{name}", self.look.prefix)
    }

    /// Writes `blocks` for a column of this `width` in points.
    pub(crate) fn blocks(&self, blocks: &[Block], width: f64) -> String {
        let figures = Block::flatten(blocks)
            .into_iter()
            .filter_map(Block::as_figure);
        let pictures: BTreeMap<_, _> = figures
            .map(|it| (&it.name, self.picture(it, width)))
            .collect();
        let values = context! { all => Serde(blocks), lead_ins => Block::lead_ins(blocks), pictures => Serde(pictures), width => twips(width) };
        self.render("blocks.xml", values)
    }

    /// The run that shows `figure`, at most `width` points wide.
    pub(super) fn picture(&self, figure: &Figure, width: f64) -> String {
        let most_height = self.area[1] * Figure::MOST_OF_A_PAGE;
        let scale = POINTS_IN_A_PIXEL
            .min(width / figure.width)
            .min(most_height / figure.height);
        let [width, height] =
            [figure.width, figure.height].map(|it| (it * scale * PICTURE_UNITS_IN_A_POINT) as i64);
        let (name, description, turn) = (
            &figure.name,
            &figure.caption,
            Serde(Turn::of(&figure.bytes)),
        );
        self.render(
            "picture.xml",
            context! { id => id_for(name), name, description, turn, width, height },
        )
    }

    /// The sections before the contents, and the contents. Empty if the report has no contents.
    pub(crate) fn front(&self, styles: &Styles) -> String {
        let Some(title) = &self.document.contents_title else {
            return String::new();
        };
        self.unlisted_sections()
            + &self.unlisted_heading(title)
            + &contents(&self.entries(), 2, styles, self)
    }

    /// The sections that come before the contents.
    pub(crate) fn unlisted_sections(&self) -> String {
        let mut xml = String::new();
        for section in &self.document.front {
            xml += &self.unlisted_heading(&section.title);
            xml += &self.blocks(&section.blocks, self.area[0]);
            xml.extend(section.sections.iter().map(|it| self.section(it, 1)));
        }
        xml
    }

    fn unlisted_heading(&self, title: &str) -> String {
        let style = self.style("TOCHeading");
        format!(
            r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{}</w:p>"#,
            run(title, "")
        )
    }

    /// The entries for the chapters and their sections.
    pub(crate) fn entries(&self) -> Vec<Entry> {
        let entry = |level, section: &Section| Entry {
            level,
            text: section.heading(),
            bookmark: id_for(&section.id),
        };
        let mut all = Vec::new();
        for chapter in &self.document.chapters {
            all.push(entry(0, chapter));
            all.extend(chapter.sections.iter().map(|it| entry(1, it)));
        }
        all
    }

    /// All the chapters, under our own headings.
    pub(crate) fn chapters(&self) -> String {
        self.document
            .chapters
            .iter()
            .map(|it| self.section(it, 0))
            .collect()
    }

    /// Writes a chapter, which has level 0, or one of its sections.
    pub(crate) fn section(&self, section: &Section, level: usize) -> String {
        let style = self.style(&format!("Heading{}", level + 1));
        // The style numbers all other headings. List 0 means no number.
        let list = match section.number.chars().next() {
            None => Some(0),
            Some('A') => Some(self.look.list + 1),
            Some(_) => None,
        };
        let number = list
            .map(|it| format!(r#"<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{it}"/></w:numPr>"#));
        let properties = format!(
            r#"<w:pPr><w:pStyle w:val="{style}"/>{}</w:pPr>"#,
            number.unwrap_or_default()
        );
        let [start, end] = bookmark(id_for(&section.id));
        let restart = match level {
            0 => self.captions.lock().expect("no holder panics").restart(),
            _ => String::new(),
        };
        let mut xml = format!(
            "<w:p>{properties}{start}{}{end}{restart}</w:p>",
            run(&section.title, "")
        );
        xml += &self.blocks(&section.blocks, self.area[0]);
        xml.extend(
            section
                .sections
                .iter()
                .map(|it| self.section(it, level + 1)),
        );
        xml
    }
}

fn twips(points: f64) -> i64 {
    (points * 20.0).round() as i64
}
