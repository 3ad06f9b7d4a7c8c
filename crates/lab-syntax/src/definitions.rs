//! The functions and types that a file defines.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::ops::Range;

use lab_course::Language;
use tree_sitter::Node;

use crate::reading::{Reading, Walk};
use crate::{Obstacle, Routine, Syntax, Token, flow};

/// Words that are followed by parentheses and a block, as the name of a function is.
const NOT_FUNCTIONS: [&str; 7] = [
    "catch",
    "for",
    "if",
    "switch",
    "synchronized",
    "try",
    "while",
];
/// The most tokens between a function's parameters and its body, as in `throws A, B`.
const LONGEST_SUFFIX: usize = 100;

/// A function or a type.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Definition {
    /// Its own name, without that of its class. For a C++ operator, this is `operator`.
    pub name: String,
    /// Where it lies in the text, from the start of its name to the end of its body.
    pub range: Range<usize>,
}

/// Notes `node`, whose kind is `kind`, if it is a definition.
pub(crate) fn note(walk: Walk<'_>, node: Node<'_>, kind: &str, reading: &mut Reading) {
    let field = |name| node.child_by_field_name(name);
    let name_if_it_has_body = || field("body").and(field("name"));
    let (is_function, name) = match kind {
        // C, C++ and Python.
        "function_definition" => (true, field("name").or(c_name(node))),
        "class_definition" | "class_specifier" | "enum_specifier" | "struct_specifier"
        | "union_specifier" => (false, name_if_it_has_body()),
        // Java.
        "constructor_declaration" | "method_declaration" => (true, name_if_it_has_body()),
        "class_declaration"
        | "enum_declaration"
        | "interface_declaration"
        | "record_declaration" => (false, field("name")),
        // Rust.
        "function_item" => (true, field("name")),
        "enum_item" | "struct_item" | "trait_item" | "type_item" => (false, field("name")),
        "alias_declaration" | "type_definition" => {
            return reading.type_declarations.push(walk.range(node));
        }
        "module" => return reading.routines.push(routine(walk, "", node, node)),
        _ => return,
    };
    let name = name.filter(|&it| !it.is_missing() && !NOT_FUNCTIONS.contains(&walk.text_of(it)));
    let Some(name) = name else { return };
    let definition = Definition {
        name: walk.text_of(name).to_owned(),
        range: walk.range(name).start..walk.range(node).end,
    };
    if is_function {
        let routine = field("body").map(|body| routine(walk, &definition.name, node, body));
        reading.routines.extend(routine);
        reading.functions.push(definition);
    } else {
        reading.type_declarations.push(walk.range(node));
        reading.types.push(definition);
    }
}

fn routine(walk: Walk<'_>, name: &str, whole: Node<'_>, body: Node<'_>) -> Routine {
    Routine {
        name: name.to_owned(),
        range: walk.range(whole),
        signature: walk.range(whole).start..walk.range(body).start,
        body: flow::read(walk, body),
    }
}

/// In C and C++ the name lies deep in the declarator, as in `Node *List<T>::find(int key)`.
fn c_name(function: Node<'_>) -> Option<Node<'_>> {
    let (mut node, mut has_parameters) = (function.child_by_field_name("declarator")?, false);
    loop {
        has_parameters |= node.kind() == "function_declarator";
        node = match node.kind() {
            "operator_cast" | "operator_name" => return node.child(0),
            _ if node.child_count() == 0 => return has_parameters.then_some(node),
            _ => (node.child_by_field_name("declarator"))
                .or(node.child_by_field_name("name"))
                .or(node.named_child(0))?,
        };
    }
}

/// Adds the definitions that an error has hidden from the parser, by the look of their tokens.
///
/// The error need not be the student's. The grammars know no macros, and cannot follow an `#ifdef`
/// that has half a statement in each branch.
pub(crate) fn recover(syntax: &mut Syntax) {
    let functions = syntax.words().filter_map(|it| as_function(syntax, it));
    let functions = functions.collect();
    let types = syntax.words().filter_map(as_type).collect();
    // Near an error, matching braces find the end of a body more often than the parser does.
    syntax.functions = merged(mem::take(&mut syntax.functions), functions);
    syntax.types = merged(types, mem::take(&mut syntax.types));
    recover_routines(syntax);
}

/// Lists the recovered functions too. Nothing is known about their statements.
fn recover_routines(syntax: &mut Syntax) {
    let parsed = mem::take(&mut syntax.routines).into_iter();
    let key = |name: &str, range: &Range<usize>| (name.to_owned(), range.end);
    let mut parsed: BTreeMap<_, _> = parsed.map(|it| (key(&it.name, &it.range), it)).collect();
    let top_level = parsed.first_entry().filter(|it| it.key().0.is_empty());
    let mut routines = Vec::from_iter(top_level.map(|it| it.remove()));
    for Definition { name, range } in &syntax.functions {
        // In C, a function inside another is really a macro, such as `repeat(i, n) { ... }`.
        let is_inside = |outer: &Routine| outer.range.end >= range.end;
        if syntax.language.is_c_or_cpp() && routines.last().is_some_and(is_inside) {
            continue;
        }
        routines.push(parsed.remove(&key(name, range)).unwrap_or_else(|| {
            let mut tokens = syntax.tokens_in(range.clone()).take(LONGEST_SUFFIX);
            let body = tokens.find(|it| it.text() == "{");
            Routine {
                name: name.clone(),
                range: range.clone(),
                signature: range.start
                    ..body.map_or(range.start + name.len(), |it| it.range().start),
                body: Err(Obstacle::Unparsed),
            }
        }));
    }
    let jumping = jumping_macros(syntax);
    for routine in &mut routines {
        if (syntax.tokens_in(routine.range.clone())).any(|it| jumping.contains(it.text())) {
            routine.body = Err(Obstacle::Unparsed);
        }
    }
    syntax.routines = routines;
}

/// The macros that hide a jump, and so change the flow of any function that uses them.
fn jumping_macros(syntax: &Syntax) -> BTreeSet<&str> {
    let names = syntax.words().filter(|it| it.is_after(&["#define"]));
    let jumps = |name: &Token<'_>| {
        let (start, text) = (name.range().end, &syntax.text);
        let mut breaks = text[start..].match_indices('\n').map(|(at, _)| start + at);
        let end = breaks
            .find(|&at| !text[..at].ends_with('\\'))
            .unwrap_or(text.len());
        let mut body = syntax.tokens_in(start..end);
        body.any(|it| ["break", "continue", "goto", "return"].contains(&it.text()))
    };
    names.filter(jumps).map(Token::text).collect()
}

/// Where both lists have a definition, the one that is `preferred` is kept.
fn merged(others: Vec<Definition>, preferred: Vec<Definition>) -> Vec<Definition> {
    let all = others.into_iter().chain(preferred);
    let mut by_start = BTreeMap::new();
    by_start.extend(all.map(|it| (it.range.start, it)));
    by_start.into_values().collect()
}

fn as_function(syntax: &Syntax, name: Token<'_>) -> Option<Definition> {
    let end_of = |body: Token<'_>| {
        body.closing()
            .map_or(syntax.text.len(), |it| it.range().end)
    };
    let end = match syntax.language {
        Language::Python if name.is_after(&["def"]) => {
            let known = &syntax.functions;
            let place = known.binary_search_by_key(&name.range().start, |it| it.range.start);
            place.is_err().then(|| name.range().end)?
        }
        Language::Rust if name.is_after(&["fn"]) => {
            let mut rest = name.following().take(LONGEST_SUFFIX);
            let body = rest.find(|it| ["{", ";"].contains(&it.text()));
            end_of(body.filter(|it| it.text() == "{")?)
        }
        Language::Python | Language::Rust => return None,
        Language::C | Language::Cpp | Language::Java => end_of(c_body(name)?),
    };
    Some(Definition {
        name: name.text().to_owned(),
        range: name.range().start..end,
    })
}

/// The opening brace of the function that `name` begins, in C, C++ or Java.
fn c_body(name: Token<'_>) -> Option<Token<'_>> {
    let parameters = name.following().next().filter(|it| it.text() == "(")?;
    // These are Java's anonymous class and an item in a C++ constructor's initialiser list.
    let is_call = name.is_after(&["new"]) || name.is_after(&[")", ":"]) || name.is_after(&[","]);
    let is_macro = (name.preceding().next()).is_some_and(|it| it.text().ends_with("define"));
    if is_call || is_macro || NOT_FUNCTIONS.contains(&name.text()) {
        return None;
    }
    let mut suffix = parameters.closing()?.following().take(LONGEST_SUFFIX);
    let is_qualifier = |it: &Token<'_>| it.is_word() || [",", "."].contains(&it.text());
    let mut next = suffix.find(|it| !is_qualifier(it))?;
    if next.text() == ":" && next.is_after(&[")"]) {
        // The initialisers may have braces too, as in `List() : size{0} {}`.
        let is_body = |it: &Token<'_>| it.is_after(&[")"]) || it.is_after(&["}"]);
        next = suffix.find(|it| it.text() == ";" || (it.text() == "{" && is_body(it)))?;
    }
    let starts_type = ["class", "enum", "namespace", "struct"].map(|it| [it]);
    let is_type_head = |it: Token<'_>| starts_type.iter().any(|word| it.is_after(word));
    (next.text() == "{" && !next.preceding().next().is_some_and(is_type_head)).then_some(next)
}

fn as_type(name: Token<'_>) -> Option<Definition> {
    let keyword = name.preceding().next()?.text();
    let next = name.following().next()?.text();
    let is_type = ["class", "enum", "interface", "record", "struct"].contains(&keyword)
        && ["{", ":", "<", "(", "extends", "implements"].contains(&next);
    is_type.then(|| Definition {
        name: name.text().to_owned(),
        range: name.range(),
    })
}
