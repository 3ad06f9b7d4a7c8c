//! An instructor's own problems, from a problem bank's zip to each export and the report.

use std::fs::{self, File};
use std::io::Write;

use lab_judge::Language;
use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::gradescope::program;
use crate::support::{CARDLAB, TestDir, lacks};
use crate::{contents, export, stderr};

const TWICE: &str = r#"#include <stdio.h>
int main(void) { int hidden_name; scanf("%d", &hidden_name); printf("%d\n", 2 * hidden_name); }"#;

/// Accepts any output that is not less than the answer, so the order of its arguments matters.
const AT_LEAST: &str = r#"#include <stdio.h>
int main(int argc, char **argv) {
    int output = -1, answer = 0;
    fscanf(fopen(argv[2], "r"), "%d", &output);
    fscanf(fopen(argv[3], "r"), "%d", &answer);
    return argc != 4 || output < answer;
}"#;

const COPIES: &str = r#"#include <stdio.h>
int main(void) { fputc(fgetc(fopen("from.txt", "r")), fopen("to.txt", "w")); }"#;

const COURSE: &str = "format = 1\nseed = 5\n[topics]\ntwice = 1\nenough = 1\nduplicate = 1\n";

/// Three files; a checker and no solution; data files; and a case added to a built-in topic.
fn course() -> TestDir {
    TestDir::with(&[
        ("course.toml", COURSE),
        ("problems/twice/README.md", "# Twice\n\n```\n4\n```\n"),
        ("problems/twice/solution.c", TWICE),
        ("problems/twice/cases/1.in", "4\n"),
        ("problems/twice/cases/2.in", "70707\n"),
        ("problems/enough/README.md", "# Enough\n\nPrint more.\n"),
        ("problems/enough/checker.c", AT_LEAST),
        ("problems/enough/cases/sample.in", "3\n"),
        ("problems/enough/cases/sample.out", "3\n"),
        ("problems/duplicate/README.md", "# Duplicate\n\nCopy it.\n"),
        ("problems/duplicate/solution.c", COPIES),
        ("problems/duplicate/cases/sample.in", ""),
        ("problems/duplicate/cases/sample.files/from.txt", "x"),
        ("problems/duplicate/cases/sample.writes/to.txt", "x"),
        ("problems/josephus-ring/cases/mine.in", "2 1\n60606 1\n"),
        ("work/twice.c", TWICE),
        ("work/enough.c", TWICE),
        ("work/duplicate.c", COPIES),
    ])
}

fn cardlab(test_dir: &TestDir, args: &str) -> assert_cmd::assert::Assert {
    let mut command = test_dir.command(CARDLAB);
    command
        .args(args.split(' '))
        .args(["--lang", "en"])
        .assert()
}

#[test]
fn an_export_is_read_back_as_it_is_with_its_checker() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = course();
    for judge in ["icpc", "fps"] {
        let run = export(&test_dir, &format!("{judge} --out out")).code(2);
        assert!(stderr(&run).contains("duplicate: its cases use the data file from.txt"));
        export(&test_dir, &format!("{judge} enough --out out")).success();
    }
    test_dir.write("less.c", &TWICE.replace("2 *", "0 *"));
    for problem in ["out/enough.zip", "out/problems.xml"] {
        cardlab(&test_dir, &format!("check work/enough.c --topic {problem}")).success();
        cardlab(&test_dir, &format!("check less.c --topic {problem}")).code(1);
    }
}

#[test]
fn the_autograder_carries_folders_and_added_cases() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = course();
    let strings = "run_autograder checker_protocol crates/josephus-ring/course/solution.c";
    fs::write(test_dir.path().join("linux"), program(strings)).unwrap();
    let args = "gradescope twice enough duplicate josephus-ring --binary linux --out out";
    export(&test_dir, args).success();

    let judge = TestDir::with(&[]);
    let zip = File::open(test_dir.path().join("out/autograder.zip")).unwrap();
    let mut zip = ZipArchive::new(zip).unwrap();
    zip.extract(judge.path().join("bin")).unwrap();
    let given = contents(&test_dir.path().join("problems"));
    assert!(contents(&judge.path().join("bin/problems")) == given);
    for (name, code) in [("twice", TWICE), ("enough", TWICE), ("duplicate", COPIES)] {
        judge.write(&format!("submission/{name}.c"), code);
    }
    let run = cardlab(&judge, "autograde submission --course bin/course.toml").success();
    let results: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!(results["score"], 75.0, "{results}");
}

#[test]
fn only_the_instructors_report_shows_the_solution() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = course();
    cardlab(&test_dir, "report --format md --out ours").success();
    let ours = test_dir.read("ours/report.md");
    for part in ["hidden_name", "Print more.", "to.txt", "no test was run"] {
        assert!(ours.contains(part), "{part}");
    }

    // It passes the public case alone, and the instructor's folders are at hand.
    let eight = "#include <stdio.h>\nint main(void) { puts(\"8\"); }";
    test_dir.write("work/twice.c", eight);
    cardlab(
        &test_dir,
        "report twice --from work --format md --out theirs",
    )
    .success();
    let theirs = test_dir.read("theirs/report.md");
    assert!(theirs.contains("puts(") && !theirs.contains("hidden_name"));
    assert!(!theirs.contains("70707"));

    // Neither one wrong output nor reading a data file shows that a program ignores its input.
    test_dir.write("work/twice.c", &TWICE.replace("2 *", "3 *"));
    test_dir.write("work/duplicate.c", &COPIES.replace("fputc(", "fputc(1 + "));
    cardlab(
        &test_dir,
        "report twice duplicate --from work --format md --out theirs",
    )
    .code(1);
    assert!(
        !test_dir
            .read("theirs/report.md")
            .contains("ignores its input")
    );
}

#[test]
fn a_bank_is_used_in_its_zip_and_one_bad_problem_spoils_no_other() {
    let test_dir = TestDir::with(&[("problems/.keep", "")]);
    let mut zip = ZipWriter::new(File::create(test_dir.path().join("problems/oj.zip")).unwrap());
    for (name, text) in [
        ("Export/1/problem.yaml", "title: 求和\r\n"),
        ("Export/1/testdata/1.in", "1 2\r\n"),
        ("Export/1/testdata/1.out", "3\r\n"),
        ("Export/2/testdata/config.yaml", "type: interactive"),
        ("Export/1001/sample.in", "1"),
        ("Export/1001/sample.out", "1"),
        ("__MACOSX/Export/3/._1.in", ""),
    ] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();

    let refusal = "oj.zip/Export/2: testdata/config.yaml: this is an interactive problem";
    assert!(stderr(&cardlab(&test_dir, "init").success()).contains(refusal));
    let course: toml::Table = test_dir.read("course.toml").parse().unwrap();
    let topics = course["topics"].as_table().unwrap().keys();
    assert!(
        topics
            .filter(|it| it.starts_with("oj"))
            .eq(["oj-1", "oj-1001"])
    );

    let run = cardlab(&test_dir, "check problems/oj.zip").code(2);
    assert!(stderr(&run).contains(refusal));
    assert!(
        String::from_utf8_lossy(&run.get_output().stdout).contains("oj-1 (求和) can be graded")
    );
    export(&test_dir, "fps 1001 求和 --out out").success();
}

#[test]
#[cfg(unix)]
fn a_packages_program_is_optimised_and_may_set_an_alarm() {
    if lacks(Language::C) {
        return;
    }
    let program = r#"#include <stdio.h>
#include <unistd.h>
int main(void) {
    alarm(100);
    printf("%d %d\n", __OPTIMIZE__, alarm(0) > 0 && alarm(0) == 0);
}"#;
    let test_dir = TestDir::with(&[
        ("package/data/secret/1.in", ""),
        ("package/data/secret/1.ans", "1 1\n"),
        ("main.c", program),
    ]);
    cardlab(&test_dir, "check main.c --topic package").success();
}
