//! The tests for each hole of the starter. A hole's tests never depend on a later hole.

use lab_cards::Card;

use crate::{Hand, Rules, Table};

fn cards(text: &str) -> Vec<Card> {
    let card = |name: &str| name.parse().expect("it is a card");
    text.split_whitespace().map(card).collect()
}

fn hand(text: &str) -> Hand {
    let mut hand = Hand::new();
    cards(text).into_iter().for_each(|card| hand.push(card));
    hand
}

/// A table for a player with 100, who gets the first two cards of the `shoe`.
fn table(shoe: &str) -> Table {
    Table::new(Rules::TEN, 100, cards(shoe))
}

mod hole_1_points {
    use lab_cards::Rank;

    use crate::Rules;

    fn points(rules: Rules) -> String {
        Rank::ALL
            .map(|rank| rules.points(rank).to_string())
            .join(" ")
    }

    #[test]
    fn an_ace_counts_one_and_the_court_cards_as_the_rules_say() {
        assert_eq!(points(Rules::TEN), "2 3 4 5 6 7 8 9 10 10 10 10 1");
        assert_eq!(points(Rules::FACE), "2 3 4 5 6 7 8 9 10 11 12 13 1");
        assert_eq!(points(Rules::HALF), "2 3 4 5 6 7 8 9 10 0.5 0.5 0.5 1");
    }
}

mod hole_2_total {
    use super::hand;
    use crate::Rules;

    #[test]
    fn every_card_is_added() {
        assert_eq!(hand("").total(&Rules::TEN).to_string(), "0");
        assert_eq!(hand("SA H9 DK").total(&Rules::TEN).to_string(), "20");
        assert_eq!(hand("SA H9 DK").total(&Rules::HALF).to_string(), "10.5");
    }
}

mod hole_3_may_hit {
    use super::hand;
    use crate::Rules;

    #[test]
    fn twenty_one_may_and_a_bust_hand_may_not() {
        assert!(hand("ST HT DA").may_hit(&Rules::TEN));
        assert!(!hand("ST HT D2").may_hit(&Rules::TEN));
    }

    #[test]
    fn five_cards_are_the_most() {
        assert!(hand("S2 H2 D2 C2").may_hit(&Rules::TEN));
        assert!(!hand("S2 H2 D2 C2 SA").may_hit(&Rules::TEN));
    }
}

mod hole_4_settle {
    use crate::player::{Outcome, Player};

    /// Returns the money, and the numbers of wins, losses and draws.
    fn after(outcome: Outcome) -> (u64, [usize; 3]) {
        let mut player = Player::new(100);
        player.stake_more(30).expect("there is enough");
        assert_eq!(
            player.settle(outcome),
            30,
            "it must return the stake of this round"
        );
        assert_eq!(player.stake(), 0, "the next round starts without a stake");
        let record = player.record();
        (player.money(), [record.wins, record.losses, record.draws])
    }

    #[test]
    fn the_money_moves_by_the_stake_except_on_a_draw() {
        assert_eq!(after(Outcome::Win), (130, [1, 0, 0]));
        assert_eq!(after(Outcome::Loss), (70, [0, 1, 0]));
        assert_eq!(after(Outcome::Draw), (100, [0, 0, 1]));
    }
}

mod hole_5_outcome {
    use super::{hand, table};
    use crate::player::Outcome;

    fn outcome(player: &str, dealer: &str) -> Outcome {
        table("S2").outcome(&hand(player), &hand(dealer))
    }

    #[test]
    fn the_higher_total_wins() {
        assert_eq!(outcome("ST H9", "DT C8"), Outcome::Win);
        assert_eq!(outcome("ST H7", "DT C8"), Outcome::Loss);
        assert_eq!(outcome("ST H8", "DT C8"), Outcome::Draw);
    }

    #[test]
    fn a_bust_dealer_loses_unless_the_player_is_bust_too() {
        assert_eq!(outcome("ST HT SA", "DT CT D5"), Outcome::Win);
        assert_eq!(outcome("ST HT S5", "DT CT D5"), Outcome::Loss);
    }
}

mod hole_6_dealers_turn {
    use super::{cards, table};

    fn assert_dealer_ends_with(shoe: &str, expected: &str) {
        let mut table = table(shoe);
        table.deal();
        assert_eq!(table.finish()[0].dealer().cards(), cards(expected));
    }

    #[test]
    fn the_dealer_draws_on_fifteen_and_stands_on_sixteen() {
        assert_dealer_ends_with("S2 H2 DT C5 SA HA", "DT C5 SA");
        assert_dealer_ends_with("S2 H2 DT C6 SA", "DT C6");
    }

    #[test]
    fn the_dealer_takes_no_sixth_card() {
        assert_dealer_ends_with("ST HT SA HA DA CA S2 H2", "SA HA DA CA S2");
    }
}

mod hole_7_play_round {
    use super::table;
    use crate::Plan;

    /// Plays a round, and returns its line of output.
    fn played(shoe: &str, bet: u64, hits: usize, raise: u64) -> String {
        let round = table(shoe).play_round(Plan { bet, hits, raise });
        round.expect("the player has money").to_string()
    }

    #[test]
    fn each_hit_raises_the_stake() {
        assert_eq!(
            played("S2 H3 DT C7 S4 H9", 10, 2, 5),
            "player S2 H3 S4 H9 = 18, dealer DT C7 = 17, win 20, money 120"
        );
    }

    #[test]
    fn a_bust_hand_takes_no_more_and_raises_nothing() {
        assert_eq!(
            played("ST H9 D2 C3 S4 H5", 10, 3, 5),
            "player ST H9 S4 = 23, dealer D2 C3 = 5, loss 10, money 90"
        );
    }

    #[test]
    fn the_stake_is_at_most_the_money_and_without_money_there_is_no_round() {
        let (mut table, plan) = (
            table("S2 H3 DT C7"),
            Plan {
                bet: 500,
                hits: 0,
                raise: 0,
            },
        );
        assert_eq!(table.play_round(plan).map(|round| round.stake()), Some(100));
        assert!(table.play_round(plan).is_none());
    }
}
