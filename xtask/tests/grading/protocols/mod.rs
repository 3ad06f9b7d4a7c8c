//! Programs that read and print in their own way.

mod never_right;
mod notations;
mod simulated;

use lab_judge::{Language, ReviewFlag};
use serde_json::Value;

use crate::mistakes::RING;
use crate::support::{CARDLAB, TestDir, lacks, marks, solution};

/// A Josephus program whose `main` is given. `people`, `count` and `passwords` each prompt and read.
fn ring(main: &str) -> String {
    let functions = r#"#include <stdio.h>
        int n, m, id[5001], key[5001];
        void people(void) { printf("人数(1-5000):"); scanf("%d", &n); }
        void count(void) { printf("初始上限:"); scanf("%d", &m); }
        void passwords(void) {
            for (int i = 0; i < n; i++) { printf("第%d人的密码:", i + 1); scanf("%d", &key[i]); }
        }
        void solve(const char *format) {
            static int left[5001];
            for (int i = 0; i < n; i++) left[i] = i;
            printf("\n出列顺序:");
            for (int size = n, at = 0, k = m; size > 0; size--) {
                at = (at + k - 1) % size;
                printf(format, left[at] + 1, key[left[at]]);
                k = key[left[at]];
                __builtin_memmove(left + at, left + at + 1, (size - at - 1) * sizeof *left);
            }
        }"#;
    format!("{functions}\nint main(void) {{ int c = 0; {main} return 0; }}\n")
}

const COUNT_LAST: &str = r#"people(); passwords(); count(); solve("%d->");"#;

/// Only a person could find the way through it.
const LOCKED: &str = r#"puts("Password?"); scanf("%d", &c); if (c != 4711) return 0;
    people(); passwords(); count(); solve("%d ");"#;

/// The result for Josephus of a command that prints a gradebook.
fn result(test_dir: &TestDir, args: &[&str]) -> Value {
    let output = test_dir.command(CARDLAB).args(args).output();
    let output = output.expect("it starts");
    let gradebook: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    gradebook["students"][0]["topics"][0].clone()
}

fn checked(program: &str) -> (TestDir, Value) {
    let test_dir = TestDir::with(&[("josephus-ring.c", program)]);
    let result = result(&test_dir, &["check", "--json", "--lang", "en"]);
    (test_dir, result)
}

#[test]
fn a_right_program_earns_the_credit_in_each_protocol() {
    if lacks(Language::C) {
        return;
    }
    // A program that would spin for ever stops by itself, long after it has exceeded a limit.
    let menu = r#"for (int i = 0; i < 999999; i++) { printf("\n1.输入 2.求解 3.退出\n"); scanf("%d", &c);
        if (c == 1) { people(); passwords(); }
        if (c == 2) { count(); solve("%d,"); }
        if (c == 3) break; }"#;
    let again = r#"do { count(); people(); passwords(); solve("%d号出列，密码是%d\n"); printf("again?");
        for (int i = 0; i < 2e9 && (c = getchar()) != 'y' && c != 'n'; i++) {} } while (c == 'y');"#;
    let end_mark =
        r#"count(); while (scanf("%d", &key[n]) == 1 && key[n]) n++; solve("(%d,%d) ");"#;
    let no_exit = r#"for (int i = 0; i < 99999; i++) { people(); count();
        for (int j = 0; j < n; j++) scanf("%d%d", &id[j], &key[j]); solve(" %d"); }"#;
    let pause = r#"people(); count(); passwords(); solve("%d ");
        getchar(); for (int i = 0; i < 2e9 && getchar() != '\n'; i++) {}"#;
    let by_getch = r#"for (int i = 0; i < 9999 && c != '0'; i++) { puts("1.help 2.solve 0.quit"); c = getch();
        if (c == '2') { people(); count(); passwords(); solve("%d "); getch(); } }"#;
    let commas = r#"scanf("%d,%d", &m, &n); passwords(); solve("%d ");"#;
    let flushes = r#"people(); count(); passwords(); solve("%d-"); fflush(stdin);
        scanf("%c", (char *)&c); for (int i = 0; c != 'n' && i < 99999; i++) puts("again?");"#;
    for (main, keys) in [
        (flushes, "{input} / n"),
        (by_getch, "2 / {input} / 0"),
        (commas, "{first_count},{people} / {passwords}"),
        (pause, "{input} / "),
        (menu, "1 / {people} / {passwords} / 2 / {first_count} / 3"),
        (again, "{first_count} / {people} / {passwords} / n"),
        (end_mark, "{first_count} / {passwords}"),
        (no_exit, "{people} / {first_count} / {passwords}"),
    ] {
        let (_, result) = checked(&ring(main));
        assert_eq!(result["score"], 80.0, "{main}: {result}");
        assert_eq!(result["protocol"]["keys"], keys);
    }
}

#[test]
fn a_mistake_is_named_and_replayed_in_the_programs_own_order() {
    if lacks(Language::C) {
        return;
    }
    let (test_dir, result) = checked(&ring(COUNT_LAST).replace("k = key[left[at]];", ""));
    assert_eq!(result["mistake"], "keeps-first-count");
    let order = result["protocol"]["reads"].to_string();
    assert_eq!(order, r#"["people","passwords","first_count"]"#);
    assert_eq!(result["counterexample"]["input"], "3\n2 1 1\n1\n");

    let mut replay = test_dir.command(CARDLAB);
    replay.args(["check", "--lang", "en", "--input", "3 / 2 1 1 / 1"]);
    let said = String::from_utf8_lossy(&replay.assert().get_output().stdout).into_owned();
    assert!(said.contains("item 2 should be “3”, but is “2”"), "{said}");
}

#[test]
fn a_bare_answer_to_another_input_is_no_sign_of_a_mistake() {
    if lacks(Language::C) {
        return;
    }
    // It reads the number of inputs first, and gives up on a long one.
    let start = r#"int main(void) { scanf("%*d");"#;
    let too_long = "if (people > 1000) return 0; Node *before = NULL;";
    let changes = [
        ("int main(void) {", start),
        ("Node *before = NULL;", too_long),
    ];
    let (_, result) = checked(&solution(RING, &changes));
    assert_eq!(result["protocol"]["keys"], "1 / {input}");
    assert_eq!(result["mistake"], Value::Null, "{result}");
}

#[test]
fn numbers_that_run_together_are_named_as_the_fault() {
    if lacks(Language::C) {
        return;
    }
    let (_, result) = checked(&ring(&COUNT_LAST.replace("%d->", "%2d")));
    assert!(
        result["advice"].to_string().contains("run together"),
        "{result}"
    );
}

#[test]
fn a_program_that_is_not_understood_is_listed_until_its_keys_are_written_down() {
    if lacks(Language::C) {
        return;
    }
    let program = ring(&LOCKED.replace("return 0;", r#"return printf("No: %d", c);"#));
    let keys = "4711 / {people} / {passwords} / {first_count}";
    let test_dir = TestDir::with(&[("in/2024001/josephus-ring.c", &program)]);
    let grade = |settings: &str| {
        test_dir.write("course.toml", &format!("format = 1\n{settings}"));
        let mut command = test_dir.command(CARDLAB);
        command.args(["grade", "in", "--topic", RING, "--lang", "en"]);
        command.output().expect("it starts")
    };
    grade("");
    assert!(
        test_dir
            .read("grades/index.html")
            .contains("Not understood")
    );
    let feedback = test_dir.read("grades/feedback/2024001.html");
    assert!(
        feedback.contains("cannot tell whether it is right") && !feedback.contains("should be")
    );

    let table = format!("[keys]\n{RING} = \"{keys}\"");
    grade(&table);
    let index = test_dir.read("grades/index.html");
    assert!(index.contains("“4711” before the data") && !index.contains("Not understood"));
    grade(&format!("learn_protocols = false\n{table}"));
    assert!(!test_dir.read("grades/index.html").contains("4711"));

    let said = grade(&table.replace("people", "answer")).stderr;
    assert!(String::from_utf8_lossy(&said).contains("{answer} is no part of the input"));
    let (_, result) = checked(&format!("// cardlab keys: {keys}\n{program}"));
    assert_eq!(result["score"], 80.0);
}

#[test]
fn a_constant_an_echo_and_a_list_of_every_answer_earn_nothing() {
    if lacks(Language::C) {
        return;
    }
    let constant = marks(RING, &ring(r#"puts("6 7 4 1 5 3 2");"#));
    assert_eq!(constant.score(), 0.0);
    assert_eq!(constant.flags, [ReviewFlag::IgnoresInput]);

    let every_order = r#"#include <stdio.h>
        int n, order[9], used[9];
        void extend(int length) {
            if (length == n) { printf("\nor"); for (int i = 0; i < n; i++) printf(" %d", order[i]); }
            for (int next = 1; next <= n; next++) if (!used[next]) {
                order[length] = next; used[next] = 1; extend(length + 1); used[next] = 0;
            }
        }
        int main(void) { scanf("%d", &n); if (n > 4) return *(volatile int *)0; extend(0); }"#;
    assert_eq!(marks(RING, every_order).score(), 0.0);

    let echo = r#"#include <stdio.h>
        int main(void) { scanf("%*d%*d "); for (int c; (c = getchar()) != EOF;) putchar(c); }"#;
    assert_eq!(marks("flip-cards", echo).score(), 0.0);
}

#[test]
fn a_fixed_size_is_named() {
    if lacks(Language::C) {
        return;
    }
    let (_, result) = checked(&ring(r#"n = 10; count(); passwords(); solve("%d ");"#));
    let advice = result["advice"].to_string();
    assert!(
        advice.contains("does not read n: it is fixed at 10"),
        "{advice}"
    );
}

#[test]
fn a_number_that_is_typed_but_never_read_is_not_said_to_be_read() {
    if lacks(Language::C) {
        return;
    }
    let (_, result) = checked(&ring(r#"m = 20; people(); passwords(); solve("%d ");"#));
    assert!(
        !result["protocol"]["reads"]
            .to_string()
            .contains("first_count")
    );
    assert!(result["advice"].to_string().contains("20"), "{result}");
}

#[test]
fn a_program_that_only_reads_differently_is_not_said_to_ignore_its_input() {
    if lacks(Language::C) {
        return;
    }
    let main = r#"scanf("%d%d", &c, &c); people(); passwords(); count(); if (n > 0) solve("%d ");"#;
    let (_, result) = checked(&ring(main));
    assert_eq!(result["flags"].to_string(), r#"["not-understood"]"#);
}

#[test]
fn a_folder_needs_neither_a_solution_nor_a_description_of_its_input() {
    if lacks(Language::C) {
        return;
    }
    let program = r#"#include <stdio.h>
        int main(void) { for (int key = 0, a, b; puts("1) help  2) divide  0) quit"), scanf("%d", &key) == 1 && key;)
            if (key == 2 && scanf("%d/%d", &a, &b) == 2) printf("%d by %d is %d, rest %d\n", a, b, a / b, a % b); }"#;
    let test_dir = TestDir::with(&[("main.c", program), ("divide/README.md", "# Divide")]);
    for (a, b) in [(17, 5), (40, 6), (9, 10), (100, 7)] {
        test_dir.write(&format!("divide/cases/{a}.in"), &format!("{a}/{b}\n"));
        let answer = format!("{} {}\n", a / b, a % b);
        test_dir.write(&format!("divide/cases/{a}.out"), &answer);
    }
    let result = result(
        &test_dir,
        &["check", "main.c", "--topic", "./divide", "--json"],
    );
    assert_eq!(result["score"], 80.0, "{result}");
    assert_eq!(result["protocol"]["keys"], "2 / {input}");
}
