//! The columns of `adjustments.csv`, and what a row of it says.

use itertools::Itertools;
use lab_course::{CourseSettings, Exercise, Failure, composed};
use lab_judge::regex;
use lab_kit::{half_width, text};

use crate::table::{Row, as_header};

/// The accepted headers of each column. The first two are the English and Chinese ones that we
/// write.
pub(super) const HEADERS: [&[&str]; 4] = [
    &["student", "学生", "学号", "studentid", "id", "姓名", "name"],
    &["item", "项目", "评分项", "题目", "topic"],
    &["score", "分数", "成绩", "得分", "mark"],
    &["reason", "说明", "理由", "原因", "备注", "评语", "comment"],
];

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Item {
    Topic(String),
    Manual(String),
    Total,
}

#[derive(Debug)]
pub(super) struct Entry {
    pub(super) row: usize,
    pub(super) score: f64,
    pub(super) reason: String,
}

/// How the rows of one sheet are to be read.
pub(super) struct Form<'a> {
    /// In the order of the headers.
    columns: [Option<usize>; 4],
    width: usize,
    course: &'a CourseSettings,
    exercises: &'a [Exercise],
}

pub(super) fn is_header(row: &Row) -> bool {
    columns(row).iter().flatten().count() > 1
}

impl<'a> Form<'a> {
    /// Without a header, the columns are in the usual order.
    pub(super) fn new(
        header: Option<&Row>,
        course: &'a CourseSettings,
        exercises: &'a [Exercise],
    ) -> Result<Form<'a>, Failure> {
        let form = Form {
            columns: header.map_or([0, 1, 2, 3].map(Some), columns),
            width: header.map_or(HEADERS.len(), |header| header.cells.len()),
            course,
            exercises,
        };
        // Refuse a sheet that has a column for each item, since those marks would be skipped.
        let is_item = |cell: &String| read_item(cell, course, exercises).is_ok();
        match header {
            Some(header) if form.columns[..3].contains(&None) || header.cells.iter().any(is_item) => {
                Err(header.fault(text!(
                    "expected the columns student, item, score and reason, with a row for each mark",
                    "表头应为“学生、项目、分数、说明”四列，每个分数占一行",
                )))
            }
            _ => Ok(form),
        }
    }

    /// Whether the row could be one that we wrote, with nothing added to it.
    pub(super) fn is_as_started(&self, row: &Row) -> bool {
        let item = read_item(row.cell(Some(1)), self.course, self.exercises);
        matches!(item, Ok(Item::Manual(_))) && row.cells.iter().skip(2).all(String::is_empty)
    }

    /// The student, the item and the mark. `None` for a row that has no score yet.
    pub(super) fn read(&self, row: &Row) -> Result<Option<(String, Item, Entry)>, Failure> {
        let [student, item, score, reason] = self.columns;
        if is_header(row) || (row.cell(score).is_empty() && row.cells.len() > 1) {
            return Ok(None);
        }
        if row.cell(student).is_empty() || row.cell(item).is_empty() {
            return Err(row.fault(text!(
                "expected a student, an item, a score and a reason, separated by commas",
                "每行应依次填写学生、项目、分数、说明，用逗号分隔",
            )));
        }
        // A reason that was typed with commas and no quotes makes its row wider than the header.
        let run_on = row
            .cells
            .iter()
            .skip(self.width)
            .filter(|_| reason == Some(self.width - 1));
        let parts = [row.cell(reason)]
            .into_iter()
            .chain(run_on.map(String::as_str));
        let entry = Entry {
            row: row.number,
            score: read_score(row.cell(score)).map_err(|why| row.fault(why))?,
            reason: parts.filter(|part| !part.is_empty()).join(", "),
        };
        let item =
            read_item(row.cell(item), self.course, self.exercises).map_err(|why| row.fault(why))?;
        Ok(Some((row.id(student)?, item, entry)))
    }
}

fn columns(header: &Row) -> [Option<usize>; 4] {
    HEADERS.map(|names| header.columns(names).first().copied())
}

fn read_item(cell: &str, course: &CourseSettings, exercises: &[Exercise]) -> Result<Item, Failure> {
    let manual = course.manual.iter().map(|(name, _)| name.as_str());
    let plain = |name: &str| half_width(&composed(name)).to_lowercase();
    let is_meant = |name: &&str| plain(name) == plain(cell);
    if let Some(name) = manual.clone().find(is_meant) {
        return Ok(Item::Manual(name.to_owned()));
    }
    if let Some(exercise) = exercises.iter().find(|it| it.is_called(&half_width(cell))) {
        return Ok(Item::Topic(exercise.name().to_owned()));
    }
    if CourseSettings::TOTAL.contains(&&*as_header(cell)) {
        return Ok(Item::Total);
    }
    let en = manual.clone().map(|name| format!("{name}, ")).join("");
    let zh = manual.map(|name| format!("{name}、")).join("");
    Err(text!(
        "“{cell}” is not an item; expected {en}a topic or `total`. A manual item must be listed \
         under [manual] in course.toml",
        "没有“{cell}”这个项目；应为{zh}题名或“总评”。人工评分项须先写入 course.toml 的 [manual]",
    )
    .into())
}

fn read_score(cell: &str) -> Result<f64, Failure> {
    let plain = half_width(cell);
    // Refuse a sign: +5 means a change, and must not become a mark of 5.
    let number = regex!(r"^(\d+(?:[.,]\d{1,2}|\.\d+)?) ?分?$").captures(&plain);
    let score = number.and_then(|found| found[1].replace(',', ".").parse().ok());
    score
        .filter(|score| (0.0..=100.0).contains(score))
        .ok_or_else(|| {
            Failure::from(text!(
                "“{cell}” is not a valid score; give the new mark itself, as a number from 0 to \
                 100",
                "“{cell}”不是有效的分数；请填写改定后的分数（0 到 100），不要填等级或加减的分值",
            ))
        })
}
