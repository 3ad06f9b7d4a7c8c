//! Each topic's stages, and the cases that they get.

use itertools::Itertools;
use lab_course::Level;
use lab_judge::Graded;
use lab_kit::Lang;
use xtask::TOPICS;

use crate::support::{exam, set_exam};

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
fn a_seed_decides_the_generated_cases_and_no_others() {
    let topic = TOPICS.last().unwrap();
    let inputs = |seed| {
        let exam = set_exam(topic, seed);
        let by_name = exam
            .questions()
            .iter()
            .sorted_by_key(|question| &question.name);
        by_name
            .map(|question| (question.name.clone(), question.input.clone()))
            .collect_vec()
    };
    assert_eq!(inputs(7), inputs(7));
    let changed = inputs(7)
        .into_iter()
        .zip(inputs(8))
        .filter(|(old, new)| old != new);
    let stages = changed.map(|((name, _), _)| name.split('-').next().map(str::to_owned));
    assert_eq!(stages.flatten().dedup().collect_vec(), ["large", "random"]);
}
