//! The `--method` option, which chooses between the two sorts. Both give the same order.

use lab_kit::{Setting, Text};

use crate::extras::bitset::bitset_sort;
use crate::problem::Hand;
use crate::{highest_first, insertion_sort};

#[derive(Debug, Clone, Copy, Default)]
pub(crate) enum Method {
    #[default]
    Insertion,
    Bitset,
}

impl Method {
    pub(crate) fn sort(self, hand: &mut Hand) {
        match self {
            Method::Insertion => insertion_sort(hand, highest_first),
            Method::Bitset => bitset_sort(hand),
        }
    }
}

impl Setting for Method {
    const NAME: &str = "method";
    const VALUE: &str = "insertion|bitset";
    const HELP: Text = Text::new(
        "Sort by insertion (default), or without comparing, as a set of 52 bits",
        "直接插入排序（insertion，默认），或借助 52 位的位图、不作比较（bitset）",
    );

    fn parse(text: &str) -> Result<Method, Text> {
        match text {
            "insertion" => Ok(Method::Insertion),
            "bitset" => Ok(Method::Bitset),
            _ => Err(Text::new(
                "expected insertion or bitset",
                "应为 insertion 或 bitset",
            )),
        }
    }
}
