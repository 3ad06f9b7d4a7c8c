//! Checks that the cases catch wrong programs. It makes one small change at a time in each topic's
//! C solution, and fails if such a mutant passes every case but is wrong on another valid input.
//!
//! `cargo bench -p xtask --bench mutants` tries every topic. After `--`, names choose some topics,
//! and a number is the seed of the search for other inputs.

mod inputs;
mod mutant;

use std::error::Error;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use itertools::Itertools;
use lab_course::{CourseSettings, Failure, Level};
use lab_judge::{Attempt, BuildSettings, Builder, Built, Exam, Question, Source};
use lab_judge::{Unbuilt, Verdict};
use lab_kit::Lang;
use lab_kit::cli::say;
use rayon::prelude::*;
use xtask::{Entry, FILES, TOPICS};

/// Many mutants never end. The solutions themselves need a small part of this.
const TIME_LIMIT: Duration = Duration::from_millis(300);

/// Where the inputs that expose a survivor are saved.
const FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/mutants");

/// What became of a mutant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate<'a> {
    NotCompiled,
    Caught,
    /// It passed every case, and every other input that was tried.
    NoDifference,
    /// It passed every case, but is wrong on this input.
    Wrong(&'a str),
}

/// The questions that one topic's mutants are given.
struct Trial {
    exam: Exam,
    /// The cases that every course has, whatever its seed.
    cases: Vec<Question>,
    /// Valid inputs that are not among those.
    others: Vec<Question>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = env::args().skip(1).filter(|arg| !arg.starts_with('-'));
    let (seeds, names): (Vec<u64>, Vec<String>) = args
        .map(|arg| arg.parse::<u64>().or(Err(arg)))
        .partition_result();
    let is_topic = |name: &&String| TOPICS.iter().any(|topic| topic.name == *name);
    if let Some(name) = names.iter().find(|name| !is_topic(name)) {
        return Err(format!("there is no topic `{name}`").into());
    }

    let mut settings = BuildSettings::new(FILES, Path::new(FOLDER).join("cache"));
    settings.limits.time = TIME_LIMIT;
    let builder = Builder::new(settings);
    let mut wrong = 0;
    for topic in TOPICS {
        if names.is_empty() || names.iter().any(|name| name == topic.name) {
            let seed = seeds.first().copied().unwrap_or(1);
            wrong += try_mutants(topic, &builder, seed)?;
        }
    }
    match wrong {
        0 => Ok(()),
        _ => Err(format!("{wrong} wrong programs pass every case").into()),
    }
}

/// Reports on the mutants of one topic, and gives the number of wrong ones that pass.
fn try_mutants(topic: &Entry, builder: &Builder, seed: u64) -> Result<usize, Box<dyn Error>> {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("crates");
    let solution = fs::read_to_string(crates.join(topic.name).join("course/solution.c"))?;
    let trial = Trial::new(topic, seed).map_err(in_english)?;
    // Otherwise every mutant would seem to be caught.
    if trial.fate(builder, &solution)? != Fate::NoDifference {
        return Err(format!("the C solution of {} does not pass", topic.name).into());
    }

    let mutants = mutant::all(&solution);
    let fates = mutants.par_iter().map(|it| trial.fate(builder, &it.text()));
    let fates: Vec<Fate<'_>> = fates.collect::<Result<_, _>>()?;

    let mut wrong = 0;
    for (mutant, fate) in mutants.iter().zip(&fates) {
        if let Fate::Wrong(input) = fate {
            wrong += 1;
            let path = Path::new(FOLDER).join(format!("{}-{wrong}.in", topic.name));
            fs::create_dir_all(FOLDER)?;
            fs::write(&path, input)?;
            let (name, path) = (topic.name, path.display());
            say(format!(
                "{name}, {mutant}\n  passes, but is wrong on {path}"
            ));
        }
    }
    let count = |wanted| fates.iter().filter(|&&fate| fate == wanted).count();
    say(format!(
        "{}: {} mutants compile, {} are caught, {} agree on {} other inputs, {wrong} wrongly pass",
        topic.name,
        fates.len() - count(Fate::NotCompiled),
        count(Fate::Caught),
        count(Fate::NoDifference),
        trial.others.len(),
    ));
    Ok(wrong)
}

impl Trial {
    fn new(topic: &Entry, seed: u64) -> Result<Trial, Failure> {
        let problem = topic.problem(env!("CARGO_BIN_EXE_cardlab").as_ref())?;
        let exam = Exam::new(problem.clone(), seed, CourseSettings::USUAL_CREDIT)?;
        // A mutant that only a random case catches would pass in some other course.
        let (mut others, cases): (Vec<_>, Vec<_>) = exam
            .questions()
            .iter()
            .cloned()
            .partition(Question::is_random);

        let [usual, largest] =
            [Level::Random, Level::Large].map(|it| problem.exercise.stages()[&it].bounds);
        for input in inputs::all(&*problem.examiner, usual, largest, seed)? {
            if cases.iter().all(|case| *case.input != input) {
                others.push(exam.question("other", input)?);
            }
        }
        others.sort_by_key(|question| question.input.len());
        Ok(Trial {
            exam,
            cases,
            others,
        })
    }

    fn fate(&self, builder: &Builder, text: &str) -> Result<Fate<'_>, String> {
        let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
        let path = folder.path().join("main.c");
        fs::write(&path, text).map_err(|error| error.to_string())?;
        let source = Source::load(&path).map_err(in_english)?;
        let built = match self.exam.build(builder, &source) {
            Ok(built) => built,
            Err(Unbuilt::Rejected(_)) => return Ok(Fate::NotCompiled),
            Err(Unbuilt::Fault(failure)) => return Err(in_english(failure)),
        };
        if first_failure(&built, &self.cases)?.is_some() {
            return Ok(Fate::Caught);
        }
        let failure = first_failure(&built, &self.others)?;
        Ok(failure.map_or(Fate::NoDifference, |question| Fate::Wrong(&question.input)))
    }
}

/// The first of the `questions` on which the program would lose points.
fn first_failure<'a>(
    built: &Built,
    questions: &'a [Question],
) -> Result<Option<&'a Question>, String> {
    for question in questions {
        let attempt = Attempt::make(built, question.clone(), 0).map_err(in_english)?;
        if attempt.verdict != Verdict::Accepted {
            return Ok(Some(question));
        }
    }
    Ok(None)
}

fn in_english(failure: Failure) -> String {
    failure.message(Lang::En).to_owned()
}
