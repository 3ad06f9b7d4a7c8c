//! What a topic provides so that students' programs can be graded: a way to generate inputs, a way
//! to shrink them, and the known mistakes. It also provides the costs that the report measures.

mod growth;
mod shrink;

use lab_cards::Random;

use crate::{Input, Text, Topic};

pub use growth::{Growth, Series, Study, Survey, shuffled};
pub use shrink::{lower, one_changed, shorter};

/// A topic that can be graded. It is implemented in `src/course/`, which no starter has.
pub trait Course: Topic {
    /// The mistakes that students are known to make.
    const MISTAKES: &'static [Mistake];

    /// The costs that the report measures.
    const STUDY: Study;

    /// Any other measurement that it shows.
    const SURVEY: Option<Survey> = None;

    /// A second solution, written as a student would write it, that can make each of the
    /// [mistakes](Course::MISTAKES). It need only be quick on small problems, and must always end.
    fn plain(problem: &Self::Problem, variant: Variant) -> Behaviour;

    /// If `answer` solves the task but not by the assignment's method, what to tell its author.
    /// The answer is a student's, so it may be any text.
    fn other_method(_problem: &Self::Problem, _answer: &str) -> Option<Text> {
        None
    }

    /// The special cases that come up while `problem` is solved, such as "a count is 1". A student
    /// is told if their program fails only in one of them. Each must fit after "when", and between
    /// “当” and “时”.
    fn situations(_problem: &Self::Problem) -> Vec<Text> {
        Vec::new()
    }

    /// How large `problem` is.
    fn scale(problem: &Self::Problem) -> Scale;

    /// Generates a problem of size `scale.size`, with no number above `scale.value`.
    fn generate(random: &mut Random, scale: Scale) -> Self::Problem {
        Self::Problem::sample(random, scale.size)
    }

    /// Named problems that go as far as `bounds` allow: in size, in value, and in whatever else a
    /// program may keep in a small type or a short array, such as a depth, a degree or a sum.
    /// Random problems seldom come near those limits.
    ///
    /// Every stage gets these, and they are the same whatever the course's seed.
    fn extremes(random: &mut Random, bounds: Scale) -> Vec<(&'static str, Self::Problem)> {
        vec![("largest", Self::generate(random, bounds))]
    }

    /// Returns valid problems that are one step simpler than `problem`, the biggest steps first.
    /// Repeating such steps must eventually end.
    fn smaller(problem: &Self::Problem) -> impl Iterator<Item = Self::Problem>;
}

/// How large a problem is, or may be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scale {
    /// The length that an array would need.
    pub size: usize,
    /// The largest of the numbers that do not depend on the size, or 0 if there are none.
    pub value: usize,
}

impl Scale {
    /// The scale of a problem that has only a size.
    pub const fn of_size(size: usize) -> Scale {
        Scale { size, value: 0 }
    }

    /// Whether this lies within `bounds`.
    pub const fn fits(self, bounds: Scale) -> bool {
        self.size <= bounds.size && self.value <= bounds.value
    }
}

/// Something that students get wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mistake {
    /// Its name in the JSON, which must never change.
    pub id: &'static str,
    /// What the program does, and what it should do.
    pub advice: Text,
}

impl Mistake {
    /// A mistake with its advice in English and in Chinese.
    pub const fn new(id: &'static str, en: &'static str, zh: &'static str) -> Mistake {
        let advice = Text::new(en, zh);
        Mistake { id, advice }
    }
}

/// A version of the plain solution: correct, or with one or two mistakes.
#[derive(Debug, Clone, Copy)]
pub struct Variant([Option<Mistake>; 2]);

impl Variant {
    /// The variant that makes this mistake, or none.
    pub const fn new(mistake: Option<Mistake>) -> Variant {
        Variant([mistake, None])
    }

    /// The variant that makes two mistakes. If one rules out the other, the plain solution may
    /// make either of them.
    pub const fn both(one: Mistake, other: Mistake) -> Variant {
        Variant([Some(one), Some(other)])
    }

    /// Whether this variant makes `mistake`.
    pub fn makes(self, mistake: Mistake) -> bool {
        self.0.iter().flatten().any(|own| own.id == mistake.id)
    }
}

/// What a variant does with one problem.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Behaviour {
    /// It prints this, and ends.
    Prints(String),
    /// It crashes, or never ends. Some real programs go on instead, and print a wrong answer.
    Fails,
    /// Real programs with this mistake behave differently here, so the problem is no evidence.
    Varies,
}
