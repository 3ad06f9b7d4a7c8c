//! A second solution, which uses one sorted array and can make each known mistake.

use lab_kit::course::{Behaviour, Variant};

use super::mistakes::*;
use crate::rules::Step;
use crate::{Date, Problem};

pub(super) fn solve(problem: &Problem, variant: Variant) -> Behaviour {
    // The shelf is stored from bottom to top.
    let mut shelf = Vec::new();
    let mut output = String::new();
    for step in &problem.steps {
        output += &match step {
            Step::Stock(delivery) => stock(&mut shelf, problem.capacity, delivery, variant),
            Step::Sell(wanted) => sell(&mut shelf, *wanted, variant),
        };
    }
    Behaviour::Prints(output)
}

fn stock(shelf: &mut Vec<Date>, capacity: usize, delivery: &[Date], variant: Variant) -> String {
    let room = capacity - shelf.len();
    if delivery.len() > room || (variant.makes(REFUSES_EXACT_FIT) && delivery.len() == room) {
        if variant.makes(KEEPS_PART_OF_REFUSED) {
            add(shelf, &delivery[..room], variant);
        }
        return format!("refused: room for {room}\n");
    }
    add(shelf, delivery, variant);
    let mut shown = shelf.clone();
    if !variant.makes(PRINTS_FROM_BOTTOM) {
        shown.reverse();
    }
    line("shelf:", &shown, variant)
}

fn add(shelf: &mut Vec<Date>, delivery: &[Date], variant: Variant) {
    let old_goods = shelf.len();
    shelf.extend(delivery);
    if variant.makes(NEWEST_ON_TOP) {
        shelf.sort();
    } else if variant.makes(SORTS_ONLY_DELIVERY) {
        shelf[old_goods..].sort_by(|a, b| b.cmp(a));
    } else if !variant.makes(ONLY_PUSHES) {
        shelf.sort_by(|a, b| b.cmp(a));
    }
}

fn sell(shelf: &mut Vec<Date>, mut wanted: usize, variant: Variant) -> String {
    if variant.makes(SELLS_ALL_OR_NOTHING) && wanted > shelf.len() {
        wanted = 0;
    }
    let mut sold = shelf.split_off(shelf.len().saturating_sub(wanted));
    sold.reverse();
    line("sold:", &sold, variant)
}

fn line(label: &str, dates: &[Date], variant: Variant) -> String {
    let mut line = label.to_owned();
    for date in dates {
        line += &format!(" {date}");
    }
    if dates.is_empty() && !variant.makes(NO_DASH) {
        line += " -";
    }
    if variant.makes(NO_LEADING_ZEROS) {
        line = line.replace("-0", "-");
    }
    line + "\n"
}
