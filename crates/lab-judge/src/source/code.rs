//! Looking into source text, just far enough to see which files and names it uses.

use std::ops::Range;

use regex::Captures;

use super::{Language, SourceFile};
use crate::regex;

/// What an `#include` line names.
pub(crate) struct Include {
    /// Where the path stands in the text, with its quotes or brackets.
    pub(crate) range: Range<usize>,
    pub(crate) path: String,
    pub(crate) is_quoted: bool,
}

impl SourceFile {
    /// The text with its comments and literals blanked. Every byte keeps its offset.
    pub(crate) fn bare(&self) -> String {
        self.blanked(|_| true)
    }

    /// The text with only its comments blanked. In Python a long string mostly is one.
    pub(crate) fn without_comments(&self) -> String {
        self.blanked(|found| found.starts_with(['/', '#']) || found.starts_with(r#"""""#))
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
            path: line[2].to_owned(),
            is_quoted: line[1].starts_with('"'),
        };
        line.captures_iter(&code).map(include).collect()
    }

    /// The paths that it includes in quotes, which may be the student's own files.
    pub(crate) fn quoted_includes(&self) -> impl Iterator<Item = String> {
        let quoted = self.includes().into_iter().filter(|line| line.is_quoted);
        quoted.map(|line| line.path)
    }

    /// Whether a program could start in this file.
    pub(crate) fn has_main(&self) -> bool {
        let main = match self.language {
            Language::Python => return true,
            Language::Rust => regex!(r"\bfn\s+main\s*\("),
            _ => regex!(r"\b(?:main|_tmain)\s*\([^;{]*\{"),
        };
        main.is_match(&self.bare())
    }

    /// Whether it has C++'s words, or a parameter that is a reference.
    pub(crate) fn looks_like_cpp(&self) -> bool {
        regex!(r"\b(?:cin|cout|class|namespace)\b|[(,]\s*\w+[\s*]*&\s*\w+\s*[,)]")
            .is_match(&self.bare())
    }

    fn blanked(&self, is_unwanted: fn(&str) -> bool) -> String {
        let comment_or_literal = match self.language {
            Language::Python => {
                regex!(r#"#.*|(?s:""".*?""")|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#)
            }
            _ => regex!(r#"//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'"#),
        };
        let blank = |found: &Captures| {
            if !is_unwanted(&found[0]) {
                return found[0].to_owned();
            }
            let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
            found[0].bytes().map(blank).collect()
        };
        comment_or_literal
            .replace_all(&self.text, blank)
            .into_owned()
    }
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
