//! The name of what is being visited, built up as the program would write it.

use std::rc::Rc;

use crate::structure::debug_info::TypeId;
use crate::structure::snapshot::{Entry, Pointer, Target};

/// A name that has grown longer than this is not shown.
const LONGEST_NAME: usize = 60;

#[derive(Debug, Clone, Default)]
pub(super) struct Path {
    /// Empty if it should not be shown.
    name: String,
    /// Whether the path means what `name` points to.
    is_pointed_at: bool,
    function: Rc<str>,
    is_innermost: bool,
    /// With the length that `name` had when the entry was reached.
    entry: Option<(Entry, usize)>,
}

impl Path {
    pub(super) fn variable(name: &str, function: &str, is_innermost: bool) -> Path {
        Path {
            name: name.to_owned(),
            function: function.into(),
            is_innermost,
            ..Path::default()
        }
    }

    pub(super) fn is_in_entry(&self) -> bool {
        self.entry.is_some()
    }

    pub(super) fn field(&self, field: &str) -> Path {
        match self.name.as_str() {
            _ if field.is_empty() => self.clone(),
            "this" => self.renamed(field.to_owned()),
            name if self.is_pointed_at => self.renamed(format!("{name}->{field}")),
            name => self.renamed(format!("{name}.{field}")),
        }
    }

    pub(super) fn element(&self, index: u64) -> Path {
        match self.is_pointed_at {
            true => self.renamed(format!("(*{})[{index}]", self.name)),
            false => self.renamed(format!("{}[{index}]", self.name)),
        }
    }

    pub(super) fn pointed_at(self) -> Path {
        Path {
            is_pointed_at: true,
            ..self.renamed(self.in_full())
        }
    }

    /// Makes this an entry of a table. `place` is the start of the array and the index, with which the
    /// path must end. It is `None` if a node holds the entry.
    pub(super) fn to_entry(
        &self,
        place: Option<(u64, u64)>,
        type_id: TypeId,
        text: String,
    ) -> Path {
        let array = self.name.rsplit_once('[').map_or(&*self.name, |it| it.0);
        let entry = Entry {
            array: array.to_owned(),
            field: String::new(),
            start: place.map_or(0, |(start, _)| start),
            index: place.map(|(_, index)| index),
            type_id,
            text,
        };
        Path {
            entry: Some((entry, self.name.len())),
            ..self.clone()
        }
    }

    pub(super) fn pointer(&self, target: Target, is_written: bool) -> Pointer {
        let entry = self.entry.clone().map(|(entry, length)| Entry {
            field: self.name.get(length..).unwrap_or_default().to_owned(),
            ..entry
        });
        Pointer {
            name: self.in_full(),
            target,
            is_written,
            function: self.function.clone(),
            is_innermost: self.is_innermost,
            entry,
        }
    }

    fn in_full(&self) -> String {
        let is_starred = self.is_pointed_at && !self.name.is_empty();
        format!("{}{}", if is_starred { "*" } else { "" }, self.name)
    }

    fn renamed(&self, name: String) -> Path {
        let is_shown = !self.name.is_empty() && name.len() <= LONGEST_NAME;
        Path {
            name: if is_shown { name } else { String::new() },
            is_pointed_at: false,
            function: self.function.clone(),
            is_innermost: self.is_innermost,
            entry: self.entry.clone(),
        }
    }
}
