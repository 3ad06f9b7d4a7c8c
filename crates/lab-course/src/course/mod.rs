//! `course.toml`: an instructor's choices for one course.

mod brief;
pub(crate) mod file;
mod fill;
mod findings;
mod items;
mod lab;
mod late;
mod marks;
mod moving;
mod objectives;
mod report;
pub(crate) mod syntax;
mod template;
mod writing;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use lab_kit::Lang;

pub use brief::BriefSettings;
pub use fill::{ColumnRule, FillRules, Rounding};
pub use findings::{FindingKind, FindingRules};
pub use items::{MarkItem, Weights};
pub use lab::Lab;
pub use late::LatePenalty;
pub use objectives::Objective;
pub use report::{Layout, ReportRules};

/// What the file says, with the defaults for what it leaves out.
#[derive(Debug, Clone)]
pub struct CourseSettings {
    /// The heading of the results.
    pub title: String,
    /// The seed of the generated cases.
    pub seed: u64,
    /// The topics by name, with their relative weights. Empty if the course does not say.
    pub topics: Vec<(String, f64)>,
    /// How many of a student's topics count, if not all.
    pub best: Option<usize>,
    /// The items that are marked by hand, each with its percentage of the total.
    pub manual: Vec<(String, f64)>,
    /// The criteria of the manual items that have any, each with its points.
    pub criteria: BTreeMap<String, Vec<(String, f64)>>,
    /// The marks that the names of bands stand for, where the course gives them.
    pub band_points: Vec<(String, f64)>,
    /// Each band with its lowest total, the highest first. The last starts at 0.
    pub bands: Vec<(String, f64)>,
    /// The share of a case's points that a right answer in the wrong layout earns.
    pub presentation_credit: f64,
    /// Whether a program that reads or prints in its own way is graded in that way.
    pub learn_protocols: bool,
    /// For each topic, ways through menus that the instructor has written down.
    pub keys: BTreeMap<String, Vec<String>>,
    /// Whether findings are looked for, and what they cost.
    pub findings: FindingRules,
    /// The resource limits for programs and archives.
    pub limits: Limits,
    /// Whether the teams that the roster or a download gives share their hand-ins.
    pub teams: bool,
    /// What handing in late costs.
    pub late_penalty: Option<LatePenalty>,
    /// Whether a program replaces the same topic's program from an earlier download.
    pub later_download_wins: bool,
    /// The list of students.
    pub roster: Option<PathBuf>,
    /// The record of the topics that were dealt, if there is one beside the settings.
    pub deal: Option<PathBuf>,
    /// What the brief says beyond these settings.
    pub brief: BriefSettings,
    /// The file of manual marks, if it is not kept with the results.
    pub adjustments: Option<PathBuf>,
    /// The results or the hand-ins of earlier years, which the class's programs are compared with.
    pub earlier: Vec<PathBuf>,
    /// How uploads are named, such as `{id}-{name}`.
    pub name_pattern: Option<String>,
    /// New names for uploads and the files in them, by path. An empty name leaves the file out.
    pub rename: BTreeMap<String, String>,
    /// The school's rules for the lab report.
    pub report: ReportRules,
    /// How marks are written into the school's forms.
    pub fill: FillRules,
    /// The course objectives, in the order in which they are written.
    pub objectives: Vec<Objective>,
}

/// The resource limits for programs and archives.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Limits {
    /// CPU time for one case. Java and Python get twice as much.
    pub time: Duration,
    /// Bytes of memory. Java gets twice as much, to allow for its virtual machine.
    pub memory: u64,
    /// CPU time for one run of a compiler.
    pub compile_time: Duration,
    /// The bytes that one student's uploads may unpack to.
    pub unpacked: u64,
    /// Whether `time` was set for optimised programs, as an online judge's is.
    pub is_optimised: bool,
}

impl Limits {
    /// The limits that the assignments are written for.
    pub const USUAL: Limits = Limits {
        time: Duration::from_secs(2),
        memory: 256 << 20,
        compile_time: Duration::from_secs(10),
        unpacked: 200 << 20,
        is_optimised: false,
    };
}

impl CourseSettings {
    /// The file's usual name.
    pub const FILE: &str = "course.toml";

    /// The name of the file in which `brief` records its deal.
    pub const DEAL: &str = "deal.csv";

    /// See [`CourseSettings::presentation_credit`].
    pub const USUAL_CREDIT: f64 = 0.8;

    /// What `adjustments.csv` calls the total. No manual item may have one of these names.
    pub const TOTAL: [&str; 4] = ["total", "总分", "总评", "总成绩"];

    /// The course that applies when there is no file.
    pub fn usual(lang: Lang) -> CourseSettings {
        let bands = [
            (lang.pick("Excellent", "优"), 90.0),
            (lang.pick("Good", "良"), 80.0),
            (lang.pick("Fair", "中"), 70.0),
            (lang.pick("Pass", "及格"), 60.0),
            (lang.pick("Fail", "不及格"), 0.0),
        ];
        let title = lang.pick("Data-structures course design", "数据结构课程设计");
        CourseSettings {
            title: title.to_owned(),
            // Not the seed of `check`, so that students have not seen these cases.
            seed: 7,
            topics: Vec::new(),
            best: None,
            manual: Vec::new(),
            criteria: BTreeMap::new(),
            band_points: Vec::new(),
            bands: bands.map(|(name, from)| (name.to_owned(), from)).to_vec(),
            presentation_credit: CourseSettings::USUAL_CREDIT,
            learn_protocols: true,
            keys: BTreeMap::new(),
            findings: FindingRules::default(),
            limits: Limits::USUAL,
            teams: true,
            late_penalty: None,
            later_download_wins: false,
            roster: None,
            deal: None,
            brief: BriefSettings::default(),
            adjustments: None,
            earlier: Vec::new(),
            name_pattern: None,
            rename: BTreeMap::new(),
            report: ReportRules::default(),
            fill: FillRules::default(),
            objectives: Vec::new(),
        }
    }

    /// A topic's weight, which is 1 unless the course gives another.
    pub fn weight(&self, topic: &str) -> f64 {
        let listed = self.topics.iter().find(|(name, _)| name == topic);
        listed.map_or(1.0, |&(_, weight)| weight)
    }

    /// Grades these topics in place of the course's own, if there are any. Each keeps its weight.
    pub fn choose_topics(&mut self, names: &[impl AsRef<str>]) {
        if !names.is_empty() {
            let with_weight = |name: &str| (name.to_owned(), self.weight(name));
            self.topics = names.iter().map(|it| with_weight(it.as_ref())).collect();
        }
    }

    /// The percentage of the total that the manual items leave for the programs.
    pub fn share_of_programs(&self) -> f64 {
        100.0 - self.manual.iter().map(|(_, share)| share).sum::<f64>()
    }

    /// The lowest band, if there are several.
    pub fn failing_band(&self) -> Option<&str> {
        let lowest = self.bands.iter().skip(1).next_back();
        lowest.map(|(name, _)| name.as_str())
    }

    /// The band that `total` falls in.
    pub fn band(&self, total: f64) -> Option<&str> {
        let band = self.bands.iter().find(|&&(_, from)| total >= from);
        band.map(|(name, _)| name.as_str())
    }
}
