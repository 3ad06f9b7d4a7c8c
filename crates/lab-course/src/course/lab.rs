//! `lab.toml`, which marks a student's folder: who they are, and their course's rules.

use std::path::Path;

use lab_kit::{Lang, text};
use toml::Value;

use super::CourseSettings;
use super::syntax::Setting;
use crate::{Exercise, Failure, Language, TextFile};

/// The contents of `lab.toml`.
#[derive(Debug, Clone)]
pub struct Lab {
    /// The student's number. Empty until it is filled in.
    pub id: String,
    /// The student's name. Empty until it is filled in.
    pub name: String,
    /// The language of topics that are added later.
    pub language: Language,
    /// The course's rules. The instructor's seed and roster are never included.
    pub course: CourseSettings,
}

impl Lab {
    /// The file's name.
    pub const FILE: &str = "lab.toml";

    /// Reads the file at `path`.
    pub fn load(path: &Path, exercises: &[Exercise], lang: Lang) -> Result<Lab, Failure> {
        let (mut id, mut name, mut language) = (String::new(), String::new(), Language::Rust);
        let course = CourseSettings::load_with(path, exercises, lang, |setting| {
            match setting.key {
                "id" => id = setting.string()?.trim().to_owned(),
                "name" => name = setting.string()?.trim().to_owned(),
                "language" => language = read_language(setting)?,
                _ => return Ok(false),
            }
            Ok(true)
        })?;
        Ok(Lab {
            id,
            name,
            language,
            course,
        })
    }

    /// The files at the top of a new folder. They get only the `course` settings that a student's
    /// own checks need, and not the seed.
    pub fn first_files(language: Language, course: &CourseSettings, lang: Lang) -> [TextFile; 3] {
        let readme = lang.pick(
            include_str!("../../templates/starter/README.md.txt"),
            include_str!("../../templates/starter/README.zh-CN.md.txt"),
        );
        let where_to_write = match language {
            Language::Rust => lang.pick(
                include_str!("../../templates/starter/README-rust.md.txt"),
                include_str!("../../templates/starter/README-rust.zh-CN.md.txt"),
            ),
            _ => lang.pick(
                "Write your program where its file says TODO. A menu and prompts belong in its function `play`, which is not graded; `cardlab record` runs it.\n",
                "在文件中标有 TODO 的地方编写程序。菜单和提示语写在函数 play 中，这部分不参与自动评分，可用 cardlab record 试运行。\n",
            ),
        };
        [
            TextFile::new(Lab::FILE, settings(language, course, lang)),
            TextFile::new("README.md", format!("{readme}\n{where_to_write}")),
            TextFile::new(".gitignore", "/target/\n/.cardlab/\n/*.zip\n".to_owned()),
        ]
    }
}

fn read_language(setting: Setting) -> Result<Language, Failure> {
    let known = Language::ALL.map(Language::code).join(", ");
    Language::from_code(&setting.string()?)
        .ok_or_else(|| setting.fault(text!("expected one of: {known}", "应为下列之一：{known}")))
}

fn settings(language: Language, course: &CourseSettings, lang: Lang) -> String {
    let own = lang.pick(
        "Put your student number and your name between the quotes. `cardlab report` and `cardlab pack` need them.",
        "请在引号中填写学号和姓名，生成报告和打包时要用到它们。",
    );
    let rules = lang.pick(
        "The course's rules, for your own checks. Changing them does not change your mark.",
        "以下是课程的规定，仅供自测；改动它们不会影响成绩。",
    );
    let cover = lang.pick(
        "The cover of your report. Fill in the empty quotes.",
        "报告的封面。请在空引号中填写学校（school）、院系（department）、班级（class）、指导教师（supervisor）等。",
    );
    let language = Value::from(language.code());
    [
        format!("format = 1\n\n# {own}\nid = \"\"\nname = \"\"\n\n"),
        format!("language = {language}\n\n# {rules}\n{}", course.rules()),
        format!("\n# {cover}\n{}", course.report.cover_table()),
        course.report.other_tables(),
        course.limits.table(),
    ]
    .concat()
}
