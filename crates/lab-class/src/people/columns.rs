//! Finding the lists of students in a sheet, and reading a student from a row.

use std::mem;

use itertools::Itertools;
use lab_course::{Exercise, Failure};
use lab_judge::regex;
use lab_kit::{Lang, text};

use super::account::AccountColumn;
use super::{Person, Platform, UNKNOWN_TOPIC, doubts, id_key};
use crate::table::{Row, as_header};

/// The headers of a student's number, in order of preference: Canvas has an `ID` of its own beside
/// the school's.
#[rustfmt::skip]
pub const ID_HEADERS: &[&str] = &[
    "学号", "學號", "学生学号", "学号工号", "学工号", "学籍号", "studentid", "studentnumber", "studentno",
    "idnumber", "id号", "sisuserid", "sis用户id", "id", "number", "sid", "学生编号", "账号",
];
/// The headers of a student's name.
#[rustfmt::skip]
pub const NAME_HEADERS: &[&str] = &[
    "姓名", "学生姓名", "學生姓名", "全名", "真实姓名", "中文姓名", "学员姓名", "name", "fullname",
    "studentname", "student", "学生",
];
const FAMILY_NAME_HEADERS: [&str; 5] = ["姓", "姓氏", "lastname", "surname", "familyname"];
const GIVEN_NAME_HEADERS: [&str; 4] = ["名", "名字", "firstname", "givenname"];
/// The headers of a student's team.
#[rustfmt::skip]
pub const TEAM_HEADERS: &[&str] = &[
    "组号", "組號", "小组号", "小组编号", "小组序号", "分组号", "小组", "小組", "组别", "組別", "分组", "所在小组",
    "所属小组", "小组名称", "小组名", "组名", "群组", "群組", "队名", "团队", "组", "team", "teamname", "teamno",
    "teamnumber", "teamid", "group", "groupname", "groupno", "groupnumber", "groupid",
];
/// The headers of a student's class.
#[rustfmt::skip]
pub const CLASS_HEADERS: &[&str] = &[
    "班级", "班級", "行政班", "行政班级", "专业班级", "班级名称", "所在班级", "班号", "班别", "class", "section",
    "sections",
];

/// The columns that describe one student. A printed list may have two students in each row.
#[derive(Default)]
pub(super) struct Columns {
    id: Option<usize>,
    /// The whole name, or the family name and the given name.
    name: Vec<usize>,
    topics: Vec<usize>,
    account: Option<AccountColumn>,
    pub(super) team: Option<usize>,
    pub(super) class: Option<usize>,
}

/// The lists of a sheet, each with its columns and the rows below its header.
pub(super) fn lists(rows: &[Row]) -> Vec<(Vec<Columns>, &[Row])> {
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
    // With just a number and a name in each row, no header is needed.
    let is_plain = |row: &Row| {
        let id = row.id(Some(0)).unwrap_or_default();
        is_long_number(&id) && row.cells.iter().skip(2).all(String::is_empty)
    };
    let columns = Columns {
        id: Some(0),
        name: vec![1],
        ..Columns::default()
    };
    Vec::from_iter(rows.iter().all(is_plain).then_some((vec![columns], rows)))
}

fn is_long_number(cell: &str) -> bool {
    regex!(r"^[A-Za-z]{0,2}[0-9]{5,}$").is_match(cell)
}

impl Columns {
    fn under(header: &Row) -> Vec<Columns> {
        let mut ids = header.columns(ID_HEADERS);
        // Canvas's export of groups has the school's number as `user_id`.
        if ids.is_empty() && !header.columns(&["canvasuserid"]).is_empty() {
            ids = header.columns(&["userid"]);
        }
        let mut names = header
            .columns(NAME_HEADERS)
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
        let account = AccountColumn::under(header);
        // Under blind marking, Moodle's worksheet has only its `Participant 123`.
        if let Some(account) = account.filter(|it| it.platform == Some(Platform::Moodle))
            && names.is_empty()
            && ids.is_empty()
        {
            names.push(vec![account.index]);
        }
        let is_for_topics = |cell: &String| {
            regex!(r"^(?:选题|题目|所选题目|课题|课设题目|课程设计题目|topics?|exercises?)[0-9一二三]?$").is_match(&as_header(cell))
        };
        let topics = header.cells.iter().positions(is_for_topics).collect_vec();

        // If a row has several students but only one such column, it is for all of them.
        let own_or_common = |headers, at: usize| {
            let columns = header.columns(headers);
            columns.get(at).or(columns.first()).copied()
        };

        let mut all = Vec::from_iter((0..ids.len().max(names.len())).map(|at| Columns {
            id: ids.get(at).copied(),
            name: names.get(at).cloned().unwrap_or_default(),
            topics: Vec::new(),
            account: account.filter(|_| at == 0),
            team: own_or_common(TEAM_HEADERS, at),
            class: own_or_common(CLASS_HEADERS, at),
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

    /// Whether the list was exported from a course platform.
    pub(super) fn is_from_platform(&self) -> bool {
        self.account.is_some_and(|it| it.platform.is_some())
    }

    /// A warning if the numbers or the names seem to be under a header that we do not know.
    pub(super) fn overlooked_in(&self, rows: &[Row]) -> Option<Failure> {
        let known = (self
            .id
            .iter()
            .chain(&self.name)
            .chain(&self.topics)
            .copied())
        .chain(self.account.map(|it| it.index))
        .collect_vec();
        let do_most_rows_have = |is_it: fn(&str) -> bool| {
            let has_it = |row: &&Row| {
                let mut found = row.cells.iter().positions(|cell| is_it(cell));
                found.any(|at| !known.contains(&at))
            };
            2 * rows.iter().filter(has_it).count() > rows.len()
        };
        if self.name.is_empty() && do_most_rows_have(|cell| cell.starts_with(char::is_alphabetic)) {
            Some(doubts::no_name_column())
        } else if self.id.is_none() && do_most_rows_have(is_long_number) {
            Some(doubts::no_id_column())
        } else {
            None
        }
    }

    /// `None` for a title, a total or a line for a signature.
    pub(super) fn person(
        &self,
        row: &Row,
        exercises: &[Exercise],
        warnings: &mut Vec<Failure>,
    ) -> Result<Option<Person>, Failure> {
        let mut id = row.id(self.id)?;
        let mut parts = self.name.iter().map(|&at| row.cell(Some(at)));
        let mut name = parts.join(" ");
        let lost_id = doubts::is_missing_id(&id).then(|| mem::take(&mut id));
        let lost_name = (self.name.iter())
            .any(|&at| doubts::is_error_value(row.cell(Some(at))))
            .then(|| mem::take(&mut name));
        let doubt = match (lost_id, lost_name) {
            (Some(cell), _) | (_, Some(cell)) if id.is_empty() && name.trim().is_empty() => {
                Some(doubts::missing_student(&cell))
            }
            (Some(cell), _) => Some(doubts::missing_id(&cell)),
            (None, lost_name) => lost_name.map(|cell| doubts::missing_name(&cell)),
        };
        warnings.extend(doubt.map(|why| row.fault(why)));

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
        Ok(Some(Person {
            id,
            name,
            topics: self.topics(row, exercises, warnings),
            account: self.account.and_then(|column| column.account(row)),
            is_late: self.account.is_some_and(|column| column.says_late(row)),
            ..Person::default()
        }))
    }

    fn topics(
        &self,
        row: &Row,
        exercises: &[Exercise],
        warnings: &mut Vec<Failure>,
    ) -> Vec<String> {
        let cells = self.topics.iter().map(|&at| row.cell(Some(at)));
        // A title such as `A+B` has a separator in it.
        let called = |text: &str| exercises.iter().find(|it| it.is_called(text));
        let choices = cells.flat_map(|cell| {
            let is_one = called(cell).is_some();
            cell.split(move |c| !is_one && ",;/|+，；、".contains(c))
        });
        let mut topics = Vec::new();
        for choice in choices
            .map(str::trim)
            .filter(|it| !["", "-", "无"].contains(it))
        {
            let named = Exercise::all_named_in(exercises, choice);
            if named.is_empty() {
                let names = exercises.iter().map(Exercise::name).join(", ");
                let titles = exercises.iter().map(|it| it.title(Lang::Zh)).join("、");
                warnings.push(row.fault(text!(
                    "“{choice}” is not a topic, so this student has no total. Correct it, or add it to problems/. The topics are: {names}",
                    "没有“{choice}”这道题，因此该生暂无总评。请更正题名，或把此题放入 problems 文件夹。现有的题目有：{titles}",
                )));
                topics.push(UNKNOWN_TOPIC.to_owned());
            }
            topics.extend(named.iter().map(|it| it.name().to_owned()));
        }
        topics.into_iter().unique().collect()
    }
}
