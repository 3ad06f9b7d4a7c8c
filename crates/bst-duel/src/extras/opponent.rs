//! The computer's two strategies, and the game search that the better one uses.

use std::collections::HashMap;

use lab_cards::Card;

use crate::duel::{Duel, Move, legal_moves};
use crate::event::Side;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opponent {
    /// Always makes the lowest move, as in the assignment.
    Simple,
    /// Knows both hands, and wins whenever a win can be forced.
    Perfect,
}

impl Opponent {
    /// Chooses the computer's move. It must be the computer's turn.
    pub(crate) fn choose(self, duel: &Duel) -> Move {
        match self {
            Opponent::Simple => duel.lowest_move(),
            Opponent::Perfect => winning_move(duel, self).unwrap_or(duel.lowest_move()),
        }
    }
}

/// Finds a move that guarantees a win for the side to play, when the computer plays as `opponent`.
pub(crate) fn winning_move(duel: &Duel, opponent: Opponent) -> Option<Move> {
    let hand = |side| duel.tree(side).inorder().copied().collect();
    let position = Position {
        hands: [hand(Side::User), hand(Side::Computer)],
        turn: duel.turn,
        to_beat: duel.to_beat,
    };
    let known = HashMap::new();
    Search { opponent, known }.winning_move(&position)
}

/// If the user can beat `opponent` from here, plays `duel` to that win and returns both sides'
/// moves.
pub(crate) fn winning_line(mut duel: Duel, opponent: Opponent) -> Option<Vec<(Side, Move)>> {
    let mut line = Vec::new();
    while duel.winner().is_none() {
        let played = match duel.turn {
            Side::User => winning_move(&duel, opponent)?,
            Side::Computer => opponent.choose(&duel),
        };
        line.push((duel.turn, played));
        duel.make(played).expect("both sides choose legal moves");
    }
    Some(line)
}

/// Everything that decides the rest of a duel. The shapes of the trees do not matter.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Position {
    /// Each hand is sorted in ascending order.
    hands: [Vec<Card>; 2],
    turn: Side,
    to_beat: Option<Card>,
}

impl Position {
    fn after(&self, played: Move) -> Position {
        let mut hands = self.hands.clone();
        hands[self.turn.index()].retain(|&card| Some(card) != played);
        Position {
            hands,
            turn: self.turn.other(),
            to_beat: played,
        }
    }
}

/// Searches all continuations of the game. Many orders of play lead to the same position, so each
/// position is searched only once. With k cards a side there are O(k × 4^k) positions.
struct Search {
    opponent: Opponent,
    known: HashMap<Position, Option<Move>>,
}

impl Search {
    /// A move wins if it empties the hand, or if the other side then has no winning move.
    fn winning_move(&mut self, position: &Position) -> Option<Move> {
        if let Some(&found) = self.known.get(position) {
            return found;
        }
        let side = position.turn;
        let mut moves = legal_moves(&position.hands[side.index()], position.to_beat);
        if side == Side::Computer && self.opponent == Opponent::Simple {
            moves.truncate(1);
        }
        let found = moves.into_iter().find(|&played| {
            let next = position.after(played);
            next.hands[side.index()].is_empty() || self.winning_move(&next).is_none()
        });
        self.known.insert(position.clone(), found);
        found
    }
}
