//! Validators and descriptions of inputs, held against each other and the topics' own readers.

use std::collections::BTreeMap;
use std::env;
use std::path::Path;

use assert_cmd::Command;
use itertools::Itertools;
use lab_cards::Random;
use lab_course::Reads;
use lab_judge::Reading;
use lab_kit::course::Scale;
use xtask::{Entry, TOPICS};

use crate::support::{TestDir, crate_root, exam};
use crate::{contents, in_workspace, lacks_python};

const MUTATIONS: usize = 1500;

/// Longer inputs have no other rules, and only take longer.
const MOST_BYTES: usize = 400;

/// Items at and beside the limits, and other spellings of valid ones.
const ODD_ITEMS: &str = "0 1 2 3 4 10 11 13 14 18 19 52 53 54 55 2000 2001 1000000 1000001 \
    1000000000 1000000001 -1 -0 +1 01 1.0 １ x SA SJ ST S2 S1 sa AS S10 BJ RJ SUIT rank half sell \
    2024-02-29 2025-02-29 1900-02-29 2025-04-31 2025-13-01 0999-12-31 1000-01-01 2025-3-7 20250307";

/// Asserts that the Python of `validator` accepts just the inputs paired with `true`.
fn assert_verdicts(name: &str, validator: &str, inputs: &[(String, bool)]) {
    let shared = in_workspace("crates/lab-export/templates/validator");
    let own = TestDir::with(&[("validator.py", validator)]);
    let path = env::join_paths([&shared, own.path()]).expect("the paths are plain");
    let texts = inputs.iter().map(|(text, _)| text).collect_vec();
    let run = Command::new("python3")
        .arg("-B")
        .arg(in_workspace("xtask/tests/export/validate_all.py"))
        .env("PYTHONPATH", path)
        .write_stdin(serde_json::json!(texts).to_string())
        .assert()
        .success();
    let verdicts: Vec<bool> =
        serde_json::from_slice(&run.get_output().stdout).expect("it prints a list");
    for ((text, is_valid), is_accepted) in inputs.iter().zip_eq(verdicts) {
        assert_eq!(is_accepted, *is_valid, "{name}: {text:.500}");
    }
}

fn saved_inputs(folder: &Path, is_valid: bool) -> Vec<(String, bool)> {
    let files = contents(folder).into_values();
    let input = |bytes: Vec<u8>| (String::from_utf8_lossy(&bytes).into_owned(), is_valid);
    files.map(input).collect()
}

/// Whether the reference takes `input`, and has no item to respell or to fill in.
fn is_clean(topic: &Entry, input: &str) -> bool {
    let clean = exam(topic.name).problem().examiner.clean(input.as_bytes());
    matches!(clean, Ok(Reading::Valid(clean)) if clean.split_whitespace().eq(input.split_whitespace()))
}

/// `input` with one item changed, added or removed, or one line broken.
fn mutated(input: &str, random: &mut Random) -> String {
    let lines = input.lines().map(|line| line.split(' ').collect_vec());
    let mut lines = lines.collect_vec();
    let odd_item = random.pick(&ODD_ITEMS.split(' ').collect_vec());
    let own_item = random.pick(&lines.concat());
    // The first line has most of the limits.
    let any_row = random.number(0..=lines.len() - 1);
    let row = random.pick(&[0, any_row, any_row]);
    let line = &mut lines[row];
    let column = random.number(0..=line.len() - 1);
    match random.number(0..=7) {
        0 => line.insert(column, own_item),
        1 => _ = line.remove(column),
        2 => line[column] = own_item,
        3 => {
            let rest = line.split_off(column);
            lines.insert(row + 1, rest);
        }
        _ => line[column] = odd_item,
    }
    lines.retain(|line| !line.is_empty());
    lines.iter().map(|line| line.join(" ") + "\n").collect()
}

/// The reference reads most of these, but a student's program is promised none of them.
fn untidy_forms(input: &str) -> [String; 9] {
    [
        input.replace('\n', "\r\n"),
        input.replacen('\n', " \n", 1),
        input.replacen('\n', "\n\n", 1),
        input.replacen(' ', "  ", 1),
        input.replacen(' ', "\t", 1),
        input.trim_end().to_owned(),
        format!("{input}\n"),
        format!("{input}1"),
        format!("\u{FEFF}{input}"),
    ]
}

#[test]
fn each_validator_agrees_with_its_topics_reader() {
    if lacks_python() {
        return;
    }
    for topic in TOPICS {
        let (root, exam) = (crate_root(topic.name), exam(topic.name));
        let cases = exam.questions().iter().map(|it| &*it.input).collect_vec();
        let mut inputs = cases.iter().map(|it| (it.to_string(), true)).collect_vec();
        inputs.extend(saved_inputs(&root.join("tests/refused"), false));
        let untidy = untidy_forms(&exam.example().input).into_iter();
        inputs.extend(
            untidy
                .filter(|it| *it != *exam.example().input)
                .map(|it| (it, false)),
        );

        let mut short = cases;
        short.retain(|it| it.len() <= MOST_BYTES.max(exam.example().input.len()));
        let mut random = Random::new(1);
        for _ in 0..MUTATIONS {
            let input = mutated(random.pick(&short), &mut random);
            let is_valid = is_clean(topic, &input);
            inputs.push((input, is_valid));
        }
        let exercise = topic.exercise().unwrap();
        assert_verdicts(topic.name, &exercise.validator().unwrap().text, &inputs);
    }
}

#[test]
fn the_template_has_a_validator_that_fits_its_inputs() {
    if lacks_python() {
        return;
    }
    let root = in_workspace("xtask/template");
    let inputs = [
        saved_inputs(&root.join("tests/cases"), true),
        saved_inputs(&root.join("tests/refused"), false),
    ];
    let plan = include_str!("../../template/course/starter.toml");
    let reads = Reads::from_toml(&plan.parse::<toml::Table>().unwrap()["reads"]).unwrap();
    assert_verdicts("template", &reads.validator(), &inputs.concat());
}

#[test]
fn a_generated_validator_agrees_with_its_description() {
    if lacks_python() {
        return;
    }
    let samples = include_str!("../../../crates/lab-course/tests/reads.toml");
    let mut random = Random::new(1);
    for (name, reads) in toml::from_str::<BTreeMap<String, Reads>>(samples).unwrap() {
        let mut inputs = Vec::new();
        for size in (1..=5).cycle().take(100) {
            let input = reads
                .generate(&mut random, Scale { size, value: 9 })
                .unwrap();
            let changed = mutated(&input, &mut random);
            // Unlike the validator, `read` takes other spellings, and spaces around a line.
            let is_respelled = |item| ["+1", "-0", "01"].contains(&item);
            let is_untidy = |line: &str| line.trim() != line || line.is_empty();
            if !changed.split_whitespace().any(is_respelled) && !changed.lines().any(is_untidy) {
                let is_valid = reads.read(&changed).is_ok();
                inputs.push((changed, is_valid));
            }
            inputs.push((input, true));
        }
        assert_verdicts(&name, &reads.validator(), &inputs);
    }
}

#[test]
fn each_description_fits_its_topic() {
    let mut random = Random::new(1);
    for topic in TOPICS {
        let exercise = topic.exercise().unwrap();
        let reads = exercise.reads().expect("its starter.toml loads");
        for question in exam(topic.name).questions() {
            let why = reads.read(&question.input).err();
            assert_eq!(why, None, "{}: {:.500}", topic.name, question.input);
        }
        // A topic needs a validator of its own just when `reads` cannot state all its rules.
        let has_validator = crate_root(topic.name).join("course/validator.py").exists();
        assert_ne!(reads.can_generate(), has_validator, "{}", topic.name);
        for size in (0..20).filter(|_| reads.can_generate()) {
            let input = reads
                .generate(&mut random, Scale { size, value: 99 })
                .unwrap();
            assert!(is_clean(topic, &input), "{}: {input}", topic.name);
        }
    }
}
