//! Builds a C or C++ program a second time, with warnings and with checks.
//!
//! The compiler's sanitizer options insert the checks, but the functions that they call are our own
//! [`runtime`]. MinGW has the options and lacks the sanitizers' libraries, and those libraries
//! cannot run confined.

use std::env::consts::EXE_SUFFIX;
use std::fs;

use itertools::Itertools;
use lab_course::Failure;

use super::draft::{Draft, Edit, Recipe};
use super::runtime;
use crate::build::toolchain::Tool;
use crate::build::{BuildJob, Builder, Built, Unbuilt, cannot_prepare};
use crate::{Language, Source};

/// Every compiler has these. With them alone, crashes and faults of `free` still get a line.
const BASIC_OPTIONS: &str = "-g -Wall -Wextra -fno-omit-frame-pointer -finstrument-functions -c";

/// The other options, each with the first version of gcc that has it.
const GCC_OPTIONS: [(u32, &str); 7] = [
    (
        4,
        "-fsanitize=kernel-address,integer-divide-by-zero,signed-integer-overflow",
    ),
    (
        5,
        "-fsanitize=bounds --param=asan-instrumentation-with-call-threshold=0",
    ),
    (6, "-fsanitize=bounds-strict -fsanitize-coverage=trace-pc"),
    (
        7,
        "--param=asan-stack=1 --param=asan-globals=1 -fasan-shadow-offset=0x50000000",
    ),
    (8, "--param=asan-instrument-allocas=1"),
    (8, "-fsanitize-address-use-after-scope"),
    (12, "-ftrivial-auto-var-init=pattern"),
];

const CLANG_OPTIONS: &str = "-fsanitize=kernel-address,array-bounds,integer-divide-by-zero,\
    signed-integer-overflow -fsanitize-coverage=trace-pc,no-prune -ftrivial-auto-var-init=pattern \
    -mllvm -asan-instrumentation-with-call-threshold=0 -mllvm -asan-stack=0 -mllvm -asan-globals=0";

/// How much a checked build can notice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Coverage {
    Full,
    /// All but local variables that have no value.
    NoUnsetLocals,
    /// Accesses to the heap, but not every overrun of a local or global array.
    Heap,
    /// Crashes, leaks and faults of `free`.
    Basic,
}

/// The second build of a program.
#[derive(Debug, Default)]
pub(crate) struct Checked {
    /// What the compiler said.
    pub(crate) warnings: String,
    /// `None` if the checks cannot be built in.
    pub(crate) program: Option<CheckedBuild>,
}

#[derive(Debug)]
pub(crate) struct CheckedBuild {
    pub(crate) built: Built,
    pub(crate) executable: Vec<u8>,
    pub(crate) coverage: Coverage,
}

impl Builder {
    /// Builds `source` as `built` was built, but with checks.
    pub(crate) fn build_checked(&self, source: &Source, built: &Built) -> Result<Checked, Failure> {
        let Some(recipe) = &built.recipe else {
            return Ok(Checked::default());
        };
        let job = BuildJob::new(self, source, "checked", self.settings.limits)?;
        let tool = self.tool(built.language)?;
        let draft = with_end_markers(recipe, source, built.language);
        let (options, mut coverage) = checking_options(tool, &draft);
        let mut compiled = compile(&job, tool, &draft, &options);
        if matches!(&compiled, Err(Unbuilt::Rejected(it)) if it.errors().is_some()) {
            coverage = Coverage::Basic;
            compiled = compile(&job, tool, &recipe.draft(source), &[]);
        }
        let Some(warnings) = unless_rejected(compiled)? else {
            return Ok(Checked::default());
        };
        // Apple's linker cannot wrap a function.
        let program = match cfg!(any(target_os = "linux", windows)) {
            true => unless_rejected(link(job, tool, &draft, coverage))?,
            false => None,
        };
        Ok(Checked { warnings, program })
    }

    /// What the compiler says when it optimises. Only then does it follow values through loops and
    /// branches, and so see most variables that have no value.
    pub(crate) fn warn_of_unset(&self, source: &Source, built: &Built) -> Result<String, Failure> {
        let Some(recipe) = &built.recipe else {
            return Ok(String::new());
        };
        let job = BuildJob::new(self, source, "warnings", self.settings.limits)?;
        let (tool, draft) = (self.tool(built.language)?, recipe.draft(source));
        let options = match tool.is_clang() {
            true => vec!["-Wconditional-uninitialized"],
            // Constant propagation would quietly give such a variable a value.
            false => vec!["-O1", "-fno-inline", "-fno-tree-ccp", "-g0"],
        };
        Ok(unless_rejected(compile(&job, tool, &draft, &options))?.unwrap_or_default())
    }
}

fn unless_rejected<T>(result: Result<T, Unbuilt>) -> Result<Option<T>, Failure> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Unbuilt::Rejected(_)) => Ok(None),
        Err(Unbuilt::Fault(failure)) => Err(failure),
    }
}

fn checking_options(tool: &Tool, draft: &Draft) -> (Vec<&'static str>, Coverage) {
    if tool.is_clang() {
        return (CLANG_OPTIONS.split_whitespace().collect(), Coverage::Heap);
    }
    let version = tool.major_version();
    let known = GCC_OPTIONS.iter().filter(|&&(first, _)| first <= version);
    let mut options = known.flat_map(|(_, it)| it.split(' ')).collect_vec();
    // A global array gets its gap only with this. Several files may each define the same variable,
    // which it forbids.
    options.extend((draft.units.len() == 1).then_some("-fno-common"));
    let coverage = match version {
        12.. => Coverage::Full,
        7.. => Coverage::NoUnsetLocals,
        _ => Coverage::Heap,
    };
    (options, coverage)
}

/// Compiles each unit to an object, and returns the warnings.
fn compile(job: &BuildJob, tool: &Tool, draft: &Draft, more: &[&str]) -> Result<String, Unbuilt> {
    let mut args = draft.dialect.options(tool, draft);
    args.retain(|option| option != "-w" && option != "-Wno-everything");
    let options = BASIC_OPTIONS.split(' ').chain(more.iter().copied());
    args.extend(options.map(String::from));
    args.extend(draft.write(job)?);
    job.compile_and_listen(tool, &args, None)
}

/// This is a separate step, because a compiler that sees the sanitizer options links their libraries.
fn link(
    job: BuildJob,
    tool: &Tool,
    draft: &Draft,
    coverage: Coverage,
) -> Result<CheckedBuild, Unbuilt> {
    runtime::provide(&job, tool)?;
    let name = format!("program{EXE_SUFFIX}");
    let objects = draft.units.iter().map(|unit| format!("cardlab_{unit}.o"));
    let mut args = objects.collect_vec();
    args.extend([runtime::OBJECT, "-lm", "-o", &name].map(String::from));
    args.push(runtime::wrapping_option());
    args.extend(
        super::dialects::LINKER_OPTIONS
            .iter()
            .map(|&it| it.to_owned()),
    );
    job.compile(tool, &args, None)?;
    let executable = fs::read(job.path(&name)).map_err(cannot_prepare)?;
    let program = job.executable(&name)?;
    Ok(CheckedBuild {
        built: job.finish(program, tool, Vec::new())?,
        executable,
        coverage,
    })
}

/// Makes each function whose result is used tell the run-time when it reaches its closing brace.
/// The compiler warns of every path that might get there, and most of them are never taken.
fn with_end_markers<'a>(recipe: &Recipe, source: &'a Source, language: Language) -> Draft<'a> {
    let mut draft = recipe.draft(source);
    let mut edits = Vec::new();
    for (index, file) in draft.files.iter().enumerate() {
        // A constexpr function may not call the run-time.
        if file.text.contains("constexpr") {
            continue;
        }
        for function in file.syntax().functions() {
            let brace = function.range.end - 1;
            if file.text[brace..].starts_with('}') && source.uses_result_of(&function.name) {
                edits.push(Edit::insert(index, brace, "cardlab_reach_end();"));
            }
        }
    }
    draft.edit(edits);
    let linkage = if language == Language::Cpp {
        "extern \"C\" "
    } else {
        ""
    };
    (draft.preamble).push(format!("{linkage}void cardlab_reach_end(void);"));
    draft
}
