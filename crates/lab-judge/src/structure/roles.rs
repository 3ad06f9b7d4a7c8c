//! Decides what the links of a node's type are for.
//!
//! Two links may make a doubly linked list or a binary tree. Their names usually say which, even in
//! a program that sets them wrongly. Otherwise we go by how the program has used them.

use itertools::Itertools;

use super::debug_info::{Link, TypeId};
use super::snapshot::Snapshot;
use crate::regex;

/// Each number is an index into the type's links.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Role {
    List {
        next: usize,
        back: Option<usize>,
    },
    /// Huffman's trees are often in a list as well.
    BinaryTree {
        children: [usize; 2],
        next: Option<usize>,
    },
    /// Any other tree, or a graph.
    Graph(Vec<usize>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Next,
    Back,
    Parent,
    Left,
    Right,
    Child,
    /// One of the two links of an orthogonal list.
    Crossing,
    Unknown,
}

/// `snapshot` should be the one in which the type's nodes have the most links.
pub(super) fn role(links: &[Link], type_id: TypeId, snapshot: &Snapshot) -> Role {
    let usage = Usage {
        snapshot,
        nodes: snapshot.nodes_of(type_id),
    };
    let meanings = links.iter().map(|it| meaning(&it.name)).collect_vec();
    let named = |wanted| meanings.iter().position(|&it| it == wanted);
    let is_upward = |&link: &usize| matches!(meanings[link], Meaning::Back | Meaning::Parent);
    let (mut upward, mut onward): (Vec<_>, Vec<_>) = (0..links.len()).partition(is_upward);

    if upward.is_empty() && links.len() > 2 {
        let is_parent = |&link: &usize| usage.is_parent(link, links.len());
        upward.extend(
            onward
                .iter()
                .position(is_parent)
                .map(|at| onward.remove(at)),
        );
    }
    let list = |next, back| Role::List { next, back };
    match onward[..] {
        [] => list(0, None),
        [_, _] if named(Meaning::Crossing).is_some() => Role::Graph(onward),
        [next] => {
            let is_back = |&&back: &&usize| usage.are_opposite(next, back);
            list(
                next,
                named(Meaning::Back).or(upward.iter().find(is_back).copied()),
            )
        }
        [a, b] if usage.are_opposite(a, b) && upward.is_empty() => {
            let is_onward = |link: usize| matches!(meanings[link], Meaning::Next | Meaning::Right);
            match is_onward(b) && !is_onward(a) {
                true => list(b, Some(a)),
                false => list(a, Some(b)),
            }
        }
        [a, b] => {
            let is_first = |link: usize| matches!(meanings[link], Meaning::Left | Meaning::Child);
            let children = if is_first(b) && !is_first(a) {
                [b, a]
            } else {
                [a, b]
            };
            let is_tree = is_first(children[0]) || !usage.has_shared_nodes(&onward);
            match named(Meaning::Next) {
                Some(next) if !is_first(children[0]) && usage.count(a + b - next) == 0 => {
                    list(next, named(Meaning::Back))
                }
                _ if is_tree => Role::BinaryTree {
                    children,
                    next: None,
                },
                _ => Role::Graph(onward),
            }
        }
        _ => match (
            named(Meaning::Left),
            named(Meaning::Right),
            named(Meaning::Next),
        ) {
            (Some(left), Some(right), next @ Some(_)) if onward.len() == 3 => Role::BinaryTree {
                children: [left, right],
                next,
            },
            _ => Role::Graph(onward),
        },
    }
}

fn meaning(name: &str) -> Meaning {
    let name = name.to_lowercase().replace('_', "");
    let patterns = [
        (regex!("pre|prior|back|before|last|qian"), Meaning::Back),
        (regex!("parent|father|^(fa|par)$"), Meaning::Parent),
        (
            regex!("left|^m?p?l(c|ch|child|kid|son|link|tree|node)?$"),
            Meaning::Left,
        ),
        (
            regex!("right|^m?p?r(c|ch|child|kid|son|link|tree|node)?$"),
            Meaning::Right,
        ),
        (regex!("^(down|[htij]link)$"), Meaning::Crossing),
        (regex!("child|son"), Meaning::Child),
        (regex!("next|nxt|^link$|succ|after"), Meaning::Next),
    ];
    let found = patterns.iter().find(|(pattern, _)| pattern.is_match(&name));
    found.map_or(Meaning::Unknown, |&(_, meaning)| meaning)
}

/// How the nodes of one type use their links.
struct Usage<'a> {
    snapshot: &'a Snapshot,
    nodes: Vec<usize>,
}

impl Usage<'_> {
    /// The pairs of nodes that `link` joins.
    fn arcs(&self, link: usize) -> impl Iterator<Item = (usize, usize)> {
        let arc = move |&from: &usize| Some((from, self.snapshot.nodes[from].linked(link)?));
        self.nodes.iter().filter_map(arc)
    }

    fn count(&self, link: usize) -> usize {
        self.arcs(link).count()
    }

    /// How many arcs of `link` have an arc of `other` that goes the other way.
    fn returned(&self, link: usize, other: usize) -> usize {
        let is_returned =
            |&(from, to): &(usize, usize)| self.snapshot.nodes[to].linked(other) == Some(from);
        self.arcs(link).filter(is_returned).count()
    }

    /// Most, and not all, since the snapshot may be from the middle of an insertion.
    fn are_opposite(&self, a: usize, b: usize) -> bool {
        3 * self.returned(a, b) > 2 * self.count(a).max(self.count(b))
    }

    fn is_parent(&self, link: usize, links: usize) -> bool {
        let others = (0..links).filter(|&other| other != link);
        let returned: usize = others.clone().map(|it| self.returned(link, it)).sum();
        let most = others.map(|other| self.count(other)).max().unwrap_or(0);
        self.count(link) > most && 3 * returned > 2 * self.count(link)
    }

    fn has_shared_nodes(&self, links: &[usize]) -> bool {
        let targets = links.iter().flat_map(|&link| self.arcs(link));
        targets.map(|(_, to)| to).duplicates().count() > 0
    }
}
