//! The dialogue with one player: the bet, and then the moves.

use lab_kit::{Dialogue, Quit, Text, parse_number, text};

use super::{Password, screen};
use crate::Table;
use crate::illegal::Illegal;
use crate::shoe::Shoe;

/// The person who plays at one seat.
pub(super) struct Person {
    seat: usize,
    password: Option<String>,
    /// A super player sees the dealer's hand and the next card, and may change that card.
    pub(super) is_super: bool,
}

/// What happens after an answer.
pub(super) enum Next {
    GoOn,
    Stand,
    Unlock,
}

impl Person {
    pub(super) fn new(seat: usize, Password(password): Password) -> Person {
        Person {
            seat,
            password,
            is_super: false,
        }
    }

    pub(super) fn ask_bet(&mut self, dialogue: &mut Dialogue<'_>, money: u64) -> Result<u64, Quit> {
        let number = self.seat + 1;
        let prompt = text!(
            "Player {number}, your bet (1-{money}):",
            "玩家 {number} 请下注（1～{money}）：",
        );
        loop {
            let bet = dialogue.ask(prompt, |words| {
                if self.is_secret_word(words) {
                    return Ok(None);
                }
                parse_number(&words.join(" "), 1..=money).map(Some)
            })?;
            match bet {
                Some(bet) => return Ok(bet),
                None => self.unlock(dialogue)?,
            }
        }
    }

    pub(super) fn take_turn(
        &mut self,
        dialogue: &mut Dialogue<'_>,
        table: &mut Table,
    ) -> Result<(), Quit> {
        let number = self.seat + 1;
        while !table.hand(self.seat).is_bust(&table.rules) {
            screen::hands(dialogue, table, self.is_super);
            let Text { en, zh } = self.moves(table);
            let prompt = text!("Player {number}: {en}?", "玩家 {number}：{zh}？");
            match dialogue.ask(prompt, |words| self.make_move(words, table))? {
                Next::GoOn => {}
                Next::Stand => return Ok(()),
                Next::Unlock => self.unlock(dialogue)?,
            }
        }
        let hand = table.hand(self.seat);
        let (cards, total) = (
            dialogue.cards(hand.cards().iter().copied()),
            hand.total(&table.rules),
        );
        dialogue.say(text!(
            "Player {number} is bust: {cards} make {total}.",
            "玩家 {number} 爆牌：{cards} 共 {total} 点。",
        ));
        Ok(())
    }

    /// Lists the moves that this player can make now.
    fn moves(&self, table: &Table) -> Text<String> {
        let may_hit = table.hand(self.seat).may_hit(&table.rules);
        let may_raise = table.players()[self.seat].spare() > 0;
        let all = [
            (may_hit, "hit", "要牌（h）"),
            (true, "stand", "停牌（s）"),
            (may_raise, "raise N", "加注（如 r 10）"),
            // starter: omit
            (true, "best", "提示（b）"),
        ];
        self.list_moves(all)
    }

    /// Lists the available moves by their names in both languages, and adds a super player's moves.
    pub(super) fn list_moves<const N: usize>(
        &self,
        moves: [(bool, &str, &str); N],
    ) -> Text<String> {
        let cheats = (self.is_super, "refuse, name CARD", "换牌、点牌");
        let open = moves
            .into_iter()
            .chain([cheats])
            .filter(|&(is_open, ..)| is_open);
        let (en, zh): (Vec<_>, Vec<_>) = open.map(|(_, en, zh)| (en, zh)).unzip();
        Text::new(en.join(", "), zh.join("、"))
    }

    fn make_move(&self, words: &[&str], table: &mut Table) -> Result<Next, Text<String>> {
        match words {
            ["hit" | "h" | "要牌"] => table.hit(self.seat).map_err(Illegal::explain)?,
            ["stand" | "s" | "停牌"] => return Ok(Next::Stand),
            ["raise" | "r" | "加注", amount @ ..] => {
                let amount = parse_number(&amount.join(" "), 1..=u64::MAX).map_err(|_| {
                    text!(
                        "Say how much, as a whole number: raise 10.",
                        "请写明加注额（正整数），例如“r 10”。",
                    )
                    .to_strings()
                })?;
                table.raise(self.seat, amount).map_err(Illegal::explain)?;
            }
            // starter: omit
            ["best" | "b" | "提示"] => return Err(super::advice::at_table(table, self.seat)),
            _ => return self.make_other_move(words, self.moves(table), &mut table.shoe),
        }
        Ok(Next::GoOn)
    }

    /// Handles an answer that is not an ordinary move: a super player's move, or a mistake.
    pub(super) fn make_other_move(
        &self,
        words: &[&str],
        moves: Text<String>,
        shoe: &mut Shoe,
    ) -> Result<Next, Text<String>> {
        match words {
            ["refuse" | "换牌"] if self.is_super => shoe.refuse_next(),
            ["name" | "点牌", card @ ..] if self.is_super => {
                let card = card.join(" ").parse().map_err(|_| {
                    text!(
                        "Give a suit (S H D C) and a rank: name H7.",
                        "请写明花色（S H D C）和点数，例如“name H7”。",
                    )
                    .to_strings()
                })?;
                shoe.name_next(card).map_err(Illegal::explain)?;
            }
            _ if self.is_secret_word(words) => return Ok(Next::Unlock),
            _ => {
                let Text { en, zh } = moves;
                return Err(text!(
                    "That is not a move. Type one of: {en}.",
                    "输入无效，可以选择{zh}。"
                )
                .to_strings());
            }
        }
        Ok(Next::GoOn)
    }

    /// If no password is set, the word is treated like any other wrong entry, so it reveals
    /// nothing.
    fn is_secret_word(&self, words: &[&str]) -> bool {
        words == ["super"] && self.password.is_some()
    }

    pub(super) fn unlock(&mut self, dialogue: &mut Dialogue<'_>) -> Result<(), Quit> {
        if let Some(password) = &self.password
            && dialogue.password(password)?
        {
            self.is_super = true;
            dialogue.say(text!(
                "You are a super player: you see the dealer's hand and the next card.\n\
                 Type refuse to skip that card, or name H7 to choose it.",
                "你已成为超级玩家，可以看到庄家的手牌和下一张牌。\n\
                 输入 refuse（换牌）可换掉下一张牌，输入“name H7”（点牌）可指定下一张牌。",
            ));
        }
        Ok(())
    }
}
