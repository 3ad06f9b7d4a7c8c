//! Turns a snapshot into views.

mod buckets;
mod lists;
mod names;
mod trees;

use std::collections::{BTreeMap, BTreeSet};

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
    /// The program has used something that was never set, so all such pointers are shown.
    UnsetUse,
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
    /// The variables to show, each under the name that tells it from the others.
    variables: &'a [(String, &'a Pointer)],
    /// Nodes that a remark refers to, but whose texts do not tell them apart. Each gets a letter.
    lettered: Vec<usize>,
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
    let variables = names::variables(snapshot, purpose == Purpose::UnsetUse);
    let mut pointers = vec![Vec::new(); snapshot.nodes.len()];
    for pointer in &snapshot.pointers {
        if let Target::Node(node) = pointer.target {
            pointers[node].push(pointer);
        }
    }
    let mut painter = Painter {
        snapshot,
        types,
        purpose,
        lang,
        pointers,
        variables: &variables,
        lettered: Vec::new(),
        is_drawn: Vec::new(),
        views: Vec::new(),
        layout: Layout::default(),
    };
    painter.add_nodes(plan);
    // A node may have been drawn before it turned out to need a letter.
    if !painter.lettered.is_empty() {
        painter.layout = Layout::default();
        painter.add_nodes(plan);
    }
    painter.add_lost(&moment.lost);
    painter.add_other_pointers();
    painter.layout
}

impl Painter<'_> {
    fn add_nodes(&mut self, plan: &Plan) {
        self.is_drawn = vec![false; self.snapshot.nodes.len()];
        for (&type_id, role) in &plan.roles {
            self.add_type(type_id, role, plan.rings.contains(&type_id));
        }
    }

    fn add_type(&mut self, type_id: TypeId, role: &Role, are_rings_meant: bool) {
        let nodes = self.snapshot.nodes_of(type_id);
        match *role {
            Role::List { next, back } => {
                self.add_buckets(type_id, next);
                self.add_lists(&nodes, lists::Links { next, back }, are_rings_meant);
            }
            Role::BinaryTree { children, next } => self.add_trees(&nodes, children, next),
            Role::Graph(ref links) => {
                if self.add_crossed_lists(type_id, links) {
                    let (next, back) = (links[0], None);
                    self.add_lists(&nodes, lists::Links { next, back }, true);
                } else {
                    self.add_graph(&nodes, links);
                }
            }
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
                let to = self.reference_to(to);
                match is_cycle {
                    true => (
                        text!("back to {to}", "回到 {to}").render(lang),
                        Some(Flaw::Cycle { from: node, to }),
                    ),
                    false => (text!("(to {to})", "(指向 {to})").render(lang), None),
                }
            }
        };
        // A node that is still being filled in has links that are not set yet.
        let is_new = match self.purpose {
            Purpose::Step => true,
            Purpose::UnsetUse => false,
            Purpose::Other => nodes.iter().all(|other| other.age() <= nodes[from].age()),
        };
        let flaw = flaw.filter(|flaw| !(is_new && matches!(flaw, Flaw::UnsetLink { .. })));
        let is_marked = flaw.is_some();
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
