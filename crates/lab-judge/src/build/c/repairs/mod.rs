//! Repairs for code that another compiler accepts and ours does not.
//!
//! Each repair is triggered by an error, so a program that compiles is never changed. Each repair
//! keeps the meaning that the code has for the other compiler, or else leaves an error.

mod headers;
mod names;
mod prototypes;
mod spellings;
mod templates;
mod visual_cpp;

use std::ops::Range;

use super::diagnostics::{Diagnostic, Errors};
use super::draft::{Draft, Edit};
use crate::build::Habit;
use crate::regex;
use crate::source::layout::Layout;

pub(super) use templates::NEVER_DEFINED;

/// The changes that fix one error.
struct Repair {
    habit: Habit,
    edits: Vec<Edit>,
    preamble: Vec<String>,
}

/// A draft that did not compile, as the repairs look at it.
struct Scene<'a> {
    draft: &'a Draft<'a>,
    /// One for each file.
    layouts: Vec<Layout>,
}

/// Where an error is.
struct Site<'a> {
    file: usize,
    layout: &'a Layout,
    line: Range<usize>,
    offset: usize,
}

/// For each error, the first of these that has something to change is taken.
const REPAIRS: &[fn(&Scene, &Diagnostic) -> Option<Repair>] = &[
    headers::whole_library,
    names::clash_with_library,
    names::clash_with_macro,
    visual_cpp::loop_variable,
    visual_cpp::reference_to_temporary,
    visual_cpp::friend_as_declaration,
    visual_cpp::goto_past_initialiser,
    prototypes::differs_from_definition,
    prototypes::missing,
    prototypes::too_many_arguments,
    templates::members_of_base,
    templates::shadowed_parameter,
    templates::friend_without_template,
    spellings::pointer_above_zero,
    spellings::respell,
    headers::stream_compared_with_null,
    headers::missing_definition,
    headers::missing_headers,
    headers::max_or_min,
];

/// The next draft to try, or `None` if we know no repair for the first error.
pub(super) fn repaired<'a>(draft: &Draft<'a>, errors: &Errors) -> Option<Draft<'a>> {
    // Some builds of gcc cannot convert to GBK.
    let cannot_convert = regex!("iconv|to execution character set").is_match(&errors.first()?.text);
    if cannot_convert && draft.has_gbk_literals {
        return Some(Draft {
            has_gbk_literals: false,
            ..draft.clone()
        });
    }
    let layouts = draft.files.iter().map(|file| file.layout()).collect();
    let scene = Scene { draft, layouts };
    let repair_for = |error| {
        let mut repairs = REPAIRS.iter().filter_map(|repair| repair(&scene, error));
        repairs.find(|repair| repair.changes(draft))
    };
    let first = errors.first()?;
    let is_in_unused_template = templates::unused_body(&scene, first).is_some()
        && !errors.messages.contains(NEVER_DEFINED)
        && !is_instantiating(&errors.messages);
    if repair_for(first).is_none() && !is_in_unused_template {
        return None;
    }
    // The later errors are repaired in the same run, which saves a run for each.
    let mut repairs: Vec<Repair> = errors.all.iter().filter_map(repair_for).collect();
    if repairs.is_empty() {
        let unused = |error| templates::unused_body(&scene, error);
        repairs.extend(errors.all.iter().filter_map(unused));
    }

    let (mut next, mut edits) = (draft.clone(), Vec::new());
    for repair in repairs {
        next.tolerate(repair.habit);
        edits.extend(repair.edits);
        for lines in repair.preamble {
            if !next.preamble.contains(&lines) {
                next.preamble.push(lines);
            }
        }
    }
    next.edit(edits);
    Some(next)
}

/// Whether the first error was found in a template because the program uses it.
fn is_instantiating(messages: &str) -> bool {
    let before_error = messages.split("error: ").next().unwrap_or_default();
    before_error.contains("In instantiation of")
}

impl Repair {
    fn editing(habit: Habit, edits: Vec<Edit>) -> Option<Repair> {
        let preamble = Vec::new();
        (!edits.is_empty()).then_some(Repair {
            habit,
            edits,
            preamble,
        })
    }

    fn changes(&self, draft: &Draft) -> bool {
        !self.edits.is_empty() || self.preamble.iter().any(|it| !draft.preamble.contains(it))
    }
}

impl Scene<'_> {
    fn site(&self, diagnostic: &Diagnostic) -> Option<Site<'_>> {
        let place = diagnostic.place?;
        Some(Site {
            file: place.file,
            line: self.draft.line(place)?,
            offset: self.draft.offset(place)?,
            layout: &self.layouts[place.file],
        })
    }

    /// Each file's index and layout.
    fn files(&self) -> impl Iterator<Item = (usize, &Layout)> {
        self.layouts.iter().enumerate()
    }
}

impl Site<'_> {
    /// The code on its line.
    fn code(&self) -> &str {
        &self.layout.code[self.line.clone()]
    }
}
