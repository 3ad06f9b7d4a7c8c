//! Lays out binary trees, and as a graph whatever has more links than those.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use lab_course::Structure;
use lab_kit::view_model::{Children, ItemData, Row, Shape};
use lab_kit::width;

use super::lists::Links;
use super::{Painter, row};
use crate::structure::snapshot::Target;

/// Each node of a tree has a column of its own, and the terminal has about this many in all.
const ROOM: usize = 110;
const FEWEST_TREE_NODES: usize = 15;
const MOST_GRAPH_NODES: usize = 30;

impl Painter<'_> {
    /// `next` is the link of a list that the nodes may be in as well.
    pub(super) fn add_trees(&mut self, nodes: &[usize], links: [usize; 2], next: Option<usize>) {
        let all = &self.snapshot.nodes;
        let children = |node: usize| links.into_iter().filter_map(move |it| all[node].linked(it));
        let parents = nodes.iter().flat_map(|&node| children(node)).counts();
        // A red-black tree may use one node for every empty subtree.
        let is_sentinel = |&&node: &&usize| {
            parents.get(&node).is_some_and(|&count| count > 1)
                && children(node).all(|child| child == node)
                && nodes
                    .iter()
                    .any(|&it| it != node && children(it).eq([node, node]))
        };
        let sentinel = nodes.iter().find(is_sentinel).copied();

        let mut listed = HashSet::new();
        if let Some(next) = next {
            let pairs = nodes
                .iter()
                .filter_map(|&it| Some([it, all[it].linked(next)?]));
            listed.extend(pairs.flatten());
            let in_lists = nodes.iter().copied().filter(|it| listed.contains(it));
            self.add_lists(&in_lists.collect_vec(), Links { next, back: None }, true);
            self.is_drawn.fill(false);
        }
        // Where two trees share a subtree, it goes to the older root. Nodes that are left after
        // the roots are on a cycle.
        let is_root = |node: &usize| !parents.contains_key(node);
        for &root in nodes.iter().sorted_by_key(|node| Reverse(is_root(node))) {
            let is_only_listed = listed.contains(&root) && children(root).next().is_none();
            if !self.is_drawn[root] && Some(root) != sentinel && !is_only_listed {
                self.add_tree(root, links, sentinel);
            }
        }
    }

    fn add_tree(&mut self, root: usize, links: [usize; 2], sentinel: Option<usize>) {
        // Level by level. An item that only says where a link leads has no node.
        let mut nodes = vec![Some(root)];
        let mut items = vec![self.node(root, true)];
        let mut all_children: Vec<Children> = Vec::new();
        let mut parent_of = HashMap::new();
        self.is_drawn[root] = true;
        while let Some(&node) = nodes.get(all_children.len()) {
            let child = |link: usize| {
                let node = node?;
                let (item, child) = match self.snapshot.nodes[node].links[link] {
                    Target::Null => return None,
                    Target::Node(child) if Some(child) == sentinel => return None,
                    Target::Node(child) if !self.is_drawn[child] => {
                        self.is_drawn[child] = true;
                        parent_of.insert(child, node);
                        (self.node(child, false), Some(child))
                    }
                    ref target => {
                        let mut above =
                            std::iter::successors(Some(node), |it| parent_of.get(it).copied());
                        let is_cycle = above.any(|it| *target == Target::Node(it));
                        (self.link_end(node, link, is_cycle), None)
                    }
                };
                items.push(item);
                nodes.push(child);
                Some(items.len() - 1)
            };
            all_children.push(links.map(child));
        }
        let nodes = nodes.into_iter().flatten().collect_vec();
        if nodes.len() > 1 {
            self.layout.structures.insert(Structure::BinaryTree);
        }
        self.add_view(&nodes, top_of_tree(items, all_children));
    }

    pub(super) fn add_graph(&mut self, nodes: &[usize], links: &[usize]) {
        let all = &self.snapshot.nodes;
        let targets = |node: usize| links.iter().filter_map(move |&it| all[node].linked(it));
        let all_targets = nodes.iter().flat_map(|&node| targets(node)).collect_vec();
        if !all_targets.is_empty() {
            self.layout
                .structures
                .insert(match all_targets.iter().all_unique() {
                    true if all_targets.len() < nodes.len() => Structure::Tree,
                    _ => Structure::Graph,
                });
        }
        let shown = &nodes[..nodes.len().min(MOST_GRAPH_NODES)];
        let mut items = shown
            .iter()
            .map(|&node| self.node(node, false))
            .collect_vec();
        // An arc names its target, so the names must differ.
        let needs_numbers = !items.iter().map(|item| &item.text).all_unique();
        for (number, item) in (1..).zip(&mut items) {
            if needs_numbers {
                item.text = format!("#{number} {}", item.text);
            }
            item.note = (!item.pointers.is_empty()).then(|| item.pointers.drain(..).join(","));
        }
        let index_of = |target: usize| shown.iter().position(|&node| node == target);
        let arcs = shown
            .iter()
            .map(|&it| targets(it).filter_map(index_of).collect());
        let (arcs, is_cut) = (arcs.collect(), shown.len() < nodes.len());
        if !shown.is_empty() {
            let row = Row { items, is_cut };
            self.add_view(shown, Shape::Graph { row, arcs });
        }
    }
}

/// As many of the upper nodes as there is room for.
fn top_of_tree(items: Vec<ItemData>, mut children: Vec<Children>) -> Shape {
    let nodes = items.iter().filter(|item| !item.is_remark);
    let widest = nodes.map(|item| width(&item.text)).max().unwrap_or(0);
    let most = (ROOM / (widest + 2)).max(FEWEST_TREE_NODES);
    let mut row = row(items);
    row.is_cut = row.items.len() > most;
    row.items.truncate(most);
    children.truncate(most);
    for child in children.iter_mut().flatten() {
        child.take_if(|index| *index >= most);
    }
    Shape::Tree { row, children }
}
