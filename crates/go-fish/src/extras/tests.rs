//! Thousands of seeded games, with every number of players and both opponents.

use lab_cards::{Card, Random, Rank, Suit};

use crate::event::{Ask, Event, Seat};
use crate::extras::memory::{Clue, Memory};
use crate::extras::opponent::{Contest, Opponent, Table, contest};
use crate::game::Game;

const OPPONENTS: [Opponent; 2] = [Opponent::Random, Opponent::Remembering];

fn holds(game: &Game, seat: Seat, rank: Rank) -> bool {
    game.hand(seat).iter().any(|card| card.rank == rank)
}

fn cards_in_play(game: &Game) -> Vec<Card> {
    let hands = game.seats().flat_map(|seat| game.hand(seat).iter());
    hands.chain(game.stock().iter()).copied().collect()
}

/// Picks a random request. If it breaks a rule, makes it and checks that nothing changes.
fn try_to_cheat(game: &mut Game, asker: Seat, random: &mut Random) {
    let (target, rank) = (Seat(random.number(0..=6)), random.pick(&Rank::ALL));
    let has_cards = |seat: Seat| seat != asker && !game.hand(seat).is_empty();
    let may_be_asked = game.seats().any(|seat| {
        let nobody_has_cards = !game.seats().any(has_cards);
        seat == target && (has_cards(seat) || (nobody_has_cards && seat != asker))
    });
    if !may_be_asked || !holds(game, asker, rank) {
        let before = cards_in_play(game);
        assert!(game.ask(target, rank).is_err());
        assert_eq!((cards_in_play(game), game.asker()), (before, Some(asker)));
    }
}

#[test]
fn cards_are_conserved_illegal_requests_are_refused_and_every_game_ends() {
    for seed in 0..2000 {
        let mut random = Random::new(seed);
        let players = random.number(2..=6);
        let mut table = Table::deal(players, &mut random);
        assert_eq!(
            table.game.stock().len(),
            52 - if players == 2 { 14 } else { 5 * players }
        );
        let (mut booked, mut turns) = (0_u64, 0);
        loop {
            for event in table.listen() {
                if let Event::Books(_, rank) = event {
                    booked += Suit::ALL
                        .map(|suit| 1 << Card::new(suit, rank).index())
                        .iter()
                        .sum::<u64>();
                }
            }
            // Each card has its own bit, so the sum has 52 ones only if all 52 cards are different.
            let cards = cards_in_play(&table.game);
            let in_play: u64 = cards.iter().map(|card| 1 << card.index()).sum();
            assert_eq!(in_play + booked, (1 << 52) - 1);
            assert_eq!(cards.len() + booked.count_ones() as usize, 52);

            let Some(asker) = table.game.asker() else {
                break;
            };
            try_to_cheat(&mut table.game, asker, &mut random);
            table.take_turn(asker, random.pick(&OPPONENTS), &mut random);
            turns += 1;
            assert!(turns < 1000, "seed {seed} does not end");
        }
        let books: usize = table.game.seats().map(|seat| table.game.books(seat)).sum();
        assert_eq!(books, 13);
        assert!(table.game.ask(Seat(1), Rank::Two).is_err());
    }
}

#[test]
fn what_is_remembered_is_true() {
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let mut table = Table::deal(random.number(2..=6), &mut random);
        while let Some(asker) = table.game.asker() {
            table.listen();
            for rank in table.game.ranks(asker) {
                for seat in table.game.seats() {
                    match table.memory.clue(seat, rank) {
                        Clue::Holds => assert!(holds(&table.game, seat, rank)),
                        Clue::MayHold(0) => assert!(!holds(&table.game, seat, rank)),
                        Clue::MayHold(_) => {}
                    }
                }
            }
            table.take_turn(asker, Opponent::Remembering, &mut random);
        }
    }
}

#[test]
fn a_card_drawn_unseen_leaves_the_same_memory_whatever_it_is() {
    let after = |card| {
        let (asker, target, rank) = (Seat(0), Seat(1), Rank::Two);
        let mut memory = Memory::new(2);
        memory.hear(&Event::IsDealt(asker, card));
        memory.hear(&Event::Holds(asker, vec![card]));
        memory.hear(&Event::Draws(target, card));
        memory.hear(&Event::Fishes(
            Ask {
                asker,
                target,
                rank,
            },
            Some(card),
        ));
        memory
    };
    let unasked = &Card::deck()[Suit::ALL.len()..];
    assert!(unasked.iter().all(|&card| after(card) == after(unasked[0])));
}

/// docs/programs.md quotes this result.
#[test]
fn remembering_beats_asking_at_random() {
    let (won, shared, lost) = (6342, 0, 3658);
    assert_eq!(
        contest(2, 10_000, &mut Random::new(1)),
        Contest { won, shared, lost }
    );
}
