//! Describes a student's progress on a topic in a few words.

use clap::builder::styling::AnsiColor;
use itertools::Itertools;
use lab_course::Exercise;
use lab_judge::{Graded, Outcome, Source, StageMark, Verdict};
use lab_kit::{Lang, layout, text};

/// A line for each topic.
pub(crate) fn table<'a>(
    topics: impl Iterator<Item = (&'a Exercise, Option<&'a Source>, &'a Graded)>,
    lang: Lang,
) -> String {
    let rows = topics.map(|(exercise, source, graded)| {
        let [score, state] = of(exercise, source, graded, lang);
        [exercise.name().to_owned(), score, state]
    });
    layout::table(&rows.collect_vec())
}

/// The score, and the state in a few words.
pub(crate) fn of(
    exercise: &Exercise,
    source: Option<&Source>,
    graded: &Graded,
    lang: Lang,
) -> [String; 2] {
    let open = source.map_or(0, |source| source.open_holes().len());
    let all = exercise.holes().map_or(0, <[_]>::len);
    let filled = all.saturating_sub(open);
    let state = match &graded.outcome {
        Outcome::NotStarted => return [String::new(), graded.verdict().label(lang).to_owned()],
        Outcome::Marked(_) if open > 0 => {
            text!("holes filled: {filled} of {all}", "已填 {filled}/{all} 空").render(lang)
        }
        Outcome::Marked(marks) if graded.verdict() != Verdict::Accepted => {
            let stage = |stage: &StageMark| {
                let passed = stage
                    .cases
                    .iter()
                    .filter(|case| case.verdict == Verdict::Accepted);
                format!(
                    "{} {}/{}",
                    stage.level.label(lang),
                    passed.count(),
                    stage.cases.len()
                )
            };
            marks.stages.iter().map(stage).join(lang.pick(", ", "，"))
        }
        _ => verdict(graded.verdict(), lang),
    };
    [total(graded), state]
}

pub(crate) fn total(graded: &Graded) -> String {
    points(graded.score(), Graded::MAX)
}

pub(crate) fn points(score: Option<f64>, max: f64) -> String {
    let score = score.map_or("-".to_owned(), |score| format!("{score:.1}"));
    format!("{score:>5} / {max}")
}

pub(crate) fn verdict(verdict: Verdict, lang: Lang) -> String {
    let colour = match verdict {
        Verdict::Accepted => AnsiColor::Green,
        Verdict::Presentation | Verdict::JudgeError => AnsiColor::Yellow,
        _ => AnsiColor::BrightRed,
    };
    let style = colour.on_default().bold();
    format!("{style}{}{style:#}", verdict.label(lang))
}
