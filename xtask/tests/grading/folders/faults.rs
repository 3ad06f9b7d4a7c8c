//! A problem's own faults are reported with their file, before any student is graded.

use lab_judge::Language;

use super::{READS, adder, course, printing};
use crate::support::lacks;

#[test]
fn each_fault_names_its_file_and_stops_the_grading() {
    if lacks(Language::C) {
        return;
    }
    let exits = |status| format!("int main(void) {{ return {status}; }}");
    let by_address = "#include <stdio.h>\n#include <time.h>\n\
        int main(void) { struct timespec now; timespec_get(&now, TIME_UTC); printf(\"1 %ld\", now.tv_nsec); }";
    let narrow = READS.replace("50", "9");
    for (name, text, cause) in [
        (
            "solution.c",
            "int main(void) { oops }",
            "solution.c: it does not compile",
        ),
        (
            "solution.c",
            &adder("*(volatile int *)0 = 1;"),
            "solution.c: on problems/sum/cases/1.in, it crashes",
        ),
        (
            "solution.py",
            "print(1)",
            "solution: there are several such programs",
        ),
        (
            "cases/1.out",
            "25",
            "solution.c: on problems/sum/cases/1.in, the solution disagrees",
        ),
        ("cases/2.out", "25", "cases/2.out: there is no 2.in"),
        (
            "checker.c",
            &exits(1),
            "checker.c: the checker rejects the right answer",
        ),
        (
            "checker.c",
            &exits(3),
            "checker.c: the checker ends with status 3",
        ),
        ("generator.c", &exits(0), "it prints nothing"),
        (
            "generator.c",
            by_address,
            "generator.c: it prints two different inputs",
        ),
        (
            "mistakes/fine.c",
            &printing("b + a"),
            "mistakes/fine.c: this wrong solution passes every case",
        ),
        (
            "problem.toml",
            &narrow,
            "cases/1.in: the input does not fit `reads`",
        ),
        (
            "problem.toml",
            "format = 2",
            "problem.toml: line 1: this file is for a newer cardlab",
        ),
        (
            "problem.toml",
            "pubilc = [\"1\"]",
            "problem.toml: line 1: `pubilc` is unknown",
        ),
        (
            "problem.toml",
            "public = [\"2\"]",
            "problem.toml: no case in cases/ is called `2`",
        ),
        (
            "problem.toml",
            "writes = [\"../a\"]",
            "expected the name of a file",
        ),
        ("problem.toml", "stages.basic.points = 90", "add up to 90"),
        (
            "problem.toml",
            "stages = { basic.points = 90, large.points = 10 }",
            "[stages.large] has no case",
        ),
    ] {
        let test_dir = course(&[(name, text)]);
        test_dir.write("in/1-Ann/sum.c", &printing("a + b"));
        test_dir.expect("", "grade in --unconfined", 2, &[cause]);
        assert!(!test_dir.path().join("grades/grades.json").exists());
    }
}

#[test]
fn a_folder_that_cannot_be_read_does_not_stop_other_topics() {
    let test_dir = course(&[("problem.toml", "reads = 3")]);
    test_dir.expect(
        "",
        "list",
        0,
        &["josephus-ring", "problems/sum/problem.toml"],
    );
    test_dir.write("course.toml", "format = 1\n");
    test_dir.expect("", "start lab josephus-ring --language c", 0, &["added"]);
    test_dir.expect("", "start lab sum", 2, &["problems/sum/problem.toml"]);
}

#[test]
fn too_many_cases_are_refused_before_anything_is_built() {
    let test_dir = course(&[("solution.c", "not C")]);
    for number in 2..=1001 {
        test_dir.write(&format!("problems/sum/cases/{number}.in"), "1 1");
    }
    test_dir.expect("", "check problems/sum", 2, &["at most 1000 cases"]);
}

#[test]
fn a_layout_that_generated_inputs_would_not_have_is_pointed_out() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = course(&[("problem.toml", READS), ("cases/sample.in", "1\n2\n")]);
    test_dir.expect(
        "",
        "check problems/sum",
        0,
        &["break their lines differently"],
    );
}
