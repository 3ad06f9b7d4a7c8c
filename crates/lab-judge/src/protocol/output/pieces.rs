//! Cuts an output into pieces, each with a key by which it is recognised in every other output.

use std::collections::HashMap;
use std::ops::Range;

use itertools::iproduct;

use super::answer::states_a_fact;
use super::clauses::{Clause, Datum};

/// What tells one piece from another, besides the words before it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Cut {
    /// The words after it on its line. These tell `person 3 has…` from `person 3 leaves`.
    by_next_words: bool,
    by_line: Lines,
    by_place: Place,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Anywhere,
    /// The last different words before it. These tell `in: V1 V2` from `out: V2 V1`.
    UnderHeading,
    /// Whether its words occur again. One function may print both the input and the answer.
    LastTime,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Lines {
    #[default]
    Together,
    LastApart,
    EachApart,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub(super) words: String,
    next_words: String,
    heading: String,
    is_last_time: bool,
    has_data: bool,
    /// This is last, so that the lines of one clause are neighbours in a sorted map.
    line: usize,
}

/// Some data of one clause, or its words if they may be a fact by themselves.
#[derive(Debug)]
pub(super) struct Piece<'a> {
    pub(super) key: Key,
    /// The clause's words, if they could be one of the assignment's labels for this piece.
    pub(super) label: &'a str,
    pub(super) data: &'a [Datum<'a>],
    /// Where the clause's words are.
    pub(super) place: Range<usize>,
}

impl Cut {
    /// Every way to cut, the simplest first.
    pub(super) fn all() -> impl Iterator<Item = Cut> {
        let lines = [Lines::Together, Lines::LastApart, Lines::EachApart];
        let places = [Place::Anywhere, Place::UnderHeading, Place::LastTime];
        let all = iproduct!(places, lines, [false, true]);
        all.map(|(by_place, by_line, by_next_words)| Cut {
            by_next_words,
            by_line,
            by_place,
        })
    }

    pub(super) fn pieces<'a>(self, clauses: &'a [Clause<'a>]) -> Vec<Piece<'a>> {
        let all = clauses.iter().enumerate();
        let all = all.filter(|_| self.by_place == Place::LastTime);
        let last_times: HashMap<&str, usize> = all.map(|(at, it)| (&*it.words, at)).collect();
        let (mut pieces, mut heading) = (Vec::new(), "");
        for (index, clause) in clauses.iter().enumerate() {
            if let Some(before) = clauses[..index].last()
                && self.by_place == Place::UnderHeading
                && before.words != clause.words
            {
                heading = &before.words;
            }
            let piece = |data: &'a [Datum], line, next_words: &str| Piece {
                key: Key {
                    words: clause.words.clone(),
                    next_words: next_words.to_owned(),
                    heading: heading.to_owned(),
                    is_last_time: last_times.get(&*clause.words) == Some(&index),
                    has_data: !data.is_empty(),
                    line,
                },
                label: match data.first() {
                    Some(first) if first.line > 0 && !clause.words.ends_with(':') => "",
                    Some(first) if first.line > clause.data[0].line => "",
                    _ => clause.label(),
                },
                data,
                place: clause.place.clone(),
            };
            if states_a_fact(clause) {
                pieces.push(piece(&[], 0, ""));
            }
            let last_line = clause.data.last().map_or(0, |it| it.line);
            let line_of = |datum: &Datum| match self.by_line {
                Lines::Together => 0,
                Lines::LastApart => usize::from(datum.line == last_line),
                Lines::EachApart => datum.line,
            };
            let next = clauses.get(index + 1);
            let next = next.filter(|it| self.by_next_words && it.is_on_same_line);
            for data in clause.data.chunk_by(|a, b| line_of(a) == line_of(b)) {
                let next = next.filter(|_| data[data.len() - 1].line == last_line);
                pieces.push(piece(
                    data,
                    line_of(&data[0]),
                    next.map_or("", |it| &it.words),
                ));
            }
        }
        pieces
    }
}

impl Piece<'_> {
    /// Whether it looks just like one more item of a list that ends with `before`.
    pub(super) fn continues(&self, before: &Piece) -> bool {
        let last_line = before.data.chunk_by(|a, b| a.line == b.line).next_back();
        self.key.words == before.key.words
            && (self.key.next_words.is_empty() || self.key.next_words == before.key.next_words)
            && last_line.is_some_and(|line| line.len() == self.data.len())
    }
}

impl Key {
    /// The key of the first line of the same clause.
    pub(super) fn first_line(&self) -> Key {
        Key {
            line: 0,
            ..self.clone()
        }
    }
}
