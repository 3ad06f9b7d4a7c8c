//! The commands `odds` and `simulate`, and the options that they share.

mod odds;
mod simulate;

use std::process::ExitCode;

use lab_kit::cli::{self, Arg, ArgMatches, JsonObject, OwnCommand};
use lab_kit::{Lang, text};

use crate::Rules;
use crate::course::figures;
use crate::extras::house::{Casino, House};

pub(crate) const COMMANDS: &[OwnCommand] = &[odds::COMMAND, simulate::COMMAND, figures::COMMAND];

fn shared_options(lang: Lang) -> [Arg; 5] {
    let parse_rules = move |name: &str| {
        let mut houses = Rules::ALL
            .map(House::classic)
            .into_iter()
            .chain([House::CASINO]);
        let house = houses.find(|house| house.to_string().eq_ignore_ascii_case(name));
        house.ok_or(lang.pick(
            "expected ten, face, half or casino",
            "应为 ten、face、half 或 casino",
        ))
    };
    let rules_help = lang.pick(
        "The assignment's rules, without raises, or a casino's",
        "题目中的三种规则（不加注），或赌场规则 casino",
    );
    let (most, usual) = (House::MOST_DECKS, House::CASINO.decks);
    let decks_help = text!(
        "The decks in the shoe, from 1 to {most} (default: {usual} in a casino, otherwise 1)",
        "牌靴中牌的副数，取值 1～{most}（casino 默认 {usual}，其余默认 1）",
    );
    [
        cli::option("rules", "ten|face|half|casino", lang)
            .required(true)
            .value_parser(parse_rules)
            .help(rules_help),
        cli::number_option("decks", 1..=most, lang).help(decks_help.render(lang)),
        cli::switch("h17", lang).help(lang.pick(
            "In a casino: the dealer hits a soft 17",
            "仅用于 casino：庄家软 17 点时继续要牌",
        )),
        cli::switch("no-das", lang).help(lang.pick(
            "In a casino: no doubling after a split",
            "仅用于 casino：分牌后不得加倍",
        )),
        cli::switch("json", lang).help(lang.pick("Print JSON", "输出 JSON")),
    ]
}

/// If the options conflict, this prints why and returns the exit status as `Err`.
fn chosen_house(options: &ArgMatches, lang: Lang) -> Result<House, ExitCode> {
    let mut house: House = *options.get_one("rules").expect("--rules is required");
    house.decks = options.get_one("decks").copied().unwrap_or(house.decks);
    if house.casino.is_some() {
        house.casino = Some(Casino {
            hits_soft_17: options.get_flag("h17"),
            doubles_after_split: !options.get_flag("no-das"),
        });
    } else if let Some(flag) = ["h17", "no-das"]
        .into_iter()
        .find(|flag| options.get_flag(flag))
    {
        let message = text!(
            "--{flag} needs --rules casino: the rules {house} have no soft aces and no splits",
            "--{flag} 只能与 --rules casino 同用：规则 {house} 中没有软点数，也不能分牌",
        );
        cli::complain(lang, message.get(lang));
        return Err(ExitCode::from(cli::BAD_USAGE));
    }
    Ok(house)
}

/// Returns the first line of a result.
fn describe(house: &House, lang: Lang) -> String {
    let (decks, plural) = (house.decks, if house.decks == 1 { "" } else { "s" });
    let details = match house.casino {
        None => lang.pick("no raises", "不加注").to_owned(),
        Some(casino) => {
            let soft_17 = match casino.hits_soft_17 {
                true => lang.pick("dealer hits soft 17", "庄家软 17 点要牌"),
                false => lang.pick("dealer stands on soft 17", "庄家软 17 点停牌"),
            };
            let doubling = match casino.doubles_after_split {
                true => lang.pick("doubling after a split", "分牌后可以加倍"),
                false => lang.pick("no doubling after a split", "分牌后不得加倍"),
            };
            [soft_17, doubling].join(lang.pick(", ", "，"))
        }
    };
    text!(
        "Rules {house}, {decks} deck{plural}, {details}.",
        "规则 {house}，{decks} 副牌，{details}。",
    )
    .render(lang)
}

/// Writes the first fields of a result in JSON.
fn write_house(json: &mut JsonObject<'_, '_>, house: &House) {
    json.value("rules", &house.to_string());
    json.value("decks", house.decks as u64);
    if let Some(casino) = house.casino {
        json.value("h17", casino.hits_soft_17);
        json.value("das", casino.doubles_after_split);
    }
}
