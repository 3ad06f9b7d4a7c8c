//! The `play` command: a demonstration, and a game of guessing a card that will end face up.

use lab_cards::Random;
use lab_kit::{Choice, Dialogue, Item, Play, Quit, Settings, Text, View, spaced, text};

use crate::extras::scramble::{Level, STRENGTHS, inversions, scramble};
use crate::method::Method;
use crate::problem::in_order;
use crate::row::{Row, TableCard};
use crate::rule::Rule;

const CARDS: usize = 52;
const PAIRS: usize = CARDS * (CARDS - 1) / 2;
const CARD: Text = Text::new("card", "编号");
const POSITION: Text = Text::new("position", "位置");

pub(crate) const PLAY: Play = Play {
    title: Text::new(
        "Watch the cards turn, or name one that will end face up",
        "纸牌翻面：观看演示，或猜一张最后正面朝上的牌",
    ),
    rules: Text::new(
        "52 cards, numbered 1 to 52, lie face up in a row. For each base k from 2 to\n\
         52, every card whose position is a multiple of k is turned over.\n\
         With --rule value, base k turns each card at position k or later whose\n\
         number is a multiple of k.\n\
         In a game you see the order and name a card by its number. You win if that\n\
         card ends face up.",
        "编号为 1～52 的 52 张牌正面朝上排成一行。基数 k 依次取 2～52，\n\
         每次把位置是 k 的倍数的牌翻面。\n\
         若加上 --rule value，则从第 k 张起，把编号是 k 的倍数的牌翻面。\n\
         游戏时先看牌的排列，再报出一张牌的编号；这张牌最后正面朝上就算猜中。",
    ),
    run,
};

#[derive(Clone, Copy)]
enum Action {
    Demonstrate,
    Play,
    Help,
    Quit,
}

const MENU: [Choice<Action>; 4] = [
    Choice::new(
        Action::Demonstrate,
        ["demo", "turn 52 cards that lie in order"],
        ["演示", "翻动按顺序排列的 52 张牌"],
    ),
    Choice::new(
        Action::Play,
        ["play", "name a card that will end face up"],
        ["游戏", "猜一张最后正面朝上的牌"],
    ),
    Choice::new(Action::Help, ["help", "the rules"], ["帮助", "查看规则"]),
    Choice::new(Action::Quit, ["quit", "leave"], ["退出", "结束程序"]),
];

#[derive(Clone, Copy)]
enum Layout {
    Scrambled(Level),
    Ordered,
    Random,
}

const LAYOUTS: [Choice<Layout>; 5] = [
    Choice::new(
        Layout::Scrambled(Level::Easy),
        ["easy", "a few cards are moved"],
        ["简单", "只挪动几张牌"],
    ),
    Choice::new(
        Layout::Scrambled(Level::Medium),
        ["medium", "about half are moved"],
        ["中等", "约一半的牌被挪动"],
    ),
    Choice::new(
        Layout::Scrambled(Level::Hard),
        ["hard", "nearly all are moved"],
        ["困难", "几乎每张牌都被挪动"],
    ),
    Choice::new(
        Layout::Ordered,
        ["ordered", "1 to 52"],
        ["顺序", "按 1～52 排列"],
    ),
    Choice::new(
        Layout::Random,
        ["random", "a full shuffle"],
        ["随机", "彻底洗匀"],
    ),
];

fn run(dialogue: &mut Dialogue<'_>, random: &mut Random, settings: &Settings) -> Result<(), Quit> {
    let (rule, method) = (settings.get::<Rule>(), settings.get::<Method>());
    loop {
        match dialogue.choose(Text::new("Menu", "主菜单"), &MENU)? {
            Action::Demonstrate => demonstrate(dialogue, Row::new(&in_order(CARDS), rule, method)),
            Action::Play => {
                let numbers = lay_out(dialogue, random)?;
                guess(dialogue, Row::new(&numbers, rule, method), rule)?;
            }
            Action::Help => dialogue.help(),
            Action::Quit => return Ok(()),
        }
    }
}

/// Shows the row after every base, with one character for each card.
fn demonstrate(dialogue: &mut Dialogue<'_>, mut row: Row) {
    let faces = |row: &Row| -> String {
        let face = |card: &TableCard| if card.is_face_up() { 'O' } else { '.' };
        row.cards().map(face).collect()
    };
    let lang = dialogue.lang();
    let mut lines = vec![[lang.pick("at first", "开始").to_owned(), faces(&row)]];
    for base in 2..=CARDS {
        row.turn(base);
        lines.push([
            text!("base {base}", "基数 {base}").render(lang),
            faces(&row),
        ]);
    }
    dialogue.say(text!(
        "\nEach O is a card that lies face up, and each dot one that lies face down.",
        "\n下图中 O 表示正面朝上的牌，小圆点表示背面朝上的牌。",
    ));
    dialogue.table(&lines);
    show_ending(dialogue, &row);
}

/// Asks how to arrange the cards, and returns their numbers in their order on the table.
fn lay_out(dialogue: &mut Dialogue<'_>, random: &mut Random) -> Result<Vec<u32>, Quit> {
    let mut numbers = in_order(CARDS);
    let heading = Text::new(
        "\nHow should the cards be arranged?",
        "\n请选择难度或牌的排列方式",
    );
    match dialogue.choose(heading, &LAYOUTS)? {
        Layout::Ordered => {}
        Layout::Random => random.shuffle(&mut numbers),
        Layout::Scrambled(level) => {
            let what = text!(
                "A number; a higher one moves more cards",
                "请输入一个数，越大牌越乱"
            );
            let moves = level.moves(dialogue.number(what, STRENGTHS)?);
            numbers = scramble(&numbers, moves, random);
        }
    }
    let disorder = inversions(&numbers);
    dialogue.say(text!(
        "\nPairs of cards that are out of order: {disorder} of {PAIRS}.",
        "\n当前排列的逆序数为 {disorder}（最多可达 {PAIRS}）。",
    ));
    Ok(numbers)
}

fn guess(dialogue: &mut Dialogue<'_>, mut row: Row, rule: Rule) -> Result<(), Quit> {
    let numbers = row.cards().map(|card| Item::new(card.number));
    dialogue.draw(&[View::sequence(CARD, numbers).numbered(POSITION, 1)]);
    let what = text!(
        "Which card will end face up",
        "哪张牌最后正面朝上？请输入编号"
    );
    let number = dialogue.number(what, 1..=CARDS as u32)?;

    (2..=CARDS).for_each(|base| row.turn(base));
    let named = (1..)
        .zip(row.cards())
        .find(|(_, card)| card.number == number);
    let (position, card) = named.expect("every number is in the row");
    let bases = (2..=CARDS).filter(|&base| rule.turns(base, position, number));
    let bases = spaced(bases);
    let Text { en, zh } = match card.turns {
        0 => text!("No base turns it.", "一次也没有被翻动。").to_strings(),
        _ => text!("The bases that turn it: {bases}", "翻动它的基数：{bases}").to_strings(),
    };
    dialogue.say(text!(
        "\nCard {number} lies at position {position}. {en}",
        "\n{number} 号牌在第 {position} 个位置，{zh}",
    ));
    if card.is_face_up() {
        dialogue.say(text!(
            "It ends face up. You win!",
            "它最后正面朝上。恭喜，猜中了！"
        ));
    } else {
        dialogue.say(text!(
            "It ends face down. Better luck next time!",
            "它最后背面朝上。再接再厉！",
        ));
    }
    show_ending(dialogue, &row);
    Ok(())
}

fn show_ending(dialogue: &mut Dialogue<'_>, row: &Row) {
    dialogue.say(text!(
        "\nIn the end, with ## for a card that lies face down:",
        "\n最后的牌面（## 表示背面朝上）："
    ));
    let face_up = row.cards().filter(|card| card.is_face_up());
    dialogue.draw(&[
        View::sequence(CARD, row.cards().map(|card| card.to_item())).numbered(POSITION, 1),
        View::sequence(
            text!("face up", "正面朝上"),
            face_up.map(|card| card.to_item()),
        ),
    ]);
    dialogue.blank_line();
}
