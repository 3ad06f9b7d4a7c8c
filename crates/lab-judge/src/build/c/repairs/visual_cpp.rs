//! Repairs for the scope and call rules in which Visual C++ differs from the standard.

use std::ops::Range;

use itertools::Itertools;
use lab_kit::Text;

use super::{Diagnostic, Edit, Habit, Repair, Scene};
use crate::source::code;
use crate::source::layout::{Block, Kind, Layout};
use crate::{Language, regex};

const LOOP_VARIABLE: Text = Text::new(
    "a for variable used after its loop",
    "在 for 循环之后使用循环变量",
);
const TEMPORARY: Text = Text::new(
    "a temporary passed by reference",
    "把临时对象传给非 const 引用",
);

/// A `for` that declares variables.
struct Loop<'a> {
    /// From `for` to just inside its bracket.
    opening: Range<usize>,
    /// Where its first semicolon is.
    semicolon: usize,
    variables: Vec<&'a str>,
    block: &'a Block,
}

/// In Visual C++ 6, `for (int i = 0; …)` means `int i = 0; for (; …)`. One such error shows that
/// every loop in the program relies on this rule.
pub(super) fn loop_variable(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    let is_about_scope = error.is_undeclared() || error.text.contains("ISO 'for' scoping");
    let (site, name) = (scene.site(error)?, error.name().filter(|_| is_about_scope)?);
    let explains_error = |it: &Loop| {
        it.variables.contains(&name)
            && it.semicolon < site.offset
            && it.block.body.contains(&site.offset)
    };
    if scene.draft.dialect.language == Language::C
        || !loops(site.layout).any(|it| explains_error(&it))
    {
        return None;
    }
    let mut edits = Vec::new();
    for (file, layout) in scene.files() {
        for found in loops(layout) {
            edits.push(Edit::new(file, found.opening, ""));
            edits.push(Edit::insert(file, found.semicolon, "; for ("));
        }
    }
    Repair::editing(Habit::Extension(LOOP_VARIABLE), edits)
}

/// The loops whose declarations can be moved out into the block around them.
fn loops(layout: &Layout) -> impl Iterator<Item = Loop<'_>> {
    let pattern = regex!(r"\bfor\s*\((\s*\w[\w\s:<>]*[\s*&]\w+\s*(?:[=,][^;{}]*)?);");
    pattern
        .captures_iter(&layout.code)
        .filter_map(move |found| {
            let (start, declaration) = (found.get_match().start(), found.get(1)?);
            let block = layout.around(start).last()?;
            let variables = code::variables(declaration.as_str()).collect_vec();
            let is_statement = layout.code[..start]
                .trim_end()
                .ends_with([';', '{', '}', ':']);
            // A jump to a later case would skip the declaration.
            let rest = &layout.code[start..block.body.end];
            let is_skipped = layout.head(block).starts_with("switch")
                && (code::has_word(rest, "case") || code::has_word(rest, "default"));
            let is_only = |name: &&str| times_declared(layout, block, name) <= 1;
            (is_statement && !is_skipped && variables.iter().all(is_only)).then(|| Loop {
                opening: start..declaration.start(),
                semicolon: declaration.end(),
                variables,
                block,
            })
        })
}

/// How often `name` is declared as an integer directly in `block`, or is its function's parameter.
fn times_declared(layout: &Layout, block: &Block, name: &str) -> usize {
    let pattern = regex!(r"(\)\s*for\s*\(\s*)?\b(?:int|long|short|char|unsigned|size_t)\s[^;{}]*;");
    let declarations = pattern.captures_iter(&layout.code[block.body.clone()]);
    // A loop that is the whole body of another has a scope of its own.
    let declarations = declarations.filter(|found| found.get(1).is_none());
    let own = declarations.filter(|found| {
        let innermost = || {
            layout
                .around(block.body.start + found.get_match().start())
                .last()
        };
        code::variables(found[0].trim_end_matches(';')).contains(&name)
            && innermost().is_some_and(|it| it.body == block.body)
    });
    let is_parameter = block.kind == Kind::Function && code::has_word(layout.head(block), name);
    own.count() + usize::from(is_parameter)
}

/// Visual C++ lets `void f(Poly &p)` take a temporary object. So the parameter is made `const`,
/// and the body is given the same object without the `const`.
pub(super) fn reference_to_temporary(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    let argument = regex!(
        r"(?:initializing|conversion of|no known conversion for) argument ([0-9]+)|lvalue for ([0-9]+)"
    );
    let is_no_object = regex!(r"(?:\*|\b(?:int|char|long|short|float|double|bool)) ?&'");
    if !regex!("non-const|no match|no viable|invalid operands").is_match(&error.text) {
        return None;
    }
    error.notes.iter().find_map(|note| {
        let (_, [number]) = argument.captures(&note.text)?.extract();
        let index = number.parse::<usize>().ok()?.checked_sub(1)?;
        let types = note.text.split('\'').skip(1).step_by(2).collect_vec();
        let is_other_type = types.len() == 2 && types[1].strip_suffix('&') != Some(types[0]);
        if is_other_type || is_no_object.is_match(&error.text) || is_no_object.is_match(&note.text)
        {
            return None;
        }
        let site = scene.site(note)?;
        let (head, _) = site
            .layout
            .heads()
            .find(|(it, _)| it.contains(&site.offset))?;
        let called = site.layout.function(head)?;
        let (kind, _) = reference(&site.layout.code[called.parameters.get(index)?.clone()])?;

        let mut edits = Vec::new();
        for (file, layout) in scene.files() {
            for (head, body) in layout.heads() {
                let same = layout.function(head).filter(|it| it.name == called.name);
                let Some(range) = same.and_then(|it| it.parameters.get(index).cloned()) else {
                    continue;
                };
                let parameter = reference(&layout.code[range.clone()]);
                let Some((_, name)) = parameter.filter(|(its, _)| *its == kind) else {
                    continue;
                };
                edits.push(Edit::insert(file, range.start, "const "));
                if let Some(body) = body.filter(|_| !name.is_empty()) {
                    let alias = format!("cardlab_alias_{name}");
                    let opening =
                        format!("{kind} &{alias} = ({kind} &){name}; {{ {kind} &{name} = {alias};");
                    edits.push(Edit::insert(file, body.start, opening));
                    edits.push(Edit::insert(file, body.end, format!("/* {name} */ }}")));
                }
            }
        }
        Repair::editing(Habit::Extension(TEMPORARY), edits)
    })
}

/// The type and the name of a parameter such as `Poly &p`.
fn reference(parameter: &str) -> Option<(String, &str)> {
    let (kind, name) = parameter.split('=').next()?.split_once('&')?;
    let is_plain = !code::has_word(kind, "const") && !name.contains(['&', ')']);
    is_plain.then(|| (kind.split_whitespace().join(" "), name.trim()))
}

/// For Visual C++, `friend class List;` or `friend class List<T>;` also declares that class.
pub(super) fn friend_as_declaration(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    let is_unknown = error.is_undeclared()
        || regex!("not a class template|non-template|undeclared template").is_match(&error.text);
    let (site, name) = (scene.site(error)?, error.name().filter(|_| is_unknown)?);
    let earlier = &site.layout.code[..site.line.end];
    let friends = regex!(r"\bfriend\s+(?:(?:class|struct)\s+)?(\w+)\s*[;<]");
    let friend = friends.captures_iter(earlier).find(|it| &it[1] == name)?;
    let mut around = site.layout.around(friend.get_match().start());
    let start = around.find(|block| block.kind == Kind::Class)?.head.start;

    let head = scene.files().find_map(|(_, layout)| {
        let mut classes = layout.blocks_of(Kind::Class);
        Some(layout.head(classes.find(|it| layout.class_name(it) == name)?))
    })?;
    let declaration = format!(
        "{};",
        head[..code::places_of(head, name).next()?.end]
            .split_whitespace()
            .join(" ")
    );
    let is_new = !earlier[..start].contains(&declaration);
    let edit = is_new.then(|| Edit::insert(site.file, start, declaration));
    Repair::editing(Habit::Code("friend class".to_owned()), Vec::from_iter(edit))
}

/// Visual C++ lets a `goto` jump past `int n = 0;`. The standard allows it past `int n; n = 0;`.
pub(super) fn goto_past_initialiser(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    if !regex!("^jump to label|from this goto").is_match(&error.text) {
        return None;
    }
    let split = |note: &Diagnostic| {
        let site = scene
            .site(note)
            .filter(|_| note.text.contains("initialization"))?;
        let found = regex!(r"^(\w+)\s*=[^{]").captures(&site.layout.code[site.offset..])?;
        let (name, rest) = (&found[1], &site.layout.code[site.offset..site.line.end]);
        // A second variable in the declaration would become an assignment to some other one.
        let is_alone = code::list_from(&rest.replace(';', ")"), 0).len() == 1;
        is_alone.then(|| Edit::insert(site.file, site.offset, format!("{name}; ")))
    };
    let edits = error.notes.iter().filter_map(split).collect();
    Repair::editing(Habit::Code("goto".to_owned()), edits)
}
