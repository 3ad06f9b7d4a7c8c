//! A program as a set of features, each a hash that renaming does not change.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use lab_course::{Language, TextFile};
use lab_syntax::{Kind, Syntax};

use crate::normal::{self, Role, Statement, Word};

/// What comes after this many statements is not compared, which bounds the time and the memory.
const MOST_STATEMENTS: usize = 5000;
/// A longer statement, such as a table of numbers, says no more than one of this many words.
const LONGEST_STATEMENT: usize = 40;
/// The number of words in a statement that has the weight 1.
const USUAL_STATEMENT: f32 = 7.0;
const HEAVIEST_STATEMENT: f32 = 2.0;

/// A program, ready to be compared.
#[derive(Debug)]
pub struct Program {
    /// C++ counts as C.
    pub(crate) language: Language,
    pub(crate) features: Vec<Feature>,
    /// The hash and the weight of each of its longer names, strings and comments.
    pub(crate) wording: Vec<(u64, f32)>,
    pub(crate) places: Vec<Place>,
    /// The index of each function's heading, with its [`loose_name`].
    pub(crate) functions: Vec<(u32, String)>,
}

/// One statement, or two that belong together.
#[derive(Debug)]
pub(crate) struct Feature {
    pub(crate) hash: u64,
    /// Longer statements are less likely to be the same by chance, so they weigh more.
    pub(crate) weight: f32,
    /// Indices of `places`. They are equal for a feature of one statement.
    pub(crate) statements: [u32; 2],
}

/// Where a statement is.
#[derive(Debug)]
pub(crate) struct Place {
    pub(crate) file: usize,
    pub(crate) range: Range<usize>,
    /// The index of its function's heading.
    pub(crate) function: Option<u32>,
}

impl Program {
    /// Reads a program whose files may have any errors. Their extensions give the language.
    pub fn read(files: &[TextFile]) -> Program {
        Program::of(&parse(files), false)
    }

    pub(crate) fn of(files: &[Arc<Syntax>], keeps_dead_code: bool) -> Program {
        let mut statements = normal::statements(files);
        statements.truncate(MOST_STATEMENTS);
        let is_live = normal::live_statements(&statements);
        let counts = |&index: &usize| {
            (keeps_dead_code || is_live[index]) && !statements[index].words.is_empty()
        };
        let counted = (0..statements.len()).filter(counts).collect_vec();
        let place = |it: &Statement| Place {
            file: it.file,
            range: it.range.clone(),
            function: it.function.map(|index| index as u32),
        };
        let functions = counted.iter().filter(|&&it| statements[it].is_function());
        let function = |&it: &usize| (it as u32, loose_name(statements[it].words[0].text));
        Program {
            language: match files.first().map(|it| it.language()) {
                None | Some(Language::Cpp) => Language::C,
                Some(language) => language,
            },
            features: features(&statements, &counted),
            wording: wording(files, &statements),
            places: statements.iter().map(place).collect(),
            functions: functions.map(function).collect(),
        }
    }
}

/// A file that is not source code is read as an empty one, so that the others keep their indices.
pub(crate) fn parse(files: &[TextFile]) -> Vec<Arc<Syntax>> {
    let parse = |file: &TextFile| match Language::of(file.path.as_ref()) {
        Some(language) => Syntax::of(&file.text, language),
        None => Syntax::of("", Language::C),
    };
    files.iter().map(parse).collect()
}

/// The same for `DeleteNext` and `delete_next`.
pub(crate) fn loose_name(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

/// Each statement is a feature by itself, with the branch or loop that it is in, and with the last
/// statement before it that has one of its names. So no other statement between them matters.
fn features(statements: &[Statement], counted: &[usize]) -> Vec<Feature> {
    let mut features = Vec::new();
    let mut last_uses = HashMap::new();
    for &index in counted {
        let statement = &statements[index];
        if statement.is_function()
            && (statement.words.len() == 1 || statement.words[0].text == "main")
        {
            continue;
        }
        let names = words_of(statement).filter(|it| it.is_name() && library_name(it).is_none());
        let names = names.map(|it| (statement.function, it.text, it.is_field));
        let earlier = names.filter_map(|name| last_uses.insert(name, index));
        for other in earlier.chain(statement.parent).chain([index]).unique() {
            let pair = [&statements[other], statement];
            features.push(Feature {
                hash: shape(if other == index { &pair[1..] } else { &pair }),
                weight: (weight(pair[0]) + weight(pair[1])) / 2.0,
                statements: [other as u32, index as u32],
            });
        }
    }
    features
}

fn words_of<'s, 'a>(statement: &'s Statement<'a>) -> impl Iterator<Item = &'s Word<'a>> {
    statement.words.iter().take(LONGEST_STATEMENT)
}

/// Everyone reads and prints in much the same way, so that weighs half.
fn weight(statement: &Statement) -> f32 {
    let weight = (statement.words.len() as f32 / USUAL_STATEMENT).min(HEAVIEST_STATEMENT);
    let is_transfer = |it| matches!(library_name(it), Some("print" | "read"));
    match words_of(statement).any(is_transfer) {
        true => weight / 2.0,
        false => weight,
    }
}

/// A hash of `statements` in which names are numbered as they first appear. So `p = p.next` has
/// the shape of `q = q.link`, but not of `q = p.next`.
fn shape(statements: &[&Statement]) -> u64 {
    let mut hasher = DefaultHasher::new();
    let mut names = Vec::new();
    for statement in statements {
        match statement.role {
            Role::EntryPoint => Role::Function,
            Role::Value => Role::Plain,
            role => role,
        }
        .hash(&mut hasher);
        for word in words_of(statement) {
            match (word.kind, library_name(word)) {
                (_, Some(name)) => name.hash(&mut hasher),
                (Kind::Name, None) => {
                    let name = (word.text, word.is_field);
                    let known = names.iter().position(|&it| it == name);
                    known.unwrap_or(names.len()).hash(&mut hasher);
                    names.extend(known.is_none().then_some(name));
                }
                (Kind::String, None) => "string".hash(&mut hasher),
                (Kind::Number, None) if !["0", "1"].contains(&word.text) => {
                    "number".hash(&mut hasher);
                }
                _ => word.text.hash(&mut hasher),
            }
        }
    }
    hasher.finish()
}

/// The names that a copier cannot change. Those that do the same job count as one.
fn library_name(word: &Word) -> Option<&'static str> {
    Some(match word.text {
        "print" | "printf" | "println" | "puts" | "putchar" | "cout" => "print",
        "scanf" | "scanf_s" | "cin" | "Scanner" => "read",
        "nextInt" | "nextLong" | "nextFloat" | "nextDouble" | "nextLine" => "read",
        "malloc" | "calloc" => "malloc",
        "free" => "free",
        "exit" => "exit",
        "endl" => "string",
        "self" => "self",
        _ => return None,
    })
}

/// A careless copier leaves most names, strings and comments as they are. Short ones, such as
/// `next` and `"%d"`, are in everyone's program, and the assignment may dictate a string.
fn wording(files: &[Arc<Syntax>], statements: &[Statement]) -> Vec<(u64, f32)> {
    let functions = statements.iter().filter(|it| it.is_function());
    let names = functions.flat_map(|it| &it.words).map(|it| it.text);
    let names = names.chain(statements.iter().filter_map(|it| it.declares));
    let mut texts = names
        .filter(|it| it.len() >= 7)
        .map(|it| (it, 1.0))
        .collect_vec();
    for syntax in files {
        let comments = syntax.comments().iter();
        let comments = comments.map(|range| syntax.text()[range.clone()].trim());
        texts.extend(comments.filter(|it| it.len() >= 16).map(|it| (it, 1.0)));
        let strings = syntax.tokens().filter(|it| it.kind() == Kind::String);
        let strings = strings.map(|it| it.text());
        texts.extend(strings.filter(|it| it.len() >= 14).map(|it| (it, 0.25)));
    }
    let hashed = |(text, weight): (&str, f32)| {
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        (hasher.finish(), weight)
    };
    let texts = texts.into_iter().unique_by(|it| it.0);
    texts.take(MOST_STATEMENTS).map(hashed).collect()
}
