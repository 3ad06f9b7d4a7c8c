//! Runs the reference solutions to collect the data for a report.

use itertools::Itertools;
use lab_course::{Failure, Limits, MethodsFigure, PrintedFigure};
use lab_judge::{Builder, Problem, Program, Showcase};
use lab_kit::Lang;
use lab_report::{Expected, MethodRuns, Solution, Subject, Tested};
use rayon::prelude::*;

use super::instructor::examined;
use crate::Installation;

/// Runs each problem's reference solution on its cases, and for its figures.
pub fn reference_subjects(
    cardlab: &Installation,
    problems: &[Problem],
    limits: Limits,
    lang: Lang,
) -> Result<Vec<Subject>, Failure> {
    let builder = Builder::new(cardlab.build_settings(limits));
    let subject = |problem: &Problem| {
        let work = match &problem.showcase {
            Some(showcase) => Solution::Reference(tested(problem, showcase, lang)?),
            None => Solution::Instructor(examined(problem, &builder)?),
        };
        Ok(Subject {
            exercise: problem.exercise.clone(),
            expected: expected(problem, lang)?,
            work,
        })
    };
    problems.par_iter().map(subject).collect()
}

fn tested(problem: &Problem, showcase: &Showcase, lang: Lang) -> Result<Tested, Failure> {
    let exercise = &problem.exercise;
    let (program, figures) = (showcase.program.clone(), exercise.figures()?);
    let methods = figures
        .methods
        .map(|figure| method_runs(&program, figure, lang));
    let print = |figure| printed(&program, figure, lang);
    Ok(Tested {
        results: lab_judge::judge(&program, exercise.cases(lang)?)?,
        methods: methods.transpose()?.flatten(),
        printed: figures.printed.into_iter().map(print).try_collect()?,
        exposures: lab_judge::exposures(problem)?,
    })
}

/// `None` if a run fails.
fn method_runs(
    program: &Program,
    figure: MethodsFigure,
    lang: Lang,
) -> Result<Option<MethodRuns>, Failure> {
    let sample = format!("sample --seed 1 --size {}", figure.size);
    let Some(input) = program.output(&sample.split(' ').collect_vec(), "")? else {
        return Ok(None);
    };
    let mut runs = Vec::new();
    for name in figure.names {
        let answer = program.successful_run(&["--method", &name], &input)?;
        let args = [
            "trace",
            "--json",
            "--frames=0",
            "--method",
            &name,
            "--lang",
            lang.code(),
        ];
        let Some((answer, trace)) = answer.zip(program.output(&args, &input)?) else {
            return Ok(None);
        };
        runs.push((name, answer, trace));
    }
    Ok(Some(MethodRuns { sample, runs }))
}

/// Returns the figure's id, and what the program printed for it unless the run failed.
fn printed(
    program: &Program,
    figure: PrintedFigure,
    lang: Lang,
) -> Result<(String, Option<String>), Failure> {
    let args = figure.args.iter().map(String::as_str);
    let json = program.output(&args.chain(["--lang", lang.code()]).collect_vec(), "")?;
    Ok((figure.id, json))
}

/// The traces and the counts that the figures show, if the problem can make them.
pub(super) fn expected(problem: &Problem, lang: Lang) -> Result<Option<Expected>, Failure> {
    let (exercise, Some(showcase)) = (&problem.exercise, &problem.showcase) else {
        return Ok(None);
    };
    let (program, args) = (
        &showcase.program,
        ["trace", "--json", "--lang", lang.code()],
    );
    let trace = |figure| program.output(&args, &exercise.input_of(figure)?);
    Ok(Some(Expected {
        traces: exercise.figures()?.traces.iter().map(trace).try_collect()?,
        study: showcase.study,
        survey: showcase.survey,
        counts: counts(showcase)?,
    }))
}

/// The counts of the study and then of the survey. `None` if the code that counts fails.
fn counts(showcase: &Showcase) -> Result<Option<Vec<Vec<u64>>>, Failure> {
    let printed = showcase.counter.output(&[], "")?;
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().ok()).collect();
    Ok(printed.and_then(|text| text.lines().map(numbers).collect()))
}
