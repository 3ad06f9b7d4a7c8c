//! Cases that bring files, and that expect a file to be written.

use std::fs;

use lab_judge::Language;

use super::{adder, course};
use crate::support::lacks;

/// Copies the first word of `name.txt` into `out.txt`, and runs `then`.
fn copier(then: &str) -> String {
    adder(&format!(
        r#"char word[99]; fscanf(fopen("name.txt", "r"), "%s", word); FILE *out = fopen("out.txt", "w"); {then}"#
    ))
}

#[test]
fn a_program_finds_its_cases_files_and_must_write_the_expected_one() {
    if lacks(Language::C) {
        return;
    }
    let right = copier(r#"fprintf(out, "%s %d\n", word, a + b);"#);
    let test_dir = course(&[
        ("solution.c", &right),
        ("problem.toml", "writes = [\"out.txt\"]"),
        ("files/name.txt", "any\r\n"),
        ("cases/sample.in", "1 2"),
        ("cases/sample.files/name.txt", ""),
        ("cases/sample.writes/out.txt", "路线 3\r\n"),
    ]);
    let in_gbk = b"\xC2\xB7\xCF\xDF\r\n";
    fs::write(
        test_dir
            .path()
            .join("problems/sum/cases/sample.files/name.txt"),
        in_gbk,
    )
    .unwrap();

    assert_eq!(test_dir.result_on("sum", &right)["score"], 100.0);
    let fixed_word = test_dir.result_on("sum", &copier(r#"fprintf(out, "any %d\n", a + b);"#));
    assert_eq!(fixed_word["score"], 50.0);
    assert_eq!(
        fixed_word["counterexample"]["expected"],
        "[out.txt]\n路线 3\n"
    );
    let only_prints =
        copier(r#"printf("[out.txt]\n%s %d\n", word, a + b); fclose(out); remove("out.txt");"#);
    assert_eq!(test_dir.result_on("sum", &only_prints)["score"], 0.0);

    test_dir.expect("", "start lab --language c --course course.toml", 0, &[]);
    assert_eq!(
        test_dir.read("lab/problems/sum/cases/sample.writes/out.txt"),
        "路线 3\n"
    );
    assert_eq!(test_dir.read("lab/sum/name.txt"), "any\n");
    test_dir.write("lab/sum/main.c", &right);
    test_dir.expect("lab", "check", 0, &["passed: 1"]);
    test_dir.write("lab/sum/main.c", &adder(""));
    test_dir.expect("lab", "check", 1, &["did not write the file out.txt"]);
}

#[test]
fn a_wrong_answer_on_few_cases_or_on_files_alone_is_not_called_ignoring_the_input() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = course(&[("cases/1.out", "24\n")]);
    let is_flagged = |program: &str| {
        let said = test_dir.result_on("sum", program);
        assert_eq!(said["score"], 0.0);
        said["flags"].to_string().contains("ignores-input")
    };
    let never_reads = "#include <stdio.h>\nint main(void) { puts(\"5\"); }";
    assert!(!is_flagged(&adder(r#"printf("%d", a * b);"#)));
    assert!(is_flagged(never_reads));

    fs::remove_file(test_dir.path().join("problems/sum/solution.c")).unwrap();
    test_dir.write("problems/sum/cases/1.in", "");
    test_dir.write("problems/sum/cases/1.files/numbers.txt", "31 -7\n");
    assert!(!is_flagged(never_reads));
}

#[cfg(unix)]
#[test]
fn a_link_does_not_count_as_the_written_file() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = course(&[
        (
            "solution.c",
            &adder(r#"fputs("24\n", fopen("out.txt", "w"));"#),
        ),
        ("cases/1.writes/out.txt", "24\n"),
    ]);
    let answer = test_dir.path().join("problems/sum/cases/1.writes/out.txt");
    let links = adder(&format!("symlink({answer:?}, \"out.txt\");"));
    let result = test_dir.result_on("sum --unconfined", &format!("#include <unistd.h>\n{links}"));
    assert_eq!(result["score"], 0.0);
}
