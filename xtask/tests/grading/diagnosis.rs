//! What is said about a program that no single known mistake explains.

use itertools::Itertools;
use lab_judge::{Diagnosis, Language};

use crate::mistakes::{RING, edits};
use crate::support::{lacks, marks, solution};

type Change = (&'static str, &'static str);

const KEEPS_FIRST_COUNT: Change = ("count = leaving->password;", "");
const REFUSES_31: Change = (
    "Node *before =",
    r#"if (people > 30) { puts("Too many!"); return 0; } Node *before ="#,
);

fn diagnose(topic: &str, changes: &[(&str, &str)]) -> Diagnosis {
    marks(topic, &solution(topic, changes)).diagnosis
}

fn ids(diagnosis: &Diagnosis) -> Vec<&str> {
    diagnosis.mistakes.iter().map(|it| &*it.id).collect()
}

/// What is observed about a program in which no mistake is named.
fn observed(topic: &str, changes: &[(&str, &str)]) -> String {
    let diagnosis = diagnose(topic, changes);
    assert_eq!(diagnosis.mistakes, []);
    diagnosis.observations.iter().map(|it| &it.en).join(" ")
}

#[test]
fn two_mistakes_are_named_together() {
    if lacks(Language::C) {
        return;
    }
    let (both, edits) = (["uses-queue", "inserts-at-head"], edits("topo-sort"));
    let diagnosis = diagnose("topo-sort", &both.map(|id| edits[id].changes()).concat());
    assert_eq!(ids(&diagnosis), both);
    assert!(!diagnosis.is_only_likely && diagnosis.observations.is_empty());
}

#[test]
fn a_mistake_is_only_likely_if_it_leaves_failures_unexplained() {
    if lacks(Language::C) {
        return;
    }
    let diagnosis = diagnose(RING, &[KEEPS_FIRST_COUNT, REFUSES_31]);
    assert_eq!(ids(&diagnosis), ["keeps-first-count"]);
    assert!(diagnosis.is_only_likely);
    assert!(diagnosis.observations[0].en.contains("not explain every"));
}

#[test]
fn a_first_count_of_one_is_named_without_a_crash_and_beside_a_limit() {
    if lacks(Language::C) {
        return;
    }
    let skips = ("for (int size", "count += count == 1; for (int size");
    let diagnosis = diagnose(RING, &[skips, REFUSES_31]);
    assert_eq!(ids(&diagnosis), ["no-predecessor"]);
    let limit = r#"refuses inputs in which n is above 30: it prints "Too many!""#;
    assert!(diagnosis.observations[0].en.contains(limit));
}

#[test]
fn the_failing_inputs_are_described_in_the_problems_terms() {
    if lacks(Language::C) {
        return;
    }
    for (fault, description) in [
        // It has noticed the case, so it does not have the known mistake with the same inputs.
        (
            r#"if (count == 1) { puts("Too small!"); return 0; }"#,
            "only when m is 1:",
        ),
        (
            "if (people == 1 || count == 1) return 0;",
            "only when n is 1 or m is 1:",
        ),
        (
            "if (before != before->next && before->password == before->next->password) return 0;",
            "only when two of the passwords are equal:",
        ),
        // It asks again with the same words.
        (
            r#"do puts("Count?"); while (count == 1 && ++count);"#,
            r#"it prints "Count?" again"#,
        ),
        ("if (people > 100) abort();", "works when n is 100, but"),
    ] {
        let observed = observed(
            RING,
            &[("for (int size", &format!("{fault} for (int size"))],
        );
        assert!(observed.contains(description), "{fault}\n{observed}");
    }
}

#[test]
fn a_fault_is_described_by_the_special_case_that_it_needs() {
    if lacks(Language::C) {
        return;
    }
    let spares_one_lap = (
        "(count - 1) % size",
        "count == size ? size - 1 : count % size - 1",
    );
    let observed = observed(RING, &[spares_one_lap]);
    assert!(observed.contains("only when a count is twice the number of people left"));
}

#[test]
fn the_input_that_is_shown_needs_the_named_mistake() {
    if lacks(Language::C) {
        return;
    }
    let fails_alone = ("for (int size", "if (people == 1) abort(); for (int size");
    let marks = marks(RING, &solution(RING, &[KEEPS_FIRST_COUNT, fails_alone]));
    assert_eq!(ids(&marks.diagnosis), ["keeps-first-count"]);
    assert_eq!(marks.counterexample.unwrap().question.scale.size, 3);
}

#[test]
fn a_queue_is_named_in_a_program_that_has_no_labels() {
    if lacks(Language::C) {
        return;
    }
    let edits = edits("topo-sort");
    let unlabelled = [
        (r#"printf(height == 0 ? "order: -" : "order:");"#, ""),
        ("print_blocked(vertex_count);", ""),
    ];
    let changes = [edits["uses-queue"].changes(), unlabelled.to_vec()].concat();
    let diagnosis = diagnose("topo-sort", &changes);
    assert_eq!(ids(&diagnosis), ["uses-queue"]);
    let lines = r#"2 labelled lines: "order:", "blocked:""#;
    assert!(diagnosis.observations[0].en.contains(lines));
}

#[test]
fn a_fault_that_no_condition_sets_apart_is_not_described() {
    if lacks(Language::C) {
        return;
    }
    let rare = (
        "leaving->number,",
        "size == 5 && count == 3 ? 0 : leaving->number,",
    );
    assert_eq!(observed(RING, &[rare]), "");
}

#[test]
fn data_that_do_not_come_from_the_input_are_noticed() {
    if lacks(Language::C) {
        return;
    }
    let fixed = (
        r#"scanf("%d %d", &people, &count) != 2"#,
        r#"count = 20, scanf("%d", &people) != 1"#,
    );
    assert!(observed(RING, &[fixed]).contains("does not read m: it is fixed at 20."));

    let made_up = (
        r#"scanf("%d", &password) != 1"#,
        "!(password = rand() % 9 + 1)",
    );
    assert!(observed(RING, &[made_up]).contains("only the first 2 items"));

    let seeded = (
        "int main(void) {",
        "#include <time.h>\nint main(void) { srand(time(0));",
    );
    assert!(observed(RING, &[made_up, seeded]).contains("something different each time"));

    let textbook = "#include <stdio.h>\nint main(void) { puts(\"6->1->4->7->2->3->5\"); }";
    let observations = marks(RING, textbook).diagnosis.observations;
    assert!(observations[0].en.contains("`7 20 3 1 7 2 4 8 4`"));
    let longer = textbook.replace("->5", "->5->8->9");
    assert!(marks(RING, &longer).diagnosis.observations.is_empty());
}

#[test]
fn a_valid_answer_by_an_unknown_method_is_called_valid() {
    if lacks(Language::C) {
        return;
    }
    let takes_the_middle = (
        "while (height > 0) {",
        "while (height > 0) { int middle = stack[height / 2];
         stack[height / 2] = stack[height - 1]; stack[height - 1] = middle;",
    );
    assert!(observed("topo-sort", &[takes_the_middle]).contains("valid topological order"));
}
