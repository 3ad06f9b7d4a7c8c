//! The pieces that we add to a section of a student's report.

use lab_kit::{Lang, Text};

use super::Block;

/// Each has a subheading, by which it can be moved to a template's own heading for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Piece {
    TestData,
    Calls,
    Functions,
    MainFlow,
    Types,
    Flowcharts,
    Structure,
    Cost,
    Screens,
    WrongInput,
}

#[rustfmt::skip]
const TITLES: [(Piece, Text); 10] = [
    (Piece::TestData, Text::new("Test data", "测试数据")),
    (Piece::Calls, Text::new("The parts of the program", "程序的模块结构")),
    (Piece::Functions, Text::new("Its functions", "函数说明")),
    (Piece::MainFlow, Text::new("Its main flow", "主程序的流程")),
    (Piece::Types, Text::new("Its data types", "数据类型的定义")),
    (Piece::Flowcharts, Text::new("The flow of its chief functions", "主要函数的流程")),
    (Piece::Structure, Text::new("The structure in memory", "运行中的数据结构")),
    (Piece::Cost, Text::new("Its measured cost", "效率的实测")),
    (Piece::Screens, Text::new("Runs at the keyboard", "运行画面")),
    (Piece::WrongInput, Text::new("Runs with wrong input", "输入有误时的运行画面")),
];

impl Piece {
    /// The `blocks` under this piece's subheading, or nothing if there are none.
    pub(crate) fn of(self, blocks: impl IntoIterator<Item = Block>, lang: Lang) -> Vec<Block> {
        let mut blocks = Vec::from_iter(blocks);
        if !blocks.is_empty() {
            let (_, title) = &TITLES[self as usize];
            blocks.insert(0, Block::Subheading(title.render(lang)));
        }
        blocks
    }

    /// The piece whose subheading is `title`, in either language.
    pub(crate) fn called(title: &str) -> Option<Piece> {
        let mut all = TITLES.iter();
        let found = all.find(|(_, own)| [own.en, own.zh].contains(&title));
        found.map(|&(piece, _)| piece)
    }
}
