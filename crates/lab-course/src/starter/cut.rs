//! Cutting a starter out of a reference solution.
//!
//! Three comments mark what is removed:
//!
//! - `// starter: hole NAME`, as the first line of a function's body, replaces the whole body.
//! - `// starter: omit` removes the module, item, field, statement or match arm below it.
//! - `// starter: omit the rest` removes everything up to the end of its block or file.
//!
//! The source is formatted by rustfmt, so the indentation shows where each of these ends.

use std::iter::Peekable;
use std::str::Lines;

use itertools::Itertools;

pub(super) const HOLE: &str = "// starter: hole ";
const OMIT: &str = "// starter: omit";
const OMIT_THE_REST: &str = "// starter: omit the rest";

/// The grader's module holds a second solution, so it is removed even without a marker.
const GRADER: &str = "mod course;";

/// What is left of one file.
#[derive(Debug, Default)]
pub(super) struct Cut {
    pub(super) text: String,
    /// The modules whose declarations were omitted, so that their files must go too.
    pub(super) omitted_modules: Vec<String>,
    /// The names of its holes.
    pub(super) holes: Vec<String>,
}

/// Whether `line` is a marker, which is only there for cutting the starter.
pub(crate) fn is_marker(line: &str) -> bool {
    line.trim_start().starts_with(HOLE) || [OMIT, OMIT_THE_REST].contains(&line.trim())
}

/// `stub` gives the lines that take the place of a hole's body, or `None` to leave it filled.
pub(super) fn cut(source: &str, stub: impl Fn(&str) -> Option<Vec<String>>) -> Cut {
    let mut cut = Cut::default();
    let mut lines = source.lines().peekable();
    while let Some(line) = lines.next() {
        let indent = indent_of(line);
        if line.trim() == OMIT {
            let first = skip_construct(&mut lines, indent);
            cut.omitted_modules.extend(declared_module(first));
            if cut.text.ends_with("\n\n") {
                lines.next_if(|line| line.is_empty());
            }
        } else if line.trim() == OMIT_THE_REST {
            let rest = skip_rest_of_block(&mut lines, indent);
            cut.omitted_modules
                .extend(rest.into_iter().filter_map(declared_module));
            if cut.text.ends_with("\n\n") {
                cut.text.pop();
            }
        } else if line == GRADER {
            cut.omitted_modules.extend(declared_module(line));
        } else if let Some(name) = line.trim().strip_prefix(HOLE) {
            cut.holes.push(name.to_owned());
            if let Some(stub) = stub(name) {
                skip_rest_of_block(&mut lines, indent);
                cut.text.extend(
                    stub.iter()
                        .map(|stub| format!("{}{stub}\n", &line[..indent])),
                );
            }
        } else {
            cut.text.extend([line, "\n"]);
        }
    }
    cut
}

/// The name in a line such as `pub(crate) mod trace;`.
fn declared_module(line: &str) -> Option<String> {
    let (visibility, name) = line.strip_suffix(';')?.split_once("mod ")?;
    (visibility.is_empty() || visibility.starts_with("pub")).then(|| name.to_owned())
}

/// Skips the lines up to the end of the block that is indented by `indent`, and returns them.
fn skip_rest_of_block<'a>(lines: &mut Peekable<Lines<'a>>, indent: usize) -> Vec<&'a str> {
    lines
        .peeking_take_while(|line| line.is_empty() || indent_of(line) >= indent)
        .collect()
}

/// Skips one construct with its comments and attributes, and returns its first line of code.
fn skip_construct<'a>(lines: &mut Peekable<Lines<'a>>, indent: usize) -> &'a str {
    let is_preamble = |line: &&str| line.trim_start().starts_with(['/', '#']);
    while lines.next_if(is_preamble).is_some() {}
    let first = lines.peek().map_or("", |line| line.trim());
    let mut depth = 0;
    for line in lines {
        // Only lines at the construct's own indentation can open or close it, but a chain of calls
        // ends on a line that is indented further.
        if indent_of(line) == indent {
            depth -= i32::from(line.trim_start().starts_with(['}', ')', ']']) && depth > 0);
            depth += i32::from(line.ends_with(['{', '(', '[']));
        }
        let is_outermost = indent_of(line) == indent || line.trim_start().starts_with('.');
        if depth == 0 && is_outermost && line.ends_with([';', ',', '}']) {
            break;
        }
    }
    first
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

#[cfg(test)]
mod tests {
    use super::cut;

    const SOURCE: &str = "\
// starter: omit
#[cfg(test)]
mod tests;
mod kept;

// starter: omit
/// Goes.
fn secret(
    a: u8,
) -> u8 {
    a
}

fn f(x: u8) -> u8 {
    // starter: hole double
    // starter: omit
    count
        .add(1);

    match x {
        // starter: omit
        0 => {
            0
        }
        _ => 2 * x,
    }
}
";

    #[test]
    fn a_hole_loses_its_whole_body() {
        let cut = cut(SOURCE, |name| Some(vec![format!("todo!({name:?})")]));
        assert_eq!(
            cut.text,
            "mod kept;\n\nfn f(x: u8) -> u8 {\n    todo!(\"double\")\n}\n"
        );
        assert_eq!(
            (cut.omitted_modules, cut.holes),
            (vec!["tests".into()], vec!["double".into()])
        );
    }

    #[test]
    fn the_rest_of_a_block_and_the_grader_are_omitted() {
        let source = "\
mod course;
impl A {
    fn kept() {}

    // starter: omit the rest
    const B: u8 = 1;

    fn c() {}
}

// starter: omit the rest
mod fast;
pub(crate) mod trace;
";
        let cut = cut(source, |_| None);
        assert_eq!(cut.text, "impl A {\n    fn kept() {}\n}\n");
        assert_eq!(cut.omitted_modules, ["course", "fast", "trace"]);
    }

    #[test]
    fn a_filled_hole_loses_only_what_is_omitted() {
        let body = "\n\n    match x {\n        _ => 2 * x,\n    }\n}\n";
        assert!(
            cut(SOURCE, |_| None)
                .text
                .ends_with(&format!("-> u8 {{{body}"))
        );
    }
}
