//! Puts a translated statement together: its title, text, examples and pictures.

use lab_kit::{Lang, text};
use pulldown_cmark::{Event, Parser, Tag};

use super::{Draft, file_name};

/// Chinese if the text has a Chinese character in it.
pub(super) fn language_of(text: &str) -> Lang {
    match text.contains(|c| matches!(c, '\u{4E00}'..='\u{9FFF}')) {
        true => Lang::Zh,
        false => Lang::En,
    }
}

/// `text` as Markdown that shows exactly that text.
pub(super) fn escaped(text: &str) -> String {
    let mut markdown = String::new();
    for character in text.chars() {
        if "\\`*_[]<#|".contains(character) {
            markdown.push('\\');
        }
        markdown.push(character);
    }
    markdown
}

/// The text that [`escaped`] was given.
pub(super) fn unescaped(markdown: &str) -> String {
    let mut characters = markdown.chars();
    let next = || match characters.next()? {
        '\\' => characters.next(),
        plain => Some(plain),
    };
    std::iter::from_fn(next).collect()
}

/// `text` as a block of code, in a fence that no line of it can close.
pub(super) fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    format!("{fence}text\n{}\n{fence}", text.trim_matches('\n'))
}

/// `rows` as a table, whose first row is its header.
pub(super) fn table(rows: &[Vec<String>]) -> String {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut markdown = String::new();
    for (index, row) in rows.iter().enumerate() {
        for column in 0..width {
            let words = row
                .get(column)
                .into_iter()
                .flat_map(|it| it.split_whitespace());
            markdown += &format!("| {} ", Vec::from_iter(words).join(" "));
        }
        markdown += "|\n";
        if index == 0 {
            markdown += &format!("{}|\n", "|---".repeat(width));
        }
    }
    markdown
}

/// The section that shows each example's input and output. Other judges add it themselves.
pub(super) fn examples(pairs: &[(String, String)], lang: Lang) -> String {
    let section = |(index, (input, output)): (usize, &(String, String))| {
        let number = match pairs.len() {
            1 => String::new(),
            _ => format!(" {}", index + 1),
        };
        let (input, output) = (fenced(input), fenced(output));
        text!(
            "\n\n## Example{number}\n\nInput:\n\n{input}\n\nOutput:\n\n{output}",
            "\n\n## 样例{number}\n\n输入：\n\n{input}\n\n输出：\n\n{output}",
        )
        .render(lang)
    };
    pairs.iter().enumerate().map(section).collect()
}

impl Draft<'_> {
    /// Adds the statement that was made from the file `origin`. Of the files in the folder
    /// `pictures`, only those that it shows are added, since students get them.
    pub(super) fn add_statement(
        &mut self,
        (title, body): (Option<&str>, &str),
        lang: Lang,
        origin: &str,
        pictures: &str,
    ) {
        let heading = title.map(|title| format!("# {}\n\n", escaped(title.trim())));
        let markdown = format!("{}{}\n", heading.unwrap_or_default(), body.trim());
        // A character that the bank itself has lost would be taken for a wrong encoding.
        let markdown = markdown.replace(char::REPLACEMENT_CHARACTER, "?");
        self.add_pictures(&markdown, pictures);
        self.write(lang.pick("README.md", "README.zh-CN.md"), markdown, origin);
    }

    /// Keeps a statement that the instructor has added in our layout.
    pub(super) fn keep_own_statement(&mut self) {
        for path in ["README.md", "README.zh-CN.md"] {
            if let Some(markdown) = self.text(path) {
                self.add_pictures(&markdown, "");
                self.copy(path, path);
            }
        }
    }

    fn add_pictures(&mut self, markdown: &str, folder: &str) {
        for event in Parser::new(markdown) {
            if let Event::Start(Tag::Image { dest_url, .. }) = event
                && let path = dest_url.trim_start_matches("./")
                && let from = format!("{folder}{path}")
                && is_picture(path)
                && self.source.contains_key(&from)
            {
                self.copy(&from, path);
            }
        }
    }
}

/// The endings of the pictures that a statement may show.
pub(super) const PICTURES: [&str; 7] = ["png", "jpg", "jpeg", "gif", "svg", "bmp", "pdf"];

fn is_picture(path: &str) -> bool {
    let ending = file_name(path).rsplit('.').next().unwrap_or_default();
    PICTURES.contains(&&*ending.to_lowercase())
}
