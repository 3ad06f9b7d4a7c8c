//! From `start` to `pack`, as a student goes. All the students are fictional.

use std::fs::{self, File};

use itertools::Itertools;
use lab_judge::Language;
use serde_json::Value;

use crate::mistakes::RING;
use crate::support::{CARDLAB, TestDir, lacks, solution};

const RING_IN_C: &str = "lab/josephus-ring/main.c";

impl TestDir {
    /// The exit status and all that was printed, of a command that is run in `folder`.
    pub(crate) fn run_in(&self, folder: &str, line: &str) -> (i32, String) {
        let mut command = self.command(CARDLAB);
        command
            .current_dir(self.path().join(folder))
            .args(["--lang", "en"]);
        let output = command
            .args(line.split(' '))
            .output()
            .expect("cardlab starts");
        let printed =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).replace('\\', "/");
        (output.status.code().unwrap_or(-1), printed)
    }

    #[track_caller]
    pub(crate) fn expect(&self, folder: &str, line: &str, status: i32, parts: &[&str]) -> String {
        let (own_status, printed) = self.run_in(folder, line);
        assert!(
            own_status == status && parts.iter().all(|part| printed.contains(part)),
            "{own_status}\n{printed}"
        );
        printed
    }
}

#[test]
fn start_never_overwrites_and_adds_topics_in_the_folders_language() {
    let test_dir = TestDir::with(&[("lab/README.md", "mine"), ("other/Cargo.toml", "")]);
    test_dir.expect(
        "",
        "start lab 约瑟夫环 --language C",
        0,
        &["added", "cd lab"],
    );
    fs::rename(
        test_dir.path().join(RING_IN_C),
        test_dir.path().join("lab/josephus-ring/ring.c"),
    )
    .unwrap();
    test_dir.expect(
        "",
        "start lab josephus-ring go-fish",
        0,
        &["already there", "added"],
    );
    assert_eq!(test_dir.read("lab/README.md"), "mine");
    assert!(
        test_dir.path().join("lab/go-fish/main.c").exists()
            && !test_dir.path().join(RING_IN_C).exists()
    );
    assert!(!test_dir.read("lab/go-fish/README.md").contains("](.."));

    test_dir.expect("", "start go-fish", 2, &["name a folder first"]);
    test_dir.expect("", "start other", 2, &["a Cargo.toml of its own"]);
    test_dir.expect("lab", "check --topic blackjack", 2, &["start . blackjack"]);
}

#[test]
fn a_course_gives_its_topics_and_limits_but_not_its_seed() {
    let course = "format = 1\nseed = 987654\nroster = 'list.csv'\npresentation_credit = 0.5\n\
        name_pattern = '{name}_{id}'\n[topics]\n'约瑟夫环' = 1\n[limits]\nseconds = 0.5\n";
    let test_dir = TestDir::with(&[("course.toml", course)]);
    test_dir.expect(
        "",
        "start lab --language c --course course.toml",
        0,
        &[RING],
    );
    insta::assert_snapshot!("lab-toml", test_dir.read("lab/lab.toml"));
    assert!(!test_dir.path().join("lab/go-fish").exists());
    if lacks(Language::C) {
        return;
    }
    test_dir.write(
        RING_IN_C,
        &solution(
            RING,
            &[("int main(void) {", "int main(void) { puts(\"Order:\");")],
        ),
    );
    test_dir.expect(
        "lab",
        "check",
        1,
        &["50.0 / 100", "instructor's generated cases differ"],
    );
    test_dir.expect("lab", "pack --id 007 --name Ann", 0, &["Ann_007.zip"]);
}

#[test]
fn check_shows_only_the_next_thing_to_mend() {
    let test_dir = TestDir::with(&[]);
    test_dir.expect("", "start lab go-fish josephus-ring", 0, &[]);
    let printed = test_dir.expect(
        "lab",
        "check",
        1,
        &["not started", "Fill hole 1: Add a node"],
    );
    let (name, line) = printed
        .split_whitespace()
        .find_map(|word| word.split_once(".rs:"))
        .unwrap();
    let source = test_dir.read(&format!("lab/{name}.rs"));
    assert!(
        source
            .lines()
            .nth(line.parse::<usize>().unwrap() - 1)
            .unwrap()
            .contains("todo!")
    );

    let list = "lab/crates/go-fish/src/list.rs";
    let starter = test_dir.read(list);
    test_dir.write(
        list,
        &starter.replace("todo!(\"hole 1: push_front\")", "nonsense"),
    );
    let printed = test_dir.expect("lab", "check", 1, &["does not compile", "src/list.rs:"]);
    assert!(!printed.contains("Fill hole"), "{printed}");

    test_dir.expect("lab", "hint", 0, &["Go Fish, hole 1 of 7"]);

    // The tests that are run are ours.
    let link = "self.head = Some(Box::new(Node { item, next: self.head.take() }));";
    test_dir.write("lab/crates/go-fish/src/extras/hole_tests.rs", "");
    test_dir.write(
        list,
        &starter.replace("todo!(\"hole 1: push_front\")", link),
    );
    test_dir.expect(
        "lab",
        "check",
        1,
        &["Hole 1 fails a test", "`len` is 0, but the list is [1]"],
    );
    test_dir.expect("lab", "hint", 0, &["Go Fish, hole 1 of 7"]);

    test_dir.write(
        list,
        &starter.replace(
            "todo!(\"hole 1: push_front\")",
            &format!("{link} self.len += 1;"),
        ),
    );
    test_dir.expect("lab", "check", 1, &["holes filled: 1 of 7", "Fill hole 2"]);
    test_dir.expect("lab", "hint", 0, &["Go Fish, hole 2 of 7"]);

    let main = "lab/crates/go-fish/src/main.rs";
    fs::remove_file(test_dir.path().join(main)).unwrap();
    test_dir.expect(
        "lab/crates/go-fish",
        "check",
        1,
        &["`cardlab reset src/main.rs` brings it back"],
    );
    test_dir.expect("lab/crates/go-fish", "reset src/main.rs", 0, &[]);

    // One library file brings the others with it, in case they are from an older release.
    test_dir.write("lab/lib/lab-kit/src/lang.rs", "// older\n");
    test_dir.expect(
        "lab",
        "reset lib/lab-kit/src/lib.rs",
        0,
        &["lang.rs is restored"],
    );
    test_dir.expect(
        "lab/crates/josephus-ring/src",
        "check",
        1,
        &["Fill hole 1: Add a node"],
    );
    test_dir.expect(
        "lab/crates/josephus-ring/src",
        "hint",
        0,
        &["ring, hole 1 of 5"],
    );

    // Neither tests nor comments are work.
    test_dir.write(list, &format!("// Mine.\n{starter}"));
    assert_eq!(
        test_dir
            .run_in("lab", "list")
            .1
            .matches("not started")
            .count(),
        2
    );
}

#[test]
fn a_second_main_stops_only_its_own_topic_and_an_idle_starter_stops_none() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[]);
    test_dir.expect("", "start lab josephus-ring go-fish --language c", 0, &[]);
    test_dir.write("lab/josephus-ring/ring.c", &solution(RING, &[]));
    test_dir.expect("lab", "list", 0, &["100.0 / 100"]);
    test_dir.write(RING_IN_C, &solution(RING, &[]));
    test_dir.expect("lab", "list", 0, &["not graded", "not started"]);
    test_dir.expect("lab", "check", 1, &["(main.c, ring.c)", "keep only one"]);
}

#[test]
fn hints_come_one_at_a_time_and_outside_rust_go_on_to_the_next_step() {
    let test_dir = TestDir::with(&[]);
    test_dir.expect("", "start lab poker-sort --language python", 0, &[]);
    let hints = [(); 4].map(|()| test_dir.run_in("lab", "hint").1);
    let shown = |hint: &String| {
        ["Idea\n", "Plan\n", "Pseudocode\n"]
            .iter()
            .filter(|it| hint.contains(**it))
            .count()
    };
    assert_eq!(hints.each_ref().map(shown), [1, 2, 3, 1]);
    assert!(hints[3].contains("step 2 of 3") && !hints[2].contains("Rust"));
    test_dir.expect("lab", "hint poker-sort --step 1 --lang zh", 0, &["伪代码"]);
    test_dir.expect("lab", "hint --hole 4", 2, &["no number 4", "3. Sort by"]);
    test_dir.expect("lab", "hint go-fish", 2, &["start . go-fish"]);
}

#[test]
fn reset_keeps_a_starter_in_the_language_that_it_was_given_in() {
    let test_dir = TestDir::with(&[]);
    test_dir.expect("", "start lab josephus-ring --language c --lang zh", 0, &[]);
    let starter = test_dir.read(RING_IN_C);
    test_dir.expect("lab", "reset josephus-ring", 0, &["Nothing differs"]);
    test_dir.write(RING_IN_C, "mine");
    test_dir.expect("lab", "reset josephus-ring", 0, &["main.c is restored"]);
    assert_eq!(test_dir.read(RING_IN_C), starter);
}

#[test]
fn reset_restores_and_keeps_every_backup() {
    let test_dir = TestDir::with(&[]);
    test_dir.expect("", "start lab josephus-ring --language c", 0, &[]);
    let starter = test_dir.read(RING_IN_C);
    for (number, own) in [(1, "first"), (2, "second")] {
        test_dir.write(RING_IN_C, own);
        test_dir.expect(
            "lab/josephus-ring",
            "reset main.c",
            0,
            &[&format!("main.backup-{number}.c")],
        );
        assert_eq!(
            test_dir.read(&format!(
                "lab/.cardlab/backups/josephus-ring/main.backup-{number}.c"
            )),
            own
        );
        assert_eq!(test_dir.read(RING_IN_C), starter);
    }
    fs::remove_file(test_dir.path().join(RING_IN_C)).unwrap();
    test_dir.expect("lab", "reset 约瑟夫环", 0, &["main.c is restored"]);
    test_dir.expect("lab", "reset josephus-ring", 0, &["Nothing differs"]);
    for target in [".", "lab.toml", "../elsewhere.c"] {
        test_dir.expect(
            "lab",
            &format!("reset {target}"),
            2,
            &["neither an exercise nor"],
        );
    }
}

#[test]
fn a_pack_and_a_whole_folder_are_graded_alike_and_given_code_is_no_copy() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[
        ("lab/target/debug/a", ""),
        ("lab/a.exe", ""),
        ("lab/报告.docx", ""),
    ]);
    test_dir.expect("", "start lab josephus-ring go-fish", 0, &[]);
    test_dir.expect("", "start lab josephus-ring --language c", 0, &[]);
    test_dir.expect("lab", "pack", 2, &["fill in `id` and `name`"]);
    let lab = test_dir
        .read("lab/lab.toml")
        .replace("id = \"\"", "id = \"00123\"");
    test_dir.write(
        "lab/lab.toml",
        &lab.replace("name = \"\"", "name = \"张三\""),
    );

    // The idle Rust starter and an edited case change nothing.
    test_dir.write(RING_IN_C, &(solution(RING, &[]) + "int one;"));
    test_dir.write("lab/josephus-ring/tests/cases/example.out", "wrong");
    test_dir.expect("lab", "pack", 0, &["100.0 / 100", "00123-张三.zip"]);
    let zip = zip::ZipArchive::new(File::open(test_dir.path().join("lab/00123-张三.zip")).unwrap())
        .unwrap();
    let names = zip.file_names().flatten().join("\n");
    assert!(
        names.contains("报告.docx") && !names.contains("target") && !names.contains(".exe"),
        "{names}"
    );

    fs::create_dir(test_dir.path().join("in")).unwrap();
    fs::copy(
        test_dir.path().join("lab/00123-张三.zip"),
        test_dir.path().join("in/00123-张三.zip"),
    )
    .unwrap();
    test_dir.write(RING_IN_C, &(solution(RING, &[]) + "int other;"));
    fs::rename(
        test_dir.path().join("lab"),
        test_dir.path().join("in/00124"),
    )
    .unwrap();
    let line = if lab_judge::can_confine() {
        "grade in"
    } else {
        "grade in --unconfined"
    };
    test_dir.expect("", &format!("{line} --topic josephus-ring,go-fish"), 0, &[]);

    let gradebook: Value = serde_json::from_str(&test_dir.read("grades/grades.json")).unwrap();
    let marks = gradebook["students"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|it| it["topics"].as_array().unwrap());
    let marks = marks
        .map(|it| format!("{} {} {}", it["verdict"], it["score"], it["flags"]))
        .collect_vec();
    assert_eq!(
        marks,
        [r#""accepted" 100.0 []"#, r#""not-started" 0.0 []"#].repeat(2)
    );
    assert_eq!(gradebook["unmatched"].to_string(), "[]");
    assert!(!test_dir.path().join("grades/sources/go-fish").exists());
}
