//! Loading a tiny exercise, whole and with faults.

use lab_course::{Case, Exercise, Files};
use lab_kit::Lang;

const MANIFEST: &str = r#"
title = { en = "Echo", zh = "回声" }
teaches = { en = "nothing", zh = "无" }
references = []
stages.basic = { points = 100, bounds = { size = 1 } }
inputs.cases.example = { en = "One item", zh = "只有一项" }
"#;
const SNAPSHOT: &str = "---\nsource: somewhere\n---\n1\n---\n2\n";

/// The cases of the exercise after `changes` have replaced or added files.
fn cases(changes: &[(&str, &[u8])]) -> Result<Vec<Case>, String> {
    let commands = [
        "help.zh",
        "play-help.zh",
        "sample",
        "trace.zh",
        "trace-json",
    ];
    let commands = commands.map(|name| format!("echo/tests/snapshots/commands/{name}.snap"));
    let mut whole: Vec<(&str, &[u8])> = vec![
        ("echo/course/topic.toml", MANIFEST.as_bytes()),
        ("echo/tests/cases/example.in", b"1\n"),
        ("echo/tests/snapshots/example.snap", SNAPSHOT.as_bytes()),
    ];
    whole.extend(commands.iter().map(|path| (&**path, SNAPSHOT.as_bytes())));
    Exercise::load("echo", Files::under("echo", &[&whole, changes].concat()))
        .and_then(|exercise| exercise.cases(Lang::Zh))
        .map_err(|failure| failure.message(Lang::En).to_owned())
}

#[test]
fn a_case_has_its_purpose_input_and_snapshot_body() {
    let case = &cases(&[]).unwrap()[0];
    assert_eq!(case.purpose, "只有一项");
    assert_eq!(case.input, b"1\n");
    assert_eq!(case.expected, "1\n---\n2\n");
}

#[test]
fn files_saved_on_windows_read_the_same() {
    let notepad = |text: &str| format!("\u{FEFF}{}", text.trim_end().replace('\n', "\r\n"));
    let (manifest, snapshot) = (notepad(MANIFEST), notepad(SNAPSHOT));
    let cases = cases(&[
        ("echo/course/topic.toml", manifest.as_bytes()),
        ("echo/tests/snapshots/example.snap", snapshot.as_bytes()),
        ("echo/tests/cases/example.in", b"\xFF\xFE1\0\r\0\n\x002\0"),
    ]);
    let case = &cases.unwrap()[0];
    assert_eq!(case.input, b"1\n2\n");
    assert_eq!(case.expected, "1\n---\n2\n");
}

#[test]
fn a_fault_names_its_file_and_cause() {
    let untranslated = MANIFEST.replace(r#", zh = "回声""#, "");
    let faults: [(&str, &[u8], &str); 4] = [
        (
            "echo/course/topic.toml",
            untranslated.as_bytes(),
            "missing field `zh`",
        ),
        (
            "echo/course/topic.toml",
            b"\xFF\xFF",
            "topic.toml: save this file as UTF-8",
        ),
        (
            "echo/tests/cases/two.in",
            b"2\n",
            "two.snap: the snapshot is missing",
        ),
        (
            "echo/tests/snapshots/example.snap",
            b"1\n",
            "example.snap: a snapshot starts with",
        ),
    ];
    for (path, bytes, expected) in faults {
        let message = cases(&[(path, bytes)]).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}
