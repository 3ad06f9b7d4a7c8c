//! Moodle's grading worksheet and Canvas's gradebook.

use lab_class::Platform;

use super::*;

const MOODLE: &str = "\u{FEFF}Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\
    \"Grade can be changed\",\"Online text\",\"Last modified (grade)\",\"Feedback comments\"\n";
const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,";

/// The students have the accounts 11 to 14, and the first two have the same name.
fn class_on(platform: Platform, settings: &str) -> SmallClass {
    let mut class = SmallClass::new(settings);
    for (number, student) in (11..).zip(&mut class.marks.students) {
        student.account = Some((platform, format!("{number}")));
        student.account_name = student.name.clone();
    }
    class.marks.students[1].name = "张三".to_owned();
    class.marks.students[1].account_name = "三 张".to_owned();
    class
}

#[test]
fn moodle_gets_scaled_marks_and_comments_and_loses_nothing() {
    let mut class = class_on(Platform::Moodle, "fill = { decimals = 0 }");
    class.marks.students[0].comment = "a<b".to_owned();
    class.marks.students[2].comment = "总评：缺考".to_owned();
    let code = "\"a;b;\nc;d;\n很好，继续\"";
    let form = format!(
        "{MOODLE}Participant 12,三 张,,,,20.00,Yes,{code},-,\nParticipant 11,三 张,,,,20.00,Yes,,-,<p>Hi</p>\n\
         Participant 13,五 王,,,,20.00,Yes,,-,\n\"Participant 14\",六 赵,,,9.00,20.00,Yes,,Monday,Wait\n"
    );
    let filled = try_to_fill(&class, form.as_bytes(), false).unwrap();
    let ours = |comment| format!(r#"<p class=""cardlab"">{comment}</p>""#);
    let expected = format!(
        "{MOODLE}Participant 12,三 张,,,11.9,20.00,Yes,{code},-,\"{}\nParticipant 11,三 张,,,16.78,20.00,Yes,,-,\"<p>Hi</p>{}\n\
         Participant 13,五 王,,,,20.00,Yes,,-,\"{}\n\"Participant 14\",六 赵,,,9.00,20.00,Yes,,Monday,Wait\n",
        ours("总评 59.5 分。"),
        ours("a&lt;b"),
        ours("总评：缺考"),
    );
    assert_eq!(text_of(&filled), expected);
    assert_eq!(fill(&class, &expected).0, expected);
    assert_has(&warnings(&filled), "only marks (1): 0024003-王五 缺考");
    assert_eq!(filled.feedback_folders.len(), 3);
    assert_eq!(
        filled.feedback_folders[0].0,
        "0024002-李四_12_assignsubmission_file_"
    );
}

#[test]
fn teammates_with_no_account_are_found_by_number_or_by_a_name_that_only_they_have() {
    let mut class = class_on(Platform::Moodle, "");
    class
        .marks
        .students
        .iter_mut()
        .for_each(|it| it.account = None);
    class.marks.students[2].scores = class.marks.students[0].scores.clone();
    let header = "识别码,全名,电子邮件地址,状态,群组,成绩,最高成绩,允许更改成绩\n";
    let rows = "参与者7,张三,0024002@example.edu,,1组,,100.00,是\n参与者8,五 王,w@example.edu,,1组,,100.00,是\n\
        参与者9,0024004 赵六,,,1组,,100.00,否\n参与者5,张三,,,,,100.00,是\n参与者6,张三,,,,,100.00,是\n";
    let (filled, said) = fill(&class, &format!("{header}{rows}"));
    let grades = filled.lines().map(|line| line.split(',').nth(5).unwrap());
    assert_eq!(grades.collect_vec(), ["成绩", "59.5", "83.9", "", "", ""]);
    assert_has(&said, "more than one student (2): 5-张三, 6-张三");
    assert_has(&said, "by name only (1): 8-五 王");
    assert_has(&said, "excused (1): 0024004-赵六");
}

#[test]
fn a_groups_number_is_not_taken_for_a_participants() {
    let mut class = class_on(Platform::Moodle, "");
    let form = "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 11,Ann Lee,,,100.00\n";
    class.marks.students[0].account_name = "Team A".to_owned();
    assert_has(&refusal(&class, form), "run `grade` with a roster");
    for student in &mut class.marks.students {
        student.account_name = "Participant".to_owned();
    }
    assert_has(&fill(&class, form).0, "Ann Lee,,83.9,");
}

#[test]
fn a_worksheet_in_another_language_is_known_by_its_shape_and_a_scale_gets_bands() {
    let class = class_on(Platform::Moodle, "");
    let form = |maximum| {
        format!("Kennung,Name,Status,Bewertung,Bestwertung\nTeilnehmer/in11,张三,,,\"{maximum}\"\n")
    };
    assert_has(&fill(&class, &form("10,00")).0, "张三,,8.39,\"10,00\"");
    assert_has(
        &fill(&class, &form("不及格\n 及格\n 中等\n 良好\n 优秀")).0,
        "张三,, 良好,",
    );
    assert_has(&fill(&class, &form("Fail\nPass")).0, "张三,,Pass,");
    assert_has(&refusal(&class, &form("C\nB\nA")), "which has no “优”");
    let of_another_assignment = form("10,00").replace("11", "511");
    assert_has(
        &refusal(&class, &of_another_assignment),
        "another assignment",
    );
}

#[test]
fn canvas_gets_marks_in_the_assignments_that_are_ours() {
    let class = class_on(Platform::Canvas, "");
    let form = format!(
        "{CANVAS}Quiz (5),报告 (6),数据结构课程设计 (7),Final Score\n,,,,,,Manual Posting,,\n\
         \"    Points Possible\",,,,,10.00,100.00,50.00,(read only)\n\
         \"张, 三\",12,,,A,8.00,EX,,80\n\"张, 三\",11,,,A,,,,\n赵六,14,,,A,,,40.00,\n\"Student, Test\",99,,,A,,,,\n"
    );
    let expected =
        (form.replace("EX,,80", "EX,29.75,80")).replace("11,,,A,,,,", "11,,,A,,90,41.95,");
    assert_eq!(fill(&class, &form).0, expected);
}

#[test]
fn canvas_is_refused_if_the_assignment_or_its_points_are_not_certain() {
    let form = |headers, points| {
        format!("{CANVAS}{headers}\nPoints Possible,,,,,{points}\n张三,11,,,A,,\n")
    };
    let (class, two) = (
        class_on(Platform::Canvas, ""),
        form("Lab 1 (5),Lab 2 (6)", "10,20"),
    );
    assert_has(&refusal(&class, &two), "\"Lab 2 (6)\" = \"total\"");
    assert_has(
        &refusal(&class, &form("Lab (5)", "0.00")),
        "Points Possible",
    );
    assert_has(&fill(&class, &form("Lab (5)", "10")).0, "11,,,A,8.39,");
    for key in ["Lab 2", "Lab 2 (6)"] {
        let class = class_on(
            Platform::Canvas,
            &format!("columns = {{ '{key}' = 'programs' }}"),
        );
        assert_has(&fill(&class, &two).0, "11,,,A,,16.1\n");
    }
}
