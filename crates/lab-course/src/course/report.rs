//! `[report]`, `[cover]` and `[headings]`: a school's rules for the lab report.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_kit::{Lang, text};
use serde::Serialize;
use toml::Value;

use super::file::{entries, unknown};
use super::syntax::Setting;
use crate::{Failure, Part};

/// The cover's fields that have a label in each language, with their usual values.
const FIELDS: [[&str; 4]; 7] = [
    ["school", "School", "学校", ""],
    ["department", "Department", "院系", ""],
    ["class", "Class", "班级", ""],
    ["name", "Name", "姓名", "{name}"],
    ["id", "Student number", "学号", "{id}"],
    ["supervisor", "Supervisor", "指导教师", ""],
    ["date", "Date", "完成日期", "{date}"],
];

const KEYS: &str = "template, logo, header, cover_title, sections, margins_cm, body_font, \
                    latin_font, heading_font, code_font, font_size, line_spacing";

/// What a report contains, and how it looks.
#[derive(Debug, Clone, PartialEq)]
pub struct ReportRules {
    /// The school's Word file, inside which the Word report is written.
    pub template: Option<PathBuf>,
    /// A picture for the cover.
    pub logo: Option<PathBuf>,
    /// The text at the top of each page, if not the title. If it is empty, there is none.
    pub header: Option<String>,
    /// The title on the cover, if not the usual one.
    pub cover_title: Option<String>,
    /// Each field's key and value. A value may hold `{name}`, `{id}`, `{date}` and `{title}`.
    pub cover: Vec<(String, String)>,
    /// The report's parts, in order.
    pub parts: Vec<Part>,
    /// The headings that replace the usual ones, by the parts' keys.
    pub headings: Vec<(String, String)>,
    /// The page and the fonts.
    pub layout: Layout,
}

/// The look of an A4 page.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Layout {
    /// In centimetres: top, right, bottom and left.
    pub margins: [f64; 4],
    /// For Chinese text.
    pub body_font: String,
    /// For other text.
    pub latin_font: String,
    /// For Chinese headings.
    pub heading_font: String,
    /// For source code and output.
    pub code_font: String,
    /// The size of the body text, in points.
    pub font_size: f64,
    /// As a multiple of single spacing.
    pub line_spacing: f64,
}

impl Default for ReportRules {
    fn default() -> ReportRules {
        let field = |[key, .., value]: [&str; 4]| (key.to_owned(), value.to_owned());
        ReportRules {
            template: None,
            logo: None,
            header: None,
            cover_title: None,
            cover: FIELDS.map(field).into(),
            parts: Part::USUAL.into(),
            headings: Vec::new(),
            layout: Layout {
                margins: [2.5; 4],
                body_font: "宋体".to_owned(),
                latin_font: "Times New Roman".to_owned(),
                heading_font: "黑体".to_owned(),
                code_font: "Consolas".to_owned(),
                font_size: 12.0,
                line_spacing: 1.5,
            },
        }
    }
}

impl ReportRules {
    /// The heading of `part`.
    pub fn heading<'a>(&'a self, part: &'a Part, lang: Lang) -> &'a str {
        let own = self.headings.iter().find(|(key, _)| key == part.key());
        own.map_or(part.heading(lang), |(_, heading)| heading)
    }

    /// The cover's label for `key`. For a school's own field, the label is the key itself.
    pub fn label(key: &str, lang: Lang) -> &str {
        let known = FIELDS.iter().find(|field| field[0] == key);
        known.map_or(key, |[_, en, zh, _]| lang.pick(en, zh))
    }

    /// Where a student's folder has the course's template, which `start` converts if it is a `.doc`.
    pub const HANDED_OUT_TEMPLATE: &str = "template.docx";

    /// Where a student's folder has the course's logo.
    pub fn handed_out_logo(logo: &Path) -> String {
        format!(
            "logo.{}",
            logo.extension().unwrap_or("png".as_ref()).display()
        )
    }

    /// The rules that are among the `settings` of a file in `folder`.
    pub(super) fn read(settings: &[Setting], folder: &Path) -> Result<ReportRules, Failure> {
        let table = |key| settings.iter().find(|it| it.key == key).copied();
        let mut rules = ReportRules::default();
        if let Some(cover) = table("cover") {
            entries(cover)?.into_iter().try_for_each(check_field)?;
            rules.cover = texts(cover)?;
        }
        if let Some(headings) = table("headings") {
            rules.headings = texts(headings)?;
        }
        for entry in table("report").map_or(Ok(Vec::new()), entries)? {
            let layout = &mut rules.layout;
            match entry.key {
                "template" => rules.template = file(entry, folder)?,
                "logo" => rules.logo = file(entry, folder)?,
                "header" => rules.header = Some(entry.string()?),
                "cover_title" => rules.cover_title = Some(entry.string()?),
                "sections" => rules.parts = parts(entry, &rules.headings)?,
                "margins_cm" => layout.margins = margins(entry)?,
                "body_font" => layout.body_font = font(entry)?,
                "latin_font" => layout.latin_font = font(entry)?,
                "heading_font" => layout.heading_font = font(entry)?,
                "code_font" => layout.code_font = font(entry)?,
                "font_size" => layout.font_size = font_size(entry)?,
                "line_spacing" => layout.line_spacing = entry.number(1.0, 3.0)?,
                _ => return Err(unknown(entry, KEYS)),
            }
        }
        for entry in table("headings").map_or(Ok(Vec::new()), entries)? {
            let is_listed = rules.parts.iter().any(|part| part.key() == entry.key);
            if !is_listed && Part::from_key(entry.key).is_none() {
                return Err(entry.fault(text!(
                    "no section has this name; for one of your own, add it to `sections` in [report]",
                    "没有这个名称的章节；若是自定的章节，请把它加入 [report] 的 sections 中",
                )));
            }
        }
        Ok(rules)
    }

    /// The `[cover]` table, as TOML.
    pub(super) fn cover_table(&self) -> String {
        table("cover", &self.cover)
    }

    /// The other two tables for a student's folder, or nothing if they are as usual.
    pub(super) fn other_tables(&self) -> String {
        let cover = self.cover.clone();
        if *self
            == (ReportRules {
                cover,
                ..ReportRules::default()
            })
        {
            return String::new();
        }
        let layout = &self.layout;
        let mut settings: Vec<(&str, Value)> = vec![
            (
                "sections",
                self.parts.iter().map(Part::key).collect_vec().into(),
            ),
            ("margins_cm", layout.margins.to_vec().into()),
            ("body_font", layout.body_font.as_str().into()),
            ("latin_font", layout.latin_font.as_str().into()),
            ("heading_font", layout.heading_font.as_str().into()),
            ("code_font", layout.code_font.as_str().into()),
            ("font_size", layout.font_size.into()),
            ("line_spacing", layout.line_spacing.into()),
        ];
        let template = self
            .template
            .as_ref()
            .map(|_| ReportRules::HANDED_OUT_TEMPLATE.to_owned());
        let optional = [
            ("cover_title", self.cover_title.clone()),
            ("header", self.header.clone()),
            (
                "logo",
                self.logo.as_deref().map(ReportRules::handed_out_logo),
            ),
            ("template", template),
        ];
        settings.extend(
            optional
                .into_iter()
                .filter_map(|(key, value)| Some((key, value?.into()))),
        );
        let (report, headings) = (
            table("report", &settings),
            table("headings", &self.headings),
        );
        format!("\n{report}\n{headings}")
    }
}

fn table(name: &str, settings: &[(impl AsRef<str>, impl Into<Value> + Clone)]) -> String {
    let mut text = format!("[{name}]\n");
    for (key, value) in settings {
        let mut one = toml::Table::new();
        one.insert(key.as_ref().to_owned(), value.clone().into());
        text += &one.to_string();
    }
    text
}

fn texts(table: Setting) -> Result<Vec<(String, String)>, Failure> {
    let pair = |entry: Setting| Ok((entry.key.to_owned(), entry.string()?.trim().to_owned()));
    entries(table)?.into_iter().map(pair).collect()
}

/// A typing mistake in a key or a placeholder would otherwise be printed on the cover.
fn check_field(field: Setting) -> Result<(), Failure> {
    let (key, known) = (field.key, FIELDS.map(|[key, ..]| key));
    let value = ["{name}", "{id}", "{date}", "{title}"]
        .iter()
        .fold(field.string()?, |text, it| text.replace(it, ""));
    if key.starts_with(|c: char| c.is_ascii_lowercase()) && !known.contains(&key) {
        let known = known.join(", ");
        Err(field.fault(text!(
            "the cover has no field `{key}`; expected one of: {known}; or a label of your own, \
             starting with a capital letter",
            "封面上没有“{key}”这一项；应为下列之一：{known}；自定的项请用中文或以大写字母开头",
        )))
    } else if value.contains('{') {
        Err(field.fault(text!(
            "braces may contain only name, id, date or title",
            "花括号中只能写 name、id、date 或 title"
        )))
    } else {
        Ok(())
    }
}

fn file(setting: Setting, folder: &Path) -> Result<Option<PathBuf>, Failure> {
    let path = setting.string()?;
    Ok((!path.is_empty()).then(|| folder.join(path)))
}

fn font_size(setting: Setting) -> Result<f64, Failure> {
    let name = setting.string().unwrap_or_default();
    let named = [
        ("小五", 9.0),
        ("五号", 10.5),
        ("小四", 12.0),
        ("四号", 14.0),
    ];
    let size = named.into_iter().find(|(own, _)| *own == name);
    size.map_or_else(|| setting.number(9.0, 16.0), |(_, points)| Ok(points))
}

fn font(setting: Setting) -> Result<String, Failure> {
    let name = setting.string()?.trim().to_owned();
    // The name goes into a style sheet as it is.
    if name.is_empty()
        || !name
            .chars()
            .all(|c| c.is_alphanumeric() || " -_.+()".contains(c))
    {
        return Err(setting.fault(text!("expected the name of one font", "应为一种字体的名称")));
    }
    Ok(name)
}

fn margins(setting: Setting) -> Result<[f64; 4], Failure> {
    let margins: Vec<f64> = setting
        .items()
        .map(|it| it.number(1.0, 5.0))
        .try_collect()?;
    match margins[..] {
        [all] => Ok([all; 4]),
        [top, right, bottom, left] => Ok([top, right, bottom, left]),
        _ => Err(setting.fault(text!(
            "expected one number, or four: [top, right, bottom, left]",
            "应为一个数，或四个数：[上, 右, 下, 左]",
        ))),
    }
}

fn parts(setting: Setting, headings: &[(String, String)]) -> Result<Vec<Part>, Failure> {
    let mut parts: Vec<Part> = Vec::new();
    for item in setting.items() {
        let key = item.string()?;
        let is_own = headings.iter().any(|(own, _)| *own == key);
        let Some(part) = Part::from_key(&key).or(is_own.then(|| Part::Own(key.clone()))) else {
            let known = Part::KNOWN.iter().map(Part::key).join(", ");
            return Err(item.fault(text!(
                "there is no section `{key}`; expected one of: {known}; or give it a heading in [headings]",
                "没有“{key}”这个章节；应为下列之一：{known}；自定的章节须在 [headings] 中写明标题",
            )));
        };
        if parts.contains(&part) {
            return Err(item.fault(text!("`{key}` is listed twice", "“{key}”重复出现")));
        }
        parts.push(part);
    }
    let runs = parts.iter().map(Part::is_in_chapters).dedup();
    let why = if runs.filter(|&is_in_chapters| is_in_chapters).count() != 1 {
        text!(
            "an exercise's sections, `requirements` to `results`, must be listed together, and at \
             least one is needed",
            "各题的小节（requirements 至 results）须排在一起，且至少要有一个",
        )
    } else if parts[1..].contains(&Part::Cover) {
        text!("`cover` must come first", "cover 须排在最前面")
    } else {
        return Ok(parts);
    };
    Err(setting.fault(why))
}
