//! Writes every loop as a `while`, so that it does not matter which kind was used.

use lab_syntax::Kind;

use super::{Place, Reader, Words};
use crate::normal::words::{bracketed, find, paired, split};
use crate::normal::{Role, Word, rewriting};

/// The three parts of C's `for`.
#[derive(Default)]
struct Heading<'a> {
    start: Vec<Word<'a>>,
    test: Vec<Word<'a>>,
    update: Vec<Word<'a>>,
}

impl<'a> Reader<'_, 'a> {
    pub(super) fn any_loop<'w>(&mut self, words: Words<'w, 'a>, mut place: Place) -> Words<'w, 'a> {
        if words[0].text == "do" {
            return self.do_loop(&words[1..], place);
        }
        let (inside, body) = self.test(&words[1..]);
        let heading = match split(inside, ";")[..] {
            [start, test, update] => Heading {
                start: start.to_vec(),
                test: test.to_vec(),
                update: update.to_vec(),
            },
            _ => counting_loop(inside).unwrap_or_else(|| Heading {
                test: inside.to_vec(),
                ..Heading::default()
            }),
        };
        self.clauses(&heading.start, place);
        let mut test = rewriting::expression(&heading.test);
        match rewriting::constant(&test) {
            Some(false) => return self.skip(body, place),
            Some(true) => test.clear(),
            None => {}
        }
        let written = &words[..words.len() - body.len()];
        place.parent = Some(self.add(Role::Loop, test, written, place));
        let rest = self.statement(body, place);
        self.clauses(&heading.update, place);
        rest
    }

    /// Adds statements that are separated by commas.
    fn clauses(&mut self, words: Words<'_, 'a>, place: Place) {
        for clause in split(words, ",") {
            self.is_declaring = self.simple(clause, false, place);
        }
        self.is_declaring = false;
    }

    /// `words` are those after the `do`.
    fn do_loop<'w>(&mut self, words: Words<'w, 'a>, mut place: Place) -> Words<'w, 'a> {
        if words.first().is_none_or(|it| it.text != "{") {
            return words;
        }
        let (body, ending) = bracketed(words);
        let (test, rest) = self.test(ending.get(1..).unwrap_or_default());
        let mut test = rewriting::expression(test);
        let constant = rewriting::constant(&test);
        if constant == Some(true) {
            test.clear();
        }
        if constant != Some(false) {
            let written = &ending[..ending.len() - rest.len()];
            place.parent = Some(self.add(Role::Loop, test, written, place));
        }
        self.block(body, place);
        rest
    }
}

/// The parts of Python's `i in range(a, b)`, or of Rust's `i in a..b`.
fn counting_loop<'a>(words: Words<'_, 'a>) -> Option<Heading<'a>> {
    let [counter, keyword, items @ ..] = words else {
        return None;
    };
    if keyword.text != "in" {
        return None;
    }
    let zero = [keyword.changed("0", Kind::Number)];
    let (from, comparison, to) = match (items, find(items, &["..", "..="])) {
        (_, Some(at)) if items[at].text == ".." => (&items[..at], "<", &items[at + 1..]),
        (_, Some(at)) => (&items[..at], "<=", &items[at + 1..]),
        ([name, list @ ..], None) if name.text == "range" && !list.is_empty() => {
            match split(bracketed(list).0, ",")[..] {
                [to] => (&zero[..], "<", to),
                [from, to] => (from, "<", to),
                _ => return None,
            }
        }
        _ => return None,
    };
    // Rust's `_` is a counter like any other.
    let counter = counter.changed(counter.text, Kind::Name);
    let with =
        |symbol, rest: Words<'_, 'a>| paired([&[counter, keyword.symbol(symbol)], rest].concat());
    Some(Heading {
        start: with("=", from),
        test: with(comparison, to),
        update: with("++", &[]),
    })
}
