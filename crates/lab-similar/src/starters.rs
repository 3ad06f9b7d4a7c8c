//! The code that every student is given.

use std::collections::HashSet;

use lab_course::{Language, TextFile};
use lab_syntax::{Kind, Syntax};

use crate::program::{self, Program, loose_name};

/// A topic's starters. Nothing in them counts as a sign of copying.
#[derive(Debug, Default)]
pub struct Starters {
    /// The hashes of their features and their wording.
    hashes: HashSet<u64>,
    /// For each starter, the functions that it leaves for the student to write.
    guides: Vec<(Language, HashSet<String>)>,
}

impl Starters {
    /// Adds the files of one starter.
    pub fn add(&mut self, files: &[TextFile]) {
        let files = program::parse(files);
        // Which of its statements are live depends on what the student adds.
        let programs = [true, false].map(|keeps_dead_code| Program::of(&files, keeps_dead_code));
        for program in &programs {
            self.hashes
                .extend(program.features.iter().map(|it| it.hash));
            self.hashes.extend(program.wording.iter().map(|it| it.0));
        }
        let names = files.iter().flat_map(|syntax| functions_to_write(syntax));
        let names = names.map(loose_name).collect();
        self.guides.push((programs[0].language, names));
    }

    pub(crate) fn has(&self, hash: u64) -> bool {
        self.hashes.contains(&hash)
    }

    /// The indices of the functions of `program` that our hints explain step by step. There are
    /// none unless it has at least half of the functions that a starter asks for.
    pub(crate) fn guided_functions(&self, program: &Program) -> Vec<u32> {
        let functions = || program.functions.iter();
        for (language, names) in &self.guides {
            let count = functions().filter(|it| names.contains(&it.1)).count();
            if *language == program.language && count > 0 && 2 * count >= names.len() {
                let guided = functions().filter(|it| names.contains(&it.1) || it.1 == "main");
                return guided.map(|it| it.0).collect();
            }
        }
        Vec::new()
    }
}

/// The holes of a Rust starter, or the prototypes of a C starter.
fn functions_to_write(syntax: &Syntax) -> Vec<&str> {
    if syntax.language().is_c_or_cpp() {
        let is_defined = |name: &str| syntax.functions().any(|it| it.name == name);
        let names = syntax.words().filter(|it| it.kind() == Kind::Name);
        let declared = names.filter(|it| it.depth() == 0 && it.is_before(&["("]));
        let declared = declared.map(|it| it.text());
        return declared.filter(|name| !is_defined(name)).collect();
    }
    let has_todo = |range| syntax.tokens_in(range).any(|it| it.text() == "todo");
    let holes = syntax.functions().filter(|it| has_todo(it.range.clone()));
    holes.map(|it| it.name.as_str()).collect()
}
