//! Two sheets of the workbook that show how far the course objectives were attained (达成度).
//!
//! Every figure is a formula, so that a reviewer can follow it. Each also has its result stored,
//! for programs that show a workbook without computing it.

use itertools::Itertools;
use lab_course::{MarkItem, Objective};
use lab_kit::{Lang, layout};
use rust_xlsxwriter::utility::{quote_sheet_name, row_col_to_cell, row_col_to_cell_absolute};
use rust_xlsxwriter::{
    Chart, ChartDataLabel, ChartLegendPosition, ChartType, Format, FormatAlign, Formula, Workbook,
    Worksheet, XlsxError,
};

use super::xlsx::{header_format, plain_format};
use crate::{ItemHeading, Score, Transcript, Transcripts};

/// Stands where there is no figure. `AVERAGE` and `COUNT` pass over it.
const NONE: &str = "—";

/// On the students' sheet, the header and the full marks come first.
const FULL_MARKS_ROW: u32 = 1;
const FIRST_STUDENT_ROW: u32 = 2;

/// On the students' sheet, the number and the name come first.
const FIRST_MARK_COLUMN: u16 = 2;

pub(super) struct ObjectiveSheets<'a> {
    objectives: &'a [Objective],
    class: &'a Transcripts,
    /// The items that support any objective.
    items: Vec<&'a ItemHeading>,
    lang: Lang,
}

impl<'a> ObjectiveSheets<'a> {
    pub(super) fn new(objectives: &'a [Objective], class: &'a Transcripts, lang: Lang) -> Self {
        let is_used = |it: &&ItemHeading| objectives.iter().any(|own| weight(own, it).is_some());
        ObjectiveSheets {
            objectives,
            class,
            items: class.items.iter().filter(is_used).collect(),
            lang,
        }
    }

    /// Adds nothing if the course has no objectives.
    pub(super) fn add_to(&self, workbook: &mut Workbook) -> Result<(), XlsxError> {
        if self.objectives.is_empty() || self.class.students.is_empty() {
            return Ok(());
        }
        let (mut summary, mut students) = (Worksheet::new(), Worksheet::new());
        self.write_summary(summary.set_name(self.summary_name())?)?;
        self.write_students(students.set_name(self.students_name())?)?;
        for mut sheet in [summary, students] {
            sheet.set_paper_size(9).set_print_fit_to_pages(1, 0);
            workbook.push_worksheet(sheet);
        }
        Ok(())
    }

    fn summary_name(&self) -> &'static str {
        self.lang.pick("Objectives", "课程目标达成度")
    }

    fn students_name(&self) -> &'static str {
        self.lang.pick("Attainment", "学生达成度")
    }

    /// A row for each objective: its weights, and then the class's figures.
    fn write_summary(&self, sheet: &mut Worksheet) -> Result<(), XlsxError> {
        let lang = self.lang;
        let weights = (self.items.iter()).map(|it| title(it) + lang.pick(" weight", " 权重"));
        let figures = [
            lang.pick("Attainment", "达成度"),
            lang.pick("Expected", "期望值"),
            lang.pick("Attained", "是否达成"),
            lang.pick("Students counted", "计入人数"),
            lang.pick("Students who attained it", "达到期望值的人数"),
        ];
        let first = lang.pick("Objective", "课程目标").to_owned();
        let headers = [first]
            .into_iter()
            .chain(weights)
            .chain(figures.map(str::to_owned));
        write_headers(sheet, headers)?;
        let longest = self.objectives.iter().map(|it| layout::width(&it.name));
        sheet.set_column_width(0, longest.fold(12, usize::max).min(60) as f64 + 2.0)?;

        for (index, objective) in (0..).zip(self.objectives) {
            let row = u32::from(index) + 1;
            sheet.write_string_with_format(row, 0, &objective.name, &plain_format())?;
            for (column, item) in (1..).zip(&self.items) {
                sheet.write_with_format(
                    row,
                    column,
                    weight(objective, item),
                    &centred("General"),
                )?;
            }
            self.write_figures(sheet, index, objective)?;
        }
        let below = self.objectives.len() as u32 + 2;
        let method = [
            lang.pick(
                "A student's attainment = Σ (mark ÷ full mark × weight) ÷ Σ weight, over the items that they had to do.",
                "学生达成度 = Σ（得分 ÷ 满分 × 权重）÷ Σ 权重，未选做的题目不计。",
            ),
            lang.pick(
                "The class's is the mean of these. A student with a missing mark or an absence is not counted.",
                "全班达成度为各学生达成度的平均值；缺考或尚缺成绩的学生不计入。",
            ),
        ];
        sheet.write_column(below, 0, method)?;
        sheet.insert_chart(below + 3, 0, &self.chart())?;
        Ok(())
    }

    fn write_figures(
        &self,
        sheet: &mut Worksheet,
        index: u16,
        objective: &Objective,
    ) -> Result<(), XlsxError> {
        let (row, first) = (u32::from(index) + 1, self.attainment_column());
        let [mean_cell, expected_cell] = [first, first + 1].map(|it| row_col_to_cell(row, it));
        let last_row = FIRST_STUDENT_ROW + self.class.students.len() as u32 - 1;
        let [top, bottom] = [FIRST_STUDENT_ROW, last_row]
            .map(|row| row_col_to_cell_absolute(row, self.column_of_objective(index)));
        let all = format!("{}!{top}:{bottom}", quote_sheet_name(self.students_name()));

        let known = self
            .class
            .students
            .iter()
            .filter_map(|it| self.attainment(objective, it));
        let known = known.collect_vec();
        let mean = (!known.is_empty())
            .then(|| thousandths(known.iter().sum::<f64>() / known.len() as f64));
        let (yes, no) = (
            self.lang.pick("yes", "达成"),
            self.lang.pick("no", "未达成"),
        );
        let verdict = mean.map_or(NONE, |it| if it >= objective.expected { yes } else { no });
        let attained = known.iter().filter(|&&it| it >= objective.expected).count();
        let figures = [
            (
                0,
                format!(r#"IF(COUNT({all})=0,"{NONE}",ROUND(AVERAGE({all}),3))"#),
                shown(mean),
                "0.000",
            ),
            (
                2,
                format!(
                    r#"IF(COUNT({all})=0,"{NONE}",IF({mean_cell}>={expected_cell},"{yes}","{no}"))"#
                ),
                verdict.to_owned(),
                "General",
            ),
            (3, format!("COUNT({all})"), known.len().to_string(), "0"),
            (
                4,
                format!(r#"COUNTIF({all},">="&{expected_cell})"#),
                attained.to_string(),
                "0",
            ),
        ];
        for (offset, formula, result, format) in figures {
            let formula = Formula::new(formula).set_result(result);
            sheet.write_formula_with_format(row, first + offset, formula, &centred(format))?;
        }
        sheet.write_number_with_format(row, first + 1, objective.expected, &centred("0.00"))?;
        Ok(())
    }

    fn chart(&self) -> Chart {
        let (name, last_row) = (self.summary_name(), self.objectives.len() as u32);
        let mut chart = Chart::new(ChartType::Column);
        for column in [self.attainment_column(), self.attainment_column() + 1] {
            (chart.add_series().set_name((name, 0, column)))
                .set_categories((name, 1, 0, last_row, 0))
                .set_values((name, 1, column, last_row, column))
                .set_data_label(ChartDataLabel::new().show_value());
        }
        let title = self
            .lang
            .pick("Attainment of the course objectives", "课程目标达成度");
        chart.title().set_name(title);
        chart.y_axis().set_min(0).set_max(1).set_num_format("0.0");
        chart.legend().set_position(ChartLegendPosition::Bottom);
        chart.set_width(680).set_height(360);
        chart
    }

    /// A row for each student: their marks, and then their attainment of each objective.
    fn write_students(&self, sheet: &mut Worksheet) -> Result<(), XlsxError> {
        let (lang, text, mark) = (self.lang, centred("@"), centred("General"));
        let person =
            [lang.pick("Student ID", "学号"), lang.pick("Name", "姓名")].map(str::to_owned);
        let titles = self.items.iter().map(|it| title(it));
        let names = self.objectives.iter().map(|it| it.name.clone());
        write_headers(sheet, person.into_iter().chain(titles).chain(names))?;
        sheet.set_freeze_panes(FIRST_STUDENT_ROW, FIRST_MARK_COLUMN)?;
        let full_marks = lang.pick("Full mark", "满分");
        sheet.merge_range(FULL_MARKS_ROW, 0, FULL_MARKS_ROW, 1, full_marks, &text)?;
        let maxima =
            (self.items.iter().map(|it| it.max)).chain(self.objectives.iter().map(|_| 1.0));
        sheet.write_row_with_format(FULL_MARKS_ROW, FIRST_MARK_COLUMN, maxima, &mark)?;

        for (row, student) in (FIRST_STUDENT_ROW..).zip(&self.class.students) {
            sheet.write_row_with_format(row, 0, [&student.id, &student.name], &text)?;
            for (column, item) in (FIRST_MARK_COLUMN..).zip(&self.items) {
                match student.score(&item.item) {
                    Score::Points(points) => sheet.write_with_format(row, column, *points, &mark),
                    Score::Absence(word) => sheet.write_with_format(row, column, word, &mark),
                    Score::NotTaken => sheet.write_with_format(row, column, NONE, &mark),
                    Score::Pending => sheet.write_blank(row, column, &mark),
                }?;
            }
            for (index, objective) in (0..).zip(self.objectives) {
                let formula = Formula::new(self.formula(index, student, row));
                let formula = formula.set_result(shown(self.attainment(objective, student)));
                let column = self.column_of_objective(index);
                sheet.write_formula_with_format(row, column, formula, &centred("0.000"))?;
            }
        }
        Ok(())
    }

    /// The formula for what [`ObjectiveSheets::attainment`] computes.
    fn formula(&self, index: u16, student: &Transcript, row: u32) -> String {
        let objective = &self.objectives[usize::from(index)];
        let (mut marks, mut terms, mut weights) = (Vec::new(), Vec::new(), Vec::new());
        for (at, item) in (0..).zip(&self.items) {
            if weight(objective, item).is_some() && *student.score(&item.item) != Score::NotTaken {
                let mark = row_col_to_cell(row, FIRST_MARK_COLUMN + at);
                let max = row_col_to_cell_absolute(FULL_MARKS_ROW, FIRST_MARK_COLUMN + at);
                let weight = row_col_to_cell_absolute(u32::from(index) + 1, 1 + at);
                let weight = format!("{}!{weight}", quote_sheet_name(self.summary_name()));
                terms.push(format!("{mark}/{max}*{weight}"));
                marks.push(mark);
                weights.push(weight);
            }
        }
        let (count, marks) = (marks.len(), marks.join(","));
        let [terms, weights] = [terms, weights].map(|it| it.join("+"));
        match count {
            0 => format!(r#""{NONE}""#),
            _ => format!(r#"IF(COUNT({marks})<{count},"{NONE}",ROUND(({terms})/({weights}),3))"#),
        }
    }

    fn attainment(&self, objective: &Objective, student: &Transcript) -> Option<f64> {
        match self.class.mean(student, &objective.weights) {
            Score::Points(points) => Some(thousandths(points / 100.0)),
            _ => None,
        }
    }

    /// On the summary, the class's attainment follows the objective's name and its weights.
    fn attainment_column(&self) -> u16 {
        1 + self.items.len() as u16
    }

    /// On the students' sheet.
    fn column_of_objective(&self, index: u16) -> u16 {
        FIRST_MARK_COLUMN + self.items.len() as u16 + index
    }
}

fn weight(objective: &Objective, item: &ItemHeading) -> Option<f64> {
    let found = objective.weights.iter().find(|it| it.0 == item.item);
    found.map(|&(_, weight)| weight).filter(|&it| it > 0.0)
}

fn title(heading: &ItemHeading) -> String {
    match &heading.item {
        MarkItem::Criterion(item, name) => format!("{item}/{name}"),
        _ => heading.title.clone(),
    }
}

fn write_headers(
    sheet: &mut Worksheet,
    headers: impl Iterator<Item = String>,
) -> Result<(), XlsxError> {
    const WIDTH: usize = 14;
    let mut lines = 1;
    for (column, header) in (0..).zip(headers) {
        lines = lines.max(layout::width(&header).div_ceil(WIDTH - 2));
        sheet.write_string_with_format(0, column, header, &header_format())?;
        sheet.set_column_width(column, WIDTH as f64)?;
    }
    sheet.set_row_height(0, 4.0 + 16.0 * lines.min(12) as f64)?;
    Ok(())
}

fn centred(number_format: &str) -> Format {
    (plain_format().set_align(FormatAlign::Center)).set_num_format(number_format)
}

fn thousandths(number: f64) -> f64 {
    lab_course::Rounding::Nearest.apply(number, 3)
}

fn shown(figure: Option<f64>) -> String {
    figure.map_or(NONE.to_owned(), |it| it.to_string())
}
