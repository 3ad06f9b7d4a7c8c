//! Finds the part of a topic's README that is handed out in a starter or an export.

use itertools::Itertools;
use pulldown_cmark::{Event, Options, Parser, Tag};

/// Everything below this line is only for someone who has the repository.
const REPOSITORY_ONLY: &str = "<!-- repository only -->";

/// Returns the source of each top-level heading, paragraph, list, table and listing.
pub fn markdown_blocks(markdown: &str) -> Vec<&str> {
    let (mut blocks, mut end) = (Vec::new(), 0);
    for (_, range) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
        if range.start >= end {
            let line_start = markdown[..range.start].rfind('\n').map_or(0, |at| at + 1);
            end = range.end;
            blocks.push(markdown[line_start..end].trim_end());
        }
    }
    blocks
}

/// Returns the part of `readme` above its marker. A README with no marker ends instead at the
/// first block that links to something outside the topic's folder.
pub(crate) fn standalone(readme: &str) -> String {
    let blocks = markdown_blocks(readme);
    let leaves_the_folder = |block: &&str| links(block).any(|path| path.starts_with("../"));
    let marker = blocks.iter().position(|&block| block == REPOSITORY_ONLY);
    let end = marker.or_else(|| blocks.iter().position(leaves_the_folder));
    let above = &blocks[..end.unwrap_or(blocks.len())];
    above
        .iter()
        .filter(|block| !is_signpost(block))
        .join("\n\n")
}

/// Returns an instructor's own `statement` without the line that links to its translation.
pub(crate) fn without_signposts(statement: &str) -> String {
    let signposts = markdown_blocks(statement).into_iter();
    let signposts = signposts.filter(|block| is_signpost(block) && !block.contains('\n'));
    let rest = signposts.fold(statement.to_owned(), |rest, line| {
        rest.replacen(&format!("{line}\n\n"), "", 1)
    });
    rest.trim_end().to_owned()
}

/// Whether `block` points to the README's translation or to the snapshots, which stay behind.
fn is_signpost(block: &str) -> bool {
    links(block).any(|path| ["README.md", "README.zh-CN.md", "tests/snapshots"].contains(&&*path))
}

/// Returns the destination of each link in `block`.
fn links(block: &str) -> impl Iterator<Item = String> {
    Parser::new(block).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => Some(dest_url.into_string()),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::standalone;

    #[test]
    fn the_marker_ends_the_assignment_and_a_link_above_it_does_not() {
        let above = "## Input\n\nSee [the spellings](../../docs/programs.md).\n\n## Output";
        let readme =
            format!("[中文](README.zh-CN.md)\n\n{above}\n\n<!-- repository only -->\n\nRun it.\n");
        assert_eq!(standalone(&readme), above);
    }

    #[test]
    fn without_a_marker_a_real_link_out_of_the_folder_ends_it() {
        let above = "Print `a[i](../)`.\n\n```text\n[x](../y)\n\n1\n```";
        let readme = format!("{above}\n\n[Check it](../../docs/check.md):\n\n## The solution\n");
        assert_eq!(standalone(&readme), above);
    }
}
