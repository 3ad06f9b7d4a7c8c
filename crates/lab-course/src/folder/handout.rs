//! The part of a problem's folder that students get.

use std::collections::BTreeMap;

use lab_kit::suite::Folder;
use lab_kit::{Lang, text};
use toml::{Table, Value};

use super::{ProblemFolder, ProgramFiles};
use crate::starter::GUIDE_IN_FOLDER;
use crate::{Contents, DataFiles, Exercise, Failure};

/// Only listed settings and files are handed out, so a new kind stays secret until it is added here.
const PUBLIC_SETTINGS: [&str; 14] = [
    "title",
    "also_called",
    "teaches",
    "references",
    "shortcuts",
    "structure",
    "reads",
    "writes",
    "checker_protocol",
    "checker_args",
    "public_checker",
    "compare",
    "limits",
    "hints",
];

/// The answer of each public case, by the name that it has in an exam.
type Answers<'a> = BTreeMap<&'a str, &'a str>;

impl Exercise {
    /// The files of the instructor's that students get for this topic.
    pub fn handout(&self, answers: &Answers) -> Result<Contents, Failure> {
        match (self.folder(), self.extra_cases()) {
            (Some(folder), _) => folder.handout(answers),
            (None, Some(extra)) => extra.public_cases(answers, ProblemFolder::EXTRA_CASE),
            (None, None) => Ok(Contents::new()),
        }
    }
}

impl ProblemFolder {
    /// Whether this is the part of a problem that was handed out to a student.
    pub fn is_handout(&self) -> bool {
        self.settings.is_handout
    }

    /// The checker, unless it is kept from students.
    pub fn public_checker(&self) -> Option<&ProgramFiles> {
        self.checker.as_ref().filter(|_| !self.checking().is_secret)
    }

    /// The statement, the public cases, and what is needed to check a program on those.
    fn handout(&self, answers: &Answers) -> Result<Contents, Failure> {
        let mut handout = self.public_cases(answers, "")?;
        let mut copy = |path: &str| handout.insert(path.to_owned(), self.contents()[path].clone());
        for path in Lang::ALL
            .into_iter()
            .filter_map(|lang| self.statement_path(lang))
        {
            copy(path);
        }
        for (path, _) in self.pictures()? {
            copy(path);
        }
        for name in self.files.file_names("files") {
            copy(&format!("files/{name}"));
        }
        if self.files.has(GUIDE_IN_FOLDER) {
            copy(GUIDE_IN_FOLDER);
        }
        if let Some(checker) = self.public_checker() {
            for file in &checker.files {
                // A checker that includes the solution would give it away.
                if file.path.to_lowercase().starts_with("solution") {
                    return Err(self.fault(&file.path, text!(
                        "the checker includes this file, so it cannot be handed out; set `public_checker = false` in problem.toml",
                        "检查程序包含了此文件，因此不能发给学生；请在 problem.toml 中设置 public_checker = false",
                    )));
                }
                copy(&file.path);
            }
        }

        let mut settings = Table::from_iter([("format".to_owned(), Value::from(1))]);
        let own = self.settings.table.clone().into_iter();
        settings.extend(own.filter(|(key, _)| PUBLIC_SETTINGS.contains(&key.as_str())));
        settings.insert("handout".to_owned(), true.into());
        if self.settings.reads.is_some() && self.generating_reads().is_none() {
            settings.insert("generate".to_owned(), false.into());
        }
        handout.insert(
            ProblemFolder::SETTINGS.to_owned(),
            settings.to_string().into(),
        );
        Ok(handout)
    }

    /// The files of the public cases, with their answers.
    fn public_cases(&self, answers: &Answers, prefix: &str) -> Result<Contents, Failure> {
        let mut contents = Contents::new();
        for case in self.cases()?.into_iter().filter(|case| case.is_public) {
            let path = format!("cases/{}", case.name);
            for name in self.files.file_names(&format!("{path}.files")) {
                contents.insert(
                    format!("{path}.files/{name}"),
                    case.files.given[&name].to_vec(),
                );
            }
            let mut answer = answers[&*format!("{prefix}{}", case.name)];
            for name in case.files.written.iter().rev() {
                let (earlier, file) = DataFiles::split_last(answer, name);
                contents.insert(format!("{path}.writes/{name}"), file.into());
                answer = earlier;
            }
            contents.insert(format!("{path}.out"), answer.into());
            contents.insert(format!("{path}.in"), case.input.into());
        }
        Ok(contents)
    }
}
