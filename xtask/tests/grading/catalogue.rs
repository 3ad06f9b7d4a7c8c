//! Each topic's plain solution, its known mistakes and its smaller inputs.

use itertools::Itertools;
use lab_cards::Random;
use lab_course::Level;
use lab_judge::{Likeness, compare};
use lab_kit::course::{Behaviour, Mistake, Scale};
use xtask::{Entry, TOPICS};

use crate::support::exam;

/// `count` generated inputs that would fit the first stage.
fn small_inputs(topic: &Entry, count: usize) -> Vec<String> {
    let exercise = topic.exercise().expect("the topic's files load");
    let bounds = exercise.stages()[&Level::Basic].bounds;
    let mut random = Random::new(3);
    let input = |_| {
        let size = random.number(1..=bounds.size);
        (topic.examiner.generate)(&mut random, Scale { size, ..bounds })
    };
    (0..count).map(input).collect()
}

#[test]
fn the_plain_solution_agrees_with_the_reference() {
    for topic in TOPICS {
        let exam = exam(topic.name);
        let cases = exam
            .questions()
            .iter()
            .filter(|case| case.level != Level::Large);
        let others = small_inputs(topic, 100).into_iter();
        let others = others.map(|input| exam.question("generated", input).unwrap());
        for question in cases.cloned().chain(others) {
            assert_eq!(
                (topic.examiner.plain)(&question.input, None),
                Behaviour::Prints(question.expected.to_string()),
                "{}\n{}",
                topic.name,
                question.input
            );
        }
    }
}

#[test]
fn the_committed_cases_catch_every_mistake_and_tell_them_apart() {
    let surely_differ = |a: &Behaviour, b: &Behaviour| match (a, b) {
        (Behaviour::Prints(a), Behaviour::Prints(b)) => compare(a, b) != Likeness::Same,
        (Behaviour::Varies, _) | (_, Behaviour::Varies) => false,
        _ => a != b,
    };
    for topic in TOPICS {
        let mistakes = topic.examiner.mistakes;
        assert!(mistakes.len() >= 4, "{}", topic.name);
        // No case of the first stage depends on the seed. `None` is the right solution.
        let cases = exam(topic.name)
            .questions()
            .iter()
            .filter(|case| case.level == Level::Basic);
        let variants = mistakes.iter().copied().map(Some).chain([None]);
        let behaviours = |variant: Option<Mistake>| {
            let all = cases
                .clone()
                .map(|case| (topic.examiner.plain)(&case.input, variant));
            (variant.map(|mistake| mistake.id), all.collect_vec())
        };
        let all = variants.map(behaviours).collect_vec();
        for [(one, its), (other, others)] in all.iter().array_combinations() {
            let is_told_apart = its.iter().zip(others).any(|(a, b)| surely_differ(a, b));
            assert!(
                is_told_apart,
                "{}: no case tells {one:?} from {other:?}",
                topic.name
            );
        }
    }
}

#[test]
fn no_variant_panics_and_each_is_explained_in_both_languages() {
    for topic in TOPICS {
        let inputs = small_inputs(topic, 200);
        for &mistake in topic.examiner.mistakes {
            assert!(mistake.advice.en.is_ascii() && mistake.advice.zh.ends_with('。'));
            let behaviours = inputs
                .iter()
                .map(|input| (topic.examiner.plain)(input, Some(mistake)));
            let telling = behaviours.filter(|it| *it != Behaviour::Varies).count();
            assert!(telling > 0, "{} {}", topic.name, mistake.id);
        }
    }
}

#[test]
fn smaller_inputs_are_valid_and_come_to_an_end() {
    for topic in TOPICS {
        let (examiner, mut random) = (topic.examiner, Random::new(4));
        for mut input in small_inputs(topic, 5) {
            let has_ended = (0..1000).any(|_| {
                let mut all = Vec::new();
                (examiner.find_smaller)(&input, &mut |smaller| {
                    all.push(smaller);
                    false
                });
                for smaller in &all {
                    assert_eq!(&(examiner.clean)(smaller.as_bytes()).unwrap(), smaller);
                    assert!((examiner.scale)(smaller).fits((examiner.scale)(&input)));
                }
                if !all.is_empty() {
                    input = all.swap_remove(random.number(0..=all.len() - 1));
                    return false;
                }
                true
            });
            assert!(has_ended, "{}\n{input}", topic.name);
        }
    }
}
