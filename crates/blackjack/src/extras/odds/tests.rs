use std::sync::LazyLock;

use lab_cards::Random;
use lab_cards::Rank::{self, Ace, Eight, Four, Six, Ten, Two};

use super::{Move, Odds, Simulation, Tally};
use crate::Rules;
use crate::extras::casino::CasinoRound;
use crate::extras::house::{Casino, House};
use crate::player::Player;
use crate::shoe::Shoe;

static SIX_DECKS: LazyLock<Odds> = LazyLock::new(|| Odds::new(House::CASINO));

fn casino(decks: usize, hits_soft_17: bool, doubles_after_split: bool) -> Odds {
    let mut house = House::CASINO;
    house.decks = decks;
    house.casino = Some(Casino {
        hits_soft_17,
        doubles_after_split,
    });
    Odds::new(house)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not {expected}"
    );
}

/// The figures are those of Eric Farmer's analyser (possibly-wrong/blackjack 7.6).
#[test]
fn a_casino_has_the_published_odds() {
    let published = [
        (
            &casino(1, false, true),
            0.153119996,
            [0.352972543, 0.420823034, 0.214263836, 0.116539667],
        ),
        (
            &SIX_DECKS,
            -0.456886297,
            [0.353503706, 0.422841604, 0.212470935, 0.115472966],
        ),
        (
            &casino(6, true, true),
            -0.668950590,
            [0.356660525, 0.439259141, 0.212470935, 0.139149031],
        ),
    ];
    for (odds, percent, busts) in published {
        assert_near(100.0 * odds.expectation(), percent, 1e-9);
        for (up, bust) in [Two, Six, Ten, Ace].into_iter().zip(busts) {
            assert_near(odds.dealer_busts()[odds.kinds.of(up)].1, bust, 1e-9);
        }
    }
    assert_near(
        100.0 * casino(1, true, false).expectation(),
        -0.168766712,
        1e-9,
    );
}

/// There are no published figures for these rules. They come from a separate program that recurses
/// over the shoe card by card, with none of this module's shortcuts.
#[test]
fn the_assignments_rules_have_the_odds_of_a_plain_search() {
    let expected = [-0.041956606240, -0.088174609269, -0.012538731682];
    for (rules, expected) in Rules::ALL.into_iter().zip(expected) {
        assert_near(
            Odds::new(House::classic(rules)).expectation(),
            expected,
            1e-11,
        );
    }
}

#[test]
fn the_best_move_depends_on_the_very_cards() {
    let best = |ranks: &[Rank], up| SIX_DECKS.advice(ranks.iter().copied(), up)[0].0;
    assert_eq!(best(&[Ten, Two], Four), Move::Hit);
    assert_eq!(best(&[Eight, Four], Four), Move::Stand);
    assert_eq!(best(&[Ten, Six], Ten), Move::Hit);
    assert_eq!(best(&[Ten, Four, Two], Ten), Move::Stand);
    assert_eq!(best(&[Eight, Eight], Ten), Move::Split);
}

#[test]
fn advice_counts_on_the_dealer_having_no_natural() {
    // Eric Farmer's analyser gives the same.
    let expected = [
        (Move::Stand, 0.654581667),
        (Move::Split, 0.152620810),
        (Move::Hit, -0.857109070),
        (Move::Double, -1.714218140),
    ];
    let advice = SIX_DECKS.advice([Ten, Ten], Ace);
    for (found, expected) in itertools::zip_eq(advice, expected) {
        assert_eq!(found.0, expected.0);
        assert_near(found.1, expected.1, 1e-9);
    }
}

fn simulate(odds: &Odds, rounds: u64, seed: u64, threads: usize) -> Vec<Tally> {
    Simulation {
        rounds,
        seed,
        threads,
    }
    .run(odds, |_| ())
}

#[test]
fn a_simulation_depends_on_its_seed_and_not_on_its_threads() {
    let alone = simulate(&SIX_DECKS, 12_345, 1, 1);
    let rounds: Vec<u64> = alone.iter().map(|tally| tally.rounds).collect();
    assert_eq!(rounds, [1000, 2000, 5000, 10_000, 12_345]);
    for threads in [2, 3, 20] {
        assert_eq!(simulate(&SIX_DECKS, 12_345, 1, threads), alone);
    }
    assert_eq!(simulate(&SIX_DECKS, 2000, 1, 2), alone[..2]);
    assert_ne!(simulate(&SIX_DECKS, 12_345, 2, 1), alone);
}

#[test]
fn a_simulation_agrees_with_the_odds_within_its_error() {
    let classic = Rules::ALL.map(|rules| Odds::new(House::classic(rules)));
    for odds in classic.iter().chain([&*SIX_DECKS]) {
        let all = simulate(odds, 400_000, 1, 2)
            .pop()
            .expect("rounds were played");
        // One round's gain has a standard deviation of about one bet.
        assert_near(all.standard_error() * 400_000_f64.sqrt(), 1.05, 0.12);
        assert_near(all.mean(), odds.expectation(), 3.0 * all.standard_error());
    }
}

/// The table and the odds share only the code for scores, so each checks the other.
#[test]
fn following_the_advice_at_the_table_gains_what_the_odds_say() {
    const ROUNDS: u32 = 20_000;
    const MONEY: u64 = 100_000_000;
    let (mut players, mut random) = ([Player::new(MONEY)], Random::new(1));
    for _ in 0..ROUNDS {
        assert_eq!(players[0].stake_more(2), Ok(()));
        let shoe = Shoe::fresh(House::CASINO.decks, &mut random);
        let mut round = CasinoRound::deal(House::CASINO, shoe, &mut players);
        while let Some(index) = round.hand_to_play() {
            let ranks = round.hands()[index].cards.iter().map(|card| card.rank);
            let mut advice = SIX_DECKS.advice(ranks, round.up_card().rank);
            advice.retain(|&(action, _)| round.allows(index, action));
            assert_eq!(round.make(index, advice[0].0), Ok(()));
        }
        round.finish();
    }
    let mean = (players[0].money() as f64 - MONEY as f64) / 2.0 / f64::from(ROUNDS);
    assert_near(
        mean,
        SIX_DECKS.expectation(),
        3.0 * 1.15 / f64::from(ROUNDS).sqrt(),
    );
}
