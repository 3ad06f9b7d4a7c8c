//! The hidden `figure` command, which prints this topic's own tables and plot for the report.
//! `docs/topics.md` describes the JSON.

use std::num::NonZero;
use std::process::ExitCode;
use std::thread;

use itertools::Itertools;
use lab_kit::cli::{self, Arg, ArgMatches, Command, JsonObject, OwnCommand};
use lab_kit::{Lang, text};

use crate::Rules;
use crate::extras::house::House;
use crate::extras::odds::{Odds, Row, Simulation, Tally};

pub(crate) const COMMAND: OwnCommand = OwnCommand {
    name: "figure",
    command,
    run,
};

/// The rules that are charted and simulated.
const HOUSE: House = House::CASINO;
const ROUNDS: u64 = 5_000_000;
const SEED: u64 = 1;

/// The first steps of a simulation have such long error bars that the last could not be seen.
const PLOTTED_STEPS: usize = 9;

/// A cell's text and its style.
type Cell = (String, &'static str);

enum Block {
    Text(String),
    Table {
        caption: String,
        header: Vec<String>,
        rows: Vec<Vec<Cell>>,
    },
    Convergence {
        steps: Vec<Tally>,
        exact: f64,
    },
}

fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "Print a figure of the report as JSON",
        "以 JSON 格式输出报告中的图表",
    );
    let id = Arg::new("id")
        .required(true)
        .value_parser(["odds", "strategy", "convergence"]);
    cli::command(COMMAND.name, about, lang).arg(id).hide(true)
}

fn run(lang: Lang, options: &ArgMatches) -> ExitCode {
    let id: &String = options.get_one("id").expect("the id is required");
    let blocks = match id.as_str() {
        "odds" => vec![expectations(lang)],
        "strategy" => strategy(lang),
        _ => convergence(lang),
    };
    let json = cli::json(|json| {
        cli::write_each(json, "blocks", &blocks, |mut object, block| {
            block.write_json(&mut object, lang);
        });
    });
    cli::print(lang, json)
}

/// A table of what a round gains under each set of rules.
fn expectations(lang: Lang) -> Block {
    let row = |house: House| {
        let percent = 100.0 * Odds::new(house).expectation();
        vec![
            (house.to_string(), "code"),
            (house.decks.to_string(), "plain"),
            (format!("{percent:+.6}%"), "plain"),
        ]
    };
    let header = match lang {
        Lang::En => ["Rules", "Decks", "Mean gain, as a share of the bet"],
        Lang::Zh => ["规则", "牌的副数", "期望收益占下注额的比例"],
    };
    let caption = lang.pick(
        "What a round gains with the best play",
        "最优策略下每局的期望收益",
    );
    let houses = [HOUSE].into_iter().chain(Rules::ALL.map(House::classic));
    Block::Table {
        caption: caption.to_owned(),
        header: header.map(String::from).into(),
        rows: houses.map(row).collect(),
    }
}

/// The strategy chart, and what its letters mean.
fn strategy(lang: Lang) -> Vec<Block> {
    let (chart, decks) = (Odds::new(HOUSE).chart(), HOUSE.decks);
    let rows = |kind, rows: &[Row]| rows.iter().map(|row| cells(kind, row)).collect_vec();
    let totals = [
        rows(lang.pick("hard", "硬"), &chart.hard),
        rows(lang.pick("soft", "软"), &chart.soft),
    ];
    let pairs = rows(lang.pick("pair", "对子"), &chart.pairs);
    let mut header = vec![lang.pick("Hand", "手牌").to_owned()];
    header.extend(chart.up_cards);
    let caption = text!(
        "The best play against each up-card: rules {HOUSE}, {decks} decks",
        "针对庄家各种明牌的最优策略（规则 {HOUSE}，{decks} 副牌）",
    );
    let legend = lang.pick(
        "H is hit, S stand and P split. Dh is double or else hit, and Ds double or else stand. \
         A total is soft while an ace counts 11. A row assumes two cards where that is possible, and a few hands differ from their row.",
        "表中 H 为要牌，S 为停牌，P 为分牌；Dh 和 Ds 为加倍，不能加倍时分别改为要牌和停牌。\
         有 A 计 11 点的总点数称为软点数，否则称为硬点数。表中尽量按只有两张牌的情形给出，个别手牌的最优选择与所在行不同。",
    );
    let table = |caption: &str, rows| Block::Table {
        caption: caption.to_owned(),
        header: header.clone(),
        rows,
    };
    vec![
        table(&caption.render(lang), totals.concat()),
        table(
            lang.pick("The best play of a pair", "起手为对子时的最优策略"),
            pairs,
        ),
        Block::Text(legend.to_owned()),
    ]
}

fn cells(kind: &str, row: &Row) -> Vec<Cell> {
    // A no-break space keeps the name on one line.
    let mut cells = vec![(format!("{kind}\u{A0}{}", row.hand), "plain")];
    for &letters in &row.moves {
        // With the hits in plain type, the other moves stand out as shapes.
        let style = if letters == "H" { "plain" } else { "strong" };
        cells.push((letters.to_owned(), style));
    }
    cells
}

/// A simulation as a plot, and how near it came to the exact value.
fn convergence(lang: Lang) -> Vec<Block> {
    let odds = Odds::new(HOUSE);
    let simulation = Simulation {
        rounds: ROUNDS,
        seed: SEED,
        threads: thread::available_parallelism().map_or(1, NonZero::get),
    };
    let all = simulation.run(&odds, |_| {});
    let last = all.last().expect("a round was played");
    let [mean, error, exact] =
        [last.mean(), last.standard_error(), odds.expectation()].map(|share| 100.0 * share);
    let errors = (mean - exact).abs() / error;
    let finding = text!(
        "After {ROUNDS} rounds the mean gain is {mean:+.3}%, with a standard error of {error:.3}%. \
         That is {errors:.1} standard errors from the exact {exact:+.3}%.",
        "模拟 {ROUNDS} 局的平均收益为 {mean:+.3}%，标准误为 {error:.3}%，\
         与精确值 {exact:+.3}% 相差 {errors:.1} 个标准误。",
    );
    let steps = all.into_iter().tail(PLOTTED_STEPS).collect();
    vec![
        Block::Convergence { steps, exact },
        Block::Text(finding.render(lang)),
    ]
}

impl Block {
    fn write_json(&self, json: &mut JsonObject<'_, '_>, lang: Lang) {
        match self {
            Block::Text(text) => {
                json.value("kind", "text");
                json.value("text", text);
            }
            Block::Table {
                caption,
                header,
                rows,
            } => {
                json.value("kind", "table");
                json.value("caption", caption);
                json.value("header", header);
                let mut all_rows = json.array("rows");
                for row in rows {
                    let mut all_cells = all_rows.array();
                    for (text, style) in row {
                        let mut cell = all_cells.object();
                        cell.value("text", text);
                        cell.value("style", *style);
                    }
                }
            }
            Block::Convergence { steps, exact } => write_plot(json, steps, *exact, lang),
        }
    }
}

/// `exact` is in percent of the bet.
fn write_plot(json: &mut JsonObject<'_, '_>, steps: &[Tally], exact: f64, lang: Lang) {
    let caption = text!(
        "The mean gain closing in on the exact value: rules {HOUSE}, seed {SEED}",
        "模拟的平均收益逐渐收敛于精确值（规则 {HOUSE}，随机种子 {SEED}）",
    );
    json.value("kind", "plot");
    json.value("caption", &caption.render(lang));

    let mut x = json.object("x");
    x.value(
        "title",
        lang.pick("rounds (the axis is logarithmic)", "局数（对数坐标）"),
    );
    x.value("logarithmic", true);
    x.end();
    let y_title = lang.pick("mean gain, % of the bet", "平均收益占下注额的百分比");
    json.object("y").value("title", y_title);

    let label = lang.pick(
        "simulated, with two standard errors each way",
        "模拟值，竖线为上下各两个标准误",
    );
    cli::write_each(json, "series", &[steps], |mut series, steps| {
        series.value("label", label);
        cli::write_each(&mut series, "points", steps, |mut point, step| {
            point.value("x", step.rounds);
            point.value("y", 100.0 * step.mean());
            point.value("error", 100.0 * 2.0 * step.standard_error());
        });
    });
    cli::write_each(json, "levels", &[exact], |mut level, &exact| {
        level.value("label", lang.pick("exact", "精确值"));
        level.value("y", exact);
    });
}
