//! The `play` command: rounds against the computer, with a score.

use lab_cards::{Card, Random, Rank};
use lab_kit::{Choice, Dialogue, Input, Item, Play, Quit, Settings, Text, text};

use crate::Problem;
use crate::duel::{Duel, Illegal, Move, legal_moves};
use crate::event::Side;
use crate::extras::opponent::{Opponent, winning_line};

const HAND_SIZE: usize = 5;

pub(crate) const PLAY: Play = Play {
    title: Text::new(
        "Duel the computer, with your hand in a search tree",
        "二叉排序树纸牌对战：与电脑比赛，看谁先出完手牌",
    ),
    rules: Text::new(
        "Each side gets five of the 36 cards of rank 2 to 10. Play all yours first.\n\
         You lead, with any card. The other side then plays a card of a higher rank,\n\
         or passes, which is allowed even with such a card. After a pass, the side\n\
         that played last leads again, with any card.\n\
         Type a card as its suit and rank: S spades, H hearts, D diamonds, C clubs, as\n\
         in H7 or S10. The rank alone will do if you hold only one card of it.",
        "双方从点数为 2～10 的 36 张牌中各得 5 张，先出完者获胜。\n\
         由你领出任意一张牌。跟牌须出点数更大的牌，也可以过牌（有牌可出时也允许）。\n\
         一方过牌后，由另一方重新领出。\n\
         出牌时输入花色和点数，如 H7、S10（S 黑桃、H 红桃、D 方块、C 梅花）；\n\
         某个点数只有一张时，也可以只输入点数。",
    ),
    run,
};

const OPPONENTS: [Choice<Opponent>; 2] = [
    Choice::new(
        Opponent::Simple,
        ["simple", "always plays the lowest card that it can"],
        ["普通", "总是打出能出的最小的牌"],
    ),
    Choice::new(
        Opponent::Perfect,
        ["perfect", "knows both hands, and never misses a win"],
        ["完美", "知道双方的手牌，能赢的局绝不失手"],
    ),
];

fn run(dialogue: &mut Dialogue<'_>, random: &mut Random, _: &Settings) -> Result<(), Quit> {
    let opponent = dialogue.choose(Text::new("Which opponent?", "电脑的水平"), &OPPONENTS)?;
    let mut score = [0_u64; 2];
    for number in 1_u64.. {
        dialogue.say(text!("\nRound {number}", "\n第 {number} 局"));
        let deal = Problem::sample(random, HAND_SIZE);
        let winner = play_round(dialogue, Duel::new(&deal.user, &deal.computer), opponent)?;
        score[winner.index()] += 1;
        let [user, computer] = score;
        let Text { en, zh } = match winner {
            Side::User => Text::new("You win!", "你赢了！"),
            Side::Computer => Text::new("The computer wins.", "电脑赢了。"),
        };
        dialogue.say(text!(
            "\n{en} The score: you {user}, computer {computer}.",
            "\n{zh}当前比分：你 {user}，电脑 {computer}。",
        ));
        let offer = text!(
            "See whether you could have won",
            "要看看这一局本来能不能赢吗"
        );
        if winner == Side::Computer && dialogue.confirm(offer)? {
            review(dialogue, &deal, opponent);
        }
        if !dialogue.confirm(text!("Play again", "再来一局吗"))? {
            break;
        }
    }
    Ok(())
}

fn play_round(
    dialogue: &mut Dialogue<'_>,
    mut duel: Duel,
    opponent: Opponent,
) -> Result<Side, Quit> {
    loop {
        if let Some(winner) = duel.winner() {
            return Ok(winner);
        }
        if duel.turn == Side::User {
            users_turn(dialogue, &mut duel)?;
            continue;
        }
        let played = opponent.choose(&duel);
        duel.make(played).expect("an opponent's move is legal");
        let Text { en, zh } = describe(dialogue, played);
        let left = duel.tree(Side::Computer).inorder().count();
        match left {
            0 => dialogue.say(text!(
                "\nThe computer {en}, its last card.",
                "\n电脑{zh}，已出完手牌。",
            )),
            _ => dialogue.say(text!(
                "\nThe computer {en}, and has {left} left.",
                "\n电脑{zh}，还剩 {left} 张。",
            )),
        }
    }
}

fn users_turn(dialogue: &mut Dialogue<'_>, duel: &mut Duel) -> Result<(), Quit> {
    let tree = duel.tree(Side::User);
    dialogue.draw(&[tree.view(Text::new("your tree", "你的手牌"), |&card| {
        Item::from(card)
    })]);
    let moves = legal_moves(tree.inorder(), duel.to_beat);
    let cards = to_type(moves.iter().flatten());
    let prompt = match (duel.to_beat, moves.len()) {
        (None, _) => text!("Lead a card ({cards}):", "请领出一张牌（{cards}）：").to_strings(),
        (Some(_), 1) => text!(
            "You cannot beat it. Type pass (p):",
            "没有更大的牌，请输入 p 过牌："
        )
        .to_strings(),
        (Some(_), _) => text!(
            "Beat it ({cards}) or pass (p):",
            "请跟牌（{cards}），或输入 p 过牌："
        )
        .to_strings(),
    };
    dialogue.ask(prompt, |words| {
        let played = read_move(words, duel)?;
        duel.make(played).map_err(explain)
    })
}

/// Writes cards as they can be typed, with the ranks that the tree shows: `D4 S10`.
fn to_type<'a>(cards: impl IntoIterator<Item = &'a Card>) -> String {
    let names: Vec<String> = cards.into_iter().map(Card::to_string).collect();
    names.join(" ").replace('T', "10")
}

fn read_move(words: &[&str], duel: &Duel) -> Result<Move, Text<String>> {
    let word = words.join(" ");
    if ["pass", "p", "过", "过牌", "不要", "要不起"].contains(&word.as_str()) {
        return Ok(None);
    }
    if let Ok(card) = word.parse::<Card>() {
        return Ok(Some(card));
    }
    let Ok(rank) = word.parse::<Rank>() else {
        return Err(text!(
            "A card is a suit (S H D C) and a rank, such as H7.",
            "牌要写成花色（S H D C）加点数，如 H7。"
        )
        .to_strings());
    };
    let hand = duel.tree(Side::User).inorder().copied();
    match hand.filter(|card| card.rank == rank).collect::<Vec<_>>()[..] {
        [] => Err(explain(Illegal::NotHeld)),
        [card] => Ok(Some(card)),
        ref cards => {
            let cards = to_type(cards);
            Err(text!("Say which one: {cards}.", "请写明是哪一张：{cards}。").to_strings())
        }
    }
}

fn explain(illegal: Illegal) -> Text<String> {
    match illegal {
        Illegal::MustLead => text!(
            "You lead, so you must play a card.",
            "轮到你领出，不能过牌。"
        )
        .to_strings(),
        Illegal::TooLow => text!(
            "The rank must be higher than the computer's.",
            "点数必须比电脑刚出的牌大。"
        )
        .to_strings(),
        Illegal::NotHeld => text!("You do not hold that card.", "你手里没有这张牌。").to_strings(),
    }
}

fn describe(dialogue: &Dialogue<'_>, played: Move) -> Text<String> {
    let card = dialogue.cards(played);
    match played {
        Some(_) => text!("plays {card}", "出 {card}").to_strings(),
        None => text!("passes", "过牌").to_strings(),
    }
}

/// Shows the deal and, if there is one, a way to beat `opponent` with it.
fn review(dialogue: &mut Dialogue<'_>, deal: &Problem, opponent: Opponent) {
    let (duel, lang) = (Duel::new(&deal.user, &deal.computer), dialogue.lang());
    let name = |side| match side {
        Side::User => lang.pick("you", "你").to_owned(),
        Side::Computer => Side::Computer.name().render(lang),
    };
    let hand = |side| {
        [
            name(side),
            dialogue.cards(duel.tree(side).inorder().copied()),
        ]
    };
    let hands = [Side::User, Side::Computer].map(hand);
    dialogue.table(&hands);

    let Some(line) = winning_line(duel, opponent) else {
        dialogue.say(text!(
            "No way of playing these cards beats this opponent.",
            "这手牌无论怎样出，都赢不了这个对手。",
        ));
        return;
    };
    dialogue.say(text!(
        "You could have won, like this:",
        "这一局本来能赢，出法如下："
    ));
    let row = |(side, played): (Side, Move)| match played {
        Some(_) => [name(side), dialogue.cards(played)],
        None => [name(side), lang.pick("pass", "过牌").to_owned()],
    };
    let rows: Vec<_> = line.into_iter().map(row).collect();
    dialogue.table(&rows);
    dialogue.say(text!(
        "So you run out of cards first.",
        "这样你就先出完了手牌。"
    ));
}
