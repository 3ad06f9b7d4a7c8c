//! A topic crate as a [`Problem`].

use std::fmt::{self, Debug};
use std::marker::PhantomData;
use std::panic;
use std::sync::Arc;

use lab_cards::Random;
use lab_course::{Case, DataFiles, Exercise, Failure};
use lab_kit::course::{Behaviour, Course, Mistake, Scale, Variant};
use lab_kit::suite::Kind;
use lab_kit::{Input, InputError, Lang, Reader, Text, text};

use super::{Examiner, GivenCase, KnownMistake, Problem, Reading, Showcase};
use crate::Program;

/// The seed is fixed, so that the mistakes that the extreme cases catch do not depend on a course's
/// seed.
const EXTREMES_SEED: u64 = 0;

struct BuiltIn<T> {
    exercise: Exercise,
    mistakes: Vec<KnownMistake>,
    topic: PhantomData<fn() -> T>,
}

impl Problem {
    /// Topic `T`, whose files are `exercise`. The report runs it as the programs `reference` and
    /// [`counter`](Showcase::counter), but grading calls its code directly.
    pub fn built_in<T: Course + 'static>(
        exercise: Exercise,
        reference: Program,
        counter: Program,
    ) -> Problem {
        let known = |mistake: &Mistake| KnownMistake {
            id: mistake.id.to_owned(),
            advice: mistake.advice.to_strings(),
        };
        let examiner = Arc::new(BuiltIn::<T> {
            exercise: exercise.clone(),
            mistakes: T::MISTAKES.iter().map(known).collect(),
            topic: PhantomData,
        });
        let showcase = Some(Showcase {
            program: reference.into(),
            counter: counter.into(),
            study: T::STUDY,
            survey: T::SURVEY,
        });
        Problem {
            exercise,
            examiner,
            showcase,
        }
    }
}

impl<T: Course> Examiner for BuiltIn<T> {
    fn clean(&self, input: &[u8]) -> Result<Reading, Failure> {
        Ok(match read::<T::Problem>(input) {
            Ok(problem) => Reading::Valid(problem.to_string()),
            Err(error) => Reading::Invalid(in_words(&error)),
        })
    }

    fn scale(&self, input: &str) -> Result<Scale, Failure> {
        Ok(T::scale(&read_valid(input)?))
    }

    /// A reference that fails its own snapshots is refused, since its other answers could not be
    /// trusted.
    fn given_cases(&self) -> Result<Vec<GivenCase>, Failure> {
        let mut cases = self.exercise.cases(Lang::En)?;
        cases.retain(|case| case.check.kind == Kind::Case);
        let checked = cases.into_iter().map(|case| self.checked(case));
        let checked: Result<_, _> = checked.collect();
        checked.map_err(|why| why.in_file(self.exercise.name()))
    }

    fn extremes(&self, bounds: Scale) -> Result<Vec<(String, String)>, Failure> {
        let problems = T::extremes(&mut Random::new(EXTREMES_SEED), bounds).into_iter();
        let as_text = problems.map(|(name, problem)| (name.to_owned(), problem.to_string()));
        Ok(as_text.collect())
    }

    fn generate(&self, random: &mut Random, scale: Scale) -> Result<Option<String>, Failure> {
        Ok(Some(T::generate(random, scale).to_string()))
    }

    fn find_smaller(
        &self,
        input: &str,
        is_wanted: &mut dyn FnMut(String) -> bool,
    ) -> Result<(), Failure> {
        T::smaller(&read_valid(input)?).any(|smaller| is_wanted(smaller.to_string()));
        Ok(())
    }

    fn answer(&self, input: &str) -> Result<String, Failure> {
        // A panic has already printed its message.
        let solve = || Ok(T::solve(read_valid(input)?).to_string());
        panic::catch_unwind(solve).unwrap_or_else(|_| {
            Err(Failure::from(text!(
                "the reference solution fails on this input",
                "参考程序无法处理这组输入",
            )))
        })
    }

    fn mistakes(&self) -> &[KnownMistake] {
        &self.mistakes
    }

    fn behaviour(
        &self,
        input: &str,
        _files: &DataFiles,
        mistakes: &[&KnownMistake],
    ) -> Result<Behaviour, Failure> {
        let is_meant = |own: &&Mistake| mistakes.iter().any(|meant| meant.id == own.id);
        let variant = match Vec::from_iter(T::MISTAKES.iter().filter(is_meant))[..] {
            [] => Variant::new(None),
            [&only] => Variant::new(Some(only)),
            [&one, &other] => Variant::both(one, other),
            _ => return Ok(Behaviour::Varies),
        };
        Ok(T::plain(&read_valid(input)?, variant))
    }

    fn other_method(&self, input: &str, answer: &str) -> Option<Text> {
        T::other_method(&read_valid(input).ok()?, answer)
    }

    fn situations(&self, input: &str) -> Vec<Text> {
        read_valid(input).map_or(Vec::new(), |problem| T::situations(&problem))
    }
}

impl<T: Course> Debug for BuiltIn<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BuiltIn").field(&T::NAME).finish()
    }
}

impl<T: Course> BuiltIn<T> {
    fn checked(&self, case: Case) -> Result<GivenCase, Failure> {
        let (name, input) = (case.check.name, lab_kit::decode(&case.input));
        if !self.answer(&input).is_ok_and(|it| it == case.expected) {
            return Err(Failure::from(text!(
                "the reference solution fails its own snapshot `{name}`, so nothing is graded; `cardlab report` shows how",
                "参考程序没有通过自己的快照“{name}”，因此不能评测；可用 cardlab report 查看详情",
            )));
        }
        Ok(GivenCase {
            name,
            input,
            files: DataFiles::default(),
            answer: case.expected,
            level: None,
            is_public: true,
        })
    }
}

fn read<P: Input>(input: &[u8]) -> Result<P, InputError> {
    let mut reader = Reader::new(input);
    let problem = P::read(&mut reader)?;
    reader.finish()?;
    Ok(problem)
}

fn read_valid<P: Input>(input: &str) -> Result<P, Failure> {
    read(input.as_bytes()).map_err(|error| {
        let Text { en, zh } = in_words(&error);
        Failure::from(text!(
            "the exercise generated an input that its own reader rejects\n{en}",
            "本题生成了一组它自己也不接受的输入\n{zh}",
        ))
    })
}

fn in_words(error: &InputError) -> Text<String> {
    Text::new(error.render(Lang::En), error.render(Lang::Zh))
}
