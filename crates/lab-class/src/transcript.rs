//! The marks of a class in one plain form, for whatever is filled in or computed from them.

use std::collections::BTreeMap;

use lab_course::MarkItem;
use lab_judge::Graded;
use lab_kit::Lang;

use crate::Gradebook;
use crate::gradebook::{Mark, Student};
use crate::people::Platform;

/// What a student has for one item.
#[derive(Debug, Clone, PartialEq)]
pub enum Score {
    /// A mark.
    Points(f64),
    /// A word such as 缺考.
    Absence(String),
    /// The mark has not been given yet.
    Pending,
    /// A topic that the student did not have to do.
    NotTaken,
}

/// One of the items that every student of a class has a [`Score`] for.
#[derive(Debug, Clone)]
pub struct ItemHeading {
    /// Which one it is.
    pub item: MarkItem,
    /// Its name for readers. A criterion's does not include its item's.
    pub title: String,
    /// Its full mark.
    pub max: f64,
    /// Its percentage of the total. Only the programs and the manual items have one.
    pub share: Option<f64>,
}

/// One student, with their marks.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Transcript {
    /// The student's number. Empty if it is not known.
    pub id: String,
    /// The student's name. Empty if it is not known.
    pub name: String,
    /// Names the student's page and folders in the results.
    pub handle: String,
    /// Their class, if the roster or the download gives it.
    pub class: Option<String>,
    /// Their team.
    pub team: Option<String>,
    /// The platform that their hand-in came from, and its number for them.
    pub account: Option<(Platform, String)>,
    /// The name of that account, as the platform wrote it.
    pub account_name: String,
    /// The titles of the topics that they did and that count.
    pub topics: Vec<String>,
    /// Their score for each item, out of its full mark.
    pub scores: BTreeMap<MarkItem, Score>,
    /// Whether the total is not simply the weighted sum, but has a late penalty or an adjustment.
    pub is_total_adjusted: bool,
    /// The band of the total.
    pub band: Option<String>,
    /// The whole comment, which explains the marks and includes the instructor's.
    pub comment: String,
    /// Only what the instructor wrote about the whole of their work.
    pub instructor_comment: String,
}

/// The marks of a class.
#[derive(Debug, Clone, Default)]
pub struct Transcripts {
    /// The course's title.
    pub title: String,
    /// The topics, the programs, each manual item followed by its criteria, and the total.
    pub items: Vec<ItemHeading>,
    /// In the gradebook's order.
    pub students: Vec<Transcript>,
}

impl Gradebook {
    /// Everyone's marks.
    pub fn transcripts(&self, lang: Lang) -> Transcripts {
        Transcripts {
            title: self.title.clone(),
            items: self.item_headings(lang),
            students: self.students.iter().map(|it| self.transcript(it)).collect(),
        }
    }

    fn item_headings(&self, lang: Lang) -> Vec<ItemHeading> {
        let heading = |item, title: &str, max, share| ItemHeading {
            item,
            title: title.to_owned(),
            max,
            share,
        };
        let mut all = Vec::new();
        for topic in &self.topics {
            let item = MarkItem::Topic(topic.topic.clone());
            all.push(heading(item, &topic.title, Graded::MAX, None));
        }
        let manual = self.students.first().map_or(&[][..], |it| &it.manual);
        let share = 100.0 - manual.iter().map(|mark| mark.weight).sum::<f64>();
        let title = lang.pick("Programs", "程序成绩");
        all.push(heading(MarkItem::Programs, title, Graded::MAX, Some(share)));
        for mark in manual {
            let item = MarkItem::Manual(mark.item.clone());
            all.push(heading(item, &mark.item, Graded::MAX, Some(mark.weight)));
            for criterion in &mark.criteria {
                let item = MarkItem::Criterion(mark.item.clone(), criterion.name.clone());
                all.push(heading(item, &criterion.name, criterion.max, None));
            }
        }
        let title = lang.pick("Total", "总评");
        all.push(heading(MarkItem::Total, title, Graded::MAX, None));
        all
    }

    fn transcript(&self, student: &Student) -> Transcript {
        let done = (student.topics.iter().zip(&self.topics))
            .filter(|(mark, _)| mark.counts && !mark.is_absent());
        Transcript {
            id: student.id.clone(),
            name: student.name.clone(),
            handle: student.handle.clone(),
            class: student.class.clone(),
            team: student.team.clone(),
            account: (student.account.as_ref()).map(|it| (it.platform, it.id.clone())),
            account_name: (student.account.as_ref()).map_or(String::new(), |it| it.name.clone()),
            topics: done.map(|(_, topic)| topic.title.clone()).collect(),
            scores: scores(student),
            is_total_adjusted: student.adjustment.is_some()
                || student.late_penalty.is_some_and(|it| it > 0.0),
            band: student.band.clone(),
            comment: student.comment.clone(),
            instructor_comment: student.instructor_comment.clone(),
        }
    }
}

fn scores(student: &Student) -> BTreeMap<MarkItem, Score> {
    let mut scores = BTreeMap::new();
    let absence = |mark: &Mark| mark.adjustment.as_ref().and_then(|it| it.absence.clone());
    for mark in &student.topics {
        let score = match mark.is_shown() {
            true => Score::new(mark.record.score, absence(mark)),
            false => Score::NotTaken,
        };
        scores.insert(MarkItem::Topic(mark.record.topic.clone()), score);
    }
    // An absence from the whole course, or from a topic, explains why the programs have no mark.
    let of_the_course = student
        .adjustment
        .as_ref()
        .and_then(|it| it.absence.clone());
    let of_programs = (student.topics.iter().find_map(absence).or(of_the_course))
        .filter(|_| student.programs.is_none());
    scores.insert(
        MarkItem::Programs,
        Score::new(student.programs, of_programs),
    );
    for mark in &student.manual {
        let score = Score::new(mark.score, mark.absence.clone());
        scores.insert(MarkItem::Manual(mark.item.clone()), score);
        for criterion in &mark.criteria {
            let item = MarkItem::Criterion(mark.item.clone(), criterion.name.clone());
            let of_the_item = mark.absence.clone().filter(|_| criterion.score.is_none());
            let absence = criterion.absence.clone().or(of_the_item);
            scores.insert(item, Score::new(criterion.score, absence));
        }
    }
    let total = Score::new(student.score, student.absence.clone());
    scores.insert(MarkItem::Total, total);
    scores
}

impl Score {
    fn new(points: Option<f64>, absence: Option<String>) -> Score {
        let score = absence.map(Score::Absence).or(points.map(Score::Points));
        score.unwrap_or(Score::Pending)
    }
}

impl Transcript {
    /// The score for `item`. A topic that the class was not graded on has not been taken.
    pub fn score(&self, item: &MarkItem) -> &Score {
        self.scores.get(item).unwrap_or(match item {
            MarkItem::Topic(_) => &Score::NotTaken,
            _ => &Score::Pending,
        })
    }
}

impl Transcripts {
    /// The heading of `item`, if the class has that item.
    pub fn heading(&self, item: &MarkItem) -> Option<&ItemHeading> {
        self.items.iter().find(|heading| heading.item == *item)
    }

    /// The weighted mean of a student's marks, out of 100. Topics that were not taken are left out.
    /// One absence makes it an absence, and otherwise one missing mark makes it pending.
    pub fn mean(&self, student: &Transcript, weights: &[(MarkItem, f64)]) -> Score {
        let (mut points, mut sum_of_weights, mut is_pending) = (0.0, 0.0, false);
        for (item, weight) in weights.iter().filter(|(_, weight)| *weight > 0.0) {
            match student.score(item) {
                Score::Points(score) => {
                    let max = self.heading(item).map_or(Graded::MAX, |it| it.max);
                    points += weight * score * Graded::MAX / max;
                    sum_of_weights += weight;
                }
                absence @ Score::Absence(_) => return absence.clone(),
                Score::Pending => is_pending = true,
                Score::NotTaken => {}
            }
        }
        match is_pending {
            true => Score::Pending,
            false if sum_of_weights == 0.0 => Score::NotTaken,
            false => Score::Points(points / sum_of_weights),
        }
    }
}
