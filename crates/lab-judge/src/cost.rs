//! Measures what a program costs at growing sizes.
//!
//! Where the program's steps can be counted, they are, because a count has no noise and shows the
//! growth even at the sizes that a beginner's arrays allow. Otherwise its CPU time is measured.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use lab_cards::Random;
use lab_course::{Failure, ProblemFolder, Stage};
use lab_kit::Text;
use lab_kit::course::Scale;

use crate::{Attempt, Built, Exam, Language, Marks, OneRightAnswer, Question, Terminal, Verdict};

const SMALLEST_SIZE: usize = 4;
const FEWEST_POINTS: usize = 4;

/// A count is the mean of this many random inputs.
const INPUTS_OF_A_SIZE: usize = 3;
const LARGEST_COUNTED_SIZE: usize = 4096;

/// No larger size is tried after a run that has cost this much.
const MOST_BLOCKS: u64 = 10_000_000;
const MOST_LINES: u64 = 100_000;
const MOST_TIME: Duration = Duration::from_millis(250);

/// A shorter time is mostly noise. The clock of Windows ticks only every 16 ms.
const LEAST_TIME: Duration = Duration::from_millis(if cfg!(windows) { 50 } else { 3 });
const TIMED_SIZES: usize = 6;

/// The measured costs of one program.
#[derive(Debug, Clone, PartialEq)]
pub struct Cost {
    /// What was measured.
    pub unit: CostUnit,
    /// Rising sizes, each with its cost.
    pub points: Vec<(usize, f64)>,
    /// The bound on the inputs' other numbers, or 0 if there are none.
    pub largest_value: usize,
    /// Whether the answers were checked. A student's copy of a problem may have no solution.
    pub is_checked: bool,
}

/// What a cost is measured in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CostUnit {
    /// Basic blocks of the program's own code that were executed.
    Blocks,
    /// Lines of it that were executed.
    Lines,
    /// Milliseconds of CPU time, without the time to start.
    Milliseconds,
}

/// Why a program's cost could not be measured.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unmeasured {
    /// The problem has too few sizes of input.
    FewInputs,
    /// The program fails before enough sizes have been measured.
    Fails,
    /// Its times are too short or too long to compare.
    FewTimes,
}

impl Unmeasured {
    /// The reason, as a clause.
    pub fn reason(self) -> Text {
        match self {
            Unmeasured::FewInputs => Text::new(
                "this problem has too few sizes of input to measure",
                "本题可供测量的输入规模太少",
            ),
            Unmeasured::Fails => Text::new(
                "the program gives the right answer at too few sizes",
                "程序只在很少几种规模下得到正确结果",
            ),
            Unmeasured::FewTimes => Text::new(
                "too few sizes take a time that can be measured",
                "能测出运行时间的规模太少",
            ),
        }
    }
}

/// The inputs of one measurement.
struct Inputs<'a> {
    exam: &'a Exam,
    built: &'a Built,
    random: Random,
    largest_value: usize,
    is_checked: bool,
}

impl Exam {
    /// Measures `built`, which has got these `marks`. Its `terminal` may be able to count steps.
    pub fn cost(
        &self,
        built: &Built,
        marks: &Marks,
        terminal: Option<&Terminal>,
    ) -> Result<Result<Cost, Unmeasured>, Failure> {
        let reads = self
            .exercise()
            .folder()
            .and_then(ProblemFolder::sampling_reads);
        let stages = self.exercise().stages();
        // Large numbers could make a program that has not mastered them fail at every size.
        let passed = (marks.stages.iter())
            .take_while(|stage| stage.cases.iter().all(|it| it.verdict.is_right()))
            .last();
        let bounds = |stage: &Stage| stage.bounds;
        let (Some(passed), Some(largest)) = (
            (passed.or(marks.stages.first())).and_then(|it| stages.get(&it.level).map(bounds)),
            stages.values().last().map(bounds),
        ) else {
            return Ok(Err(Unmeasured::FewInputs));
        };
        if reads.is_some() && !marks.cases().all(|it| it.verdict.is_right()) {
            return Ok(Err(Unmeasured::Fails));
        }
        let Scale { size, value } = reads.map_or(
            Scale {
                size: largest.size,
                ..passed
            },
            |it| it.largest(),
        );
        let mut inputs = Inputs {
            exam: self,
            built,
            random: Random::new(1),
            largest_value: value,
            is_checked: reads.is_none(),
        };
        let (unit, (points, why_no_more)) = match terminal.filter(|it| it.can_count) {
            Some(terminal) if built.language == Language::Python => {
                (CostUnit::Lines, inputs.count(terminal, size, MOST_LINES)?)
            }
            Some(terminal) => (CostUnit::Blocks, inputs.count(terminal, size, MOST_BLOCKS)?),
            None => (CostUnit::Milliseconds, inputs.time(size)?),
        };
        // A generator may give the same size for two requests.
        let points = points.into_iter().sorted_by_key(|&(size, _)| size);
        let points = points.dedup_by(|a, b| a.0 == b.0).collect_vec();
        if points.len() < FEWEST_POINTS {
            return Ok(Err(why_no_more));
        }
        Ok(Ok(Cost {
            unit,
            points,
            largest_value: value,
            is_checked: inputs.is_checked,
        }))
    }
}

/// The points that were measured, and what kept them from being more.
type Points = (Vec<(usize, f64)>, Unmeasured);

impl Inputs<'_> {
    fn count(&mut self, terminal: &Terminal, largest: usize, most: u64) -> Result<Points, Failure> {
        let mut points = Vec::new();
        for size in sizes_up_to(largest.min(LARGEST_COUNTED_SIZE)) {
            let (mut sizes, mut steps) = (0, 0);
            for _ in 0..INPUTS_OF_A_SIZE {
                let Some(question) = self.question(size)? else {
                    return Ok((points, Unmeasured::FewInputs));
                };
                sizes += question.scale.size;
                let attempt = self.attempt(question)?;
                match attempt.map(|it| terminal.count_steps(&it)).transpose()? {
                    Some(Some(count)) => steps += count,
                    _ => return Ok((points, Unmeasured::Fails)),
                }
            }
            let mean = steps / INPUTS_OF_A_SIZE as u64;
            points.push((sizes.div_ceil(INPUTS_OF_A_SIZE).max(1), mean as f64));
            if mean > most {
                break;
            }
        }
        Ok((points, Unmeasured::FewInputs))
    }

    fn time(&mut self, largest: usize) -> Result<Points, Failure> {
        let (mut points, mut start_up) = (Vec::new(), None);
        let sizes = sizes_up_to(largest).into_iter().tail(TIMED_SIZES);
        for size in [1].into_iter().chain(sizes) {
            let Some(question) = self.question(size)? else {
                return Ok((points, Unmeasured::FewInputs));
            };
            // Other work on the machine only ever adds time, so the shorter of two runs is taken.
            let mut time = Duration::MAX;
            for _ in 0..2 {
                match self.attempt(question.clone())? {
                    Some(attempt) => time = time.min(attempt.run.cpu),
                    None => return Ok((points, Unmeasured::Fails)),
                }
            }
            let start_up = *start_up.get_or_insert(time);
            let time = time.saturating_sub(start_up);
            if time >= LEAST_TIME.max(start_up / 4) {
                points.push((question.scale.size, time.as_secs_f64() * 1000.0));
            }
            if time > MOST_TIME {
                break;
            }
        }
        Ok((points, Unmeasured::FewTimes))
    }

    /// `None` if the problem cannot make new inputs.
    fn question(&mut self, size: usize) -> Result<Option<Question>, Failure> {
        let (exam, value) = (self.exam, self.largest_value);
        let (examiner, scale) = (&exam.problem().examiner, Scale { size, value });
        let Some(reads) = exam
            .exercise()
            .folder()
            .and_then(ProblemFolder::sampling_reads)
        else {
            let input = examiner.generate(&mut self.random, scale)?;
            return input.map(|it| exam.question("cost", it)).transpose();
        };
        let Ok(input) = reads.generate(&mut self.random, scale) else {
            return Ok(None);
        };
        // The answer is unknown. This stand-in gives the output room to be as long as the input.
        let input = Arc::<str>::from(input);
        Ok(Some(Question {
            scale: examiner.scale(&input)?,
            files: examiner.data_files(),
            checker: Arc::new(OneRightAnswer),
            expected: input.clone(),
            input,
            ..exam.example().clone()
        }))
    }

    /// `None` if the run has failed, since the cost of a wrong answer means nothing.
    fn attempt(&self, question: Question) -> Result<Option<Attempt>, Failure> {
        let attempt = Attempt::make(self.built, question, 0)?;
        let is_unknown = !self.is_checked && attempt.verdict == Verdict::WrongAnswer;
        Ok((attempt.verdict.is_right() || is_unknown).then_some(attempt))
    }
}

/// Sizes that double, or that rise in smaller steps if there would be only a few.
fn sizes_up_to(largest: usize) -> Vec<usize> {
    let doubling = std::iter::successors(Some(SMALLEST_SIZE), |size| size.checked_mul(2));
    let sizes = doubling.take_while(|&size| size <= largest);
    match largest {
        ..256 => (sizes.flat_map(|size| [size, size + size / 2]))
            .filter(|&size| size <= largest)
            .collect(),
        _ => sizes.collect(),
    }
}
