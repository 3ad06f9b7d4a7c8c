//! What an exercise must provide.

use std::fmt::Display;
use std::ops::RangeInclusive;

use lab_cards::Random;

use crate::{Dialogue, Flag, InputError, Quit, Reader, Settings, Text, Trace};

/// An exercise: a kind of problem, and how to solve it.
pub trait Topic {
    /// The name of the crate and of its binary.
    const NAME: &'static str;
    /// What the program does, in one sentence.
    const ABOUT: Text;
    /// The command-line options that only this topic has.
    const FLAGS: &'static [Flag] = &[];
    /// The `play` command, if there is one.
    const PLAY: Option<Play> = None;
    /// The `trace` command, if there is one.
    const TRACE: Option<Tracer<Self::Problem>> = None;
    // starter: omit
    /// The commands that only this topic has.
    #[doc(hidden)]
    const COMMANDS: &'static [crate::cli::OwnCommand] = &[];

    /// A valid input.
    type Problem: Input;
    /// The result. Its `Display` implementation writes the program's whole output.
    type Answer: Display;

    /// Solves a problem. This cannot fail: every problem was checked when it was read.
    fn solve(problem: Self::Problem) -> Self::Answer;

    /// Solves a problem in the way that the [flags](Topic::FLAGS) select.
    fn solve_with(problem: Self::Problem, _settings: &Settings) -> Self::Answer {
        Self::solve(problem)
    }
}

/// A topic's interactive program.
#[derive(Debug, Clone, Copy)]
pub struct Play {
    /// A description in one line.
    pub title: Text,
    /// The page that `help` shows.
    pub rules: Text,
    /// Runs the dialogue. Every random choice must come from the given [`Random`], so that the same
    /// seed replays the same game.
    pub run: fn(&mut Dialogue<'_>, &mut Random, &Settings) -> Result<(), Quit>,
}

/// Solves a problem a step at a time, and records the steps and their cost.
pub type Tracer<Problem> = fn(Problem, &Settings, &mut Trace);

/// A problem that can be read or generated. Its `Display` implementation writes it as an input, in
/// the standard form.
pub trait Input: Display + Sized {
    /// A description of the input. It is shown by `--help`, and before input is typed at a
    /// terminal.
    const FORM: Text;
    /// A small valid input.
    const EXAMPLE: &'static str;
    /// What `sample --size` means.
    const SAMPLE_SIZE: SampleSize;

    /// Reads one problem. The caller checks that no items are left over.
    fn read(input: &mut Reader<'_>) -> Result<Self, InputError>;

    /// Generates a random problem. `size` must be in the range of [`Input::SAMPLE_SIZE`].
    fn sample(random: &mut Random, size: usize) -> Self;
}

/// The sizes of problem that a topic can generate.
#[derive(Debug, Clone)]
pub struct SampleSize {
    /// What the size counts, such as "the number of people".
    pub counts: Text,
    /// The sizes allowed.
    pub range: RangeInclusive<usize>,
    /// The size when none is given.
    pub default: usize,
}

/// Reads exactly one problem of topic `T` and solves it.
pub fn answer<T: Topic>(input: Reader<'_>) -> Result<T::Answer, InputError> {
    read_whole(input).map(T::solve)
}

/// Reads one problem, and returns an error if anything follows it.
pub(crate) fn read_whole<P: Input>(mut input: Reader<'_>) -> Result<P, InputError> {
    let problem = P::read(&mut input)?;
    input.finish()?;
    Ok(problem)
}
