use lab_course::Language;
use lab_judge::record::TopicRecord;
use serde_json::json;

use super::*;
use crate::gradebook::{Mark, Student};

const RING: &str = "int main() {
    printf(\"How many? \");
    while (scanf(\"%d\", &n) != 1) puts(\"Again: \");
    for (i = 0; i < n; i++) printf(\"-\");
    Delete(ring);
}
void Delete(Node *p) {
    while (p->next != p) {
        q = p->next;
        p->next = q->next;
        free(q);
    }
}
void Unused(Node *p, Node *s) { for (;;) { for (;;) { s->next = p->next; p->next = s; } } }
";

fn ask(book: &Gradebook, files: &[(&str, &str, &str)], lang: Lang) -> Vec<Question> {
    let file = |&(topic, name, text)| TopicFile { topic, name, text };
    let files = files.iter().map(file).collect_vec();
    let questions = book.defence_questions("ann", &files, &crate::testing::exercises(), lang);
    questions.expect("the starters can be written")
}

fn about(name: &str, text: &str) -> Vec<Question> {
    ask(&Gradebook::default(), &[("ring", name, text)], Lang::En)
}

/// A gradebook in which the program for `ring` has this `verdict` and these other `fields`.
fn graded(verdict: &str, fields: serde_json::Value) -> Gradebook {
    let mut record = json!(TopicRecord::ungraded("ring", String::new(), ""));
    record["verdict"] = json!(verdict);
    for (name, value) in fields.as_object().expect("they are named") {
        record[name] = value.clone();
    }
    let record = serde_json::from_value(record).expect("the record is whole");
    let student = Student {
        handle: "ann".to_owned(),
        topics: vec![Mark::new(record, Vec::new())],
        ..Student::default()
    };
    Gradebook {
        students: vec![student],
        ..Gradebook::default()
    }
}

#[test]
fn the_code_that_does_the_work_is_asked_about_and_not_prompts_or_unused_functions() {
    let questions = about("a.c", RING);
    assert_eq!(questions.iter().map(|it| it.line).collect_vec(), [9, 8, 7]);
    let texts = [
        "`q = p->next`, and then comes `p->next = q->next`",
        "while `p->next != p`",
        "complexity of `Delete`",
    ];
    for (question, part) in questions.iter().zip(texts) {
        assert!(question.text.contains(part), "{}", question.text);
    }
    let answer = questions[0].expected_answer.as_deref().unwrap_or_default();
    assert!(answer.contains("the old value of `p->next`"), "{answer}");
}

#[test]
fn a_failing_input_comes_first_unless_only_its_layout_is_wrong() {
    let fields = json!({
        "counterexample": { "input": "2 1\n1 1\n", "expected": "1 2\n", "actual": "2 1\n" },
        "advice": "报数从 1 开始。",
    });
    let first = |verdict| {
        let book = graded(verdict, fields.clone());
        ask(&book, &[("ring", "a.c", RING)], Lang::Zh).remove(0)
    };
    let question = first("wrong-answer");
    assert!(question.text.contains("结果不对：\n2 1\n1 1\n"));
    let answer = "正确的输出是：\n1 2\n报数从 1 开始。";
    assert_eq!(question.expected_answer.as_deref(), Some(answer));
    assert!(first("presentation").text.contains("交换顺序"));
}

#[test]
fn a_fault_is_asked_about_at_its_line() {
    let finding =
        |kind, line| json!({ "kind": kind, "file": "a.c", "line": line, "message": "Why." });
    let findings = [finding("overflow", 2), finding("double-free", 11)];
    let book = graded("accepted", json!({ "findings": findings }));
    let question = ask(&book, &[("ring", "a.c", RING)], Lang::En).remove(0);
    assert!(question.text.contains("line 11, in `Delete`: Double free"));
    assert_eq!(question.expected_answer.as_deref(), Some("Why."));
}

#[test]
fn questions_are_spread_over_the_topics() {
    let files = [("a", "a.c", RING), ("b", "b.c", RING), ("c", "c.c", RING)];
    let questions = ask(&Gradebook::default(), &files, Lang::En);
    assert_eq!(questions.iter().map(|it| &*it.topic).join(" "), "a b c");
}

#[test]
fn recursion_is_found_in_every_language_but_not_in_a_call_of_the_same_name() {
    let calls_itself = |name, text| {
        about(name, text)
            .iter()
            .any(|it| it.text.contains("calls itself"))
    };
    assert!(calls_itself(
        "a.cpp",
        "int f(int n) { return n ? f(n - 1) : 0; }"
    ));
    assert!(calls_itself(
        "A.java",
        "class A { int f(int n) { return f(n - 1); } }"
    ));
    assert!(calls_itself("a.py", "def f(n):\n    return f(n - 1)\n"));
    assert!(calls_itself("a.rs", "impl A { fn f(&self) { self.f(); } }"));
    assert!(!calls_itself(
        "a.rs",
        "impl A { fn pop(&mut self) { self.items.pop(); } }"
    ));
    assert!(!calls_itself(
        "a.py",
        "class A:\n  def max(self):\n    return max(self.a)\n"
    ));
    assert!(!calls_itself(
        "a.cpp",
        "int f(int n) { return f(n, 0); } int f(int, int) {}"
    ));
}

#[test]
fn the_way_out_of_an_endless_loop_is_not_a_break_of_an_inner_one() {
    let source = "void f() {\n while (1) {\n  switch (a) { case 1: break; }\n  if (b) break;\n  \
                  while (scanf(c)) break;\n }\n}";
    assert!(
        about("a.c", source)
            .iter()
            .all(|it| !it.text.contains("leave it"))
    );
    let questions = about("a.c", &source.replace("scanf(c)", "puts(c)"));
    let answers = questions
        .iter()
        .filter_map(|it| it.expected_answer.as_deref());
    assert_eq!(answers.collect_vec(), ["It is left at line 4."]);
}

#[test]
fn a_starter_gives_no_question_and_anything_added_to_it_gives_three() -> Result<(), Failure> {
    let exercise = &crate::testing::exercises()[0];
    for language in [Language::C, Language::Cpp, Language::Java, Language::Python] {
        let starter = exercise.starter_sources(language, Lang::Zh, 0)?.remove(0);
        let files = [(exercise.name(), &*starter.path, &*starter.text)];
        assert_eq!(ask(&Gradebook::default(), &files, Lang::En), []);
    }
    for source in ["int main() { a: goto a; }", "int main() { int a = 1; }"] {
        assert_eq!(
            about("a.c", source).iter().unique_by(|it| &it.text).count(),
            3
        );
    }
    Ok(())
}
