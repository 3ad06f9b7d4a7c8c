//! The valid inputs on which a surviving mutant is compared with the reference.

use std::iter::successors;

use itertools::Itertools;
use lab_cards::Random;
use lab_course::Failure;
use lab_judge::Examiner;
use lab_kit::course::Scale;

const SMALL_RANDOM_INPUTS: usize = 150;

/// The most that are taken from the way down from one small input to the smallest.
const SHRINKING_STEPS: usize = 25;

/// Inputs of every size up to the `largest` bounds, the shortest first. Most fit the `usual` ones,
/// since those are quick to run.
pub(crate) fn all(
    examiner: &dyn Examiner,
    usual: Scale,
    largest: Scale,
    seed: u64,
) -> Result<Vec<String>, Failure> {
    let mut random = Random::new(seed);
    let mut inputs = Vec::new();

    for _ in 0..SMALL_RANDOM_INPUTS {
        // Drawing twice favours the small sizes, where the special cases are.
        let most = random.number(1..=usual.size);
        let size = random.number(1..=most);
        inputs.extend(examiner.generate(&mut random, Scale { size, ..usual })?);
    }
    // Shrinking leads to tiny inputs, and to shapes that the generator never makes.
    for size in 1..=6 {
        let size = usual.size.min(2 * size);
        let mut next = examiner.generate(&mut random, Scale { size, ..usual })?;
        for _ in 0..SHRINKING_STEPS {
            let Some(input) = next else { break };
            next = smaller(examiner, &input, &mut random)?;
            inputs.push(input);
        }
    }
    // A small type overflows at a power of two.
    let powers = successors(Some(4), |power| Some(2 * power));
    let powers = powers.take_while(|&power| power < largest.size);
    for size in (1..=3).chain(powers).chain([largest.size]) {
        let bounds = Scale { size, ..largest };
        inputs.extend(examiner.generate(&mut random, bounds)?);
        let extremes = examiner.extremes(bounds)?.into_iter();
        inputs.extend(extremes.map(|(_, input)| input));
    }

    inputs.sort_by_key(String::len);
    Ok(inputs.into_iter().unique().collect())
}

/// One of the inputs that are a step simpler than `input`.
fn smaller(
    examiner: &dyn Examiner,
    input: &str,
    random: &mut Random,
) -> Result<Option<String>, Failure> {
    let mut all = Vec::new();
    examiner.find_smaller(input, &mut |smaller| {
        all.push(smaller);
        false
    })?;
    random.shuffle(&mut all);
    Ok(all.pop())
}
