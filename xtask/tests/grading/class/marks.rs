//! Which programs are marked, and how the marks add up.

use lab_judge::Language;
use serde_json::json;

use super::{FLIP, prompting, right};
use crate::mistakes::RING;
use crate::support::{TestDir, crate_root, lacks, solution};

#[test]
fn the_example_class_shows_what_its_readme_says() {
    let languages = [Language::C, Language::Cpp, Language::Java, Language::Python];
    if languages.into_iter().any(lacks) {
        return;
    }
    let (test_dir, class) = (
        TestDir::with(&[]),
        crate_root(RING).join("../../examples/class"),
    );
    let mut command = test_dir.command(crate::support::CARDLAB);
    command
        .args(["grade", "--lang", "zh"])
        .arg(class.join("hand-ins"));
    command.args((!lab_judge::can_confine()).then_some("--unconfined"));
    command
        .arg("--course")
        .arg(class.join("course.toml"))
        .assert()
        .success();

    insta::assert_snapshot!(
        "example-class",
        test_dir
            .read("grades/grades.csv")
            .replace(['\u{FEFF}', '\r'], "")
    );
    assert_eq!(
        test_dir
            .read("grades/sources/josephus-ring/0024002-李四/约瑟夫环.cpp")
            .matches("出列顺序")
            .count(),
        1
    );
    let index = test_dir.read("grades/index.html").replace("&#x2f;", "/");
    let links = index
        .split("href=\"")
        .skip(1)
        .filter_map(|rest| rest.split('"').next());
    for link in links.filter(|link| !link.starts_with('#')) {
        let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
        let path = format!("grades/{}", unescaped(path));
        assert!(test_dir.path().join(&path).is_file(), "{link}");
        let id = format!("id=\"{anchor}\"");
        assert!(
            anchor.is_empty() || test_dir.read(&path).contains(&id),
            "{link}"
        );
    }
    assert!(index.contains("报告.txt</a>"));
}

/// The path that an `href` stands for.
fn unescaped(link: &str) -> String {
    let mut parts = link.split('%');
    let mut bytes = parts.next().unwrap_or_default().as_bytes().to_vec();
    for part in parts {
        bytes.extend(u8::from_str_radix(&part[..2], 16));
        bytes.extend(part[2..].bytes());
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

#[test]
fn what_is_in_doubt_is_listed_and_blank_and_what_is_absent_is_zero() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[
        ("in/10001/1.c", &right(RING, "a")),
        ("in/10001/2.c", &right(FLIP, "a")),
        ("in/10002/约瑟夫环.c", &right(RING, "b")),
        ("in/10003/约瑟夫环.c", &right(RING, "c")),
        ("in/10003/other.c", "int main(void) {}"),
        ("in/10004/Josephus_Ring.c", &right(RING, "d")),
        ("in/10004 (1)/Josephus_Ring.c", &prompting("d")),
        ("in/10005.zip", "not a zip"),
        ("in/10006/report.docx", ""),
        ("in/10007/约瑟夫环.c", &right(RING, "e")),
        ("in/10007/flip-cards.exe", ""),
        ("in/19999.c", ""),
        (
            "roster.csv",
            "id\n10001\n10002\n10003\n10004\n10005\n10006\n10007\n10008\n",
        ),
    ]);
    test_dir.grade(&["--topic", "约瑟夫环,flip-cards", "--roster", "roster.csv"]);
    assert_eq!(
        test_dir.marks(),
        [
            "10001 100.0: accepted 100.0 unnamed, accepted 100.0 unnamed",
            "10002 50.0: accepted 100.0, missing 0.0",
            "10003 null: accepted 100.0, missing null",
            "10004 null: judge-error null, missing null",
            "10005 null: missing null, missing null",
            "10006 null: missing null, missing null",
            "10007 null: accepted 100.0, missing null",
            "10008 null: missing null, missing null",
        ]
    );
    let unmatched = test_dir.unmatched();
    for line in [
        "19999.c: no student has this number",
        "10003/other.c: its name matches no topic, and it solves no topic's example",
        "several programs for one topic: 10004/Josephus_Ring.c, 10004 (1)/Josephus_Ring.c",
        "10005.zip: the zip is damaged",
        "10006: it contains no source code",
        "10007/flip-cards.exe: a topic has no program",
    ] {
        assert!(unmatched.contains(line), "{unmatched}");
    }

    let renames = "format = 1\n[rename]\n'10004 (1)' = ''\n'10003/other.c' = '纸牌翻面'\nnone = ''";
    test_dir.write("course.toml", renames);
    test_dir.grade(&["--topic", RING, "--topic", FLIP, "--roster", "roster.csv"]);
    assert_eq!(
        test_dir.marks()[2..4],
        [
            "10003 50.0: accepted 100.0, wrong-answer 0.0 ignores-input",
            "10004 50.0: accepted 100.0, missing 0.0",
        ]
    );
    assert!(
        test_dir.gradebook()["warnings"]
            .to_string()
            .contains("a line for none")
    );
}

#[test]
fn with_one_topic_any_program_counts_and_copies_are_flagged_without_a_deduction() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[
        ("in/ann.c", &right(RING, "a")),
        (
            "in/bo/x.c",
            &format!("// Mine.\n{}", right(RING, "a").replace("    ", "\t")),
        ),
        ("in/cy/main.c", &solution(RING, &[])),
        ("in/di/a.c", &right(RING, "b")),
        ("in/di/b.c", &right(RING, "c")),
        ("in/ed/main.c", "nonsense"),
        ("in/flo/go-fish.c", "int main(void) {}"),
    ]);
    test_dir.grade(&["--topic", RING]);
    assert_eq!(
        test_dir.marks(),
        [
            "ann 100.0: accepted 100.0 same-as-another",
            "bo 100.0: accepted 100.0 same-as-another",
            "cy 100.0: accepted 100.0 same-as-reference",
            "di null: judge-error null",
            "ed 0.0: compile-error 0.0",
            "flo null: missing null",
        ]
    );
    let group = json!({"topic": RING, "is_reference": false, "students": ["ann", "bo"]});
    assert_eq!(test_dir.gradebook()["copies"][0], group);
    let index = test_dir.read("grades/index.html");
    assert!(index.contains(r#"">side by side</a>"#), "{index}");
}

#[test]
fn weights_choices_manual_marks_and_appeals_make_the_total() {
    if lacks(Language::C) {
        return;
    }
    let course = "format = 1\nbest = 1\npresentation_credit = 0.5\nroster = 'roster.csv'\n\
        [topics]\njosephus-ring = 3\nflip-cards = 1\n[manual]\nreport = 20\n[bands]\nA = 80\nB = 0\n";
    let test_dir = TestDir::with(&[
        ("in/ann/josephus-ring.c", &prompting("a")),
        ("in/ann/flip-cards.c", &right(FLIP, "a")),
        ("in/bo/josephus-ring.c", &prompting("b")),
        ("in/bo/flip-cards.c", &right(FLIP, "b")),
        ("course.toml", course),
        (
            "roster.csv",
            "id,name,topics\n001,Ann,\n002,Bo,约瑟夫环 纸牌翻面\n003,Cy,\n",
        ),
    ]);
    test_dir.grade(&[]);
    let column = |field: &str| {
        json!([0, 1, 2].map(|at| test_dir.gradebook()["students"][at][field].clone()))
    };
    assert_eq!(column("programs"), json!([100.0, 62.5, null]));
    assert_eq!(column("score"), json!([null, null, null]));

    let blank = test_dir.read("grades/adjustments.csv");
    assert!(blank.contains(r#""002-Bo","report","","""#), "{blank}");
    let filled = blank
        + "1,report,90,\nBo,Report,７０分,\n002,约瑟夫环,90,heard, and upheld\nCy,total,0,\nDi,total,1,\n";
    test_dir.write("grades/adjustments.csv", &filled);
    test_dir.grade(&[]);
    assert_eq!(column("score"), json!([98.0, 88.0, 0.0]));
    assert_eq!(column("band"), json!(["A", "A", "B"]));
    let appeal = &test_dir.gradebook()["students"][1]["topics"][0];
    assert_eq!(
        appeal["adjustment"],
        json!({"automatic": 50.0, "reason": "heard, and upheld"})
    );
    assert!(
        test_dir
            .read("grades/grades.csv")
            .contains(r#"002,"Bo",90,50,100,92.5,70,88,"#)
    );
    assert!(
        test_dir
            .read("grades/feedback/002-Bo.html")
            .contains("instead of 50: heard, and upheld")
    );
    assert!(
        test_dir.gradebook()["warnings"]
            .to_string()
            .contains("Di: no student")
    );
    assert_eq!(test_dir.read("grades/adjustments.csv"), filled);

    let before = test_dir.read("grades/grades.json");
    for (row, cause) in [
        ("Ann,total,10-Aug,", "row 10: “10-Aug” is a date"),
        ("Ann,total,101,", "is not a valid score"),
        (
            "Ann,viva,80,",
            "“viva” is not an item; expected report, a topic",
        ),
        ("Ann,report,80,", "row 5 already has"),
        ("Ann total 80", "separated by commas"),
    ] {
        test_dir.write("grades/adjustments.csv", &format!("{filled}{row}"));
        let run = test_dir.grade_command(&[]).assert().code(2);
        let said = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(said.contains(cause), "{said}");
    }
    assert_eq!(test_dir.read("grades/grades.json"), before);
}

#[test]
fn a_missing_compiler_or_7_zip_leaves_a_blank_that_is_not_remembered() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[("in/ann.c", &right(RING, "a")), ("in/bo.rar", "Rar!")]);
    let mut command = test_dir.grade_command(&["--topic", RING]);
    command
        .envs([("CARDLAB_CC", "none"), ("CARDLAB_7Z", "none")])
        .assert()
        .success();
    assert_eq!(
        test_dir.marks(),
        ["ann null: judge-error null", "bo null: missing null"]
    );
    assert!(
        test_dir
            .unmatched()
            .contains("bo.rar: this archive needs 7-Zip")
    );
    test_dir.grade(&["--topic", RING]);
    assert_eq!(test_dir.marks()[0], "ann 100.0: accepted 100.0");
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_cannot_read_another_hand_in() {
    if lacks(Language::C) || lab_kit::testing::is_skipped("Landlock", lab_judge::can_confine()) {
        return;
    }
    let test_dir = TestDir::with(&[("in/ann.c", &right(RING, "a"))]);
    let peek = format!(
        "int main(void) {{ if (fopen({:?}, \"r\")) return 0;",
        test_dir.path().join("in/ann.c")
    );
    test_dir.write(
        "in/bo.c",
        &right(RING, "b").replace("int main(void) {", &peek),
    );
    test_dir.grade(&["--topic", RING]);
    assert_eq!(test_dir.marks()[1], "bo 100.0: accepted 100.0");
    let said = test_dir.grade(&["--topic", RING, "--unconfined"]);
    assert!(test_dir.marks()[1].starts_with("bo 0.0") && said.contains("unconfined"));
}

#[test]
fn a_mark_that_an_ungraded_file_might_better_is_blank() {
    if lacks(Language::C) || lacks(Language::Python) {
        return;
    }
    let test_dir = TestDir::with(&[
        ("in/10001/约瑟夫环.c", ""),
        ("in/10001/final.c", &right(RING, "a")),
        ("in/10002.c", &prompting("b")),
        ("in/10002 (1).zip", "damaged"),
        ("in/10003.c", &right(RING, "c")),
        ("in/10003 (1).zip", "damaged"),
        ("in/10004/约瑟夫环/main.py", "raise SystemExit(1)"),
        ("in/10004/约瑟夫环/ring.py", ""),
        ("in/10005/Debug/约瑟夫环.c", &right(RING, "d")),
        ("in/10006/a.cpp.txt", ""),
        ("in/10007/10003王五/约瑟夫环.c", &right(RING, "e")),
    ]);
    test_dir.grade(&["--topic", RING]);
    assert_eq!(
        test_dir.marks(),
        [
            "10001 null: compile-error null",
            "10002 null: presentation null",
            "10003 100.0: accepted 100.0",
            "10004 null: crashed null",
            "10005 null: missing null",
            "10006 null: missing null",
            "10007 null: missing null",
        ]
    );
    let unmatched = test_dir.unmatched();
    for line in [
        "10002.c: it scores 80, but the mark is blank",
        "may have meant the program in: 10004/约瑟夫环/ring.py",
        "10005/Debug/约瑟夫环.c: a topic has no program",
        "10006/a.cpp.txt: a topic has no program",
        "has another student's number or name: 10003",
    ] {
        assert!(unmatched.contains(line), "{unmatched}");
    }
    assert!(
        !test_dir
            .read("grades/feedback/10007.html")
            .contains("10003")
    );
}

#[test]
fn later_downloads_add_topics_and_versions_of_which_one_can_be_left_out() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[
        ("in/约瑟夫环/10001张三.c", "nonsense"),
        ("in/约瑟夫环/10002李四.c", "nonsense"),
        ("纸牌翻面/10001张三.c", &right(FLIP, "a")),
        ("late/10002李四.c", &right(RING, "a")),
        ("10002李四-纸牌翻面.c", &right(FLIP, "b")),
        (
            "course.toml",
            "format = 1\n[topics]\njosephus-ring = 1\nflip-cards = 1",
        ),
    ]);
    let later = ["纸牌翻面", "late", "10002李四-纸牌翻面.c"];
    test_dir.grade(&later);
    assert_eq!(
        test_dir.marks(),
        [
            "10001-张三 50.0: compile-error 0.0 same-as-another, accepted 100.0",
            "10002-李四 null: compile-error null same-as-another, accepted 100.0",
        ]
    );
    assert!(
        test_dir
            .unmatched()
            .contains("may have meant the program in: 10002李四 (2).c")
    );

    test_dir.write(
        "course.toml",
        &(test_dir.read("course.toml") + "\n[rename]\n'10002李四.c' = ''"),
    );
    test_dir.write("grades/adjustments.csv", "张三,go-fish,1,");
    test_dir.write("grades/adjustments.xlsx", "");
    test_dir.grade(&later);
    assert_eq!(
        test_dir.marks()[1],
        "10002-李四 100.0: accepted 100.0 unnamed, accepted 100.0"
    );
    let warnings = test_dir.gradebook()["warnings"].to_string();
    assert!(
        warnings.contains("Go Fish is not being graded") && warnings.contains("xlsx is not read")
    );
}
