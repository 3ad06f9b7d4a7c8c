//! What a form can ask for, and a student's value for it.

use std::fmt;

use lab_class::{Score, Transcript};
use lab_course::{MarkItem, Weights};
use lab_judge::Graded;

use crate::Vocabulary;

/// No mark in the gradebook has more.
const ALL_DECIMALS: u8 = 2;

/// Something that a form asks for.
#[derive(Debug, Clone, PartialEq)]
pub enum Field {
    /// The student's number.
    Id,
    /// The student's name.
    Name,
    /// The student's class.
    Class,
    /// The student's team.
    Team,
    /// The titles of the student's topics.
    Topics,
    /// The course's title.
    Course,
    /// A mark as a number.
    Mark(Mark),
    /// A mark as the name of its band.
    Band(Mark),
    /// The comment on the student's work.
    Comment,
    /// A word such as 缺考 for a student who has one in place of a total.
    Absence,
    /// Nothing, because the course says to leave this place as it is.
    Skip,
}

/// One mark or the weighted mean of several, on the scale of a form.
#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    /// What it is made of.
    pub weights: Weights,
    /// The full mark.
    pub out_of: f64,
    /// The number of decimal places.
    pub decimals: u8,
}

/// What is written into one place of a form.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// A mark, already rounded.
    Number(f64),
    /// A word such as 缺考, in place of a mark.
    Absence(String),
    /// A name, a band or a comment. It must never be read as a formula or as markup.
    Text(String),
    /// Nothing is known, so the place is left as it is.
    Blank,
}

impl Mark {
    /// The course's rounding is for the school's forms. On a platform, the mark must agree with the
    /// feedback beside it.
    pub(crate) fn scale_for_platform(&mut self, out_of: f64) {
        (self.out_of, self.decimals) = (out_of, ALL_DECIMALS);
    }

    /// Whether it is the total, on any scale.
    pub fn is_total(&self) -> bool {
        matches!(self.weights[..], [(MarkItem::Total, _)])
    }
}

impl Vocabulary<'_> {
    /// The mean of these `weights` with the course's rounding. A single mark keeps its own full mark
    /// unless `out_of` gives another.
    pub fn mark(&self, weights: Weights, out_of: Option<f64>) -> Mark {
        let own_max = match &weights[..] {
            [(item, _)] => self.class.heading(item).map(|it| it.max),
            _ => None,
        };
        Mark {
            weights,
            out_of: out_of.or(own_max).unwrap_or(Graded::MAX),
            decimals: self.course.fill.decimals.unwrap_or(ALL_DECIMALS),
        }
    }

    /// The total, out of 100.
    pub fn total(&self) -> Mark {
        self.mark(vec![(MarkItem::Total, 1.0)], None)
    }

    /// What `student` has for `field`.
    pub fn value(&self, field: &Field, student: &Transcript) -> Value {
        let text = |text: &str| match text {
            "" => Value::Blank,
            _ => Value::Text(text.to_owned()),
        };
        match field {
            Field::Id => text(&student.id),
            Field::Name => text(&student.name),
            Field::Class => text(student.class.as_deref().unwrap_or("")),
            Field::Team => text(student.team.as_deref().unwrap_or("")),
            Field::Topics => text(&student.topics.join(self.lang.pick(", ", "、"))),
            Field::Course => text(&self.class.title),
            Field::Comment => text(&student.comment),
            Field::Mark(mark) => self.number(mark, student),
            Field::Band(mark) => match self.number(mark, student) {
                Value::Number(points) => text(self.band(mark, points, student).unwrap_or("")),
                other => other,
            },
            Field::Absence => match student.score(&MarkItem::Total) {
                Score::Absence(word) => Value::Absence(word.clone()),
                _ => Value::Blank,
            },
            Field::Skip => Value::Blank,
        }
    }

    fn number(&self, mark: &Mark, student: &Transcript) -> Value {
        match self.class.mean(student, &mark.weights) {
            Score::Points(points) => {
                let scaled = points * mark.out_of / Graded::MAX;
                Value::Number(self.course.fill.rounding.apply(scaled, mark.decimals))
            }
            Score::Absence(word) => Value::Absence(word),
            Score::Pending | Score::NotTaken => Value::Blank,
        }
    }

    /// The band follows the rounded `points`, so that a form never has 60 beside 不及格.
    fn band<'a>(&'a self, mark: &Mark, points: f64, student: &'a Transcript) -> Option<&'a str> {
        let by_course = self.course.band(points * Graded::MAX / mark.out_of);
        match student.score(&MarkItem::Total) {
            // Old results may have been graded with bands that we cannot see.
            &Score::Points(total)
                if mark.is_total() && self.course.band(total) != student.band.as_deref() =>
            {
                student.band.as_deref()
            }
            _ => by_course,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Number(number) => number.fmt(f),
            Value::Absence(text) | Value::Text(text) => text.fmt(f),
            Value::Blank => Ok(()),
        }
    }
}
