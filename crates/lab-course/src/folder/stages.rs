//! A folder's stages: those that `problem.toml` lists, or else the usual ones for its inputs.

use std::collections::BTreeMap;

use itertools::Itertools;
use lab_kit::course::Scale;
use lab_kit::{Lang, text};

use super::ProblemFolder;
use super::settings::{strings, translated};
use crate::course::file::unknown;
use crate::course::syntax::Setting;
use crate::manifest::Translated;
use crate::{Failure, Level, Stage};

const LEVELS: [Level; 3] = [Level::Basic, Level::Random, Level::Large];

/// We cannot know how large an input the statement allows a generator to make. Few allow less.
const LARGEST_FOR_A_GENERATOR: Scale = Scale {
    size: 20,
    value: usize::MAX,
};

/// The usual bounds of the first two stages. The last stage goes as far as the problem does.
const BASIC: Scale = Scale {
    size: 10,
    value: 100,
};
const RANDOM: Scale = Scale {
    size: 200,
    value: 10_000,
};

const LARGEST_SIZE: u64 = 10_000_000;
const MOST_GENERATED: usize = 100;

/// A table `[stages.NAME]`.
#[derive(Debug, Clone, Default)]
pub(super) struct StageSettings {
    points: u32,
    size: Option<usize>,
    value: Option<usize>,
    generated: Option<Vec<usize>>,
    /// The given cases that belong here, whatever their size.
    pub(super) cases: Vec<String>,
    if_slow: Option<Translated>,
    if_wrong: Option<Translated>,
}

impl StageSettings {
    pub(super) fn read_all(table: Setting) -> Result<BTreeMap<Level, StageSettings>, Failure> {
        let mut stages = BTreeMap::new();
        for entry in table.table()? {
            let level = LEVELS
                .into_iter()
                .find(|it| it.label(Lang::En) == entry.key);
            let level = level.ok_or_else(|| unknown(entry, "basic, random, large"))?;
            stages.insert(level, StageSettings::read(entry)?);
        }
        let sum: u32 = stages.values().map(|stage| stage.points).sum();
        if sum != 100 {
            return Err(table.fault(text!(
                "the `points` of the stages add up to {sum}, and must add up to 100",
                "各档的 points 之和为 {sum}，应为 100",
            )));
        }
        Ok(stages)
    }

    fn read(table: Setting) -> Result<StageSettings, Failure> {
        let size = |item: Setting| Ok::<_, Failure>(item.whole_number(1, LARGEST_SIZE)? as usize);
        let mut stage = StageSettings::default();
        for entry in table.table()? {
            match entry.key {
                "points" => stage.points = entry.whole_number(0, 100)? as u32,
                "size" => stage.size = Some(size(entry)?),
                "value" => stage.value = Some(entry.whole_number(0, usize::MAX as u64)? as usize),
                "generated" if entry.items().count() > MOST_GENERATED => {
                    return Err(entry.fault(text!(
                        "a stage may have at most {MOST_GENERATED} generated cases",
                        "每档至多生成 {MOST_GENERATED} 个测试用例",
                    )));
                }
                "generated" => stage.generated = Some(entry.items().map(size).try_collect()?),
                "cases" => stage.cases = strings(entry)?,
                "if_slow" => stage.if_slow = Some(translated(entry)?),
                "if_wrong" => stage.if_wrong = Some(translated(entry)?),
                _ => {
                    return Err(unknown(
                        entry,
                        "points, size, value, generated, cases, if_slow, if_wrong",
                    ));
                }
            }
        }
        Ok(stage)
    }
}

impl ProblemFolder {
    pub(super) fn stages(&self) -> Result<BTreeMap<Level, Stage>, Failure> {
        let largest = self.largest_to_generate();
        let mut listed = self.settings.stages.clone();
        if listed.is_empty() {
            listed = usual_stages(largest);
        }
        let last = listed.keys().copied().max();
        let (mut stages, mut smallest) = (BTreeMap::new(), 1);
        for (level, own) in listed {
            let most = largest.unwrap_or(Scale {
                size: usize::MAX,
                value: usize::MAX,
            });
            let usual = match level {
                _ if Some(level) == last => most,
                Level::Basic => within(BASIC, most),
                _ => within(RANDOM, most),
            };
            let listed_size = own.generated.iter().flatten().copied().max();
            let bounds = Scale {
                size: own.size.unwrap_or(usual.size.max(listed_size.unwrap_or(0))),
                value: own.value.unwrap_or(usual.value),
            };
            if listed_size > Some(bounds.size) || listed_size.is_some() && largest.is_none() {
                let name = level.label(Lang::En);
                return Err(self.fault(ProblemFolder::SETTINGS, text!(
                    "[stages.{name}]: `generated` needs a solution, a generator or `reads` with ranges, and no size above the stage's `size`",
                    "[stages.{name}]：使用 generated 须有参考程序，以及生成器或注明范围的 reads，且各规模不得超过该档的 size",
                )));
            }
            let usual_sizes =
                || largest.map_or(Vec::new(), |_| sizes(level, smallest, bounds.size));
            let stage = Stage {
                points: own.points,
                bounds,
                generated: own.generated.unwrap_or_else(usual_sizes),
                if_slow: own.if_slow,
                if_wrong: own.if_wrong,
            };
            stages.insert(level, stage);
            smallest = bounds.size;
        }
        Ok(stages)
    }

    /// The scale of the largest input that is generated, if any is.
    fn largest_to_generate(&self) -> Option<Scale> {
        if self.generator.is_none() {
            return self.generating_reads().map(|reads| reads.largest());
        }
        let reads = self.settings.reads.as_ref().filter(|it| it.can_generate());
        Some(reads.map_or(LARGEST_FOR_A_GENERATOR, |reads| reads.largest()))
    }
}

fn usual_stages(largest: Option<Scale>) -> BTreeMap<Level, StageSettings> {
    let points: &[u32] = match largest {
        None => &[100],
        Some(Scale { size, value })
            if size <= RANDOM.size && (value <= RANDOM.value || value == usize::MAX) =>
        {
            &[40, 60]
        }
        Some(_) => &[30, 50, 20],
    };
    let stage = |&points| StageSettings {
        points,
        ..StageSettings::default()
    };
    LEVELS.into_iter().zip(points.iter().map(stage)).collect()
}

fn within(usual: Scale, most: Scale) -> Scale {
    Scale {
        size: usual.size.min(most.size),
        value: usual.value.min(most.value),
    }
}

/// The sizes of a stage's random cases, in even steps up to the `largest`.
fn sizes(level: Level, smallest: usize, largest: usize) -> Vec<usize> {
    let count = if level == Level::Large { 3 } else { 10 };
    let range = largest.saturating_sub(smallest);
    (0..count)
        .rev()
        .map(|steps| largest - range * steps / count)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sizes_of_a_stage_reach_its_bound() {
        assert_eq!(sizes(Level::Basic, 1, 10), [2, 3, 4, 5, 6, 7, 8, 9, 10, 10]);
        assert_eq!(sizes(Level::Large, 200, 5000), [1800, 3400, 5000]);
        assert_eq!(sizes(Level::Large, 200, 50), [50, 50, 50]);
    }
}
