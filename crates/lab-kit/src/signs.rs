//! How a card looks on the screen.

use clap::builder::styling::{AnsiColor, Style};
use itertools::Itertools;
use lab_cards::{Card, Rank, Suit};

use crate::columns::width;
use crate::{Setting, Text};

/// With wider signs, a row of cards would not fit in a terminal.
const WIDEST_SIGN: usize = 8;

/// In the order of [`Suit::ALL`].
const CHINESE_NAMES: [&str; 4] = ["梅花", "方块", "红桃", "黑桃"];

/// The signs that stand for the four suits in a dialogue. `--symbols` sets them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Signs {
    /// In the order of [`Suit::ALL`].
    suits: [String; 4],
    ten: &'static str,
}

impl Signs {
    /// The notation of the assignments, as in `ST`.
    pub(crate) fn letters() -> Signs {
        Signs {
            suits: Suit::ALL.map(|suit| suit.to_string()),
            ten: "T",
        }
    }

    pub(crate) fn suit(&self, suit: Suit) -> String {
        paint(suit, &self.suits[suit.index()])
    }

    pub(crate) fn rank(&self, rank: Rank) -> String {
        match rank {
            Rank::Ten => self.ten.to_owned(),
            _ => rank.to_string(),
        }
    }

    pub(crate) fn card(&self, Card { suit, rank }: Card) -> String {
        paint(suit, &(self.suits[suit.index()].clone() + &self.rank(rank)))
    }

    /// Reads a card whose suit is one of these signs or a Chinese name. `word` is in lower case.
    pub(crate) fn read_card(&self, word: &str) -> Option<Card> {
        let signs = self.suits.iter().map(|sign| sign.to_lowercase());
        let names = signs.chain(CHINESE_NAMES.map(String::from));
        // Signs that are digits are skipped, or else a bet of 12 could be read as a card.
        names
            .zip(Suit::ALL.into_iter().cycle())
            .filter(|(name, _)| name.parse::<u32>().is_err())
            .find_map(|(name, suit)| {
                let rank = word.strip_prefix(&name)?.parse().ok()?;
                Some(Card::new(suit, rank))
            })
    }

    /// Returns the width of the widest card, in columns.
    pub(crate) fn card_width(&self) -> usize {
        let widest = self.suits.iter().map(|sign| width(sign)).max();
        widest.unwrap_or(0) + self.ten.len()
    }
}

fn paint(suit: Suit, text: &str) -> String {
    let style = match suit {
        Suit::Hearts | Suit::Diamonds => AnsiColor::BrightRed.on_default().bold(),
        // Black text would be invisible on a dark background, so these are only bold.
        Suit::Spades | Suit::Clubs => Style::new().bold(),
    };
    format!("{style}{text}{style:#}")
}

impl Default for Signs {
    fn default() -> Signs {
        Signs {
            suits: ["♣", "♦", "♥", "♠"].map(String::from),
            ten: "10",
        }
    }
}

impl Setting for Signs {
    const NAME: &str = "symbols";
    const VALUE: &str = "SIGNS";
    const HELP: Text = Text::new(
        "The signs for spades, hearts, diamonds and clubs, as four characters or four words with commas (default: ♠♥♦♣)",
        "黑桃、红桃、方块、梅花的符号：四个字符，或以逗号分隔的四个词（默认 ♠♥♦♣）",
    );

    fn parse(text: &str) -> Result<Signs, Text> {
        let is_fit = |sign: &String| {
            !sign.contains(char::is_control) && (1..=WIDEST_SIGN).contains(&width(sign))
        };
        let signs = split(text);
        // People list the suits starting from spades, which is the reverse of `Suit::ALL`.
        match signs.iter().rev().cloned().collect_array() {
            Some(suits) if signs.iter().all(is_fit) && signs.iter().all_unique() => Ok(Signs {
                suits,
                ..Signs::default()
            }),
            _ => Err(Text::new(
                "expected four different short signs, such as SHDC or spade,heart,diamond,club",
                "应为四个互不相同的简短符号，例如 SHDC 或 黑桃,红桃,方块,梅花",
            )),
        }
    }
}

/// Splits `text` into words, or into characters if it is a single word.
fn split(text: &str) -> Vec<String> {
    let words = text.split([',', '，', '、', ' ', '\u{3000}']);
    let words = words.filter(|word| !word.is_empty()).collect_vec();
    let [word] = words[..] else {
        return words.into_iter().map(String::from).collect();
    };
    let mut signs: Vec<String> = Vec::new();
    for c in word.chars() {
        match signs.last_mut() {
            // An emoji suit is two characters: the sign, and then one of zero width.
            Some(sign) if width(&c.to_string()) == 0 => sign.push(c),
            _ => signs.push(c.to_string()),
        }
    }
    signs
}

// starter: omit
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs_are_four_characters_or_four_words() {
        for (text, clubs, spades) in [
            ("SHDC", "C", "S"),
            ("黑红方梅", "梅", "黑"),
            ("黑桃，红桃，方块，梅花", "梅花", "黑桃"),
            ("spade, heart, diamond, club", "club", "spade"),
            ("♠\u{FE0F}♥\u{FE0F}♦♣\u{FE0F}", "♣\u{FE0F}", "♠\u{FE0F}"),
        ] {
            let [first, _, _, last] = Signs::parse(text).unwrap().suits;
            assert_eq!([first, last], [clubs, spades]);
        }
    }

    #[test]
    fn a_card_is_read_as_it_is_shown_or_by_its_chinese_name() {
        let read = |signs, word| Signs::parse(signs).unwrap().read_card(word);
        assert_eq!(read("黑红方梅", "红10"), "HT".parse().ok());
        assert_eq!(read("黑红方梅", "黑桃a"), "SA".parse().ok());
        assert_eq!(read("Sp,He,Di,Cl", "cl2"), "C2".parse().ok());
        assert_eq!(read("黑红方梅", "红"), None);
        assert_eq!(read("1234", "12"), None);
    }

    #[test]
    fn signs_that_cannot_be_told_apart_or_shown_are_refused() {
        for text in [
            "",
            "SHD",
            "SHDCX",
            "SSDC",
            "a,b,c",
            "a,b,c,\x1B[2Jd",
            "a,b,c,123456789",
        ] {
            assert!(Signs::parse(text).is_err(), "{text}");
        }
    }
}
