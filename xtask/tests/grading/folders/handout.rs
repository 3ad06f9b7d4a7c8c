//! What `start` gives students of an instructor's problem.

use std::fs;

use lab_judge::Language;
use walkdir::WalkDir;

use super::{READS, course, printing};
use crate::support::{TestDir, lacks};

const START: &str = "start lab --language c --course course.toml";

/// The names and the contents of all the files in the student's folder.
fn everything(test_dir: &TestDir) -> String {
    let entries = WalkDir::new(test_dir.path().join("lab"))
        .into_iter()
        .flatten();
    let with_text = |entry: walkdir::DirEntry| {
        let text = fs::read_to_string(entry.path()).unwrap_or_default();
        format!("{}\n{text}\n", entry.file_name().display())
    };
    entries.map(with_text).collect()
}

#[test]
fn students_get_the_public_cases_and_no_answers() {
    if lacks(Language::C) {
        return;
    }
    let with_secret = |program: &str| format!("/* SECRET */\n{program}");
    let settings = format!(
        "# SECRET\n{READS}\npublic = [\"2\"]\n[stages.basic]\npoints = 100\nif_wrong = \"SECRET\""
    );
    let test_dir = course(&[
        ("README.md", "# Sum\n\n```\n5 6\n```\n"),
        ("problem.toml", &settings),
        ("solution.c", &with_secret(&printing("a + b"))),
        (
            "generator.c",
            &with_secret("#include <stdio.h>\nint main(void) { puts(\"44 -45\"); }"),
        ),
        ("mistakes/minus.c", &with_secret(&printing("a - b"))),
        ("notes.md", "SECRET"),
        ("cases/1.files/data.txt", "SECRET"),
        ("cases/2.in", "1 2"),
        ("cases/sample.in", "3 4"),
        ("cases/shown.in", "5 6"),
    ]);
    test_dir.expect("", START, 0, &["public cases handed out: 3"]);
    let all = everything(&test_dir);
    for secret in ["SECRET", "31 -7", "44 -45", "a + b", "minus", "solution.c"] {
        assert!(!all.contains(secret), "{secret}");
    }
    assert_eq!(test_dir.read("lab/problems/sum/cases/shown.out"), "11\n");

    fs::remove_dir_all(test_dir.path().join("problems")).unwrap();
    test_dir.expect("lab", "check", 1, &["write your program where"]);
    test_dir.write("lab/sum/main.c", &printing("a * b"));
    test_dir.expect("lab", "check", 1, &["wrong answer: 3"]);
    test_dir.write("lab/sum/main.c", &printing("b + a"));
    test_dir.expect(
        "lab/sum",
        "check",
        0,
        &["passed: 3", "only the public cases"],
    );
}

#[test]
fn with_no_public_case_a_program_is_only_compiled() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = course(&[]);
    test_dir.expect("", START, 0, &["has no public case"]);
    assert!(!everything(&test_dir).contains("31 -7"));
    test_dir.write("lab/sum/main.c", &printing("a + c"));
    test_dir.expect("lab", "check", 1, &["does not compile"]);
    test_dir.write("lab/sum/main.c", &printing("a + b"));
    test_dir.expect("lab", "check", 1, &["the program compiles, but"]);
    test_dir.expect("", "start .", 2, &["holds the course's solutions"]);
}

#[test]
fn a_checker_is_handed_out_unless_it_is_secret_and_is_never_graded() {
    if lacks(Language::C) {
        return;
    }
    let checker = ("checker.c", "int main(void) { return 0; }");
    let test_dir = course(&[checker, ("cases/sample.in", "3 4")]);
    test_dir.expect("", START, 0, &["Students can read its checker"]);
    test_dir.write("lab/sum/main.c", &printing("a"));
    test_dir.expect("lab", "check", 0, &[]);
    fs::create_dir(test_dir.path().join("in")).unwrap();
    fs::rename(
        test_dir.path().join("lab"),
        test_dir.path().join("in/1-Ann"),
    )
    .unwrap();
    test_dir.grade(&[]);
    assert_eq!(test_dir.gradebook()["students"][0]["score"], 100.0);
    assert_eq!(test_dir.gradebook()["unmatched"].to_string(), "[]");

    test_dir.write("problems/sum/problem.toml", "public_checker = false");
    test_dir.expect("", START, 0, &[]);
    assert!(!everything(&test_dir).contains("checker.c"));
    test_dir.write("lab/sum/main.c", &printing("a"));
    test_dir.expect("lab", "check", 1, &["not graded", "only your instructor"]);
}
