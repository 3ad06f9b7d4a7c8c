//! How the class did as a whole.

use itertools::Itertools;
use lab_course::CourseSettings;
use lab_judge::{Verdict, record, rounded};
use lab_kit::Lang;
use serde::Serialize;

use crate::Gradebook;

#[derive(Debug, Serialize)]
pub(super) struct Statistics {
    /// While many manual marks are still to come, the figures are those of the programs alone.
    is_of_programs: bool,
    count: usize,
    /// The students who have an absence in place of a total. No figure includes them.
    absent: usize,
    mean: Option<f64>,
    median: Option<f64>,
    /// Ten points wide. The last bin includes 100.
    bins: Vec<Tally>,
    bands: Vec<Tally>,
    topics: Vec<TopicFigures>,
}

#[derive(Debug, Serialize)]
struct Tally {
    label: String,
    count: usize,
}

#[derive(Debug, Serialize)]
struct TopicFigures {
    title: String,
    /// The programs that have an automatic mark, and those of them that ran.
    graded: usize,
    ran: usize,
    mean: Option<f64>,
    verdicts: Vec<Tally>,
    /// For each case, the programs that gave the right answer.
    cases: Vec<(&'static str, Tally)>,
}

impl Statistics {
    pub(super) fn of(gradebook: &Gradebook, course: &CourseSettings, lang: Lang) -> Statistics {
        let students = gradebook.students.iter();
        let totals = students.clone().filter_map(|it| it.score).collect_vec();
        let (absent, present): (Vec<_>, Vec<_>) =
            students.clone().partition(|it| it.absence.is_some());
        let programs = present.iter().filter_map(|it| it.programs).collect_vec();
        let is_of_programs = 2 * totals.len() < programs.len();
        let mut scores = if is_of_programs { programs } else { totals };
        scores.sort_by(f64::total_cmp);

        let bin = |tens: usize| Tally {
            label: format!(
                "{}–{}",
                10 * tens,
                if tens == 9 { 100 } else { 10 * tens + 9 }
            ),
            count: scores
                .iter()
                .filter(|&&score| (score as usize / 10).min(9) == tens)
                .count(),
        };
        let band = |(name, _): &(String, f64)| Tally {
            label: name.clone(),
            count: students
                .clone()
                .filter(|it| it.band.as_ref() == Some(name))
                .count(),
        };
        let mut topics = Vec::new();
        for (at, heading) in gradebook.topics.iter().enumerate() {
            let marks = students.clone().map(|student| &student.topics[at].record);
            let is_graded = |it: &&record::TopicRecord| {
                !it.verdict.is_absence() && it.verdict != Verdict::JudgeError
            };
            let records = marks.filter(is_graded).collect_vec();
            topics.push(TopicFigures::of(&heading.title, &records, lang));
        }

        let middle = scores.len().saturating_sub(1) / 2..=scores.len() / 2;
        Statistics {
            is_of_programs,
            count: scores.len(),
            absent: absent.len(),
            mean: mean(&scores),
            median: scores.get(middle).and_then(mean),
            bins: (0..10).map(bin).collect(),
            bands: course.bands.iter().map(band).collect(),
            topics,
        }
    }
}

impl TopicFigures {
    fn of(title: &str, records: &[&record::TopicRecord], lang: Lang) -> TopicFigures {
        let ran = records
            .iter()
            .map(|it| &it.findings.cases)
            .filter(|cases| !cases.is_empty())
            .collect_vec();
        let case = |(at, case): (usize, &record::CaseRecord)| {
            let count = ran
                .iter()
                .filter(|cases| cases[at].verdict.is_right())
                .count();
            let label = case.name.clone();
            (case.stage.label(lang), Tally { label, count })
        };
        let verdicts = records
            .iter()
            .map(|it| it.verdict)
            .sorted()
            .dedup_with_count();
        let automatic = |record: &&record::TopicRecord| {
            record.findings.stages.iter().map(|stage| stage.score).sum()
        };
        TopicFigures {
            title: title.to_owned(),
            graded: records.len(),
            ran: ran.len(),
            mean: mean(&records.iter().map(automatic).collect_vec()),
            verdicts: verdicts
                .map(|(count, verdict)| Tally {
                    label: verdict.label(lang).to_owned(),
                    count,
                })
                .collect(),
            cases: ran.first().map_or(Vec::new(), |cases| {
                cases.iter().enumerate().map(case).collect()
            }),
        }
    }
}

fn mean(scores: &[f64]) -> Option<f64> {
    // Start from 0.0, since `sum()` of no floats is -0.0.
    let sum = scores.iter().fold(0.0, |sum, score| sum + score);
    (!scores.is_empty()).then(|| rounded(sum / scores.len() as f64))
}
