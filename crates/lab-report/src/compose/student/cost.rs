//! The measured cost of a student's program. Explaining it is left to the student.

use lab_judge::{Cost, CostUnit};
use lab_kit::{Lang, text};

use crate::document::{Block, Figure};
use crate::figures::cost_plot;
use crate::fit::{Trend, formula};

pub(super) fn blocks(cost: &Cost, lang: Lang) -> [Block; 2] {
    let trend = Trend::of(&cost.points);
    let (unit, title) = match cost.unit {
        CostUnit::Blocks => (
            lang.pick("Basic blocks executed", "执行的基本块数"),
            lang.pick("How the program's steps grow", "程序的执行步数随规模的增长"),
        ),
        CostUnit::Lines => (
            lang.pick("Lines executed", "执行的语句行数"),
            lang.pick("How the program's steps grow", "程序的执行步数随规模的增长"),
        ),
        CostUnit::Milliseconds => (
            lang.pick("CPU time (ms)", "处理器时间（ms）"),
            lang.pick("How the program's time grows", "程序的运行时间随规模的增长"),
        ),
    };
    let plot = cost_plot(&cost.points, trend.as_ref(), unit, lang);
    let sentences = [
        inputs(cost, lang),
        method(cost.unit, lang).to_owned(),
        result(trend, lang),
    ];
    [
        Block::text(sentences.join(lang.pick(" ", ""))),
        Block::Figure(Figure::drawn(title, &plot)),
    ]
}

fn inputs(cost: &Cost, lang: Lang) -> String {
    let [first, last] = [cost.points.first(), cost.points.last()].map(|it| it.map_or(0, |it| it.0));
    let values = match cost.largest_value {
        0 => String::new(),
        most => text!(
            ", with numbers of up to {most}",
            "（其中的数值不超过 {most}）"
        )
        .render(lang),
    };
    let unchecked = match cost.is_checked {
        true => "",
        false => lang.pick(
            "; these answers were not checked",
            "，这些输入的结果未经核对",
        ),
    };
    text!(
        "The program was run on random inputs of sizes from {first} to {last}{values}{unchecked}.",
        "用规模从 {first} 到 {last} 的随机输入{values}运行本程序{unchecked}。",
    )
    .render(lang)
}

fn method(unit: CostUnit, lang: Lang) -> &'static str {
    match unit {
        CostUnit::Blocks => lang.pick(
            "Its steps were counted in basic blocks, which are runs of statements with no branch. \
             Work inside library functions is not counted.",
            "执行步数以基本块（中间没有分支的一段语句）计，不含库函数内部的操作。",
        ),
        CostUnit::Lines => lang.pick(
            "Its steps were counted in lines. Work inside built-in functions, such as sorting or \
             deleting from a list, is not counted.",
            "执行步数以语句行计，不含排序、删除列表元素等内置函数内部的操作。",
        ),
        CostUnit::Milliseconds => lang.pick(
            "Each time is the shorter of two runs, without the time that the program needs to start.",
            "每种规模运行两次，取较短的时间，并扣除程序的启动时间。",
        ),
    }
}

fn result(trend: Option<Trend>, lang: Lang) -> String {
    let Some(Trend { growth, from, .. }) = trend else {
        return text!(
            "These measurements do not show one order of growth clearly, so no curve is fitted.",
            "这些数据不足以确定增长的阶，因此未作拟合。",
        )
        .render(lang);
    };
    match formula(growth) {
        "1" => text!(
            "From n = {from} on, the cost is nearly constant.",
            "n ≥ {from} 时，实测值基本不变。"
        )
        .render(lang),
        growth => text!(
            "From n = {from} on, the cost is nearly proportional to {growth}.",
            "n ≥ {from} 时，实测值与 {growth} 大致成正比。",
        )
        .render(lang),
    }
}
