//! Where the topics, the seed and the limits come from.

use lab_course::{Exercise, Files};
use lab_kit::Lang;
use xtask::FILES;

use crate::support::Desk;
use crate::{contents, export, stderr};

const COURSE: &str = "format = 1\nseed = 99\n[topics]\ngo-fish = 1\n\
    [limits]\nseconds = 1.5\nmemory_mib = 64\n";

#[test]
fn without_a_course_the_seed_is_new_and_repeats_the_export() {
    let desk = Desk::with(&[]);
    let said = stderr(&export(&desk, "icpc go-fish --out first").success());
    let seed = said
        .split(['.', ' '])
        .skip_while(|word| *word != "--seed")
        .nth(1);
    let args = format!("icpc go-fish --out again --seed {}", seed.unwrap());
    export(&desk, &args).success();
    export(&desk, "icpc go-fish --out other").success();

    let [first, again, other] =
        ["first", "again", "other"].map(|it| contents(&desk.path().join(it)));
    assert!(first == again);
    assert!(first != other);
    assert_eq!(first["gofish/problem.yaml"], other["gofish/problem.yaml"]);
}

#[test]
fn the_course_gives_the_topics_the_seed_and_the_limits() {
    let desk = Desk::with(&[("course.toml", COURSE)]);
    let run = export(&desk, "icpc --out out").success();
    assert!(stderr(&run).contains("--seed 99."));
    run.stdout(format!("out{}gofish.zip\n", std::path::MAIN_SEPARATOR));
    assert_eq!(
        desk.read("out/gofish/domjudge-problem.ini"),
        "timelimit = 1.5\n"
    );
    assert_eq!(desk.read("out/gofish/.timelimit"), "1.5\n");
    assert!(
        desk.read("out/gofish/problem.yaml")
            .contains("  memory: 64\n")
    );

    let run = export(&desk, "fps bst-duel --seed 5 --out out").success();
    assert!(stderr(&run).contains("--seed 5."));
    let xml = desk.read("out/problems.xml");
    assert!(xml.contains("search trees") && !xml.contains("Go Fish"));
    assert!(xml.contains("<time_limit unit=\"s\">1.5<") && xml.contains("unit=\"mb\">64<"));
}

#[test]
fn bad_usage_is_explained_and_writes_nothing() {
    let desk = Desk::with(&[("file", "")]);
    for (args, cause) in [
        ("icpc go-fish", "--out"),
        ("uva --out out", "uva"),
        ("fps fish --out out", "fish"),
        ("fps --out file", "--out needs a folder"),
        (
            "fps --course lost.toml --out out",
            "lost.toml does not exist",
        ),
    ] {
        assert!(
            stderr(&export(&desk, args).code(2)).contains(cause),
            "{args}"
        );
    }
    assert_eq!(desk.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_missing_validator_is_named() {
    let mut files = FILES.to_vec();
    files.retain(|(path, _)| !path.ends_with(".py"));
    let exercise = Exercise::load("go-fish", Files::under("crates/go-fish", &files)).unwrap();
    let failure = exercise.validator().unwrap_err();
    assert!(
        failure
            .message(Lang::En)
            .contains("crates/go-fish/course/validator.py")
    );
}

#[test]
fn a_seed_that_students_know_is_not_called_secret() {
    let desk = Desk::with(&[("course.toml", "format = 1\n")]);
    for args in ["fps go-fish --out out", "fps go-fish --out out --seed 1"] {
        let said = stderr(&export(&desk, args).success());
        assert!(
            said.contains("students can generate these cases too"),
            "{said}"
        );
    }
}
