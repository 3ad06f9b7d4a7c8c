//! A teacher's own sheet and the marking page's journal, as `grade` uses them.

use lab_judge::Language;

use super::right;
use crate::mistakes::RING;
use crate::support::{TestDir, lacks};

const COURSE: &str = "format = 1\nadjustments = 'marks.csv'\nroster = 'roster.csv'\n\
    [topics]\none = 1\n[manual]\nreport = 20\nviva = 10\n\
    [criteria]\nreport = { design = 12, tests = 8 }";

const SHEET: &str = "Marks\nID,Name,design,tests,viva,viva comment,Total,Comment\n\
    1,Ann,9,6,Fair,slow to answer,-10,<b>Clear</b>\n2,Bo,,,absent,,,\n3,Cy,,,,,60,";

const JOURNAL: &str = "format = 1\n\
    [[entry]]\nkind = 'rename'\npath = 'homework.c'\nname = '1-Ann'\n\
    [[entry]]\nkind = 'mark'\nstudent = '1-Ann'\nitem = 'viva'\nmark = '9/10'\n\
    reason = 'heard again'\nappeal = true\nsheet_mark = 'Fair'\nsheet_reason = 'slow to answer'\n";

#[test]
fn the_sheet_and_the_journal_reach_every_result_and_are_left_as_they_are() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[
        ("problems/one/README.md", "# One\n"),
        ("problems/one/cases/1.in", "0\n"),
        ("problems/one/cases/1.out", "1\n"),
        (
            "in/homework.c",
            "#include <stdio.h>\nint main(void) { puts(\"1\"); }",
        ),
        ("roster.csv", "id,name\n1,Ann\n2,Bo\n3,Cy\n"),
        ("course.toml", COURSE),
        ("marks.csv", SHEET),
        ("grades/marking.toml", JOURNAL),
    ]);
    let said = test_dir.grade(&[]);
    assert!(
        said.contains("With a total: 3") && !said.contains("attention"),
        "{said}"
    );
    for (file, words) in [
        ("grades.csv", r#""Ann",100,100,9,6,75,90,84,94,"Good""#),
        ("grades.csv", r#""absent","absent","#),
        ("grades.csv", "report 75 (design 9/12, tests 6/8)"),
        (
            "feedback/1-Ann.html",
            "viva 90 × 10% − 10 (by the instructor)",
        ),
        (
            "feedback/1-Ann.html",
            "Before the appeal: Fair (slow to answer)",
        ),
        ("feedback/1-Ann.html", "&lt;b&gt;Clear"),
        ("feedback/2-Bo.html", "Total <b>absent</b>"),
        ("feedback/3-Cy.html", "Set by the instructor"),
    ] {
        let text = test_dir.read(&format!("grades/{file}"));
        assert!(text.contains(words), "{words}: {text}");
        assert!(!text.contains("No hand-in") && !text.contains("Nothing was"));
    }
    assert_eq!(test_dir.read("marks.csv"), SHEET);
    assert_eq!(test_dir.read("grades/marking.toml"), JOURNAL);

    test_dir.write("marks.csv", &SHEET.replace("-10", "95"));
    assert!(test_dir.grade(&[]).contains("Check these marks"));
}

#[test]
fn a_choice_between_versions_stays_with_the_files_that_it_was_about() {
    if lacks(Language::C) {
        return;
    }
    let ignore_first = "format = 1\n[[entry]]\nkind = 'rename'\npath = '1/ring.c'\nname = ''\n";
    let test_dir = TestDir::with(&[
        ("in/1/ring.c", "int main(void) { return 0; }"),
        ("second/1/ring.c", &right(RING, "a")),
        ("grades/marking.toml", ignore_first),
    ]);
    let both = ["second", "--topic", RING];
    test_dir.grade(&both);
    assert_eq!(test_dir.gradebook()["students"][0]["score"], 100.0);

    // The path that was left out now leads to the version that was chosen.
    test_dir.write("in/1/ring.c", &right(RING, "a"));
    test_dir.write("second/1/ring.c", "int main(void) { return 0; }");
    test_dir.grade(&both);
    let gradebook = test_dir.gradebook();
    assert!(gradebook["students"][0]["score"].is_null());
    assert!(
        gradebook["warnings"]
            .to_string()
            .contains("1/ring.c was not carried out")
    );

    let said = test_dir.grade(&["--topic", RING]);
    assert!(said.contains("the last run had second"), "{said}");
    assert_eq!(test_dir.gradebook()["students"][0]["score"], 100.0);
}
