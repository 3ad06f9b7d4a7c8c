//! What another judge may show of a problem's cases, and what it cannot carry.

use itertools::Itertools;
use lab_course::Failure;
use lab_judge::{Exam, Question};
use lab_kit::text;

/// The cases that a judge shows to students: a folder's public ones, or a topic's example.
pub(crate) fn samples(exam: &Exam) -> Vec<&Question> {
    match exam.exercise().folder() {
        Some(_) => exam.public_questions().unique_by(|it| &it.input).collect(),
        None => vec![exam.example()],
    }
}

/// Refuses a problem with data files, since a case in this `format` has only the standard streams.
pub(crate) fn refuse_data_files(exam: &Exam, format: &str) -> Result<(), Failure> {
    let all = exam.questions().iter().map(|it| &it.files);
    let mut names = all.flat_map(|files| files.given.keys().chain(&files.written));
    let Some(name) = names.next() else {
        return Ok(());
    };
    let why = Failure::from(text!(
        "its cases use the data file {name}, which the {format} format cannot carry; export the other topics by name, or export for Gradescope",
        "本题的测试用例要用到数据文件 {name}，而 {format} 格式不支持数据文件；请指定其他题目导出，或改为导出到 Gradescope",
    ));
    Err(why.in_file(exam.topic()))
}
