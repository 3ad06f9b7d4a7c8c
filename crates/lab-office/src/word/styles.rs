//! Works out how a paragraph or a run looks, from its styles and its own properties.

use std::collections::HashMap;
use std::iter::successors;

use lab_course::Failure;

use super::{is_on, parse, points, property, value};
use crate::xml::{self, Node};

/// A longer chain of styles must be a loop.
const MOST_BASES: usize = 20;

/// The properties that we need to know. Lengths are in points.
#[derive(Debug, Clone, Copy, Default)]
pub struct Format {
    /// The size of the type.
    pub size: f64,
    /// Whether the type is bold.
    pub is_bold: bool,
    /// Whether the Chinese font is 黑体, which headings use in place of bold type.
    pub is_heiti: bool,
    /// Whether the paragraph is centred.
    pub is_centred: bool,
    /// A heading's level, from 0.
    pub outline_level: Option<u8>,
    /// Whether it stays on the page of the next paragraph.
    pub keeps_with_next: bool,
    /// Whether it starts a new page.
    pub starts_page: bool,
    /// The list that numbers it, or 0.
    pub(super) list: u32,
    pub(super) list_level: usize,
    pub(super) is_monospaced: bool,
    pub(super) ignores_grid: bool,
    pub(super) before: f64,
    pub(super) after: f64,
    pub(super) spacing: Spacing,
    pub(super) indent: f64,
    pub(super) first_line_indent: f64,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) enum Spacing {
    #[default]
    Single,
    Lines(f64),
    AtLeast(f64),
    Exactly(f64),
}

/// The styles of a document.
#[derive(Debug)]
pub struct Styles {
    /// By id, each with its name in lower case.
    all: HashMap<String, (String, Format)>,
    /// The id of the style for paragraphs that name none.
    pub normal: String,
    defaults: Format,
}

impl Styles {
    /// Reads the part that holds the styles.
    pub fn read(part: &str) -> Result<Styles, Failure> {
        let tree = parse(part)?;
        let mut defaults = Format {
            size: 10.0,
            ..Format::default()
        };
        let lists = xml::children(tree.root_element(), "docDefaults").flat_map(|it| it.children());
        lists.for_each(|list| defaults.apply(list));
        let nodes: HashMap<&str, Node> = xml::children(tree.root_element(), "style")
            .filter_map(|style| Some((xml::attribute(style, "styleId")?, style)))
            .collect();
        let (mut all, mut normal) = (HashMap::new(), String::new());
        for (&id, &style) in &nodes {
            let is_for_paragraphs = xml::attribute(style, "type") == Some("paragraph");
            let base = |it: &Node| nodes.get(value(xml::child(*it, "basedOn")?)?).copied();
            let chain: Vec<Node> = successors(Some(style), base).take(MOST_BASES).collect();
            let mut format = if is_for_paragraphs {
                defaults
            } else {
                Format::default()
            };
            chain.into_iter().rev().for_each(|it| format.apply(it));
            let name = xml::child(style, "name")
                .and_then(value)
                .unwrap_or(id)
                .to_lowercase();
            if is_for_paragraphs && name == "normal" {
                normal = id.to_owned();
            }
            all.insert(id.to_owned(), (name, format));
        }
        Ok(Styles {
            all,
            normal,
            defaults,
        })
    }

    /// The id of the style with this `name`, such as `heading 1`. Ids differ between documents.
    pub fn id_of(&self, name: &str) -> Option<&str> {
        let named = self.all.iter().filter(|(_, (own, _))| own == name);
        named.map(|(id, _)| id.as_str()).min()
    }

    /// The name of the style of `paragraph`, in lower case.
    pub fn name_for(&self, paragraph: Node) -> &str {
        self.all
            .get(self.id_for(paragraph))
            .map_or("", |(name, _)| name)
    }

    /// The id of the style of `paragraph`.
    pub fn id_for<'a>(&'a self, paragraph: Node<'a>) -> &'a str {
        property(paragraph, "pStyle")
            .and_then(value)
            .unwrap_or(&self.normal)
    }

    /// How the style with this `id` looks.
    pub fn format(&self, id: &str) -> Format {
        self.all
            .get(id)
            .map_or(self.defaults, |&(_, format)| format)
    }

    /// How `paragraph` looks, apart from what its runs change.
    pub fn of_paragraph(&self, paragraph: Node) -> Format {
        let mut format = self.format(self.id_for(paragraph));
        format.apply(paragraph);
        format
    }

    /// How `run` looks in a paragraph of this `format`.
    pub fn of_run(&self, mut format: Format, run: Node) -> Format {
        if let Some((_, own)) = property(run, "rStyle").and_then(|it| self.all.get(value(it)?)) {
            format.is_bold |= own.is_bold;
            format.is_monospaced |= own.is_monospaced;
            format.size = if own.size > 0.0 {
                own.size
            } else {
                format.size
            };
        }
        format.apply(run);
        format
    }
}

impl Format {
    /// Takes the properties of a style, a paragraph or a run.
    fn apply(&mut self, owner: Node) {
        for list in owner.children().take(20) {
            match xml::name(list) {
                "pPr" => list.children().for_each(|it| self.set_for_paragraph(it)),
                "rPr" => list.children().for_each(|it| self.set_for_run(it)),
                _ => {}
            }
        }
    }

    fn set_for_run(&mut self, item: Node) {
        match xml::name(item) {
            "sz" => self.size = points(item, "val").map_or(self.size, |it| it * 10.0),
            "b" => self.is_bold = is_on(item),
            "rFonts" => {
                if let Some(font) = xml::attribute(item, "eastAsia") {
                    self.is_heiti = font.contains("黑体") || font.contains("SimHei");
                }
                if let Some(font) = xml::attribute(item, "ascii") {
                    let signs = ["Consolas", "Courier", "Mono", "Menlo", "Code"];
                    self.is_monospaced = signs.iter().any(|it| font.contains(it));
                }
            }
            _ => {}
        }
    }

    fn set_for_paragraph(&mut self, item: Node) {
        let number = |name| xml::child(item, name).and_then(value)?.parse::<u32>().ok();
        match xml::name(item) {
            "jc" => self.is_centred = value(item) == Some("center"),
            "keepNext" => self.keeps_with_next = is_on(item),
            "pageBreakBefore" => self.starts_page = is_on(item),
            "snapToGrid" => self.ignores_grid = !is_on(item),
            // Level 9 means ordinary text.
            "outlineLvl" => {
                self.outline_level = value(item)
                    .and_then(|it| it.parse().ok())
                    .filter(|&it| it < 9);
            }
            "numPr" => {
                self.list = number("numId").unwrap_or(self.list);
                self.list_level = number("ilvl").map_or(self.list_level, |it| it.min(8) as usize);
            }
            "ind" => {
                self.indent = points(item, "left").unwrap_or(self.indent);
                let first = points(item, "hanging")
                    .map(|it| -it)
                    .or(points(item, "firstLine"));
                self.first_line_indent = first.unwrap_or(self.first_line_indent);
            }
            "spacing" => {
                self.before = points(item, "before").unwrap_or(self.before);
                self.after = points(item, "after").unwrap_or(self.after);
                if let Some(line) = points(item, "line") {
                    self.spacing = match xml::attribute(item, "lineRule") {
                        Some("exact") => Spacing::Exactly(line),
                        Some("atLeast") => Spacing::AtLeast(line),
                        // Here the unit is 1/240 of a line.
                        _ => Spacing::Lines(line / 12.0),
                    };
                }
            }
            _ => {}
        }
    }
}
