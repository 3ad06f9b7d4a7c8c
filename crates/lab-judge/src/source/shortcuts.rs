//! Noticing a library's sort or container where a topic asks for the student's own.
//!
//! This goes by names alone, so it only ever points a person to a line.

use std::collections::HashSet;

use lab_course::{Shortcut, shorten};
use regex::Regex;
use serde::{Deserialize, Serialize};

use super::code::without_spaces;
use super::{Given, Language, Source, SourceFile};
use crate::{ReviewFlag, regex};

const LONGEST_QUOTE: usize = 120;

/// The first line that takes a shortcut of one kind.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LibraryUse {
    /// Whether it is a sort or a container.
    pub flag: ReviewFlag,
    /// The file's path within the program.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// What the line says.
    pub code: String,
}

impl Source {
    /// Where it takes each of these `shortcuts`. No line that is `given` counts.
    pub fn library_uses(&self, shortcuts: &[Shortcut], given: &Given) -> Vec<LibraryUse> {
        let bare: Vec<String> = self.files.iter().map(SourceFile::bare).collect();
        let whole = bare.concat();
        let own = own_names(&whole);
        let is_given = |line: &str| {
            let (line, files) = (
                without_spaces(line),
                given.sources.iter().flat_map(|it| &it.files),
            );
            let mut lines = files.flat_map(|file| file.text.lines());
            lines.any(|other| without_spaces(other) == line)
        };
        let first_use = |&shortcut: &Shortcut| {
            if shortcut == Shortcut::SortWithoutComparator && defines_an_order(&whole) {
                return None;
            }
            for (file, bare) in self.files.iter().zip(&bare) {
                for found in pattern(shortcut, file.language).captures_iter(bare) {
                    let (_, [name]) = found.extract();
                    let is_own = own.contains(name) && !found[0].starts_with("std::");
                    let index = bare[..found.get_match().start()].matches('\n').count();
                    let code = file.text.lines().nth(index).unwrap_or_default();
                    if !is_own && !is_given(code) {
                        return Some(LibraryUse {
                            flag: flag(shortcut),
                            file: file.name.clone(),
                            line: index + 1,
                            code: quoted(code),
                        });
                    }
                }
            }
            None
        };
        shortcuts.iter().filter_map(first_use).collect()
    }
}

fn quoted(code: &str) -> String {
    let code = shorten(code.replace('\t', " ").trim(), LONGEST_QUOTE);
    code.chars().map(lab_kit::visible).collect()
}

fn flag(shortcut: Shortcut) -> ReviewFlag {
    match shortcut {
        Shortcut::Sort | Shortcut::SortWithoutComparator => ReviewFlag::LibrarySort,
        _ => ReviewFlag::LibraryContainer,
    }
}

/// The types and functions that the program defines, which may be called as the library's are.
fn own_names(bare: &str) -> HashSet<&str> {
    let definition = regex!(
        r"(?x) \b(?:class|struct|fn|def|type)\s+(\w+)
             | \w[\x20\t*&>\]]+(?:\w+(?:<\w+>)?::)?(\w+)\s*\([^(){};]*\)\s*(?:const\s*)?\{"
    );
    // In Rust, `for x in sort(y) {` and its like look just like a function of C's.
    let is_rust = regex!(r"\bfn\s+main\b").is_match(bare);
    let found = definition.captures_iter(bare);
    let found = found.filter(|found| !is_rust || found.get(1).is_some());
    found.map(|found| found.extract::<1>().1[0]).collect()
}

/// Whether the items have an order of the student's own, which a plain sort would use.
fn defines_an_order(bare: &str) -> bool {
    regex!(r"operator\s*[<>][^<>]|\bcompareTo\b|\b__[lg]t__\b|\bimpl\s+Ord\b").is_match(bare)
}

/// Each alternative has one group, the library's name. Taking items out of the middle of an
/// array counts as using it for a linked list.
#[rustfmt::skip]
fn pattern(shortcut: Shortcut, language: Language) -> &'static Regex {
    use Language::{C, Cpp, Java, Python, Rust};
    use Shortcut::{LinkedList, SearchTree, SequentialList, Sort, SortWithoutComparator, StackOrQueue};

    match (shortcut, language) {
        (Sort, C | Cpp) => regex!(r"(?:std::)?\b(qsort|sort|stable_sort)\s*\("),
        (Sort, Java | Python) => regex!(r"\.(sort)\s*\(|\b(sorted)\s*\("),
        (Sort, Rust) => regex!(r"\.(sort(?:ed)?(?:_unstable)?(?:_by\w*)?)\s*\("),

        (SortWithoutComparator, C | Cpp) => regex!(r"(?:std::)?\b(sort|stable_sort)\s*\((?:[^,;]*,[^,;]*(?:,\s*(?:std::)?(?:greater|less)<[^;]*)?)?\)\s*;"),
        (SortWithoutComparator, Java) => regex!(r"(?:Arrays|Collections)\.(sort)\s*\([^,;]*\)\s*;|\.(sorted)\s*\(\s*\)"),
        (SortWithoutComparator, Python) => regex!(r"\.(sort)\(\s*(?:reverse\s*=\s*\w+)?\)|\b(sorted)\([^,()\n]*(?:,\s*reverse\s*=\s*\w+)?\)"),
        (SortWithoutComparator, Rust) => regex!(r"\.(sort(?:ed)?(?:_unstable)?)\s*\(\s*\)"),

        (SequentialList, C | Cpp) => regex!(r"(?:std::)?\b(vector|deque|list)\s*<[\w\s:*]+>"),
        (SequentialList, Java) => regex!(r"\bnew\s+(?:java\.util\.)?(ArrayList|LinkedList|Vector)\b"),
        // A list or a `Vec` is the only array whose length can be chosen at run time.
        (SequentialList, Python | Rust) => regex!(r"\b(deque|VecDeque)\b"),

        (LinkedList, C | Cpp) => regex!(r"(?:std::)?\b(list|forward_list|deque|queue)\s*<[\w\s:*,<]+>|\.(erase)\s*\("),
        (LinkedList, Java) => regex!(r"\bnew\s+(?:java\.util\.)?(LinkedList|ArrayDeque)\b|\.(remove)\s*\("),
        (LinkedList, Python) => regex!(r"\b(deque)\(|\.(pop|remove|insert)\([^)]|\b(del)\s+[\w.]+\["),
        (LinkedList, Rust) => regex!(r"\b(LinkedList|VecDeque)\b|\.(remove|retain)\s*\("),

        (StackOrQueue, C | Cpp) => regex!(r"(?:std::)?\b(stack|queue|deque|list)\s*<[\w\s:*,<]+>"),
        (StackOrQueue, Java) => regex!(r"\bnew\s+(?:java\.util\.)?(Stack|ArrayDeque|LinkedList)\b"),
        (StackOrQueue, Python) => regex!(r"\b(deque|Queue|LifoQueue)\("),
        (StackOrQueue, Rust) => regex!(r"\b(VecDeque|LinkedList)\b"),

        (SearchTree, C | Cpp) => regex!(r"(?:std::)?\b(set|multiset|priority_queue)\s*<[\w\s:*,<]+>"),
        (SearchTree, Java) => regex!(r"\bnew\s+(?:java\.util\.)?(TreeSet|TreeMap|PriorityQueue)\b"),
        (SearchTree, Python) => regex!(r"\b(bisect|heapq|SortedList)\b"),
        (SearchTree, Rust) => regex!(r"\b(BTreeSet|BTreeMap|BinaryHeap)\b"),
    }
}
