//! Teams and classes as rosters give them. All the people are fictional.

use itertools::Itertools;
use lab_kit::Lang;
use rust_xlsxwriter::{Format, Workbook};

use super::{Roster, Team, class_in, team_number_in};
use crate::testing::{exercises, file};

fn load(bytes: impl AsRef<[u8]>) -> Roster {
    let (_folder, path) = file(bytes);
    Roster::load(&path, &exercises()).expect("it is a roster")
}

/// Each team with the names of its members.
fn teams(bytes: impl AsRef<[u8]>) -> String {
    let roster = load(bytes);
    let in_words = |team: &Team| {
        let mut names = team.members.iter().map(|&at| &roster.people[at].name);
        format!("{}: {}", team.name(), names.join(""))
    };
    roster.teams.all().iter().map(in_words).join("; ")
}

/// A roster of 甲, 乙, 丙 and so on, with these further cells.
fn roster(header: &str, rows: &[&str]) -> String {
    let students = (2024001..).zip("甲乙丙丁戊己".chars()).zip(rows);
    let mut lines = students.map(|((id, name), cells)| format!("{id},{name},{cells}"));
    format!("学号,姓名,{header}\n{}", lines.join("\n"))
}

#[test]
fn a_team_is_the_same_however_its_number_is_written() {
    for header in [
        "组号",
        "小组",
        "Team",
        "group",
        "Group name",
        "组别（必填）",
    ] {
        let rows = ["3", "第三组", "Team 03", "12", "第十二组", "无"];
        assert_eq!(teams(roster(header, &rows)), "3: 甲乙丙; 12: 丁戊");
    }
    let in_one_row = "组号,学号,姓名,学号,姓名\n1,2024001,甲,2024002,乙\n2,2024003,丙,,\n";
    assert_eq!(teams(in_one_row), "1: 甲乙; 2: 丙");
}

#[test]
fn a_merged_cell_is_for_all_its_rows_and_no_others() {
    let mut workbook = Workbook::new();
    for (class, first_id, names) in [
        ("计科1班", 2024001, "甲乙丙"),
        ("计科2班", 2024011, "丁戊己"),
    ] {
        let sheet = workbook.add_worksheet().set_name(class).unwrap();
        sheet.write_row(0, 0, ["组号", "学号", "姓名"]).unwrap();
        sheet.merge_range(1, 0, 2, 0, "1", &Format::new()).unwrap();
        for (row, name) in (1..).zip(names.chars()) {
            let cells = [(first_id + row).to_string(), name.to_string()];
            sheet.write_row(row, 1, cells).unwrap();
        }
    }
    let bytes = workbook.save_to_buffer().unwrap();
    assert_eq!(teams(&bytes), "计科1班 1: 甲乙; 计科2班 1: 丁戊");
    assert_eq!(load(&bytes).people[5].class.as_deref(), Some("计科2班"));
}

#[test]
fn merged_cells_that_were_saved_as_csv_are_filled_with_a_warning() {
    let saved = roster("班级,组号", &["1班,1", ",", ",2", "2班,1", ",", ",-"]);
    assert_eq!(teams(&saved), "1班 1: 甲乙; 1班 2: 丙; 2班 1: 丁戊");
    assert!(
        load(&saved).warnings[0]
            .message(Lang::En)
            .contains("in the team above")
    );

    let with_loner = roster("组号", &["1", "1", "", "2", "2", ""]);
    assert_eq!(teams(&with_loner), "1: 甲乙; 2: 丁戊");
    assert!(load(&with_loner).warnings.is_empty());
}

#[test]
fn classes_may_number_their_teams_anew_or_share_them() {
    let of = |rows: &[&str]| teams(roster("班级,组号", rows));
    assert_eq!(
        of(&["1班,1", "1班,1", "2班,1", "2班,1"]),
        "1班 1: 甲乙; 2班 1: 丙丁"
    );
    assert_eq!(
        of(&["1班,1", "2班,1", "1班,2", "2班,2"]),
        "1: 甲乙; 2: 丙丁"
    );
    let straddling = ["1班,1", "1班,1", "1班,2", "1班,2", "2班,2", "2班,2"];
    assert_eq!(of(&straddling), "1: 甲乙; 2: 丙丁戊己");
}

#[test]
fn a_student_in_two_teams_is_in_neither() {
    let twice = roster("组号", &["1", "1"]) + "\n2024001,甲,2";
    assert_eq!(teams(&twice), "1: 乙");
    assert!(
        load(&twice).warnings[0]
            .message(Lang::En)
            .contains("is in two teams, 1 and 2")
    );
}

#[test]
fn moodles_worksheet_gives_groups_and_lateness_in_each_language() {
    let rows = [
        (
            "Submitted for grading - 2 days 3 hours late - Graded",
            "A",
            true,
        ),
        ("已提交请评分 - 迟1 天 2 小时", "A", true),
        ("已经提交等待评分 - 5 分钟之后", "默认分组", true),
        (
            "已繳交，等待評分中 - 過期3 日",
            "你不是任何群組的成員，因此無法提交作業。",
            true,
        ),
        (
            "No submission - Assignment is overdue by: 2 days",
            "Default group",
            false,
        ),
        (
            "Submitted for grading - Extension granted until: 3 May",
            "Not a member of any group",
            false,
        ),
    ];
    for (status, group, is_late) in rows {
        let roster = load(format!(
            "识别码,全名,状态,群组\n参与者7,甲,{status},{group}\n"
        ));
        assert_eq!(roster.people[0].is_late, is_late, "{status}");
        assert_eq!(
            roster.teams.all().len(),
            usize::from(group == "A"),
            "{group}"
        );
    }
    assert!(!load(roster("status", &["2 days late"])).people[0].is_late);
}

#[test]
fn a_name_is_searched_for_a_team_and_a_class() {
    for (name, team, class) in [
        ("计科2401班第十一组-洗牌", Some("11"), Some("计科2401班")),
        ("作业_21-1班_3组2024001", Some("3"), Some("21-1班")),
        ("projectgroup07", Some("7"), None),
        ("Class 2 Team B final", Some("b"), Some("Class 2")),
        ("数组3", None, None),
        ("全班 teamwork", None, None),
        ("1班2班", None, None),
    ] {
        assert_eq!(team_number_in(name).as_deref(), team, "{name}");
        assert_eq!(class_in(name).as_deref(), class, "{name}");
    }
}
