//! Handles things that students write but that Markdown would misread.

use lab_course::Failure;
use lab_judge::regex;
use lab_kit::text;
use pulldown_cmark::{Event, Parser, Tag};
use regex::Captures;

/// The text with its pictures and tables rewritten as valid Markdown.
pub(super) fn fixed(markdown: &str) -> String {
    let (mut fixed, mut is_code) = (String::new(), false);
    for line in markdown.lines() {
        is_code ^= is_fence(line);
        fixed += &if is_code {
            line.to_owned()
        } else {
            fixed_line(line)
        };
        fixed.push('\n');
    }
    fixed
}

fn is_fence(line: &str) -> bool {
    regex!(r"^\s*```+[^`]*$").is_match(line)
}

fn fixed_line(line: &str) -> String {
    // A screenshot's name has spaces, and Typora writes a picture that was resized as HTML.
    let plain = regex!(r#"^(?<indent>\s*)!\[(?<caption>.*)\]\((?<path>[^<"\]]*)\)\s*$"#);
    let html = regex!(
        r#"^(?<indent>\s*)<img src="(?<path>[^"<>]*)"(?: alt="(?<caption>[^"]*)")?[^<>]*>\s*$"#
    );
    if let Some(found) = plain.captures(line).or(html.captures(line)) {
        let caption = found.name("caption").map_or("", |it| it.as_str());
        return format!(
            "{}![{caption}](<{}>)",
            &found["indent"],
            found["path"].replace('\\', "/")
        );
    }
    if !line.trim_start().starts_with('|') {
        return line.to_owned();
    }
    // A bar ends a cell even within code.
    let escaped = |code: &Captures| code[0].replace(r"\|", "|").replace('|', r"\|");
    regex!("`[^`]*`").replace_all(line, escaped).into_owned()
}

/// Warns about the student's own text that is hidden inside a comment or an unclosed code block.
/// `given` is the template's text.
pub(super) fn warnings(markdown: &str, given: &str) -> Vec<Failure> {
    let line_at = |offset: usize| 1 + markdown[..offset].matches('\n').count();
    let mut warnings = Vec::new();
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        let source = &markdown[range.clone()];
        if matches!(event, Event::Start(Tag::HtmlBlock))
            && let Some(comment) = source.trim_start().strip_prefix("<!--")
            && let Some((comment, _)) = comment.split_once("-->")
            && let Some(index) = comment
                .lines()
                .position(|line| !given.contains(line.trim()))
        {
            let line = line_at(range.start) + index;
            warnings.push(Failure::from(text!(
                "line {line} is inside a comment, and is left out. Write below the -->",
                "第 {line} 行写在了注释里面，未予采用。请写在 --> 的下面",
            )));
        } else if matches!(event, Event::Start(Tag::CodeBlock(_))) && source.contains("\n## ") {
            let line = line_at(range.start);
            warnings.push(Failure::from(text!(
                "the code that starts in line {line} has a heading in it. Is its closing ``` missing?",
                "从第 {line} 行开始的代码块中含有标题，是否漏写了结尾的 ```？",
            )));
        }
    }
    warnings
}

#[cfg(test)]
mod tests {
    use lab_kit::Lang;

    use super::*;

    #[test]
    fn pictures_and_bars_are_mended_outside_code() {
        let typed = "![a](b c.png)\n<img src=\"d\\e.png\" style=\"zoom:50%\" />\n|`a || b`|\n```\n![a](b c)\n```\n";
        let meant = "![a](<b c.png>)\n![](<d/e.png>)\n|`a \\|\\| b`|\n```\n![a](b c)\n```\n";
        assert_eq!(fixed(typed), meant);
    }

    #[test]
    fn swallowed_words_are_named_by_their_line() {
        let all = warnings(
            "<!-- Why? -->\n\n<!--\nWhy?\nBecause.\n-->\n```\n## Summary",
            "Why?",
        );
        let [comment, code] = &all[..] else {
            panic!("{all:?}")
        };
        assert!(comment.message(Lang::En).starts_with("line 5 is inside"));
        assert!(code.message(Lang::En).contains("line 7"));
    }
}
