//! How a wrong output is shown beside the right one.

use lab_judge::{Attempt, Language, Pane, Question, Remark};
use lab_kit::Lang;

use crate::support::{attempt, build, lacks, settings};

/// A program that prints its input.
const ECHO: &str =
    "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }";

/// The pane's lines, with the marked item in brackets.
fn text_of(pane: &Pane) -> String {
    let lines = pane.lines.iter().map(|line| match &line.marked {
        Some((item, rest)) => format!("{}[{item}]{rest}", line.start),
        None => line.start.clone(),
    });
    lines.collect::<Vec<_>>().join("/")
}

#[test]
fn the_panes_start_together_and_mark_only_what_is_there() {
    if lacks(Language::C) {
        return;
    }
    let built = build(settings(), &[("a.c", ECHO)]);
    let example = attempt(&built).question;
    let lines = |count: usize| (1..=count).map(|it| format!("{it}/")).collect::<String>();
    let pairs = [
        ("6 7/4", "6/4", ["6 [7]/4", "6[]/4"]),
        ("6/4", "6 7/4", ["6/4", "6 [7]/4"]),
        ("6 7", "6 7 4", ["6 7", "6 7 [4]"]),
        ("6 7", "6  7", ["6 7", "6 [ ]7"]),
        ("6 7", "6/7", ["6[ ]7", "6[]/7"]),
        ("6 7", "6 7\x1B[0m", ["6 7", "6 7[]␛[0m"]),
        ("6 7", "", ["[6] 7", "(empty)"]),
        (
            &lines(14),
            &(lines(5) + "0"),
            ["1/2/3/4/5/[6]/7/8/9/10/11/12/...", "1/2/3/4/5/[0]"],
        ),
        (
            &lines(14),
            &(lines(12) + "0"),
            [".../10/11/12/[13]/14", ".../10/11/12/[0]"],
        ),
    ];
    for (expected, actual, shown) in pairs {
        let question = Question {
            input: actual.replace('/', "\n").into(),
            files: Default::default(),
            expected: expected.replace('/', "\n").into(),
            ..example.clone()
        };
        let remarks = Attempt::make(&built, question, 0)
            .unwrap()
            .remarks(Lang::En);
        let Remark::Panes(panes) = &remarks[0] else {
            panic!("the panes come first");
        };
        assert_eq!([text_of(&panes[1]), text_of(&panes[2])], shown);
    }
}
