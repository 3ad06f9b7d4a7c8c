//! The keys that a program might want among the data, and what each guess at them costs.

use itertools::Itertools;

use super::guesses::Guess;
use super::menu::Menu;
use super::parts::Form;
use super::typing::Step;

/// The reply to a program that asks for an upper limit of its own.
const NO_LIMIT: &str = "1000000000";

impl Guess {
    pub(super) fn with_keys(self, form: &Form, menu: Option<&Menu>) -> Vec<Guess> {
        let end = self.typing.steps.len();
        let press = |guess: &Guess, cost, at, key: &str| {
            guess.and(cost, |it| it.steps.insert(at, Step::Keys(key.to_owned())))
        };
        let is_gap = |at: usize| matches!(self.typing.steps[at], Step::Gap(_));
        let between = (1..end).filter(|&at| !is_gap(at - 1) && !is_gap(at));
        let Some(menu) = menu else {
            // A program may ask how many inputs there are, for a limit, a mode or where to start,
            // or wait for Enter.
            let mut all = vec![
                self.clone(),
                press(&self, 3, 0, "1"),
                press(&self, 3, 0, NO_LIMIT),
                press(&self, 5, 0, ""),
                press(&self, 5, 0, "2"),
            ];
            all.extend(between.chain([end]).map(|at| press(&self, 4, at, "1")));
            return all;
        };

        let (before, inside, after) = if menu.is_first { (0, 5, 3) } else { (1, 1, 1) };
        let (tasks, mut all) = (menu.tasks(), vec![self.and(3, |_| ())]);
        for (rank, key) in tasks.iter().enumerate() {
            all.push(press(&self, before + rank.div_ceil(2), 0, key));
            all.push(press(&self, after + rank, end, key));
            // It may be a choice between random data and typed data.
            all.extend((between.clone()).map(|at| press(&self, inside + rank / 2, at, key)));
        }
        // One entry reads the data, and a later one reads the rest or prints the answer.
        let Some((first, later)) = tasks.split_first() else {
            return all;
        };
        let entered = press(&self, before, 0, first);
        all.push(press(&entered, 4, 0, first));
        for (rank, key) in later.iter().enumerate() {
            all.push(press(&entered, 1 + rank / 2, end + 1, key));
            for at in between.clone() {
                let is_after_list = self.typing.steps[at - 1].is_list(form);
                let cost = if is_after_list { rank / 2 } else { rank + 3 };
                let once = press(&entered, cost, at + 1, key);
                all.extend(later.get(rank + 1).map(|it| press(&once, 1, end + 2, it)));
                all.push(once);
            }
        }
        // Or each part has an entry of its own.
        let places = [0].into_iter().chain(between).chain([end]).collect_vec();
        if (4..=tasks.len()).contains(&places.len()) {
            let keys = places.into_iter().zip(tasks).rev();
            all.push(keys.fold(self.and(1, |_| ()), |it, (at, key)| press(&it, 0, at, key)));
        }
        all
    }
}
