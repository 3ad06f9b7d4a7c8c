//! One play, as `play` and `trace` show it.

use lab_kit::{Item, Text, View, text};

use crate::game::{Card, Game};

pub(crate) struct Step {
    number: usize,
    player: usize,
    card: Card,
    /// How many cards the player captured, including the one played. It is 0 without a capture.
    pub(crate) captured: usize,
}

impl Step {
    /// Makes the next play.
    pub(crate) fn take(game: &mut Game) -> Step {
        let player = game.mover();
        let kept = game.hands[player].len() - 1;
        let card = game.play();
        Step {
            number: game.plays,
            player,
            card,
            captured: game.hands[player].len() - kept,
        }
    }

    pub(crate) fn caption(&self) -> Text<String> {
        let (number, player) = (self.number, self.player + 1);
        let (card, captured) = (self.card, self.captured);
        if captured == 0 {
            text!(
                "Play {number}: player {player} puts {card} on the table.",
                "第 {number} 次：玩家 {player} 打出 {card}，留在桌上。",
            )
            .to_strings()
        } else {
            text!(
                "Play {number}: player {player} plays {card} and captures {captured} cards.",
                "第 {number} 次：玩家 {player} 打出 {card}，收牌 {captured} 张。",
            )
            .to_strings()
        }
    }

    /// Shows the `game` just after this play, with a mark on each card that moved.
    pub(crate) fn views(&self, game: &Game) -> [View; 3] {
        let mut new_cards = [0; 2];
        new_cards[self.player] = self.captured;
        [
            hand_view(game, 0, new_cards[0]),
            hand_view(game, 1, new_cards[1]),
            table_view(game, self.captured == 0),
        ]
    }
}

/// Shows both hands and the table, with nothing marked.
pub(crate) fn position_views(game: &Game) -> [View; 3] {
    [
        hand_view(game, 0, 0),
        hand_view(game, 1, 0),
        table_view(game, false),
    ]
}

/// Shows a hand from its front, with a mark on the `new_cards` at its rear.
fn hand_view(game: &Game, player: usize, new_cards: usize) -> View {
    let (hand, number) = (&game.hands[player], player + 1);
    let old_cards = hand.len() - new_cards;
    let item = |(place, card)| Item::new(card).marked(place >= old_cards);
    let items = hand.iter().enumerate().map(item);
    View::sequence(text!("player {number}", "玩家 {number}"), items)
}

fn table_view(game: &Game, is_top_new: bool) -> View {
    let from_the_top = game.table.as_slice().iter().rev().enumerate();
    let items = from_the_top.map(|(depth, card)| Item::new(card).marked(is_top_new && depth == 0));
    View::stack(text!("table", "桌面"), items)
}
