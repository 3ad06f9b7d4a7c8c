//! Disguised copies, from the hand-ins to the pages.

use itertools::Itertools;
use lab_judge::Language;

use super::{list, plain};
use crate::mistakes::RING;
use crate::support::{TestDir, lacks, solution};

/// It is like no solution of ours.
const WITH_ARRAYS: &str = r#"#include <stdio.h>
int next[100001], keys[100001];
void link_up(int n) {
    for (int i = 1; i <= n; i++) {
        scanf("%d", &keys[i]);
        next[i] = i % n + 1;
    }
}
int take(int *at, int steps) {
    while (steps-- > 0) *at = next[*at];
    int gone = next[*at];
    next[*at] = next[gone];
    return gone;
}
int main(void) {
    int n, m;
    scanf("%d %d", &n, &m);
    link_up(n);
    for (int at = n; n > 0; n--) {
        int gone = take(&at, (m - 1) % n);
        m = keys[gone];
        printf(n > 1 ? "%d " : "%d\n", gone);
    }
}
"#;

impl TestDir {
    fn similar(&self) -> Vec<String> {
        let line = |pair: &serde_json::Value| {
            let similarity = pair["similarity"].as_f64().expect("it is a number");
            assert!((0.9..=1.0).contains(&similarity) && pair["topic"] == RING);
            let students = list(&pair["students"]).iter().map(plain).join(" ");
            format!("{students}: {}", plain(&pair["source"]))
        };
        let gradebook = self.gradebook();
        list(&gradebook["similar"])
            .iter()
            .map(line)
            .sorted()
            .collect()
    }
}

#[test]
fn disguised_copies_are_shown_to_the_instructor_alone() {
    if lacks(Language::C) {
        return;
    }
    let disguised = (WITH_ARRAYS.replace("gone", "out").replace("next", "after")).replace(
        "int n, m;",
        "int n, m, junk = 0; if (0) n = junk++; /* <script> */",
    );
    let test_dir = TestDir::with(&[
        ("in/1.c", &solution(RING, &[("leaving", "gone")])),
        ("in/2.c", WITH_ARRAYS),
        ("in/4.c", &disguised),
        (
            "roster.csv",
            "id,name,team\n1,Ann,\n2,Bo,A\n3,Cy,A\n4,Di,\n",
        ),
        ("2024/program.c", &disguised),
        ("2025/grades.json", "{}"),
        (&format!("2025/sources/{RING}/Ed/main.c"), WITH_ARRAYS),
        ("2025/sources/flip-cards/Flo/main.c", WITH_ARRAYS),
        ("course.toml", "format = 1\nroster = 'roster.csv'"),
        ("empty/notes.txt", ""),
    ]);
    let said = test_dir.grade(&["--topic", RING]);
    assert!(said.contains("Similar programs"), "{said}");
    let ours = format!("1-Ann: crates/{RING}/course/solution.c");
    assert_eq!(
        test_dir.similar(),
        [&ours, "2-Bo 4-Di: null", "3-Cy 4-Di: null"]
    );
    let marks = ["1-Ann", "2-Bo", "3-Cy", "4-Di"].map(|it| format!("{it} 100.0: accepted 100.0"));
    assert_eq!(test_dir.marks(), marks);
    let csv = test_dir.read("grades/grades.csv");
    assert_eq!(csv.matches("similar to another program").count(), 4);

    let gradebook = test_dir.gradebook();
    let path = plain(&gradebook["similar"][1]["page"]);
    let page = test_dir.read(&format!("grades/{path}"));
    for expected in [
        ">int gone = next[*at]</mark>",
        ">int out = after[*at]</mark>",
        "&lt;script",
    ] {
        assert!(page.contains(expected), "{expected}");
    }
    assert!(!page.contains("<script") && !page.contains("junk++</mark>"));
    let groups = test_dir.read("grades/similar/index.html");
    assert!(groups.contains("2-Bo, 3-Cy, 4-Di") && !groups.contains("group-3"));
    for student in list(&gradebook["students"]) {
        let page = test_dir.read(&format!(
            "grades/feedback/{}.html",
            plain(&student["handle"])
        ));
        assert!(!(page + &plain(&student["comment"])).contains("imilar"));
    }

    // The comparison is remembered, but only for as long as the programs are the same.
    test_dir.grade(&["--topic", RING]);
    assert_eq!(test_dir.gradebook()["similar"], gradebook["similar"]);
    assert_eq!(test_dir.read(&format!("grades/{path}")), page);
    test_dir.write("in/4.c", "int main(void) { return 0; }");
    test_dir.grade(&["--topic", RING]);
    assert_eq!(test_dir.similar(), [ours]);

    test_dir.write("course.toml", "format = 1\nearlier = ['2025']");
    std::fs::remove_file(test_dir.path().join("in/4.c")).expect("it is there");
    test_dir.grade(&["--topic", RING, "--earlier", "2024"]);
    let earlier = ["2: 2024/program.c", &format!("2: 2025/sources/{RING}/Ed")];
    assert_eq!(test_dir.similar()[1..], earlier);

    for (path, expected) in [
        ("nowhere", "nowhere does not exist"),
        ("empty", "has no programs"),
        ("grades", "has this year's hand-ins or results"),
    ] {
        let run = test_dir
            .grade_command(&["--earlier", path])
            .assert()
            .code(2);
        let said = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
        assert!(said.contains(expected), "{said}");
    }
}
