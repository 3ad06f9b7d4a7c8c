//! A dialogue with a player. This file shows messages, `questions` asks for answers, and `console`
//! does the reading and writing.

mod console;
mod questions;

use std::fmt::Display;

use lab_cards::{Card, Rank, Suit};

use crate::view::draw;
use crate::{Lang, Signs, Text, View, columns, spaced, text};

pub(crate) use console::{Console, Fault};
pub use questions::{Choice, parse_number};

/// The player typed `quit`, or the input has ended. Return it to the caller with `?`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Quit;

/// A conversation in the player's language.
///
/// Every question accepts `help` and `quit`, and is repeated until the answer is valid. A game
/// therefore never has to handle an invalid answer:
///
/// ```
/// use lab_kit::{Dialogue, Quit, text};
///
/// fn double(dialogue: &mut Dialogue<'_>) -> Result<(), Quit> {
///     let twice = 2 * dialogue.number(text!("Your number", "请输入一个数"), 1..=50)?;
///     dialogue.say(text!("Twice that is {twice}.", "它的两倍是 {twice}。"));
///     Ok(())
/// }
/// ```
pub struct Dialogue<'a> {
    console: Console<'a>,
    lang: Lang,
    signs: Signs,
    rules: Text,
}

impl<'a> Dialogue<'a> {
    pub(crate) fn new(console: Console<'a>, lang: Lang, signs: Signs, rules: Text) -> Self {
        Dialogue {
            console,
            lang,
            signs,
            rules,
        }
    }

    /// Ends the dialogue. If an error stopped it early, that error is returned.
    pub(crate) fn close(self) -> Option<Fault> {
        self.console.into_fault()
    }

    /// The player's language. Use it to choose words that are inserted into a message.
    pub fn lang(&self) -> Lang {
        self.lang
    }

    /// Prints a message, followed by a newline.
    pub fn say(&mut self, message: Text<impl Display>) {
        self.write_line(message.get(self.lang));
    }

    /// Prints an empty line.
    pub fn blank_line(&mut self) {
        self.write_line("");
    }

    /// Draws structures, one under another.
    pub fn draw(&mut self, views: &[View]) {
        self.write_line(draw(views, self.lang, &self.signs));
    }

    /// Shows rows of cells in columns that line up.
    pub fn table<const N: usize>(&mut self, rows: &[[String; N]]) {
        self.write_line(columns::table(rows));
    }

    /// Changes what `help` shows, for a game that has more than one set of rules.
    pub fn change_rules(&mut self, rules: Text) {
        self.rules = rules;
    }

    /// Shows the rules, as typing `help` does.
    pub fn help(&mut self) {
        let Text { en, zh } = self.rules;
        self.say(text!(
            "\n{en}\n\nType quit at any prompt to leave.\n",
            "\n{zh}\n\n随时可以输入 quit（或“退出”）结束。\n",
        ));
    }

    /// Cards as the player sees them, such as `♠10 ♥K`, for use in a message.
    pub fn cards(&self, cards: impl IntoIterator<Item = Card>) -> String {
        let faces: Vec<_> = cards.into_iter().map(|c| self.signs.card(c)).collect();
        spaced(&faces).to_string()
    }

    /// Formats a suit as it appears on a card.
    pub fn suit(&self, suit: Suit) -> String {
        self.signs.suit(suit)
    }

    /// Formats a rank as it appears on a card.
    pub fn rank(&self, rank: Rank) -> String {
        self.signs.rank(rank)
    }

    fn write_line(&mut self, line: impl Display) {
        self.console.write(&format!("{line}\n"));
    }
}
