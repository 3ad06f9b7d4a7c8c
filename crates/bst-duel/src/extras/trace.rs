//! The `trace` command: shows the trees after each insertion, and before and after each deletion.

use std::cell::Cell;
use std::cmp::Ordering;

use lab_cards::Card;
use lab_kit::{Item, Settings, Text, Trace, View, text};

use crate::duel::{duel, top_of_rank};
use crate::event::{Event, Side};
use crate::{Problem, Tree};

/// An item that counts how often it is compared, so that the tree needs no counter of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Key<'a, T = Card> {
    pub(crate) item: T,
    pub(crate) comparisons: &'a Cell<u64>,
}

impl<T: Ord> Ord for Key<'_, T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.comparisons.update(|count| count + 1);
        self.item.cmp(&other.item)
    }
}

impl<T: Ord> PartialOrd for Key<'_, T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Repeats the duel's insertions and deletions on trees of [`Key`]s.
pub(crate) fn trace(problem: Problem, _: &Settings, trace: &mut Trace) {
    let comparisons = &Cell::new(0);
    let key = |item| Key { item, comparisons };
    let mut trees = [Tree::new(), Tree::new()];
    for (side, hand) in [
        (Side::User, &problem.user),
        (Side::Computer, &problem.computer),
    ] {
        let (tree, Text { en, zh }) = (&mut trees[side.index()], side.name());
        for &card in hand {
            tree.insert(key(card));
            let caption = text!("The {en} inserts {card}.", "{zh}插入 {card}。");
            trace.frame(caption, || [picture(side, tree, Some(card))]);
        }
    }
    let to_build = comparisons.take();

    let mut to_beat = None;
    for event in duel(&problem.user, &problem.computer) {
        let (side, played) = match event {
            Event::Plays(side, card, _) => (side, Some(card)),
            Event::Passes(side) => (side, None),
            _ => continue,
        };
        let tree = &mut trees[side.index()];
        if let Some(last) = to_beat {
            let found = tree.smallest_above(&key(top_of_rank(last)));
            debug_assert_eq!(found.map(|key| key.item), played);
        }
        match played {
            Some(card) => delete(side, tree, key(card), trace),
            None => pass(side, tree, trace),
        }
        to_beat = played;
    }
    let building = Text::new("comparisons in building the trees", "建树时的比较");
    let playing = Text::new(
        "comparisons in searching and deleting",
        "查找、删除时的比较",
    );
    trace.count("comparisons_building", building, to_build);
    trace.count("comparisons_playing", playing, comparisons.get());
}

fn pass(side: Side, tree: &Tree<Key<'_>>, trace: &mut Trace) {
    let Text { en, zh } = side.name();
    let caption = text!(
        "The {en} has no higher rank, and passes.",
        "{zh}没有点数更大的牌，过牌。"
    );
    trace.frame(caption, || [picture(side, tree, None)]);
}

fn delete<'a>(side: Side, tree: &mut Tree<Key<'a>>, key: Key<'a>, trace: &mut Trace) {
    let (Text { en, zh }, card) = (side.name(), key.item);
    let caption = text!(
        "The {en} plays {card}. Before it is deleted:",
        "{zh}打出 {card}。删除前："
    );
    trace.frame(caption, || [picture(side, tree, Some(card))]);

    // The node that replaces a deleted node also takes its position in the preorder.
    let place = tree.preorder().position(|held| held.item == card);
    let children = count_children(tree, card);
    tree.remove(&key);
    let heir = place.and_then(|place| tree.preorder().nth(place));
    let heir = heir.map(|heir| heir.item).filter(|_| children > 0);
    let caption = match (heir, children) {
        (Some(heir), 2) => text!(
            "After: {card} had two children, so its inorder successor {heir} takes its place.",
            "删除后：{card} 有两个孩子，由其中序后继 {heir} 顶替。",
        )
        .to_strings(),
        (Some(heir), _) => text!(
            "After: {card} had one child, so that child {heir} takes its place.",
            "删除后：{card} 只有一个孩子，由孩子 {heir} 顶替。",
        )
        .to_strings(),
        (None, _) => text!(
            "After: {card} was a leaf, so it is simply removed.",
            "删除后：{card} 是叶子结点，无须顶替。"
        )
        .to_strings(),
    };
    trace.frame(caption, || [picture(side, tree, heir)]);
}

/// Searches from the root by comparing the cards directly, so that these comparisons are not
/// counted.
fn count_children(tree: &Tree<Key<'_>>, card: Card) -> usize {
    let mut link = tree.root();
    while let Some(node) = link {
        link = match card.cmp(&node.item.item) {
            Ordering::Less => &node.left,
            Ordering::Greater => &node.right,
            Ordering::Equal => return node.left.iter().chain(&node.right).count(),
        };
    }
    0
}

fn picture(side: Side, tree: &Tree<Key<'_>>, marked: Option<Card>) -> View {
    tree.view(side.name(), |key| {
        Item::from(key.item).marked(Some(key.item) == marked)
    })
}
