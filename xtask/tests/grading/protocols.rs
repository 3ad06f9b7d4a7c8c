//! Programs that read and print in their own way.

use std::sync::Arc;

use itertools::Itertools;
use lab_judge::{Exam, Language, Likeness, Protocol, Question, Reply, ReviewFlag, Verdict, regex};
use lab_kit::course::Behaviour;
use regex::Captures;
use serde_json::Value;
use xtask::TOPICS;

use crate::mistakes::RING;
use crate::support::{CARDLAB, TestDir, exam, lacks, marks};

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
    for (main, keys) in [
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
fn a_constant_earns_nothing() {
    if lacks(Language::C) {
        return;
    }
    let marks = marks(RING, &ring(r#"puts("6 7 4 1 5 3 2");"#));
    assert!(
        marks
            .cases()
            .all(|case| case.verdict == Verdict::WrongAnswer)
    );
    assert_eq!(marks.flags, [ReviewFlag::IgnoresInput]);
}

/// Turns an input and an answer into what a program prints.
type Style = fn(&str, &str) -> String;

/// With an echo of the input, other words for ours, and commas.
fn translated(input: &str, answer: &str) -> String {
    let backwards = |word: &Captures| format!("x{}", word[0].chars().rev().join(""));
    let answer = regex!("[a-z]{2,}").replace_all(answer, backwards);
    let answer = regex!(r"([0-9A-Z]) ([0-9A-Z])").replace_all(&answer, "$1, $2");
    format!("Enter 2 lines:\nYou typed: {input}\nResult:\n{answer}Goodbye\n")
}

/// What the solution with these mistakes prints for `input`, if that is certain.
fn printed(exam: &Exam, input: &str, mistake: Option<usize>) -> Option<String> {
    let examiner = &exam.problem().examiner;
    let mistakes = Vec::from_iter(mistake.map(|at| &examiner.mistakes()[at]));
    let is_valid = matches!(
        examiner.clean(input.as_bytes()),
        Ok(lab_judge::Reading::Valid(_))
    );
    match is_valid.then(|| examiner.behaviour(input, &examiner.data_files(), &mistakes))? {
        Ok(Behaviour::Prints(output)) => Some(output),
        _ => None,
    }
}

fn learned(exam: &Exam, mistake: Option<usize>, style: Style) -> Option<Arc<Protocol>> {
    let mut runs = 0;
    let protocol = exam.learn_from(&mut |input| {
        runs += 1;
        Reply::Ended(style(
            input,
            &printed(exam, input, mistake).unwrap_or_default(),
        ))
    });
    assert!(runs <= 60);
    protocol.expect("the probes can be made")
}

fn short_cases(exam: &Exam) -> impl Iterator<Item = &Question> {
    let cases = exam.questions().iter().filter(|it| !it.is_random());
    cases.filter(|it| it.input.len() < 400 && it.expected.len() < 1500)
}

#[test]
fn every_topic_is_learned_in_other_words_and_no_mistake_is_then_accepted() {
    let mut faults = Vec::new();
    for topic in TOPICS {
        let exam = exam(topic.name);
        let mistakes = (0..exam.problem().examiner.mistakes().len()).map(Some);
        for mistake in [None].into_iter().chain(mistakes) {
            let Some(protocol) = learned(exam, mistake, translated) else {
                faults.push(format!("{} {mistake:?} is not learned", topic.name));
                continue;
            };
            for case in short_cases(exam) {
                let Some(answer) = printed(exam, &case.input, mistake) else {
                    continue;
                };
                let is_right = case.check(&answer).unwrap() != Likeness::Different;
                let output = translated(&protocol.typed(&case.input), &answer);
                if protocol.accepts(case, &output).unwrap() != is_right {
                    faults.push(format!(
                        "{} {mistake:?} {} {is_right}",
                        topic.name, case.name
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn an_echo_or_a_list_of_every_answer_teaches_nothing() {
    let every_order: Style = |input, _| {
        let people = input
            .split_whitespace()
            .next()
            .and_then(|it| it.parse().ok());
        let people = people.filter(|&it| it <= 5).unwrap_or(0);
        let orders = (1..=people).permutations(people);
        orders
            .map(|it| format!("Or: {}\n", it.iter().join(" ")))
            .join("")
    };
    assert!(learned(exam(RING), None, every_order).is_none());
    for topic in [RING, "flip-cards", "radix-deck", "poker-sort"] {
        let echo: Style = |input, _| format!("You typed: {}", input.replace('\n', "\nand: "));
        assert!(learned(exam(topic), None, echo).is_none(), "{topic}");
    }
}
