//! A second solution, with a recursive tree, that can make each known mistake.

use lab_cards::Card;
use lab_kit::course::{Behaviour, Variant};
use lab_kit::spaced;

use super::mistakes::*;
use crate::Problem;

const SIDES: [&str; 2] = ["user", "computer"];

type Tree = Option<Box<Node>>;

struct Node {
    card: Card,
    left: Tree,
    right: Tree,
}

pub(super) fn solve(problem: &Problem, variant: Variant) -> Behaviour {
    let mut output = String::new();
    let mut trees = [None, None];
    for (side, hand) in [&problem.user, &problem.computer].into_iter().enumerate() {
        for &card in hand {
            let (left, right) = (None, None);
            *find(&mut trees[side], card, variant) = Some(Box::new(Node { card, left, right }));
        }
        let (name, tree) = (SIDES[side], &trees[side]);
        output += &format!("{name} preorder: {}\n", spaced(preorder(tree)));
        output += &format!("{name} inorder: {}\n", spaced(inorder(tree)));
    }

    let (mut side, mut last, mut has_passed) = (0, None, false);
    loop {
        let (name, tree) = (SIDES[side], &mut trees[side]);
        let may_play = |&card: &Card| last.is_none_or(|last| beats(card, last, variant));
        if let Some(card) = inorder(tree).into_iter().find(may_play) {
            if delete(tree, card, variant).is_none() {
                return Behaviour::Fails;
            }
            output += &format!("{name} plays {card}, tree: {}\n", spaced(preorder(tree)));
            if tree.is_none() {
                return Behaviour::Prints(output + &format!("winner: {name}\n"));
            }
            (last, has_passed) = (Some(card), false);
        } else if has_passed {
            return Behaviour::Fails;
        } else {
            output += &format!("{name} passes\n");
            last = last.filter(|_| variant.makes(NO_FRESH_LEAD));
            has_passed = true;
        }
        side = 1 - side;
    }
}

fn beats(card: Card, last: Card, variant: Variant) -> bool {
    card.rank > last.rank
        || (variant.makes(HIGHER_SUIT_BEATS) && card > last)
        || (variant.makes(EQUAL_RANK_BEATS) && card.rank == last.rank)
}

/// The link that leads to `card`, or the empty one where it belongs.
fn find(tree: &mut Tree, card: Card, variant: Variant) -> &mut Tree {
    if tree.as_ref().is_none_or(|node| node.card == card) {
        return tree;
    }
    let node = tree.as_mut().expect("an empty tree has been returned");
    let is_tie = variant.makes(TREE_IGNORES_SUITS) && card.rank == node.card.rank;
    if card < node.card && !is_tie {
        find(&mut node.left, card, variant)
    } else {
        find(&mut node.right, card, variant)
    }
}

/// `None` if a card is not found, as happens when one mistake has put it where another misses it.
fn delete(tree: &mut Tree, card: Card, variant: Variant) -> Option<()> {
    let link = find(tree, card, variant);
    let mut node = link.take()?;
    if node.left.is_none() || node.right.is_none() {
        *link = node.left.or(node.right);
        return Some(());
    }
    if variant.makes(DELETES_BY_PREDECESSOR) {
        node.card = *inorder(&node.left).last().expect("there is a left child");
        delete(&mut node.left, node.card, variant)?;
    } else if variant.makes(LOSES_SUCCESSORS_CHILD) {
        node.card = inorder(&node.right)[0];
        find(&mut node.right, node.card, variant).take()?;
    } else {
        node.card = inorder(&node.right)[0];
        delete(&mut node.right, node.card, variant)?;
    }
    *link = Some(node);
    Some(())
}

fn preorder(tree: &Tree) -> Vec<Card> {
    match tree {
        Some(node) => [vec![node.card], preorder(&node.left), preorder(&node.right)].concat(),
        None => Vec::new(),
    }
}

fn inorder(tree: &Tree) -> Vec<Card> {
    match tree {
        Some(node) => [inorder(&node.left), vec![node.card], inorder(&node.right)].concat(),
        None => Vec::new(),
    }
}
