//! What a view holds. The terminal and the lab report both draw from these types.

use lab_cards::Card;

/// The contents of a [`View`](crate::View). `Title` is a string, or a string in each language.
#[derive(Debug, Clone)]
pub struct ViewData<Title> {
    /// What the structure is called.
    pub title: Title,
    /// The items, and how they are connected.
    pub shape: Shape,
    /// If the items are numbered: what the numbers are called, and the first number.
    pub numbering: Option<(Title, usize)>,
    /// If the items' notes are shown: what the notes are called.
    pub notes_title: Option<Title>,
}

/// The kinds of structure that can be drawn.
#[derive(Debug, Clone)]
pub enum Shape {
    /// An array or a linked list.
    Sequence {
        /// The items, from first to last.
        row: Row,
        /// Whether each item is linked to the next.
        is_linked: bool,
    },
    /// A circular linked list.
    Ring {
        /// The items, in the order of their links.
        row: Row,
        /// The index of the item that is pointed at, if that item is shown.
        cursor: Option<usize>,
    },
    /// A stack, from the top down.
    Stack(Row),
    /// Lists, each with a name.
    Buckets(Vec<(String, Row)>),
    /// A directed graph.
    Graph {
        /// The vertices.
        row: Row,
        /// For each vertex, the indices of the vertices that its arcs lead to.
        arcs: Vec<Vec<usize>>,
    },
    /// A binary tree.
    Tree {
        /// The nodes, level by level from the root.
        row: Row,
        /// For each node, the indices of its children.
        children: Vec<Children>,
    },
}

/// The left child and the right child.
pub type Children = [Option<usize>; 2];

/// The items that are shown.
#[derive(Debug, Clone, Default)]
pub struct Row {
    /// The first items of the structure.
    pub items: Vec<ItemData>,
    /// Whether the structure has more items than these.
    pub is_cut: bool,
}

/// The contents of an [`Item`](crate::Item).
#[derive(Debug, Clone, Default)]
pub struct ItemData {
    /// What is written on the item.
    pub text: String,
    /// The card, if the item is one. The terminal draws it in the colour of its suit.
    pub card: Option<Card>,
    /// A second value, such as a link.
    pub note: Option<String>,
    /// Whether the current step is about this item.
    pub is_marked: bool,
    /// Whether the item lies face down.
    pub is_face_down: bool,
    /// The variables that point to the item.
    pub pointers: Vec<String>,
    /// Whether the next item of a list links back to this one.
    pub is_linked_back: bool,
    /// Whether this is only words that stand in an item's place, such as `NULL`.
    pub is_remark: bool,
}

impl Shape {
    /// Returns the items of any shape except buckets, which have a row each.
    pub fn row(&self) -> Option<&Row> {
        match self {
            Shape::Sequence { row, .. }
            | Shape::Ring { row, .. }
            | Shape::Stack(row)
            | Shape::Graph { row, .. }
            | Shape::Tree { row, .. } => Some(row),
            Shape::Buckets(_) => None,
        }
    }
}
