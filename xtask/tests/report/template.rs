//! A school's template, from the course's settings to the student's zip.

use std::fs;

use lab_office::{Kind, Package};
use tempfile::tempdir;

use crate::support::{PNG, cardlab, command, lacks, names_in, read, stderr, write};

/// A made-up template in RTF, which is what many a `.doc` file really holds.
const OLD_TEMPLATE: &str = r"{\rtf1 {\header Example University\par}
Student number: {\ul                }\par Laboratory: ________\par\page
{\b 1. Problem statement}\par Describe the task here.\par {\b 2. Testing}\par}";

#[test]
fn the_course_hands_out_its_template_and_the_report_is_written_inside_it() {
    if lacks(&["soffice", "gcc"]) {
        return;
    }
    let home = tempdir().unwrap();
    write(home.path(), "school.doc", OLD_TEMPLATE);
    write(home.path(), "badge.png", PNG);
    let course = "format = 1\n[report]\ntemplate = 'school.doc'\nlogo = 'badge.png'\n\
                  sections = ['cover', 'requirements', 'results']\n";
    write(home.path(), "course.toml", course);
    cardlab(
        home.path(),
        "start mine josephus-ring --language c --course course.toml",
    )
    .success();
    let mine = home.path().join("mine");
    let settings = read(&mine, "lab.toml").replace("id = \"\"", "id = \"2024001\"");
    write(&mine, "lab.toml", settings);
    let given = fs::read(mine.join("template.docx")).unwrap();

    let said = stderr(&cardlab(&mine, "report --lang en").code(1));
    for line in [
        "Filled Student number: 2024001",
        "Test results → 2. Testing",
        "Not filled: “Laboratory”",
    ] {
        assert!(said.contains(line), "{line}\n{said}");
    }
    assert_eq!(fs::read(mine.join("template.docx")).unwrap(), given);
    let template = Package::read(&given, Kind::Word).unwrap();
    let report = Package::open(&mine.join("report/report.docx"), Kind::Word).unwrap();
    let header = template
        .linked("word/document.xml", "header")
        .unwrap()
        .pop()
        .unwrap();
    assert_eq!(report.bytes(&header), template.bytes(&header));
    let text = report.text("word/document.xml").unwrap();
    assert!(text.contains("2024001") && !text.contains("Describe the task here"));

    cardlab(&mine, "pack --name Zhang").success();
    let zip = fs::read(mine.join("2024001-Zhang.zip")).unwrap();
    let names = String::from_utf8_lossy(&zip);
    assert!(names.contains("report.docx") && !names.contains("template.docx"));
}

#[test]
fn a_file_that_cannot_be_a_template_is_refused_with_the_remedy() {
    let home = tempdir().unwrap();
    write(home.path(), "old.doc", OLD_TEMPLATE);
    write(home.path(), "text.docx", "not a zip");
    // Elsewhere LibreOffice is also found without the PATH.
    let names = ["text.docx", "old.doc"];
    for name in names
        .iter()
        .take(if cfg!(target_os = "linux") { 2 } else { 1 })
    {
        let mut cardlab = command(
            home.path(),
            &format!("report --template {name} --out new --lang en"),
        );
        let said = stderr(&cardlab.env("PATH", "").assert().code(2));
        assert!(
            said.contains(name) && said.contains("save it as .docx"),
            "{said}"
        );
    }
    assert_eq!(names_in(home.path()), "old.doc text.docx");
}
