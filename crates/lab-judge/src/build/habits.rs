//! What had to be tolerated in a program.

use lab_kit::{Lang, Text, text};

/// Something in a program that works with the student's compiler, and was made to work here.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Habit {
    /// A header, a function or another piece of code, as the student wrote it.
    Code(String),
    /// Something that another compiler allows, in words.
    Extension(Text),
    /// The source is in GBK.
    Gbk,
    /// A `.c` file is really C++.
    CppInC,
    /// It relies on names that a Windows compiler declares, or leaves undeclared.
    WindowsDialect,
    /// The file of this name was among the program's files, but is not part of the program.
    LeftOut(String),
    /// After its answer it reads once more, to keep its window open.
    WaitsAtEnd,
}

impl Habit {
    /// What was tolerated, in a few words.
    pub fn label(&self, lang: Lang) -> String {
        match self {
            Habit::Code(code) => code.clone(),
            Habit::Extension(words) => lang.pick(words.en, words.zh).to_owned(),
            Habit::Gbk => text!("GBK encoding", "GBK 编码").render(lang),
            Habit::CppInC => text!("C++ in a .c file", ".c 文件中的 C++ 写法").render(lang),
            Habit::WaitsAtEnd => {
                text!("waiting for Enter at the end", "结束前等待回车").render(lang)
            }
            Habit::WindowsDialect => text!(
                "missing headers or names that clash with the library's",
                "缺少头文件或与库函数重名"
            )
            .render(lang),
            Habit::LeftOut(name) => {
                text!("{name} was left out", "多余的文件 {name}（未参与编译）").render(lang)
            }
        }
    }
}
