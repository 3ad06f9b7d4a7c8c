//! The `simulate` command: plays many rounds with the best strategy.

use std::num::NonZero;
use std::process::ExitCode;
use std::thread;

use lab_cards::Random;
use lab_kit::cli::{self, ArgMatches, Command, JsonObject, OwnCommand};
use lab_kit::{Lang, layout, text};

use super::{chosen_house, describe, shared_options, write_house};
use crate::extras::house::House;
use crate::extras::odds::{Odds, Simulation, Tally};

pub(super) const COMMAND: OwnCommand = OwnCommand {
    name: "simulate",
    command,
    run,
};

const MOST_THREADS: usize = 1024;

fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "Try the best play for many rounds, each from a fresh shoe",
        "按最优策略模拟多局，每局都重新洗牌",
    );
    let most = Simulation::MOST_ROUNDS;
    let rounds_help = text!(
        "The rounds to play, from 1 to {most}",
        "模拟的局数，取值 1～{most}"
    );
    let seed_help = lang.pick(
        "The same seed always gives the same result (default: a new one)",
        "随机种子，种子相同则结果相同（默认每次不同）",
    );
    let threads_help = text!(
        "From 1 to {MOST_THREADS}; it changes only the speed (default: one for each core)",
        "线程数，取值 1～{MOST_THREADS}，只影响速度（默认等于处理器核数）",
    );
    cli::command(COMMAND.name, about, lang)
        .args(shared_options(lang))
        .args([
            cli::number_option("rounds", 1..=most, lang)
                .required(true)
                .help(rounds_help.render(lang)),
            cli::number_option("seed", 0..=u64::MAX, lang).help(seed_help),
            cli::number_option("threads", 1..=MOST_THREADS, lang).help(threads_help.render(lang)),
        ])
}

fn run(lang: Lang, options: &ArgMatches) -> ExitCode {
    let house = match chosen_house(options, lang) {
        Ok(house) => house,
        Err(status) => return status,
    };
    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    let simulation = Simulation {
        rounds: *options.get_one("rounds").expect("--rounds is required"),
        seed: options
            .get_one("seed")
            .copied()
            .unwrap_or_else(Random::fresh_seed),
        threads: options.get_one("threads").copied().unwrap_or_else(cores),
    };
    let odds = Odds::new(house);
    let template = lang.pick(
        "Playing seed {msg} {wide_bar} {percent}%, {eta_precise} to go",
        "正在模拟（种子 {msg}）{wide_bar} {percent}%，还需 {eta_precise}",
    );
    let bar = cli::progress_bar(simulation.rounds, template);
    bar.set_message(simulation.seed.to_string());
    let steps = simulation.run(&odds, |rounds| bar.set_position(rounds));
    bar.finish_and_clear();

    let outcome = Outcome {
        house,
        seed: simulation.seed,
        exact: odds.expectation(),
        steps,
    };
    if options.get_flag("json") {
        cli::print(lang, cli::json(|json| outcome.write_json(json)))
    } else {
        cli::print(lang, outcome.to_text(lang))
    }
}

struct Outcome {
    house: House,
    seed: u64,
    exact: f64,
    /// The last tally covers all the rounds.
    steps: Vec<Tally>,
}

impl Outcome {
    fn to_text(&self, lang: Lang) -> String {
        let header = match lang {
            Lang::En => ["rounds", "mean gain", "standard error"],
            Lang::Zh => ["局数", "平均收益", "标准误"],
        };
        let gain = |fraction: f64| format!("{:+.4}%", 100.0 * fraction);
        let mut rows = vec![header.map(String::from)];
        for step in &self.steps {
            let error = format!("{:.4}%", 100.0 * step.standard_error());
            rows.push([step.rounds.to_string(), gain(step.mean()), error]);
        }
        rows.push([
            lang.pick("exact", "精确值").to_owned(),
            gain(self.exact),
            String::new(),
        ]);

        let (house, seed, table) = (describe(&self.house, lang), self.seed, layout::table(&rows));
        text!(
            "{house}\nSeed {seed}. Gains are relative to the bet.\n\n{table}\n",
            "{house}\n随机种子：{seed}。收益以占下注额的百分比表示。\n\n{table}\n",
        )
        .render(lang)
    }

    fn write_json(&self, json: &mut JsonObject<'_, '_>) {
        write_house(json, &self.house);
        json.value("seed", self.seed);
        write_tally(json, self.steps.last().expect("a round was played"));
        json.value("exact_ev", self.exact);
        cli::write_each(json, "steps", &self.steps, |mut object, step| {
            write_tally(&mut object, step);
        });
    }
}

fn write_tally(json: &mut JsonObject<'_, '_>, tally: &Tally) {
    json.value("rounds", tally.rounds);
    json.value("ev", tally.mean());
    json.value("stderr", tally.standard_error());
}
