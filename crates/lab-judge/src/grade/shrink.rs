//! Shrinks a failing input to the smallest one that still fails.

use std::collections::HashSet;
use std::time::Duration;

use lab_cards::Random;
use lab_course::Failure;
use lab_kit::course::Scale;

use crate::process::time_spent;
use crate::{Attempt, Built, Exam, Examiner, Verdict};

const MOST_TRIES: usize = 400;

/// The search may take as long as one case, plus this much for the grader's own work.
const OUR_SHARE: Duration = Duration::from_secs(1);

/// Each try adds this much to the time. A try with a quick program takes less, so that search is
/// limited only by the number of tries, and ends at the same input on every machine.
const TIME_FOR_A_TRY: Duration = Duration::from_millis(15);

/// Fresh inputs are tried up to this size, and this many of each size.
const FRESH_SIZE: usize = 6;
const FRESH_OF_A_SIZE: usize = 8;

/// Says whether an input fails.
type Test<'a> = &'a mut dyn FnMut(&str) -> Result<bool, Failure>;

struct Shrinker<'a> {
    examiner: &'a dyn Examiner,
    fails: Test<'a>,
    smallest: String,
    tried: HashSet<String>,
    /// The search ends when [`time_spent`] reaches this.
    deadline: Duration,
}

/// The smallest attempt that is found with the same verdict as `failure`. The program is run only
/// on inputs that are `worth_a_run`.
pub(super) fn shrink(
    exam: &Exam,
    built: &Built,
    failure: Attempt,
    worth_a_run: Test,
) -> Result<Attempt, Failure> {
    // A run that exceeds a limit is too slow to repeat. No other input is known to fit a case's own
    // data files.
    if !matches!(failure.verdict, Verdict::WrongAnswer | Verdict::Crashed)
        || failure.question.files != exam.problem.examiner.data_files()
    {
        return Ok(failure);
    }
    let (input, verdict) = (failure.question.input.to_string(), failure.verdict);
    let (name, mismatch) = (failure.question.name.clone(), failure.mismatch);
    // An input whose answer has another kind of line may show another fault, or only a misreading.
    let labels = |made: &Attempt| Some(made.found.as_ref()?.labels_due.clone());
    let known_labels = labels(&failure).unwrap_or_default();
    let mut smallest = failure;
    let budget = built.time_limit + OUR_SHARE;
    smallest_input(&*exam.problem.examiner, input, budget, &mut |input| {
        if !built.can_read(input) || !worth_a_run(input)? {
            return Ok(false);
        }
        let question = exam.question(&name, input.to_owned())?;
        // Use the reduced limits that apply after many overruns, since a slow run is no use here.
        let attempt = Attempt::make(built, question, usize::MAX)?;
        let fails_alike = attempt.verdict == verdict
            && attempt.mismatch == mismatch
            && labels(&attempt).is_none_or(|it| it.is_subset(&known_labels));
        if fails_alike {
            smallest = attempt;
        }
        Ok(fails_alike)
    })?;
    Ok(smallest)
}

impl Built {
    /// Whether `input` agrees with any values that are fixed in the program.
    pub(super) fn can_read(&self, input: &str) -> bool {
        self.protocol.as_ref().is_none_or(|it| it.can_read(input))
    }
}

/// Starts from a failing `input`, and returns the smallest input found that still `fails`.
///
/// All the work counts against the `budget`: making inputs, answering them and running them.
pub(super) fn smallest_input<'a>(
    examiner: &'a dyn Examiner,
    input: String,
    budget: Duration,
    fails: Test<'a>,
) -> Result<String, Failure> {
    let mut shrinker = Shrinker {
        examiner,
        fails,
        smallest: input,
        tried: HashSet::new(),
        deadline: time_spent().saturating_add(budget),
    };
    shrinker.step_down()?;
    // Small steps can get stuck at a local minimum. Only a newly generated input gets further.
    while !shrinker.is_spent() && shrinker.try_new_inputs()? {
        shrinker.step_down()?;
    }
    Ok(shrinker.smallest)
}

impl Shrinker<'_> {
    fn is_spent(&self) -> bool {
        self.tried.len() >= MOST_TRIES || time_spent() > self.deadline
    }

    /// Keeps moving to a smaller input that still fails, until there is none.
    fn step_down(&mut self) -> Result<(), Failure> {
        // Steps that were just useless would probably be useless again, so skip them until the next
        // round.
        let mut skipped = 0;
        while !self.is_spent() {
            let (examiner, input) = (self.examiner, self.smallest.clone());
            let (mut index, mut has_stepped) = (0, Ok(false));
            examiner.find_smaller(&input, &mut |smaller| {
                index += 1;
                if index > skipped {
                    has_stepped = self.fails_on(smaller);
                }
                // Even a skipped step has to be generated, which is slow for a large input.
                !matches!(has_stepped, Ok(false)) || self.is_spent()
            })?;
            skipped = match has_stepped? {
                true => index - 1,
                false if skipped == 0 => break,
                false => 0,
            };
        }
        Ok(())
    }

    /// Says whether a generated input of a smaller size fails too.
    fn try_new_inputs(&mut self) -> Result<bool, Failure> {
        let (examiner, mut random) = (self.examiner, Random::new(0));
        let known = examiner.scale(&self.smallest)?;
        let sizes = 1..known.size.min(FRESH_SIZE + 1);
        for size in sizes.flat_map(|size| [size; FRESH_OF_A_SIZE]) {
            let Some(input) = examiner.generate(&mut random, Scale { size, ..known })? else {
                break;
            };
            if examiner.scale(&input)?.size < known.size && self.fails_on(input)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// If `input` fails, it becomes the smallest.
    fn fails_on(&mut self, input: String) -> Result<bool, Failure> {
        if self.is_spent() || !self.tried.insert(input.clone()) {
            return Ok(false);
        }
        self.deadline = self.deadline.saturating_add(TIME_FOR_A_TRY);
        let fails = (self.fails)(&input)?;
        if fails {
            self.smallest = input;
        }
        Ok(fails)
    }
}
