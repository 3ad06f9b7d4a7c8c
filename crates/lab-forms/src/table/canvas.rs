//! The CSV file of Canvas's gradebook, which has a column `Title (123)` for each assignment.
//!
//! On import, a blank cell erases a mark and an unknown header makes a new assignment. So every
//! other cell stays as it is, and no column is added.

use itertools::Itertools;
use lab_class::{Platform, squeezed};
use lab_course::Failure;
use lab_judge::regex;
use lab_kit::text;
use lab_office::excel::{Place, Sheet};

use super::filler::{Column, Filler};
use super::notes::Note;
use super::students::{self, Listed};
use super::{number, used_rows};
use crate::{Field, Mark, Vocabulary};

/// The student is excused, or cannot see the assignment.
const NOT_GRADED: [&str; 2] = ["EX", "N/A"];

pub(super) struct CanvasGradebook<'a> {
    sheet: &'a Sheet,
    header: u32,
    id: u32,
    names: Vec<u32>,
}

struct Assignment<'a> {
    column: u32,
    header: &'a str,
    title: &'a str,
}

impl<'a> CanvasGradebook<'a> {
    /// Canvas does not translate these headers.
    pub(super) fn recognise(sheet: &'a Sheet) -> Option<CanvasGradebook<'a>> {
        used_rows(sheet).into_iter().take(10).find_map(|header| {
            let names = columns(sheet, header, &["student", "lastname", "firstname"]);
            let id = *columns(sheet, header, &["id"]).first()?;
            let has_section = !columns(sheet, header, &["section"]).is_empty();
            (has_section && !names.is_empty()).then_some(CanvasGradebook {
                sheet,
                header,
                id,
                names,
            })
        })
    }

    pub(super) fn fill(&self, filler: &mut Filler) -> Result<(), Failure> {
        let chosen = self.choose(filler.vocabulary)?.into_iter();
        let columns: Vec<Column> = chosen
            .map(|(it, mark)| self.column(&it, mark))
            .try_collect()?;
        let with_student = |row| Some((row, self.listed(row)?));
        let rows = used_rows(self.sheet).into_iter().filter_map(with_student);
        let (rows, listed): (Vec<_>, Vec<_>) = rows.unzip();
        let class = &filler.vocabulary.class.students;
        let found = students::find(&listed, class, &mut filler.notes)?;
        for (row, student) in rows.into_iter().zip(found) {
            let Some(student) = student else { continue };
            for column in &columns {
                let old = self.cell(row, column.index);
                if NOT_GRADED.iter().any(|it| it.eq_ignore_ascii_case(old)) {
                    (filler.notes).list(Note::Locked, format!("{} {old}", student.handle));
                } else {
                    filler.fill(column, row, student);
                }
            }
        }
        Ok(())
    }

    fn cell(&self, row: u32, column: u32) -> &'a str {
        self.sheet.text(Place::new(row, column)).trim()
    }

    fn listed(&self, row: u32) -> Option<Listed> {
        let id = lab_class::table::student_number(self.cell(row, self.id)).ok()?;
        id.parse::<u64>().ok()?;
        let name = self.names.iter().map(|&it| self.cell(row, it)).join(" ");
        let others = columns(self.sheet, self.header, &["sisuserid", "sisloginid"]);
        let others = others.into_iter().map(|column| self.cell(row, column));
        Some(Listed::on_platform((Platform::Canvas, id), &name, others))
    }

    fn assignments(&self) -> Vec<Assignment<'a>> {
        let assignment = |(column, header): (u32, &'a str)| {
            let header = header.trim();
            let title = regex!(r"^(.*?)\s*[(（][0-9]+[)）]$")
                .captures(header)?
                .get(1)?
                .as_str();
            // The totals of a grading period called 2025 look like an assignment.
            let is_total =
                regex!("(?:Current|Final|Override) (?:Score|Points|Grade)$").is_match(title);
            (!is_total).then_some(Assignment {
                column,
                header,
                title,
            })
        };
        self.sheet.row(self.header).filter_map(assignment).collect()
    }

    /// The assignments that are ours, each with its mark. Titles count only if `[columns]` names
    /// none, since a gradebook may have assignments that have nothing to do with the course design.
    fn choose(&self, vocabulary: Vocabulary) -> Result<Vec<(Assignment<'a>, Mark)>, Failure> {
        let by_setting = |it: &Assignment| {
            (vocabulary.set_by_course(it.title)).or_else(|| vocabulary.set_by_course(it.header))
        };
        let by_title = |it: &Assignment| {
            let title = squeezed(it.title);
            let is_the_course = title == squeezed(&vocabulary.class.title)
                || regex!("(?:课程设计|课设|coursedesign)$").is_match(&title);
            let total = || is_the_course.then(|| Field::Mark(vocabulary.total()));
            vocabulary.field(it.title).or_else(total)
        };
        let is_alone = self.assignments().len() == 1;
        let as_the_only = |it: &Assignment| {
            (is_alone && by_setting(it).is_none()).then(|| Field::Mark(vocabulary.total()))
        };
        let ways: [&dyn Fn(&Assignment) -> _; 3] = [&by_setting, &by_title, &as_the_only];
        for field_of in ways {
            let with_mark = |it| match field_of(&it)? {
                Field::Mark(mark) => Some((it, mark)),
                _ => None,
            };
            let chosen = self
                .assignments()
                .into_iter()
                .filter_map(with_mark)
                .collect_vec();
            if !chosen
                .iter()
                .map(|(_, mark)| &mark.weights[0].0)
                .all_unique()
            {
                break;
            } else if !chosen.is_empty() {
                return Ok(chosen);
            }
        }
        Err(self.which_assignment())
    }

    fn which_assignment(&self) -> Failure {
        let headers = self.assignments().iter().map(|it| it.header).collect_vec();
        let (Some(last), all) = (headers.last(), headers.join(", ")) else {
            return Failure::from(text!(
                "this is Canvas's gradebook, but it has no column such as “Title (123)”; publish the assignment, and export the gradebook again",
                "这是 Canvas 的成绩册，但其中没有形如“作业名称 (123)”的列；请先发布作业，再重新导出",
            ));
        };
        Failure::from(text!(
            "it is not certain which of Canvas's assignments gets the marks: {all}. Name one in course.toml, for example:\n[columns]\n{last:?} = \"total\"",
            "无法确定成绩应填入 Canvas 的哪项作业：{all}。请在 course.toml 中指明，例如：\n[columns]\n{last:?} = \"总评\"",
        ))
    }

    fn column(&self, assignment: &Assignment, mut mark: Mark) -> Result<Column, Failure> {
        let has_points = |&row: &u32| {
            self.sheet
                .row(row)
                .any(|it| squeezed(it.1) == "pointspossible")
        };
        let row = used_rows(self.sheet).into_iter().find(has_points);
        let points = row.and_then(|row| number(self.cell(row, assignment.column)));
        let header = assignment.header;
        mark.scale_for_platform(points.filter(|&it| it > 0.0).ok_or_else(|| {
            Failure::from(text!(
                "“{header}” has no “Points Possible” above 0; give the assignment its points in Canvas, and export the gradebook again",
                "“{header}”在“Points Possible”一行中没有大于 0 的满分；请在 Canvas 中设好作业的分值，再重新导出",
            ))
        })?);
        Ok(Column {
            sheet: 0,
            index: assignment.column,
            header: header.to_owned(),
            field: Field::Mark(mark),
            rule: None,
            takes_absences: false,
        })
    }
}

/// The columns of the `row` that have one of these squeezed `headers`.
fn columns(sheet: &Sheet, row: u32, headers: &[&str]) -> Vec<u32> {
    let cells = sheet.row(row);
    let found = cells.filter(|(_, cell)| headers.contains(&squeezed(cell).as_str()));
    found.map(|(column, _)| column).collect()
}
