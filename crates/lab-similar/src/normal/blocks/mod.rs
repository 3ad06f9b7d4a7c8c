//! Cuts a file's words into statements, and notes which is inside which.
//!
//! Braces, `else` and the kind of a loop leave no trace. A branch that can never run is left out.

mod loops;

use lab_course::Language;
use lab_syntax::{Kind, Syntax};

use super::words::{self, bracketed, find, outermost};
use super::{Role, Statement, Word, rewriting};

/// Deeper blocks are read as if they had no braces, which keeps the recursion shallow.
const DEEPEST_NESTING: usize = 60;

/// The words that start a block of definitions.
#[rustfmt::skip]
const CONTAINERS: [&str; 10] = [
    "class", "enum", "extern", "impl", "interface", "mod", "namespace", "struct", "trait", "union",
];
/// The functions that a language or its library calls by itself.
#[rustfmt::skip]
const CALLED_BY_LIBRARY: [&str; 11] = [
    "WinMain", "_tmain", "compare", "compareTo", "equals", "hashCode", "iterator", "main",
    "operator", "run", "toString",
];

type Words<'w, 'a> = &'w [Word<'a>];

/// Where a statement stands.
#[derive(Clone, Copy, Default)]
struct Place {
    parent: Option<usize>,
    function: Option<usize>,
    depth: usize,
    is_in_trait_impl: bool,
}

struct Reader<'s, 'a> {
    syntax: &'a Syntax,
    language: Language,
    file: usize,
    statements: &'s mut Vec<Statement<'a>>,
    /// Whether the last statement was a declaration that ended with a comma.
    is_declaring: bool,
}

/// Adds the statements of one file to `statements`.
pub(super) fn read<'a>(
    words: Words<'_, 'a>,
    syntax: &'a Syntax,
    file: usize,
    statements: &mut Vec<Statement<'a>>,
) {
    let mut reader = Reader {
        syntax,
        language: syntax.language(),
        file,
        statements,
        is_declaring: false,
    };
    reader.block(words, Place::default());
}

impl<'a> Reader<'_, 'a> {
    fn block(&mut self, mut words: Words<'_, 'a>, place: Place) {
        while !words.is_empty() {
            words = self.statement(words, place);
        }
    }

    /// Reads the first statement of `words`, and returns the words after it.
    fn statement<'w>(&mut self, words: Words<'w, 'a>, mut place: Place) -> Words<'w, 'a> {
        let Some((first, rest)) = words.split_first() else {
            return words;
        };
        place.depth += 1;
        let after = |ends: &[&str]| find(rest, ends).map_or(&rest[..0], |end| &rest[end + 1..]);
        match first.text {
            _ if place.depth > DEEPEST_NESTING => rest,
            "{" => {
                let (inside, rest) = bracketed(words);
                self.block(inside, place);
                rest
            }
            // A Rust attribute.
            "#" => rest.first().map_or(rest, |_| bracketed(rest).1),
            _ if first.is_name() => self.other(words, place),
            "if" | "switch" | "match" => self.branches(words, place),
            "for" | "while" | "loop" | "do" => self.any_loop(words, place),
            ";" | "," | "}" | "else" | "try" | "finally" | "unsafe" => rest,
            "import" | "from" | "package" | "use" | "using" => after(&[";"]),
            "case" | "default" if self.is_like_c() => after(&[":", "->"]),
            _ => self.other(words, place),
        }
    }

    fn is_like_c(&self) -> bool {
        !matches!(self.language, Language::Python | Language::Rust)
    }

    /// Splits what follows a keyword such as `if` into the test and the rest.
    fn test<'w>(&self, words: Words<'w, 'a>) -> (Words<'w, 'a>, Words<'w, 'a>) {
        match words.first() {
            Some(first) if self.is_like_c() && first.text == "(" => bracketed(words),
            _ => words.split_at(find(words, &["{", ";"]).unwrap_or(words.len())),
        }
    }

    /// Reads an `if` with all its `else if`s and its `else`.
    fn branches<'w>(&mut self, mut words: Words<'w, 'a>, mut place: Place) -> Words<'w, 'a> {
        loop {
            let (test, rest) = self.test(&words[1..]);
            let heading = &words[..words.len() - rest.len()];
            let test = rewriting::expression(test);
            let rest = match rewriting::constant(&test) {
                Some(false) => self.skip(rest, place),
                Some(true) => self.statement(rest, place),
                None => {
                    place.parent = Some(self.add(Role::Branch, test, heading, place));
                    self.statement(rest, place)
                }
            };
            words = match rest {
                [next, ..] if next.text == "elif" => rest,
                [next, then, ..] if next.text == "else" && then.text == "if" => &rest[1..],
                [next, body @ ..] if next.text == "else" => return self.statement(body, place),
                _ => return rest,
            };
        }
    }

    /// Passes over a statement that can never run.
    fn skip<'w>(&mut self, words: Words<'w, 'a>, place: Place) -> Words<'w, 'a> {
        let count = self.statements.len();
        let rest = self.statement(words, place);
        self.statements.truncate(count);
        rest
    }

    /// Reads a simple statement, or a heading and its block.
    fn other<'w>(&mut self, words: Words<'w, 'a>, mut place: Place) -> Words<'w, 'a> {
        let (heading, rest) = words.split_at(self.end_of_clause(words));
        // An arm of a Rust `match`.
        if let Some(arrow) = find(heading, &["=>"]) {
            let pattern = rewriting::expression(&words[..arrow]);
            place.parent = Some(self.add(Role::Branch, pattern, &words[..=arrow], place));
            return self.statement(&words[arrow + 1..], place);
        }
        let Some(end) = rest.first().filter(|it| it.text != "{") else {
            return self.with_block(heading, rest, place);
        };
        let is_value = self.language == Language::Rust && end.text != ";";
        let is_declaration = self.simple(heading, is_value, place);
        self.is_declaring = is_declaration && end.text == "," && self.is_like_c();
        // `if (a) x = 1, y = 2;` has one statement inside the `if`.
        match (end.text, place.parent) {
            (",", Some(_)) if self.is_like_c() => self.statement(&rest[1..], place),
            _ => &rest[1..],
        }
    }

    fn end_of_clause(&self, words: Words) -> usize {
        let mut splits_at_comma = self.language != Language::Python;
        for (index, word) in outermost(words) {
            let is_list = || index > 0 && words[index - 1].is_any(&["=", "]"]) && self.is_like_c();
            match word.text {
                ";" => return index,
                "," if splits_at_comma => return index,
                "{" if !is_list() => return index,
                "class" | "impl" | "|" => splits_at_comma = false,
                _ => splits_at_comma &= !word.defines_function,
            }
        }
        words.len()
    }

    fn with_block<'w>(
        &mut self,
        heading: Words<'w, 'a>,
        rest: Words<'w, 'a>,
        mut place: Place,
    ) -> Words<'w, 'a> {
        let has = |texts: &[&str]| find(heading, texts).is_some();
        let is_rust = self.language == Language::Rust;
        if let Some((name, _)) = outermost(heading).find(|(_, it)| it.defines_function) {
            place = self.add_function(heading, name, place);
        } else if rest.is_empty() {
            self.simple(heading, is_rust, place);
        } else if is_rust && has(&["struct", "enum"]) {
            return bracketed(rest).1;
        } else if has(&CONTAINERS) {
            place.is_in_trait_impl = has(&["impl"]) && has(&["for"]);
        } else {
            let count = self.statements.len();
            self.simple(heading, false, place);
            if self.statements.len() > count {
                place.parent = Some(count);
            }
        }
        self.statement(rest, place)
    }

    /// Returns the place of the function's statements.
    fn add_function(&mut self, heading: Words<'_, 'a>, name_at: usize, place: Place) -> Place {
        let name = heading[name_at].text;
        let is_called_by_library = place.is_in_trait_impl
            || CALLED_BY_LIBRARY.contains(&name)
            || name.starts_with("__")
            || self.syntax.types().any(|it| it.name == name)
            // The rest of a crate may be the starter's, which we are not given.
            || (self.language == Language::Rust && find(heading, &["pub"]).is_some());
        let role = match is_called_by_library {
            true => Role::EntryPoint,
            false => Role::Function,
        };
        let mut words = vec![heading[name_at].changed(name, Kind::Name)];
        if let Some(opening) = find(&heading[name_at..], &["("]) {
            let list = bracketed(&heading[name_at + opening..]).0;
            for parameter in words::split(list, ",") {
                let end = find(parameter, &[":", "=", "["]).unwrap_or(parameter.len());
                words.extend(parameter[..end].iter().rfind(|it| it.is_name()));
            }
        }
        let inside = Place {
            function: Some(self.statements.len()),
            depth: place.depth,
            ..Place::default()
        };
        self.add(role, words, heading, inside);
        inside
    }

    /// Adds a statement that has no block. Returns whether it is a declaration.
    fn simple(&mut self, written: Words<'_, 'a>, is_value: bool, place: Place) -> bool {
        let is_declaring = std::mem::take(&mut self.is_declaring);
        let (declares, words) = rewriting::statement(written, self.language, is_declaring);
        if declares.is_some() || !words.is_empty() {
            let is_return = written[0].text == "return" && self.language == Language::Rust;
            let role = match is_value || is_return {
                true => Role::Value,
                false => Role::Plain,
            };
            let index = self.add(role, words, written, place);
            self.statements[index].declares = declares;
        }
        declares.is_some()
    }

    fn add(&mut self, role: Role, words: Vec<Word<'a>>, written: Words, place: Place) -> usize {
        self.statements.push(Statement {
            role,
            words,
            declares: None,
            parent: place.parent,
            function: place.function,
            file: self.file,
            range: words::range(written),
        });
        self.statements.len() - 1
    }
}
