//! The `play` command: one person against up to five computer players.

mod narration;

use lab_cards::{Card, Random, Rank};
use lab_kit::{Choice, Dialogue, Play, Quit, Settings, Text, View, parse_number, text};

use crate::event::Seat;
use crate::extras::opponent::{Contest, Opponent, Table, contest};
use crate::game::Game;
use narration::{HUMAN, narrate, show_table};

const CONTEST_GAMES: usize = 10_000;

pub(crate) const PLAY: Play = Play {
    title: Text::new(
        "Go Fish against one to five computer players",
        "钓鱼纸牌：与 1～5 名电脑玩家对战",
    ),
    rules: Text::new(
        "Collect the most books: all four cards of a rank. Two players get seven cards\n\
         each, and more players five. You are player 1.\n\
         On your turn, ask another player for a rank that you hold. They hand over all\n\
         their cards of that rank; if they have none, you fish a card from the stock.\n\
         If you got that rank either way, you go again.\n\
         A player with no cards draws one, or is out once the stock is empty.",
        "同点数的 4 张牌为一套，成套最多者获胜。两人对战时每人 7 张牌，\n\
         多人时每人 5 张。你是玩家 1。\n\
         轮到你时，向另一名玩家索要一个点数，这个点数必须是你手里有的。\n\
         对方须交出该点数的全部牌；若对方没有，你就从牌堆摸一张。\n\
         无论是要到还是摸到该点数，都可以继续索牌。\n\
         手里没牌时先补一张；若牌堆也已摸完，就不再参加。",
    ),
    run,
};

/// `None` makes the two strategies play against each other.
const OPPONENTS: [Choice<Option<Opponent>>; 3] = [
    Choice::new(
        Some(Opponent::Random),
        ["random", "they ask at random"],
        ["随机", "随意索牌"],
    ),
    Choice::new(
        Some(Opponent::Remembering),
        [
            "memory",
            "they remember what was asked, and see no hidden card",
        ],
        ["记牌", "记住每个人要过什么，但不偷看别人的牌"],
    ),
    Choice::new(
        None,
        ["compare", "let the two kinds play each other 10,000 times"],
        ["比较", "让这两种电脑对战 10000 局"],
    ),
];

fn run(dialogue: &mut Dialogue<'_>, random: &mut Random, _: &Settings) -> Result<(), Quit> {
    let players = dialogue.number(
        text!("How many players, counting you", "请输入人数，包括你自己"),
        2..=6,
    )?;
    let opponent = loop {
        match dialogue.choose(Text::new("Which opponents?", "电脑的策略"), &OPPONENTS)? {
            Some(opponent) => break opponent,
            None => compare(dialogue, players, random),
        }
    };
    loop {
        play_game(dialogue, Table::deal(players, random), opponent, random)?;
        if !dialogue.confirm(text!("Play again", "再来一局吗"))? {
            return Ok(());
        }
    }
}

fn compare(dialogue: &mut Dialogue<'_>, players: usize, random: &mut Random) {
    dialogue.say(text!(
        "\nPlaying {CONTEST_GAMES} games of {players} players, of whom one remembers...",
        "\n正在进行 {CONTEST_GAMES} 局 {players} 人对战，其中一人记牌，其余随机……",
    ));
    let Contest { won, shared, lost } = contest(players, CONTEST_GAMES, random);
    let percent = 100.0 * won as f64 / CONTEST_GAMES as f64;
    dialogue.say(text!(
        "That player won {won} ({percent:.1}%), tied for first in {shared}, and lost {lost}.\n",
        "记牌的一方获胜 {won} 局（{percent:.1}%），并列第一 {shared} 局，落败 {lost} 局。\n",
    ));
}

fn play_game(
    dialogue: &mut Dialogue<'_>,
    mut table: Table,
    opponent: Opponent,
    random: &mut Random,
) -> Result<(), Quit> {
    loop {
        for event in table.listen() {
            narrate(dialogue, &table.game, &event);
        }
        match table.game.asker() {
            Some(HUMAN) => humans_turn(dialogue, &mut table.game)?,
            Some(asker) => table.take_turn(asker, opponent, random),
            None => return Ok(()),
        }
    }
}

fn humans_turn(dialogue: &mut Dialogue<'_>, game: &mut Game) -> Result<(), Quit> {
    show_table(dialogue, game);
    // The list is in order of arrival, but people find their cards more easily by rank.
    let mut cards: Vec<Card> = game.hand(HUMAN).iter().copied().collect();
    cards.sort();
    dialogue.draw(&[View::sequence(text!("your hand", "你的手牌"), cards)]);

    let rank = ask_rank(dialogue, &game.ranks(HUMAN))?;
    let target = match game.targets(HUMAN)[..] {
        [only] => only,
        ref targets => ask_target(dialogue, targets)?,
    };
    game.ask(target, rank)
        .expect("both came from the game's own lists");
    dialogue.blank_line();
    Ok(())
}

fn ask_rank(dialogue: &mut Dialogue<'_>, ranks: &[Rank]) -> Result<Rank, Quit> {
    let names: Vec<String> = ranks.iter().map(|&rank| dialogue.rank(rank)).collect();
    let (en, zh) = (names.join(", "), names.join("、"));
    let prompt = text!("Ask for which rank ({en})?", "要哪个点数的牌（{zh}）？");
    dialogue.ask(prompt, |words| match words.join(" ").parse() {
        Ok(rank) if ranks.contains(&rank) => Ok(rank),
        Ok(_) => Err(text!(
            "You may ask only for a rank that you hold.",
            "只能索要自己手里有的点数。"
        )
        .to_strings()),
        Err(_) => Err(text!(
            "Type one rank without a suit: 2 to 10, J, Q, K or A.",
            "请只输入一个点数：2～10、J、Q、K 或 A。"
        )
        .to_strings()),
    })
}

fn ask_target(dialogue: &mut Dialogue<'_>, targets: &[Seat]) -> Result<Seat, Quit> {
    let names: Vec<String> = targets.iter().map(Seat::to_string).collect();
    let (en, zh) = (names.join(", "), names.join("、"));
    let prompt = text!("Ask which player ({en})?", "向哪位玩家索要（{zh}）？");
    dialogue.ask(prompt, |words| {
        let seat = parse_number(&words.join(" "), 1..=usize::MAX).map(|number| Seat(number - 1));
        seat.ok()
            .filter(|seat| targets.contains(seat))
            .ok_or_else(|| {
                text!(
                    "Type the number of another player who has cards: {en}.",
                    "请只输入编号。手里有牌的其他玩家是：{zh}。",
                )
                .to_strings()
            })
    })
}
