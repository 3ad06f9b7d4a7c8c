//! From source to a program that can be run, in each language.

mod build_folder;
mod built;
mod c;
mod habits;
mod history;
mod java;
mod java_25;
mod job;
mod obstacle;
mod python;
mod rejection;
mod rust;
mod rust_libraries;
mod terminal;
mod toolchain;
mod vendor;

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use lab_kit::text;
use regex::{Captures, Regex};

use crate::{Interrupt, Language, Limits, Source};
use job::BuildJob;
use lab_course::Failure;
use rust_libraries::Libraries;
use toolchain::Tool;

pub use built::Built;
pub(crate) use c::{CheckedBuild, Coverage};
pub use habits::Habit;
pub(crate) use java_25::COMPACT_CLASS as JAVA_COMPACT_CLASS;
pub use obstacle::Obstacle;
pub(crate) use obstacle::behind_crashes;
pub use rejection::{Cause, CompileLimit, Rejection};

/// How programs are built and run.
#[derive(Debug, Clone)]
pub struct BuildSettings {
    /// The resource limits for programs and compilers.
    pub limits: lab_course::Limits,
    /// Whether findings are looked for, and what they cost.
    pub findings: lab_course::FindingRules,
    /// Whether compilers and programs are confined. See [`can_confine`](crate::can_confine).
    pub is_confined: bool,
    /// Paths that they must not read, even if these are among the system's files.
    pub hidden: Vec<PathBuf>,
    /// The files of our workspace by path, from which Rust programs get their libraries.
    pub workspace: &'static [(&'static str, &'static [u8])],
    /// Where those libraries are kept once they are built.
    pub cache: PathBuf,
    /// A student's folder that may have the libraries' dependencies, from [`Builder::vendor`].
    pub student_folder: Option<PathBuf>,
    /// Whether one student's programs will be built again and again. The cache then also keeps
    /// `rustc`'s incremental data.
    pub is_watching: bool,
    /// Stops whatever is being compiled or run.
    pub interrupt: Interrupt,
}

impl BuildSettings {
    /// The usual limits, with confinement where the system has it.
    pub fn new(workspace: &'static [(&str, &[u8])], cache: PathBuf) -> BuildSettings {
        BuildSettings {
            limits: lab_course::Limits::USUAL,
            findings: lab_course::FindingRules::default(),
            is_confined: crate::can_confine(),
            hidden: Vec::new(),
            workspace,
            cache,
            student_folder: None,
            is_watching: false,
            interrupt: Interrupt::default(),
        }
    }
}

fn compile_limits(limits: lab_course::Limits) -> Limits {
    Limits {
        time: limits.compile_time,
        memory: 1 << 30,
        // This limit also applies to the size of the executable.
        output: 64 << 20,
    }
}

/// Why there is no program.
#[derive(Debug)]
pub enum Unbuilt {
    /// The source is at fault.
    Rejected(Rejection),
    /// We are at fault, or this machine is.
    Fault(Failure),
}

impl Unbuilt {
    /// Replaces the file names that `staged` matches with the student's own. The pattern's first
    /// group is the file's index.
    fn with_real_names(mut self, staged: &Regex, source: &Source) -> Unbuilt {
        let real_name = |found: &Captures| {
            let index = found[1].parse().unwrap_or(usize::MAX);
            let file = source.files.get(index);
            file.map_or(found[0].to_owned(), |file| file.name.clone())
        };
        if let Unbuilt::Rejected(Rejection {
            cause: Cause::Errors(messages),
            ..
        }) = &mut self
        {
            *messages = staged.replace_all(messages, real_name).into_owned();
        }
        self
    }
}

impl From<Failure> for Unbuilt {
    fn from(failure: Failure) -> Unbuilt {
        Unbuilt::Fault(failure)
    }
}

/// Builds programs. It finds each compiler once, and may be shared between threads.
#[derive(Debug)]
pub struct Builder {
    settings: BuildSettings,
    /// This field and the next are indexed by language.
    tools: [OnceLock<Result<Tool, Failure>>; 5],
    is_known_to_work: [AtomicBool; 5],
    libraries: OnceLock<Result<Libraries, Failure>>,
}

impl Builder {
    /// Creates a builder. Compilers are looked up when they are first needed.
    pub fn new(settings: BuildSettings) -> Builder {
        Builder {
            settings,
            tools: Default::default(),
            is_known_to_work: Default::default(),
            libraries: OnceLock::new(),
        }
    }

    /// How it builds and runs.
    pub fn settings(&self) -> &BuildSettings {
        &self.settings
    }

    /// See [`BuildSettings::is_watching`].
    pub fn start_watching(&mut self) {
        self.settings.is_watching = true;
    }

    /// Builds `source`. A copy of one of our crates includes its topic's `example`.
    pub fn build(&self, source: &Source, example: &str) -> Result<Built, Unbuilt> {
        self.build_with_limits(source, example, self.settings.limits)
    }

    /// Like [`Builder::build`], for a problem that has `limits` of its own.
    pub(crate) fn build_with_limits(
        &self,
        source: &Source,
        example: &str,
        limits: lab_course::Limits,
    ) -> Result<Built, Unbuilt> {
        let built = self.compile(source, example, limits);
        let is_known_to_work = &self.is_known_to_work[source.language() as usize];
        // Check that the compiler works. A broken one that rejects everything must not cost anyone
        // marks.
        if matches!(built, Err(Unbuilt::Rejected(_))) && !is_known_to_work.load(Ordering::Relaxed) {
            self.try_compiler(source.language())?;
            is_known_to_work.store(true, Ordering::Relaxed);
        }
        built
    }

    pub(crate) fn build_tests(&self, source: &Source, example: &str) -> Result<Built, Unbuilt> {
        let job = BuildJob::new(self, source, "tests", self.settings.limits)?;
        rust::build_tests(job, source, example)
    }

    /// Whether building `source` will first build our Rust libraries, which takes a while.
    pub fn will_build_libraries(&self, source: &Source) -> bool {
        rust::needs_libraries(source)
            && (self.tool(Language::Rust))
                .is_ok_and(|rustc| !Libraries::are_built(&self.settings, rustc))
    }

    /// Whether this machine has a compiler for `language`.
    pub fn has_compiler(&self, language: Language) -> bool {
        self.tool(language).is_ok()
    }

    /// The versions of the compilers that `source` may be built with.
    pub fn compilers_for(&self, source: &Source) -> Vec<&str> {
        let other = (source.language() == Language::C).then_some(Language::Cpp);
        let languages = [source.language()].into_iter().chain(other);
        let tools = languages.filter_map(|language| self.tool(language).ok());
        tools.map(|tool| tool.version.as_str()).collect()
    }

    fn compile(
        &self,
        source: &Source,
        example: &str,
        limits: lab_course::Limits,
    ) -> Result<Built, Unbuilt> {
        let job = BuildJob::new(self, source, "program", limits)?;
        let mut built = match source.language() {
            Language::C | Language::Cpp => c::build(job, source),
            Language::Java => java::build(job, source),
            Language::Python => python::build(job, source),
            Language::Rust => rust::build(job, source, example),
        }?;
        if source.files.iter().any(|file| file.was_gbk) {
            built.habits.push(Habit::Gbk);
        }
        Ok(built)
    }

    fn try_compiler(&self, language: Language) -> Result<(), Failure> {
        let files: &[_] = match language {
            Language::C => &[("a.c", "#include <stdio.h>\nint main(void) {}\n")],
            Language::Cpp => &[("a.cpp", "#include <cstdio>\nint main() {}\n")],
            Language::Java => &[(
                "A.java",
                "class A { public static void main(String[] a) {} }",
            )],
            Language::Python => &[("a.py", "")],
            Language::Rust => &[("src/main.rs", "fn main() {}"), ("src/lib.rs", "")],
        };
        match self.compile(&Source::of(language, files), "", self.settings.limits) {
            Ok(_) => Ok(()),
            Err(Unbuilt::Fault(failure)) => Err(failure),
            Err(Unbuilt::Rejected(rejection)) => {
                let compiler = &rejection.compiler;
                let said = (rejection.errors()).map_or(String::new(), |said| format!("\n{said}"));
                Err(text!(
                    "{compiler} cannot build even an empty program here.{said}",
                    "{compiler} 在本机上连空程序也无法编译。{said}",
                )
                .into())
            }
        }
    }

    fn tool(&self, language: Language) -> Result<&Tool, Failure> {
        let find = || Tool::find(language, compile_limits(self.settings.limits));
        let tool = self.tools[language as usize].get_or_init(find);
        tool.as_ref().map_err(Failure::clone)
    }

    fn libraries(&self) -> Result<&Libraries, Failure> {
        let build = || Libraries::get(&self.settings, self.tool(Language::Rust)?);
        let libraries = self.libraries.get_or_init(build);
        libraries.as_ref().map_err(Failure::clone)
    }
}

fn cannot_prepare(error: impl Display) -> Failure {
    Failure::from(text!(
        "cannot prepare the files to compile: {error}",
        "无法准备编译所需的文件：{error}",
    ))
}
