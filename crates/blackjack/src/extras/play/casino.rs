//! The `play` command under a casino's rules.

mod screen;

use std::cell::LazyCell;

use lab_cards::Random;
use lab_kit::{Dialogue, Quit, Settings, Text, text};

use super::turn::{Next, Person};
use super::{FIRST_MONEY, advice, goes_on, seat_people};
use crate::extras::casino::CasinoRound;
use crate::extras::house::House;
use crate::extras::odds::{Move, Odds};
use crate::player::Player;
use crate::shoe::Shoe;

const HOUSE: House = House::CASINO;

const RULES: Text = Text::new(
    "Get nearer to 21 than the dealer, without going over (a bust). J, Q and K count\n\
     10. An ace counts 11 if it can, which makes the total soft, and otherwise 1.\n\
     Six decks are shuffled for every round. You start with 100.\n\
     21 in the first two cards is a natural, and wins 3 to 2, rounded down. The\n\
     dealer peeks: if that is a natural, the round ends at once. Then you may:\n\
     \x20 hit (h)     take a card\n\
     \x20 stand (s)   end the hand\n\
     \x20 double (d)  on two cards: stake as much again, and take just one card\n\
     \x20 split (p)   once, on two cards of equal value: stake as much again, and play\n\
     \x20             each as a hand; split aces get just one card each\n\
     \x20 best (b)    see the best move, and what each move gains on average\n\
     A bust loses at once. The dealer then draws while under 17.\n\
     If the dealer is bust you win; otherwise the higher total wins the stake.\n\
     The two hands of a split count as one win, loss or draw, by their sum.",
    "总点数越接近 21 越好，超过 21 点即为爆牌。J、Q、K 各计 10 点；\n\
     A 在不致爆牌时计 11 点（此时的总点数称为软点数），否则计 1 点。\n\
     使用 6 副牌，每局重新洗牌。每人起初有 100 筹码。\n\
     起手两张即为 21 点称为黑杰克，赢得赌注的 1.5 倍（向下取整）。庄家先查看暗牌，\n\
     若是黑杰克，则没有黑杰克的玩家立即输掉赌注。否则玩家可以：\n\
     \x20 hit（h、要牌）     再要一张牌\n\
     \x20 stand（s、停牌）   不再要牌\n\
     \x20 double（d、加倍）  只有两张牌时，赌注翻倍，并且只再要一张\n\
     \x20 split（p、分牌）   两张牌点数相同时，再押一份赌注，分成两手，限分一次；\n\
     \x20                    分开的 A 每手只补一张\n\
     \x20 best（b、提示）    查看最优选择，以及各种选择的期望收益\n\
     玩家爆牌即输。之后庄家不足 17 点就必须要牌。\n\
     庄家爆牌则玩家赢，否则总点数大者赢得赌注，相等为平局。\n\
     分牌后，按两手牌的输赢总额记一次胜、负或平。",
);

pub(super) fn play(
    dialogue: &mut Dialogue<'_>,
    random: &mut Random,
    settings: &Settings,
) -> Result<(), Quit> {
    dialogue.change_rules(RULES);
    let mut people = seat_people(dialogue, settings)?;
    let mut players = vec![Player::new(FIRST_MONEY); people.len()];
    let odds: LazyCell<Odds> = LazyCell::new(|| Odds::new(HOUSE));
    for number in 1.. {
        super::screen::heading(dialogue, number);
        for (person, player) in people.iter_mut().zip(&mut players) {
            if player.money() > 0 {
                let bet = person.ask_bet(dialogue, player.money())?;
                player.stake_more(bet).expect("a bet is within the money");
            }
        }
        let mut round = CasinoRound::deal(HOUSE, Shoe::fresh(HOUSE.decks, random), &mut players);
        while let Some(index) = round.hand_to_play() {
            let person = &mut people[round.hands()[index].seat];
            ask_move(dialogue, person, &mut round, index, &odds)?;
        }
        round.finish();
        screen::results(dialogue, &round);
        if !goes_on(dialogue, &players)? {
            break;
        }
    }
    Ok(())
}

fn ask_move(
    dialogue: &mut Dialogue<'_>,
    person: &mut Person,
    round: &mut CasinoRound<'_>,
    index: usize,
    odds: &LazyCell<Odds>,
) -> Result<(), Quit> {
    screen::hands(dialogue, round, person.is_super);
    let open = round.open_moves(index);
    let moves = person.list_moves([
        (true, "hit", "要牌 h"),
        (true, "stand", "停牌 s"),
        (open.contains(&Move::Double), "double", "加倍 d"),
        (open.contains(&Move::Split), "split", "分牌 p"),
        (true, "best", "提示 b"),
    ]);
    let (name, Text { en, zh }) = (screen::name(round, index, dialogue.lang()), &moves);
    let capitalised = name.replacen('p', "P", 1);
    let prompt = text!("{capitalised}: {en}?", "{name}：{zh}？");
    let next = dialogue.ask(prompt, |words| {
        let action = match words {
            ["hit" | "h" | "要牌"] => Move::Hit,
            ["stand" | "s" | "停牌"] => Move::Stand,
            ["double" | "d" | "加倍"] => Move::Double,
            ["split" | "p" | "分牌"] => Move::Split,
            ["best" | "b" | "提示"] => return Err(advice::in_casino(round, index, odds)),
            _ => return person.make_other_move(words, moves.clone(), &mut round.shoe),
        };
        if !round.allows(index, action) {
            return Err(why_not(action).to_strings());
        }
        let stake = round.hands()[index].stake;
        round.make(index, action).map_err(|_| {
            text!(
                "That takes another {stake}, which you do not have.",
                "这需要再押 {stake} 筹码，你的筹码不够。",
            )
            .to_strings()
        })?;
        Ok(Next::GoOn)
    })?;
    if let Next::Unlock = next {
        person.unlock(dialogue)?;
    }
    Ok(())
}

fn why_not(action: Move) -> Text {
    if action == Move::Split {
        Text::new(
            "Only two cards of equal value can be split, and only once.",
            "只有点数相同的两张牌才能分牌，而且只能分一次。",
        )
    } else {
        Text::new(
            "Only a hand of two cards can be doubled.",
            "只有两张牌时才能加倍。",
        )
    }
}
