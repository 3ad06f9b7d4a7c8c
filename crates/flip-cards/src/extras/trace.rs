//! The `trace` command: shows the row after each base.

use lab_kit::{Item, Settings, Text, Trace, View, text};

use crate::Problem;
use crate::method::Method;
use crate::row::{Row, TableCard};
use crate::rule::Rule;

pub(crate) fn trace(problem: Problem, settings: &Settings, trace: &mut Trace) {
    let (rule, method) = (settings.get::<Rule>(), settings.get::<Method>());
    let mut row = Row::new(&problem.numbers, rule, method);
    let caption = text!("All the cards lie face up.", "所有的牌都正面朝上。");
    trace.frame(caption, || picture(row.cards().map(|card| card.to_item())));

    for base in 2..=problem.last_base {
        row.turn(base);
        let item = |(position, card): (usize, &TableCard)| {
            let was_turned = rule.turns(base, position, card.number);
            card.to_item().marked(was_turned)
        };
        let caption = text!(
            "After base {base}. Any card that it turned is marked.",
            "按基数 {base} 翻牌后；带标记的是本轮翻动的牌。",
        );
        trace.frame(caption, || picture((1..).zip(row.cards()).map(item)));
    }

    let flips = row.cards().map(|card| u64::from(card.turns)).sum();
    trace.count("flips", Text::new("flips", "翻牌"), flips);
    if method != Method::Step {
        trace.count("tests", Text::new("cards tested", "判断"), row.tests);
    }
    if method == Method::List {
        // The linked list follows one link for each card that is tested.
        let label = Text::new("links followed", "指针后移");
        trace.count("links_followed", label, row.tests);
    }
}

fn picture(items: impl Iterator<Item = Item>) -> [View; 1] {
    let cards = View::sequence(text!("card", "编号"), items);
    [cards.numbered(Text::new("position", "位置"), 1)]
}
