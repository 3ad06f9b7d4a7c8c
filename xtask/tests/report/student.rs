//! `report` on a student's own work.

use tempfile::tempdir;

use crate::support::{PNG, cardlab, lacks, names_in, read, stderr, student, write};

const NOTES: &str = "josephus-ring/notes.md";
const REPORT: &str = "report --format md --lang en";

#[test]
fn unwritten_sections_are_marked_and_none_has_the_references_prose() {
    if lacks(&["gcc"]) {
        return;
    }
    let home = student("2024001", &[]);
    let notes =
        read(home.path(), NOTES).replace("## Analysis\n", "## 4. Analysis\nIt is quadratic.\n");
    write(home.path(), NOTES, notes);
    // Anywhere inside the folder, it is about the student.
    let run = cardlab(&home.path().join("go-fish"), REPORT).success();
    insta::assert_snapshot!("terminal", stderr(&run));

    let report = read(home.path(), "report/report.md");
    write(home.path(), "report/report-2.md", "");
    assert!(stderr(&cardlab(home.path(), "pack --lang en")).contains("report-2.md are in the zip"));
    assert!(!report.contains("Rust"));
    assert_eq!(report.matches("Not written yet").count(), 3);
    for part in [
        "| Name | 张三 |",
        "It is quadratic.",
        "100 / 100, passed",
        "int main(",
        "Which function calls which",
    ] {
        assert!(report.contains(part), "{part}");
    }
    let prose = include_str!("../../../crates/josephus-ring/course/report.md");
    for line in prose.lines().filter(|line| line.len() > 60) {
        assert!(!report.contains(&line[..30]), "{line}");
    }
    assert!(!report.contains("Which data structure") && !report.contains("pub struct"));
    assert!(!report.contains("reference solution") && !report.contains("generated input |"));
    assert!(report.contains("gcc main.c -o main") && report.contains("steps grow"));

    write(home.path(), NOTES, "## 使用说明\nDouble-click it.\n");
    cardlab(home.path(), &format!("{REPORT} --reference-figures")).success();
    let report = read(home.path(), "report/report.md");
    assert!(
        report.contains("How to use it\n\nDouble-click it.\n\n![")
            && !report.contains("gcc main.c")
    );
    assert_eq!(
        report
            .matches("(expected behaviour, from the reference solution)](")
            .count(),
        2
    );
}

#[test]
fn the_extra_inputs_are_the_same_for_one_student_and_differ_between_two() {
    if lacks(&["gcc"]) {
        return;
    }
    let [first, again, other] = ["2024001", "2024001", "2024002"].map(|id| {
        let home = student(id, &[]);
        cardlab(home.path(), REPORT).success();
        let report = read(home.path(), "report/report.md");
        let line = report.lines().find(|it| it.contains("Input 1 (")).unwrap();
        let (_, figure) = line.trim_end_matches(')').rsplit_once('(').unwrap();
        read(&home.path().join("report"), figure)
    });
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn work_that_fails_gets_a_report_that_says_so() {
    if lacks(&["gcc"]) {
        return;
    }
    for (change, words) in [
        (
            "abort(); before = append",
            ["0 / 100, crashed", "The right output"],
        ),
        ("oops before = append", ["0 / 100, compile error", "oops"]),
    ] {
        let home = student("1", &[("before = append", change)]);
        cardlab(
            home.path(),
            "report josephus-ring go-fish --format md --lang en",
        )
        .code(1);
        let report = read(home.path(), "report/report.md");
        for part in words.iter().chain(&["0 / 100, not started"]) {
            assert!(report.contains(part), "{part}");
        }
        assert!(!report.contains("(passed)"));
    }
}

#[test]
fn a_lone_file_needs_no_folder() {
    if lacks(&["python3"]) {
        return;
    }
    let home = tempdir().unwrap();
    write(home.path(), "a.py", "input()\nprint('mine')\n");
    cardlab(
        home.path(),
        "report flip-cards --from a.py --format md --lang en",
    )
    .code(1);
    let report = read(home.path(), "report/report.md");
    assert!(report.contains("```text\nmine\n```") && report.contains("python a.py"));
}

#[test]
fn the_notes_are_printed_as_they_were_typed() {
    let home = tempdir().unwrap();
    let home = home.path();
    cardlab(home, "start . josephus-ring --language c --lang en").success();
    let typed = ["My own title", r"It is in C:\me\_lab\*.c", "[1]: a-book"];
    let [title, path, book] = typed;
    let given = read(home, NOTES);
    write(
        home,
        NOTES,
        format!("# {title}\n{given}\n{path}\n\n{book}\n"),
    );
    cardlab(home, "report josephus-ring --format html --lang en").code(1);
    let report = read(home, "report/report.html");
    for text in typed {
        assert!(report.contains(text), "{text}");
    }
}

#[test]
fn pictures_come_only_from_the_students_folder() {
    let (home, outside) = (tempdir().unwrap(), tempdir().unwrap());
    let home = home.path();
    cardlab(home, "start . josephus-ring --language c --lang zh").success();
    write(home, "josephus-ring/屏幕截图 1.png", PNG);
    write(home, "josephus-ring/fake.png", "text");
    write(outside.path(), "private.png", PNG);
    let private = outside.path().join("private.png").display().to_string();
    write(
        home,
        NOTES,
        format!("## 总结\n![](屏幕截图 1.png)\n![a](fake.png)\n![b]({private})\n## 致谢\n谢谢"),
    );

    let said = stderr(&cardlab(home, REPORT).code(1));
    for part in [
        "fake.png is not a PNG",
        "private.png is not in your folder",
        "“Thanks” is left out",
    ] {
        assert!(said.contains(part), "{part}: {said}");
    }
    assert!(read(home, "report/report.md").contains("![Figure 2-1. 屏幕截图 1](figures/"));
    assert_eq!(
        names_in(&home.join("report/figures"))
            .matches(".png")
            .count(),
        1
    );
}

#[test]
fn a_schools_rules_reach_the_student_through_start() {
    let home = tempdir().unwrap();
    let home = home.path();
    let course = r#"format = 1
        [cover]
        school = "示例大学"
        "专业" = ""
        [report]
        cover_title = "实验报告"
        sections = ["cover", "abstract", "contents", "results", "outline", "review", "summary"]
        [headings]
        outline = "总体设计"
        review = "自评"
    "#;
    write(home, "course.toml", course);
    cardlab(
        home,
        "start lab go-fish --language c --course course.toml --lang zh",
    )
    .success();
    write(home, "lab/notes.md", read(home, "lab/notes.md") + "良好");
    write(
        home,
        "lab/lab.toml",
        read(home, "lab/lab.toml").replace(r#""专业" = """#, r#""专业" = "软件""#),
    );

    for args in ["", "--course course.toml"] {
        cardlab(
            home,
            &format!("report --from lab --format md --lang zh {args}"),
        )
        .code(1);
        let report = read(home, "report/report.md");
        let headings: Vec<_> = report
            .lines()
            .filter(|it| it.starts_with('#') && !it.starts_with("####"))
            .collect();
        assert_eq!(
            headings.join(" "),
            "# 实验报告 ## 摘要 ## 目录 ## 1 钓鱼纸牌 ### 1.1 测试结果 ### 1.2 总体设计 ## 自评 ## 2 总结"
        );
        assert!(
            report.contains("| 学校 | 示例大学 |\n| 专业 | 软件 |\n\n")
                && report.contains("自评\n\n良好")
        );
    }
}

#[test]
fn a_rust_starter_plays_its_own_game_and_prints_only_the_files_that_were_changed() {
    let home = tempdir().unwrap();
    let home = home.path();
    cardlab(home, "start . poker-sort").success();
    write(
        home,
        "crates/poker-sort/src/sort.rs",
        include_str!("../../../crates/poker-sort/src/sort.rs"),
    );
    cardlab(home, REPORT).success();
    let report = read(home, "report/report.md");
    assert!(report.contains("The interactive program. ") && report.contains("A-1. src/sort.rs"));
    assert!(!report.contains("A-2. "));
}
