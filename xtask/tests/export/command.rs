//! Where the topics, the seed and the limits come from.

use crate::support::TestDir;
use crate::{contents, export, stderr};

const COURSE: &str = "format = 1\nseed = 99\n[topics]\ngo-fish = 1\n\
    [limits]\nseconds = 1.5\nmemory_mib = 64\n";

#[test]
fn without_a_course_the_seed_is_new_and_repeats_the_export() {
    let test_dir = TestDir::with(&[]);
    let said = stderr(&export(&test_dir, "icpc go-fish --out first").success());
    let seed = said
        .split(['.', ' '])
        .skip_while(|word| *word != "--seed")
        .nth(1);
    let args = format!("icpc go-fish --out again --seed {}", seed.unwrap());
    export(&test_dir, &args).success();
    export(&test_dir, "icpc go-fish --out other").success();

    let [first, again, other] =
        ["first", "again", "other"].map(|it| contents(&test_dir.path().join(it)));
    assert!(first == again);
    assert!(first != other);
    assert_eq!(first["gofish/problem.yaml"], other["gofish/problem.yaml"]);
}

#[test]
fn the_course_gives_the_topics_the_seed_and_the_limits() {
    let test_dir = TestDir::with(&[("course.toml", COURSE)]);
    let run = export(&test_dir, "icpc --out out").success();
    assert!(stderr(&run).contains("--seed 99."));
    run.stdout(format!("out{}gofish.zip\n", std::path::MAIN_SEPARATOR));
    assert_eq!(
        test_dir.read("out/gofish/domjudge-problem.ini"),
        "timelimit = 1.5\n"
    );
    assert_eq!(test_dir.read("out/gofish/.timelimit"), "1.5\n");
    assert!(
        test_dir
            .read("out/gofish/problem.yaml")
            .contains("  memory: 64\n")
    );

    let run = export(&test_dir, "fps bst-duel --seed 5 --out out").success();
    assert!(stderr(&run).contains("--seed 5."));
    assert!(stderr(&run).contains("fewer than ten digits"));
    let xml = test_dir.read("out/problems.xml");
    assert!(xml.contains("search trees") && !xml.contains("Go Fish"));
    assert!(xml.contains("<time_limit unit=\"s\">1.5<") && xml.contains("unit=\"mb\">64<"));
}

#[test]
fn bad_usage_is_explained_and_writes_nothing() {
    let test_dir = TestDir::with(&[("file", "")]);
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
            stderr(&export(&test_dir, args).code(2)).contains(cause),
            "{args}"
        );
    }
    assert_eq!(test_dir.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_seed_that_students_know_is_not_called_secret() {
    let test_dir = TestDir::with(&[("course.toml", "format = 1\n")]);
    for args in ["fps go-fish --out out", "fps go-fish --out out --seed 1"] {
        let said = stderr(&export(&test_dir, args).success());
        assert!(
            said.contains("students can generate these cases too"),
            "{said}"
        );
    }
}
