//! What becomes of the files that are already in `--out`.

use std::fs;

use crate::support::TestDir;
use crate::{contents, export, stderr};

#[test]
fn an_earlier_export_is_replaced_and_other_files_stay() {
    let own = [
        ("out/notes.txt", "mine"),
        ("out/bstduel/submissions/accepted/mine.c", "mine"),
    ];
    let (used, fresh) = (TestDir::with(&own), TestDir::with(&own));
    export(&used, "icpc go-fish bst-duel --seed 2 --lang zh --out out").success();
    used.write(
        "out/.cardlab-draft-1/draft/gofish.zip",
        "left by a killed run",
    );
    for test_dir in [&used, &fresh] {
        export(test_dir, "fps go-fish --seed 3 --out out").success();
        export(test_dir, "icpc go-fish --seed 3 --out out").success();
    }
    assert!(contents(used.path()) == contents(fresh.path()));
    assert!(!used.path().join("out/bstduel/data").exists());
    assert!(used.path().join("out/problems.xml").exists());
    assert_eq!(own.map(|(name, _)| used.read(name)), ["mine"; 2]);
}

#[test]
fn an_edited_file_stops_the_export_whether_it_would_be_replaced_or_removed() {
    let test_dir = TestDir::with(&[]);
    export(&test_dir, "icpc go-fish --seed 2 --out out").success();
    test_dir.write("out/gofish/problem.yaml", "name: mine\n");
    let before = contents(test_dir.path());
    for topic in ["go-fish", "bst-duel"] {
        let run = export(&test_dir, &format!("icpc {topic} --seed 3 --out out")).code(2);
        assert!(stderr(&run).contains("problem.yaml is not from an earlier export"));
        assert!(contents(test_dir.path()) == before);
    }
}

#[test]
fn someone_elses_file_in_the_way_stops_the_export() {
    for (judge, name) in [
        ("fps", "out/problems.xml"),
        ("fps", "out/problems.xml/inside"),
        ("icpc", "out/gofish"),
    ] {
        let test_dir = TestDir::with(&[(name, "mine")]);
        export(&test_dir, &format!("{judge} go-fish --out out")).code(2);
        assert_eq!(
            contents(test_dir.path()),
            [(name.into(), "mine".into())].into()
        );
    }
}

#[test]
fn a_ledger_cannot_have_a_file_outside_its_folder_removed() {
    let test_dir = TestDir::with(&[]);
    export(&test_dir, "fps go-fish --out .").success();
    test_dir.write(
        "out/.cardlab-fps",
        &format!("../{}", test_dir.read(".cardlab-fps")),
    );
    export(&test_dir, "fps go-fish --out out").success();
    assert!(fs::exists(test_dir.path().join("problems.xml")).unwrap());
}
