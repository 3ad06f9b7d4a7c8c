//! The costs that the report measures.

use lab_cards::Random;
use lab_kit::Text;
use lab_kit::course::{Growth, Series, Study, Survey};

use crate::problem::random_dates;
use crate::{Date, Shelf};

pub(super) const STUDY: Study = Study {
    size: Text::new("goods delivered", "来货件数"),
    operations: Text::new("moves", "搬动次数"),
    series: &[
        Series {
            label: Text::new("one good at a time", "逐件上货"),
            claim: Growth::Quadratic,
            count: |size, random| delivery_moves(size, 1, random),
        },
        Series {
            label: Text::new("all at once, newest first", "整批从新到旧上货"),
            claim: Growth::Linear,
            count: |size, random| delivery_moves(size, size, random),
        },
    ],
};

/// The number of moves needed to add `size` goods to `size` others, `at_once` at a time.
fn delivery_moves(size: usize, at_once: usize, random: &mut Random) -> u64 {
    let mut shelf = Shelf::with_capacity(2 * size);
    let old_goods = random_dates(random, size);
    shelf.stock(&old_goods).expect("they fill half the shelf");
    let before = shelf.moves();
    for part in random_dates(random, size).chunks(at_once) {
        shelf.stock(part).expect("they fill the other half");
    }
    shelf.moves() - before
}

const CAPACITY: usize = 60;
/// Every surveyed shop restocks on this day, so no run ends with work still postponed.
const DAYS: usize = 600;

pub(super) const SURVEY: Survey = Survey {
    title: Text::new(
        "The work of restocking, by the stock left and the daily sales",
        "上货工作量与上货时的剩余量、日销量的关系",
    ),
    count: Text::new("Moves in 600 days", "600 天的搬动次数"),
    along: (Text::new("stock left", "剩余量"), &[0, 10, 20, 30, 40, 50]),
    lines: (Text::new("daily sales", "日销量"), &[2, 5, 10]),
    measure: |left, daily_sales| trade(left, daily_sales, 0).moves,
};

struct Totals {
    moves: u64,
    #[cfg_attr(not(test), expect(dead_code, reason = "the plot shows only moves"))]
    sales_missed: usize,
}

/// Runs a shop that starts full. It orders on the evening when `left` goods or fewer remain,
/// and `delay` evenings later it is filled with that day's goods.
fn trade(left: usize, daily_sales: usize, delay: usize) -> Totals {
    let mut today = Date::new(2025, 1, 1).expect("it is a real day");
    let mut shelf = Shelf::with_capacity(CAPACITY);
    fill(&mut shelf, today);
    let opening_moves = shelf.moves();
    let (mut sales_missed, mut low_evenings) = (0, 0);
    for _ in 0..DAYS {
        today = today.next_day().expect("the run ends long before 9999");
        sales_missed += daily_sales - shelf.sell(daily_sales).len();
        if CAPACITY - shelf.room() <= left {
            low_evenings += 1;
        }
        if low_evenings > delay {
            fill(&mut shelf, today);
            low_evenings = 0;
        }
    }
    Totals {
        moves: shelf.moves() - opening_moves,
        sales_missed,
    }
}

fn fill(shelf: &mut Shelf, today: Date) {
    let delivery = vec![today; shelf.room()];
    shelf.stock(&delivery).expect("it just fits");
}

/// These tests check that the claims in the report's text agree with the measurements.
#[cfg(test)]
mod tests {
    use super::{CAPACITY, DAYS, SURVEY, trade};

    #[test]
    fn every_count_is_that_of_the_reports_formula() {
        for (&sales, line) in SURVEY.lines.1.iter().zip(SURVEY.counts()) {
            for (&left, moves) in SURVEY.along.1.iter().zip(line) {
                let formula = DAYS * sales * (CAPACITY + left) / (CAPACITY - left);
                assert_eq!(moves, formula as u64, "{left} left, {sales} a day");
            }
        }
    }

    #[test]
    fn the_work_is_least_on_an_empty_shelf_at_one_move_a_good() {
        assert_eq!(SURVEY.along.1[0], 0);
        for (&sales, line) in SURVEY.lines.1.iter().zip(SURVEY.counts()) {
            assert!(line.is_sorted_by(|a, b| a < b), "{line:?}");
            assert_eq!(line[0], (DAYS * sales) as u64);
        }
    }

    #[test]
    fn a_days_sales_in_reserve_cover_a_days_delay() {
        for &sales in SURVEY.lines.1 {
            assert_eq!(trade(0, sales, 0).sales_missed, 0);
            assert!(trade(0, sales, 1).sales_missed > 0);
            assert_eq!(trade(sales, sales, 1).sales_missed, 0);
        }
    }

    #[test]
    fn the_reports_quote_the_measured_figures() {
        let [least, half, most] = [0, 30, 50].map(|left| (SURVEY.measure)(left, 5));
        let missed = trade(0, 5, 1).sales_missed;
        let english = include_str!("../../course/report.md").replace(',', "");
        for phrase in [
            format!("holds {CAPACITY} goods and trades for {DAYS} days"),
            format!("{least} moves with nothing left {half} with 30 left and {most} with 50"),
            format!("misses {missed} of"),
        ] {
            assert!(english.contains(&phrase), "{phrase}");
        }
        let chinese = include_str!("../../course/report.zh-CN.md");
        for phrase in [
            format!("容量为 {CAPACITY}，连续营业 {DAYS} 天"),
            format!("剩余 0、30、50 件时上货，分别搬动 {least}、{half}、{most} 次"),
            format!("有 {missed} 件"),
        ] {
            assert!(chinese.contains(&phrase), "{phrase}");
        }
    }
}
