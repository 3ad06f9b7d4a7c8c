//! An attempt's answer, as it is compared with other answers.

use std::borrow::Cow;

use crate::{Attempt, Likeness, compare};

impl Attempt {
    pub(super) fn likeness_to(&self, output: &str) -> Likeness {
        compare(output, &self.run.stdout)
    }

    pub(super) fn answer(&self) -> Cow<'_, str> {
        Cow::from(&self.run.stdout)
    }

    pub(super) fn is_evidence(&self) -> bool {
        !self.run.lacks_a_file
    }
}
