//! Running a program on every case, unless it keeps exceeding a limit.

use lab_course::{Failure, Level};

use crate::{Attempt, Built, Ending, Exam, Limits, Question, Verdict};

/// After this many runs in a row have exceeded a limit, a later case is tried to decide whether to
/// continue.
const RUNAWAYS_IN_A_ROW: usize = 4;

/// Large cases come in order of size, so this many in a row are enough to stop.
const LARGE_RUNAWAYS_IN_A_ROW: usize = 2;

impl Exam {
    /// An attempt at each case that was run. Those that are `passed` already are not run again.
    pub(super) fn run_cases(
        &self,
        built: &Built,
        mut passed: Vec<Attempt>,
    ) -> Result<Vec<Attempt>, Failure> {
        let mut attempts: Vec<Attempt> = Vec::new();
        for (index, question) in self.questions.iter().enumerate() {
            let runaways = attempts
                .iter()
                .rev()
                .take_while(|made| self.is_runaway(made));
            let large = runaways.clone().filter(|made| is_large(&made.question));
            if large.count() >= LARGE_RUNAWAYS_IN_A_ROW {
                break;
            }
            let in_a_row = runaways.count();
            if in_a_row > 0 && in_a_row % RUNAWAYS_IN_A_ROW == 0 {
                // The special cases are together at the start. A program that loops only on those
                // must still get the points for the ordinary cases.
                let ordinary = self.questions[index..].iter().rfind(|it| !is_large(it));
                let trial = self.attempt(built, ordinary.unwrap_or(question), &attempts)?;
                if self.is_runaway(&trial) {
                    attempts.push(trial);
                    break;
                }
            }
            attempts.push(match passed.iter().position(|made| made.is_at(question)) {
                Some(at) => passed.swap_remove(at),
                None => self.attempt(built, question, &attempts)?,
            });
        }
        // If the program seemed endless at first but is not, some cases had too little time.
        let due = built.time_for_tiny_input(built.limits(0).after(usize::MAX).time);
        for made in &mut attempts {
            if matches!(made.run.ending, Ending::TimeLimit(given) if given < due) {
                *made = Attempt::make(built, made.question.clone(), usize::MAX)?;
            }
        }
        Ok(attempts)
    }

    /// Too much output on a small case does not count. Such a run is stopped quickly, and all the
    /// small cases are needed to diagnose a mistake.
    fn is_runaway(&self, attempt: &Attempt) -> bool {
        match attempt.verdict {
            Verdict::TimeLimit | Verdict::MemoryLimit => true,
            Verdict::OutputLimit => !self.is_small(&attempt.question),
            _ => false,
        }
    }

    fn attempt(
        &self,
        built: &Built,
        question: &Question,
        earlier: &[Attempt],
    ) -> Result<Attempt, Failure> {
        let overruns = |made: &Attempt| match made.verdict {
            // That is an endless loop, and not a slow method that may still pass other cases.
            Verdict::TimeLimit if self.is_tiny(&made.question) => Limits::OVERRUNS_TO_CUT,
            Verdict::TimeLimit | Verdict::OutputLimit => 1,
            _ => 0,
        };
        let overruns = match self.is_quick(question) {
            true => earlier.iter().map(overruns).sum(),
            false => 0,
        };
        Attempt::make(built, question.clone(), overruns)
    }
}

fn is_large(question: &Question) -> bool {
    question.level == Level::Large
}
