//! The registrar's list, in CSV where the workbook's own features do not matter.

use encoding_rs::GB18030;

use super::*;

#[test]
fn students_are_found_by_number_and_the_rest_of_the_file_stays() {
    let form = "成绩登记表\r\n\r\n序号;学号;姓名;总评成绩;等级;备注\r\n\
        1;24002;李 四;;;\"a;b\"\r\n2;0024001;张三\r\n3;0024003*;王五*;;;\r\n\
        4;0024004;赵六;;;\r\n5;0024999;旁听;;;\r\n\r\n人数;5;;;;\r\n";
    let (filled, warnings) = fill(&SmallClass::new(""), form);
    let expected = (form.replace("四;;;", "四;59.5;不及格;"))
        .replace("张三", "张三;83.9;良")
        .replace("五*;;;", "五*;缺考;缺考;");
    assert_eq!(filled, expected);
    assert_eq!(
        warnings,
        "in the form but not in the gradebook (1): 0024999-旁听\n\
         left blank, because a mark is missing (1): 0024004-赵六"
    );
}

#[test]
fn a_file_keeps_its_encoding_and_a_comment_stays_text() {
    let mut class = SmallClass::new("");
    class.marks.students[0].comment = "=1+1".to_owned();
    let form = GB18030.encode("学号,评语\n0024001,\n").0;
    let filled = try_to_fill(&class, &form, false).unwrap();
    assert_eq!(
        filled.bytes,
        *GB18030.encode("学号,评语\n0024001,'=1+1\n").0
    );
    assert_has(&warnings(&filled), "not in the form (3): 0024002-李四, ");
}

#[test]
fn coursework_and_final_are_filled_only_if_one_reading_makes_up_the_total() {
    let row = |settings: &str, headers: &str| {
        let (filled, warnings) = fill(
            &SmallClass::new(settings),
            &format!("学号,{headers},总评\n0024001\n"),
        );
        (filled.lines().last().unwrap().to_owned(), warnings)
    };
    assert_eq!(
        row("", "平时成绩(30%),期末成绩(70%)").0,
        "0024001,91.67,80.5,83.9"
    );
    assert_eq!(
        row("", "平时(20%),期中(0%),期末(80%)").0,
        "0024001,90,,82.31,83.9"
    );
    assert_eq!(
        row("columns = { '平时' = '报告' }", "平时,期末").0,
        "0024001,90,82.31,83.9"
    );
    for headers in ["平时,期末", "平时(40%),期末(60%)"] {
        let (line, warnings) = row("", headers);
        assert_eq!(line, "0024001,,,83.9");
        assert_has(&warnings, r#"" = ["报告", "答辩"]"#);
    }
    let settings = "columns = { '平时' = '答辩', '期末' = '程序' }";
    assert_has(
        &row(settings, "平时(50%),期末(50%)").1,
        "0024001-张三 87.8 ≠ 83.9",
    );
}

#[test]
fn a_title_or_a_note_above_the_header_says_what_the_columns_are() {
    let class = SmallClass::new("");
    for (top, marks) in [
        (
            "说明：平时成绩占30%，期末：70%\n学号,平 时,期 末",
            "91.67,80.5",
        ),
        ("学号,平时总评成绩(30分),期末(70分)", "27.5,56.35"),
        ("学号,报告,平时,期末\n比例,,30%,70%", "90,91.67,80.5"),
        (",示例大学成绩表\n学号,成绩", "83.9"),
        ("Student No.,Score,Grade,Remarks", "83.9,良"),
    ] {
        let (filled, said) = fill(&class, &format!("{top}\n0024001\n90-100,80-89\n"));
        assert_has(&filled, &format!("\n0024001,{marks}\n"));
        assert_eq!(said.lines().count(), 1, "{said}");
    }
    let of_coursework = "平时成绩登记表\n学号,成绩\n0024001,\n";
    assert_has(&refusal(&class, of_coursework), "under “平时 成绩”");
    let class = SmallClass::new("columns = { '平时' = '报告' }");
    assert_has(&fill(&class, of_coursework).0, "0024001,90");
}

#[test]
fn a_header_of_two_rows_and_two_lists_side_by_side() {
    let form = "姓名,学号,报告,,,补考,姓名,学号,报告,,,补考\n,,设计,格式,小计,总评,,,设计,格式,小计,总评\n";
    let (filled, _) = fill(
        &SmallClass::new(""),
        &format!("{form}张三,0024001,,,,,李四,0024002,,,,\n"),
    );
    assert_eq!(
        filled,
        format!("{form}张三,0024001,11,7,90,,李四,0024002,8,4.5,62.5,\n")
    );
}

#[test]
fn a_mark_that_is_there_is_replaced_only_on_request_and_never_by_a_blank() {
    let (class, form) = (
        SmallClass::new(""),
        "学号,成绩\n0024001,83.90\n0024002,61\n0024004,70\n",
    );
    let (filled, said) = fill(&class, form);
    assert_eq!(filled, form);
    assert_has(&said, "replace it (1): 0024002-李四 成绩 61 → 59.5");
    let filled = try_to_fill(&class, form.as_bytes(), true).unwrap();
    assert_eq!(text_of(&filled), form.replace("61", "59.5"));
}

#[test]
fn a_row_with_one_students_number_and_anothers_name_gets_no_mark() {
    let form = "学号,姓名,总评\n0024001,李四,\n0024002,里斯,\n0024777,王五,\n";
    let (filled, said) = fill(&SmallClass::new(""), form);
    assert_eq!(filled, form.replace("里斯,", "里斯,59.5"));
    assert_has(&said, "more than one student (1): 0024001-李四");
    assert_has(&said, "another name (1): 0024002-里斯 / 李四");
}

#[test]
fn the_course_chooses_the_rounding_and_a_changed_band_is_listed() {
    let form = "学号,总评,等级\n0024002,,\n";
    let (filled, said) = fill(&SmallClass::new("fill = { decimals = 0 }"), form);
    assert_has(&filled, "0024002,60,及格");
    assert_has(&said, "0024002-李四 不及格 → 及格");
    let class = SmallClass::new("fill = { decimals = 0, rounding = 'down' }");
    assert_has(&fill(&class, form).0, "0024002,59,不及格");
}

#[test]
fn a_form_that_is_not_understood_is_refused_with_what_was_looked_for() {
    let class = SmallClass::new("");
    for (form, message) in [
        ("", "Looked for a header with 学号"),
        ("考号,总评\n0024001,\n", "Looked for a header with 学号"),
        (
            "学号,性别\n0024001,男\n",
            "no column to fill in. Looked for 总评",
        ),
        ("学号,平时,期末\n0024001,,\n", "[columns]\n\"平时\" = "),
        ("学号,成绩,成绩\n0024001,,\n", "\"成绩\" = \"total\""),
        ("学号,学期,小计\n0024001,,\n", "no column to fill in"),
        ("学号,总评\n9900001,\n", "none of its students"),
        ("学号,总评\n", "lists no students"),
        ("学号,总评\n2.02401E+11,\n", "row 2: Excel has rounded"),
        ("<html><table>", "web page"),
    ] {
        assert_has(&refusal(&class, form), message);
    }
    let class = SmallClass::new("columns = { '考号' = '学号' }");
    assert_has(&fill(&class, "考号,总评\n0024001,\n").0, "83.9");
}

#[test]
fn whatever_the_form_says_against_the_gradebook_is_pointed_out() {
    let parts = "学号,平时(30%),期末(70%)";
    for (form, warning) in [
        (format!("{parts}\n0024001,50,\n"), "张三 71.3 ≠ 83.9"),
        (
            format!("{parts}\n0024002,59,\n"),
            "another band (1): 0024002",
        ),
        (
            "程序占50%，报告占30%，答辩占20%,\n学号,程序,报告,答辩\n0024001,,,\n".to_owned(),
            "张三 86.2 ≠ 83.9",
        ),
        ("学号,总评,备注\n0024001,,缓考\n".to_owned(), "张三 缓考"),
        (
            "按五级制记载,\n学号,总评\n0024001,\n".to_owned(),
            "speak of bands",
        ),
    ] {
        assert_has(&fill(&SmallClass::new(""), &form).1, warning);
    }
}
