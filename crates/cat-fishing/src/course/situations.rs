//! The special cases of a game, which programs often get wrong.

use std::collections::VecDeque;

use lab_kit::Text;
use lab_kit::course::Variant;

use super::plain::play;
use crate::Problem;

/// By then, a game has met nearly every special case that it ever will.
const WATCHED_PLAYS: usize = 2000;

const CAPTURES: [Text; 2] = [
    Text::new("player 1 captures cards", "玩家 1 收过牌"),
    Text::new("player 2 captures cards", "玩家 2 收过牌"),
];
const ANY_CAPTURE: Text = Text::new("someone captures cards", "有人收过牌");
const SEVERAL_CARDS: Text = Text::new(
    "a capture takes more than one card from the table",
    "某次从桌上收走不止一张牌",
);
const EMPTY_TABLE: Text = Text::new("a capture empties the table", "某次收牌把桌面收空");
const LAST_CARD: Text = Text::new(
    "a player captures with the last card in their hand",
    "有人用手中的最后一张牌收牌",
);

pub(super) fn of(problem: &Problem) -> Vec<Text> {
    let mut hands = problem.deal.clone().map(VecDeque::from);
    let (mut table, mut found) = (Vec::new(), Vec::new());
    for player in (0..2).cycle().take(WATCHED_PLAYS) {
        let (in_hand, on_table) = (hands[player].len(), table.len());
        if play(&mut hands[player], &mut table, Variant::new(None)) {
            for (words, is_met) in [
                (ANY_CAPTURE, true),
                (CAPTURES[player], true),
                (SEVERAL_CARDS, on_table - table.len() > 1),
                (EMPTY_TABLE, table.is_empty()),
                (LAST_CARD, in_hand == 1),
            ] {
                if is_met && !found.contains(&words) {
                    found.push(words);
                }
            }
        }
        if hands[player].is_empty() {
            break;
        }
    }
    found
}
