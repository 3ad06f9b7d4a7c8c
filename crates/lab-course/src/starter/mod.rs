//! What a student starts from. All of it is derived from the topic's own files.

mod cut;
mod earlier;
mod guide;
mod notes;
mod plan;
mod reading;
pub(crate) mod skeleton;
mod translation;
mod workspace;

use itertools::Itertools;
use lab_kit::suite::{Folder, Kind};
use lab_kit::{Lang, text};

use self::skeleton::Skeleton;
use crate::{Exercise, Failure, Files, Language, TextFile, Topics, quoted};

pub(crate) use cut::is_marker;
pub(crate) use earlier::RELEASED;
pub use earlier::{ReleasedStarter, flattened, laid_out_like};
pub(crate) use guide::{GUIDE, GUIDE_IN_FOLDER, Guide};
pub use notes::NOTES;
pub use plan::Hole;
pub(crate) use plan::Plan;
pub(crate) use translation::TRANSLATION;
pub use workspace::{is_of_the_libraries, rust_workspace, uncut_rust_workspace};

pub(crate) const PLAN: &str = "course/starter.toml";

impl Exercise {
    /// What a student writes, in the order in which it is best written. C and C++ may have
    /// [steps](Exercise::steps) of their own.
    pub fn holes(&self) -> Result<&[Hole], Failure> {
        Ok(&self.plan()?.holes)
    }

    /// Whether its starter in `language` is cut from the reference and has holes. Any other is a
    /// skeleton, and its work is divided into steps.
    pub fn has_holes_in(&self, language: Language) -> bool {
        language == Language::Rust && self.folder().is_none()
    }

    /// Where the topic's starter belongs in a student's folder.
    pub fn starter_folder(&self, language: Language) -> String {
        match language {
            Language::Rust => format!("crates/{}", self.name()),
            _ => self.name().to_owned(),
        }
    }

    /// Every file of the starter, by its path in the topic's folder.
    pub fn starter(&self, language: Language, lang: Lang) -> Result<Vec<TextFile>, Failure> {
        let mut files = self.starter_sources(language, lang, 0)?;
        files.push(TextFile::new(
            "README.md",
            self.starter_readme(language, lang)?,
        ));
        for case in self
            .cases(lang)?
            .into_iter()
            .filter(|case| case.check.kind == Kind::Case)
        {
            let path = format!("tests/cases/{}", case.check.name);
            files.push(TextFile::new(
                format!("{path}.in"),
                lab_kit::decode(&case.input),
            ));
            files.push(TextFile::new(format!("{path}.out"), case.expected));
        }
        if language == Language::Rust && self.folder().is_some() {
            files.push(TextFile::new(
                "Cargo.toml",
                workspace::plain_manifest(self.name()),
            ));
        }
        if self.has_holes_in(language) {
            let test = lang.pick(
                include_str!("../../templates/starter/cases.rs.txt"),
                include_str!("../../templates/starter/cases.zh-CN.rs.txt"),
            );
            let test = test.replace("{name}", self.name());
            files.push(TextFile::new("tests/cases.rs", test));
            files.push(TextFile::new(
                "Cargo.toml",
                workspace::bare_manifest(&self.files)?,
            ));
        }
        Ok(files)
    }

    /// The starter's source code. In Rust, the first `filled` holes keep the reference's bodies.
    pub fn starter_sources(
        &self,
        language: Language,
        lang: Lang,
        filled: usize,
    ) -> Result<Vec<TextFile>, Failure> {
        let plan = self.plan()?;
        if !self.has_holes_in(language) {
            let steps = self.steps(language)?.iter().map(|step| step.title(lang));
            let skeleton = Skeleton {
                title: self.title(lang),
                steps: steps.collect(),
                reads: self.reads(),
                guide: self.guide(language)?,
            };
            let (name, text) = skeleton.write(language, lang);
            let folder = if language == Language::Rust {
                "src/"
            } else {
                ""
            };
            return Ok(vec![TextFile::new(format!("{folder}{name}"), text)]);
        }
        let stub = |name: &str| {
            let (index, hole) = plan.holes.iter().find_position(|hole| hole.name == name)?;
            let (number, title, topic) = (index + 1, hole.title(lang), self.name());
            let comment = text!("// Hole {number}: {title}", "// 第 {number} 空：{title}");
            let test = text!(
                "// Test it: cargo test -p {topic} hole_{number}",
                "// 测试命令：cargo test -p {topic} hole_{number}"
            );
            let todo = format!("todo!(\"hole {number}: {name}\")");
            let contract = hole.contract_zh.as_ref().filter(|_| lang == Lang::Zh);
            let contract = contract.map(|it| format!("// {it}"));
            let lines = [
                Some(comment.render(lang)),
                contract,
                Some(test.render(lang)),
                Some(todo),
            ];
            (index >= filled).then(|| lines.into_iter().flatten().collect())
        };
        let (mut files, marked) = cut_sources(&self.files, stub)?;
        let planned = plan.holes.iter().map(|hole| &hole.name);
        if !marked.iter().sorted().eq(planned.sorted()) {
            let marked = marked.join(", ");
            return Err(self.files.fault(
                PLAN,
                text!(
                    "the holes must be those that are marked in src/: {marked}",
                    "所列的空须与 src/ 中标出的一致：{marked}",
                ),
            ));
        }
        if lang == Lang::Zh
            && let Some(translation) = self.translation()?
        {
            for file in &mut files {
                file.text = translation::in_chinese(file, &translation);
            }
        }
        Ok(files)
    }

    fn plan(&self) -> Result<&Plan, Failure> {
        let plan = self.plan.get_or_init(|| self.files.toml(PLAN));
        plan.as_ref().map_err(Failure::clone)
    }

    /// The starter's README: the standalone assignment, followed by the steps.
    fn starter_readme(&self, language: Language, lang: Lang) -> Result<String, Failure> {
        let own = self.standalone_assignment(lang)?;
        let step = |(number, hole): (usize, &Hole)| match self.has_holes_in(language) {
            true => format!("{number}. {} (`{}`)\n", hole.title(lang), hole.name),
            false => format!("{number}. {}\n", hole.title(lang)),
        };
        let steps = (1..).zip(self.steps(language)?).map(step).join("");
        let name = quoted(self.name());
        let (steps, hint) = match steps.is_empty() {
            true => Default::default(),
            false => (steps + "\n", format!("cardlab hint {name}\n")),
        };
        let cases = match self.folder() {
            None => "[tests/cases](tests/cases)".to_owned(),
            Some(_) => format!("`{}/{}/cases`", Topics::FOLDER, self.name()),
        };
        let readme = text!(
            "{own}\n\n## Steps\n\n{steps}Your program gets only valid input. {cases} has more inputs, each with its answer.\n\n```sh\ncardlab check --topic {name}\n{hint}```\n",
            "{own}\n\n## 步骤\n\n{steps}评测时的输入都是合法的。{cases} 中有更多的输入及其答案。\n\n```sh\ncardlab check --topic {name}\n{hint}```\n",
        );
        Ok(readme.render(lang))
    }
}

/// A crate's `src/` in which each hole contains only its marker, so that it can be cut again.
pub(crate) fn without_solution(files: &Files) -> Result<Vec<TextFile>, Failure> {
    let marker = |name: &str| Some(vec![format!("{}{name}", cut::HOLE)]);
    Ok(cut_sources(files, marker)?.0)
}

/// What is left of a crate's `src/`, and the names of the holes that are marked in it.
fn cut_sources(
    files: &Files,
    stub: impl Fn(&str) -> Option<Vec<String>>,
) -> Result<(Vec<TextFile>, Vec<String>), Failure> {
    let (mut kept, mut omitted, mut holes) = (Vec::new(), Vec::new(), Vec::new());
    for name in files.file_names("src") {
        let path = format!("src/{name}");
        let cut = cut::cut(&files.text(&path)?.text, &stub);
        let roots = ["/lib.rs", "/mod.rs", ".rs"];
        let folder = roots
            .iter()
            .find_map(|root| path.strip_suffix(root))
            .unwrap_or(&path);
        omitted.extend(
            cut.omitted_modules
                .iter()
                .map(|module| format!("{folder}/{module}")),
        );
        holes.extend(cut.holes);
        kept.push(TextFile::new(path, cut.text));
    }
    let is_in = |path: &str, module: &str| {
        path.strip_prefix(module)
            .is_some_and(|rest| rest.starts_with(['.', '/']))
    };
    kept.retain(|file| !omitted.iter().any(|module| is_in(&file.path, module)));
    Ok((kept, holes))
}
