//! Sheets as teachers make them.

use lab_kit::Lang;

use crate::adjustments::testing::SmallClass;

#[test]
fn every_shape_of_sheet_gives_the_same_marks() {
    for sheet in [
        "学生,项目,分数,说明\n张三,报告,85,\n张三,答辩,90,\n2024002,报告,17/20,\n李四,答辩,缺考,",
        "2024001,报告,95\n2024001,报告,-10\n张三,答辩,9/10\n李四,报告,良\n李四,答辩,缺考",
        "学号,姓名,报告,答辩,评语\n2024001,张三,85,90,\n2024002,李四,良,缺考,",
        "姓名,报告成绩（20分）,答辩得分/10\n张三,17,9\n李四,19 -2,缺考\n王五,—,/",
        "课程设计成绩表\n班级：1班,,教师：\n序号,学 号,姓名,角色,报告（20%）,答辩10%\n1,2024001,张三,学生,85,90\n\
         2,2024002,李四,学生,85,缺考\n,平均分,,,85,90\n,教师签名：,,,日期：,12月1日",
        "学号,姓名,报告,答辩\n满分,,20,10\n2024001,张三,17,9\n2024002,李四,17,缺考",
        "学号,姓名,报告（20分）,,答辩\n,,得分,评语,(10分)\n2024001,张三,17,,9\n2024002,李四,17,,缺考",
        "序号,学号,报告,答辩,序号,学号,报告,答辩\n1,2024001,85,90,2,2024002,85,缺考",
        "学号,报告,答辩\n2024001,85,90\n学号,答辩,报告\n2024002,缺考,85",
        "学号,姓名,报告,报告扣分\n2024001,张三,90,5\n2024002,李四,85,0\n张三,答辩,90,\n李四,答辩,缺考,",
        "Student,ID,SIS User ID,报告 (4711),答辩 (4712)\nPoints Possible,,,20.00,10.00\n\
         \"三, 张\",7,2024001,17,9\n\"四, 李\",8,2024002,17,缺考",
    ] {
        let mut class = SmallClass::new();
        class.mark(sheet);
        let marks = [0, 1, 2].map(|at| class.marks(at));
        assert_eq!(marks, ["85 90 82", "85 缺考 缺考", "_ _ _"], "{sheet}");
        assert_eq!(class.warnings(), "", "{sheet}");
    }
}

#[test]
fn criteria_add_up_to_their_item() {
    for sheet in [
        "张三,报告/设计,10\n张三,格式,7",
        "姓名,设计,报告-格式（100分）,报告\n张三,10,87.5,17",
        "姓名,报告（20分）,,\n,设计,格式,小计\n张三,10,7,17",
    ] {
        let mut class = SmallClass::with_criteria();
        class.mark(sheet);
        assert_eq!(
            (&*class.marks(0), &*class.warnings()),
            ("85 _ _", ""),
            "{sheet}"
        );
    }
    let mut class = SmallClass::with_criteria();
    class.mark("姓名,设计,格式,报告\n张三,10,7,90\n李四,10,,10\n王五,12,8,-5\n赵六,,,0");
    assert_eq!(
        [0, 1, 2, 3].map(|at| class.marks(at)),
        ["90 _ _", "_ _ _", "95 _ _", "_ _ _"]
    );
    assert!(class.warnings().ends_with("与各评分点折算的 85 分不符。"));
    assert!(class.refusal("张三,格式,9").contains("from 0 to 8"));
}

#[test]
fn a_sheet_that_could_give_a_wrong_mark_is_refused() {
    for (sheet, cause) in [
        (
            "姓名,报告（20%）\n张三,17\n李四,20",
            "out of 20 or out of 100",
        ),
        (
            "姓名,报告（20分）\n张三,85",
            "row 2: 报告（20分）: “85” is not a valid",
        ),
        ("姓名,报告\n张三,0.85", "may be a percentage"),
        ("姓名,报告\n张三,8月10日", "is a date"),
        ("姓名,报告\n张三,85\n张三,80", "row 2 already has"),
        (
            "张三,总评,-10,迟交\n张三,总评,-10,迟交",
            "row 1 already has",
        ),
        ("姓名,报告,报告成绩\n张三,85,17", "the same item"),
        (
            "学号,姓名,平时\n2024001,张三,85",
            "columns named 报告, 答辩, total",
        ),
        (
            "学号,洗牌,报告,备注（仅供教师）\n2024001,80,85,",
            "a copy of the results",
        ),
        ("张三,迟交扣分,+5", "not a late penalty"),
    ] {
        let refusal = SmallClass::new().refusal(sheet);
        assert!(refusal.contains(cause), "{sheet}: {refusal}");
    }
}

#[test]
fn what_is_doubtful_or_not_read_gets_a_warning() {
    for (sheet, marks, warning) in [
        ("张三,报告,17\n李四,报告,18", "17 _ _", "大多不超过 20"),
        ("张三,报告,0.85\n李四,报告,80", "0.85 _ _", "百分数"),
        ("张三,洗牌,5", "_ _ _", "请写“加5”"),
        ("张三,报告,-5", "_ _ _", "-5 暂未生效"),
        ("赵六,洗牌,+5", "_ _ _", "+5 暂未生效"),
        (
            ",答辩,报告,\n姓名,,1,2\n张三,90,70,80",
            "_ 90 _",
            "“报告”一列没有读取",
        ),
        ("张三,口试,,待定", "_ _ _", "没有“口试”这个项目"),
        ("姓名,报告,平时\n张三,85,90", "85 _ _", "“平时”一列没有读取"),
        ("学号,姓名,报告\n2024001,李四,85", "_ _ _", "姓名却是"),
        (
            "姓名,报告,总评\n张三,85,17\n李四,80,16\n王五,75,15",
            "85 _ _",
            "没有采用",
        ),
    ] {
        let mut class = SmallClass::new();
        class.mark(sheet);
        assert_eq!(class.marks(0), marks, "{sheet}");
        assert_eq!(class.gradebook.warnings.len(), 1, "{}", class.warnings());
        assert!(class.warnings().contains(warning), "{}", class.warnings());
    }
}

#[test]
fn private_notes_give_only_an_absence() {
    let mut class = SmallClass::new();
    class.mark("姓名,报告,答辩,加减分,备注,评语\n张三,85,90,5,疑似抄袭,很好\n李四,85,,,缺考,");
    assert_eq!([0, 1].map(|at| class.marks(at)), ["85 90 87", "85 _ 缺考"]);
    let comment = &class.student(0).comment;
    assert!(comment.ends_with("很好。") && !comment.contains("抄袭"));
}

#[test]
fn a_started_sheet_reads_as_empty_and_an_instructors_own_is_kept() {
    let mut class = SmallClass::with_criteria();
    for (name, lang) in [
        ("a.csv", Lang::Zh),
        ("a.xlsx", Lang::Zh),
        ("b.xlsx", Lang::En),
    ] {
        class.load(name).unwrap().start_sheet(lang).unwrap();
        assert!(class.path(name).exists());
        class.apply(&class.load(name).unwrap());
        assert_eq!((&*class.marks(0), &*class.warnings()), ("_ _ _", ""));

        // Every column of the workbook must be understood when it is filled in.
        if name.ends_with("xlsx") {
            let rows = &crate::table::read(&class.path(name)).unwrap()[0];
            let (header, row) = (rows[0].cells.join(","), rows[1].cells[..2].join(","));
            class.mark(&format!("{header}\n{row},10,7,90,5,好"));
            assert_eq!(
                (&*class.marks(0), &*class.student(0).instructor_comment),
                ("85 90 87", "好")
            );
        }
    }
    let own = "学号,姓名,答辩\n2024001,张三,\n";
    class.mark(own).start_sheet(Lang::Zh).unwrap();
    assert_eq!(
        std::fs::read_to_string(class.path("sheet.csv")).unwrap(),
        own
    );
}
