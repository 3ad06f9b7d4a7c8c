//! Turns the entries that describe types into [`Types`].

use std::collections::HashMap;

use gimli::Result;

use super::types::{Field, Kind, Type, TypeId, Types};
use super::units::{Entry, EntryId, Units};

/// Types that are nested more deeply are not looked into, which bounds the recursion.
const MOST_NESTING: usize = 40;

/// The C library's `FILE` is a linked list, but not the student's.
const FILE_STRUCTS: [&str; 2] = ["_IO_FILE", "_iobuf"];

pub(super) struct TypeReader<'a> {
    units: &'a Units<'a>,
    word: u64,
    types: Vec<Type>,
    by_entry: HashMap<EntryId, TypeId>,
    /// Each file has its own entries for the structs of a header. They are one type to us.
    by_definition: HashMap<(String, u64, Option<u64>), TypeId>,
    /// Pointers whose targets are still to be read. Reading them later breaks the cycles.
    unread_targets: Vec<(TypeId, Option<Entry<'a>>)>,
}

impl<'a> TypeReader<'a> {
    pub(super) fn new(units: &'a Units<'a>, word: u64) -> TypeReader<'a> {
        TypeReader {
            units,
            word,
            types: Vec::new(),
            by_entry: HashMap::new(),
            by_definition: HashMap::new(),
            unread_targets: Vec::new(),
        }
    }

    pub(super) fn finish(mut self) -> Result<Types> {
        while let Some((pointer, target)) = self.unread_targets.pop() {
            let found = self.read(target, 0)?;
            if let Kind::Pointer(target) | Kind::Reference(target) | Kind::Vector(target) =
                &mut self.types[pointer.0].kind
            {
                *target = found;
            }
        }
        let mut types = Types(self.types);
        types.find_nodes();
        Ok(types)
    }

    /// DWARF has no entry for `void`.
    pub(super) fn read(&mut self, entry: Option<Entry<'a>>, nesting: usize) -> Result<TypeId> {
        let Some(entry) = entry else {
            return Ok(self.add(Kind::Void, 0));
        };
        if let Some(&id) = self.by_entry.get(&entry.id()) {
            return Ok(id);
        }
        let size = entry.number(gimli::DW_AT_byte_size).unwrap_or(0);
        let id = match entry.tag() {
            _ if nesting == MOST_NESTING => self.add(Kind::Other, size),
            gimli::DW_TAG_typedef | gimli::DW_TAG_const_type | gimli::DW_TAG_volatile_type => {
                let id = self.read(entry.inner_type(), nesting + 1)?;
                let own = &mut self.types[id.0];
                if own.name.is_empty() && matches!(own.kind, Kind::Struct(_)) {
                    own.name = entry.name();
                }
                id
            }
            gimli::DW_TAG_pointer_type => {
                self.pointer(Kind::Pointer, self.word, entry.inner_type())
            }
            gimli::DW_TAG_reference_type | gimli::DW_TAG_rvalue_reference_type => {
                self.pointer(Kind::Reference, self.word, entry.inner_type())
            }
            gimli::DW_TAG_base_type => self.add(number_kind(&entry, size), size),
            gimli::DW_TAG_enumeration_type => {
                let constant = |it: &Entry| Some((it.number(gimli::DW_AT_const_value)?, it.name()));
                let constants = entry.children()?.iter().filter_map(constant).collect();
                self.add(Kind::Enum(constants), size)
            }
            gimli::DW_TAG_array_type => self.array(&entry, nesting)?,
            gimli::DW_TAG_structure_type | gimli::DW_TAG_class_type | gimli::DW_TAG_union_type => {
                if entry.is_in_library() {
                    self.library_class(&entry, size, nesting)?
                } else {
                    self.own_struct(&entry, size, nesting)?
                }
            }
            _ => self.add(Kind::Other, size),
        };
        self.by_entry.insert(entry.id(), id);
        Ok(id)
    }

    fn add(&mut self, kind: Kind, size: u64) -> TypeId {
        self.types.push(Type {
            size,
            kind,
            ..Type::default()
        });
        TypeId(self.types.len() - 1)
    }

    fn pointer(&mut self, kind: fn(TypeId) -> Kind, size: u64, to: Option<Entry<'a>>) -> TypeId {
        let id = self.add(kind(TypeId(0)), size);
        self.unread_targets.push((id, to));
        id
    }

    /// An array of variable length gets the length 0.
    fn array(&mut self, entry: &Entry<'a>, nesting: usize) -> Result<TypeId> {
        let mut id = self.read(entry.inner_type(), nesting + 1)?;
        for dimension in entry.children()?.iter().rev() {
            let last = dimension.number(gimli::DW_AT_upper_bound);
            let length = last.map(|last| last.wrapping_add(1));
            let length = length.or(dimension.number(gimli::DW_AT_count)).unwrap_or(0);
            let size = self.types[id.0].size.saturating_mul(length);
            id = self.add(Kind::Array(id, length), size);
        }
        Ok(id)
    }

    fn own_struct(&mut self, entry: &Entry<'a>, size: u64, nesting: usize) -> Result<TypeId> {
        let name = entry.name();
        if FILE_STRUCTS.contains(&name.as_str()) {
            return Ok(self.add(Kind::Other, size));
        }
        if entry.is_declaration() {
            return match self.units.structs.get(&name) {
                Some(&defined) => self.read(Some(self.units.entry(defined)?), nesting + 1),
                None => Ok(self.add(Kind::Undefined, 0)),
            };
        }
        let fields = self.fields(entry, nesting)?;
        let names = fields
            .iter()
            .fold(name.clone(), |all, it| all + " " + &it.name);
        let definition = (names, size, entry.number(gimli::DW_AT_decl_line));
        if let Some(&id) = self.by_definition.get(&definition) {
            return Ok(id);
        }
        let id = self.add(Kind::Struct(fields), size);
        self.types[id.0].name = template_name(&name).to_owned();
        self.by_definition.insert(definition, id);
        Ok(id)
    }

    fn fields(&mut self, entry: &Entry<'a>, nesting: usize) -> Result<Vec<Field>> {
        let is_in_union = entry.tag() == gimli::DW_TAG_union_type;
        let mut fields = Vec::new();
        for child in entry.children()? {
            let is_stored = matches!(
                child.tag(),
                gimli::DW_TAG_member | gimli::DW_TAG_inheritance
            ) && !child.is_declaration()
                && child.value(gimli::DW_AT_bit_size).is_none()
                && child.value(gimli::DW_AT_artificial).is_none();
            let offset = child.number(gimli::DW_AT_data_member_location);
            if let (true, Some(offset)) = (is_stored, offset.or(is_in_union.then_some(0))) {
                fields.push(Field {
                    name: child.name(),
                    offset,
                    type_id: self.read(child.inner_type(), nesting + 1)?,
                    is_in_union,
                });
            }
        }
        Ok(fields)
    }

    /// The nodes inside a library's container are not the student's, but its elements may be.
    fn library_class(&mut self, entry: &Entry<'a>, size: u64, nesting: usize) -> Result<TypeId> {
        let children = entry.children()?;
        let mut arguments = (children.iter())
            .filter(|child| child.tag() == gimli::DW_TAG_template_type_parameter)
            .map(Entry::inner_type);
        let kind = match template_name(&entry.name()) {
            "basic_string" => Kind::String,
            "pair" | "array" => Kind::Struct(self.fields(entry, nesting)?),
            "vector" => return Ok(self.pointer(Kind::Vector, size, arguments.next().flatten())),
            "unique_ptr" | "shared_ptr" | "weak_ptr" => {
                return Ok(self.pointer(Kind::Pointer, size, arguments.next().flatten()));
            }
            _ => {
                // A map's second argument matters too. Any others are allocators and the like.
                let pointer_to = |it| self.pointer(Kind::Reference, self.word, it);
                Kind::Container(arguments.take(2).map(pointer_to).collect())
            }
        };
        Ok(self.add(kind, size))
    }
}

fn number_kind(entry: &Entry, size: u64) -> Kind {
    let Some(gimli::AttributeValue::Encoding(encoding)) = entry.value(gimli::DW_AT_encoding) else {
        return Kind::Other;
    };
    match encoding {
        _ if size > 8 => Kind::Other,
        gimli::DW_ATE_signed_char => Kind::Char,
        gimli::DW_ATE_signed => Kind::Signed,
        gimli::DW_ATE_float => Kind::Float,
        _ => Kind::Unsigned,
    }
}

/// `Node` for `Node<int>`.
pub(super) fn template_name(name: &str) -> &str {
    name.split('<').next().unwrap_or(name)
}
