//! Reading the errors of gcc, clang and their linkers.

use super::draft::RENAMED;
use crate::regex;

/// The output of one run of the compiler.
pub(super) struct Errors {
    pub(super) messages: String,
    pub(super) all: Vec<Diagnostic>,
}

/// An error, or a note that belongs to one.
pub(super) struct Diagnostic {
    /// `None` if it is in none of the student's files.
    pub(super) place: Option<Place>,
    /// With plain quotation marks.
    pub(super) text: String,
    pub(super) notes: Vec<Diagnostic>,
    pub(super) is_linker: bool,
}

/// A place in one of the student's files.
#[derive(Debug, Clone, Copy)]
pub(super) struct Place {
    /// The file's index.
    pub(super) file: usize,
    /// Counted from 1.
    pub(super) line: usize,
    /// In bytes, counted from 1.
    pub(super) column: usize,
}

impl Errors {
    pub(super) fn new(messages: String) -> Errors {
        let compiler = regex!(r"^(\S.*?): +(note|error|fatal error): +(.*)");
        let linker = regex!(
            r#"^\S.*: ((?:undefined reference to|multiple definition of) .*)|^\s*(".*", referenced from|duplicate symbol .*)"#
        );
        let mut all: Vec<Diagnostic> = Vec::new();
        for line in messages.replace(['‘', '’', '`'], "'").lines() {
            if let Some(found) = linker.captures(line) {
                let text = found.get(1).or(found.get(2)).map_or("", |it| it.as_str());
                all.push(Diagnostic::new("", text, true));
            } else if let Some(found) = compiler.captures(line) {
                let is_linker = regex!("^(?:ld returned|linker command)").is_match(&found[3]);
                let diagnostic = Diagnostic::new(&found[1], &found[3], is_linker);
                match all.last_mut() {
                    Some(error) if &found[2] == "note" => error.notes.push(diagnostic),
                    _ if &found[2] == "note" => {}
                    _ => all.push(diagnostic),
                }
            }
        }
        Errors { messages, all }
    }

    pub(super) fn first(&self) -> Option<&Diagnostic> {
        self.all.first()
    }

    /// Whether one of these errors has the same text and line as `error`.
    pub(super) fn has(&self, error: &Diagnostic) -> bool {
        let words = |it: &Diagnostic| {
            let before_hint = it.text.split([';', '(']).next().unwrap_or_default();
            before_hint.replace(RENAMED, "")
        };
        (self.all.iter()).any(|it| it.line() == error.line() && words(it) == words(error))
    }
}

impl Diagnostic {
    fn new(place: &str, text: &str, is_linker: bool) -> Diagnostic {
        let place = regex!(r"cardlab_([0-9]+)\.[ch]:([0-9]+)(?::([0-9]+))?$").captures(place);
        let place = place.and_then(|found| {
            let number = |group| found.get(group)?.as_str().parse().ok();
            Some(Place {
                file: number(1)?,
                line: number(2)?,
                column: number(3).unwrap_or(1),
            })
        });
        Diagnostic {
            place,
            text: text.to_owned(),
            notes: Vec::new(),
            is_linker,
        }
    }

    /// The file's index and the line's number.
    pub(super) fn line(&self) -> Option<(usize, usize)> {
        self.place.map(|place| (place.file, place.line))
    }

    /// Whether it is on an earlier line of the same file.
    pub(super) fn is_before(&self, other: &Diagnostic) -> bool {
        let places = self.place.zip(other.place);
        places.is_some_and(|(own, other)| own.file == other.file && own.line < other.line)
    }

    /// The name in its first quoted part, such as `f` in `'int std::f(char)'`.
    pub(super) fn name(&self) -> Option<&str> {
        if let Some(symbol) = self.text.strip_prefix("\"_") {
            return symbol.split('"').next();
        }
        let quoted = self.text.split('\'').nth(1)?;
        let declarator = quoted.split(['(', '[']).next()?;
        let words = declarator.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.rev().find(|word| !word.is_empty())
    }

    pub(super) fn is_undefined_reference(&self) -> bool {
        self.is_linker && regex!("undefined reference|referenced from").is_match(&self.text)
    }

    /// Whether it is about a name or a type that the compiler does not know.
    pub(super) fn is_undeclared(&self) -> bool {
        regex!(
            "undeclared|not (?:been )?declared|unknown type name|does not name a|is not a (?:member \
             of '(?:std|')|template|type)|in namespace 'std'|no template named|incomplete type\
             |declared (?:void|as function)"
        )
        .is_match(&self.text)
    }

    /// The header that it says cannot be found.
    pub(super) fn missing_header(&self) -> Option<&str> {
        let found = regex!("^(.+): No such file|^'(.+)' file not found").captures(&self.text)?;
        found.get(1).or(found.get(2)).map(|name| name.as_str())
    }
}
