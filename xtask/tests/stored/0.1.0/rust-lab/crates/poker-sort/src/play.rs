//! The dialogue: deal four hands, and sort them.

use lab_cards::Random;
use lab_kit::{Dialogue, Play, Quit, Settings, Text, View, text};

use crate::problem::deal;
use crate::{highest_first, insertion_sort};

pub(crate) const PLAY: Play = Play {
    title: Text::new(
        "Shuffle, deal four hands and sort each",
        "扑克牌排序：洗牌，发成四手，再逐手理牌",
    ),
    rules: Text::new(
        "A deck is shuffled and dealt into four hands of 13. Each hand is sorted\n\
         highest first: A K Q J 10 down to 2, and equal ranks in the order spades,\n\
         hearts, diamonds, clubs.",
        "把一副牌洗匀后发成 4 手，每手 13 张，再从大到小排好：\n\
         点数按 A、K、Q、J、10 直至 2，点数相同时按黑桃、红桃、方块、梅花。",
    ),
    run,
};

fn run(dialogue: &mut Dialogue<'_>, random: &mut Random, _: &Settings) -> Result<(), Quit> {
    loop {
        for (number, dealt) in (1..).zip(deal(random)) {
            let mut sorted = dealt;
            insertion_sort(&mut sorted, highest_first);
            dialogue.say(text!("Hand {number}", "第 {number} 手"));
            dialogue.draw(&[
                View::sequence(text!("dealt", "排序前"), dealt),
                View::sequence(text!("sorted", "排序后"), sorted),
            ]);
        }
        dialogue.blank_line();
        if !dialogue.confirm(text!("Deal again", "再发一副吗"))? {
            return Ok(());
        }
        dialogue.blank_line();
    }
}
