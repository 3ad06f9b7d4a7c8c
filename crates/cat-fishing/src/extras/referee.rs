//! Detects that a game is over, or that it will never end.
//!
//! The players make no choices, so a position determines the rest of the game. If a position occurs
//! twice, the game repeats for ever.

use std::collections::HashMap;

use lab_kit::{Text, text};

use crate::game::{Card, Game, MOST_PLAYS};

/// Everything that the rest of a game depends on. A hand's position in its array does not matter.
#[derive(PartialEq, Eq, Hash)]
struct Position {
    hands: [Vec<Card>; 2],
    table: Vec<Card>,
    mover: usize,
}

impl Position {
    fn of(game: &Game) -> Position {
        Position {
            hands: [0, 1].map(|player| game.hands[player].iter().copied().collect()),
            table: game.table.as_slice().to_vec(),
            mover: game.mover(),
        }
    }
}

/// The reason to stop playing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Won {
        winner: usize,
        plays: usize,
    },
    /// The position after `first` plays occurred again after `again` plays.
    Endless {
        first: usize,
        again: usize,
    },
    OutOfPlays,
}

/// Remembers after how many plays each position first occurred.
#[derive(Default)]
pub(crate) struct Referee {
    first_seen: HashMap<Position, usize>,
}

impl Referee {
    /// Returns how the game ends, if that is known by now. Call it before the first play and after
    /// every play.
    pub(crate) fn ending(&mut self, game: &Game) -> Option<Ending> {
        let plays = game.plays;
        if let Some(winner) = game.winner() {
            return Some(Ending::Won { winner, plays });
        }
        let first = *self.first_seen.entry(Position::of(game)).or_insert(plays);
        if first < plays {
            return Some(Ending::Endless {
                first,
                again: plays,
            });
        }
        (plays >= MOST_PLAYS).then_some(Ending::OutOfPlays)
    }
}

impl Ending {
    pub(crate) fn caption(self) -> Text<String> {
        match self {
            Ending::Won { winner, plays } => {
                let (winner, loser) = (winner + 1, 2 - winner);
                text!(
                    "Player {loser} has no cards after play {plays}, so player {winner} wins.",
                    "第 {plays} 次出牌后玩家 {loser} 手中无牌，玩家 {winner} 获胜。",
                )
                .to_strings()
            }
            Ending::Endless { first: 0, again } => text!(
                "The initial position recurs after play {again}: an endless loop of {again} plays.",
                "第 {again} 次出牌后回到了开局的局面，此后每 {again} 次出牌循环一遍。",
            )
            .to_strings(),
            Ending::Endless { first, again } => {
                let length = again - first;
                text!(
                    "Play {again} brings back play {first}'s position: an endless loop of {length} plays.",
                    "第 {again} 次出牌后的局面与第 {first} 次后相同，此后每 {length} 次出牌循环一遍。",
                )
                .to_strings()
            }
            Ending::OutOfPlays => text!(
                "Nobody has lost after {MOST_PLAYS} plays, so there is no winner.",
                "出牌 {MOST_PLAYS} 次仍未分出胜负，没有获胜者。",
            )
            .to_strings(),
        }
    }
}

// starter: omit
#[cfg(test)]
mod tests {
    use super::{Card, Ending, Game, MOST_PLAYS, Referee};

    fn ending(deal: [&[Card]; 2]) -> Ending {
        let (mut game, mut referee) = (Game::new(&deal.map(Vec::from)), Referee::default());
        for _ in 0..2000 {
            if let Some(ending) = referee.ending(&game) {
                return ending;
            }
            game.play();
        }
        panic!("the referee saw no end");
    }

    #[test]
    fn a_loop_is_found_when_it_first_closes() {
        let endless = |first, again| Ending::Endless { first, again };
        assert_eq!(ending([&[1, 2, 1], &[3, 3]]), endless(0, 10));
        assert_eq!(ending([&[1, 1, 1], &[2, 2, 1]]), endless(6, 24));
        let first = [1, 2, 2, 2, 2, 2, 2, 2, 2, 1];
        let second = [1, 1, 2, 2, 2, 1, 1, 1, 2, 2];
        assert_eq!(ending([&first, &second]), endless(470, 1044));
    }

    #[test]
    fn the_same_cards_with_the_other_player_to_move_are_no_loop() {
        let (mut game, mut referee) = (Game::new(&[vec![1], vec![2]]), Referee::default());
        assert_eq!(referee.ending(&game), None);
        game.plays = 1;
        assert_eq!(referee.ending(&game), None);
    }

    #[test]
    fn a_game_with_no_loop_yet_stops_at_the_limit() {
        let mut game = Game::new(&[vec![1], vec![2]]);
        game.plays = MOST_PLAYS - 1;
        assert_eq!(Referee::default().ending(&game), None);
        game.plays = MOST_PLAYS;
        assert_eq!(Referee::default().ending(&game), Some(Ending::OutOfPlays));
    }
}
