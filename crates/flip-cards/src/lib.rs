//! Turns cards over by their position. Teaches the sequential list.

mod method;
mod problem;
mod row;
mod rule;
mod seq_list;

// The rest is not part of the lesson.
mod course;
mod extras;

use std::fmt::{self, Display, Formatter};

use lab_kit::{Flag, Play, Settings, Text, Topic, Tracer, spaced};

use method::Method;
use row::Row;
use rule::Rule;

pub use problem::Problem;
pub use row::face_up_after;
pub use seq_list::SeqList;

/// The exercise, as the command line sees it.
#[derive(Debug)]
pub struct FlipCards;

impl Topic for FlipCards {
    const NAME: &str = "flip-cards";
    const ABOUT: Text = Text::new(
        "Turn over the cards at the multiples of each base, and print those left face up",
        "纸牌翻面：依次翻动各基数倍数位置上的牌，输出最后正面朝上的牌",
    );
    const FLAGS: &[Flag] = &[Flag::of::<Method>(), Flag::of::<Rule>()];
    const PLAY: Option<Play> = Some(extras::play::PLAY);
    // starter: omit
    const TRACE: Option<Tracer<Problem>> = Some(extras::trace::trace);

    type Problem = Problem;
    type Answer = Answer;

    fn solve(problem: Problem) -> Answer {
        FlipCards::solve_with(problem, &Settings::default())
    }

    fn solve_with(problem: Problem, settings: &Settings) -> Answer {
        // starter: omit
        if extras::packed::is_better_for(&problem, settings) {
            let face_up = extras::packed::face_up_after(&problem.numbers, problem.last_base);
            return Answer { face_up };
        }
        let row = Row::new(
            &problem.numbers,
            settings.get::<Rule>(),
            settings.get::<Method>(),
        );
        Answer {
            face_up: row.face_up_after(problem.last_base),
        }
    }
}

/// The numbers of the cards that are face up at the end.
#[derive(Debug, Clone)]
pub struct Answer {
    face_up: Vec<u32>,
}

impl Display for Answer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", spaced(&self.face_up))
    }
}
