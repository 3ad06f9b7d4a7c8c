//! The student's own structure, as a student and an instructor meet it. lab-judge's own tests
//! cover each shape.

use assert_cmd::Command;
use lab_judge::Language;
use serde_json::{Value, json};

use crate::support::{CARDLAB, TestDir, lacks};

/// It always counts to the first number, and not to the password of the person who has left.
const WRONG_RING: &str = r#"#include <stdio.h>
#include <stdlib.h>
typedef struct Node { int number; const char *tag; struct Node *next; } Node;
int main(void) {
    int n, count;
    Node *last = NULL;
    scanf("%d %d", &n, &count);
    for (int i = 1; i <= n; i++) {
        Node *node = malloc(sizeof(Node));
        *node = (Node){i, "<b>", last ? last->next : node};
        if (last) last->next = node;
        last = node;
    }
    for (; n > 0; n--) {
        for (int i = (count - 1) % n; i > 0; i--) last = last->next;
        Node *leaving = last->next;
        printf(n > 1 ? "%d " : "%d\n", leaving->number);
        last->next = leaving->next;
        free(leaving);
    }
}
"#;

const RIGHT_ARRAY: &str = r#"#include <stdio.h>
#include <string.h>
int people[5001][2];
int main(void) {
    int n, count, at = 0;
    scanf("%d %d", &n, &count);
    for (int i = 0; i < n; i++) people[i][0] = i + 1, scanf("%d", &people[i][1]);
    for (; n > 0; n--) {
        at = (at + count - 1) % n;
        printf(n > 1 ? "%d " : "%d\n", people[at][0]);
        count = people[at][1];
        memmove(people[at], people[at + 1], (n - at - 1) * sizeof people[0]);
    }
}
"#;

fn cardlab(test_dir: &TestDir, args: &str) -> Command {
    let mut command = test_dir.command(CARDLAB);
    command.env_remove("CARDLAB_FINDINGS");
    command.args(args.split(' ')).args(["--lang", "en"]);
    command
}

#[test]
#[cfg_attr(
    not(all(target_os = "linux", target_arch = "x86_64")),
    ignore = "needs a recent gcc"
)]
fn a_wrong_answer_is_drawn_and_an_array_is_only_asked_about() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[
        ("in/2024001/josephus-ring.c", WRONG_RING),
        ("in/2024002/josephus-ring.c", RIGHT_ARRAY),
    ]);
    cardlab(&test_dir, "grade in --out out").assert().success();
    let grades: Value = serde_json::from_str(&test_dir.read("out/grades.json")).unwrap();
    let [ring, array] = [0, 1].map(|at| &grades["students"][at]["topics"][0]);
    assert_eq!(ring["structures"], json!(["circular-list"]));
    assert_eq!(ring["flags"], json!([]));
    assert_eq!(array["structures"], json!([]));
    assert_eq!(array["flags"], json!(["no-linked-structure"]));
    assert_eq!(array["score"], 100.0);

    let question = "it may link them by array index";
    assert!(test_dir.read("out/index.html").contains(question));
    assert!(
        !test_dir
            .read("out/feedback/2024002.html")
            .contains(question)
    );
    let page = test_dir.read("out/feedback/2024001.html");
    assert!(
        page.contains("when line 17 printed the first difference"),
        "{page}"
    );
    assert!(page.contains(">2,&lt;b&gt;</text>"), "{page}");
}

#[test]
#[cfg_attr(
    not(all(target_os = "linux", target_arch = "x86_64")),
    ignore = "needs a recent gcc"
)]
fn a_student_steps_through_their_own_input() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[
        ("josephus-ring.c", &WRONG_RING.replace("free(leaving);", "")),
        ("steps.in", "3 1\n1 1 1\n"),
    ]);
    let output = cardlab(&test_dir, "check josephus-ring.c --steps --input steps.in").output();
    let shown = String::from_utf8(output.unwrap().stdout).unwrap();
    let step = "line 11: if (last) last->next = node;\n  Node   +->[1,<b>]-> 2,<b> -+\n";
    assert!(shown.contains(step), "{shown}");
    assert!(shown.contains("Memory leak at josephus-ring.c:"), "{shown}");
    assert!(
        shown.contains("[1,<b>]\n\nEach Node shows number, tag. A lost"),
        "{shown}"
    );

    cardlab(&test_dir, "report --from . --format html --out out")
        .output()
        .unwrap();
    let report = test_dir.read("out/report.html");
    assert!(report.contains("as it ran on the input 3 1 "));
    assert!(report.contains("line 12: last = node;"));
}
