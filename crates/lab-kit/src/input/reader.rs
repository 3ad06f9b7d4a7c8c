//! Turns items into values.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::Read;
use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;
use lab_cards::Card;

use super::InputError;
use super::characters::{is_comma, plain};
use super::decoder::Decoder;
use super::scanner::{LONGEST_ITEM, Scanner};
use crate::{Message, Text, text};

/// Reads numbers, cards and words from a stream. It accepts several encodings and separators.
///
/// The argument `what` names the item. It appears in the error if the item is wrong or missing.
///
/// ```
/// use lab_kit::{Reader, text};
///
/// let mut input = Reader::new("２，10♠；hq".as_bytes());
/// let count = input.number(text!("the number of cards", "牌数"), 1..=52)?;
/// let cards = input.list(count, |input, n| input.card(text!("card {n}", "第 {n} 张牌")))?;
/// input.finish()?;
/// assert_eq!(lab_kit::spaced(&cards).to_string(), "ST HQ");
/// # Ok::<(), lab_kit::InputError>(())
/// ```
pub struct Reader<'a> {
    pub(super) scanner: Scanner<'a>,
    is_typed: bool,
}

impl<'a> Reader<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: impl Read + 'a) -> Reader<'a> {
        Reader {
            scanner: Scanner::new(Decoder::new(source)),
            is_typed: false,
        }
    }

    /// Reads from a terminal. There a complete problem is solved at once, without waiting for the
    /// end of the input.
    pub(crate) fn typed(source: impl Read + 'a) -> Reader<'a> {
        Reader {
            is_typed: true,
            ..Reader::new(source)
        }
    }

    /// Reads a whole number in `range`.
    pub fn number<N>(
        &mut self,
        what: Message<'_>,
        range: RangeInclusive<N>,
    ) -> Result<N, InputError>
    where
        N: FromStr + PartialOrd + Display,
    {
        let parse = |digits: &str| digits.parse().ok().filter(|number| range.contains(number));
        self.item(what, parse, || whole_number(&range))
    }

    /// Reads a card.
    #[inline]
    pub fn card(&mut self, what: Message<'_>) -> Result<Card, InputError> {
        let form = Text::new(
            "a suit S H D C and a rank 2-9 T J Q K A",
            "花色 S H D C 加点数 2～9 T J Q K A",
        );
        self.parsed(what, form, |text| text.parse().ok())
    }

    /// Reads one of `choices`. It must be spelled as `Display` writes it, in upper or lower case.
    pub fn choice<T>(&mut self, what: Message<'_>, choices: &[T]) -> Result<T, InputError>
    where
        T: Display + Copy,
    {
        let parse = |word: &str| {
            let is_named = |choice: &T| choice.to_string().eq_ignore_ascii_case(word);
            choices.iter().copied().find(is_named)
        };
        let form = || {
            let (en, zh) = (choices.iter().join(", "), choices.iter().join("、"));
            text!("one of {en}", "{zh} 之一").to_strings()
        };
        self.item(what, parse, form)
    }

    /// Reads an item of any other kind. `parse` receives it in half-width characters. `form`
    /// describes a valid item, for the error message.
    pub fn parsed<T>(
        &mut self,
        what: Message<'_>,
        form: Text,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, InputError> {
        self.item(what, parse, || form.to_strings())
    }

    /// Calls `read_one` for the items numbered 1 to `count` and collects them.
    pub fn list<T>(
        &mut self,
        count: usize,
        mut read_one: impl FnMut(&mut Self, usize) -> Result<T, InputError>,
    ) -> Result<Vec<T>, InputError> {
        // The vector grows as the items are read, so a huge wrong count does not allocate memory.
        (1..=count).map(|number| read_one(self, number)).collect()
    }

    /// Whether no item is left.
    #[inline]
    pub fn at_end(&mut self) -> Result<bool, InputError> {
        let found = self.scanner.seek().map_err(InputError::unreadable)?;
        Ok(!found)
    }

    /// Returns an error if this line has no more items. `what` names the item that is expected.
    #[inline]
    pub fn expect_on_line(&mut self, what: Message<'_>) -> Result<(), InputError> {
        if !self.at_line_end()? {
            return Ok(());
        }
        let Text { en, zh } = what;
        Err(self.missing(text!(
            "expected {en}, found the end of the line",
            "此处应为{zh}，但这一行已经结束",
        )))
    }

    /// Returns an error if this line has more items.
    pub fn expect_line_end(&mut self) -> Result<(), InputError> {
        if self.at_line_end()? {
            return Ok(());
        }
        Err(self.left_over(text!("the end of the line", "这一行")))
    }

    /// Returns an error if any item is left.
    pub fn finish(mut self) -> Result<(), InputError> {
        let is_done = if self.is_typed {
            self.at_line_end()?
        } else {
            self.at_end()?
        };
        if is_done {
            return Ok(());
        }
        Err(self.left_over(text!("the end of the input", "输入")))
    }

    /// Makes an error that points at the item just read. Use it for the topic's own rules.
    pub fn refuse(&self, why: Message<'_>) -> InputError {
        InputError::new(why, self.scanner.last_place())
    }

    /// Reads one item with `parse`. `form` says what it should have looked like.
    fn item<T>(
        &mut self,
        what: Message<'_>,
        parse: impl FnOnce(&str) -> Option<T>,
        form: impl FnOnce() -> Text<String>,
    ) -> Result<T, InputError> {
        if self.at_end()? {
            return Err(self.not_as_expected(what, form(), true));
        }
        let value = match self.scanner.take_plain() {
            Some(item) => parse(item),
            None => self.take_cleaned().and_then(|item| parse(&item)),
        };
        value.ok_or_else(|| self.not_as_expected(what, form(), false))
    }

    /// Takes the next item and converts it to half width. Returns `None` if it cannot be valid.
    fn take_cleaned(&mut self) -> Option<Cow<'_, str>> {
        let is_after_ctrl_z = self.scanner.is_after_ctrl_z();
        let item = self.scanner.take();
        // A very long item may have been cut in two, and must not be accepted as two items.
        (!is_after_ctrl_z && item.len() <= LONGEST_ITEM).then(|| plain(item))
    }

    #[cold]
    fn not_as_expected(
        &self,
        what: Message<'_>,
        form: Text<String>,
        is_missing: bool,
    ) -> InputError {
        let en = format!("expected {} ({})", what.en, form.en);
        let zh = format!("此处应为{}（{}）", what.zh, form.zh);
        if !is_missing {
            self.unexpected(Text::new(en, zh))
        } else if self.scanner.last_place().is_none() {
            self.missing(text!("the input is empty: {en}", "输入为空，{zh}"))
        } else {
            self.missing(text!(
                "{en}, found the end of the input",
                "{zh}，但输入已经结束"
            ))
        }
    }

    #[inline]
    fn at_line_end(&mut self) -> Result<bool, InputError> {
        let found = self.scanner.seek_in_line();
        Ok(!found.map_err(InputError::unreadable)?)
    }

    fn missing(&self, message: Message<'_>) -> InputError {
        let place = self.scanner.last_place();
        InputError::new(message, place.map(|place| place.gap_behind()))
    }

    fn left_over(&mut self, end: Message<'_>) -> InputError {
        self.scanner.take();
        let Text { en, zh } = end;
        self.unexpected(text!("expected {en}", "{zh}到此应当结束").to_strings())
    }

    /// Makes an error about the item that was just taken.
    fn unexpected(&self, Text { en, zh }: Text<String>) -> InputError {
        let found = self.scanner.last_place().map(|place| place.item);
        let found = found.unwrap_or_default();
        let error = self.refuse(text!("{en}, found `{found}`", "{zh}，却读到了“{found}”"));
        match self.likely_cause(&found) {
            Some(help) => error.with_help(help),
            None => error,
        }
    }

    /// Returns advice for mistakes that are hard to see in the item itself.
    fn likely_cause(&self, found: &str) -> Option<Text> {
        if self.scanner.is_after_ctrl_z() {
            Some(Text::new(
                "a Ctrl-Z before this item marks the end of the file; remove it",
                "这一项之前有文件结束符 Ctrl-Z，请将它删去",
            ))
        } else if found.contains([char::REPLACEMENT_CHARACTER, '␀']) {
            Some(Text::new(
                "this is not plain text in UTF-8, GBK or UTF-16 with a BOM; save it again as UTF-8",
                "这不是 UTF-8、GBK 或带 BOM 的 UTF-16 纯文本，请另存为 UTF-8 后重试",
            ))
        } else if found.contains('␛') {
            Some(Text::new(
                "␛ comes from an arrow key or a colour code; correct your typing with Backspace",
                "␛ 来自方向键或颜色代码；输错时请用退格键修改",
            ))
        } else if found.contains(is_comma) {
            Some(Text::new(
                "if this is one number, leave the commas out; if it is several, separate them with spaces",
                "如果这是一个数，请去掉逗号；如果是几个数，请改用空格分隔",
            ))
        } else {
            None
        }
    }
}

/// Describes the numbers of `range`.
pub(crate) fn whole_number(range: &RangeInclusive<impl Display>) -> Text<String> {
    let (low, high) = (range.start(), range.end());
    text!(
        "a whole number from {low} to {high}",
        "介于 {low} 和 {high} 之间的整数"
    )
    .to_strings()
}
