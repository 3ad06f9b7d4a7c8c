//! A folder's statement, which may be in one language only.

use itertools::Itertools;
use lab_kit::Lang;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::ProblemFolder;
use crate::{Failure, TextFile};

const ENGLISH: [&str; 2] = ["README.en.md", "README.md"];
const CHINESE: [&str; 2] = ["README.zh-CN.md", "README.zh.md"];

impl ProblemFolder {
    /// The statement in `lang`, or else in the other language. It is empty if there is none.
    pub(crate) fn statement(&self, lang: Lang) -> Result<TextFile, Failure> {
        match self.statement_path(lang) {
            Some(path) => self.files.text(path),
            None => Ok(TextFile::new(self.files.shown("README.md"), String::new())),
        }
    }

    /// The folder's pictures that the statement shows, by their paths in the folder.
    pub fn pictures(&self) -> Result<Vec<(&str, &[u8])>, Failure> {
        let mut links = Vec::new();
        for lang in Lang::ALL {
            links.extend(Parser::new(&self.statement(lang)?.text).filter_map(
                |event| match event {
                    Event::Start(Tag::Image { dest_url, .. }) => {
                        Some(dest_url.trim_start_matches("./").to_owned())
                    }
                    _ => None,
                },
            ));
        }
        let found = links
            .iter()
            .unique()
            .filter_map(|it| self.contents().get_key_value(it));
        Ok(found.map(|(path, bytes)| (&**path, &**bytes)).collect())
    }

    pub(super) fn statement_path(&self, lang: Lang) -> Option<&str> {
        // `README.md` may be in either language, so it comes before the other language's own file.
        let names = match lang {
            Lang::En => [ENGLISH, CHINESE].concat(),
            _ => CHINESE
                .into_iter()
                .chain(ENGLISH.into_iter().rev())
                .collect(),
        };
        let find = |name: &str| {
            self.contents()
                .keys()
                .find(|it| it.eq_ignore_ascii_case(name))
        };
        names.into_iter().find_map(find).map(String::as_str)
    }

    /// The text of the statement's first heading.
    pub(super) fn heading(&self, lang: Lang) -> Result<Option<String>, Failure> {
        let statement = self.statement(lang)?.text;
        let headings = texts_within(&statement, |end| matches!(end, TagEnd::Heading(_)));
        // Many editors take `#Title` for a heading, though Markdown asks for a space.
        let unspaced = statement
            .trim_start()
            .strip_prefix('#')
            .and_then(|it| it.lines().next());
        let unspaced = unspaced.filter(|line| !line.starts_with([' ', '#']));
        let heading = unspaced.map(str::to_owned).or(headings.into_iter().next());
        Ok(heading
            .map(|it| it.trim().to_owned())
            .filter(|it| !it.is_empty()))
    }

    /// The path of each of the statements, with the text of its blocks of code.
    pub fn code_blocks(&self) -> Result<Vec<(&str, Vec<String>)>, Failure> {
        let blocks = |path| {
            let text = self.files.text(path)?.text;
            Ok((path, texts_within(&text, |end| end == TagEnd::CodeBlock)))
        };
        let paths = Lang::ALL
            .into_iter()
            .filter_map(|it| self.statement_path(it));
        paths.unique().map(blocks).collect()
    }
}

/// The text of each element of `markdown` that is of the wanted kind.
fn texts_within(markdown: &str, is_wanted: fn(TagEnd) -> bool) -> Vec<String> {
    let (mut texts, mut current) = (Vec::new(), String::new());
    for event in Parser::new(markdown) {
        match event {
            Event::Start(tag) if is_wanted(tag.to_end()) => current.clear(),
            Event::Text(text) | Event::Code(text) => current += &text,
            Event::End(end) if is_wanted(end) => texts.push(current.clone()),
            _ => {}
        }
    }
    texts
}
