//! Recognises one or two known mistakes by a program's behaviour.

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::course::Behaviour;
use lab_kit::text;

use super::message::message;
use super::trials::Trials;
use crate::{Attempt, Diagnosis, Exam, KnownMistake, Likeness, Verdict};

/// Unless a match is exact, each mistake must show in this many runs.
const LEAST_SIGNS: usize = 3;

/// A match may leave one run in this many unexplained, since the program may have a further fault.
const RUNS_PER_UNEXPLAINED: usize = 3;

/// Where a wrong answer stands in for a crash, the program must be right in this many other runs.
const LEAST_PASSES: usize = 8;

/// How a program's runs compare with those of a solution that makes some mistakes.
#[derive(Default)]
struct Match<'a> {
    mistakes: Vec<&'a KnownMistake>,
    /// The runs in which both do the same, and what that is.
    alike: Vec<(&'a Attempt, Behaviour)>,
    /// The runs in which the solution crashes, and the program gives a wrong answer instead.
    astray: Vec<&'a Attempt>,
    /// The runs in which the solution crashes, and the program gets away with it.
    lucky: usize,
    /// The runs in which the program goes wrong in some other way.
    unexplained: usize,
}

/// The one mistake that explains every small case exactly. That needs no further runs.
pub(super) fn find_in_cases(exam: &Exam, cases: &[Attempt]) -> Result<Option<Diagnosis>, Failure> {
    let is_small = |made: &&Attempt| exam.is_evidence(&made.question) && made.is_evidence();
    let small = cases.iter().filter(is_small).collect_vec();
    if small.len()
        < exam
            .questions
            .iter()
            .filter(|it| exam.is_evidence(it))
            .count()
    {
        return Ok(None);
    }
    let mut matches = Vec::new();
    for mistake in exam.problem.examiner.mistakes() {
        matches.extend(Match::of(exam, vec![mistake], &small, 0)?.filter(Match::is_exact));
    }
    let only = matches.into_iter().exactly_one().ok();
    Ok(only.map(|only| only.diagnosis()))
}

/// The mistake, or the two mistakes, that explain the small runs better than any others do.
pub(super) fn find(trials: &Trials) -> Result<Option<Diagnosis>, Failure> {
    if !trials.is_complete {
        return Ok(None);
    }
    let (exam, small) = (trials.exam, trials.small().collect_vec());
    let known = exam.problem.examiner.mistakes().iter();
    let mut most_unexplained = small.len() / RUNS_PER_UNEXPLAINED;
    let mut matches = Vec::new();
    for mistakes in known.clone().combinations(1).chain(known.combinations(2)) {
        if let Some(found) = Match::of(exam, mistakes, &small, most_unexplained)? {
            most_unexplained = found.unexplained;
            matches.push(found);
        }
    }
    let best = (matches.into_iter()).min_set_by_key(|it| (it.unexplained, it.mistakes.len()));
    let only = best.into_iter().exactly_one().ok();
    Ok(only.map(|only| only.diagnosis()))
}

impl<'a> Match<'a> {
    /// `None` if the `attempts` do not bear out all these `mistakes`.
    fn of(
        exam: &Exam,
        mistakes: Vec<&'a KnownMistake>,
        attempts: &[&'a Attempt],
        most_unexplained: usize,
    ) -> Result<Option<Match<'a>>, Failure> {
        let mut found = Match {
            mistakes,
            ..Match::default()
        };
        for &attempt in attempts {
            let behaviour = behaviour(exam, attempt, &found.mistakes)?;
            let is_right = attempt.verdict.is_right();
            let to_right = likeness_to_right(attempt).max(Likeness::Presentation);
            match behaviour {
                Behaviour::Varies => {}
                // A program that prints a message has noticed the case, so it has another fault.
                Behaviour::Fails if message(attempt, attempts).is_some() => found.unexplained += 1,
                _ if likeness(attempt, &behaviour) >= to_right => {
                    found.alike.push((attempt, behaviour));
                }
                Behaviour::Fails if is_right => found.lucky += 1,
                Behaviour::Fails if !attempt.answer().trim().is_empty() => {
                    found.astray.push(attempt)
                }
                // There may be several right answers.
                Behaviour::Prints(output) if is_right => {
                    if attempt.question.check(&output)? != Likeness::Same {
                        return Ok(None);
                    }
                }
                _ => found.unexplained += 1,
            }
            if found.unexplained > most_unexplained {
                return Ok(None);
            }
        }
        for mistake in &found.mistakes {
            if !found.bears_out(exam, mistake)? {
                return Ok(None);
            }
        }
        Ok(Some(found))
    }

    /// Whether the program's behaviour cannot be explained without `mistake`.
    fn bears_out(&self, exam: &Exam, mistake: &KnownMistake) -> Result<bool, Failure> {
        let mut others = self.mistakes.clone();
        others.retain(|other| other.id != mistake.id);
        // A run is a sign of the mistake if it is less like the solution without the mistake.
        let is_sign = |attempt: &Attempt, with: Likeness| {
            Ok::<_, Failure>(match &others[..] {
                [] => likeness_to_right(attempt) < with,
                _ => match behaviour(exam, attempt, &others)? {
                    Behaviour::Varies => false,
                    without => likeness(attempt, &without) < with,
                },
            })
        };
        let (mut outputs, mut failures) = (0, 0);
        for (attempt, behaviour) in &self.alike {
            let sign = usize::from(is_sign(attempt, likeness(attempt, behaviour))?);
            match behaviour {
                Behaviour::Fails => failures += sign,
                _ => outputs += sign,
            }
        }
        if self.is_exact() {
            // Among the many pairs, one may fit a single run by chance.
            return Ok(outputs + failures >= self.mistakes.len());
        }
        if outputs >= LEAST_SIGNS {
            return Ok(outputs + failures > self.unexplained / self.mistakes.len());
        }
        // Any fault can cause a wrong answer, so it counts only if all else is explained.
        for attempt in &self.astray {
            failures += usize::from(is_sign(attempt, Likeness::Presentation)?);
        }
        let passes = self.alike.iter().filter(|(made, _)| made.has_finished());
        Ok(self.unexplained == 0
            && failures >= LEAST_SIGNS.max(self.lucky)
            && passes.count() >= LEAST_PASSES)
    }

    fn is_exact(&self) -> bool {
        self.astray.is_empty() && self.lucky == 0 && self.unexplained == 0
    }

    fn diagnosis(&self) -> Diagnosis {
        let has_failed = self.alike.iter().any(|(_, it)| *it == Behaviour::Fails);
        let more = text!(
            "That does not explain every failure, so check again after you have fixed it.",
            "这还不能解释所有的错误，改正后请再检查一次。",
        );
        Diagnosis {
            mistakes: self.mistakes.iter().copied().cloned().collect(),
            is_only_likely: has_failed || !self.is_exact(),
            observations: Vec::from_iter((self.unexplained > 0).then(|| more.to_strings())),
            symptom: None,
        }
    }
}

fn behaviour(
    exam: &Exam,
    Attempt { question, .. }: &Attempt,
    mistakes: &[&KnownMistake],
) -> Result<Behaviour, Failure> {
    let examiner = &exam.problem.examiner;
    examiner.behaviour(&question.input, &question.files, mistakes)
}

/// How close a run is to a solution's `behaviour`.
fn likeness(attempt: &Attempt, behaviour: &Behaviour) -> Likeness {
    match behaviour {
        Behaviour::Prints(output) if attempt.has_finished() => attempt.likeness_to(output),
        Behaviour::Fails if !attempt.has_finished() => Likeness::Same,
        _ => Likeness::Different,
    }
}

fn likeness_to_right(attempt: &Attempt) -> Likeness {
    match attempt.verdict {
        Verdict::Accepted => Likeness::Same,
        Verdict::Presentation => Likeness::Presentation,
        // Such an output may match a mistake's, but it is no sign that the answer is wrong.
        _ if attempt.is_coincidence || attempt.is_buried() => Likeness::Presentation,
        _ => Likeness::Different,
    }
}
