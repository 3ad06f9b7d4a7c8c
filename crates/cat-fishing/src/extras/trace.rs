//! The `trace` command: shows the hands and the table, and a hand's array whenever its front or
//! rear wraps around.

use lab_kit::{Item, Settings, Text, Trace, View, text};

use crate::extras::referee::Referee;
use crate::extras::step::{Step, position_views};
use crate::game::{Card, Game, MOST_PLAYS};
use crate::{Problem, Queue};

/// The longest arrays do not fit in one view, so they are drawn in parts.
const CELLS_IN_A_VIEW: usize = 52;

pub(crate) fn trace(problem: Problem, _: &Settings, trace: &mut Trace) {
    let mut game = Game::new(&problem.deal);
    trace.frame(text!("The deal.", "开局。"), || position_views(&game));

    let mut referee = Referee::default();
    let mut captures = 0;
    let ending = loop {
        if let Some(ending) = referee.ending(&game) {
            break ending;
        }
        let player = game.mover();
        let before = game.hands[player].clone();
        let step = Step::take(&mut game);
        captures += u64::from(step.captured > 0);
        trace.frame(step.caption(), || step.views(&game));
        show_any_wrap(trace, player + 1, &before, &game.hands[player]);
    };
    trace.frame(ending.caption(), || position_views(&game));

    // Repeating a cycle would show nothing new, but the counts must cover the whole game.
    while game.winner().is_none() && game.plays < MOST_PLAYS {
        captures += u64::from(Step::take(&mut game).captured > 0);
    }
    let moves = game.hands.iter().map(|hand| hand.moves).sum();
    let plays = match game.winner() {
        Some(_) => Text::new("plays", "出牌"),
        None => Text::new("plays up to the limit", "出牌（统计到上限为止）"),
    };
    trace.count("plays", plays, game.plays as u64);
    trace.count("captures", Text::new("captures", "收牌"), captures);
    trace.count("moves", Text::new("queue moves", "入队和出队"), moves);
}

fn show_any_wrap(trace: &mut Trace, player: usize, before: &Queue<Card>, after: &Queue<Card>) {
    // An index only moves forward, and by less than the array's length, so a lower index means that
    // it wrapped around.
    let ((old_front, old_rear), (front, rear)) = (before.ends(), after.ends());
    let views = || {
        let old = array_views(Text::new("before", "出牌前"), before);
        [old, array_views(Text::new("after", "出牌后"), after)].concat()
    };
    if front < old_front {
        let caption = text!(
            "Player {player}'s front (F) wraps around from index {old_front} to {front}.",
            "玩家 {player} 的队头指针（F）从下标 {old_front} 绕回到 {front}。",
        );
        trace.frame(caption, views);
    }
    if rear < old_rear {
        let caption = text!(
            "Player {player}'s rear (R) wraps around from index {old_rear} to {rear}.",
            "玩家 {player} 的队尾指针（R）从下标 {old_rear} 绕回到 {rear}。",
        );
        trace.frame(caption, views);
    }
}

/// Shows a hand as it is stored in its array, with a dot in each free cell.
fn array_views(title: Text, hand: &Queue<Card>) -> Vec<View> {
    let (front, rear) = hand.ends();
    let item = |(index, cell): (usize, Option<Card>)| {
        let ends = match (index == front, index == rear) {
            (true, true) => "FR",
            (true, false) => "F",
            (false, true) => "R",
            (false, false) => "",
        };
        let item = cell.map_or_else(|| Item::new('.'), Item::new);
        item.noted(ends).marked(!ends.is_empty())
    };
    let items: Vec<Item> = hand.layout().into_iter().enumerate().map(item).collect();
    let view = |(part, items): (usize, &[Item])| {
        View::sequence(title, items.to_vec())
            .numbered(Text::new("index", "下标"), part * CELLS_IN_A_VIEW)
            .with_notes(Text::new("ends", "指针"))
    };
    let parts = items.chunks(CELLS_IN_A_VIEW).enumerate();
    parts.map(view).collect()
}
