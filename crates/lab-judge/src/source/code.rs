//! Looking into source text, just far enough to see which files and names it uses.

use std::ops::Range;

use regex::Captures;

use super::branches::{self, Role};
use super::{Language, SourceFile};
use crate::regex;

/// What an `#include` line names.
pub(crate) struct Include {
    /// Where the path stands in the text, with its quotes or brackets.
    pub(crate) range: Range<usize>,
    pub(crate) path: String,
    pub(crate) is_quoted: bool,
}

impl Include {
    /// Whether it may mean a file of the student's. A project can put those on the search path, so
    /// brackets rule that out only around the name of a usual header.
    pub(crate) fn may_be_own(&self) -> bool {
        let usual = "assert conio ctype direct errno float fstream inttypes io iomanip iostream \
            limits locale malloc math memory process signal stdarg stdbool stddef stdint stdio \
            stdlib string strings time unistd wchar windows";
        let path = self.path.to_ascii_lowercase();
        let is_usual = |stem| usual.split(' ').any(|it| it == stem);
        self.is_quoted
            || (path.contains('.')
                && !path.starts_with("sys/")
                && !path.starts_with("bits/")
                && !path.strip_suffix(".h").is_some_and(is_usual))
    }
}

impl SourceFile {
    /// The text with its comments and literals blanked. Every byte keeps its offset.
    pub(crate) fn bare(&self) -> String {
        self.blanked(|_| true)
    }

    /// The text with only its comments blanked. In Python a long string mostly is one.
    pub(crate) fn without_comments(&self) -> String {
        let is_long_string =
            |it: &str| self.language == Language::Python && it.starts_with(r#"""""#);
        self.blanked(|found| found.starts_with(['/', '#']) || is_long_string(found))
    }

    /// The bare text, in C and C++ also without the directives and the branches that they skip.
    pub(crate) fn compiled_code(&self) -> String {
        match self.language.is_c_or_cpp() {
            true => branches::only(Role::Code, &self.bare()),
            false => self.bare(),
        }
    }

    /// Every word of its Python imports, among which are the modules' names.
    pub(crate) fn imports(&self) -> Vec<String> {
        let bare = self.bare();
        let lines = regex!(r"(?m)^\s*(?:from|import)\s.*").find_iter(&bare);
        let words = lines.flat_map(|line| names(line.as_str()));
        words.map(|word| word.text.to_owned()).collect()
    }

    /// Its `#include` lines, but for those in comments.
    pub(crate) fn includes(&self) -> Vec<Include> {
        let code = self.without_comments();
        let line = regex!(r#"(?m)^[ \t]*#[ \t]*include[ \t]*([<"]([^>"\n]+)[>"])"#);
        let include = |line: Captures| Include {
            range: line.get(1).expect("it is in the pattern").range(),
            path: line[2].trim().to_owned(),
            is_quoted: line[1].starts_with('"'),
        };
        line.captures_iter(&code).map(include).collect()
    }

    /// The paths that it includes, but for those in a branch that is skipped.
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
        let own = self.includes().into_iter().filter(Include::may_be_own);
        own.map(|line| line.path)
    }

    /// Whether a program could start in this file.
    pub(crate) fn has_main(&self) -> bool {
        let main = match self.language {
            Language::Python => return true,
            Language::Rust => regex!(r"\bfn\s+main\s*\("),
            _ => regex!(r"\b(?:main|_tmain)\s*\([^;{]*\{"),
        };
        main.is_match(&self.compiled_code())
    }

    /// Whether it has C++'s words, or a parameter that is a reference.
    pub(crate) fn looks_like_cpp(&self) -> bool {
        regex!(r"\b(?:cin|cout|class|namespace)\b|[(,]\s*\w+[\s*]*&\s*\w+\s*[,)]")
            .is_match(&self.bare())
    }

    fn blanked(&self, is_unwanted: impl Fn(&str) -> bool) -> String {
        let comment_or_literal = match self.language {
            Language::Python => {
                regex!(r#"#.*|(?s:""".*?""")|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#)
            }
            Language::Java => regex!(
                r#"//.*|(?s:/\*.*?\*/|""".*?""")|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'"#
            ),
            _ => regex!(r#"//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'"#),
        };
        let replacement = |found: &Captures| match is_unwanted(&found[0]) {
            true => blank(&found[0]),
            false => found[0].to_owned(),
        };
        comment_or_literal
            .replace_all(&self.text, replacement)
            .into_owned()
    }
}

/// As many spaces as `text` has bytes, with its line breaks kept.
pub(crate) fn blank(text: &str) -> String {
    let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
    text.bytes().map(blank).collect()
}

/// Each place where `word` stands in `code` and is not part of a longer name.
pub(crate) fn places_of(code: &str, word: &str) -> impl Iterator<Item = Range<usize>> {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let places = code.match_indices(word).map(|(at, it)| at..at + it.len());
    places.filter(move |it| {
        !code[..it.start].ends_with(is_letter) && !code[it.end..].starts_with(is_letter)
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
        names(declarator).last().map(|name| name.text)
    })
}

/// The names in bare code, each with its offset and the number of braces that are open there.
pub(crate) fn names(bare: &str) -> impl Iterator<Item = Name<'_>> {
    let mut depth = 0_usize;
    regex!(r"[{}]|\w+")
        .find_iter(bare)
        .filter_map(move |found| {
            match found.as_str() {
                "{" => depth += 1,
                "}" => depth = depth.saturating_sub(1),
                text => {
                    let offset = found.start();
                    return Some(Name {
                        text,
                        offset,
                        depth,
                    });
                }
            }
            None
        })
}

/// A keyword, an identifier or a number.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Name<'a> {
    pub(crate) text: &'a str,
    pub(crate) offset: usize,
    pub(crate) depth: usize,
}

pub(crate) fn without_spaces(code: &str) -> String {
    code.split_whitespace().collect()
}

/// The last part of a path that was written on any platform.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// That part without its extension.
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
