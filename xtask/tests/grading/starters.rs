//! Every starter builds, holds no solution, and can be finished hole by hole.

use itertools::Itertools;
use lab_course::{Exercise, Language};
use lab_judge::{Attempt, Source, Verdict};
use lab_kit::Lang;
use serde_json::Value;
use walkdir::WalkDir;
use xtask::TOPICS;

use crate::support::{BUILDER, CARDLAB, TestDir, cache, exam, lacks};

fn exercises() -> Vec<Exercise> {
    let all = TOPICS.iter().map(|topic| topic.exercise()).try_collect();
    all.expect("the manifests load")
}

fn started(language: Language) -> TestDir {
    let test_dir = TestDir::with(&[]);
    let args = ["start", ".", "--lang", "zh", "--language", language.code()];
    test_dir.command(CARDLAB).args(args).assert().success();
    test_dir
}

/// Whether it succeeded, and all that it printed.
fn cargo(test_dir: &TestDir, args: &str) -> (bool, String) {
    let mut command = test_dir.command(env!("CARGO"));
    // The libraries are built once, and the downloads are those of our own build.
    command.env("CARGO_TARGET_DIR", cache().join("starters"));
    let output = command
        .arg("--offline")
        .args(args.split(' '))
        .output()
        .expect("cargo starts");
    let printed = [output.stdout, output.stderr].concat();
    (
        output.status.success(),
        String::from_utf8_lossy(&printed).into_owned(),
    )
}

fn verdicts(test_dir: &TestDir) -> Vec<(String, f64)> {
    let output = test_dir
        .command(CARDLAB)
        .args(["check", "--json"])
        .output()
        .expect("cardlab starts");
    let gradebook: Value = serde_json::from_slice(&output.stdout).expect("it is JSON");
    let topics = gradebook["students"][0]["topics"]
        .as_array()
        .expect("it is an array");
    let verdict = |it: &Value| Some((it["verdict"].as_str()?.to_owned(), it["score"].as_f64()?));
    topics.iter().filter_map(verdict).collect()
}

/// For each test of a hole that `printed` tells of, the hole's number and whether it passed.
fn hole_results(printed: &str) -> Vec<(usize, bool)> {
    let result = |line: &str| {
        let name = line.strip_prefix("test ")?;
        // A topic in the layout of the first release has no `extras`.
        let (number, _) = name
            .trim_start_matches("extras::")
            .strip_prefix("hole_tests::hole_")?
            .split_once('_')?;
        Some((number.parse().ok()?, line.ends_with(" ok")))
    };
    printed.lines().filter_map(result).collect()
}

#[test]
#[ignore = "takes two minutes; .ci/slow runs it"]
fn the_holes_can_be_filled_in_order_and_then_score_100() {
    let (test_dir, exercises) = (started(Language::Rust), exercises());
    assert_eq!(
        verdicts(&test_dir),
        vec![("not-started".to_owned(), 0.0); TOPICS.len()]
    );
    let (has_built, printed) = cargo(&test_dir, "build --all-targets");
    assert!(has_built && !printed.contains("warning"), "{printed}");

    let holes = |exercise: &Exercise| exercise.holes().unwrap().len();
    for filled in 0..=exercises.iter().map(holes).max().unwrap() {
        let unfinished = exercises
            .iter()
            .filter(|it| filled <= holes(it))
            .collect_vec();
        for exercise in &unfinished {
            for file in exercise
                .starter_sources(Language::Rust, Lang::Zh, filled)
                .unwrap()
            {
                test_dir.write(
                    &format!("crates/{}/{}", exercise.name(), file.path),
                    &file.text,
                );
            }
        }
        let (has_built, printed) = cargo(&test_dir, "test --lib --no-run");
        assert!(has_built && !printed.contains("warning"), "{printed}");

        // Cargo runs the crates in the order of their names, and each says how many tests it has.
        let (_, printed) = cargo(&test_dir, "test --lib --no-fail-fast");
        assert!(
            !printed.contains("snapshot") && !printed.contains("insta "),
            "{printed}"
        );
        let runs = printed.split("\nrunning ").skip(1);
        for (exercise, run) in exercises.iter().sorted_by_key(|it| it.name()).zip_eq(runs) {
            let (results, place) = (
                hole_results(run),
                format!("{}, {filled} filled", exercise.name()),
            );
            let tested = results.iter().map(|&(hole, _)| hole).sorted().dedup();
            assert!(
                tested.eq(1..=holes(exercise)),
                "{place}: a hole has no test\n{run}"
            );
            for (hole, has_passed) in results.into_iter().filter(|&(hole, _)| hole <= filled + 1) {
                assert_eq!(has_passed, hole <= filled, "{place}: hole {hole}\n{run}");
            }
        }
    }

    let (has_passed, printed) = cargo(&test_dir, "test");
    assert!(has_passed, "{printed}");
    assert_eq!(
        printed.matches("every_case_gets_its_answer ... ok").count(),
        TOPICS.len()
    );
    assert_eq!(
        verdicts(&test_dir),
        vec![("accepted".to_owned(), 100.0); TOPICS.len()]
    );
}

#[test]
fn a_starter_holds_no_solution_and_no_catalogue() {
    let test_dir = started(Language::Rust);
    let files = WalkDir::new(test_dir.path().join("crates"))
        .into_iter()
        .flatten();
    let texts = files.filter_map(|file| std::fs::read_to_string(file.path()).ok());
    let whole = texts.collect::<String>();
    for secret in [
        "// starter:",
        "Mistake",
        "Variant",
        "#include",
        "mod trace",
        "proptest",
    ] {
        assert!(!whole.contains(secret), "{secret}");
    }
    for exercise in exercises() {
        let stubs = exercise
            .starter_sources(Language::Rust, Lang::En, 0)
            .unwrap();
        let stubs = stubs
            .iter()
            .map(|file| file.text.matches("todo!(\"hole ").count());
        assert_eq!(stubs.sum::<usize>(), exercise.holes().unwrap().len());
    }
}

#[test]
fn the_translation_of_each_starter_is_complete_and_current() {
    let faults = exercises().into_iter().map(|it| it.translation_faults());
    let faults: Vec<String> = faults.flatten_ok().try_collect().unwrap();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn a_topic_has_three_to_eight_holes_with_hints_in_both_languages() {
    let has_chinese = |text: &&str| text.contains(|c| ('一'..='鿿').contains(&c));
    let exercises = exercises();
    assert!(exercises.iter().map(Exercise::lesson).all_unique());
    for exercise in &exercises {
        let holes = exercise.holes().unwrap();
        assert!((3..=8).contains(&holes.len()), "{}", exercise.name());
        for (hole, lang) in holes.iter().cartesian_product(Lang::ALL) {
            let mut texts = hole
                .hints(lang)
                .into_iter()
                .chain([hole.title(lang)])
                .chain(hole.rust_tip(lang));
            assert!(
                texts.all(|text| has_chinese(&text) == (lang == Lang::Zh)),
                "{}",
                hole.name
            );
            // Pseudocode is no code.
            assert!(!hole.hints(lang)[2].contains(['{', '.']), "{}", hole.name);
        }
    }
}

/// Each skeleton, with a line added that fails unless just the whole input has been read.
fn skeletons_read_their_input(language: Language, ending_check: &str) {
    if lacks(language) {
        return;
    }
    let test_dir = started(language);
    assert_eq!(
        verdicts(&test_dir),
        vec![("not-started".to_owned(), 0.0); TOPICS.len()]
    );
    for exercise in exercises() {
        let [file] = &exercise
            .starter_sources(language, Lang::Zh, 0)
            .expect("it can be made")[..]
        else {
            panic!("a skeleton is one file");
        };
        let (name, todo) = (
            format!("{}/{}", exercise.name(), file.path),
            "TODO：求出答案",
        );
        let line = file
            .text
            .lines()
            .find(|line| line.contains(todo))
            .expect("it says what to do");
        test_dir.write(
            &name,
            &file.text.replace(line, &format!("    {ending_check}")),
        );

        let (exam, source) = (
            exam(exercise.name()),
            Source::load(&test_dir.path().join(&name)).expect("it is a source file"),
        );
        let built = exam.build(&BUILDER, &source).expect("it compiles");
        let largest = exam.questions().last().expect("there are cases").clone();
        let attempt = Attempt::make(&built, largest, 0).expect("it runs");
        assert_eq!(
            (attempt.verdict, attempt.run.stdout.trim()),
            (Verdict::WrongAnswer, "ended"),
            "{name}"
        );
    }
}

#[test]
fn the_c_skeletons_read_their_input() {
    skeletons_read_their_input(
        Language::C,
        r#"{ char c; if (scanf(" %c", &c) == EOF) puts("ended"); }"#,
    );
}

#[test]
fn the_cpp_skeletons_read_their_input() {
    skeletons_read_their_input(
        Language::Cpp,
        r#"char c; if (std::cin && !(std::cin >> c)) std::cout << "ended";"#,
    );
}

#[test]
fn the_java_skeletons_read_their_input() {
    skeletons_read_their_input(
        Language::Java,
        r#"if (!input.hasNext()) System.out.println("ended");"#,
    );
}

#[test]
fn the_python_skeletons_read_their_input() {
    skeletons_read_their_input(Language::Python, r#"print(next(items, "ended"))"#);
}
