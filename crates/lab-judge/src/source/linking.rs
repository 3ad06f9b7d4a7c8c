//! What each C or C++ file defines and needs, and so which files belong together.

use std::collections::HashSet;

use itertools::Itertools;

use super::layout::Kind;
use super::{Language, Source, SourceFile, code};

/// A function or a variable, with the class that it is a member of.
type Symbol = (Option<String>, String);

/// The symbols of one file, or of several together.
#[derive(Default)]
pub(super) struct Symbols {
    declared: HashSet<Symbol>,
    defined: HashSet<Symbol>,
    /// The functions that no other file may define as well. In C++, each with its parameters.
    pub(super) exclusive: HashSet<(Symbol, String)>,
}

impl Symbols {
    pub(super) fn of<'a>(files: impl IntoIterator<Item = &'a SourceFile>) -> Symbols {
        let mut symbols = Symbols::default();
        files.into_iter().for_each(|file| symbols.add(file));
        symbols
    }

    fn add(&mut self, file: &SourceFile) {
        let layout = file.layout();
        for block in layout.blocks_of(Kind::Function) {
            let Some(function) = layout.function(&block.head) else {
                continue;
            };
            let symbol = (function.class, function.name);
            let is_private = |word| code::has_word(layout.head(block), word);
            if block.is_outermost && !["static", "inline", "template"].into_iter().any(is_private) {
                let parameters = function.parameters.into_iter();
                let parameters = parameters.filter(|_| file.language == Language::Cpp);
                let parameters = parameters.map(|range| &layout.code[range]).join(",");
                let signature = (symbol.clone(), code::without_spaces(&parameters));
                self.exclusive.insert(signature);
            }
            self.defined.insert(symbol);
        }
        let initialised = layout.blocks_of(Kind::Other).filter(|it| it.is_outermost);
        let initialised = initialised.map(|block| &block.head);
        for range in layout.declarations.iter().chain(initialised) {
            let text = &layout.code[range.clone()];
            let variables = code::variables(text).map(|name| (None, name.to_owned()));
            if let Some(function) = layout.function(range) {
                self.declared.insert((function.class, function.name));
            } else if code::has_word(text, "extern") {
                self.declared.extend(variables);
            } else if layout.class_around(range.start).is_none() {
                self.defined.extend(variables);
            }
        }
    }

    /// Whether something is declared here and not defined.
    pub(super) fn lack_any(&self) -> bool {
        !self.declared.is_subset(&self.defined)
    }

    /// Whether `other` defines something that is only declared here, and no function again.
    pub(super) fn need(&self, other: &Symbols) -> bool {
        let mut lacking = self.declared.difference(&self.defined);
        lacking.any(|it| other.defined.contains(it)) && self.exclusive.is_disjoint(&other.exclusive)
    }
}

impl Source {
    /// The file that file number `from` means by `#include "path"`.
    pub(crate) fn included(&self, from: usize, path: &str) -> Option<usize> {
        included(&self.files, from, path)
    }

    /// The C or C++ files to compile. One that another includes is compiled as part of that other.
    pub(crate) fn units(&self) -> Vec<usize> {
        let parts = included_files(&self.files);
        let is_unit = |at: &usize| !self.files[*at].is_header() && !parts.contains(at);
        let others = (1..self.files.len()).filter(is_unit);
        [0].into_iter().chain(others).collect()
    }

    /// Those of the [`units`](Source::units) that the first one needs, directly or not.
    pub(crate) fn needed_units(&self) -> Vec<usize> {
        let symbols_of = |units: &[usize]| {
            let files = with_included(&self.files, units.to_vec());
            Symbols::of(files.into_iter().map(|at| &self.files[at]))
        };
        let own_symbols = |unit: usize| (unit, Symbols::of([&self.files[unit]]));
        let mut others = self
            .units()
            .into_iter()
            .skip(1)
            .map(own_symbols)
            .collect_vec();
        let mut needed = vec![0];
        loop {
            let (known, count) = (symbols_of(&needed), needed.len());
            let more = others.extract_if(.., |(_, symbols)| known.need(symbols));
            needed.extend(more.map(|(unit, _)| unit));
            if needed.len() == count {
                return needed;
            }
        }
    }
}

/// Windows minds neither case nor slashes, and a project may have put any folder on the search
/// path. So the name decides, and among namesakes the path as written, and then the nearest.
pub(super) fn included(files: &[SourceFile], from: usize, path: &str) -> Option<usize> {
    let (wanted, from) = (code::file_name(path), &files[from].name);
    let is_named = |file: &SourceFile| code::is_same_name(code::file_name(&file.name), wanted);
    let as_written = code::beside(from, path);
    let ending = code::beside("", path).replace("../", "").to_lowercase();
    files.iter().positions(is_named).min_by_key(|&at| {
        let name = &files[at].name;
        let folders = name.split('/').zip(from.split('/'));
        let shared = folders.take_while(|(its, own)| its == own).count();
        (
            !code::is_same_name(name, &as_written),
            !name.to_lowercase().ends_with(&ending),
            super::strays::is_named_as_backup(name),
            usize::MAX - shared,
        )
    })
}

/// The files that another one includes.
pub(super) fn included_files(files: &[SourceFile]) -> HashSet<usize> {
    let all = 0..files.len();
    all.flat_map(|from| parts_of(files, from)).collect()
}

fn parts_of(files: &[SourceFile], from: usize) -> impl Iterator<Item = usize> {
    let paths = files[from].own_includes();
    let parts = paths.filter_map(move |path| included(files, from, &path));
    parts.filter(move |&part| part != from)
}

fn with_included(files: &[SourceFile], mut all: Vec<usize>) -> Vec<usize> {
    let mut next = 0;
    while let Some(&from) = all.get(next) {
        for part in parts_of(files, from) {
            if !all.contains(&part) {
                all.push(part);
            }
        }
        next += 1;
    }
    all
}
