//! Runs the programs in `tests/faults`, whose comments say what must be found.
//!
//! `.ci/release/mingw` runs these tests again with MinGW, under Wine.

use std::env;

use lab_course::DataFiles;
use lab_kit::Lang;
use lab_kit::testing::is_skipped;

use super::CheckedProgram;
use super::observe::RunSettings;
use super::reading::Reading;
use crate::{BuildSettings, Builder, Language, Remark, Source, regex};

fn check_each_choice(language: Language, name: &str, text: &str, choices: &[u32]) {
    let cache = tempfile::tempdir().unwrap();
    let mut settings = BuildSettings::new(&[], cache.path().to_owned());
    // Wine starts slowly, and cannot run confined.
    settings.limits.time *= 15;
    settings.is_confined &= env::var_os("WINEPREFIX").is_none();
    let builder = Builder::new(settings);
    if is_skipped("a compiler for C and C++", builder.has_compiler(language)) {
        return;
    }
    let source = Source::of(language, &[(name, text)]);
    let built = builder.build(&source, "").unwrap();
    let checked = builder.build_checked(&source, &built).unwrap();
    let program = CheckedProgram::new(checked.program.unwrap()).unwrap();

    let mut wrong = Vec::new();
    for choice in choices {
        let (mut expected, mut also) = (None, None);
        for (number, line) in (1..).zip(text.lines()) {
            for found in regex!(r"([0-9]+): ([a-z-]+)").captures_iter(line) {
                match found.get(2).unwrap().as_str() {
                    _ if found[1] != choice.to_string() => {}
                    "also" => also = Some(format!("{number:>4}  ")),
                    kind => expected = Some((kind, Some(number))),
                }
            }
        }
        let settings = RunSettings {
            most_steps: 1 << 23,
            ..RunSettings::default()
        };
        let input = format!("{choice} rank\n");
        let observed = program
            .run(&input, &DataFiles::default(), settings)
            .unwrap();
        assert!(
            observed.run.stdout.starts_with("started"),
            "{choice}: {:?}",
            observed.run
        );
        let reading = Reading {
            source: &source,
            program: &program,
            observed: &observed,
        };
        let finding = reading.fault().or(reading.leak());
        let found = (finding.as_ref()).map(|it| (it.kind.code(), it.line.as_ref().map(|it| it.1)));
        let remarks = finding.as_ref().map(|it| it.remarks(Lang::En));
        let is_shown = |start: &String| match remarks.as_deref() {
            Some([_, Remark::Panes(panes)]) => panes.iter().any(|it| it.lines[0].start == *start),
            _ => false,
        };
        if found != expected || !also.as_ref().is_none_or(is_shown) {
            wrong.push(format!(
                "{choice}: expected {expected:?} and {also:?}, found {found:?}"
            ));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a recent gcc")]
fn each_fault_in_c_gets_its_kind_and_line() {
    let text = include_str!("../../tests/faults/faults.c");
    let mut choices = Vec::from_iter((1..=18).chain(50..=52));
    // On Windows this gets the line of the call, since the function has not started yet.
    choices.extend(env::var_os("WINEPREFIX").is_none().then_some(19));
    check_each_choice(Language::C, "faults.c", text, &choices);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a recent gcc")]
fn a_fault_in_the_cpp_library_gets_the_line_that_called_it() {
    let text = include_str!("../../tests/faults/faults.cpp");
    check_each_choice(Language::Cpp, "faults.cpp", text, &[1, 2, 3, 4, 50]);
}
