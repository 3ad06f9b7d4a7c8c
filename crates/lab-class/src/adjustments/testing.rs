//! A small class with marks, for the tests of this module. All the students are fictional.

use std::fs;
use std::path::PathBuf;

use lab_course::{CourseSettings, Failure};
use lab_judge::Verdict;
use lab_judge::record::TopicRecord;
use lab_kit::Lang;
use tempfile::TempDir;

use crate::gradebook::{Mark, Student, TopicHeading};
use crate::testing::exercises;
use crate::{Adjustments, Gradebook};

/// Three students have 80 for their program, and the fourth has handed in nothing. The program is
/// 70% of the total, 报告 20% and 答辩 10%.
pub(super) struct SmallClass {
    pub(super) folder: TempDir,
    pub(super) course: CourseSettings,
    pub(super) gradebook: Gradebook,
}

impl SmallClass {
    pub(super) fn new() -> SmallClass {
        let mut course = CourseSettings::usual(Lang::Zh);
        course.manual = vec![("报告".to_owned(), 20.0), ("答辩".to_owned(), 10.0)];
        let student = |(id, name): (u32, &str)| {
            let mut record = TopicRecord::ungraded("shuffle", String::new(), "");
            (record.verdict, record.score) = match id {
                2024004 => (Verdict::Missing, Some(0.0)),
                _ => (Verdict::Accepted, Some(80.0)),
            };
            Student {
                id: id.to_string(),
                name: name.to_owned(),
                handle: format!("{id}-{name}"),
                source: if id == 2024004 { "" } else { "main.c" }.to_owned(),
                topics: vec![Mark::new(record, Vec::new())],
                ..Student::default()
            }
        };
        let students = (2024001..).zip(["张三", "李四", "王五", "赵六"]);
        let gradebook = Gradebook {
            topics: vec![TopicHeading {
                topic: "shuffle".to_owned(),
                title: "洗牌".to_owned(),
                weight: 1.0,
            }],
            students: students.map(student).collect(),
            ..Gradebook::default()
        };
        SmallClass {
            folder: tempfile::tempdir().expect("a folder can be made"),
            course,
            gradebook,
        }
    }

    /// 报告 is marked by 设计, out of 12, and 格式, out of 8.
    pub(super) fn with_criteria() -> SmallClass {
        let mut class = SmallClass::new();
        let criteria = vec![("设计".to_owned(), 12.0), ("格式".to_owned(), 8.0)];
        class.course.criteria.insert("报告".to_owned(), criteria);
        class
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn load(&self, sheet: &str) -> Result<Adjustments, Failure> {
        let (sheet, students) = (self.path(sheet), (&self.gradebook).into());
        Adjustments::load(
            &sheet,
            self.folder.path(),
            students,
            &self.course,
            &exercises(),
        )
    }

    /// Saves `sheet`, and applies it together with the journal.
    pub(super) fn mark(&mut self, sheet: &str) -> Adjustments {
        fs::write(self.path("sheet.csv"), sheet).expect("a file can be written");
        let adjustments = self.load("sheet.csv").expect(sheet);
        self.apply(&adjustments);
        adjustments
    }

    pub(super) fn refusal(&self, sheet: &str) -> String {
        fs::write(self.path("sheet.csv"), sheet).expect("a file can be written");
        let refusal = self.load("sheet.csv").expect_err(sheet);
        refusal.message(Lang::En).to_owned()
    }

    pub(super) fn apply(&mut self, adjustments: &Adjustments) {
        self.gradebook.apply(adjustments, &self.course, Lang::Zh);
    }

    pub(super) fn student(&self, index: usize) -> &Student {
        &self.gradebook.students[index]
    }

    /// A student's 报告, 答辩 and total, with `_` for a blank.
    pub(super) fn marks(&self, index: usize) -> String {
        let shown = |score: Option<f64>, absence: &Option<String>| {
            let shown = score.map(|it| it.to_string()).or(absence.clone());
            shown.unwrap_or("_".to_owned())
        };
        let student = self.student(index);
        let [report, defence] =
            [0, 1].map(|at| shown(student.manual[at].score, &student.manual[at].absence));
        format!(
            "{report} {defence} {}",
            shown(student.score, &student.absence)
        )
    }

    pub(super) fn warnings(&self) -> String {
        self.gradebook.warnings.join("\n")
    }
}
