//! Colours for source code.

use itertools::Itertools;
use lab_course::Language;
use lab_syntax::{Kind, Syntax};

use crate::document::{Colour, Line, Token};

/// The name after one of these keywords is that of a function or a type.
const DEFINING: [&str; 6] = ["class", "def", "enum", "fn", "struct", "trait"];
const CONSTANTS: [&str; 10] = [
    "true", "false", "True", "False", "TRUE", "FALSE", "None", "NULL", "null", "nullptr",
];

/// The lines of a whole source file, numbered from 1.
pub(crate) fn lines(source: &str, language: Language) -> Vec<Line> {
    let syntax = Syntax::of(source, language);
    let code = syntax.tokens().map(|it| (it.range(), colour(it)));
    let comments = (syntax.comments().iter()).map(|range| (range.clone(), Colour::Comment));

    let mut painter = Painter {
        lines: vec![Vec::new()],
    };
    let mut end = 0;
    for (range, colour) in code.merge_by(comments, |a, b| a.0.start <= b.0.start) {
        painter.add(Colour::Plain, &source[end..range.start]);
        end = range.end;
        painter.add(colour, &source[range]);
    }
    painter.add(Colour::Plain, &source[end..]);
    painter.lines.pop_if(|last| last.is_empty());
    let numbered = (1..).zip(painter.lines);
    numbered
        .map(|(number, tokens)| Line {
            number: Some(number),
            tokens,
        })
        .collect()
}

/// For each line of `source`, its pieces: the name of a colour, and the text.
pub fn highlighted(source: &str, language: Language) -> Vec<Vec<(&'static str, String)>> {
    let piece = |Token { colour, text }| match colour {
        Colour::Comment => ("comment", text),
        Colour::Keyword => ("keyword", text),
        Colour::Literal => ("literal", text),
        Colour::Name => ("name", text),
        Colour::Plain | Colour::Missing | Colour::Extra => ("plain", text),
    };
    let pieces = |line: Line| line.tokens.into_iter().map(piece).collect();
    lines(source, language).into_iter().map(pieces).collect()
}

fn colour(token: lab_syntax::Token<'_>) -> Colour {
    match token.kind() {
        Kind::Number | Kind::String => Colour::Literal,
        _ if CONSTANTS.contains(&token.text()) => Colour::Literal,
        Kind::Keyword | Kind::Directive => Colour::Keyword,
        Kind::Name if DEFINING.iter().any(|word| token.is_after(&[word])) => Colour::Name,
        Kind::Name | Kind::Symbol => Colour::Plain,
    }
}

/// Collects coloured text into lines, and joins neighbours that have the same colour.
struct Painter {
    lines: Vec<Vec<Token>>,
}

impl Painter {
    fn add(&mut self, colour: Colour, text: &str) {
        for (index, piece) in text.split('\n').enumerate() {
            self.lines.extend((index > 0).then(Vec::new));
            let Some(line) = self.lines.last_mut().filter(|_| !piece.is_empty()) else {
                continue;
            };
            let token = Token::new(colour, piece);
            match line.last_mut() {
                Some(last) if last.colour == colour => last.text += &token.text,
                _ => line.push(token),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn tokens_are_coloured() {
        let all = lines(
            "fn six<'a>(_: &'a u8) { 6 } // fn\n/* a\nb */ \"//\"",
            Language::Rust,
        );
        for (line, colour, text) in [
            (0, Colour::Keyword, "fn"),
            (0, Colour::Name, "six"),
            (0, Colour::Plain, "<'a>(_: &'a u8) { "),
            (0, Colour::Literal, "6"),
            (0, Colour::Comment, "// fn"),
            (2, Colour::Comment, "b */"),
            (2, Colour::Literal, "\"//\""),
        ] {
            assert!(
                all[line].tokens.contains(&Token::new(colour, text)),
                "{all:?}"
            );
        }
    }

    proptest! {
        #![proptest_config(lab_kit::testing::seeded())]

        #[test]
        fn the_tokens_spell_the_source(source in r#"[if1甲 \n"'/*#\\]{0,30}"#) {
            for language in Language::ALL {
                let spell = |line: Line| line.tokens.iter().map(|token| &token.text).join("");
                prop_assert!(lines(&source, language).into_iter().map(spell).eq(source.lines()));
            }
        }
    }
}
