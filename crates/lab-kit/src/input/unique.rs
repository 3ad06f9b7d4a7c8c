//! Cards that must not repeat.

use lab_cards::Card;

use super::{InputError, Reader};
use crate::{Message, Text, text};

/// Reads cards from one deck, and returns an error if a card appears twice.
#[derive(Debug, Clone)]
pub struct UniqueCards {
    /// One bit for each card, at the card's index. The bit is set once the card has been read.
    seen: u64,
}

impl UniqueCards {
    /// Starts a deck from which nothing has been read.
    pub fn new() -> UniqueCards {
        UniqueCards { seen: 0 }
    }

    /// Reads the next card, as [`Reader::card`] does.
    #[inline]
    pub fn read(&mut self, input: &mut Reader<'_>, what: Message<'_>) -> Result<Card, InputError> {
        let card = input.card(what)?;
        let bit = 1 << card.index();
        if self.seen & bit != 0 {
            let Text { en, zh } = what;
            return Err(input.refuse(text!(
                "expected {en} (one that has not appeared yet), found `{card}` a second time",
                "此处应为{zh}（不得与前面的牌重复），却再次读到了“{card}”",
            )));
        }
        self.seen |= bit;
        Ok(card)
    }

    // starter: omit
    /// The fast path: fills `cards` from the next line, if it has exactly `N` new cards of two
    /// letters each, separated by single spaces. Otherwise it reads nothing and returns `false`.
    #[doc(hidden)]
    #[inline]
    pub fn read_clean_line<const N: usize>(
        &mut self,
        input: &mut Reader<'_>,
        cards: &mut [Card; N],
    ) -> Result<bool, InputError> {
        const LETTERS: usize = 2;
        const STEP: usize = LETTERS + 1;
        if N == 0 || input.at_end()? {
            return Ok(false);
        }
        let seen = input.scanner.take_line(STEP * N - 1, LETTERS, |line| {
            let mut seen = self.seen;
            for (start, card) in (0..).step_by(STEP).zip(cards) {
                let is_separated = start == 0 || line.as_bytes()[start - 1] == b' ';
                let letters = line.get(start..start + LETTERS).filter(|_| is_separated)?;
                *card = letters.parse().ok()?;
                seen |= 1 << card.index();
            }
            ((seen ^ self.seen).count_ones() as usize == N).then_some(seen)
        });
        self.seen = seen.unwrap_or(self.seen);
        Ok(seen.is_some())
    }
}

impl Default for UniqueCards {
    fn default() -> UniqueCards {
        UniqueCards::new()
    }
}

// starter: omit
#[cfg(test)]
mod tests {
    use lab_cards::{Rank, Suit};

    use super::*;

    /// Whether the second line is taken, after `SA` on the first, and what is read next.
    fn second_line(line: &str) -> (bool, String) {
        let text = format!("SA\n{line}\nD2");
        let (mut input, mut unique) = (Reader::new(text.as_bytes()), UniqueCards::new());
        unique
            .read(&mut input, text!("", ""))
            .expect("it is a card");
        let mut cards = [Card::new(Suit::Clubs, Rank::Two); 2];
        let is_taken = unique.read_clean_line(&mut input, &mut cards);
        let next = unique.read(&mut input, text!("", ""));
        let next = next.map_or("refused".to_owned(), |card| card.to_string());
        (is_taken.expect("it can be read"), next)
    }

    #[test]
    fn a_clean_line_is_taken_and_its_cards_count_as_seen() {
        assert_eq!(second_line("H7 C9"), (true, "D2".into()));
        assert_eq!(second_line("h7 9c\r"), (true, "D2".into()));
        assert_eq!(second_line("H7 D2"), (true, "refused".into()));
    }

    #[test]
    fn any_other_line_is_left_as_it_was() {
        for line in [
            "H7", "H7 H7", "H7 SA", "H7 C1", "H7,C9", "H7 C9 C8", "H7 ♣9", "H7 é",
        ] {
            assert_eq!(second_line(line), (false, "H7".into()), "{line}");
        }
        assert_eq!(second_line("\u{1A}H7 C9"), (false, "refused".into()));
    }
}
