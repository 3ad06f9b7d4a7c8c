//! The computer's two ways of playing, and a contest between them.

use lab_cards::{Random, Rank};

use crate::event::{Event, Seat};
use crate::extras::memory::Memory;
use crate::game::Game;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opponent {
    Random,
    /// Asks where its [`Memory`] gives the best hope.
    Remembering,
}

impl Opponent {
    /// Picks one of the `requests` that the rules allow. An opponent is never given the
    /// game itself, and so cannot look at another's cards.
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

/// A game with a full deck, and all that has been heard in it.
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

    /// Lets the table hear what has happened since the last call, and gives those events.
    pub(crate) fn listen(&mut self) -> Vec<Event> {
        let events = self.game.take_events();
        events.iter().for_each(|event| self.memory.hear(event));
        events
    }

    /// Lets `opponent` take the turn of `asker`.
    pub(crate) fn take_turn(&mut self, asker: Seat, opponent: Opponent, random: &mut Random) {
        let (ranks, mut requests) = (self.game.ranks(asker), Vec::new());
        for target in self.game.targets(asker) {
            requests.extend(ranks.iter().map(|&rank| (target, rank)));
        }
        let (target, rank) = opponent.choose(requests, &self.memory, random);
        self.game.ask(target, rank).expect("the request is legal");
    }
}

/// How one player who remembers fared against random ones.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Contest {
    pub(crate) won: usize,
    /// Games in which another player had as many books, and nobody more.
    pub(crate) shared: usize,
    pub(crate) lost: usize,
}

/// The player who remembers takes each seat in turn, so that going first favours nobody.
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
