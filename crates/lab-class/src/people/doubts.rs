//! Warnings about roster entries that are probably not what the author meant.

use lab_course::Failure;
use lab_judge::regex;
use lab_kit::text;

/// Whether `cell` is what a spreadsheet or a script leaves where a value is missing.
pub(super) fn is_error_value(cell: &str) -> bool {
    // `Nan` is a name, so the case matters here.
    regex!(r"^(?:#[^0-9 ].*|#|Err:[0-9]+|NaN|nan|NULL|null|None|<NA>|N/A|n/a)$").is_match(cell)
}

/// Whether `cell` is a placeholder for a student number that is not known.
pub(super) fn is_missing_id(cell: &str) -> bool {
    let stand_in = regex!(
        r"(?i)^(?:nan|nat|na|n/a|null|none|nil|undefined|-?inf(?:inity)?|true|false|tbd|无|暂无|待定|0|[-—/?.]+)$"
    );
    is_error_value(cell) || stand_in.is_match(cell)
}

/// Whether `id` has the usual form of a student number, such as `2024001` or `B-2024-001`.
pub(super) fn is_usual_id(id: &str) -> bool {
    regex!(r"^[A-Za-z0-9][A-Za-z0-9_-]*$").is_match(id) && id.contains(|c: char| c.is_ascii_digit())
}

pub(super) fn missing_id(cell: &str) -> Failure {
    Failure::from(text!(
        "“{cell}” is not a student number, so this student can be matched only by name; enter the number",
        "“{cell}”不是学号，该生只能按姓名匹配；请补填学号",
    ))
}

pub(super) fn missing_name(cell: &str) -> Failure {
    Failure::from(text!(
        "“{cell}” is not a name, so this student can be matched only by number; enter the name",
        "“{cell}”不是姓名，该生只能按学号匹配；请补填姓名",
    ))
}

pub(super) fn missing_student(cell: &str) -> Failure {
    Failure::from(text!(
        "this row has “{cell}” and no number or name, so it is left out",
        "此行只有“{cell}”，没有学号和姓名，已跳过",
    ))
}

pub(super) fn unusual_id(id: &str) -> Failure {
    Failure::from(text!(
        "“{id}” does not look like the other student numbers; check it",
        "“{id}”与其他学号的形式不同，请核对",
    ))
}

pub(super) fn teams_filled_down() -> Failure {
    Failure::from(text!(
        "each team is named in only one row, as when merged cells are saved as CSV, so a student \
         with a blank cell is put in the team above. Write - for a student who has no team",
        "每个组号只写在一行（合并单元格另存为 CSV 后就是这样），因此组号空白的学生已归入上一行的小组。不属于任何小组的学生，请填“无”",
    ))
}

pub(super) fn two_teams(student: &str, first: &str, second: &str) -> Failure {
    Failure::from(text!(
        "{student} is in two teams, {first} and {second}, and so is graded alone; keep one of them",
        "{student} 同时属于“{first}”和“{second}”两个小组，暂按个人评分；请只保留一个",
    ))
}

pub(super) fn no_name_column() -> Failure {
    Failure::from(text!(
        "no column of names was recognised, so the names are blank; if there is one, give it the \
         header `name`",
        "没有找到姓名一列，姓名均已留空；如果有这一列，请把表头改为“姓名”",
    ))
}

pub(super) fn no_id_column() -> Failure {
    Failure::from(text!(
        "no column of student numbers was recognised, so the numbers are blank; if there is one, \
         give it the header `student id`",
        "没有找到学号一列，学号均已留空；如果有这一列，请把表头改为“学号”",
    ))
}
