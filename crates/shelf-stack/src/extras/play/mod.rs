//! The `play` command: run a shelf day by day, and see what restocking costs.

mod order;

use lab_cards::Random;
use lab_kit::{Dialogue, Item, Play, Quit, Settings, Text, View, text};

use crate::{Date, NoRoom, Shelf};
use order::{ORDERS, Order, parse_today};

pub(crate) const PLAY: Play = Play {
    title: Text::new(
        "Run a shelf day by day",
        "商品货架管理：逐日售货、上货，统计搬动次数",
    ),
    rules: Text::new(
        "The shelf is a stack with its oldest goods on top, which is drawn on the left.\n\
         To put an item under older ones, you set those aside and then put them back.\n\
         In restocking, putting an item on the shelf or taking one off is one move.\n\
         \n  sell 3                   sell three goods from the top\
         \n  stock 3                  add three goods made today\
         \n  stock 2025-3-7 2025-3-1  add goods with these dates\
         \n  fill                     fill the shelf with goods made today\
         \n  next                     go on to the next day\
         \n  close                    close the shop, and see the totals",
        "货架是一个栈，生产日期最早的商品在栈顶（图中的左端）。\n\
         上货时，先把较早的商品移入辅助栈，放好新商品后再放回。\n\
         上货过程中，每放上或取下一件商品，记一次搬动。\n\
         \n  售货 3（sell）           从栈顶售出 3 件\
         \n  上货 3（stock）          上 3 件当天生产的商品\
         \n  上货 2025-3-7 2025-3-1   按给出的生产日期上货\
         \n  补满（fill）             用当天生产的商品补满货架\
         \n  次日（next）             进入下一天\
         \n  结算（close）            结束营业，查看统计结果",
    ),
    run,
};

struct Shop {
    shelf: Shelf,
    today: Date,
    days: u64,
    sold: usize,
    /// How many goods customers wanted while the shelf was empty.
    missed: usize,
}

fn run(dialogue: &mut Dialogue<'_>, _: &mut Random, _: &Settings) -> Result<(), Quit> {
    let what = text!("The shelf's capacity", "请输入货架容量");
    let capacity = dialogue.number(what, 1..=View::MOST_ITEMS)?;
    let prompt = text!("Today's date:", "请输入今天的日期：");
    let mut shop = Shop {
        shelf: Shelf::with_capacity(capacity),
        today: dialogue.ask(prompt, parse_today)?,
        days: 1,
        sold: 0,
        missed: 0,
    };
    dialogue.say(ORDERS);
    loop {
        let (today, room) = (shop.today, shop.shelf.room());
        let prompt = text!("{today}, room for {room}:", "{today}，空位 {room} 个：");
        match dialogue.ask(prompt, |words| Order::parse(words, today))? {
            Order::Sell(wanted) => shop.sell(dialogue, wanted),
            Order::Stock(delivery) => shop.stock(dialogue, &delivery),
            Order::Fill if room == 0 => {
                dialogue.say(text!("The shelf is full.", "货架已满。"));
            }
            Order::Fill => shop.stock(dialogue, &vec![today; room]),
            Order::Next(tomorrow) => {
                shop.today = tomorrow;
                shop.days += 1;
            }
            Order::Close => {
                shop.show_totals(dialogue);
                return Ok(());
            }
        }
    }
}

impl Shop {
    fn sell(&mut self, dialogue: &mut Dialogue<'_>, wanted: usize) {
        let sold = self.shelf.sell(wanted);
        let missed = wanted - sold.len();
        self.sold += sold.len();
        self.missed += missed;
        if missed > 0 {
            dialogue.say(text!(
                "The shelf is empty. Sales missed: {missed}.",
                "货架已空，缺货 {missed} 件。",
            ));
        }
        let sold = View::sequence(text!("sold", "售出"), sold.iter().map(Item::new));
        dialogue.draw(&[sold, self.view()]);
    }

    fn stock(&mut self, dialogue: &mut Dialogue<'_>, delivery: &[Date]) {
        let before = self.shelf.moves();
        if let Err(NoRoom { room }) = self.shelf.stock(delivery) {
            dialogue.say(text!(
                "The delivery is refused: there is room for {room}.",
                "货架只能再放 {room} 件，整批拒收。",
            ));
            return;
        }
        let (new, total) = (delivery.len() as u64, self.shelf.moves());
        let moves = total - before;
        let aside = moves.saturating_sub(new) / 2;
        dialogue.say(text!(
            "Moves: {moves} ({aside} set aside, {new} new, {aside} put back). So far: {total}.",
            "搬动 {moves} 次（取下 {aside} 件，新上 {new} 件，放回 {aside} 件），累计 {total} 次。",
        ));
        dialogue.draw(&[self.view()]);
    }

    fn show_totals(&self, dialogue: &mut Dialogue<'_>) {
        let (lang, moves) = (dialogue.lang(), self.shelf.moves());
        let per_day = format!("{:.1}", moves as f64 / self.days as f64);
        let row = |en, zh, value: String| [String::from(lang.pick(en, zh)), value];
        dialogue.table(&[
            row("days", "营业天数", self.days.to_string()),
            row("goods sold", "售出件数", self.sold.to_string()),
            row("sales missed", "缺货件数", self.missed.to_string()),
            row("moves", "搬动次数", moves.to_string()),
            row("moves a day", "日均搬动次数", per_day),
        ]);
    }

    fn view(&self) -> View {
        View::stack(text!("shelf", "货架"), self.shelf.iter().map(Item::new))
    }
}
