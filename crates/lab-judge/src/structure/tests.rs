//! Runs the programs in `tests/structures`, and compares what is drawn with the files beside them.
//!
//! `.ci/release/mingw` runs these tests again with MinGW, under Wine.

use std::env;

use itertools::Itertools;
use lab_course::{DataFiles, FindingKind};
use lab_kit::Lang;
use lab_kit::testing::is_skipped;
use lab_kit::view_model::draw_as_text;

use super::Steps;
use super::layout::Purpose;
use super::recording::{Recorder, Recording};
use super::still::Still;
use crate::{BuildSettings, Builder, Language, Remark, Source};

/// Each section of `expected` starts with `## CHOICE SUBJECT`. The choice is the program's input.
fn check(language: Language, name: &str, text: &str, expected: &str) {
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
    let program = builder.checked(&source, &built).unwrap().program.as_ref();
    let recorder = Recorder::new(program.unwrap(), &source, None).unwrap();

    let section = |heading: &str| {
        let (choice, subject) = heading.strip_prefix("## ")?.split_once(' ')?;
        let recording = recorder.record(choice, &DataFiles::default()).unwrap();
        Some(format!(
            "{heading}\n{}\n",
            draw(subject, &recording, &recorder)
        ))
    };
    let actual = expected.lines().filter_map(section).join("\n");
    assert!(actual == expected.replace('\r', ""), "drawn:\n{actual}");
}

fn draw(subject: &str, recording: &Recording, recorder: &Recorder) -> String {
    let kind = match subject {
        "steps" => {
            let steps = Steps::of(recording, recorder, Lang::En).all;
            let mut frames = steps
                .iter()
                .map(|it| format!("{}\n{}", it.caption, it.picture()));
            return frames.join("\n");
        }
        "printed" => {
            let (moment, _) = recording.history.printing(0).unwrap();
            let layout = recording.lay_out(moment, Purpose::Other, Lang::En);
            let structures = serde_json::to_string(&recording.structures()).unwrap();
            return format!("{structures}\n{}", draw_as_text(&layout.views));
        }
        "leak" => FindingKind::Leak,
        "endless-loop" => FindingKind::EndlessLoop,
        _ => FindingKind::UseAfterFree,
    };
    let words = |remark| match remark {
        Remark::Picture(picture) => picture.text,
        Remark::Fact(words) => words,
        other => panic!("{other:?}"),
    };
    let still = Still::of_finding(recording, kind).unwrap();
    let remarks = still.remarks(recorder, Lang::En);
    remarks.into_iter().map(words).join("\n")
}

#[test]
#[cfg_attr(
    not(all(target_os = "linux", target_arch = "x86_64")),
    ignore = "needs a recent gcc"
)]
fn structures_in_c_are_drawn_with_their_faults() {
    let text = include_str!("../../tests/structures/shapes.c");
    let expected = include_str!("../../tests/structures/shapes.c.txt");
    check(Language::C, "shapes.c", text, expected);
}

#[test]
#[cfg_attr(
    not(all(target_os = "linux", target_arch = "x86_64")),
    ignore = "needs a recent gcc"
)]
fn classes_templates_and_smart_pointers_are_drawn() {
    let text = include_str!("../../tests/structures/shapes.cpp");
    let expected = include_str!("../../tests/structures/shapes.cpp.txt");
    check(Language::Cpp, "shapes.cpp", text, expected);
}
