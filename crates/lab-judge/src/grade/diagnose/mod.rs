//! Works out why a program fails. It says only what the program's runs bear out.

mod columns;
mod compared;
mod condition;
mod limit;
mod message;
mod mistakes;
mod neighbours;
mod other_method;
mod own_data;
mod pattern;
mod situations;
mod symptom;
mod trials;
mod vocabulary;

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::{Lang, Text, text};

use super::Mismatch;
use super::shrink::shrink;
use crate::{Attempt, Built, Exam, KnownMistake, Question, ReviewFlag, Verdict};
use trials::Trials;

/// With fewer runs than this, it says little that they were all right.
const LEAST_RIGHT_RUNS: usize = 10;

const MORE_FAULTS: Text = Text::new(
    "That does not explain every failure, so check again after you have fixed it.",
    "这还不能解释所有的错误，改正后请再检查一次。",
);

/// Why a program fails, as far as that is known.
#[derive(Debug, Clone, Default)]
pub struct Diagnosis {
    /// The known mistakes that together match the program's behaviour.
    pub mistakes: Vec<KnownMistake>,
    /// The match leaves some failures unexplained, or it rests on failures that another fault could
    /// cause too.
    pub is_only_likely: bool,
    /// What else the runs show about this program, such as which inputs it fails on.
    pub observations: Vec<Text<String>>,
    /// The failure that is shown is the program's refusal of an input beyond its limits.
    pub is_refusal_shown: bool,
    /// General advice for this kind of failure.
    pub symptom: Option<Text<String>>,
}

impl Diagnosis {
    /// Whether nothing was found but general advice.
    pub fn is_empty(&self) -> bool {
        self.mistakes.is_empty() && self.observations.is_empty()
    }

    /// What to tell the student, if anything is known.
    pub(crate) fn advice(&self, lang: Lang) -> Option<String> {
        let others = self.observations.iter().chain(&self.symptom);
        let others = others.map(|advice| advice.render(lang));
        let mut all = self.about_mistakes(lang).into_iter().chain(others);
        Some(all.join(lang.pick(" ", ""))).filter(|advice| !advice.is_empty())
    }

    fn about_mistakes(&self, lang: Lang) -> Option<String> {
        let all = self.mistakes.iter().map(|it| it.advice.get(lang));
        let advice = match (&all.collect_vec()[..], self.is_only_likely) {
            ([], _) => return None,
            ([only], false) => (*only).clone(),
            ([only], true) => {
                text!("The likely cause: {only}", "很可能的原因：{only}").render(lang)
            }
            ([first, .., second], false) => text!(
                "There are two causes. (1) {first} (2) {second}",
                "原因有两个。（1）{first}（2）{second}",
            )
            .render(lang),
            ([first, .., second], true) => text!(
                "There are two likely causes. (1) {first} (2) {second}",
                "很可能的原因有两个。（1）{first}（2）{second}",
            )
            .render(lang),
        };
        Some(advice)
    }
}

impl Exam {
    /// Returns the failure to show and the diagnosis. `failure` is the most telling of the
    /// `attempts`, and `flags` are those that the attempts have earned. A program is no longer
    /// flagged as not understood once its fault is known.
    pub(super) fn diagnose(
        &self,
        built: &Built,
        attempts: &[Attempt],
        failure: &Attempt,
        flags: &mut Vec<ReviewFlag>,
    ) -> Result<(Attempt, Diagnosis), Failure> {
        if *flags == [ReviewFlag::NotUnderstood]
            && mistakes::find_in_cases(self, attempts)?.is_some_and(|it| !it.is_only_likely)
        {
            flags.clear();
        }
        // A flagged program fails on every input, so show the example, which best explains what is
        // expected.
        if !flags.is_empty() {
            let is_example = |attempt: &&Attempt| attempt.question.name == self.example().name;
            let example = attempts.iter().find(is_example);
            let example = example.filter(|attempt| !attempt.verdict.is_right());
            let mut diagnosis = Diagnosis::default();
            if let Some(own_data) = own_data::find(self, built)? {
                diagnosis.observations.push(own_data);
                *flags = vec![ReviewFlag::IgnoresInput];
            }
            return Ok((example.unwrap_or(failure).clone(), diagnosis));
        }
        let (shown, mut diagnosis) = self.explain(built, attempts, failure)?;
        if diagnosis.is_empty() {
            diagnosis.symptom = self.symptom(attempts, &shown).map(|it| it.to_strings());
        } else {
            let told = shown.mismatch.filter(|_| diagnosis.mistakes.is_empty());
            (diagnosis.observations).extend(self.fault_of_form(attempts, told));
        }
        Ok((shown, diagnosis))
    }

    fn explain(
        &self,
        built: &Built,
        attempts: &[Attempt],
        failure: &Attempt,
    ) -> Result<(Attempt, Diagnosis), Failure> {
        if let Some(mut diagnosis) = mistakes::find_in_cases(self, attempts)? {
            let mut trials = Trials::new(self, built, attempts, failure);
            let limits = limit::find_and_set_aside(&mut trials)?;
            (diagnosis.observations).extend(limits.into_iter().map(|it| it.description));
            return self.with_its_failure(built, diagnosis, attempts.iter(), failure);
        }
        let shrunk = |failure: &Attempt| shrink(self, built, failure.clone(), &mut |_| Ok(true));
        let mut simplest = shrunk(failure)?;
        // If the right items are always there, the program has no bug to look for.
        if (attempts.iter()).all(|it| it.verdict.is_right() || it.is_buried()) {
            return Ok((simplest, Diagnosis::default()));
        }
        let mut trials = Trials::new(self, built, attempts, &simplest);
        // A limit on size is a fault of its own, and the inputs beyond it would hide any other.
        let limits = limit::find_and_set_aside(&mut trials)?;
        let of_limits = limits.iter().map(|it| it.description.clone());
        trials.vary()?;
        if let Some(mut diagnosis) = mistakes::find(&trials)? {
            diagnosis.observations.extend(of_limits);
            return self.with_its_failure(built, diagnosis, trials.small(), &simplest);
        }
        // The variations may have found a bug in a program that can read few of the cases.
        let is_bug = |made: &&Attempt| !made.has_right_logic() && !made.is_coincidence;
        let bug = trials.small().find(is_bug);
        let hides_bugs = |it| matches!(it, Mismatch::FixedParts | Mismatch::MissingLine);
        if let Some(bug) = bug.filter(|_| simplest.mismatch.is_some_and(hides_bugs)) {
            simplest = shrunk(bug)?;
            trials.add_if_new(&simplest);
        }
        let mut observations = self.observe(built, &mut trials, &simplest)?;
        let refusal = limit::refusal_to_show(&trials, &limits, &simplest);
        let refusal = refusal.filter(|_| observations.is_empty());
        observations.extend(of_limits);
        let diagnosis = Diagnosis {
            observations,
            is_refusal_shown: refusal.is_some(),
            ..Diagnosis::default()
        };
        Ok((refusal.unwrap_or(simplest), diagnosis))
    }

    /// Describes a fault that is no known mistake, in the most exact way that fits.
    fn observe(
        &self,
        built: &Built,
        trials: &mut Trials,
        simplest: &Attempt,
    ) -> Result<Vec<Text<String>>, Failure> {
        let of_method = match other_method::find(trials) {
            Some(other) if other.explains_all => return Ok(vec![other.advice]),
            Some(other) => vec![other.advice, MORE_FAULTS.to_strings()],
            None => Vec::new(),
        };
        if simplest.mismatch.is_some() {
            let count = trials.small().count();
            let is_right =
                count >= LEAST_RIGHT_RUNS && trials.small().all(Attempt::has_right_logic);
            let praise = text!(
                "No other fault was found on {count} small inputs that it can read.",
                "在它能读入的 {count} 组小规模输入上，没有发现其他错误。",
            );
            return Ok(of_method
                .into_iter()
                .chain(is_right.then(|| praise.to_strings()))
                .collect());
        }
        let condition = condition::find(trials, simplest)?;
        if condition.is_none()
            && trials.is_mostly_wrong()
            && !built.history.seems_endless()
            && let Some(own_data) = own_data::find(self, built)?
        {
            return Ok(vec![own_data]);
        }
        let pattern = pattern::find(trials.small());
        Ok(of_method
            .into_iter()
            .chain(condition)
            .chain(pattern)
            .collect())
    }

    /// Chooses a failure that the named mistakes cause. The `simplest` one may have another cause.
    fn with_its_failure<'a>(
        &self,
        built: &Built,
        diagnosis: Diagnosis,
        attempts: impl Iterator<Item = &'a Attempt>,
        simplest: &'a Attempt,
    ) -> Result<(Attempt, Diagnosis), Failure> {
        let show_on = |input: &str, Question { files, .. }: &Question| {
            mistakes::all_show_on(self, &diagnosis.mistakes, input, files)
        };
        let failures = [simplest].into_iter().chain(attempts).filter(|made| {
            made.verdict != Verdict::Accepted
                && made.is_evidence()
                && self.is_evidence(&made.question)
        });
        // A mistake in the layout leaves the logic right, so such a run is the last choice.
        let rank = |made: &&Attempt| (made.has_right_logic(), made.question.input.len());
        for failure in failures.sorted_by_key(rank) {
            if show_on(&failure.question.input, &failure.question)? {
                let mut shows = |input: &str| show_on(input, &failure.question);
                return Ok((shrink(self, built, failure.clone(), &mut shows)?, diagnosis));
            }
        }
        Ok((simplest.clone(), diagnosis))
    }
}
