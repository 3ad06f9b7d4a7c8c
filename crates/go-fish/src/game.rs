//! The rules of Go Fish, for two or more players.

use std::mem;

use lab_cards::{Card, Rank, Suit};

use crate::List;
use crate::event::{Ask, Event, Seat};

/// The number of cards in a book, which is all the cards of one rank.
pub(crate) const BOOK: usize = Suit::ALL.len();

/// Plays the assignment's game to its end, and returns its events. Each of the two players always
/// asks for the rank of the card at the head of their list.
pub(crate) fn play_out(deck: &[Card], hand_size: usize) -> Vec<Event> {
    let mut game = Game::deal(deck, 2, hand_size);
    while let Some(asker) = game.asker() {
        let head = game.hand(asker).front().expect("an asker has a card");
        let asked = game.ask(game.next_seat(asker), head.rank);
        asked.expect("the asker holds that rank");
    }
    game.take_events()
}

/// The reason why a request was refused. A refused request changes nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Illegal {
    GameIsOver,
    RankNotHeld,
    NoSuchTarget,
}

pub(crate) struct Game {
    /// The stock. Its top card is the head of the list.
    stock: List<Card>,
    hands: Vec<List<Card>>,
    books: Vec<usize>,
    /// The player whose turn it is, who always has a card. `None` when all the books are complete.
    asker: Option<Seat>,
    events: Vec<Event>,
}

impl Game {
    /// Deals a new game. `deck` must have all four cards of each of its ranks, and enough cards for
    /// every hand.
    pub(crate) fn deal(deck: &[Card], players: usize, hand_size: usize) -> Game {
        let mut game = Game {
            stock: List::new(),
            hands: (0..players).map(|_| List::new()).collect(),
            books: vec![0; players],
            asker: None,
            events: Vec::new(),
        };
        for &card in deck.iter().rev() {
            game.stock.push_front(card);
        }
        for seat in game.seats().cycle().take(players * hand_size) {
            let card = game.draw(seat).expect("the deck is large enough");
            game.events.push(Event::IsDealt(seat, card));
        }
        for seat in game.seats() {
            game.settle(seat);
        }
        game.start_turn(Seat(0));
        game
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        (0..self.hands.len()).map(Seat)
    }

    fn next_seat(&self, seat: Seat) -> Seat {
        Seat((seat.0 + 1) % self.hands.len())
    }

    pub(crate) fn asker(&self) -> Option<Seat> {
        self.asker
    }

    pub(crate) fn hand(&self, seat: Seat) -> &List<Card> {
        &self.hands[seat.0]
    }

    pub(crate) fn books(&self, seat: Seat) -> usize {
        self.books[seat.0]
    }

    pub(crate) fn stock(&self) -> &List<Card> {
        &self.stock
    }

    /// Returns the events since the last call.
    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        mem::take(&mut self.events)
    }

    /// Returns the ranks that `asker` holds and so may ask for, in ascending order.
    pub(crate) fn ranks(&self, asker: Seat) -> Vec<Rank> {
        let counts = count_ranks(self.hand(asker));
        let is_held = |rank: &Rank| counts[rank.index()] > 0;
        Rank::ALL.into_iter().filter(is_held).collect()
    }

    /// Returns the players whom `asker` may ask: every other player who has cards, or the next
    /// player if nobody has any.
    pub(crate) fn targets(&self, asker: Seat) -> Vec<Seat> {
        let has_cards = |&seat: &Seat| seat != asker && !self.hand(seat).is_empty();
        let targets: Vec<Seat> = self.seats().filter(has_cards).collect();
        if targets.is_empty() {
            return vec![self.next_seat(asker)];
        }
        targets
    }

    /// Plays one turn. An asker who gets the requested rank takes another turn.
    pub(crate) fn ask(&mut self, target: Seat, rank: Rank) -> Result<(), Illegal> {
        let asker = self.asker.ok_or(Illegal::GameIsOver)?;
        if self.hand(asker).find(|card| card.rank == rank).is_none() {
            return Err(Illegal::RankNotHeld);
        }
        if !self.targets(asker).contains(&target) {
            return Err(Illegal::NoSuchTarget);
        }
        let was_lucky = self.take_or_fish(Ask {
            asker,
            target,
            rank,
        });
        self.settle(asker);
        self.start_turn(if was_lucky {
            asker
        } else {
            self.next_seat(asker)
        });
        Ok(())
    }

    /// Takes the requested cards from the target, or draws a card if the target has none, and
    /// records the `Event`. Returns whether the asker got the requested rank.
    pub(crate) fn take_or_fish(&mut self, ask: Ask) -> bool {
        // starter: hole take_or_fish
        let taken = self.hands[ask.target.0].remove_all(|card| card.rank == ask.rank);
        if taken.is_empty() {
            let card = self.draw(ask.asker);
            self.events.push(Event::Fishes(ask, card));
            return card.is_some_and(|card| card.rank == ask.rank);
        }
        for &card in &taken {
            self.hands[ask.asker.0].push_front(card);
        }
        self.events.push(Event::Takes(ask, taken));
        true
    }

    fn draw(&mut self, seat: Seat) -> Option<Card> {
        let card = self.stock.pop_front()?;
        self.hands[seat.0].push_front(card);
        Some(card)
    }

    /// Lays down every book in the hand of `seat`, starting nearest the head. Records an
    /// `Event::Books` for each, and then one `Event::Holds`.
    fn settle(&mut self, seat: Seat) {
        // starter: hole settle
        let hand = &mut self.hands[seat.0];
        while let Some(rank) = first_book(hand) {
            hand.remove_all(|card| card.rank == rank);
            self.books[seat.0] += 1;
            self.events.push(Event::Books(seat, rank));
        }
        let cards = hand.iter().copied().collect();
        self.events.push(Event::Holds(seat, cards));
    }

    /// Passes the turn to the first player, starting at `first`, who has a card or can draw one. If
    /// there is no such player, all the books are complete.
    fn start_turn(&mut self, first: Seat) {
        let mut in_turn = self.seats().cycle().skip(first.0).take(self.hands.len());
        self.asker = in_turn.find(|&seat| !self.hand(seat).is_empty() || !self.stock.is_empty());
        let Some(asker) = self.asker else {
            self.events.push(Event::Score(self.books.clone()));
            self.events.push(Event::Winners(self.leaders()));
            return;
        };
        if self.hand(asker).is_empty()
            && let Some(card) = self.draw(asker)
        {
            self.events.push(Event::Draws(asker, card));
        }
    }

    /// Returns the players with the most books.
    pub(crate) fn leaders(&self) -> Vec<Seat> {
        let most = self.books.iter().copied().max();
        self.seats()
            .filter(|&seat| Some(self.books(seat)) == most)
            .collect()
    }
}

/// Returns the rank of which the hand has all four cards, or `None` if there is no such rank. If
/// there are several, it returns the one nearest the head.
pub(crate) fn first_book(hand: &List<Card>) -> Option<Rank> {
    // starter: hole first_book
    if hand.len() < BOOK {
        return None;
    }
    let counts = count_ranks(hand);
    let card = hand.find(|card| counts[card.rank.index()] == BOOK)?;
    Some(card.rank)
}

/// Counts the hand's cards of each rank. The array is indexed by the rank's index.
pub(crate) fn count_ranks(hand: &List<Card>) -> [usize; Rank::ALL.len()] {
    let mut counts = [0; Rank::ALL.len()];
    for card in hand.iter() {
        counts[card.rank.index()] += 1;
    }
    counts
}
