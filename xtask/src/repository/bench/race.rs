//! Timing two programs against each other.

use std::path::PathBuf;
use std::time::Duration;

use itertools::Itertools;
use lab_course::Failure;
use lab_judge::{Limits, Program, Run};
use lab_kit::{Lang, Text, cli, text};

use super::{median, under, verdict};

/// Far more than any race needs. The limits stop a rival that hangs on unexpected input.
const LIMITS: Limits = Limits {
    time: Duration::from_secs(120),
    memory: 2 << 30,
    output: 256 << 20,
};

/// One of our programs, and the one that it should beat.
pub(super) struct Race {
    pub(super) work: Text,
    pub(super) ours: Runner,
    pub(super) rival_name: Text,
    /// `Err` names what must be installed or given to get the rival.
    pub(super) rival: Result<Runner, &'static str>,
    /// How many times as fast ours should be.
    pub(super) target: f64,
    /// Whether our answer and the rival's are the same, as far as they can be.
    pub(super) agree: fn(&str, &str) -> bool,
}

pub(super) struct Runner {
    pub(super) path: PathBuf,
    /// Separated by spaces.
    pub(super) args: String,
    pub(super) input: String,
    /// The working folder.
    pub(super) folder: PathBuf,
    /// The file in `folder` that holds the answer, if the program does not print it.
    pub(super) answer_file: Option<&'static str>,
}

pub(super) struct Row {
    names: [Text; 2],
    target: f64,
    outcome: Outcome,
}

#[derive(Debug, PartialEq)]
enum Outcome {
    Skipped(&'static str),
    Disagreed,
    /// Seconds, ours and the rival's, in each turn.
    Timed(Vec<[f64; 2]>),
}

impl Runner {
    /// Runs the program, and returns its answer as the run's output.
    pub(super) fn run(&self) -> Result<Run, Failure> {
        let args = self.args.split_whitespace().map(String::from).collect_vec();
        let program = Program::new(&self.path).working_in(&self.folder);
        let mut run = program.run(&args, self.input.as_bytes(), LIMITS)?;
        if !run.ending.is_success() {
            let (path, said) = (
                self.path.display(),
                run.stderr.lines().next().unwrap_or_default(),
            );
            return Err(text!(
                "{path} did not run to its end. {said}",
                "{path} 未能正常结束。{said}"
            )
            .into());
        }
        if let Some(name) = self.answer_file {
            // A missing file is no answer.
            run.stdout = std::fs::read_to_string(self.folder.join(name)).unwrap_or_default();
        }
        Ok(run)
    }
}

impl Race {
    /// Returns the rival if it is available and agrees with our answer, or else the race's outcome.
    fn checked_rival(&self) -> Result<Result<&Runner, Outcome>, Failure> {
        let rival = match &self.rival {
            Ok(rival) => rival,
            Err(needs) => return Ok(Err(Outcome::Skipped(needs))),
        };
        // A C program on Windows ends its lines with CRLF.
        let answer = |runner: &Runner| runner.run().map(|run| run.stdout.replace('\r', ""));
        let (ours, theirs) = (answer(&self.ours)?, answer(rival)?);
        if theirs.is_empty() {
            let (path, name) = (rival.path.display(), self.rival_name.en);
            return Err(text!(
                "{path} gave no answer. Is it really {name}?",
                "{path} 没有给出结果，请确认它是 {name}",
            )
            .into());
        }
        Ok((self.agree)(&ours, &theirs)
            .then_some(rival)
            .ok_or(Outcome::Disagreed))
    }

    /// The programs take turns, so that a change in the machine's speed affects both.
    fn time(&self, rival: &Runner, turns: usize) -> Result<Outcome, Failure> {
        let seconds = |runner: &Runner| runner.run().map(|run| run.elapsed.as_secs_f64());
        let turn = |_| Ok([seconds(&self.ours)?, seconds(rival)?]);
        (0..turns).map(turn).try_collect().map(Outcome::Timed)
    }
}

impl Row {
    pub(super) fn disagrees(&self) -> bool {
        self.outcome == Outcome::Disagreed
    }

    fn cells(&self, lang: Lang) -> [String; 6] {
        let [work, rival] = self.names.map(|name| name.render(lang));
        let remark = match &self.outcome {
            Outcome::Skipped(needs) => {
                text!("skipped: needs {needs}", "已跳过：缺少 {needs}").render(lang)
            }
            Outcome::Disagreed => lang.pick("THE ANSWERS DIFFER", "输出不一致").to_owned(),
            Outcome::Timed(turns) => {
                let time = |who: usize| {
                    format!(
                        "{:.0} ms",
                        1000.0 * median(turns.iter().map(|turn| turn[who]))
                    )
                };
                let ratios = turns.iter().map(|[ours, theirs]| theirs / ours);
                let (least, most) = ratios.clone().minmax().into_option().unwrap_or_default();
                let ratio = median(ratios);
                let target = verdict(&format!("{}x", self.target), ratio >= self.target, lang);
                return [
                    work,
                    time(0),
                    rival,
                    time(1),
                    format!("{ratio:.2}x ({least:.1}-{most:.1})"),
                    target,
                ];
            }
        };
        [work, "-".into(), rival, "-".into(), "-".into(), remark]
    }
}

pub(super) fn run_all(races: &[Race], turns: usize, lang: Lang) -> Result<Vec<Row>, Failure> {
    // Check all races first, so that no timing is wasted if a program fails.
    cli::say(lang.pick("Comparing the answers", "正在核对各程序的输出"));
    let rivals: Vec<_> = races.iter().map(Race::checked_rival).try_collect()?;
    let mut rows = Vec::new();
    for (race, rival) in races.iter().zip(rivals) {
        let outcome = match rival {
            Ok(rival) => {
                let work = race.work.get(lang);
                cli::say(text!("Timing {work}", "正在测量 {work}").get(lang));
                race.time(rival, turns)?
            }
            Err(outcome) => outcome,
        };
        rows.push(Row {
            names: [race.work, race.rival_name],
            target: race.target,
            outcome,
        });
    }
    Ok(rows)
}

pub(super) fn table(rows: &[Row], lang: Lang) -> String {
    let header = match lang {
        Lang::En => ["work", "time", "against", "time", "speed (range)", "target"],
        Lang::Zh => ["项目", "用时", "对比程序", "用时", "速度比（范围）", "目标"],
    };
    under(header, rows.iter().map(|row| row.cells(lang)))
}

#[cfg(test)]
mod tests {
    use std::env;

    use super::*;

    /// The test program itself, listing the tests whose names hold `filter`.
    fn listing(filter: &str) -> Runner {
        Runner {
            path: env::current_exe().expect("a test has a file"),
            args: format!("--list {filter}"),
            input: String::new(),
            folder: env::temp_dir(),
            answer_file: None,
        }
    }

    fn race_against(rival: Runner) -> Result<Outcome, Failure> {
        let race = Race {
            work: Text::new("", ""),
            ours: listing("bench"),
            rival_name: Text::new("", ""),
            rival: Ok(rival),
            target: 1.0,
            agree: str::eq,
        };
        Ok(run_all(&[race], 2, Lang::En)?.remove(0).outcome)
    }

    #[test]
    fn only_programs_that_agree_are_timed() {
        assert!(
            matches!(race_against(listing("bench")), Ok(Outcome::Timed(turns)) if turns.len() == 2)
        );
        assert!(matches!(
            race_against(listing("no-such-test")),
            Ok(Outcome::Disagreed)
        ));
        assert!(race_against(listing("--no-such-option")).is_err());
        assert!(race_against(listing("--format terse no-such-test")).is_err());
    }

    #[test]
    fn the_ratio_is_the_median_of_the_turns() {
        let row = Row {
            names: [Text::new("work", ""), Text::new("rival", "")],
            target: 2.5,
            outcome: Outcome::Timed(vec![[0.1, 0.2], [0.1, 0.9], [0.5, 0.3]]),
        };
        let expected = [
            "work",
            "100 ms",
            "rival",
            "300 ms",
            "2.00x (0.6-9.0)",
            "2.5x missed",
        ];
        assert_eq!(row.cells(Lang::En), expected);
    }
}
