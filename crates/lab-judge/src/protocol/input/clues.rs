//! What a program's source suggests about its input. This only decides which guesses come first.

use crate::{Language, Source, regex};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Clues {
    pub(crate) language: Language,
    /// Whether it reads items with commas between them. `None` if the source does not show that.
    pub(crate) has_commas: Option<bool>,
}

impl Clues {
    pub(crate) const NONE: Clues = Clues {
        language: Language::C,
        has_commas: None,
    };

    pub(crate) fn of(source: &Source) -> Clues {
        let with_comma = regex!(r#"scanf\w*\s*\([^"]*"[^"]*%\w+ *, *%"#);
        let has_commas = (source.texts_without_comments()).any(|it| with_comma.is_match(&it));
        let language = source.language();
        Clues {
            language,
            // The other languages have many more ways to read a comma.
            has_commas: (has_commas || language == Language::C).then_some(has_commas),
        }
    }
}
