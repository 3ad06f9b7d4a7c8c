//! Colours for source code. Telling comments, literals and keywords apart needs no grammar.

use lab_course::Language;
use lab_judge::regex;
use regex::Regex;

use crate::document::{Colour, Line, Token};

const C: &str = "auto bool break case char const continue default define do double else endif enum \
    extern float for goto if ifdef ifndef include int long return short signed sizeof static struct \
    switch typedef union unsigned void while";
const CPP: &str = "catch class delete friend inline namespace new operator private protected public \
    template this throw try typename using virtual";
const JAVA: &str = "abstract boolean break byte case catch char class continue default do double else \
    enum extends final finally float for if implements import instanceof int interface long new \
    package private protected public return short static super switch this throw throws try var void \
    while";
const PYTHON: &str = "and as assert break class continue def del elif else except finally for from \
    global if import in is lambda nonlocal not or pass raise return try while with yield";
const RUST: &str = "as break const continue crate dyn else enum fn for if impl in let loop match mod \
    move mut pub ref return self Self static struct super trait type use where while";

/// The word after one of these is being defined.
const DEFINING: [&str; 6] = ["class", "def", "enum", "fn", "struct", "trait"];
const CONSTANTS: [&str; 8] = [
    "true", "false", "True", "False", "None", "NULL", "null", "nullptr",
];

/// The lines of a whole source file, numbered from 1.
pub(crate) fn lines(source: &str, language: Language) -> Vec<Line> {
    let (pattern, keywords) = vocabulary(language);
    let mut painter = Painter {
        lines: vec![Vec::new()],
    };
    let (mut end, mut previous) = (0, "");
    for found in pattern.find_iter(source) {
        let (text, gap) = (found.as_str(), &source[end..found.start()]);
        let colour = match text.as_bytes()[0] {
            b'/' | b'#' => Colour::Comment,
            b'"' | b'\'' | b'0'..=b'9' => Colour::Literal,
            _ if CONSTANTS.contains(&text) => Colour::Literal,
            _ if keywords.contains(&text) => Colour::Keyword,
            _ if gap == " " && DEFINING.contains(&previous) => Colour::Name,
            _ => Colour::Plain,
        };
        painter.add(Colour::Plain, gap);
        painter.add(colour, text);
        (end, previous) = (found.end(), text);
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

/// A pattern for a comment, a literal or a word, and the keywords.
fn vocabulary(language: Language) -> (&'static Regex, Vec<&'static str>) {
    let pattern = match language {
        Language::Python => {
            regex!(r#"#.*|(?s:""".*?""")|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[0-9A-Za-z_]+"#)
        }
        _ => regex!(
            r#"//.*|(?s:/\*.*?\*/)|"(?s:\\.|[^"\\])*"|'(?:\\.[^'\n]*|[^'\\\n])'|[0-9A-Za-z_]+"#
        ),
    };
    let keywords: &[&str] = match language {
        Language::C => &[C],
        Language::Cpp => &[C, CPP],
        Language::Java => &[JAVA],
        Language::Python => &[PYTHON],
        Language::Rust => &[RUST],
    };
    (
        pattern,
        keywords.iter().flat_map(|words| words.split(' ')).collect(),
    )
}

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
    use itertools::Itertools;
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
