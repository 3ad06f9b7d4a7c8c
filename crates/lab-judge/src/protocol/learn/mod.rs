//! Tries guesses on a program until its outputs bear one out.

mod by_prompts;
mod doubts;
mod exits;

use std::collections::VecDeque;

use itertools::Itertools;
use lab_course::Failure;

use super::Protocol;
use super::evidence::Evidence;
use super::exchange::Exchange;
use super::input::{Clues, Menu, Typing, guesses};
use super::output::Reading;
use super::probes::{Probe, Probes};
use super::runs::{Reply, Runs};
pub(super) use by_prompts::Asking;

/// A guess is first tried on one probe. The program may be wrong on just that one, so the guess is
/// tried on this many, each later one at this extra cost.
const FIRST_PROBES: usize = 3;
const COST_OF_A_RETRY: usize = 3;

/// A guess is dropped if it has explained only its first probe when this many have been run.
const PROBES_TO_DOUBT: usize = 4;

/// A wrong guess can look like a known mistake. So when a guess explains the outputs only by
/// mistakes, those that cost up to this much more are still tried.
const COST_OF_A_MISTAKE: usize = 2;

/// A rarer guess than this is not believed unless it explains most outputs. It may be only a way
/// around a fault of the program.
const HIGHEST_COST_IF_PARTIAL: usize = 3;

/// A guess that leads to no right answer must explain this many items, or else most outputs.
const LEAST_IF_NEVER_RIGHT: usize = 18;

/// The program is watched at a terminal before fewer runs than this are left.
const RUNS_TO_WATCH: usize = 16;

/// A protocol that some outputs bear out.
struct Candidate {
    protocol: Protocol,
    explained: usize,
    is_mostly_explained: bool,
    is_mostly_right: bool,
}

/// A guess, and the probes to test it on.
#[derive(Clone)]
struct Trial<'a> {
    /// That of the guess, and more if this is not its first trial.
    cost: usize,
    is_common: bool,
    typing: Typing,
    probes: &'a [Probe],
    /// The index of the probe that is run first.
    start: usize,
}

pub(super) struct Learner<'a> {
    probes: &'a Probes,
    runs: Runs<'a>,
    menu: Option<Menu>,
    /// The lines that have last made the program end.
    leaving: Vec<String>,
    blind_tries: usize,
    /// Whether wrong answers that no known mistake gives count as evidence.
    is_lenient: bool,
    /// What its prompts show, once it has been watched.
    pub(super) asking: Option<Asking>,
}

impl Candidate {
    /// An earlier one comes from a likelier guess, and is kept if it explains most outputs.
    fn is_better_than(&self, earlier: &Candidate) -> bool {
        !earlier.is_mostly_explained && self.explained > earlier.explained
    }
}

impl<'a> Learner<'a> {
    pub(super) fn new(probes: &'a Probes, runs: Runs<'a>) -> Learner<'a> {
        Learner {
            probes,
            runs,
            menu: None,
            leaving: Vec::new(),
            blind_tries: 0,
            is_lenient: false,
            asking: None,
        }
    }

    /// `written` are the keys that people have written down. `None` if no guess is borne out.
    pub(super) fn learn(
        &mut self,
        written: &[Typing],
        clues: Clues,
    ) -> Result<Option<Protocol>, Failure> {
        self.menu = self.find_menu()?;
        let (mut tried, mut best) = (Vec::new(), None::<Candidate>);
        let mut highest_cost = usize::MAX;
        let mut trials = VecDeque::from(self.trials(written, clues));
        while let Some(trial) = trials.pop_front() {
            if trial.cost > highest_cost || !self.runs.allow_another_guess() {
                break;
            }
            // This needs some runs, and the rare guesses would leave it none.
            let is_late = !trial.is_common || self.runs.left() < RUNS_TO_WATCH;
            if is_late && self.asking.is_none() && best.is_none() {
                let asking = self.watch_it_ask(clues)?;
                if let Asking::Like(typing) = &asking {
                    for retry in self.retries(typing, trial.cost).into_iter().rev() {
                        trials.push_front(retry);
                    }
                }
                self.asking = Some(asking);
            }
            match self.try_out(trial.clone())? {
                Some(found) if found.is_mostly_right => return Ok(Some(found.protocol)),
                Some(found) if best.as_ref().is_none_or(|best| found.is_better_than(best)) => {
                    if found.is_mostly_explained {
                        highest_cost = trial.cost + COST_OF_A_MISTAKE;
                    }
                    best = Some(found);
                }
                _ => tried.push(trial),
            }
        }
        if let Some(best) = best {
            return Ok(Some(best.protocol));
        }

        // Only now is a wrong guess a less likely cause of wrong answers than a wrong program.
        self.is_lenient = true;
        for trial in tried {
            if let Some(found) = self.try_out(trial)?.filter(|it| it.is_mostly_explained) {
                return Ok(Some(found.protocol));
            }
        }
        Ok(None)
    }

    /// The program reads as `typing` says, but may be wrong on most probes. So each gets a try.
    fn retries(&self, typing: &Typing, cost: usize) -> Vec<Trial<'a>> {
        let probes = self.probes_for(typing);
        let starts = (0..probes.len()).filter(|_| *typing != Typing::as_assigned());
        let trial = |start| Trial {
            cost,
            is_common: true,
            typing: typing.clone(),
            probes,
            start,
        };
        starts.map(trial).collect()
    }

    /// Everything that might be tried, the most likely first.
    fn trials(&self, written: &[Typing], clues: Clues) -> Vec<Trial<'a>> {
        let Probes { form, varied, .. } = self.probes;
        let known = [Typing::as_assigned()].into_iter().chain(written.to_vec());
        let inputs = varied.iter().map(|it| form.split(&it.input)).collect_vec();
        let guesses = guesses(form, &inputs, self.menu.as_ref(), clues);
        let guesses = guesses.into_iter().map(|it| (it.cost, it.typing));
        let mut trials = Vec::new();
        for (cost, typing) in known.map(|it| (0, it)).chain(guesses) {
            let may_be_fixed = !typing.untold(&form.parts).is_empty();
            let like_example = may_be_fixed.then_some(&self.probes.like_example);
            for probes in [varied].into_iter().chain(like_example) {
                trials.extend((0..FIRST_PROBES.min(probes.len())).map(|start| Trial {
                    cost: cost + COST_OF_A_RETRY * start,
                    is_common: cost <= HIGHEST_COST_IF_PARTIAL,
                    typing: typing.clone(),
                    probes,
                    start,
                }));
            }
        }
        trials.sort_by_key(|trial| trial.cost);
        trials
    }

    fn try_out(&mut self, trial: Trial<'a>) -> Result<Option<Candidate>, Failure> {
        let (mut typing, probes) = (trial.typing, trial.probes);
        let first = &probes[trial.start];
        if !self.find_exit(&mut typing, first)? {
            return Ok(None);
        }
        let never_ends = !self.reply_to(&typing, first)?.has_ended();
        let mut exchanges = Vec::new();
        for probe in probes.iter().cycle().skip(trial.start).take(probes.len()) {
            if exchanges.len() == PROBES_TO_DOUBT
                && self.evidence(&typing, &exchanges).explained.len() < 2
            {
                return Ok(None);
            }
            let output = match self.reply_to(&typing, probe)? {
                Reply::Ended(output) => output,
                reply @ Reply::Flooded(_) if never_ends => reply.output().to_owned(),
                _ => String::new(),
            };
            exchanges.push(self.exchange(&typing, probe, &output));
        }
        let evidence = self.evidence(&typing, &exchanges);
        if !evidence.is_enough {
            return Ok(None);
        }
        let is_mostly_explained = 2 * evidence.explained.len() > probes.len();
        // The known mistakes give so many answers that a wordy output may hold a few by chance.
        if !is_mostly_explained && evidence.right == 0 && evidence.items < LEAST_IF_NEVER_RIGHT {
            return Ok(None);
        }
        let is_mostly_right = 2 * evidence.right > probes.len();
        if !is_mostly_right && self.is_unsteady(&typing, &evidence)? {
            return Ok(None);
        }
        let mut is_common = trial.is_common;
        if let Some(unread) = self.unread_part(&typing, &evidence.explained)? {
            // Something that we have put among the data may be read in place of that part.
            if typing.has_additions_among_parts() {
                return Ok(None);
            }
            typing.remove(unread);
            is_common = false;
        }
        let fixed = self.fixed_parts(&typing, &evidence.explained);
        if !is_mostly_explained && !is_common && fixed.is_empty() {
            return Ok(None);
        }
        if !never_ends {
            self.shorten_exit(&mut typing, first)?;
            self.prefer_enter(&mut typing, first)?;
        }
        let protocol = Protocol {
            form: self.probes.form.clone(),
            fixed,
            reading: self.fullest_reading(&typing, exchanges, &evidence),
            never_ends,
            is_unconfirmed: false,
            examiner: self.probes.examiner.clone(),
            typing,
        };
        Ok(Some(Candidate {
            protocol,
            explained: evidence.explained.len(),
            is_mostly_explained,
            is_mostly_right,
        }))
    }

    /// A program may be wrong in all the outputs that have some wording, such as whenever the first
    /// player wins. Its wrong answers must be read too, or its fault could not be shown.
    fn fullest_reading(
        &self,
        typing: &Typing,
        mut exchanges: Vec<Exchange>,
        known: &Evidence,
    ) -> Option<Reading> {
        let reading = known.reading.clone()?;
        let mut has_news = false;
        for exchange in &mut exchanges {
            if !known
                .explained
                .iter()
                .any(|it| it.input == exchange.probe.input)
            {
                let answers = exchange.answers.len();
                self.probes
                    .add_wrong_answers(exchange, reading.is_from_zero);
                has_news |= exchange.answers.len() > answers;
            }
        }
        let fuller = has_news.then(|| self.evidence(typing, &exchanges));
        let fuller = fuller.filter(|it| {
            it.is_enough && it.explained.len() > known.explained.len() && it.right >= known.right
        });
        fuller.and_then(|it| it.reading).or(Some(reading))
    }

    fn has_answer(&self, typing: &Typing, probe: &Probe, reply: &Reply) -> bool {
        let exchange = self.exchange(typing, probe, reply.output());
        !self.evidence(typing, &[exchange]).explained.is_empty()
    }

    fn exchange<'b>(&self, typing: &Typing, probe: &'b Probe, output: &str) -> Exchange<'b> {
        let typed = typing.text(&self.probes.form, &probe.input);
        let mut exchange = self.probes.exchange(probe, typed, output);
        if self.is_lenient {
            (self.probes).add_wrong_answers(&mut exchange, self.may_be_from_zero(typing));
        }
        exchange
    }

    fn evidence<'b>(&self, typing: &Typing, exchanges: &[Exchange<'b>]) -> Evidence<'b> {
        self.probes
            .evidence(exchanges, self.may_be_from_zero(typing))
    }

    fn may_be_from_zero(&self, typing: &Typing) -> bool {
        typing.may_print_from_zero(&self.probes.form)
    }

    fn reply_to(&mut self, typing: &Typing, probe: &Probe) -> Result<Reply, Failure> {
        let text = typing.text(&self.probes.form, &probe.input);
        self.runs.reply(text, probe)
    }
}
