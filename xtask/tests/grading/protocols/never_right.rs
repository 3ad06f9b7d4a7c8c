//! Programs whose answers do not show how they read, and programs that refuse an input.

use lab_judge::{Language, ReviewFlag, Verdict};
use lab_kit::Lang;

use super::{checked, ring};
use crate::support::{lacks, marks};

#[test]
fn the_prompts_show_the_order_in_which_a_wrong_program_reads() {
    if lacks(Language::C) {
        return;
    }
    // No known mistake explains this bug.
    let main = r#"people(); passwords(); count(); m += 2; solve("%d ");"#;
    let (_, result) = checked(&ring(main));
    assert_eq!(result["flags"].to_string(), r#"["not-understood"]"#);
    assert_eq!(result["score"], 0.0);
    let keys = "{people} / {passwords} / {first_count}";
    assert_eq!(result["protocol"]["keys"], keys);
    let advice = result["advice"].to_string();
    assert!(advice.contains("“1 4 6 "), "{advice}");
}

#[test]
fn a_program_that_crashes_is_shown_the_example_as_it_reads_it() {
    if lacks(Language::C) {
        return;
    }
    let program = r#"#include <stdio.h>
        #include <stdlib.h>
        int main(void) { for (int i = 0, c; i < 12; i++) scanf("%d", &c); abort(); }"#;
    let marks = marks("cat-fishing", program);
    assert_eq!(marks.score(), 0.0);
    let shown = marks.counterexample.unwrap();
    assert_eq!(&*shown.typed, "2 4 1 2 5 6\n3 1 3 5 6 4\n");
    assert_eq!(shown.verdict, Verdict::Crashed);
}

#[test]
fn fixed_hands_are_learned_from_a_program_that_is_often_wrong() {
    if lacks(Language::C) {
        return;
    }
    let program = r#"#include <stdio.h>
        int hand[2][9999], head[2], tail[2], table[99], top, plays, p;
        int main(void) {
            for (int i = 0; i < 12; i++) scanf("%d", &hand[i / 6][tail[i / 6]++]);
            for (; plays < 900 && head[0] < tail[0] && head[1] < tail[1]; plays++, p = !p) {
                int at = 0, card = table[top++] = hand[p][head[p]++];
                while (table[at] != card) at++;
                if (at < top - 1) while (top > at) hand[p][tail[p]++] = table[--top];
            }
            if (head[0] < tail[0]) return puts("lost"), 0;
            printf("winner: 2\nplays: %d\nhand:", plays);
            for (int i = head[1]; i < tail[1]; i++) printf(" %d", hand[1][i]);
            printf("\ntable:");
            for (int i = 0; i < top; i++) printf(" %d", table[i]);
        }"#;
    let marks = marks("cat-fishing", program);
    let said = format!("{:?}", marks.protocol.unwrap().remark(Lang::En));
    assert!(said.contains("program reads player 1's cards"), "{said}");
}

#[test]
fn a_silent_program_is_not_understood_only_if_it_reads_another_form() {
    if lacks(Language::C) {
        return;
    }
    let flags = |items: &str| {
        let program = format!(
            r#"#include <stdio.h>
            int main(void) {{ int n = 0, m = 0, c; scanf("%d%d", &n, &m);
                for (int i = 0; i < {items} && scanf("%d", &c) == 1; i++) {{}} }}"#
        );
        marks("josephus-ring", &program).flags
    };
    assert_eq!(flags("n * (m + 3)"), [ReviewFlag::NotUnderstood]);
    assert_eq!(flags("n"), []);
}

#[test]
fn each_limit_that_a_program_checks_is_named_and_the_example_is_beyond_one() {
    if lacks(Language::C) {
        return;
    }
    let main = r#"people(); count(); if (n > 30 || m > 25) return puts("Too many"), 0;
        passwords(); solve("%d ");"#;
    let marks = marks("josephus-ring", &ring(main));
    let said = marks.diagnosis.observations.iter().map(|it| &*it.en);
    let said = said.collect::<String>();
    assert!(said.contains("n is above 30"), "{said}");
    assert!(said.contains("m is above 25"), "{said}");
    assert!(marks.diagnosis.is_refusal_shown);
}
