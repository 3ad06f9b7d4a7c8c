//! Pictures of the list and its buckets, for `play` and `trace`.

use lab_cards::Card;
use lab_kit::{Item, Text, View};

use crate::StaticList;
use crate::static_list::Bucket;

/// Shows the cards in the order of the links.
pub(crate) fn order(title: Text, list: &StaticList<Card>) -> View {
    View::sequence(title, list.iter().copied())
}

/// Shows the buckets after distributing and before collecting. `name` receives a bucket's digit,
/// and `item` receives a cell's index and card.
pub(crate) fn buckets(
    list: &StaticList<Card>,
    buckets: &[Option<Bucket>],
    name: impl Fn(usize) -> String,
    item: impl Fn(u32, Card) -> Item,
) -> View {
    let named = buckets.iter().enumerate().map(|(digit, &bucket)| {
        let items = list
            .cells_in(bucket)
            .map(|(index, &card)| item(index, card));
        (name(digit), items)
    });
    View::buckets(Text::new("buckets", "分配"), named)
}
