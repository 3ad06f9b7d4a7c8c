//! The rules of the duel.

use lab_cards::{Card, Suit};

use crate::Tree;
use crate::event::{Event, Side};

/// A card to play, or `None` to pass.
pub(crate) type Move = Option<Card>;

/// The reason why a move was refused. A refused move changes nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Illegal {
    MustLead,
    TooLow,
    NotHeld,
}

pub(crate) struct Duel {
    trees: [Tree<Card>; 2],
    pub(crate) turn: Side,
    /// The other side's last move. After a pass it is `None`, and any card may be played.
    pub(crate) to_beat: Option<Card>,
}

impl Duel {
    /// Starts a duel in which the user plays first. Neither hand may be empty.
    pub(crate) fn new(user: &[Card], computer: &[Card]) -> Duel {
        Duel {
            trees: [user, computer].map(|hand| hand.iter().copied().collect()),
            turn: Side::User,
            to_beat: None,
        }
    }

    pub(crate) fn tree(&self, side: Side) -> &Tree<Card> {
        &self.trees[side.index()]
    }

    /// Returns the side that has played all its cards, if there is one.
    pub(crate) fn winner(&self) -> Option<Side> {
        let sides = [Side::User, Side::Computer];
        sides.into_iter().find(|&side| self.tree(side).is_empty())
    }

    /// Makes a move for the side whose turn it is.
    pub(crate) fn make(&mut self, played: Move) -> Result<(), Illegal> {
        check(played, self.to_beat)?;
        if let Some(card) = played {
            let tree = &mut self.trees[self.turn.index()];
            tree.remove(&card).ok_or(Illegal::NotHeld)?;
        }
        self.to_beat = played;
        self.turn = self.turn.other();
        Ok(())
    }

    /// Returns the move that the assignment asks for: the lowest card that may be played, or a pass
    /// (`None`) if there is no such card.
    pub(crate) fn lowest_move(&self) -> Move {
        // starter: hole lowest_move
        let tree = self.tree(self.turn);
        let card = match self.to_beat {
            None => tree.smallest(),
            Some(last) => tree.smallest_above(&top_of_rank(last)),
        };
        card.copied()
    }
}

/// Returns the spade of the same rank. Spades are the highest suit, so any greater card has a
/// higher rank.
pub(crate) fn top_of_rank(card: Card) -> Card {
    Card::new(Suit::Spades, card.rank)
}

/// Checks that the move is allowed, assuming that the side holds the card.
fn check(played: Move, to_beat: Option<Card>) -> Result<(), Illegal> {
    match (played, to_beat) {
        // If the side that leads could pass, both sides might pass for ever.
        (None, None) => Err(Illegal::MustLead),
        (Some(card), Some(last)) if card.rank <= last.rank => Err(Illegal::TooLow),
        _ => Ok(()),
    }
}

/// Returns the cards of `hand` that may be played, in order, and then a pass if that is allowed.
pub(crate) fn legal_moves<'a>(
    hand: impl IntoIterator<Item = &'a Card>,
    to_beat: Option<Card>,
) -> Vec<Move> {
    let moves = hand.into_iter().copied().map(Some).chain([None]);
    moves
        .filter(|&played| check(played, to_beat).is_ok())
        .collect()
}

/// Plays the whole duel with the lowest moves, and returns its events.
pub(crate) fn duel(user: &[Card], computer: &[Card]) -> Vec<Event> {
    let mut duel = Duel::new(user, computer);
    let preorder = |duel: &Duel, side| duel.tree(side).preorder().copied().collect();
    let mut events = Vec::new();
    for side in [Side::User, Side::Computer] {
        let inorder = duel.tree(side).inorder().copied().collect();
        events.push(Event::Preorder(side, preorder(&duel, side)));
        events.push(Event::Inorder(side, inorder));
    }
    while duel.winner().is_none() {
        let (side, played) = (duel.turn, duel.lowest_move());
        duel.make(played).expect("the lowest move is legal");
        events.push(match played {
            Some(card) => Event::Plays(side, card, preorder(&duel, side)),
            None => Event::Passes(side),
        });
    }
    events.extend(duel.winner().map(Event::Wins));
    events
}
