//! The fonts that a report asks for, and those that this machine has.

use std::iter::once;
use std::sync::LazyLock;

use fontdb::{Database, FaceInfo, Family, Language, Query, Weight};
use itertools::Itertools;
use lab_course::{Failure, Layout};
use lab_kit::text;
use serde::Serialize;

/// Outside Word, most programs know a Chinese font only by its English name. The last pair is a
/// font and its free equivalent.
const OTHER_NAMES: [(&str, &str); 7] = [
    ("宋体", "SimSun"),
    ("黑体", "SimHei"),
    ("楷体", "KaiTi"),
    ("仿宋", "FangSong"),
    ("微软雅黑", "Microsoft YaHei"),
    ("等线", "DengXian"),
    ("Arial", "Liberation Sans"),
];

/// The fallback fonts on Windows, macOS and Linux.
const LATIN_SERIF: &[&str] = &["Times New Roman", "Liberation Serif"];
const CHINESE_SERIF: &[&str] = &[
    "SimSun",
    "Songti SC",
    "Noto Serif CJK SC",
    "Source Han Serif SC",
];
const CHINESE_SANS: &[&str] = &[
    "Microsoft YaHei",
    "SimHei",
    "PingFang SC",
    "Heiti SC",
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "Droid Sans Fallback",
];
pub(super) const LATIN_SANS: &[&str] = &["Arial", "Liberation Sans", "DejaVu Sans"];
pub(super) const MONO: &[&str] = &["Consolas", "Menlo", "DejaVu Sans Mono", "Liberation Mono"];

pub(super) static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut all = Database::new();
    all.load_system_fonts();
    all
});

/// For each use, the font that was asked for and then its fallbacks.
#[derive(Debug, Serialize)]
pub(super) struct Stacks<'a> {
    pub(super) latin: Vec<&'a str>,
    pub(super) body: Vec<&'a str>,
    pub(super) heading: Vec<&'a str>,
    pub(super) code: Vec<&'a str>,
}

impl Stacks<'_> {
    pub(super) fn of(layout: &Layout) -> Stacks<'_> {
        Stacks {
            latin: stack(&layout.latin_font, &[LATIN_SERIF]),
            body: stack(&layout.body_font, &[CHINESE_SERIF, CHINESE_SANS]),
            heading: stack(&layout.heading_font, &[CHINESE_SANS]),
            code: stack(&layout.code_font, &[MONO, CHINESE_SANS]),
        }
    }
}

fn stack<'a>(wanted: &'a str, stand_ins: &[&[&'a str]]) -> Vec<&'a str> {
    let others = OTHER_NAMES.iter().filter(|(name, _)| *name == wanted);
    let names = once(wanted).chain(others.map(|&(_, other)| other));
    names.chain(stand_ins.concat()).unique().collect()
}

/// The first of these `families` that is installed.
pub(super) fn installed(families: &[&str], weight: Weight) -> Option<&'static FaceInfo> {
    let families = families.iter().map(|name| Family::Name(name)).collect_vec();
    let query = Query {
        families: &families,
        weight,
        ..Query::default()
    };
    INSTALLED.face(INSTALLED.query(&query)?)
}

/// A font for Chinese. Without one, text would come out as blanks or boxes, with no warning.
pub(super) fn chinese() -> Result<&'static FaceInfo, Failure> {
    let has_chinese_name = |face: &&FaceInfo| {
        let mut languages = face.families.iter().map(|(_, language)| language);
        languages.any(|it| *it == Language::Chinese_PeoplesRepublicOfChina)
    };
    let known = installed(&[CHINESE_SANS, CHINESE_SERIF].concat(), Weight::NORMAL);
    known.or_else(|| INSTALLED.faces().find(has_chinese_name)).ok_or_else(|| {
        Failure::from(text!(
            "docx and pdf need a Chinese (CJK) font, and none is installed. Install one, such as the package fonts-noto-cjk on Debian and Ubuntu, or use --format html,md",
            "生成 docx 和 pdf 需要中文字体，但本机没有安装。请安装一种（Debian、Ubuntu 上可安装软件包 fonts-noto-cjk），或改用 --format html,md",
        ))
    })
}

pub(super) fn has_chinese(text: &str) -> bool {
    text.contains(|c| matches!(c, '\u{3000}'..='\u{9FFF}'))
}

/// The height of a line of Chinese and the width of a character of code on this machine, each as a
/// multiple of the size of the type. The free fonts that replace those of Windows are larger.
pub(super) fn proportions() -> (f64, f64) {
    let has = |families: &[&str]| installed(families, Weight::NORMAL).is_some();
    (
        if has(&["SimSun", "Songti SC"]) {
            1.3
        } else {
            1.44
        },
        if has(&["Consolas"]) { 0.55 } else { 0.602 },
    )
}
