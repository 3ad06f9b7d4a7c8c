//! Findings: the line at which a program goes wrong, what happens there, and the usual cause.
//!
//! This is a step after grading, and the cases' verdicts never depend on it. A C or C++ program is
//! built again with checks, and run on a few inputs. The other languages make their own checks, so
//! their messages only have to be read.

mod faults;
mod finding;
mod lines;
mod notes;
mod observe;
mod reading;
mod record;
mod search;
#[cfg(test)]
mod tests;
mod traces;
mod warnings;

use std::cell::OnceCell;

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::{Text, text};

use crate::build::Coverage;
use crate::{Builder, Built, Exam, Graded, Marks, Outcome, Source, Verdict, regex};
use search::{Search, Seen};

pub(crate) use finding::Place;
pub use finding::{Finding, Findings};
pub(crate) use lines::file_index;
pub(crate) use observe::{CheckedProgram, RunSettings};
pub(crate) use record::Record;

/// More would bury the first, which is the one to fix.
const MOST_WARNINGS: usize = 3;

impl Exam {
    /// Like [`Exam::grade`], followed by [`Exam::examine`].
    pub fn grade_and_examine(&self, builder: &Builder, source: &Source) -> Graded {
        let (mut graded, built) = self.grade_and_keep(builder, source);
        if let Some(built) = built {
            self.examine(builder, source, &built, &mut graded);
        }
        graded
    }

    /// Adds the findings to a program that has been graded, unless the course has turned them off.
    pub fn examine(&self, builder: &Builder, source: &Source, built: &Built, graded: &mut Graded) {
        let rules = &builder.settings().findings;
        let Outcome::Marked(marks) = &mut graded.outcome else {
            return;
        };
        if !rules.is_on || marks.open_hole.is_some() {
            return;
        }
        let found = match built.language.is_c_or_cpp() {
            true => self.examine_c(builder, source, built, marks),
            false => Ok(from_trace(source, marks)),
        };
        match found {
            Ok(findings) => marks.findings = findings,
            // The mark would depend on what we failed to find.
            Err(failure) if !rules.deductions.is_empty() => {
                graded.outcome = Outcome::Fault(failure);
                return;
            }
            Err(failure) => {
                let Text { en, zh } = failure.text();
                let why = text!("Memory was not checked: {en}", "未能检查内存错误：{zh}");
                marks.findings.not_checked = Some(why.to_strings());
            }
        }
        let kinds = marks.findings.all.iter().map(|it| it.kind).unique();
        let points = kinds.filter_map(|kind| rules.deductions.get(&kind));
        let points = points.fold(0.0, |sum, points| sum + points);
        marks.findings.deduction = crate::rounded(f64::min(points, marks.score()));
    }

    /// What to say about one `run` on the student's own input, with its findings.
    pub fn examine_run(
        &self,
        builder: &Builder,
        (source, built): (&Source, &Built),
        run: &crate::Attempt,
        lang: lab_kit::Lang,
    ) -> Result<Vec<crate::Remark>, Failure> {
        let mut marks = Marks::new(self, built, &[]);
        marks.counterexample = Some(run.clone());
        marks.findings = match built.language.is_c_or_cpp() {
            _ if !builder.settings().findings.is_on => Findings::default(),
            true => self.examine_c(builder, source, built, &mut marks)?,
            false => from_trace(source, &marks),
        };
        // It may have gained the output that a crash had lost.
        let run = marks.counterexample.as_ref().unwrap_or(run);
        Ok(marks.remarks_on_one_run(run, lang))
    }

    fn examine_c(
        &self,
        builder: &Builder,
        source: &Source,
        built: &Built,
        marks: &mut Marks,
    ) -> Result<Findings, Failure> {
        let checked = builder.checked(source, built)?;
        let program = checked.program.as_ref();
        let may_be_misread = marks.flags.iter().any(|flag| flag.is_about_protocol());
        let mut seen = Seen::default();
        if let Some(program) = program {
            let search = Search {
                exam: self,
                builder,
                source,
                built,
                program,
                marks,
                may_be_misread,
                unset_warnings: OnceCell::new(),
            };
            seen = search.run()?;
        }
        let coverage = program.map(|it| it.coverage);
        let coverage = coverage.filter(|_| seen.was_checked);
        keep_printed(marks, seen.printed.take());

        let has_failed = !marks.verdict().is_right() && !may_be_misread;
        let (mut all, mut has_missing_return) = (Vec::new(), false);
        for warning in warnings::read(&checked.warnings) {
            let is_reached = seen.reached_ends.contains(&warning.place)
                || (has_failed && coverage.is_none_or(|it| it == Coverage::Basic));
            if let Some(finding) = warning.missing_return(source).filter(|_| is_reached) {
                all.insert(0, finding);
                has_missing_return = true;
            }
            all.extend(warning.finding(source, has_failed));
            if has_failed && coverage != Some(Coverage::Full) && seen.fault.is_none() {
                all.extend(warning.unset_variable(source));
            }
        }
        let all = all.into_iter().unique_by(|it| it.line.clone());
        let mut all = all.take(MOST_WARNINGS).collect_vec();

        // A checked build returns other rubbish than the ordinary one, and so fails in other ways.
        let fault = seen.fault.filter(|_| !has_missing_return);
        let explain_the_ending = fault.as_ref().is_some_and(|it| it.input.is_none());
        all.extend(fault);
        all.extend(seen.leak.filter(|_| !has_missing_return));
        if let Some(program) = program {
            marks.structures = self.look_at_structures((source, built, program), marks, &all)?;
        }
        Ok(Findings {
            all,
            not_checked: not_checked(coverage),
            deduction: 0.0,
            explain_the_ending,
        })
    }
}

/// The second build of a C or C++ program.
#[derive(Debug)]
pub(crate) struct SecondBuild {
    warnings: String,
    /// `None` if it cannot be run with checks.
    pub(crate) program: Option<CheckedProgram>,
}

impl Builder {
    /// The second build of `built`, which is made when it is first asked for.
    pub(crate) fn checked<'a>(
        &self,
        source: &Source,
        built: &'a Built,
    ) -> Result<&'a SecondBuild, Failure> {
        if let Some(second) = built.second_build.get() {
            return Ok(second);
        }
        let checked = self.build_checked(source, built)?;
        let program = checked.program.filter(|_| !has_threads(source));
        let second = SecondBuild {
            warnings: checked.warnings,
            program: program.and_then(CheckedProgram::new),
        };
        Ok(built.second_build.get_or_init(|| second.into()))
    }
}

fn from_trace(source: &Source, marks: &Marks) -> Findings {
    let crash = (marks.counterexample.as_ref()).filter(|it| it.verdict == Verdict::Crashed);
    let finding = crash.and_then(|crash| traces::finding(source, &crash.run.stderr));
    Findings {
        explain_the_ending: finding.is_some(),
        all: Vec::from_iter(finding),
        ..Findings::default()
    }
}

/// The run-time follows only one thread.
fn has_threads(source: &Source) -> bool {
    let pattern =
        regex!(r"<(?:p?threads?(?:\.h)?|future)>|\bstd::thread\b|CreateThread|_beginthread");
    source.texts().any(|(_, text)| pattern.is_match(text))
}

/// A program that is killed loses the output in its buffer. The checked run has `printed` it.
fn keep_printed(marks: &mut Marks, printed: Option<String>) {
    if let (Some(failure), Some(printed)) = (&mut marks.counterexample, printed)
        && matches!(
            failure.verdict,
            Verdict::Crashed | Verdict::TimeLimit | Verdict::MemoryLimit
        )
        && printed.starts_with(&failure.run.stdout)
    {
        failure.run.stdout = printed;
    }
}

fn not_checked(coverage: Option<Coverage>) -> Option<Text<String>> {
    let Text { en, zh } = match coverage {
        Some(Coverage::Full) => return None,
        Some(Coverage::NoUnsetLocals) => Text::new(
            "Not checked: local variables that have no value. That needs gcc 12 or later.",
            "未检查：局部变量是否赋了初值。这项检查需要 gcc 12 或更高版本。",
        ),
        Some(Coverage::Heap) => Text::new(
            "Not fully checked: local and global arrays, and local variables that have no value. \
             That needs gcc 12 or later.",
            "未完整检查：局部数组和全局数组是否越界，局部变量是否赋了初值。这些检查需要 gcc 12 或更高版本。",
        ),
        Some(Coverage::Basic) => Text::new(
            "Not checked: overruns, use after free and uninitialised values. This compiler cannot \
             add those checks; gcc 12 or later can.",
            "未检查：越界访问、使用已释放的内存、未初始化。本机的编译器不支持这些检查，gcc 12 或更高版本支持。",
        ),
        None => Text::new(
            "Memory was not checked. That needs gcc or clang on Linux or Windows, and a program \
             with one thread.",
            "未检查内存错误。这项检查需要 Linux 或 Windows 上的 gcc 或 clang，且只适用于单线程的程序。",
        ),
    };
    Some(text!("{en}", "{zh}").to_strings())
}
