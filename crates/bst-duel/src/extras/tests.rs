//! Thousands of seeded duels, and a comparison of the search with brute force.

use lab_cards::{Card, Random};
use lab_kit::Input;

use crate::Problem;
use crate::duel::{Duel, Move, legal_moves};
use crate::event::Side;
use crate::extras::opponent::{Opponent, winning_line, winning_move};

fn hand(duel: &Duel, side: Side) -> Vec<Card> {
    duel.tree(side).preorder().copied().collect()
}

fn start(deal: &Problem) -> Duel {
    Duel::new(&deal.user, &deal.computer)
}

fn random_move(duel: &Duel, random: &mut Random) -> Move {
    random.pick(&legal_moves(duel.tree(duel.turn).inorder(), duel.to_beat))
}

/// Whether the side that holds `mine` and is to move can force a win. This is a second
/// implementation of the rules, with no tree and no table of positions.
fn brute_force(mine: &[Card], theirs: &[Card], to_beat: Option<Card>) -> bool {
    if theirs.is_empty() {
        return false;
    }
    let wins_with = |&card: &Card| {
        let rest: Vec<Card> = mine
            .iter()
            .copied()
            .filter(|&other| other != card)
            .collect();
        to_beat.is_none_or(|last| card.rank > last.rank) && !brute_force(theirs, &rest, Some(card))
    };
    mine.iter().any(wins_with) || (to_beat.is_some() && !brute_force(theirs, mine, None))
}

fn side_to_move_can_win(duel: &Duel) -> bool {
    brute_force(
        &hand(duel, duel.turn),
        &hand(duel, duel.turn.other()),
        duel.to_beat,
    )
}

/// Whether the user can still beat the simple opponent after the moves `so_far`.
fn some_game_is_won(deal: &Problem, so_far: &[Move]) -> bool {
    let mut duel = start(deal);
    so_far
        .iter()
        .for_each(|&played| assert_eq!(duel.make(played), Ok(())));
    if let Some(winner) = duel.winner() {
        return winner == Side::User;
    }
    let moves = match duel.turn {
        Side::User => legal_moves(duel.tree(Side::User).inorder(), duel.to_beat),
        Side::Computer => vec![duel.lowest_move()],
    };
    moves
        .into_iter()
        .any(|played| some_game_is_won(deal, &[so_far, &[played]].concat()))
}

#[test]
fn cards_are_conserved_illegal_moves_are_refused_and_every_duel_ends() {
    for seed in 0..3000 {
        let mut random = Random::new(seed);
        let deal = Problem::sample(&mut random, 5);
        let mut dealt = [&deal.user[..], &deal.computer].concat();
        let (mut duel, mut played_cards, mut turns) = (start(&deal), Vec::new(), 0);
        while duel.winner().is_none() {
            let (side, to_beat, before) = (duel.turn, duel.to_beat, hand(&duel, duel.turn));
            // Any card of either side, or a pass.
            let tried = dealt.get(random.number(0..=dealt.len())).copied();
            let is_legal = match tried {
                None => to_beat.is_some(),
                Some(card) => {
                    before.contains(&card) && to_beat.is_none_or(|last| card.rank > last.rank)
                }
            };
            assert_eq!(duel.make(tried).is_ok(), is_legal);
            if is_legal {
                played_cards.extend(tried);
                turns += 1;
                assert!(turns < 20 && duel.tree(side).is_valid());
            } else {
                assert_eq!(
                    (duel.turn, duel.to_beat, hand(&duel, side)),
                    (side, to_beat, before)
                );
            }
        }
        let mut all = [
            played_cards,
            hand(&duel, Side::User),
            hand(&duel, Side::Computer),
        ]
        .concat();
        all.sort();
        dealt.sort();
        assert_eq!(all, dealt);
    }
}

#[test]
fn the_perfect_opponent_agrees_with_brute_force_at_every_turn() {
    for seed in 0..2000 {
        let mut random = Random::new(seed);
        let mut duel = start(&Problem::sample(&mut random, 1 + seed as usize % 5));
        while duel.winner().is_none() {
            let (side, can_win) = (duel.turn, side_to_move_can_win(&duel));
            assert_eq!(winning_move(&duel, Opponent::Perfect).is_some(), can_win);
            let played = match side {
                Side::User => random_move(&duel, &mut random),
                Side::Computer => Opponent::Perfect.choose(&duel),
            };
            assert_eq!(duel.make(played), Ok(()));
            if side == Side::Computer && can_win {
                assert!(!side_to_move_can_win(&duel), "seed {seed} gave a win away");
            }
        }
    }
}

#[test]
fn a_winning_line_is_found_exactly_when_there_is_one_and_it_wins() {
    let mut winnable = [0, 0];
    for seed in 0..1000 {
        let deal = Problem::sample(&mut Random::new(seed), 1 + seed as usize % 5);
        let truths = [
            (Opponent::Simple, some_game_is_won(&deal, &[])),
            (Opponent::Perfect, side_to_move_can_win(&start(&deal))),
        ];
        for (count, (opponent, is_winnable)) in winnable.iter_mut().zip(truths) {
            let line = winning_line(start(&deal), opponent);
            assert_eq!(line.is_some(), is_winnable, "seed {seed}");
            let mut duel = start(&deal);
            for (side, played) in line.into_iter().flatten() {
                assert!(side == Side::User || played == opponent.choose(&duel));
                assert_eq!(duel.make(played), Ok(()));
            }
            assert_eq!(duel.winner() == Some(Side::User), is_winnable);
            *count += usize::from(is_winnable);
        }
    }
    let [against_simple, against_perfect] = winnable;
    assert!(0 < against_perfect && against_perfect < against_simple && against_simple < 1000);
}
