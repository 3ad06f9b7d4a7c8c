//! `[objectives]`: the course objectives, and the marks that show how far each was attained.

use super::CourseSettings;
use super::file::entries;
use super::items::Weights;
use super::syntax::Setting;
use crate::{Exercise, Failure};

/// One course objective (课程目标).
#[derive(Debug, Clone, PartialEq)]
pub struct Objective {
    /// As the syllabus names it.
    pub name: String,
    /// The marks that support it.
    pub weights: Weights,
    /// The attainment, from 0 to 1, at which it counts as attained.
    pub expected: f64,
}

impl Objective {
    /// The pass mark.
    const USUALLY_EXPECTED: f64 = 0.6;
}

impl CourseSettings {
    /// Reads `[objectives]`, once the topics and the manual items are known.
    pub(super) fn read_objectives(
        &mut self,
        table: Setting,
        exercises: &[Exercise],
    ) -> Result<(), Failure> {
        let mut objectives = entries(table)?;
        let for_all = take_expected(&mut objectives)?.unwrap_or(Objective::USUALLY_EXPECTED);
        for entry in objectives {
            let (expected, weights) = match entry.table() {
                Ok(mut inner) => (
                    take_expected(&mut inner)?,
                    self.read_table_of_weights(entry, &inner, exercises)?,
                ),
                Err(_) => (None, self.read_weights(entry, exercises)?),
            };
            self.objectives.push(Objective {
                name: entry.key.to_owned(),
                weights,
                expected: expected.unwrap_or(for_all),
            });
        }
        Ok(())
    }
}

fn take_expected(settings: &mut Vec<Setting>) -> Result<Option<f64>, Failure> {
    let expected = settings.extract_if(.., |it| it.key == "expected").last();
    expected.map(|it| it.number(0.0, 1.0)).transpose()
}
