//! The flowchart of a function, in as much detail as fits on a page.

mod runs;
mod transfers;
mod translate;

use std::cmp::Reverse;
use std::ops::Range;

use lab_kit::Lang;
use lab_syntax::{Flow, Jump, Obstacle, Routine, Statement, Syntax};

use super::columns;
use super::step::Step;
use crate::figures::Drawing;
use translate::Translator;

/// At this scale the text has 7.5 points, which is the Chinese size 六号.
const SMALLEST_SCALE: f64 = 0.8;

/// A function's flowchart.
pub(crate) struct Chart {
    pub(crate) drawing: Drawing,
    /// Whether some of its symbols stand for several steps.
    pub(crate) is_simplified: bool,
}

/// Shortens the labels if the chart is too large. If that is not enough, folds parts of the function
/// into one symbol each, starting with the innermost.
pub(crate) fn function_flowchart(
    syntax: &Syntax,
    routine: &Routine,
    lang: Lang,
) -> Result<Chart, Obstacle> {
    let body = routine.body.as_ref().map_err(|&obstacle| obstacle)?;
    let fitting = |is_brief: bool, folded: &[Range<usize>]| {
        let translator = Translator {
            syntax,
            lang,
            is_main: ["", "main"].contains(&&*routine.name),
            is_brief,
            folded,
        };
        let steps = translator.function(body);
        let drawing = columns::draw(&steps, lang);
        let scale = columns::scale(&drawing);
        let is_simplified = !folded.is_empty();
        // A chart that is folded into a straight line says nothing.
        let is_straight = |step: &Step| matches!(step, Step::Action(..) | Step::Return(_));
        let is_useless = is_simplified && steps.iter().all(is_straight);
        (scale >= SMALLEST_SCALE && !is_useless).then_some(Chart {
            drawing,
            is_simplified,
        })
    };
    if let Some(chart) = fitting(false, &[]).or_else(|| fitting(true, &[])) {
        return Ok(chart);
    }

    let mut parts = Vec::new();
    foldable_parts(body, 0, &mut parts);
    parts.sort_by_key(|(depth, range)| (Reverse(*depth), range.len()));
    let mut folded = Vec::new();
    let mut chart = (parts.into_iter())
        .find_map(|(_, range)| {
            folded.push(range);
            fitting(true, &folded)
        })
        .ok_or(Obstacle::TooLarge)?;
    // The last fold may have made room to open earlier ones again.
    for index in (0..folded.len()).rev() {
        let range = folded.remove(index);
        match fitting(true, &folded) {
            Some(fuller) => chart = fuller,
            None => folded.insert(index, range),
        }
    }
    Ok(chart)
}

/// Adds the parts that the flow can leave only at their end, each with its depth. One symbol can
/// stand for such a part without hiding a jump.
fn foldable_parts(block: &[Statement], depth: usize, parts: &mut Vec<(usize, Range<usize>)>) {
    for run in block.split(|statement| escapes(statement, &[])) {
        let compound = run.iter().filter(|it| !it.blocks().is_empty());
        parts.extend(compound.map(|it| (depth, it.range.clone())));
        if let [first, .., last] = run
            && (depth > 0 || run.len() < block.len() - 1)
        {
            parts.push((depth, first.range.start..last.range.end));
        }
    }
    for inner in block.iter().flat_map(Statement::blocks) {
        foldable_parts(inner, depth + 1, parts);
    }
}

/// Whether the flow can leave `statement` by a return, or by a jump that is not among the `caught`.
fn escapes(statement: &Statement, caught: &[Jump]) -> bool {
    let own: &[Jump] = match &statement.flow {
        Flow::Return(_) | Flow::Exit => return true,
        Flow::Jump(jump) => return !caught.contains(jump),
        Flow::Loop { .. } => &[Jump::OutOfLoop, Jump::NextRound],
        Flow::Switch { .. } => &[Jump::OutOfSwitch],
        _ => &[],
    };
    let caught = [caught, own].concat();
    let mut inside = statement.blocks().into_iter().flatten();
    inside.any(|it| escapes(it, &caught))
}
