//! Blanks of each kind that real forms have, in made-up forms.

use itertools::Itertools;
use lab_judge::regex;
use lab_kit::Lang;

use super::*;
use crate::{Kind, Package};

/// A paragraph in which `|` starts a new run, and `~` starts an underlined one.
fn paragraph(text: &str) -> String {
    let runs = regex!("[|~]?[^|~]+").find_iter(text).map(|run| {
        let look = if run.as_str().starts_with('~') {
            r#"<w:rPr><w:u w:val="single"/></w:rPr>"#
        } else {
            ""
        };
        let text = run.as_str().trim_start_matches(['|', '~']);
        format!(r#"<w:r>{look}<w:t xml:space="preserve">{text}</w:t></w:r>"#)
    });
    format!("<w:p>{}</w:p>", { runs }.join(""))
}

fn table(rows: &[&[&str]]) -> String {
    let cell = |text: &&str| match *text {
        "" => "<w:tc><w:p/></w:tc>".to_owned(),
        _ => format!("<w:tc>{}</w:tc>", paragraph(text)),
    };
    let row = |cells: &&[&str]| format!("<w:tr>{}</w:tr>", cells.iter().map(cell).join(""));
    format!("<w:tbl>{}</w:tbl>", rows.iter().map(row).join(""))
}

fn document(body: &str) -> String {
    format!(r#"<w:document xmlns:w="{NAMESPACE}"><w:body>{body}</w:body></w:document>"#)
}

fn value_for(blank: &Blank) -> Option<String> {
    let value = match &*plain_label(&blank.label) {
        "姓名" | "studentname" => "张三",
        "学号" => "<&1>",
        "日期" | "" => "2025 年 6 月 30 日",
        _ => return None,
    };
    blank.text.is_empty().then(|| value.to_owned())
}

/// The text of `body` once it is filled, with `/` between its paragraphs.
fn filled(body: &str) -> String {
    let part = fill_blanks(&document(body), value_for).unwrap();
    text_in(parse(&part).unwrap().root_element()).replace('\n', "/")
}

#[test]
fn a_blank_in_a_paragraph_is_found_by_its_label() {
    for (form, expected) in [
        ("姓|    名|：~        ", "姓    名：  张三  "),
        ("姓    名~：        ", "姓    名：  张三  "),
        (
            "姓名 ~      |  学  号 ~      ",
            "姓名  张三   学  号  <&1> ",
        ),
        ("姓名：________学号：______", "姓名：__张三__学号：_<&1>_"),
        ("姓名：        学号：", "姓名：张三    学号：<&1>"),
        ("课程：数据结构  姓名：×××", "课程：数据结构  姓名：张三"),
        ("学号（8位）：", "学号（8位）：<&1>"),
        ("姓名：（填写真实姓名）", "姓名：张三"),
        ("Student name:", "Student name: 张三"),
        ("日期：20xx年  月  日", "日期： 2025 年 6 月 30 日"),
        ("~        |年~    |月~    |日", "  2025  年 6  月 30 日"),
    ] {
        assert_eq!(filled(&paragraph(form)), expected);
    }
}

#[test]
fn a_blank_in_a_table_is_beside_or_under_its_label() {
    assert_eq!(
        filled(&table(&[&["姓 名：", "", "学号", "：", ""]])),
        "姓 名：/张三/学号/：/<&1>"
    );
    assert_eq!(
        filled(&table(&[&["学号", "姓名"], &["xxxx", ""]])),
        "学号/姓名/<&1>/张三"
    );
    assert_eq!(
        filled(&table(&[&["日期", "", "年", "", "月", "", "日"]])),
        "日期/2025/年/6/月/30/日"
    );
    assert_eq!(
        filled(&table(&[&["姓名：", "学号："]])),
        "姓名：张三/学号：<&1>"
    );
}

#[test]
fn what_is_not_filled_keeps_its_bytes() {
    let others = [
        paragraph("成绩：~    "),
        paragraph("姓名：~ 李四 "),
        table(&[&["评语", ""]]),
    ]
    .concat();
    let part = document(&(paragraph("学号：") + &others));
    assert_eq!(fill_blanks(&part, |_| None).unwrap(), part);
    assert!(fill_blanks(&part, value_for).unwrap().contains(&others));
}

#[test]
fn a_text_box_is_filled_apart_from_its_paragraph() {
    let inner = paragraph("姓名：");
    let outer =
        format!("<w:p><w:r><w:pict><w:txbxContent>{inner}</w:txbxContent></w:pict></w:r></w:p>");
    assert_eq!(filled(&outer), "/姓名：张三");
}

#[test]
fn a_page_number_follows_the_text_and_no_page_is_left_nearly_empty() {
    let styles = format!(
        r#"<w:styles xmlns:w="{NAMESPACE}"><w:style w:type="paragraph" w:styleId="Chapter"><w:pPr><w:pageBreakBefore/></w:pPr></w:style></w:styles>"#
    );
    let typesetting = Typesetting {
        styles: &Styles::read(&styles).unwrap(),
        chinese_line_height: 1.4,
        code_width: 0.6,
        chapter_style: "Chapter",
    };
    let field =
        r#"<w:p><w:r><w:instrText>PAGEREF here</w:instrText></w:r><w:r><w:t>0</w:t></w:r></w:p>"#;
    let chapter =
        r#"<w:p><w:pPr><w:pStyle w:val="Chapter"/></w:pPr><w:bookmarkStart w:name="here"/></w:p>"#;
    // A page holds about 50 of these lines.
    for (lines, page, keeps_break) in [(30, 2, true), (55, 2, false), (130, 4, true)] {
        let part = document(&format!(
            "{field}{}{chapter}",
            paragraph("字").repeat(lines)
        ));
        let part = paginate(&part, typesetting).unwrap();
        assert!(part.contains(&format!("<w:t>{page}</w:t>")), "{lines}");
        assert_eq!(!part.contains(r#"pageBreakBefore w:val="0""#), keeps_break);
    }
}

#[test]
fn a_file_that_would_take_too_much_is_refused() {
    let message = |failure: Failure| failure.message(Lang::En).to_owned();
    let mut package = Package::default();
    package.set("a.png", vec![0; 51 << 20]);
    let refusal = Package::read(&package.to_bytes(), Kind::Word).unwrap_err();
    assert!(message(refusal).contains("more than 50 MiB"));
    assert!(message(Package::read(b"text", Kind::Word).unwrap_err()).contains("save it as .docx"));
    assert!(
        parse(&document(
            &("<w:p>".repeat(50_000) + &"</w:p>".repeat(50_000))
        ))
        .is_err()
    );
    assert!(xml::parse(r#"<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>"#).is_err());
}
