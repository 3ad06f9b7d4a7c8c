//! The autograder's zip, and the results that the `cardlab` in it prints.

use std::fs;

use lab_judge::Language;
use serde_json::{Value, json};

use crate::support::{CARDLAB, TestDir, lacks, solution};
use crate::{export, stderr};

const RING: &str = "format = 1\nseed = 7\n[topics]\njosephus-ring = 1\n";

fn autograde(course: &str, files: &[(&str, &str)]) -> Value {
    let test_dir = TestDir::with(&[("course.toml", course)]);
    for (name, text) in files {
        test_dir.write(&format!("submission/{name}"), text);
    }
    let args = "autograde submission --course course.toml --lang en".split(' ');
    let run = test_dir.command(CARDLAB).args(args).assert().success();
    serde_json::from_slice(&run.get_output().stdout).expect("it is JSON")
}

/// As much of a Linux program as `export` looks at, with these strings in it.
pub(crate) fn program(strings: &str) -> Vec<u8> {
    [
        b"\x7FELF\x02\x01",
        &[0; 12][..],
        b"\x3E\0",
        strings.as_bytes(),
    ]
    .concat()
}

const GRADES_GO_FISH: &str = "run_autograder crates/go-fish/course/solution.c";

#[test]
fn the_zip_has_executable_scripts_the_binary_and_the_seed_at_its_root() {
    let test_dir = TestDir::with(&[]);
    fs::write(test_dir.path().join("linux"), program(GRADES_GO_FISH)).unwrap();
    export(
        &test_dir,
        "gradescope go-fish --seed 7 --binary linux --out .",
    )
    .success();

    let file = fs::File::open(test_dir.path().join("autograder.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(file).unwrap();
    for name in ["setup.sh", "run_autograder", "cardlab"] {
        let mode = zip.by_name(name).unwrap().unix_mode().unwrap();
        assert_eq!(mode & 0o111, 0o111, "{name}");
    }
    zip.extract(test_dir.path().join("source")).unwrap();
    assert_eq!(test_dir.read("source/cardlab"), test_dir.read("linux"));
    let course: toml::Table = test_dir.read("source/course.toml").parse().unwrap();
    assert_eq!(course["seed"].as_integer(), Some(7));
    assert!(course["topics"].as_table().unwrap().keys().eq(["go-fish"]));
}

#[test]
fn a_binary_that_would_fail_after_the_upload_is_refused() {
    let test_dir = TestDir::with(&[]);
    for (bytes, cause) in [
        (b"MZ".to_vec(), "not a program for Linux"),
        (program("run_autograder"), "students' edition"),
        (
            program(&format!("{GRADES_GO_FISH} GLIBC_2.39")),
            "needs glibc 2.39",
        ),
    ] {
        fs::write(test_dir.path().join("given"), bytes).unwrap();
        let run = export(&test_dir, "gradescope go-fish --binary given --out out").code(2);
        assert!(stderr(&run).contains(cause), "{}", stderr(&run));
    }
    assert!(!test_dir.path().join("out").exists());
}

#[test]
fn a_wrong_program_is_told_its_mistake_and_the_simplest_input() {
    if lacks(Language::C) {
        return;
    }
    let wrong = solution("josephus-ring", &[("count = leaving->password;", "")]);
    let results = autograde(RING, &[("main.c", &wrong)]);
    let test = &results["tests"][0];
    assert_eq!(test["status"], "failed");
    assert_eq!(test["score"], results["score"]);
    let output = test["output"].as_str().unwrap();
    assert!(output.contains("You keep counting with the first m"));
    assert!(output.contains("The simplest failing input") && !output.contains('\x1B'));
}

#[test]
fn a_compiler_s_message_stays_text() {
    if lacks(Language::Cpp) {
        return;
    }
    let broken = "int main() { std::vector<int> people }";
    let results = autograde(RING, &[("main.cpp", broken)]);
    assert_eq!(results["score"], 0.0);
    assert_eq!(results["test_output_format"], "text");
    let output = results["tests"][0]["output"].as_str().unwrap();
    assert!(output.contains("std::vector<int> people"));
}

#[test]
fn the_score_is_the_weighted_mean_of_the_topics_that_count() {
    if lacks(Language::C) {
        return;
    }
    let right = solution("josephus-ring", &[]);
    let topics = "[topics]\njosephus-ring = 3\ngo-fish = 1\n";
    for (best, score, lacks_one) in [("", 75.0, true), ("best = 1\n", 100.0, false)] {
        let course = format!("format = 1\n{best}{topics}");
        let results = autograde(&course, &[("josephus-ring/main.c", &right)]);
        assert_eq!(results["score"], score, "{best}");
        let output = results["output"].as_str().unwrap();
        assert!(output.contains("Weights: josephus-ring 3, go-fish 1."));
        assert_eq!(output.contains("count as 0: 1."), lacks_one);
    }
}

#[test]
fn what_cannot_be_graded_hides_the_total() {
    let results = autograde(RING, &[("work.zip", "PK\x03\x04 and then nothing")]);
    let hidden = results["tests"].as_array().unwrap().last().unwrap();
    assert_eq!(hidden["visibility"], json!("hidden"));
    assert!(results["output"].as_str().unwrap().contains("no mark yet"));
}
