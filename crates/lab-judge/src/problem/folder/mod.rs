//! An instructor's folder as a [`Problem`]. Its steps are the folder's programs and its `reads`.

mod advice;
mod checkers;
mod inputs;
mod program;
mod verify;

use std::sync::Arc;
use std::time::Duration;

use lab_cards::Random;
use lab_course::{DataFiles, Exercise, Failure, Limits, ProblemFolder, disk};
use lab_kit::course::{Behaviour, Scale};
use lab_kit::{Text, text};

use super::{Checker, Examiner, GivenCase, KnownMistake, OneRightAnswer, Problem, Reading};
use crate::{Builder, Question};
use checkers::{ProgramChecker, SecretChecker};
use program::OwnProgram;

pub(super) use program::quoted;

/// The limits for a checker or a generator. The other programs have those of a student's.
const FOR_HELPERS: Limits = Limits {
    time: Duration::from_secs(10),
    memory: 1 << 30,
    ..Limits::USUAL
};

#[derive(Debug)]
struct FolderExaminer {
    exercise: Exercise,
    /// The data files of every input.
    files: DataFiles,
    solution: Option<OwnProgram>,
    generator: Option<OwnProgram>,
    checker: Option<Arc<OwnProgram>>,
    /// The C starter, if it has the instructor's declarations. It is only built.
    starter: Option<OwnProgram>,
    /// One for each of the `mistakes`.
    wrong_solutions: Vec<OwnProgram>,
    mistakes: Vec<KnownMistake>,
}

impl Problem {
    /// The problem in the folder of `exercise`. Its programs are built with `builder`, when they
    /// are first needed.
    pub fn in_folder(exercise: Exercise, builder: &Arc<Builder>) -> Problem {
        let folder = exercise.folder().expect("the caller has a folder");
        let limits = exercise.limits(builder.settings().limits);
        let as_student = |source| OwnProgram::new(source, builder, limits);
        let as_helper = |source| OwnProgram::new(source, builder, FOR_HELPERS);
        let known = |source: &lab_course::ProgramFiles| KnownMistake {
            id: source.name.clone(),
            advice: advice::advice(source),
        };
        // A student who has the handout may have no C compiler.
        let starter = exercise.guided_starter().ok().flatten();
        let starter = starter.filter(|_| !folder.is_handout());
        let examiner = FolderExaminer {
            files: folder.data_files(),
            solution: folder.solution.clone().map(as_student),
            generator: folder.generator.clone().map(as_helper),
            checker: folder.checker.clone().map(as_helper).map(Arc::new),
            starter: starter.map(as_student),
            wrong_solutions: folder.mistakes.iter().cloned().map(as_student).collect(),
            mistakes: folder.mistakes.iter().map(known).collect(),
            exercise: exercise.clone(),
        };
        Problem {
            exercise,
            examiner: Arc::new(examiner),
            showcase: None,
        }
    }
}

impl FolderExaminer {
    fn folder(&self) -> &ProblemFolder {
        self.exercise.folder().expect("it was made from a folder")
    }

    /// What the solution prints and writes.
    fn solve(&self, input: &str, files: &DataFiles) -> Result<String, Failure> {
        let Some(solution) = &self.solution else {
            return Err(Failure::from(text!(
                "this problem has no solution here, so only its own cases have answers",
                "这里没有本题的参考程序，因此只有现成的测试用例才有答案",
            )));
        };
        let finished = solution.run(&[], input, files)?;
        match finished.trouble() {
            Some(Text { en, zh }) => Err(text!("{en}", "{zh}").into()),
            None => Ok(finished.run.stdout.clone()),
        }
    }

    /// Solves an input that is in no file, so a failure has to quote it.
    fn solve_new(&self, input: &str) -> Result<String, Failure> {
        self.solve(input, &self.files)
            .map_err(|why| match &self.solution {
                Some(solution) => {
                    let (Text { en, zh }, input) = (why.text(), quoted(input));
                    solution.fault(text!(
                        "{en}\nThe input is:{input}",
                        "{zh}\n所用的输入是：{input}"
                    ))
                }
                None => why,
            })
    }

    fn behaviour_of(
        &self,
        program: &OwnProgram,
        input: &str,
        files: &DataFiles,
    ) -> Result<Behaviour, Failure> {
        let finished = program.run(&[], input, files)?;
        // A missing file shows in the output, as it does for a student's program.
        Ok(match finished.has_ended_normally() {
            true => Behaviour::Prints(finished.run.stdout.clone()),
            false => Behaviour::Fails,
        })
    }

    fn program_checker(&self, files: &DataFiles) -> Option<ProgramChecker> {
        let checking = self.folder().checking();
        Some(ProgramChecker {
            program: self.checker.clone()?,
            protocol: checking.protocol,
            args: checking.args.clone(),
            files: files.clone(),
        })
    }
}

impl Examiner for FolderExaminer {
    fn clean(&self, input: &[u8]) -> Result<Reading, Failure> {
        let text = disk::as_text(input);
        Ok(match self.exercise.reads().map(|reads| reads.read(&text)) {
            Some(Ok(values)) => Reading::Valid(values.to_string()),
            Some(Err(why)) => Reading::Invalid(why),
            None => Reading::Valid(text.lines().map(|line| format!("{line}\n")).collect()),
        })
    }

    /// Without a description, the size of an input is the number of its items.
    fn scale(&self, input: &str) -> Result<Scale, Failure> {
        let Some(reads) = self.exercise.reads() else {
            return Ok(Scale::of_size(input.split_whitespace().count()));
        };
        let values = reads.read(input).map_err(|why| self.fault_in_reads(why))?;
        Ok(reads.scale(&values))
    }

    fn can_measure_work(&self) -> bool {
        self.exercise
            .stages()
            .values()
            .any(|stage| !stage.generated.is_empty())
    }

    fn data_files(&self) -> DataFiles {
        self.files.clone()
    }

    fn given_cases(&self) -> Result<Vec<GivenCase>, Failure> {
        let cases = self.folder().cases()?;
        self.build_all()?;
        cases.into_iter().map(|case| self.verified(case)).collect()
    }

    fn extremes(&self, bounds: Scale) -> Result<Vec<(String, String)>, Failure> {
        let extremes = self
            .folder()
            .generating_reads()
            .map(|reads| reads.extremes(bounds));
        extremes
            .unwrap_or(Ok(Vec::new()))
            .map_err(|why| self.fault_in_reads(why))
    }

    fn generate(&self, random: &mut Random, scale: Scale) -> Result<Option<String>, Failure> {
        self.new_input(random, scale)
    }

    fn find_smaller(
        &self,
        input: &str,
        is_wanted: &mut dyn FnMut(String) -> bool,
    ) -> Result<(), Failure> {
        self.offer_smaller(input, is_wanted)
    }

    fn answer(&self, input: &str) -> Result<String, Failure> {
        self.solve_new(input)
    }

    fn checker(&self, files: &DataFiles) -> Arc<dyn Checker> {
        let checking = self.folder().checking();
        match (self.program_checker(files), checking.comparison) {
            (Some(checker), _) => Arc::new(checker),
            (None, _) if checking.is_secret => Arc::new(SecretChecker),
            (None, Some(comparison)) => Arc::new(comparison),
            (None, None) => Arc::new(OneRightAnswer),
        }
    }

    fn mistakes(&self) -> &[KnownMistake] {
        &self.mistakes
    }

    fn behaviour(
        &self,
        input: &str,
        files: &DataFiles,
        mistakes: &[&KnownMistake],
    ) -> Result<Behaviour, Failure> {
        let program = match mistakes {
            [] => self.solution.as_ref(),
            [mistake] => self
                .wrong_solutions
                .iter()
                .find(|it| it.source.name == mistake.id),
            // Two programs cannot be combined into one.
            _ => None,
        };
        program.map_or(Ok(Behaviour::Varies), |program| {
            self.behaviour_of(program, input, files)
        })
    }

    fn can_behave_at_any_size(&self) -> bool {
        true
    }

    fn verify(&self, cases: &[Question]) -> Result<(), Failure> {
        self.verify_on(cases)
    }
}
