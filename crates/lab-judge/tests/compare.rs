//! Comparing outputs.

use lab_judge::Change::{Extra, Gap, Missing, Same};
use lab_judge::{Likeness, compare, diff, first_difference};
use lab_kit::Lang;
use proptest::prelude::*;

fn assert_all(expected: &str, likeness: Likeness, outputs: &[&str]) {
    for actual in outputs {
        assert_eq!(compare(expected, actual), likeness, "{actual:?}");
    }
}

#[test]
fn line_ends_a_bom_trailing_spaces_and_closing_lines_never_matter() {
    let outputs = [
        "6 7\n4",
        "6 7\r\n4\r\n",
        "6 7\r4\r",
        "6 7\r\r\n4\r\r\n",
        "\u{FEFF}6 7\n4\n",
        "6 7 \t\n4 \n\n \n",
        "6 7\n4\n\x1A",
    ];
    assert_all("6 7\n4\n", Likeness::Same, &outputs);
}

#[test]
fn the_items_as_one_run_amid_other_text_are_presentation() {
    let outputs = [
        "6\t7\t4",
        " 6  7  4",
        "\n6 7 4",
        "6\n7\n4\n",
        "请输入7个密码:6 7 4",
        "请输入7个密码6 7 4共3人",
        "Case 1: 6 7 4.",
        "n is 3? 6 7 4\nPress any key . . .",
        "The order is6 7 4",
        "-----6 7 4-----",
        "[6 7 4]",
        "\x1B[32m6\x1B[0m 7 4",
        "3\u{FFFD}6 7 4",
    ];
    assert_all("6 7 4\n", Likeness::Presentation, &outputs);
    let outputs = [
        "round 1:player SK=16.5,win",
        "结果round 1 : player SK = 16.5 , win",
    ];
    assert_all(
        "round 1: player SK = 16.5, win\n",
        Likeness::Presentation,
        &outputs,
    );
}

#[test]
fn a_broken_run_or_a_datum_beside_it_is_wrong() {
    let outputs = [
        "",
        "0 6 7 4",
        "6 7 4 0",
        "6 7 4\n\n---\n0",
        "1. 6 7 4",
        "6 7 4 SK",
        "６ 6 7 4",
        "-6 7 4",
        "16 7 4",
        "6 7 4.5",
        "674",
        "6,7,4",
        "6 then 7 4",
        "6 4 7",
    ];
    assert_all("6 7 4\n", Likeness::Different, &outputs);
    let outputs = ["SKH9", "sk h9", "DA SK H9", "SK H9 C2", "SK H9 BJ"];
    assert_all("SK H9\n", Likeness::Different, &outputs);
    assert_all("= 16\n", Likeness::Different, &["= 16.0", "= 16 .5"]);
    assert_all("tree: -\n", Likeness::Different, &["tree:", "tree: - S3"]);
}

#[test]
fn the_first_difference_is_found_past_the_prompts() {
    let expected = "7 2\n3 4\n";
    let describe = |actual| {
        let found = first_difference(expected, actual)?;
        Some(found.describe(expected, actual, Lang::En))
    };
    for (actual, start) in [
        ("7 2\n3 5\n", "line 2, item 2 should be “4”, but is “5”."),
        (
            "7 2\n",
            "line 2, item 1 should be “3”, but the output has ended.",
        ),
        ("", "the output is empty, but should start with “7”."),
        ("7\n3 4\n", "line 1 ends early: item 2 should be “2”."),
        (
            "7 2 9\n3 4\n",
            "line 1 should end after item 2, but it continues with “9”.",
        ),
        // Other line breaks are not what is wrong with these.
        ("7\n5\n3\n4\n", "line 1, item 2 should be “2”, but is “5”."),
        ("7 2 5 4\n", "line 2, item 1 should be “3”, but is “5”."),
        (
            "请输入7个密码:1 2 3 4",
            "line 1, item 1 should be “7”, but is “1”.",
        ),
        ("0 7 2 3 4", "“0” is printed"),
        ("Order: 7 2 3 4 0", "“0” is printed"),
        ("(n<30)\n7 2 3 4", "“30” is printed"),
        ("Order:7 2 3 4 done", "“Order:” is printed"),
    ] {
        let said = describe(actual).unwrap();
        assert!(said.starts_with(start), "{actual:?}: {said}");
    }
    assert_eq!(describe("7  2 3 \r\n4\n\n"), None);
}

#[test]
fn a_diff_keeps_two_lines_around_each_change() {
    let expected = "a\nb\nc\nd\ne\nf\ng\nh\n";
    let actual = "A\rA\nb\nc\nd\ne\nf\ng\n";
    assert_eq!(
        diff(expected, actual),
        [
            Missing("a"),
            Extra("A\rA"),
            Same("b"),
            Same("c"),
            Gap,
            Same("f"),
            Same("g"),
            Missing("h")
        ]
    );
}

#[test]
fn a_date_is_one_item() {
    let (expected, actual) = ("shelf: 2025-01-15\n", "shelf: 2025-03-15\n");
    let said = first_difference(expected, actual)
        .unwrap()
        .describe(expected, actual, Lang::En);
    assert_eq!(
        said,
        "line 1, item 2 should be “2025-01-15”, but is “2025-03-15”."
    );
}

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    #[test]
    fn every_wrong_output_has_a_first_difference(actual in "[674SK密：\\-.\\[m\x1B \r\n]{0,12}") {
        let difference = first_difference("6 7\n", &actual);
        if compare("6 7\n", &actual) == Likeness::Different {
            let said = difference.unwrap().describe("6 7\n", &actual, Lang::Zh);
            prop_assert!(said.ends_with('。'));
        }
    }
}
