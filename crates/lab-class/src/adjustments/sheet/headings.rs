//! What each column means, in a sheet with a row for each student.

use lab_course::Failure;
use lab_judge::regex;
use lab_kit::{Text, half_width, text};

use super::{Item, Rubric};
use crate::Label;
use crate::adjustments::rubric::squeezed;
use crate::table::Row;

/// The headers of the student's number and name, the most certain first.
#[rustfmt::skip]
pub(super) const IDS: [&str; 10] = [
    "学号", "學號", "学生学号", "学籍号", "studentid", "studentnumber", "studentno", "sisuserid", "idnumber", "id",
];
#[rustfmt::skip]
pub(super) const NAMES: [&str; 8] = [
    "姓名", "学生姓名", "name", "fullname", "studentname", "名字", "student", "学生",
];

/// The words that may follow an item's name, and the item that they mean when they stand alone.
#[rustfmt::skip]
const ENDINGS: [(&str, Role, Option<Item>); 7] = [
    ("总成绩 成绩 得分 分数 评分 小计 合计 总分 等级 分 marks mark score grade points total", Role::Mark, None),
    ("教师评语 老师评语 评语 评价 意见 comments comment feedback", Role::Reason, Some(Item::Comment)),
    ("扣分原因 加分原因 调整原因 说明 理由 原因 reason", Role::Reason, Some(Item::Total)),
    ("加减分 加扣分 加分 调整 bonus adjustment change", Role::Bonus, Some(Item::Total)),
    ("扣分 减分 penalty deduction", Role::Penalty, Some(Item::Total)),
    ("备注 考试状态 notes note remarks status", Role::Notes, Some(Item::Total)),
    ("总评成绩 最终成绩 综合成绩 finalmark finalgrade", Role::Mark, Some(Item::Total)),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Mark,
    /// Points to add, unless they have a sign.
    Bonus,
    /// Points to take off.
    Penalty,
    Reason,
    /// The teacher's private notes. Only an absence is read from them.
    Notes,
}

#[derive(Debug)]
pub(super) struct Heading {
    pub(super) column: usize,
    /// The header as it was written.
    pub(super) text: String,
    /// `None` if the column is not about any item.
    pub(super) meaning: Option<(Item, Role)>,
    /// The full mark that the header gives, as in `报告（20分）`.
    pub(super) out_of: Option<f64>,
    /// The weight that the header gives, as in `报告（20%）`.
    percent: Option<f64>,
}

/// The column that names the students, if `row` is a header.
pub(super) fn student_column(row: &Row) -> Option<usize> {
    let has_others = row.cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
    let first = |names: &[&str]| row.columns(names).first().copied();
    first(&IDS).or_else(|| first(&NAMES)).filter(|_| has_others)
}

/// Whether the row gives each column's full mark, and not a student's marks.
pub(super) fn is_of_full_marks(row: &Row) -> bool {
    regex!(r"^(?:满分|分值|总分值|pointspossible|outof|max|maximum|fullmarks?)$")
        .is_match(&label(row))
}

/// The first cell that is not empty, as letters and digits.
pub(super) fn label(row: &Row) -> String {
    let first = row.cells.iter().find(|cell| !cell.is_empty());
    first.map_or(String::new(), |cell| squeezed(cell))
}

impl Heading {
    /// Reads one column of a header of several `rows`, which may have merged cells.
    pub(super) fn read(rows: &[&Row], column: usize, rubric: &Rubric) -> Heading {
        let mut heading = Heading {
            column,
            text: String::new(),
            meaning: None,
            out_of: None,
            percent: None,
        };
        if let Some(row) = rows.iter().find(|row| is_of_full_marks(row)) {
            heading.take_scale(&format!("({})", row.cell(Some(column))));
        }
        // The lowest name decides. A cell above it may span several columns.
        for (level, row) in rows.iter().enumerate().rev() {
            let cell = row.cell(Some(column));
            let name = heading.take_scale(cell);
            if !name.contains(char::is_alphabetic) {
                continue;
            }
            heading.text = cell.to_owned();
            if spans_several(&rows[level..], column) {
                break;
            }
            let above = rows[..level].last().and_then(|above| {
                let mut to_the_left = above.cells.iter().take(column + 1).rev();
                to_the_left.find(|cell| !cell.is_empty())
            });
            let in_group = |group| meaning(&format!("{}{name}", Label::read(group).name), rubric);
            heading.meaning = above.and_then(|group| in_group(group));
            // The group's full mark is the whole item's, and not a criterion's.
            if let (Some(group), Some((Item::Manual(_) | Item::Topic(_), _))) =
                (above, &heading.meaning)
            {
                heading.take_scale(group);
            }
            let alone = || meaning(cell, rubric).or_else(|| meaning(&name, rubric));
            heading.meaning = heading.meaning.or_else(alone);
            break;
        }
        heading
    }

    /// Notes the full mark and the weight that `cell` gives, and returns the rest of it.
    fn take_scale(&mut self, cell: &str) -> String {
        let label = Label::read(cell);
        self.percent = self.percent.or(label.percent);
        self.out_of = self.out_of.or(label.out_of);
        label.name
    }

    /// Under `报告（20%）`, some teachers write marks out of 100, and others out of 20.
    pub(super) fn check_weight(&self, numbers: &[f64]) -> Result<(), Failure> {
        let (text, highest) = (&self.text, numbers.iter().copied().fold(0.0, f64::max));
        match self.percent {
            Some(percent) if highest > 0.0 && highest <= percent && percent < 100.0 => {
                Err(Failure::from(text!(
                    "no mark under “{text}” is above {percent}, so they may be out of {percent} or \
                     out of 100; add “(out of {percent})” or “(out of 100)” to the header",
                    "“{text}”一列的分数都不超过 {percent}，无法判断满分是 {percent} 还是 100；请在表头后加上“（{percent}分）”或“（100分）”",
                )))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn sums_are_not_used(&self) -> Failure {
        let text = &self.text;
        Failure::from(text!(
            "the numbers under “{text}” are not used, since they look like the sheet's own sums. \
             To set totals by hand, fill in that column only for those students",
            "“{text}”一列的数看来是表格自行算出的，没有采用。如需直接给出总评，请只在这几名学生的行中填写",
        ))
    }

    /// Whether the column is one that class lists have, and that holds no marks.
    pub(super) fn is_about_the_student(&self) -> bool {
        let words = regex!(
            r"号|班|组$|年级|年龄|等级|排名|名次|题目?$|^(?:no|number|row|id|class|section|team|group|year|band|rank|topics?|)$"
        );
        words.is_match(&squeezed(&self.text))
    }
}

/// Whether the first of `rows` names a group of columns that have only numbers or dates as names.
fn spans_several(rows: &[&Row], column: usize) -> bool {
    let is_filled = |row: &Row, column| !row.cell(Some(column)).is_empty();
    let has_both = |row: &&Row| is_filled(row, column) && is_filled(row, column + 1);
    !is_filled(rows[0], column + 1) && rows[1..].iter().any(has_both)
}

fn meaning(name: &str, rubric: &Rubric) -> Option<(Item, Role)> {
    // `find` drops a remark in brackets from the total, but `总评（调整前）` is another column.
    let find = |name: &str| rubric.find(name).filter(|item| is_whole_name(item, name));
    match find(name) {
        Some(Item::Comment) => return Some((Item::Comment, Role::Reason)),
        Some(item) => return Some((item, Role::Mark)),
        None => {}
    }
    let name = squeezed(name);
    ENDINGS.iter().find_map(|(endings, role, alone)| {
        let stems = endings.split(' ').filter_map(|it| name.strip_suffix(it));
        let mut items = stems.filter_map(|stem| match stem {
            "" => alone.clone(),
            stem => rubric.find(stem).filter(|item| *item != Item::Comment),
        });
        Some((items.next()?, *role))
    })
}

fn is_whole_name(item: &Item, name: &str) -> bool {
    *item != Item::Total || !half_width(name).contains('(')
}

/// The error for a header in which no column is about an item.
pub(super) fn expected(rubric: &Rubric) -> Failure {
    let Text { en, zh } = rubric.manual_items();
    Failure::from(text!(
        "no marks were read from this table. Expected the columns student, item, score and reason; \
         or a row for each student, with columns named {en}total, comment or for a topic. A manual \
         item must be listed under [manual] in course.toml",
        "没有从此表读到分数。表头应为“学生、项目、分数、说明”四列；或者每名学生一行，除学号、姓名外，各列以{zh}总评、评语或题名为表头。人工评分项须先写入 course.toml 的 [manual]",
    ))
}
