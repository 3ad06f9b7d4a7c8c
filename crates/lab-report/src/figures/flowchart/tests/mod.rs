//! Follows the lines of drawn charts as a reader would, and compares that with running their steps.

mod picture;
mod source;

use lab_kit::Lang;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::draw;
use super::step::{Case, Jump, Step, go_on};
use picture::Picture;

/// Endless loops are followed only this far.
const LONGEST_WALK: usize = 60;

/// Runs steps directly. An error is a jump, or with `None` the end.
struct Machine<'a> {
    answers: &'a [usize],
    seen: Vec<String>,
}

impl Machine<'_> {
    fn visit(&mut self, words: &str) -> Result<usize, Option<Jump>> {
        let answer = self.answers.get(self.seen.len()).ok_or(None)?;
        self.seen.push(words.to_owned());
        Ok(*answer)
    }

    fn ask(&mut self, test: &str) -> Result<bool, Option<Jump>> {
        Ok(self.visit(&format!("{test}?"))? % 2 == 0)
    }

    /// Returns whether the loop goes on.
    fn round(&mut self, body: &[Step]) -> Result<bool, Option<Jump>> {
        match self.run(body) {
            Ok(()) | Err(Some(Jump::NextRound)) => Ok(true),
            Err(Some(Jump::OutOfLoop)) => Ok(false),
            Err(other) => Err(other),
        }
    }

    fn run(&mut self, steps: &[Step]) -> Result<(), Option<Jump>> {
        for step in steps {
            match step {
                Step::Action(_, lines) => drop(self.visit(&lines.join("; "))?),
                Step::Remark(_) => {}
                Step::Return(words) => return self.visit(words).and(Err(None)),
                Step::Jump(jump) => return Err(Some(*jump)),
                Step::Choice(test, yes, no) => {
                    let branch = if self.ask(test)? { yes } else { no };
                    self.run(branch)?;
                }
                Step::Switch(value, cases) => {
                    let default = cases.iter().position(|case| case.is_default);
                    let first = self.visit(value)?.min(default.unwrap_or(cases.len()));
                    match cases[first..].iter().try_for_each(|it| self.run(&it.steps)) {
                        Err(Some(Jump::OutOfSwitch)) => {}
                        other => other?,
                    }
                }
                Step::Loop(test, body, update) => {
                    while test.as_ref().map_or(Ok(true), |it| self.ask(it))? && self.round(body)? {
                        self.run(update)?;
                    }
                }
                Step::DoWhile(body, test) => while self.round(body)? && self.ask(test)? {},
            }
        }
        Ok(())
    }
}

/// Random steps, which may make the `jumps` that are allowed where they stand.
fn random_steps(dice: &mut impl FnMut(usize) -> usize, depth: usize, jumps: &[Jump]) -> Vec<Step> {
    let mut steps = Vec::new();
    for _ in 0..dice(3) + 3 * usize::from(depth == 0) {
        let name = format!("{}{}", "x".repeat(dice(24)), dice(100));
        let in_loop = [Jump::OutOfLoop, Jump::NextRound];
        let mut body = |jumps: &[Jump]| random_steps(dice, depth + 1, jumps);
        let kind = name.len() % if depth < 4 { 10 } else { 3 };
        steps.push(match kind {
            1 if !jumps.is_empty() => Step::Jump(jumps[dice(jumps.len())]),
            2 if name.ends_with('1') => Step::Return(name),
            3..=5 => Step::Choice(name, body(jumps), body(jumps)),
            6 => Step::Loop(Some(name), body(&in_loop), vec![Step::process("next")]),
            7 => Step::Loop(
                None,
                [vec![Step::process(name)], body(&in_loop)].concat(),
                vec![],
            ),
            8 => Step::DoWhile(body(&in_loop), name),
            9 => {
                let jumps = [jumps, &[Jump::OutOfSwitch]].concat();
                let case = |number| Case {
                    label: format!("{number}"),
                    is_default: number == 2 && name.ends_with(['1', '2', '3', '4', '5']),
                    steps: body(&jumps),
                };
                Step::Switch("value".to_owned(), (0..3).map(case).collect())
            }
            _ => Step::Action(super::step::Symbol::Process, vec![name; 1 + dice(3)]),
        });
        if !go_on(&steps) {
            break;
        }
    }
    steps
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1526), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn the_lines_lead_where_the_program_goes(
        rolls in prop::collection::vec(0..1000_usize, 300),
        walks in prop::collection::vec(prop::collection::vec(0..4_usize, LONGEST_WALK), 6),
    ) {
        let mut rolls = rolls.into_iter();
        let steps = random_steps(&mut |sides| rolls.next().unwrap_or(0) % sides, 0, &[]);
        let picture = Picture::of(&draw(&steps, Lang::En));
        picture.assert_nothing_overlaps();
        for answers in &walks {
            let mut machine = Machine { answers, seen: vec!["Start".to_owned()] };
            let _ = machine.run(&steps).and_then(|()| machine.visit("End"));
            prop_assert_eq!(picture.walk(answers), machine.seen, "{:?}", steps);
        }
    }
}
