//! The JSON of `check`: a gradebook of one student, without the fields that only a class has.

use itertools::Itertools;
use lab_judge::record::TopicRecord;
use lab_judge::{Graded, rounded};
use lab_kit::Lang;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::gradebook::{FORMAT, Gradebook, Mark, Student};

impl Gradebook {
    /// The gradebook of one student, who is known only by the `source` that was graded.
    pub fn of_one_student(
        source: &str,
        results: &[Graded],
        seed: u64,
        confined: bool,
        lang: Lang,
    ) -> Gradebook {
        let mark = |graded| Mark::new(TopicRecord::new(graded, lang), Vec::new());
        let score: Option<f64> = results.iter().map(Graded::score).sum();
        let student = Student {
            source: source.to_owned(),
            score: score.map(rounded),
            max: Graded::MAX * results.len() as f64,
            topics: results.iter().map(mark).collect(),
            ..Student::default()
        };
        Gradebook {
            format: FORMAT,
            seed,
            confined,
            students: vec![student],
            ..Gradebook::default()
        }
    }

    /// Returns the JSON that `docs/check.md` describes, which is a part of `grades.json`.
    pub fn to_check_json(&self) -> String {
        serde_json::to_string_pretty(&CheckFields(self)).expect("every key is a string")
    }
}

/// Serialises only the fields that `check` prints.
struct CheckFields<'a, T>(&'a T);

impl Serialize for CheckFields<'_, Gradebook> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let CheckFields(book) = self;
        let students = book.students.iter().map(CheckFields).collect_vec();
        let mut json = serializer.serialize_map(None)?;
        json.serialize_entry("format", &book.format)?;
        json.serialize_entry("seed", &book.seed)?;
        json.serialize_entry("confined", &book.confined)?;
        json.serialize_entry("unmatched", &book.unmatched)?;
        json.serialize_entry("students", &students)?;
        json.end()
    }
}

impl Serialize for CheckFields<'_, Student> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let CheckFields(student) = self;
        let topics = student.topics.iter().map(|mark| &mark.record).collect_vec();
        let mut json = serializer.serialize_map(None)?;
        json.serialize_entry("id", &student.id)?;
        json.serialize_entry("name", &student.name)?;
        json.serialize_entry("source", &student.source)?;
        json.serialize_entry("score", &student.score)?;
        json.serialize_entry("max", &student.max)?;
        json.serialize_entry("topics", &topics)?;
        json.end()
    }
}
