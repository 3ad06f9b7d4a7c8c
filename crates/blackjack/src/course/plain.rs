//! A second solution, in one loop, that can make each known mistake.

use lab_cards::{Card, Rank};
use lab_kit::course::{Behaviour, Variant};
use lab_kit::spaced;

use super::mistakes::*;
use crate::{Problem, Rules};

pub(super) fn solve(problem: &Problem, variant: Variant) -> Behaviour {
    let mut shoe = problem.shoe.iter().copied().cycle();
    let total = |hand: &[Card]| -> f64 {
        let points = hand.iter().map(|card| points(card.rank, problem.rules));
        points.sum()
    };
    let (mut money, mut output) = (problem.money, String::new());
    let (mut wins, mut losses, mut draws) = (0, 0, 0);

    for (round, plan) in (1..).zip(&problem.plans) {
        if money == 0 {
            break;
        }
        let mut stake = plan.bet.min(money);
        let mut player: Vec<Card> = shoe.by_ref().take(2).collect();
        let mut dealer: Vec<Card> = shoe.by_ref().take(2).collect();
        if variant.makes(DEALS_IN_TURN) {
            (player[1], dealer[0]) = (dealer[0], player[1]);
        }
        while player.len() < 2 + plan.hits && total(&player) <= 21.0 {
            player.extend(shoe.next());
            if total(&player) <= 21.0 || variant.makes(RAISES_ON_BUST) {
                stake = money.min(stake + plan.raise);
            }
        }
        if total(&player) <= 21.0 || variant.makes(DEALER_DRAWS_AFTER_BUST) {
            while dealer_draws(total(&dealer), dealer.len(), variant) {
                dealer.extend(shoe.next());
            }
        }
        // Some programs stop at the sixth card, and some have no limit at all.
        if dealer.len() > 6 {
            return Behaviour::Varies;
        }

        let outcome = outcome(total(&player), total(&dealer), variant);
        match outcome {
            "win" => (wins, money) = (wins + 1, money + stake),
            "loss" => (losses, money) = (losses + 1, money - stake),
            _ if variant.makes(DRAW_COSTS_STAKE) => (draws, money) = (draws + 1, money - stake),
            _ => draws += 1,
        }
        let [player, dealer] = [player, dealer].map(|hand| describe(&hand, total(&hand), variant));
        output += &format!("round {round}: player {player}, dealer {dealer}, ");
        output += &format!("{outcome} {stake}, money {money}\n");
    }
    output += &format!("wins {wins} losses {losses} draws {draws} money {money}\n");
    Behaviour::Prints(output)
}

fn describe(hand: &[Card], total: f64, variant: Variant) -> String {
    if variant.makes(PRINTS_POINT_ZERO) {
        return format!("{} = {total:.1}", spaced(hand));
    }
    format!("{} = {total}", spaced(hand))
}

fn points(rank: Rank, rules: Rules) -> f64 {
    let number = rank.index() as f64 + 2.0;
    match rank {
        Rank::Ace => 1.0,
        Rank::Jack | Rank::Queen | Rank::King if rules == Rules::TEN => 10.0,
        Rank::Jack | Rank::Queen | Rank::King if rules == Rules::HALF => 0.5,
        _ => number,
    }
}

fn dealer_draws(total: f64, cards: usize, variant: Variant) -> bool {
    let is_low = total < 16.0 || (total == 16.0 && variant.makes(DEALER_DRAWS_ON_SIXTEEN));
    is_low && (cards < 5 || variant.makes(DEALER_TAKES_SIXTH_CARD))
}

fn outcome(player: f64, dealer: f64, variant: Variant) -> &'static str {
    let overlooks_bust = player == 21.0 && variant.makes(TWENTY_ONE_LOSES_TO_BUST);
    if player > 21.0 && dealer > 21.0 && variant.makes(BOTH_BUST_IS_A_DRAW) {
        "draw"
    } else if player > 21.0 {
        "loss"
    } else if (dealer > 21.0 && !overlooks_bust) || player > dealer {
        "win"
    } else if player < dealer || variant.makes(DRAW_IS_A_LOSS) {
        "loss"
    } else {
        "draw"
    }
}
