//! Which parts of a program use which, judged by the names that each part mentions.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use lab_syntax::Definition;

use super::{Language, Source, SourceFile, code};

/// A diagram with more parts would be too small to read.
const MOST_PARTS: usize = 30;

/// The parts that can be reached from a program's start.
#[derive(Debug, PartialEq)]
pub struct Outline {
    /// Whether the parts are Rust's modules, and not functions.
    pub is_of_modules: bool,
    /// The start comes first, and each part before those that it uses.
    pub names: Vec<String>,
    /// A user and what it uses, as indices. A use that closes a cycle is left out.
    pub uses: Vec<(usize, usize)>,
}

/// A module or a function.
struct Unit {
    name: String,
    /// The names by which others use it.
    offers: Vec<String>,
    /// The names that its code uses.
    mentions: HashSet<String>,
}

impl Source {
    /// Its modules if it is a Rust crate, and otherwise its functions. Names are not resolved, so
    /// two functions with the same name count as one.
    pub fn outline(&self) -> Outline {
        let files = self.files.iter().filter(|file| !file.is_test());
        let is_of_modules = self.files.iter().any(|file| file.name == "src/lib.rs");
        let found = match is_of_modules {
            true => files
                .filter(|file| file.stem() != "main")
                .map(module)
                .collect_vec(),
            false => files.flat_map(functions).collect_vec(),
        };
        let mut units: Vec<Unit> = Vec::new();
        let mut indices = HashMap::new();
        for unit in found {
            let index = *indices.entry(unit.name.clone()).or_insert(units.len());
            match units.get_mut(index) {
                Some(known) => {
                    known.offers.extend(unit.offers);
                    known.mentions.extend(unit.mentions);
                }
                None => units.push(unit),
            }
        }
        let starts = ["lib", &self.entry().name, "main"];
        let start = starts
            .iter()
            .find_map(|start| units.iter().position(|unit| unit.name == *start));

        let (mut order, mut uses) = (Vec::new(), Vec::new());
        if let Some(start) = start {
            visit(start, &units, &mut Vec::new(), &mut order, &mut uses);
        }
        order.reverse();
        let index = |unit| order.iter().position(|&other| other == unit);
        let uses = uses
            .iter()
            .filter_map(|&(user, used)| index(user).zip(index(used)));
        let mut uses = uses
            .filter(|(user, used)| user < used)
            .sorted()
            .collect_vec();
        if is_of_modules {
            uses = without_shortcuts(&uses);
        }
        let names = order.iter().map(|&unit| units[unit].name.clone()).collect();
        Outline {
            is_of_modules,
            names,
            uses,
        }
    }
}

/// A depth-first search, which adds a unit to `finished` after all those that it uses.
fn visit(
    at: usize,
    units: &[Unit],
    seen: &mut Vec<usize>,
    finished: &mut Vec<usize>,
    uses: &mut Vec<(usize, usize)>,
) {
    seen.push(at);
    let is_used = |unit: &Unit| unit.offers.iter().any(|it| units[at].mentions.contains(it));
    for used in units.iter().positions(is_used).rev() {
        if !seen.contains(&used) && seen.len() < MOST_PARTS {
            visit(used, units, seen, finished, uses);
        }
        uses.push((at, used));
    }
    finished.push(at);
}

/// Drops the use of C by A if A uses B and B uses C. Otherwise nearly every module would point at
/// every other one.
fn without_shortcuts(uses: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let has_detour = |&(from, to): &(usize, usize)| {
        let mut reached = vec![from];
        // The uses are sorted and all lead forwards, so one pass finds every path.
        for &(user, used) in uses.iter().filter(|&&other| other != (from, to)) {
            if reached.contains(&user) {
                reached.push(used);
            }
        }
        reached.contains(&to)
    };
    uses.iter().copied().filter(|it| !has_detour(it)).collect()
}

/// A file counts as part of the module at the top of its path.
fn module(file: &SourceFile) -> Unit {
    let path = file.name.trim_start_matches("src/");
    let name = code::stem(path.split('/').next().unwrap_or(path)).to_owned();
    let syntax = file.syntax();
    let is_public = |its: &&Definition| {
        let line = file.text[..its.range.start].rsplit('\n').next();
        line.is_some_and(|it| it.starts_with("pub ") || it.starts_with("pub(crate) "))
    };
    let types = syntax.types().filter(is_public).map(|it| it.name.clone());
    // A variable may have a module's name, so that name counts only in a path or after `mod`.
    let offers = types.chain([format!("{name}::")]).collect();
    let mut mentions = HashSet::new();
    for word in syntax.words() {
        mentions.insert(word.text().to_owned());
        if word.is_before(&["::"]) || word.is_after(&["mod"]) {
            mentions.insert(format!("{}::", word.text()));
        }
    }
    Unit {
        name,
        offers,
        mentions,
    }
}

/// The functions of `file`. In Python, the code outside them is a unit with the file's name.
fn functions(file: &SourceFile) -> Vec<Unit> {
    let unit = |name: &str| Unit {
        name: name.to_owned(),
        offers: vec![name.to_owned()],
        mentions: HashSet::new(),
    };
    let (syntax, is_python) = (file.syntax(), file.language == Language::Python);
    let mut functions = syntax.functions().peekable();
    let mut units = Vec::new();
    // The units around the current word, each with the offset at which it ends.
    let mut open = Vec::new();
    if is_python {
        units.push(unit(&file.name));
        open.push((0, file.text.len()));
    }
    let mut outer_depth = 0;
    for word in syntax.words() {
        let offset = word.range().start;
        while open.pop_if(|(_, end)| *end <= offset).is_some() {}
        // A method of Java's anonymous classes is never called by name, so outside Python a nested
        // function counts as part of the one around it.
        while let Some(function) = functions.next_if(|it| it.range.start <= offset) {
            if is_python || open.is_empty() {
                open.push((units.len(), function.range.end));
                units.push(unit(&function.name));
                outer_depth = word.depth();
            }
        }
        let is_in_body = is_python || word.depth() > outer_depth;
        if let Some(&(index, _)) = open.last().filter(|_| is_in_body) {
            units[index].mentions.insert(word.text().to_owned());
        }
    }
    units
}

#[cfg(test)]
mod tests {
    use super::*;

    fn uses(language: Language, files: &[(&str, &str)]) -> String {
        let Outline { names, uses, .. } = Source::of(language, files).outline();
        let pairs = uses
            .iter()
            .map(|&(a, b)| format!("{}>{}", names[a], names[b]));
        pairs.sorted().join(" ")
    }

    #[test]
    fn calls_are_found_and_cycles_comments_and_dead_code_are_not() {
        let c = "int odd(int);\nint even(int n) { if (n) { return odd(n); } }\n\
                 int odd(int n)\n{ return even(n); }\nvoid dead() { odd(1); }\n\
                 int main(void) { /* dead(); */ while (even(2)) {} }";
        assert_eq!(uses(Language::C, &[("a.c", c)]), "even>odd main>even");
        let python = "def f():\n    pass\n\ndef main():\n    f()\n\nmain()\n";
        assert_eq!(
            uses(Language::Python, &[("a.py", python)]),
            "a.py>main main>f"
        );
    }

    #[test]
    fn what_a_nested_function_uses_is_not_lost() {
        let python =
            "def f(): pass\ndef g(): pass\ndef main():\n  def h(): f()\n  h(); g()\nmain()";
        assert_eq!(
            uses(Language::Python, &[("a.py", python)]),
            "a.py>main h>f main>g main>h"
        );
        let java = "class A { void f() {} void main() { new B() { void run() { f(); } }; } }";
        assert_eq!(uses(Language::Java, &[("A.java", java)]), "main>f");
    }

    #[test]
    fn a_crate_shows_its_modules_without_shortcuts() {
        let files = [
            ("src/lib.rs", "mod game; mod list;"),
            ("src/game.rs", "struct Game(List);"),
            ("src/list.rs", "pub struct List; fn f(game: u8) {}"),
        ];
        assert_eq!(uses(Language::Rust, &files), "game>list lib>game");
    }
}
