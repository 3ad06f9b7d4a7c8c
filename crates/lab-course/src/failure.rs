//! The error type of `cardlab`'s commands.

use lab_kit::{Lang, Message, Text, text};

/// Why a command could not do its work, in words for the user.
#[derive(Debug, Clone)]
pub struct Failure(Text<String>);

impl Failure {
    /// The reason in one language.
    pub fn message(&self, lang: Lang) -> &str {
        self.0.get(lang)
    }

    /// The reason in both languages, to quote in a longer one.
    pub fn text(&self) -> &Text<String> {
        &self.0
    }

    /// Puts the name of the file at fault in front of the reason.
    pub fn in_file(self, path: &str) -> Failure {
        let Text { en, zh } = self.0;
        text!("{path}: {en}", "{path}：{zh}").into()
    }
}

impl From<Message<'_>> for Failure {
    fn from(message: Message<'_>) -> Failure {
        Failure(message.to_strings())
    }
}
