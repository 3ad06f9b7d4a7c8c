//! Marking sheets in the shapes that schools use. The forms and the students are fictional.

use itertools::Itertools;
use lab_kit::Lang;
use lab_office::word::{self, text_in};
use lab_office::{Kind, Package, xml};

use super::MarkingSheets;
use crate::testing::SmallClass;

/// A form from a sketch. A line with bars is a row of a table, and any other is a paragraph. In a
/// cell, `^` continues the cell above, each leading `>` adds a column, and `¶` starts a paragraph.
fn form(sketch: &str) -> Package {
    let paragraph = |text: &str| {
        // Word splits text into runs anywhere.
        let run = |c: char| {
            format!(
                r#"<w:r><w:t xml:space="preserve">{}</w:t></w:r>"#,
                xml::escape(&c.to_string())
            )
        };
        format!("<w:p>{}</w:p>", text.chars().map(run).join(""))
    };
    let cell = |text: &str| {
        let (span, text) = (text.matches('>').count() + 1, text.trim_start_matches('>'));
        let merge = if text == "^" {
            "<w:vMerge/>"
        } else {
            r#"<w:vMerge w:val="restart"/>"#
        };
        let lines = text.trim_matches('^').split('¶').map(paragraph).join("");
        format!(r#"<w:tc><w:tcPr><w:gridSpan w:val="{span}"/>{merge}</w:tcPr>{lines}</w:tc>"#)
    };
    let line = |line: &str| match line.contains('|') {
        true => format!(
            "<w:tbl><w:tr>{}</w:tr></w:tbl>",
            line.split('|').map(cell).join("")
        ),
        false => paragraph(line),
    };
    let body = sketch
        .lines()
        .map(str::trim_start)
        .map(line)
        .join("")
        .replace("</w:tbl><w:tbl>", "");
    let namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
    Package::of_word(&format!(
        r#"<w:document xmlns:w="{namespace}"><w:body>{body}<w:sectPr/></w:body></w:document>"#
    ))
}

/// A file as a sketch, without its merges.
fn sketch(bytes: &[u8]) -> String {
    let package = Package::read(bytes, Kind::Word).expect("it is a Word file");
    let tree =
        word::parse(package.text("word/document.xml").expect("it is text")).expect("it is XML");
    let row = |row| {
        xml::children(row, "tc")
            .map(|it| text_in(it).replace('\n', "¶"))
            .join("|")
    };
    let block = |node| match xml::name(node) {
        "tbl" => Some(xml::children(node, "tr").map(row).join("\n")),
        "p" => Some(text_in(node)),
        _ => None,
    };
    word::body(&tree).children().filter_map(block).join("\n")
}

struct Filled {
    sheets: Vec<String>,
    said: String,
}

fn try_fill(text: &str, settings: &str) -> Result<Filled, String> {
    let class = SmallClass::new(settings);
    let sheets = MarkingSheets::in_form(form(text), &class.vocabulary());
    let sheets = sheets.map_err(|why| why.message(Lang::En).to_owned())?;
    let lines = sheets.summary.iter().chain(&sheets.warnings);
    Ok(Filled {
        said: lines.map(|it| it.message(Lang::En)).join("\n"),
        sheets: sheets.files().map(|it| sketch(&it)).collect(),
    })
}

/// Fills in a sketch that has 张三's expected values in «quotes», and checks them.
#[track_caller]
fn check_with(expected: &str, settings: &str) -> Filled {
    let blank = lab_judge::regex!("«[^»]*»").replace_all(expected, "");
    let filled = try_fill(&blank, settings).expect("the form is understood");
    let plain = |text: &str| text.replace(['«', '»', '>', '^', ' ', '_'], "");
    assert_eq!(plain(&filled.sheets[0]), plain(expected), "{}", filled.said);
    filled
}

#[track_caller]
fn check(expected: &str) -> Filled {
    check_with(expected, "")
}

#[test]
fn a_row_for_each_criterion_is_scaled_to_its_full_mark() {
    let filled = check(
        "学  号|«0024001»|姓  名|>«张三»
        班级/学号|«计科2401 / 0024001»|课题名称|>«洗牌»
        序号|项目|内容|满分|得分
        1|>程序：能正确运行，每错一处扣2分|70|«56.35»
        2|报¶告|1．设计|12|«11»
        ^|^|格式（条理清楚，图表规范完整）|8|«7»
        3|答辩|回答准确|10分|«9.5»
        >>合计|100|«83.9»
        评¶语|>>>«总评 83.9 分。»¶¶指导教师签字：¶年  月  日
        教师签名|>|日期|",
    );
    assert!(filled.sheets[2].contains("10分|缺考\n合计|100|缺考"));
    assert!(filled.sheets[3].contains("70|70\n") && filled.sheets[3].contains("合计|100|\n"));
    assert!(filled.said.contains("程序成绩, out of 70") && !filled.said.contains("add up"));
}

#[test]
fn one_mark_for_several_rows_is_out_of_their_sum() {
    check("姓名|>>«张三»\n项目|要求|分值|得分\n报告|内容|15|«18»\n^|排版|5|^");
}

#[test]
fn the_sum_of_a_group_is_the_groups_mark() {
    check("姓名|>>«张三»\n项目|内容|分值|得分\n报告|设计|12|«11»\n^|格式|8|«7»\n^|小计|20|«18»");
}

#[test]
fn criteria_may_run_across_the_table() {
    check(
        "姓名：__«张三»__  学号：__«0024001»__
        项目|程序|报告|答辩|总分
        满分|70|20|10|100
        得分|«56.35»|«18»|«9.5»|«83.9»",
    );
    check(
        "姓名：«张三»
        程序得分（70分）（功能完整，运行结果正确）|报告（20分）|总成绩（100分）
        «56.35»|«18»|«83.9»",
    );
    check(
        "姓名：«张三»
        项目|权重|得分（百分制）|折算分
        程序|70%|«80.5»|«56.35»
        报告|0.2|«90»|«18»",
    );
}

#[test]
fn blanks_within_a_cell_keep_their_units() {
    check(
        "学生|姓名：«张三»      班级：«计科2401»
        报告（20分）|得分：__«18»__分
        答辩|«9.5»/10
        结论|总评成绩：__«83.9»__  等级：__«良»__  指导教师：____
        指导教师|姓名：____",
    );
}

#[test]
fn one_blank_may_ask_for_several_details() {
    check("姓名（学号）|«张三 / 0024001»\n专业（班级）|«计科2401»\n专业|\n学生签名|\n成绩|«83.9»");
}

#[test]
fn a_label_above_a_cell_is_used_where_the_one_beside_it_means_nothing() {
    check("职责|学号|姓名|项目得分|最终成绩\n组员|«0024001»|«张三»||«83.9»");
}

#[test]
fn the_only_criterion_about_an_item_may_have_a_longer_name() {
    check(
        "姓名|>«张三»\n项目|分值|得分\n程序功能与测试|60|«48.3»\n课程设计报告质量|30|«27»\n能在答辩中讲清思路|10|«9.5»",
    );
    check(
        "姓名|>«张三»\n项目|分值|得分\n程序注释|5|\n报告质量|10|\n报告的排版|10|\n程序答辩|10|\n总评|100|«83.9»",
    );
}

#[test]
fn a_form_may_be_in_english() {
    check_with(
        "Student name: «张三»\nStudent ID: «0024001»\nCriterion|Max|Score\nPrograms|70|«56.35»\nViva|10|«9.5»\nDesign|20|«18»\n>Total|«83.9»\nGrade: «良»\nDesign (out of 8): «7.2»\nSignature: ____",
        "[columns]\nViva = '答辩'\nDesign = '报告'",
    );
}

#[test]
fn the_students_band_is_ticked() {
    let boxes = "姓名|\n成绩评定|□优秀(90-100) □良好(80-89) □中等¶□及格 □不及格\n答辩|优（ ）良（ ）中（ ）及格（ ）不及格（ ）";
    let sheets = try_fill(boxes, "").unwrap().sheets;
    assert!(
        sheets[0].contains("□优秀(90-100) ☑良好(80-89) □中等¶□及格 □不及格\n答辩|优（√）良（ ）")
    );
    assert!(sheets[1].contains("□及格 ☑不及格") && !sheets[2].contains(['☑', '√']));
    check("姓名：«张三»\n项目|优|良|中|及格|不及格\n程序||«√»|||\n报告|«√»||||\n态度|||||");

    for other_bands in ["□合格 □不合格", "□优(85-100) □良 □中 □及格 □不及格"]
    {
        let filled = check(&format!("姓名|«张三»\n总评|«83.9»\n等级|{other_bands}"));
        assert!(filled.said.contains("[bands]: 等级"), "{}", filled.said);
    }
}

#[test]
fn no_mark_goes_where_its_meaning_or_its_full_mark_is_uncertain() {
    for (rest, reason) in [
        ("项目|报告（20%）|答辩（10%）\n得分||", "full mark"),
        ("项目|满分|得分\n报告（30分）|20|", "full mark"),
        ("项目|基准|得分\n报告|20|", "full mark"),
        ("项目|要求|得分\n报告|格式5分，内容15分|", "full mark"),
        ("报告（20分）|设计|\n^|格式|", "full mark"),
        ("项目|满分|得分|得分\n报告|20||", "which mark"),
        ("答辩（10分）|设计（5分）|\n^|表达（5分）|", "which mark"),
        ("项目|满分|得分\n态度|30|\n小计|30|", "which mark"),
        ("答辩小组意见|成绩：____", "which mark"),
        ("指导教师|成绩：____\n评阅人|成绩：____", "which mark"),
        ("项目|满分|自评|扣分\n报告|20||", "Filled in"),
        ("平时成绩|", "has this name"),
    ] {
        let filled = check(&format!("姓名：«张三»\n{rest}\n总评成绩：«83.9»"));
        assert!(filled.said.contains(reason), "{rest}: {}", filled.said);
    }
    for only_a_part in [
        "答辩评分表\n姓名|\n成绩|",
        "姓名|>\n项目|满分|得分\n态度|30|\n合计||",
    ] {
        assert!(try_fill(only_a_part, "").is_err(), "{only_a_part}");
    }
    check("姓名|>«张三»\n项目|满分|得分\n报告|50|«45»\n答辩|50|«47.5»\n合计|100|");
    check("姓名|>«张三»\n项目|满分|得分\n设计|12|«11»\n格式|8|«7»\n合计||«18»");
}

#[test]
fn the_instructor_can_say_what_a_place_means() {
    let settings =
        "[columns]\n'平时表现' = ['报告', '答辩']\n'成果' = { marks = '程序', out_of = 70 }";
    check_with(
        "姓名：«张三»\n项目|平时表现（30分）|成果（70%）\n得分|«27.5»|«56.35»",
        settings,
    );
    let sheets = try_fill("{姓名} got {报告（20分）}.\n评语：{评语}", "")
        .unwrap()
        .sheets;
    let two = try_fill("{学号}\n初评|成绩：____\n复评|成绩：__{总评}", "")
        .unwrap()
        .sheets;
    assert_eq!(two[0], "0024001\n初评|成绩：____\n复评|成绩：__83.9");
    assert_eq!(sheets[0], "张三 got 18.\n评语：总评 83.9 分。");
    assert_eq!(sheets[3].replace(' ', ""), "赵六got.\n评语：");
}

#[test]
fn only_the_total_is_rounded_so_that_the_parts_still_add_up() {
    let sketch =
        "姓名|«张三»\n程序（70分）|«56.35»\n报告（20分）|«18»\n答辩（10分）|«9.5»\n总评|«84»";
    assert!(
        !check_with(sketch, "[fill]\ndecimals = 0")
            .said
            .contains("add up")
    );
    let class = SmallClass::new("[fill]\ndecimals = 0");
    let warning = super::account::check_bands(&class.vocabulary()).unwrap();
    assert!(warning.message(Lang::En).ends_with(": 0024002-李四"));
}

#[test]
fn marks_that_do_not_add_up_to_the_total_are_reported() {
    let filled = check(
        "姓名|«张三»\n程序（40分）|«32.2»\n报告（30分）|«27»\n答辩（30分）|«28.5»\n总评|«83.9»",
    );
    assert!(filled.said.contains("do not add up") && filled.said.contains("0024001-张三"));
}

#[test]
fn a_form_is_refused_if_it_has_no_marks_or_is_someones_already() {
    let refusal = |text| try_fill(text, "").err().unwrap_or_default();
    let unknown = refusal("姓名|\n创新性（10分）|");
    assert!(unknown.contains("no place for a mark") && unknown.contains("创新性"));
    assert!(refusal("姓名|某某甲\n学号|\n成绩|").contains("某某甲"));
    let nameless = try_fill("成绩|", "").unwrap();
    assert_eq!(nameless.sheets[0], "学生：0024001 张三\n成绩|83.9");
}

#[test]
fn every_sheet_is_in_the_file_for_printing_and_text_stays_text() {
    let mut class = SmallClass::new("");
    class.marks.students[0].name = "<w:p>&{rows}".to_owned();
    class.marks.students[0].comment = "</w:t>\u{1}".to_owned();
    let words = class.vocabulary();
    let school = MarkingSheets::in_form(form("姓名|\n成绩|\n评语|"), &words).unwrap();
    let plain = MarkingSheets::plain(&words).unwrap();
    for sheets in [&school, &plain] {
        let each = sheets.files().map(|it| sketch(&it)).collect_vec();
        assert!(each[0].contains("|<w:p>&{rows}") && each[0].contains("|</w:t>\u{FFFD}"));
        assert_eq!(sketch(&sheets.all_in_one().unwrap()), each.join("\n\n"));
    }
    let second = sketch(&plain.files().nth(1).unwrap());
    let rows = "程序成绩|70%|100|60\n· 洗牌||100|60\n报告|20%|100|62.5\n· 设计||12|8\n";
    assert!(second.contains(rows) && second.contains("总评||100|59.5\n等级|不及格"));
}

#[test]
fn a_row_for_programming_gets_the_programs() {
    check(
        "学号：«0024001»\n评分项目|评分标准|分值|得分\n程序设计|运行正确|100|«80.5»\n设计报告|格式规范|20|«18»",
    );
}
