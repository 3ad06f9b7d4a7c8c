//! What must hold for every dialogue. Each test varies the topic's scripted games.

use std::fs;
use std::path::Path;

use anstream::adapter::strip_str;
use assert_cmd::Command;
use itertools::Itertools;
use lab_cards::Random;
use libtest_mimic::Trial;

use super::TIME_LIMIT;
use crate::{decode, suite};

type Property = fn(&Script);

const PROPERTIES: [(&str, Property); 6] = [
    ("can_be_left_at_every_prompt", can_be_left_at_every_prompt),
    (
        "is_not_changed_by_wrong_entries",
        is_not_changed_by_wrong_entries,
    ),
    ("reads_as_people_save_it", reads_as_people_save_it),
    (
        "has_colours_only_where_wanted",
        has_colours_only_where_wanted,
    ),
    (
        "is_replayed_by_the_seed_shown",
        is_replayed_by_the_seed_shown,
    ),
    ("survives_any_answers", survives_any_answers),
];

pub(super) fn trials(binary: &'static Path, root: &'static Path) -> Vec<Trial> {
    let trial = |(game, (name, property)): (suite::Check, (&str, Property))| {
        Trial::test(format!("{}/{name}", game.id()), move || {
            let text = decode(&fs::read(root.join(game.input_path.ok_or("no script")?))?);
            let answers = text.lines().map(String::from).collect();
            let args = game.args;
            property(&Script {
                binary,
                args,
                answers,
            });
            Ok(())
        })
    };
    let games = suite::games(&root).into_iter();
    games.cartesian_product(PROPERTIES).map(trial).collect()
}

struct Script {
    binary: &'static Path,
    args: Vec<String>,
    answers: Vec<String>,
}

impl Script {
    fn command(&self) -> Command {
        let mut command = Command::new(self.binary);
        command.args(&self.args).args(["--lang", "en"]);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    fn play(&self, answers: &[String]) -> String {
        transcript(&mut self.command(), answers.join("\n"))
    }
}

/// What a dialogue shows. However it goes, it must end politely and with status 0.
fn transcript(command: &mut Command, input: impl Into<Vec<u8>>) -> String {
    let run = command.write_stdin(input).timeout(TIME_LIMIT).assert();
    let output = decode(&run.success().stderr("").get_output().stdout);
    assert!(output.ends_with("\nGoodbye.\n"), "{output}");
    output
}

fn can_be_left_at_every_prompt(script: &Script) {
    for given in 0..script.answers.len() {
        let answers = &script.answers[..given];
        let ended = script.play(answers);
        let quit = script.play(&[answers, &["QUIT".to_owned(), "help".to_owned()]].concat());
        // Only the last prompt's line differs.
        assert_eq!(ended.lines().count(), quit.lines().count(), "{quit}");
    }
}

fn is_not_changed_by_wrong_entries(script: &Script) {
    let too_long = "1".repeat(5000);
    let noise = [
        "help",
        "帮助",
        "-1",
        "1,000",
        "nonsense 1",
        "\x1B[A",
        &too_long,
    ]
    .map(String::from);
    let with_noise = |answer: &String| [&noise[..], std::slice::from_ref(answer)].concat();
    let noisy = script.play(&script.answers.iter().flat_map(with_noise).collect_vec());
    assert!(!noisy.contains('\x1B'));
    let helps = noisy.matches("Type quit at any prompt").count();
    assert!(helps >= 2 * script.answers.len());

    let mut noisy_lines = noisy.lines();
    for line in script.play(&script.answers).lines() {
        assert!(
            noisy_lines.contains(&line),
            "`{line}` is missing from\n{noisy}"
        );
    }
}

fn reads_as_people_save_it(script: &Script) {
    let text = script.answers.join("\n") + "\n";
    let utf16 = format!("\u{FEFF}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let forms = [
        format!("\u{FEFF}{}\x1A", text.replace('\n', "\r\n")).into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace('\n', " \n\n\t\n").into_bytes(),
        utf16,
    ];
    // GBK has no suit signs.
    let (gbk, _, is_lossy) = encoding_rs::GBK.encode(&text);
    let gbk = (!is_lossy).then(|| gbk.into_owned());
    let clean = script.play(&script.answers);
    for form in forms.into_iter().chain(gbk) {
        assert_eq!(transcript(&mut script.command(), form), clean);
    }
}

fn has_colours_only_where_wanted(script: &Script) {
    let piped = script.play(&script.answers);
    assert!(!piped.contains('\x1B'));

    // This stands in for a terminal. The wrong entry makes sure that something has a colour.
    let mut command = script.command();
    command.env("CLICOLOR_FORCE", "1");
    let input = format!("nonsense\n{}", script.answers.join("\n"));
    let coloured = transcript(&mut command, input.clone());
    let plain = transcript(command.env("NO_COLOR", "1"), input);
    assert_ne!(coloured, plain);
    assert_eq!(strip_str(&coloured).to_string(), plain);
}

fn is_replayed_by_the_seed_shown(script: &Script) {
    let play = |args: &[&str]| {
        let mut command = Command::new(script.binary);
        command.args(["play", "--lang", "en"]).args(args);
        transcript(&mut command, script.answers.join("\n"))
    };
    let first = play(&[]);
    let mut after_option = first
        .split_whitespace()
        .skip_while(|&word| word != "--seed");
    let seed = after_option.nth(1).expect("the seed is shown");
    assert_eq!(play(&["--seed", seed.trim_end_matches(',')]), first);
}

fn survives_any_answers(script: &Script) {
    const LIKELY: &str = "y y y 1 2 3 4 5 6 7 8 9 10 j q k a 52 100 h s p";
    let known = script.answers.iter().map(String::as_str);
    let words = known.chain(LIKELY.split(' '));
    let words = words
        .filter(|word| !["quit", "n"].contains(word))
        .collect_vec();
    for seed in 0..20 {
        let mut random = Random::new(seed);
        // The script's own opening gets the game past its set-up.
        let opening = script.answers.iter().take(3).map(String::as_str);
        let input = opening
            .chain((0..400).map(|_| random.pick(&words)))
            .join("\n");
        transcript(script.command().args(["--seed", &seed.to_string()]), input);
    }
}
