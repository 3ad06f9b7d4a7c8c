//! What only a workbook has: sheets, merged cells, formulas, validation and protection.

use lab_office::excel::{Place, Workbook as ReadWorkbook};
use lab_office::{Kind, Package};
use rust_xlsxwriter::{DataValidation, DataValidationRule, Format, Formula, Workbook, Worksheet};

use super::*;

const FIRST_SHEET: &str = "xl/worksheets/sheet1.xml";

/// Cells are separated by `|`. A number is stored as a number, and a formula with a stale result.
fn sheet(name: &str, rows: &[&str]) -> Worksheet {
    let mut sheet = Worksheet::new();
    sheet.set_name(name).expect("the name is valid");
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(cells.split('|')) {
            let written = match cell.parse::<f64>() {
                _ if cell.starts_with('=') => {
                    sheet.write(row, column, Formula::new(cell).set_result("777"))
                }
                Ok(number) => sheet.write(row, column, number),
                Err(_) => sheet.write(row, column, cell),
            };
            written.expect("the cell is valid");
        }
    }
    sheet
}

fn bytes_of(sheets: impl IntoIterator<Item = Worksheet>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    sheets
        .into_iter()
        .for_each(|it| workbook.push_worksheet(it));
    workbook.save_to_buffer().expect("the sheets are valid")
}

fn package(bytes: &[u8]) -> Package {
    Package::read(bytes, Kind::Excel).expect("it is a workbook")
}

/// One row of the filled copy, in the form that [`sheet`] takes. Rows are counted from 1.
fn row(filled: &FilledTable, sheet: usize, number: u32) -> String {
    let workbook = ReadWorkbook::read(package(&filled.bytes)).expect("it can be read back");
    let sheet = &workbook.sheets[sheet];
    let cell = |column| {
        let place = Place::new(number - 1, column);
        let formula = sheet.formula(place).map(|it| format!("={it}"));
        formula.unwrap_or_default() + sheet.text(place)
    };
    (0..12).map(cell).join("|").trim_end_matches('|').to_owned()
}

fn filled(sheets: impl IntoIterator<Item = Worksheet>) -> FilledTable {
    try_to_fill(&SmallClass::new(""), &bytes_of(sheets), false).expect("it is understood")
}

#[test]
fn formulas_stay_without_their_stale_results_and_other_parts_are_untouched() {
    let mut marks = sheet(
        "1班",
        &[
            "成绩登记表",
            "学号|姓名|成绩",
            "||平时|期末|总评|等级|备注",
            "24001|张三|||=ROUND(C4*0.3+D4*70%,0)||重修",
            "24003|王五|||=ROUND(C5*0.3+D5*70%,0)",
        ],
    );
    let plain = Format::new();
    marks.merge_range(1, 0, 2, 0, "学号", &plain).unwrap();
    marks.merge_range(1, 2, 1, 5, "成绩", &plain).unwrap();
    marks
        .set_column_format(2, &Format::new().set_bold())
        .unwrap();
    let bands = DataValidation::new().allow_list_formula("=说明!$A$1:$A$5".into());
    marks.add_data_validation(3, 5, 4, 5, &bands).unwrap();
    let whole = DataValidation::new().allow_whole_number(DataValidationRule::Between(0, 100));
    marks.add_data_validation(3, 2, 4, 3, &whole).unwrap();
    let form = bytes_of([
        marks,
        sheet("说明", &["优秀", "良好", "中等", "及格", "不及格"]),
    ]);

    let filled = try_to_fill(&SmallClass::new(""), &form, false).unwrap();
    assert_eq!(
        row(&filled, 0, 4),
        "24001|张三|92|81|=ROUND(C4*0.3+D4*70%,0)|良好|重修"
    );
    assert_eq!(
        row(&filled, 0, 5),
        "24003|王五|缺考|70|=ROUND(C5*0.3+D5*70%,0)|缺考"
    );
    assert_has(
        &warnings(&filled),
        "correct it by hand (1): 0024003-王五 缺考",
    );
    let (old, new) = (package(&form), package(&filled.bytes));
    for part in [
        "xl/styles.xml",
        "xl/sharedStrings.xml",
        "xl/worksheets/sheet2.xml",
    ] {
        assert_eq!(old.text(part).unwrap(), new.text(part).unwrap());
    }
    let [old, new] = [&old, &new].map(|it| {
        it.text(FIRST_SHEET)
            .unwrap()
            .split_once("</sheetData>")
            .unwrap()
    });
    assert_eq!(old.1, new.1);
    assert_has(
        new.0,
        r#"<c r="C4" s="1"><v>92</v></c><c r="D4"><v>81</v></c><c r="E4""#,
    );
}

#[test]
fn parts_that_a_formula_simply_adds_are_scaled_to_their_weights() {
    let filled = filled([sheet(
        "a",
        &["学号|程序|报告(20%)|答辩|总评", "24001||||=SUM(B2:D2)"],
    )]);
    assert_eq!(row(&filled, 0, 2), "24001|56.35|18|9.5|=SUM(B2:D2)");
}

#[test]
fn each_class_may_have_a_sheet_and_a_sheet_for_one_item_gets_that_item() {
    let mut hidden = sheet("旧", &["学号|成绩", "24001"]);
    hidden.set_hidden(true);
    let filled = filled([
        sheet("1班", &["学号|成绩", "24001"]),
        sheet("2班", &["|学号|总评", "|24002", "", "|学号|等级", "|24003"]),
        sheet("答辩", &["学号|成绩", "24001"]),
        sheet("实验1", &["学号|成绩", "24001"]),
        hidden,
        sheet("补考", &["学号|总评", "24001"]),
    ]);
    let rows = [(0, 2), (1, 2), (1, 5), (2, 2), (3, 2), (4, 2), (5, 2)];
    assert_eq!(
        rows.map(|(sheet, number)| row(&filled, sheet, number)),
        [
            "24001|83.9",
            "|24002|59.5",
            "|24003|缺考",
            "24001|95",
            "24001",
            "24001",
            "24001"
        ]
    );
}

#[test]
fn of_several_sheets_for_the_same_students_the_course_must_name_one() {
    let form = bytes_of(["甲", "乙"].map(|name| sheet(name, &["学号|成绩|评语", "24001"])));
    let refusal = try_to_fill(&SmallClass::new(""), &form, false).unwrap_err();
    assert_has(&refusal, "“甲 成绩”, “乙 成绩”");
    let of_assignments = ["论文", "实验1"].map(|name| sheet(name, &["学号|成绩|评语", "24001"]));
    assert!(try_to_fill(&SmallClass::new(""), &bytes_of(of_assignments), false).is_err());
    let class = SmallClass::new("columns = { '乙 成绩' = '总评' }");
    let filled = try_to_fill(&class, &form, false).unwrap();
    assert_eq!(
        [0, 1].map(|sheet| row(&filled, sheet, 2)),
        ["24001", "24001|83.9|总评 83.9 分。"]
    );
}

#[test]
fn a_formula_that_cannot_be_checked_is_pointed_out() {
    let filled = filled([sheet(
        "a",
        &["学号|程序|报告|总评", "24001|||=AVERAGE(B2:C2)"],
    )]);
    assert_eq!(row(&filled, 0, 2), "24001|80.5|90|=AVERAGE(B2:C2)");
    assert_has(&warnings(&filled), "could not be checked");
}

#[test]
fn a_protected_sheet_gets_marks_only_where_it_would_take_typed_ones() {
    let mut marks = sheet("a", &["学号|报告|总评", "24001"]);
    let text = Format::new().set_unlocked().set_num_format("@");
    marks.protect().write_blank(1, 1, &text).unwrap();
    let filled = filled([marks]);
    assert_eq!(row(&filled, 0, 2), "24001|90");
    assert_has(
        package(&filled.bytes).text(FIRST_SHEET).unwrap(),
        r#"r="B2" s="1" t="inlineStr""#,
    );
    assert_has(&warnings(&filled), "excused (1): 0024001-张三 总评");
}

#[test]
fn a_sheet_with_a_prefix_and_no_cell_names_is_filled_with_text_that_stays_text() {
    let mut form = package(&bytes_of([sheet("a", &[])]));
    let cell = |text: &str| format!(r#"<x:c t="inlineStr"><x:is><x:t>{text}</x:t></x:is></x:c>"#);
    let header = ["学号", "总评", "评语"].map(cell).concat();
    form.set(FIRST_SHEET, format!(
        r#"<x:worksheet xmlns:x="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><x:sheetData>
        <x:row>{header}</x:row><x:row><x:c><x:v>2.4001E4</x:v></x:c><x:c/></x:row></x:sheetData></x:worksheet>"#
    ));
    let mut class = SmallClass::new("");
    class.marks.students[0].comment = "=A1&<b>".to_owned();
    let filled = try_to_fill(&class, &form.to_bytes(), false).unwrap();
    assert_eq!(row(&filled, 0, 2), "24001|83.9|=A1&<b>");
    assert_has(
        package(&filled.bytes).text(FIRST_SHEET).unwrap(),
        ">=A1&amp;&lt;b&gt;</x:t>",
    );
}
