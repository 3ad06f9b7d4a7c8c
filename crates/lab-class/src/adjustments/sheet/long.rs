//! A sheet with a row for each mark: student, item, score and reason.

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::text;

use super::{Item, Reader, Rubric, Value, doubt_percentage};
use crate::table::Row;

/// The accepted headers of each column. The first two are the English and Chinese ones that we
/// write.
pub(super) const HEADERS: [&[&str]; 4] = [
    &["student", "学生", "学号", "studentid", "id", "姓名", "name"],
    &["item", "项目", "评分项", "题目", "topic"],
    &["score", "分数", "成绩", "得分", "mark"],
    &["reason", "说明", "理由", "原因", "备注", "评语", "comment"],
];

/// Where the columns of one sheet are.
pub(super) struct Columns {
    /// In the order of the headers.
    positions: [Option<usize>; 4],
    width: usize,
}

impl Columns {
    /// The order of a sheet that has no header.
    pub(super) const USUAL: Columns = Columns {
        positions: [Some(0), Some(1), Some(2), Some(3)],
        width: HEADERS.len(),
    };

    fn under(header: &Row) -> Columns {
        Columns {
            positions: HEADERS.map(|names| header.columns(names).first().copied()),
            width: header.cells.len(),
        }
    }

    /// A reason that was typed with commas and no quotes makes its row wider than the header.
    fn reason(&self, row: &Row) -> String {
        let reason = self.positions[3];
        let run_on = row.cells.iter().skip(self.width).map(String::as_str);
        let run_on = run_on.filter(|_| reason == Some(self.width - 1));
        let parts = [row.cell(reason)].into_iter().chain(run_on);
        parts.filter(|part| !part.is_empty()).join(", ")
    }
}

pub(super) fn is_header(row: &Row) -> bool {
    Columns::under(row).positions.iter().flatten().count() > 1
}

/// Whether `header` has this form's columns, and no column for an item.
pub(super) fn is_whole_header(header: &Row, rubric: &Rubric) -> bool {
    let is_item = |cell: &String| rubric.find(cell).is_some_and(|it| it != Item::Comment);
    !Columns::under(header).positions[..3].contains(&None) && !header.cells.iter().any(is_item)
}

impl Reader<'_> {
    pub(super) fn read_long(&mut self, rows: &[Row], header: Option<usize>) -> Result<(), Failure> {
        let columns = header.map_or(Columns::USUAL, |at| Columns::under(&rows[at]));
        let (above, rows) = rows.split_at(header.map_or(0, |at| at + 1));
        self.sheet.is_filled_in |= above.len() > 1 || !rows.iter().all(|it| self.is_as_started(it));
        rows.iter()
            .try_for_each(|row| self.read_long_row(row, &columns))
    }

    /// Whether the row could be one that we wrote, with nothing added to it.
    fn is_as_started(&self, row: &Row) -> bool {
        let item = self.rubric.find(row.cell(Some(1)));
        matches!(item, Some(Item::Manual(_))) && row.cells.iter().skip(2).all(String::is_empty)
    }

    pub(super) fn read_long_row(&mut self, row: &Row, columns: &Columns) -> Result<(), Failure> {
        let [student, item, score, _] = columns.positions;
        let (item, score, reason) = (row.cell(item), row.cell(score), columns.reason(row));
        if (score.is_empty() && reason.is_empty() && row.cells.len() > 1) || is_header(row) {
            return Ok(());
        }
        let is_comment = score.is_empty() && !reason.is_empty();
        if !is_comment && (row.cell(student).is_empty() || item.is_empty()) {
            return Err(row.fault(text!(
                "expected a student, an item, a score and a reason, separated by commas",
                "每行应依次填写学生、项目、分数、说明，用逗号分隔",
            )));
        }
        let found = match item {
            "" => Ok(Item::Comment),
            name => self.rubric.item(name),
        };
        let found = found.map_err(|why| row.fault(why));
        let (item, who) = match found.and_then(|item| Ok((item, row.id(student)?))) {
            // The first release ignored every row without a score, so such a row stops nothing.
            Err(why) if is_comment => {
                self.sheet.warnings.push(why);
                return Ok(());
            }
            found => found?,
        };
        let written = self.rubric.read(&item, score, None);
        let written = written.map_err(|why| row.fault(why))?;
        let Some(student) = self.student(row, &who) else {
            return Ok(());
        };
        if let Some(number) = written.plain_number() {
            self.unscaled.entry(item.clone()).or_default().push(number);
            if let Some(doubt) = doubt_percentage(number, self.rubric.max(&item)) {
                self.warn(row, doubt);
            }
        }
        self.add(row, &student, item, Value { written, reason })
    }
}
