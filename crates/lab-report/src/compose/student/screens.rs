//! A student's runs, as pictures of a terminal.

use lab_judge::{Session, Stop, regex};
use lab_kit::{Lang, text};

use super::results::label;
use crate::compose::panes::pane;
use crate::compose::{OwnRun, runs};
use crate::document::{Block, Figure, Listing, Piece};
use crate::figures;

const WINDOWS_OF_A_RUN: usize = 1;
const WINDOWS_OF_A_RECORDING: usize = 5;

/// A run with its verdict. What a terminal does not show follows as text.
pub(super) fn run(program: &str, title: &str, run: &OwnRun, lang: Lang) -> Vec<Block> {
    let (attempt, Some(session)) = (&run.attempt, &run.session) else {
        return vec![runs::run(title, &run.attempt, lang)];
    };
    let verdict = label(attempt.verdict, lang);
    let caption = text!("{title} ({verdict})", "{title}（{verdict}）").render(lang);
    let mut blocks = windows(program, &caption, session, WINDOWS_OF_A_RUN, lang);
    let mut panes = runs::data_files(attempt, lang);
    if !attempt.verdict.is_right() {
        let label = lang.pick("The right output", "正确输出");
        panes.push(pane(label, &attempt.question.expected, lang));
    }
    if !panes.is_empty() {
        let caption = Vec::new();
        blocks.push(Block::Listing(Listing { caption, panes }));
    }
    blocks
}

/// The replays of the student's recordings. Those whose titles speak of wrong input come last.
pub(super) fn recordings(program: &str, all: &[(String, Session)], lang: Lang) -> Vec<Block> {
    let pictures = |(title, session): &(String, Session)| {
        let caption = match session.stop {
            Stop::Failed(verdict) => {
                let verdict = label(verdict, lang);
                text!("{title} ({verdict})", "{title}（{verdict}）").render(lang)
            }
            _ => title.clone(),
        };
        windows(program, &caption, session, WINDOWS_OF_A_RECORDING, lang)
    };
    let mut introduction = Some(Block::text(lang.pick(
        "These are real runs of the program. What is underlined was typed.",
        "下面是程序实际运行时的画面，带下画线的内容由键盘输入。",
    )));
    let is_wrong = regex!("(?i)错误|有误|异常|非法|不合法|无效|wrong|invalid|illegal|bad input");
    let (wrong, usual): (Vec<_>, Vec<_>) = all.iter().partition(|it| is_wrong.is_match(&it.0));
    let mut blocks = Vec::new();
    for (piece, runs) in [(Piece::Screens, usual), (Piece::WrongInput, wrong)] {
        let first = introduction.take_if(|_| !runs.is_empty());
        blocks.extend(piece.of(
            first.into_iter().chain(runs.into_iter().flat_map(pictures)),
            lang,
        ));
    }
    blocks
}

fn windows(program: &str, caption: &str, session: &Session, most: usize, lang: Lang) -> Vec<Block> {
    let figure = |(index, drawing)| {
        let caption = match index {
            0 => caption.to_owned(),
            _ => text!("{caption}, continued", "{caption}（续 {index}）").render(lang),
        };
        Block::Figure(Figure::drawn(&caption, &drawing))
    };
    let drawings = figures::session(program, &session.events, most, lang);
    drawings.into_iter().enumerate().map(figure).collect()
}
