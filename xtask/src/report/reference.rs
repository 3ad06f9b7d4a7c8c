//! The runs of the reference solutions that a report is made from.

use itertools::Itertools;
use lab_course::{Exercise, Failure, MethodsFigure, OddsFigure};
use lab_judge::Program;
use lab_kit::{Lang, cli, text};
use lab_report::{Expected, MethodRuns, OddsRuns, Solution, Subject, Tested};
use rayon::prelude::*;

use crate::{Entry, run};

pub(super) fn subjects(topics: &[Entry], lang: Lang) -> Result<Vec<Subject>, Failure> {
    let all = topics.par_iter().map(|topic| subject(topic, lang));
    let all: Vec<Subject> = all.collect::<Result<_, _>>()?;
    for Subject { exercise, work, .. } in &all {
        if let Solution::Reference(tested) = work {
            announce(exercise.name(), tested, lang);
        }
    }
    Ok(all)
}

fn subject(topic: &Entry, lang: Lang) -> Result<Subject, Failure> {
    let exercise = topic.exercise()?;
    let (program, figures) = (run::program(topic)?, exercise.figures()?);
    let methods = figures
        .methods
        .map(|figure| method_runs(&program, figure, lang));
    let odds = figures.odds.map(|figure| odds_runs(&program, &figure));
    let tested = Tested {
        results: lab_judge::judge(&program, exercise.cases(lang)?)?,
        methods: methods.transpose()?.flatten(),
        odds: odds.transpose()?.flatten(),
        exposures: lab_judge::exposures(&exercise, topic.examiner)?,
    };
    Ok(Subject {
        expected: expected(topic, &exercise, lang)?,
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

/// `None` if a run fails.
fn odds_runs(program: &Program, figure: &OddsFigure) -> Result<Option<OddsRuns>, Failure> {
    let Some(first) = figure.rules.first() else {
        return Ok(None);
    };
    let odds = |rules: &String| program.output(&["odds", "--json", "--rules", rules], "");
    let exact: Option<Vec<String>> = figure.rules.iter().map(odds).collect::<Result<_, _>>()?;
    let rounds = figure.rounds.to_string();
    let args = [
        "simulate", "--json", "--seed=1", "--rules", first, "--rounds", &rounds,
    ];
    let both = exact.zip(program.output(&args, "")?);
    Ok(both.map(|(exact, simulated)| OddsRuns { exact, simulated }))
}

/// The traces and the counts that the figures show.
pub(super) fn expected(
    topic: &Entry,
    exercise: &Exercise,
    lang: Lang,
) -> Result<Expected, Failure> {
    let (program, args) = (
        run::program(topic)?,
        ["trace", "--json", "--lang", lang.code()],
    );
    let trace = |figure| program.output(&args, &exercise.input_of(figure)?);
    Ok(Expected {
        traces: exercise.figures()?.traces.iter().map(trace).try_collect()?,
        study: topic.examiner.study,
        survey: topic.examiner.survey,
        counts: run::counts(topic)?,
    })
}

fn announce(name: &str, tested: &Tested, lang: Lang) {
    let (passed, total) = (tested.passed(), tested.results.len());
    cli::say(
        text!(
            "{name:<14} {passed}/{total} passed",
            "{name:<14} 通过 {passed}/{total}"
        )
        .get(lang),
    );
    for result in tested.failures() {
        let (id, verdict) = (result.case.check.id(), result.verdict().label(lang));
        cli::say(text!("  {id}: {verdict}", "  {id}：{verdict}").get(lang));
    }
}
