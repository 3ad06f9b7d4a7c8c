//! One topic's result, as it appears in the JSON of `check` and `grade`. A field that has been
//! released is never changed.

use lab_course::{FindingKind, Level, Structure};
use lab_kit::Lang;
use serde::{Deserialize, Serialize};

use crate::{Attempt, Finding, Graded, Language, Marks, Outcome, ReviewFlag, Verdict};

/// A counterexample that is longer than this is left out, and a wrong output is cut here.
const LONGEST_TEXT_BYTES: usize = 64 << 10;

/// The result for one topic. `docs/check.md` describes the fields.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the manual has them")]
pub struct TopicRecord {
    pub topic: String,
    pub verdict: Verdict,
    pub score: Option<f64>,
    pub max: f64,
    pub source: Option<String>,
    pub compiler: Option<String>,
    /// Why there are no cases: the compiler's messages, or our own fault.
    pub message: Option<String>,
    #[serde(flatten)]
    pub findings: Findings,
}

/// What is known about a program only if it ran.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the manual has them")]
pub struct Findings {
    pub language: Option<Language>,
    pub tolerated: Vec<String>,
    #[serde(default)]
    pub protocol: Option<ProtocolRecord>,
    pub mistake: Option<String>,
    #[serde(default)]
    pub mistakes: Vec<String>,
    pub mistake_is_only_likely: bool,
    pub advice: Option<String>,
    pub flags: Vec<ReviewFlag>,
    #[serde(default)]
    pub findings: Vec<FindingRecord>,
    #[serde(default)]
    pub structures: Vec<Structure>,
    #[serde(default)]
    pub not_checked: Option<String>,
    #[serde(default)]
    pub deduction: f64,
    counterexample: Option<Counterexample>,
    pub stages: Vec<StageRecord>,
    pub cases: Vec<CaseRecord>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Counterexample {
    input: String,
    expected: String,
    actual: String,
}

/// How a program was found to read and print.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the manual has them")]
pub struct ProtocolRecord {
    reads: Vec<String>,
    keys: String,
    pub description: String,
}

/// A fault that was traced to a line.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the manual has them")]
pub struct FindingRecord {
    pub kind: FindingKind,
    pub file: Option<String>,
    pub line: Option<usize>,
    pub message: String,
}

impl FindingRecord {
    fn new(finding: &Finding, lang: Lang) -> FindingRecord {
        let (file, line) = finding.line.clone().unzip();
        FindingRecord {
            kind: finding.kind,
            file,
            line,
            message: finding.message.render(lang),
        }
    }
}

/// The points of one stage.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the manual has them")]
pub struct StageRecord {
    pub name: Level,
    pub score: f64,
    pub max: f64,
}

/// The verdict on one case.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the manual has them")]
pub struct CaseRecord {
    pub name: String,
    pub verdict: Verdict,
    pub stage: Level,
    cpu_ms: Option<u64>,
}

impl TopicRecord {
    /// The record of a program at `source` that was left without a mark, for this `reason`.
    pub fn ungraded(topic: &str, source: String, reason: &str) -> TopicRecord {
        TopicRecord {
            topic: topic.to_owned(),
            verdict: Verdict::JudgeError,
            score: None,
            max: Graded::MAX,
            source: Some(source),
            compiler: None,
            message: Some(reason.to_owned()),
            findings: Findings::default(),
        }
    }

    /// The record of `graded`, with its words in `lang`.
    pub fn new(graded: &Graded, lang: Lang) -> TopicRecord {
        let mut topic = TopicRecord {
            topic: graded.topic.clone(),
            verdict: graded.verdict(),
            score: graded.score(),
            max: Graded::MAX,
            source: graded
                .source
                .as_ref()
                .map(|path| path.display().to_string()),
            compiler: None,
            message: None,
            findings: Findings::default(),
        };
        match &graded.outcome {
            Outcome::Missing | Outcome::NotStarted => {}
            Outcome::Fault(failure) => topic.message = Some(failure.message(lang).to_owned()),
            Outcome::Rejected(rejection) => {
                topic.compiler = Some(rejection.compiler.clone());
                topic.message = Some(clipped(&rejection.message(lang)));
                topic.findings.advice = rejection.advice(lang);
                topic.findings.flags.extend(rejection.flag());
            }
            Outcome::Marked(marks) => {
                topic.compiler = Some(marks.compiler.clone());
                topic.findings = Findings::new(marks, lang);
            }
        }
        topic
    }
}

impl Graded {
    /// The failing input, if it is too long for the record.
    pub fn long_failing_input(&self) -> Option<&str> {
        let Outcome::Marked(marks) = &self.outcome else {
            return None;
        };
        let attempt = marks.counterexample.as_ref()?;
        Counterexample::new(attempt)
            .is_none()
            .then_some(&*attempt.typed)
    }
}

impl Findings {
    /// The complete text of the simplest failing input.
    pub fn failing_input(&self) -> Option<&str> {
        self.counterexample.as_ref().map(|it| it.input.as_str())
    }

    /// The right output for that input, and the program's own.
    pub fn failing_outputs(&self) -> Option<(&str, &str)> {
        (self.counterexample.as_ref()).map(|it| (&*it.expected, &*it.actual))
    }

    fn new(marks: &Marks, lang: Lang) -> Findings {
        let mistakes = marks.diagnosis.mistakes.iter().map(|it| it.id.clone());
        let mut findings = Findings {
            language: Some(marks.language),
            tolerated: marks.habits.iter().map(|habit| habit.label(lang)).collect(),
            protocol: marks.protocol.as_ref().map(|protocol| ProtocolRecord {
                reads: protocol.order(),
                keys: protocol.keys(),
                description: protocol.describe(lang),
            }),
            mistake: mistakes.clone().next(),
            mistakes: mistakes.collect(),
            mistake_is_only_likely: marks.diagnosis.is_only_likely,
            advice: marks.advice(lang),
            flags: marks.flags.clone(),
            findings: (marks.findings.all.iter())
                .map(|it| FindingRecord::new(it, lang))
                .collect(),
            not_checked: marks
                .findings
                .not_checked
                .as_ref()
                .map(|it| it.render(lang)),
            deduction: marks.findings.deduction,
            structures: marks.structures.seen.clone(),
            counterexample: marks.counterexample.as_ref().and_then(Counterexample::new),
            ..Findings::default()
        };
        if marks.structures.is_missing {
            findings.flags.push(ReviewFlag::NoLinkedStructure);
        }
        for stage in &marks.stages {
            findings.stages.push(StageRecord {
                name: stage.level,
                score: stage.score,
                max: stage.max,
            });
            findings
                .cases
                .extend(stage.cases.iter().map(|case| CaseRecord {
                    name: case.name.clone(),
                    verdict: case.verdict,
                    stage: stage.level,
                    cpu_ms: case.cpu.map(|cpu| cpu.as_millis() as u64),
                }));
        }
        findings
    }
}

impl Counterexample {
    fn new(
        Attempt {
            question,
            typed,
            run,
            ..
        }: &Attempt,
    ) -> Option<Counterexample> {
        let longest = typed.len().max(question.expected.len());
        (longest <= LONGEST_TEXT_BYTES).then(|| Counterexample {
            input: typed.to_string(),
            expected: question.expected.to_string(),
            actual: clipped(&run.stdout),
        })
    }
}

fn clipped(text: &str) -> String {
    text[..text.floor_char_boundary(LONGEST_TEXT_BYTES)].to_owned()
}
