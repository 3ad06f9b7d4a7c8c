//! Writes the workbook. Only the objectives have formulas, and every student's name and number
//! is a text cell.

use lab_course::shorten;
use lab_kit::Lang;
use lab_kit::layout::width;
use rust_xlsxwriter::{
    Color, DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, Worksheet,
    XlsxError,
};

use super::Concern;
use super::objectives::ObjectiveSheets;
use super::sheet::{Cell, Column, Role, Sheet};

const PROSE_WIDTH: usize = 64;
const MOST_LINES: usize = 12;

/// Room for the filter's button, and for fonts that are wider than ours.
const MARGIN: usize = 4;

/// A cell holds 32,767 UTF-16 units.
const LONGEST_TEXT: usize = 16_000;

pub(super) fn of(
    sheet: &Sheet,
    concerns: &[Concern],
    objectives: &ObjectiveSheets,
    lang: Lang,
) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // Use a fixed date, so that the same marks always give the same file.
    let date = ExcelDateTime::from_ymd(2000, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&date));

    let marks = workbook
        .add_worksheet()
        .set_name(lang.pick("Marks", "成绩"))?;
    write(marks, &sheet.columns)?;
    marks.set_freeze_panes(1, 2)?;
    if !concerns.is_empty() {
        let attention = workbook
            .add_worksheet()
            .set_name(lang.pick("Attention", "待处理"))?;
        write(attention, &as_columns(concerns, lang))?;
        attention.set_freeze_panes(1, 0)?;
    }
    objectives.add_to(&mut workbook)?;
    workbook.save_to_buffer()
}

pub(super) fn plain_format() -> Format {
    Format::new()
        .set_align(FormatAlign::VerticalCenter)
        .set_text_wrap()
        .set_border(FormatBorder::Thin)
        .set_border_color(Color::RGB(0xD3_D8_DE))
}

pub(super) fn header_format() -> Format {
    plain_format()
        .set_bold()
        .set_align(FormatAlign::Center)
        .set_background_color(Color::RGB(0xE8_EE_F6))
}

fn write(worksheet: &mut Worksheet, columns: &[Column]) -> Result<(), XlsxError> {
    let (plain, header) = (plain_format(), header_format());
    // LibreOffice does not fit a row to the text that wraps in it.
    let mut lines = vec![1; columns[0].cells.len() + 1];
    for (at, column) in (0..).zip(columns) {
        let room = fitting_width(column);
        let texts = [column.header.as_str()]
            .into_iter()
            .chain(column.cells.iter().map(text_of));
        for (lines, text) in lines.iter_mut().zip(texts) {
            *lines = width(text).div_ceil(room).clamp(*lines, MOST_LINES);
        }
        let usual = match column.role {
            Role::Id | Role::Name => plain.clone().set_num_format("@"),
            Role::Mark | Role::Automatic => plain
                .clone()
                .set_num_format("0.0#")
                .set_align(FormatAlign::Center),
            Role::Prose => plain.clone(),
        };
        let faint = usual
            .clone()
            .set_italic()
            .set_font_color(Color::RGB(0x6B_72_80));
        let pending = usual.clone().set_background_color(Color::RGB(0xFF_F2_CC));
        worksheet.write_string_with_format(
            0,
            at,
            shorten(&column.header, LONGEST_TEXT),
            &header,
        )?;
        worksheet.set_column_width(at, (room + MARGIN) as f64)?;
        for (row, cell) in (1..).zip(&column.cells) {
            match cell {
                Cell::Text(text) => {
                    worksheet.write_string_with_format(row, at, shorten(text, LONGEST_TEXT), &usual)
                }
                Cell::Score(score) if column.role == Role::Mark => {
                    worksheet.write_number_with_format(row, at, *score, &usual)
                }
                Cell::Score(score) | Cell::NotCounted(score) => {
                    worksheet.write_number_with_format(row, at, *score, &faint)
                }
                Cell::Pending => worksheet.write_blank(row, at, &pending),
                Cell::Empty => worksheet.write_blank(row, at, &usual),
            }?;
        }
    }
    for (row, lines) in (0..).zip(lines) {
        worksheet.set_row_height(row, 4.0 + 16.0 * lines as f64)?;
    }
    let (rows, last) = (columns[0].cells.len() as u32, columns.len() as u16 - 1);
    worksheet
        .autofilter(0, 0, rows, last)?
        .set_repeat_rows(0, 0)?;
    worksheet
        .set_paper_size(9)
        .set_landscape()
        .set_print_fit_to_pages(1, 0);
    Ok(())
}

/// The library's own autofit treats a Chinese character as narrow, so the width is computed here.
fn fitting_width(column: &Column) -> usize {
    let widths = column.cells.iter().map(|cell| width(text_of(cell)));
    // A long header wraps.
    widths
        .fold(width(&column.header).clamp(5, 12), usize::max)
        .min(PROSE_WIDTH)
}

fn text_of(cell: &Cell) -> &str {
    match cell {
        Cell::Text(text) => text,
        _ => "",
    }
}

fn as_columns(concerns: &[Concern], lang: Lang) -> [Column; 4] {
    let headers = [
        lang.pick("Matter", "事项"),
        lang.pick("Students", "学生"),
        lang.pick("File or topic", "文件或题目"),
        lang.pick("Detail", "说明"),
    ];
    let mut columns = headers.map(|header| Column {
        header: header.to_owned(),
        role: Role::Prose,
        cells: Vec::new(),
    });
    for concern in concerns {
        for entry in concern.entries.iter().filter(|it| !it.is_looked_at) {
            let texts = [
                concern.heading,
                &entry.students.join(", "),
                &entry.subject,
                &entry.detail,
            ];
            for (column, text) in columns.iter_mut().zip(texts) {
                column.cells.push(Cell::Text(text.to_owned()));
            }
        }
    }
    columns
}
