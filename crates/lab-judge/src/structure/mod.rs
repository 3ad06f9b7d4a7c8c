//! The student's own linked structure, recovered from a run of their C or C++ program.
//!
//! The checked build that gives the findings also records how its memory changes. `replay` plays
//! that record back. At each change, `walk` follows typed pointers from the variables that
//! `debug_info` describes, which gives a snapshot of the nodes. `roles` decides what their links are
//! for, and `layout` turns a snapshot into the views that `trace` draws.

mod assignments;
mod calls;
mod debug_info;
mod history;
mod layout;
mod memory;
mod paged;
mod record;
mod recording;
mod replay;
mod roles;
mod snapshot;
mod steps;
mod still;
#[cfg(test)]
mod tests;
mod values;
mod walk;

use lab_course::{Failure, FindingKind, Structure};
use lab_kit::{Lang, Text};

use crate::findings::{CheckedProgram, RunSettings};
use crate::{Attempt, Builder, Built, Exam, Finding, Marks, Question, Remark, Source, Verdict};
use recording::{Ending, Recorder};
use still::Still;

pub use steps::{Step, Steps};
pub use still::Picture;

/// If the example shows no structure, the longest case up to this length is tried too.
const LONGEST_SECOND_CASE_BYTES: usize = 400;

const CANNOT_LOOK: Text = Text::new(
    "The steps can be shown only for a C or C++ program with one thread, compiled by gcc for x86 \
     on Linux or Windows.",
    "逐步显示只适用于单线程的 C 或 C++ 程序，且须在 x86 的 Linux 或 Windows 上用 gcc 编译。",
);
const NO_NODES: Text = Text::new(
    "No nodes that are linked by pointers were seen in this run. Arrays, links by array index and \
     a library's containers are not drawn.",
    "这次运行中没有见到用指针链接的结点。数组、用下标链接的静态链表和库中的容器不会画出。",
);

/// What was seen of one program's linked structures.
#[derive(Debug, Clone, Default)]
pub struct Structures {
    /// Empty if none was seen, or if they could not be looked for.
    pub seen: Vec<Structure>,
    /// Whether the topic teaches a linked structure, and the program certainly made no node.
    pub(crate) is_missing: bool,
    /// A picture of the moment at which it went wrong, and the words that go with that.
    still: Option<Text<Vec<Remark>>>,
}

impl Structures {
    pub(crate) fn remarks(&self, lang: Lang) -> Vec<Remark> {
        let still = self.still.as_ref().map(|still| still.get(lang).clone());
        still.unwrap_or_default()
    }
}

impl Exam {
    /// Looks at the memory of `program`, which is the checked build of `built`.
    pub(crate) fn look_at_structures(
        &self,
        (source, built, program): (&Source, &Built, &CheckedProgram),
        marks: &Marks,
        findings: &[Finding],
    ) -> Result<Structures, Failure> {
        let taught = self.exercise().structure();
        let Some(recorder) = Recorder::new(program, source, taught) else {
            return Ok(Structures::default());
        };
        let mut structures = Structures::default();
        // A program that gets nothing right may not have got as far as its structure.
        let mut has_none = marks.cases().any(|case| case.verdict.is_right());
        if recorder.has_node_types() {
            for question in self.small_cases() {
                // Recording a run that does not end would take long.
                let case = marks.cases().find(|case| case.name == question.name);
                if case.is_some_and(|it| it.verdict == Verdict::TimeLimit)
                    || built.history.seems_endless()
                {
                    has_none = false;
                    continue;
                }
                let recording = recorder.record(&typed(built, question), &question.files)?;
                let history = &recording.history;
                has_none &= history.is_complete && !history.has_gaps;
                has_none &= recording.ending == Ending::Normal && history.fullest(None).is_none();
                structures.seen = Vec::from_iter(recording.structures());
                if !structures.seen.is_empty() {
                    break;
                }
            }
            // If we may have misread the program, its answer may not be wrong at all.
            let is_understood = !marks.flags.iter().any(|flag| flag.is_about_protocol());
            let failure = marks.counterexample.as_ref().filter(|_| is_understood);
            structures.still = self.still(&recorder, built, failure, findings)?;
        }
        structures.is_missing = has_none && taught.is_some();
        Ok(structures)
    }

    /// The steps of the program's own run on `question`. `built` must have learned its protocol.
    pub fn steps(
        &self,
        builder: &Builder,
        (source, built): (&Source, &Built),
        question: &Question,
        lang: Lang,
    ) -> Result<Steps, Failure> {
        let program = builder.checked(source, built)?.program.as_ref();
        let taught = self.exercise().structure();
        let Some(recorder) = program.and_then(|it| Recorder::new(it, source, taught)) else {
            return Ok(Steps::none(CANNOT_LOOK, lang));
        };
        let recording = recorder.record(&typed(built, question), &question.files)?;
        Ok(match recording.history.fullest(None) {
            Some(_) => Steps::of(&recording, &recorder, lang),
            None if recording.history.moments.is_empty() && recorder.has_node_types() => {
                Steps::none(CANNOT_LOOK, lang)
            }
            None => Steps::none(NO_NODES, lang),
        })
    }

    fn small_cases(&self) -> impl Iterator<Item = &Question> {
        let short =
            (self.questions().iter()).filter(|it| it.input.len() <= LONGEST_SECOND_CASE_BYTES);
        let longest = short.max_by_key(|it| it.input.len());
        [self.example()].into_iter().chain(longest)
    }

    /// The picture for the first finding that has one, or else for the wrong answer.
    fn still(
        &self,
        recorder: &Recorder,
        built: &Built,
        failure: Option<&Attempt>,
        findings: &[Finding],
    ) -> Result<Option<Text<Vec<Remark>>>, Failure> {
        let in_words = |still: Still| {
            let [en, zh] = Lang::ALL.map(|lang| still.remarks(recorder, lang));
            Text::new(en, zh)
        };
        for finding in findings.iter().filter(|it| it.kind != FindingKind::Warning) {
            let question = match &finding.input {
                Some(input) => (self.questions().iter()).find(|it| *typed(built, it) == **input),
                None => failure.map(|failure| &failure.question),
            };
            let Some(question) = question else { continue };
            let limits = match finding.kind {
                FindingKind::EndlessLoop => RunSettings::default().for_an_endless_loop(),
                _ => RunSettings::default(),
            };
            let recording =
                recorder.record_within(&typed(built, question), &question.files, limits)?;
            if let Some(still) = Still::of_finding(&recording, finding.kind) {
                return Ok(Some(in_words(still)));
            }
        }
        let Some(failure) = failure.filter(|it| it.verdict == Verdict::WrongAnswer) else {
            return Ok(None);
        };
        let recording = recorder.record(&failure.typed, &failure.question.files)?;
        Ok(Still::of_wrong_answer(&recording, failure).map(in_words))
    }
}

fn typed(built: &Built, question: &Question) -> String {
    match &built.protocol {
        Some(protocol) => protocol.typed(&question.input),
        None => question.input.to_string(),
    }
}
