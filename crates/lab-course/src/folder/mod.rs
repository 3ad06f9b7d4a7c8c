//! A problem that an instructor has written as a folder. `docs/problems.md` gives the format.

mod cases;
mod copy;
mod example;
mod for_tools;
mod handout;
mod load;
mod programs;
mod read;
mod settings;
mod slips;
mod stages;
mod statement;

use std::sync::Arc;

use lab_kit::{Lang, text};

use crate::manifest::{Manifest, Translated};
use crate::starter::Plan;
use crate::{Contents, Exercise, Failure, Files, Limits, Reads};
use settings::Settings;

pub use cases::StoredCase;
pub use load::{Topics, is_problem};
pub use programs::ProgramFiles;
pub use settings::{CheckerProtocol, Checking, Comparison};
pub(crate) use settings::{hint, translated};

/// The files of a problem's folder, and what its `problem.toml` says.
#[derive(Debug)]
pub struct ProblemFolder {
    /// The program that answers inputs.
    pub solution: Option<ProgramFiles>,
    /// The program that decides whether an output is right.
    pub checker: Option<ProgramFiles>,
    /// The program that prints random inputs.
    pub generator: Option<ProgramFiles>,
    /// The wrong solutions.
    pub mistakes: Vec<ProgramFiles>,
    files: Files,
    settings: Settings,
    /// Why the folder could not be read. It then has no files.
    unreadable: Option<Failure>,
}

impl ProblemFolder {
    /// The name of the settings.
    pub const SETTINGS: &str = "problem.toml";

    /// What the name of a case starts with when it is added to a topic crate, whose own cases have
    /// names too.
    pub const EXTRA_CASE: &str = "added/";

    fn new(files: Files) -> Result<ProblemFolder, Failure> {
        let settings = match files.has(ProblemFolder::SETTINGS) {
            true => Settings::parse(&files.text(ProblemFolder::SETTINGS)?.text)
                .map_err(|why| files.fault(ProblemFolder::SETTINGS, why))?,
            false => Settings::default(),
        };
        let folder = ProblemFolder {
            solution: programs::find(&files, "solution")?,
            checker: programs::find(&files, "checker")?,
            generator: programs::find(&files, "generator")?,
            mistakes: programs::mistakes(&files)?,
            files,
            settings,
            unreadable: None,
        };
        if let (Some(generator), None) = (&folder.generator, &folder.solution) {
            let why = text!(
                "a generator needs a solution to answer its inputs",
                "使用生成器时，须有参考程序来求出答案"
            );
            return Err(Failure::from(why).in_file(&generator.shown));
        }
        Ok(folder)
    }

    /// Every file, in our own layout.
    pub fn contents(&self) -> &Contents {
        self.files.all()
    }

    /// Why the folder could not be read, if it could not.
    pub fn unreadable(&self) -> Option<&Failure> {
        self.unreadable.as_ref()
    }

    pub(crate) fn limits(&self, usual: Limits) -> Limits {
        Limits {
            time: self.settings.time.unwrap_or(usual.time),
            memory: self.settings.memory.unwrap_or(usual.memory),
            is_optimised: self.settings.is_optimised,
            ..usual
        }
    }

    /// How an output is judged.
    pub fn checking(&self) -> &Checking {
        &self.settings.checking
    }

    /// The description from which inputs are generated and shrunk, if it is complete and is the
    /// only way to make them.
    pub fn generating_reads(&self) -> Option<&Reads> {
        let is_needed =
            self.settings.may_generate && self.solution.is_some() && self.generator.is_none();
        let reads = self.settings.reads.as_ref();
        reads.filter(|reads| is_needed && reads.can_generate())
    }

    /// In a student's copy, the description from which the instructor's inputs are generated. Such
    /// inputs are valid, but there is no solution to answer them.
    pub fn sampling_reads(&self) -> Option<&Reads> {
        let reads = self.settings.reads.as_ref();
        reads
            .filter(|reads| self.is_handout() && self.settings.may_generate && reads.can_generate())
    }

    /// The path by which a user can find one of the folder's files.
    pub fn shown(&self, path: &str) -> String {
        self.files.shown(path)
    }

    /// Puts the name of one of the folder's files in front of `why`.
    pub fn fault(&self, path: &str, why: impl Into<Failure>) -> Failure {
        self.files.fault(path, why)
    }
}

impl Exercise {
    /// The problem called `name`, whose `files` are in our own layout.
    pub fn of_folder(name: &str, files: Files) -> Result<Exercise, Failure> {
        Exercise::of(name, ProblemFolder::new(files)?)
    }

    /// A problem that reports `why` when its cases are asked for.
    fn unreadable(name: &str, why: Failure) -> Exercise {
        let empty = ProblemFolder::new(Files::under("", &[]));
        let unreadable = |empty| {
            Exercise::of(
                name,
                ProblemFolder {
                    unreadable: Some(why),
                    ..empty
                },
            )
        };
        empty
            .and_then(unreadable)
            .expect("it has no files that could be at fault")
    }

    fn of(name: &str, folder: ProblemFolder) -> Result<Exercise, Failure> {
        let settings = &folder.settings;
        let [en, zh] = Lang::ALL.map(|lang| folder.heading(lang));
        let from_statement =
            Translated::new(&en?.unwrap_or(name.into()), &zh?.unwrap_or(name.into()));
        let manifest = Manifest {
            title: settings.title.clone().unwrap_or(from_statement),
            teaches: settings.teaches.clone(),
            // After every built-in topic.
            lesson: u32::MAX,
            references: settings.references.clone(),
            shortcuts: settings.shortcuts.clone(),
            structure: settings.structure,
            stages: folder.stages()?,
            inputs: Default::default(),
        };
        let plan = Plan::of_steps(settings.reads.clone(), settings.hints.clone());
        let mut exercise = Exercise::new(name, manifest, folder.files.clone());
        exercise.names.add(&settings.also_called);
        exercise.plan = Arc::new(Ok(plan).into());
        exercise.folder = Some(folder.into());
        // So that the instructor sees its faults, and no student does.
        exercise.guide(crate::Language::C)?;
        Ok(exercise)
    }

    /// Its folder, unless it is a topic crate.
    pub fn folder(&self) -> Option<&ProblemFolder> {
        self.folder.as_deref()
    }

    /// The folder of cases that an instructor has added to a topic crate.
    pub fn extra_cases(&self) -> Option<&ProblemFolder> {
        self.extra_cases.as_deref()
    }
}
