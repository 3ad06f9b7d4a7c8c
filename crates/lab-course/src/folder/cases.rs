//! The cases in a folder's `cases/`, with their answers and data files.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use lab_kit::suite::Folder;
use lab_kit::text;

use super::ProblemFolder;
use crate::data_files::as_text_file;
use crate::{DataFiles, Failure, Level};

const MOST_CASES: usize = 1000;

/// A case whose name starts with one of these is public.
const PUBLIC_STARTS: [&str; 4] = ["sample", "example", "public", "样例"];

/// A case that the instructor has written.
#[derive(Debug, Clone)]
pub struct StoredCase {
    /// Its path in `cases/`, without `.in`.
    pub name: String,
    /// The path of its input in the folder.
    pub path: String,
    /// Standard input.
    pub input: String,
    /// Its data files.
    pub files: DataFiles,
    /// The right output followed by the files to write, if the folder gives them.
    pub answer: Option<String>,
    /// The stage that lists it, if one does.
    pub level: Option<Level>,
    /// Whether students may see it.
    pub is_public: bool,
}

impl ProblemFolder {
    /// Every case, in the order of their names.
    pub fn cases(&self) -> Result<Vec<StoredCase>, Failure> {
        if let Some(why) = &self.unreadable {
            return Err(why.clone());
        }
        let inputs = self.case_files(&["in"]);
        if inputs.len() > MOST_CASES {
            return Err(self.fault(
                "cases",
                text!(
                    "a problem may have at most {MOST_CASES} cases",
                    "每道题至多 {MOST_CASES} 个测试用例",
                ),
            ));
        }
        self.check_for_strays(&inputs)?;
        let answers = self.case_files(&["out", "ans"]);
        let statements = self.code_blocks()?.into_iter();
        let shown = Vec::from_iter(statements.flat_map(|(_, blocks)| blocks));
        let case = |(name, path): (&String, &String)| {
            let mut input = self.files.text(path)?.text;
            if !input.is_empty() && !input.ends_with('\n') {
                input.push('\n');
            }
            let files = self.data_files_of(name);
            let stages = self.settings.stages.iter();
            let level = stages
                .rev()
                .find(|(_, stage)| is_listed(name, &stage.cases));
            // An input that the statement shows is no secret.
            let is_shown = |block: &String| block.split_whitespace().eq(input.split_whitespace());
            let has_own_files = files != self.data_files();
            Ok(StoredCase {
                name: name.clone(),
                path: path.clone(),
                answer: self.answer(name, answers.get(name), &files)?,
                level: level.map(|(&level, _)| level),
                is_public: self.is_marked_public(name)
                    || !has_own_files && shown.iter().any(is_shown),
                input,
                files,
            })
        };
        inputs.iter().map(case).collect()
    }

    /// The data files that every case has.
    pub fn data_files(&self) -> DataFiles {
        DataFiles {
            given: self.given_files("files").collect(),
            written: self.settings.writes.clone(),
        }
    }

    fn is_marked_public(&self, name: &str) -> bool {
        let lower = name.to_lowercase();
        self.is_handout()
            || PUBLIC_STARTS.iter().any(|start| lower.starts_with(start))
            || is_listed(name, &self.settings.public)
    }

    /// The paths of the files that have one of these `extensions`, by the names of their cases.
    fn case_files(&self, extensions: &[&str]) -> BTreeMap<String, String> {
        let named = |file: String| {
            // Notepad adds an extension that Windows then hides.
            let (name, extension) = file.trim_end_matches(".txt").rsplit_once('.')?;
            let is_wanted = extensions.contains(&&*extension.to_lowercase()) && !is_data(name);
            is_wanted.then(|| (name.to_owned(), format!("cases/{file}")))
        };
        self.files
            .file_names("cases")
            .into_iter()
            .filter_map(named)
            .collect()
    }

    /// Refuses a file or a setting that belongs to no case, since its name is probably mistyped.
    fn check_for_strays(&self, inputs: &BTreeMap<String, String>) -> Result<(), Failure> {
        let in_folders = self
            .files
            .file_names("cases")
            .into_iter()
            .filter_map(|file| {
                let (name, _) = file.split_once(".files/").or(file.split_once(".writes/"))?;
                Some((name.to_owned(), format!("cases/{file}")))
            });
        let mut others = self
            .case_files(&["out", "ans"])
            .into_iter()
            .chain(in_folders);
        if let Some((name, path)) = others.find(|(name, _)| !inputs.contains_key(name)) {
            return Err(self.fault(
                &path,
                text!(
                    "there is no {name}.in; every case needs one, even if it is empty",
                    "找不到 {name}.in；每个测试用例都须有输入文件，内容可以为空",
                ),
            ));
        }
        let of_stages = self.settings.stages.values().flat_map(|stage| &stage.cases);
        let mut patterns = self.settings.public.iter().chain(of_stages);
        match patterns.find(|pattern| !inputs.keys().any(|name| matches(name, pattern))) {
            Some(pattern) => Err(self.fault(
                ProblemFolder::SETTINGS,
                text!(
                    "no case in cases/ is called `{pattern}`",
                    "cases/ 中没有名为“{pattern}”的测试用例",
                ),
            )),
            None => Ok(()),
        }
    }

    fn data_files_of(&self, name: &str) -> DataFiles {
        let mut files = self.data_files();
        files
            .given
            .extend(self.given_files(&format!("cases/{name}.files")));
        files
            .written
            .extend(self.files.file_names(&format!("cases/{name}.writes")));
        files
    }

    /// A text file reaches a program as UTF-8 with LF line ends, however it was saved.
    fn given_files(&self, folder: &str) -> impl Iterator<Item = (String, Arc<[u8]>)> {
        self.files.file_names(folder).into_iter().map(move |name| {
            let bytes = &self.contents()[&format!("{folder}/{name}")];
            let clean = as_text_file(bytes).map_or(bytes.clone(), String::into_bytes);
            (name, clean.into())
        })
    }

    fn answer(
        &self,
        name: &str,
        path: Option<&String>,
        files: &DataFiles,
    ) -> Result<Option<String>, Failure> {
        let path_of = |file: &String| format!("cases/{name}.writes/{file}");
        let (given, missing): (Vec<_>, Vec<_>) = files
            .written
            .iter()
            .partition(|file| self.files.has(&path_of(file)));
        if path.is_none() && given.is_empty() {
            return Ok(None);
        }
        if let Some(file) = missing.first() {
            return Err(self.fault(&path_of(file), text!(
                "the file is missing; give the whole answer of a case, or leave all of it to the solution",
                "缺少此文件；一个测试用例的答案须全部给出，或者全部交给参考程序生成",
            )));
        }
        let output = path.map(|path| self.files.text(path)).transpose()?;
        let mut answer = output.map_or(String::new(), |file| file.text);
        for file in given {
            DataFiles::append(&mut answer, file, Some(self.files.bytes(&path_of(file))?));
        }
        Ok(Some(answer))
    }
}

/// Whether this path in `cases/` is that of a data file.
fn is_data(path: &str) -> bool {
    path.contains(".files/") || path.contains(".writes/")
}

fn is_listed(name: &str, patterns: &[String]) -> bool {
    patterns.iter().any(|pattern| matches(name, pattern))
}

/// A pattern is a case's name, its file's name, or the start of a name followed by `*`.
fn matches(name: &str, pattern: &str) -> bool {
    match pattern.strip_suffix('*') {
        Some(start) => name.starts_with(start),
        None => [pattern, pattern.trim_end_matches(".in")]
            .iter()
            .contains(&name),
    }
}
