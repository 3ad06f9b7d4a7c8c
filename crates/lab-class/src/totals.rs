//! Computes a student's total from their marks.

use itertools::Itertools;
use lab_course::CourseSettings;
use lab_judge::{Graded, rounded};

use crate::gradebook::{Mark, Student};
use crate::lateness;
use crate::people::UNKNOWN_TOPIC;

/// A topic's score, if it has one, and its weight.
type Weighted = (Option<f64>, f64);

/// Decides which topics count, and sets the mark for the programs and the total.
pub(crate) fn add_up(student: &mut Student, course: &CourseSettings) {
    let is_open = |&at: &usize| student.may_choose(&student.topics[at].record.topic);
    let mut open = (0..student.topics.len()).filter(is_open).collect_vec();
    let best = course.best.filter(|_| student.chosen.is_empty());
    // An absence from one topic does not matter to a student who has enough others.
    let is_done =
        |&&at: &&usize| !student.topics[at].is_absent() && absence(&student.topics[at]).is_none();
    if best.is_some_and(|best| open.iter().filter(is_done).count() >= best) {
        open.retain(|&at| absence(&student.topics[at]).is_none());
    }
    let due = best.unwrap_or(usize::MAX).min(open.len());
    let present = open.iter().filter(|&&at| !student.topics[at].is_absent());
    student.topics_lacking = due.saturating_sub(present.count());

    // A topic that seems to be missing may be in a file that we could not assign or read.
    let is_in_doubt = !student.has_handed_in() || !student.ungraded.is_empty();
    if is_in_doubt && student.topics_lacking > 0 {
        for mark in student.topics.iter_mut().filter(|mark| mark.is_absent()) {
            mark.record.score = None;
        }
    }

    // Among equal choices the first is taken, so put topics that have a program first.
    let open = open
        .into_iter()
        .sorted_by_key(|&at| student.topics[at].is_absent())
        .collect_vec();
    let weighted = |&at: &usize| {
        let record = &student.topics[at].record;
        (record.score, course.weight(&record.topic))
    };
    let (counted, programs) = best_of(&open.iter().map(weighted).collect_vec(), due);
    for mark in &mut student.topics {
        mark.counts = false;
    }
    for position in counted {
        let mark = &mut student.topics[open[position]];
        // When the student may choose, no particular missing topic counts as the required one.
        mark.counts = due == open.len() || !mark.is_absent();
    }
    let is_all_known = student.chosen.iter().all(|topic| topic != UNKNOWN_TOPIC);
    let programs = programs.filter(|_| is_all_known);
    student.programs = programs;

    // Use the marks as they are shown, so that anyone can check the sum.
    let manual = student.manual.iter().map(|mark| (mark.score, mark.weight));
    let parts = manual.chain([(programs, course.share_of_programs())]);
    let parts = parts.filter(|&(_, share)| share > 0.0);
    let total: Option<f64> = parts
        .map(|(score, share)| Some(score? * share / 100.0))
        .sum();
    student.score = total.map(half_up);

    let of_topics = open.iter().filter_map(|&at| absence(&student.topics[at]));
    let of_manual = student.manual.iter().filter_map(|it| it.absence.as_ref());
    let mut absences = of_manual.chain(of_topics.filter(|_| course.share_of_programs() > 0.0));
    student.absence = absences.next().filter(|_| total.is_none()).cloned();
}

fn absence(mark: &Mark) -> Option<&String> {
    mark.adjustment.as_ref()?.absence.as_ref()
}

/// Takes the course's late penalty off the total, or else the points that were given `by_hand`.
pub(crate) fn deduct_for_lateness(
    student: &mut Student,
    course: &CourseSettings,
    by_hand: Option<f64>,
) {
    student.late_penalty = student.score.and_then(|total| {
        let usual = half_up(lateness::penalty(student, total, course));
        let points = by_hand.unwrap_or(usual).min(total);
        (points > 0.0 || usual > 0.0).then_some(points)
    });
    if let (Some(total), Some(points)) = (&mut student.score, student.late_penalty) {
        *total = half_up(*total - points);
    }
}

/// The mark for the programs if every blank were 0.
pub(crate) fn programs_at_least(student: &Student, course: &CourseSettings) -> f64 {
    let weighted = |mark: &Mark| {
        let record = &mark.record;
        (record.score.or(Some(0.0)), course.weight(&record.topic))
    };
    let topics = student.topics.iter().map(weighted).collect_vec();
    let due = course.best.unwrap_or(usize::MAX).min(topics.len());
    best_of(&topics, due).1.unwrap_or(0.0)
}

/// The `count` topics that give the highest mean, and that mean. The mean is `None` if a topic
/// without a score could still change it.
fn best_of(topics: &[Weighted], count: usize) -> (Vec<usize>, Option<f64>) {
    // With unequal weights, the highest scores need not give the highest mean.
    let best = |blank: f64| {
        let with_mean = |chosen: Vec<usize>| {
            let parts = chosen.iter().map(|&at| topics[at]);
            let points: f64 = parts
                .clone()
                .map(|(score, weight)| score.unwrap_or(blank) * weight)
                .sum();
            let mean = points / parts.map(|(_, weight)| weight).sum::<f64>();
            (chosen, half_up(mean))
        };
        let choices = (0..topics.len()).combinations(count).map(with_mean);
        choices
            .min_by(|(_, a), (_, b)| b.total_cmp(a))
            .unwrap_or_default()
    };
    let ((chosen, lowest), (_, highest)) = (best(0.0), best(Graded::MAX));
    (chosen, (count > 0 && lowest == highest).then_some(lowest))
}

/// Rounds to a tenth. In binary, a sum such as 89.95 is slightly too small, and would otherwise
/// round down into a lower band.
fn half_up(points: f64) -> f64 {
    rounded(points + 1e-9)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_topics_are_those_that_give_the_highest_mean() {
        let topics = [(Some(100.0), 1.0), (Some(90.0), 10.0), (Some(89.0), 1.0)];
        assert_eq!(best_of(&topics, 2), (vec![0, 2], Some(94.5)));
        assert_eq!(best_of(&topics, 3).1, Some(90.8));
    }

    #[test]
    fn a_topic_without_a_score_leaves_a_blank_only_if_it_could_matter() {
        assert_eq!(
            best_of(&[(Some(100.0), 1.0), (None, 1.0)], 1).1,
            Some(100.0)
        );
        assert_eq!(best_of(&[(Some(99.0), 1.0), (None, 1.0)], 1).1, None);
        assert_eq!(best_of(&[], 0).1, None);
    }

    #[test]
    fn a_half_is_always_rounded_up() {
        for tenths in 0..1000 {
            let (low, high) = (f64::from(tenths) / 10.0, f64::from(tenths + 1) / 10.0);
            assert_eq!(
                best_of(&[(Some(low), 1.0), (Some(high), 1.0)], 2).1,
                Some(high)
            );
        }
    }
}
