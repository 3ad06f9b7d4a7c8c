//! What the figures and the measurements say.

use lab_judge::exposures;
use lab_kit::course::Behaviour;
use lab_report::Fit;
use tempfile::tempdir;
use xtask::TOPICS;

use crate::support::{cardlab, names_in, read};

#[test]
fn no_fit_contradicts_its_claim() {
    for topic in TOPICS {
        assert!(!topic.study.series.is_empty());
        for series in topic.study.series {
            let fit = Fit::of(&series.counts());
            assert_eq!(
                fit.growth, series.claim,
                "{}, {}: {fit:?}",
                topic.name, series.label.en
            );
        }
    }
}

#[test]
fn every_mistake_has_an_input_that_exposes_it() {
    for topic in TOPICS {
        let problem = topic
            .problem(env!("CARGO_BIN_EXE_cardlab").as_ref())
            .unwrap();
        let (all, examiner) = (exposures(&problem).unwrap(), problem.examiner);
        assert_eq!(all.len(), examiner.mistakes().len(), "{}", topic.name);
        for exposure in all {
            let behaviour = examiner
                .behaviour(&exposure.input, &Default::default(), &[&exposure.mistake])
                .unwrap();
            assert_ne!(behaviour, Behaviour::Prints(exposure.expected));
            if exposure.mistake.id == "keeps-first-count" {
                assert_eq!(exposure.input, "3 1\n2 1 1\n");
            }
        }
    }
}

#[test]
fn the_deletion_that_is_drawn_is_of_a_node_with_two_children() {
    let home = tempdir().unwrap();
    cardlab(home.path(), "report bst-duel --format md --out . --lang en").success();
    let folder = home.path().join("figures");
    let names = names_in(&folder);
    let figure = read(
        &folder,
        names
            .split(' ')
            .find(|it| it.starts_with("figure-1-4-"))
            .unwrap(),
    );
    assert!(figure.contains("D5 had two children"));
    // Six nodes before, and five after.
    assert_eq!(figure.matches("<circle").count(), 11);
    assert!(read(home.path(), "report.md").contains("n log n, as claimed"));
}
