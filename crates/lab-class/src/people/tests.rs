//! Rosters as offices save them, and names as students type them. All the people are fictional.

use encoding_rs::GBK;
use itertools::Itertools;
use lab_kit::Lang;
use rust_xlsxwriter::Workbook;

use super::{Directory, Labels, Person, Roster};
use crate::testing::{exercises, file};

const TWO: &str = "0012345-张三; 0012346-李四";

fn load(bytes: impl AsRef<[u8]>) -> Result<Vec<Person>, String> {
    let (_folder, path) = file(bytes);
    let roster = Roster::load(&path, &exercises());
    roster
        .map(|it| it.people)
        .map_err(|why| why.message(Lang::En).to_owned())
}

/// The students and their topics, or the error.
fn listed(bytes: impl AsRef<[u8]>) -> String {
    let in_words = |it: &Person| [it.label()].iter().chain(&it.topics).join(" ");
    load(bytes).map_or_else(|why| why, |people| people.iter().map(in_words).join("; "))
}

#[test]
fn a_roster_reads_the_same_however_it_was_saved() {
    let clean = "学号,姓名\n0012345,张三\n0012346,李四\n";
    let utf16 = format!("\u{FEFF}{}", clean.replace(',', "\t"));
    assert_eq!(
        listed(
            utf16
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect_vec()
        ),
        TWO
    );
    assert_eq!(listed(GBK.encode(&clean.replace('\n', "\r\n")).0), TWO);
    for saved in [
        clean,
        &clean.replace('\n', "\r"),
        &clean.replace(',', ";"),
        &clean.replace(',', "，"),
        "0012345,张三\n0012346,李四",
        "\u{FEFF}sep=;\nName;Student ID\n张三;0012345\n李四;0012346\n",
        "点名册,,\n\n序号,学 号,姓名（必填）\n1,'0012345,张　三\n,,\n2,=\"0012346\", 李四 \n,教师签名：,\n,合计,2\n",
        "学号,姓名,学号,姓名\n００１２３４５,张三,0012346,李四\n",
        "名,姓,学号\n三,张,0012345\n名,姓,学号\n四,李,0012346\n四,李,0012346\n",
        "学号,姓名\n0012345,张三\n2班\n序号,学号,姓名\n1,0012346,李四\n制表日期,2024-12-25\n",
        "学号,全名\n0 012 345,张三\n0\u{202F}012\u{202F}346,李四\n",
        "学号 Student ID;姓名/Name\n0.012.345,00;张三\n0'012'346;李四\n",
        "Student,ID,SIS User ID\nPoints Possible,,\n张三,7,0012345\n李四,8,0012346\n",
    ] {
        assert_eq!(listed(saved), TWO, "{saved}");
    }
}

#[test]
fn a_workbook_is_read_from_every_sheet_and_a_rounded_number_is_refused() {
    let workbook = |second_id: f64| {
        let mut workbook = Workbook::new();
        let first = workbook.add_worksheet();
        first.write(0, 1, "选课名单").unwrap();
        first
            .write_row_matrix(2, 1, [["学号", "姓名"], ["0012345", "张三"]])
            .unwrap();
        let second = workbook.add_worksheet();
        second
            .write_row_matrix(0, 0, [["姓名", "学号"], ["李四", ""]])
            .unwrap();
        second.write(1, 1, second_id).unwrap();
        workbook.save_to_buffer().unwrap()
    };
    assert_eq!(
        listed(workbook(202400000000002.0)),
        "0012345-张三; 202400000000002-李四"
    );
    assert!(listed(workbook(2024000000000020.0)).contains("row 2: Excel has rounded"));
}

#[test]
fn a_number_with_an_exponent_is_read_if_it_has_all_its_digits() {
    assert_eq!(listed("id,name\n2.025010101E+09,Ann\n"), "2025010101-Ann");
}

#[test]
fn topics_may_stand_in_one_cell_or_in_several_columns_or_rows() {
    for saved in [
        "id,name,topics\n1,Ann,\"Deal_Cards, shuffle\"\n",
        "学号,姓名,题目1,题目2\n1,Ann,发牌,洗牌\n",
        "学号,姓名,选题\n1,Ann,1.发牌\n1,Ann,2.洗牌\n",
    ] {
        assert_eq!(listed(saved), "1-Ann deal-cards shuffle");
    }
}

#[test]
fn a_roster_that_cannot_be_read_in_one_way_names_the_cause() {
    for (saved, cause) in [
        ("id,name\n\n2.02401E+11,Ann\n", "row 3: Excel has rounded"),
        ("id,name\n1,Ann\n01,Bo\n", "row 3: Ann and Bo both have"),
        ("id,name\n1,\"Ann\n2,Bo\n3,Cy\n", "row 2: a quotation mark"),
        ("<html><table></table></html>", "this is a web page"),
        ("a,b\n1,2\n", "needs a header"),
        ("", "no students"),
        ("PK\x03\x04 and no more", "the workbook cannot be read"),
    ] {
        assert!(listed(saved).contains(cause), "{}", listed(saved));
    }
}

#[test]
fn what_is_no_number_or_name_is_left_blank_with_a_warning() {
    let warned = |saved: &str| {
        let (_folder, path) = file(saved);
        let roster = Roster::load(&path, &exercises()).unwrap();
        roster
            .warnings
            .iter()
            .map(|it| it.message(Lang::En))
            .join("\n")
    };
    for cell in ["NaN", "#DIV/0!", "#N/A", "#####", "null", "0", "-", "无"] {
        let saved = format!("id,name\n{cell},Ann\n{cell},Nan\n10003,Cy\n");
        assert_eq!(listed(&saved), "Ann; Nan; 10003-Cy");
        assert!(warned(&saved).contains(&format!("row 3: “{cell}” is not a student number")));
    }
    for (saved, warning) in [
        ("id,name\n10001,#REF!\n", "row 2: “#REF!” is not a name"),
        ("id,name\n10001,Ann\n#N/A,#N/A\n", "row 3: this row has"),
        (
            "id,name\n10001,Ann\n1/2/2025,Bo\n",
            "row 3: “1/2/2025” does not look",
        ),
        (
            "学号,称呼\n10001,张三\n",
            "no column of names was recognised",
        ),
        ("编号,姓名\n10001,张三\n", "no column of student"),
    ] {
        assert!(warned(saved).contains(warning), "{saved}");
    }
    for sound in [
        "id\n10001\n",
        "id,name\nB-24-1,Ann\n",
        "id,name\nann,Ann\nbo,Bo\n",
    ] {
        assert_eq!(warned(sound), "");
    }
}

#[test]
fn a_label_is_matched_by_number_or_whole_name_and_never_by_guess() {
    let roster = "id,name\n0012345,张三\n12346,李四\n12347,李四\nB2401,Li Ming\n7,班超\n";
    let (people, labels) = (load(roster).unwrap(), Labels::new(&exercises(), None));
    let directory = Directory::new(people.clone(), &labels);
    for (label, expected) in [
        ("12345", "0012345-张三"),
        ("计科1班张三发牌课程设计(1)", "0012345-张三"),
        ("三 张", "0012345-张三"),
        ("李四＿００１２３４７", "12347-李四"),
        ("b2401final", "B2401-Li Ming"),
        ("Ming_Li_shuffle", "B2401-Li Ming"),
        ("liming", "B2401-Li Ming"),
        ("班超", "7-班超"),
        ("07.发牌", "7-班超"),
        ("李四", "it matches several students"),
        ("12345 12346", "it matches several students"),
        ("12346-张三", "the number belongs to 12346-李四"),
        ("0012399-张三", "but the number does not match"),
        ("0012345王五", "but the name does not match"),
        ("0012345第二题", "0012345-张三"),
        ("张三丰", "no student"),
        ("Li Ming Hua", "no student"),
        ("123456", "no student"),
        ("version 7", "no student"),
    ] {
        let found = directory.find(label).map(|index| people[index].label());
        let found = found.unwrap_or_else(|why| why.message(Lang::En).to_owned());
        assert!(found.contains(expected), "{label}: {found}");
    }
}

#[test]
fn without_a_roster_the_number_and_name_come_from_the_label() {
    let read = |pattern, label| Labels::new(&exercises(), pattern).person(label).label();
    for label in [
        "0012345-张三",
        "张三0012345",
        "计科202401班-张三-0012345",
        "计科2401+0012345+张三+洗牌",
        "数据结构课程设计_张三_0012345_20241225 (2)",
    ] {
        assert_eq!(read(None, label), "0012345-张三");
    }
    assert_eq!(read(None, "B240101_Li_Ming_deal-cards"), "B240101-Li Ming");
    assert_eq!(read(None, "student 2 (1)"), "student 2");
    assert_eq!(read(Some("*-{id}-{name}"), "20240101-07-张三"), "07-张三");
}
