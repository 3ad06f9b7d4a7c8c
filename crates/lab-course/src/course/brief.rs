//! `[brief]` and `[dates]`: the instructor's own words for the brief (任务书).

use itertools::Itertools;

use super::file::{entries, unknown};
use super::syntax::Setting;
use crate::Failure;

/// What the brief says beyond the other settings. Each text is a paragraph or an item of a list.
#[derive(Debug, Clone, Default)]
pub struct BriefSettings {
    /// The aims of the course. Empty for the usual ones.
    pub aims: Vec<String>,
    /// What to hand in. Empty for the usual list.
    pub hand_in: Vec<String>,
    /// Any further rules.
    pub rules: Vec<String>,
    /// Each event and its date, in the order in which they are written.
    pub dates: Vec<(String, String)>,
}

impl BriefSettings {
    /// Reads `[brief]`.
    pub(super) fn read_texts(&mut self, table: Setting) -> Result<(), Failure> {
        for entry in entries(table)? {
            let texts = match entry.key {
                "aims" => &mut self.aims,
                "hand_in" => &mut self.hand_in,
                "rules" => &mut self.rules,
                _ => return Err(unknown(entry, "aims, hand_in, rules")),
            };
            *texts = entry.items().map(Setting::string).try_collect()?;
        }
        Ok(())
    }

    /// Reads `[dates]`.
    pub(super) fn read_dates(&mut self, table: Setting) -> Result<(), Failure> {
        for entry in entries(table)? {
            self.dates.push((entry.key.to_owned(), entry.date()?));
        }
        Ok(())
    }
}
