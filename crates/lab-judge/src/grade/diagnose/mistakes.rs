//! Recognises one or two known mistakes by a program's behaviour.

use itertools::Itertools;
use lab_course::{DataFiles, Failure};
use lab_kit::course::Behaviour;

use super::MORE_FAULTS;
use super::compared::Compared;
use super::trials::Trials;
use crate::{Attempt, Diagnosis, Exam, KnownMistake, Likeness, Verdict};

/// Unless a match is exact, each mistake must show in this many runs.
const LEAST_SIGNS: usize = 3;

/// A match with only a part of the runs must predict this many wrong answers exactly.
const LEAST_SIGNS_IN_A_PART: usize = 6;

/// A match may leave one run in this many unexplained, since the program may have a further fault.
const RUNS_PER_UNEXPLAINED: usize = 3;

/// Where a wrong answer stands in for a crash, the program must be right in this many other runs.
const LEAST_PASSES: usize = 8;

/// How a program's runs compare with those of a solution that makes some mistakes.
#[derive(Default)]
struct Match<'a> {
    mistakes: Vec<&'a KnownMistake>,
    /// The runs in which both do the same, and what that is.
    alike: Vec<(&'a Compared<'a>, Behaviour)>,
    /// The runs in which the solution crashes, and the program gives a wrong answer instead.
    astray: Vec<&'a Compared<'a>>,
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
    let compared = Compared::all(exam, &small);
    let small = compared.iter().collect_vec();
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
    let exam = trials.exam;
    let compared = Compared::all(exam, &trials.small().collect_vec());
    let small = compared.iter().collect_vec();
    if let Some(found) = best(exam, &small, small.len() / RUNS_PER_UNEXPLAINED)? {
        return Ok(Some(found.diagnosis()));
    }
    // A second fault may spoil many runs, but only those in one special case, such as a cycle.
    let situations = |made: &Attempt| exam.problem.examiner.situations(&made.question.input);
    let met = small
        .iter()
        .map(|run| situations(run.attempt))
        .collect_vec();
    let mut matches = Vec::new();
    for situation in met.iter().flatten().unique_by(|it| it.en) {
        let is_outside = |at: &usize| !met[*at].contains(situation);
        let outside = (0..small.len()).filter(is_outside).map(|at| small[at]);
        let Some(found) = best(exam, &outside.collect_vec(), 0)? else {
            continue;
        };
        let shown = found.alike.iter().map(|(run, _)| run.attempt);
        let shown = shown.filter(|it| it.verdict == Verdict::WrongAnswer && !it.has_right_logic());
        if found.is_exact() && shown.count() >= LEAST_SIGNS_IN_A_PART {
            matches.extend(Match::of(exam, found.mistakes, &small, usize::MAX)?);
        }
    }
    let only = matches.iter().dedup_by(|a, b| a.mistakes == b.mistakes);
    Ok(only.exactly_one().ok().map(Match::diagnosis))
}

/// The one match that leaves the fewest runs unexplained.
fn best<'a>(
    exam: &'a Exam,
    attempts: &[&'a Compared<'a>],
    mut most_unexplained: usize,
) -> Result<Option<Match<'a>>, Failure> {
    let known = exam.problem.examiner.mistakes().iter();
    let mut matches = Vec::new();
    for mistakes in known.clone().combinations(1).chain(known.combinations(2)) {
        if let Some(found) = Match::of(exam, mistakes, attempts, most_unexplained)? {
            most_unexplained = found.unexplained;
            matches.push(found);
        }
    }
    let best = (matches.into_iter()).min_set_by_key(|it| (it.unexplained, it.mistakes.len()));
    Ok(best.into_iter().exactly_one().ok())
}

/// Whether each of the `mistakes` is certain to make a difference on `input`.
pub(super) fn all_show_on(
    exam: &Exam,
    mistakes: &[KnownMistake],
    input: &str,
    files: &DataFiles,
) -> Result<bool, Failure> {
    let (examiner, all) = (&exam.problem.examiner, mistakes.iter().collect_vec());
    let with = examiner.behaviour(input, files, &all)?;
    if with == Behaviour::Varies {
        return Ok(false);
    }
    for others in mistakes.iter().combinations(mistakes.len() - 1) {
        if examiner.behaviour(input, files, &others)? == with {
            return Ok(false);
        }
    }
    Ok(true)
}

impl<'a> Match<'a> {
    /// `None` if the `attempts` do not bear out all these `mistakes`.
    fn of(
        exam: &Exam,
        mistakes: Vec<&'a KnownMistake>,
        attempts: &[&'a Compared<'a>],
        most_unexplained: usize,
    ) -> Result<Option<Match<'a>>, Failure> {
        let mut found = Match {
            mistakes,
            ..Match::default()
        };
        for &run in attempts {
            let attempt = run.attempt;
            let behaviour = behaviour(exam, attempt, &found.mistakes)?;
            let is_right = attempt.has_right_logic();
            let to_right = run.to_right.max(Likeness::Presentation);
            match behaviour {
                Behaviour::Varies => {}
                // A program that prints a message has noticed the case, so it has another fault.
                Behaviour::Fails if run.has_message => found.unexplained += 1,
                _ if run.likeness(&behaviour) >= to_right => {
                    found.alike.push((run, behaviour));
                }
                Behaviour::Fails if is_right => found.lucky += 1,
                Behaviour::Fails if run.has_answer() => found.astray.push(run),
                // There may be several right answers.
                Behaviour::Prints(output) if is_right => {
                    if attempt.question.check(&output)? != Likeness::Same {
                        return Ok(None);
                    }
                }
                // A further fault would not give a valid answer, so the method is a different one.
                _ if run.has_other_method => return Ok(None),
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
        let is_sign = |run: &Compared, with: Likeness| {
            Ok::<_, Failure>(match &others[..] {
                [] => run.to_right < with,
                _ => match behaviour(exam, run.attempt, &others)? {
                    Behaviour::Varies => false,
                    without => run.likeness(&without) < with,
                },
            })
        };
        let (mut outputs, mut failures) = (0, 0);
        for (run, behaviour) in &self.alike {
            let sign = usize::from(is_sign(run, run.likeness(behaviour))?);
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
            let is_plain = outputs >= LEAST_SIGNS_IN_A_PART;
            return Ok(is_plain || outputs + failures > self.unexplained / self.mistakes.len());
        }
        // Any fault can cause a wrong answer, so it counts only if all else is explained.
        for run in &self.astray {
            failures += usize::from(is_sign(run, Likeness::Presentation)?);
        }
        let passes = self
            .alike
            .iter()
            .filter(|(run, _)| run.attempt.has_finished());
        Ok(self.unexplained == 0
            && failures >= LEAST_SIGNS.max(self.lucky)
            && passes.count() >= LEAST_PASSES)
    }

    fn is_exact(&self) -> bool {
        self.astray.is_empty() && self.lucky == 0 && self.unexplained == 0
    }

    fn diagnosis(&self) -> Diagnosis {
        let has_failed = self.alike.iter().any(|(_, it)| *it == Behaviour::Fails);
        Diagnosis {
            is_refusal_shown: false,
            mistakes: self.mistakes.iter().copied().cloned().collect(),
            is_only_likely: has_failed || !self.is_exact(),
            observations: Vec::from_iter((self.unexplained > 0).then(|| MORE_FAULTS.to_strings())),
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
