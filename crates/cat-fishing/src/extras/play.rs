//! The `play` command: a game against the computer, one play at a time.

use lab_cards::Random;
use lab_kit::{Choice, Dialogue, Input, Play, Quit, Settings, Text, parse_number, text};

use crate::Problem;
use crate::extras::referee::{Ending, Referee};
use crate::extras::step::{Step, position_views};
use crate::game::{Card, Game, HIGHEST_CARD};
use crate::problem::MAX_HAND;

const HUMAN: usize = 0;

pub(crate) const PLAY: Play = Play {
    title: Text::new(
        "The cat goes fishing, against the computer",
        "小猫钓鱼：与电脑对战",
    ),
    rules: Text::new(
        "You are player 1, and go first. In turn, each plays the front card of their\n\
         hand. If the table has an equal card, the player captures: the card played,\n\
         then the table from the top down to the equal card, join the rear of the hand.\n\
         Otherwise the card goes on the table. Whoever is left with no cards loses.\n\
         In the pictures, a hand's front and the table's top are on the left, and [ ]\n\
         marks the cards that have just moved.",
        "你是玩家 1，先出牌。两人轮流打出自己最前面的一张牌。\n\
         若桌上有点数相同的牌，就收牌：先收打出的牌，再从桌面最上面一张收起，\n\
         直到收走相同的那张，依次放到手牌末尾；否则打出的牌留在桌上。\n\
         出牌后手中无牌的一方为负。\n\
         图中手牌的队头和桌面的栈顶都在左边，方括号中是刚移动过的牌。",
    ),
    run,
};

#[derive(Clone, Copy)]
enum Dealing {
    Random,
    Typed,
}

const DEALINGS: [Choice<Dealing>; 2] = [
    Choice::new(
        Dealing::Random,
        ["random", "deal two hands of a size that you choose"],
        ["随机", "指定张数，随机发牌"],
    ),
    Choice::new(
        Dealing::Typed,
        ["type", "type both hands yourself"],
        ["输入", "自己输入双方的手牌"],
    ),
];

#[derive(Clone, Copy, PartialEq)]
enum Pace {
    PlayByPlay,
    ToTheEnd,
}

fn run(dialogue: &mut Dialogue<'_>, random: &mut Random, _: &Settings) -> Result<(), Quit> {
    loop {
        let mut game = Game::new(&ask_deal(dialogue, random)?);
        dialogue.say(text!(
            "\nYou are player 1, and the computer is player 2.",
            "\n你是玩家 1，电脑是玩家 2。",
        ));
        dialogue.draw(&position_views(&game));
        let ending = play_game(dialogue, &mut game)?;
        show_ending(dialogue, &game, ending);
        if !dialogue.confirm(text!("Play again", "再来一局吗"))? {
            return Ok(());
        }
        dialogue.blank_line();
    }
}

fn ask_deal(dialogue: &mut Dialogue<'_>, random: &mut Random) -> Result<[Vec<Card>; 2], Quit> {
    match dialogue.choose(Text::new("Which deal?", "发牌方式"), &DEALINGS)? {
        Dealing::Random => {
            let what = text!("How many cards each", "请输入每人的手牌张数");
            Ok(Problem::sample(random, dialogue.number(what, 1..=MAX_HAND)?).deal)
        }
        Dealing::Typed => {
            dialogue.say(text!(
                "Type each hand on one line, from its front, as numbers 1 to {HIGHEST_CARD}.",
                "每人的手牌占一行，从队头起输入，点数为 1～{HIGHEST_CARD}。",
            ));
            Ok([
                ask_hand(dialogue, Text::new("Your hand:", "你的手牌："))?,
                ask_hand(dialogue, Text::new("The computer's hand:", "电脑的手牌："))?,
            ])
        }
    }
}

fn ask_hand(dialogue: &mut Dialogue<'_>, prompt: Text) -> Result<Vec<Card>, Quit> {
    dialogue.ask(prompt, |words| {
        if words.len() > MAX_HAND {
            let why = text!(
                "A hand starts with at most {MAX_HAND} cards.",
                "开局时每人至多 {MAX_HAND} 张牌。",
            );
            return Err(why.to_strings());
        }
        let card = |word: &&str| parse_number(word, 1..=HIGHEST_CARD);
        words.iter().map(card).collect()
    })
}

fn play_game(dialogue: &mut Dialogue<'_>, game: &mut Game) -> Result<Ending, Quit> {
    let mut referee = Referee::default();
    let mut pace = Pace::PlayByPlay;
    loop {
        if let Some(ending) = referee.ending(game) {
            return Ok(ending);
        }
        if pace == Pace::PlayByPlay && game.mover() == HUMAN {
            pace = ask_pace(dialogue)?;
        }
        let step = Step::take(game);
        // A game may take thousands of plays, so running to the end shows only the final position.
        if pace == Pace::PlayByPlay {
            dialogue.say(step.caption());
            dialogue.draw(&step.views(game));
        }
    }
}

/// A dialogue skips empty lines, so the user must type a letter even for the next play.
fn ask_pace(dialogue: &mut Dialogue<'_>) -> Result<Pace, Quit> {
    dialogue.blank_line();
    let prompt = text!(
        "Play a card (p), or run to the end (e)?",
        "出一张牌（p），还是直接打到结束（e）？",
    );
    dialogue.ask(prompt, |words| match words {
        ["p" | "play" | "出牌"] => Ok(Pace::PlayByPlay),
        ["e" | "end" | "结束"] => Ok(Pace::ToTheEnd),
        _ => Err(text!("Type p or e.", "请输入 p（出牌）或 e（直接打到结束）。").to_strings()),
    })
}

fn show_ending(dialogue: &mut Dialogue<'_>, game: &Game, ending: Ending) {
    dialogue.blank_line();
    dialogue.say(ending.caption());
    dialogue.draw(&position_views(game));
    dialogue.say(match ending {
        Ending::Won { winner: HUMAN, .. } => Text::new("You win!", "你赢了！"),
        Ending::Won { .. } => Text::new("The computer wins.", "电脑赢了。"),
        Ending::Endless { .. } => Text::new(
            "The hands, the table and the player to move are all as they were. Nobody has\n\
             a choice, so the same plays must follow for ever, and nobody wins.",
            "双方的手牌、桌面和轮到的玩家都与当时一样。出牌没有选择的余地，\n\
             所以同样的过程会一直重复下去，永远分不出胜负。",
        ),
        Ending::OutOfPlays => Text::new("The game stops here.", "本局到此为止。"),
    });
    dialogue.blank_line();
}
