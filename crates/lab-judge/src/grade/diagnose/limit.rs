//! Finds the size above which a program stops working.

use itertools::Itertools;
use lab_cards::Random;
use lab_course::{Failure, Values};
use lab_kit::course::Scale;
use lab_kit::{Text, text};

use super::columns::Column;
use super::message::message;
use super::trials::{Trial, Trials};
use crate::{Attempt, Verdict};

/// Below this, it is more likely that the program is wrong and passes tiny inputs by luck.
const LOWEST_LIMIT: i64 = 8;

/// A program must pass this many runs within its limit.
const LEAST_PASSES: usize = 5;

/// A number above which the program fails.
pub(super) struct Limit {
    pub(super) description: Text<String>,
    size: Column,
    highest: i64,
    /// If the program refuses what is above the limit, a run that is just above it.
    pub(super) refused: Option<Attempt>,
}

impl Limit {
    pub(super) fn is_exceeded_by(&self, values: &Values) -> bool {
        self.size.number(values) > Some(self.highest)
    }
}

/// Finds the program's limits, and removes the runs beyond them from the `trials`.
pub(super) fn find_and_set_aside(trials: &mut Trials) -> Result<Vec<Limit>, Failure> {
    let mut limits: Vec<Limit> = Vec::new();
    if trials.inputs(true).count() < LEAST_PASSES {
        return Ok(limits);
    }
    let columns = trials.inputs(true).next().map(Column::all);
    for size in columns.iter().flatten().filter(|it| it.is_number()) {
        // Only a program that checks one number is likely to check another.
        let is_further = !limits.is_empty();
        if limits.iter().any(|it| it.refused.is_none()) {
            break;
        }
        let known = trials.all.len();
        if let Some(highest) = find(trials, size, is_further)?
            && !has_long_pass_above(trials, size, highest)
            && let Some(limit) = describe(trials, size, highest, is_further)
        {
            let is_within = |values: &Values| !limit.is_exceeded_by(values);
            trials.set_aside(|trial| !trial.values.as_ref().is_some_and(is_within));
            limits.push(limit);
        } else {
            // Those inputs were made for a guess that was wrong, and are too alike to be of other use.
            trials.all.truncate(known);
        }
    }
    Ok(limits)
}

/// The refusal to show for `failure`: itself if it is beyond one of the `limits`. If the program
/// refuses it for a reason that was not found, a run that shows a limit takes its place.
pub(super) fn refusal_to_show(
    trials: &Trials,
    limits: &[Limit],
    failure: &Attempt,
) -> Option<Attempt> {
    let refused = limits.first()?.refused.as_ref()?;
    let attempts = trials.all.iter().map(|it| &it.attempt).collect_vec();
    let said = message(failure, &attempts)?;
    let values = trials.exam.read(&failure.question.input)?;
    if limits.iter().any(|it| it.is_exceeded_by(&values)) {
        return Some(failure.clone());
    }
    (message(refused, &attempts)?.en == said.en).then(|| refused.clone())
}

/// Whether an input that is too long to be varied has passed, and may be above the `limit`.
fn has_long_pass_above(trials: &Trials, size: &Column, limit: i64) -> bool {
    let mut long = trials
        .all
        .iter()
        .filter(|it| it.has_passed() && it.values.is_none());
    long.any(|Trial { attempt, .. }| {
        let reads = trials.exam.exercise().reads();
        let values = reads.and_then(|it| it.read(&attempt.question.input).ok());
        values
            .and_then(|it| size.number(&it))
            .is_none_or(|it| it > limit)
    })
}

/// The largest `size` at which the program passes, if it always fails above that.
fn find(trials: &mut Trials, size: &Column, is_further: bool) -> Result<Option<i64>, Failure> {
    let largest_pass = trials.inputs(true).max_by_key(|it| size.number(it));
    let Some(base) = largest_pass.cloned() else {
        return Ok(None);
    };
    let mut passing = size.number(&base).unwrap_or(0);
    let Some(mut failing) = next_failure(trials, size, passing, is_further) else {
        return Ok(None);
    };
    // Often it is the items that make it fail, and not their number. One run tells that.
    if passes_at(trials, size, failing, &base)? == Some(true) {
        return Ok(None);
    }
    while failing - passing > 1 {
        let middle = passing.midpoint(failing);
        match passes_at(trials, size, middle, &base)? {
            Some(true) => passing = middle,
            Some(false) => failing = middle,
            None => return Ok(None),
        }
    }
    // A real limit is at the same place for two unrelated inputs.
    let other = unrelated(trials, &base);
    for base in [&base].into_iter().chain(&other) {
        if passing < LOWEST_LIMIT
            || passes_at(trials, size, passing, base)? != Some(true)
            || passes_at(trials, size, failing, base)? != Some(false)
        {
            return Ok(None);
        }
    }
    Ok(Some(passing))
}

/// The example, unless its answer has a line that the program never prints.
fn unrelated(trials: &Trials, base: &Values) -> Option<Values> {
    let example = trials.find(&trials.exam.example().input);
    if example.is_some_and(|at| trials.all[at].attempt.mismatch.is_none()) {
        return trials.example.clone();
    }
    let right = trials.all.iter().filter(|it| it.attempt.verdict.is_right());
    let mut inputs = right.filter_map(|it| it.values.as_ref());
    let other = inputs.find(|it| it.to_string() != base.to_string());
    other.or(trials.example.as_ref()).cloned()
}

/// The least `size` above `passing` that a case has, unless the program is merely too slow for it.
/// A first limit must be on the size of the input, and a further one may be on any number.
fn next_failure(trials: &Trials, size: &Column, passing: i64, is_further: bool) -> Option<i64> {
    let sizes = (trials.all.iter())
        .filter_map(|trial| Some((size.number(trial.values.as_ref()?)?, &trial.attempt)));
    let above = sizes.filter(|(number, _)| *number > passing);
    let (number, attempt) = above.min_by_key(|(number, _)| *number)?;
    let is_a_size = usize::try_from(number).is_ok_and(|it| it <= attempt.question.scale.size);
    let is_slow = matches!(attempt.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
    ((is_a_size || is_further) && passing >= 0 && !is_slow).then_some(number)
}

/// Runs the program on `base` resized to `number`, or on a new input if that is not valid.
fn passes_at(
    trials: &mut Trials,
    size: &Column,
    number: i64,
    base: &Values,
) -> Result<Option<bool>, Failure> {
    let (exam, examiner) = (trials.exam, &trials.exam.problem.examiner);
    let mut input = exam.valid(&size.set(base, number));
    if input.is_none() {
        let known = examiner.scale(&base.to_string())?;
        let scale = Scale {
            size: number as usize,
            ..known
        };
        input = examiner.generate(&mut Random::new(known.size as u64), scale)?;
        input.take_if(|it| exam.read(it).and_then(|it| size.number(&it)) != Some(number));
    }
    input.map_or(Ok(None), |input| trials.passes(input))
}

fn describe(trials: &Trials, size: &Column, limit: i64, is_further: bool) -> Option<Limit> {
    let run_at = |number: i64| {
        let size_of = |trial: &Trial| size.number(trial.values.as_ref()?);
        let trial = trials.all.iter().rfind(|it| size_of(it) == Some(number));
        trial.map(|it| &it.attempt)
    };
    let failure = run_at(limit + 1)?;
    // An output that grows with the input is no endless loop.
    let is_gradual = 2 * run_at(limit)?.run.stdout.len() > failure.run.stdout.len();
    let attempts = trials.all.iter().map(|it| &it.attempt).collect_vec();
    let Text { en, zh } = &size.label;
    let said = message(failure, &attempts);
    let refused = said.is_some().then(|| failure.clone());
    let description = match said {
        Some(_) if is_further => text!(
            "It also refuses inputs in which {en} is above {limit}.",
            "当{zh}大于 {limit} 时，程序同样不予处理。",
        )
        .to_strings(),
        None if is_further => return None,
        Some(Text {
            en: says,
            zh: says_zh,
        }) => text!(
            "Your program refuses inputs in which {en} is above {limit}: it {says}. \
             Raise your limit, and your arrays' lengths, to the bounds in the assignment.",
            "当{zh}大于 {limit} 时，你的程序不予处理，而是{says_zh}。\
             请按题目说明中的数据范围，放宽程序里自设的上限，并加大数组。",
        )
        .to_strings(),
        None if failure.verdict == Verdict::OutputLimit && is_gradual => return None,
        None if failure.verdict == Verdict::TimeLimit => return None,
        None => text!(
            "Your program works when {en} is {limit}, but fails on every input that was tried in \
             which {en} is above {limit}. Check your arrays' lengths, and any limit of your own, \
             against the bounds in the assignment.",
            "当{zh}为 {limit} 时，你的程序是对的；而{zh}大于 {limit} 时，试过的输入全都出错。\
             请对照题目说明中的数据范围，检查数组的长度和程序里自设的上限。",
        )
        .to_strings(),
    };
    Some(Limit {
        description,
        size: size.clone(),
        highest: limit,
        refused,
    })
}
