//! Flags that ask the instructor to review a program.

use lab_kit::{Lang, Text};
use serde::{Deserialize, Serialize};

/// Something about a program that its mark does not show. No flag costs points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ReviewFlag {
    /// The program asks for a menu choice instead of reading a problem.
    Menu,
    /// The output does not depend on the input.
    IgnoresInput,
    /// The program calls a library's sort, although the topic teaches how to write one.
    LibrarySort,
    /// The program uses a library's container, although the topic teaches how to write one.
    LibraryContainer,
    /// The source is the same as another student's, except for comments and spacing.
    SameAsAnother,
    /// The source is the same as the reference solution's, except for comments and spacing.
    SameAsReference,
    /// No file name says which topic the program is for, so the topic was inferred.
    Unnamed,
    /// The program may be right, but needs a library or language that is unavailable, such as Qt.
    CannotBeGraded,
}

impl ReviewFlag {
    /// The flag in a few words, for an instructor.
    pub fn label(self, lang: Lang) -> &'static str {
        match self {
            ReviewFlag::Menu => lang.pick("shows a menu", "显示菜单"),
            ReviewFlag::IgnoresInput => lang.pick("ignores its input", "未使用输入"),
            ReviewFlag::LibrarySort => lang.pick("library sort", "使用库函数排序"),
            ReviewFlag::LibraryContainer => lang.pick("library container", "使用库中的容器"),
            ReviewFlag::SameAsAnother => lang.pick("same as another student's", "与他人雷同"),
            ReviewFlag::SameAsReference => lang.pick("same as the reference", "与参考程序雷同"),
            ReviewFlag::Unnamed => lang.pick("not named for its topic", "文件名未注明题目"),
            ReviewFlag::CannotBeGraded => lang.pick(
                "cannot be graded here; mark it by hand",
                "无法自动评测，请人工评分",
            ),
        }
    }

    /// What to tell the student. The other flags are for the instructor alone.
    pub(crate) fn advice(self) -> Option<Text> {
        match self {
            ReviewFlag::Menu => Some(Text::new(
                "Your program shows a menu, but nobody is there to choose from it. Read one \
                 problem, print the answer and end. To keep the menu, show it only when the \
                 program is started with an argument, such as play.",
                "你的程序显示了菜单，但评测时没有人来选择。请去掉菜单，直接读入一组数据，\
                 输出答案后结束。若想保留菜单，可以只在带命令行参数（如 play）启动时才显示。",
            )),
            ReviewFlag::IgnoresInput => Some(Text::new(
                "Your program ignores its input. It must read the problem from standard input, \
                 as with scanf or cin, and not use a file, random numbers or data of its own.",
                "你的程序没有使用输入的数据。数据须用 scanf、cin 等从标准输入读取，\
                 不能从文件读取、随机生成或直接写在程序里。",
            )),
            _ => None,
        }
    }
}
