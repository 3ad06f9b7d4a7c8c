//! The list of students, as a school's office hands it out.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;
use lab_course::Exercise;
use lab_judge::regex;
use lab_kit::cli::Failure;
use lab_kit::{Lang, text};

use super::{Person, id_key};
use crate::table::{self, Row, as_header};

/// In order of preference: Canvas has an `ID` of its own beside the school's.
#[rustfmt::skip]
const ID_HEADERS: [&str; 13] = [
    "学号", "学生学号", "学号工号", "学籍号", "studentid", "studentnumber", "studentno", "idnumber",
    "sisuserid", "id", "number", "sid", "账号",
];
const NAME_HEADERS: [&str; 7] = [
    "姓名",
    "学生姓名",
    "name",
    "fullname",
    "studentname",
    "student",
    "学生",
];
const FAMILY_NAME_HEADERS: [&str; 5] = ["姓", "姓氏", "lastname", "surname", "familyname"];
const GIVEN_NAME_HEADERS: [&str; 4] = ["名", "名字", "firstname", "givenname"];

/// The students of a class, in the order in which the gradebook will have them.
#[derive(Debug)]
pub struct Roster {
    pub(crate) people: Vec<Person>,
}

/// Where one student stands in a row. A printed list may have two side by side.
#[derive(Default)]
struct Columns {
    id: Option<usize>,
    /// The whole name, or the family name and the given name.
    name: Vec<usize>,
    topics: Vec<usize>,
}

impl Roster {
    /// Reads every sheet of the file that has a list of students.
    pub fn load(path: &Path, exercises: &[Exercise]) -> Result<Roster, Failure> {
        let sheets = table::read(path)?;
        Roster::from_sheets(&sheets, exercises)
            .map_err(|why| why.in_file(&path.display().to_string()))
    }

    fn from_sheets(sheets: &[Vec<Row>], exercises: &[Exercise]) -> Result<Roster, Failure> {
        let mut people: Vec<Person> = Vec::new();
        let mut indices = HashMap::new();
        for (all_columns, rows) in sheets.iter().flat_map(|rows| lists(rows)) {
            for (columns, row) in all_columns.iter().cartesian_product(rows) {
                let Some(person) = columns.person(row, exercises)? else {
                    continue;
                };
                let key = Some(id_key(&person.id)).filter(|key| !key.is_empty());
                let index = key.map_or(people.len(), |key| {
                    *indices.entry(key).or_insert(people.len())
                });
                match people.get_mut(index) {
                    None => people.push(person),
                    // A student with two topics may have a row for each.
                    Some(known) if known.name.replace(' ', "") == person.name.replace(' ', "") => {
                        known.topics = known
                            .topics
                            .drain(..)
                            .chain(person.topics)
                            .unique()
                            .collect();
                    }
                    Some(known) => {
                        let (id, first, second) = (&person.id, &known.name, &person.name);
                        return Err(row.fault(text!(
                            "{first} and {second} both have the number {id}",
                            "{first} 与 {second} 的学号都是 {id}",
                        )));
                    }
                }
            }
        }
        if people.is_empty() {
            return Err(text!(
                "no students were found; a roster needs a header such as `id,name` or `学号,姓名`, and a row for each student below it",
                "没有找到学生；名单须有“学号”“姓名”两列的表头，其下每行一名学生",
            )
            .into());
        }
        Ok(Roster { people })
    }
}

/// The lists of a sheet, each with its columns and the rows below its header.
fn lists(rows: &[Row]) -> Vec<(Vec<Columns>, &[Row])> {
    let has_both = |row: &Row| {
        let mut all = Columns::under(row).into_iter();
        all.any(|it| it.id.is_some() && !it.name.is_empty())
    };
    let mut headers = rows.iter().positions(has_both).collect_vec();
    if headers.is_empty() {
        headers.extend(rows.iter().positions(|row| !Columns::under(row).is_empty()));
    }
    if !headers.is_empty() {
        let bounds = headers.into_iter().chain([rows.len()]).tuple_windows();
        let list =
            |(header, end): (usize, usize)| (Columns::under(&rows[header]), &rows[header + 1..end]);
        return bounds.map(list).collect();
    }
    // With just a number and a name in each row, there is no need of a header.
    let is_plain = |row: &Row| {
        let is_id = regex!(r"^[A-Za-z]{0,2}[0-9]{5,}$").is_match(&row.cells[0]);
        is_id && row.cells.iter().skip(2).all(String::is_empty)
    };
    let columns = Columns {
        id: Some(0),
        name: vec![1],
        topics: Vec::new(),
    };
    Vec::from_iter(rows.iter().all(is_plain).then_some((vec![columns], rows)))
}

impl Columns {
    fn under(header: &Row) -> Vec<Columns> {
        let ids = header.columns(&ID_HEADERS);
        let mut names = header
            .columns(&NAME_HEADERS)
            .into_iter()
            .map(|at| vec![at])
            .collect_vec();
        if names.is_empty() {
            let parts = [
                header.columns(&FAMILY_NAME_HEADERS),
                header.columns(&GIVEN_NAME_HEADERS),
            ];
            names.extend(Some(parts.concat()).filter(|parts| !parts.is_empty()));
        }
        let is_for_topics = |cell: &String| {
            regex!(r"^(?:选题|题目|所选题目|课题|课设题目|课程设计题目|topics?|exercises?)[0-9一二三]?$").is_match(&as_header(cell))
        };
        let topics = header.cells.iter().positions(is_for_topics).collect_vec();

        let mut all = Vec::from_iter((0..ids.len().max(names.len())).map(|at| Columns {
            id: ids.get(at).copied(),
            name: names.get(at).cloned().unwrap_or_default(),
            topics: Vec::new(),
        }));
        for column in topics {
            // It belongs to the nearest student on its left.
            let owner = all
                .iter()
                .rposition(|it| it.id.or(it.name.first().copied()) < Some(column));
            if let Some(owner) = all.get_mut(owner.unwrap_or(0)) {
                owner.topics.push(column);
            }
        }
        all
    }

    /// `None` for a title, a total or a line for a signature.
    fn person(&self, row: &Row, exercises: &[Exercise]) -> Result<Option<Person>, Failure> {
        let id = row.id(self.id)?;
        let mut parts = self.name.iter().map(|&at| row.cell(Some(at)));
        let name = parts.join(" ");
        // Chinese names are padded to one width, or come in two parts.
        let is_chinese = name.chars().all(|c| c == ' ' || c >= '\u{3400}');
        let name = if is_chinese {
            name.replace(' ', "")
        } else {
            name.trim().to_owned()
        };

        let closing_word = regex!("制表|日期|签名|签字|打印|人数");
        let is_closing = name.is_empty() && row.cells.iter().any(|it| closing_word.is_match(it));
        let is_remark = [&id, &name].iter().any(|cell| cell.contains([':', '：']))
            || (!id.is_ascii() && (name.is_empty() || id_key(&id).is_empty()))
            || (name.is_empty()
                && (id.contains(' ') || !id.contains(|c: char| c.is_ascii_digit())))
            || (id.is_empty()
                && ["合计", "总计", "total", "pointspossible"].contains(&&*as_header(&name)))
            || id.eq_ignore_ascii_case("total");
        if is_closing || is_remark {
            return Ok(None);
        }
        let topics = self.topics(row, exercises)?;
        Ok(Some(Person { id, name, topics }))
    }

    fn topics(&self, row: &Row, exercises: &[Exercise]) -> Result<Vec<String>, Failure> {
        let cells = self.topics.iter().map(|&at| row.cell(Some(at)));
        let choices =
            cells.flat_map(|cell| cell.split([',', ';', '/', '|', '+', '，', '；', '、']));
        let mut topics = Vec::new();
        for choice in choices
            .map(str::trim)
            .filter(|it| !["", "-", "无"].contains(it))
        {
            let named = exercises
                .iter()
                .filter(|it| it.is_named_in(choice))
                .collect_vec();
            if named.is_empty() {
                let names = exercises.iter().map(Exercise::name).join(", ");
                let titles = exercises.iter().map(|it| it.title(Lang::Zh)).join("、");
                return Err(row.fault(text!(
                    "“{choice}” is no topic; expected some of: {names}",
                    "没有“{choice}”这道题；可选的题目有：{titles}",
                )));
            }
            topics.extend(named.iter().map(|it| it.name().to_owned()));
        }
        Ok(topics.into_iter().unique().collect())
    }
}
