//! Running our own copy of a Rust starter's tests, to find the hole that is at fault.

use lab_course::{DataFiles, Exercise, Failure};
use lab_kit::suite::Kind;
use lab_kit::{Lang, text};

use crate::{Builder, Built, Ending, Limits, Pane, Remark, Source, Unbuilt};

/// Where a crate has its tests, from `src/`: today, and in the layout of the first release.
const PLACES: [&str; 2] = ["extras/hole_tests.rs", "hole_tests.rs"];

/// A hole whose tests do not pass.
#[derive(Debug, Clone)]
pub struct FailedHole {
    /// Counted from 1.
    pub number: usize,
    /// What the first failing test printed. `None` if it had to be stopped.
    said: Option<String>,
}

impl Builder {
    /// The first hole of `source` whose tests fail. `None` also if the tests do not compile, as
    /// when a student has changed a signature. That is allowed, since only the cases give marks.
    pub fn first_failed_hole(
        &self,
        source: &Source,
        exercise: &Exercise,
    ) -> Result<Option<FailedHole>, Failure> {
        if !exercise.has_holes_in(source.language()) {
            return Ok(None);
        }
        let [today, earlier] = PLACES;
        let own = source.texts().find(|(name, _)| name.ends_with(earlier));
        let tests = exercise.hole_tests(own.map_or("", |(_, text)| text))?;
        // rustc reads only the one that the student's crate declares.
        let source = source.with_module(today, tests.clone());
        let Some(source) = source.and_then(|it| it.with_module(earlier, tests)) else {
            return Ok(None);
        };
        let cases = exercise.cases(Lang::En)?.into_iter();
        let mut examples =
            cases.filter(|it| it.check.kind == Kind::Case && it.check.name == "example");
        let example = examples
            .next()
            .map(|it| lab_kit::decode(&it.input))
            .unwrap_or_default();
        let tests = match self.build_tests(&source, &example) {
            Ok(tests) => tests,
            Err(Unbuilt::Rejected(_) | Unbuilt::Fault(_)) => return Ok(None),
        };
        for number in 1..=exercise.holes()?.len() {
            if let Some(failed) = run(&tests, number)? {
                return Ok(Some(failed));
            }
        }
        Ok(None)
    }
}

fn run(tests: &Built, number: usize) -> Result<Option<FailedHole>, Failure> {
    let limits = Limits {
        time: tests.time_limit / 2,
        memory: tests.memory_limit,
        output: 1 << 20,
    };
    let args = [
        format!("hole_tests::hole_{number}_"),
        "--test-threads=1".to_owned(),
    ];
    let run = tests.run(&args, "", &DataFiles::default(), limits)?;
    if run.ending.is_success() {
        return Ok(None);
    }
    // Each failure's output comes after a line `---- its::name stdout ----`.
    let first = run
        .stdout
        .split("\n---- ")
        .nth(1)
        .and_then(|rest| rest.split("\nfailures:").next());
    let lines = first.unwrap_or(&run.stderr).lines();
    let is_news = |line: &&str| {
        !line.is_empty() && !line.ends_with(" ----") && !line.starts_with("note: run with")
    };
    let said = lines.filter(is_news).collect::<Vec<_>>().join("\n");
    let said = matches!(run.ending, Ending::Exited(_)).then_some(said);
    Ok(Some(FailedHole { number, said }))
}

impl FailedHole {
    /// What went wrong.
    pub fn remarks(&self, lang: Lang) -> Vec<Remark> {
        let Some(said) = &self.said else {
            let fact = text!(
                "A test never ended. Look for a loop that never advances.",
                "有一个测试始终没有结束。请检查循环中是否忘了后移。",
            );
            return vec![Remark::Fact(fact.render(lang))];
        };
        let legend = text!(
            "`left` is what your code gave, and `right` what it should give.",
            "left 是你的代码得到的结果，right 是正确的结果。",
        );
        let legend = said
            .contains(" left: ")
            .then(|| Remark::Fact(legend.render(lang)));
        [Remark::Panes(vec![Pane::new("", said, None)])]
            .into_iter()
            .chain(legend)
            .collect()
    }
}
