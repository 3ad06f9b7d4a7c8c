//! A problem that is no topic crate: to print any divisor of a number, other than 1.

use std::sync::Arc;

use lab_cards::Random;
use lab_course::{DataFiles, Exercise, Failure, Files};
use lab_judge::{Builder, Checker, Exam, Examiner, GivenCase, Graded, KnownMistake};
use lab_judge::{Language, Likeness, Outcome, Problem, Reading, Source, Verdict};
use lab_kit::course::{Behaviour, Scale};
use lab_kit::text;

use crate::support::{folder, lacks, settings};

const MANIFEST: &str = r#"
    title = { en = "A divisor", zh = "约数" }
    teaches = { en = "loops", zh = "循环" }
    references = []
    inputs = {}
    stages.basic = { points = 100, bounds = { size = 50 }, generated = [2, 9, 35, 50] }
"#;

/// The checker fails on this output, as a checker that is a program may.
const BREAKS_THE_CHECKER: usize = 999;

#[derive(Debug)]
struct Divisors;

fn number(text: &str) -> usize {
    text.trim().parse().unwrap_or(0)
}

impl Checker for Divisors {
    fn check(&self, input: &str, _answer: &str, output: &str) -> Result<Likeness, Failure> {
        match number(output) {
            BREAKS_THE_CHECKER => Err(text!("the checker crashed", "检查程序崩溃").into()),
            divisor @ 2.. if number(input).is_multiple_of(divisor) => Ok(Likeness::Same),
            _ => Ok(Likeness::Different),
        }
    }
}

impl Examiner for Divisors {
    fn clean(&self, input: &[u8]) -> Result<Reading, Failure> {
        Ok(Reading::Valid(lab_kit::decode(input)))
    }

    fn scale(&self, input: &str) -> Result<Scale, Failure> {
        Ok(Scale::of_size(number(input)))
    }

    fn given_cases(&self) -> Result<Vec<GivenCase>, Failure> {
        Ok(Vec::new())
    }

    fn extremes(&self, _bounds: Scale) -> Result<Vec<(String, String)>, Failure> {
        Ok(Vec::new())
    }

    fn generate(&self, _random: &mut Random, scale: Scale) -> Result<Option<String>, Failure> {
        Ok(Some(scale.size.max(2).to_string()))
    }

    fn find_smaller(
        &self,
        input: &str,
        is_wanted: &mut dyn FnMut(String) -> bool,
    ) -> Result<(), Failure> {
        (2..number(input)).any(|smaller| is_wanted(smaller.to_string()));
        Ok(())
    }

    fn answer(&self, input: &str) -> Result<String, Failure> {
        Ok(input.to_owned())
    }

    fn checker(&self, _: &DataFiles) -> Arc<dyn Checker> {
        Arc::new(Divisors)
    }

    fn mistakes(&self) -> &[KnownMistake] {
        &[]
    }

    fn behaviour(
        &self,
        _input: &str,
        _: &DataFiles,
        _: &[&KnownMistake],
    ) -> Result<Behaviour, Failure> {
        Ok(Behaviour::Varies)
    }
}

fn exercise(manifest: &str) -> Exercise {
    let files = Files::under("", &[("course/topic.toml", manifest.as_bytes())]);
    Exercise::load("divisor", files).expect("the manifest is valid")
}

/// Grades a program that reads `n`, starts `d` at 2, runs `body` and prints `d`.
fn grade(body: &str) -> Graded {
    let problem = Problem {
        exercise: exercise(MANIFEST),
        examiner: Arc::new(Divisors),
        showcase: None,
    };
    let text = format!(
        r#"#include <stdio.h>
        int main(void) {{ int n, d = 2; scanf("%d", &n); {body} printf("%d\n", d); }}"#
    );
    let source = Source::load(folder(&[("a.c", text)]).path()).expect("it is one program");
    let exam = Exam::new(problem, 1, 0.8).expect("its steps succeed");
    exam.grade(&Builder::new(settings()), &source)
}

#[test]
fn its_own_checker_decides_what_is_right_and_what_is_shrunk() {
    if lacks(Language::C) {
        return;
    }
    assert_eq!(grade("while (n % d) d++;").score(), Some(100.0));
    let Outcome::Marked(marks) = grade("").outcome else {
        panic!("it compiles");
    };
    assert_eq!(marks.score(), 50.0);
    assert_eq!(&*marks.counterexample.unwrap().question.input, "3");
}

#[test]
fn a_step_that_fails_gives_no_mark() {
    if lacks(Language::C) {
        return;
    }
    let graded = grade(&format!("d = {BREAKS_THE_CHECKER};"));
    assert_eq!(
        (graded.verdict(), graded.score()),
        (Verdict::JudgeError, None)
    );
}

#[test]
fn any_change_to_its_files_changes_its_hash() {
    let hash = |manifest: &str| exercise(manifest).content_hash();
    assert_eq!(hash(MANIFEST), hash(MANIFEST));
    assert_ne!(hash(MANIFEST), hash(&MANIFEST.replace("35", "36")));
}
