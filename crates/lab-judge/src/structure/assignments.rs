//! Finds the line that made each change.
//!
//! The run-time is called before most stores through a pointer, but not before `p = q;`, nor before
//! a store to what has just been read, as in `s->next = p->next; p->next = s;`. Such a change is
//! noticed together with the statement before it. So we work out what each of the following lines
//! assigns to, and give each change to the first line that could have made it.

use std::collections::HashMap;
use std::rc::Rc;

use super::calls::Root;
use super::debug_info::{Kind, TypeId, Types};
use super::memory::{Memory, is_unset_word};
use super::record::Write;
use super::replay::{Context, line_text};
use crate::findings::Place;
use crate::regex;

/// How many lines may pass between two calls of the run-time.
const MOST_LINES: usize = 10;

/// What a line assigns to: `["p", "next"]` for `p->next`, `p.next` or `(*p)->next`.
type Names = Vec<String>;

/// For each line that has been looked at, the assignments from there to the next branch.
#[derive(Debug, Default)]
pub(super) struct Assignments(HashMap<Place, Rc<[(Place, Names)]>>);

impl Assignments {
    /// Groups `writes`, which were made from the line `first` on, by their lines. The first group
    /// is that of `first`, even if it is empty. `memory` is as it was before them.
    pub(super) fn by_line(
        &mut self,
        writes: Vec<Write>,
        variables: &[Root],
        first: Option<Place>,
        context: &Context,
        memory: &mut Memory,
    ) -> Vec<(Option<Place>, Vec<Write>)> {
        let Some(first) = first else {
            return vec![(None, writes)];
        };
        let word = memory.word;
        let mut unplaced = Vec::from_iter(writes.into_iter().flat_map(|it| it.split(word)));
        let mut groups = vec![(Some(first), Vec::<Write>::new())];
        let all = (self.0.entry(first)).or_insert_with(|| assignments_from(first, context));
        for (place, names) in all.iter() {
            let mut pointer_at = |address: u64| {
                let mut placed = groups.iter().flat_map(|(_, writes)| writes);
                let new = placed.find(|write| write.address == address);
                new.map(|write| write.value)
                    .or_else(|| memory.pointer(address))
            };
            let types = &context.info.types;
            let addresses = variables
                .iter()
                .filter_map(|it| locate(names, it, types, &mut pointer_at));
            let words = Vec::from_iter(addresses.map(|address| address / word * word));
            // A new block is filled by the line that asks for it.
            let is_its = |write: &mut Write| {
                write.count == 1
                    && words.contains(&write.address)
                    && !is_unset_word(write.value, word)
            };
            let own = Vec::from_iter(unplaced.extract_if(.., is_its));
            match groups.last_mut() {
                Some((last, writes)) if *last == Some(*place) => writes.extend(own),
                _ if own.is_empty() => {}
                _ => groups.push((Some(*place), own)),
            }
        }
        groups[0].1.extend(unplaced);
        groups
    }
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

fn assignments_from(first: Place, context: &Context) -> Rc<[(Place, Names)]> {
    let branch = regex!(r"^\s*(\}|(if|else|while|do|switch|case|return|break|continue)(\W|$))");
    let places = (first.line..first.line + MOST_LINES).map(|line| Place { line, ..first });
    let lines = places.map(|place| (place, line_text(context.files, place)));
    let straight = lines.take_while(|&(place, text)| place == first || !branch.is_match(text));
    let with_place = |(place, text)| assigned(text).into_iter().map(move |it| (place, it));
    straight.flat_map(with_place).collect()
}

/// What each `=` of a line assigns to, if that is a variable followed by fields.
fn assigned(line: &str) -> Vec<Names> {
    let code = line.split("//").next().unwrap_or(line);
    let pattern = regex!(r"(?:\(\s*\*\s*\w+\s*\)|\w+)(?:\s*(?:->|\.)\s*\w+)*\s*==?");
    let all = pattern.find_iter(code).filter(|found| {
        !found.as_str().ends_with("==") && !code[..found.start()].ends_with(['.', '>'])
    });
    let names = |text: &str| {
        regex!(r"\w+")
            .find_iter(text)
            .map(|it| it.as_str().to_owned())
            .collect()
    };
    all.map(|found| names(found.as_str())).collect()
}

/// The address that `names` stand for, if they start from this `variable`.
fn locate(
    names: &[String],
    variable: &Root,
    types: &Types,
    pointer_at: &mut impl FnMut(u64) -> Option<u64>,
) -> Option<u64> {
    let fields = match names.split_first()? {
        (first, rest) if first == variable.name => rest,
        _ if variable.name == "this" => names,
        _ => return None,
    };
    let (mut address, mut type_id): (u64, TypeId) = (variable.address, variable.type_id);
    for name in fields {
        // The third is for a reference to a pointer to a pointer, which is as deep as programs go.
        for _ in 0..3 {
            if let Kind::Pointer(target) | Kind::Reference(target) = types[type_id].kind {
                (address, type_id) = (pointer_at(address)?, target);
            }
        }
        let field = types[type_id].fields().iter().find(|it| it.name == *name)?;
        (address, type_id) = (address.checked_add(field.offset)?, field.type_id);
    }
    Some(address)
}

#[cfg(test)]
mod tests {
    use super::assigned;

    #[test]
    fn only_assignments_to_variables_and_their_fields_count() {
        let shown = |line| Vec::from_iter(assigned(line).iter().map(|names| names.join(" ")));
        assert_eq!(shown("Node *p=q=head;"), ["p", "q"]);
        assert_eq!(
            shown("(*L) -> next = Q.rear->next = s;"),
            ["L next", "Q rear next"]
        );
        for line in ["if (p == q)", "i += 1;", "a[i]->next = q;", "// p = q"] {
            assert_eq!(shown(line), [""; 0], "{line}");
        }
    }
}
