//! Tries guesses on a program until its outputs bear one out.

use std::collections::HashMap;

use itertools::Itertools;
use lab_course::Failure;

use super::Protocol;
use super::evidence::{Evidence, Exchange, is_near_miss};
use super::input::{Menu, Step, Typing, guesses, without_endless_prompts};
use super::probes::{Probe, Probes};
use crate::Language;

const MOST_RUNS: usize = 60;

/// A run that is stopped costs as much time as a hundred others.
const MOST_TIME_OUTS: usize = 12;

/// How often other ways to leave are tried on a run that shows no answer. A program that hangs
/// before it has flushed its output shows none.
const MOST_BLIND_EXITS: usize = 2;

/// The usual replies to "again?", the most common first. One is typed several times, since a
/// program may pause or ask twice.
const EXITS: [&str; 5] = ["0", "n", "N", "q", "2"];
const BLIND_EXITS: usize = 3;
const EXIT_PRESSES: usize = 4;

/// A guess is first tried on one probe. The program may be wrong on just that one, so the guess is
/// tried on this many, each later one at this extra cost.
const FIRST_PROBES: usize = 3;
const COST_OF_A_RETRY: usize = 3;

/// A guess is dropped if it has explained only its first probe when this many have been run.
const PROBES_TO_DOUBT: usize = 4;

/// What a program did with one input.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reply {
    /// It printed this, and ended.
    Ended(String),
    /// It printed this, and crashed.
    Crashed(String),
    /// It was stopped for printing too much, and this is the start.
    Flooded(String),
    /// It was stopped for taking too long, and had printed this.
    Hung(String),
}

/// Runs the program on a text, with the data files of a probe.
pub(super) type Runner<'a> = &'a mut dyn FnMut(&str, &Probe) -> Result<Reply, Failure>;

pub(super) struct Learner<'a> {
    probes: &'a Probes,
    run: Runner<'a>,
    /// The reply to each text that has been typed. No text is run twice.
    replies: HashMap<(String, &'a str), Reply>,
    menu: Option<Menu>,
    /// The lines that have last made the program end.
    leaving: Vec<String>,
    blind_exits: usize,
}

impl Reply {
    fn output(&self) -> &str {
        match self {
            Reply::Flooded(text) => without_endless_prompts(text).unwrap_or(""),
            Reply::Ended(text) | Reply::Crashed(text) | Reply::Hung(text) => text,
        }
    }

    fn has_ended(&self) -> bool {
        matches!(self, Reply::Ended(_))
    }
}

impl<'a> Learner<'a> {
    pub(super) fn new(probes: &'a Probes, run: Runner<'a>) -> Learner<'a> {
        Learner {
            probes,
            run,
            replies: HashMap::new(),
            menu: None,
            leaving: Vec::new(),
            blind_exits: 0,
        }
    }

    /// `written` are the keys that people have written down. `None` if no guess is borne out.
    pub(super) fn learn(
        mut self,
        written: &[Typing],
        language: Language,
    ) -> Result<Option<Protocol>, Failure> {
        let Probes { form, varied, .. } = self.probes;
        let first = &varied[0];
        let mut reply = self.reply(first.input.clone(), first)?;
        if reply.output().is_empty() && !reply.has_ended() {
            reply = self.reply(format!("{}\n", EXITS[0]).repeat(EXIT_PRESSES), first)?;
        }
        let (Reply::Ended(text) | Reply::Crashed(text) | Reply::Flooded(text) | Reply::Hung(text)) =
            &reply;
        self.menu = Menu::find(text, &first.answers[0]);

        let as_assigned = Typing::as_assigned();
        let known = [&as_assigned].into_iter().chain(written).map(|it| (0, it));
        let inputs = varied.iter().map(|it| form.split(&it.input)).collect_vec();
        let guesses = guesses(form, &inputs, self.menu.as_ref(), language);
        let mut trials = Vec::new();
        for (cost, typing) in known.chain(guesses.iter().map(|it| (it.cost, &it.typing))) {
            let mut sets = vec![(cost, varied)];
            if typing.end_mark.is_none() && form.parts.iter().any(|it| !typing.has(&it.name)) {
                sets.push((cost, &self.probes.like_example));
            }
            for (cost, probes) in sets {
                let starts = 0..FIRST_PROBES.min(probes.len());
                trials.extend(starts.map(|at| (cost + COST_OF_A_RETRY * at, typing, probes, at)));
            }
        }
        trials.sort_by_key(|&(cost, ..)| cost);

        let mut best: Option<(usize, Protocol)> = None;
        for (_, typing, probes, start) in trials {
            if self.is_spent() {
                break;
            }
            let Some((explained, protocol)) = self.try_out(typing.clone(), probes, start)? else {
                continue;
            };
            if 2 * explained > probes.len() {
                return Ok(Some(protocol));
            }
            if best.as_ref().is_none_or(|(most, _)| explained > *most) {
                best = Some((explained, protocol));
            }
        }
        Ok(best.map(|(_, protocol)| protocol))
    }

    /// The protocol that `typing` leads to, and how many of the `probes` it explains.
    fn try_out(
        &mut self,
        mut typing: Typing,
        probes: &'a [Probe],
        start: usize,
    ) -> Result<Option<(usize, Protocol)>, Failure> {
        let first = &probes[start];
        if !self.find_exit(&mut typing, first)? {
            return Ok(None);
        }
        let never_ends = !self.reply_to(&typing, first)?.has_ended();
        let mut exchanges = Vec::new();
        for probe in probes.iter().cycle().skip(start).take(probes.len()) {
            let output = match self.reply_to(&typing, probe)? {
                Reply::Ended(output) => output,
                reply @ Reply::Flooded(_) if never_ends => reply.output().to_owned(),
                _ => String::new(),
            };
            exchanges.push(self.exchange(&typing, probe, &output));
            if exchanges.len() == PROBES_TO_DOUBT
                && self.evidence(&typing, &exchanges).explained < 2
            {
                return Ok(None);
            }
        }
        let evidence = self.evidence(&typing, &exchanges);
        if !evidence.is_enough {
            return Ok(None);
        }
        if !never_ends {
            self.shorten_exit(&mut typing, first)?;
        }
        let protocol = Protocol {
            form: self.probes.form.clone(),
            has_fixed_parts: std::ptr::eq(probes, &self.probes.like_example[..]),
            reading: evidence.reading,
            never_ends,
            typing,
        };
        Ok(Some((evidence.explained, protocol)))
    }

    /// Says whether the program answers `probe` or nearly so, and gives `typing` the lines that make it end.
    fn find_exit(&mut self, typing: &mut Typing, probe: &'a Probe) -> Result<bool, Failure> {
        let press = |key: &str| vec![key.to_owned(); EXIT_PRESSES];
        let (menu_exit, menu_keys) = self.menu.as_ref().map(|it| (it.exit(), &it.keys)).unzip();
        let exits = menu_exit
            .flatten()
            .into_iter()
            .map(String::as_str)
            .chain(EXITS);
        let exits = exits.chain(menu_keys.into_iter().flatten().rev().map(String::as_str));
        let exits = exits.unique().map(press).collect_vec();
        typing.leaving = match self.menu {
            Some(_) if self.leaving.is_empty() && *typing != Typing::as_assigned() => {
                exits[0].clone()
            }
            _ => self.leaving.clone(),
        };

        let reply = self.reply_to(typing, probe)?;
        let has_answered = self.has_answer(typing, probe, &reply);
        let is_blind = !has_answered;
        // A wrong guess explains a crash, or a hang in a menu, better than the end of input does.
        let is_as_assigned = typing.steps == [Step::Whole];
        let is_explained = match reply {
            Reply::Crashed(_) => !is_as_assigned,
            _ => is_as_assigned && self.menu.is_some(),
        };
        if reply.has_ended() {
            return Ok(has_answered
                || is_near_miss(
                    &typing.text(&self.probes.form, &probe.input),
                    &probe.answers[0],
                    reply.output(),
                ));
        }
        if is_blind && (is_explained || self.blind_exits == MOST_BLIND_EXITS) {
            return Ok(false);
        }
        self.blind_exits += usize::from(is_blind);
        let usual = typing.leaving.clone();
        for exit in exits
            .into_iter()
            .take(if is_blind { BLIND_EXITS } else { usize::MAX })
        {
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

    /// Keeps only as many of the last lines as the program needs to end with the same output.
    fn shorten_exit(&mut self, typing: &mut Typing, probe: &'a Probe) -> Result<(), Failure> {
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

    fn has_answer(&self, typing: &Typing, probe: &Probe, reply: &Reply) -> bool {
        let exchange = self.exchange(typing, probe, reply.output());
        self.evidence(typing, &[exchange]).explained > 0
    }

    fn exchange<'b>(&self, typing: &Typing, probe: &'b Probe, output: &str) -> Exchange<'b> {
        let typed = typing.text(&self.probes.form, &probe.input);
        self.probes.exchange(probe, typed, output)
    }

    fn evidence(&self, typing: &Typing, exchanges: &[Exchange]) -> Evidence {
        self.probes
            .evidence(exchanges, !typing.from_zero.is_empty())
    }

    fn reply_to(&mut self, typing: &Typing, probe: &'a Probe) -> Result<Reply, Failure> {
        self.reply(typing.text(&self.probes.form, &probe.input), probe)
    }

    /// Once the runs are spent, every new text gets an empty reply.
    fn reply(&mut self, text: String, probe: &'a Probe) -> Result<Reply, Failure> {
        let key = (text, &*probe.input);
        if let Some(reply) = self.replies.get(&key) {
            return Ok(reply.clone());
        }
        if self.is_spent() {
            return Ok(Reply::Crashed(String::new()));
        }
        let reply = (self.run)(&key.0, probe)?;
        self.replies.insert(key, reply.clone());
        Ok(reply)
    }

    fn is_spent(&self) -> bool {
        let time_outs = self
            .replies
            .values()
            .filter(|it| matches!(it, Reply::Hung(_)));
        self.replies.len() >= MOST_RUNS || time_outs.count() >= MOST_TIME_OUTS
    }
}
