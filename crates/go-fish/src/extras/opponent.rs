//! The computer's two strategies, and a contest between them.

use lab_cards::{Random, Rank};

use crate::event::{Event, Seat};
use crate::extras::memory::Memory;
use crate::game::Game;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opponent {
    Random,
    /// Makes the request that its [`Memory`] says is most likely to succeed.
    Remembering,
}

impl Opponent {
    /// Picks one of the legal `requests`. An opponent is never given the game itself, so it cannot
    /// look at another player's cards.
    fn choose(
        self,
        mut requests: Vec<(Seat, Rank)>,
        memory: &Memory,
        random: &mut Random,
    ) -> (Seat, Rank) {
        if self == Opponent::Remembering {
            let clue = |&(seat, rank): &(Seat, Rank)| memory.clue(seat, rank);
            let best = requests.iter().map(clue).max();
            requests.retain(|request| Some(clue(request)) == best);
        }
        random.pick(&requests)
    }
}

/// A game with a full deck, and everything that the players have heard during it.
pub(crate) struct Table {
    pub(crate) game: Game,
    pub(crate) memory: Memory,
}

impl Table {
    pub(crate) fn deal(players: usize, random: &mut Random) -> Table {
        let hand_size = if players == 2 { 7 } else { 5 };
        Table {
            game: Game::deal(&random.shuffled_deck(), players, hand_size),
            memory: Memory::new(players),
        }
    }

    /// Adds the events since the last call to the memory, and returns them.
    pub(crate) fn listen(&mut self) -> Vec<Event> {
        let events = self.game.take_events();
        events.iter().for_each(|event| self.memory.hear(event));
        events
    }

    /// Plays the turn of `asker` with the strategy `opponent`.
    pub(crate) fn take_turn(&mut self, asker: Seat, opponent: Opponent, random: &mut Random) {
        let (ranks, mut requests) = (self.game.ranks(asker), Vec::new());
        for target in self.game.targets(asker) {
            requests.extend(ranks.iter().map(|&rank| (target, rank)));
        }
        let (target, rank) = opponent.choose(requests, &self.memory, random);
        self.game.ask(target, rank).expect("the request is legal");
    }
}

/// The results of one remembering player against random players.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Contest {
    pub(crate) won: usize,
    /// The games in which first place was shared with another player.
    pub(crate) shared: usize,
    pub(crate) lost: usize,
}

/// The remembering player takes each seat in turn, so that playing first gives nobody an advantage.
pub(crate) fn contest(players: usize, games: usize, random: &mut Random) -> Contest {
    let mut contest = Contest::default();
    for seat in (0..players).map(Seat).cycle().take(games) {
        let mut table = Table::deal(players, random);
        while let Some(asker) = table.game.asker() {
            table.listen();
            let opponent = if asker == seat {
                Opponent::Remembering
            } else {
                Opponent::Random
            };
            table.take_turn(asker, opponent, random);
        }
        let leaders = table.game.leaders();
        match (leaders.contains(&seat), leaders.len()) {
            (true, 1) => contest.won += 1,
            (true, _) => contest.shared += 1,
            (false, _) => contest.lost += 1,
        }
    }
    contest
}
