//! DOCX and PDF, read back through LibreOffice and Poppler.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use assert_cmd::Command;
use lab_kit::Lang;
use lab_kit::testing::is_skipped;
use tempfile::tempdir;

use crate::support::{PNG, cardlab, command, lacks, names_in, read, stderr, student, write};

/// What some format or other would take for markup.
const HOSTILE: &str = r#"<script>alert(1)</script>&amp;#panic("x")$x$@y//z"#;

fn cannot_read_back() -> bool {
    lacks(&["lowriter", "typst", "pdftotext"]) || lacks_fonts()
}

fn lacks_fonts() -> bool {
    let listed = Command::new("fc-list").arg(":lang=zh").output();
    is_skipped(
        "a Chinese font",
        listed.is_ok_and(|it| !it.stdout.is_empty()),
    )
}

/// The pages of the PDF and of the DOCX in `folder`, as text without white space.
fn pages(folder: &Path) -> [Vec<String>; 2] {
    let profile = format!("-env:UserInstallation=file:///{}/profile", folder.display());
    let args = [
        "--headless",
        "--convert-to",
        "pdf",
        "--outdir",
        "word",
        "report.docx",
    ];
    Command::new("lowriter")
        .arg(profile)
        .args(args)
        .current_dir(folder)
        .assert()
        .success();
    ["report.pdf", "word/report.pdf"].map(|pdf| {
        let run = Command::new("pdftotext")
            .args(["-layout", pdf, "-"])
            .current_dir(folder)
            .assert()
            .success();
        let text = String::from_utf8_lossy(&run.get_output().stdout);
        text.split('\x0C')
            .map(|page| page.split_whitespace().collect())
            .collect()
    })
}

#[test]
fn the_contents_give_each_sections_page() {
    if cannot_read_back() {
        return;
    }
    for lang in Lang::ALL {
        let home = tempdir().unwrap();
        let args = format!(
            "report josephus-ring --format docx,pdf --out . --lang {}",
            lang.code()
        );
        cardlab(home.path(), &args).success();
        assert_eq!(names_in(home.path()), "report.docx report.pdf");
        let document = docx_part(home.path(), "report.docx", "word/document.xml");
        let count = |part| document.matches(part).count();
        assert_eq!(
            [
                count("\"Heading1\""),
                count("\"Heading2\""),
                count("<w:drawing>")
            ],
            [4, 7, 5]
        );

        assert_eq!(count(" TOC "), 1);
        assert_eq!(
            count(lang.pick(r"SEQ Figure \* ARABIC \s 1", r"SEQ 图 \* ARABIC \s 1")),
            5
        );
        assert_eq!(count(">1.6 "), 1, "only the contents have typed numbers");

        for pages in pages(home.path()) {
            let header = lang.pick("DataStructuresCourseDesignReport", "数据结构课程设计报告");
            assert!(
                pages[1..pages.len() - 1]
                    .iter()
                    .all(|it| it.starts_with(header))
            );
            // LibreOffice counts the captions itself, and must start again in each chapter.
            assert!(pages.concat().contains(lang.pick("Table2-1.", "表2-1")));
            let heading = lang.pick("1.6Testresults", "1.6测试结果");
            // The cover and the contents come before page 1.
            let page = 1 + pages[2..]
                .iter()
                .position(|page| page.contains(heading))
                .unwrap();
            let entry = pages[1]
                .split_once(heading)
                .unwrap()
                .1
                .trim_start_matches(['.', '\u{2060}']);
            assert!(entry.starts_with(&format!("{page}2")), "{page}: {entry}");
            assert!(pages[page + 1].ends_with(&page.to_string()));
        }
    }
}

#[test]
fn a_students_text_stays_text_in_every_format() {
    if cannot_read_back() || lacks(&["gcc"]) {
        return;
    }
    let long = "q".repeat(3000);
    let print =
        format!(r#"puts({HOSTILE:?} "\n```\n\033[2J\357\277\277"); /* {long} */ return 0;"#);
    let home = student("<b>#1", &[("return 0;", &print)]);
    write(home.path(), "josephus-ring/a.png", PNG);
    let notes = format!(
        "## Summary\n\nIt {HOSTILE} \x07\n\n{long}\n\n- ![<i>](a.png)\n\n```flowchart\n{HOSTILE}\n```\n\n\
         ````\n{HOSTILE}\n```\n\x1B[2J\u{FFFF}\n````\n"
    );
    write(home.path(), "josephus-ring/notes.md", notes);
    cardlab(home.path(), "report --format html,md,docx,pdf --lang en").code(1);

    let folder = home.path().join("report");
    let html = read(&folder, "report.html");
    assert_eq!(html.matches("<script").count(), 1);
    assert!(
        !html.contains("<b>") && !html.contains("<i>") && html.contains("src=\"data:image/png")
    );
    assert!(read(&folder, "report.md").contains(&format!("{HOSTILE}\n```\n␛[2J\u{FFFD}\n````")));
    for pages in pages(&folder) {
        let text = pages.concat();
        assert!(pages[0].contains("<b>#1") && text.contains(&format!("{HOSTILE}```")));
        assert!(text.contains(&format!("It{HOSTILE}")));
        assert!(
            text.matches('q').count() >= 2 * long.len(),
            "a long line ran off the page"
        );
    }
}

#[test]
fn the_same_inputs_give_the_same_bytes_and_the_schools_page() {
    if lacks(&["typst"]) || lacks_fonts() {
        return;
    }
    // Without the results there are no timings, and without a cover no date.
    let course = "format = 1\n[report]\nsections = ['contents', 'details', 'analysis']\n\
                  margins_cm = [2.54, 2, 2, 3]\nbody_font = '楷体'\nfont_size = '五号'\n";
    let homes = [tempdir().unwrap(), tempdir().unwrap()];
    for home in &homes {
        write(home.path(), "course.toml", course);
        cardlab(
            home.path(),
            "report go-fish --format html,md,docx,pdf --out . --lang en",
        )
        .success();
    }
    for name in ["report.html", "report.md", "report.docx", "report.pdf"] {
        let [one, other] = homes
            .each_ref()
            .map(|home| fs::read(home.path().join(name)).unwrap());
        assert!(one == other, "{name}");
    }
    let part = |name| docx_part(homes[0].path(), "report.docx", name);
    assert!(
        part("word/document.xml")
            .contains(r#"w:top="1440" w:right="1134" w:bottom="1134" w:left="1701""#)
    );
    assert!(part("word/styles.xml").contains("w:eastAsia=\"楷体\"/>\n  <w:sz w:val=\"21\"/>"));
    assert!(read(homes[0].path(), "report.html").contains("margin: 2.54cm 2.0cm 2.0cm 3.0cm;"));
}

#[test]
fn without_typst_its_source_is_written() {
    let home = tempdir().unwrap();
    let mut cardlab = command(home.path(), "report go-fish --format pdf --out . --lang en");
    let run = cardlab.env("PATH", "").assert().success();
    assert!(stderr(&run).contains("typst is not installed. Get it from"));
    assert_eq!(names_in(home.path()), "figures report.typ");
    if !lacks(&["typst"]) {
        Command::new("typst")
            .args(["compile", "report.typ"])
            .current_dir(&home)
            .assert()
            .success();
    }
}

#[test]
fn a_missing_chinese_font_is_an_error_and_no_blank_figure() {
    let home = tempdir().unwrap();
    write(
        home.path(),
        "fonts.conf",
        "<fontconfig><dir>/nowhere</dir></fontconfig>",
    );
    let mut cardlab = command(home.path(), "report go-fish --format docx --lang zh");
    let run = cardlab
        .env("FONTCONFIG_FILE", home.path().join("fonts.conf"))
        .assert()
        .code(2);
    assert!(stderr(&run).contains("需要中文字体"));
    assert_eq!(names_in(home.path()), "fonts.conf");
}

/// One of the XML files in a DOCX.
fn docx_part(folder: &Path, docx: &str, part: &str) -> String {
    let read =
        || io::read_to_string(zip::ZipArchive::new(File::open(folder.join(docx))?)?.by_name(part)?);
    read().expect("it is a zip with that file")
}
