//! Finds what the failing inputs have in common, and tests that guess with further runs.

use itertools::Itertools;
use lab_course::{Failure, Level, Values};
use lab_kit::{Text, text};

use super::message::message;
use super::neighbours::Change;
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

/// Fewer runs than this on one side of a condition show nothing.
const LEAST_ON_A_SIDE: usize = 4;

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
    let mut rejected = Vec::new();
    while rejected.len() < MOST_GUESSES
        && let Some(guess) = guess(trials, &values, &rejected)
    {
        if test(trials, &guess)? {
            return Ok(Some(describe(trials, &guess, simplest)));
        }
        rejected.push(guess.words);
    }
    Ok(None)
}

/// Of the conditions that hold for the `simplest` failure and that the runs support, the one that
/// holds for the fewest passes.
fn guess(trials: &Trials, simplest: &Values, rejected: &[Text<String>]) -> Option<Condition> {
    let passes =
        |condition: &Condition| trials.inputs(true).filter(|it| condition.holds(it)).count();
    let is_open = |it: &Condition| !rejected.contains(&it.words) && is_supported(trials, it);
    let single = conditions(simplest).into_iter().filter(is_open);
    single.min_by_key(passes).or_else(|| {
        // Two conditions fit by chance more easily, so the program must always fail under each.
        let certain = |values: &Values| conditions(values).into_iter().filter(|it| passes(it) == 0);
        certain(simplest).find_map(|first| {
            let others = trials.inputs(false).filter(|it| !first.holds(it));
            let next = others.min_by_key(|it| item_count(it))?;
            certain(next).map(|second| first.or(&second)).find(is_open)
        })
    })
}

/// Whether the program fails only where the condition holds, and there at least half of the time.
fn is_supported(trials: &Trials, condition: &Condition) -> bool {
    let passes = trials.inputs(true).filter(|it| condition.holds(it)).count();
    trials.inputs(false).all(|it| condition.holds(it))
        && trials.inputs(false).count() >= passes
        && trials.inputs(true).count() >= passes + LEAST_ON_A_SIDE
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

fn item_count(values: &Values) -> usize {
    values.parts.iter().map(|part| part.items.len()).sum()
}

fn describe(trials: &Trials, condition: &Condition, simplest: &Attempt) -> Text<String> {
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
    let mut description = text!(
        "{start} program fails only when {en}: it failed on {failures} of {inside} such inputs, \
         and passed all {outside} others that were tried.",
        "{start_zh}你的程序只有当{zh}时才出错：这样的输入试了 {inside} 组，错了 {failures} 组；\
         其余 {outside} 组全部通过。",
    )
    .to_strings();
    let attempts = trials.all.iter().map(|it| &it.attempt).collect_vec();
    if let Some(said) = message(simplest, &attempts) {
        description.en += &format!(" On the input below it prints \"{said}\".");
        description.zh += &format!("对下面的输入，它输出了“{said}”。");
    }
    description
}
