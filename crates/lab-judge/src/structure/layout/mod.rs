//! Turns a snapshot into views.

mod buckets;
mod lists;
mod trees;

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use lab_course::Structure;
use lab_kit::view_model::{ItemData, Row, Shape, ViewData};
use lab_kit::{Lang, text};

use super::debug_info::{TypeId, Types};
use super::history::Moment;
use super::roles::Role;
use super::snapshot::{Pointer, Snapshot, Target};

pub(super) use lists::has_ring;

const MOST_VIEWS: usize = 12;
const NULL: &str = "NULL";
/// Where a pointer leads that was never set.
const NOWHERE: &str = "(?)";
const MORE: &str = "...";

/// What is known about the whole run.
#[derive(Debug)]
pub(super) struct Plan {
    pub(super) roles: BTreeMap<TypeId, Role>,
    /// The types whose lists are meant to be circular.
    pub(super) rings: BTreeSet<TypeId>,
}

/// What a picture is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// One of many steps. What has just changed is marked.
    Step,
    /// The place where the program failed. Pointers that were never set are shown too.
    Fault,
    Other,
}

/// Something that is wrong with a structure. Each string is a node's text or a link's name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Flaw {
    FreedLink { node: String, link: String },
    UnsetLink { node: String, link: String },
    Cycle { from: String, to: String },
    Lost,
}

#[derive(Debug, Default)]
pub(super) struct Layout {
    pub(super) views: Vec<ViewData<String>>,
    pub(super) flaws: Vec<Flaw>,
    pub(super) structures: BTreeSet<Structure>,
}

struct Painter<'a> {
    snapshot: &'a Snapshot,
    types: &'a Types,
    purpose: Purpose,
    lang: Lang,
    /// For each node, the pointers to it.
    pointers: Vec<Vec<&'a Pointer>>,
    is_drawn: Vec<bool>,
    /// The views of one type, each with the age of its oldest node. Sorting by that keeps them in
    /// the same order from step to step.
    views: Vec<(u64, ViewData<String>)>,
    layout: Layout,
}

pub(super) fn lay_out(
    moment: &Moment,
    types: &Types,
    plan: &Plan,
    purpose: Purpose,
    lang: Lang,
) -> Layout {
    let snapshot = &moment.snapshot;
    let mut painter = Painter {
        snapshot,
        types,
        purpose,
        lang,
        pointers: vec![Vec::new(); snapshot.nodes.len()],
        is_drawn: vec![false; snapshot.nodes.len()],
        views: Vec::new(),
        layout: Layout::default(),
    };
    for pointer in &snapshot.pointers {
        if let Target::Node(node) = pointer.target {
            painter.pointers[node].push(pointer);
        }
    }
    for (&type_id, role) in &plan.roles {
        painter.add_type(type_id, role, plan.rings.contains(&type_id));
    }
    painter.add_lost(&moment.lost);
    painter.add_other_pointers();
    painter.layout
}

impl Painter<'_> {
    fn add_type(&mut self, type_id: TypeId, role: &Role, are_rings_meant: bool) {
        let nodes = self.snapshot.nodes_of(type_id);
        match *role {
            Role::List { next, back } => {
                self.add_buckets(type_id, next);
                self.add_lists(&nodes, lists::Links { next, back }, are_rings_meant);
            }
            Role::BinaryTree { children, next } => self.add_trees(&nodes, children, next),
            Role::Graph(ref links) => self.add_graph(&nodes, links),
        }
        self.views.sort_by_key(|&(age, _)| age);
        let is_cut = self.views.len() > MOST_VIEWS;
        let views = self.views.drain(..).take(MOST_VIEWS);
        self.layout.views.extend(views.map(|(_, view)| view));
        if is_cut {
            self.add_sequence("", vec![remark(MORE)]);
        }
    }

    /// Adds a view of `nodes`, under the name of their type.
    fn add_view(&mut self, nodes: &[usize], shape: Shape) -> &mut ViewData<String> {
        let nodes = nodes.iter().map(|&node| &self.snapshot.nodes[node]);
        let oldest = nodes.min_by_key(|it| it.age()).expect("a view has a node");
        let view = view(&self.types[oldest.type_id].name, shape);
        &mut self.views.push_mut((oldest.age(), view)).1
    }

    fn add_sequence(&mut self, title: &str, items: Vec<ItemData>) {
        if !items.is_empty() {
            let (row, is_linked) = (row(items), false);
            (self.layout.views).push(view(title, Shape::Sequence { row, is_linked }));
        }
    }

    fn add_lost(&mut self, lost: &[String]) {
        let item = |text: &String| ItemData {
            is_marked: true,
            ..item(text)
        };
        self.add_sequence(
            self.lang.pick("lost", "丢失"),
            lost.iter().map(item).collect(),
        );
        self.layout
            .flaws
            .extend((!lost.is_empty()).then_some(Flaw::Lost));
    }

    /// The variables that point to no node.
    fn add_other_pointers(&mut self) {
        let place = |pointer: &Pointer| match &pointer.target {
            Target::Null => Some(NULL.to_owned()),
            Target::Freed(text) => Some(self.freed(text)),
            Target::Unset if self.purpose == Purpose::Fault && pointer.is_innermost => {
                Some(NOWHERE.to_owned())
            }
            _ => None,
        };
        let mut places: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for pointer in self.snapshot.pointers.iter().filter(|it| it.is_variable()) {
            if let Some(place) = place(pointer) {
                places.entry(place).or_default().push(pointer.name.clone());
            }
        }
        let items = places.into_iter().map(|(text, pointers)| ItemData {
            pointers,
            ..remark(&text)
        });
        self.add_sequence(self.lang.pick("pointers", "其他指针"), items.collect());
    }

    /// A node, with the variables that point to it. If none does and it is the first of its view,
    /// an element of an array says where the view is reached from.
    fn node(&self, index: usize, is_first: bool) -> ItemData {
        let (node, pointers) = (&self.snapshot.nodes[index], &self.pointers[index]);
        let mut shown = pointers.iter().filter(|it| it.is_variable()).collect_vec();
        if is_first && shown.is_empty() {
            let is_element = |it: &&&Pointer| it.entry.iter().any(|it| it.index.is_some());
            shown.extend(
                pointers
                    .iter()
                    .find(is_element)
                    .filter(|it| !it.name.is_empty()),
            );
        }
        let is_changed = node.is_written || pointers.iter().any(|it| it.is_written);
        ItemData {
            pointers: shown.iter().map(|it| it.name.clone()).unique().collect(),
            is_marked: self.purpose == Purpose::Step && is_changed,
            ..item(&node.text)
        }
    }

    /// Says where a link of the node `from` leads, when that is not drawn next to it. `is_cycle`
    /// is whether it leads back to a node on the way to `from`, and should not.
    fn link_end(&mut self, from: usize, link: usize, is_cycle: bool) -> ItemData {
        let (nodes, lang) = (&self.snapshot.nodes, self.lang);
        let node = item(&nodes[from].text).text;
        let name = || self.types[nodes[from].type_id].links[link].name.clone();
        let (text, flaw) = match &nodes[from].links[link] {
            Target::Null => (NULL.to_owned(), None),
            Target::Unseen => (MORE.to_owned(), None),
            Target::Unset => (
                NOWHERE.to_owned(),
                Some(Flaw::UnsetLink { node, link: name() }),
            ),
            Target::Freed(text) => (
                self.freed(text),
                Some(Flaw::FreedLink { node, link: name() }),
            ),
            &Target::Thread(to) => (format!("({})", nodes[to].text), None),
            &Target::Node(to) => {
                let to = item(&nodes[to].text).text;
                match is_cycle {
                    true => (
                        text!("back to {to}", "回到 {to}").render(lang),
                        Some(Flaw::Cycle { from: node, to }),
                    ),
                    false => (text!("(to {to})", "(指向 {to})").render(lang), None),
                }
            }
        };
        // Every new node has links that are not set yet.
        let is_new = self.purpose == Purpose::Step && text == NOWHERE;
        let is_marked = flaw.is_some() && !is_new;
        self.layout.flaws.extend(flaw);
        ItemData {
            is_marked,
            ..remark(&text)
        }
    }

    fn freed(&self, text: &str) -> String {
        let words = text!("freed {text}", "已释放 {text}").render(self.lang);
        words.trim_end().to_owned()
    }
}

fn view(title: &str, shape: Shape) -> ViewData<String> {
    ViewData {
        title: title.to_owned(),
        shape,
        numbering: None,
        notes_title: None,
    }
}

fn row(items: Vec<ItemData>) -> Row {
    let is_cut = false;
    Row { items, is_cut }
}

/// A node that has no values is drawn as `o`.
fn item(text: &str) -> ItemData {
    ItemData {
        text: if text.is_empty() { "o" } else { text }.to_owned(),
        ..ItemData::default()
    }
}

fn remark(text: &str) -> ItemData {
    ItemData {
        is_remark: true,
        ..item(text)
    }
}
