//! When a protocol is learned, and how the program is run for it.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use lab_course::{CourseSettings, Failure};
use lab_kit::text;

use super::Protocol;
use super::input::{self, Clues, Dialogue, Form, Typing};
use super::learn::{Asking, Learner};
use super::probes::Probes;
use super::runs::{Reply, Runner, Runs, Watcher};
use crate::grade::has_read_past_the_end;
use crate::{Attempt, Builder, Built, Ending, Exam, Keys, Limits, Source, Verdict};

/// A probe is tiny, so it gets a small share of a case's time, and room for only pages of output.
const TIME_SHARE: u32 = 10;
const TIME_SHARE_IF_SLOW_TO_START: u32 = 4;
const LEAST_TIME: Duration = Duration::from_millis(200);
const OUTPUT_BYTES: u64 = 64 << 10;

/// What an exam keeps for learning.
#[derive(Debug, Default)]
pub(crate) struct Learning {
    is_off: bool,
    /// The keys that the instructor has written down.
    written: Vec<Typing>,
    /// They are made when the first program needs them.
    probes: OnceLock<Probes>,
}

/// What came of trying to learn a program's protocol, besides the protocol itself.
#[derive(Debug, Default)]
pub(crate) struct Lesson {
    /// The cases that the program has already passed, which need not be run again.
    pub(crate) passed: Vec<Attempt>,
    /// Every guess was tried in vain.
    pub(crate) has_failed: bool,
    /// How it then seems to read, to judge by its prompts. No case is graded in that way.
    pub(crate) unconfirmed: Option<Arc<Protocol>>,
    /// Or it asks for much more than the assignment's input has.
    pub(crate) wants_more: bool,
    /// Why the keys in the program's comment were of no use.
    pub(crate) keys_fault: Option<Failure>,
}

impl Exam {
    /// Follows what `course` says about learning. Fails if its keys do not fit the problem.
    pub fn learning_as(mut self, course: &CourseSettings) -> Result<Exam, Failure> {
        let keys = course.keys.get(self.topic()).into_iter().flatten();
        let written = keys.map(|keys| input::parse(keys, &self.form()));
        let place = format!("[keys] {}", self.topic());
        let written: Result<_, _> = written.collect();
        self.learning.written = written.map_err(|why| why.in_file(&place))?;
        self.learning.is_off = !course.learn_protocols;
        Ok(self)
    }

    /// Learns the protocol of `built`, unless it passes as it is. Every later run follows it.
    pub fn learn(
        &self,
        builder: &Builder,
        built: &mut Built,
        source: &Source,
    ) -> Result<(), Failure> {
        let unconfirmed = self.lesson(builder, built, source)?.unconfirmed;
        if let Some(protocol) = unconfirmed.filter(|it| !it.reads_as_assigned()) {
            built.protocol = Some(protocol);
        }
        Ok(())
    }

    /// Learns the protocol of a program that `run` stands for. `None` if it is not understood.
    pub fn learn_from(
        &self,
        run: &mut dyn FnMut(&str) -> Reply,
    ) -> Result<Option<Arc<Protocol>>, Failure> {
        let run: Runner = &mut |text, _| Ok(run(text));
        let (learned, _) = self.protocol_of(run, &mut |_, _| Ok(None), &[], Clues::NONE)?;
        Ok(learned.map(Arc::new))
    }

    pub(crate) fn lesson(
        &self,
        builder: &Builder,
        built: &mut Built,
        source: &Source,
    ) -> Result<Lesson, Failure> {
        let mut lesson = Lesson::default();
        if self.learning.is_off || !source.open_holes().is_empty() {
            return Ok(lesson);
        }
        // One case could pass by chance, even if it is read in the wrong order.
        let other = (self.questions().iter())
            .rfind(|it| self.is_small(it) && it.name != self.example().name);
        let mut needs_learning = false;
        for question in [self.example()].into_iter().chain(other) {
            let overruns = if self.is_quick(question) {
                usize::MAX
            } else {
                0
            };
            let attempt = Attempt::make(built, question.clone(), overruns)?;
            needs_learning = attempt.verdict != Verdict::Accepted;
            if needs_learning {
                break;
            }
            lesson.passed.push(attempt);
        }
        if !needs_learning || self.probes()?.varied.is_empty() {
            return Ok(lesson);
        }

        let own = input::in_source(source).map(|keys| input::parse(keys, &self.form()));
        let own = own.and_then(|it| it.map_err(|why| lesson.keys_fault = Some(why)).ok());
        let written = Vec::from_iter(own.iter().chain(&self.learning.written).cloned());
        let share = match built.is_slow_to_start() {
            true => TIME_SHARE_IF_SLOW_TO_START,
            false => TIME_SHARE,
        };
        let limits = Limits {
            time: (built.time_limit / share).max(LEAST_TIME),
            ..built.limits(OUTPUT_BYTES)
        };
        let run: Runner = &mut |text, probe| {
            let time = built.time_for_tiny_input(limits.time);
            let run = built.run(&[], text, &probe.files, Limits { time, ..limits })?;
            Ok(match run.ending {
                Ending::Exited(_) if !built.has_crashed(&run) || has_read_past_the_end(&run) => {
                    Reply::Ended(run.stdout)
                }
                Ending::Exited(_) => Reply::Crashed(run.stdout),
                Ending::OutputLimit => Reply::Flooded(run.stdout),
                _ => Reply::Hung(run.stdout),
            })
        };
        // Few programs need to be watched, so the second build waits until then.
        let mut terminal = None;
        let watch: Watcher = &mut |lines, probe| {
            if terminal.is_none() {
                terminal = Some(builder.terminal(source, built)?);
            }
            let Some(Some(terminal)) = &mut terminal else {
                return Ok(None);
            };
            terminal.built.time_limit = limits.time;
            let keys = Keys {
                lines,
                ..Keys::default()
            };
            Ok(Some(Dialogue::of(&terminal.type_in(&keys, &probe.files)?)))
        };
        let (learned, asking) = self.protocol_of(run, watch, &written, Clues::of(source))?;
        lesson.has_failed = learned.is_none();
        match asking {
            Asking::Like(typing) if lesson.has_failed => {
                lesson.unconfirmed = Some(Arc::new(self.unconfirmed(typing)?));
            }
            _ => lesson.wants_more = asking == Asking::ForMore,
        }
        if lesson.has_failed && own.is_some() {
            lesson.keys_fault = Some(Failure::from(text!(
                "with these keys, no answer was found in the output",
                "按这些键操作后，没有在输出中找到答案",
            )));
        }
        let learned = learned.filter(|it| !it.reads_as_assigned() || it.has_reading());
        if learned.is_some() {
            lesson.passed.clear();
        }
        built.protocol = learned.map(Arc::new);
        Ok(lesson)
    }

    /// More runs for a program that can read hardly any of the cases, since its size is fixed.
    pub(crate) fn attempts_of_its_size(&self, built: &Built) -> Result<Vec<Attempt>, Failure> {
        let Some(protocol) = built.protocol.as_ref().filter(|it| !it.fixed.is_empty()) else {
            return Ok(Vec::new());
        };
        let probes = self.probes()?;
        let probes = probes.like_example.iter().chain(&probes.varied);
        let probes = probes.filter(|it| protocol.can_read(&it.input));
        // A problem with no solution cannot make these questions, and has to do without them.
        let questions = probes.map(|it| self.question("probe", it.input.clone()));
        questions
            .flatten()
            .map(|it| Attempt::make(built, it, usize::MAX))
            .collect()
    }

    /// A failure on the example, or else on an input like it.
    pub(crate) fn failure_of_the_examples_size(
        &self,
        built: &Built,
    ) -> Result<Option<Attempt>, Failure> {
        let probes = self.probes()?.like_example.iter();
        let others = probes.flat_map(|it| self.question("probe", it.input.clone()));
        for question in [self.example().clone()].into_iter().chain(others) {
            let attempt = Attempt::make(built, question, usize::MAX)?;
            if !attempt.verdict.is_right() {
                return Ok(Some(attempt));
            }
        }
        Ok(None)
    }

    /// A list in the output of `attempt` that has the answer's items in another order.
    pub(crate) fn reordered_answer(
        &self,
        attempt: &Attempt,
    ) -> Result<Option<Vec<String>>, Failure> {
        let (answer, output) = (&attempt.question.expected, &attempt.run.stdout);
        Ok(self.probes()?.reordered(answer, output))
    }

    fn unconfirmed(&self, typing: Typing) -> Result<Protocol, Failure> {
        let Probes { form, examiner, .. } = self.probes()?;
        Ok(Protocol {
            form: form.clone(),
            typing,
            reading: None,
            fixed: Vec::new(),
            never_ends: false,
            is_unconfirmed: true,
            examiner: examiner.clone(),
        })
    }

    fn protocol_of(
        &self,
        run: Runner,
        watch: Watcher,
        written: &[Typing],
        clues: Clues,
    ) -> Result<(Option<Protocol>, Asking), Failure> {
        let probes = self.probes()?;
        if probes.varied.is_empty() {
            return Ok((None, Asking::Unclear));
        }
        let mut learner = Learner::new(probes, Runs::new(run, watch));
        let learned = learner.learn(written, clues)?;
        Ok((learned, learner.asking.unwrap_or_default()))
    }

    /// A failure is not kept, since it may be an interruption.
    fn probes(&self) -> Result<&Probes, Failure> {
        if let Some(probes) = self.learning.probes.get() {
            return Ok(probes);
        }
        let probes = Probes::new(self, Arc::new(self.form()))?;
        Ok(self.learning.probes.get_or_init(|| probes))
    }

    fn form(&self) -> Form {
        Form::new(self.exercise().reads().cloned(), &self.example().input)
    }
}
