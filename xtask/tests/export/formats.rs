//! What the packages hold.

use std::collections::BTreeSet;
use std::fs::File;

use lab_course::CourseSettings;
use lab_export::Export;
use lab_kit::Lang;
use xtask::TOPICS;
use zip::ZipArchive;

use crate::support::{CARDLAB, TestDir, exam, solution};
use crate::{contents, export, in_workspace, lacks_python};

#[test]
fn a_package_has_the_cases_of_check_and_its_zip_has_the_same_files() {
    let test_dir = TestDir::with(&[]);
    export(&test_dir, "icpc go-fish --seed 1 --lang zh --out .").success();
    let package = contents(&test_dir.path().join("gofish"));

    let inputs = package.keys().filter_map(|name| name.strip_suffix(".in"));
    let case = |name| [".in", ".ans"].map(|ending| &*package[&format!("{name}{ending}")]);
    let questions = exam("go-fish").questions().iter();
    let expected = questions.map(|it| [it.input.as_bytes(), it.expected.as_bytes()]);
    assert!(inputs.map(case).collect::<BTreeSet<_>>() == expected.collect());

    let read = |name: &str| test_dir.read(&format!("gofish/{name}"));
    assert_eq!(read("data/sample/1.in"), *exam("go-fish").example().input);
    assert_eq!(
        read("submissions/accepted/solution.c"),
        solution("go-fish", &[])
    );
    assert!(read("problem_statement/problem.en.tex").contains("\\problemname{Go Fish}"));
    assert!(read("problem_statement/problem.zh.tex").contains("\\section*{\\zh{输入格式}}"));
    assert!(read("problem_statement/problem.html").contains("<h2>样例输入</h2>"));

    let zip = File::open(test_dir.path().join("gofish.zip")).unwrap();
    let unpacked = test_dir.path().join("unpacked");
    ZipArchive::new(zip).unwrap().extract(&unpacked).unwrap();
    assert!(contents(&unpacked) == package);
}

#[test]
#[cfg(unix)]
fn a_packaged_validator_runs_as_a_judge_starts_it() {
    if lacks_python() {
        return;
    }
    let test_dir = TestDir::with(&[]);
    export(&test_dir, "icpc go-fish --out .").success();
    let folder = test_dir.path().join("gofish/input_validators/validator");
    let script = |name| test_dir.command(&folder.join(name).to_string_lossy());
    script("build").current_dir(&folder).assert().success();

    let sample = test_dir.read("gofish/data/sample/1.in");
    script("run").write_stdin(sample).assert().code(42);
    let run = script("run").write_stdin("4 3\n").assert().code(43);
    run.stderr("line 1, item 2: expected a number from 1 to 2\n");
}

#[test]
fn a_chinese_problem_set_is_read_back_with_the_right_answers() {
    if lacks_python() {
        return;
    }
    let test_dir = TestDir::with(&[]);
    export(&test_dir, "fps --seed 2 --lang zh --out .").success();
    let mut python = test_dir.command("python3");
    python.arg(in_workspace(".ci/release/read_fps.py"));
    python
        .args([CARDLAB, "zh", "problems.xml"])
        .assert()
        .success();
}

#[test]
fn no_english_statement_speaks_of_the_repository_or_of_points() {
    for topic in TOPICS {
        let files = lab_export::fps::files(&Export {
            exams: std::slice::from_ref(exam(topic.name)),
            course: &CourseSettings::usual(Lang::En),
            lang: Lang::En,
        });
        let xml = String::from_utf8(files.unwrap().remove(0).bytes).unwrap();
        assert!(xml.contains("<th>Stage</th>"), "{}", topic.name);
        for word in ["cargo", "tests/", "简体中文", "Points"] {
            assert!(!xml.contains(word), "{}: {word}", topic.name);
        }
    }
}
