//! Teams and late hand-ins. The topics are two tiny problems, so that grading takes little time.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{list, plain};
use crate::support::TestDir;

const ROSTER: &str = "学号,姓名,组号\n\
    2024001,张三,1\n2024002,李四,1\n\
    2024003,王五,2\n2024004,赵六,2\n\
    2024005,孙七,3\n2024006,周八,3\n2024007,吴九,3\n\
    2024008,郑十,4\n2024009,冯二,4\n";

/// A right program for both topics. It is like no other with another `variable`.
fn right(variable: &str) -> String {
    format!("#include <stdio.h>\nint {variable};\nint main(void) {{ puts(\"1 2\"); }}\n")
}

/// Differs from `right("a")` only by a space in a string.
fn wrong() -> String {
    right("a").replace("1 2", "12")
}

fn course(settings: &str) -> TestDir {
    let dir = TestDir::with(&[("roster.csv", ROSTER)]);
    for topic in ["alpha", "beta"] {
        dir.write(
            &format!("problems/{topic}/README.md"),
            &format!("# {topic}\n"),
        );
        dir.write(&format!("problems/{topic}/cases/1.in"), "0\n");
        dir.write(&format!("problems/{topic}/cases/1.out"), "1 2\n");
    }
    set(&dir, settings);
    dir
}

fn set(dir: &TestDir, settings: &str) {
    let start = "format = 1\nfindings = false\nlearn_protocols = false\nroster = \"roster.csv\"";
    dir.write(
        "course.toml",
        &format!("{start}\n{settings}\n[topics]\nalpha = 1\nbeta = 1\n"),
    );
}

/// For each student, the score of each topic, whether it was late and who else handed it in.
fn marks(dir: &TestDir) -> Vec<String> {
    let topic = |it: &Value| {
        let late = if it["late"] == true { " late" } else { "" };
        let by = it["handed_in_by"].as_str().map(|by| format!(" by {by}"));
        format!("{}{late}{}", it["score"], by.unwrap_or_default())
    };
    let student = |it: &Value| {
        format!(
            "{}: {}",
            plain(&it["name"]),
            list(&it["topics"]).iter().map(topic).join(", ")
        )
    };
    list(&dir.gradebook()["students"])
        .iter()
        .map(student)
        .collect()
}

#[test]
fn a_teams_program_counts_for_each_member_unless_there_are_two() {
    let dir = course("");
    dir.write("in/第1组/李四/alpha.c", &right("a"));
    dir.write("in/第1组/beta.c", &right("a"));
    // This team has divided the topics.
    dir.write("in/王五/alpha.c", &right("a"));
    dir.write("in/王五/报告.txt", "");
    dir.write("in/赵六/beta.c", &right("a"));
    // Two of this team have worked alone.
    dir.write("in/孙七/alpha.c", &right("a"));
    dir.write("in/孙七/beta.c", &right("a"));
    dir.write("in/周八/alpha.c", &wrong());
    // One member's program competes with the team's.
    dir.write("in/第4组/alpha.c", &right("a"));
    dir.write("in/郑十/alpha.c", &wrong());
    dir.write("in/homework/main.c", "// 作者：吴九\n");
    dir.write("in/homework/报告.txt", "");

    let said = dir.grade(&["--jobs", "1"]);
    assert!(said.contains("Programs graded in this run: 3."), "{said}");
    assert_eq!(
        marks(&dir),
        [
            "张三: 100.0, 100.0",
            "李四: 100.0, 100.0",
            "王五: 100.0, 100.0 by 2024004-赵六",
            "赵六: 100.0 by 2024003-王五, 100.0",
            "孙七: 100.0, 100.0",
            "周八: 0.0, null",
            "吴九: null, null",
            "郑十: null, null",
            "冯二: null by 2024008-郑十, null",
        ]
    );
    let gradebook = dir.gradebook();
    let students = &gradebook["students"];
    assert_eq!(
        students[3]["reports"],
        json!(["reports/2024003-王五/报告.txt"])
    );
    assert_eq!(
        dir.read("grades/sources/alpha/2024004-赵六/alpha.c"),
        right("a")
    );
    for (student, path) in [(6, "周八/alpha.c"), (8, "郑十/alpha.c")] {
        let second = &students[student]["topics"][0]["candidates"][1];
        assert_eq!(second["path"], path);
        assert_eq!(
            dir.read(&format!("grades/{}/alpha.c", plain(&second["folder"]))),
            wrong()
        );
    }
    let unmatched = &gradebook["unmatched"][0];
    assert_eq!(unmatched["possible_students"], json!(["2024007-吴九"]));
    let kept = [
        "sources/unmatched/homework/main.c",
        "reports/unmatched/homework/报告.txt",
    ];
    assert_eq!(unmatched["files"], json!(kept));
    assert_eq!(dir.read(&format!("grades/{}", kept[0])), "// 作者：吴九\n");
    let index = dir.read("grades/index.html");
    assert!(
        index.contains("Teams that handed in different work") && index.contains("Graded as teams")
    );

    set(
        &dir,
        "[rename]\n\"周八/alpha.c\" = \"\"\n\"郑十/alpha.c\" = \"\"",
    );
    dir.grade(&[]);
    let totals = list(&dir.gradebook()["students"])
        .iter()
        .map(|it| &it["score"])
        .join(" ");
    assert_eq!(
        totals,
        "100.0 100.0 100.0 100.0 100.0 100.0 100.0 50.0 50.0"
    );

    set(&dir, "teams = false");
    dir.grade(&[]);
    assert_eq!(marks(&dir)[2..4], ["王五: 100.0, 0.0", "赵六: 0.0, 100.0"]);
}

#[test]
fn nothing_is_shared_where_most_teams_worked_separately() {
    let dir = course("best = 1");
    for (name, variable) in [("张三", "a"), ("李四", "b"), ("孙七", "a"), ("周八", "b")] {
        dir.write(&format!("in/{name}/alpha.c"), &right(variable));
    }
    // Each of these two has handed in all that the course asks for.
    dir.write("in/王五/alpha.c", &wrong());
    dir.write("in/赵六/beta.c", &right("a"));
    dir.write("in/郑十/alpha.c", &right("a"));
    dir.grade(&[]);
    let totals = list(&dir.gradebook()["students"])
        .iter()
        .map(|it| &it["score"])
        .join(" ");
    assert_eq!(totals, "100.0 100.0 0.0 100.0 100.0 100.0 null 100.0 null");
}

#[test]
fn only_what_came_for_the_first_time_in_a_late_download_is_late() {
    let dir = course("late_penalty = 10\nlater_download_wins = true");
    // The late download lies inside the other, and repeats one topic.
    dir.write("in/第1组/alpha.c", &right("a"));
    dir.write("in/late/第1组/alpha.c", &(right("a") + "// \"again\"\n"));
    dir.write("in/late/第1组/beta.c", &right("a"));
    dir.write("in/王五/alpha.c", &right("a"));
    dir.write("in/late/王五/main.c", &right("a"));
    // One member corrects the team's program, in a download of its own.
    dir.write("in/第3组/alpha.c", &wrong());
    dir.write("2024005-孙七/alpha.c", &right("a"));
    dir.write("in/郑十_LATE_51_700001_alpha.c", &right("a"));

    dir.grade(&["--late", "in/late", "--late", "2024005-孙七"]);
    assert_eq!(
        marks(&dir),
        [
            "张三: 100.0, 100.0 late",
            "李四: 100.0, 100.0 late",
            "王五: 100.0, 0.0",
            "赵六: 100.0 by 2024003-王五, 0.0",
            "孙七: 100.0 late, 0.0",
            "周八: 100.0 late by 2024005-孙七, 0.0",
            "吴九: 100.0 late by 2024005-孙七, 0.0",
            "郑十: 100.0 late, 0.0",
            "冯二: 100.0 late by 2024008-郑十, 0.0",
        ]
    );
    let gradebook = dir.gradebook();
    let column = |field| {
        list(&gradebook["students"])
            .iter()
            .map(|it| &it[field])
            .join(" ")
    };
    assert_eq!(
        column("late"),
        "true true false false true true true true true"
    );
    assert_eq!(
        column("score"),
        "95.0 95.0 50.0 50.0 40.0 40.0 40.0 40.0 40.0"
    );
    assert!(
        dir.read("grades/index.html")
            .contains("alpha.c was replaced by 2024005-孙七")
    );
}
