//! Repairs for a student's identifier that their compiler allows, but that our library already
//! uses.

use super::super::draft::RENAMED;
use super::{Diagnostic, Edit, Habit, Repair, Scene};
use crate::regex;
use crate::source::code;
use crate::source::layout::Kind;

/// Functions of Unix that hide a class of the same name, with no error that says so.
const HIDING_FUNCTIONS: [&str; 14] = [
    "access", "alarm", "gamma", "index", "link", "nice", "pause", "pipe", "random", "read",
    "select", "stat", "sync", "write",
];

pub(super) fn clash_with_library(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    let site = scene.site(error)?;
    let is_clash = regex!(
        "redeclared|[Cc]onflict|ambigu|redefinition|redeclaration|follows non-static|different \
         (?:exception|language)|typedef-name|cannot be overloaded|wrong kind of tag"
    );
    let is_students = |note: &Diagnostic| note.place.is_some();
    let has_rival_in_library = !error.notes.iter().all(is_students);
    // Two of the library's own functions may be ambiguous as well.
    let is_own = !error.text.contains("is ambiguous") || error.notes.iter().any(is_students);
    if is_clash.is_match(&error.text) && has_rival_in_library && is_own {
        let named = error.name().filter(|it| code::has_word(site.code(), it));
        let pointed_at = code::words(&site.layout.code[site.offset..site.line.end]).next();
        return rename(scene, named.or(pointed_at.map(|(_, word)| word))?);
    }
    let is_class = |name: &str| {
        let mut files = scene.files();
        files.any(|(_, layout)| {
            (layout.blocks_of(Kind::Class)).any(|it| layout.class_name(it) == name)
        })
    };
    let mut hidden = HIDING_FUNCTIONS.into_iter();
    rename(
        scene,
        hidden.find(|it| code::has_word(site.code(), it) && is_class(it))?,
    )
}

/// Renames an identifier that clashes with a macro. The clash shows as a syntax error in the
/// macro's expansion, on a line that declares the identifier.
pub(super) fn clash_with_macro(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    // The error may be inside the macro, with a note for the place where it was used.
    let site = (scene.site(error)).or_else(|| error.notes.iter().find_map(|it| scene.site(it)))?;
    if !regex!("^expected|__builtin|declared as|illegal init").is_match(&error.text) {
        return None;
    }
    let may_be_macro = regex!(
        r"^(?:[A-Z][A-Z0-9_]{2,}|unix|linux|errno|and|or|not|xor|compl|typeof|is(?:digit|alpha|alnum|space|upper|lower)|to(?:upper|lower))$"
    );
    let is_declared = |offset: usize| {
        let before = site.layout.code[..offset].trim_end();
        let block = site.layout.around(offset).last();
        let is_in_enum = block.is_some_and(|it| code::has_word(site.layout.head(it), "enum"));
        regex!(r"\b(?:int|long|short|char|float|double|bool|unsigned|void)$").is_match(before)
            || (is_in_enum && before.ends_with(['{', ',']))
    };
    let (_, name) = code::words(site.code())
        .find(|(offset, it)| may_be_macro.is_match(it) && is_declared(site.line.start + offset))?;
    rename(scene, name)
}

/// Changes the name everywhere in the program, except where it can only mean the library's name.
fn rename(scene: &Scene, name: &str) -> Option<Repair> {
    if name.starts_with(RENAMED) || name == "operator" {
        return None;
    }
    let is_call = |text: &str, end: usize| text[end..].trim_start().starts_with('(');
    // For each member of this name in the student's classes, whether it is a function.
    let mut members = Vec::new();
    for (_, layout) in scene.files() {
        for place in code::places_of(&layout.code, name) {
            let block = layout.around(place.start).last();
            if block.is_some_and(|it| it.kind == Kind::Class) {
                members.push(is_call(&layout.code, place.end));
            }
        }
    }
    let mut edits = Vec::new();
    for (index, file) in scene.draft.files.iter().enumerate() {
        let (bare, includes) = (file.bare(), file.includes());
        for place in code::places_of(&bare, name) {
            let before = bare[..place.start].trim_end();
            let scope = before.strip_suffix("::").map(str::trim_end);
            let is_member = before.ends_with('.') || before.ends_with("->");
            let is_librarys = scope.is_some_and(|it| it.ends_with("std") || it.ends_with("ios"))
                || (is_member && !members.contains(&is_call(&bare, place.end)))
                || includes.iter().any(|it| it.range.contains(&place.start));
            edits.extend((!is_librarys).then(|| Edit::insert(index, place.start, RENAMED)));
        }
    }
    Repair::editing(Habit::WindowsDialect, edits)
}
