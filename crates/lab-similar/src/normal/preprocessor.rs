//! As much of C's preprocessor as it takes to see through `#define N 100` and `#if 0`.

use std::collections::HashMap;

use lab_syntax::Kind;

use super::Word;

/// Macros that use each other could otherwise grow without limit.
const LONGEST_MACRO: usize = 64;

/// The macros without parameters, of all the files of one program.
#[derive(Default)]
pub(super) struct Preprocessor<'a> {
    macros: HashMap<&'a str, Vec<Word<'a>>>,
}

impl<'a> Preprocessor<'a> {
    /// Notes the macros among `words`. Returns the rest, without any directive or what `#if 0`
    /// turns off.
    pub(super) fn take_directives(&mut self, mut words: &[Word<'a>], text: &str) -> Vec<Word<'a>> {
        let mut code = Vec::with_capacity(words.len());
        // How many conditionals are open, counted from the `#if 0`.
        let mut turned_off = 0;
        while let Some(&first) = words.first() {
            if first.kind != Kind::Directive {
                code.extend((turned_off == 0).then_some(first));
                words = &words[1..];
                continue;
            }
            let end = line_end(text, first.end);
            let (line, rest) = words.split_at(words.partition_point(|it| it.start < end).max(1));
            words = rest;
            match (first.text[1..].trim(), &line[1..]) {
                ("if" | "ifdef" | "ifndef", _) if turned_off > 0 => turned_off += 1,
                ("endif", _) if turned_off > 0 => turned_off -= 1,
                ("else" | "elif", _) if turned_off == 1 => turned_off = 0,
                ("if", [test]) if test.text == "0" => turned_off = 1,
                ("define", [name, body @ ..]) if turned_off == 0 => self.define(*name, body),
                _ => {}
            }
        }
        code
    }

    fn define(&mut self, name: Word<'a>, body: &[Word<'a>]) {
        let has_parameters =
            (body.first()).is_some_and(|it| it.text == "(" && it.start == name.end);
        let body = self.expand(body.to_vec());
        if !has_parameters && body.len() <= LONGEST_MACRO {
            self.macros.insert(name.text, body);
        }
    }

    /// Replaces each macro by its body.
    pub(super) fn expand(&self, words: Vec<Word<'a>>) -> Vec<Word<'a>> {
        let mut expanded = Vec::with_capacity(words.len());
        for word in words {
            match self.macros.get(word.text) {
                Some(body) => expanded.extend(body.iter().map(|it| word.changed(it.text, it.kind))),
                None => expanded.push(word),
            }
        }
        expanded
    }
}

/// Where the line ends that has the offset `from`. A backslash joins it to the next line.
fn line_end(text: &str, from: usize) -> usize {
    let mut breaks = text[from..].match_indices('\n').map(|(at, _)| from + at);
    let end = breaks.find(|&at| !text[..at].ends_with('\\'));
    end.unwrap_or(text.len())
}
