//! `adjustments.csv`: the marks that an instructor gives by hand.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::disk::{self, cannot_write};
use lab_course::{Course, Exercise};
use lab_judge::regex;
use lab_kit::cli::Failure;
use lab_kit::{Lang, half_width, text};

use crate::gradebook::{Adjustment, Student};
use crate::people::Directory;
use crate::results::csv_bytes;
use crate::table::{self, Row, as_header};
use crate::{Class, totals};

/// For each column in turn. The first two of each are the ones that we write.
const HEADERS: [&[&str]; 4] = [
    &["student", "学生", "学号", "studentid", "id", "姓名", "name"],
    &["item", "项目", "评分项", "题目", "topic"],
    &["score", "分数", "成绩", "得分", "mark"],
    &["reason", "说明", "理由", "原因", "备注", "评语", "comment"],
];

/// The file's marks, by student.
#[derive(Debug)]
pub struct Adjustments {
    path: PathBuf,
    /// The key is the student's place in the class.
    entries: HashMap<(usize, Item), Entry>,
    /// The rows that are for nobody in the class.
    pub(crate) strays: Vec<Failure>,
    is_blank: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Item {
    Topic(String),
    Manual(String),
    Total,
}

#[derive(Debug)]
struct Entry {
    row: usize,
    score: f64,
    reason: String,
}

impl Adjustments {
    /// The file's usual name.
    pub const FILE: &str = "adjustments.csv";

    /// Reads the file, if there is one yet.
    pub fn load(
        path: &Path,
        class: &Class,
        course: &Course,
        exercises: &[Exercise],
    ) -> Result<Adjustments, Failure> {
        let sheets = if path.exists() {
            table::read(path)?
        } else {
            Vec::new()
        };
        let rows = sheets.first().map_or(&[][..], |rows| rows);
        let (columns, rows) =
            match table::split_at_header(rows, |row| columns(row)[..3].iter().all(Option::is_some))
            {
                Some((header, below)) => (columns(header), below),
                None => ([0, 1, 2, 3].map(Some), rows),
            };
        let mut adjustments = Adjustments {
            path: path.to_owned(),
            entries: HashMap::new(),
            strays: Vec::new(),
            is_blank: sheets.iter().flatten().count() <= 1 && rows.is_empty(),
        };

        let people = class
            .hand_ins
            .iter()
            .map(|it| it.person.clone())
            .collect_vec();
        let directory = Directory::new(&people, &class.labels);
        let handles: HashMap<_, _> = class
            .hand_ins
            .iter()
            .map(|it| it.handle.as_str())
            .zip(0..)
            .collect();
        let in_file = |why: Failure| why.in_file(&path.display().to_string());
        for row in rows {
            let Some((who, item, entry)) =
                read_row(row, columns, course, exercises).map_err(in_file)?
            else {
                continue;
            };
            match handles
                .get(&*who)
                .copied()
                .map_or_else(|| directory.find(&who), Ok)
            {
                Ok(student) => {
                    if let Some(Entry { row: first, .. }) =
                        adjustments.entries.insert((student, item), entry)
                    {
                        return Err(in_file(row.fault(text!(
                            "row {first} already has this student's mark for this item; keep one of the two",
                            "第 {first} 行已有该生此项的分数，请只保留其中一行",
                        ))));
                    }
                }
                // It may be for a hand-in that is still to come.
                Err(why) => adjustments
                    .strays
                    .push(in_file(row.fault(why.in_file(&who)))),
            }
        }
        Ok(adjustments)
    }

    /// Unless the file has rows already, writes it with one to fill in for each manual mark.
    pub fn start_file(&self, class: &Class, course: &Course, lang: Lang) -> Result<(), Failure> {
        let exists = self.path.exists();
        let is_csv = self
            .path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("csv"));
        if !self.is_blank || !is_csv || (exists && course.manual.is_empty()) {
            return Ok(());
        }
        let header = HEADERS.map(|names| lang.pick(names[0], names[1]));
        let pairs = course.manual.iter().cartesian_product(&class.hand_ins);
        let rows = pairs.map(|((item, _), hand_in)| [hand_in.handle.as_str(), item, "", ""]);
        let bytes = csv_bytes([header].into_iter().chain(rows));
        let written =
            disk::draft(&self.path, &bytes).and_then(|draft| Ok(draft.persist(&self.path)?));
        written
            .map(drop)
            .map_err(|error| cannot_write(&self.path, error))
    }

    /// Whether any student has a mark by hand for `topic`.
    pub(crate) fn mention(&self, topic: &str) -> bool {
        let item = Item::Topic(topic.to_owned());
        self.entries.keys().any(|(_, own)| *own == item)
    }

    /// Enters the marks of the student at `index` of the class, and adds everything up.
    pub(crate) fn apply(&self, index: usize, student: &mut Student, course: &Course) {
        let entry = |item| self.entries.get(&(index, item));
        for mark in &mut student.topics {
            let entry = entry(Item::Topic(mark.record.topic.clone()));
            mark.adjustment = entry.map(|entry| entry.replace(&mut mark.record.score));
        }
        for mark in &mut student.manual {
            if let Some(entry) = entry(Item::Manual(mark.item.clone())) {
                (mark.score, mark.reason) = (Some(entry.score), entry.reason.clone());
            }
        }
        totals::add_up(student, course);
        student.adjustment = entry(Item::Total).map(|entry| entry.replace(&mut student.score));
        student.band = student
            .score
            .and_then(|total| course.band(total))
            .map(str::to_owned);
    }
}

impl Entry {
    fn replace(&self, score: &mut Option<f64>) -> Adjustment {
        Adjustment {
            automatic: score.replace(self.score),
            reason: self.reason.clone(),
        }
    }
}

fn columns(header: &Row) -> [Option<usize>; 4] {
    HEADERS.map(|names| header.columns(names).first().copied())
}

/// `None` for a row that has no score yet.
fn read_row(
    row: &Row,
    [student, item, score, reason]: [Option<usize>; 4],
    course: &Course,
    exercises: &[Exercise],
) -> Result<Option<(String, Item, Entry)>, Failure> {
    let is_header = columns(row)[..3].iter().all(Option::is_some);
    if is_header || (row.cell(score).is_empty() && row.cells.len() > 1) {
        return Ok(None);
    }
    if row.cell(student).is_empty() || row.cell(item).is_empty() {
        return Err(row.fault(text!(
            "expected a student, an item, a score and a reason, parted by commas",
            "每行应依次填写学生、项目、分数、说明，用逗号分隔",
        )));
    }
    // A reason that was typed with commas and no quotes runs on into further cells.
    let is_last = reason > student.max(item).max(score);
    let rest = row.cells.iter().skip(reason.unwrap_or(usize::MAX));
    let entry = Entry {
        row: row.number,
        score: read_score(row.cell(score)).map_err(|why| row.fault(why))?,
        reason: rest
            .take(if is_last { usize::MAX } else { 1 })
            .filter(|cell| !cell.is_empty())
            .join(", "),
    };
    let item = read_item(row.cell(item), course, exercises).map_err(|why| row.fault(why))?;
    Ok(Some((row.id(student)?, item, entry)))
}

fn read_item(cell: &str, course: &Course, exercises: &[Exercise]) -> Result<Item, Failure> {
    let manual = course.manual.iter().map(|(name, _)| name.as_str());
    let is_meant = |name: &&str| half_width(name).to_lowercase() == half_width(cell).to_lowercase();
    if let Some(name) = manual.clone().find(is_meant) {
        return Ok(Item::Manual(name.to_owned()));
    }
    if let Some(exercise) = exercises.iter().find(|it| it.is_called(&half_width(cell))) {
        return Ok(Item::Topic(exercise.name().to_owned()));
    }
    if Course::TOTAL.contains(&&*as_header(cell)) {
        return Ok(Item::Total);
    }
    let known = manual.map(|name| format!("{name}, ")).join("");
    Err(text!(
        "“{cell}” is no item; expected {known}a topic or `total`. A manual item must stand under [manual] in course.toml",
        "没有“{cell}”这个项目；应为 {known}题名或“总评”。人工评分项须先写入 course.toml 的 [manual]",
    )
    .into())
}

fn read_score(cell: &str) -> Result<f64, Failure> {
    let plain = half_width(cell);
    // With a sign it would be meant as a change, and +5 must not become a mark of 5.
    let number = regex!(r"^(\d+(?:[.,]\d{1,2}|\.\d+)?) ?分?$").captures(&plain);
    let score = number.and_then(|found| found[1].replace(',', ".").parse().ok());
    score
        .filter(|score| (0.0..=100.0).contains(score))
        .ok_or_else(|| {
            Failure::from(text!(
                "“{cell}” is no score; give the new mark itself, as a number from 0 to 100",
                "“{cell}”不是有效的分数；请填写改定后的分数（0 到 100），不要填等级或加减的分值",
            ))
        })
}
