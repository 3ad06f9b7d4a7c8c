//! What handing in late costs a student.

use lab_course::{CourseSettings, LatePenalty};

use crate::gradebook::{Mark, Student};

/// The points that the `student` loses from their `total`. It must already be known which of their
/// topics count.
pub(crate) fn penalty(student: &Student, total: f64, course: &CourseSettings) -> f64 {
    let whole = match course.late_penalty {
        None => 0.0,
        Some(LatePenalty::Points(points)) => points,
        Some(LatePenalty::Percent(percent)) => total * percent / 100.0,
    };
    (whole * late_share(student, course)).min(total)
}

/// The share of the programs' points that came late, from 0 to 1. We weigh by points, so that a
/// late program that earns little does not cost the points of one that was on time.
fn late_share(student: &Student, course: &CourseSettings) -> f64 {
    let counted = (student.topics.iter()).filter(|it| it.counts && !it.record.verdict.is_absence());
    if counted.clone().all(|mark| !mark.late) {
        return 0.0;
    }
    if counted.clone().all(|mark| mark.late) {
        return 1.0;
    }
    let points = |mark: &Mark| mark.record.score.unwrap_or(0.0) * course.weight(&mark.record.topic);
    let late: f64 = counted.clone().filter(|mark| mark.late).map(points).sum();
    let all: f64 = counted.map(points).sum();
    if all > 0.0 { late / all } else { 0.0 }
}
