//! The tests for each hole of the starter. A hole's tests never depend on a later hole.

use crate::game::{Card, Game};
use crate::{Queue, Stack};

/// A queue with room for three cards.
fn queue(cards: &[Card]) -> Queue<Card> {
    let mut queue = Queue::with_capacity(3);
    cards.iter().for_each(|&card| queue.push_back(card));
    queue
}

/// Returns the cards from the front to the rear.
fn cards(queue: &Queue<Card>) -> Vec<Card> {
    assert!(
        queue.is_valid(),
        "both ends must stay inside the array: {queue:?}"
    );
    queue.iter().copied().collect()
}

/// A stack with room for three cards.
fn stack(cards: &[Card]) -> Stack<Card> {
    let mut stack = Stack::with_capacity(3);
    cards.iter().for_each(|&card| stack.push(card));
    stack
}

/// A game in which it is player 1's turn. The `table` is listed from the bottom.
fn game(first: &[Card], second: &[Card], table: &[Card]) -> Game {
    let mut game = Game::new(&[first.to_vec(), second.to_vec()]);
    table.iter().for_each(|&card| game.table.push(card));
    game
}

mod hole_1_after {
    #[test]
    fn the_last_of_four_cells_is_followed_by_the_first() {
        let queue = super::queue(&[]);
        assert_eq!([0, 1, 2, 3].map(|index| queue.after(index)), [1, 2, 3, 0]);
    }
}

mod hole_2_push_back {
    use super::{cards, queue};

    #[test]
    fn each_new_card_comes_last() {
        assert_eq!(cards(&queue(&[7, 8, 9])), [7, 8, 9]);
    }

    #[test]
    #[should_panic(expected = "full")]
    fn a_full_queue_panics_and_says_that_it_is_full() {
        queue(&[1, 2, 3, 4]);
    }
}

mod hole_3_pop_front {
    use super::{cards, queue};

    #[test]
    fn cards_leave_as_they_came_until_there_is_none() {
        let mut queue = queue(&[7, 8]);
        let popped = [queue.pop_front(), queue.pop_front(), queue.pop_front()];
        assert_eq!(popped, [Some(7), Some(8), None]);
        assert_eq!(cards(&queue), []);
    }

    #[test]
    fn both_ends_wrap_round() {
        let mut queue = queue(&[1, 2]);
        for card in 3..=13 {
            queue.push_back(card);
            assert_eq!(queue.pop_front(), Some(card - 2));
            assert_eq!(cards(&queue), [card - 1, card]);
        }
    }
}

mod hole_4_len {
    use super::queue;

    #[test]
    fn an_empty_and_a_full_queue_differ() {
        assert_eq!([queue(&[]).len(), queue(&[1, 2, 3]).len()], [0, 3]);
    }

    #[test]
    fn the_rear_may_lie_before_the_front() {
        let mut queue = queue(&[1, 2, 3]);
        for card in 4..=8 {
            queue.pop_front();
            queue.push_back(card);
            assert_eq!(queue.len(), 3);
        }
    }
}

mod hole_5_push {
    #[test]
    fn each_card_goes_on_top() {
        assert_eq!(super::stack(&[7, 8, 9]).as_slice(), [7, 8, 9]);
    }
}

mod hole_6_pop {
    #[test]
    fn the_top_comes_off_until_there_is_none() {
        let mut stack = super::stack(&[7, 8]);
        let popped = [stack.pop(), stack.pop(), stack.pop()];
        assert_eq!(popped, [Some(8), Some(7), None]);
        assert_eq!(stack.as_slice(), []);
    }
}

mod hole_7_capture {
    use super::{cards, game};

    #[test]
    fn the_card_played_comes_first_and_its_equal_last() {
        let mut game = game(&[9, 9, 9, 9, 9], &[8], &[1, 2, 3, 4]);
        game.capture(1, 2);
        assert_eq!(cards(&game.hands[1]), [8, 2, 4, 3, 2]);
        assert_eq!(game.table.as_slice(), [1]);
    }

    #[test]
    fn the_bottom_card_takes_the_whole_table() {
        let mut game = game(&[9], &[8, 8, 8], &[1, 2]);
        game.capture(0, 1);
        assert_eq!(cards(&game.hands[0]), [9, 1, 2, 1]);
        assert_eq!(game.table.as_slice(), []);
    }
}

mod hole_8_play {
    use super::{cards, game};

    #[test]
    fn the_players_take_turns_to_put_cards_down() {
        let mut game = game(&[1, 2], &[3, 4], &[]);
        assert_eq!([game.play(), game.play()], [1, 3]);
        assert_eq!(game.table.as_slice(), [1, 3]);
        assert_eq!(game.plays, 2);
    }

    #[test]
    fn a_last_card_that_captures_saves_its_player() {
        let mut game = game(&[5], &[3, 4], &[5, 6]);
        assert_eq!(game.play(), 5);
        assert_eq!(cards(&game.hands[0]), [5, 6, 5]);
        assert_eq!((game.winner(), game.mover()), (None, 1));
    }
}
