//! The `odds` command: a chart of the best strategy, and its expected gain.

use std::iter;
use std::process::ExitCode;

use itertools::Itertools;
use lab_kit::cli::{self, ArgMatches, Command, JsonObject, OwnCommand};
use lab_kit::layout::padding;
use lab_kit::{Lang, text};

use super::{chosen_house, describe, shared_options, write_house};
use crate::extras::house::House;
use crate::extras::odds::{Chart, Odds};

pub(super) const COMMAND: OwnCommand = OwnCommand {
    name: "odds",
    command,
    run,
};

fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "Work out the best play and its exact expectation",
        "计算最优策略及其精确的期望收益",
    );
    cli::command(COMMAND.name, about, lang).args(shared_options(lang))
}

fn run(lang: Lang, options: &ArgMatches) -> ExitCode {
    let house = match chosen_house(options, lang) {
        Ok(house) => house,
        Err(status) => return status,
    };
    let odds = Odds::new(house);
    if options.get_flag("json") {
        cli::print(lang, cli::json(|json| write_json(json, &house, &odds)))
    } else {
        cli::print(lang, to_text(&house, &odds, lang))
    }
}

fn to_text(house: &House, odds: &Odds, lang: Lang) -> String {
    let (chart, percent) = (odds.chart(), 100.0 * odds.expectation());
    let expectation = text!(
        "With the best play from a fresh shoe, the mean gain is {percent:+.6}% of the bet.",
        "每局都重新洗牌，按最优策略，每局的期望收益为下注额的 {percent:+.6}%。",
    );
    let heading = format!("{}\n{}", describe(house, lang), expectation.get(lang));
    let mut parts = vec![heading];

    let hard = match house.casino {
        Some(_) => lang.pick("hard", "硬点数"),
        None => lang.pick("total", "总点数"),
    };
    let sections = [
        (hard, &chart.hard),
        (lang.pick("soft", "软点数"), &chart.soft),
        (lang.pick("pair", "对子"), &chart.pairs),
    ];
    let mut lines = vec![line("", [lang.pick("the dealer shows", "庄家的明牌")])];
    for (title, rows) in sections.iter().filter(|(_, rows)| !rows.is_empty()) {
        lines.push(line(title, &chart.up_cards));
        lines.extend(
            rows.iter()
                .map(|row| line(&format!("  {}", row.hand), &row.moves)),
        );
    }
    let busts = odds.dealer_busts().into_iter();
    let percents = busts.map(|(_, chance)| format!("{:.1}", 100.0 * chance));
    lines.push(line(lang.pick("dealer busts %", "庄家爆牌率 %"), percents));
    parts.extend([lines.join("\n"), legend(house, lang)]);
    parts.extend(exceptions(&chart, lang));
    parts.join("\n\n") + "\n"
}

/// Formats one line of the chart. The widest, with 13 up-cards, just fits in 80 columns.
fn line(title: &str, cells: impl IntoIterator<Item: AsRef<str>>) -> String {
    let cells = cells
        .into_iter()
        .map(|cell| format!("{:5}", cell.as_ref()))
        .join("");
    format!("{title}{}{cells}", padding(title, 16))
        .trim_end()
        .to_owned()
}

fn legend(house: &House, lang: Lang) -> String {
    let letters = match house.casino {
        Some(_) => lang.pick(
            "H hit, S stand, P split, Dh double or else hit, Ds double or else stand.\n\
             A total is soft while an ace counts 11.",
            "H 要牌，S 停牌，P 分牌；Dh、Ds 加倍，不能加倍时分别改为要牌、停牌。\n\
             有 A 计 11 点时称为软点数。",
        ),
        None => lang.pick("H hit, S stand.", "H 要牌，S 停牌。"),
    };
    let caution = lang.pick(
        "A row assumes two cards where that is possible. With more, the best move may\n\
         differ: in the command `play`, type `best` to see it.",
        "表中尽量按只有两张牌的情形给出；张数更多时，最优选择可能不同，\n\
         可在 play 命令中输入 best 查看。",
    );
    format!("{letters}\n{caution}")
}

fn exceptions(chart: &Chart, lang: Lang) -> Option<String> {
    let heading = lang.pick(
        "Two cards that differ from their row:",
        "只有两张牌时的例外：",
    );
    let groups = chart
        .exceptions
        .iter()
        .chunk_by(|exception| (&exception.hand, exception.best));
    let lines = groups.into_iter().map(|((hand, best), group)| {
        let up_cards = group
            .map(|exception| &exception.up_card)
            .join(lang.pick(", ", "、"));
        text!(
            "  {hand} against {up_cards}: {best}",
            "  {hand} 对 {up_cards}：{best}"
        )
        .render(lang)
    });
    let text = iter::once(heading.to_owned()).chain(lines).join("\n");
    (!chart.exceptions.is_empty()).then_some(text)
}

fn write_json(json: &mut JsonObject<'_, '_>, house: &House, odds: &Odds) {
    write_house(json, house);
    json.value("ev", odds.expectation());
    let mut busts = json.object("dealer_bust");
    for (names, chance) in odds.dealer_busts() {
        names.iter().for_each(|name| busts.value(name, chance));
    }
    busts.end();

    let (chart, mut json) = (odds.chart(), json.object("chart"));
    json.value("up_cards", &chart.up_cards);
    for (name, rows) in [
        ("hard", &chart.hard),
        ("soft", &chart.soft),
        ("pairs", &chart.pairs),
    ] {
        cli::write_each(&mut json, name, rows, |mut object, row| {
            object.value("hand", &row.hand);
            object.value("moves", &row.moves);
        });
    }
    cli::write_each(
        &mut json,
        "exceptions",
        &chart.exceptions,
        |mut object, exception| {
            object.value("hand", &exception.hand);
            object.value("up_card", &exception.up_card);
            object.value("move", exception.best);
        },
    );
}
