//! The runs of the reference solutions that a report is made from.

use itertools::Itertools;
use lab_course::Exercise;
use lab_kit::cli::{self, Failure};
use lab_kit::{Lang, text};
use lab_report::{Expected, Subject, Tested, Work};
use rayon::prelude::*;

use crate::{Entry, run};

pub(super) fn subjects(topics: &[Entry], lang: Lang) -> Result<Vec<Subject>, Failure> {
    let all = topics.par_iter().map(|topic| subject(topic, lang));
    let all: Vec<Subject> = all.collect::<Result<_, _>>()?;
    for Subject { exercise, work, .. } in &all {
        if let Work::Reference(tested) = work {
            announce(exercise.name(), tested, lang);
        }
    }
    Ok(all)
}

fn subject(topic: &Entry, lang: Lang) -> Result<Subject, Failure> {
    let exercise = topic.exercise()?;
    let tested = Tested {
        results: lab_judge::judge(&run::program(topic)?, exercise.cases(lang)?)?,
        exposures: lab_judge::exposures(&exercise, topic.examiner)?,
    };
    Ok(Subject {
        expected: expected(topic, &exercise, lang)?,
        work: Work::Reference(tested),
        exercise,
    })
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
