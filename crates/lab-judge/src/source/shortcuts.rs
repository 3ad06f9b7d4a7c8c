//! Noticing a library's sort or container where a topic asks for the student's own.
//!
//! Types are not known here, only names. So a finding costs no marks: it shows the instructor a
//! line to look at.

use std::collections::HashSet;

use itertools::Itertools;
use lab_course::{Shortcut, shorten};
use lab_syntax::{Kind, Syntax, Token};
use serde::{Deserialize, Serialize};

use super::code::without_spaces;
use super::{Given, Language, Source, SourceFile};
use crate::ReviewFlag;

const LONGEST_QUOTE: usize = 120;
/// In tokens.
const LONGEST_TYPE: usize = 100;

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
    /// Where it takes each of these `shortcuts`. A line that the student was `given` never counts.
    pub fn library_uses(&self, shortcuts: &[Shortcut], given: &Given) -> Vec<LibraryUse> {
        let parsed = self.files.iter().map(SourceFile::syntax).collect_vec();
        // The student's own list or sort may well have the same name as the library's.
        let definitions = (parsed.iter()).flat_map(|it| it.functions().chain(it.types()));
        let own_names: HashSet<&str> = definitions.map(|it| &*it.name).collect();
        let is_own =
            |name: Token| own_names.contains(name.text()) && !name.is_after(&["std", "::"]);
        let is_given = |line: &str| {
            let line = without_spaces(line);
            let files = given.sources.iter().flat_map(|it| &it.files);
            let mut lines = files.flat_map(|file| file.text.lines());
            lines.any(|other| without_spaces(other) == line)
        };
        let first_use = |&shortcut: &Shortcut| {
            let has_own_order = || parsed.iter().any(|it| defines_an_order(it));
            if shortcut == Shortcut::SortWithoutComparator && has_own_order() {
                return None;
            }
            for (file, syntax) in self.files.iter().zip(&parsed) {
                let is_use = |&name: &Token| is_shortcut(name, shortcut, file.language);
                for name in syntax.words().filter(is_use).filter(|&it| !is_own(it)) {
                    let line = name.line();
                    let code = file.text.lines().nth(line - 1).unwrap_or_default();
                    if !is_given(code) {
                        return Some(LibraryUse {
                            flag: flag(shortcut),
                            file: file.name.clone(),
                            line,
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

/// Whether the items have an order of the student's own, which a plain sort would use.
fn defines_an_order(syntax: &Syntax) -> bool {
    syntax.words().any(|word| match word.text() {
        "operator" => (["<", ">", "<=", ">=", "<=>"].iter()).any(|it| word.is_before(&[it])),
        "compareTo" | "__lt__" | "__gt__" => true,
        "Ord" => word.is_after(&["impl"]),
        _ => false,
    })
}

/// Whether `name` is the library's name for this `shortcut`, and is used as such. Removing items
/// from the middle of an array counts as using it in place of a linked list.
#[rustfmt::skip]
fn is_shortcut(name: Token<'_>, shortcut: Shortcut, language: Language) -> bool {
    use Language::{C, Cpp, Java, Python, Rust};
    use Shortcut::{LinkedList, SearchTree, SequentialList, Sort, SortWithoutComparator, StackOrQueue};

    let named = |names: &[&str]| names.contains(&name.text());
    let call = |names| named(names) && name.is_before(&["("]);
    let method = |names| call(names) && name.is_after(&["."]);
    let template = |names| named(names) && has_type_arguments(name);
    let new = |names| named(names) && (name.is_after(&["new"]) || name.is_after(&["new", "java", ".", "util", "."]));
    let has_no_arguments = || name.is_before(&["(", ")"]);

    match (shortcut, language) {
        (Sort, C | Cpp) => call(&["qsort", "sort", "stable_sort"]),
        (Sort, Java | Python) => method(&["sort"]) || call(&["sorted"]),
        (Sort, Rust) => is_rust_sort(name.text()) && name.is_after(&["."]) && name.is_before(&["("]),

        (SortWithoutComparator, C | Cpp) => call(&["sort", "stable_sort"]) && has_no_cpp_comparator(name),
        (SortWithoutComparator, Java) => (method(&["sort"]) && has_no_java_comparator(name)) || (method(&["sorted"]) && has_no_arguments()),
        (SortWithoutComparator, Python) => (method(&["sort"]) || call(&["sorted"])) && has_no_python_key(name),
        (SortWithoutComparator, Rust) => method(&["sort", "sort_unstable", "sorted", "sorted_unstable"]) && has_no_arguments(),

        (SequentialList, C | Cpp) => template(&["vector", "deque", "list"]),
        (SequentialList, Java) => new(&["ArrayList", "LinkedList", "Vector"]),
        // A list or a `Vec` is allowed: it is the only array whose length can be chosen at run time.
        (SequentialList, Python | Rust) => named(&["deque", "VecDeque"]),

        (LinkedList, C | Cpp) => template(&["list", "forward_list", "deque", "queue"]) || method(&["erase"]),
        (LinkedList, Java) => new(&["LinkedList", "ArrayDeque"]) || method(&["remove"]),
        (LinkedList, Python) => call(&["deque"]) || (method(&["pop", "remove", "insert"]) && !has_no_arguments()) || deletes_an_item(name),
        (LinkedList, Rust) => named(&["LinkedList", "VecDeque"]) || method(&["remove", "retain"]),

        (StackOrQueue, C | Cpp) => template(&["stack", "queue", "deque", "list"]),
        (StackOrQueue, Java) => new(&["Stack", "ArrayDeque", "LinkedList"]),
        (StackOrQueue, Python) => call(&["deque", "Queue", "LifoQueue"]),
        (StackOrQueue, Rust) => named(&["VecDeque", "LinkedList"]),

        (SearchTree, C | Cpp) => template(&["set", "multiset", "priority_queue"]),
        (SearchTree, Java) => new(&["TreeSet", "TreeMap", "PriorityQueue"]),
        (SearchTree, Python) => named(&["bisect", "heapq", "SortedList"]),
        (SearchTree, Rust) => named(&["BTreeSet", "BTreeMap", "BinaryHeap"]),
    }
}

/// Tells `list<Node *>` from the comparison in `list < n`.
fn has_type_arguments(name: Token<'_>) -> bool {
    let is_part_of_type = |it: &Token<'_>| {
        it.is_word() || it.kind() == Kind::Number || ["<", "::", "*", ","].contains(&it.text())
    };
    let after_types = || {
        name.following()
            .take(LONGEST_TYPE)
            .find(|it| !is_part_of_type(it))
    };
    name.is_before(&["<"]) && after_types().is_some_and(|it| it.text().starts_with('>'))
}

/// `sort`, `sort_unstable_by_key`, itertools' `sorted_by`, and so on.
fn is_rust_sort(name: &str) -> bool {
    let (stem, _) = name.split_once("_by").unwrap_or((name, ""));
    ["sort", "sorted"].contains(&stem.trim_end_matches("_unstable"))
}

/// `greater<int>()` is the library's comparator, and not the student's.
fn has_no_cpp_comparator(sort: Token<'_>) -> bool {
    let is_librarys = |it: Token<'_>| {
        ["greater", "less"].iter().any(|&order| {
            (it.text() == order && it.is_before(&["<"])) || it.is_before(&["::", order, "<"])
        })
    };
    match sort.arguments().as_deref() {
        Some([] | [_, _]) => true,
        Some([_, _, comparator, ..]) => is_librarys(*comparator),
        _ => false,
    }
}

fn has_no_java_comparator(sort: Token<'_>) -> bool {
    (sort.is_after(&["Arrays", "."]) || sort.is_after(&["Collections", "."]))
        && sort.arguments().is_some_and(|it| it.len() == 1)
}

/// In `sorted(map(rank, hand))`, the order is the student's own although there is no `key`.
fn has_no_python_key(sort: Token<'_>) -> bool {
    let next_bracket = (sort.following().skip(1)).find(|it| ["(", ")"].contains(&it.text()));
    let items = usize::from(sort.text() == "sorted");
    let arguments = sort.arguments().unwrap_or_default();
    next_bracket.is_some_and(|it| it.text() == ")")
        && arguments
            .iter()
            .skip(items)
            .all(|it| it.text() == "reverse")
}

/// Whether it is the `del` in `del self.cards[0]`.
fn deletes_an_item(word: Token<'_>) -> bool {
    let is_in_path = |it: &Token<'_>| it.kind() == Kind::Name || it.text() == ".";
    let after_path = || word.following().find(|it| !is_in_path(it));
    word.text() == "del" && after_path().is_some_and(|it| it.text() == "[")
}
