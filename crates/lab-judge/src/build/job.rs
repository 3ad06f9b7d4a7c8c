//! Runs the compiler for one program, in a folder of its own.

use std::path::{Path, PathBuf};
use std::{env, fs};

use itertools::Itertools;
use lab_course::{Failure, Limits};
use lab_kit::text;

use super::build_folder::{BUILD, BuildFolder, RUN};
use super::toolchain::Tool;
use super::{
    BuildSettings, Builder, Built, Cause, CompileLimit, Habit, Rejection, Unbuilt, cannot_prepare,
    compile_limits,
};
use crate::process::{Access, Sandbox};
use crate::{Ending, Language, Program, Source, machine};

/// A flood of errors is cut after this many lines. The first ones are those that matter.
const MOST_MESSAGE_LINES: usize = 200;

pub(super) struct BuildJob<'a> {
    pub(super) builder: &'a Builder,
    /// The limits for the program, which its problem may set.
    pub(super) limits: Limits,
    source: &'a Source,
    folder: BuildFolder,
    hidden: Vec<PathBuf>,
}

impl<'a> BuildJob<'a> {
    /// `product` distinguishes the different things that are built from one `source`.
    pub(super) fn new(
        builder: &'a Builder,
        source: &'a Source,
        product: &str,
        limits: Limits,
    ) -> Result<BuildJob<'a>, Failure> {
        let settings = &builder.settings;
        let is_worth_keeping = settings.is_watching && source.language() == Language::Rust;
        let name = source.path.file_name().filter(|_| is_worth_keeping);
        let kept = name.and_then(|name| {
            BuildFolder::kept(settings.cache.join("watched").join(name).join(product)).ok()
        });
        let folder = kept
            .map_or_else(BuildFolder::temporary, Ok)
            .map_err(cannot_prepare)?;
        let mut hidden = builder.settings.hidden.clone();
        hidden.push(source.path.clone());
        Ok(BuildJob {
            builder,
            limits,
            source,
            folder,
            hidden,
        })
    }

    pub(super) fn settings(&self) -> &'a BuildSettings {
        &self.builder.settings
    }

    /// Whether this build's files are kept for the next build of the same source.
    pub(super) fn is_kept(&self) -> bool {
        matches!(self.folder, BuildFolder::Kept { .. })
    }

    /// A path in the folder where the compiler works.
    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(BUILD).join(name)
    }

    pub(super) fn write(&self, name: &str, text: &str) -> Result<(), Failure> {
        write(&self.path(name), text.as_bytes())
    }

    /// Runs a compiler, which may also read `libraries`.
    pub(super) fn compile(
        &self,
        tool: &Tool,
        args: &[String],
        libraries: Option<&Path>,
    ) -> Result<(), Unbuilt> {
        self.compile_and_listen(tool, args, libraries).map(drop)
    }

    /// Like [`BuildJob::compile`], and returns the compiler's warnings.
    pub(super) fn compile_and_listen(
        &self,
        tool: &Tool,
        args: &[String],
        libraries: Option<&Path>,
    ) -> Result<String, Unbuilt> {
        let mut readable = tool.folders_to_compile();
        readable.extend(libraries.map(Path::to_owned));
        let program = self.set_up(Program::new(&tool.path), tool, readable, BUILD)?;
        let limits = compile_limits(self.limits);
        let run = program.run(args, &[], limits)?;
        if run.ending.is_success() {
            return Ok(run.stderr);
        }
        if let Some(fault) = machine::fault_in_compiling(&run, self.source, limits) {
            return Err(Unbuilt::Fault(fault));
        }
        let cause = match run.ending {
            Ending::Exited(_) if !machine::wrote_too_much(&run, self.source) => {
                let lines = run.stderr.lines().chain(run.stdout.lines());
                Cause::Errors(lines.take(MOST_MESSAGE_LINES).join("\n"))
            }
            Ending::Exited(_) | Ending::OutputLimit => {
                Cause::Limit(CompileLimit::Output(limits.output))
            }
            Ending::TimeLimit(time) => Cause::Limit(CompileLimit::Time(time)),
            Ending::Stalled => Cause::Limit(CompileLimit::Waiting(limits.patience())),
            Ending::MemoryLimit => Cause::Limit(CompileLimit::Memory(limits.memory)),
        };
        let compiler = tool.version.clone();
        Err(Unbuilt::Rejected(Rejection { compiler, cause }))
    }

    /// The executable that a compiler has written as `name`.
    pub(super) fn executable(&self, name: &str) -> Result<Program, Failure> {
        let path = self.path(name);
        // A confined linker may not set a file's mode.
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o700))
            .map_err(cannot_prepare)?;
        Ok(Program::new(path))
    }

    pub(super) fn finish(
        self,
        program: Program,
        tool: &Tool,
        habits: Vec<Habit>,
    ) -> Result<Built, Unbuilt> {
        let language = tool.language;
        let (time_factor, memory_factor) = match language {
            Language::Java => (2, 2),
            Language::Python => (2, 1),
            _ => (1, 1),
        };
        let mut readable = tool.folders_to_run();
        readable.push(self.path(""));
        Ok(Built {
            language,
            compiler: tool.version.clone(),
            habits,
            time_limit: time_factor * self.limits.time,
            memory_limit: memory_factor * self.limits.memory,
            protocol: None,
            recipe: None,
            second_build: Default::default(),
            history: Default::default(),
            program: self.set_up(program, tool, readable, RUN)?,
            folder: self.folder,
        })
    }

    /// Gives `program` its environment, its working folder and its sandbox.
    fn set_up(
        &self,
        mut program: Program,
        tool: &Tool,
        mut readable: Vec<PathBuf>,
        folder_name: &str,
    ) -> Result<Program, Failure> {
        let scratch = self.folder.path().join(folder_name);
        // A compiler finds its helpers, and a program its DLLs, beside the compiler.
        let mut search_path = tool
            .path
            .parent()
            .map(Path::to_owned)
            .into_iter()
            .collect_vec();
        let mut sandbox = None;
        if self.settings().is_confined {
            search_path.extend(["/usr/bin", "/bin"].map(PathBuf::from));
            readable.push(scratch.clone());
            let access = Access {
                readable,
                hidden: self.hidden.clone(),
                scratch: scratch.clone(),
                is_compiler: folder_name == BUILD,
            };
            sandbox = Some(Sandbox::new(&access).map_err(|error| {
                Failure::from(text!(
                    "cannot confine the program: {error}",
                    "无法隔离运行程序：{error}"
                ))
            })?);
        } else {
            search_path.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        }
        if cfg!(target_os = "linux") {
            program = program.env("LC_ALL", "C.UTF-8");
        }
        Ok(program
            .env(
                "PATH",
                env::join_paths(search_path).map_err(cannot_prepare)?,
            )
            .env("TMPDIR", &scratch)
            .env("CCACHE_DISABLE", "1")
            .stopped_by(&self.settings().interrupt)
            .within(scratch, sandbox))
    }
}

/// Writes a file, and the folders that it needs.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| fs::write(path, bytes))
        .map_err(cannot_prepare)
}
