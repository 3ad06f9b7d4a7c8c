//! Repairs for the C calls and prototypes that Visual C++ only warns about.

use std::ops::Range;

use itertools::Itertools;
use lab_kit::Text;

use super::{Diagnostic, Edit, Habit, Repair, Scene};
use crate::source::layout::Layout;
use crate::{Language, regex};

const MISMATCH: Habit = Habit::Extension(Text::new(
    "a call or prototype that differs from its function",
    "函数的调用或声明与定义不一致",
));

/// The prototype is given the definition's parameters.
pub(super) fn differs_from_definition(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    if !is_in_c(scene) || !error.text.starts_with("conflicting types") {
        return None;
    }
    let parameters_at = |diagnostic: &Diagnostic, is_definition: bool| {
        let site = scene.site(diagnostic)?;
        let heads = site.layout.heads();
        let mut heads = heads.filter(|(_, body)| body.is_some() == is_definition);
        let (head, _) = heads.find(|(head, _)| head.contains(&site.offset))?;
        let range = parameters(site.layout, head)?;
        let text = site.layout.code[range.clone()].split_whitespace().join(" ");
        Some((site.file, range, text))
    };
    let (_, _, defined) = parameters_at(error, true)?;
    let (file, range, declared) = error.notes.iter().find_map(|it| parameters_at(it, false))?;
    let edit = (declared != defined).then(|| Edit::new(file, range, defined));
    Repair::editing(MISMATCH, Vec::from_iter(edit))
}

/// A function with a `char` parameter is called before it is declared. It is given a prototype
/// just before its caller.
pub(super) fn missing(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    if !is_in_c(scene) || !error.text.starts_with("conflicting types") {
        return None;
    }
    let call = error.notes.iter().find(|it| it.text.contains("implicit"))?;
    let (site, call) = (scene.site(error)?, scene.site(call)?);
    let (head, _) = site
        .layout
        .heads()
        .find(|(it, _)| it.contains(&site.offset))?;
    let caller = call.layout.around(call.offset).next()?;
    let prototype = format!("{};", &site.layout.code[head.clone()]);
    // If the result type differs from the int that the call assumes, Visual C++ rejects it too.
    if !regex!(r"^(?:int|void|[Ss]tatus)\s+\w+\s*\(").is_match(&prototype) {
        return None;
    }
    Repair::editing(
        MISMATCH,
        vec![Edit::insert(call.file, caller.head.start, prototype)],
    )
}

/// The function is made to take further arguments, and ignores them.
pub(super) fn too_many_arguments(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    if !is_in_c(scene) || !error.text.starts_with("too many arguments to function") {
        return None;
    }
    // clang names the function only in a note.
    let name = error.notes.iter().find_map(Diagnostic::name);
    let (name, mut edits) = (name.or(error.name())?, Vec::new());
    for (file, layout) in scene.files() {
        let is_it = |head: &Range<usize>| layout.function(head).is_some_and(|it| it.name == name);
        let heads = layout.heads().filter(|(head, _)| is_it(head));
        for range in heads.filter_map(|(head, _)| parameters(layout, head)) {
            match layout.code[range.clone()].trim() {
                "void" => edits.push(Edit::new(file, range, "")),
                list if regex!(r"^$|\.\.\.$").is_match(list) => {}
                _ => edits.push(Edit::insert(file, range.end, ", ...")),
            }
        }
    }
    Repair::editing(MISMATCH, edits)
}

fn is_in_c(scene: &Scene) -> bool {
    scene.draft.dialect.language == Language::C
}

/// The text between the brackets of a function's head.
fn parameters(layout: &Layout, head: &Range<usize>) -> Option<Range<usize>> {
    let all = layout.function(head)?.parameters;
    Some(all.first()?.start..all.last()?.end)
}
