//! Finds what the failing inputs have in common, and tests that guess with further runs.

use std::cmp::Reverse;

use itertools::Itertools;
use lab_course::{Failure, Level, Values};
use lab_kit::{Text, text};

use super::message::message;
use super::neighbours::{Change, item_count};
use super::situations::Situations;
use super::trials::{Trial, Trials};
use super::vocabulary::{Condition, conditions};
use crate::Attempt;

const MOST_GUESSES: usize = 4;

/// A guess is tested on this many new inputs on each side of the condition.
const TESTS_ON_A_SIDE: usize = 8;

/// The random changes that are tried in search of those inputs. They cost no runs.
const MOST_CHANGES: usize = 400;

/// New inputs are made from those with at most this many items, if there are any.
const MOST_ITEMS: usize = 24;

/// An input with at most this many items is a special case by its size alone.
const TINY_INPUT_ITEMS: usize = 3;

/// Fewer runs than this on one side of a condition show nothing.
const LEAST_ON_A_SIDE: usize = 4;

/// How many runs must have passed where a condition does not hold, before it is worth a test.
const LEAST_PASSES_TO_GUESS: usize = 2;

/// How many runs must pass in all where the condition does not hold.
const LEAST_PASSES: usize = 10;

/// Describes the inputs on which the program fails, if a condition sets them apart.
pub(super) fn find(
    trials: &mut Trials,
    simplest: &Attempt,
) -> Result<Option<Text<String>>, Failure> {
    // A program may fail on the largest cases for a reason of their own, such as being slow.
    let is_large = |made: &Attempt| made.question.level == Level::Large;
    trials.set_aside(|Trial { attempt, values }| {
        let is_apart = is_large(attempt) && !(is_large(simplest) && attempt.has_finished());
        !attempt.verdict.is_right() && (is_apart || values.is_none())
    });
    let known = trials.find(&simplest.question.input);
    let Some(values) = known.and_then(|index| trials.all[index].values.clone()) else {
        return Ok(None);
    };
    let situations = Situations::new(trials);
    let of = |values: &Values| [conditions(values), situations.of(values)].concat();
    let mut rejected = Vec::new();
    while rejected.len() < MOST_GUESSES
        && let Some(guess) = guess(trials, &of, &values, &rejected)
    {
        if test(trials, &guess)? {
            return Ok(Some(with_message(
                describe(trials, &guess),
                trials,
                simplest,
            )));
        }
        rejected.push(guess.words);
    }
    // The program may have several faults, and one of them may still be clear.
    let certain = of(&values).into_iter().filter(|it| passes(trials, it) == 0);
    let failures = |condition: &Condition| {
        let inside = trials.inputs(false).filter(|it| condition.holds(it));
        Reverse(inside.count())
    };
    let Some(guess) = certain.min_by_key(failures) else {
        return Ok(None);
    };
    Ok(always_fails(trials, &guess)?.map(|it| with_message(it, trials, simplest)))
}

/// How many of the inputs that meet `condition` have passed.
fn passes(trials: &Trials, condition: &Condition) -> usize {
    trials.inputs(true).filter(|it| condition.holds(it)).count()
}

/// Of the conditions that hold for the `simplest` failure and that the runs support, the one that
/// holds for the fewest passes.
fn guess(
    trials: &Trials,
    conditions_of: &dyn Fn(&Values) -> Vec<Condition>,
    simplest: &Values,
    rejected: &[Text<String>],
) -> Option<Condition> {
    let is_open = |it: &Condition| !rejected.contains(&it.words) && is_supported(trials, it);
    let own = conditions_of(simplest);
    let single = own.iter().filter(|it| is_open(it)).cloned();
    let mut pairs = Vec::new();
    // Two conditions fit by chance more easily, so the program must always fail under each. The
    // exception is a first condition such as "n is 1", which only sets the tiniest inputs aside.
    for first in own.iter().filter(|it| passes(trials, it) == 0) {
        let (inside, others): (Vec<_>, Vec<_>) =
            trials.inputs(false).partition(|it| first.holds(it));
        let is_tiny = inside.iter().all(|it| item_count(it) <= TINY_INPUT_ITEMS);
        let next = others.into_iter().min_by_key(|it| item_count(it));
        let seconds = next.map(conditions_of).into_iter().flatten();
        let seconds = seconds.filter(|it| !inside.iter().all(|values| it.holds(values)));
        let seconds = seconds.filter(|it| is_tiny || passes(trials, it) == 0);
        pairs.extend(seconds.map(|second| first.or(&second)));
    }
    let fewest_passes = |it: &Condition| passes(trials, it);
    (single.min_by_key(fewest_passes))
        .or_else(|| pairs.into_iter().filter(is_open).min_by_key(fewest_passes))
}

/// Changes passing inputs just enough to meet the condition, and describes it if they all fail.
fn always_fails(trials: &mut Trials, guess: &Condition) -> Result<Option<Text<String>>, Failure> {
    if trials.inputs(true).count() < LEAST_PASSES {
        return Ok(None);
    }
    let inputs = crossings(trials, guess, true);
    if inputs.len() < TESTS_ON_A_SIDE {
        return Ok(None);
    }
    for input in inputs {
        if trials.passes(input)? != Some(false) {
            return Ok(None);
        }
    }
    let (inside, outside): (Vec<_>, Vec<_>) = trials.inputs(false).partition(|it| guess.holds(it));
    let (Text { en, zh }, inside) = (&guess.words, inside.len());
    let passes = trials.inputs(true).count();
    let others = passes + outside.len();
    let description = text!(
        "Your program fails whenever {en}: it failed on all {inside} such inputs that were tried, \
         and passed {passes} of {others} others.",
        "每当{zh}时，你的程序都会出错：这样的输入试了 {inside} 组，全都错了；\
         其余 {others} 组中通过了 {passes} 组。",
    );
    Ok((2 * passes > others).then(|| description.to_strings()))
}

/// Whether the program fails only where the condition holds, and there at least a third of the time.
fn is_supported(trials: &Trials, condition: &Condition) -> bool {
    if !trials.inputs(false).all(|it| condition.holds(it)) {
        return false;
    }
    let passes = passes(trials, condition);
    2 * trials.inputs(false).count() >= passes
        && trials.inputs(true).count() >= passes + LEAST_PASSES_TO_GUESS
}

/// Changes failing inputs just enough to break the condition, and passing inputs just enough to
/// meet it. If the guess is right, the first pass and the second mostly fail.
fn test(trials: &mut Trials, guess: &Condition) -> Result<bool, Failure> {
    let mut near_misses = 0;
    for input in crossings(trials, guess, false) {
        match trials.passes(input)? {
            Some(true) => near_misses += 1,
            Some(false) => return Ok(false),
            None => {}
        }
    }
    let (mut failures, mut passes) = (0, 0);
    for input in crossings(trials, guess, true) {
        match trials.passes(input)? {
            Some(true) => passes += 1,
            Some(false) => failures += 1,
            None => {}
        }
    }
    let outside = trials.inputs(true).filter(|it| !guess.holds(it));
    Ok(outside.count() >= LEAST_PASSES
        && near_misses >= LEAST_ON_A_SIDE
        && 2 * failures >= passes
        && trials.inputs(false).count() >= LEAST_ON_A_SIDE
        && is_supported(trials, guess))
}

/// New inputs for which the condition is `wanted`, each close to a short one for which it is not.
fn crossings(trials: &mut Trials, condition: &Condition, wanted: bool) -> Vec<String> {
    let starts = trials
        .inputs(wanted)
        .filter(|it| condition.holds(it) != wanted);
    let mut starts = starts.cloned().collect_vec();
    starts.sort_by_cached_key(item_count);
    let short = starts.partition_point(|it| item_count(it) <= MOST_ITEMS);
    starts.truncate(short.max(1));
    // Many faults cannot show on a tiny input, so a search for failures starts from the longest.
    if wanted {
        starts.reverse();
    }
    starts.truncate(2 * TESTS_ON_A_SIDE);
    let (mut walkers, mut found) = (starts.clone(), Vec::new());
    // Each start takes random steps in turn, and begins again when it has crossed over.
    for index in (0..starts.len()).cycle().take(MOST_CHANGES) {
        let Some(next) = trials.neighbour(&walkers[index], Change::Anywhere) else {
            continue;
        };
        if condition.holds(&next) != wanted {
            walkers[index] = next;
            continue;
        }
        walkers[index] = starts[index].clone();
        let input = trials.exam.valid(&next);
        found.extend(input.filter(|it| trials.find(it).is_none() && !found.contains(it)));
        if found.len() == TESTS_ON_A_SIDE {
            break;
        }
    }
    found
}

fn describe(trials: &Trials, condition: &Condition) -> Text<String> {
    let Text { en, zh } = &condition.words;
    let is_inside = |trial: &&Trial| trial.values.as_ref().is_some_and(|it| condition.holds(it));
    let failures = trials.inputs(false).count();
    let inside = trials.all.iter().filter(is_inside).count();
    let outside = trials.inputs(true).count() + failures - inside;
    let Text {
        en: start,
        zh: start_zh,
    } = match trials.aside.iter().all(|it| is_inside(&it)) {
        false => Text::new("Apart from large inputs, your", "除规模较大的输入外，"),
        true => Text::new("Your", ""),
    };
    text!(
        "{start} program fails only when {en}: it failed on {failures} of {inside} such inputs, \
         and passed all {outside} others that were tried.",
        "{start_zh}你的程序只有当{zh}时才出错：这样的输入试了 {inside} 组，错了 {failures} 组；\
         其余 {outside} 组全部通过。",
    )
    .to_strings()
}

/// Adds the program's own message about the `simplest` input, if it prints one.
fn with_message(
    mut description: Text<String>,
    trials: &Trials,
    simplest: &Attempt,
) -> Text<String> {
    let attempts = trials.all.iter().map(|it| &it.attempt).collect_vec();
    if let Some(Text { en, zh }) = message(simplest, &attempts) {
        description.en += &format!(" On the input below it {en}.");
        description.zh += &format!("对下面的输入，它{zh}。");
    }
    description
}
