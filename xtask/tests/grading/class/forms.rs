//! `cardlab fill`, with the example class's forms, and the objectives in `grades.xlsx`.

use std::fs::{self, File};
use std::io::read_to_string;
use std::path::Path;

use assert_cmd::assert::Assert;
use lab_judge::Language;
use lab_office::excel::{Place, Sheet, Workbook};
use lab_office::{Kind, Package};
use zip::ZipArchive;

use super::RING;
use crate::support::{CARDLAB, TestDir, lacks, solution};

const COURSE: &str = r#"format = 1
adjustments = "marks.csv"
topics = { josephus-ring = 1 }
manual = { "报告" = 20, "答辩" = 10 }
[objectives]
expected = 0.9
Design = { programs = 3, "答辩" = 1 }
Writing = "报告"
"#;

impl TestDir {
    fn fill(&self, form: &str, out: &str) -> Assert {
        let mut command = self.command(CARDLAB);
        command
            .args(["fill", form, "--out", out, "--lang", "en"])
            .assert()
    }

    fn sheet(&self, file: &str, name: &str) -> Sheet {
        let workbook = Package::open(&self.path().join(file), Kind::Excel).and_then(Workbook::read);
        let mut sheets = workbook.expect("it is a workbook").sheets.into_iter();
        sheets.find(|sheet| sheet.name == name).expect(name)
    }
}

/// The values in one row, which is counted from 1.
fn row(sheet: &Sheet, number: u32) -> String {
    let cells: Vec<_> = sheet.row(number - 1).map(|(_, text)| text).collect();
    cells.join(" ")
}

fn in_repository(path: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .with_file_name("")
        .join(path);
    path.display().to_string()
}

#[test]
fn the_newest_marks_reach_each_form() {
    if lacks(Language::C) {
        return;
    }
    let marks = "学号,报告,答辩\n0024001,90,80\n0024002,60,缺考\n";
    let test_dir = TestDir::with(&[
        ("course.toml", COURSE),
        ("marks.csv", marks),
        ("in/0024001-张三.c", &solution(RING, &[])),
        ("in/0024002-李四.c", &solution(RING, &[])),
    ]);
    test_dir.grade(&[]);
    let summary = test_dir.sheet("grades/grades.xlsx", "Objectives");
    assert_eq!(row(&summary, 2), "Design 3 1 0.95 0.9 yes 1 1");
    assert_eq!(row(&summary, 3), "Writing 1 0.75 0.9 no 2 1");
    let students = test_dir.sheet("grades/grades.xlsx", "Attainment");
    assert_eq!(row(&students, 4), "0024002 李四 100 60 缺考 — 0.6");
    assert_eq!(
        students
            .formula(Place::parse("F3").unwrap())
            .unwrap()
            .replace('$', ""),
        r#"IF(COUNT(C3,E3)<2,"—",ROUND((C3/C2*Objectives!B2+E3/E2*Objectives!D2)/(Objectives!B2+Objectives!D2),3))"#
    );

    test_dir.write("marks.csv", &marks.replace("90", "50"));
    let form = |name| in_repository(&format!("examples/class/forms/{name}"));
    test_dir
        .fill(&form("registrar.xlsx"), "new/a.xlsx")
        .success();
    let filled = test_dir.sheet("new/a.xlsx", "成绩登记表");
    assert_eq!(row(&filled, 5), "1 0024001 张三 60 100 88 良好");
    assert_eq!(row(&filled, 6), "2 0024002 李四 缺考 100 缺考 缺考");

    // `grade` has not seen this column, so `fill` must be the one to warn of it.
    test_dir.write("marks.csv", "学号,报告,答辩,抄袭扣分\n0024001,50,80,20\n");
    let warned = test_dir.fill(&form("registrar.xlsx"), "new/b.xlsx");
    let said = String::from_utf8_lossy(&warned.get_output().stderr);
    assert!(said.contains("抄袭扣分"), "{said}");
    test_dir.write("marks.csv", &marks.replace("90", "50"));

    test_dir.fill(&form("canvas.csv"), "new").success();
    assert!(
        test_dir
            .read("new/canvas.csv")
            .contains(",10.00,44,100.00\n")
    );

    test_dir.fill(&form("moodle.csv"), "m.csv").success();
    assert!(test_dir.read("m.csv").contains(",17.6,20.00,"));
    let zip = File::open(test_dir.path().join("m-feedback.zip")).unwrap();
    let mut zip = ZipArchive::new(zip).unwrap();
    let page = zip.by_name("0024001-张三_501_assignsubmission_file_/feedback.html");
    assert!(read_to_string(page.unwrap()).unwrap().contains("报告 50"));
}

#[test]
fn the_first_releases_results_are_enough_and_no_file_is_lost() {
    let grades = fs::read_to_string(in_repository("xtask/tests/stored/0.1.0/grades/grades.json"));
    let form = "学号,平时(20%),期末(80%),总评,等级\n2024002,,,,\n";
    let test_dir = TestDir::with(&[
        ("grades/grades.json", &grades.unwrap()),
        ("form.csv", form),
        ("other.csv", "a,b\n1,2\n"),
        ("out.csv", "edited by hand"),
    ]);
    test_dir.fill("form.csv", "./form.csv").code(2);
    test_dir.fill("other.csv", "out.csv").code(2);
    assert_eq!(test_dir.read("out.csv"), "edited by hand");

    test_dir.fill("form.csv", "out.csv").success();
    assert_eq!(
        test_dir.read("out.csv"),
        form.replace(",,,,", ",60,70,68,及格")
    );
    assert_eq!(test_dir.read("out.backup-1.csv"), "edited by hand");
    assert_eq!(test_dir.read("form.csv"), form);
}
