//! The tests for each hole of the starter. A hole's tests never depend on a later hole.

use lab_cards::Card;
use lab_kit::spaced;

use crate::List;
use crate::event::{Event, Seat};
use crate::game::Game;

/// A list that has these `items` from head to tail.
fn list<T: Copy>(items: &[T]) -> List<T> {
    let mut list = List::new();
    items.iter().rev().for_each(|&item| list.push_front(item));
    list
}

fn items(list: &List<u8>) -> Vec<u8> {
    assert!(
        list.is_valid(),
        "`len` is {}, but the list is {list:?}",
        list.len()
    );
    list.iter().copied().collect()
}

fn cards(text: &str) -> Vec<Card> {
    let card = |name: &str| name.parse().expect("it is a card");
    text.split_whitespace().map(card).collect()
}

fn hand(game: &Game, seat: usize) -> String {
    let cards: Vec<&Card> = game.hand(Seat(seat)).iter().collect();
    spaced(cards).to_string()
}

/// Returns the lines of output since the last call.
fn output(game: &mut Game) -> String {
    let events: Vec<Event> = game.take_events();
    crate::Answer { events }.to_string()
}

mod hole_1_push_front {
    use super::items;
    use crate::List;

    #[test]
    fn the_newest_item_is_the_head() {
        let mut list = List::new();
        list.push_front(1);
        assert_eq!(items(&list), [1]);
        list.push_front(2);
        assert_eq!(items(&list), [2, 1]);
    }
}

mod hole_2_pop_front {
    use super::{items, list};

    #[test]
    fn the_second_item_becomes_the_head() {
        let mut list = list(&[1, 2, 3]);
        assert_eq!(list.pop_front(), Some(1));
        assert_eq!(items(&list), [2, 3]);
    }

    #[test]
    fn an_empty_list_gives_none() {
        let mut list = list(&[7]);
        assert_eq!([list.pop_front(), list.pop_front()], [Some(7), None]);
        assert_eq!(items(&list), []);
    }
}

mod hole_3_find {
    use super::list;

    #[test]
    fn the_match_nearest_the_head_is_found() {
        assert_eq!(list(&[1, 6, 8]).find(|&item| item > 5), Some(&6));
    }

    #[test]
    fn the_head_and_the_tail_are_looked_at_too() {
        let list = list(&[1, 2, 3]);
        assert_eq!(list.find(|&item| item == 1), Some(&1));
        assert_eq!(list.find(|&item| item == 3), Some(&3));
        assert_eq!(list.find(|&item| item == 4), None);
    }
}

mod hole_4_remove_all {
    use super::{items, list};

    /// Removes the even numbers, and returns them and the remaining numbers.
    fn split(numbers: &[u8]) -> (Vec<u8>, Vec<u8>) {
        let mut list = list(numbers);
        (list.remove_all(|number| number % 2 == 0), items(&list))
    }

    #[test]
    fn both_parts_keep_their_order() {
        assert_eq!(split(&[1, 2, 3, 4, 5]), (vec![2, 4], vec![1, 3, 5]));
    }

    #[test]
    fn matches_may_be_neighbours_and_at_either_end() {
        assert_eq!(split(&[2, 4, 1, 6, 8]), (vec![2, 4, 6, 8], vec![1]));
    }

    #[test]
    fn all_may_match_or_none() {
        assert_eq!(split(&[2, 4]), (vec![2, 4], vec![]));
        assert_eq!(split(&[1]), (vec![], vec![1]));
    }
}

mod hole_5_first_book {
    use lab_cards::Rank;

    use super::{cards, list};
    use crate::game::first_book;

    #[test]
    fn a_book_needs_all_four_cards() {
        assert_eq!(first_book(&list(&cards("S2 H2 D2 S9"))), None);
        assert_eq!(first_book(&list(&cards("S9 S2 H2 D2 C2"))), Some(Rank::Two));
    }

    #[test]
    fn of_two_books_the_one_nearest_the_head_comes_first() {
        let hand = list(&cards("SK S2 H2 D2 C2 HK DK CK"));
        assert_eq!(first_book(&hand), Some(Rank::King));
    }
}

/// The deal ends by calling `settle` for each player.
mod hole_6_settle {
    use super::{Game, Seat, cards, hand, output};

    #[test]
    fn a_hand_is_reported_even_without_a_book() {
        let mut game = Game::deal(&cards("S2 H2 D2 C2"), 2, 2);
        assert_eq!(output(&mut game), "1 holds D2 S2\n2 holds C2 H2\n");
    }

    #[test]
    fn every_book_is_taken_out_counted_and_reported() {
        let mut game = Game::deal(&cards("S2 H2 D2 C2 SK HK DK CK S5 H5 D5 C5"), 1, 9);
        assert_eq!((hand(&game, 0), game.books(Seat(0))), ("S5".to_owned(), 2));
        assert_eq!(output(&mut game), "1 books K\n1 books 2\n1 holds S5\n");
    }
}

mod hole_7_take_or_fish {
    use lab_cards::Rank;

    use super::{Game, Seat, cards, hand, output};
    use crate::event::Ask;

    /// Player 1 asks for twos. Returns the result, the output and player 1's hand.
    fn ask_for_twos(deck: &str) -> (bool, String, String) {
        let mut game = Game::deal(&cards(deck), 2, 2);
        game.take_events();
        let was_lucky = game.take_or_fish(Ask {
            asker: Seat(0),
            target: Seat(1),
            rank: Rank::Two,
        });
        (was_lucky, output(&mut game), hand(&game, 0))
    }

    #[test]
    fn the_cards_come_over_one_by_one_each_to_the_head() {
        let (was_lucky, output, hand) = ask_for_twos("S9 H2 S2 D2 C2 H9 D9 C9");
        assert_eq!(
            (&*output, &*hand),
            ("1 asks 2, takes D2 H2\n", "H2 D2 S2 S9")
        );
        assert!(was_lucky);
    }

    #[test]
    fn fishing_is_lucky_only_if_the_card_has_the_rank() {
        let (was_lucky, output, hand) = ask_for_twos("S9 H9 S2 D9 C9 H2 D2 C2");
        assert_eq!((&*output, &*hand), ("1 asks 2, fishes C9\n", "C9 S2 S9"));
        assert!(!was_lucky);
        assert!(ask_for_twos("S9 H9 S2 D9 H2 C9 D2 C2").0);
    }
}
