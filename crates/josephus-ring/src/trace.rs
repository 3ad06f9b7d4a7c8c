//! Watching the ring shrink.

use lab_kit::{Settings, Text, Trace, text};

use crate::Problem;
use crate::counting::Counting;
use crate::step::{Step, order_view};

pub(crate) fn trace(problem: Problem, _: &Settings, trace: &mut Trace) {
    let mut counting = Counting::new(problem.first_count, &problem.passwords);
    let mut order = Vec::new();
    while let Some(step) = Step::take(&mut counting) {
        order.push(step.leaver.number);
        trace.frame(step.caption(), || [step.view()]);
    }
    trace.frame(
        text!("The ring is empty.", "所有人都已出列。"),
        || [order_view(&order)],
    );

    let links = counting.ring.links_followed;
    trace.count(
        "links_followed",
        Text::new("links followed", "指针后移"),
        links,
    );
    trace.count(
        "deletions",
        Text::new("deletions", "删除结点"),
        order.len() as u64,
    );
}
