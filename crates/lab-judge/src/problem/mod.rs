//! The interface to a problem, shared by grading, reports and exports.
//!
//! Nothing outside this module can tell where a problem came from. Each source has its own
//! [`Examiner`]: a topic crate that is built into `cardlab`, or an instructor's folder.

mod built_in;
mod doubts;
mod folder;
mod given;

use std::fmt::Debug;
use std::sync::Arc;

use lab_cards::Random;
use lab_course::{DataFiles, Exercise, Failure, Level};
use lab_kit::Text;
use lab_kit::course::{Behaviour, Scale, Study, Survey};

use crate::{Likeness, Program, Question, compare};

/// A problem's files, and the operations on its inputs. It is cheap to clone.
#[derive(Debug, Clone)]
pub struct Problem {
    /// Its statement, its stages and its other files. Their hash identifies its content.
    pub exercise: Exercise,
    /// Makes, shrinks and answers its inputs.
    pub examiner: Arc<dyn Examiner>,
    /// What a report can show besides the cases.
    pub showcase: Option<Showcase>,
}

/// A reference solution that can also trace, play and count its own operations.
#[derive(Debug, Clone)]
pub struct Showcase {
    /// The program that has the commands `trace`, `play` and `sample`.
    pub program: Arc<Program>,
    /// The program that prints the counts of the study and then of the survey, a line for each.
    pub counter: Arc<Program>,
    /// The costs that are measured.
    pub study: Study,
    /// Any other measurement.
    pub survey: Option<Survey>,
}

impl Problem {
    /// Its name in commands and in the JSON.
    pub fn name(&self) -> &str {
        self.exercise.name()
    }
}

/// The operations that grading needs from a problem. Any of them may run a program, and so may
/// fail.
///
/// Inputs are text. Except for [`Examiner::clean`], the methods take only valid inputs.
pub trait Examiner: Debug + Send + Sync {
    /// Reads an input as people write it.
    fn clean(&self, input: &[u8]) -> Result<Reading, Failure>;

    /// How large an input is.
    fn scale(&self, input: &str) -> Result<Scale, Failure>;

    /// Whether [`Examiner::scale`] shows how much work an input takes. If not, a short input may
    /// need the whole time limit.
    fn can_measure_work(&self) -> bool {
        true
    }

    /// The data files of every input that has none of its own.
    fn data_files(&self) -> DataFiles {
        DataFiles::default()
    }

    /// The cases that come with the problem.
    fn given_cases(&self) -> Result<Vec<GivenCase>, Failure>;

    /// Named inputs that reach the `bounds`. They are the same every time.
    fn extremes(&self, bounds: Scale) -> Result<Vec<(String, String)>, Failure>;

    /// Generates an input of this scale. `None` if the problem has only its given cases.
    fn generate(&self, random: &mut Random, scale: Scale) -> Result<Option<String>, Failure>;

    /// Offers inputs that are one step simpler than `input`, the largest reductions first, until
    /// `is_wanted` returns `true`.
    fn find_smaller(
        &self,
        input: &str,
        is_wanted: &mut dyn FnMut(String) -> bool,
    ) -> Result<(), Failure>;

    /// A right output for `input`.
    fn answer(&self, input: &str) -> Result<String, Failure>;

    /// What decides whether an output is right, in a run with these data files.
    fn checker(&self, _files: &DataFiles) -> Arc<dyn Checker> {
        Arc::new(OneRightAnswer)
    }

    /// The mistakes that students are known to make.
    fn mistakes(&self) -> &[KnownMistake];

    /// What a solution does with `input` and its data `files` when it makes all these `mistakes`.
    /// Mistakes that cannot be combined give [`Behaviour::Varies`].
    fn behaviour(
        &self,
        input: &str,
        files: &DataFiles,
        mistakes: &[&KnownMistake],
    ) -> Result<Behaviour, Failure>;

    /// What to tell a student whose `answer` solves the task, but not by the method that the
    /// assignment asks for.
    fn other_method(&self, _input: &str, _answer: &str) -> Option<Text> {
        None
    }

    /// The special cases that come up while `input` is solved, in words that fit after "when".
    fn situations(&self, _input: &str) -> Vec<Text> {
        Vec::new()
    }

    /// Whether [`Examiner::behaviour`] may be asked about large inputs too.
    fn can_behave_at_any_size(&self) -> bool {
        false
    }

    /// Finds the faults of the problem itself that show only on its whole set of cases.
    fn verify(&self, _cases: &[Question]) -> Result<(), Failure> {
        Ok(())
    }
}

/// The result of reading an input that a person wrote.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reading {
    /// It is valid, and this is its clean form.
    Valid(String),
    /// It is invalid, for this reason.
    Invalid(Text<String>),
}

/// A case that is not generated.
#[derive(Debug, Clone)]
pub struct GivenCase {
    /// Its name.
    pub name: String,
    /// Standard input.
    pub input: String,
    /// Its data files.
    pub files: DataFiles,
    /// A right output.
    pub answer: String,
    /// Its stage, if its scale does not decide that.
    pub level: Option<Level>,
    /// Whether students may see it before they hand in.
    pub is_public: bool,
}

/// Something that students get wrong.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KnownMistake {
    /// Its name in the JSON.
    pub id: String,
    /// What the program does, and what it should do.
    pub advice: Text<String>,
}

/// Decides whether an output is right.
pub trait Checker: Debug + Send + Sync {
    /// How close `output` is to being right for `input`. `answer` is one right output.
    fn check(&self, input: &str, answer: &str, output: &str) -> Result<Likeness, Failure>;

    /// Why a wrong `output` is wrong, for a problem where differing from `answer` is no reason.
    fn reason(&self, _input: &str, _answer: &str, _output: &str) -> Option<Text<String>> {
        None
    }
}

/// The checker of a problem that has one right output for each input.
#[derive(Debug, Clone, Copy)]
pub struct OneRightAnswer;

impl Checker for OneRightAnswer {
    fn check(&self, _input: &str, answer: &str, output: &str) -> Result<Likeness, Failure> {
        Ok(compare(answer, output))
    }
}
