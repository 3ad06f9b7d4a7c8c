//! The `trace` command: shows goods moving between the two stacks.

use lab_kit::{Item, Settings, Text, Trace, View, text};

use crate::rules::Step;
use crate::shelf::newest_first;
use crate::{Date, Problem, Shelf, Stack};

pub(crate) fn trace(problem: Problem, _: &Settings, trace: &mut Trace) {
    let mut shelf = Shelf::with_capacity(problem.capacity);
    let (mut stocked, mut sold) = (0, 0);
    for step in &problem.steps {
        match step {
            Step::Sell(wanted) => sold += sell(&mut shelf, *wanted, trace),
            Step::Stock(delivery) if delivery.len() > shelf.room() => {
                let (count, room) = (delivery.len(), shelf.room());
                let caption = text!(
                    "A delivery of {count} is refused: there is room for {room}.",
                    "来货 {count} 件，货架只能再放 {room} 件，整批拒收。",
                );
                trace.frame(caption, || views(&shelf, 0, 0));
            }
            Step::Stock(delivery) => {
                stock(&mut shelf, delivery, trace);
                stocked += delivery.len() as u64;
            }
        }
    }
    trace.count("moves", Text::new("moves", "搬动"), shelf.moves());
    trace.count("stocked", Text::new("goods stocked", "上货件数"), stocked);
    trace.count("sold", Text::new("goods sold", "售出件数"), sold);
}

/// Returns the number of goods sold.
fn sell(shelf: &mut Shelf, wanted: usize, trace: &mut Trace) -> u64 {
    let sold = shelf.sell(wanted);
    let count = sold.len();
    let caption = text!(
        "A customer wants {wanted}, and gets {count}.",
        "顾客要 {wanted} 件，售出 {count} 件。",
    );
    trace.frame(caption, || {
        let sold = View::sequence(text!("sold", "售出"), sold.iter().map(Item::new));
        [view(Text::new("shelf", "货架"), &shelf.goods, 0), sold]
    });
    count as u64
}

/// Makes the same steps as [`Shelf::stock`], and records a frame for each step that moves
/// something.
fn stock(shelf: &mut Shelf, delivery: &[Date], trace: &mut Trace) {
    for date in newest_first(delivery) {
        let before = shelf.spare.len();
        shelf.make_way(date);
        let off = shelf.spare.len().saturating_sub(before);
        let back = before.saturating_sub(shelf.spare.len());
        if off > 0 {
            let caption = text!(
                "Set aside the goods older than {date}.",
                "把早于 {date} 的商品移入辅助栈。",
            );
            trace.frame(caption, || views(shelf, 0, off));
        } else if back > 0 {
            let caption = text!(
                "Put back the goods newer than {date}.",
                "把晚于 {date} 的商品放回货架。",
            );
            trace.frame(caption, || views(shelf, back, 0));
        }
        shelf.put_on(date);
        let caption = text!("Put {date} on the shelf.", "{date} 的商品上架。");
        trace.frame(caption, || views(shelf, 1, 0));
    }
    let rest = shelf.spare.len();
    shelf.put_all_back();
    if rest > 0 {
        let caption = text!("Put back the rest.", "把其余商品放回货架。");
        trace.frame(caption, || views(shelf, rest, 0));
    }
}

/// Shows both stacks, and marks the goods that have just been pushed onto each.
fn views(shelf: &Shelf, onto_shelf: usize, onto_spare: usize) -> [View; 2] {
    [
        view(Text::new("shelf", "货架"), &shelf.goods, onto_shelf),
        view(Text::new("spare", "辅助栈"), &shelf.spare, onto_spare),
    ]
}

fn view(title: Text, stack: &Stack<Date>, marked: usize) -> View {
    let item = |(depth, date)| Item::new(date).marked(depth < marked);
    View::stack(title, stack.iter().enumerate().map(item))
}
