//! How a student's own linked structure changes: a few steps for paper, and all for a screen.

use itertools::Itertools;
use lab_course::shorten;
use lab_judge::{Step, Steps};
use lab_kit::{Lang, text};

use crate::document::{Block, Figure, Player};
use crate::figures::{Drawing, draw_views, storyboard};

const LONGEST_INPUT: usize = 80;

/// In pixels. A taller figure would leave much of a page empty.
const TALLEST: f64 = 560.0;

pub(super) fn blocks((input, steps): &(String, Steps), lang: Lang) -> [Block; 3] {
    let input = shorten(&input.trim().lines().join(" / "), LONGEST_INPUT);
    let introduction = text!(
        "These pictures were drawn from the program's memory as it ran on the input {input}. Each \
         shows the structure just after the line that is named.",
        "下图根据程序运行时的内存画出（输入为 {input}），每幅小图是执行完所注语句之后的状态。",
    );
    let sentences = [introduction.render(lang)]
        .into_iter()
        .chain(steps.key.clone());
    let title = lang.pick(
        "How the program's data structure changes",
        "程序运行中数据结构的变化",
    );

    let frame = |step: &Step| (step.caption.clone(), draw_views(&step.views).svg());
    let mut frames = steps.all.iter().map(frame).collect_vec();
    if let (Some((caption, _)), Some(notice)) = (frames.last_mut(), &steps.notice) {
        *caption += &text!(" ({notice})", "（{notice}）").render(lang);
    }
    let whole_run = lang.pick("The whole run, step by step", "逐步演示全过程");
    [
        Block::text(sentences.format(lang.pick(" ", "")).to_string()),
        Block::Figure(Figure::drawn(title, &board(&steps.all))),
        Block::Player(Player::new(whole_run, frames, lang)),
    ]
}

/// As many of the most telling steps as fit.
fn board(all: &[Step]) -> Drawing {
    let telling = most_telling(&all.iter().map(|step| step.nodes).collect_vec());
    let with = |count: usize| {
        let chosen = telling[..count].iter().sorted().map(|&at| &all[at]);
        let frames = chosen.map(|step| (step.caption.as_str(), draw_views(&step.views)));
        storyboard(&frames.collect_vec())
    };
    let mut boards = (2..=telling.len()).rev().map(with);
    (boards.find(|board| board.size().1 <= TALLEST)).unwrap_or_else(|| with(1))
}

/// The indices of a few steps, the most telling first, given how many `nodes` each step has. They
/// show the structure when it is whole, while it is built, and as it is taken apart.
fn most_telling(nodes: &[usize]) -> Vec<usize> {
    let most = nodes.iter().copied().max().unwrap_or(0);
    let whole = nodes.iter().positions(|&count| count == most);
    let (first, last) = whole.minmax().into_option().unwrap_or_default();
    // The step before another node is made is one at which the earlier nodes are all linked.
    let half_built = nodes.iter().position(|&count| count > most.div_ceil(2));
    let all = [
        first.midpoint(last + 1),
        half_built.unwrap_or(0).saturating_sub(1),
        last,
        last + 1,
        last.midpoint(nodes.len()),
        first,
    ];
    (all.into_iter().filter(|&at| at < nodes.len()).unique()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_steps_show_a_structure_whole_half_built_and_shrinking() {
        let nodes = [1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 3, 3, 2, 2, 1];
        assert_eq!(most_telling(&nodes), [8, 3, 9, 10, 12, 6]);
        assert_eq!(most_telling(&[1]), [0]);
    }
}
