//! The `play` command: deals some cards, and shows each pass of the sort.

use lab_cards::{Card, Random, Rank, Suit};
use lab_kit::{Choice, Dialogue, Play, Quit, Settings, Text, text};

use crate::StaticList;
use crate::extras::picture;
use crate::key::Key;

pub(crate) const PLAY: Play = Play {
    title: Text::new(
        "Deal some cards and watch them go through the buckets",
        "扑克牌基数排序：随机发牌，观看每一趟的分配与收集",
    ),
    rules: Text::new(
        "Cards from a shuffled deck are sorted in two passes, and never compared.\n\
         A pass deals them into a bucket for each rank or suit, and then collects the\n\
         buckets in order. The last pass uses the leading key, so it counts most.\n\
         Ranks rise from 2 to A, and suits from clubs, diamonds and hearts to spades.",
        "从洗匀的一副牌中发出若干张，不作任何比较，只用两趟把它们排好。\n\
         每一趟先按点数或花色把牌分配到各个桶中，再按桶的次序收集起来；\n\
         主关键字放在最后一趟。\n\
         点数从 2 到 A 递增，花色按梅花、方块、红桃、黑桃递增。",
    ),
    run,
};

const KEYS: [Choice<Key>; 2] = [
    Choice::new(
        Key::Suit,
        ["suit", "the cards of a suit end up together"],
        ["花色", "同花色的牌排在一起"],
    ),
    Choice::new(
        Key::Rank,
        ["rank", "the cards of a rank end up together"],
        ["点数", "同点数的牌排在一起"],
    ),
];

fn run(dialogue: &mut Dialogue<'_>, random: &mut Random, _: &Settings) -> Result<(), Quit> {
    loop {
        let deck = random.shuffled_deck();
        let count = dialogue.number(text!("How many cards", "请输入牌数"), 1..=deck.len())?;
        let leading = dialogue.choose(Text::new("Which key leads?", "主关键字"), &KEYS)?;
        sort(dialogue, &deck[..count], leading);
        if !dialogue.confirm(text!("Sort another deal", "再排一次吗"))? {
            return Ok(());
        }
        dialogue.blank_line();
    }
}

fn sort(dialogue: &mut Dialogue<'_>, cards: &[Card], leading: Key) {
    let mut list = StaticList::new(cards.iter().copied());
    dialogue.blank_line();
    dialogue.draw(&[picture::order(Text::new("dealt", "初始序列"), &list)]);

    let titles = [
        Text::new("collected", "收集"),
        Text::new("sorted", "排序结果"),
    ];
    for ((number, key), title) in (1..).zip(leading.passes()).zip(titles) {
        let Text { en, zh } = key.name();
        dialogue.say(text!(
            "\nPass {number}, by {en}",
            "\n第 {number} 趟：按{zh}"
        ));
        let name = |digit: usize| match key {
            Key::Suit => dialogue.suit(Suit::ALL[digit]),
            Key::Rank => dialogue.rank(Rank::ALL[digit]),
        };
        let buckets = list.distribute(key.radix(), |&card| key.digit(card));
        let distributed = picture::buckets(&list, &buckets, name, |_, card| card.into());
        list.collect(&buckets);
        dialogue.draw(&[distributed, picture::order(title, &list)]);
    }
    dialogue.blank_line();
}
