//! Runs the reference solutions to collect the data for a report.

use itertools::Itertools;
use lab_course::{Failure, MethodsFigure, PrintedFigure};
use lab_judge::{Problem, Program, Showcase};
use lab_kit::{Lang, text};
use lab_report::{Expected, MethodRuns, Solution, Subject, Tested};
use rayon::prelude::*;

/// Runs each problem's reference solution on its cases, and for its figures.
pub fn reference_subjects(problems: &[Problem], lang: Lang) -> Result<Vec<Subject>, Failure> {
    problems.par_iter().map(|it| subject(it, lang)).collect()
}

fn subject(problem: &Problem, lang: Lang) -> Result<Subject, Failure> {
    let exercise = problem.exercise.clone();
    let (program, figures) = (showcase(problem)?.program.clone(), exercise.figures()?);
    let methods = figures
        .methods
        .map(|figure| method_runs(&program, figure, lang));
    let print = |figure| printed(&program, figure, lang);
    let tested = Tested {
        results: lab_judge::judge(&program, exercise.cases(lang)?)?,
        methods: methods.transpose()?.flatten(),
        printed: figures.printed.into_iter().map(print).try_collect()?,
        exposures: lab_judge::exposures(problem)?,
    };
    Ok(Subject {
        expected: expected(problem, lang)?,
        work: Solution::Reference(tested),
        exercise,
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

/// The traces and the counts that the figures show.
pub(super) fn expected(problem: &Problem, lang: Lang) -> Result<Expected, Failure> {
    let (exercise, showcase) = (&problem.exercise, showcase(problem)?);
    let (program, args) = (
        &showcase.program,
        ["trace", "--json", "--lang", lang.code()],
    );
    let trace = |figure| program.output(&args, &exercise.input_of(figure)?);
    Ok(Expected {
        traces: exercise.figures()?.traces.iter().map(trace).try_collect()?,
        study: showcase.study,
        survey: showcase.survey,
        counts: counts(showcase)?,
    })
}

/// The counts of the study and then of the survey. `None` if the code that counts fails.
fn counts(showcase: &Showcase) -> Result<Option<Vec<Vec<u64>>>, Failure> {
    let printed = showcase.counter.output(&[], "")?;
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().ok()).collect();
    Ok(printed.and_then(|text| text.lines().map(numbers).collect()))
}

fn showcase(problem: &Problem) -> Result<&Showcase, Failure> {
    let name = problem.name();
    problem.showcase.as_ref().ok_or_else(|| {
        Failure::from(text!(
            "{name} has no traces or counts to make a report from",
            "{name} 没有可用于生成报告的跟踪和计数数据",
        ))
    })
}
