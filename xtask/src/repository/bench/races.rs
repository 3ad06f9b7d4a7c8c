//! The list of races: the programs, their inputs, and the target speed-ups.

use std::path::{Path, PathBuf};

use lab_course::Failure;
use lab_kit::Text;
use serde_json::Value;

use super::programs::Programs;
use super::race::{Race, Runner};

pub(super) const TOPICS: [&str; 4] = ["josephus-ring", "poker-sort", "radix-deck", "blackjack"];

/// Other people's programs, where the user has given them.
pub(super) struct Peers {
    pub(super) freebj: Option<PathBuf>,
    pub(super) analyser: Option<PathBuf>,
}

/// A race on a sample input between a topic's program and our own version in C or C++.
struct Baseline {
    work: Text,
    topic: &'static str,
    args: &'static str,
    size: usize,
    rival_name: Text,
    file: &'static str,
    target: f64,
}

const BASELINES: [Baseline; 3] = [
    Baseline {
        work: Text::new("josephus-ring, 1M people", "josephus-ring，100 万人"),
        topic: "josephus-ring",
        args: "",
        size: 1_000_000,
        rival_name: Text::new("C++ segment tree", "C++ 线段树"),
        file: "benches/segment_tree.cpp",
        target: 3.5,
    },
    Baseline {
        work: Text::new("poker-sort bitset, 100k decks", "poker-sort 位图，10 万副"),
        topic: "poker-sort",
        args: "--method bitset",
        size: 100_000,
        rival_name: Text::new("C qsort", "C qsort"),
        file: "course/solution.c",
        target: 7.0,
    },
    Baseline {
        work: Text::new("radix-deck, 1M cards", "radix-deck，100 万张"),
        topic: "radix-deck",
        args: "",
        size: 1_000_000,
        rival_name: Text::new("C++ stable_sort", "C++ stable_sort"),
        file: "benches/stable_sort.cpp",
        target: 3.0,
    },
];

/// The casino's rules as freebj's options. It keeps dealing from one shoe, which is its faster
/// mode.
const FREEBJ_RULES: &str = "-d6 --das --s17 --max-splits 2 --no-playAA --no-surr --db-any2 --ahc";

/// Answers to the analyser's questions: the casino's rules, then its output file, then "exit". With
/// exactly our strategy after a split, it would also compute the whole distribution of gains, which
/// is many times slower. So we choose the closest strategy, CDP.
const ANALYSER_ANSWERS: &str = "6 n y y n y n n n n 1.5 odds.txt 0 0\n";

pub(super) fn all(programs: &Programs<'_>, peers: &Peers) -> Result<Vec<Race>, Failure> {
    let mut races = Vec::new();
    for baseline in BASELINES {
        races.push(baseline.race(programs)?);
    }
    let blackjack = |args: &str| runner(programs, programs.exercise("blackjack"), args, "");
    let simulate = |millions, threads| {
        blackjack(&format!(
            "simulate --rules casino --json --seed 1 --rounds {millions}000000 --threads {threads}"
        ))
    };
    let freebj = |path: &Path| runner(programs, path, &format!("-n 10M -j1 {FREEBJ_RULES}"), "");
    let analyser = |path: &Path| Runner {
        answer_file: Some("odds.txt"),
        ..runner(programs, path, "", ANALYSER_ANSWERS)
    };
    races.extend([
        Race {
            work: Text::new("simulate, 10M rounds", "simulate，1000 万局"),
            ours: simulate(10, 1),
            rival_name: Text::new("freebj", "freebj"),
            rival: peers.freebj.as_deref().map(freebj).ok_or("--freebj"),
            target: 4.0,
            agree: |ours, theirs| simulations_agree(ours, theirs) == Some(true),
        },
        Race {
            work: Text::new("simulate, 50M, two threads", "simulate，5000 万局，双线程"),
            ours: simulate(50, 2),
            rival_name: Text::new("one thread", "单线程"),
            rival: Ok(simulate(50, 1)),
            target: 1.8,
            agree: str::eq,
        },
        Race {
            work: Text::new("odds, six decks", "odds，6 副牌"),
            ours: blackjack("odds --rules casino --json"),
            rival_name: Text::new("possibly-wrong", "possibly-wrong"),
            rival: peers
                .analyser
                .as_deref()
                .map(analyser)
                .ok_or("--possibly-wrong"),
            target: 1.0,
            agree: |ours, theirs| odds_agree(ours, theirs) == Some(true),
        },
    ]);
    Ok(races)
}

impl Baseline {
    fn race(&self, programs: &Programs<'_>) -> Result<Race, Failure> {
        let exercise = programs.exercise(self.topic);
        let sample = format!("sample --seed 1 --size {}", self.size);
        let input = runner(programs, exercise, &sample, "").run()?.stdout;
        let rival = programs.baseline(self.topic, self.file)?;
        Ok(Race {
            work: self.work,
            ours: runner(programs, exercise, self.args, &input),
            rival_name: self.rival_name,
            rival: rival
                .map(|path| runner(programs, &path, "", &input))
                .ok_or("gcc, g++"),
            target: self.target,
            agree: str::eq,
        })
    }
}

fn runner(programs: &Programs<'_>, path: &Path, args: &str, input: &str) -> Runner {
    Runner {
        path: path.to_owned(),
        args: args.to_owned(),
        input: input.to_owned(),
        folder: programs.scratch.path().to_owned(),
        answer_file: None,
    }
}

fn field(json: &str, name: &str) -> Option<f64> {
    serde_json::from_str::<Value>(json).ok()?[name].as_f64()
}

/// Both results must be near the exact value. A correct simulation is more than five standard
/// errors away about once in a million runs.
fn simulations_agree(ours: &str, theirs: &str) -> Option<bool> {
    let (exact, error) = (field(ours, "exact_ev")?, field(ours, "stderr")?);
    let is_near = |mean: f64| (mean - exact).abs() < 5.0 * error;
    Some(is_near(field(ours, "ev")?) && is_near(field(theirs, "ev")?))
}

/// The analyser's first total is its expectation, in per cent. Its play after a split is a
/// little better than ours.
fn odds_agree(ours: &str, theirs: &str) -> Option<bool> {
    let total = theirs
        .lines()
        .find_map(|line| line.trim().strip_prefix("Total |"))?;
    let percent: f64 = total.trim().parse().ok()?;
    Some((percent / 100.0 - field(ours, "ev")?).abs() < 1e-6)
}

#[cfg(test)]
mod tests {
    use super::{odds_agree, simulations_agree};

    const OURS: &str = r#"{"ev": -0.0046, "exact_ev": -0.0045, "stderr": 0.0001}"#;

    #[test]
    fn a_peer_that_plays_another_game_does_not_agree() {
        assert_eq!(simulations_agree(OURS, r#"{"ev": -0.0048}"#), Some(true));
        assert_eq!(simulations_agree(OURS, r#"{"ev": -0.0067}"#), Some(false));
        assert_eq!(odds_agree(OURS, "  Total |   -0.45999\n"), Some(true));
        assert_eq!(odds_agree(OURS, "  Total |   -0.45900\n"), Some(false));
        assert_eq!(odds_agree(OURS, ""), None);
    }
}
