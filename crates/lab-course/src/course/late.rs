//! `late_penalty`: what it costs to hand everything in late.

use lab_kit::{half_width, text};

use super::syntax::Setting;
use crate::Failure;

/// What is taken off the total of a student whose programs all came late.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LatePenalty {
    /// So many points, written as `10`.
    Points(f64),
    /// A percentage of the total, written as `"10%"`.
    Percent(f64),
}

impl LatePenalty {
    /// `None` for a penalty of 0.
    pub(super) fn read(setting: Setting) -> Result<Option<LatePenalty>, Failure> {
        let percent = |written: String| {
            let written = half_width(&written);
            written.trim().strip_suffix('%')?.trim().parse().ok()
        };
        let (amount, unit): (_, fn(f64) -> LatePenalty) = match setting.string() {
            Ok(written) => (percent(written), LatePenalty::Percent),
            Err(_) => (setting.number(0.0, 100.0).ok(), LatePenalty::Points),
        };
        match amount {
            Some(0.0) => Ok(None),
            // At least 1, so that 0.2, meant as 20%, is not read as a fifth of a point.
            Some(amount @ 1.0..=100.0) => Ok(Some(unit(amount))),
            _ => Err(setting.fault(text!(
                "expected the points to take off, from 1 to 100, or a percentage such as \"10%\"",
                "应为要扣的分数（1 到 100），或要扣的百分比，如 \"10%\"",
            ))),
        }
    }
}
