//! The rule that says which cards a base turns over.

use lab_kit::{Setting, Text};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Rule {
    /// The assignment's rule: the cards whose position is a multiple of the base.
    #[default]
    Position,
    /// The cards whose number is a multiple of the base, starting at the position equal to the
    /// base.
    Value,
}

impl Rule {
    /// Whether `base` turns over the card with `number` at `position`, which counts from 1.
    pub(crate) fn turns(self, base: usize, position: usize, number: u32) -> bool {
        match self {
            Rule::Position => position.is_multiple_of(base),
            Rule::Value => position >= base && (number as usize).is_multiple_of(base),
        }
    }
}

impl Setting for Rule {
    const NAME: &str = "rule";
    const VALUE: &str = "position|value";
    const HELP: Text = Text::new(
        "Base k turns the cards whose position is a multiple of k (default), or those at position k or later whose number is",
        "基数 k 翻动位置为 k 的倍数的牌（position，默认），或从第 k 张起编号为 k 的倍数的牌（value）",
    );

    fn parse(text: &str) -> Result<Rule, Text> {
        match text {
            "position" => Ok(Rule::Position),
            "value" => Ok(Rule::Value),
            _ => Err(Text::new(
                "expected position or value",
                "应为 position 或 value",
            )),
        }
    }
}
