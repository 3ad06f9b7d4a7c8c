//! Flags that ask the instructor to review a program.

use lab_kit::{Lang, Text};
use serde::{Deserialize, Serialize};

/// Something about a program that its mark does not show. No flag costs points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ReviewFlag {
    /// The program shows a menu, and no way through it was found.
    Menu,
    /// The output does not depend on the input, or on some part of it.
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
    /// The program has its own way to read or print, which could not be learned. It may be right.
    NotUnderstood,
    /// The topic teaches a linked structure, and the program made no nodes that pointers link.
    NoLinkedStructure,
}

impl ReviewFlag {
    /// The flag in a few words, for an instructor.
    pub fn label(self, lang: Lang) -> &'static str {
        match self {
            ReviewFlag::Menu => lang.pick("shows a menu", "显示菜单"),
            ReviewFlag::IgnoresInput => {
                lang.pick("ignores all or part of its input", "未使用全部输入")
            }
            ReviewFlag::LibrarySort => lang.pick("library sort", "使用库函数排序"),
            ReviewFlag::LibraryContainer => lang.pick("library container", "使用库中的容器"),
            ReviewFlag::SameAsAnother => lang.pick("same as another student's", "与他人雷同"),
            ReviewFlag::SameAsReference => lang.pick("same as the reference", "与参考程序雷同"),
            ReviewFlag::Unnamed => lang.pick("not named for its topic", "文件名未注明题目"),
            ReviewFlag::CannotBeGraded => lang.pick(
                "cannot be graded here; mark it by hand",
                "无法自动评测，请人工评分",
            ),
            ReviewFlag::NotUnderstood => lang.pick(
                "its input and output were not understood",
                "未能识别输入输出方式",
            ),
            ReviewFlag::NoLinkedStructure => lang.pick(
                "no nodes linked by pointers were seen (it may link them by array index)",
                "未见到用指针链接的结点（可能用数组下标作链接）",
            ),
        }
    }

    /// Whether the flag says that we found no way to give the program a problem and get its answer.
    pub fn is_about_protocol(self) -> bool {
        matches!(self, ReviewFlag::Menu | ReviewFlag::NotUnderstood)
    }

    /// What to tell the student. The other flags are for the instructor alone.
    pub(crate) fn advice(self) -> Option<Text> {
        match self {
            ReviewFlag::Menu => Some(Text::new(
                "Your program shows a menu, and no way through it to a right answer was found. \
                 This does not mean that your algorithm is wrong. Remove the menu: read one \
                 problem, print the answer and end. Or write the menu's keys in a comment, such \
                 as `// cardlab keys: 1 / {input} / 0`.",
                "你的程序显示了菜单，评测时没有找到经由菜单得出正确答案的操作方法，这并不表示算法有错。\
                 请去掉菜单，直接读入一组数据，输出答案后结束；也可以把按键写在注释里，\
                 例如“// cardlab keys: 1 / {input} / 0”。",
            )),
            ReviewFlag::NotUnderstood => Some(Text::new(
                "We could not work out how your program reads its input and where it prints its \
                 answer, so we cannot tell whether it is right. Before you look for a bug, make \
                 it read exactly the input below and print nothing but the answer.",
                "未能识别你的程序怎样读入数据、在哪里输出答案，因此无法判断它是否正确。\
                 先不要急着查错，请让程序严格按下面的格式读入，并且只输出答案。",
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
