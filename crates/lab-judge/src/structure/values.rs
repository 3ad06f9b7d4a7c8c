//! The text that is written on a node: the values of its first few fields.

use std::collections::BTreeMap;

use itertools::Itertools;
use lab_kit::{decode, visible};

use super::debug_info::{Field, Kind, TypeId, Types};
use super::memory::Memory;

/// Stands for a value that was never set.
pub(super) const UNSET: &str = "?";

const MOST_VALUES: usize = 3;
const MOST_CHARACTERS: usize = 8;
const MOST_NESTING: usize = 4;

/// For each struct that leads to nodes, the values that it shows.
#[derive(Debug)]
pub(super) struct Labels(BTreeMap<TypeId, Vec<Shown>>);

/// One value that a node shows.
#[derive(Debug)]
struct Shown {
    name: String,
    /// The offsets of the pointers to follow from the node, and lastly the offset of the value.
    path: Vec<u64>,
    type_id: TypeId,
}

impl Labels {
    pub(super) fn new(types: &Types) -> Labels {
        let shown = |id| {
            let mut all = Vec::new();
            add_fields(types, id, &[0], MOST_NESTING, &mut all);
            (id, all)
        };
        let ids = types.ids().filter(|&id| types[id].leads_to_nodes);
        Labels(ids.map(shown).collect())
    }

    /// The names of the fields that are shown.
    pub(super) fn names(&self, id: TypeId) -> Vec<&str> {
        let all = self.0.get(&id).into_iter().flatten();
        all.map(|shown| shown.name.as_str()).collect()
    }

    /// The text of the struct at `address`. It is empty if the struct has no values.
    pub(super) fn text(&self, types: &Types, id: TypeId, at: u64, memory: &mut Memory) -> String {
        let value = |shown: &Shown| {
            let (last, pointers) = shown.path.split_last()?;
            let follow = |at: u64, offset: &u64| memory.pointer(at.checked_add(*offset)?);
            let owner = pointers.iter().try_fold(at, follow)?;
            value(types, shown.type_id, owner.checked_add(*last)?, memory)
        };
        let values = self
            .0
            .get(&id)
            .into_iter()
            .flatten()
            .map(value)
            .collect_vec();
        if !values.is_empty() && values.iter().all(Option::is_none) {
            return UNSET.to_owned();
        }
        let mut values = values.iter().map(|it| it.as_deref().unwrap_or(UNSET));
        values.join(",")
    }
}

fn add_fields(types: &Types, owner: TypeId, path: &[u64], nesting: usize, all: &mut Vec<Shown>) {
    let is_link = |field: &&Field| {
        let is_pointer = matches!(types[field.type_id].kind, Kind::Pointer(_));
        is_pointer
            && types[owner]
                .links
                .iter()
                .any(|it| it.offset == field.offset)
    };
    let mut has_shown_union = false;
    for field in types[owner].fields().iter().filter(|it| !is_link(it)) {
        if all.len() == MOST_VALUES || (field.is_in_union && has_shown_union) {
            return;
        }
        has_shown_union = field.is_in_union;
        let mut path = path.to_vec();
        *path.last_mut().expect("a path is never empty") += field.offset;
        let is_text = |id: TypeId| matches!(types[id].kind, Kind::Char);
        let is_value = match types[field.type_id].kind {
            Kind::Signed | Kind::Unsigned | Kind::Char | Kind::Float | Kind::Enum(_) => {
                thread_side(&field.name).is_none()
            }
            Kind::String => true,
            Kind::Array(inner, _) | Kind::Pointer(inner) if is_text(inner) => true,
            Kind::Struct(_) if nesting > 0 => {
                add_fields(types, field.type_id, &path, nesting - 1, all);
                false
            }
            // A node that has no value of its own shows what it points to.
            Kind::Pointer(target) if nesting > 0 && all.is_empty() && path.len() == 1 => {
                path.push(0);
                add_fields(types, target, &path, nesting - 1, all);
                false
            }
            _ => false,
        };
        all.extend(is_value.then(|| Shown {
            name: field.name.clone(),
            path,
            type_id: field.type_id,
        }));
    }
}

/// If this field is one of a threaded tree's two tags, 0 for the left one and 1 for the right.
pub(super) fn thread_side(name: &str) -> Option<usize> {
    match name.to_ascii_lowercase().replace('_', "").as_str() {
        "ltag" | "lefttag" | "lthread" | "leftthread" | "lflag" => Some(0),
        "rtag" | "righttag" | "rthread" | "rightthread" | "rflag" => Some(1),
        _ => None,
    }
}

/// `None` if it was never set.
fn value(types: &Types, type_id: TypeId, address: u64, memory: &mut Memory) -> Option<String> {
    let size = types[type_id].size;
    let is_unset = match types[type_id].kind {
        Kind::String => false,
        _ => memory.is_unset(address, size),
    };
    let signed = |bits: u64| {
        let unused = 64 - 8 * size.clamp(1, 8);
        (bits << unused).cast_signed() >> unused
    };
    Some(match &types[type_id].kind {
        _ if is_unset => return None,
        Kind::Array(..) => string(address, size, memory)?,
        Kind::Pointer(_) | Kind::String => string(memory.pointer(address)?, u64::MAX, memory)?,
        kind => {
            let bits = memory.number(address, size)?;
            match kind {
                Kind::Char if (bits as u8).is_ascii_graphic() => char::from(bits as u8).to_string(),
                Kind::Unsigned => bits.to_string(),
                Kind::Float if size == 4 => decimal(f32::from_bits(bits as u32).into()),
                Kind::Float => decimal(f64::from_bits(bits)),
                Kind::Enum(constants) => match constants.iter().find(|(it, _)| *it == bits) {
                    Some((_, name)) => name.clone(),
                    None => signed(bits).to_string(),
                },
                _ => signed(bits).to_string(),
            }
        }
    })
}

fn decimal(number: f64) -> String {
    if number.abs() >= 1e12 {
        return format!("{number:.2e}");
    }
    let digits = format!("{number:.3}");
    (digits.trim_end_matches('0').trim_end_matches('.')).to_owned()
}

fn string(address: u64, size: u64, memory: &mut Memory) -> Option<String> {
    // Two bytes, since a Chinese character in GBK may start with the byte that means "unset".
    if memory.is_unset(address, size.min(2)) {
        return None;
    }
    let bytes = memory.string(address, size.min(12 * MOST_CHARACTERS as u64));
    let text = decode(&bytes);
    let mut shown: String = text.chars().take(MOST_CHARACTERS).map(visible).collect();
    if text.chars().nth(MOST_CHARACTERS).is_some() {
        shown += "..";
    }
    Some(if shown.is_empty() {
        "\"\"".to_owned()
    } else {
        shown
    })
}
