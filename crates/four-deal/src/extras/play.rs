//! The `play` command: choose a preset, and see a new deal sorted and checked.

use lab_cards::Random;
use lab_kit::{Choice, Dialogue, Play, Quit, Settings, Text, text, width};

use crate::card::{PackCard, RANKS, SUITS, WITH_JOKERS, WITHOUT_JOKERS, sorted_pack};
use crate::check::{Verdict, check};
use crate::table::{PLAYERS, Table};

/// The part of 80 columns that is left beside the names.
const ROOM: usize = 68;

pub(crate) const PLAY: Play = Play {
    title: Text::new(
        "Deal to four players, sort the hands and check the deal",
        "四人发牌：洗牌、发牌、理牌，再验牌",
    ),
    rules: Text::new(
        "A shuffled pack is dealt from the top, one card at a time, to players 1 to 4.\n\
         The cards that are left at the bottom are the kitty.\n\
         Each hand is sorted by rank from 3 up to K, A and 2, and equal ranks in the\n\
         order diamonds, hearts, clubs, spades. Then come the black and the red joker.\n\
         The deal is legal if the hands and the kitty hold each card exactly once.",
        "洗牌后从最上面一张起，依次给玩家 1～4 每人发一张，最后留下的是底牌。\n\
         理牌时从小到大排列：点数按 3、4、…、K、A、2，点数相同时按方块、红桃、\n\
         梅花、黑桃，最后是小王、大王。\n\
         四手牌连同底牌，每张牌都恰好出现一次，这次发牌才合法。",
    ),
    run,
};

#[derive(Debug, Clone, Copy)]
struct Preset {
    pack_size: usize,
    kitty_size: usize,
}

const PRESETS: [Choice<Preset>; 3] = [
    Choice::new(
        Preset {
            pack_size: WITHOUT_JOKERS,
            kitty_size: 0,
        },
        ["plain", "52 cards: 13 each, and no kitty"],
        ["无王", "52 张牌，每人 13 张，不留底牌"],
    ),
    Choice::new(
        Preset {
            pack_size: WITH_JOKERS,
            kitty_size: 2,
        },
        ["two", "54 cards: 13 each, and a kitty of 2"],
        ["留二", "54 张牌，每人 13 张，留 2 张底牌"],
    ),
    Choice::new(
        Preset {
            pack_size: WITH_JOKERS,
            kitty_size: 6,
        },
        ["six", "54 cards: 12 each, and a kitty of 6"],
        ["留六", "54 张牌，每人 12 张，留 6 张底牌"],
    ),
];

fn run(dialogue: &mut Dialogue<'_>, random: &mut Random, _: &Settings) -> Result<(), Quit> {
    loop {
        let preset = dialogue.choose(Text::new("Which deal?", "发牌方式"), &PRESETS)?;
        show_deal(dialogue, preset, random);
        if !dialogue.confirm(text!("Deal again", "再发一次吗"))? {
            return Ok(());
        }
        dialogue.blank_line();
    }
}

fn show_deal(dialogue: &mut Dialogue<'_>, preset: Preset, random: &mut Random) {
    let mut cards = sorted_pack(preset.pack_size);
    random.shuffle(&mut cards);
    let mut table = Table::new(&cards);
    table.deal(preset.kitty_size);
    dialogue.say(text!("\nAs dealt:", "\n发到的牌："));
    show_table(dialogue, &table);

    table.sort();
    state_order(dialogue, preset.pack_size);
    show_table(dialogue, &table);

    let verdict = check(&table.cards(), preset.pack_size);
    show_verdict(dialogue, &verdict, preset.pack_size);
}

fn state_order(dialogue: &mut Dialogue<'_>, pack_size: usize) {
    let ranks = RANKS.map(|rank| dialogue.rank(rank)).join(" ");
    let suits = SUITS.map(|suit| dialogue.suit(suit)).join(" ");
    let Text { en, zh } = match pack_size {
        WITH_JOKERS => Text::new(", then the black and the red joker", "，最后是小王、大王"),
        _ => Text::new("", ""),
    };
    dialogue.say(text!(
        "\nSorted by rank, {ranks}{en};\nequal ranks go {suits}:",
        "\n理牌后（点数按 {ranks}{zh}；\n点数相同时按 {suits}）：",
    ));
}

fn show_table(dialogue: &mut Dialogue<'_>, table: &Table) {
    let mut rows = Vec::new();
    for (number, cards) in (1..).zip(table.lists()) {
        let name = match number {
            ..=PLAYERS => text!("player {number}", "玩家 {number}").render(dialogue.lang()),
            _ => text!("kitty", "底牌").render(dialogue.lang()),
        };
        rows.extend(rows_of(dialogue, name, cards));
    }
    dialogue.table(&rows);
}

fn show_verdict(dialogue: &mut Dialogue<'_>, verdict: &Verdict, pack_size: usize) {
    if verdict.is_legal() {
        dialogue.say(text!(
            "\nThe deal is legal: each of the {pack_size} cards is there exactly once.",
            "\n验牌：{pack_size} 张牌各出现一次，发牌合法。",
        ));
        return;
    }
    // The pack was complete, so this means a bug in the dealing or the sorting.
    dialogue.say(text!("\nThe deal is illegal.", "\n验牌：发牌不合法。"));
    for (name, cards) in [
        (Text::new("missing", "缺牌"), &verdict.missing),
        (Text::new("repeated", "重牌"), &verdict.repeated),
    ] {
        let rows = rows_of(dialogue, name.render(dialogue.lang()), cards);
        dialogue.table(&rows);
    }
}

/// Puts `name` beside `cards`. They take one row, unless the suit signs are too wide.
fn rows_of(dialogue: &Dialogue<'_>, name: String, cards: &[PackCard]) -> Vec<[String; 2]> {
    let mut rows = Vec::new();
    let mut row = [name, String::new()];
    for &card in cards {
        let face = face(dialogue, card);
        if width(&row[1]) + width(&face) > ROOM {
            rows.push(std::mem::take(&mut row));
        }
        row[1] += &format!("{face} ");
    }
    if cards.is_empty() {
        row[1] += "-";
    }
    rows.push(row);
    rows
}

fn face(dialogue: &Dialogue<'_>, card: PackCard) -> String {
    match card {
        PackCard::Ordinary(card) => dialogue.cards([card]),
        PackCard::BlackJoker => text!("black-joker", "小王").render(dialogue.lang()),
        PackCard::RedJoker => text!("red-joker", "大王").render(dialogue.lang()),
    }
}
