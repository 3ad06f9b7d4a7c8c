//! Finds the faults of a folder's problem before any student is graded.

use std::thread;

use lab_course::{Failure, ProblemFolder, StoredCase};
use lab_kit::course::Behaviour;
use lab_kit::{Lang, Text, text};

use super::FolderExaminer;
use super::program::{OwnProgram, quoted};
use crate::problem::given::{check_agreement, in_case};
use crate::{Examiner, GivenCase, Question};

impl FolderExaminer {
    /// Builds the programs side by side, so that all faults show before a student is graded.
    pub(super) fn build_all(&self) -> Result<(), Failure> {
        let helpers = self.generator.iter().chain(self.checker.as_deref());
        let helpers = helpers.chain(&self.starter);
        let programs = self
            .solution
            .iter()
            .chain(helpers)
            .chain(&self.wrong_solutions);
        let programs: Vec<&OwnProgram> = programs.collect();
        let at_once = thread::available_parallelism().map_or(1, usize::from);
        for batch in programs.chunks(at_once) {
            thread::scope(|scope| {
                for program in batch {
                    scope.spawn(|| program.prepare());
                }
            });
        }
        programs.into_iter().try_for_each(OwnProgram::prepare)
    }

    /// A case whose input fits `reads`, and on whose answer the folder agrees with itself.
    pub(super) fn verified(&self, case: StoredCase) -> Result<GivenCase, Failure> {
        let path = self.folder().shown(&case.path);
        if let Some(Err(Text { en, zh })) = self.exercise.reads().map(|it| it.read(&case.input)) {
            let why = text!(
                "the input does not fit `reads`: {en}",
                "输入不符合 reads：{zh}"
            );
            return Err(Failure::from(why).in_file(&path));
        }
        let solve = |solution: &OwnProgram| {
            self.solve(&case.input, &case.files)
                .map_err(|why| solution.fault(in_case(&path, &why)))
        };
        let solved = self.solution.as_ref().map(solve).transpose()?;
        let Some(answer) = case.answer.clone().or(solved.clone()) else {
            let name = &case.name;
            return Err(self.folder().fault(
                &case.path,
                text!(
                    "this case has no answer; add {name}.out beside it, or a solution called solution.c",
                    "此测试用例没有答案；请在旁边放一个 {name}.out，或者把参考程序命名为 solution.c",
                ),
            ));
        };
        if let Some((solution, solved)) = self.solution.as_ref().zip(solved) {
            let checker = self.checker(&case.files);
            check_agreement(&*checker, &case.input, &answer, &solved)
                .map_err(|why| solution.fault(in_case(&path, &why)))?;
        }
        let is_measured = self.exercise.reads().is_some();
        let first_stage = self.exercise.stages().keys().next().copied();
        Ok(GivenCase {
            level: case.level.or(first_stage.filter(|_| !is_measured)),
            answer,
            ..GivenCase::unanswered(case)
        })
    }

    pub(super) fn verify_on(&self, cases: &[Question]) -> Result<(), Failure> {
        for level in self.exercise.stages().keys() {
            if cases.iter().all(|case| case.level != *level) {
                let name = level.label(Lang::En);
                return Err(self.folder().fault(
                    ProblemFolder::SETTINGS,
                    text!(
                        "[stages.{name}] has no case; list some as `cases`, or remove the stage",
                        "[stages.{name}] 中没有测试用例；请用 cases 列出，或者删去这一档",
                    ),
                ));
            }
        }
        if let Some(generator) = &self.generator {
            self.verify_generator(generator)?;
        }
        cases
            .iter()
            .try_for_each(|case| self.verify_checker(case))?;
        self.wrong_solutions
            .iter()
            .try_for_each(|wrong| self.verify_mistake(wrong, cases))
    }

    fn verify_checker(&self, case: &Question) -> Result<(), Failure> {
        let Some(checker) = self.program_checker(&case.files) else {
            return Ok(());
        };
        let Some(said) = checker.objection(&case.input, &case.expected, &case.expected)? else {
            return Ok(());
        };
        let (name, input) = (&case.name, quoted(&case.input));
        Err(checker.program.fault(text!(
            "the checker rejects the right answer of the case `{name}`{said}\nThe input is:{input}",
            "检查程序把测试用例“{name}”的正确答案判为错误{said}\n该用例的输入是：{input}",
        )))
    }

    fn verify_mistake(&self, wrong: &OwnProgram, cases: &[Question]) -> Result<(), Failure> {
        for case in cases {
            match self.behaviour_of(wrong, &case.input, &case.files)? {
                Behaviour::Prints(output) if case.check(&output)? == crate::Likeness::Same => {}
                _ => return Ok(()),
            }
        }
        Err(wrong.fault(text!(
            "this wrong solution passes every case; add a case that exposes its mistake, or remove it",
            "这个错误解法通过了全部测试用例；请补充能暴露该错误的用例，或者删去它",
        )))
    }
}
