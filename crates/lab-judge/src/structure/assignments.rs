//! Finds the line that made each change.
//!
//! The run-time is called before each store through a pointer, so the line of such a store is
//! known. But `p = q;` runs without a call, and is noticed together with the statement before it.
//! Its line is found in the source.

use std::collections::BTreeMap;

use super::calls::Root;
use super::debug_info::{Kind, Types};
use super::memory::Memory;
use super::record::Write;
use super::replay::{Context, line_text};
use crate::findings::Place;

/// How many lines may pass between two calls of the run-time.
const MOST_LINES: usize = 10;

/// Groups `writes`, which were made from the line `first` on, by their lines. The first group is
/// that of `first`, even if it is empty.
pub(super) fn by_line(
    writes: Vec<Write>,
    variables: &[Root],
    first: Option<Place>,
    context: &Context,
    memory: &Memory,
) -> Vec<(Option<Place>, Vec<Write>)> {
    let Some(first) = first else {
        return vec![(None, writes)];
    };
    let line_of = |address: u64| {
        let types = &context.info.types;
        let name = variables
            .iter()
            .find_map(|it| name_at(it, address, types))?;
        let mut lines = first.line..first.line + MOST_LINES;
        lines.find(|&line| assigns(line_text(context.files, Place { line, ..first }), &name))
    };
    let mut groups = BTreeMap::from([(first.line, Vec::new())]);
    for write in writes.into_iter().flat_map(|it| it.split(memory.word)) {
        let line = (write.count == 1).then(|| line_of(write.address)).flatten();
        let group: &mut Vec<Write> = groups.entry(line.unwrap_or(first.line)).or_default();
        group.push(write);
    }
    let placed = |(line, writes)| (Some(Place { line, ..first }), writes);
    groups.into_iter().map(placed).collect()
}

impl Write {
    /// A few neighbouring words with one value may be different variables.
    fn split(self, word: u64) -> impl Iterator<Item = Write> {
        let (parts, count) = match self.count {
            ..=4 => (self.count, 1),
            _ => (1, self.count),
        };
        (0..parts).map(move |index| Write {
            address: self.address.wrapping_add(index * word),
            count,
            ..self
        })
    }
}

/// The name of the pointer at `address`, if that is the variable or one of its fields.
fn name_at(variable: &Root, address: u64, types: &Types) -> Option<String> {
    let offset = address.checked_sub(variable.address)?;
    let is_pointer = |id| matches!(types[id].kind, Kind::Pointer(_));
    if offset == 0 && is_pointer(variable.type_id) {
        return Some(variable.name.to_owned());
    }
    let mut fields = types[variable.type_id].fields().iter();
    let field = fields.find(|it| it.offset == offset && is_pointer(it.type_id))?;
    Some(format!("{}.{}", variable.name, field.name))
}

/// Whether `line` has an assignment to `name`.
fn assigns(line: &str, name: &str) -> bool {
    let code = line.split("//").next().unwrap_or(line);
    code.match_indices(name).any(|(start, _)| {
        let is_part_of_more = |c: char| c.is_alphanumeric() || "_.>".contains(c);
        let after = code[start + name.len()..].trim_start();
        !code[..start].ends_with(is_part_of_more)
            && after.starts_with('=')
            && !after.starts_with("==")
    })
}

#[cfg(test)]
mod tests {
    use super::assigns;

    #[test]
    fn only_an_assignment_to_the_name_itself_counts() {
        for line in ["p = q;", "Node *p=head;", "for (q = p = L; ;)"] {
            assert!(assigns(line, "p"), "{line}");
        }
        for line in [
            "if (p == q)",
            "tmp = 0;",
            "q->p = 0;",
            "p->next = q;",
            "// p = q",
        ] {
            assert!(!assigns(line, "p"), "{line}");
        }
    }
}
