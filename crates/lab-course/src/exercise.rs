//! One topic, as the tools see it.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use lab_kit::suite::{self, Check, Folder, Kind};
use lab_kit::{Lang, Text, text};

use crate::manifest::{self, Manifest};
use crate::names::Names;
use crate::starter::{Guide, Plan, is_marker};
use crate::{
    Case, Failure, Files, Level, Limits, ProblemFolder, Shortcut, Stage, TextFile, markdown,
};

/// Everything about a topic except its program. It is cheap to clone.
#[derive(Debug, Clone)]
pub struct Exercise {
    name: String,
    pub(crate) names: Names,
    manifest: Arc<Manifest>,
    pub(crate) files: Files,
    pub(crate) plan: Arc<OnceLock<Result<Plan, Failure>>>,
    pub(crate) guide: Arc<OnceLock<Result<Guide, Failure>>>,
    pub(crate) folder: Option<Arc<ProblemFolder>>,
    pub(crate) extra_cases: Option<Arc<ProblemFolder>>,
}

impl Exercise {
    /// Reads the manifest of a topic crate. The other files are read when they are asked for.
    pub fn load(name: &str, files: Files) -> Result<Exercise, Failure> {
        Ok(Exercise::new(name, files.toml(manifest::PATH)?, files))
    }

    pub(crate) fn new(name: &str, manifest: Manifest, files: Files) -> Exercise {
        let Text { en, zh } = manifest.title.text();
        Exercise {
            name: name.to_owned(),
            names: Names::new([name, en, zh]),
            manifest: Arc::new(manifest),
            files,
            plan: Arc::default(),
            guide: Arc::default(),
            folder: None,
            extra_cases: None,
        }
    }

    /// The name of its crate or its folder.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A hash of all its files. A result that was cached under another hash is out of date.
    pub fn content_hash(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        let extra_cases = self.extra_cases().map(ProblemFolder::contents);
        (&self.name, self.files.all(), extra_cases).hash(&mut hasher);
        hasher.finish()
    }

    /// The title that people know it by.
    pub fn title(&self, lang: Lang) -> &str {
        self.manifest.title.text().get(lang)
    }

    /// The library features that a program is flagged for using.
    pub fn shortcuts(&self) -> &[Shortcut] {
        &self.manifest.shortcuts
    }

    /// The linked structure that it teaches, if it teaches one.
    pub fn structure(&self) -> Option<crate::Structure> {
        self.manifest.structure
    }

    /// The structure or method that it teaches.
    pub fn teaches(&self, lang: Lang) -> &str {
        self.manifest.teaches.text().get(lang)
    }

    /// Its position in the suggested order of the topics.
    pub fn lesson(&self) -> u32 {
        self.manifest.lesson
    }

    /// Books for further reading.
    pub fn references(&self) -> &[String] {
        &self.manifest.references
    }

    /// The stages by which a program is marked, the easiest first.
    pub fn stages(&self) -> &BTreeMap<Level, Stage> {
        &self.manifest.stages
    }

    /// The limits for its programs, in a course that has the `usual` ones.
    pub fn limits(&self, usual: Limits) -> Limits {
        self.folder().map_or(usual, |folder| folder.limits(usual))
    }

    /// The assignment, in Markdown.
    pub fn assignment(&self, lang: Lang) -> Result<TextFile, Failure> {
        match self.folder() {
            Some(folder) => folder.statement(lang),
            None => self.files.text(lang.pick("README.md", "README.zh-CN.md")),
        }
    }

    /// The part of the assignment that is handed out away from the repository.
    pub fn standalone_assignment(&self, lang: Lang) -> Result<String, Failure> {
        let whole = self.assignment(lang)?.text;
        Ok(match self.folder() {
            Some(_) => markdown::without_signposts(&whole),
            None => markdown::standalone(&whole),
        })
    }

    /// The prose of its chapter in the report, in Markdown.
    pub fn prose(&self, lang: Lang) -> Result<TextFile, Failure> {
        self.files
            .text(lang.pick("course/report.md", "course/report.zh-CN.md"))
    }

    /// One source file, named from `src/`, without the markers by which starters are cut.
    pub fn source(&self, name: &str) -> Result<TextFile, Failure> {
        let mut file = self.files.text(&format!("src/{name}"))?;
        file.text = file
            .text
            .split_inclusive('\n')
            .filter(|line| !is_marker(line))
            .collect();
        Ok(file)
    }

    /// Every source file except the tests and the grader's: `lib.rs`, the lesson, then the extras.
    pub fn sources(&self) -> Result<Vec<TextFile>, Failure> {
        let mut names = self.files.file_names("src");
        names.retain(|name| !name.ends_with("tests.rs") && !name.starts_with("course/"));
        names.sort_by_key(|name| (name != "lib.rs", name.starts_with("extras/")));
        names.iter().map(|name| self.source(name)).collect()
    }

    /// The files of each solution that comes with it. A topic crate also has one in C.
    pub fn solutions(&self) -> Result<Vec<Vec<TextFile>>, Failure> {
        if let Some(folder) = self.folder() {
            return Ok(folder.solution.iter().map(|it| it.files.clone()).collect());
        }
        let names = self.files.file_names("src");
        let in_rust = names.iter().map(|name| self.source(name)).try_collect()?;
        Ok(vec![in_rust, vec![self.solution_in_c()?]])
    }

    /// The plain solution, which is one file.
    pub fn solution_in_c(&self) -> Result<TextFile, Failure> {
        self.files.text("course/solution.c")
    }

    /// The Python that checks an input on judges which have no Rust: its own, or one from `reads`.
    pub fn validator(&self) -> Result<TextFile, Failure> {
        let path = "course/validator.py";
        match self.reads() {
            _ if self.files.has(path) => self.files.text(path),
            Some(reads) => Ok(TextFile::new(path, reads.validator())),
            None => Err(text!(
                "an input validator is made from `reads`, so describe the input there",
                "输入校验程序是根据 `reads` 生成的，请先用它描述输入格式",
            )
            .into()),
        }
    }

    /// Whether its inputs have rules that `reads` cannot state.
    pub fn has_own_validator(&self) -> bool {
        self.files.has("course/validator.py")
    }

    /// Every run that has a snapshot, leaving out those in the other language. Only a topic crate
    /// has any.
    pub fn cases(&self, lang: Lang) -> Result<Vec<Case>, Failure> {
        if self.folder().is_some() {
            return Ok(Vec::new());
        }
        let mut checks = suite::checks(&self.files);
        checks.retain(|check| check.lang.is_none_or(|spoken| spoken == lang));
        let load = |check| {
            let purpose = self.purpose(&check).map_or("", |text| *text.get(lang));
            Case::load(&self.files, check, purpose)
        };
        checks.into_iter().map(load).collect()
    }

    fn purpose(&self, check: &Check) -> Option<Text<&str>> {
        match (check.kind, check.name.as_str()) {
            (Kind::Command, "help") => Some(Text::new("The help text", "帮助信息")),
            (Kind::Command, "play-help") => Some(Text::new(
                "The options and rules of play",
                "play 命令的选项与规则",
            )),
            (Kind::Command, "trace") => {
                Some(Text::new("The example, step by step", "逐步跟踪样例"))
            }
            (Kind::Command, "trace-json") => Some(Text::new(
                "The first steps of the example as JSON",
                "以 JSON 格式输出样例的前几步",
            )),
            (Kind::Command, "sample") => Some(Text::new(
                "A random input from a fixed seed",
                "用固定的种子生成随机输入",
            )),
            (kind, name) => Some(self.manifest.inputs.get(kind.folder())?.get(name)?.text()),
        }
    }
}
