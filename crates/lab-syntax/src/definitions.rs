//! The functions and types that a file defines.

use std::collections::BTreeMap;
use std::mem;
use std::ops::Range;

use lab_course::Language;
use tree_sitter::Node;

use crate::reading::{Reading, Walk};
use crate::{Syntax, Token};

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
    let (list, name) = match kind {
        // C, C++ and Python.
        "function_definition" => (&mut reading.functions, field("name").or(c_name(node))),
        "class_definition" | "class_specifier" | "enum_specifier" | "struct_specifier"
        | "union_specifier" => (&mut reading.types, name_if_it_has_body()),
        // Java.
        "constructor_declaration" | "method_declaration" => {
            (&mut reading.functions, name_if_it_has_body())
        }
        "class_declaration"
        | "enum_declaration"
        | "interface_declaration"
        | "record_declaration" => (&mut reading.types, field("name")),
        // Rust.
        "function_item" => (&mut reading.functions, field("name")),
        "enum_item" | "struct_item" | "trait_item" | "type_item" => {
            (&mut reading.types, field("name"))
        }
        _ => return,
    };
    let name = name.filter(|&it| !it.is_missing() && !NOT_FUNCTIONS.contains(&walk.text_of(it)));
    list.extend(name.map(|name| Definition {
        name: walk.text_of(name).to_owned(),
        range: walk.range(name).start..walk.range(node).end,
    }));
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
