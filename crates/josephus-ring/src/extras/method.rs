//! The `--method` option, which chooses between the list and the tree. Both give the same order.

use lab_kit::{Setting, Text};

use crate::extras::ranking;
use crate::{Problem, counting};

/// The list takes O(n²) steps, which is under a second for up to this many people.
const MOST_FOR_THE_LIST: usize = 10_000;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) enum Method {
    #[default]
    BySize,
    List,
    Tree,
}

impl Method {
    pub(crate) fn uses_tree(self, problem: &Problem) -> bool {
        match self {
            Method::BySize => problem.passwords.len() > MOST_FOR_THE_LIST,
            Method::List => false,
            Method::Tree => true,
        }
    }

    pub(crate) fn leaving_order(self, problem: &Problem) -> Vec<usize> {
        if self.uses_tree(problem) {
            ranking::leaving_order(problem.first_count, &problem.passwords)
        } else {
            counting::leaving_order(problem.first_count, &problem.passwords)
        }
    }
}

impl Setting for Method {
    const NAME: &str = "method";
    const VALUE: &str = "list|tree";
    const HELP: Text = Text::new(
        "Walk the circular list, or search a tree of counts (default: the list, up to 10000 people)",
        "沿循环链表报数（list），或在计数树中按名次查找（tree）；默认不超过 10000 人时用 list",
    );

    fn parse(text: &str) -> Result<Method, Text> {
        match text {
            "list" => Ok(Method::List),
            "tree" => Ok(Method::Tree),
            _ => Err(Text::new("expected list or tree", "应为 list 或 tree")),
        }
    }
}
