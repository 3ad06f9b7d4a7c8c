//! Generated, extreme and smaller inputs.

use itertools::Itertools;
use lab_cards::Random;

use super::{described, sample, samples, scale};
use crate::{Reads, Values};

fn read(reads: &Reads, input: &str) -> Values {
    reads
        .read(input)
        .unwrap_or_else(|why| panic!("{}\n{input:.500}", why.en))
}

/// Takes the first smaller input that still `fails`, until there is none.
fn shrunk(reads: &Reads, mut input: String, fails: impl Fn(&Values) -> bool) -> String {
    for _ in 0..1000 {
        let mut smaller = reads.smaller(&read(reads, &input));
        match smaller.find(|it| fails(&read(reads, it))) {
            Some(next) => input = next,
            None => return input,
        }
    }
    panic!("shrinking does not end: {input}");
}

#[test]
fn every_generated_and_extreme_input_is_valid_and_clean() {
    let mut random = Random::new(1);
    for (name, reads) in samples() {
        for (size, value) in [(0, 0), (1, 1), (2, 5), (3, 100), (7, 1), (30, usize::MAX)] {
            let scale = scale(size, value);
            let extremes = reads.extremes(scale).unwrap();
            assert_eq!(extremes, reads.extremes(scale).unwrap());
            assert!(extremes.len() <= 8 && extremes.iter().map(|it| &it.1).all_unique());
            let generated = (0..10).map(|_| reads.generate(&mut random, scale).unwrap());
            for input in generated.chain(extremes.into_iter().map(|it| it.1)) {
                let values = read(&reads, &input);
                assert_eq!(values.to_string(), input, "{name}");
                assert!(
                    reads.scale(&values).fits(reads.largest()),
                    "{name}: {input}"
                );
            }
        }
    }
}

#[test]
fn a_generated_input_reaches_its_size_and_keeps_within_its_scale() {
    let mut random = Random::new(2);
    for name in [
        "peak",
        "permutation",
        "maze",
        "matrix",
        "campus",
        "tree",
        "multigraph",
    ] {
        let reads = sample(name);
        for _ in 0..10 {
            let input = reads.generate(&mut random, scale(15, 50)).unwrap();
            let reached = reads.scale(&read(&reads, &input));
            assert!(reached.size == 15 && reached.value <= 50, "{name}: {input}");
        }
    }
}

#[test]
fn the_extremes_are_what_their_names_say() {
    let has = |name, case: &str, input: &str| {
        let extremes = sample(name).extremes(scale(3, 50)).unwrap();
        assert!(
            extremes.contains(&(case.into(), input.into())),
            "{extremes:?}"
        );
    };
    has("peak", "smallest", "1\n-50\n");
    has("peak", "all-min", "3\n-50 -50 -50\n");
    has("peak", "all-max", "3\n50 50 50\n");
    has("tree", "path", "3\n0 1\n1 2\n");
    has("maze", "all-max", "3 3\nS##\n###\n##E\n");
}

#[test]
fn no_range_makes_an_input_huge() {
    let reads = sample("texts");
    assert!(
        reads
            .generate(&mut Random::new(3), reads.largest())
            .unwrap()
            .len()
            > 100_000
    );
    for (rows, is_possible) in [("min = 1", true), ("min = 1e9", false)] {
        let reads = described(&format!(
            r#"{{ kind = "number", names = ["n"], {rows}, max = 1e18 }},
            {{ kind = "grid", names = ["cells"], rows = "n", columns = "n", alphabet = "." }}"#
        ));
        let reads = reads.unwrap();
        match reads.generate(&mut Random::new(3), reads.largest()) {
            Ok(input) => assert!(is_possible && (1 << 20..=4 << 20).contains(&input.len())),
            Err(why) => assert!(!is_possible && why.en.contains("4 MiB"), "{}", why.en),
        }
    }
}

#[test]
fn rules_that_no_input_can_follow_are_an_error() {
    let reads = described(
        r#"{ kind = "number", names = ["a"], count = 5, min = 1, max = 4, distinct = true }"#,
    );
    let why = reads.unwrap().extremes(scale(5, 5)).unwrap_err();
    assert!(why.en.contains("no possible value for `a`"), "{}", why.en);
}

#[test]
fn without_ranges_nothing_is_made() {
    let reads = described(
        r#"{ kind = "number", names = ["n"], min = 1, max = 9 }, { kind = "word", names = ["a"], count = "n" }"#,
    );
    let reads = reads.unwrap();
    assert!(!reads.can_generate());
    let why = reads
        .generate(&mut Random::new(4), scale(5, 5))
        .unwrap_err();
    assert!(why.en.contains("until `a` has its ranges"), "{}", why.en);
    assert_eq!(reads.smaller(&read(&reads, "2 x y")).count(), 0);
}

#[test]
fn every_smaller_input_is_valid_and_shrinking_ends() {
    let mut random = Random::new(5);
    for (name, reads) in samples() {
        let input = reads.generate(&mut random, scale(12, 1000)).unwrap();
        let smaller = reads.smaller(&read(&reads, &input)).take(100).collect_vec();
        assert!(
            !smaller.is_empty() && !smaller.contains(&input),
            "{name}: {input}"
        );
        for other in &smaller {
            assert!(read(&reads, other).to_string() == *other, "{name}: {other}");
        }
        let end = shrunk(&reads, input.clone(), |_| true);
        assert!(end.len() <= input.len(), "{name}: {end}");
    }
}

#[test]
fn shrinking_keeps_only_what_a_fault_needs() {
    let cases = [
        ("peak", "6\n9 -3 40 77 -100 5\n", "77", "1\n77\n"),
        ("permutation", "5 4\n5 1 4 2 3\n", "2", "2 1\n2 1\n"),
        (
            "matrix",
            "3\n1 2 3 4\n5 77 7 8\n9 9 9 9\n",
            "77",
            "1\n77 0\n",
        ),
        (
            "campus",
            "5 6\n1 2 9\n2 3 8\n3 4 77\n4 5 6\n1 5 5\n2 4 4\n1 5\n",
            "77",
            "2 1\n1 2 77\n1 2\n",
        ),
        (
            "commands",
            "4\npop\npush 1 5\npush 3 4 77 6\n查询\n",
            "77",
            "1\npush 1 77\n",
        ),
    ];
    for (name, input, needed, expected) in cases {
        let fails = |values: &Values| {
            let mut parts = values.parts.iter().filter(|it| it.is_array());
            parts.any(|it| it.items.iter().any(|item| item == needed))
        };
        assert_eq!(shrunk(&sample(name), input.to_owned(), fails), expected);
    }
    let ends_at_the_long_edge = |values: &Values| {
        let (edges, goal) = (&values.parts[1].items, &values.parts[2].items[1]);
        edges.chunks(3).any(|it| it[1] == *goal && it[2] == "77")
    };
    let campus = "5 4\n1 2 9\n2 3 8\n3 4 77\n4 5 6\n3 4\n".to_owned();
    let campus = shrunk(&sample("campus"), campus, ends_at_the_long_edge);
    assert_eq!(campus, "2 1\n1 2 77\n1 2\n");
    let has_wall = |values: &Values| values.to_string().contains('#');
    let maze = shrunk(
        &sample("maze"),
        "3 4\n#S.#\n.#..\n..E#\n".to_owned(),
        has_wall,
    );
    assert_eq!(maze, "2 3\n#S.\n..E\n");
}

#[test]
fn the_examples_in_the_manual_work() {
    let blocks = include_str!("../../../../../docs/reads.md").split("```");
    let examples = blocks.filter_map(|it| it.strip_prefix("toml\nreads = [")?.strip_suffix("]\n"));
    let mut tried = 0;
    for example in examples {
        let reads = described(example).unwrap();
        read(
            &reads,
            &reads.generate(&mut Random::new(6), scale(8, 99)).unwrap(),
        );
        tried += 1;
    }
    assert_eq!(tried, 4);
}
