//! Finds a program's menu, and the keys that make it end after it has answered.

use itertools::Itertools;
use lab_course::Failure;

use super::Learner;
use crate::protocol::evidence::is_near_miss;
use crate::protocol::input::{Menu, Step, Typing};
use crate::protocol::probes::Probe;
use crate::protocol::runs::Reply;

/// How often other ways to leave are tried on a run that shows no answer. A program that hangs
/// before it has flushed its output shows none.
const MOST_BLIND_TRIES: usize = 2;

const MOST_HELP_ENTRIES: usize = 2;

/// The usual replies to "again?", the most common first. Only the first few are tried blindly. One
/// is typed several times, since a program may pause or ask twice.
const EXITS: [&str; 6] = ["0", "n", "N", "q", "2", "-1"];
const BLIND_EXITS: usize = 3;
const EXIT_PRESSES: usize = 4;

impl Learner<'_> {
    pub(super) fn find_menu(&mut self) -> Result<Option<Menu>, Failure> {
        let first = &self.probes.varied[0];
        let mut reply = self.runs.reply(first.input.clone(), first)?;
        if reply.all_output().is_empty() && !reply.has_ended() {
            let exit = format!("{}\n", EXITS[0]).repeat(EXIT_PRESSES);
            reply = self.runs.reply(exit, first)?;
        }
        let mut menu = Menu::find(reply.all_output(), &first.answers[0]);
        if let Some(menu) = menu.as_mut().filter(|it| it.is_first) {
            self.put_help_last(menu)?;
        }
        Ok(menu)
    }

    /// The first entries may only print something, such as the rules. Such an entry comes back to
    /// the menu and lets the exit key through. One that reads data takes that key, and never ends.
    fn put_help_last(&mut self, menu: &mut Menu) -> Result<(), Failure> {
        let Some(exit) = menu.exit().cloned() else {
            return Ok(());
        };
        let tasks = menu.tasks().into_iter().cloned().collect_vec();
        for (at, key) in tasks.iter().enumerate().take(MOST_HELP_ENTRIES + 1) {
            match self
                .runs
                .reply(format!("{key}\n{exit}\n"), &self.probes.varied[0])?
            {
                Reply::Ended(output) if menu.times_in(&output) == 2 => {}
                Reply::Flooded(_) | Reply::Hung(_) => {
                    let (help, others) = tasks.split_at(at);
                    if at > 0 {
                        menu.keys = [others, help, &[exit]].concat();
                    }
                    break;
                }
                _ => break,
            }
        }
        Ok(())
    }

    /// Says whether the program answers `probe` or nearly so, and gives `typing` the lines that make
    /// it end.
    pub(super) fn find_exit(
        &mut self,
        typing: &mut Typing,
        probe: &Probe,
    ) -> Result<bool, Failure> {
        let exits = self.exits();
        let is_as_assigned = *typing == Typing::as_assigned();
        typing.leaving = match self.menu {
            Some(_) if self.leaving.is_empty() && !is_as_assigned => exits[0].clone(),
            _ => self.leaving.clone(),
        };
        let reply = self.reply_to(typing, probe)?;
        let has_answered = self.has_answer(typing, probe, &reply);
        if reply.has_ended() {
            return Ok(has_answered || is_near_miss(&self.exchange(typing, probe, reply.output())));
        }
        let is_blind = !has_answered;
        // A wrong guess explains a crash, or a hang in a menu, better than the end of input does.
        let is_explained = match reply {
            Reply::Crashed(_) => !is_as_assigned,
            // It has been seen to end when its input does.
            _ if self.menu.is_none() && self.ends_by_itself()? => true,
            _ => is_as_assigned && self.menu.is_some(),
        };
        if is_blind && (is_explained || self.blind_tries == MOST_BLIND_TRIES) {
            return Ok(false);
        }
        self.blind_tries += usize::from(is_blind);
        let usual = typing.leaving.clone();
        let tries = if is_blind { BLIND_EXITS } else { exits.len() };
        for exit in exits.into_iter().take(tries) {
            typing.leaving = exit;
            let reply = self.reply_to(typing, probe)?;
            if reply.has_ended() && (is_blind || self.has_answer(typing, probe, &reply)) {
                self.leaving = typing.leaving.clone();
                return Ok(self.has_answer(typing, probe, &reply));
            }
        }
        typing.leaving = usual;
        Ok(has_answered && matches!(reply, Reply::Flooded(_)))
    }

    /// Whether the program ends on an input as the assignment has it. That run has been made already.
    fn ends_by_itself(&mut self) -> Result<bool, Failure> {
        let first = &self.probes.varied[0];
        Ok(self.runs.reply(first.input.clone(), first)?.has_ended())
    }

    /// The lines that might make the program end, the most likely first.
    fn exits(&self) -> Vec<Vec<String>> {
        let likely = self.menu.iter().flat_map(Menu::exit);
        let others = self.menu.iter().flat_map(|menu| menu.keys.iter().rev());
        let keys = likely.map(String::as_str).chain(EXITS);
        let keys = keys.chain(others.map(String::as_str)).unique();
        keys.map(|key| vec![key.to_owned(); EXIT_PRESSES]).collect()
    }

    /// A program that waits for Enter at its start may have taken a key of ours in its place.
    pub(super) fn prefer_enter(
        &mut self,
        typing: &mut Typing,
        probe: &Probe,
    ) -> Result<(), Failure> {
        if self.menu.is_none() && typing.steps[0] == Step::Keys("1".to_owned()) {
            let mut other = typing.clone();
            other.steps[0] = Step::Keys(String::new());
            if self.reply_to(&other, probe)? == self.reply_to(typing, probe)? {
                *typing = other;
            }
        }
        Ok(())
    }

    /// Keeps only as many of the last lines as the program needs to end with the same output.
    pub(super) fn shorten_exit(
        &mut self,
        typing: &mut Typing,
        probe: &Probe,
    ) -> Result<(), Failure> {
        let Some(key) = typing.leaving.first().cloned() else {
            return Ok(());
        };
        let shorter = [vec![], vec![String::new()], vec![key.clone()], vec![key; 2]];
        let usual = self.reply_to(typing, probe)?;
        for leaving in shorter {
            let other = Typing {
                leaving,
                ..typing.clone()
            };
            let reply = self.reply_to(&other, probe)?;
            if reply.has_ended() && usual.output().starts_with(reply.output().trim_end()) {
                if self.has_answer(&other, probe, &reply) {
                    *typing = other;
                }
                break;
            }
        }
        Ok(())
    }
}
