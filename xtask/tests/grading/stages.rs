//! Each topic's stages, and the cases that they get.

use itertools::Itertools;
use lab_course::Level;
use lab_judge::{Attempt, Graded, Language, Question, Reading, Source, Verdict};
use lab_kit::Lang;
use lab_kit::course::Scale;
use xtask::TOPICS;

use crate::support::{BUILDER, TestDir, exam, lacks, problem, set_exam, solution};

#[test]
fn three_stages_are_worth_100_and_the_first_two_at_least_80() {
    for topic in TOPICS {
        let exercise = topic.exercise().unwrap();
        let points = exercise.stages().values().map(|stage| stage.points);
        let (basic, random, large) = points.collect_tuple().expect(topic.name);
        assert_eq!(
            f64::from(basic + random + large),
            Graded::MAX,
            "{}",
            topic.name
        );
        assert!(basic + random >= 80, "{}", topic.name);
    }
}

#[test]
fn every_stage_has_cases_and_each_is_within_its_bounds() {
    for topic in TOPICS {
        let exercise = topic.exercise().unwrap();
        let questions = exam(topic.name).questions();
        for question in questions {
            let bounds = exercise.stages()[&question.level].bounds;
            assert!(
                question.scale.fits(bounds),
                "{} {}",
                topic.name,
                question.name
            );
        }
        let levels = questions.iter().map(|question| question.level).dedup();
        assert!(
            levels.eq([Level::Basic, Level::Random, Level::Large]),
            "{}",
            topic.name
        );
        assert!(questions.iter().map(|question| &question.name).all_unique());
    }
}

#[test]
fn whatever_the_seed_a_case_of_each_stage_reaches_its_bounds() {
    for topic in TOPICS {
        for (&level, stage) in topic.exercise().unwrap().stages() {
            let questions = exam(topic.name).questions().iter();
            let mut fixed = questions.filter(|case| case.level == level && !case.is_random());
            let is_reached = fixed.any(|case| case.scale == stage.bounds);
            assert!(is_reached, "{} {level:?}", topic.name);
        }
    }
}

#[test]
fn two_thirds_of_a_stages_cases_lie_beyond_the_stage_before() {
    for topic in TOPICS {
        let exercise = topic.exercise().unwrap();
        for ((_, before), (&level, _)) in exercise.stages().iter().tuple_windows() {
            let questions = exam(topic.name).questions().iter();
            let (within, beyond): (Vec<_>, Vec<_>) = questions
                .filter(|case| case.level == level)
                .partition(|case| case.scale.fits(before.bounds));
            assert!(beyond.len() >= 2 * within.len(), "{} {level:?}", topic.name);
        }
    }
}

#[test]
fn extreme_cases_are_valid_for_other_bounds_too() {
    for topic in TOPICS {
        let examiner = problem(topic).examiner;
        let usual = topic.exercise().unwrap().stages()[&Level::Basic].bounds;
        for size in [1, 2, 3, 4, 7] {
            for (name, input) in examiner.extremes(Scale { size, ..usual }).unwrap() {
                let clean = examiner.clean(input.as_bytes()).unwrap();
                assert_eq!(clean, Reading::Valid(input), "{} {name}", topic.name);
            }
        }
    }
}

/// Edits that make a topic's C solution wrong only near the bounds. The `mutants` benchmark tries
/// thousands of others.
const TOO_SMALL: [(&str, &str, &str); 8] = [
    ("topo-sort", "int in_degree", "unsigned short in_degree"),
    ("topo-sort", "int blocked", "unsigned short blocked"),
    ("cat-fishing", "MOST_PLAYS 100000", "MOST_PLAYS 32767"),
    ("cat-fishing", "plays <= MOST_PLAYS", "plays < MOST_PLAYS"),
    ("cat-fishing", "MOST_PLAYS 100000", "MOST_PLAYS 100001"),
    ("blackjack", "Money stake =", "int stake ="),
    (
        "blackjack",
        "round <= rounds",
        "round <= rounds && round < 20000",
    ),
    (
        "go-fish",
        "    int turn = 0;\n    while (",
        "int turn = 0, turns = 0; while (turns++ < 80 && ",
    ),
];

#[test]
fn a_small_type_or_a_low_limit_fails_a_case_whatever_the_seed() {
    if lacks(Language::C) {
        return;
    }
    for (topic, old, new) in TOO_SMALL {
        let test_dir = TestDir::with(&[("main.c", &solution(topic, &[(old, new)]))]);
        let source = Source::load(&test_dir.path().join("main.c")).unwrap();
        let built = exam(topic).build(&BUILDER, &source).unwrap();
        let is_failed = |case: &Question| {
            let attempt = Attempt::make(&built, case.clone(), 0).unwrap();
            attempt.verdict != Verdict::Accepted
        };
        let questions = exam(topic).questions().iter();
        let mut fixed = questions.filter(|case| !case.is_random());
        assert!(fixed.any(is_failed), "{topic}: {new}");
    }
}

#[test]
fn an_assignment_states_each_stages_points_and_bounds() {
    for (topic, lang) in TOPICS.iter().cartesian_product(Lang::ALL) {
        let exercise = topic.exercise().unwrap();
        let readme = exercise.assignment(lang).unwrap();
        for (level, stage) in exercise.stages() {
            let numbers = [stage.points as usize, stage.bounds.size, stage.bounds.value];
            let cells = numbers.iter().filter(|&&number| number > 0).join(" | ");
            let row = format!("| {} | {cells} |\n", level.label(lang));
            assert!(
                readme.text.replace(',', "").contains(&row),
                "{} lacks {row}",
                readme.path
            );
        }
    }
}

#[test]
fn a_seed_decides_the_random_cases_and_no_others() {
    let topic = TOPICS.iter().find(|topic| topic.name == "go-fish").unwrap();
    let inputs = |seed| {
        let exam = set_exam(topic, seed);
        let by_name = exam
            .questions()
            .iter()
            .sorted_by_key(|question| &question.name);
        by_name
            .map(|question| (question.is_random(), question.input.clone()))
            .collect_vec()
    };
    let first = inputs(7);
    assert_eq!(first, inputs(7));
    for ((is_random, old), (_, new)) in first.into_iter().zip(inputs(8)) {
        assert_eq!(old != new, is_random);
    }
}
