//! The advice for a mistake, which is the first comment of its wrong solution.

use itertools::Itertools;
use lab_course::{Language, ProgramFiles, is_chinese};
use lab_kit::{Text, text};
use lab_syntax::Syntax;

/// If the comment is one paragraph in English and one in Chinese, each reader gets their own.
pub(super) fn advice(ProgramFiles { name, files, .. }: &ProgramFiles) -> Text<String> {
    let comment = files
        .first()
        .and_then(|file| Some(first_comment(&file.text, Language::of(file.path.as_ref())?)));
    let paragraphs = paragraphs(&comment.unwrap_or_default());
    match &paragraphs[..] {
        [] => text!(
            "The program behaves like the instructor's wrong solution `{name}`.",
            "程序的表现与教师给出的错误解法“{name}”相同。",
        )
        .to_strings(),
        [en, zh] | [zh, en] if zh.contains(is_chinese) && !en.contains(is_chinese) => {
            Text::new(en.clone(), zh.clone())
        }
        _ => Text::new(paragraphs.join("\n"), paragraphs.join("\n")),
    }
}

/// The first comment with its signs. Comments on lines that follow each other count as one.
fn first_comment(source: &str, language: Language) -> String {
    let is_for_tools = |line: &&str| {
        line.starts_with("#!") || line.contains("coding:") || line.contains("coding=")
    };
    let start = source.lines().skip_while(is_for_tools).join("\n");
    if let Some((docstring, _)) = start
        .trim_start()
        .strip_prefix("\"\"\"")
        .and_then(|it| it.split_once("\"\"\""))
    {
        return docstring.to_owned();
    }
    let syntax = Syntax::of(&start, language);
    let joined = syntax.comments().iter().cloned().coalesce(|first, next| {
        let between = &start[first.end..next.start];
        match between.trim().is_empty() && between.matches('\n').count() <= 1 {
            true => Ok(first.start..next.end),
            false => Err((first, next)),
        }
    });
    joined.take(1).map(|range| &start[range]).collect()
}

/// Each paragraph of a comment on one line, without the comment's signs.
fn paragraphs(comment: &str) -> Vec<String> {
    let mut paragraphs = vec![String::new()];
    for line in comment.lines() {
        let line = line
            .trim()
            .trim_end_matches("*/")
            .trim_start_matches(['/', '*', '#', '!'])
            .trim();
        let last = paragraphs.last_mut().expect("there is always one");
        match line {
            "" => paragraphs.push(String::new()),
            _ if last.is_empty() || last.ends_with(is_chinese) => *last += line,
            _ => *last += &format!(" {line}"),
        }
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs
}

#[cfg(test)]
mod tests {
    use lab_course::TextFile;

    use super::*;

    fn advice_in(path: &str, text: &str) -> [String; 2] {
        let files = vec![TextFile {
            path: path.into(),
            text: text.into(),
        }];
        let Text { en, zh } = advice(&ProgramFiles {
            name: "a".into(),
            shown: path.into(),
            files,
        });
        [en, zh]
    }

    #[test]
    fn the_first_comment_is_read_in_each_style() {
        let block = "/*\n * Count from\n * one.\n *\n * 应从 1 开始，\n * 而不是 0。\n */\nint x; // Not this.";
        assert_eq!(
            advice_in("a.c", block),
            ["Count from one.", "应从 1 开始，而不是 0。"]
        );
        assert_eq!(
            advice_in("a.cpp", "#include <map>\n// One\n// two.\n\n// Three.\n"),
            ["One two."; 2]
        );
        assert_eq!(
            advice_in("a.py", "#!/usr/bin/env python3\n# 少了一项\nx = 1"),
            ["少了一项"; 2]
        );
        assert_eq!(
            advice_in("a.py", "\"\"\"Off by one.\"\"\"\n# No.\n"),
            ["Off by one."; 2]
        );
        assert!(advice_in("a.c", "int x;")[0].contains("`a`"));
    }
}
