//! A small class with marks, for this crate's tests. All the students are fictional.

use std::fs;

use lab_class::{ItemHeading, Score, Transcript, Transcripts};
use lab_course::{CourseSettings, MarkItem};
use lab_kit::Lang;

use crate::Vocabulary;

/// The programs are 70% of the total, 报告 20% and 答辩 10%.
///
/// | Student | 程序 | 报告 (设计 of 12, 格式 of 8) | 答辩 | Total |
/// |---|---|---|---|---|
/// | 0024001 张三 | 80.5 | 90 (11, 7) | 95 | 83.9 |
/// | 0024002 李四 | 60 | 62.5 (8, 4.5) | 50 | 59.5 |
/// | 0024003 王五 | 70 | 75 (9, 6) | 缺考 | 缺考 |
/// | 0024004 赵六 | 100 | | | |
pub(crate) struct SmallClass {
    pub(crate) marks: Transcripts,
    pub(crate) course: CourseSettings,
}

impl SmallClass {
    /// `settings` are further tables of `course.toml`.
    pub(crate) fn new(settings: &str) -> SmallClass {
        let folder = tempfile::tempdir().expect("a folder can be made");
        let path = folder.path().join(CourseSettings::FILE);
        let course = format!(
            r#"format = 1
            manual = {{ "报告" = 20, "答辩" = 10 }}
            criteria = {{ "报告" = {{ "设计" = 12, "格式" = 8 }} }}
            {settings}"#
        );
        fs::write(&path, course).expect("a file can be written");
        let course = CourseSettings::load(&path, &[], Lang::Zh).expect("the settings are valid");

        let rows = [
            ("0024001", "张三", "80.5 80.5 90 11 7 95 83.9"),
            ("0024002", "李四", "60 60 62.5 8 4.5 50 59.5"),
            ("0024003", "王五", "70 70 75 9 6 缺考 缺考"),
            ("0024004", "赵六", "100 100 _ _ _ _ _"),
        ];
        let marks = Transcripts {
            title: course.title.clone(),
            items: items(),
            students: rows.map(|row| student(row, &course)).into(),
        };
        SmallClass { marks, course }
    }

    pub(crate) fn vocabulary(&self) -> Vocabulary<'_> {
        Vocabulary {
            class: &self.marks,
            course: &self.course,
            lang: Lang::Zh,
        }
    }
}

fn items() -> Vec<ItemHeading> {
    let criterion = |name: &str| MarkItem::Criterion("报告".to_owned(), name.to_owned());
    let manual = |name: &str| MarkItem::Manual(name.to_owned());
    let items = [
        (MarkItem::Topic("shuffle".to_owned()), "洗牌", 100.0, None),
        (MarkItem::Programs, "程序成绩", 100.0, Some(70.0)),
        (manual("报告"), "报告", 100.0, Some(20.0)),
        (criterion("设计"), "设计", 12.0, None),
        (criterion("格式"), "格式", 8.0, None),
        (manual("答辩"), "答辩", 100.0, Some(10.0)),
        (MarkItem::Total, "总评", 100.0, None),
    ];
    let heading = |(item, title, max, share): (_, &str, _, _)| ItemHeading {
        item,
        title: title.to_owned(),
        max,
        share,
    };
    items.map(heading).into()
}

fn student((id, name, scores): (&str, &str, &str), course: &CourseSettings) -> Transcript {
    let score = |word: &str| match word.parse() {
        Ok(points) => Score::Points(points),
        Err(_) if word == "_" => Score::Pending,
        Err(_) => Score::Absence(word.to_owned()),
    };
    let total: Option<f64> = scores.rsplit(' ').next().and_then(|it| it.parse().ok());
    let items = items().into_iter().map(|it| it.item);
    Transcript {
        id: id.to_owned(),
        name: name.to_owned(),
        handle: format!("{id}-{name}"),
        class: Some("计科2401".to_owned()),
        topics: vec!["洗牌".to_owned()],
        scores: items.zip(scores.split(' ').map(score)).collect(),
        band: total.and_then(|it| course.band(it)).map(str::to_owned),
        comment: total.map_or(String::new(), |it| format!("总评 {it} 分。")),
        ..Transcript::default()
    }
}
