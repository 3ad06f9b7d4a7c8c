//! Tries guesses on a program until its outputs bear one out.

mod exits;

use itertools::Itertools;
use lab_course::Failure;

use super::Protocol;
use super::evidence::Evidence;
use super::exchange::Exchange;
use super::input::{Menu, Part, Step, Typing, guesses};
use super::probes::{Probe, Probes};
use super::runs::{Reply, Runner, Runs};
use crate::Language;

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
}

impl Candidate {
    /// An earlier one comes from a likelier guess, and is kept if it explains most outputs.
    fn is_better_than(&self, earlier: &Candidate) -> bool {
        !earlier.is_mostly_explained && self.explained > earlier.explained
    }
}

impl<'a> Learner<'a> {
    pub(super) fn new(probes: &'a Probes, run: Runner<'a>) -> Learner<'a> {
        Learner {
            probes,
            runs: Runs::new(run),
            menu: None,
            leaving: Vec::new(),
            blind_tries: 0,
            is_lenient: false,
        }
    }

    /// `written` are the keys that people have written down. `None` if no guess is borne out.
    pub(super) fn learn(
        mut self,
        written: &[Typing],
        language: Language,
    ) -> Result<Option<Protocol>, Failure> {
        self.menu = self.find_menu()?;
        let (mut tried, mut best) = (Vec::new(), None::<Candidate>);
        let mut highest_cost = usize::MAX;
        for trial in self.trials(written, language) {
            if trial.cost > highest_cost || !self.runs.allow_another_guess() {
                break;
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

    /// Everything that might be tried, the most likely first.
    fn trials(&self, written: &[Typing], language: Language) -> Vec<Trial<'a>> {
        let Probes { form, varied, .. } = self.probes;
        let known = [Typing::as_assigned()].into_iter().chain(written.to_vec());
        let inputs = varied.iter().map(|it| form.split(&it.input)).collect_vec();
        let guesses = guesses(form, &inputs, self.menu.as_ref(), language);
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
        let fixed = self.fixed_parts(&typing, &evidence.explained);
        let is_mostly_explained = 2 * evidence.explained.len() > probes.len();
        let is_plausible = is_mostly_explained || trial.is_common || !fixed.is_empty();
        if !evidence.is_enough || !is_plausible || self.takes_keys_for_data(&typing, first)? {
            return Ok(None);
        }
        if !never_ends {
            self.shorten_exit(&mut typing, first)?;
        }
        let protocol = Protocol {
            form: self.probes.form.clone(),
            fixed,
            reading: evidence.reading,
            never_ends,
            typing,
        };
        Ok(Some(Candidate {
            protocol,
            explained: evidence.explained.len(),
            is_mostly_explained,
            is_mostly_right: 2 * evidence.right > probes.len(),
        }))
    }

    /// The parts that the program is not told, if it is right for only one value of them.
    fn fixed_parts(&self, typing: &Typing, explained: &[&Probe]) -> Vec<Part> {
        let inputs = explained.iter().map(|it| self.probes.form.split(&it.input));
        let untold = inputs.map(|parts| typing.untold(&parts)).all_equal_value();
        untold
            .ok()
            .filter(|_| explained.len() > 1)
            .unwrap_or_default()
    }

    /// Whether something that we have put among the data is read in place of the last part.
    fn takes_keys_for_data(&mut self, typing: &Typing, probe: &Probe) -> Result<bool, Failure> {
        let parts = (typing.steps.iter()).positions(|step| matches!(step, Step::Part(_)));
        let Some((first, last)) = parts.minmax().into_option() else {
            return Ok(false);
        };
        let is_added = |step: &Step| matches!(step, Step::Keys(_) | Step::Numbers(_));
        if !typing.steps[first..last].iter().any(is_added) {
            return Ok(false);
        }
        let mut shorter = typing.clone();
        shorter.steps.remove(last);
        Ok(self.reply_to(&shorter, probe)? == self.reply_to(typing, probe)?)
    }

    fn has_answer(&self, typing: &Typing, probe: &Probe, reply: &Reply) -> bool {
        let exchange = self.exchange(typing, probe, reply.output());
        !self.evidence(typing, &[exchange]).explained.is_empty()
    }

    fn exchange<'b>(&self, typing: &Typing, probe: &'b Probe, output: &str) -> Exchange<'b> {
        let typed = typing.text(&self.probes.form, &probe.input);
        let mut exchange = self.probes.exchange(probe, typed, output);
        if self.is_lenient {
            (self.probes).add_wrong_answers(&mut exchange, typing.first_number() == 0);
        }
        exchange
    }

    fn evidence<'b>(&self, typing: &Typing, exchanges: &[Exchange<'b>]) -> Evidence<'b> {
        self.probes.evidence(exchanges, typing.first_number() == 0)
    }

    fn reply_to(&mut self, typing: &Typing, probe: &Probe) -> Result<Reply, Failure> {
        let text = typing.text(&self.probes.form, &probe.input);
        self.runs.reply(text, probe)
    }
}
