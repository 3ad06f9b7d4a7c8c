//! What is said about a faulty description, and about an input that breaks its description.

use lab_kit::Lang;

use super::{described, sample, scale};

#[test]
fn a_fault_in_a_description_is_named_with_its_part_and_key() {
    let faults = [
        (
            r#"kind = "int", names = ["a"]"#,
            "`kind`: there is no kind `int`",
        ),
        (r#"names = ["a"]"#, "`kind` is missing"),
        (r#"kind = "number", names = "a""#, "`names`: write a list"),
        (
            r#"kind = "number", names = ["a"], mx = 5"#,
            "`mx` cannot be used here",
        ),
        (
            r#"kind = "word", names = ["a"], min = 5"#,
            "`min` cannot be used here",
        ),
        (
            r#"kind = "number", names = ["a"], count = "m""#,
            "`count`: nothing called `m`",
        ),
        (
            r#"kind = "number", names = ["a"], count = -1"#,
            "`count`: write an integer from 0",
        ),
        (
            r#"kind = "number", names = ["a"], min = 2, max = 1"#,
            "`min` is above `max`",
        ),
        (
            r#"kind = "number", names = ["a"], min = 10, max = "n""#,
            "`min` is above `max`",
        ),
        (
            r#"kind = "number", names = ["a"], max = [1, 2]"#,
            "one for each name (1 here)",
        ),
        (
            r#"kind = "number", names = ["a"], max = "10^9""#,
            "`max`: cannot understand `10^9`",
        ),
        (
            r#"kind = "number", names = ["a"], max = "(n""#,
            "cannot understand",
        ),
        (
            r#"kind = "number", names = ["a"], max = 1.5"#,
            "cannot understand",
        ),
        (
            r#"kind = "number", names = ["a"], max = 1e19"#,
            "cannot understand",
        ),
        (
            r#"kind = "number", names = ["a"], max = "1 / 0""#,
            "divides by zero",
        ),
        (
            r#"kind = "number", names = ["n"]"#,
            "same variable as the earlier `n`",
        ),
        (
            r#"kind = "number", names = ["a_b", "aB"]"#,
            "same variable as the earlier `a_b`",
        ),
        (
            r#"kind = "number", names = ["人数"]"#,
            "cannot be a variable's name",
        ),
        (
            r#"kind = "word", names = ["a"], alphabet = "a b""#,
            "only a `line` may have spaces",
        ),
        (
            r#"kind = "line", names = ["a"], alphabet = " ""#,
            "only a `line` may have spaces",
        ),
        (
            r#"kind = "grid", names = ["a"], rows = "n""#,
            "`columns` is missing",
        ),
        (r#"kind = "edges", names = ["a"]"#, "name the two ends"),
        (
            r#"when = "n", is = 10, reads = []"#,
            "`is`: `n` can never be `10`",
        ),
        (
            r#"repeat = "n", reads = [{}]"#,
            "`reads`: part 1: `kind` is missing",
        ),
    ];
    for (part, expected) in faults {
        let first = r#"{ kind = "number", names = ["n"], min = 1, max = 9 }"#;
        let failure = described(&format!("{first}, {{ {part} }}")).unwrap_err();
        let said = failure.message(Lang::En);
        assert!(
            said.starts_with("`reads`: part 2") && said.contains(expected),
            "{said}"
        );
    }
}

#[test]
fn a_fault_in_an_input_is_named_with_its_line() {
    let faults = [
        (
            "peak",
            "",
            "line 1: the input ends before `n`, which must be an integer (from 1 to 20)",
        ),
        (
            "peak",
            "2\n5\n101\n",
            "line 3: item 2 of `heights` must be an integer (from -100 to 100), but is `101`",
        ),
        (
            "peak",
            "1\n5\n\n6\n",
            "line 4: the input should have ended before `6`",
        ),
        (
            "sum",
            "1 9223372036854775808",
            "line 1: `b` must be an integer (within 64 bits)",
        ),
        ("search", "2 0\n3\n3\n", "line 3: `keys` must be distinct"),
        ("search", "2 0\n3 2\n", "line 2: `keys` must be sorted"),
        (
            "search",
            "2 1\n2 3\n2 2\n",
            "line 3: item 1 of `rights` must be an integer (exactly 3)",
        ),
        (
            "records",
            "1\nab\n1.25 1\n",
            "line 3: item 1 of `marks` must be a number with at most 1 decimal places (from -0.5 to 99.5)",
        ),
        (
            "maze",
            "2 2\nS.\nE\n",
            "line 3: item 2 of `maze` must be text of the characters `.#SE` (length exactly 2)",
        ),
        (
            "maze",
            "1 2\nS.\n",
            "line 2: `maze` must have exactly one `E`",
        ),
        (
            "campus",
            "3 2\n1 2 5\n2 1 5\n1 2\n",
            "line 3: the edge 2 1 appears again",
        ),
        (
            "campus",
            "3 2\n1 2 5\n3 3 5\n1 2\n",
            "line 3: the edge 3 3 is a loop",
        ),
        (
            "tree",
            "4\n0 1\n1 2\n2 0\n",
            "line 2: the graph must be connected",
        ),
        (
            "courses",
            "3 3\n1 2\n2 3\n3 1\n",
            "line 2: the graph must have no cycle",
        ),
        (
            "commands",
            "1\npeek\n",
            "line 2: `command` must be one of `push pop 查询`",
        ),
    ];
    for (name, input, expected) in faults {
        let said = sample(name).read(input).unwrap_err().en;
        assert!(said.starts_with(expected), "{said}");
    }
}

#[test]
fn arithmetic_that_goes_wrong_is_an_error() {
    let reads = |count| {
        let array = format!(r#"{{ kind = "number", names = ["a"], count = "{count}" }}"#);
        described(&format!(r#"{{ kind = "number", names = ["n"] }}, {array}"#)).unwrap()
    };
    for (count, input, expected) in [
        ("n * n", "9999999999", "does not fit in 64 bits"),
        ("6 / n", "0", "divides by zero"),
        ("n - 1", "0", "`n - 1` is a count, so it cannot be -1"),
        ("n", "999999999999999999 1", "ends before item 2 of `a`"),
    ] {
        let said = reads(count).read(input).unwrap_err().en;
        assert!(said.contains(expected), "{said}");
    }
    let idle = described(r#"{ kind = "number", names = ["n"] }, { repeat = "n", reads = [] }"#);
    assert!(idle.unwrap().read("999999999999999999").is_ok());
}

#[test]
fn an_input_prints_in_its_clean_form() {
    for (name, input, clean) in [
        ("peak", "\u{FEFF}3 1\r\n-2\t3", "3\n1 -2 3\n"),
        ("permutation", "6 1 6 5 4 3 2 1", "6 1\n6 5 4 3 2\n1\n"),
        ("matrix", "2 1 2 3 4 5 6", "2\n1 2 3\n4 5 6\n"),
        ("campus", "2 1 1 2 7 2 1", "2 1\n1 2 7\n2 1\n"),
        ("commands", "2 push 2 7 8 pop", "2\npush 2 7 8\npop\n"),
        ("texts", "a  b \r\n\r\n c\r\n3 01010", "a  b\nc\n3\n01010\n"),
    ] {
        assert_eq!(sample(name).read(input).unwrap().to_string(), clean);
    }
}

#[test]
fn the_parts_of_an_input_say_what_they_are() {
    let reads = sample("campus");
    let values = reads.read("3 2\n1 2 40\n2 3 7\n1 3\n").unwrap();
    let edges = &values.parts[1];
    assert_eq!(edges.names(), ["from", "to", "length"]);
    assert_eq!(edges.counted_by(), Some("m"));
    assert_eq!([1, 2].map(|it| edges.first_vertex(it)), [Some(1), None]);
    assert!(edges.column(2).eq(["40", "7"]));
    assert_eq!(reads.scale(&values), scale(3, 40));
    assert_eq!(reads.largest(), scale(499_500, 999));
}
