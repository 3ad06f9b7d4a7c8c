//! The names in a picture: which variables point to a node, and how a remark refers to one.

use std::collections::BTreeMap;

use itertools::Itertools;
use lab_kit::view_model::ItemData;

use super::{NOWHERE, NULL, Painter, Purpose, item, remark};
use crate::structure::snapshot::{Pointer, Snapshot, Target};

const MOST_LETTERS: usize = 26;

/// The variables to show. One that is hidden by an inner variable's name gets its function's name
/// too, unless the two point to the same place.
pub(super) fn variables(snapshot: &Snapshot, shows_unset: bool) -> Vec<(String, &Pointer)> {
    let is_shown = |it: &&Pointer| it.target != Target::Unset || (shows_unset && it.is_innermost);
    let all = snapshot.pointers.iter().filter(|it| it.is_variable());
    let mut shown: Vec<(String, &Pointer)> = Vec::new();
    for pointer in all.filter(is_shown) {
        let Pointer { name, function, .. } = pointer;
        let name = match shown.iter().find(|(other, _)| other == name) {
            None => name.clone(),
            Some((_, inner)) if inner.target == pointer.target => continue,
            Some(_) if function.is_empty() => format!("::{name}"),
            Some(_) => format!("{function}:{name}"),
        };
        shown.push((name, pointer));
    }
    shown
}

impl Painter<'_> {
    /// A node, with the variables that point to it. If none does and it is the first of its view,
    /// an element of an array says where the view is reached from.
    pub(super) fn node(&self, index: usize, is_first: bool) -> ItemData {
        let (node, pointers) = (&self.snapshot.nodes[index], &self.pointers[index]);
        let own = (self.variables.iter()).filter(|(_, it)| it.target == Target::Node(index));
        let mut names = own.map(|(name, _)| name.clone()).collect_vec();
        if is_first && names.is_empty() {
            let is_element = |it: &&&Pointer| it.entry.iter().any(|it| it.index.is_some());
            let element = pointers
                .iter()
                .filter(|it| !it.name.is_empty())
                .find(is_element);
            names.extend(element.map(|it| it.name.clone()));
        }
        names.extend(self.letter(index));
        let is_changed = node.is_written || pointers.iter().any(|it| it.is_written);
        ItemData {
            pointers: names,
            is_marked: self.purpose == Purpose::Step && is_changed,
            ..item(&node.text)
        }
    }

    /// Its text if no other node of its type has that, and else a letter that is written under it.
    pub(super) fn reference_to(&mut self, index: usize) -> String {
        let node = &self.snapshot.nodes[index];
        let all = self.snapshot.nodes.iter();
        let alike = all.filter(|it| it.type_id == node.type_id && it.text == node.text);
        if alike.count() > 1 && self.letter(index).is_none() && self.lettered.len() < MOST_LETTERS {
            self.lettered.push(index);
        }
        self.letter(index).unwrap_or_else(|| item(&node.text).text)
    }

    fn letter(&self, index: usize) -> Option<String> {
        let letter = ('A'..).nth(self.lettered.iter().position(|&it| it == index)?)?;
        Some(format!("#{letter}"))
    }

    /// The variables that point to no node.
    pub(super) fn add_other_pointers(&mut self) {
        let mut places: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for (name, pointer) in self.variables {
            let place = match &pointer.target {
                Target::Null => NULL.to_owned(),
                Target::Freed(text) => self.freed(text),
                Target::Unset => NOWHERE.to_owned(),
                Target::Node(_) | Target::Thread(_) | Target::Unseen => continue,
            };
            places.entry(place).or_default().push(name.clone());
        }
        let items = places.into_iter().map(|(text, pointers)| ItemData {
            pointers,
            ..remark(&text)
        });
        self.add_sequence(self.lang.pick("pointers", "其他指针"), items.collect());
    }
}
