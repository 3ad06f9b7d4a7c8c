//! The `play` command: sets up the table, and plays round after round.

mod password;
mod screen;
mod turn;

// starter: omit
mod advice;
// starter: omit
mod casino;

use lab_cards::Random;
use lab_kit::{Choice, Dialogue, Play, Quit, Settings, Text, text};

use crate::player::Player;
use crate::shoe::Shoe;
use crate::{Rules, Table};
use turn::Person;

pub(crate) use password::Password;

const MOST_PLAYERS: usize = 5;
const FIRST_MONEY: u64 = 100;

pub(crate) const PLAY: Play = Play {
    title: Text::new(
        "Blackjack for one to five players against the dealer",
        "二十一点：1～5 名玩家与庄家对战",
    ),
    rules: Text::new(
        concat!(
            "Get nearer to 21 than the dealer, without going over (a bust).\n\
             An ace counts 1, and 2 to 10 their number. J, Q and K count 10 each under\n\
             the rules ten; 11, 12 and 13 under face; half a point each under half.\n\
             You start with 100. You bet and get two cards, and so does the dealer, who\n\
             hides the first. Then you may, in any order:\n\
             \x20 hit (h)          take a card, up to five in all\n\
             \x20 raise 10 (r 10)  add to your stake, within your money\n\
             \x20 stand (s)        end your turn\n",
            // starter: omit
            "  best (b)         see the best move, and what each move gains on average\n",
            "A bust loses at once. The dealer then draws while under 16, up to five cards.\n\
             If the dealer is bust you win; otherwise the higher total wins the stake,\n\
             and equal totals are a draw. With no money left, you are out.",
            // starter: omit
            "\nThe casino rules are different: choose casino, and then type help.",
        ),
        concat!(
            "总点数越接近 21 越好，超过 21 点即为爆牌。\n\
             A 计 1 点，2～10 按牌面计。J、Q、K 在规则 ten 下各计 10 点，\n\
             在 face 下计 11、12、13 点，在 half 下各计半点。\n\
             每人起初有 100 筹码。下注后每人得两张牌，庄家的第一张牌不亮出。随后可以：\n\
             \x20 hit（h、要牌）          再要一张牌，一手最多 5 张\n\
             \x20 raise 10（r、加注 10）  增加赌注，总额不得超过自己的筹码\n\
             \x20 stand（s、停牌）        不再要牌\n",
            // starter: omit
            "  best（b、提示）         查看最优选择，以及各种选择的期望收益\n",
            "玩家爆牌即输。之后庄家不足 16 点就必须要牌，同样最多 5 张。\n\
             庄家爆牌则玩家赢，否则总点数大者赢得赌注，相等为平局。筹码输光即出局。",
            // starter: omit
            "\n赌场规则 casino 与上述不同，选定后输入 help 即可查看。",
        ),
    ),
    run,
};

type Game = fn(&mut Dialogue<'_>, &mut Random, &Settings) -> Result<(), Quit>;

const GAMES: &[Choice<Game>] = &[
    Choice::new(
        |dialogue, random, settings| play_by(Rules::TEN, dialogue, random, settings),
        ["ten", "J, Q and K count 10"],
        ["ten", "J、Q、K 各计 10 点"],
    ),
    Choice::new(
        |dialogue, random, settings| play_by(Rules::FACE, dialogue, random, settings),
        ["face", "they count 11, 12 and 13"],
        ["face", "J、Q、K 计 11、12、13 点"],
    ),
    Choice::new(
        |dialogue, random, settings| play_by(Rules::HALF, dialogue, random, settings),
        ["half", "they count half a point"],
        ["half", "J、Q、K 各计半点"],
    ),
    // starter: omit
    Choice::new(
        casino::play,
        ["casino", "an ace may count 11; doubling and splitting"],
        ["casino", "赌场规则：A 可计 11 点，可以加倍、分牌"],
    ),
];

type NewShoe = fn(Random) -> Shoe;

const SHOES: [Choice<NewShoe>; 2] = [
    Choice::new(
        Shoe::deck,
        ["deck", "52 cards, shuffled again when few are left"],
        ["不放回", "一副 52 张，余牌不足时重新洗牌"],
    ),
    Choice::new(
        Shoe::endless,
        ["endless", "any of the 13 ranks, equally likely every time"],
        ["有放回", "每次从 13 种点数中等概率抽取"],
    ),
];

fn run(dialogue: &mut Dialogue<'_>, random: &mut Random, settings: &Settings) -> Result<(), Quit> {
    let game = dialogue.choose(Text::new("Which rules?", "计点规则"), GAMES)?;
    game(dialogue, random, settings)
}

fn play_by(
    rules: Rules,
    dialogue: &mut Dialogue<'_>,
    random: &mut Random,
    settings: &Settings,
) -> Result<(), Quit> {
    let new_shoe = dialogue.choose(Text::new("Which shoe?", "发牌方式"), &SHOES)?;
    let mut people = seat_people(dialogue, settings)?;
    let mut table = Table::with_players(rules, new_shoe(random.clone()), people.len(), FIRST_MONEY);
    for number in 1.. {
        screen::heading(dialogue, number);
        play_round(dialogue, &mut table, &mut people)?;
        if !goes_on(dialogue, table.players())? {
            break;
        }
    }
    Ok(())
}

fn seat_people(dialogue: &mut Dialogue<'_>, settings: &Settings) -> Result<Vec<Person>, Quit> {
    let count = dialogue.number(
        text!("How many players", "请输入玩家人数"),
        1..=MOST_PLAYERS,
    )?;
    let person = |seat| Person::new(seat, settings.get::<Password>());
    Ok((0..count).map(person).collect())
}

fn play_round(
    dialogue: &mut Dialogue<'_>,
    table: &mut Table,
    people: &mut [Person],
) -> Result<(), Quit> {
    let seats = table.seats_in_play();
    for &seat in &seats {
        let bet = people[seat].ask_bet(dialogue, table.players()[seat].money())?;
        table.raise(seat, bet).expect("a bet is within the money");
    }
    if table.deal() {
        dialogue.say(text!(
            "The deck is shuffled again.",
            "余牌不足，已重新洗牌。"
        ));
    }
    for &seat in &seats {
        people[seat].take_turn(dialogue, table)?;
    }
    screen::results(dialogue, &seats, &table.finish());
    Ok(())
}

/// Shows the players' standing after a round, and returns whether to play another.
fn goes_on(dialogue: &mut Dialogue<'_>, players: &[Player]) -> Result<bool, Quit> {
    screen::tally(dialogue, players);
    if players.iter().all(|player| player.money() == 0) {
        dialogue.say(text!(
            "No money is left. The game is over.",
            "筹码已全部输光，游戏结束。"
        ));
        return Ok(false);
    }
    dialogue.confirm(text!("Play again", "再来一局吗"))
}
