//! Totals, comments and the journal.

use std::{fs, thread};

use lab_course::LatePenalty;
use lab_kit::Lang;

use super::testing::SmallClass;
use crate::{Adjustments, Entry, Refusal};

/// Gives 张三 a total of 82.
const MARKED: &str = "张三,报告,85,条理清楚\n张三,答辩,90,\n";

fn entry(item: &str, mark: &str, reason: &str) -> Entry {
    Entry::Mark {
        student: "2024001-张三".to_owned(),
        item: item.to_owned(),
        mark: mark.to_owned(),
        reason: reason.to_owned(),
        appeal: reason.starts_with("复核"),
    }
}

impl SmallClass {
    /// Enters a mark for 张三, as a tab that is up to date would.
    fn enter(&mut self, tab: &mut Adjustments, item: &str, mark: &str, reason: &str) {
        let old = self.student(0).entries.get(item);
        let old = old.map_or(entry(item, "", ""), |it| entry(item, &it.mark, &it.reason));
        tab.enter(entry(item, mark, reason), &old, &self.gradebook)
            .expect("it is saved");
        self.apply(tab);
    }

    fn history(&self, item: &str) -> Vec<String> {
        let history = self.student(0).entries[item].history.iter();
        let source = |time: &Option<_>| if time.is_some() { "page" } else { "sheet" };
        Vec::from_iter(history.map(|it| format!("{} {}", source(&it.time), it.mark)))
    }
}

#[test]
fn changes_follow_the_other_marks_and_applying_can_be_repeated_or_undone() {
    let mut class = SmallClass::new();
    let json = |class: &SmallClass| serde_json::to_value(&class.gradebook).unwrap();
    class.mark("");
    let untouched = json(&class);

    let changes = "张三,洗牌,+30,\n张三,总评,-10,抄袭报告\n赵六,洗牌,60,\n王五,洗牌,缺考,\n";
    let adjustments = class.mark(&format!("{MARKED}{changes}"));
    assert_eq!([0, 2].map(|at| class.marks(at)), ["85 90 86", "_ _ 缺考"]);
    let once = json(&class);
    class.gradebook = serde_json::from_value(once.clone()).unwrap();
    class.apply(&adjustments);
    assert_eq!(json(&class), once);

    class.mark(&format!("张三,报告,35\n张三,答辩,90\n{changes}"));
    assert_eq!(class.marks(0), "35 90 76");
    class.mark("张三,总评,5\n无名,报告,60");
    class.mark("");
    assert_eq!(json(&class), untouched);
}

#[test]
fn the_comment_explains_the_total_and_is_true_when_it_was_set_by_hand() {
    let mut class = SmallClass::new();
    class.mark(&format!(
        "{MARKED}张三,洗牌,-5,未释放内存\n张三,总评,+2,课堂表现\n张三,,,继续努力\n\
         李四,答辩,缺考,\n王五,报告,,请补交\n赵六,总评,60,纸质补交"
    ));
    assert_eq!(
        [0, 1, 2, 3].map(|at| &class.student(at).comment),
        [
            "总评 80.5 分（良）。洗牌 75 分（教师扣 5 分，未释放内存）；报告 85 分（条理清楚）；答辩 90 分。\
             总评 = 程序成绩 75 × 70% + 报告 85 × 20% + 答辩 90 × 10% + 2（课堂表现）。继续努力。",
            "总评：缺考。洗牌 80 分；答辩缺考。",
            "洗牌 80 分；报告（请补交）。",
            "总评 60 分（及格），由教师核定（纸质补交）。",
        ]
    );
    assert_eq!(class.gradebook.progress(), (4, 3));
}

#[test]
fn a_late_penalty_can_be_waived_and_is_not_taken_from_a_total_set_by_hand() {
    let mut class = SmallClass::new();
    class.course.late_penalty = Some(LatePenalty::Percent(10.0));
    class.gradebook.students[0].topics[0].late = true;
    for (row, total, words) in [
        ("", 73.8, "− 8.2（迟交）。"),
        (
            "张三,迟交扣分,0,病假",
            82.0,
            "− 0（迟交，免于扣分，病假）。",
        ),
        ("张三,late-penalty,-3,", 79.0, "− 3（迟交）。"),
        (
            "张三,总评,+50,",
            100.0,
            "+ 50（教师调整），以 0 到 100 分为限。",
        ),
        ("张三,总评,70,", 70.0, "答辩 90 分。"),
    ] {
        class.mark(&format!("{MARKED}{row}"));
        let student = class.student(0);
        assert_eq!(student.score, Some(total), "{row}");
        assert!(student.comment.ends_with(words), "{}", student.comment);
    }
}

#[test]
fn a_total_set_by_hand_gets_a_warning_when_it_is_too_high_or_has_been_overtaken() {
    let mut class = SmallClass::new();
    let mut tab = class.mark(MARKED);
    class.enter(&mut tab, "total", "75", "迟交");
    assert_eq!(class.warnings(), "");
    class.enter(&mut tab, "报告", "0", "");
    assert!(class.warnings().contains("总评 75 分高于算得的 65 分"));
    class.enter(&mut tab, "报告", "100", "");
    assert!(
        class
            .warnings()
            .contains("算得 85 分，高于手工给出的总评 75 分")
    );
    class.enter(&mut tab, "total", "-10", "迟交");
    assert_eq!((&*class.marks(0), &*class.warnings()), ("100 90 75", ""));
}

#[test]
fn the_later_of_the_page_and_the_sheet_decides_and_the_history_keeps_both() {
    let mut class = SmallClass::new();
    let mut tab = class.mark(MARKED);
    class.enter(&mut tab, "报告", "１８/20", "复核：漏看了附录");
    // Saving the sheet again, or losing its row, changes nothing.
    for sheet in ["姓名,报告,答辩\n张三,85.0,90", "张三,答辩,90", MARKED] {
        class.mark(sheet);
        assert_eq!(class.marks(0), "90 90 83");
    }
    assert_eq!(
        class.student(0).entries["报告"].history[0].reason,
        "条理清楚"
    );
    class.mark(&format!("{MARKED}张三,报告,-10,"));
    assert_eq!(class.marks(0), "80 90 81");

    let mut tab = class.mark("张三,报告,70,\n张三,答辩,90,");
    assert_eq!(
        class.history("报告"),
        ["sheet 85", "page 18/20", "sheet 70"]
    );
    class.enter(&mut tab, "报告", "-5", "");
    assert_eq!(class.marks(0), "65 90 78");
    class.enter(&mut tab, "报告", "", "");
    assert_eq!(class.marks(0), "_ 90 _");
    assert_eq!(
        class.history("报告")[2..],
        ["sheet 70", "page 70 -5", "page "]
    );
}

#[test]
fn a_stale_or_wrong_entry_is_refused_and_writes_nothing() {
    let mut class = SmallClass::new();
    let (mut first, mut second) = (class.mark(""), class.mark(""));
    class.enter(&mut first, "报告", "85", "");
    let journal = fs::read_to_string(class.path("marking.toml")).unwrap();
    let mut enter = |new: Entry, item| second.enter(new, &entry(item, "", ""), &class.gradebook);

    let stale = enter(entry("报告", "60", ""), "报告");
    assert!(matches!(stale, Err(Refusal::Conflict(now)) if *now == entry("报告", "85", "")));
    assert!(enter(entry("报告", "85", ""), "报告").is_ok());
    fs::write(class.path("sheet.csv"), "张三,答辩,70").unwrap();
    let stale = enter(entry("答辩", "60", ""), "答辩");
    assert!(matches!(stale, Err(Refusal::Conflict(_))));
    for (item, mark) in [("total", "101"), ("口试", "60"), ("comment", "60")] {
        let wrong = enter(entry(item, mark, ""), item);
        assert!(matches!(wrong, Err(Refusal::Invalid(_))), "{item}");
    }
    assert_eq!(
        fs::read_to_string(class.path("marking.toml")).unwrap(),
        journal
    );

    for broken in [
        journal.replace("format = 1", "format = 2"),
        journal + "mark = \"",
    ] {
        fs::write(class.path("marking.toml"), &broken).unwrap();
        let unsaved = enter(entry("total", "60", ""), "total");
        assert!(matches!(unsaved, Err(Refusal::NotSaved(_))));
        assert_eq!(
            fs::read_to_string(class.path("marking.toml")).unwrap(),
            broken
        );
    }
}

#[test]
fn a_mistake_in_the_sheet_does_not_stop_the_page() {
    let mut class = SmallClass::new();
    let mut tab = class.mark(MARKED);
    fs::write(class.path("sheet.csv"), "张三,报告,八十").unwrap();
    let comment = "\"\"\"\n[[entry]]\nkind = '\\u0000'";
    class.enter(&mut tab, "comment", "", comment);
    assert_eq!(class.marks(0), "85 90 82");
    assert!(class.warnings().contains("“八十”不是有效的分数"));
    class.mark(MARKED);
    assert_eq!(class.student(0).instructor_comment, comment);
}

#[test]
fn entries_made_at_the_same_time_are_all_kept() {
    let mut class = SmallClass::new();
    let comment = |line: usize, text: &str| Entry::Line {
        student: "张三".to_owned(),
        topic: "shuffle".to_owned(),
        file: "main.c".to_owned(),
        line,
        code: "  free(p);".to_owned(),
        text: text.to_owned(),
    };
    let enter_five = |first: usize| {
        let mut tab = class.load("sheet.csv").unwrap();
        for line in first..first + 5 {
            let saved = tab.enter(
                comment(line, "重复释放"),
                &comment(line, ""),
                &class.gradebook,
            );
            saved.unwrap();
        }
    };
    thread::scope(|scope| {
        for first in [1, 6, 11] {
            scope.spawn(move || enter_five(first));
        }
    });
    let mut tab = class.mark("");
    tab.enter(comment(1, ""), &comment(1, "重复释放"), &class.gradebook)
        .unwrap();
    class.apply(&tab);
    let comments = &class.student(0).line_comments;
    assert_eq!(comments.len(), 14);
    let second = comments.iter().find(|it| it.line == 2).unwrap();
    assert_eq!(second.line_in("\n\nfree(p);\n\nfree(p);"), Some(3));
    assert_eq!(second.line_in("\nfree(q);"), None);
}

#[test]
fn a_decision_about_an_upload_can_be_undone() {
    let class = SmallClass::new();
    let mut tab = class.load("sheet.csv").unwrap();
    let rename = |name: Option<&str>| Entry::Rename {
        path: "作业.zip".to_owned(),
        name: name.map(str::to_owned),
    };
    let renames = || Adjustments::renames(class.folder.path()).unwrap();
    tab.enter(rename(Some("")), &rename(None), &class.gradebook)
        .unwrap();
    assert_eq!(renames()["作业.zip"].1, "");
    tab.enter(rename(None), &rename(Some("")), &class.gradebook)
        .unwrap();
    assert!(renames().is_empty());
}

#[test]
fn a_mark_that_the_course_no_longer_allows_is_blank_and_stays_in_the_journal() {
    let mut class = SmallClass::with_criteria();
    let mut tab = class.mark("张三,格式,8");
    class.enter(&mut tab, "报告/设计", "12", "");
    assert_eq!(class.marks(0), "100 _ _");
    class.course.criteria.get_mut("报告").unwrap()[0].1 = 10.0;
    let adjustments = class.load("sheet.csv").unwrap();
    class.gradebook.apply(&adjustments, &class.course, Lang::En);
    assert_eq!(
        (&*class.marks(0), class.history("报告/设计").len()),
        ("_ _ _", 1)
    );
    assert!(
        class
            .warnings()
            .contains("报告/设计: “12” is not a valid score")
    );
}
