//! Finding an item in Rust source by its name, so that the report quotes the code as it is.

use std::ops::RangeInclusive;

use lab_course::{Failure, Language};
use lab_kit::text;
use syn::spanned::Spanned;
use syn::{ImplItem, Item, ItemImpl, Type};

use crate::document::{Colour, Line};
use crate::highlight;

/// The items called `names`, such as `Ring` or `Ring::advance`, with a blank line between them.
pub(crate) fn excerpt(source: &str, names: &[&str]) -> Result<Vec<Line>, Failure> {
    let file = syn::parse_file(source)
        .map_err(|error| Failure::from(text!("{error}", "源程序有语法错误：{error}")))?;
    let mut lines = Vec::new();
    for name in names {
        let Some(span) = file.items.iter().find_map(|item| find(item, name)) else {
            return Err(text!("there is no item `{name}`", "找不到“{name}”的定义").into());
        };
        if !lines.is_empty() {
            lines.push(Line::new(Colour::Plain, ""));
        }
        lines.extend(quote(source, span.start().line..=span.end().line));
    }
    Ok(lines)
}

fn find(item: &Item, name: &str) -> Option<proc_macro2::Span> {
    let ident = match item {
        Item::Impl(block) => return find_in_impl(block, name),
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Struct(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    };
    (ident == name).then(|| item.span())
}

fn find_in_impl(block: &ItemImpl, name: &str) -> Option<proc_macro2::Span> {
    let (owner, member) = name.split_once("::")?;
    let Type::Path(self_type) = &*block.self_ty else {
        return None;
    };
    if self_type.path.segments.last()?.ident != owner {
        return None;
    }
    let found = block.items.iter().find(|item| match item {
        ImplItem::Fn(item) => item.sig.ident == member,
        ImplItem::Const(item) => item.ident == member,
        _ => false,
    });
    found.map(Spanned::span)
}

/// The lines with these numbers, moved to the left margin. Of the doc comment only the first
/// paragraph is kept: the report's prose says the rest.
fn quote(source: &str, numbers: RangeInclusive<usize>) -> Vec<Line> {
    let mut lines: Vec<(usize, &str)> = (1..).zip(source.lines()).collect();
    lines.retain(|(number, _)| numbers.contains(number));

    let is_doc = |(_, line): &&(usize, &str)| line.trim_start().starts_with("///");
    let doc_end = lines.iter().take_while(is_doc).count();
    if let Some(blank) = lines[..doc_end]
        .iter()
        .position(|(_, line)| line.trim() == "///")
    {
        lines.drain(blank..doc_end);
    }

    let first = lines.first().map_or("", |(_, line)| line);
    let indent = &first[..first.len() - first.trim_start().len()];
    let mut text = String::new();
    for (_, line) in &lines {
        text += line.strip_prefix(indent).unwrap_or(line);
        text += "\n";
    }
    let numbered = highlight::lines(&text, Language::Rust)
        .into_iter()
        .zip(&lines);
    numbered
        .map(|(line, &(number, _))| Line {
            number: Some(number),
            ..line
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use lab_kit::Lang;

    use super::*;

    const SOURCE: &str = r#"/// First.
///
/// Second.
struct Ring<T>(T);
impl Other { fn len() {} }
impl<T> Ring<T> {
    fn len() -> &'static str {
        "}"
    }
}
"#;

    #[test]
    fn items_are_found_by_name_and_keep_their_line_numbers() {
        let lines = excerpt(SOURCE, &["Ring", "Ring::len"]).unwrap();
        let text = |line: &Line| line.tokens.iter().map(|token| &token.text).join("");
        assert_eq!(
            lines.iter().map(text).join("\n"),
            "/// First.\nstruct Ring<T>(T);\n\nfn len() -> &'static str {\n    \"}\"\n}"
        );
        assert!(
            lines
                .iter()
                .filter_map(|line| line.number)
                .eq([1, 4, 7, 8, 9])
        );
    }

    #[test]
    fn a_name_that_is_gone_is_an_error() {
        let failure = excerpt(SOURCE, &["Ring::size"]).unwrap_err();
        assert_eq!(failure.message(Lang::En), "there is no item `Ring::size`");
    }
}
