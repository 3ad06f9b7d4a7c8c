//! An index of the debug information: where the student's own functions, globals and structs are.

use std::collections::HashMap;
use std::ops::Range;

use gimli::{AttributeValue, DwAt, Dwarf, EndianSlice, LittleEndian, Unit, UnitOffset, UnitRef};

use crate::findings::file_index;

type Reader<'a> = EndianSlice<'a, LittleEndian>;
pub(super) type Value<'a> = AttributeValue<Reader<'a>>;

/// A definition refers to its declaration, which may refer to another.
const MOST_REFERRALS: usize = 4;

/// The compilation units of the student's files.
pub(super) struct Units<'a> {
    dwarf: &'a Dwarf<Reader<'a>>,
    all: Vec<Unit<Reader<'a>>>,
    /// For each unit, the offsets that are inside the standard library's namespaces.
    libraries: Vec<Vec<Range<usize>>>,
    pub(super) functions: Vec<EntryId>,
    pub(super) globals: Vec<EntryId>,
    /// The definitions of structs, for the files that only declare them.
    pub(super) structs: HashMap<String, EntryId>,
}

/// The index of a unit, and an offset in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct EntryId(usize, UnitOffset);

/// One debugging information entry, such as a type, a field or a variable.
#[derive(Clone)]
pub(super) struct Entry<'a> {
    units: &'a Units<'a>,
    unit: usize,
    raw: gimli::DebuggingInformationEntry<Reader<'a>>,
}

impl<'a> Units<'a> {
    pub(super) fn read(dwarf: &'a Dwarf<Reader<'a>>) -> gimli::Result<Units<'a>> {
        let mut units = Units {
            dwarf,
            all: Vec::new(),
            libraries: Vec::new(),
            functions: Vec::new(),
            globals: Vec::new(),
            structs: HashMap::new(),
        };
        let mut headers = dwarf.units();
        while let Some(header) = headers.next()? {
            let unit = dwarf.unit(header)?;
            // MinGW's own start-up code has debug information too, and even linked lists.
            let name = unit.name.map(|name| name.to_string_lossy());
            if name.is_some_and(|name| file_index(&name).is_some()) {
                units.index(&unit)?;
                units.all.push(unit);
            }
        }
        Ok(units)
    }

    fn index(&mut self, unit: &Unit<Reader<'a>>) -> gimli::Result<()> {
        let mut libraries = Vec::new();
        let mut scopes = vec![unit.header.root_offset()];
        while let Some(scope) = scopes.pop() {
            let mut cursor = unit.entries_at_offset(scope)?;
            cursor.next_dfs()?;
            if !cursor.current().is_some_and(|it| it.has_children()) {
                continue;
            }
            cursor.next_entry()?;
            while let Some(entry) = cursor.current() {
                let id = EntryId(self.all.len(), entry.offset());
                let name = entry.attr_value(gimli::DW_AT_name);
                let name = name.and_then(|name| self.dwarf.attr_string(unit, name).ok());
                let name = name.map(|it| it.to_string_lossy()).unwrap_or_default();
                let is_library = entry.tag() == gimli::DW_TAG_namespace
                    && (name == "std" || name.starts_with("__"));
                match entry.tag() {
                    _ if is_library => {}
                    gimli::DW_TAG_namespace => scopes.push(id.1),
                    gimli::DW_TAG_subprogram if entry.has_attr(gimli::DW_AT_low_pc) => {
                        self.functions.push(id);
                    }
                    gimli::DW_TAG_variable => self.globals.push(id),
                    gimli::DW_TAG_structure_type | gimli::DW_TAG_class_type
                        if !entry.has_attr(gimli::DW_AT_declaration) =>
                    {
                        self.structs.entry(name.into_owned()).or_insert(id);
                    }
                    _ => {}
                }
                let next = cursor.next_sibling()?.map(|next| next.offset().0);
                if is_library {
                    libraries.push(id.1.0..next.unwrap_or(cursor.offset().0));
                }
            }
        }
        self.libraries.push(libraries);
        Ok(())
    }

    pub(super) fn entry(&'a self, EntryId(unit, offset): EntryId) -> gimli::Result<Entry<'a>> {
        Ok(Entry {
            units: self,
            unit,
            raw: self.all[unit].entry(offset)?,
        })
    }
}

impl<'a> Entry<'a> {
    pub(super) fn id(&self) -> EntryId {
        EntryId(self.unit, self.raw.offset())
    }

    pub(super) fn tag(&self) -> gimli::DwTag {
        self.raw.tag()
    }

    pub(super) fn unit(&self) -> UnitRef<'a, Reader<'a>> {
        self.units.all[self.unit].unit_ref(self.units.dwarf)
    }

    /// This entry, and then the declarations that it completes.
    fn with_declarations(&self) -> impl Iterator<Item = Entry<'a>> {
        let declaration = |entry: &Entry<'a>| {
            let origin = entry.raw.attr_value(gimli::DW_AT_abstract_origin);
            entry.follow(origin.or(entry.raw.attr_value(gimli::DW_AT_specification))?)
        };
        std::iter::successors(Some(self.clone()), declaration).take(MOST_REFERRALS)
    }

    fn follow(&self, value: Value<'a>) -> Option<Entry<'a>> {
        let AttributeValue::UnitRef(offset) = value else {
            return None;
        };
        self.units.entry(EntryId(self.unit, offset)).ok()
    }

    pub(super) fn value(&self, name: DwAt) -> Option<Value<'a>> {
        let declared = || (self.with_declarations()).find_map(|it| it.raw.attr_value(name));
        self.raw.attr_value(name).or_else(declared)
    }

    pub(super) fn number(&self, name: DwAt) -> Option<u64> {
        self.value(name)?.udata_value()
    }

    pub(super) fn name(&self) -> String {
        let name = self.value(gimli::DW_AT_name);
        let name = name.and_then(|name| self.unit().attr_string(name).ok());
        name.map(|it| it.to_string_lossy().into_owned())
            .unwrap_or_default()
    }

    /// The type of a variable or a field, or the type that another type is made from.
    pub(super) fn inner_type(&self) -> Option<Entry<'a>> {
        self.follow(self.value(gimli::DW_AT_type)?)
    }

    pub(super) fn is_declaration(&self) -> bool {
        self.raw.has_attr(gimli::DW_AT_declaration)
    }

    pub(super) fn is_in_library(&self) -> bool {
        let libraries = &self.units.libraries[self.unit];
        self.with_declarations()
            .any(|it| libraries.iter().any(|all| all.contains(&it.raw.offset().0)))
    }

    /// The addresses of a function or a block.
    pub(super) fn code(&self) -> gimli::Result<Vec<Range<u64>>> {
        let mut ranges = self.unit().die_ranges(&self.raw)?;
        let mut code = Vec::new();
        while let Some(range) = ranges.next()? {
            code.push(range.begin..range.end);
        }
        Ok(code)
    }

    pub(super) fn children(&self) -> gimli::Result<Vec<Entry<'a>>> {
        let mut tree = self.units.all[self.unit].entries_tree(Some(self.raw.offset()))?;
        let mut nodes = tree.root()?.children();
        let mut children = Vec::new();
        while let Some(node) = nodes.next()? {
            children.push(Entry {
                units: self.units,
                unit: self.unit,
                raw: node.entry().clone(),
            });
        }
        Ok(children)
    }
}
