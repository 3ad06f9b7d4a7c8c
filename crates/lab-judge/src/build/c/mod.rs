//! Builds C and C++ programs, most of which were written for a different compiler.
//!
//! The program is first compiled as it is, with stand-ins for what only Windows has. If that
//! fails, the compiler's errors say what to try next: the [`repairs`] that they call for, or else
//! another of the [`dialects`]. When nothing is left to try, the student is shown the errors of the
//! run that got furthest.

mod checked;
mod command;
mod diagnostics;
mod dialects;
mod draft;
mod messages;
mod repairs;
mod runtime;
mod stand_ins;
mod terminal;

use std::env::consts::EXE_SUFFIX;

use super::{BuildJob, Built, Cause, Rejection, Unbuilt};
use crate::Source;
use crate::source::SourceFile;
use diagnostics::Errors;
use draft::Draft;

pub(crate) use checked::{CheckedBuild, Coverage};
pub(super) use draft::Recipe;
pub(super) use terminal::{build_for_terminal, can_count};

/// Each run repairs all that it can, so a program needs only a few. The limit stops repairs from
/// cycling forever.
const MOST_RUNS: usize = 12;

/// A run of the compiler that failed.
struct Refusal<'a> {
    draft: Draft<'a>,
    compiler: String,
    errors: Errors,
}

pub(super) fn build(job: BuildJob<'_>, source: &Source) -> Result<Built, Unbuilt> {
    let executable = format!("program{EXE_SUFFIX}");
    let mut waiting = vec![Draft::new(source)];
    let mut furthest: Option<Refusal> = None;
    for _ in 0..MOST_RUNS {
        let Some(draft) = waiting.pop() else { break };
        let tool = match job.builder.tool(draft.dialect.language) {
            // On a machine without a C++ compiler, a C program with a mistake is still a compile
            // error, and not the machine's fault.
            Err(_)
                if furthest.is_some() && !source.files.iter().any(SourceFile::looks_like_cpp) =>
            {
                continue;
            }
            tool => tool?,
        };
        let mut args = draft.dialect.options(tool, &draft);
        // The last such option counts.
        args.extend(job.limits.is_optimised.then(|| "-O2".to_owned()));
        args.extend(draft.write(&job)?);
        args.extend(["-lm", "-o", &executable].map(String::from));
        let errors = match job.compile(tool, &args, None) {
            Ok(()) => {
                let program = job.executable(&executable)?;
                let recipe = Some(Recipe::of(&draft));
                let built = job.finish(program, tool, draft.habits)?;
                return Ok(Built { recipe, ..built });
            }
            Err(Unbuilt::Rejected(Rejection {
                cause: Cause::Errors(messages),
                ..
            })) => Errors::new(messages),
            Err(unbuilt) => return Err(unbuilt),
        };

        let refusal = Refusal {
            draft,
            compiler: tool.version.clone(),
            errors,
        };
        let Refusal { draft, errors, .. } = &refusal;
        let is_further = furthest
            .as_ref()
            .is_none_or(|it| refusal.is_further_than(it));
        if let Some(repaired) = repairs::repaired(draft, errors) {
            waiting.push(repaired);
        } else if is_further || furthest.as_ref().is_some_and(|it| refusal.continues(it)) {
            waiting.extend(dialects::alternatives(draft, errors).into_iter().rev());
        }
        if is_further {
            furthest = Some(refusal);
        }
    }

    let furthest = furthest.expect("the compiler was run");
    Err(Unbuilt::Rejected(Rejection {
        cause: messages::cause(source, &furthest.errors),
        compiler: furthest.compiler,
    }))
}

impl Refusal<'_> {
    /// Whether the two runs differ only by repairs.
    fn continues(&self, earlier: &Refusal) -> bool {
        self.draft.dialect == earlier.draft.dialect && self.draft.units == earlier.draft.units
    }

    /// Whether this run has got past the `earlier` run's first error, which shows that that error
    /// was not the student's mistake.
    fn is_further_than(&self, earlier: &Refusal) -> bool {
        let Some((old, new)) = earlier.errors.first().zip(self.errors.first()) else {
            return false;
        };
        // What we took out of the program was needed after all.
        let has_fewer_files = self.draft.units.len() < self.draft.source.units().len();
        if self.errors.messages.contains(repairs::NEVER_DEFINED)
            || (has_fewer_files && self.errors.all.iter().any(|it| it.is_undefined_reference()))
        {
            return false;
        }
        let is_on_same_line = old.line().is_some() && old.line() == new.line();
        if self.draft.dialect != earlier.draft.dialect {
            // Another dialect describes the same error in different words, so only its line can be
            // compared.
            let is_cpp = || {
                self.draft
                    .source
                    .files
                    .iter()
                    .any(SourceFile::looks_like_cpp)
            };
            if is_on_same_line {
                return earlier.draft.dialect.language != self.draft.dialect.language && is_cpp();
            }
            let is_still_there = self.errors.all.iter().any(|it| it.line() == old.line());
            return !is_still_there
                && !new.is_before(old)
                && (new.line().is_some() || new.is_linker);
        }
        // An error that appears on an earlier line comes from a repair.
        let is_from_repair = new.is_before(old) && !earlier.errors.has(new);
        !self.errors.has(old) && !is_from_repair && (!old.is_linker || new.is_linker)
    }
}
