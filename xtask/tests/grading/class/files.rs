//! The files that `grade` and `init` write: what they hold, and what they never destroy.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use calamine::{Data, Reader, Xlsx};
use itertools::Itertools;
use lab_judge::Language;

use super::{prompting, right};
use crate::mistakes::RING;
use crate::support::{CARDLAB, TestDir, lacks, solution};

#[test]
fn names_and_output_stay_text_and_a_page_is_about_one_student() {
    if lacks(Language::C) {
        return;
    }
    let shouting = r#"#include <stdio.h>
        int main(void) { getchar(); puts("</pre><script>alert()</script>\x1b"); }"#;
    let test_dir = TestDir::with(&[
        ("in/007.c", shouting),
        ("in/008.c", shouting),
        (
            "roster.csv",
            "id,name\n007,=1+1<img src=x>\n008,＠Other #1 100%\n",
        ),
        (
            "course.toml",
            "format = 1\ntitle = '<script>'\nseed = 987654321\n",
        ),
        ("grades/adjustments.csv", "007,total,5,<script>\n"),
    ]);
    test_dir.grade(&["--topic", RING, "--roster", "roster.csv"]);

    let page = test_dir.read("grades/feedback/007-=1+1_img src=x_.html");
    // The index has one script of its own.
    let index = test_dir.read("grades/index.html");
    for html in [&page, &index.replacen("<script>// Sorts", "", 1)] {
        assert!(!html.contains("<script") && !html.contains("<img") && !html.contains('\x1B'));
        assert!(html.contains("=1+1&lt;img src=x&gt;"));
    }
    assert!(page.contains("pre&gt;&lt;script&gt;"));
    for secret in ["008", "Other", "another", "987654321"] {
        assert!(!page.contains(secret), "{secret}");
    }
    assert!(
        test_dir
            .read("grades/index.html")
            .contains("%231%20100%25.html")
    );

    let csv = test_dir.read("grades/grades.csv");
    assert!(
        csv.starts_with('\u{FEFF}') && csv.contains("007,\"'=1+1") && csv.contains("\"'＠Other")
    );
    let mut workbook: Xlsx<_> =
        calamine::open_workbook(test_dir.path().join("grades/grades.xlsx")).unwrap();
    let marks = workbook.worksheet_range("Marks").unwrap();
    let text = |text: &str| Data::String(text.to_owned());
    assert_eq!(
        marks[1][..4],
        [
            text("007"),
            text("=1+1<img src=x>"),
            Data::Float(0.0),
            Data::Float(5.0)
        ]
    );
    assert!(workbook.worksheet_formula("Marks").unwrap().is_empty());
}

#[test]
fn only_what_has_changed_is_graded_again_and_jobs_change_no_mark() {
    if lacks(Language::C) {
        return;
    }
    let wrong = solution(RING, &[("count = leaving->password;", "")]);
    let test_dir = TestDir::with(&[
        ("in/ann.c", &right(RING, "a")),
        ("in/bo.c", &wrong),
        ("in/cy.c", &prompting("c")),
    ]);
    let graded_anew = |args: &[&str]| {
        let said = test_dir.grade(&[&["--topic", RING], args].concat());
        let count = said
            .split_once("graded in this run: ")
            .and_then(|(_, rest)| rest.chars().next());
        count.and_then(|digit| digit.to_digit(10))
    };
    assert_eq!(graded_anew(&["--jobs", "1"]), Some(3));
    let (json, csv) = (
        test_dir.read("grades/grades.json"),
        test_dir.read("grades/grades.csv"),
    );
    assert_eq!(graded_anew(&[]), Some(0));
    assert_eq!(test_dir.read("grades/grades.json"), json);
    assert_eq!(graded_anew(&["--jobs", "8", "--out", "again"]), Some(3));
    assert_eq!(test_dir.read("again/grades.csv"), csv);

    test_dir.write("in/bo.c", &right(RING, "b"));
    assert_eq!(graded_anew(&[]), Some(1));
    assert_eq!(test_dir.marks()[1], "bo 100.0: accepted 100.0");
    test_dir.write("course.toml", "format = 1\npresentation_credit = 0.5");
    assert_eq!(graded_anew(&[]), Some(3));
    assert_eq!(test_dir.marks()[2], "cy 50.0: presentation 50.0");
    assert_eq!(graded_anew(&["--seed", "8"]), Some(3));
}

#[test]
fn a_run_that_is_killed_leaves_the_old_gradebook_and_its_finished_work() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[("in/ann.c", &right(RING, "a"))]);
    test_dir.grade(&["--topic", RING]);
    let before = test_dir.read("grades/grades.json");

    let slow = "#include <time.h>\nint main(void) { while (clock() < 5 * CLOCKS_PER_SEC) {} }";
    test_dir.write("in/bo.c", &right(RING, "b"));
    test_dir.write("in/cy.c", slow);
    let mut grader = Command::new(CARDLAB)
        .args(["grade", "in", "--topic", RING, "--jobs", "1"])
        .args((!lab_judge::can_confine()).then_some("--unconfined"))
        .current_dir(test_dir.path())
        .envs([("TMPDIR", test_dir.path())])
        .env("CARDLAB_FINDINGS", "off")
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let has_reached_cy = || {
        test_dir
            .path()
            .join("grades/cardlab-cache/work/draft/sources/josephus-ring/cy")
            .exists()
    };
    while !has_reached_cy() && grader.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(10));
    }
    let rival = test_dir.grade_command(&["--topic", RING]).assert();
    grader.kill().unwrap();
    grader.wait().unwrap();
    assert!(
        String::from_utf8_lossy(&rival.code(2).get_output().stderr).contains("another `grade`")
    );
    assert_eq!(test_dir.read("grades/grades.json"), before);

    fs::remove_file(test_dir.path().join("in/cy.c")).unwrap();
    assert!(
        test_dir
            .grade(&["--topic", RING])
            .contains("graded in this run: 0.")
    );
    assert_eq!(test_dir.marks().len(), 2);
    assert!(
        !test_dir
            .path()
            .join("grades/sources/josephus-ring/cy")
            .exists()
    );
}

#[test]
fn what_the_instructor_changed_is_kept_and_what_is_outdated_goes() {
    let test_dir = TestDir::with(&[
        ("in/ann/report.docx", "hers"),
        ("in/bo/report.docx", "his"),
        ("grades/index.html", "someone's own page"),
    ]);
    test_dir.grade(&["--topic", RING]);
    assert_eq!(
        test_dir.read("grades/index.backup-1.html"),
        "someone's own page"
    );

    test_dir.write("grades/grades.csv", "typed in");
    test_dir.write("grades/reports/ann/report.docx", "with notes");
    fs::remove_dir_all(test_dir.path().join("in/bo")).unwrap();
    assert!(
        test_dir
            .grade(&["--topic", RING])
            .contains("grades.backup-1.csv")
    );
    assert_eq!(test_dir.read("grades/grades.backup-1.csv"), "typed in");
    assert_eq!(
        test_dir.read("grades/reports/ann/report.docx"),
        "with notes"
    );
    for gone in [
        "feedback/bo.html",
        "reports/bo",
        "index.backup-2.html",
        "grades.backup-1.xlsx",
    ] {
        assert!(
            !test_dir.path().join("grades").join(gone).exists(),
            "{gone}"
        );
    }
}

#[test]
fn correcting_the_case_of_a_name_leaves_no_old_page() {
    let test_dir = TestDir::with(&[("in/10001/report.docx", "")]);
    for name in ["ann lee", "Ann Lee"] {
        test_dir.write("roster.csv", &format!("id,name\n10001,{name}\nNaN,Bo\n"));
        let said = test_dir.grade(&["--topic", RING, "--roster", "roster.csv"]);
        assert!(!said.contains("by hand"), "{said}");
    }
    for (folder, names) in [
        ("feedback", "10001-Ann Lee.html, Bo.html"),
        ("reports", "10001-Ann Lee"),
    ] {
        let entries = fs::read_dir(test_dir.path().join("grades").join(folder)).unwrap();
        let found = entries.map(|it| it.unwrap().file_name().into_string().unwrap());
        assert_eq!(found.sorted().join(", "), names);
    }
    assert!(
        test_dir
            .read("grades/index.html")
            .contains("row 3: “NaN” is not")
    );
}

#[test]
fn a_slip_in_the_command_is_named_and_writes_nothing() {
    let test_dir = TestDir::with(&[("in/ann.c", ""), ("a.rar", "Rar!"), ("empty/.hidden", "")]);
    for (args, cause) in [
        (&["none.zip"][..], "none.zip does not exist"),
        (&["a.rar"], "neither a folder nor a zip"),
        (&["empty"], "empty contains no hand-ins"),
        (&["--roster", "none.csv"], "none.csv does not exist"),
        (&["--course", "a.rar"], "a.rar: line 1"),
        (&["--out", "in"], "a folder of their own"),
        (&["--out", "a.rar"], "a.rar is a file"),
    ] {
        let run = test_dir.grade_command(args).assert().code(2).stdout("");
        let said = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(said.contains(cause), "{said}");
    }
    assert!(!test_dir.path().join("grades").exists());
}

#[test]
fn init_writes_a_course_that_grade_reads_and_never_replaces_one() {
    let test_dir = TestDir::with(&[("in/ann/report.docx", "")]);
    test_dir
        .command(CARDLAB)
        .arg("init")
        .assert()
        .success()
        .stdout("course.toml\n");
    let written = test_dir.read("course.toml");
    test_dir.command(CARDLAB).arg("init").assert().code(2);
    assert_eq!(test_dir.read("course.toml"), written);
    assert!(
        xtask::TOPICS
            .iter()
            .all(|topic| written.contains(topic.name))
    );

    test_dir.grade(&["--topic", RING]);
    assert!(written.contains(&format!("\nseed = {}\n", test_dir.gradebook()["seed"])));
}

#[test]
fn a_header_from_one_level_up_is_only_ever_the_students_own() {
    if lacks(Language::C) {
        return;
    }
    let program = |header: &str| format!("#include \"{header}\"\n{}", right(RING, "own"));
    let classmates = "../draft/sources/josephus-ring/001/list.h";
    let test_dir = TestDir::with(&[
        ("in/001/list.h", "typedef int Item;"),
        ("in/001/josephus-ring/main.c", &program("../list.h")),
        ("in/002/josephus-ring.c", &program(classmates)),
    ]);
    test_dir.grade(&["--jobs", "1"]);
    assert_eq!(
        test_dir.marks(),
        ["001 100.0: accepted 100.0", "002 0.0: compile-error 0.0"]
    );
    let kept = test_dir.read("grades/sources/josephus-ring/001/list.h");
    assert_eq!(kept, "typedef int Item;");
}
