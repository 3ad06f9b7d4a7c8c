//! Which parts of a program use which, as far as their names show it.

use itertools::Itertools;

use super::{Language, Source, SourceFile, code};
use crate::regex;

/// More would not be legible in one diagram.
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
    code: String,
}

impl Source {
    /// Its modules if it is a Rust crate, and otherwise its functions. Nothing is parsed, so
    /// two functions of one name count as one.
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
        for unit in found {
            match units.iter_mut().find(|known| known.name == unit.name) {
                Some(known) => {
                    known.offers.extend(unit.offers);
                    known.code += &unit.code;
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

/// Depth first, so that `finished` ends with the start.
fn visit(
    at: usize,
    units: &[Unit],
    seen: &mut Vec<usize>,
    finished: &mut Vec<usize>,
    uses: &mut Vec<(usize, usize)>,
) {
    seen.push(at);
    let words = code::names(&units[at].code)
        .map(|name| name.text)
        .unique()
        .collect_vec();
    let is_used = |unit: &Unit| {
        unit.offers
            .iter()
            .any(|name| words.contains(&name.as_str()))
    };
    for used in units.iter().positions(is_used).rev() {
        if !seen.contains(&used) && seen.len() < MOST_PARTS {
            visit(used, units, seen, finished, uses);
        }
        uses.push((at, used));
    }
    finished.push(at);
}

/// Drops each use that follows from others, or nearly every module would point at every other.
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
    let code = file.bare();
    let types =
        regex!(r"(?m)^pub(?:\(crate\))? (?:struct|enum|trait|type) (\w+)").captures_iter(&code);
    let mut offers = types.map(|found| found[1].to_owned()).collect_vec();
    offers.push(format!("{name}__"));
    // A module's name may also be a variable's, so it counts only in a path or a declaration.
    let code = regex!(r"\b(\w+)::|\bmod (\w+)")
        .replace_all(&code, "$1$2 ${1}${2}__ ")
        .into_owned();
    Unit { name, offers, code }
}

fn functions(file: &SourceFile) -> Vec<Unit> {
    let unit = |name: &str, code: &str| Unit {
        name: name.to_owned(),
        offers: vec![name.to_owned()],
        code: format!("{code}\n"),
    };
    let bare = file.bare();
    if file.language == Language::Python {
        return python_lines(&bare, &file.name)
            .map(|(name, line)| unit(name, line))
            .collect();
    }
    let opening = match file.language {
        Language::Rust => regex!(r"\bfn\s+(\w+)[^{]*\{"),
        _ => regex!(r"\b(\w+)\s*\((?:[^;{}()]|\([^;{}()]*\))*\)[\w\s,]*(?::[^;{}]*)?\{"),
    };
    let (mut units, mut offset) = (Vec::new(), 0);
    while let Some(found) = opening.captures_at(&bare, offset) {
        let start = found.get_match().end();
        let mut depth = 1;
        let length = bare[start..].find(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        });
        offset = length.map_or(bare.len(), |length| start + length);
        units.push(unit(&found[1], &bare[start..offset]));
    }
    units
}

/// Each line with the function that it is in. The rest belong to the `file` itself.
fn python_lines<'a>(bare: &'a str, file: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let mut owner = file;
    bare.lines().map(move |line| {
        if let Some(name) = regex!(r"^\s*def\s+(\w+)")
            .captures(line)
            .and_then(|found| found.get(1))
        {
            owner = name.as_str();
        } else if line.starts_with(char::is_alphabetic) {
            owner = file;
        }
        (owner, line)
    })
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
    fn a_crate_shows_its_modules_without_shortcuts() {
        let files = [
            ("src/lib.rs", "mod game; mod list;"),
            ("src/game.rs", "struct Game(List);"),
            ("src/list.rs", "pub struct List; fn f(game: u8) {}"),
        ];
        assert_eq!(uses(Language::Rust, &files), "game>list lib>game");
    }
}
