//! Works out why a program fails. It says only what the program's runs bear out.

mod mistakes;
mod symptom;

use lab_course::Failure;
use lab_kit::{Lang, Text, text};

use super::shrink::shrink;
use crate::{Attempt, Built, Exam, KnownMistake, ReviewFlag, Verdict};

/// Why a program fails, as far as that is known.
#[derive(Debug, Clone, Default)]
pub struct Diagnosis {
    /// The known mistakes that together match the program's behaviour.
    pub mistakes: Vec<KnownMistake>,
    /// The match is based on crashes or time-outs, which another fault could cause too.
    pub is_only_likely: bool,
    /// What else the runs show.
    pub symptom: Option<Text<String>>,
}

impl Diagnosis {
    /// What to tell the student, if anything is known.
    pub(crate) fn advice(&self, lang: Lang) -> Option<String> {
        let Some(mistake) = self.mistakes.first() else {
            return self.symptom.as_ref().map(|advice| advice.render(lang));
        };
        let Text { en, zh } = &mistake.advice;
        if self.is_only_likely {
            return Some(text!("The likely cause: {en}", "很可能的原因：{zh}").render(lang));
        }
        Some(lang.pick(en, zh).to_owned())
    }
}

impl Exam {
    /// Returns the failure to show and the diagnosis. `failure` is the most telling of the
    /// `attempts`, and `flags` are those that the attempts have earned.
    pub(super) fn diagnose(
        &self,
        built: &Built,
        attempts: &[Attempt],
        failure: &Attempt,
        flags: &[ReviewFlag],
    ) -> Result<(Attempt, Diagnosis), Failure> {
        // A flagged program fails on every input, so show the example, which best explains what is
        // expected.
        if !flags.is_empty() {
            let is_example = |attempt: &&Attempt| attempt.question.name == self.example().name;
            let example = attempts.iter().find(is_example);
            let example = example.filter(|attempt| !attempt.verdict.is_right());
            return Ok((example.unwrap_or(failure).clone(), Diagnosis::default()));
        }
        let mut diagnosis = self.match_mistakes(attempts)?.unwrap_or_default();
        let simplest = match failure.verdict {
            Verdict::WrongAnswer | Verdict::Crashed => shrink(self, built, failure.clone())?,
            _ => failure.clone(),
        };
        diagnosis.symptom = self.symptom(attempts, &simplest).map(|it| it.to_strings());
        Ok((simplest, diagnosis))
    }
}
