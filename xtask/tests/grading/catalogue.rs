//! Each topic's plain solution, its known mistakes and its smaller inputs.

use itertools::Itertools;
use lab_cards::Random;
use lab_course::Level;
use lab_judge::{KnownMistake, Likeness, Problem, Reading, compare};
use lab_kit::course::{Behaviour, Scale};
use xtask::{Entry, TOPICS};

use crate::support::{exam, problem};

/// `count` generated inputs that would fit the first stage.
fn small_inputs(topic: &Entry, count: usize) -> Vec<String> {
    let Problem {
        exercise, examiner, ..
    } = problem(topic);
    let bounds = exercise.stages()[&Level::Basic].bounds;
    let mut random = Random::new(3);
    let input = |_| {
        let size = random.number(1..=bounds.size);
        let input = examiner.generate(&mut random, Scale { size, ..bounds });
        input.ok().flatten().expect("a built-in topic generates")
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
                exam.problem()
                    .examiner
                    .behaviour(&question.input, &question.files, &[])
                    .unwrap(),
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
        let examiner = problem(topic).examiner;
        let mistakes = examiner.mistakes();
        assert!(mistakes.len() >= 4, "{}", topic.name);
        // No case of the first stage depends on the seed. `None` is the right solution.
        let cases = exam(topic.name)
            .questions()
            .iter()
            .filter(|case| case.level == Level::Basic);
        let variants = mistakes.iter().map(Some).chain([None]);
        let behaviours = |variant: Option<&KnownMistake>| {
            let all = cases.clone().map(|case| {
                examiner
                    .behaviour(&case.input, &case.files, variant.as_slice())
                    .unwrap()
            });
            (variant.map(|mistake| mistake.id.clone()), all.collect_vec())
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
        let examiner = problem(topic).examiner;
        for mistake in examiner.mistakes() {
            assert!(mistake.advice.en.is_ascii() && mistake.advice.zh.ends_with('。'));
            let behaviours = inputs.iter().map(|input| {
                examiner
                    .behaviour(input, &Default::default(), &[mistake])
                    .unwrap()
            });
            let telling = behaviours.filter(|it| *it != Behaviour::Varies).count();
            assert!(telling > 0, "{} {}", topic.name, mistake.id);
        }
    }
}

#[test]
fn smaller_inputs_are_valid_and_come_to_an_end() {
    for topic in TOPICS {
        let (examiner, mut random) = (problem(topic).examiner, Random::new(4));
        for mut input in small_inputs(topic, 5) {
            let has_ended = (0..1000).any(|_| {
                let mut all = Vec::new();
                let mut keep = |smaller| {
                    all.push(smaller);
                    false
                };
                examiner.find_smaller(&input, &mut keep).unwrap();
                for smaller in &all {
                    let clean = examiner.clean(smaller.as_bytes()).unwrap();
                    assert_eq!(clean, Reading::Valid(smaller.clone()));
                    assert!(
                        examiner
                            .scale(smaller)
                            .unwrap()
                            .fits(examiner.scale(&input).unwrap())
                    );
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
