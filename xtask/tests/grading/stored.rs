//! What users stored with an earlier release opens whole. The files are in `tests/stored`.

use std::fs;
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::disk::with_slashes;
use lab_course::{CourseSettings, Exercise, Lab, TextFile};
use lab_judge::{Language, Source};
use lab_kit::Lang;
use serde_json::Value;
use walkdir::WalkDir;

use crate::mistakes::RING;
use crate::support::{CARDLAB, TestDir, lacks};

fn stored() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/0.1.0")
}

fn copy_of_stored() -> TestDir {
    let test_dir = TestDir::with(&[]);
    for entry in WalkDir::new(stored()).into_iter().flatten() {
        if let Ok(text) = fs::read_to_string(entry.path()) {
            let name = entry.path().strip_prefix(stored()).expect("it is within");
            test_dir.write(&with_slashes(name), &text);
        }
    }
    test_dir
}

fn exercises() -> Vec<Exercise> {
    let all = xtask::TOPICS.iter().map(|topic| topic.exercise());
    all.try_collect().expect("the topics load")
}

fn listed(pairs: &[(String, impl std::fmt::Display)]) -> String {
    pairs
        .iter()
        .map(|(key, value)| format!("{key}={value}"))
        .join(" ")
}

/// The settings that `start` copies from `course.toml` into `lab.toml`.
fn assert_shared_settings(course: &CourseSettings) {
    assert_eq!(course.title, "数据结构课程设计");
    assert_eq!(listed(&course.topics), "josephus-ring=1");
    assert_eq!((course.best, course.presentation_credit), (Some(1), 0.5));
    assert_eq!(course.name_pattern.as_deref(), Some("*-{id}-{name}"));

    let limits = course.limits;
    assert_eq!(
        [limits.time, limits.compile_time].map(|it| it.as_secs()),
        [3, 20]
    );
    assert_eq!([limits.memory, limits.unpacked], [128 << 20, 50 << 20]);

    let (report, layout) = (&course.report, &course.report.layout);
    assert_eq!(report.cover_title.as_deref(), Some("数据结构课程设计报告"));
    let cover =
        "school=示例大学 department= class= name={name} id={id} supervisor= date={date} 专业=";
    assert!(listed(&report.cover).starts_with(cover));
    assert_eq!(report.parts.len(), 11);
    assert_eq!(listed(&report.headings), "requirements=问题描述");
    assert_eq!(layout.margins, [2.0, 2.5, 3.0, 3.5]);
    assert_eq!(
        [&layout.body_font, &layout.heading_font, &layout.latin_font],
        ["仿宋", "黑体", "Times New Roman"]
    );
    assert_eq!([layout.font_size, layout.line_spacing], [10.5, 1.25]);
}

#[test]
fn every_setting_of_a_course_and_of_a_lab_is_read() {
    let course =
        CourseSettings::load(&stored().join("course.toml"), &exercises(), Lang::En).unwrap();
    assert_shared_settings(&course);
    assert_eq!(course.seed, 99204);
    assert_eq!(course.roster, Some(stored().join("roster.csv")));
    assert_eq!(course.adjustments, Some(stored().join("adjustments.csv")));
    assert_eq!(listed(&course.manual), "报告=20");
    assert_eq!(listed(&course.bands), "优=85 良=80 中=70 及格=60 不及格=0");
    assert_eq!(course.rename["homework.c"], "2024002");

    let lab = Lab::load(&stored().join("lab/lab.toml"), &exercises(), Lang::En).unwrap();
    assert_shared_settings(&lab.course);
    assert_eq!([lab.id, lab.name], ["2024001", "张三"]);
    assert_eq!(lab.language, Language::C);
}

/// Later releases may add fields, and may word a text or choose the cases differently.
fn assert_has_every_field(new: &Value, old: &Value, path: &str) {
    match old {
        Value::Object(fields) => {
            for (key, old) in fields {
                let path = format!("{path}/{key}");
                let new = new.get(key).unwrap_or_else(|| panic!("{path} is gone"));
                assert_has_every_field(new, old, &path);
            }
        }
        Value::Array(items) => {
            let new_items = new
                .as_array()
                .unwrap_or_else(|| panic!("{path} is no array"));
            assert_eq!(new_items.is_empty(), items.is_empty(), "{path}");
            for (new, old) in new_items.iter().zip(items) {
                assert_has_every_field(new, old, path);
            }
        }
        Value::Null => {}
        _ => assert_eq!(discriminant(new), discriminant(old), "{path}"),
    }
}

#[test]
fn a_class_is_graded_again_into_its_old_folder_with_the_same_marks() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = copy_of_stored();
    let gradebook = || serde_json::from_str::<Value>(&test_dir.read("grades/grades.json")).unwrap();
    let (old, adjustments) = (gradebook(), test_dir.read("adjustments.csv"));
    // In another language, so that each of the old results has to be replaced.
    test_dir
        .command(CARDLAB)
        .args(["grade", "in", "--lang", "en"])
        .args((!lab_judge::can_confine()).then_some("--unconfined"))
        .assert()
        .success();

    let new = gradebook();
    assert_has_every_field(&new, &old, "");
    assert_eq!(new["seed"], old["seed"]);
    for (student, field) in [0, 1]
        .into_iter()
        .cartesian_product(["handle", "score", "band", "manual"])
    {
        assert_eq!(
            new["students"][student][field],
            old["students"][student][field]
        );
    }
    let appeal = "/students/1/topics/0/adjustment";
    assert_eq!(new.pointer(appeal).unwrap(), old.pointer(appeal).unwrap());
    assert_eq!(test_dir.read("adjustments.csv"), adjustments);
    for backup in ["grades/grades.backup-1.csv", "grades/grades.backup-1.json"] {
        assert!(!test_dir.path().join(backup).exists(), "{backup}");
    }
}

#[test]
fn a_students_folder_keeps_its_program_notes_and_hints() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = copy_of_stored();
    let cardlab = |args: &[&str]| {
        let mut command = test_dir.command(CARDLAB);
        command.current_dir(test_dir.path().join("lab")).args(args);
        command.args(["--lang", "en"]).assert().success();
    };
    cardlab(&["report", "--format", "md"]);
    let report = test_dir.read("lab/report/report.md");
    for part in [
        "张三",
        "软件工程",
        "学会了用数组下标代替指针。",
        "100 / 100",
    ] {
        assert!(report.contains(part), "{part}");
    }

    // The first hint has been given, so this is the second.
    cardlab(&["hint", RING]);
    let tally = fs::read_to_string(stored().join("lab/.cardlab/hints.json")).unwrap();
    assert_eq!(
        test_dir.read("lab/.cardlab/hints.json"),
        tally.replace(":1", ":2")
    );
}

#[test]
fn an_untouched_c_starter_is_recognised_and_keeps_its_steps_until_it_is_reset() {
    let (test_dir, path) = (copy_of_stored(), "lab/josephus-ring/main.c");
    let written = test_dir.read(path);
    let (start, rest) = written.split_once("int *next").unwrap();
    let (_, end) = rest.split_once("free(next);").unwrap();
    test_dir.write(path, &format!("{start}{end}"));
    let is_not_started = || (test_dir.run_in("lab", "check --json").1).contains("not-started");
    assert!(is_not_started());
    let hint = "hint josephus-ring --step 2";
    test_dir.expect("lab", hint, 0, &["Move forward around the ring"]);

    test_dir.expect("lab", "reset josephus-ring", 0, &["main.c is restored"]);
    assert!(is_not_started());
    test_dir.expect("lab", hint, 0, &["Build the ring from the input"]);
}

#[test]
fn a_rust_folder_without_extras_is_recognised_and_reset_in_its_own_layout() {
    let test_dir = copy_of_stored();
    let cardlab = |args: &[&str]| {
        let mut command = test_dir.command(CARDLAB);
        command
            .current_dir(test_dir.path().join("rust-lab"))
            .args(args);
        let output = command.args(["--lang", "en"]).output().unwrap();
        String::from_utf8_lossy(&output.stdout).into_owned()
    };
    let is_not_started = || cardlab(&["check", "--json"]).contains("not-started");
    let src = "rust-lab/crates/poker-sort/src";
    assert!(is_not_started());

    // Today's `lib.rs` and tests join the files of the old starter.
    for file in ["lib.rs", "hole_tests.rs"] {
        let printed = cardlab(&["reset", &format!("crates/poker-sort/src/{file}")]);
        assert!(printed.contains("is restored"), "{printed}");
    }
    assert!(!test_dir.path().join(src).join("extras").exists());
    assert!(is_not_started());

    let sort = format!("{src}/sort.rs");
    let hole = r#"todo!("hole 1: highest_first")"#;
    test_dir.write(
        &sort,
        &test_dir.read(&sort).replace(hole, "a.rank.cmp(&b.rank)"),
    );
    let printed = cardlab(&["check"]);
    assert!(printed.contains("Hole 1 fails a test"), "{printed}");
}

/// The fingerprints of a crate that has these `files`.
fn fingerprints(files: &[TextFile]) -> Vec<u64> {
    let test_dir = TestDir::with(&[]);
    for file in files {
        let start = file.path.find("src/").unwrap_or(0);
        test_dir.write(&file.path[start..], &file.text);
    }
    Source::load(test_dir.path())
        .expect("it is a crate")
        .fingerprints()
}

#[test]
#[ignore = "it holds only at a release"]
fn todays_starters_are_recorded() {
    let mut missing = String::new();
    for exercise in exercises() {
        let starter = |filled| exercise.starter_sources(Language::Rust, Lang::En, filled);
        let untouched = fingerprints(&starter(0).unwrap());
        let reference = exercise.solutions().unwrap().remove(0);
        let all = [starter(usize::MAX).unwrap(), reference].map(|it| fingerprints(&it));
        let mut solved = all.concat().into_iter().unique().collect_vec();
        solved.retain(|file| !untouched.contains(file));

        let released = exercise.released_starters().unwrap();
        let others = Language::ALL.into_iter().filter(|&it| it != Language::Rust);
        let skeleton = |language| {
            let file = exercise.starter_sources(language, Lang::En, 0).unwrap();
            let test_dir = TestDir::with(&[(&file[0].path, &file[0].text)]);
            let source = Source::load(&test_dir.path().join(&file[0].path));
            source.unwrap().fingerprints()
        };
        let skeletons = others.flat_map(skeleton).collect_vec();
        if !(released.iter()).any(|it| it.untouched == untouched && it.skeletons == skeletons) {
            missing += &format!(
                "\n# crates/{}/course/released.toml\n[[starters]]\nrelease = {:?}\nuntouched = {untouched:?}\nsolved = {solved:?}\nskeletons = {skeletons:?}\n",
                exercise.name(),
                env!("CARGO_PKG_VERSION"),
            );
        }
    }
    assert!(missing.is_empty(), "append these entries:\n{missing}");
}
