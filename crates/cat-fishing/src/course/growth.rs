//! The costs that the report measures: a hand is dealt, and then each card in turn is removed
//! from the front and added to the rear.

use lab_kit::Text;
use lab_kit::course::{Growth, Series, Study};

use crate::Queue;

pub(super) const STUDY: Study = Study {
    size: Text::new("cards in the hand", "手牌张数"),
    operations: Text::new("cards moved", "元素移动次数"),
    series: &[
        Series {
            label: Text::new("a queue that shifts its array", "出队时整体前移的队列"),
            claim: Growth::Quadratic,
            count: |size, _| shifting_moves(size),
        },
        Series {
            label: Text::new("the circular queue", "循环队列"),
            claim: Growth::Linear,
            count: |size, _| circular_moves(size),
        },
    ],
};

fn circular_moves(size: usize) -> u64 {
    let mut hand = Queue::with_capacity(size);
    (0..size).for_each(|card| hand.push_back(card));
    for _ in 0..size {
        let card = hand.pop_front().expect("every card comes back");
        hand.push_back(card);
    }
    hand.moves
}

fn shifting_moves(size: usize) -> u64 {
    let mut hand = ShiftingQueue::default();
    (0..size).for_each(|card| hand.push_back(card));
    for _ in 0..size {
        let card = hand.pop_front();
        hand.push_back(card);
    }
    hand.moves
}

/// A queue whose front is always at index 0.
#[derive(Default)]
struct ShiftingQueue {
    cells: Vec<usize>,
    moves: u64,
}

impl ShiftingQueue {
    fn push_back(&mut self, card: usize) {
        self.cells.push(card);
        self.moves += 1;
    }

    fn pop_front(&mut self) -> usize {
        let card = self.cells[0];
        self.moves += 1;
        for index in 1..self.cells.len() {
            self.cells[index - 1] = self.cells[index];
            self.moves += 1;
        }
        self.cells.pop();
        card
    }
}
