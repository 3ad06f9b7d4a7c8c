//! Tables that have a row for each criterion and a column for its mark, or the other way round.

use itertools::Itertools;
use lab_class::Label;
use lab_course::CourseSettings;
use lab_judge::regex;
use lab_kit::layout::width;
use lab_office::word::Slot;
use lab_office::xml::Node;

use super::boxes::names_a_band;
use super::columns::Column;
use super::grid::{Cell, Grid};
use super::question::{Answer, Choice, Question, Scale};

/// A cell that is wider than this, in narrow letters, describes a criterion and names nothing else.
const WIDEST_NAME: usize = 12;

/// The questions of a table's criteria, and every cell that a header has spoken for.
#[derive(Default)]
pub(super) struct Rubric<'a> {
    pub(super) questions: Vec<Question<'a>>,
    pub(super) covered: Vec<Node<'a>>,
}

impl<'a> Rubric<'a> {
    pub(super) fn read(&mut self, grid: &Grid<'a>, course: &CourseSettings) {
        self.read_downwards(grid, course, 1);
        // `成绩` with one free cell beside it is a label, and not the header of a row of marks.
        self.read_downwards(&grid.turned(), course, 2);
        let rest = grid
            .cells
            .iter()
            .filter(|it| it.is_free && !self.covered.contains(&it.node));
        for question in rest.filter_map(|it| without_header(grid, it)).collect_vec() {
            self.covered.extend(question.paragraph().parent());
            self.questions.push(question);
        }
    }

    fn read_downwards(&mut self, grid: &Grid<'a>, course: &CourseSettings, least_cells: usize) {
        let headers = header_rows(grid, course);
        for cell in grid.cells.iter().filter(|it| it.is_free) {
            let Some((row, header, column)) = header_of(cell, &headers) else {
                continue;
            };
            let is_under = |at| grid.at(header.rows.end + at, header.columns.start);
            let has_enough = least_cells == 1
                || (0..least_cells).all(|at| is_under(at).is_some_and(|it| it.is_free));
            let is_for_marks = matches!(column, Column::Mark | Column::WeightedMark);
            if self.covered.contains(&cell.node)
                || !has_enough
                || (least_cells > 1 && !is_for_marks)
            {
                continue;
            }
            let answer = match column {
                Column::Tick => ticks(grid, cell, row),
                Column::Band => Slot::of_cell(cell.node).map(Answer::Write),
                _ if is_for_marks => Slot::of_cell(cell.node).map(Answer::Write),
                // The header may itself be the label, as in `项目得分 | 最终成绩`.
                Column::Unknown
                    if header.rows.end == cell.rows.start
                        && !grid.left_of(cell).first().is_some_and(|it| is_a_name(it)) =>
                {
                    continue;
                }
                // In `总分 | | 等级 | |`, the columns above mean nothing.
                _ if grid.right_of(cell).is_some_and(is_a_name) => continue,
                _ => None,
            };
            let Some(mut question) = answer.map(|it| describe(grid, cell, row, it)) else {
                self.covered.push(cell.node);
                continue;
            };
            if question.labels.is_empty() {
                continue;
            }
            let wider = grid
                .above(header)
                .filter(|it| it.columns.len() > header.columns.len());
            question.groups.extend(wider.map(|it| it.text.clone()));
            question.wants_band |= column == Column::Band;
            if column == Column::WeightedMark {
                question.scale.out_of = question.scale.percent;
                question.scale.is_unclear |= question.scale.percent.is_none();
            } else if is_for_marks {
                question.scale = question.scale.and(Scale::of_label(&header.text));
            }
            self.covered.push(cell.node);
            self.questions.push(question);
        }
    }
}

type HeaderRow<'g, 'a> = Vec<(&'g Cell<'a>, Column)>;

/// The rows that have no free cell, except perhaps in the corner.
fn header_rows<'g, 'a>(grid: &'g Grid<'a>, course: &CourseSettings) -> Vec<HeaderRow<'g, 'a>> {
    let rows = grid.cells.iter().map(|it| it.rows.start).dedup();
    let rows = rows.map(|row| grid.row(row));
    let full = rows.filter(|row| row.len() > 1 && row[1..].iter().all(|it| !it.is_free));
    let read = |row: Vec<&'g Cell<'a>>| {
        let is_band = |cell: &Cell| names_a_band(&cell.text, course);
        let has_bands = row.iter().filter(|it| is_band(it)).count() > 1;
        let column = |cell: &Cell| match has_bands && is_band(cell) {
            true => Column::Tick,
            false => Column::called(&cell.text),
        };
        row.into_iter().map(|it| (it, column(it))).collect()
    };
    full.map(read).collect()
}

/// The nearest header above `cell` that is exactly as wide, with its row.
fn header_of<'h, 'g, 'a>(
    cell: &Cell,
    headers: &'h [HeaderRow<'g, 'a>],
) -> Option<(&'h HeaderRow<'g, 'a>, &'g Cell<'a>, Column)> {
    headers.iter().rev().find_map(|row| {
        let is_above = |it: &Cell| it.columns == cell.columns && it.rows.end <= cell.rows.start;
        let &(header, column) = row.iter().find(|(it, _)| is_above(it))?;
        // A row of details, such as `课程 | 数据结构`, is no header.
        let is_of_marks = row[1..]
            .iter()
            .any(|(_, it)| matches!(it, Column::Mark | Column::Tick));
        (column != Column::Unknown || is_of_marks).then_some((row, header, column))
    })
}

/// Reads the cells to the left of `cell`, each by its column in the `header`.
fn describe<'a>(
    grid: &Grid<'a>,
    cell: &Cell,
    header: &HeaderRow,
    answer: Answer<'a>,
) -> Question<'a> {
    let mut question = Question::new(Vec::new(), answer);
    question.is_in_rubric = true;
    question.scale = Scale::of_unit(&cell.text);
    let column_of = |other: &Cell| {
        let found = header.iter().find(|(it, _)| it.columns == other.columns);
        found.map_or(Column::Unknown, |&(_, column)| column)
    };
    // The full mark may also stand after the mark.
    let after = grid
        .right_of(cell)
        .filter(|it| matches!(column_of(it), Column::FullMark | Column::Weight));
    for other in after.into_iter().chain(grid.left_of(cell)) {
        let (column, is_own) = (column_of(other), other.rows == cell.rows);
        let (scale, has_label) = (Scale::of_cell(other, column), !question.labels.is_empty());
        match column {
            // What is further left belongs to another place.
            _ if other.is_free && has_label => break,
            // One mark for several rows is out of all their points.
            Column::FullMark if other.rows.len() < cell.rows.len() => {
                let column = grid.cells.iter().filter(|it| it.columns == other.columns);
                let own = column.filter(|it| cell.rows.contains(&it.rows.start));
                let out_of: Option<f64> = own
                    .map(|it| Scale::of_cell(it, Column::FullMark)?.out_of)
                    .sum();
                let sum = out_of.map(|it| Scale {
                    out_of: Some(it),
                    ..Scale::default()
                });
                question.scale = question.scale.and(sum.unwrap_or(Scale::UNCLEAR));
            }
            Column::FullMark | Column::Weight if scale.is_some() || !is_a_name(other) => {
                question.scale = question
                    .scale
                    .and(scale.filter(|_| is_own).unwrap_or(Scale::UNCLEAR));
            }
            Column::Tick => {}
            Column::Serial if !is_a_name(other) => {}
            _ if other.is_free => {}
            _ if scale.is_some() => {
                // A number under a header that we do not know may be the full mark, or may not.
                let is_first = other.columns.start == 0;
                let scale = scale.filter(|it| *it != Scale::default() && is_own);
                let unclear = Scale {
                    is_unclear: !is_first,
                    ..Scale::default()
                };
                question.scale = question.scale.and(scale.unwrap_or(unclear));
            }
            _ if is_own => question.labels.push(other.text.clone()),
            _ if other.rows.len() > cell.rows.len() => question.groups.push(other.text.clone()),
            _ => {}
        }
    }
    question
}

/// The cells of `cell`'s row under the bands. `None` unless `cell` is the first of them.
fn ticks<'a>(grid: &Grid<'a>, cell: &Cell, header: &HeaderRow) -> Option<Answer<'a>> {
    let bands = header.iter().filter(|(_, column)| *column == Column::Tick);
    let choice = |(band, _): &(&Cell, Column)| {
        let own = grid.at(cell.rows.start, band.columns.start);
        let own = own.filter(|it| it.is_free && it.columns == band.columns)?;
        Some(Choice {
            name: band.text.clone(),
            slot: Slot::of_cell(own.node)?,
            tick: "√",
        })
    };
    let choices: Vec<Choice> = bands.map(choice).collect::<Option<_>>()?;
    let is_first = choices[0].slot.paragraph.parent()?.id() == cell.node.id();
    is_first.then_some(Answer::Choose(choices))
}

/// A row such as `报告（20分） | 内容完整，格式规范 | |` needs no header.
fn without_header<'a>(grid: &Grid<'a>, cell: &Cell<'a>) -> Option<Question<'a>> {
    let nearest = *grid.left_of(cell).first()?;
    let is_scale = Scale::of_cell(nearest, Column::Unknown).is_some();
    if grid.right_of(cell).is_some() || !(is_scale || width(&nearest.text) > WIDEST_NAME) {
        return None;
    }
    let question = describe(
        grid,
        cell,
        &Vec::new(),
        Answer::Write(Slot::of_cell(cell.node)?),
    );
    let has_points = |it: &String| regex!(r"\d\s*分\s*[）)]$").is_match(it);
    let has_scale = question.scale.out_of.is_some() || question.labels.iter().any(has_points);
    (has_scale && !question.labels.is_empty()).then_some(question)
}

fn is_a_name(cell: &Cell) -> bool {
    !cell.is_free && Label::read(&cell.text).name.contains(char::is_alphabetic)
}
