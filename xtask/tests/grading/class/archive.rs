//! `cardlab archive`, and grading again from what it has written.

use std::fs;
use std::path::Path;

use lab_judge::Language;

use super::{prompting, right};
use crate::mistakes::RING;
use crate::support::{CARDLAB, TestDir, lacks};

const COURSE: &str = "format = 1\nadjustments = 'office/marks.csv'\nlate_penalty = 5\n\
    [topics]\njosephus-ring = 1\nflip-cards = 1\n[manual]\nreport = 20";

const JOURNAL: &str =
    "format = 1\n[[entry]]\nkind = 'rename'\npath = 'homework.c'\nname = '2-Bo'\n";

#[test]
fn an_archive_has_the_newest_marks_and_gives_the_same_gradebook_again() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[
        ("in/1-Ann/ring.c", &right(RING, "a")),
        ("in/1-Ann/report.txt", "My report"),
        ("late/homework.c", &prompting("b")),
        (
            "office/list.csv",
            "id,name,class\n1,Ann,A/1\n2,Bo,B\n3,Cy,B\n",
        ),
        ("office/marks.csv", "id,report\n1,50\n2,80\n"),
        ("course.toml", COURSE),
        ("grades/marking.toml", JOURNAL),
    ]);
    let options = "--roster office/list.csv --late late --seed 12345 --topic josephus-ring";
    test_dir.grade(&Vec::from_iter(options.split(' ')));
    test_dir.write("office/marks.csv", "id,report\n1,90\n2,80\n");
    let archive = |out| {
        test_dir
            .command(CARDLAB)
            .args(["archive", "--out", out])
            .assert()
    };
    archive("kept").success();
    archive("kept").code(2);

    let ann = "kept/students/A_1/1-Ann";
    assert_eq!(
        test_dir.read(&format!("{ann}/report/report.txt")),
        "My report"
    );
    assert_eq!(
        test_dir.read(&format!("{ann}/source/{RING}/ring.c")),
        right(RING, "a")
    );
    assert!(
        test_dir
            .read(&format!("{ann}/feedback.html"))
            .contains("report 90")
    );
    let sheet = test_dir
        .path()
        .join("kept/students/B/3-Cy/marking-sheet.docx");
    assert!(fs::read(sheet).unwrap().starts_with(b"PK"));
    let kept = test_dir.read("kept/grades.csv");
    assert!(
        kept.contains("Total 98") && kept.contains("Total 75"),
        "{kept}"
    );

    // The same sheets through `fill`, which replaces only those that no one has changed.
    let form = crate::support::crate_root("../examples/class/forms/marking-sheet.docx");
    let fill = |form: &[&Path]| {
        let mut command = test_dir.command(CARDLAB);
        command
            .args(["fill", "--out", "sheets"])
            .args(form)
            .assert()
    };
    fill(&[]).success();
    let bytes = |name| fs::read(test_dir.path().join(name)).unwrap();
    assert_eq!(bytes("sheets/all.docx"), bytes("kept/marking-sheets.docx"));
    test_dir.write("sheets/2-Bo.docx", "signed");
    fill(&[&form]).success();
    assert_eq!(test_dir.read("sheets/2-Bo.backup-1.docx"), "signed");
    assert!(!test_dir.path().join("sheets/1-Ann.backup-1.docx").exists());

    for folder in ["in", "late", "office", "grades"] {
        fs::remove_dir_all(test_dir.path().join(folder)).unwrap();
    }
    fs::remove_file(test_dir.path().join("course.toml")).unwrap();
    let readme = test_dir.read("kept/README.txt");
    let (_, args) = readme.trim_end().rsplit_once("    cardlab ").unwrap();
    let mut again = test_dir.command(CARDLAB);
    again.current_dir(test_dir.path().join("kept/regrade"));
    again.args(args.split(' ')).assert().success();
    assert_eq!(test_dir.read("kept/regrade/grades/grades.csv"), kept);
    assert!(
        test_dir
            .read("kept/regrade/grades/grades.json")
            .contains("\"seed\": 12345")
    );
}
