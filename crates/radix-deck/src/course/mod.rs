//! What the grader needs to know about this exercise.

mod growth;
mod mistakes;
mod plain;

use lab_cards::{Card, Random, Rank, Suit};
use lab_kit::course::{
    Behaviour, Course, Mistake, Scale, Study, Variant, lower, one_changed, shorter,
};

use crate::key::Key;
use crate::{Problem, RadixDeck};

impl Course for RadixDeck {
    const MISTAKES: &[Mistake] = mistakes::ALL;
    const STUDY: Study = growth::STUDY;

    fn plain(problem: &Problem, variant: Variant) -> Behaviour {
        plain::solve(problem, variant)
    }

    fn scale(problem: &Problem) -> Scale {
        Scale::of_size(problem.cards.len())
    }

    fn extremes(random: &mut Random, Scale { size, .. }: Scale) -> Vec<(&'static str, Problem)> {
        let mixed = Problem {
            leading: Key::Suit,
            cards: random.cards(size),
        };
        // In both passes, the last bucket gets every card.
        let one_bucket = Problem {
            leading: Key::Rank,
            cards: vec![Card::new(Suit::Spades, Rank::Ace); size],
        };
        vec![("largest", mixed), ("one-bucket", one_bucket)]
    }

    fn smaller(problem: &Problem) -> impl Iterator<Item = Problem> {
        let leading = problem.leading;
        shorter(&problem.cards)
            .chain(one_changed(&problem.cards, lower_cards))
            .map(move |cards| Problem { leading, cards })
    }
}

fn lower_cards(Card { suit, rank }: Card) -> impl Iterator<Item = Card> {
    let suits = lower(suit.index(), 0).map(move |index| Card::new(Suit::ALL[index], rank));
    let ranks = lower(rank.index(), 0).map(move |index| Card::new(suit, Rank::ALL[index]));
    suits.chain(ranks)
}
