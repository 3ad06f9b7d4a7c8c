//! Labels the statements that do not branch, and merges them into few symbols.

use itertools::Itertools;
use lab_syntax::{Flow, Statement};

use super::transfers::{Transfer, is_prompt};
use super::translate::{Translator, is_label};
use crate::comments;
use crate::figures::flowchart::step::{Step, Symbol};

/// Calls that only manage the console.
#[rustfmt::skip]
const HOUSEKEEPING: [&str; 6] = [
    "fflush(", "getch()", "getchar()", "system(\"cls", "system(\"clear", "system(\"pause",
];

impl Translator<'_> {
    /// The steps for statements that follow each other with no branch.
    pub(super) fn run(&self, statements: &[Statement]) -> Vec<Step> {
        // A statement that is alone may be the whole point of a branch.
        let is_shown = |it: &&Statement| {
            let code = self.code(&it.range).to_lowercase();
            statements.len() == 1 || !HOUSEKEEPING.iter().any(|call| code.starts_with(call))
        };
        let statements = statements.iter().filter(is_shown).collect_vec();
        let transfer_of = |it: &&Statement| Transfer::of(self.syntax, it.range.clone());
        let transfers = statements.iter().map(transfer_of).collect_vec();
        let (mut steps, mut described) = (Vec::new(), None);
        for (index, (statement, transfer)) in statements.iter().zip(&transfers).enumerate() {
            let (range, code) = (&statement.range, self.code(&statement.range));
            let symbol = transfer
                .as_ref()
                .map_or(Symbol::Process, |_| Symbol::Transfer);
            // The comment on a declaration describes the variable, and not the step.
            let beside = comments::beside(self.syntax, range.end)
                .filter(|_| matches!(statement.flow, Flow::Plain));
            let above = comments::above(self.syntax, range.start).filter(|it| is_label(it));
            let is_heading = above.is_some();
            let comment = above.or(beside.filter(|it| is_label(it)));
            // A comment on a line of its own describes the whole paragraph below it.
            let is_described = described.take().is_some_and(|(own, end)| {
                let gap: &str = &self.syntax.text()[end..range.start];
                own == symbol && comment.is_none() && gap.matches('\n').count() < 2
            });
            if is_heading || is_described {
                described = Some((symbol, range.end));
            }

            let next = transfers.get(index + 1).and_then(Option::as_ref);
            let follows_transfer = matches!(steps.last(), Some(Step::Action(Symbol::Transfer, _)));
            let is_minor = match transfer {
                Some(Transfer::Message(_) | Transfer::Values(_)) if is_prompt(&code) => {
                    matches!(next, Some(Transfer::Input(_)))
                }
                // A line break or a rule.
                Some(Transfer::Message(words)) => {
                    words.is_empty() && (next.is_some() || follows_transfer)
                }
                _ => false,
            };
            let words = match (comment, transfer) {
                (Some(comment), _) => comment,
                _ if is_described || is_minor => continue,
                (None, Some(transfer)) => self.label(&transfer.label(self.lang)),
                (None, None) => self.label(&code),
            };
            steps.push(Step::Action(symbol, vec![words]));
        }
        steps
    }

    /// Joins neighbours that have the same symbol. A long list keeps its start and its last line.
    pub(super) fn merged(&self, steps: Vec<Step>) -> Vec<Step> {
        let most = if self.is_brief { 4 } else { 6 };
        let mut joined = Vec::new();
        for step in steps {
            match (joined.last_mut(), step) {
                (Some(Step::Action(symbol, lines)), Step::Action(other, more))
                    if *symbol == other && other != Symbol::Summary =>
                {
                    lines.extend(more);
                    if lines.len() > most {
                        lines.splice(most - 2..lines.len() - 1, ["……".to_owned()]);
                    }
                }
                (_, step) => joined.push(step),
            }
        }
        joined
    }
}
