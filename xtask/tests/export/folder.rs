//! What becomes of the files that are already in `--out`.

use std::fs;

use crate::support::Desk;
use crate::{contents, export, stderr};

#[test]
fn an_earlier_export_is_replaced_and_other_files_stay() {
    let own = [
        ("out/notes.txt", "mine"),
        ("out/bstduel/submissions/accepted/mine.c", "mine"),
    ];
    let (used, fresh) = (Desk::with(&own), Desk::with(&own));
    export(&used, "icpc go-fish bst-duel --seed 2 --lang zh --out out").success();
    used.write(
        "out/.cardlab-draft-1/draft/gofish.zip",
        "left by a killed run",
    );
    for desk in [&used, &fresh] {
        export(desk, "fps go-fish --seed 3 --out out").success();
        export(desk, "icpc go-fish --seed 3 --out out").success();
    }
    assert!(contents(used.path()) == contents(fresh.path()));
    assert!(!used.path().join("out/bstduel/data").exists());
    assert!(used.path().join("out/problems.xml").exists());
    assert_eq!(own.map(|(name, _)| used.read(name)), ["mine"; 2]);
}

#[test]
fn an_edited_file_stops_the_export_whether_it_would_be_replaced_or_removed() {
    let desk = Desk::with(&[]);
    export(&desk, "icpc go-fish --seed 2 --out out").success();
    desk.write("out/gofish/problem.yaml", "name: mine\n");
    let before = contents(desk.path());
    for topic in ["go-fish", "bst-duel"] {
        let run = export(&desk, &format!("icpc {topic} --seed 3 --out out")).code(2);
        assert!(stderr(&run).contains("problem.yaml is not from an earlier export"));
        assert!(contents(desk.path()) == before);
    }
}

#[test]
fn someone_elses_file_in_the_way_stops_the_export() {
    for (judge, name) in [
        ("fps", "out/problems.xml"),
        ("fps", "out/problems.xml/inside"),
        ("icpc", "out/gofish"),
    ] {
        let desk = Desk::with(&[(name, "mine")]);
        export(&desk, &format!("{judge} go-fish --out out")).code(2);
        assert_eq!(contents(desk.path()), [(name.into(), "mine".into())].into());
    }
}

#[test]
fn a_ledger_cannot_have_a_file_outside_its_folder_removed() {
    let desk = Desk::with(&[]);
    export(&desk, "fps go-fish --out .").success();
    desk.write(
        "out/.cardlab-fps",
        &format!("../{}", desk.read(".cardlab-fps")),
    );
    export(&desk, "fps go-fish --out out").success();
    assert!(fs::exists(desk.path().join("problems.xml")).unwrap());
}
