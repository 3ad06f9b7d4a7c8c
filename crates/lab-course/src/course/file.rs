//! Reads `course.toml`, and refuses settings that must be mistakes.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use lab_kit::{Lang, text};

use super::marks::points_by_name;
use super::syntax::{self, Setting};
use super::{CourseSettings, LatePenalty, Limits, ReportRules};
use crate::{Exercise, Failure, composed, disk};

const FORMAT: u64 = 1;

/// The settings that come before the first table.
const PLAIN_KEYS: [&str; 14] = [
    "format",
    "title",
    "seed",
    "best",
    "presentation_credit",
    "learn_protocols",
    "findings",
    "teams",
    "late_penalty",
    "later_download_wins",
    "roster",
    "adjustments",
    "earlier",
    "name_pattern",
];

impl CourseSettings {
    /// Reads the file at `path`, whose topics must be among `exercises`.
    pub fn load(
        path: &Path,
        exercises: &[Exercise],
        lang: Lang,
    ) -> Result<CourseSettings, Failure> {
        CourseSettings::load_with(path, exercises, lang, |_| Ok(false))
    }

    /// `take` sees each setting first, and returns whether it has handled that setting.
    pub(super) fn load_with(
        path: &Path,
        exercises: &[Exercise],
        lang: Lang,
        take: impl FnMut(Setting) -> Result<bool, Failure>,
    ) -> Result<CourseSettings, Failure> {
        let text = disk::as_text(&disk::read_at_most(path, 1)?);
        let folder = path.parent().unwrap_or(path);
        CourseSettings::parse(&text, folder, exercises, lang, take)
            .map_err(|why| why.in_file(&path.display().to_string()))
    }

    fn parse(
        text: &str,
        folder: &Path,
        exercises: &[Exercise],
        lang: Lang,
        mut take: impl FnMut(Setting) -> Result<bool, Failure>,
    ) -> Result<CourseSettings, Failure> {
        // Wide spaces look like ordinary spaces, but TOML does not accept them.
        let text = text.replace(['\u{A0}', '\u{3000}'], " ");
        let table = syntax::parse(&text)?;
        let settings = syntax::settings(&table, &text);
        check_format(&settings)?;

        let mut course = CourseSettings::usual(lang);
        course.report = ReportRules::read(&settings, folder)?;
        let path = |setting: Setting| setting.string().map(|path| Some(folder.join(path)));
        course.deal = Some(folder.join(CourseSettings::DEAL)).filter(|it| it.exists());
        // These name other settings, which may come later in the file.
        let (mut criteria, mut columns, mut objectives) = (None, None, None);
        for setting in settings {
            match setting.key {
                _ if take(setting)? => {}
                "format" | "report" | "cover" | "headings" => {}
                "title" => course.title = setting.string()?,
                "seed" => course.seed = setting.whole_number(0, u64::MAX)?,
                "best" => course.best = Some(setting.whole_number(1, 100)? as usize),
                "presentation_credit" => course.presentation_credit = setting.number(0.0, 1.0)?,
                "learn_protocols" => course.learn_protocols = setting.boolean()?,
                "keys" => course.keys = keys(setting, exercises)?,
                "findings" => course.findings.is_on = setting.boolean()?,
                "deductions" => course.findings.read_deductions(setting)?,
                "teams" => course.teams = setting.boolean()?,
                "late_penalty" => course.late_penalty = LatePenalty::read(setting)?,
                "later_download_wins" => course.later_download_wins = setting.boolean()?,
                "roster" => course.roster = path(setting)?,
                "adjustments" => course.adjustments = path(setting)?,
                "earlier" => {
                    let paths = setting.items().map(path).flatten_ok();
                    course.earlier = paths.try_collect()?;
                }
                "name_pattern" => course.name_pattern = Some(name_pattern(setting)?),
                "topics" => course.topics = topics(setting, exercises)?,
                "manual" => course.manual = manual(setting, exercises)?,
                "criteria" => criteria = Some(setting),
                "columns" => columns = Some(setting),
                "objectives" => objectives = Some(setting),
                "fill" => course.read_fill(setting)?,
                "band_points" => course.band_points = points_by_name(setting, 0.0, 100.0)?,
                "bands" => course.bands = bands(setting)?,
                "brief" => course.brief.read_texts(setting)?,
                "dates" => course.brief.read_dates(setting)?,
                "limits" => course.limits = limits(setting)?,
                "rename" => {
                    for entry in entries(setting)? {
                        let path = composed(entry.key).replace('\\', "/");
                        let path = path.trim_matches('/').to_owned();
                        course.rename.insert(path, entry.string()?);
                    }
                }
                _ => {
                    let known = PLAIN_KEYS.join(", ")
                        + ", [topics], [manual], [criteria], [bands], [band_points], [deductions], [limits], [rename], [keys], [fill], [columns], [objectives], [report], [cover], [headings], [brief], [dates]";
                    return Err(unknown(setting, &known));
                }
            }
        }
        if let Some(tables) = criteria {
            course.read_criteria(tables)?;
        }
        if let Some(table) = columns {
            course.read_columns(table, exercises)?;
        }
        if let Some(table) = objectives {
            course.read_objectives(table, exercises)?;
        }
        Ok(course)
    }
}

/// This check comes first, since a later format may have settings that we would call unknown.
pub(crate) fn check_format(settings: &[Setting]) -> Result<(), Failure> {
    let Some(&setting) = settings.iter().find(|setting| setting.key == "format") else {
        return Err(text!(
            "the first line must be `format = {FORMAT}`",
            "第一行须写“format = {FORMAT}”"
        )
        .into());
    };
    if setting.whole_number(1, u32::MAX.into())? > FORMAT {
        return Err(setting.fault(text!(
            "this file is for a newer cardlab; upgrade cardlab",
            "此文件是为更新版本的 cardlab 编写的，请先升级 cardlab",
        )));
    }
    Ok(())
}

/// The settings of a table. A line added at the end of the file ends up in the last table, where
/// `best = 2` would be mistaken for a band or a manual item.
pub(super) fn entries(table: Setting<'_>) -> Result<Vec<Setting<'_>>, Failure> {
    let entries = table.table()?;
    // A manual item or an upload may well be called `teams`.
    let is_stray = |entry: &&Setting| match entry.key {
        "teams" => entry.boolean().is_ok(),
        key => PLAIN_KEYS.contains(&key),
    };
    match entries.iter().find(is_stray) {
        Some(stray) => Err(stray.fault(text!(
            "move this line up, above the first line in [brackets]",
            "请把这一行移到第一个带方括号的行之前",
        ))),
        None => Ok(entries),
    }
}

pub(crate) fn unknown(setting: Setting, known: &str) -> Failure {
    let key = setting.key;
    setting.fault(text!(
        "`{key}` is unknown here; expected one of: {known}",
        "无法识别“{key}”；这里应为下列之一：{known}",
    ))
}

fn name_pattern(setting: Setting) -> Result<String, Failure> {
    let pattern = setting.string()?;
    let counts = ["{id}", "{name}"].map(|field| pattern.matches(field).count());
    let fields: usize = counts.iter().sum();
    if fields == 0 || counts.iter().any(|&count| count > 1) || pattern.matches('{').count() > fields
    {
        return Err(setting.fault(text!(
            "a pattern has {{id}}, {{name}} or both, once each, and * for anything else",
            "命名规则中用 {{id}} 表示学号，{{name}} 表示姓名（各至多一次），* 表示其他任意文字",
        )));
    }
    Ok(pattern)
}

fn topics(table: Setting, exercises: &[Exercise]) -> Result<Vec<(String, f64)>, Failure> {
    let mut topics: Vec<(String, f64)> = Vec::new();
    for entry in entries(table)? {
        let exercise = named_by(entry, exercises)?;
        if topics.iter().any(|(name, _)| name == exercise.name()) {
            return Err(entry.fault(text!("this topic is listed twice", "这道题重复出现")));
        }
        topics.push((exercise.name().to_owned(), entry.number(0.01, 1000.0)?));
    }
    Ok(topics)
}

fn named_by<'a>(entry: Setting, exercises: &'a [Exercise]) -> Result<&'a Exercise, Failure> {
    let exercise = exercises.iter().find(|it| it.is_called(entry.key));
    exercise.ok_or_else(|| unknown(entry, &exercises.iter().map(Exercise::name).join(", ")))
}

fn keys(table: Setting, exercises: &[Exercise]) -> Result<BTreeMap<String, Vec<String>>, Failure> {
    let mut keys: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for entry in entries(table)? {
        let topic = named_by(entry, exercises)?.name().to_owned();
        let ways: Vec<String> = entry.items().map(Setting::string).try_collect()?;
        keys.entry(topic).or_default().extend(ways);
    }
    Ok(keys)
}

fn manual(table: Setting, exercises: &[Exercise]) -> Result<Vec<(String, f64)>, Failure> {
    let (mut items, mut sum) = (Vec::new(), 0.0);
    for entry in entries(table)? {
        let is_taken = CourseSettings::TOTAL.contains(&&*entry.key.to_lowercase())
            || exercises.iter().any(|it| it.is_called(entry.key));
        if is_taken || entry.key.trim().is_empty() {
            return Err(entry.fault(text!(
                "a manual item needs a name that is neither a topic's nor the total's",
                "人工评分项须另取名称，不能与题目或总分同名",
            )));
        }
        // At least 1, so that 0.2, meant as 20%, is not read as 0.2%.
        let share = entry.number(1.0, 100.0)?;
        sum += share;
        if sum > 100.0 {
            return Err(entry.fault(text!(
                "the manual items add up to {sum}% of the total",
                "各人工评分项合计占总评的 {sum}%，超过了 100%",
            )));
        }
        items.push((entry.key.to_owned(), share));
    }
    Ok(items)
}

fn bands(table: Setting) -> Result<Vec<(String, f64)>, Failure> {
    let mut bands: Vec<(String, f64)> = Vec::new();
    for entry in entries(table)? {
        let from = entry.number(0.0, 100.0)?;
        if bands.iter().any(|&(_, other)| other == from) {
            return Err(entry.fault(text!(
                "two bands start at {from}",
                "有两个等级都从 {from} 分起算"
            )));
        }
        bands.push((entry.key.to_owned(), from));
    }
    bands.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    if bands.last().is_some_and(|&(_, from)| from > 0.0) {
        return Err(table.fault(text!(
            "the lowest band must start at 0",
            "最低的等级须从 0 分起算"
        )));
    }
    Ok(bands)
}

fn limits(table: Setting) -> Result<Limits, Failure> {
    let mut limits = Limits::USUAL;
    for entry in entries(table)? {
        let seconds = |least| entry.number(least, 60.0).map(Duration::from_secs_f64);
        let bytes = |least| entry.whole_number(least, 16384).map(|mib| mib << 20);
        match entry.key {
            "seconds" => limits.time = seconds(0.1)?,
            "compile_seconds" => limits.compile_time = seconds(1.0)?,
            "memory_mib" => limits.memory = bytes(32)?,
            "unpacked_mib" => limits.unpacked = bytes(1)?,
            _ => {
                return Err(unknown(
                    entry,
                    "seconds, memory_mib, compile_seconds, unpacked_mib",
                ));
            }
        }
    }
    Ok(limits)
}
