//! An instructor's own problems, through the commands that the instructor types.

mod data_files;
mod faults;
mod handout;
mod shipped;

use std::fs;

use lab_judge::Language;
use serde_json::Value;

use crate::mistakes::RING;
use crate::support::{CARDLAB, TestDir, lacks, solution};

const STATEMENT: &str = "# 两数之和\n\n输入两个整数，输出它们的和。\n";

const READS: &str = r#"reads = [{ kind = "number", names = ["a", "b"], min = -50, max = 50 }]"#;

/// A program that reads `a` and `b`, and then runs `body`.
fn adder(body: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{ int a, b; scanf(\"%d%d\", &a, &b); {body} }}\n")
}

fn printing(value: &str) -> String {
    adder(&format!("printf(\"%d\\n\", {value});"))
}

/// A course whose problem `sum` has the three files that are enough, and then these `others`.
fn course(others: &[(&str, &str)]) -> TestDir {
    let test_dir = TestDir::with(&[
        ("course.toml", "format = 1\n[topics]\nsum = 1\n"),
        ("problems/sum/README.md", STATEMENT),
        ("problems/sum/solution.c", &printing("a + b")),
        ("problems/sum/cases/1.in", "31 -7\n"),
    ]);
    for (name, text) in others {
        test_dir.write(&format!("problems/sum/{name}"), text);
    }
    test_dir
}

impl TestDir {
    /// The JSON result of a C program on `topic`.
    fn result_on(&self, topic: &str, program: &str) -> Value {
        self.write("main.c", program);
        let line = format!("check main.c --json --lang en --topic {topic}");
        let output = self.command(CARDLAB).args(line.split(' ')).output();
        let output = output.expect("cardlab starts");
        let all: Value =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        all["students"][0]["topics"][0].clone()
    }
}

#[test]
fn three_files_grade_a_class_and_any_change_grades_it_again() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = course(&[]);
    test_dir.write("in/1-Ann/sum.c", &printing("b + a"));
    test_dir.write("in/2-Bo/两数之和.c", &printing("a < 0 ? 0 : a + b"));
    test_dir.write("in/3-Cy/main.c", &printing("0 + a + b"));
    test_dir.write(
        "roster.csv",
        "id,name,topic\n1,Ann,sum\n2,Bo,两数之和\n3,Cy,sum、迷宫\n",
    );
    test_dir.expect("", "list", 0, &["12. sum", "两数之和"]);

    let totals = |graded_anew: &str| {
        assert!(
            test_dir
                .grade(&["--roster", "roster.csv"])
                .contains(graded_anew)
        );
        let students = test_dir.gradebook()["students"].as_array().cloned();
        Vec::from_iter(
            students
                .into_iter()
                .flatten()
                .map(|it| it["score"].as_f64()),
        )
    };
    // Cy also chose a topic that does not exist, so any total could be wrong.
    assert_eq!(totals("run: 3"), [Some(100.0), Some(100.0), None]);
    assert!(
        test_dir.gradebook()["warnings"]
            .to_string()
            .contains("“迷宫” is not a topic")
    );
    assert_eq!(totals("run: 0")[1], Some(100.0));
    test_dir.write("problems/sum/cases/2.in", "-1 5");
    assert_eq!(totals("run: 3")[1], Some(50.0));
}

#[test]
fn ranges_give_cases_and_the_smallest_failure_and_a_wrong_solution_gives_advice() {
    if lacks(Language::C) {
        return;
    }
    let mistake = format!(
        "// Mind the sign of b.\n{}",
        printing("a + (b < 0 ? -b : b)")
    );
    let test_dir = course(&[("problem.toml", READS), ("mistakes/drops-sign.c", &mistake)]);
    let result = test_dir.result_on("sum", &printing("b < 0 ? a - b : a + b"));
    assert_eq!(result["mistake"], "drops-sign");
    assert_eq!(result["counterexample"]["input"], "0 -1\n");
    test_dir.expect(
        "",
        "check main.c --topic problems/sum",
        1,
        &["Mind the sign of b."],
    );
    let unknown = test_dir.result_on("sum", &printing("a + b + (a < 0)"));
    assert_eq!(unknown["mistake"], Value::Null);
    let advice = unknown["advice"].as_str().unwrap();
    assert!(advice.contains("only when a is negative"), "{advice}");
    assert!(advice.contains("too large by 1"), "{advice}");
}

#[test]
fn a_report_exposes_a_mistake_with_a_given_case_if_no_other_can_be_made() {
    if lacks(Language::C) {
        return;
    }
    let mistake = format!("// Mind the sign of b.\n{}", printing("a - b"));
    let test_dir = course(&[("mistakes/minus.c", &mistake)]);
    test_dir.expect("", "report sum --format md --out out", 0, &[]);
    let report = test_dir.read("out/report.md");
    let row = report.lines().find(|it| it.contains("Mind the sign of b."));
    let row = row.expect("the mistake has a row");
    assert!(row.contains("31 -7") && row.contains("38"), "{row}");
}

#[test]
fn a_generators_inputs_shrink_by_size() {
    if lacks(Language::C) {
        return;
    }
    let generator = r#"#include <stdio.h>
        #include <stdlib.h>
        int main(int argc, char **argv) {
            long value = 1;
            for (int size = atoi(argv[2]) / 3; size > 0; size--) value *= 10;
            printf("%ld %d\n", value, atoi(argv[1]) % 10);
        }"#;
    let test_dir = course(&[("generator.c", generator)]);
    let result = test_dir.result_on("sum", &printing("(short)(a + b)"));
    let input = result["counterexample"]["input"].as_str().unwrap();
    assert!(input.starts_with("100000 "), "{input}");
}

#[test]
fn a_checker_decides_what_is_right_and_its_failure_gives_no_mark() {
    if lacks(Language::C) || lacks(Language::Python) {
        return;
    }
    let checker = "import sys\n_, output, answer = (open(path).read() for path in sys.argv[1:])\n\
        print('not the sum')\nsys.exit(int(abs(int(output)) != abs(int(answer))))\n";
    let test_dir = course(&[("checker.py", checker)]);
    let verdict = |program: &str| test_dir.result_on("sum", program)["verdict"].clone();
    assert_eq!(verdict(&printing("-a - b")), "accepted");
    assert_eq!(verdict(&printing("a")), "wrong-answer");
    let told = ["rejects yours.\n  not the sum", "--topic problems/sum/ "];
    test_dir.expect("", "check main.c --topic sum", 1, &told);
    assert_eq!(
        verdict(&adder("printf(\"Sum: %d\", a + b);")),
        "presentation"
    );
    // Python exits with 1 after an exception too.
    assert_eq!(verdict(&adder("puts(\"none\");")), "judge-error");
}

#[test]
fn a_problems_own_time_limit_replaces_the_courses() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = course(&[("problem.toml", "[limits]\nseconds = 0.1")]);
    let slow = adder("while (clock() < CLOCKS_PER_SEC) {} printf(\"%d\", a + b);");
    let result = test_dir.result_on("sum", &format!("#include <time.h>\n{slow}"));
    assert_eq!(result["verdict"], "time-limit");
}

#[test]
fn cases_are_added_to_a_built_in_topic_however_they_were_saved() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[
        ("course.toml", "format = 1\n"),
        (
            "problems/josephus-ring/cases/mine.in",
            "\u{FEFF}3 77\r\n2，1，1",
        ),
    ]);
    let unlucky = solution(
        RING,
        &[(
            "Node *before = NULL;",
            "Node *before = NULL; count -= count == 77;",
        )],
    );
    let result = test_dir.result_on(RING, &unlucky);
    let cases = result["cases"].as_array().unwrap();
    let added = cases.iter().find(|it| it["name"] == "added/mine").unwrap();
    assert_eq!(added["stage"], "basic");
    assert_eq!(result["verdict"], "wrong-answer");

    test_dir.write("problems/josephus-ring/cases/mine.out", "1 2 3\n");
    test_dir.expect(
        "",
        "check main.c --topic josephus-ring",
        2,
        &["cases/mine.in: the solution disagrees"],
    );
}

#[test]
fn a_changed_copy_of_a_topic_fails_the_published_solution_and_takes_its_title() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[
        ("course.toml", "format = 1\n"),
        ("约瑟夫环.c", &solution(RING, &[])),
    ]);
    test_dir.expect("", "init --problem problems/ring --from 约瑟夫环", 0, &[]);
    test_dir.expect("", "check 约瑟夫环.c", 0, &["(ring)"]);
    test_dir.expect("", "init --problem problems/ring", 2, &["already exists"]);

    let changed = solution(
        RING,
        &[("count = leaving->password;", "count = leaving->number;")],
    );
    test_dir.write("problems/ring/solution.c", &changed);
    test_dir.expect("", "check 约瑟夫环.c", 1, &["wrong answer"]);
    test_dir.expect(
        "",
        "check problems/ring",
        0,
        &[
            "README.zh-CN.md: this statement and",
            "look at the warnings",
        ],
    );
    fs::remove_file(test_dir.path().join("course.toml")).unwrap();
    test_dir.expect("", "init", 0, &[]);
    let course = fs::read_to_string(test_dir.path().join("course.toml")).unwrap();
    assert!(course.contains("\n# josephus-ring") && course.contains("\nring "));
}
