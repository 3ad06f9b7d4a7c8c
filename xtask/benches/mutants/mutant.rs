//! The programs that differ from a C solution in one token, or lack one of its statements.

use std::fmt::{self, Display, Formatter};
use std::iter::successors;
use std::ops::Range;

use lab_judge::regex;

/// A source text with one piece replaced.
pub(crate) struct Mutant<'a> {
    original: &'a str,
    place: Range<usize>,
    replacement: String,
}

impl Mutant<'_> {
    /// The whole program.
    pub(crate) fn text(&self) -> String {
        let mut text = self.original.to_owned();
        text.replace_range(self.place.clone(), &self.replacement);
        text
    }
}

/// The number of the changed line, and that line before and after the change.
impl Display for Mutant<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let index = self.original[..self.place.start].matches('\n').count();
        let line = |text: &str| text.lines().nth(index).unwrap_or("").trim().to_owned();
        let (old, new) = (line(self.original), line(&self.text()));
        write!(f, "line {}\n  - {old}\n  + {new}", index + 1)
    }
}

/// Every mutant of `original`, which must be laid out with spaces round its binary operators.
pub(crate) fn all(original: &str) -> Vec<Mutant<'_>> {
    let mut mutants = with_another_token(original);
    mutants.extend(without_a_statement(original));
    mutants
}

fn without_a_statement(original: &str) -> impl Iterator<Item = Mutant<'_>> {
    // A line that starts with two words declares or returns something, and is left alone.
    let statements = regex!(r"(?m)^ +[\w*]+(?:[-+(\[.].*| [-+]?= .*)?;$");
    statements.find_iter(original).map(move |statement| Mutant {
        original,
        place: statement.range(),
        replacement: ";".to_owned(),
    })
}

fn with_another_token(original: &str) -> Vec<Mutant<'_>> {
    let tokens = regex!(
        r#"(?x)
          # These are matched whole, so that nothing inside them is changed.
          /\*(?s:.*?)\*/ | //.* | \#include.* | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*'
          | int\ main | exit\(1\)
          # The spaces tell a product from a pointer.
          | \x20(?: [-+*/%<>=!]=? | && | \|\| )\x20 | \+\+ | -- | ! | long\ long | \w+"#
    );
    let mutants = tokens.find_iter(original).flat_map(|token| {
        let replacements = replacements(token.as_str()).into_iter();
        replacements.map(move |replacement| Mutant {
            original,
            place: token.range(),
            replacement,
        })
    });
    mutants.collect()
}

fn replacements(token: &str) -> Vec<String> {
    if let Ok(number) = token.parse() {
        return other_numbers(number).map(|it| it.to_string()).collect();
    }
    let others: &[&str] = match token {
        " < " => &[" <= ", " != "],
        " <= " => &[" < ", " == "],
        " > " => &[" >= ", " != "],
        " >= " => &[" > ", " == "],
        " == " => &[" != ", " <= ", " >= "],
        " != " => &[" == ", " < ", " > "],
        " + " => &[" - "],
        " - " | " * " => &[" + "],
        " / " => &[" % "],
        " % " => &[" / "],
        " += " => &[" -= ", " = "],
        " -= " => &[" += ", " = "],
        "++" => &["--"],
        "--" => &["++"],
        " && " => &[" || "],
        " || " => &[" && "],
        "!" => &[""],
        "left" => &["right"],
        "right" => &["left"],
        "head" => &["tail"],
        "tail" => &["head"],
        "while" => &["if"],
        "true" => &["false"],
        "false" => &["true"],
        "break" => &["continue"],
        "continue" => &["break"],
        // A type without a sign holds twice as much, and so is the harder one to catch.
        "int" => &["char", "unsigned char", "short", "unsigned short"],
        "long long" | "Money" => &["int", "unsigned", "float"],
        _ => &[],
    };
    others.iter().map(|&other| other.to_owned()).collect()
}

/// The neighbours of `number`, and for an array's length or a limit, much lower numbers too.
fn other_numbers(number: i64) -> impl Iterator<Item = i64> {
    let halves = successors(Some(number / 2), |lower| Some(lower / 4));
    let much_lower = halves.take_while(|&lower| lower >= 4);
    [number - 1, number + 1].into_iter().chain(much_lower)
}
