//! The ways in which a problem's folder can say that an output is right.

use std::sync::Arc;

use itertools::{EitherOrBoth, Itertools};
use lab_course::{CheckerProtocol, Comparison, DataFiles, Failure};
use lab_kit::{Text, text};

use super::program::{Finished, OwnProgram, quoted};
use crate::{Checker, Language, Likeness, compare};

/// The names of the files that a checker gets. They are unlike those of any data file.
const INPUT: &str = "cardlab-input";
const OUTPUT: &str = "cardlab-output";
const ANSWER: &str = "cardlab-answer";
const FEEDBACK: &str = "cardlab-feedback/";

/// The instructor's checker, with the data files of one case.
#[derive(Debug)]
pub(super) struct ProgramChecker {
    pub(super) program: Arc<OwnProgram>,
    pub(super) protocol: CheckerProtocol,
    pub(super) args: Vec<String>,
    pub(super) files: DataFiles,
}

/// Stands in for a checker that is kept from students.
#[derive(Debug)]
pub(super) struct SecretChecker;

impl ProgramChecker {
    /// Runs the checker. Returns `None` if it accepts the output, or else what it printed.
    pub(super) fn objection(
        &self,
        input: &str,
        answer: &str,
        output: &str,
    ) -> Result<Option<String>, Failure> {
        let (args, stdin) = match self.protocol {
            CheckerProtocol::Testlib => ([INPUT, OUTPUT, ANSWER], ""),
            CheckerProtocol::Hustoj => ([INPUT, ANSWER, OUTPUT], ""),
            CheckerProtocol::Icpc => ([INPUT, ANSWER, FEEDBACK], output),
        };
        let args = [&args.map(String::from)[..], &self.args].concat();
        let mut files = DataFiles {
            given: self.files.given.clone(),
            ..DataFiles::default()
        };
        // A folder is made only for a file in it.
        let message = format!("{FEEDBACK}judgemessage.txt");
        for (name, text) in [
            (INPUT, input),
            (OUTPUT, output),
            (ANSWER, answer),
            (&message, ""),
        ] {
            files.given.insert(name.to_owned(), text.as_bytes().into());
        }

        let finished = self.program.run(&args, stdin, &files)?;
        let said = quoted(&format!("{}{}", finished.run.stdout, finished.run.stderr));
        match (self.protocol, deliberate_status(&finished)) {
            (CheckerProtocol::Testlib | CheckerProtocol::Hustoj, Some(0))
            | (CheckerProtocol::Icpc, Some(42)) => Ok(None),
            (CheckerProtocol::Testlib, Some(1 | 2))
            | (CheckerProtocol::Hustoj, Some(_))
            | (CheckerProtocol::Icpc, Some(43)) => Ok(Some(said)),
            (_, Some(status)) => Err(self.program.fault(text!(
                "the checker ends with status {status}, which means neither right nor wrong{said}",
                "检查程序的退出码为 {status}，既不表示正确，也不表示错误{said}",
            ))),
            (_, None) => {
                let Text { en, zh } = finished
                    .trouble()
                    .unwrap_or(text!("it crashes", "程序崩溃").to_strings());
                Err(self
                    .program
                    .fault(text!("the checker fails: {en}", "检查程序运行失败：{zh}")))
            }
        }
    }
}

/// The status that a checker chose to exit with. Python and Java also exit with 1 after an
/// exception, which must not pass for "wrong answer".
fn deliberate_status(Finished { run, language, .. }: &Finished) -> Option<i32> {
    let has_thrown = match language {
        Language::Python => run.stderr.contains("Traceback (most recent call last)"),
        Language::Java => run.stderr.contains("Exception in thread"),
        Language::Rust => run.stderr.contains("panicked at"),
        Language::C | Language::Cpp => false,
    };
    let status = run.ending.status().ok()?.code()?;
    // Windows reports a crash as a negative status that starts with C0.
    (!has_thrown && status.cast_unsigned() >> 24 != 0xC0).then_some(status)
}

impl Checker for ProgramChecker {
    fn check(&self, input: &str, answer: &str, output: &str) -> Result<Likeness, Failure> {
        // The checker has accepted the answer itself, when the problem was verified.
        if output == answer {
            return Ok(Likeness::Same);
        }
        let likeness = compare(answer, output);
        match self.objection(input, answer, output) {
            Ok(None) => Ok(Likeness::Same),
            Ok(Some(_)) => Ok(likeness.min(Likeness::Presentation)),
            // Many checkers fail on a prompt, but this output is known to hold the answer.
            Err(_) if likeness == Likeness::Presentation => Ok(likeness),
            Err(why) => Err(why),
        }
    }

    fn reason(&self, input: &str, answer: &str, output: &str) -> Option<Text<String>> {
        let said = self.objection(input, answer, output).ok().flatten();
        let said = said.unwrap_or_default();
        let reason = text!(
            "Other outputs than the expected one may be right too, but this problem's checker rejects yours.{said}",
            "本题的正确输出可能不止上面这一种，但你的输出没有通过检查程序的检查。{said}",
        );
        Some(reason.to_strings())
    }
}

impl Checker for SecretChecker {
    fn check(&self, _input: &str, answer: &str, output: &str) -> Result<Likeness, Failure> {
        match compare(answer, output) {
            Likeness::Different => Err(Failure::from(text!(
                "an output differs from the given answer. This problem has several right answers, and only your instructor can check which are right",
                "有一个用例的输出与给出的答案不同。本题的正确答案不止一个，是否正确只有教师才能检查",
            ))),
            likeness => Ok(likeness),
        }
    }
}

impl Checker for Comparison {
    fn check(&self, _input: &str, answer: &str, output: &str) -> Result<Likeness, Failure> {
        let mut pairs = answer
            .split_whitespace()
            .zip_longest(output.split_whitespace());
        let is_same = pairs.all(|pair| match pair {
            EitherOrBoth::Both(expected, actual) => is_same_item(self, expected, actual),
            _ => false,
        });
        Ok(if is_same {
            Likeness::Same
        } else {
            compare(answer, output)
        })
    }
}

fn is_same_item(rules: &Comparison, expected: &str, actual: &str) -> bool {
    let is_close = match (expected.parse::<f64>(), actual.parse::<f64>()) {
        (Ok(expected), Ok(actual)) => {
            let relative = rules.relative_tolerance.map(|share| share * expected.abs());
            let mut tolerances = rules.absolute_tolerance.into_iter().chain(relative);
            expected.is_finite() && tolerances.any(|most| (expected - actual).abs() <= most)
        }
        _ => false,
    };
    expected == actual || is_close || rules.ignores_case && expected.eq_ignore_ascii_case(actual)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_equal_only_within_a_tolerance_that_was_set() {
        let exact = Comparison::default();
        let loose = Comparison {
            ignores_case: true,
            absolute_tolerance: Some(0.01),
            ..exact
        };
        let is_right = |rules: Comparison, output| {
            rules.check("", "Yes 1.5\n", output).unwrap() == Likeness::Same
        };
        assert!(
            is_right(exact, "Yes\n1.5")
                && !is_right(exact, "Yes 1.50")
                && !is_right(exact, "YES 1.5")
        );
        assert!(is_right(loose, "YES 1.509") && !is_right(loose, "Yes 1.52"));
        assert!(
            !is_right(loose, "Yes nan") && !is_right(loose, "Yes") && !is_right(loose, "Yes 1.5 2")
        );
    }
}
