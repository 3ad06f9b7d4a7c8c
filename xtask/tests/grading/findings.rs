//! Findings, as a student and an instructor meet them. lab-judge's own tests cover each kind.

use lab_judge::{Language, Outcome, Source};
use serde_json::Value;

use crate::support::{BUILDER, CARDLAB, TestDir, exam, lacks, solution};

const RING: &str = "josephus-ring";

/// The last line of the loop is added by each test.
const RING_PROGRAM: &str = r#"#include <stdio.h>
#include <stdlib.h>
typedef struct Node { int number, password; struct Node *next; } Node;
Node *add(Node *last, int number) {
    Node *node = malloc(sizeof(Node));
    node->number = number;
    scanf("%d", &node->password);
    node->next = last ? last->next : node;
    if (last) last->next = node;
    return node;
}
int main(void) {
    int n, count;
    Node *last = NULL;
    scanf("%d %d", &n, &count);
    for (int i = 1; i <= n; i++) last = add(last, i);
    for (; n > 0; n--) {
        for (int i = (count - 1) % n; i > 0; i--) last = last->next;
        Node *leaving = last->next;
        printf(n > 1 ? "%d " : "%d\n", leaving->number);
        count = leaving->password;
        last->next = leaving->next;
        free(leaving);
    }
}
"#;

fn changed(old: &str, new: &str) -> String {
    assert!(RING_PROGRAM.contains(old), "{old}");
    RING_PROGRAM.replacen(old, new, 1)
}

/// The kind and the line of each finding.
fn findings(topic: &str, text: &str) -> Vec<(&'static str, usize)> {
    let test_dir = TestDir::with(&[("main.c", text)]);
    let source = Source::load(&test_dir.path().join("main.c")).expect("it is a source file");
    let Outcome::Marked(marks) = exam(topic).grade_and_examine(&BUILDER, &source).outcome else {
        panic!("it has no marks");
    };
    let all = marks.findings.all.iter();
    all.map(|it| (it.kind.code(), it.line.as_ref().map_or(0, |it| it.1)))
        .collect()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a recent gcc")]
fn what_is_harmless_is_no_finding_and_what_changes_the_answer_is() {
    if lacks(Language::C) {
        return;
    }
    assert_eq!(findings("bst-duel", &solution("bst-duel", &[])), []);
    let never_reached = changed("return node;", "if (node) return node;");
    assert_eq!(findings(RING, &never_reached), []);
    let reached = changed("return node;", "if (!last) return node; else last = node;");
    assert_eq!(findings(RING, &reached), [("warning", 11)]);
    let unset = changed("for (int i = 1; i <= n", "for (int i; ++i <= n");
    let unset = unset.replace("<= n; i++)", "<= n;)");
    assert_eq!(findings(RING, &unset), [("uninitialised", 16)]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a recent gcc")]
fn an_endless_loop_that_spends_its_time_in_the_library_gets_its_line() {
    if lacks(Language::C) {
        return;
    }
    // It gives up by itself, should the grader fail to stop it.
    let endless = "if (n == 1)\n for (int i = 0; i < 9999999; i++) srand(i);\n for (; n > 0";
    let program = changed("for (; n > 0", endless);
    assert_eq!(findings(RING, &program), [("endless-loop", 18)]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a recent gcc")]
fn a_class_is_told_its_findings_and_loses_only_what_the_course_deducts() {
    if lacks(Language::C) {
        return;
    }
    let course = "format = 1\n[topics]\njosephus-ring = 1\n[deductions]\nleak = 5\n";
    let crash = "printf(\"<b>\"); last = NULL; last->next = leaving;";
    let test_dir = TestDir::with(&[
        ("course.toml", course),
        ("in/2024001/josephus-ring.c", &changed("free(leaving);", "")),
        (
            "in/2024002/josephus-ring.c",
            &changed("free(leaving);", crash),
        ),
    ]);
    let mut command = test_dir.command(CARDLAB);
    command.args([
        "grade",
        "in",
        "--course",
        "course.toml",
        "--out",
        "out",
        "--lang",
        "en",
    ]);
    command.assert().success();

    let grades: Value = serde_json::from_str(&test_dir.read("out/grades.json")).unwrap();
    let [leaks, crashes] = [0, 1].map(|at| &grades["students"][at]["topics"][0]);
    assert_eq!(leaks["verdict"], "accepted");
    assert_eq!(
        (&leaks["score"], &leaks["deduction"]),
        (&95.0.into(), &5.0.into())
    );
    let finding = &leaks["findings"][0];
    assert_eq!(
        (&finding["kind"], &finding["line"]),
        (&"leak".into(), &22.into())
    );
    assert_eq!(finding["file"], "josephus-ring.c");
    assert_eq!(crashes["findings"][0]["kind"], "null-pointer");
    assert_eq!(crashes["deduction"], 0.0);
    assert_eq!(crashes["counterexample"]["actual"], "1\n<b>");

    let page = test_dir.read("out/feedback/2024002.html");
    assert!(
        page.contains("Null pointer at josephus-ring.c:23."),
        "{page}"
    );
    assert!(
        page.contains("<mark>printf(&quot;&lt;b&gt;&quot;);"),
        "{page}"
    );
    assert!(!page.contains("signal"), "{page}");
    let index = test_dir.read("out/index.html");
    assert!(
        index.contains("Memory leak") && index.contains("josephus-ring.c:22"),
        "{index}"
    );
}
