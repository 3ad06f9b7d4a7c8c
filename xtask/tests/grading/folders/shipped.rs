//! The problems that come with cardlab: the examples, and the one that `init` writes.

use std::fs;
use std::path::Path;

use lab_judge::Language;

use crate::support::{TestDir, lacks};

#[test]
fn each_example_passes_its_solution_and_names_each_of_its_mistakes() {
    if lacks(Language::C) || lacks(Language::Python) {
        return;
    }
    let course = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("examples/course");
    let (test_dir, mut expected) = (TestDir::with(&[]), Vec::new());
    for topic in ["huffman", "maze", "expression", "campus"] {
        let folder = course.join("problems").join(topic);
        let mistakes = fs::read_dir(folder.join("mistakes")).unwrap();
        let mut programs = Vec::from_iter(mistakes.map(|entry| entry.unwrap().path()));
        assert!(programs.len() >= 3 && folder.join("README.zh-CN.md").exists());
        programs.push(folder.join("solution.c"));
        for program in programs {
            let student = 100 + expected.len();
            test_dir.write(
                &format!("in/{student}/{topic}.c"),
                &fs::read_to_string(&program).unwrap(),
            );
            expected.push((topic, program.file_stem().unwrap().display().to_string()));
        }
    }
    test_dir.grade(&["--course", &course.join("course.toml").to_string_lossy()]);

    let gradebook = test_dir.gradebook();
    for (index, (topic, name)) in expected.iter().enumerate() {
        let results = gradebook["students"][index]["topics"].as_array().unwrap();
        let result = results.iter().find(|it| it["topic"] == *topic).unwrap();
        assert_eq!(result["mistake"].as_str().unwrap_or("solution"), name);
        assert_eq!(result["score"] == 100.0, name == "solution");
    }
}

#[test]
fn the_problem_that_init_writes_works_in_either_language() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[]);
    for (lang, title) in [("en", "The first peak"), ("zh", "第一座山峰")] {
        test_dir.expect("", &format!("init --problem {lang} --lang {lang}"), 0, &[]);
        let said = test_dir.expect("", &format!("check {lang}"), 0, &[title, "accepts-equal"]);
        assert!(
            !said.contains("README.md") && !said.contains("problem.toml"),
            "{said}"
        );
    }
}
