//! The types of a C or C++ program, with only the detail that a picture needs.

use std::ops::Index;

/// A struct with more links than this is not a node that anyone could read in a picture.
const MOST_LINKS: usize = 128;

/// The deepest nesting of structs and arrays in which links are looked for.
const MOST_NESTING: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TypeId(pub(super) usize);

#[derive(Debug, Default)]
pub(crate) struct Type {
    /// Only a struct or a class has a name here.
    pub(crate) name: String,
    pub(crate) size: u64,
    pub(crate) kind: Kind,
    /// Its pointers to its own type. A struct that has any is a node.
    pub(crate) links: Vec<Link>,
    /// Whether a value of this type may be a node, contain one or point to one.
    pub(crate) leads_to_nodes: bool,
}

#[derive(Debug, Default)]
pub(crate) enum Kind {
    Signed,
    Unsigned,
    Char,
    Float,
    Enum(Vec<(u64, String)>),
    /// A smart pointer counts too, since it starts with a plain one.
    Pointer(TypeId),
    Reference(TypeId),
    Array(TypeId, u64),
    Struct(Vec<Field>),
    /// `std::string`, which starts with a pointer to its characters.
    String,
    /// `std::vector`, which starts with pointers to the beginning and the end of its elements.
    Vector(TypeId),
    /// Another template of the standard library, with its type arguments.
    Container(Vec<TypeId>),
    Void,
    /// A struct that is never defined.
    Undefined,
    #[default]
    Other,
}

#[derive(Debug, Clone)]
pub(crate) struct Field {
    /// Empty for a base class, and for an anonymous struct or union.
    pub(crate) name: String,
    pub(crate) offset: u64,
    pub(crate) type_id: TypeId,
    pub(crate) is_in_union: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Link {
    pub(crate) name: String,
    pub(crate) offset: u64,
    /// If so, its bytes may hold something other than a pointer.
    pub(crate) is_in_union: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Types(pub(super) Vec<Type>);

impl Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.0[id.0]
    }
}

impl Type {
    pub(crate) fn is_node(&self) -> bool {
        !self.links.is_empty()
    }

    pub(crate) fn fields(&self) -> &[Field] {
        match &self.kind {
            Kind::Struct(fields) => fields,
            _ => &[],
        }
    }
}

impl Types {
    pub(crate) fn ids(&self) -> impl Iterator<Item = TypeId> + use<> {
        (0..self.0.len()).map(TypeId)
    }

    pub(crate) fn node_types(&self) -> impl Iterator<Item = TypeId> {
        self.ids().filter(|&id| self[id].is_node())
    }

    /// Sets `links` and `leads_to_nodes`, once every type has been read.
    pub(super) fn find_nodes(&mut self) {
        for id in self.ids() {
            let mut links = Vec::new();
            for field in self[id].fields() {
                self.add_links(id, field, MOST_NESTING, &mut links);
            }
            self.0[id.0].links = links;
        }
        // Types may refer to each other in a cycle, so repeat until nothing changes.
        loop {
            let is_new = |&id: &TypeId| !self[id].leads_to_nodes && self.leads_to_nodes(&self[id]);
            let found = Vec::from_iter(self.ids().filter(is_new));
            if found.is_empty() {
                return;
            }
            for id in found {
                self.0[id.0].leads_to_nodes = true;
            }
        }
    }

    fn leads_to_nodes(&self, own: &Type) -> bool {
        let leads = |id: &TypeId| self[*id].leads_to_nodes;
        match &own.kind {
            Kind::Pointer(target) => leads(target) || matches!(self[*target].kind, Kind::Void),
            Kind::Reference(inner) | Kind::Array(inner, _) | Kind::Vector(inner) => leads(inner),
            Kind::Struct(fields) => own.is_node() || fields.iter().any(|it| leads(&it.type_id)),
            Kind::Container(arguments) => arguments.iter().any(leads),
            _ => false,
        }
    }

    /// Adds the pointers to `owner` that are in its `field`.
    fn add_links(&self, owner: TypeId, field: &Field, nesting: usize, links: &mut Vec<Link>) {
        match &self[field.type_id].kind {
            _ if links.len() == MOST_LINKS => {}
            Kind::Pointer(target) if self.is_link(owner, &field.name, *target) => {
                links.push(Link {
                    name: field.name.clone(),
                    offset: field.offset,
                    is_in_union: field.is_in_union,
                });
            }
            Kind::Struct(parts) if nesting > 0 => {
                for part in parts {
                    let part = Field {
                        offset: field.offset + part.offset,
                        is_in_union: field.is_in_union || part.is_in_union,
                        ..part.clone()
                    };
                    self.add_links(owner, &part, nesting - 1, links);
                }
            }
            &Kind::Array(type_id, length) if nesting > 0 && length <= MOST_LINKS as u64 => {
                for index in 0..length {
                    let element = Field {
                        name: format!("{}[{index}]", field.name),
                        offset: field.offset + index * self[type_id].size,
                        type_id,
                        is_in_union: field.is_in_union,
                    };
                    self.add_links(owner, &element, nesting - 1, links);
                }
            }
            _ => {}
        }
    }

    /// C lets a link have the wrong type, with only a warning. The usual case is
    /// `typedef struct { struct Node *next; } Node`, where `struct Node` is never defined.
    fn is_link(&self, owner: TypeId, name: &str, target: TypeId) -> bool {
        match self[target].kind {
            Kind::Undefined => !self[owner].name.is_empty(),
            Kind::Void | Kind::Signed => name.eq_ignore_ascii_case("next"),
            _ => target == owner,
        }
    }
}
