//! The workbook. It has no formulas, and every name and number of a student's is a text cell.

use lab_kit::Lang;
use lab_kit::layout::{shorten, width};
use rust_xlsxwriter::{
    Color, DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, Worksheet,
    XlsxError,
};

use super::Concern;
use super::sheet::{Cell, Column, Role, Sheet};

const PROSE_WIDTH: usize = 70;

/// A cell holds 32,767 UTF-16 units.
const LONGEST_TEXT: usize = 16_000;

pub(super) fn of(sheet: &Sheet, concerns: &[Concern], lang: Lang) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // With today's date in it, the same marks would never give the same file.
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
    workbook.save_to_buffer()
}

fn write(worksheet: &mut Worksheet, columns: &[Column]) -> Result<(), XlsxError> {
    let plain = Format::new().set_align(FormatAlign::Top);
    let header = Format::new()
        .set_bold()
        .set_text_wrap()
        .set_align(FormatAlign::Top)
        .set_border_bottom(FormatBorder::Thin)
        .set_background_color(Color::RGB(0xE8_EE_F6));
    for (at, column) in (0..).zip(columns) {
        let usual = match column.role {
            Role::Id | Role::Name => plain.clone().set_num_format("@"),
            Role::Mark | Role::Automatic => plain
                .clone()
                .set_num_format("0.0#")
                .set_align(FormatAlign::Right),
            Role::Prose => plain.clone().set_text_wrap(),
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
        worksheet.set_column_width(at, fitting_width(column) as f64)?;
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
                Cell::Empty => continue,
            }?;
        }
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

/// The library's own fitting takes a Chinese character for a narrow one.
fn fitting_width(column: &Column) -> usize {
    let texts = column.cells.iter().map(|cell| match cell {
        Cell::Text(text) => width(text),
        _ => "100.0".len(),
    });
    // A long header wraps, and the filter's button needs room.
    let widest = texts.fold(width(&column.header).min(12), usize::max);
    (widest + 3).min(PROSE_WIDTH)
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
        for entry in &concern.entries {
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
