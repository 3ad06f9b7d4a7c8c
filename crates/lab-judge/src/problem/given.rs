//! The cases that an instructor writes, for their own problem or for a built-in topic.

use lab_course::{Failure, ProblemFolder, StoredCase};
use lab_kit::{Lang, Text, text};

use super::{Checker, GivenCase, Problem, Reading};
use crate::{Likeness, first_difference};

impl GivenCase {
    pub(super) fn unanswered(case: StoredCase) -> GivenCase {
        GivenCase {
            name: case.name,
            input: case.input,
            files: case.files,
            answer: String::new(),
            level: case.level,
            is_public: case.is_public,
        }
    }
}

impl Problem {
    /// The cases that an instructor has added to a built-in topic, in their clean form.
    pub(crate) fn extra_cases(&self) -> Result<Vec<GivenCase>, Failure> {
        let Some(folder) = self.exercise.extra_cases() else {
            return Ok(Vec::new());
        };
        let in_folder = |case: StoredCase| {
            let path = case.path.clone();
            self.extra_case(case)
                .map_err(|why| folder.fault(&path, why))
        };
        folder.cases()?.into_iter().map(in_folder).collect()
    }

    fn extra_case(&self, case: StoredCase) -> Result<GivenCase, Failure> {
        let input = match self.examiner.clean(case.input.as_bytes())? {
            Reading::Valid(input) => input,
            Reading::Invalid(Text { en, zh }) => return Err(text!("{en}", "{zh}").into()),
        };
        if case.files != self.examiner.data_files() {
            return Err(text!("this topic uses no data files", "本题不使用数据文件").into());
        }
        let answer = self.examiner.answer(&input)?;
        if let Some(given) = &case.answer {
            check_agreement(&*self.examiner.checker(&case.files), &input, given, &answer)?;
        }
        Ok(GivenCase {
            name: format!("{}{}", ProblemFolder::EXTRA_CASE, case.name),
            input,
            answer,
            ..GivenCase::unanswered(case)
        })
    }
}

/// Fails unless the output of a problem's own solution is right, given this `answer`.
pub(super) fn check_agreement(
    checker: &dyn Checker,
    input: &str,
    answer: &str,
    solved: &str,
) -> Result<(), Failure> {
    if checker.check(input, answer, solved)? == Likeness::Same {
        return Ok(());
    }
    let difference = first_difference(answer, solved);
    let describe = |lang| {
        difference
            .as_ref()
            .map_or(String::new(), |it| it.describe(answer, solved, lang))
    };
    let [en, zh] = Lang::ALL.map(describe);
    Err(Failure::from(text!(
        "the solution disagrees with the given answer. {en}",
        "参考程序的输出与给出的答案不符。{zh}",
    )))
}

/// Says that `why` happened on the case at `path`.
pub(super) fn in_case(path: &str, why: &Failure) -> Failure {
    let Text { en, zh } = why.text();
    text!("on {path}, {en}", "输入 {path} 时，{zh}").into()
}
