//! The state of a structure at one moment, for a dialogue or a trace to show.
//!
//! A [`View`] holds only the contents, which `model` defines. `text`, `tree` and `pointers` draw it,
//! and `json` writes it as JSON.

mod json;
pub(crate) mod model;
mod pointers;
mod text;
mod tree;

use std::collections::VecDeque;
use std::fmt::Display;

use lab_cards::Card;

use crate::Text;
use model::{ItemData, Row, Shape, ViewData};

pub(crate) use text::draw;

/// One thing in a structure: a card, a number or a name.
#[derive(Debug, Clone)]
pub struct Item(ItemData);

impl Item {
    /// An item that shows `text`.
    pub fn new(text: impl Display) -> Item {
        Item(ItemData {
            text: text.to_string(),
            ..ItemData::default()
        })
    }

    /// Adds a second value, such as a link. [`View::with_notes`] says what it is.
    pub fn noted(self, note: impl Display) -> Item {
        let note = Some(note.to_string());
        Item(ItemData { note, ..self.0 })
    }

    /// Sets whether the item is highlighted, to show that the current step is about it.
    pub fn marked(self, is_marked: bool) -> Item {
        Item(ItemData {
            is_marked,
            ..self.0
        })
    }

    /// Sets whether the item lies face down. If it does, it is drawn without its text.
    pub fn face_down(self, is_face_down: bool) -> Item {
        Item(ItemData {
            is_face_down,
            ..self.0
        })
    }
}

/// A card, which is drawn in the colour of its suit.
impl From<Card> for Item {
    fn from(card: Card) -> Item {
        Item(ItemData {
            card: Some(card),
            ..Item::new(card).0
        })
    }
}

/// A sequence, a list, a ring, a stack, a set of buckets, a tree or a graph, with a title.
///
/// A view keeps the first [`View::MOST_ITEMS`] items, and records whether there were more. Making
/// one therefore takes little time and space, however large the structure is.
#[derive(Debug, Clone)]
pub struct View(ViewData<Text<String>>);

impl Row {
    fn new(items: impl IntoIterator<Item: Into<Item>>) -> Row {
        let mut rest = items.into_iter().map(|item| item.into().0);
        let items = rest.by_ref().take(View::MOST_ITEMS).collect();
        let is_cut = rest.next().is_some();
        Row { items, is_cut }
    }
}

impl View {
    /// The maximum number of items that a view shows. For buckets, it applies to each bucket.
    pub const MOST_ITEMS: usize = 60;

    fn new(title: Text<impl Display>, shape: Shape) -> View {
        View(ViewData {
            title: title.to_strings(),
            shape,
            numbering: None,
            notes_title: None,
        })
    }

    /// An array: items that lie side by side.
    pub fn sequence(title: Text<impl Display>, items: impl IntoIterator<Item: Into<Item>>) -> View {
        let (row, is_linked) = (Row::new(items), false);
        View::new(title, Shape::Sequence { row, is_linked })
    }

    /// A linked list: each item is linked to the next.
    pub fn list(title: Text<impl Display>, items: impl IntoIterator<Item: Into<Item>>) -> View {
        let (row, is_linked) = (Row::new(items), true);
        View::new(title, Shape::Sequence { row, is_linked })
    }

    /// A circular list: the last item is linked to the first. `cursor` is an index into `items`.
    pub fn ring(
        title: Text<impl Display>,
        items: impl IntoIterator<Item: Into<Item>>,
        cursor: usize,
    ) -> View {
        let row = Row::new(items);
        let cursor = (cursor < row.items.len()).then_some(cursor);
        View::new(title, Shape::Ring { row, cursor })
    }

    /// A stack. List its `items` from the top down.
    pub fn stack(title: Text<impl Display>, items: impl IntoIterator<Item: Into<Item>>) -> View {
        View::new(title, Shape::Stack(Row::new(items)))
    }

    /// A directed graph. `arcs(i)` returns the indices of the vertices that vertex `i` points to.
    pub fn graph<Arcs: IntoIterator<Item = usize>>(
        title: Text<impl Display>,
        vertices: impl IntoIterator<Item: Into<Item>>,
        arcs: impl Fn(usize) -> Arcs,
    ) -> View {
        let mut row = Row::new(vertices);
        let shown = |from| {
            let mut all = arcs(from).into_iter();
            let first: Vec<usize> = all.by_ref().take(View::MOST_ITEMS).collect();
            row.is_cut |= all.next().is_some();
            first
                .into_iter()
                .filter(|&to| to < row.items.len())
                .collect()
        };
        let arcs = (0..row.items.len()).map(shown).collect();
        View::new(title, Shape::Graph { row, arcs })
    }

    /// Lists, each with a name.
    pub fn buckets<Bucket: IntoIterator<Item: Into<Item>>>(
        title: Text<impl Display>,
        buckets: impl IntoIterator<Item = (String, Bucket)>,
    ) -> View {
        let buckets = buckets.into_iter().take(View::MOST_ITEMS);
        let rows = buckets.map(|(name, items)| (name, Row::new(items)));
        View::new(title, Shape::Buckets(rows.collect()))
    }

    /// A binary tree. `open` returns a node's item, and its left and right children.
    pub fn tree<Node>(
        title: Text<impl Display>,
        root: Option<Node>,
        open: impl Fn(Node) -> (Item, [Option<Node>; 2]),
    ) -> View {
        let (mut row, mut children) = (Row::default(), Vec::new());
        let mut waiting = VecDeque::from_iter(root);
        while let Some(node) = waiting.pop_front() {
            let (item, below) = open(node);
            row.items.push(item.0);
            children.push(below.map(|child| {
                let (child, index) = (child?, row.items.len() + waiting.len());
                if index == View::MOST_ITEMS {
                    row.is_cut = true;
                    return None;
                }
                waiting.push_back(child);
                Some(index)
            }));
        }
        View::new(title, Shape::Tree { row, children })
    }

    /// Shows a number over each item of a sequence, counting from `first`.
    pub fn numbered(self, title: Text, first: usize) -> View {
        let numbering = Some((title.to_strings(), first));
        View(ViewData {
            numbering,
            ..self.0
        })
    }

    /// Shows the items' [notes](Item::noted), under this title.
    pub fn with_notes(self, title: Text) -> View {
        let notes_title = Some(title.to_strings());
        View(ViewData {
            notes_title,
            ..self.0
        })
    }
}

// starter: omit
/// Draws views that a tool has filled in itself, as `trace` would draw them.
pub fn draw_as_text(views: &[ViewData<String>]) -> String {
    let in_both = |title: &String| Text::new(title.clone(), title.clone());
    let view = |data: &ViewData<String>| {
        View(ViewData {
            title: in_both(&data.title),
            shape: data.shape.clone(),
            numbering: (data.numbering.as_ref()).map(|(title, first)| (in_both(title), *first)),
            notes_title: data.notes_title.as_ref().map(in_both),
        })
    };
    let views = Vec::from_iter(views.iter().map(view));
    draw(&views, crate::Lang::En, &crate::Signs::letters())
}
