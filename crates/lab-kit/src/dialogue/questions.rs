//! The questions that a dialogue can ask.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use clap::builder::styling::AnsiColor;
use itertools::Itertools;

use super::{Dialogue, Quit};
use crate::input::{whole_number, words};
use crate::{Text, columns, text};

/// One entry of a menu.
#[derive(Debug, Clone, Copy)]
pub struct Choice<T> {
    value: T,
    /// The word that selects the entry, and its description.
    text: Text<[&'static str; 2]>,
}

impl<T> Choice<T> {
    /// An entry for `value`. Each language gives one word in lower case, and a description.
    pub const fn new(value: T, en: [&'static str; 2], zh: [&'static str; 2]) -> Choice<T> {
        let text = Text::new(en, zh);
        Choice { value, text }
    }
}

/// Parses `word` as a whole number in `range`. The error says what was expected.
pub fn parse_number<N>(word: &str, range: RangeInclusive<N>) -> Result<N, Text<String>>
where
    N: FromStr + PartialOrd + Display,
{
    let number = word.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        let Text { en, zh } = whole_number(&range);
        text!("That is not {en}.", "请输入{zh}。").to_strings()
    })
}

impl Dialogue<'_> {
    /// Asks until `read` accepts the answer. Its error tells the player what was wrong.
    ///
    /// `read` receives the words of one line. There is at least one, and they are converted to
    /// lower case and half width. A card such as `♠10` is converted to letters: `st`.
    pub fn ask<T>(
        &mut self,
        prompt: Text<impl Display>,
        mut read: impl FnMut(&[&str]) -> Result<T, Text<String>>,
    ) -> Result<T, Quit> {
        let prompt = prompt.render(self.lang);
        loop {
            let line = self.console.read(&prompt, false)?;
            if let Some(value) = self.interpret(&line, &mut read)? {
                return Ok(value);
            }
        }
    }

    /// Asks for a whole number. The prompt is `what` and the range.
    pub fn number<N>(
        &mut self,
        what: Text<impl Display>,
        range: RangeInclusive<N>,
    ) -> Result<N, Quit>
    where
        N: FromStr + PartialOrd + Display + Clone,
    {
        let (Text { en, zh }, low, high) = (what, range.start(), range.end());
        let prompt = text!("{en} ({low}-{high}):", "{zh}（{low}～{high}）：");
        self.ask(prompt, |words| {
            parse_number(&words.join(" "), range.clone())
        })
    }

    /// Asks a question to which the answer is yes or no.
    pub fn confirm(&mut self, question: Text<impl Display>) -> Result<bool, Quit> {
        let Text { en, zh } = question;
        self.ask(text!("{en} (y/n)?", "{zh}（y/n）？"), |words| match words {
            ["y" | "yes" | "是"] => Ok(true),
            ["n" | "no" | "否" | "不"] => Ok(false),
            _ => {
                Err(text!("Type y for yes or n for no.", "请输入 y（是）或 n（否）。").to_strings())
            }
        })
    }

    /// Shows a numbered menu. An entry is picked by its number, or by its word in either
    /// language.
    pub fn choose<T: Copy>(&mut self, heading: Text, menu: &[Choice<T>]) -> Result<T, Quit> {
        let row = |(number, choice): (usize, &Choice<T>)| {
            let [word, meaning] = *choice.text.get(self.lang);
            [number.to_string(), word.to_owned(), meaning.to_owned()]
        };
        let rows = columns::table(&(1..).zip(menu).map(row).collect_vec());
        self.say(heading);
        self.write_line(rows);

        let last = menu.len();
        let prompt = text!("Your choice (1-{last}):", "请选择（1～{last}）：");
        self.ask(prompt, |words| {
            let answer = words.join(" ");
            let is_named =
                |choice: &&Choice<T>| [choice.text.en[0], choice.text.zh[0]].contains(&&*answer);
            let numbered = parse_number(&answer, 1..=last).ok().map(|n| &menu[n - 1]);
            let choice = numbered.or_else(|| menu.iter().find(is_named));
            choice.map(|choice| choice.value).ok_or_else(|| {
                let en = menu.iter().map(|choice| choice.text.en[0]).join(", ");
                let zh = menu.iter().map(|choice| choice.text.zh[0]).join("、");
                text!(
                    "Type a number from 1 to {last}, or one of: {en}.",
                    "请输入序号 1～{last}，或下列名称之一：{zh}。",
                )
                .to_strings()
            })
        })
    }

    /// Asks until the player types exactly `password`. Returns `false` if the player gives up.
    pub fn password(&mut self, password: &str) -> Result<bool, Quit> {
        loop {
            let prompt = self.lang.pick("Password:", "请输入口令：");
            let line = self.console.read(prompt, true)?;
            if line.trim() == password {
                return Ok(true);
            }
            let gives_up = self.interpret(&line, |words| match words {
                ["back" | "返回"] => Ok(()),
                _ => Err(text!(
                    "That is not the password. Try again, or type back.",
                    "口令不对。请重新输入，或输入 back 返回。",
                )
                .to_strings()),
            })?;
            if gives_up.is_some() {
                return Ok(false);
            }
        }
    }

    /// Passes the words of `line` to `read`. Returns `None` if the question must be asked again.
    fn interpret<T>(
        &mut self,
        line: &str,
        read: impl FnOnce(&[&str]) -> Result<T, Text<String>>,
    ) -> Result<Option<T>, Quit> {
        let Some(words) = words(line) else {
            self.reject(text!("That is too long.", "输入过长。"));
            return Ok(None);
        };
        let in_letters = |word: String| match self.signs.read_card(&word) {
            Some(card) => card.to_string().to_lowercase(),
            None => word,
        };
        let words = words.into_iter().map(in_letters).collect_vec();
        match &words.iter().map(String::as_str).collect_vec()[..] {
            // `q` and `h` are not accepted here, because in a game they can mean "queen" and "hit".
            ["quit" | "exit" | "退出"] => return Err(Quit),
            ["help" | "rules" | "?" | "帮助" | "规则"] => self.help(),
            words => match read(words) {
                Ok(value) => return Ok(Some(value)),
                Err(_) if words == ["q"] => {
                    self.reject(text!(
                        "That is not a valid answer. To leave, type quit.",
                        "输入无效。若要退出，请输入 quit。"
                    ));
                }
                Err(why) => self.reject(why),
            },
        }
        Ok(None)
    }

    fn reject(&mut self, why: Text<impl Display>) {
        let (yellow, why) = (AnsiColor::Yellow.on_default(), why.get(self.lang));
        self.write_line(format_args!("{yellow}{why}{yellow:#}"));
    }
}
