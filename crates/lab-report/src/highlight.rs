//! Colours for source code.

use std::sync::LazyLock;

use lab_course::Language;
use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

use crate::document::{Colour, Line, Token};

/// The grammars can take minutes over a longer line.
const LONGEST_COLOURED: usize = 300;

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_nonewlines);

/// The grammar's scopes and their colours. The first that matches wins.
static COLOURS: LazyLock<Vec<(Scope, Colour)>> = LazyLock::new(|| {
    let colours = [
        ("comment", Colour::Comment),
        ("string", Colour::Literal),
        ("constant", Colour::Literal),
        ("keyword.operator", Colour::Plain),
        ("keyword", Colour::Keyword),
        ("storage", Colour::Keyword),
        ("entity.name", Colour::Name),
        ("support.macro", Colour::Name),
    ];
    let scope = |name| Scope::new(name).expect("the scope's name is well formed");
    colours.map(|(name, colour)| (scope(name), colour)).into()
});

/// The lines of a whole source file, numbered from 1.
pub(crate) fn lines(source: &str, language: Language) -> Vec<Line> {
    let syntax = SYNTAXES.find_syntax_by_name(language.name());
    let mut parser = ParseState::new(syntax.expect("syntect ships a grammar for each language"));
    let mut scopes = ScopeStack::new();
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(source.lines()) {
        // A line that defeats the grammar loses its colours, never its text.
        let tokens = tokens(text, &mut parser, &mut scopes);
        lines.push(Line {
            number: Some(number),
            tokens: tokens.unwrap_or_else(|| vec![Token::new(Colour::Plain, text)]),
        });
    }
    lines
}

fn tokens(line: &str, parser: &mut ParseState, scopes: &mut ScopeStack) -> Option<Vec<Token>> {
    let line = Some(line).filter(|line| line.len() <= LONGEST_COLOURED)?;
    let changes = parser.parse_line(line, &SYNTAXES).ok()?;
    let mut tokens: Vec<Token> = Vec::new();
    for (text, change) in ScopeRegionIterator::new(&changes, line) {
        scopes.apply(change).ok()?;
        let token = Token::new(colour(scopes), text);
        match tokens.last_mut() {
            Some(last) if last.colour == token.colour || text.is_empty() => {
                last.text += &token.text;
            }
            _ => tokens.push(token),
        }
    }
    Some(tokens)
}

fn colour(scopes: &ScopeStack) -> Colour {
    let is_inside = |outer: Scope| scopes.scopes.iter().any(|&scope| outer.is_prefix_of(scope));
    let found = COLOURS.iter().find(|(scope, _)| is_inside(*scope));
    found.map_or(Colour::Plain, |&(_, colour)| colour)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_are_coloured_and_spell_the_line() {
        let source = "fn six() -> u8 { 6 } // fn";
        let tokens = &lines(source, Language::Rust)[0].tokens;
        for (colour, text) in [
            (Colour::Keyword, "fn"),
            (Colour::Name, "six"),
            (Colour::Literal, "6"),
            (Colour::Comment, "// fn"),
        ] {
            assert!(tokens.contains(&Token::new(colour, text)), "{tokens:?}");
        }
        assert_eq!(String::from_iter(tokens.iter().map(|t| &*t.text)), source);
    }
}
