//! Recognises a known mistake by a program's behaviour.

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::course::Behaviour;

use crate::{Attempt, Diagnosis, Exam, KnownMistake, Likeness, compare};

impl Exam {
    /// The known mistake that behaves like the program on every small case, if exactly one does.
    pub(super) fn match_mistakes(
        &self,
        attempts: &[Attempt],
    ) -> Result<Option<Diagnosis>, Failure> {
        let small = attempts
            .iter()
            .filter(|made| self.is_evidence(&made.question));
        let small = small.collect_vec();
        let all_small = self
            .questions
            .iter()
            .filter(|asked| self.is_evidence(asked));
        if small.len() < all_small.count() {
            return Ok(None);
        }
        let mut matches = Vec::new();
        for mistake in self.problem.examiner.mistakes() {
            matches.extend(self.behaves_as(mistake, &small)?);
        }
        Ok(matches.into_iter().exactly_one().ok())
    }

    fn behaves_as(
        &self,
        mistake: &KnownMistake,
        attempts: &[&Attempt],
    ) -> Result<Option<Diagnosis>, Failure> {
        let (mut has_same_output, mut has_same_failure) = (false, false);
        for attempt in attempts {
            let Attempt { question, run, .. } = attempt;
            match self
                .problem
                .examiner
                .behaviour(&question.input, &question.files, &[mistake])?
            {
                Behaviour::Prints(output) if attempt.has_finished() => {
                    let to_variant = compare(&output, &run.stdout);
                    let to_right = question.check(&run.stdout)?;
                    if to_variant < to_right.max(Likeness::Presentation) {
                        return Ok(None);
                    }
                    // A case is evidence only if the output is closer to the mistake's output than
                    // to the right answer.
                    has_same_output |= to_variant > to_right;
                }
                Behaviour::Fails if !attempt.has_finished() => has_same_failure = true,
                Behaviour::Varies => {}
                _ => return Ok(None),
            }
        }
        Ok((has_same_output || has_same_failure).then(|| Diagnosis {
            mistakes: vec![mistake.clone()],
            is_only_likely: has_same_failure,
            symptom: None,
        }))
    }
}
