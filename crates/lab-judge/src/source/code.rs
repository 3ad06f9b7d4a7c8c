//! What the grader asks about one source file, and helpers for pieces of code and for paths.

use std::ops::Range;
use std::sync::Arc;

use lab_course::composed;
use lab_syntax::{Include, Syntax, Token};

use super::branches::{self, Role};
use super::{Language, SourceFile};

impl SourceFile {
    /// The file as it is parsed. That happens when it is first needed, and once for each text.
    pub(crate) fn syntax(&self) -> Arc<Syntax> {
        Syntax::of(&self.text, self.language)
    }

    /// The text with spaces in place of its comments and literals. Every byte keeps its offset.
    pub(crate) fn bare(&self) -> String {
        self.syntax().without_comments_and_strings()
    }

    /// The bare text, in C and C++ also without the directives and the branches that they skip.
    pub(crate) fn compiled_code(&self) -> String {
        match self.language.is_c_or_cpp() {
            true => branches::only(Role::Code, &self.bare()),
            false => self.bare(),
        }
    }

    /// Whether `word` is used in its code. Comments and strings do not count.
    pub(crate) fn mentions(&self, word: &str) -> bool {
        self.text.contains(word) && self.syntax().find(&[word]).next().is_some()
    }

    /// Its `#include` lines.
    pub(crate) fn includes(&self) -> Vec<Include> {
        self.syntax().includes().collect()
    }

    /// The paths that it includes, except in a branch that the compiler skips.
    pub(crate) fn compiled_includes(&self) -> impl Iterator<Item = String> + use<> {
        let directives = branches::only(Role::Directive, &self.bare());
        let is_compiled = move |line: &Include| {
            let before = directives[..line.range.start].trim_end_matches([' ', '\t']);
            before.ends_with("include")
        };
        let lines = self.includes().into_iter().filter(is_compiled);
        lines.map(|line| line.path)
    }

    /// The paths that it includes which may be the student's own files.
    pub(crate) fn own_includes(&self) -> impl Iterator<Item = String> + use<> {
        let own = self.includes().into_iter().filter(may_be_own);
        own.map(|line| line.path)
    }

    /// Whether a program could start in this file.
    pub(crate) fn has_main(&self) -> bool {
        if self.language == Language::Python {
            return true;
        }
        // Most files that have no `main` need not be parsed to see that.
        if !self.text.contains("main") {
            return false;
        }
        let (syntax, compiled) = (self.syntax(), self.compiled_code());
        let mut mains = (syntax.functions()).filter(|it| ["main", "_tmain"].contains(&&*it.name));
        mains.any(|main| {
            // It must not be in a skipped branch, nor be generic like lab-kit's `main::<T>`.
            let rest = compiled[main.range.start..].strip_prefix(&main.name);
            rest.is_some_and(|rest| rest.trim_start().starts_with('('))
        })
    }

    /// Whether it has one of C++'s words, or a parameter that is a reference.
    pub(crate) fn looks_like_cpp(&self) -> bool {
        let words = ["cin", "cout", "class", "namespace"];
        words.iter().any(|word| self.mentions(word))
            || self.syntax().find(&["&"]).any(is_in_reference_parameter)
    }
}

/// Whether `include` may mean a file of the student's. A project can put those on the search path, so
/// brackets rule that out only around the name of a usual header.
pub(crate) fn may_be_own(include: &Include) -> bool {
    let usual = "assert conio ctype direct errno float fstream inttypes io iomanip iostream \
        limits locale malloc math memory process signal stdarg stdbool stddef stdint stdio \
        stdlib string strings time unistd wchar windows";
    let path = include.path.to_ascii_lowercase();
    let is_usual = |stem| usual.split(' ').any(|it| it == stem);
    include.is_quoted
        || (path.contains('.')
            && !path.starts_with("sys/")
            && !path.starts_with("bits/")
            && !path.strip_suffix(".h").is_some_and(is_usual))
}

/// Whether this `&` stands as it does in `(List *&list)`.
fn is_in_reference_parameter(ampersand: Token<'_>) -> bool {
    let mut before = ampersand.preceding().skip_while(|it| it.text() == "*");
    let (its_type, name) = (before.next(), ampersand.following().next());
    its_type.is_some_and(|it| it.is_word() && (it.is_after(&["("]) || it.is_after(&[","])))
        && name.is_some_and(|it| it.is_word() && (it.is_before(&[")"]) || it.is_before(&[","])))
}

/// As many spaces as `text` has bytes, with its line breaks kept.
pub(crate) fn blank(text: &str) -> String {
    let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
    text.bytes().map(blank).collect()
}

fn is_part_of_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Each word in a piece of bare code, with its offset.
pub(crate) fn words(code: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut offset = 0;
    let pieces = code.split_inclusive(|c| !is_part_of_word(c));
    pieces.filter_map(move |piece| {
        let word = (offset, piece.trim_end_matches(|c| !is_part_of_word(c)));
        offset += piece.len();
        (!word.1.is_empty()).then_some(word)
    })
}

/// Each place where `word` stands in `code` and is not part of a longer name.
pub(crate) fn places_of(code: &str, word: &str) -> impl Iterator<Item = Range<usize>> {
    let places = code.match_indices(word).map(|(at, it)| at..at + it.len());
    places.filter(move |it| {
        !code[..it.start].ends_with(is_part_of_word) && !code[it.end..].starts_with(is_part_of_word)
    })
}

pub(crate) fn has_word(code: &str, word: &str) -> bool {
    places_of(code, word).next().is_some()
}

/// The items of a list that begins at `start`, as far as its closing bracket.
pub(crate) fn list_from(bare: &str, start: usize) -> Vec<Range<usize>> {
    let (mut items, mut item_start, mut depth) = (Vec::new(), start, 0);
    for (at, c) in bare[start..].char_indices() {
        depth += i32::from("(<".contains(c)) - i32::from(")>".contains(c));
        if depth < 0 || (depth == 0 && c == ',') {
            items.push(item_start..start + at);
            item_start = start + at + 1;
        }
        if depth < 0 {
            break;
        }
    }
    items
}

/// The names that a declaration such as `int a, *b = 0, c[9]` declares.
pub(crate) fn variables(declaration: &str) -> impl Iterator<Item = &str> {
    let items = list_from(&format!("{declaration})"), 0);
    items.into_iter().filter_map(|item| {
        let declarator = declaration.get(item)?.split(['=', '[']).next()?;
        words(declarator).last().map(|(_, name)| name)
    })
}

pub(crate) fn without_spaces(code: &str) -> String {
    code.split_whitespace().collect()
}

/// The last part of a path that was written on any platform.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The last part of a path, without its extension.
pub(crate) fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Whether a file of this name is only ever included.
pub(crate) fn is_header(path: &str) -> bool {
    let endings = [".h", ".hpp", ".hh", ".hxx", ".inl", ".inc", ".ipp", ".tpp"];
    let path = path.to_ascii_lowercase();
    endings.iter().any(|ending| path.ends_with(ending))
}

/// Whether two names mean the same file on a student's computer. Windows ignores letter case, and
/// macOS may store an accent apart from its letter.
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    match one.is_ascii() && other.is_ascii() {
        true => one.eq_ignore_ascii_case(other),
        false => composed(one).eq_ignore_ascii_case(&composed(other)),
    }
}

/// Where `path` leads from the folder of `file`, with `/` and with `..` only at its start.
pub(crate) fn beside(file: &str, path: &str) -> String {
    let mut parts: Vec<&str> = file.split('/').collect();
    parts.pop();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
