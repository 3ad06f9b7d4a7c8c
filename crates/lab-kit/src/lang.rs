//! Text in English and Simplified Chinese.

use std::fmt::{self, Display};

/// A language in which messages can be shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Lang {
    /// English.
    En,
    /// Simplified Chinese.
    Zh,
}

impl Lang {
    /// Both languages.
    pub const ALL: [Lang; 2] = [Lang::En, Lang::Zh];

    /// The name that `--lang` takes.
    pub const fn code(self) -> &'static str {
        self.pick("en", "zh")
    }

    /// Returns `en` for English and `zh` for Chinese.
    pub const fn pick<'a>(self, en: &'a str, zh: &'a str) -> &'a str {
        match self {
            Lang::En => en,
            Lang::Zh => zh,
        }
    }

    /// The language of a tag such as `zh`, `zh-CN` or `en_GB.UTF-8`.
    pub(crate) fn from_tag(tag: &str) -> Option<Lang> {
        let language = tag.split(['-', '_', '.']).next()?;
        Lang::ALL
            .into_iter()
            .find(|lang| lang.code().eq_ignore_ascii_case(language))
    }

    /// The system's language, or English if that is neither of the two.
    pub(crate) fn of_system() -> Lang {
        sys_locale::get_locale()
            .and_then(|tag| Lang::from_tag(&tag))
            .unwrap_or(Lang::En)
    }
}

/// The same message in both languages. Both are required, so a translation cannot be forgotten.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Text<T = &'static str> {
    /// The English.
    pub en: T,
    /// The Simplified Chinese.
    pub zh: T,
}

/// The type that [`text!`](crate::text) returns. It is formatted only when it is shown.
pub type Message<'a> = Text<fmt::Arguments<'a>>;

impl<T> Text<T> {
    /// Pairs the English with the Chinese.
    pub const fn new(en: T, zh: T) -> Text<T> {
        Text { en, zh }
    }

    /// The words in one language.
    pub const fn get(&self, lang: Lang) -> &T {
        match lang {
            Lang::En => &self.en,
            Lang::Zh => &self.zh,
        }
    }
}

impl<T: Display> Text<T> {
    /// The words in one language, as a string.
    pub fn render(&self, lang: Lang) -> String {
        self.get(lang).to_string()
    }

    /// Both languages as strings, to keep for later.
    pub fn to_strings(&self) -> Text<String> {
        Text::new(self.en.to_string(), self.zh.to_string())
    }
}

/// Makes a [`Message`] from two format strings, English first.
///
/// ```
/// use lab_kit::{Lang, text};
///
/// let person = 3;
/// assert_eq!(text!("person {person}", "第 {person} 个人").render(Lang::Zh), "第 3 个人");
/// ```
///
/// Leaving a language out is a compile error:
///
/// ```compile_fail
/// lab_kit::text!("only English");
/// ```
#[macro_export]
macro_rules! text {
    ($en:literal, $zh:literal $(,)?) => {
        $crate::Text {
            en: format_args!($en),
            zh: format_args!($zh),
        }
    };
}
