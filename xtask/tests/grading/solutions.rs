//! The C solutions, as they are and with the faults that students have.

use std::time::Duration;

use lab_judge::{Builder, Language, Marks, ReviewFlag, Verdict};
use xtask::TOPICS;

use crate::mistakes::{RING, edits};
use crate::support::{BUILDER, lacks, marks, marks_by, solution};

fn marks_with(topic: &str, changes: &[(&str, &str)]) -> Marks {
    marks(topic, &solution(topic, changes))
}

fn mistake(marks: &Marks) -> Option<&str> {
    (marks.diagnosis.mistakes.first()).map(|mistake| mistake.id.as_str())
}

fn failing_input(marks: &Marks) -> Option<&str> {
    (marks.counterexample.as_ref()).map(|failure| &*failure.question.input)
}

#[test]
fn every_c_solution_scores_100() {
    if lacks(Language::C) {
        return;
    }
    for topic in TOPICS {
        let marks = marks_with(topic.name, &[]);
        assert_eq!(
            (marks.verdict(), marks.score()),
            (Verdict::Accepted, 100.0),
            "{}",
            topic.name
        );
        assert!(marks.habits.is_empty() && marks.flags.is_empty() && mistake(&marks).is_none());
    }
}

#[test]
fn fixed_arrays_32_bits_and_counting_step_by_step_score_at_least_80() {
    if lacks(Language::C) {
        return;
    }
    // The counting gives up by itself, in case the time limit should fail.
    let step_by_step = "count - 1; static long long all; if ((all += steps) > 9000000000) return 0";
    let naive: [(&str, &[(&str, &str)]); 3] = [
        (RING, &[("(count - 1) % size", step_by_step)]),
        ("blackjack", &[("long long", "int"), ("%lld", "%d")]),
        ("radix-deck", &[("MAX_CARDS 10000000", "MAX_CARDS 1000")]),
    ];
    for (topic, changes) in naive {
        let marks = marks_with(topic, changes);
        assert!(
            (80.0..100.0).contains(&marks.score()),
            "{topic}: {}",
            marks.score()
        );
        let has_advice = marks.diagnosis.symptom.is_some() || !marks.diagnosis.is_empty();
        assert!(has_advice && mistake(&marks).is_none(), "{topic}");
    }
}

#[test]
#[ignore = "takes two minutes; .ci/slow runs it"]
fn a_known_mistake_is_named() {
    if lacks(Language::C) {
        return;
    }
    for topic in TOPICS.iter().map(|topic| topic.name) {
        let edits = edits(topic);
        assert!(edits.len() >= 4, "{topic}");
        for (id, edit) in edits {
            let diagnosis = marks_with(topic, &edit.changes()).diagnosis;
            let ids = Vec::from_iter(diagnosis.mistakes.into_iter().map(|it| it.id));
            let found = (ids, diagnosis.is_only_likely);
            assert_eq!(found, (vec![id], edit.is_only_likely), "{topic}");
        }
    }
}

#[test]
fn prompts_earn_80_per_cent_and_hide_no_mistake() {
    if lacks(Language::C) {
        return;
    }
    let prompts = (
        "before = append",
        r#"printf("请输入第%d个人的密码:", number); before = append"#,
    );
    let right = marks_with(RING, &[prompts]);
    assert_eq!(
        (right.verdict(), right.score()),
        (Verdict::Presentation, 80.0)
    );
    assert_eq!(mistake(&right), None);
    let wrong = marks_with(RING, &[prompts, ("count = leaving->password;", "")]);
    assert_eq!(mistake(&wrong), Some("keeps-first-count"));

    // Any `presentation` is as near to this variant as it is to the right answer.
    let labelled = marks_with(
        "poker-sort",
        &[("int decks;", r#"int decks; puts("Sorted:");"#)],
    );
    assert_eq!((labelled.score(), mistake(&labelled)), (80.0, None));
}

#[test]
fn an_unknown_mistake_is_shrunk_and_not_guessed_at() {
    if lacks(Language::C) {
        return;
    }
    let marks = marks_with(RING, &[("(count - 1)", "(count + 2)")]);
    assert_eq!(
        (mistake(&marks), failing_input(&marks)),
        (None, Some("2 1\n1 1\n"))
    );

    let marks = marks_with(
        RING,
        &[(
            "before = append",
            "if (number > 100) abort(); before = append",
        )],
    );
    let least = format!("101 1\n{}\n", ["1"; 101].join(" "));
    assert_eq!(
        (mistake(&marks), failing_input(&marks)),
        (None, Some(&*least))
    );
}

#[test]
fn a_menu_and_a_program_that_ignores_its_input_are_flagged() {
    if lacks(Language::C) {
        return;
    }
    let flags = |body: &str| {
        let text = format!("#include <stdio.h>\nint main(void) {{ int n = 0; {body} }}");
        marks(RING, &text).flags
    };
    let menu = r#"for (long i = 0; i < 1000000; i++) {
        puts("*** 1.建立链表  2.出列  0.退出 ***\n请选择:"); scanf("%d", &n); }"#;
    assert_eq!(flags(menu), [ReviewFlag::Menu]);
    assert_eq!(
        flags(r#"puts("| 1 Start |\n| 2 Quit |");"#),
        [ReviewFlag::Menu]
    );
    assert_eq!(
        flags(r#"puts("6 7 4 1 5 3 2");"#),
        [ReviewFlag::IgnoresInput]
    );
    assert_eq!(
        flags(r#"scanf("%d", &n); puts("6 7 4 1 5 3 2");"#),
        [ReviewFlag::IgnoresInput]
    );
    assert_eq!(flags(r#"scanf("%d", &n); printf("%d\n", n);"#), []);
}

#[test]
fn a_general_hint_fits_the_way_in_which_a_program_fails() {
    if lacks(Language::C) {
        return;
    }
    let no_file = r#"int main(void) { fgetc(fopen("input.txt", "r"));"#;
    let advice = |change| {
        let diagnosis = marks_with(RING, &[change]).diagnosis;
        let all = diagnosis.observations.iter().chain(&diagnosis.symptom);
        String::from_iter(all.map(|advice| advice.en.as_str()))
    };
    let said = advice(("int main(void) {", no_file));
    assert!(said.contains("before it reads any input"), "{said}");

    // If further runs bear out the exact bound, that is said in place of the general hint.
    let said = advice((
        "    int password;\n    struct",
        "unsigned short password; struct",
    ));
    let hints = ["their type can hold", "one of the passwords is above"];
    assert!(hints.iter().any(|hint| said.contains(hint)), "{said}");
}

#[test]
fn numbered_prompts_and_answers_are_no_menu() {
    if lacks(Language::C) {
        return;
    }
    let exit = (
        "int main(void) {",
        r#"int main(void) { puts("Ctrl-C to exit");"#,
    );
    let prompts = r#"printf("第 %d 个人, password %d: ", number, number); before = append"#;
    let ring = [
        ("before = append", prompts),
        ("count = leaving->password;", ""),
        exit,
    ];
    let fish = [("if (!goes_again)", "if (1)"), exit];
    assert_eq!(mistake(&marks_with(RING, &ring)), Some("keeps-first-count"));
    assert_eq!(
        mistake(&marks_with("go-fish", &fish)),
        Some("turn-always-passes")
    );
}

#[test]
fn a_case_that_was_cut_short_runs_again_if_the_program_is_not_endless_after_all() {
    if lacks(Language::C) {
        return;
    }
    // It loops on every small input but one, for which it needs 60 ms.
    let slow = "while (people < 20 && clock() < (people == 2 ? 0.06 : 20) * CLOCKS_PER_SEC) {}";
    let changes = [
        ("int main", "#include <time.h>\nint main"),
        ("Node *before", &format!("{slow} Node *before")),
    ];
    let mut settings = BUILDER.settings().clone();
    settings.limits.time = Duration::from_millis(750);
    let marks = marks_by(&Builder::new(settings), RING, &solution(RING, &changes));
    let two_people = marks.cases().find(|case| case.name == "two-people");
    assert_eq!(two_people.map(|it| it.verdict), Some(Verdict::Accepted));
}

#[test]
fn a_program_that_keeps_timing_out_is_cut_short() {
    if lacks(Language::C) {
        return;
    }
    let endless =
        "#include <time.h>\nint main(void) { time_t t = time(0); while (time(0) < t + 60); }";
    let marks = marks(RING, endless);
    assert_eq!((marks.verdict(), marks.score()), (Verdict::TimeLimit, 0.0));
    assert_eq!(marks.cases().filter(|case| case.cpu.is_some()).count(), 5);
    assert_eq!(mistake(&marks), None);
}
