//! The figures that come from the reference solution: its traces here, and its measured costs
//! in `costs`.

mod costs;

use lab_course::{Exercise, Failure, TraceFigure};
use lab_kit::{Lang, text};

use super::Expected;
use crate::document::{Block, Figure, Player};
use crate::figures::Trace;

pub(super) struct Illustrator<'a> {
    /// Without it, there are no figures.
    expected: Option<&'a Expected>,
    specs: Vec<TraceFigure>,
    /// Whether the chapter is about a student's program, while these figures show the reference.
    is_for_student: bool,
    lang: Lang,
}

impl<'a> Illustrator<'a> {
    pub(super) fn new(
        exercise: &Exercise,
        expected: Option<&'a Expected>,
        is_for_student: bool,
        lang: Lang,
    ) -> Result<Illustrator<'a>, Failure> {
        let specs = match expected {
            Some(_) => exercise.figures()?.traces,
            None => Vec::new(),
        };
        Ok(Illustrator {
            expected,
            specs,
            is_for_student,
            lang,
        })
    }

    /// The figure with this `id`.
    pub(super) fn trace(&self, id: &str) -> Result<Vec<Block>, Failure> {
        let index = self.specs.iter().position(|spec| spec.id == id);
        index.map(|index| self.trace_at(index)).ok_or_else(|| {
            text!(
                "course/figures.toml has no trace `{id}`",
                "course/figures.toml 中没有名为“{id}”的图"
            )
            .into()
        })
    }

    pub(super) fn traces(&self) -> impl Iterator<Item = Block> {
        (0..self.specs.len()).flat_map(|index| self.trace_at(index))
    }

    fn trace_at(&self, index: usize) -> Vec<Block> {
        let (spec, lang) = (&self.specs[index], self.lang);
        let title = self.labelled(spec.title(lang));
        let json = self
            .expected
            .and_then(|it| it.traces.get(index)?.as_deref());
        let trace = json.and_then(|json| serde_json::from_str::<Trace>(json).ok());
        let drawing = trace.as_ref().and_then(|trace| match spec.grid(lang) {
            Some(rows) => trace.grid(&spec.frames, rows, lang.pick("at first", "初始")),
            None => trace.storyboard(&spec.frames),
        });
        let (Some(trace), Some(drawing)) = (trace, drawing) else {
            let gap = text!(
                "“{title}” cannot be drawn, because `trace` failed or gave too few frames.",
                "trace 命令运行失败或帧数不足，“{title}”未能画出。",
            );
            return vec![Block::gap(gap.render(lang))];
        };
        let figure = Block::Figure(Figure::drawn(&title, &drawing));
        let player = (index == 0).then(|| Block::Player(self.player(&trace)));
        [figure].into_iter().chain(player).collect()
    }

    fn player(&self, trace: &Trace) -> Player {
        let lang = self.lang;
        let frames = trace
            .frames()
            .map(|(caption, drawing)| (caption.to_owned(), drawing.svg()));
        let title = self.labelled(lang.pick("The whole run, step by step", "逐步演示全过程"));
        Player::new(&title, frames.collect(), lang)
    }

    fn labelled(&self, title: &str) -> String {
        match self.is_for_student {
            true => text!(
                "{title} (expected behaviour, from the reference solution)",
                "{title}（预期行为，取自参考程序）"
            )
            .render(self.lang),
            false => title.to_owned(),
        }
    }
}
